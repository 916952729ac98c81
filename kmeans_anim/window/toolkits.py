"""What differs between GUI toolkits and operating systems.

Their windows are typed as Any, as none of the toolkits need be installed.
"""

import importlib
import importlib.util
import math
import os
import sys
from collections.abc import Callable
from typing import Any

# Tk and matplotlib call this density "100%".
_USUAL_SCREEN_DPI = 96


def has_tk() -> bool:
    return importlib.util.find_spec("_tkinter") is not None


def preferred_backend() -> str:
    """The matplotlib backend to use when pyplot's own choice will not do."""
    if sys.platform == "darwin":
        return "macosx"
    return "tkagg" if has_tk() else "qtagg"


def qt_fault(backend: str) -> str:
    """Say why Qt cannot start, if `backend` needs it; otherwise return "".

    On X11, Qt needs system libraries that pip does not install, such as libxcb-cursor0. Without
    one it aborts the whole process, so its X11 plugin is loaded on trial first.
    """
    if not (sys.platform == "linux" and backend.lower().startswith("qt") and _qt_uses_x11()):
        return ""
    core = importlib.import_module("matplotlib.backends.qt_compat").QtCore
    if core.QCoreApplication.instance():
        return ""
    plugin = core.QPluginLoader("platforms/qxcb")
    found = bool(plugin.fileName())
    loaded = plugin.load()
    return str(plugin.errorString()) if found and not loaded else ""


def _qt_uses_x11() -> bool:
    chosen = os.environ.get("QT_QPA_PLATFORM")
    if chosen:
        return chosen == "xcb"
    return not os.environ.get("WAYLAND_DISPLAY")


def screen_size(manager: Any) -> tuple[float, float]:
    """The screen's size, in a figure's pixels before it is scaled up for a dense screen."""
    if _toolkit(manager) == "tk":
        window = manager.window
        density = max(window.winfo_fpixels("1i") / _USUAL_SCREEN_DPI, 1)
        return window.winfo_screenwidth() / density, window.winfo_screenheight() / density
    if _toolkit(manager) == "qt":
        area = manager.window.screen().geometry()
        return area.width(), area.height()
    return math.inf, math.inf


def take_the_keyboard(manager: Any) -> None:
    """On macOS, make this the active application; or the keys would stay with Terminal.

    matplotlib does that only on entering its main loop, so enter the loop and leave it at once.
    """
    if _toolkit(manager) != "macosx":
        return
    timer = manager.canvas.new_timer(interval=1)
    timer.single_shot = True
    timer.add_callback(importlib.import_module("matplotlib.backends._macosx").stop)
    timer.start()
    manager.start_main_loop()


def bind_redo(manager: Any, redo: Callable[[], None]) -> None:
    """In Tk, matplotlib reports Ctrl-Shift-Z as Ctrl-Z, so ask Tk itself for that key."""
    if _toolkit(manager) != "tk":
        return
    # Caps Lock turns the letter small again. These bindings outrank matplotlib's general one.
    for keys in ("<Control-Shift-Z>", "<Control-Shift-z>"):
        manager.canvas.get_tk_widget().bind(keys, lambda _event: redo())


def toggle_fullscreen(manager: Any) -> None:
    """Fill the monitor that the window is on, or stop doing so."""
    if sys.platform == "win32" and _toolkit(manager) == "tk":
        _toggle_fullscreen_of_tk_on_windows(manager)
    else:
        manager.full_screen_toggle()


def _toggle_fullscreen_of_tk_on_windows(manager: Any) -> None:
    """Tk's full screen is always the primary monitor; a maximized, frameless window stays put."""
    window = manager.window
    if window.overrideredirect():
        window.state("normal")
        window.overrideredirect(False)
    elif _is_on_primary_monitor(window):
        manager.full_screen_toggle()
    else:
        # A window that is maximized already would keep clear of the task bar.
        window.state("normal")
        window.overrideredirect(True)
        window.state("zoomed")
    manager.canvas.get_tk_widget().focus_force()


def _is_on_primary_monitor(window: Any) -> bool:
    x = window.winfo_rootx() + window.winfo_width() / 2
    y = window.winfo_rooty() + window.winfo_height() / 2
    return bool(0 <= x < window.winfo_screenwidth() and 0 <= y < window.winfo_screenheight())


def _toolkit(manager: Any) -> str:
    return str(manager.canvas.required_interactive_framework)
