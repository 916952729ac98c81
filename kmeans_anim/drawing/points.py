"""A panel's points at their pixels, and the painting of them and of their regions."""

import math
from typing import NamedTuple

import numpy as np
from matplotlib.path import Path

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.drawing.density import Density
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.pen import DISC, Pen
from kmeans_anim.drawing.regions import region_polygons
from kmeans_anim.drawing.theme import TINT, Colour, Theme, shape
from kmeans_anim.drawing.viewport import Viewport
from kmeans_anim.story.timeline import DISTANCE_RANKS, NO_GROUP, Panel, Shot

# Above these counts points are drawn by density. A page repeats every marker, so it turns sooner.
MAX_MARKERS = 20_000
MAX_VECTOR_MARKERS = 2_500
# Above this count a dot of density is as small as it can be.
_MAX_LARGE_DOTS = 100_000
# Groups take turns, this many points at a time, so that none is always on top.
_POINTS_IN_A_TURN = 400
# A center hides its cluster if it covers this share of it, and no other center is within so many
# radii. Larger data is not searched for such clusters.
_NEARLY_ALL = 0.8
_ALONE = 4
_MAX_SEARCHED = 20_000


class _GroupMarker(NamedTuple):
    """How the points of one group look."""

    shape: Path
    # As a share of the usual radius.
    scale: float
    fill: Colour
    edge: Colour | None = None


class PlacedPoints:
    """A panel's points at their pixels, ready to be painted in any shot's colours."""

    def __init__(self, panel: Panel, view: Viewport, theme: Theme, unit: float) -> None:
        self.panel = panel
        self.view = view
        self.pixels = view.to_pixels(panel.points)
        self.radius = _marker_radius(self.pixels, view.box, unit)
        self._theme = theme
        self._unit = unit
        # The rows that get a marker, and the count that decides between markers and density.
        self._drawn: Ints | slice = slice(None)
        self._count = len(self.pixels)
        if panel.zoom:
            self._drawn = rows_within(self.pixels, view.box.shrunk(-2 * self.radius))
            # Closer up, a crowd comes apart into markers.
            if len(self._drawn) <= MAX_VECTOR_MARKERS:
                self._count = len(self._drawn)
        self._density_by_scale: dict[int, Density] = {}
        self._searched_shot: Shot | None = None
        self._hidden_clusters: list[int] = []

    def pixels_of(self, places: Floats) -> Floats:
        """Where places in the data's units fall, in view or not."""
        return self.view.to_pixels(self.panel.projection.apply(places))

    def pinned(self, places: Floats) -> Floats:
        """Like `pixels_of`, but a place out of view is held just inside the edge."""
        return self.view.pinned(self.panel.projection.apply(places))

    def clusters_under_centers(self, shot: Shot, radius: float) -> list[int]:
        """The clusters that a disc at the center would all but cover, and that stand alone."""
        # Every frame of a glide asks the same.
        if shot is not self._searched_shot:
            self._searched_shot = shot
            self._hidden_clusters = self._find_hidden_clusters(shot, radius)
        return self._hidden_clusters

    def paint(self, pen: Pen, shot: Shot, regions: bool) -> None:
        """Paint the points in the shot's colours, over their tinted `regions` if asked."""
        polygons = self._region_polygons(shot)
        crowded = self._count > (MAX_VECTOR_MARKERS if pen.is_vector else MAX_MARKERS)
        if crowded and not self._theme.transparent:
            self._paint_through_mask(pen, shot, polygons, regions)
            return
        if regions:
            self._paint_tinted_regions(pen, shot, polygons)
        if crowded:
            image = self._density(pen).unmasked(self._groups(shot), self._group_colours(shot))
            pen.image(self.view.box, image)
        else:
            self._paint_markers(pen, shot)

    def _find_hidden_clusters(self, shot: Shot, radius: float) -> list[int]:
        if shot.colouring.regions is None or len(self.pixels) > _MAX_SEARCHED:
            return []
        k = len(shot.centers)
        labels = self._groups(shot)
        centers = self.pixels_of(shot.centers)
        gaps = np.hypot(*(self.pixels - centers[labels]).T)
        covered = np.bincount(labels[gaps < radius], minlength=k)
        sizes = np.bincount(labels, minlength=k)
        # Among close neighbours, a number set beside its center would seem to be another's.
        close = np.linalg.norm(centers[:, None] - centers, axis=2) < _ALONE * radius
        alone = close.sum(axis=1) == 1
        return np.flatnonzero((covered > _NEARLY_ALL * sizes) & alone).tolist()

    def _groups(self, shot: Shot) -> Ints:
        if shot.colouring.groups is None:
            return np.full(len(self.pixels), NO_GROUP)
        return shot.colouring.groups()

    def _region_polygons(self, shot: Shot) -> list[Floats]:
        centers = shot.colouring.regions
        projection = self.panel.projection
        # The true regions of many columns have no borders in a flat view.
        if centers is None or projection.kind == "flattened":
            return []
        return region_polygons(projection.apply(centers), projection.spread, self.view)

    def _paint_tinted_regions(self, pen: Pen, shot: Shot, polygons: list[Floats]) -> None:
        theme = self._theme
        if theme.transparent:
            # The slide shows through the tint. In black and white there is none.
            colours = [theme.colour(style) for style in shot.styles]
            _fill_regions(pen, polygons, colours, 0.0 if theme.black_and_white else TINT)
        else:
            _fill_regions(pen, polygons, [theme.tint(style) for style in shot.styles])
        width = 1.4 if theme.black_and_white else 2.2
        _rule_borders(pen, polygons, theme.border, width * self._unit)

    def _paint_markers(self, pen: Pen, shot: Shot) -> None:
        pixels = self.pixels[self._drawn]
        if shot.colouring.groups is None:
            pen.markers(pixels, DISC, self.radius * 0.92, self._theme.grey)
            return
        groups = shot.colouring.groups()[self._drawn]
        markers = self._group_markers(shot)
        members = {group: pixels[groups == group] for group in np.unique(groups).tolist()}
        largest = max((len(places) for places in members.values()), default=0)
        turns = math.ceil(largest / _POINTS_IN_A_TURN)
        for turn in range(turns):
            for group in np.roll(list(members), turn).tolist():
                self._stamp(pen, members[group][turn::turns], markers[group])

    def _stamp(self, pen: Pen, places: Floats, marker: _GroupMarker) -> None:
        radius = self.radius * marker.scale
        edge_width = radius / 4 if marker.edge else 0.0
        pen.markers(places, marker.shape, radius, marker.fill, marker.edge, edge_width)

    def _group_markers(self, shot: Shot) -> list[_GroupMarker]:
        """A marker for each group, and a last one for NO_GROUP."""
        theme = self._theme
        if shot.colouring.kind == "distances":
            ranks = range(DISTANCE_RANKS)
            markers = [
                _GroupMarker(DISC, 0.55 + 0.2 * rank, theme.distance_shade(rank)) for rank in ranks
            ]
        else:
            markers = [
                _GroupMarker(shape(style), 1.0, theme.fill(style), theme.edge(style))
                for style in shot.styles
            ]
        grey_edge = theme.ink if theme.black_and_white else None
        return [*markers, _GroupMarker(DISC, 0.7, theme.grey, grey_edge)]

    def _group_colours(self, shot: Shot) -> list[Colour]:
        """A colour for each group of a crowd, and a last one for NO_GROUP."""
        theme = self._theme
        if shot.colouring.kind == "distances":
            return [*map(theme.distance_shade, range(DISTANCE_RANKS)), theme.grey]
        return [*map(theme.colour, shot.styles), theme.grey]

    def _paint_through_mask(
        self, pen: Pen, shot: Shot, polygons: list[Floats], regions: bool
    ) -> None:
        """Paint solid colours, and mask them wherever there is no point."""
        box = self.view.box
        density = self._density(pen)
        colours = self._group_colours(shot)
        # A viewer rounds a page's edges its own way, and solid colour must not peep past the mask.
        under = pen.within(box.shrunk(1))
        _fill_regions(under, polygons, colours)
        if regions:
            _rule_borders(under, polygons, self._theme.ink, self._unit)
        regions_give_the_colours = shot.colouring.kind == "nearest" and polygons
        if shot.colouring.groups is None:
            under.rectangle(box, self._theme.grey)
        elif not regions_give_the_colours:
            image = density.coloured(self._groups(shot), colours, see_through=bool(polygons))
            under.image(box, image)
        tint = TINT if regions and polygons else 0.0
        pen.image(box, density.mask(self._theme.background, tint))

    def _density(self, pen: Pen) -> Density:
        scale = pen.image_scale
        if scale not in self._density_by_scale:
            radius = self.radius if len(self.pixels) <= _MAX_LARGE_DOTS else max(1.0, self._unit)
            self._density_by_scale[scale] = Density(self.pixels, self.view.box, radius, scale)
        return self._density_by_scale[scale]


def _marker_radius(pixels: Floats, box: Box, unit: float) -> float:
    """Markers shrink as there are more of them, and as they huddle in a part of the plot."""
    covered = np.ptp(pixels[:, 0]) * np.ptp(pixels[:, 1]) if len(pixels) else 0
    area = max(covered, 0.4 * box.width * box.height)
    spacing = math.sqrt(area / max(len(pixels), 1))
    smallest = max(1.25 * unit, 1.0)
    return max(min(0.175 * spacing, 8 * unit), smallest)


def rows_within(pixels: Floats, box: Box) -> Ints:
    x, y = pixels.T
    return np.flatnonzero((x >= box.left) & (x <= box.right) & (y >= box.top) & (y <= box.bottom))


def _fill_regions(
    pen: Pen, polygons: list[Floats], fills: list[Colour], opacity: float = 1.0
) -> None:
    for polygon, fill in zip(polygons, fills, strict=False):
        if len(polygon):
            pen.polygon(polygon, fill, smooth=pen.is_vector, opacity=opacity)


def _rule_borders(pen: Pen, polygons: list[Floats], colour: Colour, width: float) -> None:
    shown = [polygon for polygon in polygons if len(polygon)]
    if len(shown) > 1:
        edges = [np.stack([polygon, np.roll(polygon, 1, axis=0)], axis=1) for polygon in shown]
        pen.lines(np.concatenate(edges), colour, width)
