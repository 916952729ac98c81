"""The part of the plane that a panel must show."""

from typing import NamedTuple, Self

import numpy as np

from kmeans_anim.arrays import Floats

# About this many points are enough to tell how far most of them reach.
_SAMPLE = 2000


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

    @property
    def middle(self) -> Floats:
        return np.array([(self.left + self.right) / 2, (self.bottom + self.top) / 2])

    @property
    def extent(self) -> Floats:
        """The width and the height."""
        return np.array([self.right - self.left, self.top - self.bottom])

    def including(self, points: Floats) -> Self:
        return self.around(np.concatenate([self.corners, points]), self.y_per_x)

    def including_nearby(self, centers: Floats) -> Self:
        """Grow to hold `centers`, except those so far off that the data would shrink to a speck."""
        extent = self.extent
        # A side with no length borrows the other's, and a single point lets everything in.
        reach = np.where(extent > 0, extent, extent.max() or np.inf)
        low, high = self.corners
        nearby = ((low - reach <= centers) & (centers <= high + reach)).all(axis=1)
        return self.including(centers[nearby])


# What an empty canvas shows.
CANVAS = Bounds(0, 0, 10, 10)


def usual_spans(points: Floats) -> list[float]:
    """Roughly how far most points reach along each column, whatever an outlier does."""
    sample = points[:: max(1, len(points) // _SAMPLE)]
    return [_usual_span(np.sort(column)) for column in sample.T]


def _usual_span(ordered: Floats) -> float:
    """The range without about a tenth at each end; or the whole range, if nothing is left."""
    left_out = (len(ordered) + 7) // 10
    trimmed_span = ordered[-1 - left_out] - ordered[left_out]
    return float(trimmed_span or ordered[-1] - ordered[0])
