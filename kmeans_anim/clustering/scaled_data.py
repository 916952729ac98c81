"""The data as the algorithm sees it, prepared once for any number of runs."""

from functools import cached_property

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.scaling import Scaling, check_extent
from kmeans_anim.clustering.search import PlainSearch, Search
from kmeans_anim.clustering.tiles import TiledSearch
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MIN_EXTENT
from kmeans_anim.options import Settings
from kmeans_anim.text import counted

FEWEST_TO_TILE = 4_000


class ScaledData:
    """A Dataset with its `points` in the clustered units."""

    def __init__(self, data: Dataset, standardize: bool) -> None:
        self.data = data
        self.scaling = Scaling.of(data.points, standardize)
        self.points = self.scaling.apply(data.points)

    @cached_property
    def search(self) -> Search:
        return (PlainSearch if len(self.points) < FEWEST_TO_TILE else TiledSearch)(self.points)

    def check(self, settings: Settings) -> None:
        """Refuse settings that these points cannot meet."""
        most = self.most_clusters(settings.k)
        if most < settings.k:
            raise InputError(
                f"--k is {settings.k}, but the data has only {counted(most, 'distinct point')}; "
                f"use --k {most}{' or less' if most > 1 else ''}."
            )
        if settings.centers is not None:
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
        places = np.where(abs(head) < MIN_EXTENT, 0, head)
        _, rows = np.unique(places[:, 0] + 1j * places[:, 1], return_index=True)
        if len(rows) >= count or length >= len(points):
            return np.sort(rows)[:count]
        length *= 8
