"""The mouse over the picture: what it points at, and which edit a press begins."""

from typing import NamedTuple

from kmeans_anim.arrays import Floats
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.drawing.pen import DISC
from kmeans_anim.drawing.plot import Plot
from kmeans_anim.drawing.raster import Part, pane
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.errors import InputError
from kmeans_anim.window.gestures import Gesture, OnCenter, OnGround, OnPoint, Press, RightClick
from kmeans_anim.window.live_act import LiveAct
from kmeans_anim.window.pointing import (
    MeasuredPoint,
    badge_at,
    box_around,
    center_at,
    measurement_part,
    name_of,
    point_at,
)

_SPRAYED_RADIUS = 2.5


class PointedAt(NamedTuple):
    """The point under the pointer. A clicker may step on while it is measured."""

    data: Dataset
    panel: int
    row: int


class Mouse:
    """Either a button is down and a `gesture` is under way, or a point may be `pointed` at."""

    def __init__(self) -> None:
        self.gesture: Gesture | None = None
        self.pointed: PointedAt | None = None

    def point(self, live: LiveAct, scene: Scene, pixel: Floats, slack: float) -> None:
        """Note which point, if any, is under `pixel`."""
        self.pointed = None
        panel = _panel_at(scene.plots, pixel)
        if panel is None or live.beat.exhibit:
            return
        plot = scene.plots[panel]
        on_center = center_at(plot, live.centers(panel), pixel, 0) is not None
        # Under a center, a point has to be hit exactly.
        row = point_at(plot, pixel, 0 if on_center else 2 * slack)
        if row is not None:
            self.pointed = PointedAt(plot.panel.data, panel, row)

    def press(self, live: LiveAct, scene: Scene, press: Press) -> None:
        if not live.beat.exhibit:
            self.gesture = _gesture_for(live, scene.plots, press)
            self.pointed = None

    def release(self) -> None:
        gesture = self.gesture
        self.gesture = None
        if gesture:
            gesture.release()

    def cancel(self, live: LiveAct) -> None:
        self.gesture = None
        live.preview = None

    def parts(self, live: LiveAct, scene: Scene) -> list[Part]:
        """What the mouse puts above the picture."""
        if self.gesture and len(self.gesture.floating) > 0:
            return [_spray_part(self.gesture.floating, scene)]
        point = self._carried_point(live, scene) or self._pointed_point(live, scene)
        return [measurement_part(point, scene, live.words)] if point else []

    def _carried_point(self, live: LiveAct, scene: Scene) -> MeasuredPoint | None:
        if not (self.gesture and self.gesture.carried):
            return None
        row, pixel, place = self.gesture.carried
        panel = self.gesture.panel
        # The preview has lost the row, so its name comes from the version beneath.
        name = name_of(live.version.timeline.panels[panel], row, live.words)
        styles = live.beat.shots[panel].styles
        centers = live.centers(panel)
        return MeasuredPoint(scene.plots[panel], name, pixel, place, centers, styles, carried=True)

    def _pointed_point(self, live: LiveAct, scene: Scene) -> MeasuredPoint | None:
        if self.pointed is None or live.beat.exhibit:
            return None
        data, panel, row = self.pointed
        # A key may have brought other points since the mouse last moved.
        if panel >= len(scene.plots) or scene.plots[panel].panel.data is not data:
            return None
        plot = scene.plots[panel]
        pixel = plot.points.pixels[row]
        if not plot.view.box.contains(*pixel):
            return None
        name = name_of(plot.panel, row, live.words)
        styles = live.beat.shots[panel].styles
        return MeasuredPoint(plot, name, pixel, data.points[row], live.centers(panel), styles)


def _spray_part(pixels: Floats, scene: Scene) -> Part:
    radius = _SPRAYED_RADIUS * scene.unit
    box = box_around(pixels, margin=radius + 2)
    return pane(box, len(pixels), lambda pen: pen.markers(pixels, DISC, radius, scene.theme.ink))


def _panel_at(plots: list[Plot], pixel: Floats) -> int | None:
    for panel, plot in enumerate(plots):
        if plot.view.box.contains(*pixel):
            return panel
    return None


def _pressed_panel(live: LiveAct, plots: list[Plot], press: Press) -> int | None:
    """The panel that was pressed, if only on a center that reaches over its edge."""
    inside = _panel_at(plots, press.pixel)
    if inside is not None:
        return inside
    for panel, plot in enumerate(plots):
        if center_at(plot, live.centers(panel), press.pixel, press.slack) is not None:
            return panel
    return None


def _require_editable(live: LiveAct, plot: Plot, panel: int) -> None:
    if not live.editable:
        raise InputError(live.words("not-editable"))
    if panel >= len(live.panel_settings):
        raise InputError(live.words("edit-known-classes"))
    if plot.panel.projection.kind == "flattened":
        raise InputError(live.words("flat-edit", count=live.data.dimensions))


def _gesture_for(live: LiveAct, plots: list[Plot], press: Press) -> Gesture | None:
    """The edit that a press begins, if any."""
    panel = _pressed_panel(live, plots, press)
    if panel is None:
        return None
    plot = plots[panel]
    _require_editable(live, plot, panel)
    if press.shift:
        row = point_at(plot, press.pixel, 2 * press.slack)
        return None if row is None else OnPoint(live, plot, panel, press, row)
    if press.right_button:
        return RightClick(live, plot, panel, press)
    cluster = center_at(plot, live.centers(panel), press.pixel, press.slack)
    if cluster is None:
        drawn = plot.centers(live.beat.shots[panel], live.moment.eased, live.look.layers)
        cluster = badge_at(drawn, press.pixel)
    if cluster is None or live.seeding(panel):
        return OnGround(live, plot, panel, press)
    return OnCenter(live, plot, panel, press, cluster)
