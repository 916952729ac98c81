"""A palette: as swatches with hex codes and shares, and as a strip cut into those shares."""

import math

import numpy as np

from kmeans_anim.arrays import Bytes
from kmeans_anim.drawing.cell_grid import Cell, CellGrid
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.features.photo.repainting import Repainting
from kmeans_anim.features.photo.wording import SHARE_DECIMALS, hex_code
from kmeans_anim.story.words import Words

# A row's measures, in font sizes. A swatch grows where there is room.
_NARROWEST_SWATCH = 1.9
_WIDEST_SWATCH = 11.9
_SWATCH_GAP = 0.45
_CODE_WIDTH = 5.2
_SHARE_WIDTH = 3.5
_COLUMN_GAP = 0.6
_TEXT_WIDTH = _CODE_WIDTH + _SHARE_WIDTH + _COLUMN_GAP
_LOWEST_ROW = 1.6
_HIGHEST_ROW = 2.3
_SHARE_SIZE = 0.9
# In units.
_SMALLEST_TYPE = 8
_LARGEST_TYPE = 22
# The share of its cell that a swatch fills.
_FILLED = 0.9


def paint_strip(shown: Repainting, colours: Bytes, box: Box, pen: Pen) -> None:
    """Paint a bar in which each colour is as long as its share of the pixels."""
    if shown.shares is None:
        return
    bar = box.inset(0, box.height * 0.3, 0, box.height * 0.15)
    ends = bar.left + np.cumsum(shown.shares[list(shown.order)]) * bar.width
    left = bar.left
    for cluster, end in zip(shown.order, ends.tolist(), strict=True):
        pen.rectangle(bar._replace(left=left, right=round(end)), tuple(colours[cluster].tolist()))
        left = round(end)


class Swatches:
    """The palette in columns, from dark to light. Clusters past the end of `colours` are blank."""

    def __init__(
        self, shown: Repainting, colours: Bytes, box: Box, unit: float, theme: Theme, words: Words
    ) -> None:
        self._shown = shown
        self._colours = colours
        self._box = box
        self._unit = unit
        self._theme = theme
        self._words = words

    def paint(self, pen: Pen) -> None:
        """With too many colours for their codes to be read, only the swatches are drawn."""
        least_width = _NARROWEST_SWATCH + _TEXT_WIDTH
        size, rows = self._best_grid(least_width, _LOWEST_ROW, _LARGEST_TYPE * self._unit)
        if size >= _SMALLEST_TYPE * self._unit:
            self._paint_with_codes(pen, size, rows)
        else:
            self._paint_squares(pen)

    def _paint_with_codes(self, pen: Pen, size: float, rows: int) -> None:
        box = self._box
        columns = self._columns(rows)
        width = min(box.width / len(columns), (_WIDEST_SWATCH + _TEXT_WIDTH) * size)
        height = min(box.height / rows, _HIGHEST_ROW * size)
        for number, clusters in enumerate(columns):
            left = box.left + number * width
            text_left = left + width - _TEXT_WIDTH * size
            for row, cluster in enumerate(clusters):
                top = box.top + row * height
                edges = (left, top, text_left - _SWATCH_GAP * size, top + _FILLED * height)
                self._paint_swatch(pen, cluster, Box(*map(round, edges)))
            # The text is level with the swatches, which leave their gap below them.
            text_top = box.top - (1 - _FILLED) / 2 * height
            CellGrid(
                [self._cells(cluster, size) for cluster in clusters],
                text_left,
                text_top,
                widths=[_CODE_WIDTH * size, _SHARE_WIDTH * size],
                heights=[height] * len(clusters),
                size=size,
                colour=self._theme.ink,
            ).paint(pen)

    def _cells(self, cluster: int, size: float) -> list[Cell]:
        if cluster >= len(self._colours):
            return []
        cells = [Cell(hex_code(self._colours[cluster]), "left")]
        if self._shown.shares is not None:
            share = self._words.percent(self._shown.shares[cluster], SHARE_DECIMALS)
            cells.append(Cell(share, "right", colour=self._theme.muted, size=_SHARE_SIZE * size))
        return cells

    def _paint_squares(self, pen: Pen) -> None:
        side, rows = self._best_grid(1, 1, math.inf)
        for number, clusters in enumerate(self._columns(rows)):
            left = self._box.left + number * side
            for row, cluster in enumerate(clusters):
                top = self._box.top + row * side
                edges = (left, top, left + _FILLED * side, top + _FILLED * side)
                self._paint_swatch(pen, cluster, Box(*map(round, edges)))

    def _paint_swatch(self, pen: Pen, cluster: int, box: Box) -> None:
        if cluster >= len(self._colours):
            pen.rectangle(box, self._theme.wash)
            return
        # The rim shows a swatch that has the background's own colour.
        pen.rectangle(box, self._theme.rule)
        pen.rectangle(box.shrunk(1), tuple(self._colours[cluster].tolist()))

    def _columns(self, rows: int) -> list[tuple[int, ...]]:
        order = self._shown.order
        return [order[start : start + rows] for start in range(0, len(order), rows)]

    def _best_grid(self, width: float, height: float, largest: float) -> tuple[float, int]:
        """Return the largest scale at which cells of this shape fit, and in how many rows."""
        count = len(self._shown.order)
        grids = []
        for most_columns in range(1, count + 1):
            rows = math.ceil(count / most_columns)
            columns = math.ceil(count / rows)
            fitting_across = self._box.width / columns / width
            fitting_down = self._box.height / rows / height
            grids.append((min(fitting_across, fitting_down, largest), rows))
        return max(grids)
