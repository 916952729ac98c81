"""Whether the points thin out between all the neighbouring clusters of one run.

k-means cuts any cloud into k pieces, and a silhouette cannot tell those from clusters. A valley
can: along a line through one cloud, the middle is never thinner than both ends.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import nearest, squared_distances
from kmeans_anim.features.elbow.borders import Border, border_between
from kmeans_anim.features.elbow.repeats import with_repeats_spread, without_copied_rows

MOST_POINTS = 10_000
# Not a small seed, whose numbers could be the very ones that generated the points.
SEED = 0x7A11E75
NEIGHBOURS = 3
# Two points count as a cluster only while every cluster is smaller than this.
SMALL_CLUSTER = 6
# Clusters are likely if this share of their borders have a valley.
LIKELY_SHARE = 0.4
# Many columns mix on a line if there are more than a few, and none has this share of its length.
FEW_COLUMNS = 20
LEADING_SHARE = 1 / 6

Pair = tuple[int, int]


class Separation(NamedTuple):
    """How well one set of centers divides the points."""

    # The centers with only a point or two, which do not count as clusters.
    lone: Ints
    clusters: int
    # Each cluster's weakest; once, if two clusters share it.
    borders: list[Border]

    @property
    def complete(self) -> bool:
        """Whether every border is evident."""
        return bool(self.borders) and all(border.evident for border in self.borders)

    @property
    def found(self) -> int:
        """How many of the borders have a valley, or at least a wide gap."""
        return len([border for border in self.borders if border.strength == 1])

    @property
    def likely(self) -> bool:
        """Whether enough of the borders have a valley: at least two, or the only one."""
        if len(self.borders) == 1:
            return self.found == 1
        return self.found >= max(LIKELY_SHARE * len(self.borders), 2)

    @property
    def parted(self) -> float:
        """About how many of the clusters have a valley beside them. Faint signs count little."""
        total = sum(border.strength**3 for border in self.borders)
        return self.clusters * total / max(len(self.borders), 1)


class Valleys:
    """Looks for valleys in the same points, or a sample of them, under any centers."""

    def __init__(self, points: Floats) -> None:
        rng = np.random.default_rng(SEED)
        if len(points) > MOST_POINTS:
            points = points[rng.choice(len(points), MOST_POINTS, replace=False)]
        self.sample = without_copied_rows(points)
        middle = self.sample.mean(axis=0)
        self._centered: Floats = self.sample - middle
        self._spread: Floats = with_repeats_spread(self.sample, rng) - middle

    def separation(self, centers: Floats) -> Separation:
        """Judge the clusters around `centers`."""
        labels = nearest(self.sample, centers)
        sizes = np.bincount(labels, minlength=len(centers))
        fewest_members = 2 if sizes.max() < SMALL_CLUSTER else 3
        is_cluster = sizes >= fewest_members
        members = [np.flatnonzero(labels == cluster) for cluster in np.flatnonzero(is_cluster)]
        return Separation(np.flatnonzero(~is_cluster), len(members), self._weakest_borders(members))

    def _weakest_borders(self, members: Sequence[Ints]) -> list[Border]:
        if len(members) < 2:
            return []
        means = np.array([self._centered[rows].mean(axis=0) for rows in members])
        between = squared_distances(means, means)
        pairs_by_cluster = [_neighbour_pairs(cluster, between) for cluster in range(len(members))]
        borders = {
            (a, b): border_between(self._points_along(means[b] - means[a]), members[a], members[b])
            for a, b in set().union(*pairs_by_cluster)
        }
        weakest = {min(pairs, key=borders.__getitem__) for pairs in pairs_by_cluster}
        return [borders[pair] for pair in sorted(weakest)]

    def _points_along(self, line: Floats) -> Floats:
        """The points to judge a line by. Where many columns mix, their repeats even out unaided."""
        squares = line**2
        if len(line) > FEW_COLUMNS and squares.max() < LEADING_SHARE * squares.sum():
            return self._centered
        return self._spread


def _neighbour_pairs(cluster: int, between: Floats) -> list[Pair]:
    """Pair a cluster with its nearest few, given the squared distances between all centers."""
    by_distance = between[cluster].argsort().tolist()
    by_distance.remove(cluster)
    return [
        (min(cluster, other), max(cluster, other))
        for other in by_distance[:NEIGHBOURS]
        if not _has_third_between(cluster, other, between)
    ]


def _has_third_between(a: int, b: int, between: Floats) -> bool:
    """Whether another center lies in the circle that has the line from a to b as its diameter."""
    return bool((between[a] + between[b] < between[a, b]).any())
