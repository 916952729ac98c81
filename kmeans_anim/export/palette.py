"""One palette for a whole animation, built from the theme before any frame is drawn."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Bytes
from kmeans_anim.drawing.theme import DENSITIES, Colour, Theme, mix

TRANSPARENT = 0
_NEUTRALS = 32


class Palette:
    def __init__(self, theme: Theme, styles: Iterable[int]) -> None:
        paper, ink = theme.background, theme.ink
        clusters = {theme.colour(style): theme.tint(style) for style in sorted(styles)}
        colours = [paper, ink, theme.muted, theme.grey, theme.rule, theme.wash]
        colours += _between(paper, ink, _NEUTRALS)
        # Flat colours come first and exactly; what room is left smooths the edges between them.
        room = (255 - len(colours)) // len(clusters) - len(DENSITIES) - 1
        for colour, tint in clusters.items():
            colours += [tint, *(mix(paper, colour, share) for share in DENSITIES)]
            edges = [(paper, colour, 3), (tint, ink, 3), (colour, ink, 1), (paper, tint, 1)]
            for start, end, eighths in edges:
                colours += _between(start, end, min(room * eighths // 8, 5 * eighths))
        self.colours = np.array([paper, *dict.fromkeys(colours)], np.uint8)
        # Index by 24-bit colour, filled in as colours turn up; untouched pages cost no memory.
        self._known = np.zeros(1 << 24, np.uint8)

    def indices(self, pixels: NDArray[np.uint32]) -> Bytes:
        """The nearest entry for each pixel, given as little-endian RGBA."""
        keys = pixels & 0xFFFFFF
        indices = self._known.take(keys)
        if not indices.all():
            new = keys[indices == TRANSPARENT]
            # Dropping runs first spares the sort a whole frame of background.
            new = np.unique(new[np.append(True, new[1:] != new[:-1])]).astype("<u4")
            rgb = new.view(np.uint8).reshape(-1, 4)[:, :3].astype(np.float32)
            entries = self.colours[1:].astype(np.float32)
            # Whole numbers this small are exact in float32, so the expanded square is safe.
            scores = np.einsum("nc,ec->ne", rgb, -2 * entries) + (entries**2).sum(axis=1)
            self._known[new] = scores.argmin(axis=1) + 1
            indices = self._known.take(keys)
        return indices


def _between(start: Colour, end: Colour, count: int) -> list[Colour]:
    return [mix(start, end, index / (count + 1)) for index in range(1, count + 1)]
