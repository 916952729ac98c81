"""`update` and `sse` for many points: the sums are corrected for just the points that switch."""

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import blocks

# A cluster's sums are taken afresh once cancellation could have cost four of their sixteen digits.
MOST_CANCELLATION = 1e4
# All are taken afresh when more than this share of the points switch, as that is quicker.
MOST_TO_CORRECT = 0.3
# Looking at one row in this many finds a member of most clusters.
MEMBER_STEP = 64
# Points of more columns than this, and than k, are summed by a product, in blocks of this size.
FEW_COLUMNS = 32
WIDE_BLOCK = 1 << 18

# The columns of a cluster's row of sums.
WEIGHT = 0
SQUARES = 1
OFFSETS = slice(2, None)
WEIGHT_AND_SQUARES = slice(0, 2)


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
    # From each origin to its cluster's mean, and the SSE around that mean.
    _shifts: Floats
    _scatters: Floats

    def update(self, points: Floats, labels: Ints, k: int, weights: Floats | None) -> Floats:
        """Return the mean of each cluster's points, or NaN if it has none."""
        self._follow(points, labels, k, weights)
        means = self._origins + self._shifts
        means[self.sizes == 0] = np.nan
        return means

    def sse(self, points: Floats, labels: Ints, centers: Floats, weights: Floats | None) -> float:
        """Return the SSE around the means, plus what it costs that `centers` miss the means."""
        self._follow(points, labels, len(centers), weights)
        misses = self._origins - centers + self._shifts
        return float(self._scatters.sum() + np.vdot(misses, misses * self.sizes[:, None]))

    @property
    def sizes(self) -> Floats:
        """Each cluster's total weight, under the latest labels."""
        return self._sums[:, WEIGHT]

    def _follow(self, points: Floats, labels: Ints, k: int, weights: Floats | None) -> None:
        old_labels = self._labels
        self._labels = labels
        if labels is old_labels:
            return
        if old_labels is None or _many_switch(old_labels, labels):
            self._sum_all(points, labels, k, weights)
        else:
            self._correct(points, old_labels, labels, weights)

        if self._in_doubt().any():
            self._sum_doubtful(points, labels, points[_one_member_each(labels, k)], weights)
            # Still in doubt is a cluster whose member was an outlier, so measure from the mean.
            self._sum_doubtful(points, labels, self._origins + self._shifts, weights)

    def _sum_all(self, points: Floats, labels: Ints, k: int, weights: Floats | None) -> None:
        if _is_wide(points, k):
            # From zero there is nothing to subtract, which is most of the work here.
            self._origins = np.zeros((k, points.shape[1]))
        else:
            self._origins = points[_one_member_each(labels, k)]
        sums = _cluster_sums(points, np.arange(len(points)), labels, self._origins, weights)
        self._keep(sums, sums[:, WEIGHT_AND_SQUARES])

    def _sum_doubtful(
        self, points: Floats, labels: Ints, origins: Floats, weights: Floats | None
    ) -> None:
        """Sum just the clusters in doubt afresh, from their rows of `origins`."""
        doubtful = self._in_doubt()
        if not doubtful.any():
            return
        rows = np.flatnonzero(doubtful.take(labels))
        fresh = _cluster_sums(points, rows, labels.take(rows), origins, weights)
        is_fresh = doubtful[:, None]
        self._origins = np.where(is_fresh, origins, self._origins)
        self._keep(
            np.where(is_fresh, fresh, self._sums),
            np.where(is_fresh, fresh[:, WEIGHT_AND_SQUARES], self._turnover),
        )

    def _correct(
        self, points: Floats, old_labels: Ints, labels: Ints, weights: Floats | None
    ) -> None:
        """Take the points that switch out of their old clusters' sums, into their new ones'."""
        switched = np.flatnonzero(labels != old_labels)
        k = len(self._origins)
        # Those who leave are summed as k more clusters, in the same pass.
        left = old_labels.take(switched).astype(np.min_scalar_type(2 * k)) + k
        groups = np.concatenate((labels.take(switched), left))
        rows = np.concatenate((switched, switched))
        origins = np.concatenate((self._origins, self._origins))
        sums = _cluster_sums(points, rows, groups, origins, weights)
        gained = sums[:k]
        lost = sums[k:]
        self._keep(self._sums + (gained - lost), self._turnover + gained[:, WEIGHT_AND_SQUARES])

    def _keep(self, sums: Floats, turnover: Floats) -> None:
        self._sums = sums
        self._turnover = turnover
        divisors = np.where(self.sizes > 0, self.sizes, 1)
        self._shifts = sums[:, OFFSETS] / divisors[:, None]
        self._scatters = sums[:, SQUARES] - np.vecdot(sums[:, OFFSETS], self._shifts)

    def _in_doubt(self) -> NDArray[np.bool_]:
        """For each cluster, whether its sums are too near the size of their rounding errors."""
        least = self._turnover / MOST_CANCELLATION
        return (self.sizes < least[:, WEIGHT]) | (self._scatters < least[:, SQUARES])


def _many_switch(old_labels: Ints, labels: Ints) -> bool:
    return bool(np.count_nonzero(labels != old_labels) > MOST_TO_CORRECT * len(labels))


def _one_member_each(labels: Ints, k: int) -> Ints:
    """Return the row of some point of each cluster; the first row for an empty one."""
    members = np.zeros(k, np.intp)
    members[labels[::MEMBER_STEP]] = np.arange(0, len(labels), MEMBER_STEP)
    for cluster in np.flatnonzero(labels[members] != np.arange(k)):
        members[cluster] = (labels == cluster).argmax()
    return members


def _cluster_sums(
    points: Floats, rows: Ints, labels: Ints, origins: Floats, weights: Floats | None
) -> Floats:
    """Return each cluster's row of sums over these `rows` of the points, which have `labels`."""
    k, width = origins.shape
    sums = np.zeros((k, 2 + width))
    if _is_wide(points, k):
        for block in blocks(len(rows), width, WIDE_BLOCK):
            sums += _sums_by_product(points, rows[block], labels[block], origins, weights)
    else:
        for block in blocks(len(rows), width):
            sums += _sums_by_sorting(points, rows[block], labels[block], origins, weights)
    return sums


def _is_wide(points: Floats, k: int) -> bool:
    return bool(points.shape[1] > max(k, FEW_COLUMNS))


def _sums_by_product(
    points: Floats, rows: Ints, labels: Ints, origins: Floats, weights: Floats | None
) -> Floats:
    """For many columns: multiply by a matrix that has each point's weight in its cluster's row."""
    memberships = np.zeros((len(origins), len(rows)))
    memberships[labels, np.arange(len(rows))] = 1 if weights is None else weights[rows]
    offsets = points.take(rows, axis=0)
    if origins.any():
        offsets -= origins.take(labels, axis=0)
    squares = memberships @ np.vecdot(offsets, offsets)
    return np.column_stack([memberships.sum(axis=1), squares, memberships @ offsets])


def _sums_by_sorting(
    points: Floats, rows: Ints, labels: Ints, origins: Floats, weights: Floats | None
) -> Floats:
    """For few columns: once sorted, each cluster's points are one stretch, and quick to sum."""
    k, width = origins.shape
    order = labels.argsort(kind="stable")
    rows = rows.take(order)
    starts = labels.take(order).searchsorted(np.arange(k, dtype=labels.dtype))
    counts = np.append(starts[1:], len(rows)) - starts
    present = np.flatnonzero(counts)
    starts = starts[present]
    offsets = points.take(rows, axis=0)
    offsets -= origins.repeat(counts, axis=0)

    sums = np.zeros((k, 2 + width))
    if weights is None:
        weighted = offsets
        sums[:, WEIGHT] = counts
    else:
        row_weights = weights.take(rows)
        weighted = offsets * row_weights[:, None]
        sums[present, WEIGHT] = np.add.reduceat(row_weights, starts)
    sums[present, OFFSETS] = np.add.reduceat(weighted, starts)
    offsets *= weighted
    sums[present, SQUARES] = np.add.reduceat(offsets.ravel(), starts * width)
    return sums
