"""One panel: its axes, points, trails and centers."""

import math
from functools import partial

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing import axes
from kmeans_anim.drawing.centers import SMALLEST_NUMBER, Centers
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.label_places import label_places, squares
from kmeans_anim.drawing.lettering import fit_line, width_of
from kmeans_anim.drawing.pen import DISC, Pen
from kmeans_anim.drawing.points import MAX_LINES, Points
from kmeans_anim.drawing.raster import Layer, Part
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.drawing.viewport import Viewport
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.captions import column_name
from kmeans_anim.story.projection import Projection
from kmeans_anim.story.timeline import Panel, Shot
from kmeans_anim.story.words import Words

# A long trail keeps its early, large moves, and ever fewer of its late, tiny ones.
_TRAIL_KEPT = np.unique(np.geomspace(1, 10_001, 150).astype(int)) - 1
# The height of a number line's plot, at most, as a share of its width.
_LINE_SHAPE = 0.5
_SLACK_KEPT = 30


class Plot:
    def __init__(self, panel: Panel, cell: Box, unit: float, theme: Theme, words: Words) -> None:
        self.panel, self._cell, self._theme, self._words = panel, cell, theme, words
        # A small panel gets smaller furniture, but not in proportion: it must still be read.
        self._unit = unit * min(1.0, (min(cell.width, cell.height) / (620 * unit)) ** 0.4)
        self._text_size = 19 * self._unit
        self.view = self._fit(panel.bounds)
        points, limits = panel.points, self.view.limits
        if not panel.zoom and len(points) and limits.including(points) != limits:
            self.view = self._fit(panel.bounds.including(points))
        # The room that the plot leaves empty in its cell, above it and below it alike.
        self.slack = max(self.view.box.top - cell.top - round(_SLACK_KEPT * self._unit), 0)
        if panel.zoom:
            self.view = self.view.showing(panel.zoom)
        self._x, self._y = self._axes(self.view)
        self.points = Points(panel, self.view, theme, self._unit)

    def center_radius(self, k: int) -> float:
        side = math.sqrt(self.view.box.width * self.view.box.height)
        room = side * min(0.17 / math.sqrt(max(k, 1)), 0.042)
        usual = (15 if self.panel.names else 17) * self._unit
        return max(min(room, max(usual, SMALLEST_NUMBER)), 2.5)

    def part(self, shot: Shot, eased: float, layers: frozenset[str], unused: int = 0) -> Part:
        """`unused` is how much of the slack others take, above and below."""
        cell = self._cell.inset(0, unused, 0, unused)
        regions = "regions" in layers
        centers = Centers(
            shot, eased, self.points, self.center_radius(len(shot.styles)), self._theme
        )
        points_key = (self.panel, shot.colouring, shot.styles, regions)
        return Part(
            cell,
            [
                Layer((self.view, self._x, self._y, self._unit), self._paint_axes),
                Layer(points_key, partial(self._paint_points, shot, regions)),
                Layer((shot, layers), partial(self._paint_marks, shot, centers, layers)),
                Layer(
                    centers.key,
                    partial(self._paint_moving, shot, centers, layers),
                    partial(centers.sweeps, cell) if "lines" not in layers else None,
                ),
            ],
        )

    def _fit(self, bounds: Bounds) -> Viewport:
        size, pad = self._text_size, 14 * self._unit
        on_line = self.panel.projection.kind == "line"
        left = bottom = 0.0
        # Margins depend on the tick labels, and those on the margins; both only ever grow.
        while True:
            top = pad * (0.4 if self.panel.title else 1.3)
            box = self._cell.inset(pad + left, top, pad * 1.2, bottom + pad * 0.5)
            if on_line:
                spare = max(box.height - _LINE_SHAPE * box.width, 0) / 2
                box = box.inset(0, spare, 0, spare)
            view = Viewport.fit(bounds, box, 22 * self._unit, one_scale=not on_line)
            x, y = self._axes(view)
            needed = axes.left_margin(y, size), axes.bottom_margin(bool(x.name), size)
            if needed[0] <= left and needed[1] <= bottom:
                return view
            left, bottom = max(left, needed[0]), max(bottom, needed[1])

    def _axes(self, view: Viewport) -> tuple[axes.Axis, axes.Axis]:
        size, words, limits = self._text_size, self._words, view.limits
        x_name, y_name = axis_names(self.panel.projection, words)
        x = axes.x_axis(limits.left, limits.right, view.box.width, size, x_name, words)
        if view.stretched:
            x = x._replace(name=" · ".join(filter(None, [x.name, words("scales-differ")])))
        if self.panel.projection.kind == "line":
            return x, axes.NO_AXIS
        return x, axes.y_axis(limits.bottom, limits.top, view.box.height, size, y_name, words)

    def _paint_axes(self, pen: Pen) -> None:
        size = self._text_size
        axes.paint_axes(
            pen, self._cell, self.view.box, self._x, self._y, size, self._theme, self._unit
        )

    def _paint_points(self, shot: Shot, regions: bool, pen: Pen) -> None:
        self.points.paint(pen.within(self.view.box), shot, regions)

    def _paint_marks(self, shot: Shot, centers: Centers, layers: frozenset[str], pen: Pen) -> None:
        pen, theme = pen.within(self.view.box), self._theme
        if "rings" in layers and shot.switchers:
            self.points.paint_rings(pen, shot.switchers())
        if "trails" in layers and shot.trail is not None:
            last = len(shot.trail) - 1
            # Held at the edge of a zoomed view, a trail would run where its center never was.
            placed = self.points.pixels_of if self.panel.zoom else self.points.pinned
            trail = placed(shot.trail[[*_TRAIL_KEPT[last > _TRAIL_KEPT], last]])
            width = self._trail_width(shot)
            # A center that has never moved has no trail to put over its few points.
            still = [
                cluster for cluster in centers.hiding if not np.ptp(trail[:, cluster], 0).any()
            ]
            trail = np.delete(trail, still, axis=1)
            pen.lines(trail.swapaxes(0, 1), theme.ink, width)
            pen.markers(trail.reshape(-1, 2), DISC, width * 1.4, theme.ink)
        if shot.targets is not None:
            self._paint_targets(shot, shot.targets, centers, pen)
        if self.panel.names:
            self._paint_names(shot, centers, pen)
        if "lines" in layers and len(self.panel.data) > MAX_LINES:
            box = self.view.box
            note, size = fit_line(self._words("too-many-for-lines"), self._text_size, box.width / 2)
            plate = box.inset(0, 0, box.width - width_of(note, size) - size, box.height - size * 2)
            pen.rectangle(plate, theme.background)
            pen.text(*plate.middle, note, size, theme.muted, "center")

    def _paint_targets(self, shot: Shot, targets: Floats, centers: Centers, pen: Pen) -> None:
        """A dashed line from each center that went astray to a crossed ring where it belongs."""
        astray = ~np.isnan(targets).any(axis=1)
        places, ink, width = self.points.pinned(targets[astray]), self._theme.ink, 2.4 * self._unit
        radius = self.center_radius(len(shot.styles)) * 0.75
        pen.lines(np.stack([centers.ends[astray], places], axis=1), ink, width, dashes=(2.0, 2.0))
        pen.markers(places, DISC, radius, self._theme.background, ink, width)
        for arm in np.eye(2) * radius * 2.6:
            pen.lines(np.stack([places - arm, places + arm], axis=1), ink, width)

    def _paint_names(self, shot: Shot, centers: Centers, pen: Pen) -> None:
        size, points, box = self._text_size * 0.95, self.points, self.view.box
        seen = [index for index, pixel in enumerate(points.pixels) if box.contains(*pixel)]
        names = [self.panel.names[index] for index in seen]
        halves = np.array([(width_of(name, size) / 2 + 1, size / 2) for name in names])
        radius = points.radius * 1.35
        obstacles = np.vstack([squares(points.pixels, radius), centers.obstacles()])
        if shot.trail is not None:
            stops = np.vstack([points.pinned(shot.trail), centers.ends[None]])
            trail = np.linspace(stops[:-1], stops[1:], 30).reshape(-1, 2)
            obstacles = np.vstack([obstacles, squares(trail, 2)])
        places = label_places(points.pixels[seen], halves, radius + size / 5, obstacles, box)
        for name, (x, y) in zip(names, places, strict=True):
            pen.text(x, y, name, size, self._theme.ink, "center")

    def _trail_width(self, shot: Shot) -> float:
        return max(self.center_radius(len(shot.styles)) / 8, 1.0)

    def _paint_moving(self, shot: Shot, centers: Centers, layers: frozenset[str], pen: Pen) -> None:
        inside = pen.within(self.view.box)
        if "lines" in layers:
            self.points.paint_lines(inside, shot, centers.places)
        if "trails" in layers and shot.trail is not None and shot.origins is not None:
            strokes = np.stack([centers.starts, centers.places], axis=1)
            if self.panel.zoom:
                strokes = strokes[(centers.starts == self.points.pixels_of(shot.origins)).all(1)]
            inside.lines(strokes, self._theme.ink, self._trail_width(shot))
        centers.paint(pen)


def axis_names(projection: Projection, words: Words) -> list[str]:
    if projection.principal:
        shares = enumerate(projection.components[1], 1)
        return [words("component", number=n, share=words.percent(s, 1)) for n, s in shares]
    columns = projection.data.columns
    if columns in (("x", "y"), ("x",)):
        return ["", ""]
    return [column_name(columns[column], words) for column in projection.shown_columns]
