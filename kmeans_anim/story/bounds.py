"""The part of the plane that a panel must show."""

from typing import NamedTuple, Self

import numpy as np

from kmeans_anim.arrays import Floats


class Bounds(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float
    # How many y units count as one x unit in distances: 1 unless the data is standardized.
    y_per_x: float = 1.0

    @classmethod
    def around(cls, points: Floats, y_per_x: float = 1.0) -> Self:
        x, y = points.T
        return cls(float(x.min()), float(y.min()), float(x.max()), float(y.max()), y_per_x)

    @property
    def corners(self) -> Floats:
        return np.array([[self.left, self.bottom], [self.right, self.top]])

    def including(self, points: Floats) -> Self:
        return self.around(np.concatenate([self.corners, points]), self.y_per_x)

    def including_nearby(self, centers: Floats) -> Self:
        """Grow to hold `centers`, except those so far off that the data would shrink to a speck."""
        low, high = self.corners
        reach = np.where(high > low, high - low, (high - low).max() or np.inf)
        return self.including(
            centers[((low - reach <= centers) & (centers <= high + reach)).all(1)]
        )


def usual_spans(points: Floats) -> list[float]:
    """Roughly how far most points reach along each axis, whatever an outlier does."""
    columns = np.sort(points[:: max(1, len(points) // 2000)], axis=0).T
    trim = (columns.shape[1] + 7) // 10
    return [float(each[-1 - trim] - each[trim] or each[-1] - each[0]) for each in columns]


CANVAS = Bounds(0, 0, 10, 10)
