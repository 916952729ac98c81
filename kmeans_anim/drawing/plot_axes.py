"""Fits a panel's view into its cell, with room for the axes and their names."""

from typing import NamedTuple

from kmeans_anim.drawing import axes
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.viewport import Viewport
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.captions import column_name
from kmeans_anim.story.projection import Projection
from kmeans_anim.story.timeline import Panel
from kmeans_anim.story.words import Words, dotted

# In units: the size of tick labels, the space around the axes, and that around the points.
TEXT_SIZE = 19
_PADDING = 14
_POINTS_MARGIN = 22
# The height of a number line's plot, at most, as a share of its width.
_LINE_SHAPE = 0.5
# Generated points have these columns, which need no names in the picture.
_PLAIN_COLUMNS = (("x", "y"), ("x",))


class PlotAxes(NamedTuple):
    """Works out the view and the axes of a `panel` that is drawn in `cell`."""

    panel: Panel
    cell: Box
    unit: float
    words: Words
    # Without axes, the plot takes their room too.
    shown: bool

    def view(self) -> Viewport:
        """A view of the panel's bounds, and of all its points."""
        bounds = self.panel.bounds
        points = self.panel.points
        view = self._fit(bounds)
        if self.panel.zoom or not len(points):
            return view
        if view.limits.including(points) == view.limits:
            return view
        return self._fit(bounds.including(points))

    def of(self, view: Viewport) -> tuple[axes.Axis, axes.Axis]:
        """The x and y axes of `view`."""
        size = TEXT_SIZE * self.unit
        limits = view.limits
        x_name, y_name = axis_names(self.panel.projection, self.words)
        x = axes.x_axis(limits.left, limits.right, view.box.width, size, x_name, self.words)
        if view.stretched:
            x = x._replace(name=dotted(x.name, self.words("scales-differ")))
        if self.panel.projection.kind == "line":
            return x, axes.NO_AXIS
        y = axes.y_axis(limits.bottom, limits.top, view.box.height, size, y_name, self.words)
        return x, y

    def _fit(self, bounds: Bounds) -> Viewport:
        padding = _PADDING * self.unit
        if not self.shown:
            # A plot with a title has neighbours, from which it must stand apart.
            box = self.cell.shrunk(padding / 2) if self.panel.title else self.cell
            return self._view_in(box, bounds)

        size = TEXT_SIZE * self.unit
        top = padding * (0.4 if self.panel.title else 1.3)
        left = 0.0
        bottom = 0.0
        # The margins depend on the tick labels, and those on the margins. So they grow until
        # they are enough.
        while True:
            box = self.cell.inset(padding + left, top, padding * 1.2, bottom + padding * 0.5)
            view = self._view_in(box, bounds)
            x, y = self.of(view)
            left_needed = axes.left_margin(y, size)
            bottom_needed = axes.bottom_margin(bool(x.name), size)
            if left_needed <= left and bottom_needed <= bottom:
                return view
            left = max(left, left_needed)
            bottom = max(bottom, bottom_needed)

    def _view_in(self, box: Box, bounds: Bounds) -> Viewport:
        margin = _POINTS_MARGIN * self.unit
        if self.panel.projection.kind != "line":
            return Viewport.fit(bounds, box, margin, trim=self.shown)
        spare = max(box.height - _LINE_SHAPE * box.width, 0) / 2 if self.shown else 0
        return Viewport.fit_number_line(bounds, box.inset(0, spare, 0, spare), margin)


def axis_names(projection: Projection, words: Words) -> list[str]:
    if projection.principal:
        return [
            words("component", number=number, share=words.percent(share, 1))
            for number, share in enumerate(projection.components.shares, 1)
        ]
    columns = projection.data.columns
    if columns in _PLAIN_COLUMNS:
        return ["", ""]
    return [column_name(columns[column], words) for column in projection.shown_columns]
