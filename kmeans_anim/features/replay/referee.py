"""Whether one set of centers follows from another by a k-means iteration."""

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import squared_distances
from kmeans_anim.clustering.kmeans import update
from kmeans_anim.data.dataset import Dataset

FLOAT32 = float(np.finfo(np.float32).eps)
# Unless the centers are float32 values, no error above this share of a column's range is rounding.
MOST_ROUNDING = 1e-3
# Centers may be written to a few decimals, if the last is finer than this share of the range.
COARSEST_DECIMAL = 0.02
# In seconds. Only tens of thousands of tied points take that long, and then count as a mistake.
LONGEST_SEARCH = 10

Choices = NDArray[np.bool_]


class Referee:
    """Allows for float32, for centers written to a few decimals, and for any way to break ties."""

    def __init__(self, data: Dataset, entries: list[Floats]) -> None:
        self.points, self.weights = data.points, data.weights
        self.ranges = np.ptp(self.points, axis=0)
        values = np.concatenate(entries[1:])
        values = values[~np.isnan(values)]
        with np.errstate(over="ignore"):
            is_float32 = np.array_equal(values, values.astype(np.float32))
        # How far off one stored coordinate may be, and a mean, whose errors add up.
        self._grain = 2 * FLOAT32 * abs(self.points).max(axis=0)
        self.tolerance = self._grain * (2 + len(data) ** 0.5 / 2)
        if not is_float32 or not (values % 1).any():
            limit = MOST_ROUNDING * self.ranges + self.tolerance * 1e-8
            self._grain = np.minimum(self._grain, limit / 100)
            self.tolerance = np.minimum(self.tolerance, limit)
        for decimals in range(1, 7) if (values % 1).any() else ():
            if np.allclose(values, values.round(decimals), FLOAT32, 0):
                unit = 10.0**-decimals
                if unit < COARSEST_DECIMAL * self.ranges.max():
                    self._grain, self.tolerance = self._grain + unit / 2, self.tolerance + unit / 2
                break

    def distances(self, centers: Floats) -> Floats:
        """Return (n, k) distances; no point is near a center of NaN."""
        return np.sqrt(np.nan_to_num(squared_distances(self.points, centers), nan=np.inf))

    def means(self, labels: Ints, k: int) -> Floats:
        return update(self.points, labels, k, self.weights)

    def astray(self, centers: Floats, targets: Floats) -> Choices:
        """Return which centers miss their targets. A target of NaN cannot be missed."""
        near = (abs(centers - targets) <= self.tolerance).all(axis=1)
        return np.asarray(~near & ~np.isnan(targets).any(axis=1))

    def nearest(self, centers: Floats) -> Choices:
        """Return, for each point, which centers are nearest or as near as makes no difference."""
        distances = self.distances(centers)
        slack = 2 * np.linalg.norm(self._grain)
        return np.asarray(distances <= distances.min(axis=1, keepdims=True) + slack)

    def labels(self, old: Floats, new: Floats, *, refill: bool = False) -> Ints | None:
        """Return nearest-center labels that lead from `old` to `new`, or None if none do.

        An empty cluster's center may go anywhere. With `refill` it may also take any points along.
        """
        labels: Ints = self.distances(old).argmin(axis=1)
        if not self.astray(new, self.means(labels, len(old))).any():
            return labels
        nearest = self.nearest(old)
        settled = nearest[nearest.sum(axis=1) == 1].any(axis=0)
        choices = (nearest | (~settled & refill)) & ~np.isnan(new).any(axis=1)
        shares = self._shares(choices, np.nan_to_num(new))
        if shares is None:
            return None
        chosen = shares.argmax(axis=1)
        return np.where(nearest[np.arange(len(chosen)), chosen], chosen, labels)

    def _shares(self, choices: Choices, centers: Floats) -> Floats | None:
        """Share each point among its choices so that `centers` are the means, if that can be done.

        A center is the mean when its points' offsets from it sum to zero, so this is linear.
        """
        counts = choices.sum(axis=1)
        if counts.min() == 0:
            return None
        if counts.max() == 1:
            means = self.means(choices.argmax(axis=1), len(centers))
            return None if self.astray(centers, means).any() else choices.astype(np.float64)
        from scipy.optimize import linprog
        from scipy.sparse import coo_array

        rows, clusters = choices.nonzero()
        unit = self.ranges + self.tolerance + 1e-300
        offsets = ((self.points[rows] - centers[clusters]) / unit).clip(-1e6, 1e6)
        excess = np.hstack([offsets, -offsets]) - np.tile(self.tolerance / unit, 2)
        if self.weights is not None:
            excess *= self.weights[rows, None] / self.weights.mean()
        # Each cluster's sums of these must not be positive. Most points have no choice to make.
        width, free = excess.shape[1], counts[rows] > 1
        sums = clusters[:, None] * width + np.arange(width)
        fixed = np.bincount(sums[~free].ravel(), excess[~free].ravel(), len(centers) * width)
        unknowns, owners = np.arange(free.sum()), np.unique(rows[free], return_inverse=True)[1]
        terms = (excess[free].ravel(), (sums[free].ravel(), unknowns.repeat(width)))
        solution = linprog(
            np.zeros(len(unknowns)),
            A_ub=coo_array(terms, (len(fixed), len(unknowns))),
            b_ub=-fixed,
            A_eq=coo_array((np.ones(len(unknowns)), (owners, unknowns))),
            b_eq=np.ones(owners.max() + 1),
            # The default takes minutes when thousands of points are tied.
            method="highs-ipm",
            options={"presolve": False, "time_limit": LONGEST_SEARCH},
        )
        if not solution.success:
            return None
        shares = choices.astype(np.float64)
        shares[rows[free], clusters[free]] = solution.x
        return shares
