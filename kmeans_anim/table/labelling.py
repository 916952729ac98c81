"""The source table again, with each point's cluster beside its row."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.data.dataset import Columns
from kmeans_anim.table.cells import Cell, filled_width, number_in, padded, text_of
from kmeans_anim.table.columns import Column
from kmeans_anim.table.table import SourceTable
from kmeans_anim.text import folded

_BATCH = 500
_THREE_DECIMALS = re.compile(r"\.\d{3}$")


def with_free_names(existing: Collection[str], added: Iterable[str]) -> list[str]:
    """Return `existing` and then `added`, which are numbered where their name is taken."""
    names = list(existing)
    for name in added:
        taken = set(map(folded, names))
        free = name
        number = 1
        while folded(free) in taken:
            number += 1
            free = f"{name}_{number}"
        names.append(free)
    return names


def values_of(array: NDArray[Any]) -> Iterator[Any]:
    """Yield the items as Python's own numbers or strings, without making them all at once."""
    for start in range(0, len(array), _BATCH):
        yield from array[start : start + _BATCH].tolist()


class LabelledRows:
    """Called with new columns, it yields the rows of a CSV result."""

    def __init__(
        self, table: SourceTable, chosen: list[Column], is_point: NDArray[np.bool_]
    ) -> None:
        self.table = table
        self.is_point = is_point
        self.is_text = bool(table.grid.delimiter)
        has_commas = self.is_text and any(table.marks(column) == {","} for column in chosen)
        self.mark = "," if has_commas else "."
        # A spreadsheet that uses a decimal comma expects semicolons.
        self.delimiter = ";" if has_commas or table.grid.delimiter == ";" else ","

    def __call__(self, added: Columns) -> Iterator[Sequence[Cell]]:
        table = self.table
        names = list(table.header.names)
        if not any(names):
            names = [f"column {column.title}" for column in table.columns]
        width = max([len(names), *map(filled_width, table.ragged.values())])
        yield with_free_names(names + [""] * (width - len(names)), added)
        blank = ("",) * len(added)
        if table.header.units:
            yield [*padded(table.header.units, width), *blank]
        rows = zip(*map(self._old_cells, table.columns), strict=True)
        new_rows = zip(*map(self._new_cells, added.values()), strict=True)
        for index, (row, is_point) in enumerate(zip(rows, values_of(self.is_point), strict=True)):
            if width > len(row):
                row = tuple(padded(table.ragged.get(index, [*row]), width))
            new_cells = next(new_rows, blank) if is_point else blank
            yield row + new_cells

    def _new_cells(self, values: NDArray[Any]) -> Iterator[str]:
        if values.dtype.kind == "f":
            return map(self._spelled, values_of(values))
        return map(str, values_of(values))

    def _old_cells(self, column: Column) -> Iterator[Cell]:
        """Yield the column's cells, in a spelling that reads back with no option."""
        reads_back = self.is_text and not self.table.mark
        if reads_back or not column.is_numeric:
            return values_of(column.cells)
        marks = self.table.marks(column)
        return (self._settled(cell, marks) for cell in values_of(column.cells))

    def _settled(self, cell: Cell, marks: set[str]) -> Cell:
        """Respell a cell like 1,234 as it was read, given the column's decimal `marks`."""
        number = number_in(cell) if isinstance(cell, str) else None
        if not number or not number.mark:
            return cell
        if number.thousands is None:
            return cell if self.is_text else self._spelled(number.value) + number.unit
        if len(marks) != 1:
            return cell
        value = number.value if number.mark in marks else number.thousands
        return self._spelled(value) + number.unit

    def _spelled(self, value: float) -> str:
        text = text_of(value)
        if self.delimiter == ";" and _THREE_DECIMALS.search(text):
            text += "0"  # A fourth decimal shows that the mark does not separate thousands.
        return text.replace(".", self.mark)
