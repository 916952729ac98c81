"""Paints every table: the caller says what is in each cell, and which lines to rule."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import fit_line, width_of
from kmeans_anim.drawing.pen import Align, Pen
from kmeans_anim.drawing.theme import Colour

# From line to line within a cell, in font sizes.
CELL_LEADING = 1.25


class Cell(NamedTuple):
    """Text that is too wide shrinks a little, and is then shortened. A newline starts a line."""

    text: str = ""
    align: Align = "center"
    bold: bool = False
    # None is the grid's own.
    colour: Colour | None = None
    size: float | None = None
    fill: Colour | None = None
    # How many columns it covers.
    columns: int = 1


class _PlacedCell(NamedTuple):
    cell: Cell
    left: float
    top: float
    right: float
    bottom: float


class CellGrid:
    """Rows of cells from (`left`, `top`), in columns of these `widths`. Lengths are in pixels.

    Text keeps `padding` from its cell's sides, and a fill keeps `fill_gap` from all its edges.
    """

    def __init__(
        self,
        rows: Sequence[Sequence[Cell]],
        left: float,
        top: float,
        widths: Sequence[float],
        heights: Sequence[float],
        *,
        size: float,
        colour: Colour,
        padding: float = 0.0,
        fill_gap: float = 0.0,
    ) -> None:
        self._rows = rows
        self._size = size
        self._colour = colour
        self._padding = padding
        self._fill_gap = fill_gap
        # The edges of the columns, and of the rows.
        self.xs = list(accumulate(widths, initial=left))
        self.ys = list(accumulate(heights, initial=top))

    def box(self, row: int, column: int) -> Box:
        """Where a cell is, for a caller that adds a badge or an arrow to it."""
        edges = (self.xs[column], self.ys[row], self.xs[column + 1], self.ys[row + 1])
        return Box(*map(round, edges))

    def paint(self, pen: Pen) -> None:
        """Paint the fills and the text."""
        placed_cells = list(self._placed_cells())
        for placed in placed_cells:
            self._paint_fill(pen, placed)
        for placed in placed_cells:
            self._paint_text(pen, placed)

    def rule_above(self, pen: Pen, rows: Iterable[int], colour: Colour, width: float) -> None:
        """Rule a line across the table above each of `rows`."""
        lines = [[(self.xs[0], self.ys[row]), (self.xs[-1], self.ys[row])] for row in rows]
        pen.lines(lines, colour, width, crisp=not pen.is_vector)

    def rule_cells(self, pen: Pen, colour: Colour, width: float) -> None:
        """Rule between all the cells, but not through one that covers several columns."""
        self.rule_above(pen, range(1, len(self._rows)), colour, width)
        uprights = [
            [(placed.left, placed.top), (placed.left, placed.bottom)]
            for placed in self._placed_cells()
            if placed.left > self.xs[0]
        ]
        pen.lines(uprights, colour, width, crisp=not pen.is_vector)

    def rule_around(self, pen: Pen, colour: Colour, width: float) -> None:
        corners = _corners(self.xs[0], self.ys[0], self.xs[-1], self.ys[-1])
        pen.lines([[*corners, corners[0]]], colour, width, crisp=not pen.is_vector)

    def _placed_cells(self) -> Iterator[_PlacedCell]:
        for row, cells in enumerate(self._rows):
            column = 0
            for cell in cells:
                end = column + cell.columns
                yield _PlacedCell(
                    cell, self.xs[column], self.ys[row], self.xs[end], self.ys[row + 1]
                )
                column = end

    def _paint_fill(self, pen: Pen, placed: _PlacedCell) -> None:
        cell, left, top, right, bottom = placed
        if cell.fill:
            gap = self._fill_gap
            corners = _corners(left + gap, top + gap, right - gap, bottom - gap)
            pen.polygon(corners, cell.fill, smooth=False)

    def _paint_text(self, pen: Pen, placed: _PlacedCell) -> None:
        cell, left, top, right, bottom = placed
        if not cell.text:
            return
        room = right - left - 2 * self._padding
        fitted = [
            fit_line(line, cell.size or self._size, room, cell.bold)
            for line in cell.text.split("\n")
        ]
        size = min(line_size for _, line_size in fitted)
        x = {
            "left": left + self._padding,
            "center": (left + right) / 2,
            "right": right - self._padding,
        }[cell.align]
        y = (top + bottom) / 2 - (len(fitted) - 1) / 2 * size * CELL_LEADING
        for line, _ in fitted:
            pen.text(x, y, line, size, cell.colour or self._colour, cell.align, bold=cell.bold)
            y += size * CELL_LEADING


def text_widths(rows: Iterable[Sequence[str]], bold: bool = False) -> list[float]:
    """The width of the longest text in each column, in font sizes."""
    return [
        max(width_of(text, 1, bold) for text in set(column)) for column in zip(*rows, strict=True)
    ]


def _corners(left: float, top: float, right: float, bottom: float) -> list[tuple[float, float]]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]
