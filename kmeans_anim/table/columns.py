"""What each column holds, and how its cells become numbers."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import (
    CURRENCY,
    Cell,
    Number,
    Row,
    is_comment,
    is_word,
    name_in,
    number_in,
    padded,
)
from kmeans_anim.table.grid import Grid
from kmeans_anim.table.layout import Layout
from kmeans_anim.table.names import quoted

# "likely point" reads 1.234 as usual, yet does not settle 1,234.
Decimal = Literal["point", "comma", "likely point", "unknown"]


class CellError(InputError):
    """A cell that cannot be read safely. The message reads on from "Line 7"."""


@dataclass(frozen=True)
class Column:
    index: int
    # As in the header, which may leave it empty; the title never is.
    name: str
    title: str
    # Counted in a sample of the rows.
    numbers: int
    words: int
    # The numbers in the first rows, in order.
    leading: list[float]
    decimal: Decimal
    unit: str

    @property
    def is_numeric(self) -> bool:
        return self.numbers >= max(self.words, 1)

    @cached_property
    def trusts_point(self) -> bool:
        return self.decimal in ("point", "likely point")

    def read(self, cell: Cell) -> float:
        """Return the number in `cell`, or NaN."""
        if not self.unit:
            if isinstance(cell, float):
                return cell
            if isinstance(cell, str) and "_" not in cell and (self.trusts_point or "." not in cell):
                try:
                    return float(cell.replace(",", ".") if self.decimal == "comma" else cell)
                except ValueError:
                    pass
        number = number_in(cell)
        if number is None or not self._has_unit_of(number, cell):
            return math.nan
        if not number.is_ambiguous or self.decimal == "point":
            return number.value
        if self.decimal == "comma":
            return number._replace(with_point=None).value
        if self.trusts_point and "," not in str(cell):
            return number.value
        raise CellError(
            f"has {quoted(name_in(cell))}, which could be {number.with_point:g} or "
            f"{number.with_comma:g}. Say which with --decimal point or --decimal comma."
        )

    def _has_unit_of(self, number: Number, cell: Cell) -> bool:
        if number.unit == self.unit:
            return True
        if not self.unit:
            return bool(CURRENCY.fullmatch(number.unit))
        if not number.unit and (self.unit != "%" or number.value == 0):
            return True
        raise CellError(
            f"has {quoted(name_in(cell))}, but the rest of {quoted(self.title)} is in "
            f"{quoted(self.unit)}. Use one unit in the column."
        )


@dataclass(frozen=True)
class Selection:
    """The columns of a table, and the ones to read."""

    columns: list[Column]
    x: Column
    y: Column
    truth: Column | None

    @property
    def axes(self) -> tuple[Column, Column]:
        return self.x, self.y

    @property
    def width(self) -> int:
        return len(self.columns)


def describe_columns(body: Grid, layout: Layout, decimal: Decimal | None) -> list[Column]:
    """Judge each column by a sample of the rows in `body`."""
    width = len(layout.names)
    sample = _cells_by_column(body.sample(width), width)
    leading = _cells_by_column([record.row for record in body.head[:50]], width)
    numbers = [list(filter(None, map(number_in, cells))) for cells in sample]
    words = [sum(map(is_word, cells)) for cells in sample]
    marks = [_marks(found) for found in numbers]
    file_marks: Counter[Decimal] = Counter()
    for index in range(width):
        if len(numbers[index]) > words[index]:
            file_marks += marks[index]
    # Semicolons suggest a country where 1.234 is a thousand and more.
    usual: Decimal = "unknown" if body.delimiter == ";" else "likely point"
    return [
        Column(
            index,
            layout.names[index],
            title,
            len(numbers[index]),
            words[index],
            [number.value for cell in leading[index] if (number := number_in(cell))],
            decimal or _agreed(marks[index]) or _agreed(file_marks) or usual,
            _usual_unit(numbers[index]),
        )
        for index, title in enumerate(layout.titles)
    ]


def _cells_by_column(rows: list[Row], width: int) -> list[list[Cell]]:
    # Footnotes and repeated headers hold no number, and say nothing about the columns.
    rows = [padded(row, width) for row in rows if any(map(number_in, row)) and not is_comment(row)]
    return [[row[index] for row in rows] for index in range(width)]


def _marks(numbers: list[Number]) -> Counter[Decimal]:
    """Count the numbers that can be read with only one of the decimal marks."""
    marks: Counter[Decimal] = Counter()
    marks["point"] = sum(number.with_comma is None for number in numbers)
    marks["comma"] = sum(number.with_point is None for number in numbers)
    return marks


def _agreed(marks: Counter[Decimal]) -> Decimal | None:
    """Return the mark in use, allowing for a few slips; None if there is no sign of one."""
    if not marks.total():
        return None
    mark, count = marks.most_common(1)[0]
    return mark if count >= 0.9 * marks.total() else "unknown"


def _usual_unit(numbers: list[Number]) -> str:
    return Counter(number.unit for number in numbers).most_common(1)[0][0] if numbers else ""
