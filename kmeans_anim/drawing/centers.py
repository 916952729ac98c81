"""A panel's numbered centers, part of the way through a glide."""

import math

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.label_places import label_places, squares
from kmeans_anim.drawing.pen import DISC, Pen
from kmeans_anim.drawing.points import PlacedPoints
from kmeans_anim.drawing.theme import Theme, shape
from kmeans_anim.story.timeline import Shot

# In pixels. A smaller number could not be read, and is left out.
SMALLEST_NUMBER = 7.0
# In radii: the halo that lifts a center off the points of its own colour, the farthest corner of
# a center that has its cluster's shape, and the badge that holds a hollow center's number.
_HALO = 1.17
_SHAPE_REACH = 2.4
_BADGE = 0.72
_NUMBER_SIZE_BY_DIGITS = {1: 1.25, 2: 1.05, 3: 0.78}
# With more centers than this, repainting the whole panel is quicker than each center's box.
_MAX_SWEPT_BOXES = 16


class GlidingCenters:
    """A shot's centers in pixels: they glide from `starts` to `ends`, and are now at `places`.

    A center is a disc. Where that would hide a named point, or most of a tight cluster, it is
    hollow, with its number on a badge beside it.
    """

    def __init__(
        self,
        shot: Shot,
        eased: float,
        points: PlacedPoints,
        radius: float,
        theme: Theme,
        numbered: bool,
        least_text: float,
    ) -> None:
        self.radius = radius
        self._eased = eased
        self._styles = shot.styles
        self._points = points
        self._theme = theme
        self._numbered = numbered
        readable_radius = 0.82 * max(SMALLEST_NUMBER, least_text)
        self._badge_radius = max(radius * _BADGE, min(radius, readable_radius))

        self.ends = points.pinned(shot.centers)
        # From where a center is held at the plot's edge to where it really is.
        self._out_of_view = points.pixels_of(shot.centers) - self.ends
        self.starts = self.ends.copy()
        self._radii = np.full(len(shot.centers), radius)
        if shot.origins is not None:
            old = len(shot.origins)
            self.starts[:old] = points.pinned(shot.origins)
            self._radii[old:] *= eased
        # Moves finer than half a pixel cannot be seen, but would each cost a frame.
        self.places = np.round((self.starts + (self.ends - self.starts) * eased) * 2) / 2

        self.hiding = points.clusters_under_centers(shot, radius * _HALO)
        self._hollow = self._hollow_centers()
        self.key = (self.places.tobytes(), self._radii.tobytes(), self._hollow)

    def in_hops(self, length: float) -> Floats:
        """Like `places`, but all move together in equal hops, no longer than `length`."""
        longest_way = np.hypot(*(self.ends - self.starts).T).max(initial=0)
        hops = max(1, math.ceil(longest_way / length))
        share = round(self._eased * hops) / hops
        places: Floats = self.starts * (1 - share) + self.ends * share
        return places

    def swept_boxes(self, cell: Box) -> list[Box]:
        """The boxes that the centers keep to, all through the glide."""
        has_extras = self.hiding or self._hollow or self._out_of_view.any()
        if has_extras or len(self.ends) > _MAX_SWEPT_BOXES:
            return [cell]
        margin = self.radius * (_SHAPE_REACH if self._theme.black_and_white else _HALO) + 3
        top_lefts = np.minimum(self.starts, self.ends) - margin
        bottom_rights = np.maximum(self.starts, self.ends) + margin
        corners = np.stack([top_lefts, bottom_rights], axis=1)
        inside = corners.clip(cell.top_left, cell.bottom_right).astype(int)
        return [Box(*edges) for edges in inside.reshape(-1, 4).tolist()]

    def obstacles(self) -> Floats:
        """What names must keep clear of, once the centers have arrived."""
        discs = squares(self.ends, self.radius * _HALO)
        badges = squares(self._badge_places(), self._badge_radius)
        return np.vstack([discs, badges])

    def badges(self) -> dict[int, Floats]:
        """Where each hollow center has its number, once it has arrived."""
        if not self._numbered:
            return {}
        return dict(zip(self._hollow, self._badge_places(), strict=True))

    def paint(self, pen: Pen) -> None:
        to_badges = self._badge_places() - self.ends[self._hollow]
        for cluster, place in enumerate(self.places):
            radius = self._radii[cluster]
            if self._out_of_view[cluster].any():
                arrowhead = _arrowhead(self._out_of_view[cluster], radius)
                pen.polygon(arrowhead + place, self._theme.ink)
            if cluster in self._hollow:
                self._paint_hollow(pen, cluster, to_badges[self._hollow.index(cluster)])
            else:
                self._paint_disc(pen, cluster, place, radius)

    def _hollow_centers(self) -> list[int]:
        panel = self._points.panel
        # On a number line the centers run below the points.
        if panel.projection.kind == "line":
            return []
        if panel.names:
            return list(range(len(self.ends)))
        arrived = np.abs(self.places - self.ends).max(axis=1, initial=0) < 1
        return [cluster for cluster in self.hiding if arrived[cluster]]

    def _paint_hollow(self, pen: Pen, cluster: int, to_badge: Floats) -> None:
        place = self.places[cluster]
        radius = self._radii[cluster]
        colour = self._theme.colour(self._styles[cluster])
        pen.disc(place[0], place[1], radius, None, self._theme.ink, radius / 3.2)
        pen.disc(place[0], place[1], radius, None, colour, radius / 6)
        if self._numbered:
            grown = radius / self.radius
            self._paint_disc(pen, cluster, place + to_badge * grown, self._badge_radius * grown)

    def _paint_disc(self, pen: Pen, cluster: int, place: Floats, radius: float) -> None:
        theme = self._theme
        style = self._styles[cluster]
        x, y = place
        fill = theme.fill(style)
        rim_width = max(radius / 6.5, 1.0)
        size = number_size(cluster, radius)
        outline = DISC
        if theme.black_and_white:
            # With no colours, only its shape ties a center to its points.
            outline = shape(style)
            radius *= 1.1
        pen.disc(x, y, radius * _HALO, theme.background, outline=outline)
        pen.disc(x, y, radius, fill, theme.ink, rim_width, outline=outline)
        if self._numbered and size >= SMALLEST_NUMBER:
            pen.text(x, y, str(cluster), size, theme.lettering_on(fill), "center", bold=True)

    def _badge_places(self) -> Floats:
        """Where the hollow centers' badges go, once they have arrived."""
        anchors = self.ends[self._hollow]
        if not self._hollow:
            return anchors
        points = self._points
        obstacles = np.vstack([squares(points.pixels, points.radius), squares(self.ends, 1)])
        halves = np.full(anchors.shape, self._badge_radius)
        return label_places(anchors, halves, self.radius, obstacles, points.view.box)


def number_size(cluster: int, radius: float) -> float:
    """The size at which a cluster's number fits in a disc."""
    return radius * _NUMBER_SIZE_BY_DIGITS[len(str(cluster))]


def _arrowhead(direction: Floats, radius: float) -> Floats:
    """A triangle that points from a center's rim to where the center really is."""
    angles = np.arctan2(direction[1], direction[0]) + np.array([-0.45, 0, 0.45])
    reach = radius * np.array([[1.35], [2.1], [1.35]])
    corners: Floats = reach * np.column_stack([np.cos(angles), np.sin(angles)])
    return corners
