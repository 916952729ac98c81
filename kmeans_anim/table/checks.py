"""Rows that would be misread: shifted by a stray separator, or part of another table."""

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import folded, is_word, is_year, name_in, number_in
from kmeans_anim.table.columns import Column
from kmeans_anim.table.table import Table
from kmeans_anim.text import counted


def check_rows(table: Table, chosen: list[Column], values: Floats) -> None:
    """Stop at such a row. A header of years that recurs is struck out of `values`."""
    years = [number.value for column in chosen if (number := number_in(column.name))]
    if len(years) == len(chosen) and all(map(is_year, years)) and not table.grid.point_columns:
        values[(values == years).all(axis=1)] = np.nan
    gaps = np.isnan(values)
    _check_ragged(table, gaps)
    if len(chosen) > 1 and len(points := np.flatnonzero(~gaps.any(axis=1))):
        _check_headers(table, chosen[:2], np.flatnonzero(gaps[: points[-1]].all(axis=1)))


def _check_ragged(table: Table, gaps: NDArray[np.bool_]) -> None:
    width = len(table.columns)
    numeric = {column.index for column in table.columns if column.is_numeric}
    for index, row in table.ragged.items():
        found = {at for at, cell in enumerate(row) if number_in(cell)}
        if len(row) > width and not found <= numeric and not gaps[index].all():
            fix = "Name every column, and put quotes around cells that hold the separator."
        elif len(row) < width and found != numeric and not gaps[index].any():
            fix = "Write NA where a value is missing."
        else:
            continue
        line = table.lines[index]
        raise InputError(f"Line {line} has {len(row)} cells for {counted(width, 'column')}. {fix}")


def _check_headers(table: Table, pair: list[Column], rows: Ints) -> None:
    """Two words are new names if they follow a blank line, or are the old ones reordered."""
    own = [folded(column.name) for column in pair]
    known = {folded(column.name) for column in table.columns}
    for row, *cells in zip(rows, *(column.cells.take(rows) for column in pair), strict=True):
        names = [folded(name_in(cell)) for cell in cells] if all(map(is_word, cells)) else own
        if names == own or names[0] == names[1] or row in table.comments:
            continue
        if known.issuperset(names) or (np.diff(table.lines[max(row - 2, 0) : row + 1]) > 1).any():
            raise InputError(
                f"A second table, with other columns, starts on line {table.lines[row]}. "
                "Keep one table in the file, or delete that line."
            )
