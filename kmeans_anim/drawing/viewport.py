"""The map between a panel's display coordinates and its pixels."""

from typing import NamedTuple, Self

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.story.bounds import Bounds

# Data that would fill less than this share of an axis is a sliver, and gets stretched.
SLIVER = 0.2
OBLONG = 3
# An axis is at most this many times as long as its data; the box gives up the rest.
LONGEST_AXIS = 1.45
# How far inside the edge an out-of-view center is held, as a share of the plot.
_PIN = 0.06


class Viewport(NamedTuple):
    box: Box
    middle: tuple[float, float]
    units_per_pixel: tuple[float, float]
    stretched: bool

    @classmethod
    def fit(cls, bounds: Bounds, box: Box, margin: float, *, one_scale: bool = True) -> Self:
        """Show `bounds`, `margin` pixels clear of the edge, at one scale on both axes if it can."""
        low, high = bounds.corners
        middle, units = (low + high) / 2, np.array([1, bounds.y_per_x])
        size = np.array([box.width, box.height])
        extent = (high - low) / units
        needed = extent / np.maximum(size - 2 * margin, size / 2)
        # Roundish data in an odd frame is no sliver of its own making, and keeps its shape.
        oblong = extent.max() > OBLONG * extent.min()
        stretched = one_scale and bool(oblong and 0 < needed.min() < SLIVER * needed.max())
        if not (one_scale or needed[0]):
            needed[0] = (abs(middle[0]) or 1) / size[0]
        if one_scale and not stretched:
            needed[:] = needed.max() or (np.abs(middle / units).max() or 1) / size.min()
            used = extent / needed
            if used.any():
                wanted = np.maximum(LONGEST_AXIS * used, used + 2 * margin)
                x, y = (size - wanted.clip(min=SLIVER * used.max())).clip(min=0) / 2
                box = box.inset(x, y, x, y)
        return cls(box, *_resolvable(middle, needed * units), stretched)

    def showing(self, bounds: Bounds) -> Self:
        """The same box, with exactly `bounds` in it."""
        low, high = bounds.corners
        size = (self.box.width, self.box.height)
        middle, units_per_pixel = _resolvable((low + high) / 2, (high - low) / size)
        return self._replace(middle=middle, units_per_pixel=units_per_pixel)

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


def _resolvable(
    middle: Floats, units_per_pixel: Floats
) -> tuple[tuple[float, float], tuple[float, float]]:
    # A pixel cannot be finer than the gaps between floats.
    across, up = np.maximum(units_per_pixel, np.spacing(np.abs(middle)) / 16)
    return (middle[0], middle[1]), (across, up)
