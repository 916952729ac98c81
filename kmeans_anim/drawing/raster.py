"""A picture is parts side by side, each a stack of layers. There are two ways to paint it.

`Picture.paint` paints everything, on any renderer. `Raster` keeps its pixels from frame to frame,
and paints only the layers that have changed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg

from kmeans_anim.arrays import Bytes
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.theme import Colour


class Layer(NamedTuple):
    # All that `paint` depends on, beyond its part's box and the layers under it. While the key
    # stays equal, the layer is not painted again.
    key: object
    paint: Callable[[Pen], None]
    # For a top layer: the boxes that it keeps to while the layers under it stay the same.
    repaint_boxes: Callable[[], list[Box]] | None = None


class Part(NamedTuple):
    """A box of the picture, with its layers from the bottom up."""

    box: Box
    layers: Sequence[Layer]


def pane(box: Box, key: object, paint: Callable[[Pen], None]) -> Part:
    """A part with one layer."""
    return Part(box, [Layer(key, paint)])


class Picture(NamedTuple):
    box: Box
    background: Colour
    # In reading order. They never overlap.
    parts: Sequence[Part]
    # Whether to leave the background unpainted.
    transparent: bool = False

    def paint(self, pen: Pen) -> None:
        if not self.transparent:
            pen.rectangle(self.box, self.background)
        for part in self.parts:
            for layer in part.layers:
                layer.paint(pen.within(part.box))


@dataclass
class _PaintedPart:
    """What a Raster remembers of one part."""

    keys: list[object] = field(default_factory=list)
    # The part's pixels as they were before each layer.
    beneath: list[Bytes] = field(default_factory=list)

    def first_change(self, keys: list[object]) -> int:
        """The lowest layer that must be painted again."""
        for index, key in enumerate(self.keys):
            if key != keys[index]:
                return index
        return 0


class Raster:
    """Keeps an Agg buffer up to date by painting only the layers whose keys have changed."""

    def __init__(self, renderer: RendererAgg) -> None:
        self.renderer = renderer
        self.pixels: Bytes = np.asarray(renderer.buffer_rgba())
        self._pen = Pen(renderer, len(self.pixels))
        self._arrangement: object = None
        self._painted: list[_PaintedPart] = []

    def show(self, picture: Picture) -> list[Box]:
        """Paint `picture`, and return the boxes in which pixels may have changed."""
        places = [(part.box, len(part.layers)) for part in picture.parts]
        arrangement = (picture.background, picture.transparent, places)
        rearranged = arrangement != self._arrangement
        if rearranged:
            self._arrangement = arrangement
            self._start_afresh(picture)
        changed = []
        for part, painted in zip(picture.parts, self._painted, strict=True):
            changed += self._refresh(part, painted)
        return [picture.box] if rearranged else changed

    def _start_afresh(self, picture: Picture) -> None:
        self._painted = [_PaintedPart() for _ in picture.parts]
        if picture.transparent:
            self.renderer.clear()
        else:
            self._pen.rectangle(picture.box, picture.background)

    def _refresh(self, part: Part, painted: _PaintedPart) -> list[Box]:
        """Take the part back to how it was under its lowest changed layer, and paint on."""
        keys = [layer.key for layer in part.layers]
        if keys == painted.keys:
            return []
        first = painted.first_change(keys)
        repaint_boxes = part.layers[first].repaint_boxes
        boxes = repaint_boxes() if repaint_boxes else [part.box]
        pixels = self.pixels[part.box.slices]
        if painted.beneath:
            for box in boxes:
                in_part = box.moved(-part.box.left, -part.box.top).slices
                pixels[in_part] = painted.beneath[first][in_part]

        pen = self._pen.within(part.box)
        for index in range(first, len(keys)):
            if index == len(painted.beneath):
                painted.beneath.append(pixels.copy())
            elif index > first:
                painted.beneath[index][:] = pixels
            part.layers[index].paint(pen)
        painted.keys = keys
        return boxes
