"""Too many points for markers: count them into pixels once, whatever their number.

The counts become a veil in the background's colour, thin where points crowd. Laid over solid
regions it shows each point in its nearest center's colour, so a step costs nothing per point and
no cluster is drawn over another.
"""

from functools import cached_property

import numpy as np

from kmeans_anim.arrays import Bytes, Floats, Ints
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.theme import DENSITIES, Colour


class Density:
    """Images here have their bottom row first, as matplotlib's renderers take them."""

    def __init__(self, pixels: Floats, box: Box, radius: float, scale: int) -> None:
        self._shape = height, width = box.height * scale, box.width * scale
        columns, rows = (pixels[:, 0] - box.left) * scale, (box.bottom - pixels[:, 1]) * scale
        # A zoomed view leaves points out.
        seen = (columns >= 0) & (columns <= width) & (rows >= 0) & (rows <= height)
        self._seen = np.flatnonzero(seen)
        columns, rows = columns.take(self._seen), rows.take(self._seen)
        self._cells = rows.astype(np.intp).clip(max=height - 1) * width
        self._cells += columns.astype(np.intp).clip(max=width - 1)
        self._reach = reach = int(radius * scale)
        span = range(-reach, reach + 1)
        dot = [(y, x) for y in span for x in span if y * y + x * x <= (radius * scale) ** 2]
        self._dot = sorted(dot, key=lambda offset: -np.hypot(*offset))
        self._veils: dict[tuple[Colour, float], Bytes] = {}

    def veil(self, background: Colour, tint: float) -> Bytes:
        """The same array each time, so that a PDF stores it once for all its pages."""
        if (background, tint) not in self._veils:
            colours = [(*background, round(255 * (1 - shown))) for shown in (tint, *DENSITIES)]
            self._veils[background, tint] = _looked_up(colours, self._levels)
        return self._veils[background, tint]

    def painted(self, groups: Ints, colours: list[Colour], *, see_through: bool) -> Bytes:
        """Colour each pixel as one of its points. Group -1 takes the last colour.

        A pixel with no point is clear if `see_through`. If not, the veil will hide it anyway, so
        it repeats its neighbour, which compresses far better.
        """
        shown = groups.take(self._owners)
        if see_through:
            shown = np.where(self._levels > 0, shown, len(colours))
        table = [*((*colour, 255) for colour in colours), (0, 0, 0, 0), (*colours[-1], 255)]
        return _looked_up(table, shown)

    @cached_property
    def _levels(self) -> Ints:
        """0 where there is no point, then one level for each of DENSITIES."""
        counts = np.zeros(self._shape[0] * self._shape[1], np.int32)
        np.add.at(counts, self._cells, np.int32(1))
        covering = np.zeros(self._shape, np.int32)
        for shifted in self._shifted(counts, 0):
            covering += shifted
        # The median of the pixels that have points, from a tally: sorting takes far longer.
        tally = np.bincount(covering.ravel(), minlength=2)[1:].cumsum()
        crowded = 1 + tally.searchsorted([(tally[-1] + 1) // 2, tally[-1] // 2 + 1]).mean()
        levels = np.zeros(self._shape, np.uint8)
        for threshold in np.ceil(crowded ** np.linspace(0, 1, len(DENSITIES))).tolist():
            levels += covering >= int(threshold)
        return levels

    @cached_property
    def _owners(self) -> Ints:
        # A shuffled order gives each point in a pixel the same chance, however the file is sorted.
        order = np.random.default_rng(0).permutation(len(self._cells))
        direct = np.full(self._shape[0] * self._shape[1], -1, np.int32)
        direct[self._cells[order]] = self._seen[order]
        owners = np.full(self._shape, -1, np.int32)
        for shifted in self._shifted(direct, -1):
            np.copyto(owners, shifted, where=shifted >= 0)
        last_owned = np.maximum.accumulate(np.arange(owners.size) * (owners.ravel() >= 0))
        return owners.take(last_owned.reshape(self._shape))

    def _shifted(self, cells: Ints, empty: int) -> list[Ints]:
        """The grid, moved to each pixel of a dot; the dot's middle comes last."""
        reach, (height, width) = self._reach, self._shape
        padded = np.pad(cells.reshape(self._shape), reach, constant_values=empty)
        return [padded[reach + y :, reach + x :][:height, :width] for y, x in self._dot]


def _looked_up(colours: list[tuple[int, int, int, int]], indices: Ints) -> Bytes:
    # As one 32-bit word a colour is copied several times faster.
    words = np.array(colours, np.uint8).view(np.uint32).ravel().take(indices, mode="wrap")
    return words.view(np.uint8).reshape(*indices.shape, 4)
