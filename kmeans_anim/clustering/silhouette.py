"""The silhouette: how much nearer a point is to its own cluster than to the next."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import (
    BLOCK,
    blocks,
    nearest_squared_distances,
    squared_distances,
)
from kmeans_anim.progress import track

# The work grows as the square of the points, so more than this are sampled.
MOST_EXACT = 5_000
# A single labelling can afford more: this many distances, but for this many points of each cluster.
MOST_DISTANCES = 20_000**2
FEWEST_SAMPLED = 8
# Past this many columns a matrix product is much quicker than subtraction.
_MOST_SUBTRACTED = 4
_BATCH = 1 << 18


@dataclass(frozen=True)
class Silhouettes:
    """A mean for each labelling; None with one cluster, or with a cluster for every point."""

    means: list[float | None]
    sampled: bool


class PointSilhouettes(NamedTuple):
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
    most = (
        max(MOST_DISTANCES // len(points) // len(used), FEWEST_SAMPLED) if sampled else len(points)
    )
    groups = [_stand_ins(points[labels == cluster], most) for cluster in used]
    sizes = np.array([len(group) for group in groups])
    sums_to = _distance_sums(np.concatenate(groups), sizes.cumsum() - sizes)
    # Scaled up like this, a sample's sums are used just as the whole cluster's would be.
    scale = (counts[used] / sizes)[:, None]
    values, neighbours = np.empty(len(points)), np.empty(len(points), np.intp)
    batches = [*blocks(len(points), int(sizes.sum()), 16 * _BATCH)]
    with track("Scoring each point", len(batches)) as advance:
        for rows in batches:
            own = used.searchsorted(labels[rows])
            values[rows], nearest = _scores(sums_to(points[rows]) * scale, counts[used], own)
            neighbours[rows] = used[nearest]
            advance()
    return PointSilhouettes(values, neighbours, sampled)


def _stand_ins(members: Floats, most: int) -> Floats:
    """At most `most` points, moved to have the mean and the spread of all `members`."""
    if len(members) <= most:
        return members
    sample = members[np.random.default_rng(len(members)).choice(len(members), most, replace=False)]
    sample -= sample.mean(axis=0)
    # Absolute deviations, since an outlier would weigh more in squares than it does in distances.
    mean, spread = members.mean(axis=0), abs(sample).mean(axis=0)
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
    own = labels, np.arange(len(labels))
    fellows = sizes[labels] - 1
    within = sums[own] / np.maximum(fellows, 1)
    means = sums / sizes[:, None]
    means[own] = np.inf
    between = np.minimum(means.min(axis=0), at_most)
    larger = np.maximum(within, between)
    # A point alone in its cluster scores 0.
    values = (between - within) / np.where((fellows > 0) & (larger > 0), larger, np.inf)
    return values + 0.0, means.argmin(axis=0)


def _add_up(points: Floats, scorers: list[_Scorer]) -> None:
    # A cell holds the points that every labelling keeps together, and is summed once for them all.
    table = np.array([scorer.labels for scorer in scorers])
    order = np.lexsort(table)
    cell_starts = np.flatnonzero(np.diff(table[:, order], prepend=-1).any(axis=0))
    cell_labels = table[:, order[cell_starts]]
    cell_orders = cell_labels.argsort(axis=1)
    cluster_starts = [np.flatnonzero(np.diff(np.sort(row), prepend=-1)) for row in cell_labels]
    ordered = points[order]
    sums_to = _distance_sums(ordered, cell_starts)

    for batch in blocks(len(points), len(cell_starts), _BATCH):
        cell_sums = sums_to(ordered[batch])
        for scorer, cells, starts in zip(scorers, cell_orders, cluster_starts, strict=True):
            scorer.add(order[batch], np.add.reduceat(cell_sums[cells], starts))


def _distance_sums(targets: Floats, starts: Ints) -> Callable[[Floats], Floats]:
    """A function for the (groups, sources) sums of distances to the `targets` from each start."""
    subtract = targets.shape[1] <= _MOST_SUBTRACTED
    # Measuring from the middle keeps a large offset out of the products.
    middle = targets.mean(axis=0)
    targets = np.asfortranarray(targets if subtract else targets - middle)
    lengths = np.einsum("ij,ij->i", targets, targets)

    def squares_from(sources: Floats) -> Floats:
        if subtract:
            return squared_distances(sources, targets)
        sources = sources - middle
        squares: Floats = -2 * sources @ targets.T
        squares += lengths
        squares += np.einsum("ij,ij->i", sources, sources)[:, None]
        return np.abs(squares, out=squares)

    def sums_to(sources: Floats) -> Floats:
        sums = np.empty((len(starts), len(sources)))
        for block in blocks(len(sources), len(targets), BLOCK if subtract else _BATCH):
            squares = squares_from(sources[block])
            sums[:, block] = np.add.reduceat(np.sqrt(squares, out=squares), starts, axis=1).T
        return sums

    return sums_to
