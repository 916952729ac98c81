"""Whether the points thin out between neighbouring clusters.

k-means cuts any cloud into k pieces, and a silhouette cannot tell those from clusters. A valley
can: along a line through one cloud, the middle is never thinner than both ends.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import nearest, squared_distances

MOST_POINTS = 10_000
NEIGHBOURS = 3
# A valley or a gap is evident if chance would give it less often than this.
VALLEY_CHANCE = 0.01
GAP_CHANCE = 0.001
# A handful of points can never reach that, so a gap wider than either group counts from here.
WIDE_GAP_CHANCE = 0.03
# The share of each cluster that the tube around the line between two centers takes in.
_TUBE = 0.9
# How many standard deviations a handful of points spans.
_SPAN = 2.5
_FEW_VALUES = 10


class Border(NamedTuple):
    """What lies between two clusters."""

    # From 0, no sign of a valley, to 1, a valley or a wide gap.
    strength: float
    evident: bool


class Separation(NamedTuple):
    """How well one set of centers divides the points."""

    # The centers with only a point or two, which do not count as clusters.
    lone: Ints
    clusters: int
    # Each cluster's weakest; once, if two clusters share it.
    borders: list[Border]

    @property
    def complete(self) -> bool:
        return bool(self.borders) and all(border.evident for border in self.borders)

    @property
    def found(self) -> int:
        """How many of the borders have a valley, or at least a wide gap."""
        return sum(border.strength == 1 for border in self.borders)

    @property
    def likely(self) -> bool:
        return self.found >= max(0.4 * len(self.borders), 2) or self.found == len(self.borders) > 0

    @property
    def parted(self) -> float:
        """About how many of the clusters have a valley beside them. Faint signs count little."""
        total = sum(border.strength**3 for border in self.borders)
        return self.clusters * total / max(len(self.borders), 1)


class Valleys:
    """Looks for valleys in the same points, or a sample of them, under any centers."""

    def __init__(self, points: Floats) -> None:
        # Not a small seed, whose numbers could be the very ones that generated the points.
        rng = np.random.default_rng(0x7A11E75)
        if len(points) > MOST_POINTS:
            points = points[rng.choice(len(points), MOST_POINTS, replace=False)]
        self.sample, are_ratings = _without_copies(points)
        self._spread = self.sample - self.sample.mean(axis=0)
        if are_ratings:
            self._spread = _blurred(self._spread, rng)

    def separation(self, centers: Floats) -> Separation:
        labels = nearest(self.sample, centers)
        sizes = np.bincount(labels, minlength=len(centers))
        lone = sizes <= (2 if sizes.max() >= 6 else 1)
        members = [np.flatnonzero(labels == cluster) for cluster in np.flatnonzero(~lone)]
        borders = self._weakest_borders(members) if len(members) > 1 else []
        return Separation(np.flatnonzero(lone), len(members), borders)

    def _weakest_borders(self, members: Sequence[Ints]) -> list[Border]:
        means = np.array([self._spread[rows].mean(axis=0) for rows in members])

        @cache
        def border(a: int, b: int) -> Border:
            return _border(self._spread - means[a], means[b] - means[a], members[a], members[b])

        weakest = {min(pairs, key=lambda pair: border(*pair)) for pairs in _neighbours(means)}
        return [border(*pair) for pair in sorted(weakest)]


def _neighbours(centers: Floats) -> Iterator[list[tuple[int, int]]]:
    """Pair each center with its nearest few, except where a third lies between the two."""
    between = squared_distances(centers, centers)
    for a, row in enumerate(between):
        others = [b for b in row.argsort().tolist() if b != a][:NEIGHBOURS]
        yield [(min(a, b), max(a, b)) for b in others if (row + between[b] >= row[b]).all()]


def _without_copies(points: Floats) -> tuple[Floats, bool]:
    """Thin out rows that are copies, and tell whether repeated values could be ratings."""
    places, counts = np.unique(points, axis=0, return_counts=True)
    levels = [len(np.unique(column)) for column in places.T]
    if len(places) <= _FEW_VALUES:
        # Ratings would spread over the grid of their values; these keep to a few places on it.
        return points, 2 * len(places) > math.prod(levels) or counts.min() < 5
    if len(levels) > 1 and max(levels) > 0.75 * len(places) and np.median(counts) > 1:
        # Finely measured rows repeat only by being copied, as in a join: that is no new evidence.
        return places.repeat(np.ceil(counts / np.median(counts)).astype(int), axis=0), True
    return points, True


def _blurred(points: Floats, rng: np.random.Generator) -> Floats:
    """Blur each column of repeated values, as the space between 3 stars and 4 is no valley."""
    ranges, spread = np.ptp(points, axis=0), np.array(points, order="F")
    for index, column in enumerate(points.T):
        values = np.unique(column)
        if 1 < len(values) <= len(column) / 2:
            gaps = np.sort(np.diff(values))
            spacing = gaps[(len(gaps) - 1) // 2 if len(values) > _FEW_VALUES else 0]
            # A spacing that dwarfs all the other columns is a real gap.
            spacing = min(spacing, np.delete(ranges, index).max(initial=0) or spacing)
            spread[:, index] += spacing * (rng.random(len(column)) - 0.5)
    return spread


def _border(points: Floats, center: Floats, first: Ints, second: Ints) -> Border:
    """Judge the rows `first`, whose mean is the origin, against `second`, around `center`."""
    if not (length := center @ center):
        return Border(0.0, False)
    # Both are in units of the distance between the centers; `aside` is squared.
    along = points @ center / length
    aside = (np.einsum("ij,ij->i", points, points) / length - along**2).clip(min=0)
    # Each point pulls its own center its way, which in many columns would open a valley anywhere.
    along[first] += aside[first] / (len(first) - 1)
    along[second] -= aside[second] / (len(second) - 1)
    left, right = along[first], along[second]
    if left.mean() >= right.mean():
        return Border(0.0, False)

    # Other clusters' points count too, or the corners of k-means' regions would look like valleys.
    tube = max(np.quantile(aside[rows], _TUBE) for rows in (first, second))
    # The slack keeps the bend of a curved cloud inside.
    tube *= 1 + 1 / max(len(center) - 1, 1)
    places = (along[aside <= tube + 1e-9] - left.mean()) / (right.mean() - left.mean())
    valley = _surprise(_valley_chance(np.sort(places)), VALLEY_CHANCE)

    # The ends of a few points are a matter of luck, so their spread in every column has a say.
    variance = max(
        (aside[rows].mean() + along[rows].var()) * len(rows) / (len(rows) - 1)
        for rows in (first, second)
    )
    width = (max(np.ptp(left), np.ptp(right)) + _SPAN * math.sqrt(variance / len(center))) / 2
    gap = max(right.min() - left.max(), 0)
    # As likely as that evenly spread points, as many as in the smaller group twice, all miss it.
    chance = (2 * width / (2 * width + gap)) ** (2 * min(len(first), len(second)) - 2)
    emptiness = _surprise(chance, WIDE_GAP_CHANCE if gap > width else GAP_CHANCE)
    return Border(max(valley, emptiness), bool(valley == 1 or chance <= GAP_CHANCE))


def _valley_chance(places: Floats) -> float:
    """How often a stretch between 0 and 1 would be this empty, if as dense as the thinner end."""
    from scipy.special import bdtr

    chances = []
    for window, cuts in ((1 / 4, 7), (1 / 2, 5)):
        ends = np.searchsorted(places, np.add.outer([0, 1], [-window / 2, window / 2]))
        at_end = np.diff(ends).min()
        edges = np.linspace(window / 2, 1 - window / 2, cuts)
        starts, stops = np.triu_indices(cuts, 2)
        before = np.searchsorted(places, edges)
        inside, lengths = before[stops] - before[starts], edges[stops] - edges[starts]
        chances.append(bdtr(inside, inside + at_end, lengths / (lengths + window)).min())
    return float(min(chances))


def _surprise(chance: float, enough: float) -> float:
    """From 0 for a certainty to 1 for a chance of `enough` or less, by orders of magnitude."""
    return math.log(max(chance, enough)) / math.log(enough)
