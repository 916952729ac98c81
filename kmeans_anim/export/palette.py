"""A scene's palette of at most 255 colours: its theme's, or its photograph's."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from PIL import Image

from kmeans_anim.arrays import Bytes
from kmeans_anim.clustering.distances import blocks
from kmeans_anim.data.pixels import Codes, channels, paletted
from kmeans_anim.drawing.theme import DENSITIES, Colour, Theme, mix

TRANSPARENT = 0
ENTRIES = 255
_NEUTRALS = 32
# Enough pixels to find a photograph's colours.
_SAMPLE = 15_000
# A dithered pixel that is off by more levels than this would be seen as a speck.
_SPECK = 28


class Palette:
    def __init__(self, colours: list[Colour]) -> None:
        self.colours = np.array([colours[0], *dict.fromkeys(colours)], np.uint8)
        # Index by 24-bit colour, filled in as colours turn up; untouched pages cost no memory.
        self._known = np.zeros(1 << 24, np.uint8)

    @classmethod
    def for_plots(cls, theme: Theme, styles: Iterable[int]) -> Self:
        paper, ink, colours = theme.background, theme.ink, _neutrals(theme)
        clusters = {theme.colour(style): theme.tint(style) for style in sorted(styles)}
        # Flat colours come first and exactly; what room is left smooths the edges between them.
        room = (ENTRIES - len(colours)) // len(clusters) - len(DENSITIES) - 1
        for colour, tint in clusters.items():
            colours += [tint, *(mix(paper, colour, share) for share in DENSITIES)]
            edges = [(paper, colour, 3), (tint, ink, 3), (colour, ink, 1), (paper, tint, 1)]
            for start, end, eighths in edges:
                colours += _between(start, end, min(room * eighths // 8, 5 * eighths))
        return cls(colours)

    @classmethod
    def for_photograph(cls, theme: Theme, picture: Codes) -> Self:
        """The theme's neutrals, and the rest from the picture by median cut."""
        colours, codes = _neutrals(theme), np.sort(picture.ravel() & 0xFFFFFF)
        # Half of the sample takes each colour once, so that a small bright thing is not lost.
        sample = [each[:: len(each) // _SAMPLE + 1] for each in (codes, _without_runs(codes))]
        cut = Image.fromarray(channels(np.concatenate(sample))[None])
        found = cut.quantize(ENTRIES - len(colours)).getpalette() or ()
        return cls([*colours, *map(tuple, np.reshape(found, (-1, 3)).tolist())][:ENTRIES])

    def dithered(self, picture: Codes) -> Bytes:
        """Like `indices`, but with no bands in a smooth sky."""
        rgb = channels(picture).reshape(*picture.shape, 3)
        entries = paletted(np.zeros((1, 1), np.uint8), self.colours[1:])
        mixed = np.asarray(Image.fromarray(rgb).quantize(palette=entries)) + 1
        nearest, wide = self.indices(picture), rgb.astype(np.int16)
        exact = (self.colours[nearest] == rgb).all(axis=2)
        speck = np.abs(self.colours[mixed] - wide).max(axis=2) > _SPECK
        return np.where(exact | speck, nearest, mixed)

    def indices(self, pixels: Codes) -> Bytes:
        """The nearest entry for each pixel, given as little-endian RGBA."""
        keys = pixels & 0xFFFFFF
        indices = self._known.take(keys)
        if not indices.all():
            # Dropping runs first spares the sort a whole frame of background.
            new = _without_runs(np.sort(_without_runs(keys[indices == TRANSPARENT])))
            rgb, entries = channels(new).astype(np.float32), self.colours[1:].astype(np.float32)
            factors, squares = np.ascontiguousarray(-2 * entries.T), (entries**2).sum(axis=1)
            for block in blocks(len(new), len(entries)):
                # Whole numbers this small are exact in float32, so the expanded square is safe.
                # Unlike @, einsum wakes no threads.
                scores = np.einsum("nc,ce->ne", rgb[block], factors) + squares
                self._known[new[block]] = scores.argmin(axis=1) + 1
            indices = self._known.take(keys)
        return indices


def _without_runs(codes: Codes) -> Codes:
    return codes.compress(np.append(True, codes[1:] != codes[:-1]))


def _neutrals(theme: Theme) -> list[Colour]:
    flats = [theme.background, theme.ink, theme.muted, theme.grey, theme.rule, theme.wash]
    return flats + _between(theme.background, theme.ink, _NEUTRALS)


def _between(start: Colour, end: Colour, count: int) -> list[Colour]:
    return [mix(start, end, index / (count + 1)) for index in range(1, count + 1)]
