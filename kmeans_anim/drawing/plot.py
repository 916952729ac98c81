"""One panel as layers: its axes, its points, their lines if asked, other marks, and what moves.

They are stacked by how seldom they change, so that most frames repaint only the last.
"""

import math
from functools import partial

from kmeans_anim.drawing.axes import paint_axes
from kmeans_anim.drawing.centers import SMALLEST_NUMBER, GlidingCenters
from kmeans_anim.drawing.fans import MAX_LINES, Fans
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.marks import Marks
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.plot_axes import TEXT_SIZE, PlotAxes
from kmeans_anim.drawing.points import PlacedPoints
from kmeans_anim.drawing.raster import Layer, Part
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.drawing.viewport import Viewport
from kmeans_anim.story.timeline import Panel, Shot
from kmeans_anim.story.words import Words

# In units: the side of a cell in which everything has its full size, and the empty space that a
# plot keeps above itself.
_FULL_SIDE = 620
_SLACK_KEPT = 30
_SMALLEST_CENTER = 2.5


class Plot:
    """Draws `panel` in `cell`, in a view that fits its points unless a `view` is given."""

    def __init__(
        self,
        panel: Panel,
        cell: Box,
        unit: float,
        theme: Theme,
        words: Words,
        *,
        axes: bool = True,
        least_text: float = 0.0,
        view: Viewport | None = None,
    ) -> None:
        self.panel = panel
        self._cell = cell
        self._theme = theme
        self._words = words
        self._least_text = least_text
        self._unit = max(_unit_in(cell, unit), least_text / TEXT_SIZE)
        plot_axes = PlotAxes(panel, cell, self._unit, words, axes)
        self.view = view or plot_axes.view()
        # The room that the plot leaves empty in its cell, above it and below it alike.
        self.slack = max(self.view.box.top - cell.top - round(_SLACK_KEPT * self._unit), 0)
        if panel.zoom:
            self.view = self.view.showing(panel.zoom)
        self._axes = plot_axes.of(self.view) if axes else None
        self.points = PlacedPoints(panel, self.view, theme, self._unit)

    def center_radius(self, k: int) -> float:
        """Centers have their usual size, unless the plot is too small for k of those."""
        side = math.sqrt(self.view.box.width * self.view.box.height)
        room = side * min(0.17 / math.sqrt(max(k, 1)), 0.042)
        usual = (15 if self.panel.names else 17) * self._unit
        wanted = max(usual, SMALLEST_NUMBER)
        return max(min(room, wanted), _SMALLEST_CENTER)

    def centers(self, shot: Shot, eased: float, layers: frozenset[str]) -> GlidingCenters:
        radius = self.center_radius(len(shot.styles))
        numbered = "numbers" in layers
        return GlidingCenters(
            shot, eased, self.points, radius, self._theme, numbered, self._least_text
        )

    def part(self, shot: Shot, eased: float, layers: frozenset[str], given_up: int = 0) -> Part:
        """The plot when its centers have come a share `eased` of their way.

        `given_up` is how many pixels of its slack it leaves to a header above and a key below.
        """
        cell = self._cell.inset(0, given_up, 0, given_up)
        centers = self.centers(shot, eased, layers)
        marks = Marks(shot, self.points, centers, self._theme, self._unit)
        regions = "regions" in layers

        axes_layer = Layer((self.view, self._axes, self._unit), self._paint_axes)
        points_layer = Layer(
            (self.panel, shot.colouring, shot.styles, regions),
            partial(self._paint_points, shot, regions),
        )
        marks_layer = Layer((shot, layers), partial(self._paint_marks, marks, layers))
        moving_layer = Layer(
            centers.key,
            partial(self._paint_moving, marks, centers, layers),
            repaint_boxes=partial(centers.swept_boxes, cell),
        )
        lines_layers = []
        if "lines" in layers:
            fans = Fans(shot, self.points, centers, self._theme, self._unit)
            lines_layers.append(Layer(fans.key, fans.paint))
        return Part(cell, [axes_layer, points_layer, *lines_layers, marks_layer, moving_layer])

    def _paint_axes(self, pen: Pen) -> None:
        if self._axes:
            x, y = self._axes
            size = TEXT_SIZE * self._unit
            paint_axes(pen, self._cell, self.view.box, x, y, size, self._theme, self._unit)

    def _paint_points(self, shot: Shot, regions: bool, pen: Pen) -> None:
        self.points.paint(pen.within(self.view.box), shot, regions)

    def _paint_marks(self, marks: Marks, layers: frozenset[str], pen: Pen) -> None:
        pen = pen.within(self.view.box)
        if "rings" in layers:
            marks.paint_rings(pen)
        if "trails" in layers:
            marks.paint_trails(pen)
        marks.paint_targets(pen)
        marks.paint_names(pen)
        if "lines" in layers and len(self.panel.data) > MAX_LINES:
            marks.paint_note(pen, self._words("too-many-for-lines"))

    def _paint_moving(
        self, marks: Marks, centers: GlidingCenters, layers: frozenset[str], pen: Pen
    ) -> None:
        if "trails" in layers:
            marks.paint_growing_trails(pen.within(self.view.box))
        centers.paint(pen)


def _unit_in(cell: Box, unit: float) -> float:
    """A small plot gets smaller text and marks, but not in proportion: they must still be read."""
    share_of_full = min(cell.width, cell.height) / (_FULL_SIDE * unit)
    return unit * min(1.0, float(share_of_full**0.4))
