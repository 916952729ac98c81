"""A column of a table, and how its cells become numbers."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats
from kmeans_anim.table.cells import Cell, Number, is_word, number_in
from kmeans_anim.text import listed, quoted

# Control characters, which no cell should hold: one joins cells, and one shields a zero.
_JOINT = "\0"
_KEPT_ZERO = "\1"
# Every digit becomes 2, which leaves "m2" a unit.
_SAME_DIGITS = str.maketrans(dict.fromkeys("0123456789", "2") | {_KEPT_ZERO: "0"})


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    # As in the header, which may leave it empty.
    name: str
    cells: NDArray[Any]
    # Its cells in rows from all over the table; in all the rows of a small one.
    sample: Sequence[Cell]

    @property
    def title(self) -> str:
        """Its name, or else its position."""
        return self.name or str(self.index + 1)

    @cached_property
    def sampled_numbers(self) -> Floats:
        values = np.array([*map(to_float, self.sample)], np.float64)
        return values[np.isfinite(values)]

    @cached_property
    def is_numeric(self) -> bool:
        """It has at least as many numbers as words."""
        count = len(self.sampled_numbers)
        if not count:
            return False
        # Counting the words is slow, and needless if half of the cells are numbers.
        return 2 * count >= len(self.sample) or count >= sum(map(is_word, self.sample))

    @cached_property
    def forms(self) -> str:
        """Its cells with all digits made alike, each form once, in one text.

        $1.50 and $3.70 both become $2.22, so a million cells leave only a few forms to search.
        """
        if self.cells.dtype.kind == "f":
            return ""
        cells = self.cells.tolist()
        if self.cells.dtype.kind == "O":
            cells = [cell if isinstance(cell, str) else "0" for cell in cells]
        text = _JOINT.join(cells)
        # Two digits matter: a zero shows that 0,125 has no thousands, and m3 is not m2.
        text = text.replace("0.", _KEPT_ZERO + ".").replace("0,", _KEPT_ZERO + ",")
        text = text.replace("m3", "m³").replace("м3", "м³")
        return _JOINT.join(set(text.translate(_SAME_DIGITS).split(_JOINT)))

    @cached_property
    def spellings(self) -> list[Number]:
        """A number for each of those forms. Only its unit and marks mean anything."""
        return list(filter(None, map(number_in, self.forms.split(_JOINT))))

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks that its numbers leave no doubt about."""
        sure = [number for number in self.spellings if number.thousands is None]
        return {number.mark for number in sure if number.mark}

    def where(self, is_wanted: NDArray[np.bool_]) -> list[Cell]:
        return list(compress(self.cells.tolist(), is_wanted.tolist()))

    def floats(self) -> Floats:
        """Return its numbers, or NaN. Any doubtful mark counts as decimal."""
        if "_" not in self.forms:
            with suppress(ValueError):
                return self.cells.astype(np.float64)
        return np.fromiter(map(to_float, self.cells.tolist()), np.float64, len(self.cells))


def to_float(cell: Cell) -> float:
    """Return the number in `cell`, or NaN. For plain digits it is quicker than `number_in`."""
    if not isinstance(cell, str):
        return cell
    if "_" in cell:  # Python would read 1_0 as 10.
        return math.nan
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        number = number_in(cell)
        return number.value if number else math.nan


def titles_of(columns: Iterable[Column]) -> str:
    return listed(quoted(column.title) for column in columns)
