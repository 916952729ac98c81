"""A scene's palette of at most 255 colours: its theme's, or its photograph's."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from kmeans_anim.arrays import Bytes
from kmeans_anim.clustering.distances import blocks
from kmeans_anim.data.pixels import channels, codes_of
from kmeans_anim.drawing.theme import DENSITIES, Colour, Theme, mix

TRANSPARENT = 0
ENTRIES = 255
_NEUTRALS = 32
# Enough pixels to find a photograph's colours.
_SAMPLE = 30_000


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
    def for_photograph(cls, theme: Theme, frame: NDArray[np.uint32]) -> Self:
        """The theme's neutrals, and the rest by median cut from a frame that shows the picture."""
        colours = _neutrals(theme)
        flats = codes_of(np.array([theme.background, theme.wash], np.uint8))
        codes = frame.ravel() & 0xFFFFFF
        codes = codes[(codes != flats[0]) & (codes != flats[1])]
        if len(codes):
            sample = channels(np.random.default_rng(0).choice(codes, _SAMPLE))
            cut = Image.fromarray(sample[None]).quantize(ENTRIES - len(colours))
            colours += map(tuple, np.reshape(cut.getpalette() or (), (-1, 3)).tolist())
        return cls(colours[:ENTRIES])

    def indices(self, pixels: NDArray[np.uint32]) -> Bytes:
        """The nearest entry for each pixel, given as little-endian RGBA."""
        keys = pixels & 0xFFFFFF
        indices = self._known.take(keys)
        if not indices.all():
            new = keys[indices == TRANSPARENT]
            # Dropping runs first spares the sort a whole frame of background.
            new = np.sort(new[np.append(True, new[1:] != new[:-1])])
            new = new[np.append(True, new[1:] != new[:-1])]
            rgb, entries = channels(new).astype(np.float32), self.colours[1:].astype(np.float32)
            for block in blocks(len(new), len(entries)):
                # Whole numbers this small are exact in float32, so the expanded square is safe.
                scores = rgb[block] @ (-2 * entries.T) + (entries**2).sum(axis=1)
                self._known[new[block]] = scores.argmin(axis=1) + 1
            indices = self._known.take(keys)
        return indices


def _neutrals(theme: Theme) -> list[Colour]:
    flats = [theme.background, theme.ink, theme.muted, theme.grey, theme.rule, theme.wash]
    return flats + _between(theme.background, theme.ink, _NEUTRALS)


def _between(start: Colour, end: Colour, count: int) -> list[Colour]:
    return [mix(start, end, index / (count + 1)) for index in range(1, count + 1)]
