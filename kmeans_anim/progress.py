"""How long work reports on itself. It is silent unless the command line shows bars."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import TypeAlias

# Says that one more item is done.
Advance: TypeAlias = Callable[[], None]
# Shows a progress bar, given its name and its number of items.
Tracker: TypeAlias = Callable[[str, int | None], AbstractContextManager[Advance]]

tracker: ContextVar[Tracker | None] = ContextVar("tracker", default=None)


def track(name: str, total: int | None) -> AbstractContextManager[Advance]:
    """Return a context that gives a function to call after each item. `total` may be unknown."""
    show_bar = tracker.get()
    return show_bar(name, total) if show_bar else nullcontext(lambda: None)
