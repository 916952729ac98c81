"""The terminal: results on standard output, everything else on standard error."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from kmeans_anim.text import printable

if TYPE_CHECKING:
    from kmeans_anim.results.report import Block

_LISTED_FILES = 8

# Nothing printed is read as markup or emoji, so a column called [bold] stays as it is.
results = Console(markup=False, emoji=False, highlight=False)
messages = Console(markup=False, emoji=False, highlight=False, stderr=True)


def use_utf8() -> None:
    """Under an ASCII locale or a legacy code page, users' names could not be printed as typed."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def say(line: str | Text = "") -> None:
    """Print part of a result. Lines are left unbroken, so that a command can be copied."""
    results.print(line, soft_wrap=True)


def note(line: str) -> None:
    messages.print(line, soft_wrap=True)


def complain(line: str) -> None:
    messages.print(Text.assemble(("Error: ", "bold red"), line), soft_wrap=True)


def print_report(blocks: "Iterable[Block]") -> None:
    from kmeans_anim.results.report import Line

    for block in blocks:
        if isinstance(block, Line):
            say(Text(" ").join(filter(None, [Text(block.lead, "bold"), Text(block.text)])))
        else:
            _print_table(*block)


def _print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich.table import Table

    table = Table(box=None, header_style="bold")
    for index, name in enumerate(header):
        table.add_column(Text(name), justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    # Rich would squeeze a wide table until its numbers broke apart; let the terminal wrap it.
    unlimited = results.options.update_width(100_000)
    table.width = results.measure(table, options=unlimited).maximum
    results.print(table, crop=False)


def files_written(paths: Sequence[Path]) -> str:
    names = [printable(path) for path in paths]
    if len(names) > _LISTED_FILES:
        names = [*names[:3], "…", *names[-3:-1], f"{names[-1]} ({len(paths)} files)"]
    return f"Wrote {', '.join(names)}"


@contextmanager
def progress_bar(name: str, total: int | None) -> Iterator[Callable[[], None]]:
    if not messages.is_terminal:
        yield lambda: None
        return
    from rich.progress import Progress

    with Progress(console=messages, transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(name, total=total)
        yield lambda: progress.advance(task)
