"""The mean silhouette: how much nearer points are to their own cluster than to the next."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import blocks, nearest_squared_distances, squared_distances

# The work grows as the square of the points, so more than this are sampled.
MOST_EXACT = 5_000


@dataclass(frozen=True)
class Silhouettes:
    """A mean for each labelling; None with one cluster, or with a cluster for every point."""

    means: list[float | None]
    sampled: bool


def mean_silhouettes(points: Floats, labellings: Iterable[Ints], seed: int = 0) -> Silhouettes:
    """Score any number of labellings of the same points, measuring each distance once."""
    sampled = len(points) > MOST_EXACT
    rows = np.arange(len(points))
    if sampled:
        rows = np.random.default_rng(seed).choice(len(points), MOST_EXACT, replace=False)
    scorers = [_Scorer(points, labels, rows) for labels in labellings]
    defined = [scorer for scorer in scorers if scorer.is_defined]
    if defined:
        _score(points[rows], defined)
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
        own = self.labels[rows], np.arange(len(rows))
        fellows = self.sizes[own[0]] - 1
        within = sums[own] / np.maximum(fellows, 1)
        means = sums / self.sizes[:, None]
        means[own] = np.inf
        between = np.minimum(means.min(axis=0), self._to_missed[rows])
        larger = np.maximum(within, between)
        # A point alone in its cluster scores 0.
        counts = (fellows > 0) & (larger > 0)
        self.total += float(((between - within)[counts] / larger[counts]).sum())


def _score(points: Floats, scorers: list[_Scorer]) -> None:
    # A cell holds the points that every labelling keeps together, and is summed once for them all.
    table = np.array([scorer.labels for scorer in scorers])
    order = np.lexsort(table)
    cell_starts = np.flatnonzero(np.diff(table[:, order], prepend=-1).any(axis=0))
    cell_labels = table[:, order[cell_starts]]
    cell_orders = cell_labels.argsort(axis=1)
    cluster_starts = [np.flatnonzero(np.diff(np.sort(row), prepend=-1)) for row in cell_labels]
    ordered = np.asfortranarray(points[order])

    for batch in blocks(len(points), len(cell_starts), 1 << 18):
        cell_sums = _distance_sums(ordered[batch], ordered, cell_starts)
        for scorer, cells, starts in zip(scorers, cell_orders, cluster_starts, strict=True):
            scorer.add(order[batch], np.add.reduceat(cell_sums[cells], starts))


def _distance_sums(sources: Floats, targets: Floats, starts: Ints) -> Floats:
    """Return the (groups, sources) sums of distances to the groups of `targets` at `starts`."""
    sums = np.empty((len(starts), len(sources)))
    for block in blocks(len(sources), len(targets)):
        distances = squared_distances(sources[block], targets)
        sums[:, block] = np.add.reduceat(np.sqrt(distances, out=distances), starts, axis=1).T
    return sums
