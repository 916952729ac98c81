"""One pass over the table's rows, for the values of the chosen columns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import (
    Cell,
    Row,
    filled_width,
    folded,
    is_blank,
    is_comment,
    is_word,
    is_year,
    name_in,
    number_in,
    padded,
)
from kmeans_anim.table.columns import CellError, Column, Selection
from kmeans_anim.table.grid import Block, Grid


@dataclass(frozen=True)
class Scan:
    """The rows that are not blank. `values` is NaN where a cell gave no finite number."""

    lines: Ints
    values: Floats
    # The cells of the --truth column, as indices into `class_cells`.
    class_codes: Ints
    class_cells: list[Cell]
    # The most cells in any row.
    width: int


def scan(body: Grid, selection: Selection) -> Scan:
    careful = _CarefulReader(selection, body.delimiter)
    most = body.most_rows
    lines, values = np.empty(most, np.int64), np.empty((most, 2))
    class_codes = np.zeros(most, np.int32)
    codes: dict[Cell, int] = {}
    count = 0
    for block in body.blocks:
        if plain := block.plain_values(selection):
            pairs, truth = plain
            numbers: Ints = np.arange(block.first_line, block.first_line + len(pairs))
        else:
            numbers, pairs, truth = careful.read(block)
        part = slice(count, count + len(pairs))
        lines[part], values[part], count = numbers, pairs, part.stop
        if truth:
            class_codes[part] = [codes.setdefault(cell, len(codes)) for cell in truth]
    lines, values = lines[:count], values[:count]
    values[np.isinf(values)] = np.nan
    if not body.only_points:
        _drop_repeated_years(values, selection)
    for line in careful.new_headers:
        if are_points(values[np.searchsorted(lines, line) :]).any():
            raise InputError(
                f"A second table, with other columns, starts on line {line}. "
                "Keep one table in the file, or delete that line."
            )
    return Scan(lines, values, class_codes[:count], list(codes), careful.width)


def are_points(values: Floats) -> NDArray[np.bool_]:
    """Tell which rows of `values` have both numbers."""
    return ~(np.isnan(values[:, 0]) | np.isnan(values[:, 1]))


def _drop_repeated_years(values: Floats, selection: Selection) -> None:
    """A header of years, repeated further down, would pass for a point."""
    years = [number.value for column in selection.axes if (number := number_in(column.name))]
    if len(years) == 2 and all(map(is_year, years)):
        values[(values == years).all(axis=1)] = np.nan


class _CarefulReader:
    """Reads a block cell by cell, and refuses the rows that might be misread."""

    def __init__(self, selection: Selection, delimiter: str) -> None:
        self.selection = selection
        self.delimiter = delimiter
        self.width = selection.width
        self.new_headers: list[int] = []

    def read(self, block: Block) -> tuple[Ints, Floats, Sequence[Cell]]:
        lines, rows = block.rows()
        width = self.selection.width
        even = [row if len(row) == width else padded(row, width) for row in rows]
        for index in _comments(even, self.selection.columns[0]):
            even[index] = [""] * width
        values = np.column_stack([_read(column, even, lines) for column in self.selection.axes])
        gaps = np.isnan(values)

        for index in [index for index, row in enumerate(rows) if len(row) != width]:
            self.width = max(self.width, filled_width(rows[index]))
            if not gaps[index].all():
                self._check_ragged(lines[index], rows[index], is_point=not gaps[index].any())
        kept = np.ones(len(rows), dtype=bool)
        for index in np.flatnonzero(gaps.all(axis=1)).tolist():
            if is_blank(rows[index]):
                kept[index] = False
            elif self._is_new_header(even[index], rows[max(index - 2, 0) : index]):
                self.new_headers.append(lines[index])

        truth = self.selection.truth
        cells = [even[index][truth.index] for index in np.flatnonzero(kept)] if truth else []
        return np.array(lines, dtype=np.int64)[kept], values[kept], cells

    def _check_ragged(self, line: int, row: Row, is_point: bool) -> None:
        columns = self.selection.columns
        numeric = {column.index for column in columns if column.is_numeric}
        found = {index for index, cell in enumerate(row) if number_in(cell)}
        if len(row) > len(columns) and not found <= numeric:
            fix = "Name every column, and put quotes around cells that hold the separator."
        elif self.delimiter == " " and len(row) < len(columns) and is_point and found != numeric:
            fix = "Write NA where a value is missing."
        else:
            return
        raise InputError(f"Line {line} has {len(row)} cells for {len(columns)} columns. {fix}")

    def _is_new_header(self, row: Row, above: list[Row]) -> bool:
        axes = self.selection.axes
        names = [folded(name_in(row[column.index])) for column in axes]
        if names == [folded(column.name) for column in axes] or names[0] == names[1]:
            return False
        if not all(is_word(row[column.index]) for column in axes):
            return False
        known = {folded(column.name) for column in self.selection.columns}
        return known.issuperset(names) or any(map(is_blank, above))


def _comments(rows: list[Row], first: Column) -> list[int]:
    """Return the rows that are comments, or data that someone has commented out."""
    return [
        index
        for index, row in enumerate(rows)
        if isinstance(cell := row[0], str)
        and cell.lstrip()[:1] in ("#", "/", "%")
        and (is_comment(row) or (first.is_numeric and number_in(cell.strip()[1:])))
    ]


def _read(column: Column, rows: list[Row], lines: Sequence[int]) -> Floats:
    values: list[float] = []
    read, index = column.read, column.index
    try:
        for row in rows:
            values.append(read(row[index]))
    except CellError as error:
        raise InputError(f"Line {lines[len(values)]} {error}") from None
    return np.array(values, dtype=np.float64)
