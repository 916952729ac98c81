"""Places labels beside points and centers, clear of each other and of what else is drawn."""

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.geometry import Box

_ANGLES = np.radians([-45, -135, 45, 135, 0, 180, -90, 90])
_AROUND = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def squares(places: Floats, radius: float) -> Floats:
    """Obstacles: for each place its x, y, half width and half height."""
    return np.hstack([places, np.full(places.shape, radius)])


def label_places(
    anchors: Floats, halves: Floats, gap: float, obstacles: Floats, box: Box
) -> Floats:
    """Return the middle of each label, about `gap` from its anchor. `halves` are half sizes."""
    places = np.empty(anchors.shape)
    # Each label joins the obstacles; until it is placed its row is NaN, which is near nothing.
    obstacles = np.asfortranarray(np.vstack([obstacles, np.full((len(anchors), 4), np.nan)]))
    x, y, half_widths, half_heights = obstacles.T
    for index, (anchor, half) in enumerate(zip(anchors, halves, strict=True)):
        # The nearer ring comes first, and so wins a tie.
        offsets = [_AROUND * (gap + half + half[1] * farther) for farther in range(4)]
        options = (anchor + np.vstack(offsets)).clip(box[:2] + half, box[2:] - half)
        reach = np.abs(options - anchor).max(axis=0) + half
        beside = np.abs(x - anchor[0]) < reach[0] + half_widths
        near = obstacles[beside & (np.abs(y - anchor[1]) < reach[1] + half_heights)]
        apart = np.abs(options[:, None] - near[:, :2])
        overlaps = (half + near[:, 2:] - apart).clip(0, 2 * half).prod(axis=2).sum(axis=1)
        places[index] = options[np.argmin(overlaps + np.arange(len(options)) // len(_AROUND) * 2)]
        obstacles[index - len(anchors)] = *places[index], *half
    return places
