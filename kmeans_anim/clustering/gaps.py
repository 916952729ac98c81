"""How far each point is from the centers picked so far."""

import numpy as np
from numpy.random import Generator

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import blocks, squared_distances

# A weighted draw picks a group of this many points first, to avoid a running sum over them all.
GROUP = 4_096


class Gaps:
    """Each point's squared distance to the nearest of the picked points."""

    def __init__(self, points: Floats, weights: Floats | None = None) -> None:
        self._weights = weights
        self._points = np.asfortranarray(points)
        self._gaps = np.full(len(points), np.inf)

    def pick(self, row: int) -> None:
        center = self._points[row : row + 1]
        for block in blocks(len(self._points), 1):
            gaps = self._gaps[block]
            np.minimum(gaps, squared_distances(center, self._points[block])[0], out=gaps)

    def widest(self) -> int:
        return int(self._gaps.argmax())

    def draw(self, count: int, rng: Generator) -> Ints:
        """Return `count` random rows, each as likely as its gap is wide."""
        if self._weights is not None:
            return _weighted_draw(self._gaps * self._weights, count, rng)
        if len(self._gaps) <= 4 * GROUP:
            return _weighted_draw(self._gaps, count, rng)
        starts = np.arange(0, len(self._gaps), GROUP)
        drawn = starts[_weighted_draw(np.add.reduceat(self._gaps, starts), count, rng)]
        return np.concatenate(
            [s + _weighted_draw(self._gaps[s : s + GROUP], 1, rng) for s in drawn]
        )

    def best_of(self, rows: Ints) -> int:
        """Return the row whose picking would leave the least sum of gaps."""
        trials = self._points[rows]
        sums = np.zeros(len(rows))
        for block in blocks(len(self._points), len(rows)):
            distances = squared_distances(trials, self._points[block])
            np.minimum(distances, self._gaps[block], out=distances)
            sums += (
                distances.sum(axis=1) if self._weights is None else distances @ self._weights[block]
            )
        return int(rows[sums.argmin()])


def _weighted_draw(weights: Floats, count: int, rng: Generator) -> Ints:
    running = weights.cumsum()
    # Targets stay below the total, and the search goes right, so no weight of zero is drawn.
    targets = np.minimum(rng.random(count) * running[-1], np.nextafter(running[-1], 0))
    return np.asarray(running.searchsorted(targets, side="right"))
