"""Rows that would be misread: shifted by a stray separator, or part of another table."""

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import is_word, is_year, name_in, number_in
from kmeans_anim.table.columns import Column, titles_of, to_float
from kmeans_anim.table.table import Table
from kmeans_anim.text import counted, folded, quoted


def check_rows(table: Table, chosen: list[Column], values: Floats) -> None:
    """Stop at such a row, or if no row is whole. A header of years that recurs becomes a gap."""
    years = [to_float(column.name) for column in chosen]
    if all(map(is_year, years)) and not table.grid.point_columns:
        values[(values == years).all(axis=1)] = np.nan
    gaps = np.isnan(values)
    _check_ragged(table, gaps)
    if not len(whole := np.flatnonzero(~gaps.any(axis=1))):
        raise InputError(_no_points(table, chosen, gaps))
    empty = np.flatnonzero(gaps[: whole[-1]].all(axis=1))
    _check_headers(table, chosen[:2], np.setdiff1d(empty, table.comments))


def _check_ragged(table: Table, gaps: NDArray[np.bool_]) -> None:
    width, numeric = len(table.columns), {one.index for one in table.columns if one.is_numeric}
    for at, row in table.ragged.items():
        found = {index for index, cell in enumerate(row) if number_in(cell)}
        if len(row) > width and not found <= numeric and not gaps[at].all():
            fix = "Name every column, and put quotes around cells that hold the separator."
        elif len(row) < width and found != numeric and not gaps[at].any():
            fix = "Write NA where a value is missing."
        else:
            continue
        line = table.lines[at]
        raise InputError(f"Line {line} has {len(row)} cells for {counted(width, 'column')}. {fix}")


def _no_points(table: Table, chosen: list[Column], gaps: NDArray[np.bool_]) -> str:
    numeric = titles_of(column for column in table.columns if column.is_numeric)
    fix = f"Choose among {numeric}." if numeric else "Add numbers."
    if (is_empty := gaps.all(axis=0)).any():
        return f"Column {quoted(chosen[int(np.argmax(is_empty))].title)} holds no numbers. {fix}"
    return f"No row of data has a number in each of {titles_of(chosen)}. {fix}"


def _check_headers(table: Table, pair: list[Column], rows: Ints) -> None:
    """Two words are new names if they follow a blank line, or are the old ones reordered."""
    own, known = [folded(one.name) for one in pair], {folded(one.name) for one in table.columns}
    for at in rows:
        names = [folded(name_in(one.cells[at])) for one in pair if is_word(one.cells[at])]
        if len(set(names)) < 2 or names == own:
            continue
        if known.issuperset(names) or (np.diff(table.lines[max(at - 2, 0) : at + 1]) > 1).any():
            raise InputError(
                f"A second table, with other columns, starts on line {table.lines[at]}. "
                "Keep one table in the file, or delete that line."
            )
