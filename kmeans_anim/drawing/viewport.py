"""The map between a panel's display coordinates and its pixels."""

from typing import NamedTuple, Self

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.story.bounds import Bounds

# Data is a sliver if it is this many times as long as wide, and would fill less than this share
# of an axis. Only a sliver is stretched: other data keeps its shape, so that distances are true.
_OBLONG = 3
_SLIVER = 0.2
# An axis is at most this many times as long as its data; the box gives up the rest.
_LONGEST_AXIS = 1.45
# How far inside the edge an out-of-view center is held, as a share of the plot.
_PIN_MARGIN = 0.06
# Values grow upwards, but rows of pixels downwards.
_DIRECTIONS = (1, -1)


class Viewport(NamedTuple):
    """Converts between a plot's coordinates, as its axes show them, and the pixels of `box`."""

    box: Box
    # The coordinates at the middle of the box, and how much they grow from a pixel to the next.
    middle: tuple[float, float]
    units_per_pixel: tuple[float, float]
    # Whether a distance across looks different from the same distance up.
    stretched: bool

    @classmethod
    def fit(cls, bounds: Bounds, box: Box, margin: float, *, trim: bool = True) -> Self:
        """Show `bounds`, `margin` pixels clear of the edge, at one scale on both axes if it can.

        `trim` lets the box shrink where it is much longer than the data.
        """
        middle = bounds.middle
        # In units of distance, in which both axes are alike.
        units = np.array([1, bounds.y_per_x])
        extent = bounds.extent / units
        scales = _scales_to_fit(extent, box, margin)
        if _is_sliver(extent, scales):
            return cls._of(box, middle, scales * units, stretched=True)
        # Points that all lie in one place have no extent to go by.
        scale = scales.max() or (np.abs(middle / units).max() or 1) / min(box.width, box.height)
        if trim and extent.any():
            box = _trimmed(box, extent / scale, margin)
        return cls._of(box, middle, scale * units, stretched=False)

    @classmethod
    def fit_number_line(cls, bounds: Bounds, box: Box, margin: float) -> Self:
        """Fill the box both ways, since the height on a number line means nothing."""
        scales = _scales_to_fit(bounds.extent, box, margin)
        if not scales[0]:
            scales[0] = (abs(bounds.middle[0]) or 1) / box.width
        return cls._of(box, bounds.middle, scales, stretched=False)

    @classmethod
    def _of(cls, box: Box, middle: Floats, units_per_pixel: Floats, stretched: bool) -> Self:
        # A pixel cannot be finer than the gaps between floats.
        across, up = np.maximum(units_per_pixel, np.spacing(np.abs(middle)) / 16)
        return cls(box, (middle[0], middle[1]), (across, up), stretched)

    def showing(self, bounds: Bounds) -> Self:
        """The same box, with exactly `bounds` in it."""
        units_per_pixel = bounds.extent / (self.box.width, self.box.height)
        return self._of(self.box, bounds.middle, units_per_pixel, self.stretched)

    @property
    def limits(self) -> Bounds:
        """All that is in view."""
        corners = np.array([self.box.top_left, self.box.bottom_right], dtype=float)
        return Bounds.around(self.to_data(corners))

    def to_pixels(self, points: Floats) -> Floats:
        pixels = np.empty(points.shape)
        # An axis at a time, which NumPy does several times faster than pairs.
        for axis, direction in enumerate(_DIRECTIONS):
            from_middle = points[..., axis] - self.middle[axis]
            in_pixels = from_middle / (direction * self.units_per_pixel[axis])
            pixels[..., axis] = in_pixels + self.box.middle[axis]
        return pixels

    def to_data(self, pixels: Floats) -> Floats:
        from_middle = (pixels - self.box.middle) * self.units_per_pixel * _DIRECTIONS
        points: Floats = from_middle + self.middle
        return points

    def pinned(self, points: Floats) -> Floats:
        """Pixels of `points`, with those out of view held just inside the edge."""
        box = self.box
        pixels = self.to_pixels(points)
        inner = box.shrunk(_PIN_MARGIN * min(box.width, box.height))
        outside = (pixels < box.top_left) | (pixels > box.bottom_right)
        return np.where(outside, pixels.clip(inner.top_left, inner.bottom_right), pixels)


def _scales_to_fit(extent: Floats, box: Box, margin: float) -> Floats:
    """For each axis, the units per pixel at which the data would just fit."""
    size = np.array([box.width, box.height])
    scales: Floats = extent / np.maximum(size - 2 * margin, size / 2)
    return scales


def _is_sliver(extent: Floats, scales: Floats) -> bool:
    oblong = extent.max() > _OBLONG * extent.min()
    return bool(oblong and 0 < scales.min() < _SLIVER * scales.max())


def _trimmed(box: Box, used: Floats, margin: float) -> Box:
    """Cut off the empty ends of a box whose data takes a width and height of `used` pixels."""
    wanted = np.maximum(_LONGEST_AXIS * used, used + 2 * margin)
    wanted = wanted.clip(min=_SLIVER * used.max())
    x, y = ((box.width, box.height) - wanted).clip(min=0) / 2
    return box.inset(x, y, x, y)
