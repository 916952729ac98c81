"""`assign` for many points in a plane: sorted into tiles, for which most centers are ruled out."""

import math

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


def tile_size(count: int) -> int:
    """Balance the work for every tile against the work for the points of contested ones."""
    return 16 * math.ceil(math.cbrt(count) / 10)


class Tiles:
    """Gives exactly the labels of `kmeans.assign`, measuring points only where clusters meet.

    A tile is a stretch of consecutive points, so they should come in `snake_order`.
    """

    def __init__(self, points: Floats) -> None:
        count, size = len(points), tile_size(len(points))
        columns = np.empty((2, math.ceil(count / size) * size))
        columns[:, :count], columns[:, count:] = points.T, points[-1:].T
        self._x, self._y = columns.reshape(2, -1, size)
        self._middle_x, self._widths = _middles_and_spans(self._x)
        self._middle_y, self._heights = _middles_and_spans(self._y)
        self._diagonals = np.hypot(self._widths, self._heights) + UNDERFLOW_SLACK

    @unbuffered()
    def assign(self, points: Floats, centers: Floats) -> Ints:
        center_x, center_y = np.ascontiguousarray(centers.T)
        tiles, numbers = self._contenders(center_x, center_y)
        # The finer test pays only where the coarse one leaves many.
        if len(tiles) > 1.3 * len(self._x):
            kept = self._unbeaten(tiles, center_x.take(numbers), center_y.take(numbers))
            tiles, numbers = tiles[kept], numbers[kept]
        counts = np.bincount(tiles)
        firsts = counts.cumsum() - counts
        size = self._x.shape[1]
        labels: Bytes = numbers[firsts].repeat(size).reshape(-1, size)

        # Tiles with about as many contenders are settled together, repeating the last to fill up.
        settled, most = 1, int(counts.max())
        waiting = (counts > 1).nonzero()[0]
        while settled < most:
            width = settled = min(2 * settled, most)
            now = counts[waiting] <= width
            group, waiting = waiting[now], waiting[~now]
            for block in blocks(len(group), width * size):
                some = group[block]
                ranks = np.minimum(np.arange(width)[:, None], counts[some] - 1)
                rivals = numbers.take(firsts[some] + ranks)[:, :, None]
                x, y = self._x.take(some, axis=0), self._y.take(some, axis=0)
                distances = squared_distance((x, y), (center_x.take(rivals), center_y.take(rivals)))
                if width == 2:
                    second_wins = (distances[1] < distances[0]).view(np.uint8)
                    labels[some] += second_wins * (rivals[1] - rivals[0])
                else:
                    labels[some] = lowest_nearest(distances, rivals)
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
        pairs = possible.ravel().nonzero()[0]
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
        winners = (distances == least[tiles]).nonzero()[0]
        closest = np.empty(len(self._x), np.intp)
        closest[tiles[winners]] = winners
        bounds = (least + (ROUNDING_SLACK - 1) * self._diagonals**2 + UNDERFLOW_SLACK**2)[tiles]
        closest = closest[tiles]
        bounds += self._widths[tiles] * abs(center_x - center_x[closest])
        bounds += self._heights[tiles] * abs(center_y - center_y[closest])
        return np.flatnonzero(distances <= bounds * ROUNDING_SLACK)


def _middles_and_spans(tiles: Floats) -> tuple[Floats, Floats]:
    starts = np.arange(0, tiles.size, tiles.shape[1])
    lows, highs = (f.reduceat(tiles.ravel(), starts) for f in (np.minimum, np.maximum))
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
