"""Keeps a figure's canvas up to date, sending the screen only what has changed."""

from collections.abc import Callable
from typing import NamedTuple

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

# In pixels. It covers rounding on screens with a fractional scale.
_BLIT_MARGIN = 2


class WindowPicture(NamedTuple):
    """All that the window shows at one moment."""

    picture: Picture
    # Painted above the picture. Unlike the picture's own parts, they may overlap anything.
    floating: list[Part]


class SelfDrawnAnimation(FuncAnimation):
    """A FuncAnimation whose function updates the screen itself."""

    def _post_draw(self, *_: object) -> None:
        # matplotlib would redraw the whole figure here; its own blitting only works on Axes.
        pass

    def _stop(self, *_: object) -> None:
        # Ctrl-C can close the window in mid-frame; matplotlib would drop the timer it still needs.
        self.pause()


class Repainter:
    """Paints on `figure` whatever `compose` returns for the figure's box."""

    def __init__(self, figure: Figure, compose: Callable[[Box], WindowPicture]) -> None:
        self._figure = figure
        self._compose = compose
        self._artist = PaintedArtist(figure, self._paint_all)
        self._raster: Raster | None = None
        # The pixels that the floating parts hide, and what those parts last showed.
        self._hidden: list[tuple[Box, Bytes]] = []
        self._floating_keys: object = None

    @property
    def frame(self) -> Box:
        """The whole canvas, in pixels."""
        return self._artist.frame

    def refresh(self) -> None:
        """Paint what has changed, and blit it."""
        canvas = self._figure.canvas
        frame = self.frame
        if self._raster is None or self._raster.pixels.shape[:2] != (frame.height, frame.width):
            canvas.draw_idle()
            return
        for box in self._paint_changes(self._raster, frame):
            # matplotlib's y runs up from the bottom.
            corners = [[box.left, frame.height - box.bottom], [box.right, frame.height - box.top]]
            canvas.blit(Bbox(corners).padded(_BLIT_MARGIN))

    def _paint_changes(self, raster: Raster, frame: Box) -> list[Box]:
        """Bring `raster` up to date, and return the boxes that have changed."""
        picture, floating = self._compose(frame)
        old_boxes = [box for box, _ in self._hidden]
        for box, pixels in self._hidden:
            raster.pixels[box.slices] = pixels
        changed = raster.show(picture)

        new_boxes = [_clipped(part.box, frame) for part in floating]
        self._hidden = [(box, raster.pixels[box.slices].copy()) for box in new_boxes]
        _paint_parts(floating, Pen(raster.renderer, frame.height))
        keys = [(part.box, [layer.key for layer in part.layers]) for part in floating]
        if keys != self._floating_keys and (old_boxes or new_boxes):
            changed.append(Box.around(old_boxes + new_boxes))
        self._floating_keys = keys
        return changed

    def _paint_all(self, renderer: RendererBase, frame: Box) -> None:
        if isinstance(renderer, RendererAgg) and self._figure.canvas.supports_blit:
            self._raster = Raster(renderer)
            self._hidden = []
            self._paint_changes(self._raster, frame)
        else:
            picture, floating = self._compose(frame)
            pen = Pen(renderer, frame.height)
            picture.paint(pen)
            _paint_parts(floating, pen)


def _clipped(box: Box, frame: Box) -> Box:
    limits = (frame.right, frame.bottom, frame.right, frame.bottom)
    return Box(*np.clip(box, 0, limits).tolist())


def _paint_parts(parts: list[Part], pen: Pen) -> None:
    for part in parts:
        for layer in part.layers:
            layer.paint(pen.within(part.box))
