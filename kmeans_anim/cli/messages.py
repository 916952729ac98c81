"""How a command behaves in a terminal: progress as bars, advice as notes, errors as one line."""

import signal
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import typer

from kmeans_anim.errors import Advice, InputError, NoWindowError
from kmeans_anim.export.terminal import complain, note, progress_bar
from kmeans_anim.interrupts import handled_by
from kmeans_anim.progress import Advance, tracker

_BAD_INPUT = 2
_FAILED = 1


@contextmanager
def in_the_terminal() -> Iterator[None]:
    try:
        with _stopping_cleanly(), _progress_as_bars(), _advice_as_notes():
            yield
    except (InputError, NoWindowError) as error:
        complain(str(error))
        raise typer.Exit(_BAD_INPUT) from None
    except MemoryError:
        complain("There is not enough memory; use fewer points or a smaller --size.")
        raise typer.Exit(_FAILED) from None


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """Being told to stop clears away half-written files, just as Ctrl-C does."""
    # Windows has no SIGHUP.
    stops = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    unhandled = [stop for stop in stops if signal.getsignal(stop) == signal.SIG_DFL]
    with handled_by(signal.default_int_handler, unhandled):
        yield


@contextmanager
def _progress_as_bars() -> Iterator[None]:
    before = tracker.set(_interruptible_bar)
    try:
        yield
    finally:
        tracker.reset(before)


@contextmanager
def _interruptible_bar(name: str, total: int | None) -> Iterator[Advance]:
    with _remembering_interrupts() as stop_if_interrupted, progress_bar(name, total) as advance_bar:

        def advance() -> None:
            stop_if_interrupted()
            advance_bar()

        yield advance


@contextmanager
def _remembering_interrupts() -> Iterator[Callable[[], None]]:
    """matplotlib's renderer may swallow a KeyboardInterrupt, or raise another error for it."""
    received: list[int] = []

    def interrupt(number: int, _frame: object) -> None:
        received.append(number)
        raise KeyboardInterrupt

    def stop_if_interrupted() -> None:
        if received:
            raise KeyboardInterrupt

    usual = signal.default_int_handler
    stops = [number for number in signal.Signals if signal.getsignal(number) == usual]
    try:
        with handled_by(interrupt, stops):
            yield stop_if_interrupted
    finally:
        stop_if_interrupted()


@contextmanager
def _advice_as_notes() -> Iterator[None]:
    note_once = cache(note)
    show_as_usual = warnings.showwarning

    def show_warning(message: Any, category: Any, *more: Any, **others: Any) -> None:
        if category is Advice:
            note_once(str(message))
        else:
            show_as_usual(message, category, *more, **others)

    with warnings.catch_warnings(action="always", category=Advice):
        warnings.showwarning = show_warning
        yield
