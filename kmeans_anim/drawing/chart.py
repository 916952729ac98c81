"""A line chart, such as SSE by iteration, whose curves grow as the beats go by."""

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
# In units. A lower chart than the full one has smaller text, and a low one has the name of x at
# the end of its axis, not under it.
_TEXT_SIZE = 18
_FULL_HEIGHT = 300
_LOW_HEIGHT = 215
_TITLE_SCALE = 1.1
# Above and below the curves, as a share of their height.
_Y_MARGIN = 0.08
# What a chart with no curve yet spans.
_NO_VALUES = np.array([(1, 0), (2, 1)])
# In heights of the chart. Farther above it a line is as good as upright, and renderers overflow.
_HIGHEST = 300


def paint_curve(pen: Pen, places: Floats, index: int, theme: Theme, unit: float) -> None:
    """Draw in the style of curve `index`: a chart's line, or its sample beside a panel's title."""
    dashes = _DASHES[index % len(_DASHES)]
    if index < len(_DASHES):
        pen.lines([places], theme.ink, 2.6 * unit, dashes=dashes)
    else:
        pen.lines([places], theme.grey, 3.6 * unit, dashes=dashes)


class ChartPainter:
    """One chart over one range of y: its curves' own, or a `close_up`."""

    def __init__(
        self,
        chart: Chart,
        close_up: tuple[float, float] | None,
        cell: Box,
        unit: float,
        theme: Theme,
        words: Words,
        least_text: float = 0.0,
    ) -> None:
        self._chart = chart
        self._cell = cell
        self._theme = theme
        self._least_text = least_text
        shrink = min(1.0, (cell.height / (_FULL_HEIGHT * unit)) ** 0.3)
        self._unit = max(unit * shrink, least_text / _TEXT_SIZE)
        self._size = _TEXT_SIZE * self._unit
        size = self._size

        height = min(cell.height, 0.8 * cell.width)
        self._area = cell.inset(22 * unit, cell.height - height + 4 * unit, 30 * unit, 8 * unit)
        low = height < _LOW_HEIGHT * unit
        self._name_beside = chart.x_label if low else ""
        name_below = "" if low else chart.x_label
        right = width_of(self._name_beside, size) + size if low else 0
        box = self._area.inset(0, size * 2.1, right, axes.bottom_margin(not low, size))

        values = np.concatenate([np.empty((0, 2)), *chart.curves])
        xs, ys = (values if len(values) else _NO_VALUES).T
        if chart.y_range:
            bottom, top = _widened(chart.y_range, ys)
        else:
            bottom, top = _with_margin(close_up or (ys.min(), ys.max()))
        y = axes.y_axis(bottom, top, box.height, size, "", words)
        title = words("chart-zoomed", title=chart.title) if close_up else chart.title
        # The y axis has no name of its own, so the title carries any note on its ticks.
        self._title = f"{title} {y.name}".strip()
        self._y = y._replace(name="")
        self.box = box.inset(axes.left_margin(self._y, size), 0, 0, 0)
        first, last = _x_range(xs.max())
        self._x = axes.x_axis(first, last, self.box.width, size, name_below, words, whole=True)

    def part(self, charted_to: float, mark: float | None) -> Part:
        """The curves up to the x of `charted_to`, with a ring at the x of `mark`."""
        axes_layer = Layer((self._title, self._x, self._y), self._paint_axes)
        curves_layer = Layer(
            (self._chart, charted_to, mark), partial(self._paint_curves, charted_to, mark)
        )
        return Part(self._cell, [axes_layer, curves_layer])

    def _paint_axes(self, pen: Pen) -> None:
        area = self._area
        theme = self._theme
        title, size = fit_line(self._title, self._size * _TITLE_SCALE, area.width)
        pen.text(area.left, area.top + self._size * 0.8, title, size, theme.ink)
        axes.paint_axes(pen, self._cell, self.box, self._x, self._y, self._size, theme, self._unit)
        pen.text(area.right, self.box.bottom, self._name_beside, self._size, theme.muted, "right")

    def _paint_curves(self, charted_to: float, mark: float | None, pen: Pen) -> None:
        curves = self._chart.curves
        ink = self._theme.ink
        unit = self._unit
        has_room_for_dots = len(curves) == 1 and len(curves[0]) * 7 * unit < self.box.width
        # In a close-up the curve comes in through the top.
        under_top = pen.within(self._cell._replace(top=self.box.top))
        for index, curve in enumerate(curves):
            shown = curve[curve[:, 0] <= charted_to]
            xs, ys = shown.T
            places = self._pixels(shown)
            paint_curve(under_top, places, index, self._theme, unit)
            if has_room_for_dots:
                pen.markers(places[ys <= self._y.high], DISC, 3 * unit, ink)
            current = places[-1:] if mark is None else places[xs == mark]
            pen.markers(current[current[:, 1] >= self.box.top], DISC, 5 * unit, ink)
            if mark is not None:
                pen.markers(current, DISC, 11 * unit, None, ink, 2 * unit)
                for x, y in places[xs == self._chart.peak].tolist():
                    self._paint_peak(pen, x, y)

    def _paint_peak(self, pen: Pen, x: float, y: float) -> None:
        """A line down from the peak. Its label is beside the title, where no curve can cross it."""
        area = self._area
        size = self._size
        line = [(x, y), (x, self.box.bottom)]
        pen.lines([line], self._theme.grey, 1.5 * self._unit, dashes=(2.0, 3.0))
        room = area.width - width_of(self._title, size * _TITLE_SCALE) - size
        if room > 4 * size:
            label = fit_line(self._chart.peak_label, max(size * 0.9, self._least_text), room)
            pen.text(area.right, area.top + size * 0.8, *label, self._theme.muted, "right")

    def _pixels(self, values: Floats) -> Floats:
        lows = (self._x.low, self._y.low)
        spans = (self._x.high - self._x.low, self._y.high - self._y.low)
        shares = ((values - lows) / spans).clip(max=_HIGHEST)
        box = self.box
        pixels: Floats = shares * (box.width, -box.height) + (box.left, box.bottom)
        return pixels


def _widened(y_range: tuple[float, float], values: Floats) -> tuple[float, float]:
    """The range, moved out with some room to spare at any end that `values` pass."""
    low, high = y_range
    room = _Y_MARGIN * (high - low)
    if values.min() < low:
        low = values.min() - room
    if values.max() > high:
        high = values.max() + room
    return low, high


def _with_margin(ends: tuple[float, float]) -> tuple[float, float]:
    """The curves' lowest and highest value, with a margin; a level curve needs one too."""
    low, high = ends
    if high > low:
        margin = _Y_MARGIN * max(high - low, 1e-9 * abs(high))
    elif high:
        margin = 0.1 * abs(high)
    else:
        return 0, 1
    return low - margin, high + margin


def _x_range(largest: float) -> tuple[float, float]:
    """From 1 to the `largest` x, with a margin that stops short of a tick at 0."""
    last = max(largest, 1.5)
    margin = 0.04 * (last - 1)
    return max(1 - margin, 0.1), last + margin
