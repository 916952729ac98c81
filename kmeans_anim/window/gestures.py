"""Each press of a mouse button, from down to up, as an edit."""

import math
from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.plot import Plot
from kmeans_anim.window import edits
from kmeans_anim.window.live_act import LiveAct
from kmeans_anim.window.pointing import inside

# The spray's width, and how far the mouse moves for each point, as shares of the plot's size.
_SPRAY_SPREAD = 0.03
_SPRAY_SPACING = 0.005
_POINTS_PER_CLICK = 6
# Among more points than this a spray floats above the picture, which is redrawn at its end.
_CROWD = 2_500


class Press(NamedTuple):
    """Where and how a mouse button went down."""

    pixel: Floats
    # How many pixels the pointer may stray, and still click or hit something.
    slack: float
    right_button: bool
    shift: bool


class CarriedPoint(NamedTuple):
    """A point in the hand: its row, and where it has got to, on screen and in the data's units."""

    row: int
    pixel: Floats
    place: Floats


class Gesture(ABC):
    """A press that turns out to be a click or a drag. It previews its edit until the release."""

    def __init__(self, live: LiveAct, plot: Plot, panel: int, press: Press) -> None:
        self._live = live
        self._view = plot.view
        self.panel = panel
        self._start = press.pixel
        self._slack = press.slack
        self._dragging = False
        # What travels above the picture, so that the other points need not be drawn again:
        # a point that is being moved, or the pixels of a spray.
        self.carried: CarriedPoint | None = None
        self.floating: Floats = np.empty((0, 2))

    def move(self, pixel: Floats) -> None:
        if math.dist(pixel, self._start) > self._slack:
            self._dragging = True
        if self._dragging:
            self._drag(pixel)

    def release(self) -> None:
        if not self._dragging:
            self._click()
        edits.commit(self._live)

    @abstractmethod
    def _drag(self, pixel: Floats) -> None: ...

    @abstractmethod
    def _click(self) -> None: ...

    def _kept_inside(self, pixel: Floats) -> Floats:
        box = self._view.box
        return pixel.clip((box.left, box.top), (box.right, box.bottom))

    def _place_of(self, pixels: Floats) -> Floats:
        """`pixels` in the data's units, with no more digits than a mouse can mean."""
        columns = self._live.data.dimensions
        finest = min(self._view.units_per_pixel[:columns])
        digits = 1 - math.floor(math.log10(finest))
        return self._view.to_data(pixels)[..., :columns].round(digits)

    def _add_points(self, pixels: Floats) -> None:
        sketch = self._live.sketch(self.panel)
        edits.preview(self._live, sketch.with_points(self._place_of(pixels)))


class OnCenter(Gesture):
    """A drag moves the center, and a click removes it."""

    def __init__(self, live: LiveAct, plot: Plot, panel: int, press: Press, cluster: int) -> None:
        super().__init__(live, plot, panel, press)
        self._cluster = cluster
        self._before = live.sketch(panel)
        # The center keeps its place under the pointer, and does not jump to it.
        self._grip = plot.points.pinned(live.centers(panel))[cluster] - press.pixel

    def _drag(self, pixel: Floats) -> None:
        place = self._place_of(self._kept_inside(pixel + self._grip))
        edits.preview(self._live, self._before.with_center_at(self._cluster, place))

    def _click(self) -> None:
        edits.preview(self._live, self._before.without_center(self._cluster))


class OnPoint(Gesture):
    """A drag moves the point, and a click deletes it."""

    def __init__(self, live: LiveAct, plot: Plot, panel: int, press: Press, row: int) -> None:
        super().__init__(live, plot, panel, press)
        self._row = row
        self._before = live.sketch(panel)
        self._grip = plot.points.pixels[row] - press.pixel

    def release(self) -> None:
        if self.carried:
            edits.preview(self._live, self._before.with_point_at(self._row, self.carried.place))
        super().release()

    def _drag(self, pixel: Floats) -> None:
        if not self.carried:
            edits.preview(self._live, self._before.without_point(self._row))
        pixel = self._kept_inside(pixel + self._grip)
        self.carried = CarriedPoint(self._row, pixel, self._place_of(pixel))

    def _click(self) -> None:
        edits.preview(self._live, self._before.without_point(self._row))


class RightClick(Gesture):
    """A click adds a point, and a drag does nothing."""

    def _drag(self, pixel: Floats) -> None:
        pass

    def _click(self) -> None:
        self._add_points(np.array([self._start]))


class OnGround(Gesture):
    """A drag sprays points, and a click adds a center."""

    def __init__(self, live: LiveAct, plot: Plot, panel: int, press: Press) -> None:
        super().__init__(live, plot, panel, press)
        self._last_sprayed = press.pixel
        self._side = min(plot.view.box.width, plot.view.box.height)
        # The same stroke gives the same points.
        self._random = np.random.default_rng([len(live.data), *np.abs(press.pixel).astype(int)])

    def release(self) -> None:
        if len(self.floating) > 0:
            self._add_points(self.floating)
        super().release()

    def _drag(self, pixel: Floats) -> None:
        count = int(math.dist(pixel, self._last_sprayed) / (_SPRAY_SPACING * self._side))
        if count > 0:
            self._spray(np.linspace(pixel, self._last_sprayed, count, endpoint=False))
            self._last_sprayed = pixel

    def _click(self) -> None:
        live = self._live
        if live.version.waiting == "draw":
            self._spray(np.tile(self._start, (_POINTS_PER_CLICK, 1)))
        elif not live.seeding(self.panel):
            sketch = live.sketch(self.panel)
            edits.preview(live, sketch.with_new_center(self._place_of(self._start)))

    def _spray(self, along: Floats) -> None:
        """Scatter one point around each of these pixels."""
        pixels = self._random.normal(along, _SPRAY_SPREAD * self._side)
        pixels = pixels[inside(pixels, self._view.box.inset(2, 2, 2, 2))]
        if self._dragging and len(self._live.data) > _CROWD:
            self.floating = np.vstack([self.floating, pixels])
        elif len(pixels) > 0:
            self._add_points(pixels)
