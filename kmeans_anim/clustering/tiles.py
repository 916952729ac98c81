"""`assign` for many points in a plane: sorted into tiles, for which most centers are ruled out."""

import math

import numpy as np

from kmeans_anim.arrays import Bytes, Floats, Ints
from kmeans_anim.clustering.distances import blocks, lowest_nearest, squared_distance, unbuffered

# A center is ruled out only if it loses by far more than rounding or underflow could explain.
ROUNDING_SLACK = 1 + 1e-12
UNDERFLOW_SLACK = 1e-150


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
