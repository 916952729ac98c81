"""A problem's points on squared paper, at its start or at its end."""

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.clustering.fit import Fit
from kmeans_anim.clustering.step import Step
from kmeans_anim.drawing.axes import (
    NO_AXIS,
    Axis,
    bottom_margin,
    left_margin,
    paint_axes,
    ticks,
    x_axis,
)
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.label_places import label_places, squares
from kmeans_anim.drawing.lettering import width_of
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.theme import shape
from kmeans_anim.drawing.viewport import Viewport
from kmeans_anim.features.worksheet.printed import INK, THEME
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.captions import column_name
from kmeans_anim.story.words import Words
from kmeans_anim.story.working import point_names

_AXIS_SIZE, _NAME_SIZE = 7.5, 9.0
_POINT_RADIUS, _RING_RADIUS, _BADGE_RADIUS = 2.5, 5.5, 5.0
_CLEARANCE = 9
# More would only cover each other; the tables say where each point is.
_MOST_LETTERS = 90
_LINE_HEIGHT = 92
_GRID = (214, 214, 214)


def make_room(box: Box, dimensions: int) -> tuple[Box | None, Box]:
    """Split `box` into the place of the diagram, if there can be one, and the rest."""
    if dimensions == 1:
        diagram, rest = box.cut_top(_LINE_HEIGHT)
        return diagram, rest.inset(0, 4, 0, 0)
    if dimensions == 2:
        diagram, rest = box.cut_left(box.height + 8)
        return diagram, rest.inset(16, 0, 0, 0)
    return None, box


def paint_diagram(
    cell: Box, run: Fit, step: Step, largest: int | None, words: Words, pen: Pen
) -> None:
    """Draw the points and `step`'s centers. Made-up points, up to `largest`, share one frame."""
    points = _in_plane(run.points)
    # Means of given groups are for the student to work out.
    from_groups = step.phase == "seed" and step.labels is not None
    centers = _in_plane(step.centers[:0] if from_groups else step.centers)
    view, x, y = _frame(cell, run, centers, largest, words)
    _paint_grid(view.box, x, y, words, pen)
    paint_axes(pen, cell, view.box, x, y, _AXIS_SIZE, THEME, 1)
    if view.stretched:
        pen.text(view.box.right, cell.top, words("scales-differ"), 6, THEME.muted, "right")

    places, rings = view.to_pixels(points), view.to_pixels(centers)
    if y is NO_AXIS:
        # There are more names to stack above the line than centers below it.
        places[:, 1] = rings[:, 1] = view.box.bottom - 22
    labels = np.zeros(len(points), np.intp) if step.labels is None else step.labels
    if step.phase != "seed" and y is not NO_AXIS:
        pen.lines(np.stack([places, rings[labels]], axis=1), THEME.grey, 0.5)
    _paint_labels(view.box, places, rings, run, pen)
    for (across, up), label in zip(places.tolist(), labels.tolist(), strict=True):
        pen.disc(across, up, _POINT_RADIUS, THEME.fill(label), INK, 0.6, outline=shape(label))
    for across, up in rings.tolist():
        pen.disc(across, up, _RING_RADIUS, None, INK, 1)


def _in_plane(points: Floats) -> Floats:
    return np.pad(points, [(0, 0), (0, 2 - points.shape[1])])


def _frame(
    cell: Box, run: Fit, centers: Floats, largest: int | None, words: Words
) -> tuple[Viewport, Axis, Axis]:
    flat, names = run.data.dimensions == 1, [column_name(name, words) for name in run.data.columns]
    whole = bool((run.points == run.points.round()).all())
    bounds = Bounds.around(_in_plane(run.points)).including(centers)
    if largest:
        bounds = Bounds(0, 0, largest + 1, largest + 1)
    elif flat:
        bounds = bounds._replace(top=1)
    left = 8.0 if flat else 26.0
    # The second pass knows how wide the upright axis's labels are.
    for _ in range(2):
        box = cell.inset(left, 5, 8, bottom_margin(True, _AXIS_SIZE))
        if not flat:
            box = box.inset(0, max(box.height - box.width, 0), max(box.width - box.height, 0), 0)
        view = Viewport.fit(bounds, box, 0 if largest else 18, one_scale=not flat)
        low, high = view.limits.corners
        if largest:
            low, high = bounds.corners
        x = x_axis(low[0], high[0], view.box.width, _AXIS_SIZE, names[0], words, whole)
        if flat:
            return view, x, NO_AXIS
        y = x_axis(low[1], high[1], view.box.height, _AXIS_SIZE, names[1], words, whole)
        left = left_margin(y, _AXIS_SIZE)
    return view, x, y


def _paint_grid(box: Box, x: Axis, y: Axis, words: Words, pen: Pen) -> None:
    def shares(axis: Axis, length: int) -> list[float]:
        whole = all(value.is_integer() for value in axis.ticks.values)
        return [*map(axis.share, ticks(axis.low, axis.high, length / 9, words, whole=whole).values)]

    xs = [box.left + share * box.width for share in shares(x, box.width)]
    ys = (
        [] if y is NO_AXIS else [box.bottom - share * box.height for share in shares(y, box.height)]
    )
    upright = [[(across, box.top), (across, box.bottom)] for across in xs]
    pen.lines([*upright, *([(box.left, up), (box.right, up)] for up in ys)], _GRID, 0.4)


def _paint_labels(box: Box, places: Floats, rings: Floats, run: Fit, pen: Pen) -> None:
    """Name each point, and number each center in a badge beside its ring."""
    together: dict[tuple[float, ...], list[str]] = {}
    for place, name in zip(places.tolist(), point_names(run.data), strict=True):
        together.setdefault(tuple(place), []).append(name)
    names = {place: ", ".join(each) for place, each in together.items()}
    letters = sum(map(len, names.values()))
    size = _NAME_SIZE if letters <= _MOST_LETTERS / 3 else _NAME_SIZE * 0.75
    labels = _Labels(box, places, rings, run.data.dimensions == 1)
    for place, name in names.items() if letters <= _MOST_LETTERS else ():
        half = width_of(name, size) / 2 + 0.5, size * 0.5
        x, y = labels.add(np.array(place), half, -1)
        # A line through an F would make it an E.
        pen.polygon(
            np.multiply([(-1, -1), (1, -1), (1, 1), (-1, 1)], half) + np.array([x, y]),
            THEME.background,
        )
        pen.text(x, y, name, size, INK, "center")
    for cluster, ring in enumerate(rings):
        badge = labels.add(ring, (_BADGE_RADIUS, _BADGE_RADIUS), 1)
        rim = ring + (badge - ring) * _RING_RADIUS / max(np.linalg.norm(badge - ring), 1)
        pen.lines([[rim, badge]], INK, 1)
        pen.disc(badge[0], badge[1], _BADGE_RADIUS, INK)
        pen.text(badge[0], badge[1], str(cluster), 7, THEME.background, "center", bold=True)


class _Labels:
    """Finds a free place for one label after another."""

    def __init__(self, box: Box, places: Floats, rings: Floats, flat: bool) -> None:
        self._box, self._places, self._rings, self._flat = box, places, rings, flat
        self._taken = np.vstack([squares(places, _POINT_RADIUS), squares(rings, _RING_RADIUS)])

    def add(self, anchor: Floats, half: tuple[float, float], side: int) -> Floats:
        """On a number line, labels stack up straight above (`side` -1) or below their points."""
        ringed = (np.linalg.norm(self._rings - anchor, axis=1) < _POINT_RADIUS).any()
        gap = _RING_RADIUS + 2 if ringed or self._flat else _POINT_RADIUS + 1.5
        spot: Floats = anchor + np.array([0, side * (gap + half[1])])
        if self._flat:
            while (abs(self._taken[:, :2] - spot) < self._taken[:, 2:] + half).all(axis=1).any():
                if not self._box.contains(spot[0], spot[1] + side * 2 * half[1]):
                    break
                spot[1] += side
        else:
            # A label keeps well away from other points, or it would seem to be theirs.
            others = squares(self._places[(self._places != anchor).any(axis=1)], _CLEARANCE)
            avoided = np.vstack([self._taken, self._taken, others])
            (spot,) = label_places(anchor[None], np.array([half]), gap, avoided, self._box)
        self._taken = np.vstack([self._taken, [*spot, *half]])
        return spot
