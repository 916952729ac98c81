"""Sentences that tell the user what the reader left out or decided."""

from collections.abc import Iterator, Sequence

import numpy as np

from kmeans_anim.arrays import Ints
from kmeans_anim.table.cells import is_word, name_in, number_in, padded, text_of
from kmeans_anim.table.columns import Selection
from kmeans_anim.table.grid import Grid
from kmeans_anim.table.layout import Layout
from kmeans_anim.table.names import listed, quoted
from kmeans_anim.text import counted

_MOST_RANGES = 12


def on_lines(lines: Sequence[int] | Ints) -> str:
    """Return "line 4" or "lines 2-9, 12", cut short if need be."""
    numbers = np.asarray(lines)
    breaks = np.flatnonzero(np.diff(numbers) != 1)[:_MOST_RANGES] + 1
    runs = np.split(numbers, breaks)
    shown = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:_MOST_RANGES]]
    more = f" and {len(runs[-1]):,} more" if len(runs) > _MOST_RANGES else ""
    return f"line{'s' if len(numbers) > 1 else ''} {', '.join(shown)}{more}"


def layout_notes(grid: Grid, layout: Layout) -> Iterator[str]:
    if grid.other_sheets:
        others = listed(map(quoted, grid.other_sheets))
        yield f"Read sheet {quoted(grid.sheet)}; --sheet chooses another: {others}."
    if layout.unread:
        yield f"Passed over {on_lines(layout.unread)}, above the table."
    if layout.doubtful_line:
        yield f"Took line {layout.doubtful_line} as column names; --no-header reads it as a point."
    if layout.units:
        yield f"Took line {layout.units.line} as units."


def number_notes(body: Grid, selection: Selection) -> Iterator[str]:
    """Show how a cell was read where its mark was taken to separate thousands."""
    for column in selection.axes:
        thousands = {"point": ",", "comma": "."}.get(column.decimal)
        for _, row in body.head if thousands else ():
            cell = padded(row, selection.width)[column.index]
            number = number_in(cell)
            if number and number.is_ambiguous and str(thousands) in str(cell):
                value = max(number.with_point or 0, number.with_comma or 0, key=abs)
                yield (
                    f"Read {quoted(name_in(cell))} in {quoted(column.title)} as {text_of(value)}, "
                    f"since the file has a decimal {column.decimal}; --decimal changes that."
                )
                break


def skipped_notes(body: Grid, selection: Selection, lines: Ints) -> Iterator[str]:
    if len(lines):
        row = padded(body.row_at(int(lines[0])), selection.width)
        words = [row[column.index] for column in selection.axes if is_word(row[column.index])]
        example = f" (line {lines[0]} has {quoted(name_in(words[0]))})" if words else ""
        yield (
            f"Skipped {counted(len(lines), 'row')} without a number in "
            f"{quoted(selection.x.title)} or {quoted(selection.y.title)}: "
            f"{on_lines(lines)}{example}."
        )


def totals_notes(totals: Ints, namesakes: Ints) -> Iterator[str]:
    if len(totals):
        yield (
            f"Left out {counted(len(totals), 'row')} of totals or averages: {on_lines(totals)}; "
            "--keep-totals keeps such rows."
        )
    if len(namesakes):
        yield (
            f"Kept {on_lines(namesakes)}: the label is that of a total or average, "
            "but the numbers are not."
        )
