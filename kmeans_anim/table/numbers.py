"""The numbers in a column, which has one decimal mark and one unit."""

import re
from collections.abc import Iterator

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import CURRENCY, Number, name_in, number_in
from kmeans_anim.table.columns import Column
from kmeans_anim.table.roles import earlier_clusters
from kmeans_anim.table.table import SourceTable
from kmeans_anim.text import quoted

# Countries that write these before a number use a decimal point.
_POINT_CURRENCIES = ("$", "us$", "hk$", "nz$", "£", "¥", "₹", "₩", "₪", "₱", "₦", "฿")


def read_numbers(table: SourceTable, column: Column, notes: list[str]) -> Floats:
    """Return the numbers in `column`, with NaN for the other cells. It may add to `notes`."""
    values = column.floats()
    values[np.isinf(values)] = np.nan
    values[table.comments] = np.nan
    if len({number.unit for number in column.spellings}) > 1:
        _settle_units(table, column, values)
    doubtful_marks = {number.mark for number in column.spellings if number.thousands}
    if doubtful_marks and doubtful_marks != (table.marks(column) or _usual_marks(table, column)):
        _settle_thousands(table, column, values, notes)
    return values


def _usual_marks(table: SourceTable, column: Column) -> set[str]:
    """Semicolons, or money such as euros, suggest a country where 1.234 is a thousand and more."""
    if table.grid.delimiter == ";":
        return set()
    # A result is written with semicolons whenever its decimal mark is a comma.
    if earlier_clusters(table):
        return {"."}
    units = {number.unit for number in column.spellings}.difference(_POINT_CURRENCIES)
    is_money = any(re.fullmatch(CURRENCY, unit) for unit in units)
    return set() if is_money else {"."}


def _numbers_by_row(column: Column, values: Floats) -> Iterator[tuple[int, Number]]:
    is_number = ~np.isnan(values)
    for row, cell in zip(np.flatnonzero(is_number).tolist(), column.where(is_number), strict=True):
        number = number_in(cell)
        if number:
            yield row, number


def _shown(column: Column, row: int) -> str:
    return quoted(name_in(column.cells[row]))


def _settle_thousands(table: SourceTable, column: Column, values: Floats, notes: list[str]) -> None:
    """Mend `values` where a mark, as in 1,234, separates thousands."""
    shown_marks = table.marks(column)
    usual_marks = _usual_marks(table, column)
    needs_note = not table.mark
    for row, number in _numbers_by_row(column, values):
        marks = shown_marks
        if not marks and (number.mark == "." or number.unit in _POINT_CURRENCIES):
            marks = usual_marks
        if number.thousands is None or marks == {number.mark}:
            continue
        if len(marks) != 1:
            raise InputError(
                f"Line {table.lines[row]} has {_shown(column, row)}, which could "
                f"be {number.value:g} or {number.thousands:g}. "
                "Say which with --decimal point or --decimal comma."
            )
        values[row] = number.thousands
        if needs_note:
            notes.append(
                f"Read {_shown(column, row)} in {quoted(column.title)} as "
                f"{number.thousands:.0f}; --decimal changes that."
            )
            needs_note = False


def _settle_units(table: SourceTable, column: Column, values: Floats) -> None:
    """Stop at two units. A unit on few of the numbers, unless it is money, makes those gaps."""
    rows_by_unit: dict[str, list[int]] = {}
    for row, number in _numbers_by_row(column, values):
        if number.unit or number.value:  # A bare zero fits any unit.
            rows_by_unit.setdefault(number.unit, []).append(row)
    bare_rows = rows_by_unit.pop("", [])
    if not rows_by_unit:
        return
    (unit, rows), *others = rows_by_unit.items()
    if others:
        _, other_rows = others[0]
        raise _two_units(table, column, rows[0], other_rows[0])
    if re.fullmatch(CURRENCY, unit):
        return
    if len(bare_rows) > len(rows):
        values[rows] = np.nan
    elif unit == "%" and bare_rows:  # 0.5 among percentages may be 50%.
        raise _two_units(table, column, rows[0], bare_rows[0])


def _two_units(table: SourceTable, column: Column, row: int, other_row: int) -> InputError:
    first, second = sorted([row, other_row])
    return InputError(
        f"Line {table.lines[second]} has {_shown(column, second)} in {quoted(column.title)}, "
        f"but line {table.lines[first]} has {_shown(column, first)}. Use one unit in the column."
    )
