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

# Every digit becomes 2, which leaves "m2" a unit.
_ALIKE = str.maketrans("013456789\1", "2222222220")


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
        return self.name or str(self.index + 1)

    @cached_property
    def sampled_numbers(self) -> Floats:
        values = np.array([*map(to_float, self.sample)], np.float64)
        return values[np.isfinite(values)]

    @cached_property
    def is_numeric(self) -> bool:
        """It has at least as many numbers as words."""
        count = len(self.sampled_numbers)
        is_mostly = 2 * count >= len(self.sample)
        return count > 0 and (is_mostly or count >= sum(map(is_word, self.sample)))

    @cached_property
    def forms(self) -> str:
        """Its different forms of cell, joined, which are few to search: $1.50 and $3.70 are one."""
        cells = [] if self.cells.dtype.kind == "f" else self.cells.tolist()
        if self.cells.dtype.kind == "O":
            cells = [cell if isinstance(cell, str) else "0" for cell in cells]
        # These digits stay: a zero shows that 0,125 has no thousands, and m3 is not m2.
        text = "\0".join(cells).replace("0.", "\1.").replace("0,", "\1,")
        text = text.replace("m3", "m³").replace("м3", "м³")
        return "\0".join(set(text.translate(_ALIKE).split("\0")))

    @cached_property
    def spellings(self) -> list[Number]:
        """A number for each of those forms."""
        return list(filter(None, map(number_in, self.forms.split("\0"))))

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks that its numbers leave no doubt about."""
        return {one.mark for one in self.spellings if one.mark and one.thousands is None}

    def where(self, is_wanted: NDArray[np.bool_]) -> list[Cell]:
        return list(compress(self.cells.tolist(), is_wanted.tolist()))

    def floats(self) -> Floats:
        """Return its numbers, or NaN. Any doubtful mark counts as decimal."""
        if "_" not in self.forms:
            with suppress(ValueError):
                return self.cells.astype(np.float64)
        return np.fromiter(map(to_float, self.cells.tolist()), np.float64, len(self.cells))


def to_float(cell: Cell) -> float:
    if not isinstance(cell, str):
        return cell
    try:  # Python would read 1_0 as 10.
        return math.nan if "_" in cell else float(cell.replace(",", "."))
    except ValueError:
        return number.value if (number := number_in(cell)) else math.nan


def titles_of(columns: Iterable[Column]) -> str:
    return listed(quoted(column.title) for column in columns)
