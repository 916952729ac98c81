"""Each cluster's size, mean and SSE, for a given labelling of the points."""

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats, Ints

# A point is held as x + iy, which halves the number of array operations.
Complexes = NDArray[np.complex128]


class Totals:
    """Sums over all the points each time, which is quickest for few points.

    Sums are measured from an anchor in each cluster, so a large offset costs no digits and equal
    points have an exact mean.
    """

    def __init__(self, points: Floats, labels: Ints, k: int) -> None:
        self._points = as_complex(points)
        self._k = k
        self.labels = labels
        self._sum_afresh()

    def relabel(self, labels: Ints) -> int:
        """Take on new labels, and return how many points switched."""
        before, self.labels = self.labels, labels
        switched = (labels != before).nonzero()[0]
        if len(switched):
            self._follow(switched, before)
        return len(switched)

    def means(self) -> Floats:
        return as_pairs(self._anchors + self._shifts)

    def sse(self, centers: Floats) -> float:
        """Return the sum of squared distances from the points to their clusters' `centers`."""
        misses = self._points - as_complex(centers)[self.labels]
        return float(np.vdot(misses, misses).real)

    def _follow(self, switched: Ints, before: Ints) -> None:
        self._sum_afresh()

    def _sum_afresh(self) -> None:
        self._anchors = np.zeros(self._k, np.complex128)
        self._anchors[self.labels] = self._points
        offsets = self._by_cluster(self.labels, self._points - self._anchors[self.labels])
        self._adopt(np.bincount(self.labels, minlength=self._k), offsets)

    def _adopt(self, sizes: Ints, offsets: Complexes) -> None:
        self.sizes = sizes
        # NumPy divides a complex number by way of a reciprocal, which would round twice.
        self._shifts = as_complex(as_pairs(offsets) / np.maximum(sizes, 1)[:, None])

    def _by_cluster(self, labels: Ints, values: Complexes) -> Complexes:
        sums = np.zeros(self._k, np.complex128)
        np.add.at(sums, labels, values)
        return sums


class PlainTotals(Totals):
    """The same for any number of columns, with weights."""

    def __init__(self, points: Floats, labels: Ints, k: int, weights: Floats | None) -> None:
        self._columns, self._weights = points.T, 1.0 if weights is None else weights
        self._k, self.labels = k, labels
        self._sum_afresh()

    def means(self) -> Floats:
        weights = np.bincount(self.labels, np.ones(len(self.labels)) * self._weights, self._k)
        members = np.zeros(self._k, np.intp)
        members[self.labels] = np.arange(len(self.labels))
        means = self._columns.T[members]
        for column, mean in zip(self._columns, means.T, strict=True):
            offsets = (column - mean[self.labels]) * self._weights
            mean += np.bincount(self.labels, offsets, self._k) / weights
        return means

    def sse(self, centers: Floats) -> float:
        return float((((self._columns.T - centers[self.labels]) ** 2).T * self._weights).sum())

    def _sum_afresh(self) -> None:
        self.sizes = np.bincount(self.labels, minlength=self._k)


def as_complex(pairs: Floats) -> Complexes:
    return np.ascontiguousarray(pairs).view(np.complex128).ravel()


def as_pairs(values: Complexes) -> Floats:
    return values.view(np.float64).reshape(-1, 2)
