"""The map between the data's units and the units that are clustered."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_MAGNITUDE, MIN_EXTENT


@dataclass(frozen=True, eq=False)
class Scaling:
    """Z-scores when `standardized`; otherwise points pass through as they are, uncopied."""

    offset: Floats
    spread: Floats
    standardized: bool = True

    def __post_init__(self) -> None:
        self.offset.flags.writeable = self.spread.flags.writeable = False

    @classmethod
    def of(cls, points: Floats, standardize: bool, weights: Floats | None = None) -> Self:
        if not standardize:
            return cls(np.zeros(points.shape[1]), np.ones(points.shape[1]), standardized=False)
        offset, spread = zip(*(_mean_and_spread(c, weights) for c in points.T), strict=True)
        return cls(np.array(offset), np.array(spread))

    @property
    def y_per_x(self) -> float:
        """How many y units count as one x unit in distances."""
        return float(self.spread[1] / self.spread[0])

    def apply(self, points: Floats) -> Floats:
        """Take points from the data's units to the clustered units."""
        return (points - self.offset) / self.spread if self.standardized else points

    def restore(self, points: Floats) -> Floats:
        """Take points from the clustered units back to the data's units."""
        return points * self.spread + self.offset if self.standardized else points

    def check_reach(self, points: Floats, what: str) -> None:
        """Refuse points from outside the data whose z-scores are too large to square."""
        if self.standardized and (abs(points - self.offset) > MAX_MAGNITUDE * self.spread).any():
            raise InputError(
                f"The {what} lie too far from the data to standardize; "
                "give them in the data's units."
            )


def check_extent(extent: float) -> None:
    """Refuse values that differ, but by so little that the squares of their differences vanish."""
    if 0 < extent < MIN_EXTENT:
        raise InputError(
            f"The points differ by only {extent:.3g}, too little to square; "
            f"rescale them to span more than {MIN_EXTENT:g}."
        )


def _mean_and_spread(column: Floats, weights: Floats | None) -> tuple[float, float]:
    # Measuring from a value of the column keeps a large offset out of the sums.
    relative = column - column[0]
    check_extent(np.ptp(relative))
    mean = np.average(relative, weights=weights)
    variance = np.average((relative - mean) ** 2, weights=weights)
    return column[0] + mean, float(np.sqrt(variance)) or 1.0
