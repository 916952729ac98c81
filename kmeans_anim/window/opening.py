"""Opens the window, or says why it cannot."""

import importlib.util
import os
import sys
from collections.abc import Sequence
from functools import partial

import matplotlib as mpl

from kmeans_anim.errors import NoWindowError
from kmeans_anim.results.result import Act
from kmeans_anim.window.classroom import Classroom
from kmeans_anim.window.window import Window

_DPI = 100
# matplotlib holds callbacks weakly, so an open window would otherwise be collected and freeze.
open_windows: set[Window] = set()


def open_window(acts: Sequence[Act], paused: bool = False) -> Window:
    import matplotlib.pyplot as plt

    room = Classroom(acts[0], paused)
    width, height = room.look.frame_size
    try:
        with mpl.rc_context({"toolbar": "None"}):
            figure = plt.figure(figsize=(width / _DPI, height / _DPI), dpi=_DPI, layout="none")
    except Exception as error:
        # Each toolkit fails in its own way: ImportError, TclError, RuntimeError and more.
        raise NoWindowError(_no_window_advice(f" ({error})")) from error
    canvas, manager = figure.canvas, figure.canvas.manager
    if not (manager and canvas.required_interactive_framework):
        plt.close(figure)
        raise NoWindowError(_no_window_advice(""))
    if manager.key_press_handler_id is not None:
        canvas.mpl_disconnect(manager.key_press_handler_id)
    manager.set_window_title(room.look.title or "kmeans-anim")
    window = Window(room, figure, partial(plt.close, figure))
    open_windows.add(window)
    canvas.mpl_connect("close_event", lambda _: open_windows.discard(window))
    return window


def wait_for_windows() -> None:
    import matplotlib.pyplot as plt

    plt.show()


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
