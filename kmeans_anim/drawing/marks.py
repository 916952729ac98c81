"""What is drawn over a plot's points: rings, trails, targets and names."""

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.centers import GlidingCenters
from kmeans_anim.drawing.label_places import label_places, squares
from kmeans_anim.drawing.lettering import fit_line, width_of
from kmeans_anim.drawing.pen import DISC, Pen
from kmeans_anim.drawing.plot_axes import TEXT_SIZE
from kmeans_anim.drawing.points import PlacedPoints
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.story.timeline import Shot

# The iterations that a long trail keeps: its early, large moves, and ever fewer of its tiny ones.
_TRAIL_KEPT = np.unique(np.geomspace(1, 10_001, 150).astype(int)) - 1
# Names keep clear of this many spots along each leg of a trail.
_SPOTS_IN_A_LEG = 30


class Marks:
    """Each method paints one kind of mark, if the `shot` has any."""

    def __init__(
        self, shot: Shot, points: PlacedPoints, centers: GlidingCenters, theme: Theme, unit: float
    ) -> None:
        self._shot = shot
        self._points = points
        self._centers = centers
        self._theme = theme
        self._unit = unit
        self._trail_width = max(centers.radius / 8, 1.0)

    def paint_rings(self, pen: Pen) -> None:
        """Ring the points that have just switched clusters."""
        if self._shot.switchers is None:
            return
        places = self._points.pixels[self._shot.switchers()]
        radius = self._points.radius * 1.35 + 2.6 * self._unit
        width = max(1.0, min(1.6 * self._unit, radius / 5))
        pen.markers(places, DISC, radius, None, self._theme.ink, width)

    def paint_trails(self, pen: Pen) -> None:
        """Join each center's earlier places, with a dot at each."""
        if self._shot.trail is None:
            return
        last = len(self._shot.trail) - 1
        stops = self._shot.trail[[*_TRAIL_KEPT[last > _TRAIL_KEPT], last]]
        # Held at the edge of a zoomed view, a trail would run where its center never was.
        zoomed = self._points.panel.zoom is not None
        trails = self._points.pixels_of(stops) if zoomed else self._points.pinned(stops)
        # A center that has never moved has no trail to put over its few points.
        still = [each for each in self._centers.hiding if _is_one_place(trails[:, each])]
        trails = np.delete(trails, still, axis=1)
        pen.lines(trails.swapaxes(0, 1), self._theme.ink, self._trail_width)
        pen.markers(trails.reshape(-1, 2), DISC, self._trail_width * 1.4, self._theme.ink)

    def paint_growing_trails(self, pen: Pen) -> None:
        """The last leg of each trail, as far as its center has come."""
        origins = self._shot.origins
        if self._shot.trail is None or origins is None:
            return
        starts = self._centers.starts
        legs = np.stack([starts, self._centers.places], axis=1)
        if self._points.panel.zoom:
            starts_in_view = (starts == self._points.pixels_of(origins)).all(axis=1)
            legs = legs[starts_in_view]
        pen.lines(legs, self._theme.ink, self._trail_width)

    def paint_targets(self, pen: Pen) -> None:
        """A dashed line from each center that went astray to a crossed ring where it belongs."""
        if self._shot.targets is None:
            return
        astray = ~np.isnan(self._shot.targets).any(axis=1)
        targets = self._points.pinned(self._shot.targets[astray])
        ink = self._theme.ink
        width = 2.4 * self._unit
        radius = self._centers.radius * 0.75
        ways = np.stack([self._centers.ends[astray], targets], axis=1)
        pen.lines(ways, ink, width, dashes=(2.0, 2.0))
        pen.markers(targets, DISC, radius, self._theme.background, ink, width)
        for arm in np.eye(2) * radius * 2.6:
            pen.lines(np.stack([targets - arm, targets + arm], axis=1), ink, width)

    def paint_names(self, pen: Pen) -> None:
        """Write each point's name beside it, clear of the points, the centers and the trails."""
        points = self._points
        if not points.panel.names:
            return
        box = points.view.box
        size = TEXT_SIZE * self._unit * 0.95
        in_view = [row for row, pixel in enumerate(points.pixels) if box.contains(*pixel)]
        names = [points.panel.names[row] for row in in_view]
        halves = np.array([(width_of(name, size) / 2 + 1, size / 2) for name in names])
        radius = points.radius * 1.35
        obstacles = np.vstack(
            [squares(points.pixels, radius), self._centers.obstacles(), self._trail_obstacles()]
        )
        places = label_places(points.pixels[in_view], halves, radius + size / 5, obstacles, box)
        for name, (x, y) in zip(names, places, strict=True):
            pen.text(x, y, name, size, self._theme.ink, "center")

    def paint_note(self, pen: Pen, note: str) -> None:
        """Write on a plate in the plot's top left corner."""
        box = self._points.view.box
        note, size = fit_line(note, TEXT_SIZE * self._unit, box.width / 2)
        plate = box.inset(0, 0, box.width - width_of(note, size) - size, box.height - size * 2)
        pen.rectangle(plate, self._theme.background)
        pen.text(*plate.middle, note, size, self._theme.muted, "center")

    def _trail_obstacles(self) -> Floats:
        if self._shot.trail is None:
            return np.empty((0, 4))
        stops = np.vstack([self._points.pinned(self._shot.trail), [self._centers.ends]])
        spots = np.linspace(stops[:-1], stops[1:], _SPOTS_IN_A_LEG).reshape(-1, 2)
        return squares(spots, 2)


def _is_one_place(places: Floats) -> bool:
    return bool((places == places[0]).all())
