"""Draws a panel's points and regions, and the rings and lines that belong to points."""

import math

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.drawing.density import Density
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.pen import DISC, Pen
from kmeans_anim.drawing.regions import region_polygons
from kmeans_anim.drawing.theme import TINT, Colour, Theme, mix, shape
from kmeans_anim.drawing.viewport import Viewport
from kmeans_anim.story.timeline import WEIGHT_RANKS, Panel, Shot

# Above these counts points are drawn by density. A page repeats every marker, so it turns sooner.
MAX_MARKERS = 20_000
MAX_VECTOR_MARKERS = 2_500
MAX_LINES = 20_000
# Groups take turns, this many points at a time, so that none is always on top.
_TURN = 400
_MAX_SEARCHED = 20_000
_NEARLY_ALL = 0.8
_ALONE = 4


def marker_radius(pixels: Floats, box: Box, unit: float) -> float:
    """Markers shrink as there are more of them, and as they huddle in a part of the plot."""
    covered = math.prod(np.ptp(axis) for axis in pixels.T) if len(pixels) else 0
    area = max(covered, 0.4 * box.width * box.height)
    return max(min(0.175 * math.sqrt(area / max(len(pixels), 1)), 8 * unit), 1.25 * unit, 1.0)


class Points:
    def __init__(self, panel: Panel, view: Viewport, theme: Theme, unit: float) -> None:
        self.panel, self.view, self._theme, self._unit = panel, view, theme, unit
        self.pixels = view.to_pixels(panel.points)
        self.radius = marker_radius(self.pixels, view.box, unit)
        self._densities: dict[int, Density] = {}
        self._hidden: tuple[Shot | None, list[int]] = (None, [])
        self._seen: Ints | slice = slice(None)
        self._crowd = len(self.pixels)
        if panel.zoom:
            (x, y), box = self.pixels.T, view.box.inset(*[-2 * self.radius] * 4)
            seen = (x >= box.left) & (x <= box.right) & (y >= box.top) & (y <= box.bottom)
            self._seen = np.flatnonzero(seen)
            # Closer up, a crowd comes apart into markers.
            if len(self._seen) <= MAX_VECTOR_MARKERS:
                self._crowd = len(self._seen)

    def pixels_of(self, places: Floats) -> Floats:
        """Where places in the data's units fall, in view or not."""
        return self.view.to_pixels(self.panel.projection.apply(places))

    def pinned(self, places: Floats) -> Floats:
        return self.view.pinned(self.panel.projection.apply(places))

    def clusters_under_centers(self, shot: Shot, radius: float) -> list[int]:
        """The clusters that a disc at the center would all but cover, and that stand alone."""
        groups, k = shot.colouring.groups, len(shot.centers)
        if not groups or shot.colouring.regions is None or len(self.pixels) > _MAX_SEARCHED:
            return []
        # Every frame of a glide asks the same.
        if self._hidden[0] is not shot:
            labels = groups()
            centers = self.pixels_of(shot.centers)
            gaps = np.hypot(*(self.pixels - centers[labels]).T)
            covered, sizes = np.bincount(labels, gaps < radius, k), np.bincount(labels, None, k)
            # Among close neighbours, a number set beside its center would seem to be another's.
            close = np.linalg.norm(centers[:, None] - centers, axis=2) < _ALONE * radius
            hidden = (covered > _NEARLY_ALL * sizes) & (close.sum(axis=1) == 1)
            self._hidden = shot, np.flatnonzero(hidden).tolist()
        return self._hidden[1]

    def paint(self, pen: Pen, shot: Shot, regions: bool) -> None:
        centers, projection, theme = shot.colouring.regions, self.panel.projection, self._theme
        polygons = []
        # The true regions of many columns have no borders in a flat view.
        if centers is not None and projection.kind != "flat":
            polygons = region_polygons(projection.apply(centers), projection.spread, self.view)
        if self._crowd > (MAX_VECTOR_MARKERS if pen.is_vector else MAX_MARKERS):
            self._paint_density(pen, shot, polygons, regions)
            return
        if regions:
            tints = [theme.tint(style) for style in shot.styles]
            border = (theme.grey, 1.4) if theme.black_and_white else (theme.background, 2.2)
            self._paint_regions(pen, polygons, tints, *border)
        self._paint_markers(pen, shot)

    def paint_rings(self, pen: Pen, switchers: Ints) -> None:
        radius = self.radius * 1.35 + 2.6 * self._unit
        width = max(1.0, min(1.6 * self._unit, radius / 5))
        pen.markers(self.pixels[switchers], DISC, radius, None, self._theme.ink, width)

    def paint_lines(self, pen: Pen, shot: Shot, centers: Floats) -> None:
        groups = shot.colouring.groups
        if groups is None or shot.colouring.kind == "weights" or len(self.pixels) > MAX_LINES:
            return
        labels = groups()
        width = min(1.3 * self._unit, self.radius / 5)
        for cluster, center in enumerate(centers):
            members = self.pixels[labels == cluster]
            strokes = np.stack([members, np.broadcast_to(center, members.shape)], axis=1)
            colour = mix(self._theme.background, self._theme.colour(shot.styles[cluster]), 0.7)
            pen.lines(strokes, colour, width)

    def _paint_regions(
        self, pen: Pen, polygons: list[Floats], fills: list[Colour], border: Colour, width: float
    ) -> None:
        shown = [(each, fill) for each, fill in zip(polygons, fills, strict=False) if len(each)]
        for polygon, fill in shown:
            pen.polygon(polygon, fill, smooth=pen.is_vector)
        if width and len(shown) > 1:
            edges = [np.stack([each, np.roll(each, 1, axis=0)], axis=1) for each, _ in shown]
            pen.lines(np.concatenate(edges), border, width * self._unit)

    def _group_colours(self, shot: Shot) -> list[Colour]:
        """A colour for each group, and a last one for points in none."""
        theme = self._theme
        if shot.colouring.kind == "weights":
            return [*map(theme.weight, range(WEIGHT_RANKS)), theme.grey]
        return [*map(theme.colour, shot.styles), theme.grey]

    def _paint_markers(self, pen: Pen, shot: Shot) -> None:
        colouring, pixels = shot.colouring, self.pixels[self._seen]
        if colouring.groups is None:
            pen.markers(pixels, DISC, self.radius * 0.92, self._theme.grey)
            return
        groups, colours = colouring.groups()[self._seen], self._group_colours(shot)
        edge = None
        if colouring.kind == "weights":
            markers = [(DISC, 0.55 + 0.2 * rank) for rank in range(WEIGHT_RANKS)]
        else:
            markers = [(shape(style), 1.0) for style in shot.styles]
            colours[:-1], edge = map(self._theme.fill, shot.styles), self._theme.outline
        markers.append((DISC, 0.7))
        present = np.unique(groups).tolist()
        members = [pixels[groups == group] for group in present]
        turns = math.ceil(max(map(len, members), default=0) / _TURN)
        for turn in range(turns):
            for index in np.roll(np.arange(len(present)), turn):
                marker, scale = markers[present[index]]
                places = members[index][turn::turns]
                radius = self.radius * scale
                pen.markers(
                    places, marker, radius, colours[present[index]], edge, radius / 4 * bool(edge)
                )

    def _paint_density(self, pen: Pen, shot: Shot, polygons: list[Floats], regions: bool) -> None:
        box, theme, colouring = self.view.box, self._theme, shot.colouring
        if pen.image_scale not in self._densities:
            radius = self.radius if len(self.pixels) <= 100_000 else max(1.0, self._unit)
            self._densities[pen.image_scale] = Density(self.pixels, box, radius, pen.image_scale)
        density, colours = self._densities[pen.image_scale], self._group_colours(shot)
        # A viewer rounds a page's edges its own way, and solid colour must not peep past the veil.
        under = pen.within(box.inset(1, 1, 1, 1))
        if colouring.groups is None:
            under.rectangle(box, theme.grey)
        else:
            self._paint_regions(under, polygons, colours, theme.ink, 1.0 if regions else 0.0)
            if colouring.kind != "nearest" or not polygons:
                groups = colouring.groups()
                under.image(box, density.painted(groups, colours, see_through=bool(polygons)))
        pen.image(box, density.veil(theme.background, TINT if regions and polygons else 0.0))
