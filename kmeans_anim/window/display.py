"""Keeps a figure's canvas up to date, sending the screen only what has changed."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from kmeans_anim.arrays import Bytes
from kmeans_anim.drawing.figure import PaintedArtist
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.raster import Part, Picture, Raster


class SelfDrawnAnimation(FuncAnimation):
    """A FuncAnimation whose function updates the screen itself."""

    def _post_draw(self, *_: Any) -> None:
        # matplotlib would redraw the whole figure here; its own blitting only works on Axes.
        pass

    def _stop(self, *_: Any) -> None:
        # Ctrl-C can close the window in mid-frame; matplotlib would drop the timer it still needs.
        self.pause()


class Display:
    """`view` gives the picture for a frame, and the parts that float above it."""

    def __init__(self, figure: Figure, view: Callable[[Box], tuple[Picture, list[Part]]]) -> None:
        self._figure, self._view = figure, view
        self._raster: Raster | None = None
        self._artist = PaintedArtist(figure, self._paint_all)
        # The pixels that the floating parts hide, and what those parts last showed.
        self._hidden: list[tuple[Box, Bytes]] = []
        self._floating: object = None

    @property
    def frame(self) -> Box:
        return self._artist.frame

    def refresh(self) -> None:
        canvas, frame, raster = self._figure.canvas, self.frame, self._raster
        if raster is None or raster.pixels.shape[:2] != (frame.height, frame.width):
            canvas.draw_idle()
            return
        for left, top, right, bottom in self._update(raster, frame):
            # The margin covers rounding on screens with a fractional scale.
            canvas.blit(
                Bbox([[left, frame.height - bottom], [right, frame.height - top]]).padded(2)
            )

    def _update(self, raster: Raster, frame: Box) -> list[Box]:
        """Paint, and return the boxes that have changed."""
        picture, parts = self._view(frame)
        before = self._hidden
        for box, pixels in before:
            raster.pixels[box.slices] = pixels
        changed = raster.show(picture)
        boxes = [Box(*np.clip(part.box, 0, frame[2:] * 2).tolist()) for part in parts]
        self._hidden = [(box, raster.pixels[box.slices].copy()) for box in boxes]
        _paint(parts, Pen(raster.renderer, frame.height))
        floating = [(part.box, [layer.key for layer in part.layers]) for part in parts]
        if floating != self._floating and (moved := [*boxes, *(box for box, _ in before)]):
            changed.append(Box.around(moved))
        self._floating = floating
        return changed

    def _paint_all(self, renderer: RendererBase, frame: Box) -> None:
        if isinstance(renderer, RendererAgg) and self._figure.canvas.supports_blit:
            self._raster, self._hidden = Raster(renderer), []
            self._update(self._raster, frame)
        else:
            (picture, parts), pen = self._view(frame), Pen(renderer, frame.height)
            picture.paint(pen)
            _paint(parts, pen)


def _paint(parts: list[Part], pen: Pen) -> None:
    for part in parts:
        for layer in part.layers:
            layer.paint(pen.within(part.box))
