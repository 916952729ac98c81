"""Each frame as a patch over the one before: only the pixels that changed, in a palette."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from kmeans_anim.arrays import Bytes
from kmeans_anim.data.pixels import Codes, channels, codes_in, codes_of, paletted
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.palette import ENTRIES, RGB_BITS, TRANSPARENT, Palette
from kmeans_anim.story.timeline import Moment


class IndexedImage(NamedTuple):
    """Indices into at most 256 colours, of which the first is transparent."""

    indices: Bytes
    colours: Bytes

    def to_pillow(self) -> Image.Image:
        return paletted(self.indices, self.colours)


class Patch(NamedTuple):
    """What to lay over the frame before; what has not changed is transparent."""

    left: int
    top: int
    # One, unless more colours must be exact than one can hold. No two cover the same pixel.
    images: Sequence[IndexedImage]


class _Change(NamedTuple):
    """A box of the frame, as indices into the palette; unchanged pixels are transparent."""

    box: Box
    indices: Bytes


class PatchMaker:
    """Turns each frame of a movie into a patch. It must be given every frame, in order."""

    def __init__(self, scenes: Sequence[Scene]) -> None:
        self._styles = {style for scene in scenes for style in scene.styles}
        self._before: Codes
        self._palette: Palette
        # The theme, or the scene of a photograph, that the palette was made for.
        self._palette_owner: object = None

    def patch(self, scene: Scene, moment: Moment, pixels: Bytes, boxes: list[Box]) -> Patch | None:
        """Return None if nothing changed. `boxes` are where something may have."""
        now = codes_in(pixels)
        exhibit = scene.timeline.beats[moment.beat].exhibit
        photograph = exhibit.photograph_box(scene) if exhibit else None
        owner = scene if photograph else scene.theme
        change: _Change | None
        if owner is self._palette_owner:
            change = self._change_in_boxes(now, boxes)
        elif photograph:
            change = self._start_photograph(scene, now, photograph)
        else:
            change = self._start_plots(scene, now)
        self._palette_owner = owner
        if change is None:
            return None

        box = change.box
        exact = exhibit.exact_colours() if exhibit else None
        if exact is None or len(exact) == 0:
            images = [IndexedImage(change.indices, self._palette.colours)]
        else:
            images = self._with_exact_colours(exact, change.indices, now[box.slices])
        return Patch(box.left, box.top, images)

    def _start_plots(self, scene: Scene, now: Codes) -> _Change:
        """The whole frame, in the palette of the scene's theme."""
        self._palette = Palette.for_plots(scene.theme, self._styles)
        # Most of the frame is like its corner, and needs no looking up.
        corner = now[0, :1]
        self._before = np.full_like(now, corner)
        indices = np.full(now.shape, self._palette.indices(corner), np.uint8)
        change = self._change_in_box(now, _whole(now))
        if change:
            np.copyto(indices[change.box.slices], change.indices, where=change.indices > 0)
        return _Change(_whole(now), indices)

    def _start_photograph(self, scene: Scene, now: Codes, photograph: Box) -> _Change:
        """The whole frame, in a palette made from the photograph. That is sent only here, once."""
        picture = now[photograph.slices]
        self._palette = Palette.for_photograph(scene.theme, picture)
        self._before = now.copy()
        indices = self._palette.indices(now)
        indices[photograph.slices] = self._palette.dithered(picture)
        return _Change(_whole(now), indices)

    def _change_in_boxes(self, now: Codes, boxes: list[Box]) -> _Change | None:
        found = [self._change_in_box(now, box) for box in boxes]
        changes = [change for change in found if change]
        if not changes:
            return None
        whole = Box.around([change.box for change in changes])
        indices = np.full((whole.height, whole.width), TRANSPARENT, np.uint8)
        for change in changes:
            # Where boxes overlap, only the first has the change, and transparent is 0.
            indices[change.box.moved(-whole.left, -whole.top).slices] |= change.indices
        return _Change(whole, indices)

    def _change_in_box(self, now: Codes, box: Box) -> _Change | None:
        """Look up only the pixels that differ from the frame before, and remember them."""
        differs = now[box.slices] != self._before[box.slices]
        rows = np.flatnonzero(differs.any(axis=1)).tolist()
        if not rows:
            return None
        columns = np.flatnonzero(differs.any(axis=0)).tolist()
        inner = Box(columns[0], rows[0], columns[-1] + 1, rows[-1] + 1)
        differs = differs[inner.slices]
        box = inner.moved(box.left, box.top)
        indices = np.full(differs.shape, TRANSPARENT, np.uint8)
        indices[differs] = self._palette.indices(now[box.slices][differs])
        self._before[box.slices] = now[box.slices]
        return _Change(box, indices)

    def _with_exact_colours(self, exact: Bytes, indices: Bytes, now: Codes) -> list[IndexedImage]:
        """Images in which the pixels that have one of the `exact` colours keep it."""
        is_changed = indices != TRANSPARENT
        exact_codes = np.unique(codes_of(exact))
        wanted = now[is_changed] & RGB_BITS
        places = np.searchsorted(exact_codes, wanted).clip(max=len(exact_codes) - 1)
        is_exact = exact_codes[places] == wanted
        # The exact colours are numbered on from the end of the palette.
        palette = self._palette.colours
        colours = np.concatenate([palette, channels(exact_codes)])
        entries = np.where(is_exact, len(palette) + places, indices[is_changed])

        # They go in the first image, so that a picture changes all at once if it can.
        used = np.flatnonzero(np.bincount(entries))[::-1]
        images = []
        for start in range(0, len(used), ENTRIES):
            own = used[start : start + ENTRIES]
            renumbered = np.full(len(colours), TRANSPARENT, np.uint8)
            renumbered[own] = np.arange(1, len(own) + 1)
            own_indices = np.full_like(indices, TRANSPARENT)
            own_indices[is_changed] = renumbered[entries]
            images.append(IndexedImage(own_indices, colours[[TRANSPARENT, *own]]))
        return images


def _whole(codes: Codes) -> Box:
    """All of a frame, which in a window is larger than its scene."""
    height, width = codes.shape
    return Box(0, 0, width, height)
