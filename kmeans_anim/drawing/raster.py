"""A picture as parts side by side, each a stack of layers, and the two ways to paint it."""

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
    # Holds all that `paint` depends on, beyond its part's box and the layers under it.
    key: object
    paint: Callable[[Pen], None]
    # For a top layer: the boxes that it keeps to while the layers under it stay the same.
    reach: Callable[[], list[Box]] | None = None


class Part(NamedTuple):
    box: Box
    layers: Sequence[Layer]


def pane(box: Box, key: object, paint: Callable[[Pen], None]) -> Part:
    """A part with one layer."""
    return Part(box, [Layer(key, paint)])


class Picture(NamedTuple):
    box: Box
    background: Colour
    # They never overlap.
    parts: Sequence[Part]

    def paint(self, pen: Pen) -> None:
        """Paint everything, on any renderer."""
        pen.rectangle(self.box, self.background)
        for part in self.parts:
            for layer in part.layers:
                layer.paint(pen.within(part.box))


@dataclass
class _Painted:
    keys: list[object] = field(default_factory=list)
    # The part's pixels as they were before each layer.
    beneath: list[Bytes] = field(default_factory=list)


class Raster:
    """Keeps an Agg buffer up to date by painting only the layers whose keys have changed."""

    def __init__(self, renderer: RendererAgg) -> None:
        self.renderer = renderer
        self.pixels: Bytes = np.asarray(renderer.buffer_rgba())
        self._pen = Pen(renderer, len(self.pixels))
        self._arrangement: object = None
        self._painted: list[_Painted] = []

    def show(self, picture: Picture) -> list[Box]:
        """Paint `picture`, and return the boxes in which pixels may have changed."""
        arrangement = (picture.background, [(part.box, len(part.layers)) for part in picture.parts])
        rearranged = arrangement != self._arrangement
        if rearranged:
            self._arrangement = arrangement
            self._painted = [_Painted() for _ in picture.parts]
            self._pen.rectangle(picture.box, picture.background)
        changed = [
            box
            for part, painted in zip(picture.parts, self._painted, strict=True)
            for box in self._refresh(part, painted)
        ]
        return [picture.box] if rearranged else changed

    def _refresh(self, part: Part, painted: _Painted) -> list[Box]:
        keys = [layer.key for layer in part.layers]
        if keys == painted.keys:
            return []
        area, pen = self.pixels[part.box.slices], self._pen.within(part.box)
        first = next((i for i, key in enumerate(painted.keys) if key != keys[i]), 0)
        reach = part.layers[first].reach
        boxes = reach() if reach else [part.box]
        for box in boxes if painted.beneath else ():
            local = box.moved(-part.box.left, -part.box.top).slices
            area[local] = painted.beneath[first][local]
        for index in range(first, len(keys)):
            if index == len(painted.beneath):
                painted.beneath.append(area.copy())
            elif index > first:
                painted.beneath[index][:] = area
            part.layers[index].paint(pen)
        painted.keys = keys
        return boxes
