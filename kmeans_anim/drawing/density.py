"""Too many points for markers: count them into pixels once, whatever their number.

The counts become a mask in the background's colour, with holes where the points are: the more
crowded a pixel, the clearer its hole. Laid over regions of solid colour, the mask shows each point
in its nearest center's colour. So a step costs nothing per point, and no cluster covers another.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from kmeans_anim.arrays import Bytes, Floats, Ints
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.theme import DENSITIES, Colour

_NO_POINT = -1
_CLEAR = (0, 0, 0, 0)
_OPAQUE = 255


class Density:
    """Points as dots of `radius`, in an image of `scale` times as many pixels across as `box`.

    Images here have their bottom row first, as matplotlib's renderers take them.
    """

    def __init__(self, pixels: Floats, box: Box, radius: float, scale: int) -> None:
        height = box.height * scale
        width = box.width * scale
        columns = (pixels[:, 0] - box.left) * scale
        rows = (box.bottom - pixels[:, 1]) * scale
        # A zoomed view leaves points out.
        in_view = (columns >= 0) & (columns <= width) & (rows >= 0) & (rows <= height)
        self._seen = np.flatnonzero(in_view)
        seen_rows = rows.take(self._seen).astype(np.intp).clip(max=height - 1)
        seen_columns = columns.take(self._seen).astype(np.intp).clip(max=width - 1)
        # The pixel of each seen point, counted row by row through the image.
        self._cells = seen_rows * width + seen_columns
        self._shape = (height, width)
        self._radius = radius * scale
        self._masks: dict[tuple[Colour, float], Bytes] = {}

    def mask(self, background: Colour, tint: float) -> Bytes:
        """Where there is no point, it lets a `tint` of what is beneath show through.

        It is the same array each time, so that a PDF stores it once for all its pages.
        """
        if (background, tint) not in self._masks:
            colours = [(*background, _alpha(1 - shown)) for shown in (tint, *DENSITIES)]
            self._masks[background, tint] = looked_up(colours, self._levels)
        return self._masks[background, tint]

    def coloured(self, groups: Ints, colours: list[Colour], *, see_through: bool) -> Bytes:
        """An image to go under the mask, in which each pixel has the colour of one of its points.

        Group -1 takes the last colour. A pixel with no point is clear if `see_through`. If not,
        the mask will hide it anyway, so it repeats its neighbour, which compresses far better.
        """
        solid = [(*colour, _OPAQUE) for colour in colours]
        shown = groups.take(self._owners)
        if see_through:
            shown = np.where(self._levels > 0, shown, len(solid))
        return looked_up([*solid, _CLEAR, solid[-1]], shown)

    def unmasked(self, groups: Ints, colours: list[Colour]) -> Bytes:
        """The points alone, for a picture with no background to make a mask of."""
        image = self.coloured(groups, colours, see_through=False)
        alphas = np.array([_alpha(shown) for shown in (0, *DENSITIES)], np.uint8)
        image[..., 3] = alphas.take(self._levels)
        return image

    @cached_property
    def _levels(self) -> Ints:
        """For each pixel, 0 if no dot covers it, and then one level for each of DENSITIES."""
        counts = np.zeros(self._shape, np.int32)
        np.add.at(counts.ravel(), self._cells, np.int32(1))
        dots = np.zeros(self._shape, np.int32)
        for shifted in self._across_a_dot(counts, 0):
            dots += shifted
        # The levels rise in equal ratios from one dot to the median number.
        thresholds = np.ceil(_median_above_zero(dots) ** np.linspace(0, 1, len(DENSITIES)))
        levels = np.zeros(self._shape, np.uint8)
        for threshold in thresholds.tolist():
            np.add(levels, 1, out=levels, where=dots >= int(threshold))
        return levels

    @cached_property
    def _owners(self) -> Ints:
        """For each pixel, a point whose dot covers it; or else the last such point before it."""
        # A shuffled order gives each point in a pixel the same chance, however the file is sorted.
        order = np.random.default_rng(0).permutation(len(self._cells))
        point_at = np.full(self._shape, _NO_POINT, np.int32)
        point_at.ravel()[self._cells[order]] = self._seen[order]
        owners = np.full(self._shape, _NO_POINT, np.int32)
        for shifted in self._across_a_dot(point_at, _NO_POINT):
            np.copyto(owners, shifted, where=shifted != _NO_POINT)
        owned_cells = np.where(owners.ravel() != _NO_POINT, np.arange(owners.size), 0)
        last_owned_cells = np.maximum.accumulate(owned_cells)
        return owners.take(last_owned_cells.reshape(self._shape))

    def _across_a_dot(self, image: Ints, empty: int) -> list[Ints]:
        """The image, shifted to each pixel of a dot in turn. The dot's middle comes last."""
        reach = int(self._radius)
        span = range(-reach, reach + 1)
        dot = [(y, x) for y in span for x in span if y * y + x * x <= self._radius**2]
        dot.sort(key=lambda offset: -np.hypot(*offset))
        padded = np.pad(image, reach, constant_values=empty)
        height, width = self._shape
        return [padded[reach + y :, reach + x :][:height, :width] for y, x in dot]


def _median_above_zero(counts: Ints) -> float:
    """From a tally, as sorting takes far longer."""
    running_totals = np.bincount(counts.ravel(), minlength=2)[1:].cumsum()
    total = running_totals[-1]
    middle_two = running_totals.searchsorted([(total + 1) // 2, total // 2 + 1])
    return float(1 + middle_two.mean())


def _alpha(opacity: float) -> int:
    return round(_OPAQUE * opacity)


def looked_up(colours: Sequence[tuple[int, int, int, int]], indices: Ints) -> Bytes:
    """An RGBA image with `colours[index]` for each of `indices`."""
    # As one 32-bit number, a colour is copied several times faster.
    packed = np.array(colours, np.uint8).view(np.uint32).ravel()
    return packed.take(indices, mode="wrap").view(np.uint8).reshape(*indices.shape, 4)
