"""One pass from a file's rows to a table of columns, and the numbers in a column."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, compress, islice

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_COLUMNS, MAX_POINTS
from kmeans_anim.table.cells import (
    CURRENCY,
    Row,
    filled_width,
    is_blank,
    is_comment,
    name_in,
    number_in,
    padded,
    text_of,
)
from kmeans_anim.table.columns import Column, to_floats
from kmeans_anim.table.grid import Block, Cells, Grid
from kmeans_anim.table.header import Layout, find_layout
from kmeans_anim.table.names import quoted

_HEAD_ROWS = 200
_HEAD_CELLS = 20_000
_SAMPLED_ROWS = 1_000
# More than a spreadsheet has. Few of them need be clustered.
_WIDEST = 20 * MAX_COLUMNS
# Countries that write these before a number use a decimal point.
_POINT_CURRENCIES = ("$", "us$", "£", "¥", "₹", "₩")


@dataclass
class Table:
    """The rows below the header that are not blank."""

    grid: Grid
    layout: Layout
    # The decimal mark that the user gave.
    decimal: str | None
    columns: list[Column] = field(default_factory=list)
    lines: Ints = field(default_factory=lambda: np.empty(0, int))
    # The rows that are comments, and those with too many cells or, between spaces, too few.
    comments: list[int] = field(default_factory=list)
    ragged: dict[int, Row] = field(default_factory=dict)

    def numbers(self, column: Column, notes: list[str]) -> Floats:
        """Return the numbers in `column`, with NaN for the other cells."""
        values = np.concatenate([to_floats(block) for block in column.cells.blocks])
        values[np.isinf(values)] = values[self.comments] = np.nan
        self._check_units(column, values)
        for mark in ".,":
            notes += self._settle_thousands(column, values, mark)
        return values

    def marks(self, column: Column) -> set[str]:
        """Return the decimal marks shown by the user, by the column, or else by the table."""
        shown = {self.decimal} if self.decimal else column.marks
        return shown or {mark for one in self.columns if one.is_numeric for mark in one.marks}

    def _settle_thousands(self, column: Column, values: Floats, mark: str) -> list[str]:
        """Mend `values` where `mark`, as in 1,234, separates thousands."""
        if not any(mark in text for _, text in column.cells.texts()):
            return []
        # Semicolons suggest a country where 1.234 is a thousand and more.
        marks, is_usual = self.marks(column), self.grid.delimiter != ";"
        if marks == {mark} or (not marks and mark == "." and is_usual):
            return []
        notes: list[str] = []
        for row, cell in column.cells.holding(mark, rf"[{mark}]\d{{3}}"):
            number = number_in(cell)
            if not number or number.thousands is None or np.isnan(values[row]):
                continue
            is_money = is_usual and not marks and number.unit in _POINT_CURRENCIES
            if len(marks) != 1 and not is_money:
                raise InputError(
                    f"Line {self.lines[row]} has {quoted(name_in(cell))}, which could be "
                    f"{number.value:g} or {number.thousands:g}. "
                    "Say which with --decimal point or --decimal comma."
                )
            values[row] = number.thousands
            if not notes and not self.decimal:
                read = f"{quoted(name_in(cell))} in {quoted(column.title)}"
                notes.append(f"Read {read} as {text_of(number.thousands)}; --decimal changes that.")
        return notes

    def _check_units(self, column: Column, values: Floats) -> None:
        """Stop at two units. A unit on few of the numbers, unless it is money, spoils those."""
        rows: dict[str, list[int]] = {}
        for row, cell in column.cells.holding("", r"[^-+.,0-9eE \0]"):
            if not np.isnan(values[row]) and (number := number_in(cell)) and number.unit:
                rows.setdefault(number.unit, []).append(row)
        if not rows:
            return
        (unit, marked), *others = rows.items()
        clash = [others[0][1][0]] if others else []
        if not clash and not CURRENCY.fullmatch(unit):
            bare = np.setdiff1d(np.flatnonzero(np.abs(values) > 0), marked)
            if len(bare) > len(marked):
                values[marked] = np.nan
            elif unit == "%":  # 0.5 among percentages may be 50%.
                clash = bare[:1].tolist()
        if clash:
            pair = sorted([marked[0], *clash])
            one, other = (quoted(name_in(cell)) for cell in column.cells.take(pair))
            raise InputError(
                f"Line {self.lines[pair[1]]} has {other} in {quoted(column.title)}, but line "
                f"{self.lines[pair[0]]} has {one}. Use one unit in the column."
            )


def read_rows(grid: Grid, header: bool | None, decimal: str | None) -> Table:
    """Find the header in the first rows of `grid`, and gather the rest into columns."""
    lines, head, blocks = _head(grid.blocks)
    if not head:
        raise InputError("There are no rows to read. Give a table of numbers.")
    if (widest := max(map(len, head))) > _WIDEST:
        raise InputError(
            f"The table has {widest:,} columns. Keep at most {MAX_COLUMNS:,}, "
            "with a row for each point."
        )
    layout = Layout(grid.names) if grid.names else find_layout(lines, head, grid.delimiter, header)
    table = Table(grid, layout, decimal)
    columns = _gather(table, blocks)

    # An odd stride meets both kinds of row where they alternate.
    stride = len(table.lines) // _SAMPLED_ROWS | 1
    spread = sorted(set(range(0, len(table.lines), stride)) - set(table.comments))
    samples = [cells.take(spread) for cells in columns]
    # Footnotes and repeated headers hold no number, and say nothing about the columns.
    telling = [any(map(number_in, row)) for row in zip(*samples, strict=True)]
    for index, (name, cells, sample) in enumerate(zip(layout.names, columns, samples, strict=True)):
        table.columns.append(Column(index, name, cells, list(compress(sample, telling))))
    if table.columns[0].is_numeric:  # "#3" among numbers is a row that was commented out.
        table.comments += [row for row, _ in columns[0].holding("#", r"(?:^|\0)\s*#-?\d")]
    return table


def _head(blocks: Iterator[Block]) -> tuple[list[int], list[Row], Iterator[Block]]:
    """Return the first rows that are not blank, with their lines, and all the blocks again."""
    seen: list[Block] = []
    head: list[tuple[int, Row]] = []
    while len(head) < _HEAD_ROWS and (block := next(blocks, None)):
        seen.append(block)
        filled = (pair for pair in zip(*block, strict=True) if not is_blank(pair[1]))
        head += islice(filled, _HEAD_ROWS - len(head))
    del head[20 + _HEAD_CELLS // max((len(row) for _, row in head), default=1) :]
    return [line for line, _ in head], [row for _, row in head], chain(seen, blocks)


def _gather(table: Table, blocks: Iterator[Block]) -> list[Cells]:
    width, first_line = len(table.layout.names), table.layout.first_line
    columns, all_lines, count = [Cells() for _ in range(width)], [], 0
    for numbers, rows in blocks:
        lines = np.array(numbers, dtype=np.int64)
        is_kept = lines >= first_line
        for at in _odd_rows(rows, width):
            row = rows[at]
            is_kept[at] &= not is_blank(row)
            if is_kept[at]:
                index = count + int(np.count_nonzero(is_kept[:at]))
                if is_comment(row):
                    table.comments.append(index)
                if filled_width(row) > width or (table.grid.delimiter == " " and len(row) < width):
                    table.ragged[index] = row
                rows[at] = padded(row, width)
        if is_kept.any():
            kept = rows if is_kept.all() else compress(rows, is_kept)
            for cells, column in zip(columns, zip(*kept, strict=True), strict=True):
                cells.extend(column)
            all_lines.append(lines[is_kept])
            count += len(all_lines[-1])
        if count > MAX_POINTS:
            raise InputError(f"The table has too many rows; keep at most {MAX_POINTS:,}.")
    table.lines = np.concatenate(all_lines)
    return columns


def _odd_rows(rows: list[Row], width: int) -> Sequence[int]:
    """Return the rows that are ragged, or start as a blank row, a ruled line or a comment does."""
    return [
        at
        for at, row in enumerate(rows)
        if len(row) != width
        or (isinstance(first := row[0], str) and first.lstrip("-=_+:| \t\xa0")[:1] in "#/%")
    ]
