"""The pixels as a cloud in the RGB cube, with the centers gliding through it."""

from collections.abc import Collection
from functools import partial
from itertools import combinations, product

import numpy as np
from PIL import Image

from kmeans_anim.arrays import Bytes, Floats, Ints
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.raster import Layer, Part
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.features.photo.repainting import Repainting
from kmeans_anim.story.timeline import Moment

_DOTS = 9_000
_SUPERSAMPLING = 2
# In units: the space around the cloud, and the least distance from black to an axis's name.
_MARGIN = 14
_SHORTEST_NAMED_AXIS = 24
# The cube's width, in radii of a dot and of a center.
_DOT_RADII_ACROSS = 300
_CENTER_RADII_ACROSS = 36
# With more centers than this, they shrink.
_FULL_SIZE_CENTERS = 8

_CORNERS = 255.0 * np.array(list(product((0, 1), repeat=3)))
_BLACK_AND_WHITE = _CORNERS[[0, -1]]
# An edge joins two corners that differ in one channel.
_EDGES = np.array([(a, b) for a, b in combinations(_CORNERS, 2) if np.count_nonzero(a - b) == 1])
# Three directions at right angles: from black to white, from blue to red, and towards green.
_GREY = np.ones(3) / np.sqrt(3)
_WARM = np.array([1, 0, -1]) / np.sqrt(2)
_GREEN = np.cross(_GREY, _WARM)
# Turns about the grey axis at which no corner of the cube hides another.
_TURNS = np.radians([-75, -45, -15, 15, 45, 75])


class ColourCube:
    """Black is on the left and white on the right; the cube turns to show the cloud widest.

    The view closes in on the cloud, the grey axis and `visited`, the colours of all the centers.
    """

    def __init__(
        self, colours: Dataset, visited: Bytes, box: Box, unit: float, theme: Theme
    ) -> None:
        self._box = box
        self._unit = unit
        self._theme = theme
        self._inner = box.shrunk(_MARGIN * unit)
        self._sample = _sample_of_pixels(colours)
        up = _widest_direction(self._sample)
        self._towards_viewer = np.cross(_GREY, up)

        # On the screen, y runs down.
        axes = np.column_stack([_GREY, -up])
        in_view = np.concatenate([self._sample, visited, _BLACK_AND_WHITE]) @ axes
        extent = np.ptp(in_view, axis=0).clip(min=1)
        scale = min(self._inner.width / extent[0], self._inner.height / extent[1])
        middle = (in_view.min(axis=0) + in_view.max(axis=0)) / 2
        self._axes = axes * scale
        self._black = box.middle - middle * scale
        self._cube_width = np.ptp(_CORNERS @ self._axes[:, 0])

    def part(self, shown: Repainting, moment: Moment, layers: Collection[str]) -> Part:
        # The centers that have origins glide from them. The others are new, and grow in place.
        gliding = len(shown.origins)
        places = self._places(shown.centers)
        places[:gliding] += (self._places(shown.origins) - places[:gliding]) * (1 - moment.eased)
        # Steps finer than half a pixel cannot be seen, but would each cost a frame.
        places = np.round(places * 2) / 2
        sizes = np.ones(len(places))
        sizes[gliding:] = moment.eased
        has_new_centers = gliding < len(places)
        colours = shown.colours(1 if has_new_centers else moment.progress)

        trail = np.empty((0, 0, 2))
        if "trails" in layers and shown.trail is not None:
            trail = self._places(shown.trail).round().swapaxes(0, 1)
        key = (places.tobytes(), sizes.tobytes(), colours.tobytes(), trail.tobytes())
        paint = partial(self._paint_centers, places, sizes, colours, trail, len(shown.order))
        paint_cloud = partial(self._paint_cloud, "axes" in layers)
        return Part(self._box, [Layer(self, paint_cloud), Layer(key, paint)])

    def _places(self, colours: Floats) -> Floats:
        """Return where on the screen these colours are."""
        places: Floats = colours @ self._axes + self._black
        return places

    def _paint_cloud(self, with_axes: bool, pen: Pen) -> None:
        pen.rounded(self._box, 8 * self._unit, self._theme.wash)
        if with_axes:
            pen.lines(self._places(_EDGES), self._theme.rule, self._unit)
            for name, primary in zip("RGB", 255.0 * np.eye(3), strict=True):
                self._name_axis(pen, name, primary)
        pen.image(self._box, self._cloud(pen.image_scale)[::-1])

    def _name_axis(self, pen: Pen, name: str, primary: Floats) -> None:
        """Write the name at the axis's end, or where it leaves the view."""
        unit = self._unit
        along = self._places(np.linspace(0, primary, 100))
        visible = [place for place in along if self._inner.contains(*place)]
        if not visible or np.linalg.norm(visible[-1] - self._black) <= _SHORTEST_NAMED_AXIS * unit:
            return
        x, y = visible[-1]
        pen.disc(x, y, 10 * unit, self._theme.wash)
        pen.text(x, y, name, 15 * unit, self._theme.muted, "center", bold=True)

    def _cloud(self, image_scale: int) -> Bytes:
        """Stamp the dots into an image, as thousands of colours are slow to draw one by one."""
        scale = image_scale * _SUPERSAMPLING
        width = self._box.width * scale
        height = self._box.height * scale
        # Nearer dots come later, and so cover the others.
        sample = self._sample[np.argsort(self._sample @ self._towards_viewer)]
        middles = ((self._places(sample) - self._box.top_left) * scale).astype(int)
        radius = max(0.6, self._cube_width / _DOT_RADII_ACROSS) * scale
        covered = (middles[:, None] + _disc_offsets(radius)).clip(0, (width - 1, height - 1))
        opaque = np.column_stack([sample, np.full(len(sample), 255)])
        rgba = np.zeros((height, width, 4), np.uint8)
        rgba[covered[..., 1], covered[..., 0]] = opaque[:, None]
        return np.array(Image.fromarray(rgba).reduce(_SUPERSAMPLING))

    def _paint_centers(
        self, places: Floats, sizes: Floats, colours: Bytes, trail: Floats, k: int, pen: Pen
    ) -> None:
        theme = self._theme
        crowding = min(1, (_FULL_SIZE_CENTERS / k) ** 0.3)
        radius = self._cube_width / _CENTER_RADII_ACROSS * crowding
        if trail.size:
            paths = np.concatenate([trail, places[:, None]], axis=1)
            pen.lines(paths, theme.background, radius * 0.36)
            pen.lines(paths, theme.ink, radius * 0.16)
        for (x, y), size, colour in zip(places, radius * sizes, colours.tolist(), strict=True):
            pen.disc(x, y, size, theme.background, theme.ink, size * 0.16)
            pen.disc(x, y, size * 0.72, tuple(colour))


def _sample_of_pixels(colours: Dataset) -> Floats:
    """Pick colours at random, each as often as pixels have it."""
    assert colours.weights is not None
    pixels_so_far = np.cumsum(colours.weights)
    picks = np.random.default_rng(0).uniform(0, pixels_so_far[-1], _DOTS)
    return colours.points[np.searchsorted(pixels_so_far, picks)]


def _widest_direction(sample: Floats) -> Floats:
    """Return the direction across the grey axis in which the colours are most spread out."""
    directions = np.outer(np.cos(_TURNS), _WARM) + np.outer(np.sin(_TURNS), _GREEN)
    # Rounding makes the choice the same everywhere for a grey picture, which has no spread.
    spreads = (sample @ directions.T).std(axis=0).round(6)
    return np.asarray(directions[spreads.argmax()])


def _disc_offsets(radius: float) -> Ints:
    """Return the (x, y) steps from a disc's middle to each of its pixels."""
    reach = int(radius)
    square = np.array(list(product(range(-reach, reach + 1), repeat=2)))
    return np.asarray(square[np.hypot(square[:, 0], square[:, 1]) <= radius])
