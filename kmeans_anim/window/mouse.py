"""The mouse over the picture: what it points at, and each press, from down to up, as an edit."""

import math
from abc import ABC, abstractmethod

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.pen import DISC
from kmeans_anim.drawing.plot import Plot
from kmeans_anim.drawing.raster import Part, pane
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.errors import InputError
from kmeans_anim.window.live_act import LiveAct
from kmeans_anim.window.pointing import Probe, center_at, name_of, point_at, probe_part

# A shaky click may travel this many pixels and still be a click.
SLACK = 5
# The spray's width, and how far the mouse moves for each point, as shares of the plot's size.
_SPRAY_SPREAD = 0.03
_SPRAY_SPACING = 0.005
_BURST = 6
# Among more points than this a spray floats above the picture, which is redrawn at its end.
_CROWD = 2_500


class Gesture(ABC):
    def __init__(self, live: LiveAct, plot: Plot, start: Floats, slack: float) -> None:
        self._live, self._view, self._start, self._slack = live, plot.view, start, slack
        self._dragging = False
        # The row of a point that is in the hand, and the pixel and place that it has reached.
        self.carried: tuple[int, Floats, Floats] | None = None
        self.floating: Floats = np.empty((0, 2))

    def move(self, pixel: Floats) -> None:
        self._dragging |= math.dist(pixel, self._start) > self._slack
        if self._dragging:
            self._drag(pixel)

    def release(self) -> None:
        if not self._dragging:
            self._click()
        self._live.commit()

    @abstractmethod
    def _drag(self, pixel: Floats) -> None: ...

    @abstractmethod
    def _click(self) -> None: ...

    def _inside(self, pixel: Floats) -> Floats:
        return pixel.clip(self._view.box[:2], self._view.box[2:])

    def _located(self, pixels: Floats) -> Floats:
        """The data at `pixels`, with no more digits than a mouse can mean."""
        columns = self._live.version.data.dimensions
        digits = 1 - math.floor(math.log10(min(self._view.units_per_pixel[:columns])))
        return self._view.to_data(pixels)[..., :columns].round(digits)


class OnCenter(Gesture):
    """A drag moves the center, and a click removes it."""

    def __init__(self, live: LiveAct, plot: Plot, start: Floats, slack: float, which: int) -> None:
        super().__init__(live, plot, start, slack)
        # The center keeps its place under the pointer, and does not jump to it.
        self._cluster, self._grip = which, plot.points.pinned(live.centers(0))[which] - start

    def _drag(self, pixel: Floats) -> None:
        place = self._located(self._inside(pixel + self._grip))
        self._live.preview(self._live.sketch.with_center(self._cluster, place))

    def _click(self) -> None:
        self._live.preview(self._live.sketch.without_center(self._cluster))


class OnPoint(Gesture):
    """A drag moves the point, and a click deletes it."""

    def __init__(self, live: LiveAct, plot: Plot, start: Floats, slack: float, which: int) -> None:
        super().__init__(live, plot, start, slack)
        self._row, self._grip, self._before = which, plot.points.pixels[which] - start, live.sketch

    def release(self) -> None:
        if self.carried:
            self._live.preview(self._before.with_point_at(self._row, self.carried[2]))
        super().release()

    def _drag(self, pixel: Floats) -> None:
        if not self.carried:
            # It travels above the picture, so that the other points are drawn only once.
            self._click()
        pixel = self._inside(pixel + self._grip)
        self.carried = self._row, pixel, self._located(pixel)

    def _click(self) -> None:
        self._live.preview(self._before.without_point(self._row))


class OnePoint(Gesture):
    """A click adds a point."""

    def _drag(self, pixel: Floats) -> None:
        pass

    def _click(self) -> None:
        self._live.preview(self._live.sketch.with_points(self._located(self._start[None])))


class OnGround(Gesture):
    """A drag sprays points, and a click adds a center."""

    def __init__(self, live: LiveAct, plot: Plot, start: Floats, slack: float) -> None:
        super().__init__(live, plot, start, slack)
        self._last, self._side = start, min(plot.view.box.width, plot.view.box.height)
        self._rng = np.random.default_rng([len(live.version.data), *np.abs(start).astype(int)])

    def release(self) -> None:
        if len(self.floating):
            self._live.preview(self._live.sketch.with_points(self._located(self.floating)))
        super().release()

    def _drag(self, pixel: Floats) -> None:
        if count := int(math.dist(pixel, self._last) / (_SPRAY_SPACING * self._side)):
            self._spray(np.linspace(pixel, self._last, count, endpoint=False))
            self._last = pixel

    def _click(self) -> None:
        live, sketch = self._live, self._live.sketch
        if live.version.waiting == "draw":
            self._spray(np.tile(self._start, (_BURST, 1)))
        elif not live.seeding:
            live.preview(sketch.with_center(len(sketch.centers), self._located(self._start)))

    def _spray(self, along: Floats) -> None:
        pixels = self._rng.normal(along, _SPRAY_SPREAD * self._side)
        box = self._view.box.inset(2, 2, 2, 2)
        pixels = pixels[((pixels >= box[:2]) & (pixels <= box[2:])).all(axis=1)]
        if self._dragging and len(self._live.version.data) > _CROWD:
            self.floating = np.vstack([self.floating, pixels])
        elif len(pixels):
            self._live.preview(self._live.sketch.with_points(self._located(pixels)))


def _gesture_at(
    live: LiveAct, plots: list[Plot], pixel: Floats, slack: float, *, secondary: bool, shift: bool
) -> Gesture | None:
    """The edit that a press begins, if it is on a plot."""
    plot = next((each for each in plots if each.view.box.contains(*pixel)), plots[0])
    center = center_at(plot, live.centers(plots.index(plot)), pixel, slack)
    if center is None and not plot.view.box.contains(*pixel):
        return None
    if not live.editable or plot is not plots[0]:
        raise InputError(live.words("edit-first-panel" if live.editable else "needs-one-run"))
    if plot.panel.projection.kind == "flat":
        raise InputError(live.words("flat-edit", count=live.version.data.dimensions))
    if shift:
        row = point_at(plot, pixel, slack)
        return None if row is None else OnPoint(live, plot, pixel, slack, row)
    if secondary:
        return OnePoint(live, plot, pixel, slack)
    if center is None or live.seeding:
        return OnGround(live, plot, pixel, slack)
    return OnCenter(live, plot, pixel, slack, center)


class Mouse:
    def __init__(self) -> None:
        self.gesture: Gesture | None = None
        # The points, panel and row pointed at. A clicker may step on while they are measured.
        self.pointed: tuple[object, int, int] | None = None

    def point(self, live: LiveAct, scene: Scene, pixel: Floats, slack: float) -> None:
        self.pointed = None
        for index, plot in enumerate([] if live.beat.exhibit else scene.plots):
            if plot.view.box.contains(*pixel):
                on_center = center_at(plot, live.centers(index), pixel, 0) is not None
                row = point_at(plot, pixel, -slack / 2 if on_center else slack)
                self.pointed = None if row is None else (plot.panel.data, index, row)

    def press(
        self, live: LiveAct, scene: Scene, pixel: Floats, slack: float, secondary: bool, shift: bool
    ) -> None:
        if not live.beat.exhibit:
            self.gesture = _gesture_at(
                live, scene.plots, pixel, slack, secondary=secondary, shift=shift
            )
            self.pointed = None

    def parts(self, live: LiveAct, scene: Scene) -> list[Part]:
        """What it puts above the picture."""
        if self.gesture and len(spray := self.gesture.floating):
            radius, ink = 2.5 * scene.unit, scene.theme.ink
            box = Box(*map(int, spray.min(axis=0)), *map(int, spray.max(axis=0)))
            box = box.inset(*[-radius - 2] * 4)
            return [pane(box, len(spray), lambda pen: pen.markers(spray, DISC, radius, ink))]
        probe = self._probe(live, scene)
        return [probe_part(probe, scene)] if probe else []

    def _probe(self, live: LiveAct, scene: Scene) -> Probe | None:
        if self.gesture and self.gesture.carried:
            row, pixel, place = self.gesture.carried
            name = name_of(live.version.timeline.panels[0], row, live.words)
            styles = live.beat.shots[0].styles
            return Probe(scene.plots[0], name, pixel, place, live.centers(0), styles, carried=True)
        if not self.pointed or live.beat.exhibit or self.pointed[1] >= len(scene.plots):
            return None
        data, index, row = self.pointed
        plot, styles = scene.plots[index], live.beat.shots[index].styles
        panel = plot.panel
        if data is not panel.data or not plot.view.box.contains(*plot.points.pixels[row]):
            return None
        name, pixel = name_of(panel, row, live.words), plot.points.pixels[row]
        return Probe(plot, name, pixel, panel.data.points[row], live.centers(index), styles)
