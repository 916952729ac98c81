"""Rows of cells as they come from a file, and the compact columns in which they are kept."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise
from typing import TypeAlias

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.table.cells import Cell, Row

# Rows, and the line on which each starts. Few enough to hold as Python objects.
Block: TypeAlias = tuple[Sequence[int], list[Row]]
BLOCK_ROWS = 500
# No cell holds this: it is taken out of a file's text.
JOINT = "\0"


@dataclass
class Grid:
    """The rows of a file, to be read once, and what its form says about them."""

    blocks: Iterator[Block]
    # A space stands for any run of spaces and tabs; only text has a delimiter.
    delimiter: str = ""
    # The columns' names, where the form settles them. An array's are empty.
    names: list[str] | None = None
    # The columns that the form declares to be categories.
    categories: Sequence[int] = ()
    # In a file of saved points, this many columns come first, and every row is a point.
    point_columns: int = 0
    # The sheet or MATLAB variable that was read, and those that were not.
    sheet: str = ""
    other_sheets: Sequence[str] = ()


def in_blocks(rows: Iterable[Row], first_line: int = 1) -> Iterator[Block]:
    """Group rows that take one line each."""
    rows = iter(rows)
    while block := list(islice(rows, BLOCK_ROWS)):
        yield range(first_line, first_line + len(block)), block
        first_line += len(block)


@dataclass
class Cells:
    """One column's cells. A string for each would take ten times the file's size."""

    # A block of text is joined into one string, and a block of numbers is an array.
    blocks: list[str | Floats | Sequence[Cell]] = field(default_factory=list)
    starts: list[int] = field(default_factory=lambda: [0])

    def extend(self, cells: Sequence[Cell]) -> None:
        self.starts.append(self.starts[-1] + len(cells))
        try:
            self.blocks.append(JOINT.join(cells))  # type: ignore[arg-type]
        except TypeError:
            self.blocks.append(cells if str in set(map(type, cells)) else np.array(cells, float))

    def __iter__(self) -> Iterator[Cell]:
        return chain.from_iterable(map(unpacked, self.blocks))

    def take(self, rows: Ints | Sequence[int]) -> list[Cell]:
        """Return the cells in `rows`, which ascend."""
        taken: list[Cell] = []
        spans = pairwise(bisect_left(rows, start) for start in self.starts)
        for block, start, (low, high) in zip(self.blocks, self.starts, spans, strict=False):
            if low < high:
                cells = unpacked(block)
                taken += [cells[row - start] for row in rows[low:high]]
        return taken

    def texts(self) -> Iterator[tuple[int, str]]:
        """Yield each block's first row and its text, joined, in which to search quickly."""
        for start, block in zip(self.starts, self.blocks, strict=False):
            if isinstance(block, str):
                yield start, block
            elif not isinstance(block, np.ndarray):
                yield start, JOINT.join(cell if isinstance(cell, str) else "" for cell in block)

    def holding(self, sign: str, pattern: str = "") -> Iterator[tuple[int, str]]:
        """Yield the rows and cells that have `sign` and in which `pattern` is found."""
        search = re.compile(pattern).search
        for start, text in self.texts():
            if sign in text and search(text):
                cells = enumerate(text.split(JOINT), start)
                yield from ((row, cell) for row, cell in cells if sign in cell and search(cell))


def unpacked(block: str | Floats | Sequence[Cell]) -> Sequence[Cell]:
    if isinstance(block, str):
        return block.split(JOINT)
    return block.tolist() if isinstance(block, np.ndarray) else block
