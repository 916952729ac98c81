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
_LEAST_MAGNIFICATION = 1 / 30
_MOST_MAGNIFICATION = 1000


class Stage:
    """Holds the scene on screen, and makes a new one only when something has changed."""

    def __init__(self) -> None:
        self.scene: Scene | None = None
        # All that `scene` was made from.
        self._scene_key: object = None
        self._magnification = 1.0
        # While zoomed, each panel's view.
        self._views: list[Viewport] = []
        # The zoom holds while this stays the same.
        self._axes_key: object = None
        self._zoomed_panels: dict[tuple[Panel, Viewport], Panel] = {}

    def lay_out(self, live: LiveAct, frame: Box) -> Scene:
        """The scene of `live` in `frame`."""
        axes_key = _axes_key(live)
        if axes_key != self._axes_key:
            self._axes_key = axes_key
            self.reset_zoom()
        scene = self._scene_of(live, frame)
        if self._views:
            # A plot's box is known only once it is laid out, and the view has to follow it.
            pairs = zip(self._views, scene.plots, strict=True)
            self._views = [_refitted(view, plot) for view, plot in pairs]
            scene = self._scene_of(live, frame)
        return scene

    def zoom(self, pixel: Floats, factor: float) -> None:
        """Magnify every plot, keeping still what is under `pixel` in one of them."""
        plots = self.scene.plots if self.scene else []
        pointed = [plot for plot in plots if plot.view.box.contains(*pixel)]
        if not pointed:
            return
        wanted = self._magnification * factor
        allowed = min(max(wanted, _LEAST_MAGNIFICATION), _MOST_MAGNIFICATION)
        factor = allowed / self._magnification
        self._magnification = allowed
        # A number line has no height to magnify.
        factors = np.array([factor, 1 if _is_number_line(pointed[0]) else factor])
        box = pointed[0].view.box
        pivot = (pixel - box.middle) / (box.width, box.height)
        views = self._views or [plot.view for plot in plots]
        self._views = [_magnified(view, pivot, factors) for view in views]

    def reset_zoom(self) -> None:
        self._views = []
        self._magnification = 1.0

    def _scene_of(self, live: LiveAct, frame: Box) -> Scene:
        key = (live.timeline, live.look, frame, self._views)
        if self.scene is None or key != self._scene_key:
            self._scene_key = key
            self.scene = Scene(self._zoomed(live.timeline), live.look, frame, previous=self.scene)
        return self.scene

    def _zoomed(self, timeline: Timeline) -> Timeline:
        if not self._views:
            return timeline
        # A panel that stays the same object keeps its drawn points.
        known = self._zoomed_panels
        self._zoomed_panels = {}
        for panel, view in zip(timeline.panels, self._views, strict=True):
            zoomed = known.get((panel, view)) or replace(panel, zoom=view.limits)
            self._zoomed_panels[panel, view] = zoomed
        return replace(timeline, panels=tuple(self._zoomed_panels.values()))


def _axes_key(live: LiveAct) -> object:
    """The act, and each panel's range and columns."""
    panels = live.timeline.panels
    return live, [(panel.bounds.corners.tolist(), panel.projection.view) for panel in panels]


def _is_number_line(plot: Plot) -> bool:
    return plot.panel.projection.kind == "line"


def _refitted(view: Viewport, plot: Plot) -> Viewport:
    """About the same part of the plane, undistorted, in a plot that may have been resized."""
    box = plot.view.box
    if box == view.box:
        return view
    growth = np.array([box.width / view.box.width, box.height / view.box.height])
    if not _is_number_line(plot):
        growth[:] = np.sqrt(growth.prod())
    return _magnified(view._replace(box=box), np.zeros(2), growth)


def _magnified(view: Viewport, pivot: Floats, factors: Floats) -> Viewport:
    """`pivot` is the place that keeps still, from the middle, in widths and heights of the box."""
    still = view.to_data(view.box.middle + pivot * (view.box.width, view.box.height))
    x, y = still + (view.middle - still) / factors
    across, up = view.units_per_pixel / factors
    return view._replace(middle=(x, y), units_per_pixel=(across, up))
