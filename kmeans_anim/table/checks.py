"""Rows that would be misread: shifted by a stray separator, or part of another table."""

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import folded, is_word, is_year, name_in, number_in
from kmeans_anim.table.columns import Column, titles_of, to_float
from kmeans_anim.table.table import Table
from kmeans_anim.text import counted, quoted


def check_rows(table: Table, chosen: list[Column], values: Floats) -> None:
    """Stop at such a row, or if no row is whole. A header of years that recurs becomes a gap."""
    years = [to_float(column.name) for column in chosen]
    if all(map(is_year, years)) and not table.grid.point_columns:
        values[(values == years).all(axis=1)] = np.nan
    gaps, width = np.isnan(values), len(table.columns)
    numeric = {column.index: column for column in table.columns if column.is_numeric}
    for at, row in table.ragged.items():
        found = {index for index, cell in enumerate(row) if number_in(cell)}
        problem = f"Line {table.lines[at]} has {len(row)} cells for {counted(width, 'column')}."
        if len(row) > width and not found <= set(numeric) and not gaps[at].all():
            fix = "Name every column, and put quotes around cells that hold the separator."
            raise InputError(f"{problem} {fix}")
        if len(row) < width and found != set(numeric) and not gaps[at].any():
            raise InputError(f"{problem} Write NA where a value is missing.")

    if not len(whole := np.flatnonzero(~gaps.any(axis=1))):
        problem = f"No row of data has a number in each of {titles_of(chosen)}."
        for index in np.flatnonzero(gaps.all(axis=0))[:1]:
            problem = f"Column {quoted(chosen[index].title)} holds no numbers."
        fix = f"Choose among {titles_of(numeric.values())}." if numeric else "Add numbers."
        raise InputError(f"{problem} {fix}")

    # Two words are new names if they follow a blank line, or are the old ones reordered.
    own, known = ([folded(one.name) for one in some] for some in (chosen[:2], table.columns))
    for at in np.setdiff1d(np.flatnonzero(gaps[: whole[-1]].all(axis=1)), table.comments):
        names = [folded(name_in(one.cells[at])) for one in chosen[:2] if is_word(one.cells[at])]
        is_apart = (np.diff(table.lines[max(at - 2, 0) : at + 1]) > 1).any()
        if len(set(names)) == 2 and names != own and (is_apart or set(names) <= set(known)):
            raise InputError(
                f"A second table, with other columns, starts on line {table.lines[at]}. "
                "Keep one table in the file, or delete that line."
            )
