"""The fast path: points sorted once into tiles, so that most centers are ruled out per tile."""

import math
from functools import partial

import numpy as np

from kmeans_anim.arrays import Bytes, Floats, Ints
from kmeans_anim.clustering.distances import blocks, lowest_nearest, squared_distance
from kmeans_anim.clustering.running_totals import RunningTotals
from kmeans_anim.clustering.step import LabelSource
from kmeans_anim.clustering.tile_order import snake_order
from kmeans_anim.clustering.totals import Totals

# A center is ruled out only if it loses by far more than rounding or underflow could explain.
ROUNDING_SLACK = 1 + 1e-12
UNDERFLOW_SLACK = 1e-150


class TiledSearch:
    """Gives exactly the labels of `nearest`, measuring points only where clusters meet."""

    def __init__(self, points: Floats) -> None:
        count = len(points)
        # Balances the work for every tile against the work for the points of contested ones.
        size = 16 * math.ceil(count ** (1 / 3) / 12)
        self.order = snake_order(points, size)
        padded = np.empty((math.ceil(count / size) * size, 2))
        # The default mode would write to a temporary array first.
        self.points = points.take(self.order, axis=0, out=padded[:count], mode="clip")
        padded[count:] = self.points[-1]
        self._x, self._y = np.ascontiguousarray(padded.T).reshape(2, -1, size)
        self._middle_x, self._widths = _middles_and_spans(self._x)
        self._middle_y, self._heights = _middles_and_spans(self._y)
        self._diagonals = np.hypot(self._widths, self._heights) + UNDERFLOW_SLACK
        self._latest: tuple[Floats, Ints] | None = None

    def assign(self, centers: Floats) -> Ints:
        center_x, center_y = np.ascontiguousarray(centers.T)
        tiles, numbers = self._contenders(center_x, center_y)
        # The finer test pays only where the coarse one leaves many.
        if len(tiles) > 2 * len(self._x):
            kept = self._unbeaten(tiles, center_x.take(numbers), center_y.take(numbers))
            tiles, numbers = tiles[kept], numbers[kept]
        counts = np.bincount(tiles)
        lasts = counts.cumsum() - 1
        size = self._x.shape[1]
        labels: Bytes = numbers[lasts].repeat(size).reshape(-1, size)

        # Tiles with about as many contenders are settled together, repeating some to fill up.
        settled, most = 1, int(counts.max())
        while settled < most:
            width = min(2 * settled, most)
            group = ((settled < counts) & (counts <= width)).nonzero()[0]
            for block in blocks(len(group), width * size):
                some = group[block]
                rivals = numbers[lasts[some] - np.arange(width)[:, None] % counts[some], None]
                x, y = self._x.take(some, axis=0), self._y.take(some, axis=0)
                distances = squared_distance(x, y, center_x.take(rivals), center_y.take(rivals))
                labels[some] = lowest_nearest(distances, rivals)
            settled = width
        return labels.ravel()[: len(self.points)]

    def totals(self, labels: Ints, k: int) -> Totals:
        return RunningTotals(self.points, labels, k)

    def keep(self, labels: Ints, centers: Floats) -> LabelSource:
        return partial(self._labels_in_data_order, centers)

    def _labels_in_data_order(self, centers: Floats) -> Ints:
        # An assign step and its update share their labels, and are asked for them in turn.
        latest = self._latest
        if latest is None or latest[0] is not centers:
            labels = np.empty(len(self.order), np.uint8)
            labels[self.order] = self.assign(centers)
            latest = self._latest = centers, labels.astype(np.intp)
        return latest[1]

    def _contenders(self, center_x: Floats, center_y: Floats) -> tuple[Ints, Bytes]:
        """Pair each tile with every center that may be nearest to one of its points.

        Such a center is at most a diagonal farther from the tile's middle than the closest is.
        """
        k = len(center_x)
        possible = np.empty((len(self._x), k), bool)
        for block in blocks(len(possible), k):
            distances = squared_distance(
                self._middle_x[block], self._middle_y[block], center_x[:, None], center_y[:, None]
            )
            reach = (np.sqrt(distances.min(axis=0)) + self._diagonals[block]) * ROUNDING_SLACK
            possible[block] = (distances <= reach * reach).T
        pairs = possible.ravel().nonzero()[0]
        tiles = pairs // k
        return tiles, (pairs - tiles * k).astype(np.uint8)

    def _unbeaten(self, tiles: Ints, center_x: Floats, center_y: Floats) -> Ints:
        """Return the pairs whose center does not lose all of the tile to the closest center.

        The gap between two squared distances is linear, so it is least at a corner of the tile.
        """
        distances = squared_distance(
            self._middle_x[tiles], self._middle_y[tiles], center_x, center_y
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
    lows, highs = tiles.min(axis=1), tiles.max(axis=1)
    middles = (lows + highs) / 2
    # Measured from the middle as it was rounded, so that the span surely covers the tile.
    return middles, 2 * np.maximum(highs - middles, middles - lows)
