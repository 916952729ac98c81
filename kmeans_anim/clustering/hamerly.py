"""`assign` for many points in any dimension, after Hamerly's bounds.

A point's margin is how much farther its second center is than its nearest. It cannot switch until
the centers' moves have used that up, so only then is it measured again.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Bytes, Floats, Ints
from kmeans_anim.clustering.distances import (
    blocks,
    lowest_nearest,
    nearest,
    squared_distances,
)

# Beyond this many columns, float32 would leave too many distances in doubt.
WIDEST_IN_FLOAT32 = 100
# Squares between these neither vanish nor overflow in float32.
TINY, HUGE = 1e-30, 1e30
# Estimates are made this many at a time.
BLOCK = 1 << 17
# OpenBLAS shares larger products among threads, which on a busy machine costs more than it saves.
MOST_TERMS = 1 << 18


class Hamerly:
    """Gives exactly the labels of `kmeans.assign`, for any centers in any order.

    Squared distances are estimated as x² - 2xc + c², which is one matrix product. Wherever its
    rounding could matter, they are measured by subtraction instead.
    """

    def __init__(self, points: Floats) -> None:
        count, width = points.shape
        dtype = np.float32 if width <= WIDEST_IN_FLOAT32 else np.float64
        self._origin = np.median(points[:: count // 100 + 1], axis=0)
        # A row holds x, 1 and x².
        self._rows: NDArray[Any] = np.empty((count, width + 2), dtype)
        with np.errstate(over="ignore"):
            for block in blocks(count, width):
                rows = self._rows[block]
                rows[:, :-2], rows[:, -2:] = points[block] - self._origin, 0
                rows[:, -1], rows[:, -2] = np.square(rows) @ np.ones(width + 2, dtype), 1
        self._fits = self._rows[:, -1].max() < HUGE
        # An estimate D is off by less than this times (2x² + D).
        self._error = 2 * (width + 8) * float(np.finfo(dtype).eps)
        self._latest: tuple[Floats, Bytes, NDArray[Any]] | None = None

    def assign(self, points: Floats, centers: Floats) -> Ints:
        factors = self._factors(centers)
        if factors is None:
            return nearest(points, centers)
        # The margins change in place, so no other call may find them meanwhile.
        latest, self._latest = self._latest, None
        if latest is None or len(latest[0]) != len(centers):
            labels, margins = np.empty(len(points), np.uint8), np.zeros(len(points), factors.dtype)
        else:
            moves = np.sort(np.linalg.norm(centers - latest[0], axis=1))
            labels, margins = latest[1].copy(), latest[2]
            margins -= float(moves[-2:].sum())

        due = (margins <= 0).nonzero()[0]
        # Picking rows out costs more than measuring a few too many.
        everything = len(due) > 0.6 * len(points)
        for block in blocks(len(points if everything else due), max(len(centers), 8), BLOCK):
            some = block if everything else due[block]
            rows = self._rows[block] if everything else self._rows.take(due[block], axis=0)
            labels[some], margins[some] = self._labels_and_margins(factors, rows)
        doubtful = (margins <= 0).nonzero()[0]
        if len(doubtful):
            labels[doubtful] = nearest(points.take(doubtful, axis=0), centers)
        self._latest = centers, labels, margins
        return labels

    def estimates(self, points: Floats, centers: Floats, block: slice) -> NDArray[Any]:
        """Return about the (k, n) squared distances to a block of points; small ones are exact."""
        factors, rows = self._factors(centers), self._rows[block]
        if factors is None:
            return squared_distances(centers, points[block])
        distances = _product(factors, rows)
        doubtful = np.flatnonzero(distances.min(axis=0) < 8 * self._error * rows[:, -1] + TINY)
        distances = distances.astype(np.float64)
        if len(doubtful):
            offsets = points[block][doubtful] - centers[:, None]
            distances[:, doubtful] = np.vecdot(offsets, offsets)
        return distances

    def _factors(self, centers: Floats) -> NDArray[Any] | None:
        """Return the rows -2c, c² and 1; or None if the product could overflow."""
        offsets = centers - self._origin
        squares = np.vecdot(offsets, offsets)
        if not self._fits or squares.max() > HUGE:
            return None
        factors = np.column_stack([-2 * offsets, squares, np.ones(len(centers))])
        return factors.astype(self._rows.dtype)

    def _labels_and_margins(self, factors: NDArray[Any], rows: NDArray[Any]) -> tuple[Bytes, Any]:
        distances = _product(factors, rows)
        labels = lowest_nearest(distances, np.arange(len(factors), dtype=np.uint8)[:, None])
        own = labels * np.intp(len(rows)) + np.arange(len(rows))
        first = distances.take(own)
        distances.ravel()[own] = HUGE
        second = distances.min(axis=0)
        slack = 2 * self._error * rows[:, -1] + TINY
        most = np.sqrt(abs(first) * (1 + self._error) + slack)
        least = np.sqrt(np.maximum(second * (1 - self._error) - slack, 0))
        # What is held back covers the rounding of the moves.
        return labels, 0.99 * (least - most)


def _product(factors: NDArray[Any], rows: NDArray[Any]) -> NDArray[Any]:
    distances = np.empty((len(factors), len(rows)), rows.dtype)
    for part in blocks(len(rows), min(factors.size, 512), MOST_TERMS):
        np.matmul(factors, rows[part].T, out=distances[:, part])
    return distances
