"""Draws one step's plot in the user's own Axes, which keep their ticks, labels and zoom."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from PIL import Image

from kmeans_anim.arrays import Bytes
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.plot import Plot, axis_names
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.drawing.viewport import Viewport
from kmeans_anim.errors import InputError
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.timeline import Panel, Shot

# A scene's unit of length, in points: its marks then weigh about as much as matplotlib's.
_POINTS_PER_UNIT = 0.6


def plot_step(scenes: Sequence[Scene], step: int, ax: Any) -> Any:
    """Count through the steps that have a plot, as a list's index does."""
    steps = [
        (scene, index)
        for scene in scenes
        for index, beat in enumerate(scene.timeline.beats)
        if not beat.exhibit
    ]
    if not steps:
        raise InputError("This movie has no plot of points; save it as a picture instead.")
    if not (isinstance(step, Integral) and -len(steps) <= step < len(steps)):
        raise InputError(f"step must be a whole number from 0 to {len(steps) - 1}, or -1.")
    return plot_into(*steps[step], ax)


def plot_into(scene: Scene, beat: int, ax: Any = None) -> Any:
    """Return the Axes. Several panels take, and give back, an array with one for each."""
    panels = scene.timeline.panels
    if ax is None:
        from matplotlib import pyplot

        size = (4 * len(panels), 4)
        ax = pyplot.subplots(1, len(panels), figsize=size)[1] if panels[1:] else pyplot.gca()
    every = np.ravel(ax)
    if len(every) != len(panels) or not all(isinstance(each, Axes) for each in every):
        wanted = f"a list of {len(panels)} Axes, one for each panel" if panels[1:] else "one Axes"
        raise InputError(f"ax must be {wanted}, from plt.subplots; or leave it out.")
    shots = scene.timeline.beats[beat].shots
    for axes, plot, shot in zip(every, scene.plots, shots, strict=True):
        _check_linear(axes)
        axes.add_artist(_PlotArtist(scene, plot.panel, shot))
        _furnish(axes, plot, scene)
    return ax


def _furnish(axes: Axes, plot: Plot, scene: Scene) -> None:
    """Limits and labels that the user has set are left alone."""
    panel = plot.panel
    axes.update_datalim(panel.bounds.corners)
    axes.autoscale_view()
    x_name, y_name = axis_names(panel.projection, scene.words)
    if panel.projection.kind == "line":
        axes.set_yticks([])
        y_name = ""
    elif not plot.view.stretched:
        axes.set_aspect(1 / panel.bounds.y_per_x)
    if scene.look.theme == "dark":
        axes.set_facecolor(tuple(np.divide(scene.theme.background, 255)))
    if not axes.get_xlabel():
        axes.set_xlabel(x_name, parse_math=False)
    if not axes.get_ylabel():
        axes.set_ylabel(y_name, parse_math=False)
    if not axes.get_title():
        axes.set_title(panel.title or scene.look.title, parse_math=False)


def _check_linear(axes: Axes) -> None:
    if not axes.transData.is_affine:
        raise InputError("k-means needs plain, linear axes; cluster the logarithms instead.")


class _PlotArtist(Artist):
    """Lays the plot out anew at each draw, for the Axes' size and limits at that moment."""

    # Under grid lines and all that the user adds.
    zorder = 0.4

    def __init__(self, scene: Scene, panel: Panel, shot: Shot) -> None:
        super().__init__()
        self._scene, self._panel, self._shot = scene, replace(panel, zoom=None), shot
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        axes, scene = self.axes, self._scene
        if not (isinstance(axes, Axes) and self.get_visible()):
            return
        _check_linear(axes)
        height = renderer.get_canvas_width_height()[1]
        left, bottom, right, top = axes.bbox.extents
        box = Box(round(left), round(height - top), round(right), round(height - bottom))
        if min(box.width, box.height) < 1:
            return
        x, y = box.middle
        pixels = [(x, height - y), (x + box.width, height - y + box.height)]
        middle, beyond = axes.transData.inverted().transform(pixels)
        across, up = (beyond - middle) / (box.width, box.height)
        view = Viewport(box, (middle[0], middle[1]), (across, up), stretched=False)
        unit = float(renderer.points_to_pixels(_POINTS_PER_UNIT))  # type: ignore[arg-type]
        plot = _PlacedPlot(self._panel, view, unit, scene)
        pen = _AnyDpiPen(renderer, height).within(box)
        # The first layer is the plot's own axes.
        for layer in plot.part(self._shot, 1.0, scene.look.layers).layers[1:]:
            layer.paint(pen)


class _AnyDpiPen(Pen):
    """On a page, an image must have the figure's dpi, which need not be a multiple of 72."""

    def image(self, box: Box, rgba: Bytes) -> None:
        scale = self._renderer.get_image_magnification()
        size = (round(box.width * scale), round(box.height * scale))
        super().image(box, np.array(Image.fromarray(rgba).resize(size, Image.Resampling.BILINEAR)))


class _PlacedPlot(Plot):
    """A Plot whose view is given, not fitted to its points."""

    def __init__(self, panel: Panel, view: Viewport, unit: float, scene: Scene) -> None:
        self.view = view
        super().__init__(panel, view.box, unit, scene.theme, scene.words)

    def _fit(self, bounds: Bounds) -> Viewport:
        return self.view
