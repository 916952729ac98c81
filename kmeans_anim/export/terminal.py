"""The terminal: results on standard output, everything else on standard error."""

import io
import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from rich.console import Console
from rich.text import Text

from kmeans_anim.export.files import unwritable
from kmeans_anim.progress import Advance, tracker
from kmeans_anim.text import printable

_LISTED_FILES = 8
_NAMES_AT_EACH_END = 3

# Nothing printed is read as markup or emoji, so a column called [bold] stays as it is.
results = Console(markup=False, emoji=False, highlight=False)
messages = Console(markup=False, emoji=False, highlight=False, stderr=True)


def use_utf8() -> None:
    """Under an ASCII locale or a legacy code page, users' names could not be printed as typed."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@contextmanager
def standard_output() -> Iterator[None]:
    """A reader that has left ends the command quietly, and a full disk with a message."""
    try:
        yield
    except OSError as error:
        # Python would try to write the rest as it exits, and fail again.
        with suppress(OSError), Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise SystemExit(1) from None
        raise unwritable("standard output", error) from None


def say(line: str | Text = "") -> None:
    """Print part of a result. Lines are left unbroken, so that a command can be copied."""
    with standard_output():
        results.print(line, soft_wrap=True)


def print_json(value: object) -> None:
    with standard_output():
        print(json.dumps(value), flush=True)


def note(line: str) -> None:
    messages.print(line, soft_wrap=True)


def complain(line: str) -> None:
    messages.print(Text.assemble(("Error: ", "bold red"), line), soft_wrap=True)


def files_written(paths: Sequence[Path]) -> str:
    names = [printable(path) for path in paths]
    if len(names) > _LISTED_FILES:
        first = ", ".join(names[:_NAMES_AT_EACH_END])
        last = ", ".join(names[-_NAMES_AT_EACH_END:])
        return f"Wrote {first}, …, {last} ({len(paths)} files)"
    return f"Wrote {', '.join(names)}"


@contextmanager
def progress_bar(name: str, total: int | None) -> Iterator[Advance]:
    """A bar with a count, and with the time left if the `total` is known."""
    if not messages.is_terminal:
        yield lambda: None
        return
    from rich import progress

    columns: list[str | progress.ProgressColumn] = ["{task.description}", progress.BarColumn()]
    if total is None:
        columns += ["{task.completed:,}", progress.TimeElapsedColumn()]
    else:
        columns += ["{task.completed:,} of {task.total:,}", progress.TimeRemainingColumn(), "left"]
    bar = progress.Progress(*columns, console=messages, transient=True, redirect_stdout=False)
    # Work within this work shows no bar of its own.
    outer = tracker.set(None)
    try:
        with bar:
            yield partial(bar.advance, bar.add_task(name, total=total))
    finally:
        tracker.reset(outer)
