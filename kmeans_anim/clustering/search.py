"""Finding the nearest center of the same points again and again."""

from typing import Protocol

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import nearest
from kmeans_anim.clustering.step import LabelSource
from kmeans_anim.clustering.totals import PlainTotals, Totals


class Search(Protocol):
    """Holds the points in an order of its own: `points[i]` is row `order[i]` of the data."""

    points: Floats
    order: Ints

    def assign(self, centers: Floats) -> Ints:
        """Return the nearest center of each of `self.points`."""

    def totals(self, labels: Ints, k: int) -> Totals:
        """Return the totals of `self.points` under these labels."""

    def keep(self, labels: Ints, centers: Floats) -> LabelSource:
        """Return what a Step should hold for these labels, which `assign(centers)` gave."""


class PlainSearch:
    """Measures every distance, which is quickest for few points."""

    def __init__(self, points: Floats, weights: Floats | None = None) -> None:
        self._weights = weights
        self.points = np.asfortranarray(points)
        self.order: Ints = np.arange(len(points))

    def assign(self, centers: Floats) -> Ints:
        return nearest(self.points, centers)

    def totals(self, labels: Ints, k: int) -> Totals:
        return PlainTotals(self.points, labels, k, self._weights)

    def keep(self, labels: Ints, centers: Floats) -> LabelSource:
        return labels
