"""The silhouette plot: a bar for each point, sorted within its cluster."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing import axes, panes
from kmeans_anim.drawing.centers import number_size
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.layout import arrange
from kmeans_anim.drawing.lettering import width_of
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.raster import Part, pane
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.drawing.theme import Theme, shape
from kmeans_anim.story.exhibit import Exhibit
from kmeans_anim.story.timeline import Moment, Table

# Each cluster is labelled if it can have this many font sizes of height; else every few are.
_LEAST_ROW = 1.05


class Band(NamedTuple):
    """One cluster in the silhouette plot."""

    cluster: int
    size: int
    mean: float
    # From the best point to the worst; of many points, evenly spaced ones.
    bars: Floats


@dataclass(frozen=True, eq=False)
class SilhouettePlot(Exhibit):
    subtitle: str
    styles: tuple[int, ...]
    bands: tuple[Band, ...]
    mean: float
    axis_name: str
    worst: Table

    def parts(self, scene: Scene, box: Box, moment: Moment) -> list[Part]:
        unit, theme, captioned = scene.unit, scene.theme, "captions" in scene.look.layers
        upright = box.width < 1.3 * box.height
        layout = arrange(box, 1, 1, title=False, caption=captioned, key=0, worked=False)
        cell, table = layout.plots[0], layout.charts[0]
        if not (captioned or upright):
            table = table.inset(0, 40 * unit, 0, 0)
        worst = partial(panes.paint_table, self.worst, table, unit, theme)
        drawn = [
            pane(cell, self, partial(_paint, self, scene, cell)),
            pane(table, self.worst, worst),
        ]
        if layout.caption:
            content = (self.subtitle, scene.timeline.beats[moment.beat].caption, False)
            paint = partial(panes.paint_caption, *content, layout.caption, unit, theme)
            drawn.append(pane(layout.caption, content, paint))
        return drawn


def paint_badge(
    pen: Pen, x: float, y: float, radius: float, cluster: int, style: int, theme: Theme
) -> None:
    """A cluster's number in its colour or, in black and white, beside its marker."""
    fill, number = theme.fill(style), str(cluster)
    size = number_size(cluster, radius)
    if theme.black_and_white:
        pen.disc(x - 1.2 * radius, y, 0.45 * radius, fill, theme.ink, 1, outline=shape(style))
        pen.text(x + 0.3 * radius, y, number, size, theme.ink, "center", bold=True)
    else:
        pen.disc(x, y, radius, fill, theme.ink, max(radius / 9, 1))
        pen.text(x, y, number, size, theme.lettering_on(fill), "center", bold=True)


def _paint(plot: SilhouettePlot, scene: Scene, cell: Box, pen: Pen) -> None:
    unit, theme, words = scene.unit, scene.theme, scene.words
    size = 19 * unit
    sizes = [words.number(band.size) for band in plot.bands]
    headers = words("profile-size"), words("profile-mean-header")
    size_right = cell.left + size * 3.6 + max(width_of(t, size) for t in (headers[0], *sizes))
    mean_right = size_right + size + max(width_of(t, size) for t in (headers[1], "−0.00"))
    area = cell.inset(0, size * 2.8, size * 1.2, axes.bottom_margin(True, size) + 8 * unit)
    box = area.inset(mean_right - cell.left + size * 0.8, 0, 0, 0)
    low = min(-0.05, min(band.bars[-1] for band in plot.bands) - 0.03)
    x = axes.x_axis(low, 1, box.width, size, plot.axis_name, words)
    axes.paint_axes(pen, cell, box, x, axes.NO_AXIS, size, theme, unit)
    for right, header in zip((size_right, mean_right), headers, strict=True):
        pen.text(right, box.top - size, header, size, theme.muted, "right")

    def across(values: Floats) -> Floats:
        return box.left + (values - low) / (1 - low) * box.width

    zero, mean = across(np.array([0, plot.mean]))
    tops, heights = _rows(np.array([band.size for band in plot.bands]), box, size)
    label = min(size, max(box.height / len(sizes) / 1.35, 0.62 * size))
    free_from = -np.inf
    for band, text, top, height in zip(plot.bands, sizes, tops, heights, strict=True):
        style, y = plot.styles[band.cluster], top + height / 2
        pen.polygon(_bars(zero, across(band.bars), top, height), theme.colour(style))
        if y >= free_from:
            free_from = y + label * _LEAST_ROW
            if label == size:
                radius = min(0.8 * size, 0.48 * box.height / len(sizes), 0.62 * height)
                paint_badge(pen, cell.left + size * 2, y, radius, band.cluster, style, theme)
            else:
                number = str(band.cluster)
                pen.text(cell.left + size * 2.8, y, number, label, theme.ink, "right", bold=True)
            pen.text(size_right, y, text, label, theme.ink, "right")
            pen.text(mean_right, y, words.fixed(band.mean, 2), label, theme.ink, "right")

    pen.lines([[(zero, box.top), (zero, box.bottom)]], theme.grey, unit, crisp=True)
    line = [[(mean, box.top - size * 0.3), (mean, box.bottom)]]
    # Light under dark, so that it shows on bars of any shade.
    pen.lines(line, theme.background, 2 * unit)
    pen.lines(line, theme.ink, 2 * unit, dashes=(3.0, 3.0))
    text = words("profile-mean", silhouette=words.fixed(plot.mean, 2))
    half = width_of(text, size) / 2
    middle = min(max(mean, box.left + half), cell.right - half - unit)
    pen.text(middle, box.top - size, text, size, theme.ink, "center")


def _rows(sizes: Floats, box: Box, size: float) -> tuple[Floats, Floats]:
    """Each band's top and height: in proportion to its points, but with room for a label."""
    even = box.height / len(sizes)
    least = min(1.8 * size, even)
    slots = sizes / sizes.sum() * box.height
    spare = (slots - least).clip(min=0)
    slots = least + spare * (box.height - least * len(sizes)) / (spare.sum() or 1)
    gap = min(0.5 * size, 0.15 * even)
    return box.top + slots.cumsum() - slots, slots - gap


def _bars(zero: float, ends: Floats, top: float, height: float) -> Floats:
    """The outline of bars that run from `zero` to `ends`; thick ones stand a little apart."""
    pitch = height / len(ends)
    upper = top + pitch * np.arange(len(ends))
    if pitch < 4:
        steps = np.column_stack([ends, upper, ends, upper + pitch]).reshape(-1, 2)
        return np.vstack([(zero, top), steps, (zero, top + height)])
    lower, start = upper + pitch * 0.85, np.full(len(ends), zero)
    return np.column_stack([start, upper, ends, upper, ends, lower, start, lower]).reshape(-1, 2)
