"""One pass from a file's rows to a table of columns."""

import re
from array import array
from collections.abc import Iterator
from itertools import chain, compress, count, islice

import numpy as np

from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_COLUMNS, MAX_POINTS
from kmeans_anim.table import cells
from kmeans_anim.table.cells import Row, number_in
from kmeans_anim.table.columns import Column
from kmeans_anim.table.header import Header, find_header
from kmeans_anim.table.splitting import Grid, Rows

_HEAD_ROWS, _HEAD_CELLS, _SAMPLED_ROWS = 200, 20_000, 1_000
_RULED = "-=_+:| \t\xa0"


class Table:
    """The rows below the header that are not blank. `mark` is the user's decimal mark."""

    def __init__(self, grid: Grid, header: bool | None, mark: str | None) -> None:
        self.grid, self.mark = grid, mark
        # The rows that are comments, and those with too many cells or, between spaces, too few.
        self.comments: list[int] = []
        self.ragged: dict[int, Row] = {}

        head = list(islice((one for one in grid.rows if not cells.is_blank(one[1])), _HEAD_ROWS))
        if not head:
            raise InputError("There are no rows to read. Give a table of numbers.")
        if (widest := max(len(row) for _, row in head)) > 20 * MAX_COLUMNS:
            fix = f"Keep at most {MAX_COLUMNS:,}, with a row for each point."
            raise InputError(f"The table has {widest:,} columns. {fix}")
        top = dict(head[: 20 + _HEAD_CELLS // widest])
        self.header = Header(grid.names) if grid.names else find_header(top, grid.delimiter, header)
        lines = array("q")
        body = self._fitted(chain(head[self.header.height :], grid.rows), lines)
        # NumPy's strings take a quarter of the room of Python's. Several of its versions corrupt
        # them in a copy or under a shared dtype, so they get their own and are only ever sliced.
        dtype = np.dtypes.StringDType() if grid.delimiter else grid.dtype
        flat = np.fromiter(chain.from_iterable(islice(body, MAX_POINTS + 1)), dtype)
        self.cells, self.lines = flat.reshape(-1, len(self.header.names)), np.array(lines)
        if len(lines) > MAX_POINTS:
            raise InputError(f"The table has too many rows; keep at most {MAX_POINTS:,}.")
        if not lines:
            raise InputError("There are no rows below the header. Add rows of numbers.")

        # An odd stride meets both kinds of row where they alternate.
        sample = self.cells[:: len(lines) // _SAMPLED_ROWS | 1].tolist()
        # Footnotes and repeated headers hold no number, and say nothing about the columns.
        sample = [row for row in sample if any(map(number_in, row)) and not cells.is_comment(row)]
        self.columns = [
            Column(index, name, self.cells[:, index], [row[index] for row in sample])
            for index, name in enumerate(self.header.names)
        ]
        first = self.columns[0]  # "#3" among its numbers is a row that was commented out.
        if first.is_numeric and re.search(r"#-?\d", first.forms):
            starts = (re.match(r"\s*#-?\d", str(cell)) for cell in first.cells)
            self.comments += compress(count(), starts)

    def _fitted(self, rows: Rows, lines: "array[int]") -> Iterator[Row]:
        """Yield the rows that are not blank, at the header's width, and add to their `lines`."""
        width, is_spaced = len(self.header.names), self.grid.delimiter == " "
        for line, row in rows:
            # Most rows start with a letter or digit, and so are no ruled line and no comment.
            if len(row) != width or (type(row[0]) is str and row[0].lstrip(_RULED)[:1] in "#/%"):
                if cells.is_blank(row):
                    continue
                if cells.is_comment(row):
                    self.comments.append(len(lines))
                if cells.filled_width(row) > width or (is_spaced and len(row) < width):
                    self.ragged[len(lines)] = row
                row = cells.padded(row, width)
            lines.append(line)
            yield row

    def marks(self, column: Column) -> set[str]:
        """Return the decimal marks shown by the user, by the column, or else by the table."""
        shown = {self.mark} if self.mark else column.marks
        return shown or {mark for one in self.columns if one.is_numeric for mark in one.marks}
