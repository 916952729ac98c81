"""`update` and `sse` for many points: the sums are corrected for just the points that switch."""

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import blocks

# The sums are taken afresh once cancellation could have cost four of their sixteen digits.
MOST_CANCELLATION = 1e4
# They are also taken afresh when more than this share of the points switch, as that is quicker.
MOST_TO_CORRECT = 0.3


class RunningSums:
    """Follows the labels of one run.

    Each cluster has an origin, and a row of sums over its points: their weights, their squared
    distances from the origin, and their offsets from it.
    """

    _labels: Ints | None = None
    _origins: Floats
    _sums: Floats
    # The weights and squares ever added, on which the rounding errors depend.
    _turnover: Floats

    def update(self, points: Floats, labels: Ints, k: int, weights: Floats | None) -> Floats:
        self._follow(points, labels, k, weights)
        means = self._origins + self._shifts
        means[self.sizes == 0] = np.nan
        return means

    def sse(self, points: Floats, labels: Ints, centers: Floats, weights: Floats | None) -> float:
        self._follow(points, labels, len(centers), weights)
        misses = self._origins - centers + self._shifts
        return float(self._scatters.sum() + np.vdot(misses, misses * self._sums[:, :1]))

    @property
    def sizes(self) -> Floats:
        """Each cluster's total weight, under the latest labels."""
        return self._sums[:, 0]

    def _follow(self, points: Floats, labels: Ints, k: int, weights: Floats | None) -> None:
        old_labels, self._labels = self._labels, labels
        if labels is old_labels:
            return
        if old_labels is not None:
            rows = (labels != old_labels).nonzero()[0]
            if len(rows) <= MOST_TO_CORRECT * len(labels):
                # Those who leave are summed as k more clusters, in the same pass.
                both = np.concatenate((rows, rows))
                left = old_labels.take(rows).astype(np.min_scalar_type(2 * k)) + k
                groups = np.concatenate((labels.take(rows), left))
                origins = np.concatenate((self._origins, self._origins))
                their_weights = None if weights is None else weights[both]
                sums = _sums(points.take(both, axis=0), groups, origins, their_weights)
                if self._keep(self._sums + (sums[:k] - sums[k:]), self._turnover + sums[:k, :2]):
                    return

        members = np.zeros(k, np.intp)
        # Some rows are enough to find a member of most clusters.
        members[labels[::64]] = np.arange(0, len(labels), 64)
        for cluster in np.flatnonzero(labels[members] != np.arange(k)):
            members[cluster] = (labels == cluster).argmax()
        self._origins = points[members]
        sums = _sums(points, labels, self._origins, weights)
        if not self._keep(sums, sums[:, :2]):
            # Some origin was an outlier of its cluster.
            self._origins += self._shifts
            sums = _sums(points, labels, self._origins, weights)
            self._keep(sums, sums[:, :2])

    def _keep(self, sums: Floats, turnover: Floats) -> bool:
        """Take on new sums, and return whether they stand out from their rounding errors."""
        self._sums, self._turnover = sums, turnover
        sizes, squares, offsets = sums[:, 0], sums[:, 1], sums[:, 2:]
        # From each origin to the mean, and the SSE around that mean.
        self._shifts: Floats = offsets / np.where(sizes > 0, sizes, 1)[:, None]
        self._scatters: Floats = squares - np.vecdot(offsets, self._shifts)
        least = turnover / MOST_CANCELLATION
        return not np.count_nonzero((sizes < least[:, 0]) | (self._scatters < least[:, 1]))


def _sums(points: Floats, labels: Ints, origins: Floats, weights: Floats | None) -> Floats:
    k, width = origins.shape
    sums, numbers = np.zeros((k, 2 + width)), np.arange(k, dtype=labels.dtype)
    for block in blocks(len(points), width):
        # Once sorted, each cluster's points are one stretch of rows, which is quick to sum.
        order = labels[block].argsort(kind="stable")
        ends = labels[block].take(order).searchsorted(numbers, side="right")
        counts = ends.copy()
        counts[1:] -= ends[:-1]
        present = counts.nonzero()[0]
        starts = (ends - counts)[present]
        weighted = offsets = points[block].take(order, axis=0)
        offsets -= origins.repeat(counts, axis=0)
        part = np.empty((len(present), 2 + width))
        if weights is None:
            part[:, 0] = counts[present]
        else:
            weight = weights[block].take(order)
            part[:, 0] = np.add.reduceat(weight, starts)
            weighted = offsets * weight[:, None]
        part[:, 2:] = np.add.reduceat(weighted, starts)
        offsets *= weighted
        part[:, 1] = np.add.reduceat(offsets.ravel(), starts * width)
        sums[present] += part
    return sums
