"""The silhouette: how much nearer a point is to its own cluster than to the next."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import blocks, nearest_squared_distances
from kmeans_anim.progress import track

# The work grows as the square of the points, so more than this are sampled.
MOST_EXACT = 5_000
# A single labelling can afford more: this many distances, but for this many points of each cluster.
MOST_DISTANCES = 20_000**2
FEWEST_SAMPLED = 8
# Sums of distances are held this many at a time.
SUMS_AT_ONCE = 1 << 18
# The progress bar moves on after this many distances.
DISTANCES_PER_BATCH = 1 << 22


@dataclass(frozen=True)
class Silhouettes:
    """A mean for each labelling; None with one cluster, or with a cluster for every point."""

    means: list[float | None]
    sampled: bool


class PointSilhouettes(NamedTuple):
    """The silhouette of every point under one labelling."""

    values: Floats
    # For each point, the other cluster whose points are nearest on average.
    neighbours: Ints
    sampled: bool


def point_silhouettes(points: Floats, labels: Ints) -> PointSilhouettes | None:
    """Score every point; of many points, each against a sample of every cluster.

    None with one cluster, or with a cluster for every point.
    """
    counts = np.bincount(labels)
    used = np.flatnonzero(counts)
    if not 1 < len(used) < len(points):
        return None
    sampled = len(points) ** 2 > MOST_DISTANCES
    most = len(points)
    if sampled:
        most = max(MOST_DISTANCES // len(points) // len(used), FEWEST_SAMPLED)
    groups = [_stand_ins(points[labels == cluster], most) for cluster in used]
    targets = np.concatenate(groups)
    sizes = np.array([len(group) for group in groups])
    starts = sizes.cumsum() - sizes
    # Scaled up like this, a sample's sums are used just as the whole cluster's would be.
    scale = (counts[used] / sizes)[:, None]

    values = np.empty(len(points))
    neighbours = np.empty(len(points), np.intp)
    batches = list(blocks(len(points), len(targets), DISTANCES_PER_BATCH))
    with track("Scoring each point", len(batches)) as advance:
        for rows in batches:
            own = used.searchsorted(labels[rows])
            sums = _distance_sums(points[rows], targets, starts) * scale
            values[rows], nearest = _scores(sums, counts[used], own)
            neighbours[rows] = used[nearest]
            advance()
    return PointSilhouettes(values, neighbours, sampled)


def _stand_ins(members: Floats, most: int) -> Floats:
    """At most `most` points, moved to have the mean and the spread of all `members`."""
    if len(members) <= most:
        return members
    rng = np.random.default_rng(len(members))
    sample = members[rng.choice(len(members), most, replace=False)]
    sample -= sample.mean(axis=0)
    # Absolute deviations, since an outlier would weigh more in squares than it does in distances.
    mean = members.mean(axis=0)
    spread = abs(sample).mean(axis=0)
    stretch = abs(members - mean).mean(axis=0) / np.where(spread > 0, spread, np.inf)
    moved: Floats = mean + sample * stretch
    return moved


def mean_silhouettes(points: Floats, labellings: Iterable[Ints], seed: int = 0) -> Silhouettes:
    """Score any number of labellings of the same points, measuring each distance once."""
    sampled = len(points) > MOST_EXACT
    rows = np.arange(len(points))
    if sampled:
        rows = np.random.default_rng(seed).choice(len(points), MOST_EXACT, replace=False)
    scorers = [_Scorer(points, labels, rows) for labels in labellings]
    defined = [scorer for scorer in scorers if scorer.is_defined]
    if defined:
        _add_up(points[rows], defined)
    means = [scorer.total / len(rows) if scorer.is_defined else None for scorer in scorers]
    return Silhouettes(means, sampled)


class _Scorer:
    """Adds up the silhouettes of the sampled points under one labelling."""

    def __init__(self, points: Floats, labels: Ints, rows: Ints) -> None:
        seen, self.labels, self.sizes = np.unique(
            labels[rows], return_inverse=True, return_counts=True
        )
        # A cluster too small to be sampled is stood in for by one of its points.
        missed = np.setdiff1d(np.flatnonzero(np.bincount(labels)), seen)
        self._to_missed = np.full(len(rows), np.inf)
        if len(missed):
            stand_ins = points[[(labels == cluster).argmax() for cluster in missed]]
            self._to_missed = np.sqrt(nearest_squared_distances(points[rows], stand_ins))
        self.is_defined = 1 < len(seen) + len(missed) < len(points)
        self.total = 0.0

    def add(self, rows: Ints, sums: Floats) -> None:
        """Count in `rows`, given the (clusters, rows) sums of their distances to each cluster."""
        values, _ = _scores(sums, self.sizes, self.labels[rows], self._to_missed[rows])
        self.total += float(values.sum())


def _scores(
    sums: Floats, sizes: Ints, labels: Ints, at_most: Floats | float = np.inf
) -> tuple[Floats, Ints]:
    """Silhouettes and next clusters, from the (clusters, points) sums of distances.

    The next cluster is taken to be no farther than `at_most`.
    """
    own = (labels, np.arange(len(labels)))
    fellows = sizes[labels] - 1
    within = sums[own] / np.maximum(fellows, 1)
    means = sums / sizes[:, None]
    means[own] = np.inf
    between = np.minimum(means.min(axis=0), at_most)
    larger = np.maximum(within, between)
    # A point alone in its cluster scores 0.
    has_score = (fellows > 0) & (larger > 0)
    values = np.divide(between - within, larger, out=np.zeros(len(labels)), where=has_score)
    return values, means.argmin(axis=0)


def _add_up(points: Floats, scorers: list[_Scorer]) -> None:
    """Give every scorer the sums of the distances from each point to each of its clusters.

    A cell holds the points that all the labellings keep together. Distances are summed for each
    cell just once, and a cluster's sum is then the sum of its cells'.
    """
    labellings = np.array([scorer.labels for scorer in scorers])
    order = np.lexsort(labellings)
    by_cell = points[order]
    cell_starts = _starts_of_stretches(labellings[:, order])
    cell_labels = labellings[:, order[cell_starts]]
    # For each labelling: its cells, cluster by cluster, and where each cluster starts among them.
    cell_orders = cell_labels.argsort(axis=1)
    cluster_starts = [_starts_of_stretches(np.sort(labels)[None]) for labels in cell_labels]

    for batch in blocks(len(points), len(cell_starts), SUMS_AT_ONCE):
        cell_sums = _distance_sums(by_cell[batch], by_cell, cell_starts)
        for scorer, cells, starts in zip(scorers, cell_orders, cluster_starts, strict=True):
            scorer.add(order[batch], np.add.reduceat(cell_sums[cells], starts))


def _starts_of_stretches(labellings: Ints) -> Ints:
    """Return the columns at which the label in any row changes, beginning with the first."""
    return np.flatnonzero(np.diff(labellings, prepend=-1).any(axis=0))


def _distance_sums(sources: Floats, targets: Floats, starts: Ints) -> Floats:
    """Return the (groups, sources) sums of distances to the groups of `targets` at `starts`."""
    from scipy.spatial.distance import cdist

    sums = np.empty((len(starts), len(sources)))
    for block in blocks(len(sources), len(targets)):
        sums[:, block] = np.add.reduceat(cdist(sources[block], targets), starts, axis=1).T
    return sums
