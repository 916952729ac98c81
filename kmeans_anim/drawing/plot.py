"""One panel: its axes, points, trails and centers."""

import math
from functools import partial

import numpy as np

from kmeans_anim.drawing import axes
from kmeans_anim.drawing.centers import SMALLEST_NUMBER, Centers
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import fit_line, width_of
from kmeans_anim.drawing.names import name_places
from kmeans_anim.drawing.pen import DISC, Pen
from kmeans_anim.drawing.points import MAX_LINES, Points
from kmeans_anim.drawing.raster import Layer, Part
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.drawing.viewport import Viewport
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.timeline import Panel, Shot
from kmeans_anim.story.words import Words
from kmeans_anim.story.working import POINT_NAMES
from kmeans_anim.text import printable

# A long trail keeps its early, large moves, and ever fewer of its late, tiny ones.
_TRAIL_KEPT = np.unique(np.geomspace(1, 10_001, 150).astype(int)) - 1


class Plot:
    def __init__(self, panel: Panel, cell: Box, unit: float, theme: Theme, words: Words) -> None:
        self._panel, self._cell, self._theme, self._words = panel, cell, theme, words
        # A small panel gets smaller furniture, but not in proportion: it must still be read.
        self._unit = unit * min(1.0, (min(cell.width, cell.height) / (620 * unit)) ** 0.4)
        self._text_size = 19 * self._unit
        self.view, self._x, self._y = self._fit(panel.bounds)
        points = panel.data.points
        if len(points) and self.view.limits.including(points) != self.view.limits:
            self.view, self._x, self._y = self._fit(panel.bounds.including(points))
        self._points = Points(panel, self.view, theme, self._unit)

    def center_radius(self, k: int) -> float:
        side = math.sqrt(self.view.box.width * self.view.box.height)
        room = side * min(0.17 / math.sqrt(max(k, 1)), 0.042)
        usual = (13 if self._panel.named_points else 17) * self._unit
        return max(min(room, max(usual, SMALLEST_NUMBER)), 2.5)

    def part(self, shot: Shot, eased: float, layers: frozenset[str]) -> Part:
        regions = "regions" in layers
        centers = Centers(shot, eased, self.view, self.center_radius(len(shot.styles)), self._theme)
        points_key = (self._panel, shot.colouring, shot.styles, regions)
        return Part(
            self._cell,
            [
                Layer((self.view, self._unit), self._paint_axes),
                Layer(points_key, partial(self._paint_points, shot, regions)),
                Layer((shot, layers), partial(self._paint_marks, shot, layers)),
                Layer(
                    centers.key,
                    partial(self._paint_moving, shot, centers, layers),
                    partial(centers.sweeps, self._cell) if "lines" not in layers else None,
                ),
            ],
        )

    def _fit(self, bounds: Bounds) -> tuple[Viewport, axes.Axis, axes.Axis]:
        size, pad, words = self._text_size, 14 * self._unit, self._words
        names = [printable(name) for name in self._panel.data.columns]
        x_name, y_name = ("", "") if names == ["x", "y"] else names
        left, bottom = 0.0, axes.bottom_margin(bool(x_name), size)
        # Margins depend on the tick labels, and those on the margins; both only ever grow.
        while True:
            top = pad * (0.6 if self._panel.title else 1.3)
            box = self._cell.inset(pad + left, top, pad * 1.2, bottom + pad * 0.5)
            view = Viewport.fit(bounds, box, 22 * self._unit)
            if self._panel.title:
                view = view.trimmed(bounds)
                box = view.box
            limits = view.limits
            x = axes.x_axis(limits.left, limits.right, box.width, size, x_name, words)
            y = axes.y_axis(limits.bottom, limits.top, box.height, size, y_name, words)
            if view.stretched:
                x = x._replace(name=" · ".join(filter(None, [x.name, words("scales-differ")])))
            needed = axes.left_margin(y, size), axes.bottom_margin(bool(x.name), size)
            if needed[0] <= left and needed[1] <= bottom:
                return view, x, y
            left, bottom = max(left, needed[0]), max(bottom, needed[1])

    def _paint_axes(self, pen: Pen) -> None:
        size = self._text_size
        axes.paint_axes(
            pen, self._cell, self.view.box, self._x, self._y, size, self._theme, self._unit
        )

    def _paint_points(self, shot: Shot, regions: bool, pen: Pen) -> None:
        self._points.paint(pen.within(self.view.box), shot, regions)

    def _paint_marks(self, shot: Shot, layers: frozenset[str], pen: Pen) -> None:
        pen, theme = pen.within(self.view.box), self._theme
        if "rings" in layers and shot.switchers:
            self._points.paint_rings(pen, shot.switchers())
        if "trails" in layers and shot.trail is not None:
            last = len(shot.trail) - 1
            trail = self.view.pinned(shot.trail[[*_TRAIL_KEPT[last > _TRAIL_KEPT], last]])
            width = self._trail_width(shot)
            # A center that has never left its only point has no trail to put over that point.
            still = [cluster for cluster in shot.lone if not np.ptp(trail[:, cluster], 0).any()]
            trail = np.delete(trail, still, axis=1)
            pen.lines(trail.swapaxes(0, 1), theme.ink, width)
            pen.markers(trail.reshape(-1, 2), DISC, width * 1.4, theme.ink)
        if self._panel.named_points:
            self._paint_names(shot, pen)
        if "lines" in layers and len(self._panel.data) > MAX_LINES:
            box = self.view.box
            note, size = fit_line(self._words("too-many-for-lines"), self._text_size, box.width / 2)
            plate = box.inset(0, 0, box.width - width_of(note, size) - size, box.height - size * 2)
            pen.rectangle(plate, theme.background)
            pen.text(*plate.middle, note, size, theme.muted, "center")

    def _paint_names(self, shot: Shot, pen: Pen) -> None:
        size = self._text_size * 0.95
        places = name_places(
            self._points.pixels,
            self.view.pinned(shot.centers),
            self.view.box,
            self._points.radius + size * 0.62,
            self.center_radius(len(shot.styles)),
            size,
        )
        for index, (x, y) in enumerate(places):
            pen.text(x, y, POINT_NAMES[index], size, self._theme.ink, "center")

    def _trail_width(self, shot: Shot) -> float:
        return max(self.center_radius(len(shot.styles)) / 8, 1.0)

    def _paint_moving(self, shot: Shot, centers: Centers, layers: frozenset[str], pen: Pen) -> None:
        inside = pen.within(self.view.box)
        if "lines" in layers:
            self._points.paint_lines(inside, shot, centers.places)
        if "trails" in layers and shot.trail is not None and shot.origins is not None:
            strokes = np.stack([centers.starts, centers.places], axis=1)
            inside.lines(strokes, self._theme.ink, self._trail_width(shot))
        centers.paint(pen)
