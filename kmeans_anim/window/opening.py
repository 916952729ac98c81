"""Opens the window on the desktop or says why it cannot, and waits until it is closed."""

import importlib
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import matplotlib as mpl
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.figure import Figure

from kmeans_anim.errors import NoWindowError
from kmeans_anim.interrupts import handled_by
from kmeans_anim.window import toolkits
from kmeans_anim.window.presentation import Presentation
from kmeans_anim.window.window import Window

_DPI = 100
# The rest is for the title bar, and for a task bar or dock.
_SCREEN_SHARE = 0.88
# A toolkit's loop keeps Python from seeing Ctrl-C, so it runs this many seconds at a time.
_LOOP_SECONDS = 0.2
# matplotlib holds callbacks weakly, so an open window would otherwise be collected and freeze.
open_windows: set[Window] = set()


def open_window(presentation: Presentation) -> Window:
    """Show `presentation` in a new window, or raise NoWindowError."""
    figure, destroy = _new_figure()
    canvas = figure.canvas
    manager = canvas.manager
    if not (manager and canvas.required_interactive_framework):
        destroy()
        raise NoWindowError(_no_window_advice(""))
    figure.set_layout_engine("none")
    if manager.key_press_handler_id is not None:
        # matplotlib's own keys would open dialogs.
        canvas.mpl_disconnect(manager.key_press_handler_id)
    look = presentation.live.look
    # The title of one slide is not the lecture's.
    title = look.title if presentation.contents is None else ""
    manager.set_window_title(title or "kmeans-anim")
    _fit_to_screen(manager, *look.frame_size)

    window = Window(presentation, figure, destroy, partial(toolkits.toggle_fullscreen, manager))
    toolkits.bind_redo(manager, partial(window.act, "redo"))
    open_windows.add(window)

    def forget(_event: object) -> None:
        open_windows.discard(window)
        canvas.stop_event_loop()

    canvas.mpl_connect("close_event", forget)
    manager.show()
    canvas.draw_idle()
    return window


def wait_for(window: Window) -> None:
    """Return when the window is closed; or at once at a prompt that keeps windows running."""
    at_a_prompt = hasattr(sys, "ps1")
    if at_a_prompt and mpl.is_interactive() and not _plots_go_to_a_pane():
        return
    canvas = window.figure.canvas
    with _interrupts_deferred() as interrupts:
        try:
            toolkits.take_the_keyboard(canvas.manager)
            while window in open_windows and not interrupts:
                canvas.start_event_loop(_LOOP_SECONDS)
        finally:
            window.close()
    if interrupts:
        raise KeyboardInterrupt


def _new_figure() -> tuple[Figure, Callable[[], None]]:
    """Return a figure with no toolbar, and the function that closes its window."""
    import matplotlib.pyplot as plt

    try:
        backend = _backend_in_place_of_pyplots()
        with mpl.rc_context({"toolbar": "None", "interactive": False}):
            if backend:
                return _figure_outside_pyplot(backend)
            figure = plt.figure(dpi=_DPI)
    except NoWindowError:
        raise
    except Exception as error:
        # Each toolkit fails in its own way: ImportError, TclError, RuntimeError and more.
        raise NoWindowError(_no_window_advice(f" ({error})")) from error
    return figure, partial(plt.close, figure)


def _backend_in_place_of_pyplots() -> str | None:
    """Name another backend if pyplot's would show no window, or would abort the process."""
    substitute = toolkits.preferred_backend() if _plots_go_to_a_pane() else None
    fault = toolkits.qt_fault(substitute or mpl.get_backend())
    if not fault:
        return substitute
    if toolkits.has_tk():
        return "tkagg"
    raise NoWindowError(
        f"No window can open, as Qt lacks a system library ({fault}); install that library "
        "(most often libxcb-cursor0), or Tk (python3-tk on Debian and Ubuntu)."
    )


def _plots_go_to_a_pane() -> bool:
    """Spyder and PyCharm take pyplot's figures as still pictures, and cannot show the player."""
    backend = mpl.get_backend()
    in_pycharm = "backend_interagg" in backend
    return in_pycharm or (_in_spyder() and "inline" in backend)


def _in_spyder() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and type(ipython.get_ipython()).__name__ == "SpyderShell"


def _figure_outside_pyplot(backend: str) -> tuple[Figure, Callable[[], None]]:
    """pyplot keeps its backend, so the user's other plots go where they went before."""
    figure = Figure(dpi=_DPI)
    module = importlib.import_module(f"matplotlib.backends.backend_{backend}")
    manager = module.FigureCanvas.new_manager(figure, 0)
    return figure, manager.destroy


def _fit_to_screen(manager: FigureManagerBase, width: int, height: int) -> None:
    screen_width, screen_height = toolkits.screen_size(manager)
    scale = min(1, _SCREEN_SHARE * screen_width / width, _SCREEN_SHARE * screen_height / height)
    manager.canvas.figure.set_size_inches(round(width * scale) / _DPI, round(height * scale) / _DPI)


@contextmanager
def _interrupts_deferred() -> Iterator[list[int]]:
    """Note Ctrl-C and its like in a list. Raised inside a frame, Tk would print it and carry on."""
    noted: list[int] = []
    with handled_by(lambda received, _frame: noted.append(received), _interrupting_signals()):
        yield noted


def _interrupting_signals() -> list[signal.Signals]:
    """Ctrl-C, and the signals that the command line treats like it."""
    if threading.current_thread() is not threading.main_thread():
        # Only the main thread may set a handler.
        return []
    interrupting: list[object] = [signal.default_int_handler]
    # Spyder has a handler of its own.
    if callable(signal.getsignal(signal.SIGINT)):
        interrupting.append(signal.getsignal(signal.SIGINT))
    return [number for number in signal.Signals if signal.getsignal(number) in interrupting]


def _no_window_advice(detail: str) -> str:
    needs_display = sys.platform not in ("win32", "darwin")
    display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if needs_display and not display:
        return "No window can open, as there is no display; run this on a desktop, or use ssh -X."
    backend = os.environ.get("MPLBACKEND")
    if backend:
        return f"No window can open with MPLBACKEND={backend}{detail}; unset that variable."
    if not toolkits.has_tk():
        return (
            "No window can open, as this Python has no GUI toolkit; run "
            "'pip install PySide6-Essentials', or install Tk (python3-tk on Debian and Ubuntu)."
        )
    return (
        f"No window can open{detail}; check that the display can be reached, "
        "and that no matplotlibrc names a backend without windows."
    )
