"""A column of a table, and how its cells become numbers."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.table.cells import Cell, is_word, number_in
from kmeans_anim.table.grid import JOINT, Cells, unpacked

# The start of any cell but one like 1.234, which is common and tells nothing of its mark.
_TELLING = r"(?:^|\0)(?!-?[1-9]\d{0,2}[.,]\d{3}(?:\0|$))"


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    # As in the header, which may leave it empty.
    name: str
    cells: Cells
    # Its cells in rows from all over the table; in all the rows of a small one.
    sample: Sequence[Cell]

    @property
    def title(self) -> str:
        return self.name or str(self.index + 1)

    @cached_property
    def sampled_numbers(self) -> Floats:
        values = to_floats(self.sample)
        return values[np.isfinite(values)]

    @cached_property
    def is_numeric(self) -> bool:
        """It has at least as many numbers as words."""
        count = len(self.sampled_numbers)
        return count > 0 and (
            2 * count >= len(self.sample) or count >= sum(map(is_word, self.sample))
        )

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks that its numbers leave no doubt about."""
        return {mark for mark, other in (".,", ",.") if mark in self._marks_shown(mark, other)}

    def _marks_shown(self, mark: str, other: str) -> Iterator[str]:
        with_mark = self.cells.holding(mark, _TELLING)
        grouped = self.cells.holding(other, rf"[{other}]\d{{2,3}}[{other}]")
        for _, cell in chain(with_mark, grouped):
            if (number := number_in(cell)) and number.thousands is None:
                yield number.mark


def to_floats(block: str | Floats | Sequence[Cell]) -> Floats:
    """Return the numbers in a block of cells, or NaN. Any doubtful mark counts as decimal."""
    if isinstance(block, np.ndarray):
        return block
    cells = unpacked(block)
    if isinstance(block, str) and "_" not in block:  # Python would read 1_0 as 10.
        plain = block.replace(",", ".").split(JOINT) if "," in block else cells
        with suppress(ValueError):
            return np.fromiter(map(float, plain), np.float64, len(plain))
    return np.fromiter(map(_to_float, cells), np.float64, len(cells))


def _to_float(cell: Cell) -> float:
    if not isinstance(cell, str):
        return cell
    if cell[-1:].isdigit() and "_" not in cell:
        try:
            return float(cell.replace(",", "."))
        except ValueError:
            pass
    number = number_in(cell)
    return number.value if number else math.nan
