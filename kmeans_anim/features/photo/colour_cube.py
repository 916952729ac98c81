"""The pixels as a cloud in the RGB cube, with the centers gliding through it."""

from functools import partial
from itertools import combinations, product

import numpy as np
from PIL import Image

from kmeans_anim.arrays import Bytes, Floats
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.raster import Layer, Part
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.features.photo.repainting import Repainting
from kmeans_anim.story.timeline import Moment

_DOTS = 9_000
_SUPERSAMPLING = 2
_CORNERS = 255.0 * np.array([*product((0, 1), repeat=3)])
_EDGES = np.array([pair for pair in combinations(_CORNERS, 2) if sum(pair[0] != pair[1]) == 1])
_GREY = np.ones(3) / np.sqrt(3)
_WARM = np.array([1, 0, -1]) / np.sqrt(2)
_GREEN = np.cross(_GREY, _WARM)
# Turns about the grey axis, in degrees, at which no corner of the cube hides another.
_TURNS = np.radians([-75, -45, -15, 15, 45, 75])


class ColourCube:
    """Black is on the left and white on the right; the cube turns to show the cloud widest.

    The view closes in on the cloud, the grey axis and the centers' `journeys`.
    """

    def __init__(
        self, colours: Dataset, journeys: Bytes, box: Box, unit: float, theme: Theme
    ) -> None:
        self._box, self._unit, self._theme = box, unit, theme
        assert colours.weights is not None
        counted = np.cumsum(colours.weights)
        rows = np.searchsorted(counted, np.random.default_rng(0).uniform(0, counted[-1], _DOTS))
        self._sample = colours.points[rows]
        ups = np.outer(np.cos(_TURNS), _WARM) + np.outer(np.sin(_TURNS), _GREEN)
        up = ups[(self._sample @ ups.T).std(axis=0).round(6).argmax()]
        self._depth = np.cross(_GREY, up)
        axes = np.column_stack([_GREY, -up])
        flat = np.concatenate([self._sample, journeys, _CORNERS[[0, -1]]]) @ axes
        area = box.inset(*[14 * unit] * 4)
        scale = min((area.width, area.height) / np.ptp(flat, axis=0).clip(min=1))
        self._axes = axes * scale
        self._black = box.middle - (flat.min(axis=0) + flat.max(axis=0)) / 2 * scale
        self._side = np.ptp(_CORNERS @ self._axes[:, 0])

    def part(self, shown: Repainting, moment: Moment, trails: bool) -> Part:
        places, sizes = self._pixels(shown.centers), np.ones(len(shown.centers))
        known = len(shown.origins)
        places[:known] += (self._pixels(shown.origins) - places[:known]) * (1 - moment.eased)
        sizes[known:] = moment.eased
        # Steps finer than half a pixel cannot be seen, but would each cost a frame.
        places = np.round(places * 2) / 2
        colours = shown.colours(1 if known < len(sizes) else moment.progress)
        trail = np.empty((0, 0, 2))
        if trails and shown.trail is not None:
            trail = self._pixels(shown.trail).round().swapaxes(0, 1)
        key = (places.tobytes(), sizes.tobytes(), colours.tobytes(), trail.tobytes())
        paint = partial(self._paint_centers, places, sizes, colours, trail, len(shown.order))
        return Part(self._box, [Layer(self, self._paint_cloud), Layer(key, paint)])

    def _pixels(self, colours: Floats) -> Floats:
        pixels: Floats = colours @ self._axes + self._black
        return pixels

    def _paint_cloud(self, pen: Pen) -> None:
        theme, unit, box = self._theme, self._unit, self._box
        pen.rounded(box, 8 * unit, theme.wash)
        pen.lines(self._pixels(_EDGES), theme.rule, unit)
        inner = box.inset(*[14 * unit] * 4)
        for name, primary in zip("RGB", 255.0 * np.eye(3), strict=True):
            # Each axis is named at its end, or where it leaves the view.
            along = self._pixels(np.linspace(0, primary, 100))
            x, y = [along[0], *(place for place in along if inner.contains(*place))][-1]
            if np.hypot(*(along[0] - (x, y))) > 24 * unit:
                pen.disc(x, y, 10 * unit, theme.wash)
                pen.text(x, y, name, 15 * unit, theme.muted, "center", bold=True)
        pen.image(box, self._cloud(pen.image_scale)[::-1])

    def _cloud(self, image_scale: int) -> Bytes:
        scale = image_scale * _SUPERSAMPLING
        sample = self._sample[np.argsort(self._sample @ self._depth)]
        places = ((self._pixels(sample) - self._box[:2]) * scale).astype(int)
        radius = max(0.6, self._side / 300) * scale
        offsets = np.argwhere(np.ones((2 * int(radius) + 1,) * 2)) - int(radius)
        spots = places[:, None] + offsets[np.hypot(*offsets.T) <= radius]
        width, height = self._box.width * scale, self._box.height * scale
        x, y = spots.clip(0, (width - 1, height - 1)).transpose(2, 0, 1)
        rgba = np.zeros((height, width, 4), np.uint8)
        rgba[y, x] = np.column_stack([sample, np.full(len(sample), 255)])[:, None]
        return np.array(Image.fromarray(rgba).reduce(_SUPERSAMPLING))

    def _paint_centers(
        self, places: Floats, sizes: Floats, colours: Bytes, trail: Floats, k: int, pen: Pen
    ) -> None:
        theme, radius = self._theme, self._side / 36 * min(1, (8 / k) ** 0.3)
        if trail.size:
            paths = np.concatenate([trail, places[:, None]], axis=1)
            pen.lines(paths, theme.background, radius * 0.36)
            pen.lines(paths, theme.ink, radius * 0.16)
        for (x, y), size, colour in zip(places, radius * sizes, colours.tolist(), strict=True):
            pen.disc(x, y, size, theme.background, theme.ink, size * 0.16)
            pen.disc(x, y, size * 0.72, tuple(colour))
