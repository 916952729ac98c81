"""A panel's numbered centers, part of the way through a glide."""

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.drawing.viewport import Viewport
from kmeans_anim.story.timeline import Shot

SMALLEST_NUMBER = 7.0
_HALO = 1.17
# With more centers than this, repainting the whole panel is quicker than each center's box.
_MAX_SWEEPS = 16


class Centers:
    def __init__(
        self, shot: Shot, eased: float, view: Viewport, radius: float, theme: Theme
    ) -> None:
        self._shot, self._view, self._radius, self._theme = shot, view, radius, theme
        self._ends = view.pinned(shot.centers)
        self._beyond = view.to_pixels(shot.centers) - self._ends
        self.starts = self._ends.copy()
        self._radii = np.full(len(shot.centers), radius)
        if shot.origins is not None:
            self.starts[: len(shot.origins)] = view.pinned(shot.origins)
            self._radii[len(shot.origins) :] *= eased
        # Steps finer than half a pixel cannot be seen, but would each cost a frame.
        self.places = np.round((self.starts + (self._ends - self.starts) * eased) * 2) / 2
        arrived = np.abs(self.places - self._ends).max(axis=1, initial=0) < 1
        self._ringing = [cluster for cluster in shot.lone if arrived[cluster]]
        self.key = (self.places.tobytes(), self._radii.tobytes(), self._ringing)

    def sweeps(self, cell: Box) -> list[Box]:
        """The boxes that the centers keep to, all through the glide."""
        if len(self.starts) > _MAX_SWEEPS or self._shot.lone or self._beyond.any():
            return [cell]
        journeys, margin = np.stack([self.starts, self._ends]), self._radius * _HALO + 3
        corners = np.hstack([journeys.min(axis=0) - margin, journeys.max(axis=0) + margin])
        return [Box(*box) for box in corners.clip(cell[:2] * 2, cell[2:] * 2).astype(int).tolist()]

    def paint(self, pen: Pen) -> None:
        theme = self._theme
        for cluster, (x, y) in enumerate(self.places.tolist()):
            radius, colour = self._radii[cluster], theme.colour(self._shot.styles[cluster])
            edge, ink = max(radius / 6.5, 1.0), theme.lettering_on(colour)
            if self._beyond[cluster].any():
                pen.polygon(_arrowhead(self._beyond[cluster], radius) + np.array([x, y]), theme.ink)
            if cluster in self._ringing:
                # A disc would hide the point, which is often the outlier under discussion.
                pen.disc(x, y, radius, None, theme.ink, edge)
                x, ink = x + radius * (2 if x < self._view.box.middle[0] else -2), theme.ink
            else:
                # The halo lifts a center off the points of its own colour.
                pen.disc(x, y, radius * _HALO, theme.background)
                pen.disc(x, y, radius, colour, theme.ink, edge)
            size = radius * (1.25, 1.05, 0.78)[len(str(cluster)) - 1]
            if size >= SMALLEST_NUMBER:
                pen.text(x, y, str(cluster), size, ink, "center", bold=True)


def _arrowhead(direction: Floats, radius: float) -> Floats:
    """A triangle that points from a center's rim to where the center really is."""
    angles = np.arctan2(direction[1], direction[0]) + np.array([-0.45, 0, 0.45])
    reach = radius * np.array([[1.35], [2.1], [1.35]])
    corners: Floats = reach * np.column_stack([np.cos(angles), np.sin(angles)])
    return corners
