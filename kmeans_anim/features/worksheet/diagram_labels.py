"""The points' names and the centers' numbers in a diagram, each in a free place."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.label_places import label_places, squares
from kmeans_anim.drawing.lettering import width_of
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.features.worksheet.printed import INK, THEME

POINT_RADIUS = 2.5
RING_RADIUS = 5.5
_BADGE_RADIUS = 5.0
_BADGE_TEXT_SIZE = 7
_NAME_SIZE = 9.0
_CROWDED_NAME_SIZE = 6.75
_CROWDED_LETTERS = 30
# More would only cover each other; the tables say where each point is.
_MOST_LETTERS = 90
# A label keeps this far from other points, or it would seem to be theirs.
_CLEARANCE = 9
_ABOVE = -1
_BELOW = 1
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


class DiagramLabels:
    """Paints one label after another. `points` and `rings` are places on the page, within `box`."""

    def __init__(self, box: Box, points: Floats, rings: Floats, on_a_line: bool) -> None:
        self._box = box
        self._points = points
        self._rings = rings
        self._on_a_line = on_a_line
        # For each obstacle its x, y, half width and half height.
        self._taken = np.vstack([squares(points, POINT_RADIUS), squares(rings, RING_RADIUS)])

    def paint_names(self, names: Sequence[str], pen: Pen) -> None:
        """Name each point. Points in one place share a label."""
        together = defaultdict(list)
        for place, name in zip(self._points.tolist(), names, strict=True):
            together[tuple(place)].append(name)
        labels = {place: ", ".join(each) for place, each in together.items()}
        letters = sum(map(len, labels.values()))
        if letters > _MOST_LETTERS:
            return
        size = _NAME_SIZE if letters <= _CROWDED_LETTERS else _CROWDED_NAME_SIZE
        for place, label in labels.items():
            half_size = np.array([width_of(label, size) + 1, size]) / 2
            middle = self._take_place(np.array(place), half_size, _ABOVE)
            # A line through an F would make it an E.
            pen.polygon(middle + _CORNERS * half_size, THEME.background)
            pen.text(middle[0], middle[1], label, size, INK, "center")

    def paint_badges(self, pen: Pen) -> None:
        """Number each center, in a badge that is tied to its ring."""
        for cluster, ring in enumerate(self._rings):
            badge = self._take_place(ring, np.full(2, _BADGE_RADIUS), _BELOW)
            rim = ring + (badge - ring) * RING_RADIUS / max(np.linalg.norm(badge - ring), 1)
            pen.lines([[rim, badge]], INK, 1)
            x, y = badge
            pen.disc(x, y, _BADGE_RADIUS, INK)
            pen.text(x, y, str(cluster), _BADGE_TEXT_SIZE, THEME.background, "center", bold=True)

    def _take_place(self, anchor: Floats, half_size: Floats, side: int) -> Floats:
        """Return the middle of a new label. `side` matters only on a number line."""
        is_ringed = (np.linalg.norm(self._rings - anchor, axis=1) < POINT_RADIUS).any()
        gap = RING_RADIUS + 2 if is_ringed or self._on_a_line else POINT_RADIUS + 1.5
        if self._on_a_line:
            middle = self._stacked(anchor, half_size, gap, side)
        else:
            middle = self._beside(anchor, half_size, gap)
        self._taken = np.vstack([self._taken, [*middle, *half_size]])
        return middle

    def _stacked(self, anchor: Floats, half_size: Floats, gap: float, side: int) -> Floats:
        """Move straight up or down from `anchor`, to the first free place or to the edge."""
        middle: Floats = anchor + np.array([0, side * (gap + half_size[1])])
        while self._overlaps(middle, half_size):
            if not self._box.contains(middle[0], middle[1] + side * 2 * half_size[1]):
                break
            middle[1] += side
        return middle

    def _overlaps(self, middle: Floats, half_size: Floats) -> bool:
        distances = abs(self._taken[:, :2] - middle)
        return bool((distances < self._taken[:, 2:] + half_size).all(axis=1).any())

    def _beside(self, anchor: Floats, half_size: Floats, gap: float) -> Floats:
        other_points = self._points[(self._points != anchor).any(axis=1)]
        # To cover something is twice as bad as to come near another point.
        avoided = np.vstack([self._taken, self._taken, squares(other_points, _CLEARANCE)])
        middle: Floats = label_places(anchor[None], half_size[None], gap, avoided, self._box)[0]
        return middle
