"""The line charts: SSE by iteration, and SSE and silhouette by k."""

from functools import partial

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing import axes
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import fit_line, width_of
from kmeans_anim.drawing.pen import DISC, Pen
from kmeans_anim.drawing.raster import Layer, Part
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.story.timeline import Chart
from kmeans_anim.story.words import Words

# Colours and shapes belong to the clusters, so curves differ in their dashes, and then in shade.
_DASHES = ((), (3.0, 2.2), (0.1, 2.0))


def paint_curve(pen: Pen, places: Floats, index: int, theme: Theme, unit: float) -> None:
    """Draw in the style of curve `index`: a chart's line, or its sample beside a panel's title."""
    shade, dashes = divmod(index, len(_DASHES))
    colour, width = (theme.grey, 3.6 * unit) if shade else (theme.ink, 2.6 * unit)
    pen.lines(places[None], colour, width, dashes=_DASHES[dashes])


def _widened(y_range: tuple[float, float], values: Floats) -> tuple[float, float]:
    """The range, moved out with some room to spare at any end that `values` pass."""
    low, high = y_range
    room = 0.08 * (high - low)
    if values.min() < low:
        low = values.min() - room
    if values.max() > high:
        high = values.max() + room
    return low, high


class ChartPainter:
    """One chart over one range of y: its curves' own, or a close-up."""

    def __init__(
        self,
        chart: Chart,
        close_up: tuple[float, float] | None,
        cell: Box,
        unit: float,
        theme: Theme,
        words: Words,
    ) -> None:
        self._chart, self._cell, self._theme = chart, cell, theme
        self._unit = unit * min(1.0, (cell.height / (300 * unit)) ** 0.3)
        self._size = size = 18 * self._unit
        values = np.concatenate([np.empty((0, 2)), *chart.curves])
        values = values if len(values) else np.array([(1, 0), (2, 1)])
        low, high = close_up or (values[:, 1].min(), values[:, 1].max())
        margin = 0.08 * max(high - low, 1e-9 * abs(high)) if high > low else 0.1 * abs(high)
        low, high = (low, high) if margin else (0, 1)
        height = min(cell.height, 0.8 * cell.width)
        self._area = cell.inset(22 * unit, cell.height - height + 4 * unit, 30 * unit, 8 * unit)
        # A low chart has the name of x at the end of the axis, not under it.
        self._beside = chart.x_label if height < 215 * unit else ""
        right = width_of(self._beside, size) + size * bool(self._beside)
        box = self._area.inset(0, size * 2.1, right, axes.bottom_margin(not self._beside, size))
        bottom, top = low - margin, high + margin
        if chart.y_range:
            bottom, top = _widened(chart.y_range, values[:, 1])
        y = axes.y_axis(bottom, top, box.height, size, "", words)
        title = words("chart-zoomed", title=chart.title) if close_up else chart.title
        self._title = " ".join(filter(None, [title, y.name]))
        self._y = y._replace(name="")
        self.box = box.inset(axes.left_margin(self._y, size), 0, 0, 0)
        last = max(values[:, 0].max(), 1.5)
        first, last = max(1 - 0.04 * (last - 1), 0.1), last + 0.04 * (last - 1)
        name = "" if self._beside else chart.x_label
        self._x = axes.x_axis(first, last, self.box.width, size, name, words, whole=True)

    def part(self, reach: float, mark: float | None) -> Part:
        axes_layer = Layer((self._title, self._x, self._y), self._paint_axes)
        curves_layer = Layer((self._chart, reach, mark), partial(self._paint_curves, reach, mark))
        return Part(self._cell, [axes_layer, curves_layer])

    def _paint_axes(self, pen: Pen) -> None:
        area, box, theme = self._area, self.box, self._theme
        title, size = fit_line(self._title, self._size * 1.1, area.width)
        pen.text(area.left, area.top + self._size * 0.8, title, size, theme.ink)
        axes.paint_axes(pen, self._cell, box, self._x, self._y, self._size, theme, self._unit)
        pen.text(area.right, box.bottom, self._beside, self._size, theme.muted, "right")

    def _paint_curves(self, reach: float, mark: float | None, pen: Pen) -> None:
        theme, unit, chart = self._theme, self._unit, self._chart
        dotted = len(chart.curves) == 1 and len(chart.curves[0]) * 7 * unit < self.box.width
        # In a close-up the curve comes in through the top.
        under_top = pen.within(self._cell._replace(top=self.box.top))
        for index, curve in enumerate(chart.curves):
            shown = curve[curve[:, 0] <= reach]
            places = self._pixels(shown)
            paint_curve(under_top, places, index, theme, unit)
            in_view = shown[:, 1] <= self._y.high
            if dotted:
                pen.markers(places[in_view], DISC, 3 * unit, theme.ink)
            ends = places[-1:] if mark is None else places[shown[:, 0] == mark]
            pen.markers(ends[ends[:, 1] >= self.box.top], DISC, 5 * unit, theme.ink)
            if mark is not None:
                pen.markers(ends, DISC, 11 * unit, None, theme.ink, 2 * unit)
                for x, y in places[shown[:, 0] == chart.peak].tolist():
                    self._paint_peak(pen, x, y)

    def _paint_peak(self, pen: Pen, x: float, y: float) -> None:
        """A line down from the peak. Its label is beside the title, where no curve can cross it."""
        area, size, theme = self._area, self._size, self._theme
        pen.lines([[(x, y), (x, self.box.bottom)]], theme.grey, 1.5 * self._unit, dashes=(2.0, 3.0))
        room = area.width - width_of(self._title, size * 1.1) - size
        if room > 4 * size:
            label = fit_line(self._chart.peak_label, size * 0.9, room)
            pen.text(area.right, area.top + size * 0.8, *label, theme.muted, "right")

    def _pixels(self, values: Floats) -> Floats:
        box, x, y = self.box, self._x, self._y
        # Far above a close-up, a line is as good as upright, and renderers overflow.
        shares = ((values - (x.low, y.low)) / (x.high - x.low, y.high - y.low)).clip(max=300)
        pixels: Floats = shares * (box.width, -box.height) + (box.left, box.bottom)
        return pixels
