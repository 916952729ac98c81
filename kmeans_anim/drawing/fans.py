"""A line from each point to its own center, so that each cluster is a fan.

Drawing lines one by one is slow. So thousands of them are counted into pixels instead, and follow
a gliding center in a few hops, which the center's own disc hides.
"""

import numpy as np

from kmeans_anim.arrays import Bytes, Floats, Ints
from kmeans_anim.drawing.centers import GlidingCenters
from kmeans_anim.drawing.density import looked_up
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.points import PlacedPoints, rows_within
from kmeans_anim.drawing.theme import Colour, Theme, mix
from kmeans_anim.story.timeline import Shot

MAX_LINES = 20_000
# More lines than this merge into solid fans.
_MANY_LINES = 1_000
# The longest hop, in radii of a center.
_HOP = 0.6
# How much of a cluster's colour its lines have.
_STRENGTH = 0.7
# A pixel that this many lines cross is solid, however thin they are.
_SOLID = 4


class Fans:
    def __init__(
        self, shot: Shot, points: PlacedPoints, centers: GlidingCenters, theme: Theme, unit: float
    ) -> None:
        self._shot = shot
        self._points = points
        self._theme = theme
        self._width = min(1.3 * unit, points.radius / 5)
        self._are_many = len(points.pixels) > _MANY_LINES
        # Where the lines of each cluster meet.
        self._hubs = centers.in_hops(_HOP * centers.radius) if self._are_many else centers.places
        self.key = self._hubs.tobytes()

    def paint(self, pen: Pen) -> None:
        pixels = self._points.pixels
        labels = self._shot.colouring.labels() if len(pixels) <= MAX_LINES else None
        if labels is None:
            return
        box = self._points.view.box
        pen = pen.within(box)
        theme = self._theme
        colours = [mix(theme.background, theme.colour(s), _STRENGTH) for s in self._shot.styles]
        all_in_view = len(rows_within(pixels, box)) == len(pixels)
        if self._are_many and all_in_view and not pen.is_vector:
            pen.image(box, self._counted(labels, colours, box))
            return
        for cluster, hub in enumerate(self._hubs):
            members = pixels[labels == cluster]
            strokes = np.stack([members, np.broadcast_to(hub, members.shape)], axis=1)
            pen.lines(strokes, colours[cluster], self._width)

    def _counted(self, labels: Ints, colours: list[Colour], box: Box) -> Bytes:
        """An image in which a pixel is the more opaque, the more lines cross it."""
        # Indices into `shades`: 0 is clear, and then each cluster has _SOLID of its own.
        image = np.zeros(box.height * box.width, np.int16)
        shades = [(0, 0, 0, 0)]
        for cluster, hub in enumerate(self._hubs):
            crossed = _crossed_pixels(hub, self._points.pixels[labels == cluster], box)
            lines_through = np.bincount(crossed).take(crossed).clip(max=_SOLID)
            image[crossed] = len(shades) - 1 + lines_through
            shades += [(*colours[cluster], self._alpha(lines)) for lines in range(1, _SOLID + 1)]
        return looked_up(shades, image.reshape(box.height, box.width))

    def _alpha(self, lines: int) -> int:
        """A line covers as much of a pixel as it is wide."""
        covered = 1.0 if lines == _SOLID else min(lines * self._width, 1.0)
        return round(255 * covered)


def _crossed_pixels(hub: Floats, ends: Floats, box: Box) -> Ints:
    """The pixels of each line from `hub` in turn, counted row by row from the bottom of `box`."""
    # A line takes one step for each pixel of its longer side.
    spans = ((ends - hub) * (1, -1)).astype(np.float32)
    lengths = np.abs(spans).max(axis=1).astype(np.intp)
    x_steps, y_steps = spans.T / lengths.clip(min=1).astype(np.float32)
    firsts = np.cumsum(lengths) - lengths
    steps_taken = (np.arange(lengths.sum()) - firsts.repeat(lengths)).astype(np.float32)
    x = float(hub[0] - box.left) + steps_taken * x_steps.repeat(lengths)
    y = float(box.bottom - hub[1]) + steps_taken * y_steps.repeat(lengths)
    columns = x.astype(np.int32).clip(0, box.width - 1)
    rows = y.astype(np.int32).clip(0, box.height - 1)
    pixels: Ints = (rows * box.width + columns).astype(np.intp)
    return pixels
