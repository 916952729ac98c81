"""One pass from a file's rows to a table of columns."""

import re
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_COLUMNS, MAX_POINTS
from kmeans_anim.table.cells import (
    Cell,
    Row,
    filled_width,
    is_blank,
    is_comment,
    number_in,
    padded,
)
from kmeans_anim.table.columns import Column
from kmeans_anim.table.header import Header, find_header
from kmeans_anim.table.splitting import Grid, Rows

# The header is sought in this many rows; of a very wide table, in fewer.
_HEAD_ROWS = 200
_FEWEST_HEAD_ROWS = 20
_HEAD_CELLS = 20_000
# A table may have many more columns than are clustered.
MAX_TABLE_COLUMNS = 20 * MAX_COLUMNS
_SAMPLED_ROWS = 1_000
_RULE_SIGNS = "-=_+:| \t\xa0"
# Past those signs a ruled line has nothing left, and a comment has its mark.
_ODD_STARTS = frozenset(["", "#", "/", "%"])


class SourceTable:
    """The rows of a user's table that are below the header and not blank.

    `has_header` and `mark`, the decimal mark, are None unless the user gave them.
    """

    def __init__(self, grid: Grid, has_header: bool | None, mark: str | None) -> None:
        # The rows are used up here, and a generator could not be pickled.
        self.grid = grid._replace(rows=iter(()))
        self.mark = mark
        # The rows that are comments, and those with too many cells or, between spaces, too few.
        self.comments: list[int] = []
        self.ragged: dict[int, Row] = {}

        head = _read_head(grid.rows)
        self.header = _header_of(grid, head, has_header)
        lines = array("q")
        body = self._even_rows(chain(head[self.header.height :], grid.rows), lines)
        self.cells = self._as_array(islice(body, MAX_POINTS + 1))
        self.lines = np.array(lines)
        if len(lines) > MAX_POINTS:
            raise InputError(f"The table has too many rows; keep at most {MAX_POINTS:,}.")
        if not lines:
            raise InputError("There are no rows below the header. Add rows of numbers.")
        self.columns = self._make_columns()
        self.comments += self._commented_out_rows()

    def marks(self, column: Column) -> set[str]:
        """Return the decimal marks shown by the user, by the column, or else by the table."""
        if self.mark:
            return {self.mark}
        if column.marks:
            return column.marks
        return {mark for other in self.columns if other.is_numeric for mark in other.marks}

    def _even_rows(self, rows: Rows, lines: "array[int]") -> Iterator[Row]:
        """Yield the rows that are not blank, at the header's width, and add to their `lines`."""
        width = len(self.header.names)
        is_spaced = self.grid.delimiter == " "
        for line, row in rows:
            # Most rows start with a letter or digit, and so are no ruled line and no comment.
            if len(row) != width or (
                type(row[0]) is str and row[0].lstrip(_RULE_SIGNS)[:1] in _ODD_STARTS
            ):
                if is_blank(row):
                    continue
                if is_comment(row):
                    self.comments.append(len(lines))
                if filled_width(row) > width or (is_spaced and len(row) < width):
                    self.ragged[len(lines)] = row
                row = padded(row, width)
            lines.append(line)
            yield row

    def _as_array(self, rows: Iterable[Iterable[Cell]]) -> NDArray[Any]:
        # NumPy's strings take a quarter of the room of Python's. Several of its versions corrupt
        # them in a copy or under a shared dtype, so they get their own and are only ever sliced.
        dtype = np.dtypes.StringDType() if self.grid.delimiter else self.grid.dtype
        return np.fromiter(chain.from_iterable(rows), dtype).reshape(-1, len(self.header.names))

    def _make_columns(self) -> list[Column]:
        stride = len(self.lines) // _SAMPLED_ROWS
        if stride % 2 == 0:
            stride += 1  # An odd stride meets both kinds of row where they alternate.
        # Footnotes and repeated headers hold no number, and say nothing about the columns.
        rows = self.cells[::stride].tolist()
        sample = [row for row in rows if any(map(number_in, row)) and not is_comment(row)]
        return [
            Column(index, name, self.cells[:, index], [row[index] for row in sample])
            for index, name in enumerate(self.header.names)
        ]

    def _commented_out_rows(self) -> list[int]:
        """Return the rows that start like "#3" where the others start with a number."""
        first = self.columns[0]
        if not first.is_numeric or not re.search(r"#-?\d", first.forms):
            return []
        return [row for row, cell in enumerate(first.cells) if re.match(r"\s*#-?\d", str(cell))]

    def __getstate__(self) -> dict[str, Any]:
        """For pickle and copy: NumPy's strings travel as Python's, and the columns are remade."""
        cells = self.cells.tolist() if self.grid.delimiter else self.cells
        return vars(self) | {"cells": cells, "columns": []}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self.grid.delimiter:
            self.cells = self._as_array(state["cells"])
        self.columns = self._make_columns()


def _read_head(rows: Rows) -> list[tuple[int, Row]]:
    """Take the first rows that are not blank out of `rows`."""
    filled = ((line, row) for line, row in rows if not is_blank(row))
    head = list(islice(filled, _HEAD_ROWS))
    if not head:
        raise InputError("There are no rows to read. Give a table of numbers.")
    return head


def _header_of(grid: Grid, head: list[tuple[int, Row]], has_header: bool | None) -> Header:
    widest = max(len(row) for _, row in head)
    if widest > MAX_TABLE_COLUMNS:
        raise InputError(
            f"The table has {widest:,} columns. "
            f"Keep at most {MAX_COLUMNS:,}, with a row for each point."
        )
    if grid.names:
        return Header(grid.names)
    height = _FEWEST_HEAD_ROWS + _HEAD_CELLS // widest
    return find_header(dict(head[:height]), grid.delimiter, has_header)
