"""Keeps a figure's canvas up to date, sending the screen only what has changed."""

from collections.abc import Callable
from typing import Any

from matplotlib.animation import FuncAnimation
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from kmeans_anim.drawing.figure import PaintedArtist
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.raster import Picture, Raster


class SelfDrawnAnimation(FuncAnimation):
    """A FuncAnimation whose function updates the screen itself."""

    def _post_draw(self, *_: Any) -> None:
        # matplotlib would redraw the whole figure here; its own blitting only works on Axes.
        pass

    def _stop(self, *_: Any) -> None:
        # Ctrl-C can close the window in mid-frame; matplotlib would drop the timer it still needs.
        self.pause()


class Display:
    def __init__(self, figure: Figure, picture: Callable[[Box], Picture]) -> None:
        self._figure, self._picture = figure, picture
        self._raster: Raster | None = None
        self._artist = PaintedArtist(figure, self._paint_all)

    @property
    def frame(self) -> Box:
        return self._artist.frame

    def refresh(self) -> None:
        canvas, frame, raster = self._figure.canvas, self.frame, self._raster
        if raster is None or raster.pixels.shape[:2] != (frame.height, frame.width):
            canvas.draw_idle()
            return
        for left, top, right, bottom in raster.show(self._picture(frame)):
            # The margin covers rounding on screens with a fractional scale.
            canvas.blit(
                Bbox([[left, frame.height - bottom], [right, frame.height - top]]).padded(2)
            )

    def _paint_all(self, renderer: RendererBase, frame: Box) -> None:
        if isinstance(renderer, RendererAgg) and self._figure.canvas.supports_blit:
            self._raster = Raster(renderer)
            self._raster.show(self._picture(frame))
        else:
            self._picture(frame).paint(Pen(renderer, frame.height))
