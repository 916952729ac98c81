"""A table for each iteration and a box for the answer: empty on a sheet, filled in on its key.

The tables stand side by side in bands, and each band has the points down its left side.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.drawing.cell_grid import Cell, CellGrid
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import width_of
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.features.worksheet.printed import INK, THEME
from kmeans_anim.results.answer_key import axes_name
from kmeans_anim.story.words import Words
from kmeans_anim.story.working import PointDistances, WorkedAssignment, WorkedUpdate, Working

ANSWER_HEIGHT = 54
GAP = 10
_SWITCH_MARK = "*"
_TIE_MARK = "†"

_SIZE = 8.5
_PADDING = 2
_HEADING_ROWS = 2
_ENOUGH_TABLES = 6
_MOST_BANDS = 2
# What handwriting needs.
_LOWEST_ROW = 14.5
_HIGHEST_ROW = 24
_WHOLE_NUMBER_WIDTH = 28
_DECIMAL_NUMBER_WIDTH = 38
_CLUSTER_WIDTH = 27
_ANSWER_STUB_WIDTH = 60
_SSE_WIDTH = 60
# A key's numbers may shrink to this share of their size before their column is widened.
_LEAST_SHRINK = 0.7


class WorkedIteration(NamedTuple):
    """What a key writes into one table."""

    assignment: WorkedAssignment
    # None in the last iteration, in which no center moves.
    update: WorkedUpdate | None


class IterationTables:
    """Lays out as many tables as fit in `box`. A key passes the `iterations` to write in them."""

    def __init__(
        self,
        box: Box,
        run: RecordedRun,
        working: Working,
        words: Words,
        iterations: Sequence[WorkedIteration] = (),
    ) -> None:
        self._left = box.left
        self._k = run.k
        self._words = words
        self._iterations = iterations
        self._names = [words("working-point"), *working.names]
        self._points = [axes_name(run, words), *map(working.weighted_point, range(len(run.points)))]
        self._centers = [words("sheet-new-center", cluster=cluster) for cluster in range(run.k)]

        self._rows = _HEADING_ROWS + len(run.points) + run.k
        bands_that_fit = int(box.height / (self._rows * _LOWEST_ROW + GAP))
        self.bands = max(1, min(_MOST_BANDS, bands_that_fit))
        self._row_height = min(_HIGHEST_ROW, (box.height / self.bands - GAP) / self._rows)
        self.band_height = self._rows * self._row_height + GAP

        # The points take at most half of the page's width.
        stub_in_font_sizes = _widest(self._names) + _widest(self._points)
        self._size = min(_SIZE, self._row_height * 0.75, box.width / 2 / stub_in_font_sizes)
        self._stub_widths = self._fitted_stub()

        room = box.width - sum(self._stub_widths)
        tables_that_fit = int(room / self._narrowest_table(run))
        self.across = max(1, min(tables_that_fit, math.ceil(_ENOUGH_TABLES / self.bands)))
        self._table_widths = self._shared_out(room / self.across)

    def paint_band(self, top: float, first: int, pen: Pen) -> None:
        """Paint the band whose first table is for iteration `first`, counted from 0."""
        self._paint_table(self._stub_cells(), self._left, top, self._stub_widths, pen)
        left = self._left + sum(self._stub_widths)
        for iteration in range(first, first + self.across):
            self._paint_table(self._table_cells(iteration), left, top, self._table_widths, pen)
            left += sum(self._table_widths)

    def _fitted_stub(self) -> list[float]:
        name, point, center = (
            _widest(texts) * self._size + 4 * _PADDING
            for texts in (self._names, self._points, self._centers)
        )
        return [name, max(point, center - name)]

    def _narrowest_table(self, run: RecordedRun) -> float:
        whole = (run.points == run.points.round()).all()
        by_hand = _WHOLE_NUMBER_WIDTH if whole else _DECIMAL_NUMBER_WIDTH
        center = _widest(
            [each.text for iteration in self._iterations for each in iteration.assignment.centers]
        )
        numbers = self._k * max(by_hand, self._longest_number())
        return max(numbers + _CLUSTER_WIDTH, self._shrunk(center))

    def _longest_number(self) -> float:
        rows = [row for iteration in self._iterations for row in iteration.assignment.rows]
        return self._shrunk(_widest([square for row in rows for square in row.squares], bold=True))

    def _shrunk(self, width_in_font_sizes: float) -> float:
        return width_in_font_sizes * self._size * _LEAST_SHRINK + 2 * _PADDING

    def _shared_out(self, width: float) -> list[float]:
        """Divide a table's `width` into a column for each center and one for the cluster."""
        even_share = 0.9 * width / (self._k + 1)
        cluster = max(_CLUSTER_WIDTH, min(even_share, width - self._k * self._longest_number()))
        return [(width - cluster) / self._k] * self._k + [cluster]

    def _stub_cells(self) -> list[list[Cell]]:
        points = zip(self._names, self._points, strict=True)
        return [
            [Cell(columns=2)],
            *([Cell(name), Cell(point)] for name, point in points),
            *([Cell(center, columns=2)] for center in self._centers),
        ]

    def _table_cells(self, iteration: int) -> list[list[Cell]]:
        words = self._words
        columns = self._k + 1
        title = Cell(words("iteration", n=iteration + 1), bold=True, columns=columns)
        headings = [
            Cell(words("working-to", measure="d²", cluster=cluster)) for cluster in range(self._k)
        ]
        if iteration < len(self._iterations):
            worked = self._iterations[iteration]
            points = [self._point_cells(row) for row in worked.assignment.rows]
            centers = self._new_centers(worked)
        else:
            points = [[Cell()] * columns] * (len(self._names) - 1)
            centers = [""] * self._k
        return [
            [title],
            [*headings, Cell(words("sheet-cluster"))],
            *points,
            *([_whole_cell(text, self._size, self._table_widths)] for text in centers),
        ]

    def _point_cells(self, row: PointDistances) -> list[Cell]:
        cells = [
            _whole_cell(square, self._size, self._table_widths[:1], bold=cluster == row.nearest)
            for cluster, square in enumerate(row.squares)
        ]
        joins = str(row.nearest)
        if row.switched:
            joins += _SWITCH_MARK
        if row.tied:
            joins += _TIE_MARK
        return [*cells, Cell(joins)]

    def _new_centers(self, worked: WorkedIteration) -> list[str]:
        """Return each mean with its sum and count, or only the centers if those do not fit."""
        if worked.update is None:
            return [center.text for center in worked.assignment.centers]
        quotients = [str(mean) for mean in worked.update.means]
        if self._shrunk(_widest(quotients)) <= sum(self._table_widths):
            return quotients
        return [mean.center.text for mean in worked.update.means]

    def _paint_table(
        self, cells: list[list[Cell]], left: float, top: float, widths: list[float], pen: Pen
    ) -> None:
        heights = [self._row_height] * self._rows
        grid = _paint_ruled(cells, left, top, widths, heights, self._size, pen)
        grid.rule_above(pen, [_HEADING_ROWS, self._rows - self._k], INK, 0.6)


def paint_answer(box: Box, k: int, working: Working | None, words: Words, pen: Pen) -> None:
    """Paint the box for the final answer, filled in if there is a `working`."""
    widths = [(box.width - _ANSWER_STUB_WIDTH - _SSE_WIDTH) / k] * k
    members = [Cell()] * k
    centers = [Cell()] * k
    sse = Cell()
    if working:
        means = working.final_means
        members = [Cell(" ".join(mean.members)) for mean in means]
        centers = [Cell(mean.center.text) for mean in means]
        sse = _whole_cell(working.final_sse, _SIZE, [_SSE_WIDTH], bold=True)
    clusters = [Cell(words("sheet-cluster-number", cluster=cluster)) for cluster in range(k)]
    rows = [
        [Cell(words("sheet-answer"), bold=True), *clusters],
        [Cell(words("sheet-points")), *members],
        [Cell(words("sheet-center")), *centers],
    ]
    height = box.height / len(rows)
    _paint_ruled(rows, box.left, box.top, [_ANSWER_STUB_WIDTH, *widths], [height] * 3, _SIZE, pen)
    sse_rows = [[Cell("SSE")], [sse]]
    sse_left = box.right - _SSE_WIDTH
    _paint_ruled(sse_rows, sse_left, box.top, [_SSE_WIDTH], [height, 2 * height], _SIZE, pen)


def _paint_ruled(
    rows: Sequence[Sequence[Cell]],
    left: float,
    top: float,
    widths: Sequence[float],
    heights: Sequence[float],
    size: float,
    pen: Pen,
) -> CellGrid:
    grid = CellGrid(rows, left, top, widths, heights, size=size, colour=INK, padding=_PADDING)
    grid.rule_cells(pen, THEME.grey, 0.4)
    grid.rule_around(pen, INK, 0.8)
    grid.paint(pen)
    return grid


def _whole_cell(text: str, size: float, widths: Sequence[float], bold: bool = False) -> Cell:
    """Return a cell over columns of these `widths`, in print so small that no digit is cut."""
    room = sum(widths) - 2 * _PADDING
    if text:
        size = min(size, room / width_of(text, 1, bold))
    return Cell(text, bold=bold, size=size, columns=len(widths))


def _widest(texts: Sequence[str], bold: bool = False) -> float:
    """Return the width of the longest text, in font sizes."""
    return max((width_of(text, 1, bold) for text in texts), default=0)
