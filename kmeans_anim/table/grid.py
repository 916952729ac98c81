"""Rows of cells, in blocks, whatever kind of file they came from."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_POINTS
from kmeans_anim.table.cells import Cell, Row, is_blank

if TYPE_CHECKING:
    from kmeans_anim.table.columns import Selection

HEAD_ROWS = 200
BLOCK_ROWS = 2_000
_HEAD_CELLS = 20_000
_SAMPLED_BLOCKS = 5
_SAMPLED_CELLS = 1_000


class Record(NamedTuple):
    """A row, and the line on which it starts."""

    line: int
    row: Row


class Block(ABC):
    """Consecutive rows, few enough to hold as Python objects."""

    first_line: int

    @abstractmethod
    def rows(self) -> tuple[Sequence[int], list[Row]]:
        """Return each row's line, and the rows."""

    def records(self) -> Iterator[Record]:
        return map(Record, *self.rows())

    def plain_values(self, selection: "Selection") -> tuple[Floats, Sequence[Cell]] | None:
        """Return x, y and the class cells in bulk, if each line is a regular row of numbers."""
        return None

    def may_hold(self, words: Collection[str]) -> bool:
        """Return False only if none of the lower-case `words` is in the block."""
        return True

    @abstractmethod
    def starting_at(self, line: int) -> "Block":
        """Return the block without the rows above `line`."""


@dataclass
class SheetBlock(Block):
    first_line: int
    cells: list[Row]

    def rows(self) -> tuple[Sequence[int], list[Row]]:
        return range(self.first_line, self.first_line + len(self.cells)), self.cells

    def starting_at(self, line: int) -> Block:
        return SheetBlock(line, self.cells[line - self.first_line :])


@dataclass
class ArrayBlock(Block):
    first_line: int
    array: NDArray[Any]

    def rows(self) -> tuple[Sequence[int], list[Row]]:
        lines = range(self.first_line, self.first_line + len(self.array))
        return lines, self.array.astype(np.float64).tolist()

    def plain_values(self, selection: "Selection") -> tuple[Floats, Sequence[Cell]] | None:
        array = self.array.astype(np.float64, copy=False)
        truth = [] if selection.truth is None else array[:, selection.truth.index].tolist()
        return array[:, [selection.x.index, selection.y.index]], truth

    def may_hold(self, words: Collection[str]) -> bool:
        return False

    def starting_at(self, line: int) -> Block:
        return ArrayBlock(line, self.array[line - self.first_line :])


@dataclass
class Grid:
    """The blocks of a file, and what its form says about them."""

    blocks: list[Block]
    # A space stands for any run of spaces and tabs; sheets and arrays have no delimiter.
    delimiter: str = ""
    # Whether there is a row of names, where the form settles it.
    has_header: bool | None = None
    # Every row is a point, and the first two columns are x and y.
    only_points: bool = False
    sheet: str = ""
    other_sheets: Sequence[str] = ()

    @cached_property
    def head(self) -> list[Record]:
        """The first rows that are not blank."""
        records: list[Record] = []
        for block in self.blocks:
            for record in block.records():
                if not is_blank(record.row):
                    records.append(record)
                if len(records) >= min(HEAD_ROWS, 20 + _HEAD_CELLS // (len(record.row) + 1)):
                    return records
        return records

    def sample(self, width: int) -> list[Row]:
        """Return rows from all over the grid, or all the rows of a small one."""
        spread = set(np.linspace(0, len(self.blocks) - 1, _SAMPLED_BLOCKS, dtype=int).tolist())
        rows = [row for index in sorted(spread) for row in self.blocks[index].rows()[1]]
        # An odd stride meets both kinds of row where they alternate.
        return rows[:: len(rows) // max(_SAMPLED_CELLS // width, 100) | 1]

    def starting_at(self, line: int) -> "Grid":
        """Return the grid without the rows above `line`."""
        index = self._block_index(line)
        blocks = [self.blocks[index].starting_at(line), *self.blocks[index + 1 :]]
        return Grid(blocks, self.delimiter, False, self.only_points)

    @property
    def most_rows(self) -> int:
        """A number of rows that the grid does not exceed."""
        return self.blocks[-1].first_line + len(self.blocks[-1].rows()[1])

    def row_at(self, line: int) -> Row:
        lines, rows = self.blocks[self._block_index(line)].rows()
        return rows[lines.index(line)]

    def _block_index(self, line: int) -> int:
        return max(sum(block.first_line <= line for block in self.blocks) - 1, 0)


def check_row_count(count: int) -> None:
    if count > MAX_POINTS + HEAD_ROWS:
        raise InputError(f"{count:,} rows are too many; keep at most {MAX_POINTS:,}.")
