"""A panel's numbered centers, part of the way through a glide."""

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.label_places import label_places, squares
from kmeans_anim.drawing.pen import DISC, Pen
from kmeans_anim.drawing.points import Points
from kmeans_anim.drawing.theme import Theme, shape
from kmeans_anim.story.timeline import Shot

SMALLEST_NUMBER = 7.0
_HALO = 1.17
# A center that is drawn as a ring has its number on a badge, of this share of its size.
_BADGE = 0.72
# With more centers than this, repainting the whole panel is quicker than each center's box.
_MAX_SWEEPS = 16


class Centers:
    """A disc would hide a named point, or most of a tight cluster; there a center is a ring."""

    def __init__(
        self, shot: Shot, eased: float, points: Points, radius: float, theme: Theme
    ) -> None:
        self._shot, self._points, self._radius, self._theme = shot, points, radius, theme
        self._badge = max(radius * _BADGE, min(radius, 0.82 * SMALLEST_NUMBER))
        self.ends = points.pinned(shot.centers)
        self._beyond = points.pixels_of(shot.centers) - self.ends
        self.starts = self.ends.copy()
        self._radii = np.full(len(shot.centers), radius)
        if shot.origins is not None:
            self.starts[: len(shot.origins)] = points.pinned(shot.origins)
            self._radii[len(shot.origins) :] *= eased
        # Moves finer than half a pixel cannot be seen, but would each cost a frame.
        self.places = np.round((self.starts + (self.ends - self.starts) * eased) * 2) / 2
        arrived = np.abs(self.places - self.ends).max(axis=1, initial=0) < 1
        self.hiding = points.clusters_under_centers(shot, radius * _HALO)
        tight = [cluster for cluster in self.hiding if arrived[cluster]]
        self._rings = [*range(len(self.ends))] if points.panel.names else tight
        if points.panel.projection.kind == "line":
            # There the centers run below the points.
            self._rings = []
        self.key = (self.places.tobytes(), self._radii.tobytes(), self._rings)

    def sweeps(self, cell: Box) -> list[Box]:
        """The boxes that the centers keep to, all through the glide."""
        if len(self.starts) > _MAX_SWEEPS or self.hiding or self._rings or self._beyond.any():
            return [cell]
        journeys, margin = np.stack([self.starts, self.ends]), self._radius * self._reach + 3
        corners = np.hstack([journeys.min(axis=0) - margin, journeys.max(axis=0) + margin])
        return [Box(*box) for box in corners.clip(cell[:2] * 2, cell[2:] * 2).astype(int).tolist()]

    def obstacles(self) -> Floats:
        """What names must keep clear of, once the centers have arrived."""
        badges = squares(self._badges(), self._badge)
        return np.vstack([squares(self.ends, self._radius * _HALO), badges])

    def paint(self, pen: Pen) -> None:
        theme = self._theme
        badges = dict(zip(self._rings, self._badges() - self.ends[self._rings], strict=True))
        for cluster, place in enumerate(self.places):
            radius, style = self._radii[cluster], self._shot.styles[cluster]
            if self._beyond[cluster].any():
                pen.polygon(_arrowhead(self._beyond[cluster], radius) + place, theme.ink)
            if cluster in badges:
                pen.disc(place[0], place[1], radius, None, theme.ink, radius / 3.2)
                pen.disc(place[0], place[1], radius, None, theme.colour(style), radius / 6)
                place, radius = (
                    place + badges[cluster] * radius / self._radius,
                    radius * self._badge / self._radius,
                )
            self._paint_numbered(pen, cluster, place[0], place[1], radius)

    @property
    def _reach(self) -> float:
        return 2.4 if self._theme.black_and_white else _HALO

    def _paint_numbered(self, pen: Pen, cluster: int, x: float, y: float, radius: float) -> None:
        theme, style = self._theme, self._shot.styles[cluster]
        colour, edge, outline = theme.fill(style), max(radius / 6.5, 1.0), DISC
        size = number_size(cluster, radius)
        if theme.black_and_white:
            # With no colours, only its shape ties a center to its points.
            outline, radius = shape(style), radius * 1.1
        # The halo lifts a center off the points of its own colour.
        pen.disc(x, y, radius * _HALO, theme.background, outline=outline)
        pen.disc(x, y, radius, colour, theme.ink, edge, outline=outline)
        if size >= SMALLEST_NUMBER:
            pen.text(x, y, str(cluster), size, theme.lettering_on(colour), "center", bold=True)

    def _badges(self) -> Floats:
        rings, points = self.ends[self._rings], self._points
        if not len(rings):
            return rings
        obstacles = np.vstack([squares(points.pixels, points.radius), squares(self.ends, 1)])
        halves = np.full(rings.shape, self._badge)
        return label_places(rings, halves, self._radius, obstacles, points.view.box)


def number_size(cluster: int, radius: float) -> float:
    """The size at which a cluster's number fits in a disc."""
    return radius * (1.25, 1.05, 0.78)[len(str(cluster)) - 1]


def _arrowhead(direction: Floats, radius: float) -> Floats:
    """A triangle that points from a center's rim to where the center really is."""
    angles = np.arctan2(direction[1], direction[0]) + np.array([-0.45, 0, 0.45])
    reach = radius * np.array([[1.35], [2.1], [1.35]])
    corners: Floats = reach * np.column_stack([np.cos(angles), np.sin(angles)])
    return corners
