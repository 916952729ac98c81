"""A problem's points on squared paper, at its start or at its end."""

from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.clustering.step import Step
from kmeans_anim.drawing.axes import (
    NO_AXIS,
    Axis,
    bottom_margin,
    left_margin,
    paint_axes,
    x_axis,
)
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.theme import shape
from kmeans_anim.drawing.ticks import round_ticks
from kmeans_anim.drawing.viewport import Viewport
from kmeans_anim.features.worksheet.diagram_labels import POINT_RADIUS, RING_RADIUS, DiagramLabels
from kmeans_anim.features.worksheet.printed import INK, THEME
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.captions import column_name
from kmeans_anim.story.words import Words
from kmeans_anim.story.working import point_names

_AXIS_SIZE = 7.5
_NUMBER_LINE_HEIGHT = 92
# There are more names to stack above a number line's points than centers below them.
_ROOM_BELOW_POINTS = 22
_TOP_MARGIN = 5
_SIDE_MARGIN = 8
_USUAL_LEFT_MARGIN = 26
_ROOM_AROUND_GIVEN_POINTS = 18
_SMALLEST_SQUARE = 9
_GRID_COLOUR = (214, 214, 214)


class _SquaredPaper(NamedTuple):
    view: Viewport
    x: Axis
    # NO_AXIS on a number line.
    y: Axis


def make_room(box: Box, dimensions: int) -> tuple[Box | None, Box]:
    """Split `box` into the place of the diagram, if there can be one, and the rest."""
    if dimensions == 1:
        diagram, rest = box.cut_top(_NUMBER_LINE_HEIGHT)
        return diagram, rest.inset(0, 4, 0, 0)
    if dimensions == 2:
        diagram, rest = box.cut_left(box.height + _SIDE_MARGIN)
        return diagram, rest.inset(2 * _SIDE_MARGIN, 0, 0, 0)
    return None, box


def paint_diagram(
    cell: Box, run: RecordedRun, step: Step, largest: int | None, words: Words, pen: Pen
) -> None:
    """Draw the points and `step`'s centers. Made-up points, up to `largest`, share one frame."""
    on_a_line = run.data.dimensions == 1
    centers = _in_plane(step.centers)
    if step.phase == "seed" and step.labels is not None:
        # Means of given groups are for the student to work out.
        centers = centers[:0]
    view, x, y = _squared_paper(cell, run, centers, largest, words)
    _paint_grid(view.box, x, y, words, pen)
    paint_axes(pen, cell, view.box, x, y, _AXIS_SIZE, THEME, 1)
    if view.stretched:
        pen.text(view.box.right, cell.top, words("scales-differ"), 6, THEME.muted, "right")

    points = view.to_pixels(_in_plane(run.points))
    rings = view.to_pixels(centers)
    if on_a_line:
        level = view.box.bottom - _ROOM_BELOW_POINTS
        points[:, 1] = level
        rings[:, 1] = level
    clusters = np.zeros(len(points), np.intp) if step.labels is None else step.labels
    if step.phase != "seed" and not on_a_line:
        pen.lines(np.stack([points, rings[clusters]], axis=1), THEME.grey, 0.5)
    labels = DiagramLabels(view.box, points, rings, on_a_line)
    labels.paint_names(point_names(run.data), pen)
    labels.paint_badges(pen)
    for (across, down), cluster in zip(points.tolist(), clusters.tolist(), strict=True):
        pen.disc(across, down, POINT_RADIUS, THEME.fill(cluster), INK, 0.6, outline=shape(cluster))
    for across, down in rings.tolist():
        pen.disc(across, down, RING_RADIUS, None, INK, 1)


def _in_plane(points: Floats) -> Floats:
    """Give points on a line a y of 0."""
    return np.pad(points, [(0, 0), (0, 2 - points.shape[1])])


def _squared_paper(
    cell: Box, run: RecordedRun, centers: Floats, largest: int | None, words: Words
) -> _SquaredPaper:
    if largest:
        bounds = Bounds(0, 0, largest + 1, largest + 1)
    else:
        bounds = Bounds.around(_in_plane(run.points)).including(centers)
    made_up = largest is not None
    if run.data.dimensions == 1:
        line = bounds if made_up else bounds._replace(top=1)
        return _fitted(_within_margins(cell, _SIDE_MARGIN), run, line, made_up, words)
    # A first try shows how wide the upright axis's labels are.
    trial = _fitted(_square(_within_margins(cell, _USUAL_LEFT_MARGIN)), run, bounds, made_up, words)
    box = _square(_within_margins(cell, left_margin(trial.y, _AXIS_SIZE)))
    return _fitted(box, run, bounds, made_up, words)


def _within_margins(cell: Box, left: float) -> Box:
    return cell.inset(left, _TOP_MARGIN, _SIDE_MARGIN, bottom_margin(True, _AXIS_SIZE))


def _square(box: Box) -> Box:
    """Return the largest square in the bottom left corner of `box`."""
    side = min(box.width, box.height)
    return Box(box.left, box.bottom - side, box.left + side, box.bottom)


def _fitted(
    box: Box, run: RecordedRun, bounds: Bounds, made_up: bool, words: Words
) -> _SquaredPaper:
    on_a_line = run.data.dimensions == 1
    margin = 0 if made_up else _ROOM_AROUND_GIVEN_POINTS
    fit = Viewport.fit_number_line if on_a_line else Viewport.fit
    view = fit(bounds, box, margin)
    low, high = bounds.corners if made_up else view.limits.corners
    names = [column_name(name, words) for name in run.data.columns]
    whole = bool((run.points == run.points.round()).all())
    x = x_axis(low[0], high[0], view.box.width, _AXIS_SIZE, names[0], words, whole)
    if on_a_line:
        return _SquaredPaper(view, x, NO_AXIS)
    # Both axes are ticked by one rule, so that the squares are square.
    y = x_axis(low[1], high[1], view.box.height, _AXIS_SIZE, names[1], words, whole)
    return _SquaredPaper(view, x, y)


def _paint_grid(box: Box, x: Axis, y: Axis, words: Words, pen: Pen) -> None:
    lines = []
    for share in _grid_shares(x, box.width, words):
        across = box.left + share * box.width
        lines.append([(across, float(box.top)), (across, box.bottom)])
    if y is not NO_AXIS:
        for share in _grid_shares(y, box.height, words):
            down = box.bottom - share * box.height
            lines.append([(box.left, down), (box.right, down)])
    pen.lines(lines, _GRID_COLOUR, 0.4)


def _grid_shares(axis: Axis, length: int, words: Words) -> list[float]:
    """Return where the grid's lines cross `axis`, from 0 at its low end to 1 at its high one."""
    whole = all(value.is_integer() for value in axis.ticks.values)
    lines = round_ticks(axis.low, axis.high, length / _SMALLEST_SQUARE, words, whole=whole)
    return [axis.share(value) for value in lines.values]
