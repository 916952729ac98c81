"""Which kind of notebook is running this code, and how to show something in it."""

import sys
from collections.abc import Callable
from importlib.util import find_spec


def notebook_display() -> Callable[[object], object] | None:
    """The function that adds an output to the running cell, or None outside a notebook."""
    marimo = sys.modules.get("marimo")
    if marimo and marimo.running_in_notebook():
        return marimo.output.append  # type: ignore[no-any-return]
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        return ipython.display.display  # type: ignore[no-any-return]
    return None


def has_anywidget() -> bool:
    return find_spec("anywidget") is not None
