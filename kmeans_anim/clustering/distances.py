"""Distances in bulk, by the rule of `kmeans.assign`: subtraction, and ties to the lowest number."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Bytes, Floats, Ints

# Points given column by column: all the x, then all the y.
Coordinates = Floats | Sequence[Floats]

# Distances are worked out this many at a time, so that they stay in the processor's cache.
BLOCK = 1 << 16
SMALL_BUFFER = 256
# Cluster numbers fit in a byte.
HIGHEST_NUMBER = 255


def blocks(count: int, width: int, budget: int = BLOCK) -> Iterator[slice]:
    """Split `count` rows of `width` values each into slices of about `budget` values."""
    rows = max(1, budget // width)
    return (slice(start, start + rows) for start in range(0, count, rows))


@contextmanager
def unbuffered() -> Iterator[None]:
    """Stop NumPy from copying broadcast rows into its buffer, which takes longer than the sums."""
    # Leaving an errstate restores the buffer's size.
    with np.errstate():
        np.setbufsize(SMALL_BUFFER)
        yield


def squared_distance(these: Coordinates, those: Coordinates) -> Floats:
    """Return the squared distances between points given by column, in arrays that broadcast."""
    total: Floats = these[0] - those[0]
    total *= total
    for column in range(1, len(these)):
        difference = these[column] - those[column]
        difference *= difference
        total += difference
    return total


def squared_distances(points: Floats, centers: Floats) -> Floats:
    """Return the (n, k) squared distances from each point to each center."""
    return squared_distance(np.asarray(points, float).T[:, :, None], centers.T)


def lowest_nearest(distances: NDArray[np.floating], numbers: Bytes) -> Bytes:
    """Return the lowest of `numbers` at the least distance, along the first axis.

    It is `argmin(axis=0)` in whole-row operations, which are several times quicker. Each nearest
    center scores 255 less its number and all others 0, so the lowest number has the top score.
    """
    is_nearest = distances == distances.min(axis=0)
    # The same memory, read as ones and zeros.
    scores = is_nearest.view(np.uint8)
    scores *= HIGHEST_NUMBER - numbers
    lowest: Bytes = HIGHEST_NUMBER - scores.max(axis=0)
    return lowest


@unbuffered()
def nearest(points: Floats, centers: Floats) -> Ints:
    """Return the number of each point's nearest center, among at most 256."""
    labels = np.empty(len(points), np.intp)
    numbers = np.arange(len(centers), dtype=np.uint8)[:, None]
    for block in blocks(len(points), len(centers)):
        labels[block] = lowest_nearest(_by_center(points[block], centers), numbers)
    return labels


@unbuffered()
def nearest_squared_distances(points: Floats, centers: Floats) -> Floats:
    """Return the squared distance from each point to its nearest center."""
    distances = np.empty(len(points))
    for block in blocks(len(points), len(centers)):
        distances[block] = _by_center(points[block], centers).min(axis=0)
    return distances


def _by_center(points: Floats, centers: Floats) -> Floats:
    # Long contiguous rows, one per center, are what NumPy works through fastest.
    return squared_distances(centers, np.asfortranarray(points))
