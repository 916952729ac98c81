"""Quicker ways for a large run to assign its points, which give the same labels."""

from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering import kmeans
from kmeans_anim.clustering.distances import blocks
from kmeans_anim.clustering.hamerly import Hamerly
from kmeans_anim.clustering.tiles import Tiles, snake_order, tile_size


class _Labelling(NamedTuple):
    centers: Floats
    labels: Ints


class Accelerator:
    """Holds the quick `method`, and the points and weights in the order that it needs them."""

    def __init__(self, points: Floats, weights: Floats | None) -> None:
        self._given = points
        self.points = points
        self._order: Ints | slice = slice(None)
        self.method: Tiles | Hamerly
        if points.shape[1] == 2:
            self._order = snake_order(points, tile_size(len(points)))
            self.points = points.take(self._order, axis=0)
            self.method = Tiles(self.points)
        else:
            self.method = Hamerly(points)
        self.weights = None if weights is None else weights[self._order]
        self._latest: _Labelling | None = None

    def labels_for(self, centers: Floats, known: Ints | None = None) -> Ints:
        """Return an assign step's labels in the given order, repeating the step unless `known`.

        This saves a run from keeping every step's labels.
        """
        # An assign step and its update share their labels, and are asked for them in turn.
        latest = self._latest
        if latest is not None and latest.centers is centers:
            return latest.labels
        labels = self.method.assign(self.points, centers) if known is None else known
        labels = self._in_given_order(labels).astype(np.intp)
        self._latest = _Labelling(centers, labels)
        return labels

    def fill_empty_clusters(self, points: Floats, labels: Ints, centers: Floats) -> Ints:
        """Fill them in the given order, so that of equally far points the same one is taken."""
        labels = self._in_given_order(labels)
        distances = np.empty(len(labels))
        for block in blocks(*points.shape):
            given = self._given[block]
            distances[block] = kmeans.own_squared_distances(given, labels[block], centers)
        return kmeans.move_farthest(labels, distances, len(centers))[self._order]

    def _in_given_order(self, labels: Ints) -> Ints:
        reordered = np.empty_like(labels)
        reordered[self._order] = labels
        return reordered
