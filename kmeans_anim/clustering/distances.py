"""The one definition of "nearest center": direct subtraction, and ties to the lowest number."""

from collections.abc import Iterator

import numpy as np

from kmeans_anim.arrays import Bytes, Floats, Ints

# Distances are worked out this many at a time, so that they stay in the processor's cache.
BLOCK = 1 << 15


def squared_distance(x: Floats, y: Floats, center_x: Floats, center_y: Floats) -> Floats:
    """Return the squared distances between coordinates that broadcast together."""
    across = x - center_x
    across *= across
    up = y - center_y
    up *= up
    across += up
    return across


def lowest_nearest(distances: Floats, numbers: Bytes) -> Bytes:
    """Return the lowest of `numbers` at the least distance, along the first axis."""
    # Whole-row operations are several times quicker than argmin across rows.
    is_least = (distances == distances.min(axis=0)).view(np.uint8)
    is_least *= ~numbers
    lowest: Bytes = ~is_least.max(axis=0)
    return lowest


def squared_distances(points: Floats, centers: Floats) -> Floats:
    """Return the (n, k) squared distances from each point to each center."""
    distances = np.square(points[:, :1] - centers[:, 0])
    for column in range(1, points.shape[1]):
        differences = points[:, column, None] - centers[:, column]
        distances += np.square(differences, out=differences)
    return distances


def nearest(points: Floats, centers: Floats) -> Ints:
    """Return the number of each point's nearest center, among at most 256."""
    labels = np.empty(len(points), np.intp)
    numbers = np.arange(len(centers), dtype=np.uint8)[:, None]
    for block in blocks(len(points), len(centers)):
        labels[block] = lowest_nearest(_by_center(points[block], centers), numbers)
    return labels


def nearest_squared_distances(points: Floats, centers: Floats) -> Floats:
    """Return the squared distance from each point to its nearest center."""
    distances = np.empty(len(points))
    for block in blocks(len(points), len(centers)):
        distances[block] = _by_center(points[block], centers).min(axis=0)
    return distances


def blocks(count: int, width: int, budget: int = BLOCK) -> Iterator[slice]:
    """Split `count` rows of `width` values each into slices of about `budget` values."""
    rows = max(1, budget // width)
    return (slice(start, start + rows) for start in range(0, count, rows))


def _by_center(points: Floats, centers: Floats) -> Floats:
    # Long contiguous rows, one per center, are what NumPy works through fastest.
    return squared_distances(centers, np.asfortranarray(points))
