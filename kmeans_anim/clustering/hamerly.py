"""`assign` for many points in any dimension, after Hamerly's bounds.

A point's margin is how much farther its second center is than its nearest. It cannot switch until
the centers' moves have used that up, so only then is it measured again.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Bytes, Floats, Ints
from kmeans_anim.clustering.distances import blocks, lowest_nearest, nearest, squared_distances

# Numbers in float32 or in float64.
Estimates = NDArray[np.floating]

# Squares between these neither vanish nor overflow in float32.
TINY = 1e-30
HUGE = 1e30
# About this many points are enough to find the middle of the data.
SAMPLE = 100
# Estimates are made this many at a time; points of many columns go this many at a time.
BLOCK = 1 << 18
FEWEST_ROWS = 512
# OpenBLAS shares larger products among threads, which on a busy machine costs more than it saves.
MOST_TERMS = 1 << 18
# Past this share of the points, measuring them all is quicker than picking rows out.
MOST_TO_PICK = 0.6
# The rest of a margin is held back, to cover the rounding of the moves.
MARGIN_SHARE = 0.99


class _LatestAssign(NamedTuple):
    centers: Floats
    labels: Bytes
    margins: Estimates


class Hamerly:
    """Gives exactly the labels of `kmeans.assign`, for any centers in any order.

    Squared distances are estimated as x² - 2xc + c², which is one matrix product in float32.
    Wherever its rounding could matter, it is done again in float64, and last by subtraction.
    """

    def __init__(self, points: Floats) -> None:
        # Measuring x and c from the middle keeps a large offset out of the products.
        self._middle = np.median(points[:: len(points) // SAMPLE + 1], axis=0)
        self._x: Estimates = np.empty(points.shape, np.float32)
        with np.errstate(over="ignore"):
            np.subtract(points, self._middle, out=self._x)
            self._x_squared = _squared_lengths(self._x)
        self._points_fit = self._x_squared.max() < HUGE
        self._latest: _LatestAssign | None = None

    def assign(self, points: Floats, centers: Floats) -> Ints:
        """Label each point with its nearest center."""
        c = self._from_middle(centers)
        if c is None:
            return nearest(points, centers)
        labels, margins = self._carried_over(centers)
        for rows, x in self._due(margins, len(centers)):
            labels[rows], margins[rows] = _labels_and_margins(c, x, self._x_squared[rows])
        doubtful = np.flatnonzero(margins <= 0)
        for block in blocks(len(doubtful), max(c.shape)):
            rows = doubtful[block]
            labels[rows], margins[rows] = self._settled(points.take(rows, axis=0), centers)
        self._latest = _LatestAssign(centers, labels, margins)
        return labels

    def estimates(self, points: Floats, centers: Floats, block: slice) -> Floats:
        """Return about the (k, n) squared distances to a block of points; small ones are exact."""
        c = self._from_middle(centers)
        if c is None:
            return squared_distances(centers, points[block])
        x_squared = self._x_squared[block]
        distances = np.add(_without_x_squared(c, self._x[block]), x_squared, dtype=np.float64)
        least_trusted = 8 * _error_share(self._x) * x_squared + TINY
        for center, estimates in zip(centers, distances, strict=True):
            doubtful = np.flatnonzero(estimates < least_trusted)
            estimates[doubtful] = _squared_lengths(points[block][doubtful] - center)
        return np.asarray(distances)

    def _from_middle(self, centers: Floats) -> Floats | None:
        """Return the centers as measured from the middle; None if the product could overflow."""
        c = centers - self._middle
        return c if self._points_fit and np.vecdot(c, c).max() < HUGE else None

    def _carried_over(self, centers: Floats) -> tuple[Bytes, Estimates]:
        """Return the latest labels, and what the move to `centers` leaves of their margins."""
        latest = self._latest
        # The margins change in place, so no other call may find them meanwhile.
        self._latest = None
        if latest is None or len(latest.centers) != len(centers):
            return np.empty(len(self._x), np.uint8), np.zeros_like(self._x_squared)
        moves = np.sort(np.linalg.norm(centers - latest.centers, axis=1))
        margins = latest.margins
        # At worst a point's own center moved away, and another straight towards it.
        margins -= float(moves[-2:].sum())
        return latest.labels.copy(), margins

    def _due(self, margins: Estimates, k: int) -> Iterator[tuple[slice | Ints, Estimates]]:
        """Yield the points whose margins are used up, in blocks: their rows, and their x."""
        count, width = self._x.shape
        is_due = margins <= 0
        rows_at_once = max(BLOCK // max(k, width, 8), FEWEST_ROWS)
        if np.count_nonzero(is_due) > MOST_TO_PICK * count:
            for block in blocks(count, 1, rows_at_once):
                yield block, self._x[block]
        else:
            due = np.flatnonzero(is_due)
            for block in blocks(len(due), 1, rows_at_once):
                yield due[block], self._x.take(due[block], axis=0)

    def _settled(self, points: Floats, centers: Floats) -> tuple[Bytes, Estimates]:
        """Return the labels and margins of points that float32 leaves in doubt."""
        x = points - self._middle
        labels, margins = _labels_and_margins(centers - self._middle, x, _squared_lengths(x))
        tied = np.flatnonzero(margins <= 0)
        if len(tied):
            labels[tied] = nearest(points[tied], centers)
        return labels, margins


def _squared_lengths(x: Estimates) -> Estimates:
    return np.asarray(np.einsum("ij,ij->i", x, x))


def _error_share(x: Estimates) -> float:
    """An estimate D for these points is off by less than this times (2x² + D)."""
    return float(2 * (x.shape[1] + 8) * np.finfo(x.dtype).eps)


def _labels_and_margins(c: Floats, x: Estimates, x_squared: Estimates) -> tuple[Bytes, Estimates]:
    """Return each point's nearest center, and the margin that is sure despite rounding."""
    # Adding x² would not change which center is nearest, so that can wait.
    distances = _without_x_squared(c, x)
    labels = lowest_nearest(distances, np.arange(len(c), dtype=np.uint8)[:, None])
    # Where each point's own distance is, when the distances are read as one long row.
    own = labels * np.intp(len(x)) + np.arange(len(x))
    first = distances.take(own) + x_squared
    distances.ravel()[own] = HUGE
    second = distances.min(axis=0) + x_squared

    error = _error_share(x)
    slack = 2 * error * x_squared + TINY
    first_at_most = np.sqrt(abs(first) * (1 + error) + slack)
    second_at_least = np.sqrt(np.maximum(second * (1 - error) - slack, 0))
    return labels, MARGIN_SHARE * (second_at_least - first_at_most)


def _without_x_squared(c: Floats, x: Estimates) -> Estimates:
    """Return c² - 2xc, with a row for each center and a column for each point."""
    factors = (-2 * c).astype(x.dtype)
    products = np.empty((len(c), len(x)), x.dtype)
    rows_at_once = max(MOST_TERMS // c.size, FEWEST_ROWS)
    for part in blocks(len(x), 1, rows_at_once):
        np.matmul(factors, x[part].T, out=products[:, part])
    products += np.vecdot(c, c).astype(x.dtype)[:, None]
    return products
