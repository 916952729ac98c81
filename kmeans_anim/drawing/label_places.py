"""Places labels beside points and centers, clear of each other and of what else is drawn.

An obstacle is a row of four numbers: the x and y of its middle, its half width and half height.
"""

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.geometry import Box

# Where a label may go, best first: in each of these directions, on each of a few rings.
_ANGLES = np.radians([-45, -135, 45, 135, 0, 180, -90, 90])
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_RINGS = 4
# A place one ring farther out counts as much as this many square pixels of overlap.
_DISTANCE_COSTS = 2 * np.repeat(np.arange(_RINGS), len(_DIRECTIONS))


def squares(places: Floats, radius: float) -> Floats:
    """A square obstacle around each place."""
    return np.hstack([places, np.full(places.shape, radius)])


def label_places(
    anchors: Floats, halves: Floats, gap: float, obstacles: Floats, box: Box
) -> Floats:
    """Return the middle of each label, about `gap` from its anchor. `halves` are half sizes."""
    # Each label joins the obstacles. Until it is placed its row is NaN, which is near nothing.
    unplaced = np.full((len(anchors), 4), np.nan)
    # Stored by columns, which is how they are searched.
    everything = np.asfortranarray(np.vstack([obstacles, unplaced]))
    labels = everything[len(obstacles) :]
    for label, anchor, half in zip(labels, anchors, halves, strict=True):
        candidates = _candidates(anchor, half, gap, box)
        reach = np.abs(candidates - anchor).max(axis=0) + half
        near = _within_reach(everything, anchor, reach)
        costs = _overlaps(candidates, half, near) + _DISTANCE_COSTS
        label[:2] = candidates[np.argmin(costs)]
        label[2:] = half
    return labels[:, :2].copy()


def _candidates(anchor: Floats, half: Floats, gap: float, box: Box) -> Floats:
    offsets = [_DIRECTIONS * (gap + half + half[1] * ring) for ring in range(_RINGS)]
    places: Floats = anchor + np.vstack(offsets)
    return places.clip(box.top_left + half, box.bottom_right - half)


def _within_reach(obstacles: Floats, anchor: Floats, reach: Floats) -> Floats:
    x, y, half_widths, half_heights = obstacles.T
    near_across = np.abs(x - anchor[0]) < reach[0] + half_widths
    near_up = np.abs(y - anchor[1]) < reach[1] + half_heights
    near: Floats = obstacles[near_across & near_up]
    return near


def _overlaps(candidates: Floats, half: Floats, obstacles: Floats) -> Floats:
    """The area that the label would share with the obstacles, at each of its `candidates`."""
    apart = np.abs(candidates[:, None] - obstacles[:, :2])
    shared_sides = (half + obstacles[:, 2:] - apart).clip(0, 2 * half)
    areas: Floats = shared_sides.prod(axis=2).sum(axis=1)
    return areas
