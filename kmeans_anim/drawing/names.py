"""Places each point's name beside it, clear of the other names, points and centers."""

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.geometry import Box

_ANGLES = np.radians([-45, -135, 45, 135, 0, 180, -90, 90])


def name_places(
    points: Floats, centers: Floats, box: Box, gap: float, center_radius: float, size: float
) -> Floats:
    """Return the middle of each name, `gap` from its point. Names are about `size` across."""
    around = gap * np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
    inner = box.inset(size / 2, size / 2, size / 2, size / 2)
    places = np.empty((0, 2))
    for index, point in enumerate(points):
        # A point under a center needs its name farther out.
        covered = (np.linalg.norm(centers - point, axis=1) < center_radius).any()
        offsets = np.vstack([around, around * (1 + center_radius / gap)]) if covered else around
        options = (point + offsets).clip(inner[:2], inner[2:])
        obstacles = [
            (np.delete(points, index, axis=0), gap * 1.2),
            (centers, center_radius + size / 2),
            (places, size * 1.1),
        ]
        crowding = sum(
            (room - np.linalg.norm(options[:, None] - others, axis=2)).clip(min=0).sum(axis=1)
            for others, room in obstacles
        )
        places = np.vstack([places, options[np.argmin(crowding)]])
    return places
