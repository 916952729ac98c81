"""The source table again, with each point's cluster beside its row."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.data.dataset import Columns
from kmeans_anim.table.cells import Cell, filled_width, number_in, padded, text_of
from kmeans_anim.table.columns import Column
from kmeans_anim.table.table import Table
from kmeans_anim.text import folded


def with_free_names(existing: Collection[str], added: Iterable[str]) -> list[str]:
    """Return `existing` and then `added`, which are numbered where their name is taken."""
    names = list(existing)
    for name in added:
        taken = set(map(folded, names))
        choices = (name, *(f"{name}_{number}" for number in range(2, len(names) + 3)))
        names.append(next(choice for choice in choices if folded(choice) not in taken))
    return names


def values_of(array: NDArray[Any]) -> Iterator[Any]:
    """Yield Python's own numbers, without making them all at once."""
    for start in range(0, len(array), 500):
        yield from array[start : start + 500].tolist()


@dataclass(frozen=True)
class LabelledRows:
    table: Table
    chosen: list[Column]
    is_point: NDArray[np.bool_]

    @cached_property
    def has_decimal_commas(self) -> bool:
        is_text = bool(self.table.grid.delimiter)
        return is_text and any(self.table.marks(column) == {","} for column in self.chosen)

    @cached_property
    def delimiter(self) -> str:
        """A spreadsheet that uses a decimal comma expects semicolons."""
        return ";" if self.table.grid.delimiter == ";" or self.has_decimal_commas else ","

    def __call__(self, added: Columns) -> Iterator[Sequence[Cell]]:
        table, mark = self.table, "," if self.has_decimal_commas else "."
        names = list(table.header.names)
        if not any(names):
            names = [f"column {column.title}" for column in table.columns]
        width = max([len(names), *map(filled_width, table.ragged.values())])
        yield with_free_names(names + [""] * (width - len(names)), added)
        if table.header.units:
            yield padded(table.header.units, width) + [""] * len(added)
        rows = zip(*(self._cells(column, mark) for column in table.columns), strict=True)
        new_rows = zip(*(self._new_cells(values, mark) for values in added.values()), strict=True)
        blank = ("",) * len(added)
        for index, (row, is_point) in enumerate(zip(rows, values_of(self.is_point), strict=True)):
            if width > len(row):
                row = tuple(padded(table.ragged.get(index, [*row]), width))
            yield row + (next(new_rows, blank) if is_point else blank)

    def _new_cells(self, values: NDArray[Any], mark: str) -> Iterator[str]:
        if values.dtype.kind != "f":
            return map(str, values_of(values))
        return (self._spelled(value, mark) for value in values_of(values))

    def _cells(self, column: Column, mark: str) -> Iterator[Cell]:
        """Yield the column's cells, in a spelling that reads back with no option."""
        is_text = bool(self.table.grid.delimiter)
        if not column.is_numeric or (is_text and not self.table.mark):
            return values_of(column.cells)
        marks = self.table.marks(column)

        def settled(cell: Cell) -> Cell:
            number = number_in(cell) if isinstance(cell, str) else None
            if not number or not number.mark or (is_text and number.thousands is None):
                return cell
            if number.thousands is None or marks == {number.mark}:
                return self._spelled(number.value, mark) + number.unit
            return self._spelled(number.thousands, mark) + number.unit if len(marks) == 1 else cell

        return map(settled, values_of(column.cells))

    def _spelled(self, value: float, mark: str) -> str:
        text = text_of(value)
        if text[-4:-3] == "." and text[-3:].isdigit() and self.delimiter == ";":
            text += "0"  # A fourth decimal shows that the mark does not separate thousands.
        return text.replace(".", mark)
