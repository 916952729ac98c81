"""The data as the algorithm sees it, prepared once for any number of runs."""

from functools import cached_property

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.accelerators import Accelerator
from kmeans_anim.clustering.scaling import Scaling, check_extent
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MIN_EXTENT
from kmeans_anim.options import Settings
from kmeans_anim.text import counted

# Points times columns, from which an accelerator is quicker than the plain loop.
FEWEST_TO_ACCELERATE = 8_000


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
        is_large = len(self.points) * max(self.data.dimensions, 2) >= FEWEST_TO_ACCELERATE
        return Accelerator(self.points, self.weights) if is_large else None

    def check(self, settings: Settings) -> None:
        """Refuse settings that these points cannot meet."""
        most = self.most_clusters(settings.k)
        if most < settings.k:
            raise InputError(
                f"--k is {settings.k}, but the data has only {counted(most, 'distinct point')}; "
                f"use --k {most}{' or less' if most > 1 else ''}."
            )
        labels = settings.start_labels
        if labels is not None and len(labels) != len(self.points):
            raise InputError(
                f"--start-labels gives {counted(len(labels), 'label')}, but the data has "
                f"{counted(len(self.points), 'point')}; give one for each point, in order."
            )
        if settings.centers is not None:
            if (given := len(settings.centers[0])) != self.data.dimensions:
                raise InputError(
                    f"--centers gives {counted(given, 'value')} for each center, but the data has "
                    f"{counted(self.data.dimensions, 'column')}; give one value for each column, "
                    "with commas between the values and semicolons between the centers."
                )
            self.scaling.check_reach(np.array(settings.centers), "--centers")

    def most_clusters(self, wanted: int) -> int:
        """Return `wanted`, or the number of distinct points if that is less."""
        distinct = len(first_distinct(self.points, max(wanted, 2)))
        if distinct == 1:
            check_extent(np.ptp(self.points, axis=0).max())
        return min(wanted, distinct)


def first_distinct(points: Floats, count: int) -> Ints:
    """Return the rows of the first `count` distinct points, reading no further than it must."""
    length = count
    while True:
        head = points[:length]
        # Values this small would be at a squared distance of zero from each other.
        places = np.ascontiguousarray(np.where(abs(head) < MIN_EXTENT, 0, head))
        _, rows = np.unique(places.view(f"V{places[0].nbytes}"), return_index=True)
        if len(rows) >= count or length >= len(points):
            return np.sort(rows)[:count]
        length *= 8
