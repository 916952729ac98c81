"""An order of the points in which each short stretch covers a small patch of the plane."""

import math

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import blocks
from kmeans_anim.limits import MIN_EXTENT

# NumPy sorts 16-bit keys in linear time.
KEYS = 1 << 16
SAMPLE = 4_000
LEVELS_PER_TILE = 8


def snake_order(points: Floats, tile_size: int) -> Ints:
    """Return the rows in the order of a path up one vertical strip and down the next.

    Strips, and the levels within them, follow quantiles, so dense places get small tiles. A poor
    order would only make the search slower, never wrong.
    """
    sample = points[np.random.default_rng(0).integers(len(points), size=SAMPLE)]
    xs, ys = np.sort(sample.T)
    tile_count = math.ceil(len(points) / tile_size)
    square_tiles = math.sqrt(tile_count * _bulk(xs) / _bulk(ys))
    strip_count = math.ceil(min(square_tiles, tile_count, SAMPLE))
    level_count = min(KEYS, LEVELS_PER_TILE * tile_count) // strip_count
    strips, levels = _Bins(xs, strip_count), _Bins(ys, level_count)

    path = np.arange(strip_count * level_count, dtype=np.uint16).reshape(strip_count, -1)
    path[1::2] = path[1::2, ::-1]
    keys = np.empty(len(points), np.uint16)
    for block in blocks(len(points), 2):
        x, y = points[block].T
        keys[block] = path.take(strips.of(x) * np.intp(level_count) + levels.of(y))
    return keys.argsort(kind="stable")


def _bulk(ordered: Floats) -> float:
    """Return the span of sorted values without their outer tenths; never zero."""
    tenth = len(ordered) // 10
    return float(ordered[-tenth] - ordered[tenth]) + MIN_EXTENT


class _Bins:
    """Bins that hold about equal shares of a sorted sample."""

    def __init__(self, ordered: Floats, count: int) -> None:
        self._edges = ordered[np.arange(1, count) * len(ordered) // count]
        self._table: NDArray[np.uint16] | None = None
        if count > 2 and self._edges[-1] - self._edges[0] > MIN_EXTENT:
            # A table over even cells is far quicker than bisection, if it tells the edges apart.
            cell = (self._edges[-1] - self._edges[0]) / KEYS
            self._low, self._high, self._scale = self._edges[0] - cell, self._edges[-1], 1 / cell
            cells = self._cells(self._edges)
            lengths = np.diff(cells, prepend=0, append=cells[-1] + 1)
            if 2 * np.count_nonzero(lengths) > np.count_nonzero(np.diff(self._edges)):
                self._table = np.arange(count, dtype=np.uint16).repeat(lengths)

    def of(self, values: Floats) -> Ints:
        if self._table is None:
            return self._edges.searchsorted(values, side="right")
        return self._table.take(self._cells(values))

    def _cells(self, values: Floats) -> Ints:
        cells = values.clip(self._low, self._high)
        cells -= self._low
        cells *= self._scale
        return cells.astype(np.intp)
