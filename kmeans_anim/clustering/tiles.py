"""`assign` for many points in a plane: sorted into tiles, for which most centers are ruled out."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Bytes, Floats, Ints
from kmeans_anim.clustering.distances import blocks, lowest_nearest, squared_distance, unbuffered
from kmeans_anim.limits import MIN_EXTENT

# A center is ruled out only if it loses by far more than rounding or underflow could explain.
ROUNDING_SLACK = 1 + 1e-12
UNDERFLOW_SLACK = 1e-150
# NumPy sorts 16-bit keys in linear time.
KEYS = 1 << 16
SAMPLE = 4_000
LEVELS_PER_TILE = 8
# The finer test of the centers pays only where the coarse one leaves this many for each tile.
MANY_CONTENDERS = 1.3


def tile_size(count: int) -> int:
    """Balance the work for every tile against the work for the points of contested ones."""
    return 16 * math.ceil(math.cbrt(count) / 10)


class Tiles:
    """Gives exactly the labels of `kmeans.assign`, measuring points only where clusters meet.

    A tile is a stretch of consecutive points, so they should come in `snake_order`.
    """

    def __init__(self, points: Floats) -> None:
        count = len(points)
        size = tile_size(count)
        columns = np.empty((2, math.ceil(count / size) * size))
        columns[:, :count] = points.T
        # Copies of the last point fill up the last tile.
        columns[:, count:] = points[-1:].T
        self._x, self._y = columns.reshape(2, -1, size)
        self._middle_x, self._widths = _middles_and_spans(self._x)
        self._middle_y, self._heights = _middles_and_spans(self._y)
        self._diagonals = np.hypot(self._widths, self._heights) + UNDERFLOW_SLACK

    @unbuffered()
    def assign(self, points: Floats, centers: Floats) -> Ints:
        """Label each point with its nearest center."""
        center_x, center_y = np.ascontiguousarray(centers.T)
        tiles, numbers = self._contenders(center_x, center_y)
        if len(tiles) > MANY_CONTENDERS * len(self._x):
            kept = self._unbeaten(tiles, center_x.take(numbers), center_y.take(numbers))
            tiles = tiles[kept]
            numbers = numbers[kept]
        counts = np.bincount(tiles)
        firsts = counts.cumsum() - counts
        size = self._x.shape[1]
        # This is already right for each tile with a single contender.
        labels: Bytes = numbers[firsts].repeat(size).reshape(-1, size)

        for width, group in _contested_groups(counts):
            for block in blocks(len(group), width * size):
                some = group[block]
                # A tile with fewer contenders than `width` repeats its last.
                ranks = np.minimum(np.arange(width)[:, None], counts[some] - 1)
                rivals = numbers.take(firsts[some] + ranks)[:, :, None]
                tile_points = (self._x.take(some, axis=0), self._y.take(some, axis=0))
                rival_centers = (center_x.take(rivals), center_y.take(rivals))
                labels[some] = _winners(squared_distance(tile_points, rival_centers), rivals)
        return labels.ravel()[: len(points)]

    def _contenders(self, center_x: Floats, center_y: Floats) -> tuple[Ints, Bytes]:
        """Pair each tile with every center that may be nearest to one of its points.

        Such a center is at most a diagonal farther from the tile's middle than the closest is.
        """
        k = len(center_x)
        possible = np.empty((k, len(self._x)), bool)
        for block in blocks(len(self._x), k):
            distances = squared_distance(
                (self._middle_x[block], self._middle_y[block]),
                (center_x[:, None], center_y[:, None]),
            )
            reach = (np.sqrt(distances.min(axis=0)) + self._diagonals[block]) * ROUNDING_SLACK
            np.less_equal(distances, reach * reach, out=possible[:, block])
        pairs = np.flatnonzero(possible)
        numbers = pairs // len(self._x)
        tiles = pairs - numbers * len(self._x)
        # 16 bits sort in linear time, and number the tiles of the most points allowed.
        by_tile = tiles.astype(np.uint16).argsort(kind="stable")
        return tiles.take(by_tile), numbers.astype(np.uint8).take(by_tile)

    def _unbeaten(self, tiles: Ints, center_x: Floats, center_y: Floats) -> Ints:
        """Return the pairs whose center does not lose all of the tile to the closest center.

        The gap between two squared distances is linear, so it is least at a corner of the tile.
        """
        distances = squared_distance(
            (self._middle_x[tiles], self._middle_y[tiles]), (center_x, center_y)
        )
        least = np.full(len(self._x), np.inf)
        np.minimum.at(least, tiles, distances)
        winners = np.flatnonzero(distances == least[tiles])
        closest = np.empty(len(self._x), np.intp)
        closest[tiles[winners]] = winners
        slack = (ROUNDING_SLACK - 1) * self._diagonals**2 + UNDERFLOW_SLACK**2
        bounds = (least + slack)[tiles]
        closest = closest[tiles]
        bounds += self._widths[tiles] * abs(center_x - center_x[closest])
        bounds += self._heights[tiles] * abs(center_y - center_y[closest])
        return np.flatnonzero(distances <= bounds * ROUNDING_SLACK)


def _contested_groups(counts: Ints) -> Iterator[tuple[int, Ints]]:
    """Yield the tiles with 2 contenders, then those with up to 4, 8 and so on, with that number."""
    most = int(counts.max())
    waiting = np.flatnonzero(counts > 1)
    width = 1
    while width < most:
        width = min(2 * width, most)
        fits = counts[waiting] <= width
        yield width, waiting[fits]
        waiting = waiting[~fits]


def _winners(distances: Floats, rivals: Bytes) -> Bytes:
    """Return the nearest of the rivals, which are in rising order along the first axis."""
    if len(rivals) > 2:
        return lowest_nearest(distances, rivals)
    # Most contested tiles have two. Reading the comparison as ones and zeros beats np.where.
    second_wins = (distances[1] < distances[0]).view(np.uint8)
    winners: Bytes = rivals[0] + second_wins * (rivals[1] - rivals[0])
    return winners


def _middles_and_spans(tiles: Floats) -> tuple[Floats, Floats]:
    starts = np.arange(0, tiles.size, tiles.shape[1])
    lows = np.minimum.reduceat(tiles.ravel(), starts)
    highs = np.maximum.reduceat(tiles.ravel(), starts)
    middles = (lows + highs) / 2
    # Measured from the middle as it was rounded, so that the span surely covers the tile.
    return middles, 2 * np.maximum(highs - middles, middles - lows)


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
    strips = _Bins(xs, strip_count)
    levels = _Bins(ys, level_count)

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
        if count <= 2 or np.ptp(self._edges) <= MIN_EXTENT:
            return
        # A table over even cells is far quicker than bisection, if it tells the edges apart.
        cell = np.ptp(self._edges) / KEYS
        self._low = self._edges[0] - cell
        self._high = self._edges[-1]
        self._scale = 1 / cell
        cells = self._cells(self._edges)
        lengths = np.diff(cells, prepend=0, append=cells[-1] + 1)
        if 2 * np.count_nonzero(lengths) > np.count_nonzero(np.diff(self._edges)):
            self._table = np.arange(count, dtype=np.uint16).repeat(lengths)

    def of(self, values: Floats) -> Ints:
        """Return the bin of each value."""
        if self._table is None:
            return self._edges.searchsorted(values, side="right")
        return self._table.take(self._cells(values))

    def _cells(self, values: Floats) -> Ints:
        cells = values.clip(self._low, self._high)
        cells -= self._low
        cells *= self._scale
        return cells.astype(np.intp)
