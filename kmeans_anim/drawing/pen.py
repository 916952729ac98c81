"""Draws on any matplotlib renderer, in pixels from the top left.

Going to the renderer directly, with no Artists in between, is what makes a frame cheap, and it
leaves no state behind: the picture depends on the calls alone.
"""

from collections.abc import Sequence
from copy import copy
from typing import Literal, Self

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox
from numpy.typing import ArrayLike

from kmeans_anim.arrays import Bytes, Floats
from kmeans_anim.drawing import lettering
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.theme import Colour

Align = Literal["left", "center", "right"]
DISC = Path.unit_circle()
_SHIFT = {"left": 0.0, "center": 0.5, "right": 1.0}


class Pen:
    def __init__(self, renderer: RendererBase, height: float) -> None:
        self.is_vector = not isinstance(renderer, RendererAgg)
        # Image pixels to a unit of length: more than one on a page that may be enlarged.
        self.image_scale = max(1, round(renderer.get_image_magnification()))
        self._renderer = renderer
        self._height = height
        self._points_per_pixel = 1 / float(renderer.points_to_pixels(1.0))  # type: ignore[arg-type]
        self._upright = _placing(1, -1, 0, height)
        self._clip: Bbox | None = None

    def within(self, box: Box) -> Self:
        """Return a pen that leaves everything outside `box` alone."""
        pen = copy(self)
        pen._clip = Bbox(
            [[box.left, self._height - box.bottom], [box.right, self._height - box.top]]
        )
        return pen

    def polygon(self, corners: ArrayLike, fill: Colour, *, smooth: bool = True) -> None:
        context = self._context()
        context.set_antialiased(smooth)
        self._renderer.draw_path(context, Path(corners), self._upright, _unit(fill))

    def rectangle(self, box: Box, fill: Colour) -> None:
        left, top, right, bottom = box
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        self.polygon(corners, fill, smooth=False)

    def rounded(self, box: Box, radius: float, fill: Colour) -> None:
        angles = np.linspace(0, np.pi / 2, 7) + np.arange(4)[:, None] * np.pi / 2
        radius = min(radius, box.width / 2, box.height / 2)
        left, top, right, bottom = np.add(box, (radius, radius, -radius, -radius))
        pivots = np.array([(right, bottom), (left, bottom), (left, top), (right, top)])
        arcs = pivots[:, None] + radius * np.stack([np.cos(angles), np.sin(angles)], axis=-1)
        self.polygon(arcs.reshape(-1, 2), fill)

    def lines(
        self,
        strokes: Floats | Sequence[ArrayLike],
        colour: Colour,
        width: float,
        *,
        crisp: bool = False,
        dashes: Sequence[float] = (),
    ) -> None:
        """Draw polylines of equal length, (lines, corners, 2).

        `crisp` snaps them to pixels. `dashes` are lengths on and off, in line widths.
        """
        corners = np.asarray(strokes, dtype=float)
        if not corners.size:
            return
        codes = np.full(corners.shape[:2], Path.LINETO)
        codes[:, 0] = Path.MOVETO
        path = Path(corners.reshape(-1, 2), codes.ravel())
        path.should_simplify = False
        context = self._context(colour, max(1, round(width)) if crisp else width)
        context.set_snap(crisp)
        if dashes:
            context.set_dashes(0, [each * width * self._points_per_pixel for each in dashes])
        self._renderer.draw_path(context, path, self._upright)

    def markers(
        self,
        places: Floats,
        shape: Path,
        radius: float,
        fill: Colour | None,
        edge: Colour | None = None,
        width: float = 0.0,
    ) -> None:
        """Stamp one shape at many places, each rounded to a pixel."""
        if len(places):
            path = Path(places)
            context, size = self._context(edge, width), _placing(radius, radius, 0, 0)
            face = _unit(fill) if fill else None
            self._renderer.draw_markers(context, shape, size, path, self._upright, face)

    def disc(
        self,
        x: float,
        y: float,
        radius: float,
        fill: Colour | None,
        edge: Colour | None = None,
        width: float = 0.0,
        *,
        outline: Path = DISC,
    ) -> None:
        placing = _placing(radius, radius, x, self._height - y)
        face = _unit(fill) if fill else None
        self._renderer.draw_path(self._context(edge, width), outline, placing, face)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        colour: Colour,
        align: Align = "left",
        *,
        bold: bool = False,
        upwards: bool = False,
    ) -> None:
        """Draw one line whose capitals are centered on `y` (on `x` if it runs `upwards`)."""
        path, width = lettering.outline(text, bold)
        if not width:
            return
        along, across = width * size * _SHIFT[align], size * lettering.CAP_HEIGHT / 2
        x, y = (x + across, y + along) if upwards else (x - along, y + across)
        if self.is_vector:
            # Real text, so that it can be selected and searched.
            font = lettering.font_for(text, bold, size * self._points_per_pixel)
            y = y if self._renderer.flipy() else self._height - y
            with lettering.quiet_fonts():
                self._renderer.draw_text(self._context(colour), x, y, text, font, 90 * upwards)
            return
        placing = _placing(size, size, x, self._height - y)
        if upwards:
            placing = Affine2D().scale(size).rotate_deg(90).translate(x, self._height - y)
        self._renderer.draw_path(self._context(), path, placing, _unit(colour))

    def image(self, box: Box, rgba: Bytes) -> None:
        """Lay an image over `box`. Its first row is the bottom one."""
        self._renderer.draw_image(self._context(), box.left, self._height - box.bottom, rgba)

    def _context(self, colour: Colour | None = None, width: float = 0.0) -> GraphicsContextBase:
        context = self._renderer.new_gc()
        context.set_clip_rectangle(self._clip)
        context.set_snap(False)
        context.set_linewidth(width * self._points_per_pixel)
        context.set_capstyle("round")
        if colour:
            context.set_foreground(_unit(colour), isRGBA=True)
        return context


def _unit(colour: Colour) -> tuple[float, float, float, float]:
    return colour[0] / 255, colour[1] / 255, colour[2] / 255, 1.0


def _placing(x_scale: float, y_scale: float, x: float, y: float) -> Affine2D:
    return Affine2D(np.array([[x_scale, 0, x], [0, y_scale, y], [0, 0, 1]], dtype=float))
