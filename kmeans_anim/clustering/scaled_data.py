"""The data in the units that are clustered, prepared once for any number of runs."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.accelerators import Accelerator
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_MAGNITUDE, MIN_EXTENT
from kmeans_anim.options import Settings
from kmeans_anim.text import counted

# Points times columns, from which an accelerator is quicker than the plain loop.
FEWEST_TO_ACCELERATE = 8_000


@dataclass(frozen=True, eq=False)
class Scaling:
    """Z-scores when `standardized`; otherwise points pass through as they are, uncopied."""

    offset: Floats
    spread: Floats
    standardized: bool = True

    def __post_init__(self) -> None:
        self.offset.setflags(write=False)
        self.spread.setflags(write=False)

    @classmethod
    def of(cls, points: Floats, standardize: bool, weights: Floats | None = None) -> Self:
        if not standardize:
            return cls(np.zeros(points.shape[1]), np.ones(points.shape[1]), standardized=False)
        means, spreads = np.transpose([_mean_and_spread(column, weights) for column in points.T])
        return cls(means, spreads)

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
    # A constant column is divided by 1.
    spread = float(np.sqrt(variance)) or 1.0
    return column[0] + mean, spread


class ScaledData:
    """A Dataset with its `points` in the clustered units."""

    def __init__(self, data: Dataset, standardize: bool) -> None:
        if not len(data):
            raise InputError("There are no points to cluster; give at least one.")
        self.data = data
        self.weights = data.weights
        self.scaling = Scaling.of(data.points, standardize, data.weights)
        self.points = self.scaling.apply(data.points)

    @cached_property
    def accelerator(self) -> Accelerator | None:
        """The quick way to assign these points, if there are enough of them for it to pay."""
        is_large = len(self.points) * max(self.data.dimensions, 2) >= FEWEST_TO_ACCELERATE
        return Accelerator(self.points, self.weights) if is_large else None

    def check(self, settings: Settings) -> None:
        """Refuse settings that these points cannot meet."""
        self._check_k(settings.k)
        if settings.start_labels is not None:
            self._check_label_count(len(settings.start_labels))
        if settings.centers is not None:
            self._check_centers(np.array(settings.centers))

    def most_clusters(self, wanted: int) -> int:
        """Return `wanted`, or the number of distinct points if that is less."""
        distinct = len(first_distinct(self.points, max(wanted, 2)))
        if distinct == 1:
            check_extent(np.ptp(self.points, axis=0).max())
        return min(wanted, distinct)

    def _check_k(self, k: int) -> None:
        most = self.most_clusters(k)
        if most < k:
            fix = f"--k {most} or less" if most > 1 else "--k 1"
            raise InputError(
                f"--k is {k}, but the data has only {counted(most, 'distinct point')}; use {fix}."
            )

    def _check_label_count(self, count: int) -> None:
        if count != len(self.points):
            raise InputError(
                f"--start-labels gives {counted(count, 'label')}, but the data has "
                f"{counted(len(self.points), 'point')}; give one for each point, in order."
            )

    def _check_centers(self, centers: Floats) -> None:
        given = centers.shape[1]
        if given != self.data.dimensions:
            raise InputError(
                f"--centers gives {counted(given, 'value')} for each center, but the data has "
                f"{counted(self.data.dimensions, 'column')}; give one value for each column, "
                "with commas between the values and semicolons between the centers."
            )
        self.scaling.check_reach(centers, "--centers")


def first_distinct(points: Floats, count: int) -> Ints:
    """Return the rows of the first `count` distinct points, reading no further than it must."""
    length = count
    while True:
        head = points[:length]
        # Values this small would be at a squared distance of zero from each other.
        places = np.ascontiguousarray(np.where(abs(head) < MIN_EXTENT, 0, head))
        # Each row is read as one run of bytes, which is quick to compare.
        _, rows = np.unique(places.view(f"V{places[0].nbytes}"), return_index=True)
        if len(rows) >= count or length >= len(points):
            return np.sort(rows)[:count]
        length *= 8
