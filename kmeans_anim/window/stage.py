"""Lays out the act on screen, as far in or out as the wheel has zoomed."""

from dataclasses import replace

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.plot import Plot
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.drawing.viewport import Viewport
from kmeans_anim.story.timeline import Panel, Timeline
from kmeans_anim.window.live_act import LiveAct

# How far the wheel goes, out and in.
_WIDEST, _CLOSEST = 1 / 30, 1000


class Stage:
    def __init__(self) -> None:
        self.scene: Scene | None = None
        self._source: object = None
        self._magnification = 1.0
        # Each zoomed panel's view. They hold while the act and its bounds stay the same.
        self._views: list[Viewport] = []
        self._subject: object = None
        self._panels: dict[tuple[Panel, Viewport], Panel] = {}

    def lay_out(self, live: LiveAct, frame: Box) -> Scene:
        timeline = live.timeline
        subject = (
            live,
            [(each.bounds.corners.tolist(), each.projection.view) for each in timeline.panels],
        )
        if subject != self._subject:
            self._subject = subject
            self.reset_zoom()
        source = (timeline, live.look, frame, self._views)
        if self.scene and source == self._source:
            return self.scene
        self._source = source
        self.scene = Scene(self._with_zoom(timeline), live.look, frame, previous=self.scene)
        plots = zip(self._views, self.scene.plots, strict=False)
        self._views = [_fitted(view, plot) for view, plot in plots]
        return self.lay_out(live, frame)

    def zoom(self, pixel: Floats, factor: float) -> None:
        """Magnify every plot, keeping still what is under `pixel` in one of them."""
        plots = self.scene.plots if self.scene else []
        box = next((plot.view.box for plot in plots if plot.view.box.contains(*pixel)), None)
        if box is None:
            return
        magnification = min(max(self._magnification * factor, _WIDEST), _CLOSEST)
        factor, self._magnification = magnification / self._magnification, magnification
        # A number line has no height to magnify.
        on_line = plots[0].panel.projection.kind == "line"
        factors = np.array([factor, 1 if on_line else factor])
        share = (pixel - box.middle) / (box.width, box.height)
        views = self._views or [plot.view for plot in plots]
        self._views = [_magnified(view, share, factors) for view in views]

    def reset_zoom(self) -> None:
        self._views, self._magnification = [], 1.0

    def _with_zoom(self, timeline: Timeline) -> Timeline:
        if not self._views:
            return timeline
        # A panel that stays the same object keeps its drawn points.
        self._panels = {
            (panel, view): self._panels.get((panel, view)) or replace(panel, zoom=view.limits)
            for panel, view in zip(timeline.panels, self._views, strict=True)
        }
        return replace(timeline, panels=tuple(self._panels.values()))


def _fitted(view: Viewport, plot: Plot) -> Viewport:
    """About the same part of the plane, undistorted, in a plot that may have been resized."""
    box = plot.view.box
    growth = np.divide((box.width, box.height), (view.box.width, view.box.height))
    if plot.panel.projection.kind != "line":
        growth[:] = np.sqrt(growth.prod())
    return _magnified(view._replace(box=box), np.zeros(2), growth)


def _magnified(view: Viewport, share: Floats, factors: Floats) -> Viewport:
    """`share` is the place that keeps still, from the middle, in widths and heights of the box."""
    still = view.to_data(view.box.middle + share * (view.box.width, view.box.height))
    x, y = still + (view.middle - still) / factors
    across, up = view.units_per_pixel / factors
    return view._replace(middle=(x, y), units_per_pixel=(across, up))
