"""The silhouette plot: a bar for each point, sorted within its cluster."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing import axes, panes
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.layout import arrange
from kmeans_anim.drawing.lettering import width_of
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.raster import Part, pane
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.drawing.table_pane import TablePane
from kmeans_anim.features.profile.badge import paint_badge
from kmeans_anim.story.exhibit import Exhibit
from kmeans_anim.story.timeline import Moment, TextTable

# From this width over height, the table of worst rows is beside the plot and not under it.
_WIDE_FRAME = 1.3
# In units.
_FONT_SIZE = 19
# Each cluster is labelled if it can have this many font sizes of height; else every few are.
_LEAST_ROW = 1.05
# The axis reaches this far past a negative silhouette.
_ROOM_BELOW = 0.03
# Bars of this many pixels stand apart, and each fills this share of its place.
_THICK_BAR = 4
_BAR_SHARE = 0.85


class Band(NamedTuple):
    """One cluster in the silhouette plot."""

    cluster: int
    size: int
    mean: float
    # From the best point to the worst; of many points, evenly spaced ones.
    bars: Floats


@dataclass(frozen=True, eq=False)
class SilhouettePlot(Exhibit):
    """The bars of every cluster, beside the table of the rows that fit worst."""

    subtitle: str
    styles: tuple[int, ...]
    bands: tuple[Band, ...]
    mean: float
    axis_name: str
    worst: TextTable

    def cluster_styles(self) -> Iterable[int]:
        return self.styles

    def parts(self, scene: Scene, box: Box, moment: Moment) -> list[Part]:
        captioned = "captions" in scene.look.layers
        layout = arrange(box, 1, 1, title=False, caption=captioned, key=0, worked=False)
        plot_box = layout.plots[0]
        table_box = layout.charts[0]
        if not captioned and box.width >= _WIDE_FRAME * box.height:
            table_box = table_box.inset(0, 40 * scene.unit, 0, 0)
        paint_worst = TablePane(self.worst, table_box, scene.unit, scene.theme).paint
        parts = [
            pane(plot_box, self, lambda pen: _BarsPainter(self, scene, plot_box, pen).paint()),
            pane(table_box, self.worst, paint_worst),
        ]
        if layout.caption:
            content = (self.subtitle, scene.timeline.beats[moment.beat].caption, False)
            paint = partial(panes.paint_caption, *content, layout.caption, scene.unit, scene.theme)
            parts.append(pane(layout.caption, content, paint))
        return parts


class _BarsPainter:
    """Paints each cluster's number, size and mean on the left of `cell`, and its bars beside."""

    def __init__(self, plot: SilhouettePlot, scene: Scene, cell: Box, pen: Pen) -> None:
        self._plot = plot
        self._cell = cell
        self._pen = pen
        self._unit = scene.unit
        self._theme = scene.theme
        words = scene.words.including(__package__)
        size = _FONT_SIZE * scene.unit
        self._words = words
        self._size = size

        sizes = [words("profile-size"), *(words.number(band.size) for band in plot.bands)]
        means = [words("profile-mean-header"), "−0.00"]
        self._sizes_right = cell.left + 3.6 * size + max(width_of(text, size) for text in sizes)
        self._means_right = self._sizes_right + size + max(width_of(text, size) for text in means)
        left = self._means_right - cell.left + 0.8 * size
        bottom = axes.bottom_margin(True, size) + 8 * scene.unit
        self._box = cell.inset(left, 2.8 * size, 1.2 * size, bottom)

        lowest = min(band.bars[-1] for band in plot.bands)
        low = lowest - _ROOM_BELOW if lowest < 0 else 0
        self._axis = axes.x_axis(low, 1, self._box.width, size, plot.axis_name, words)

    def paint(self) -> None:
        self._paint_axis_and_headers()
        bands = self._plot.bands
        tops, heights = _rows(np.array([band.size for band in bands]), self._box, self._size)
        roomy_size = self._box.height / len(bands) / 1.35
        label_size = min(self._size, max(roomy_size, 0.62 * self._size))
        free_from = -np.inf
        for band, top, height in zip(bands, tops, heights, strict=True):
            self._paint_bars(band, top, height)
            middle = top + height / 2
            if middle >= free_from:
                self._paint_label(band, middle, height, label_size)
                free_from = middle + label_size * _LEAST_ROW
        self._paint_zero_and_mean()

    def _x(self, silhouette: float) -> float:
        return self._box.left + self._axis.share(silhouette) * self._box.width

    def _paint_axis_and_headers(self) -> None:
        pen = self._pen
        size = self._size
        theme = self._theme
        box = self._box
        axes.paint_axes(pen, self._cell, box, self._axis, axes.NO_AXIS, size, theme, self._unit)
        y = box.top - size
        pen.text(self._sizes_right, y, self._words("profile-size"), size, theme.muted, "right")
        mean_header = self._words("profile-mean-header")
        pen.text(self._means_right, y, mean_header, size, theme.muted, "right")

    def _paint_bars(self, band: Band, top: float, height: float) -> None:
        ends = np.array([self._x(silhouette) for silhouette in band.bars])
        colour = self._theme.colour(self._plot.styles[band.cluster])
        self._pen.polygon(_outline(self._x(0), ends, top, height), colour)

    def _paint_label(self, band: Band, y: float, height: float, size: float) -> None:
        pen = self._pen
        ink = self._theme.ink
        if size == self._size:
            radius = min(0.8 * size, 0.48 * self._box.height / len(self._plot.bands), 0.62 * height)
            style = self._plot.styles[band.cluster]
            x = self._cell.left + 2 * size
            paint_badge(pen, x, y, radius, band.cluster, style, self._theme)
        else:
            x = self._cell.left + 2.8 * self._size
            pen.text(x, y, str(band.cluster), size, ink, "right", bold=True)
        pen.text(self._sizes_right, y, self._words.number(band.size), size, ink, "right")
        pen.text(self._means_right, y, self._words.fixed(band.mean, 2), size, ink, "right")

    def _paint_zero_and_mean(self) -> None:
        pen = self._pen
        box = self._box
        theme = self._theme
        zero = self._x(0)
        pen.lines([[(zero, box.top), (zero, box.bottom)]], theme.grey, self._unit, crisp=True)

        mean = self._x(self._plot.mean)
        line = [[(mean, box.top - 0.3 * self._size), (mean, box.bottom)]]
        # Light under dark, so that it shows on bars of any shade.
        pen.lines(line, theme.background, 2 * self._unit)
        pen.lines(line, theme.ink, 2 * self._unit, dashes=(3.0, 3.0))

        text = self._words("profile-mean", silhouette=self._words.fixed(self._plot.mean, 2))
        half = width_of(text, self._size) / 2
        x = min(max(mean, box.left + half), self._cell.right - half - self._unit)
        pen.text(x, box.top - self._size, text, self._size, theme.ink, "center")


def _rows(sizes: Floats, box: Box, font_size: float) -> tuple[Floats, Floats]:
    """Each band's top and height: in proportion to its points, but with room for a label."""
    even = box.height / len(sizes)
    least = min(1.8 * font_size, even)
    wanted = (sizes / sizes.sum() * box.height - least).clip(min=0)
    spare = box.height - least * len(sizes)
    slots = least + wanted * spare / (wanted.sum() or 1)
    gap = min(0.5 * font_size, 0.15 * even)
    return box.top + slots.cumsum() - slots, slots - gap


def _outline(zero: float, ends: Floats, top: float, height: float) -> Floats:
    """The corners of one shape that covers the bars from `zero` to each of `ends`."""
    pitch = height / len(ends)
    uppers = top + pitch * np.arange(len(ends))
    if pitch < _THICK_BAR:
        steps = np.column_stack([ends, uppers, ends, uppers + pitch]).reshape(-1, 2)
        return np.vstack([(zero, top), steps, (zero, top + height)])
    lowers = uppers + pitch * _BAR_SHARE
    starts = np.full(len(ends), zero)
    corners = [starts, uppers, ends, uppers, ends, lowers, starts, lowers]
    return np.column_stack(corners).reshape(-1, 2)
