"""The map between a panel's data and its pixels."""

from typing import NamedTuple, Self

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.story.bounds import Bounds

# Data that would fill less than this share of an axis is a sliver, and gets stretched.
SLIVER = 0.2
OBLONG = 3
# How far inside the edge an out-of-view center is held, as a share of the plot.
_PIN = 0.06


class Viewport(NamedTuple):
    box: Box
    middle: tuple[float, float]
    # Data units to a pixel, along x and y.
    units_per_pixel: tuple[float, float]
    stretched: bool

    @classmethod
    def fit(cls, bounds: Bounds, box: Box, margin: float) -> Self:
        """Show `bounds`, `margin` pixels clear of the edge, at one scale on both axes if it can."""
        low, high = bounds.corners
        middle, units = (low + high) / 2, np.array([1, bounds.y_per_x])
        size = np.array([box.width, box.height])
        extent = (high - low) / units
        needed = extent / np.maximum(size - 2 * margin, size / 2)
        # Roundish data in an odd frame is no sliver of its own making, and keeps its shape.
        oblong = extent.max() > OBLONG * extent.min()
        stretched = bool(oblong and 0 < needed.min() < SLIVER * needed.max())
        if not stretched:
            needed[:] = needed.max() or (np.abs(middle / units).max() or 1) / size.min()
        # A pixel cannot be finer than the gaps between floats.
        units_per_pixel = np.maximum(needed * units, np.spacing(np.abs(middle)) / 16)
        return cls(box, (middle[0], middle[1]), (units_per_pixel[0], units_per_pixel[1]), stretched)

    def trimmed(self, bounds: Bounds) -> Self:
        """Give up width that would show only emptiness on both sides of the data."""
        used = (bounds.right - bounds.left) / self.units_per_pixel[0]
        spare = max(self.box.width - max(1.4 * used, 1.2 * self.box.height), 0) / 2
        return self._replace(box=self.box.inset(spare, 0, spare, 0))

    @property
    def limits(self) -> Bounds:
        left, top, right, bottom = self.box
        return Bounds.around(self.to_data(np.array([[left, bottom], [right, top]], dtype=float)))

    def to_pixels(self, points: Floats) -> Floats:
        pixels = np.empty(points.shape)
        for axis, sign in enumerate((1, -1)):
            offsets = (points[..., axis] - self.middle[axis]) / (sign * self.units_per_pixel[axis])
            pixels[..., axis] = offsets + self.box.middle[axis]
        return pixels

    def pinned(self, points: Floats) -> Floats:
        """Pixels of `points`, with those out of view held just inside the edge."""
        pixels, margin = self.to_pixels(points), _PIN * min(self.box.width, self.box.height)
        inner = self.box.inset(margin, margin, margin, margin)
        outside = (pixels < self.box[:2]) | (pixels > self.box[2:])
        return np.where(outside, pixels.clip(inner[:2], inner[2:]), pixels)

    def to_data(self, pixels: Floats) -> Floats:
        points: Floats = (pixels - self.box.middle) * self.units_per_pixel * (1, -1) + self.middle
        return points
