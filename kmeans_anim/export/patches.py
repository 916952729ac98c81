"""Each frame as a patch over the one before, in a palette: what GIF and HTML store."""

from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

import numpy as np
from PIL import Image

from kmeans_anim.arrays import Bytes
from kmeans_anim.data.pixels import Codes, channels, codes_of, paletted
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.palette import ENTRIES, TRANSPARENT, Palette
from kmeans_anim.story.timeline import Moment


class Sheet(NamedTuple):
    """Indices into at most 256 colours, of which the first is transparent."""

    indices: Bytes
    colours: Bytes

    def image(self) -> Image.Image:
        """A new one each time: saving leaves one format's settings on it, which break another."""
        return paletted(self.indices, self.colours)


class Patch(NamedTuple):
    """What to lay over the frame before; what has not changed is transparent."""

    left: int
    top: int
    # One, unless more colours must be exact than one can hold. No two cover the same pixel.
    sheets: Sequence[Sheet]
    # The same in true colour, for a format that has it, where one sheet would fall short.
    rgba: Bytes | None = None

    def image(self) -> Image.Image:
        return self.sheets[0].image() if self.rgba is None else Image.fromarray(self.rgba)

    def png(self) -> bytes:
        buffer, options = BytesIO(), {"transparency": TRANSPARENT} if self.rgba is None else {}
        self.image().save(buffer, "png", compress_level=4, **options)
        return buffer.getvalue()


class Differ:
    """Turns each frame into a patch, looking up only the pixels that changed."""

    def __init__(self, scenes: Sequence[Scene]) -> None:
        self._scenes, shape = scenes, (scenes[0].frame.height, scenes[0].frame.width)
        self._before = np.zeros(shape, "<u4")
        self._shown = np.zeros(shape, np.uint8)
        # The theme, or the scene of a photograph, that the palette was made for.
        self._subject: object = None
        self._exact: Bytes | None = None

    def patch(self, scene: Scene, moment: Moment, pixels: Bytes, boxes: list[Box]) -> Patch | None:
        now = pixels.view("<u4")[..., 0]
        exhibit = scene.timeline.beats[moment.beat].exhibit
        photograph = exhibit.photograph_box(scene) if exhibit else None
        self._exact = exhibit.exact_colours() if exhibit else None
        if photograph and self._exact is None:
            self._exact = np.empty((0, 3), np.uint8)
        subject = scene if photograph else scene.theme
        if fresh := subject is not self._subject:
            self._subject = subject
            self._start_afresh(scene, now, photograph)
            pieces = [(scene.frame, self._shown)]
        else:
            pieces = [piece for box in boxes if (piece := self._changes(now, box))]
        if not pieces:
            return None
        whole = Box.around([box for box, _ in pieces])
        area = np.full((whole.height, whole.width), TRANSPARENT, np.uint8)
        for box, indices in pieces:
            # Where boxes overlap, only the first has the change, and transparent is 0.
            area[box.moved(-whole.left, -whole.top).slices] |= indices
        if self._exact is None:
            return Patch(whole.left, whole.top, [Sheet(area, self._palette.colours)])
        sheets, rgba = self._with_exact(self._exact, area, now[whole.slices]), None
        if fresh or len(sheets) > 1:
            rgba = pixels[whole.slices] * (area != TRANSPARENT)[..., None]
        return Patch(whole.left, whole.top, sheets, rgba)

    def whole(self) -> Patch:
        rgba = None if self._exact is None else self._before[..., None].view(np.uint8).copy()
        return Patch(0, 0, [Sheet(self._shown.copy(), self._palette.colours)], rgba)

    def _start_afresh(self, scene: Scene, now: Codes, photograph: Box | None) -> None:
        """Look the whole frame up in a new palette. A photograph is sent only here, once."""
        if photograph is None:
            styles = set().union(*(each.styles for each in self._scenes))
            self._palette = Palette.for_plots(scene.theme, styles)
            # Most of the frame is like its corner, and needs no looking up.
            self._before[:], self._shown[:] = now[0, 0], self._palette.indices(now[0, :1])
            self._changes(now, scene.frame)
            return
        self._before[:], original = now, photograph.slices
        self._palette = Palette.for_photograph(scene.theme, now[original])
        self._shown = self._palette.indices(now)
        self._shown[original] = self._palette.dithered(now[original])

    def _changes(self, now: Codes, box: Box) -> tuple[Box, Bytes] | None:
        changed = now[box.slices] != self._before[box.slices]
        rows, columns = (np.flatnonzero(changed.any(axis=axis)).tolist() for axis in (1, 0))
        if not rows:
            return None
        inner = Box(columns[0], rows[0], columns[-1] + 1, rows[-1] + 1)
        changed, box = changed[inner.slices], inner.moved(box.left, box.top)
        indices = np.full(changed.shape, TRANSPARENT, np.uint8)
        indices[changed] = self._shown[box.slices][changed] = self._palette.indices(
            now[box.slices][changed]
        )
        self._before[box.slices] = now[box.slices]
        return box, indices

    def _with_exact(self, exact: Bytes, area: Bytes, now: Codes) -> list[Sheet]:
        """Sheets in which the pixels that have one of the `exact` colours keep it."""
        changed, codes = area != TRANSPARENT, np.unique(codes_of(exact))
        entries = area[changed].astype(np.intp)
        colours = self._palette.colours
        if len(codes):
            wanted = now[changed] & 0xFFFFFF
            places = np.searchsorted(codes, wanted).clip(max=len(codes) - 1)
            entries = np.where(codes[places] == wanted, len(colours) + places, entries)
            colours = np.concatenate([colours, channels(codes)])
        # The exact colours come first, so that a picture changes all at once if it can.
        used, sheets = np.flatnonzero(np.bincount(entries))[::-1], []
        for start in range(0, len(used), ENTRIES):
            own = used[start : start + ENTRIES]
            renumbered, indices = np.zeros(len(colours), np.uint8), np.zeros_like(area)
            renumbered[own] = np.arange(1, len(own) + 1)
            indices[changed] = renumbered[entries]
            sheets.append(Sheet(indices, colours[[TRANSPARENT, *own]]))
        return sheets
