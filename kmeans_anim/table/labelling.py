"""The source table again, with each point's cluster beside its row."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Ints
from kmeans_anim.table.cells import Row, folded, number_in, padded, text_of
from kmeans_anim.table.columns import CellError, Column, Selection
from kmeans_anim.table.grid import Grid
from kmeans_anim.table.layout import Layout


def with_free_names(existing: Collection[str], added: Iterable[str]) -> list[str]:
    """Return `existing` and then `added`, which are numbered where their name is taken."""
    names = list(existing)
    for name in added:
        taken = set(map(folded, names))
        choices = (name, *(f"{name}_{number}" for number in range(2, len(names) + 3)))
        names.append(next(choice for choice in choices if folded(choice) not in taken))
    return names


@dataclass(frozen=True)
class LabelledRows:
    body: Grid
    layout: Layout
    selection: Selection
    # The lines of all rows that are not blank, and which of them gave a point.
    lines: Ints
    is_point: NDArray[np.bool_]
    width: int
    # --decimal was given, so the file alone may not settle its numbers.
    was_told_decimal: bool

    @property
    def delimiter(self) -> str:
        """A spreadsheet that uses a decimal comma expects semicolons."""
        has_comma = any(column.decimal == "comma" for column in self.selection.axes)
        return ";" if self.body.delimiter == ";" or (self.body.delimiter and has_comma) else ","

    def __call__(self, labels: Mapping[str, Ints]) -> Iterator[Row]:
        names = self.layout.names
        if not self.layout.has_header:
            names = [f"column {title}" for title in self.layout.titles]
        yield list(with_free_names(names + [""] * (self.width - len(names)), labels))
        if self.layout.units:
            yield padded(self.layout.units.row, self.width) + [""] * len(labels)
        may_be_unclear = self.was_told_decimal or not self.body.delimiter
        respelled = [one for one in self.selection.columns if one.is_numeric and may_be_unclear]
        points = np.flatnonzero(self.is_point)
        for block in self.body.blocks:
            lines, rows = block.rows()
            if not rows:
                continue
            start, stop = np.searchsorted(self.lines, [lines[0], lines[-1] + 1])
            low, high = np.searchsorted(points, [start, stop])
            added = np.full((stop - start, len(labels)), "", dtype=object)
            for position, clusters in enumerate(labels.values()):
                added[points[low:high] - start, position] = list(
                    map(str, clusters[low:high].tolist())
                )
            kept = np.searchsorted(lines, self.lines[start:stop]).tolist()
            for index, cells in zip(kept, added.tolist(), strict=True):
                row = rows[index]
                row = (row if len(row) == self.width else padded(row, self.width)) + cells
                for column in respelled:
                    if isinstance(cell := row[column.index], str):
                        row[column.index] = self._respelled(cell, column)
                yield row

    def _respelled(self, cell: str, column: Column) -> str:
        """Return `cell` in a spelling that reads back with no option."""
        number = number_in(cell)
        if not number or not (number.is_ambiguous or ("," in cell and not self.body.delimiter)):
            return cell
        try:
            value = column.read(cell)
        except CellError:
            return cell
        text = text_of(value) if np.isfinite(value) else text_of(number.value)
        if self.delimiter == ";" and "." in text:
            # A fourth decimal shows that the mark does not separate thousands.
            text = f"{value:.4f}".replace(".", "," if column.decimal == "comma" else ".")
        return text + number.unit
