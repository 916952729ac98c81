"""Each frame as a patch over the one before, in a palette: what GIF and HTML store."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from kmeans_anim.arrays import Bytes
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.palette import TRANSPARENT, Palette
from kmeans_anim.story.timeline import Moment


class Patch(NamedTuple):
    """Palette indices to lay over the frame before; what has not changed is transparent."""

    left: int
    top: int
    indices: Bytes
    palette: Palette

    def image(self) -> Image.Image:
        """A new one each time: saving leaves one format's settings on it, which break another."""
        image = Image.fromarray(self.indices)
        image.putpalette(self.palette.colours.tobytes())
        return image


class Differ:
    """Turns each frame into a patch, looking up only the pixels that changed."""

    def __init__(self, scenes: Sequence[Scene]) -> None:
        scene = scenes[0]
        self._palette = Palette(scene.theme, set().union(*(each.styles for each in scenes)))
        shape = (scene.frame.height, scene.frame.width)
        self._before = np.zeros(shape, "<u4")
        self._shown = np.zeros(shape, np.uint8)

    def patch(self, scene: Scene, moment: Moment, pixels: Bytes, boxes: list[Box]) -> Patch | None:
        now = pixels.view("<u4")[..., 0]
        pieces = [piece for box in boxes if (piece := self._changes(now, box))]
        if not pieces:
            return None
        whole = Box.around([box for box, _ in pieces])
        area = np.full((whole.height, whole.width), TRANSPARENT, np.uint8)
        for box, indices in pieces:
            # Where boxes overlap, only the first has the change, and transparent is 0.
            area[box.moved(-whole.left, -whole.top).slices] |= indices
        return Patch(whole.left, whole.top, area, self._palette)

    def _changes(self, now: NDArray[np.uint32], box: Box) -> tuple[Box, Bytes] | None:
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

    def whole(self) -> Patch:
        return Patch(0, 0, self._shown.copy(), self._palette)
