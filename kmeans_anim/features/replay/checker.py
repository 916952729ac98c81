"""Tells whether labels and centers follow from earlier centers, as k-means would have them."""

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import squared_distances
from kmeans_anim.clustering.kmeans import update
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.features.replay.ties import share_tied_points

FLOAT32_ERROR = float(np.finfo(np.float32).eps)
# Unless the centers are float32 values, no error above this share of a column's range is rounding.
MOST_ROUNDING = 1e-3
# Centers may be written to a few decimals, if the last is finer than this share of the range.
COARSEST_DECIMAL = 0.02
MOST_DECIMALS = 6

Flags = NDArray[np.bool_]


class Checker:
    """Allows for float32, for centers written to a few decimals, and for any way to break ties."""

    def __init__(self, data: Dataset, recorded_centers: list[Floats]) -> None:
        self.points = data.points
        self.weights = np.ones(len(data)) if data.weights is None else data.weights
        ranges = np.ptp(self.points, axis=0)
        values = np.concatenate(recorded_centers) if recorded_centers else np.empty(0)
        values = values[~np.isnan(values)]

        # How far off one stored coordinate may be, and a mean, whose errors add up.
        precision = 2 * FLOAT32_ERROR * abs(self.points).max(axis=0)
        tolerance = precision * (2 + len(data) ** 0.5 / 2)
        if not _are_float32(values):
            limit = MOST_ROUNDING * ranges + tolerance * 1e-8
            precision = np.minimum(precision, limit / 100)
            tolerance = np.minimum(tolerance, limit)
        rounding = _last_decimal(values, ranges.max()) / 2
        self.tolerance: Floats = tolerance + rounding
        # Where no centers were recorded, distances are to our means, which have the larger error.
        center_error = precision + rounding if recorded_centers else tolerance
        self._tie_margin = 2 * np.linalg.norm(center_error)

    def distances(self, centers: Floats) -> Floats:
        """Return (n, k) distances; no point is near a center of NaN."""
        return np.sqrt(np.nan_to_num(squared_distances(self.points, centers), nan=np.inf))

    def assign(self, centers: Floats) -> Ints:
        return np.asarray(self.distances(centers).argmin(axis=1))

    def means(self, labels: Ints, k: int) -> Floats:
        return update(self.points, labels, k, self.weights)

    def nearest(self, centers: Floats) -> Flags:
        """Return, for each point, which centers are nearest or as near as makes no difference."""
        distances = self.distances(centers)
        return np.asarray(distances <= distances.min(axis=1, keepdims=True) + self._tie_margin)

    def wrong_labels(self, labels: Ints, centers: Floats) -> Flags:
        """Return which points are not with a nearest center."""
        return ~chosen(self.nearest(centers), labels)

    def wrong_centers(self, centers: Floats, means: Floats) -> Flags:
        """Return which centers miss their means. An empty cluster has no mean to miss."""
        near = (abs(centers - means) <= self.tolerance).all(axis=1)
        return np.asarray(~near & ~np.isnan(means).any(axis=1))

    def are_means(self, centers: Floats, labels: Ints) -> bool:
        return not self.wrong_centers(centers, self.means(labels, len(centers))).any()

    def are_points(self, centers: Floats) -> bool:
        """Tell whether every center lies on a point."""
        gaps = self.distances(centers).min(axis=0)
        return bool((gaps <= np.linalg.norm(self.tolerance)).all())

    def labels_between(self, old: Floats, new: Floats, *, refill: bool = False) -> Ints | None:
        """Return nearest-center labels that lead from `old` to `new`, or None if none do.

        An empty cluster's center may go anywhere. With `refill` it may also take any points along.
        """
        labels = self.assign(old)
        if self.are_means(new, labels):
            return labels
        nearest = self.nearest(old)
        choices = nearest | may_be_empty(nearest) if refill else nearest
        choices = choices & ~np.isnan(new).any(axis=1)
        if not choices.any(axis=1).all():
            return None
        if choices.sum() == len(choices):
            favourites = choices.argmax(axis=1)
            if not self.are_means(new, favourites):
                return None
        else:
            shares = share_tied_points(self.points, self.weights, choices, new, self.tolerance)
            if shares is None:
                return None
            favourites = shares.argmax(axis=1)
        return np.where(chosen(nearest, favourites), favourites, labels)


def chosen(table: Flags, labels: Ints) -> Flags:
    """Return each point's flag for its own cluster."""
    return table[np.arange(len(labels)), labels]


def may_be_empty(nearest: Flags) -> Flags:
    """Return which clusters have no point that is nearest to them alone."""
    untied = nearest.sum(axis=1) == 1
    return np.asarray(~nearest[untied].any(axis=0))


def _are_float32(values: Floats) -> bool:
    # Whole numbers fit in float32 wherever they come from.
    if not (values % 1).any():
        return False
    with np.errstate(over="ignore"):
        return np.array_equal(values, values.astype(np.float32))


def _last_decimal(values: Floats, widest_range: float) -> float:
    """Return 0.01 if the values are written to two decimals, and so on; otherwise 0."""
    if not (values % 1).any():
        return 0.0
    for decimals in range(1, MOST_DECIMALS + 1):
        if np.allclose(values, values.round(decimals), rtol=FLOAT32_ERROR, atol=0):
            unit = 10.0**-decimals
            return unit if unit < COARSEST_DECIMAL * widest_range else 0.0
    return 0.0
