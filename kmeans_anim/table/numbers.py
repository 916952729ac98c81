"""The numbers in a column, which has one decimal mark and one unit."""

import re
from collections.abc import Iterator

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import CURRENCY, Number, name_in, number_in
from kmeans_anim.table.columns import Column
from kmeans_anim.table.table import Table
from kmeans_anim.text import quoted

# Countries that write these before a number use a decimal point.
_POINT_CURRENCIES = ("$", "us$", "£", "¥", "₹", "₩")


def read_numbers(table: Table, column: Column, notes: list[str]) -> Floats:
    """Return the numbers in `column`, with NaN for the other cells."""
    values = column.floats()
    values[np.isinf(values)] = values[table.comments] = np.nan
    if len({one.unit for one in column.spellings}) > 1:
        _check_units(table, column, values)
    doubtful = {one.mark for one in column.spellings if one.thousands}
    # Semicolons suggest a country where 1.234 is a thousand and more.
    usual = set() if table.grid.delimiter == ";" else {"."}
    if doubtful and doubtful != (table.marks(column) or usual):
        notes += _settle_thousands(table, column, values, usual)
    return values


def _spelled(column: Column, values: Floats) -> Iterator[tuple[int, Number]]:
    is_number = ~np.isnan(values)
    for row, cell in zip(np.flatnonzero(is_number).tolist(), column.where(is_number), strict=True):
        if number := number_in(cell):
            yield row, number


def _settle_thousands(table: Table, column: Column, values: Floats, usual: set[str]) -> list[str]:
    """Mend `values` where a mark, as in 1,234, separates thousands."""
    marks, notes = table.marks(column), list[str]()
    for row, number in _spelled(column, values):
        is_usual = number.mark == "." or number.unit in _POINT_CURRENCIES
        known = marks or (usual if is_usual else set())
        if number.thousands is None or known == {number.mark}:
            continue
        if len(known) != 1:
            raise InputError(
                f"Line {table.lines[row]} has {quoted(name_in(column.cells[row]))}, which could "
                f"be {number.value:g} or {number.thousands:g}. "
                "Say which with --decimal point or --decimal comma."
            )
        values[row] = number.thousands
        if not notes and not table.mark:
            read = f"{quoted(name_in(column.cells[row]))} in {quoted(column.title)}"
            notes.append(f"Read {read} as {number.thousands:.0f}; --decimal changes that.")
    return notes


def _check_units(table: Table, column: Column, values: Floats) -> None:
    """Stop at two units. A unit on few of the numbers, unless it is money, spoils those."""
    rows: dict[str, list[int]] = {}
    for row, number in _spelled(column, values):
        if number.unit or number.value:
            rows.setdefault(number.unit, []).append(row)
    bare = rows.pop("", [])
    firsts = [marked[0] for marked in rows.values()]
    if len(rows) == 1 and not re.fullmatch(CURRENCY, unit := next(iter(rows))):
        if len(bare) > len(rows[unit]):
            values[rows[unit]] = np.nan
        elif unit == "%":  # 0.5 among percentages may be 50%.
            firsts += bare[:1]
    if len(firsts) > 1:
        first, second = sorted(firsts[:2])
        raise InputError(
            f"Line {table.lines[second]} has {quoted(name_in(column.cells[second]))} in "
            f"{quoted(column.title)}, but line {table.lines[first]} has "
            f"{quoted(name_in(column.cells[first]))}. Use one unit in the column."
        )
