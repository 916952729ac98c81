"""Handles Ctrl-C and its like in another way for a while."""

import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from types import FrameType


@contextmanager
def handled_by(
    handler: Callable[[int, FrameType | None], object], signals: Iterable[signal.Signals]
) -> Iterator[None]:
    """Give these signals to `handler`, and afterwards to their earlier handlers again."""
    earlier = {number: signal.signal(number, handler) for number in signals}
    try:
        yield
    finally:
        for number, each in earlier.items():
            signal.signal(number, each)
