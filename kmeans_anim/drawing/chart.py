"""The line charts: SSE by iteration, and SSE and silhouette by k."""

from functools import partial

import numpy as np

from kmeans_anim.drawing import axes
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import fit_line
from kmeans_anim.drawing.pen import DISC, Pen
from kmeans_anim.drawing.raster import Layer, Part
from kmeans_anim.drawing.theme import Theme, shape
from kmeans_anim.story.timeline import Chart
from kmeans_anim.story.words import Words


class ChartPainter:
    def __init__(self, chart: Chart, cell: Box, unit: float, theme: Theme, words: Words) -> None:
        self._chart, self._cell, self._theme = chart, cell, theme
        self._unit = unit * min(1.0, (cell.height / (300 * unit)) ** 0.35)
        self._size = size = 18 * self._unit
        values = np.concatenate([np.zeros((1, 2)), *chart.curves])
        (_, low), (last, high) = values.min(axis=0), values.max(axis=0)
        height = min(cell.height, 0.8 * cell.width)
        self._area = cell.inset(22 * unit, cell.height - height + 4 * unit, 30 * unit, 8 * unit)
        box = self._area.inset(0, size * 2.1, 0, axes.bottom_margin(True, size))
        y = axes.y_axis(low * 1.1, high * 1.1 or 1.0, box.height, size, "", words)
        self._title = " ".join(filter(None, [chart.title, y.name]))
        self._y = y._replace(name="")
        self._box = box.inset(axes.left_margin(self._y, size), 0, 0, 0)
        last = max(np.ceil(last), 1) * 1.03
        self._x = axes.x_axis(0, last, self._box.width, size, chart.x_label, words, whole=True)

    def part(self, reach: float, mark: float | None) -> Part:
        axes_layer = Layer((self._title, self._x, self._y), self._paint_axes)
        curves_layer = Layer((self._chart, reach, mark), partial(self._paint_curves, reach, mark))
        return Part(self._cell, [axes_layer, curves_layer])

    def _paint_axes(self, pen: Pen) -> None:
        area, theme = self._area, self._theme
        title, size = fit_line(self._title, self._size * 1.1, area.width)
        pen.text(area.left, area.top + self._size * 0.8, title, size, theme.ink)
        axes.paint_axes(pen, self._cell, self._box, self._x, self._y, self._size, theme, self._unit)

    def _paint_curves(self, reach: float, mark: float | None, pen: Pen) -> None:
        box, theme, unit, curves = self._box, self._theme, self._unit, self._chart.curves
        dotted = max(map(len, curves), default=0) * 7 * unit < box.width
        for index, curve in enumerate(curves):
            shown = curve[curve[:, 0] <= reach]
            shares = (shown - (self._x.low, self._y.low)) / (
                self._x.high - self._x.low,
                self._y.high - self._y.low,
            )
            places = shares * (box.width, -box.height) + (box.left, box.bottom)
            colour = theme.colour(index) if len(curves) > 1 else theme.ink
            pen.lines(places[None], colour, 2.4 * unit)
            if dotted:
                pen.markers(places, shape(index), 3 * unit, colour)
            ends = places[-1:] if mark is None else places[shown[:, 0] == mark]
            pen.markers(ends, shape(index), 5 * unit, colour)
            if mark is not None:
                pen.markers(ends, DISC, 11 * unit, None, theme.ink, 2 * unit)
