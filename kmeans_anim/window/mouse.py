"""The mouse over the picture: pointing, and the gesture in progress."""

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.window.gestures import Gesture, gesture_at
from kmeans_anim.window.live_act import LiveAct
from kmeans_anim.window.pointing import Probe, center_at, name_of, point_at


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
            self.gesture = gesture_at(
                live, scene.plots, pixel, slack, secondary=secondary, shift=shift
            )
            self.pointed = None

    def probe(self, live: LiveAct, scene: Scene) -> Probe | None:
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
