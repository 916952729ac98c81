"""Keeps a deck of a photograph small, by cutting its slides into pictures that they can share.

Equal pictures are stored once. So each part of a slide, and each line of its text, is a picture of
its own, and one that has hardly changed is an earlier picture under a patch. No pixel is lost.
"""

from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from kmeans_anim.arrays import Bytes
from kmeans_anim.data.pixels import codes_in
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.theme import Colour
from kmeans_anim.export.frames import Frame
from kmeans_anim.export.palette import RGB_BITS

# A picture is stored anew when a patch would take more than this share of its bytes.
LARGEST_PATCH = 0.7
# In pixels: the least blank space at which to cut.
SMALLEST_GAP = 4
PALETTE_SIZE = 256


class _StoredPicture(NamedTuple):
    pixels: Bytes
    png: bytes


class SharedPictures:
    """Remembers the last pictures that were stored for each place on a slide."""

    def __init__(self) -> None:
        self._stored: dict[Box, list[_StoredPicture]] = {}

    def of(self, frame: Frame) -> Iterator[tuple[Box, bytes]]:
        """Yield the PNG files that make up a frame, with their places, the lowest first."""
        picture = frame.scene.picture(frame.moment)
        yield picture.box, _blank_png(picture.box, frame.scene.theme.background)
        for part in picture.parts:
            for box in _pieces(part.box, frame.pixels):
                for png in self._files(box, frame.pixels[box.slices].copy()):
                    yield box, png

    def _files(self, box: Box, pixels: Bytes) -> list[bytes]:
        stored = self._stored.get(box, [])
        if stored:
            closest = min(stored, key=lambda each: np.count_nonzero(_changed(each.pixels, pixels)))
            changed = _changed(closest.pixels, pixels)
            if not changed.any():
                return [closest.png]
            patch = _png(_patch(pixels, changed))
            if len(patch) <= LARGEST_PATCH * len(closest.png):
                return [closest.png, patch]
        png = _png(pixels)
        # Slides take turns to assign and to update, so the last two are worth keeping.
        self._stored[box] = [*stored[-1:], _StoredPicture(pixels, png)]
        return [png]


def _pieces(box: Box, pixels: Bytes) -> Iterator[Box]:
    """Cut a part into its lines. A line with too many colours for a palette is cut in two."""
    is_ink = codes_in(pixels[box.slices]) != codes_in(pixels[:1, :1])
    if not is_ink.any():
        return
    cuts = [middle for _, middle in _gaps(is_ink.any(axis=1))]
    for top, bottom in pairwise([0, *cuts, box.height]):
        line = box._replace(top=box.top + top, bottom=box.top + bottom)
        gaps = _gaps(is_ink[top:bottom].any(axis=0))
        if gaps and not Image.fromarray(pixels[line.slices]).getcolors(PALETTE_SIZE):
            _, widest = max(gaps)
            yield from line.cut_left(widest)
        else:
            yield line


def _gaps(has_ink: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """Return the length and the middle of each blank stretch that has ink on both sides."""
    gaps = []
    for before, after in pairwise(np.flatnonzero(has_ink).tolist()):
        if after - before >= SMALLEST_GAP:
            gaps.append((after - before, (before + after) // 2))
    return gaps


def _changed(before: Bytes, after: Bytes) -> NDArray[np.bool_]:
    return np.asarray(codes_in(before) != codes_in(after))


def _patch(pixels: Bytes, changed: NDArray[np.bool_]) -> Bytes:
    """Keep the changed pixels, and make the others transparent.

    A scaled slide blends neighbouring pixels, even transparent ones. So the patch is a pixel wider
    than the change, to hide the old text, and has true colours for one more, to leave no outline.
    """
    opaque = _widened(changed)
    coloured = _widened(opaque)
    usual_colour = np.median(pixels[::4, ::4], axis=(0, 1)).astype(np.uint8)
    codes = np.where(coloured, codes_in(pixels), codes_in(usual_colour))
    codes = np.where(opaque, codes, codes & RGB_BITS)
    return codes[..., None].view(np.uint8)


def _widened(mask: NDArray[np.bool_]) -> NDArray[np.bool_]:
    padded = np.pad(mask, 1)
    taller = padded[:-2] | padded[1:-1] | padded[2:]
    return taller[:, :-2] | taller[:, 1:-1] | taller[:, 2:]


@lru_cache(maxsize=1)
def _blank_png(box: Box, colour: Colour) -> bytes:
    return _png(np.full((box.height, box.width, 4), (*colour, 255), np.uint8))


def _png(rgba: Bytes) -> bytes:
    """Use a palette if the colours fit in one, and an alpha channel only if it is needed."""
    image = Image.fromarray(rgba)
    counted_colours = image.getcolors(PALETTE_SIZE)
    if counted_colours:
        palette = np.sort(codes_in(np.array([colour for _, colour in counted_colours], np.uint8)))
        image = Image.fromarray(np.searchsorted(palette, codes_in(rgba)).astype(np.uint8))
        image.putpalette(palette.tobytes(), "RGBA")
    elif rgba[..., 3].all():
        image = image.convert("RGB")
    file = BytesIO()
    image.save(file, "png")
    return file.getvalue()
