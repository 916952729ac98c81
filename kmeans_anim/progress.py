"""How long work reports on itself. It is silent unless the command line shows bars."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import TypeAlias

Advance: TypeAlias = Callable[[], None]
Tracker: TypeAlias = Callable[[str, int | None], AbstractContextManager[Advance]]

tracker: ContextVar[Tracker | None] = ContextVar("tracker", default=None)


def track(name: str, total: int | None) -> AbstractContextManager[Advance]:
    """A context that yields the call for "one more is done". `total` is None if unknown."""
    shown = tracker.get()
    return shown(name, total) if shown else nullcontext(lambda: None)
