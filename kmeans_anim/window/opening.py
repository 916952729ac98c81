"""Opens the window or says why it cannot, and waits until it is closed."""

import importlib.util
import math
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure

from kmeans_anim.errors import NoWindowError
from kmeans_anim.results.act import Act
from kmeans_anim.window.presentation import Presentation
from kmeans_anim.window.window import Window

_DPI = 100
# The rest is for the title bar, and for a task bar or dock.
_SCREEN_SHARE = 0.88
# A toolkit's loop keeps Python from seeing Ctrl-C, so it runs this many seconds at a time.
_LOOP_SECONDS = 0.2
# matplotlib holds callbacks weakly, so an open window would otherwise be collected and freeze.
open_windows: set[Window] = set()


def open_window(acts: Sequence[Act], paused: bool = False) -> Window:
    import matplotlib.pyplot as plt

    show = Presentation(acts, paused)
    try:
        own = _plots_go_to_a_pane()
        with mpl.rc_context({"toolbar": "None", "interactive": False}):
            figure = _own_figure() if own else plt.figure(dpi=_DPI)
    except Exception as error:
        # Each toolkit fails in its own way: ImportError, TclError, RuntimeError and more.
        raise NoWindowError(_no_window_advice(f" ({error})")) from error
    figure.set_layout_engine("none")
    canvas, manager = figure.canvas, figure.canvas.manager
    if not (manager and canvas.required_interactive_framework):
        plt.close(figure)
        raise NoWindowError(_no_window_advice(""))
    if manager.key_press_handler_id is not None:
        canvas.mpl_disconnect(manager.key_press_handler_id)
    manager.set_window_title(show.live.look.title or "kmeans-anim")
    width, height = show.live.look.frame_size
    scale = min(
        1, *(_SCREEN_SHARE * a / b for a, b in zip(_screen(manager), (width, height), strict=True))
    )
    figure.set_size_inches(round(width * scale) / _DPI, round(height * scale) / _DPI)
    window = Window(show, figure, manager.destroy if own else partial(plt.close, figure))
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
    if mpl.is_interactive() and hasattr(sys, "ps1") and not _plots_go_to_a_pane():
        return
    with _interrupts_deferred() as interrupts:
        try:
            while window in open_windows and not interrupts:
                window.figure.canvas.start_event_loop(_LOOP_SECONDS)
        finally:
            window.close()
    if interrupts:
        raise KeyboardInterrupt


@contextmanager
def _interrupts_deferred() -> Iterator[list[int]]:
    """Note Ctrl-C and its like. Raised inside a frame, Tk would print it and carry on."""
    noted: list[int] = []
    # Spyder has a handler of its own, and the command line treats other signals like Ctrl-C.
    interrupting = (signal.default_int_handler, signal.getsignal(signal.SIGINT))
    handlers = {number: signal.getsignal(number) for number in signal.Signals}
    stops = [number for number, each in handlers.items() if callable(each) and each in interrupting]
    if threading.current_thread() is not threading.main_thread():
        stops = []
    for stop in stops:
        signal.signal(stop, lambda number, _frame: noted.append(number))
    try:
        yield noted
    finally:
        for stop in stops:
            signal.signal(stop, handlers[stop])


def _plots_go_to_a_pane() -> bool:
    """Spyder and PyCharm take pyplot's figures as still pictures, and cannot show the player."""
    backend, ipython = mpl.get_backend(), sys.modules.get("IPython")
    in_spyder = ipython is not None and type(ipython.get_ipython()).__name__ == "SpyderShell"
    return "backend_interagg" in backend or (in_spyder and "inline" in backend)


def _own_figure() -> Figure:
    """A window that pyplot does not know of, so that the user's other plots stay in their pane."""
    figure = Figure(dpi=_DPI)
    toolkit = "tk" if importlib.util.find_spec("_tkinter") else "qt"
    backend = importlib.import_module(f"matplotlib.backends.backend_{toolkit}agg")
    backend.FigureCanvas.new_manager(figure, 0)
    return figure


def _screen(manager: Any) -> tuple[float, float]:
    """The screen's size, in a figure's pixels before it is scaled up for a dense screen."""
    framework = manager.canvas.required_interactive_framework
    if framework == "tk":
        window = manager.window
        density = max(window.winfo_fpixels("1i") / 96, 1)
        return window.winfo_screenwidth() / density, window.winfo_screenheight() / density
    if framework == "qt":
        area = manager.window.screen().geometry()
        return area.width(), area.height()
    return math.inf, math.inf


def _no_window_advice(detail: str) -> str:
    displays = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform not in ("win32", "darwin") and not displays:
        return "No window can open, as there is no display; run this on a desktop, or use ssh -X."
    if backend := os.environ.get("MPLBACKEND"):
        return f"No window can open with MPLBACKEND={backend}{detail}; unset that variable."
    if not importlib.util.find_spec("_tkinter"):
        return (
            "No window can open, as this Python has no GUI toolkit; run "
            "'pip install PySide6-Essentials', or install Tk (python3-tk on Debian and Ubuntu)."
        )
    return (
        f"No window can open{detail}; check that the display can be reached, "
        "and that no matplotlibrc names a backend without windows."
    )
