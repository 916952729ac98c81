"""Distances in bulk, by the rule of `kmeans.assign`: subtraction, and ties to the lowest number."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from kmeans_anim.arrays import Bytes, Floats, Ints

Columns = Floats | Sequence[Floats]

# Distances are worked out this many at a time, so that they stay in the processor's cache.
BLOCK = 1 << 16


def blocks(count: int, width: int, budget: int = BLOCK) -> Iterator[slice]:
    """Split `count` rows of `width` values each into slices of about `budget` values."""
    rows = max(1, budget // width)
    return (slice(start, start + rows) for start in range(0, count, rows))


@contextmanager
def unbuffered() -> Iterator[None]:
    """Stop NumPy from copying broadcast rows into its buffer, which takes longer than the sums."""
    # Leaving an errstate restores the buffer's size.
    with np.errstate():
        np.setbufsize(256)
        yield


def squared_distance(these: Columns, those: Columns) -> Floats:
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


def lowest_nearest(distances: Floats, numbers: Bytes) -> Bytes:
    """Return the lowest of `numbers` at the least distance, along the first axis."""
    # Whole-row operations are several times quicker than argmin across rows.
    is_least = (distances == distances.min(axis=0)).view(np.uint8)
    is_least *= ~numbers
    lowest: Bytes = ~is_least.max(axis=0)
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
