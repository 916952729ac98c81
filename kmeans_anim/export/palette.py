"""A scene's palette of at most 255 colours: its theme's, or its photograph's."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from PIL import Image

from kmeans_anim.arrays import Bytes
from kmeans_anim.clustering.distances import blocks
from kmeans_anim.data.pixels import Codes, channels, paletted
from kmeans_anim.drawing.colours import BLACK, WHITE
from kmeans_anim.drawing.theme import DENSITIES, Colour, Theme, mix

# Index 0 is kept for "no change", so colours have the indices from 1 to ENTRIES.
TRANSPARENT = 0
ENTRIES = 255
# Takes the alpha off a pixel's code.
RGB_BITS = 0xFFFFFF
_GREYS = 32
_MOST_SHADES_PER_EIGHTH = 5
# Enough pixels to find a photograph's colours.
_SAMPLE = 15_000
# A colour that fills this share of a picture is a flat one, such as a slide's background.
_FLAT_SHARE = 0.002
_MOST_FLAT_COLOURS = 32
# A dithered pixel that is off by more levels than this would be seen as a speck.
_SPECK = 28


class Palette:
    def __init__(self, colours: list[Colour]) -> None:
        distinct = list(dict.fromkeys(colours))
        self.colours = np.array([distinct[0], *distinct], np.uint8)
        # The index of each 24-bit colour, filled in as colours turn up. The part that is never
        # touched costs no memory.
        self._known = np.zeros(RGB_BITS + 1, np.uint8)
        entries = self.colours[1:].astype(np.float32)
        self._factors = np.ascontiguousarray(-2 * entries.T)
        self._squares = (entries**2).sum(axis=1)

    @classmethod
    def for_plots(cls, theme: Theme, styles: Iterable[int]) -> Self:
        """Flat colours come exactly; what room is left smooths the edges between them."""
        styles = sorted(styles)
        colours = _neutrals(theme)
        if theme.custom:
            # A marker may then differ from its cluster's other marks, and its number from the ink.
            colours += dict.fromkeys([BLACK, WHITE, theme.accent, *map(theme.fill, styles)])
        tints = {theme.colour(style): theme.tint(style) for style in styles}
        room_per_cluster = (ENTRIES - len(colours)) // len(tints)
        for colour, tint in tints.items():
            flat = [tint, *(mix(theme.background, colour, share) for share in DENSITIES)]
            colours += flat
            colours += _edge_shades(theme, colour, tint, room_per_cluster - len(flat))
        return cls(colours)

    @classmethod
    def for_photograph(cls, theme: Theme, picture: Codes) -> Self:
        """The theme's neutrals, the picture's flat colours, and the rest by median cut."""
        codes = np.sort(picture.ravel() & RGB_BITS)
        colours = _neutrals(theme) + _flat_colours(codes)
        # Half of the sample takes each colour once, so that a small bright thing is not lost.
        sample = np.concatenate([_thinned(codes), _thinned(_without_runs(codes))])
        reduced = Image.fromarray(channels(sample)[None]).quantize(ENTRIES - len(colours))
        found = np.reshape(reduced.getpalette() or (), (-1, 3))
        colours += [tuple(colour) for colour in found.tolist()]
        return cls(colours[:ENTRIES])

    def dithered(self, picture: Codes) -> Bytes:
        """Like `indices`, but with no bands in a smooth sky."""
        rgb = channels(picture).reshape(*picture.shape, 3)
        entries = paletted(np.zeros((1, 1), np.uint8), self.colours[1:])
        dithered = np.asarray(Image.fromarray(rgb).quantize(palette=entries)) + 1
        nearest = self.indices(picture)
        is_exact = (self.colours[nearest] == rgb).all(axis=2)
        is_speck = np.abs(self.colours[dithered] - rgb.astype(np.int16)).max(axis=2) > _SPECK
        return np.where(is_exact | is_speck, nearest, dithered)

    def indices(self, pixels: Codes) -> Bytes:
        """The nearest entry for each pixel, given as little-endian RGBA."""
        codes = pixels & RGB_BITS
        indices = self._known.take(codes)
        if indices.all():
            return indices
        # Dropping runs first spares the sort a whole frame of background.
        unknown = _without_runs(codes[indices == TRANSPARENT])
        self._learn(_without_runs(np.sort(unknown)))
        return self._known.take(codes)

    def _learn(self, codes: Codes) -> None:
        """Find the nearest entry to each of these colours.

        |colour − entry|² is least where |entry|² − 2 colour·entry is. Whole numbers this small
        are exact in float32, so nothing is lost by expanding the square.
        """
        rgb = channels(codes).astype(np.float32)
        for block in blocks(len(codes), len(self._squares)):
            # Unlike @, einsum wakes no threads.
            scores = np.einsum("nc,ce->ne", rgb[block], self._factors) + self._squares
            self._known[codes[block]] = scores.argmin(axis=1) + 1


def _neutrals(theme: Theme) -> list[Colour]:
    flat = [theme.background, theme.ink, theme.muted, theme.grey, theme.rule, theme.wash]
    return flat + _between(theme.background, theme.ink, _GREYS)


def _edge_shades(theme: Theme, colour: Colour, tint: Colour, room: int) -> list[Colour]:
    """Shades for the edges of one cluster's marks. The commoner edges get more of the `room`."""
    edges = [
        (theme.background, colour, 3),
        (tint, theme.ink, 3),
        (colour, theme.ink, 1),
        (theme.background, tint, 1),
    ]
    shades = []
    for start, end, eighths in edges:
        count = min(room * eighths // 8, _MOST_SHADES_PER_EIGHTH * eighths)
        shades += _between(start, end, count)
    return shades


def _between(start: Colour, end: Colour, count: int) -> list[Colour]:
    return [mix(start, end, index / (count + 1)) for index in range(1, count + 1)]


def _flat_colours(codes: Codes) -> list[Colour]:
    """The colours that fill whole areas, which would look grainy if they were dithered."""
    distinct, counts = np.unique(_thinned(codes), return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:_MOST_FLAT_COLOURS]
    flat = commonest[counts[commonest] >= _FLAT_SHARE * counts.sum()]
    return [tuple(colour) for colour in channels(distinct[flat]).tolist()]


def _thinned(codes: Codes) -> Codes:
    return codes[:: len(codes) // _SAMPLE + 1]


def _without_runs(codes: Codes) -> Codes:
    """Drop each code that repeats the one before it."""
    is_new = np.append(True, codes[1:] != codes[:-1])
    return codes.compress(is_new)
