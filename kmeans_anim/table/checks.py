"""Rows that would be misread: shifted by a stray separator, or part of another table."""

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import is_word, is_year, name_in, number_in
from kmeans_anim.table.columns import Column, titles_of, to_float
from kmeans_anim.table.table import SourceTable
from kmeans_anim.text import counted, folded, quoted


def blank_repeated_years(chosen: list[Column], values: Floats) -> None:
    """Where a header of years recurs among `values`, make that row a gap."""
    years = [to_float(column.name) for column in chosen]
    if all(map(is_year, years)):
        values[(values == years).all(axis=1)] = np.nan


def check_rows(table: SourceTable, chosen: list[Column], values: Floats) -> None:
    """Stop at a row that would be misread, or if no row is whole."""
    is_gap = np.isnan(values)
    _check_ragged(table, is_gap)
    whole_rows = np.flatnonzero(~is_gap.any(axis=1))
    if not len(whole_rows):
        raise InputError(_why_no_points(table, chosen, is_gap))
    rows_without_numbers = np.flatnonzero(is_gap[: whole_rows[-1]].all(axis=1))
    _check_one_table(table, chosen[:2], np.setdiff1d(rows_without_numbers, table.comments))


def _check_ragged(table: SourceTable, is_gap: NDArray[np.bool_]) -> None:
    """Stop at a row of the wrong length, if its numbers may be in the wrong columns."""
    width = len(table.columns)
    numeric = {column.index for column in table.columns if column.is_numeric}
    for at, row in table.ragged.items():
        with_numbers = {index for index, cell in enumerate(row) if number_in(cell)}
        if len(row) > width and not with_numbers <= numeric and not is_gap[at].all():
            fix = "Name every column, and put quotes around cells that hold the separator."
        elif len(row) < width and with_numbers != numeric and not is_gap[at].any():
            fix = "Write NA where a value is missing."
        else:
            continue
        line = table.lines[at]
        raise InputError(f"Line {line} has {len(row)} cells for {counted(width, 'column')}. {fix}")


def _why_no_points(table: SourceTable, chosen: list[Column], is_gap: NDArray[np.bool_]) -> str:
    numeric = titles_of(column for column in table.columns if column.is_numeric)
    fix = f"Choose among {numeric}." if numeric else "Add numbers."
    for column, gaps in zip(chosen, is_gap.T, strict=True):
        if gaps.all():
            return f"Column {quoted(column.title)} holds no numbers. {fix}"
    return f"No row of data has a number in each of {titles_of(chosen)}. {fix}"


def _check_one_table(table: SourceTable, pair: list[Column], rows: Ints) -> None:
    """Two words are new names if they follow a blank line, or are the old ones reordered."""
    own_names = [folded(column.name) for column in pair]
    all_names = {folded(column.name) for column in table.columns}
    for at in rows:
        cells = [column.cells[at] for column in pair]
        names = [folded(name_in(cell)) for cell in cells if is_word(cell)]
        if len(set(names)) < 2 or names == own_names:
            continue
        if all_names.issuperset(names) or _follows_blank_line(table, at):
            raise InputError(
                f"A second table, with other columns, starts on line {table.lines[at]}. "
                "Keep one table in the file, or delete that line."
            )


def _follows_blank_line(table: SourceTable, row: int) -> bool:
    """A title may stand between the two."""
    lines = table.lines[max(row - 2, 0) : row + 1]
    return bool((np.diff(lines) > 1).any())
