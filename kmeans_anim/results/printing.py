"""Lays a report out in the terminal."""

from collections.abc import Iterable

import rich.table
from rich.text import Text

from kmeans_anim.export import terminal
from kmeans_anim.results.report import Block, Line, ReportTable

_UNLIMITED_WIDTH = 100_000


def print_report(blocks: Iterable[Block]) -> None:
    for block in blocks:
        if isinstance(block, Line):
            _print_line(block)
        else:
            _print_table(block)


def _print_line(line: Line) -> None:
    pieces = [Text(line.lead, "bold"), Text(line.text)]
    terminal.say(Text(" ").join(piece for piece in pieces if piece))


def _print_table(block: ReportTable) -> None:
    table = rich.table.Table(box=None, header_style="bold")
    for index, name in enumerate(block.header):
        table.add_column(Text(name), justify="right" if index else "left", overflow="fold")
    for row in block.rows:
        table.add_row(*map(Text, row))
    # Rich would squeeze a wide table until its numbers broke apart; let the terminal wrap it.
    console = terminal.results
    unlimited = console.options.update_width(_UNLIMITED_WIDTH)
    table.width = console.measure(table, options=unlimited).maximum
    with terminal.standard_output():
        console.print(table, crop=False)
