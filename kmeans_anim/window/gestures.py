"""One press of the mouse on the plot, from down to up, as an edit."""

import math

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.plot import Plot
from kmeans_anim.window.classroom import Classroom

# A shaky click may travel this many pixels and still be a click.
SLACK = 5
# The spray's width, and how far the mouse moves for each point, as shares of the plot's size.
_SPRAY_SPREAD = 0.03
_SPRAY_SPACING = 0.005
_BURST = 6


class Gesture:
    def __init__(
        self, room: Classroom, plot: Plot, start: Floats, secondary: bool, slack: float
    ) -> None:
        self._room, self._view = room, plot.view
        self._start = self._last = start
        self._secondary, self._slack, self._dragging = secondary, slack, False
        self._side = min(plot.view.box.width, plot.view.box.height)
        self._rng = np.random.default_rng([len(room.take.data), *np.abs(start).astype(int)])
        centers = plot.view.pinned(room.sketch.centers)
        gaps = np.hypot(*(centers - start).T)
        self._center: int | None = None
        reach = plot.center_radius(len(centers)) + slack
        if len(gaps) and gaps.min() <= reach and not room.seeding:
            self._center = int(gaps.argmin())
            # The center keeps its place under the pointer, and does not jump to it.
            self._grip = centers[self._center] - start

    @property
    def on_plot(self) -> bool:
        return self._center is not None or self._view.box.contains(*self._start)

    def move(self, place: Floats) -> None:
        self._dragging |= math.dist(place, self._start) > self._slack
        if not self._dragging or self._secondary:
            return
        if self._center is not None:
            pixel = (place + self._grip).clip(self._view.box[:2], self._view.box[2:])
            self._room.preview(self._room.sketch.with_center(self._center, self._located(pixel)))
        elif count := int(math.dist(place, self._last) / (_SPRAY_SPACING * self._side)):
            self._spray(np.linspace(place, self._last, count, endpoint=False))
            self._last = place

    def release(self) -> None:
        room, sketch = self._room, self._room.sketch
        if self._dragging:
            pass
        elif self._center is not None:
            room.preview(sketch.without_center(self._center))
        elif self._secondary:
            room.preview(sketch.with_points(self._located(self._start[None])))
        elif room.take.waiting == "draw":
            self._spray(np.tile(self._start, (_BURST, 1)))
        elif not room.seeding:
            room.preview(sketch.with_center(len(sketch.centers), self._located(self._start)))
        room.commit()

    def _spray(self, along: Floats) -> None:
        pixels = self._rng.normal(along, _SPRAY_SPREAD * self._side)
        box = self._view.box.inset(2, 2, 2, 2)
        if inside := [pixel for pixel in pixels if box.contains(*pixel)]:
            self._room.preview(self._room.sketch.with_points(self._located(np.array(inside))))

    def _located(self, pixels: Floats) -> Floats:
        """The data at `pixels`, with no more digits than a mouse can mean."""
        return self._view.to_data(pixels).round(
            1 - math.floor(math.log10(min(self._view.units_per_pixel)))
        )
