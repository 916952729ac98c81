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
from kmeans_anim.drawing.plot import Plot
from kmeans_anim.drawing.plot_axes import axis_names
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.drawing.viewport import Viewport
from kmeans_anim.errors import InputError
from kmeans_anim.story.timeline import Panel, Shot

# A scene's unit of length, in points: its marks then weigh about as much as matplotlib's.
_POINTS_PER_UNIT = 0.6
_INCHES_PER_PANEL = 4


def plot_step(scenes: Sequence[Scene], step: int, ax: Any) -> Any:
    """Draw in `ax` and return it. Several panels take, and give back, an Axes for each.

    `step` counts through the beats that have a plot, as a list's index does.
    """
    steps = [(scene, beat) for scene in scenes for beat in scene.timeline.beats if not beat.exhibit]
    if not steps:
        raise InputError("This movie has no plot of points; save it as a picture instead.")
    if not (isinstance(step, Integral) and -len(steps) <= step < len(steps)):
        raise InputError(f"step must be a whole number from 0 to {len(steps) - 1}, or -1.")
    scene, beat = steps[step]
    if ax is None:
        ax = _default_axes(len(scene.plots))
    every_axes = _checked(ax, len(scene.plots))
    for axes, plot, shot in zip(every_axes, scene.plots, beat.shots, strict=True):
        _check_linear(axes)
        axes.add_artist(_PlotArtist(scene, plot.panel, shot))
        _set_limits(axes, plot)
        _set_labels(axes, plot.panel, scene)
        _set_look(axes, scene)
    return ax


def _default_axes(panels: int) -> Any:
    from matplotlib import pyplot

    if panels == 1:
        return pyplot.gca()
    _, axes = pyplot.subplots(1, panels, figsize=(_INCHES_PER_PANEL * panels, _INCHES_PER_PANEL))
    return axes


def _checked(ax: Any, panels: int) -> list[Axes]:
    every_axes = list(np.ravel(ax))
    if len(every_axes) != panels or not all(isinstance(each, Axes) for each in every_axes):
        wanted = "one Axes" if panels == 1 else f"a list of {panels} Axes, one for each panel"
        raise InputError(f"ax must be {wanted}, from plt.subplots; or leave it out.")
    return every_axes


def _check_linear(axes: Axes) -> None:
    if not axes.transData.is_affine:
        raise InputError("k-means needs plain, linear axes; cluster the logarithms instead.")


def _set_limits(axes: Axes, plot: Plot) -> None:
    """Limits that the user has set are left alone."""
    bounds = plot.panel.bounds
    axes.update_datalim(bounds.corners)
    axes.autoscale_view()
    if plot.panel.projection.kind == "line":
        axes.set_yticks([])
    elif not plot.view.stretched:
        axes.set_aspect(1 / bounds.y_per_x)


def _set_labels(axes: Axes, panel: Panel, scene: Scene) -> None:
    """Labels that the user has set are left alone."""
    x_name, y_name = axis_names(panel.projection, scene.words)
    if not axes.get_xlabel():
        axes.set_xlabel(x_name, parse_math=False)
    if not axes.get_ylabel() and panel.projection.kind != "line":
        axes.set_ylabel(y_name, parse_math=False)
    if not axes.get_title():
        axes.set_title(panel.title or scene.look.title, parse_math=False)


def _set_look(axes: Axes, scene: Scene) -> None:
    if scene.theme.transparent:
        axes.set_facecolor("none")
    elif scene.look.background or scene.look.theme == "dark":
        axes.set_facecolor(tuple(np.divide(scene.theme.background, 255)))
    if "axes" not in scene.look.layers:
        # Not set_axis_off, which would take the background away too.
        axes.xaxis.set_visible(False)
        axes.yaxis.set_visible(False)
        axes.spines[:].set_visible(False)


class _PlotArtist(Artist):
    """Lays the plot out anew at each draw, for the Axes' size and limits at that moment."""

    # Under grid lines and all that the user adds.
    zorder = 0.4

    def __init__(self, scene: Scene, panel: Panel, shot: Shot) -> None:
        super().__init__()
        self._scene = scene
        self._panel = replace(panel, zoom=None)
        self._shot = shot
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        axes = self.axes
        if not (isinstance(axes, Axes) and self.get_visible()):
            return
        _check_linear(axes)
        _, height = renderer.get_canvas_width_height()
        left, bottom, right, top = axes.bbox.extents
        box = Box(round(left), round(height - top), round(right), round(height - bottom))
        if min(box.width, box.height) < 1:
            return
        scene = self._scene
        unit = float(renderer.points_to_pixels(_POINTS_PER_UNIT))  # type: ignore[arg-type]
        view = _view_of(axes, box, height)
        plot = Plot(self._panel, box, unit, scene.theme, scene.words, axes=False, view=view)
        pen = _AnyDpiPen(renderer, height).within(box)
        for layer in plot.part(self._shot, 1.0, scene.look.layers).layers:
            layer.paint(pen)


def _view_of(axes: Axes, box: Box, figure_height: float) -> Viewport:
    """The view that matches the Axes' own, found from where two pixels are in the data."""
    x, y = box.middle
    from_bottom = figure_height - y
    pixels = [(x, from_bottom), (x + box.width, from_bottom + box.height)]
    middle, beyond = axes.transData.inverted().transform(pixels)
    across, up = (beyond - middle) / (box.width, box.height)
    return Viewport(box, (middle[0], middle[1]), (across, up), stretched=False)


class _AnyDpiPen(Pen):
    """On a page, an image must have the figure's dpi, which need not be a multiple of 72."""

    def image(self, box: Box, rgba: Bytes) -> None:
        scale = self._renderer.get_image_magnification()
        size = (round(box.width * scale), round(box.height * scale))
        super().image(box, np.array(Image.fromarray(rgba).resize(size, Image.Resampling.BILINEAR)))
