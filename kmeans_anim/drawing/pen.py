"""The Pen draws shapes and text on any matplotlib renderer, in pixels from the top left.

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
# How much of a line of text lies before the place that it is aligned on.
_SHARE_BEFORE = {"left": 0.0, "center": 0.5, "right": 1.0}
_POINTS_IN_A_CORNER = 7


class Pen:
    """Draws shapes, markers, text and images on a matplotlib renderer, with y running down.

    It needs the renderer's `height` in pixels, as matplotlib counts y from the bottom.
    """

    def __init__(self, renderer: RendererBase, height: float) -> None:
        self.is_vector = not isinstance(renderer, RendererAgg)
        # Image pixels to a unit of length: more than one on a page that may be enlarged.
        self.image_scale = max(1, round(renderer.get_image_magnification()))
        self._renderer = renderer
        self._height = height
        self._points_per_pixel = 1 / float(renderer.points_to_pixels(1.0))  # type: ignore[arg-type]
        self._flip_y = _scale_and_move(1, -1, 0, height)
        self._clip: Bbox | None = None

    def within(self, box: Box) -> Self:
        """Return a pen that leaves everything outside `box` alone."""
        pen = copy(self)
        bottom_left = [box.left, self._height - box.bottom]
        top_right = [box.right, self._height - box.top]
        pen._clip = Bbox([bottom_left, top_right])
        return pen

    def polygon(
        self, corners: ArrayLike, fill: Colour, *, smooth: bool = True, opacity: float = 1.0
    ) -> None:
        """Fill a polygon. An edge that is not `smooth` has whole pixels only."""
        context = self._context()
        context.set_antialiased(smooth)
        self._renderer.draw_path(context, Path(corners), self._flip_y, _rgba(fill, opacity))

    def rectangle(self, box: Box, fill: Colour) -> None:
        left, top, right, bottom = box
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        self.polygon(corners, fill, smooth=False)

    def rounded(self, box: Box, radius: float, fill: Colour) -> None:
        """Fill a rectangle with round corners: a quarter circle around each of four pivots."""
        radius = min(radius, box.width / 2, box.height / 2)
        left, top, right, bottom = np.add(box, (radius, radius, -radius, -radius))
        pivots = [(right, bottom), (left, bottom), (left, top), (right, top)]
        arcs = []
        for quarter, pivot in enumerate(pivots):
            angles = np.linspace(0, np.pi / 2, _POINTS_IN_A_CORNER) + quarter * np.pi / 2
            arcs.append(pivot + radius * np.column_stack([np.cos(angles), np.sin(angles)]))
        self.polygon(np.concatenate(arcs), fill)

    def lines(
        self,
        strokes: Floats | Sequence[ArrayLike],
        colour: Colour,
        width: float,
        *,
        crisp: bool = False,
        dashes: Sequence[float] = (),
    ) -> None:
        """Draw lines that each have the same number of corners: an array (lines, corners, 2).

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
        self._renderer.draw_path(context, path, self._flip_y)

    def markers(
        self,
        places: Floats,
        shape: Path,
        radius: float,
        fill: Colour | None,
        edge: Colour | None = None,
        width: float = 0.0,
    ) -> None:
        """Stamp one shape at many places, each rounded to a pixel. `width` is the edge's."""
        if not len(places):
            return
        if self.is_vector:
            # Further digits cannot be seen, and would be a third of a PDF.
            places = places.round(2)
        context = self._context(edge, width)
        size = _scale_and_move(radius, radius, 0, 0)
        face = _rgba(fill) if fill else None
        self._renderer.draw_markers(context, shape, size, Path(places), self._flip_y, face)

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
        """Draw one disc, or another `outline` of radius 1, exactly at (x, y)."""
        placing = _scale_and_move(radius, radius, x, self._height - y)
        face = _rgba(fill) if fill else None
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
        mono: bool = False,
        upwards: bool = False,
    ) -> None:
        """Draw one line whose capitals are centered on `y` (on `x` if it runs `upwards`)."""
        path, width = lettering.outline(text, bold, mono)
        if not width:
            return
        back_to_start = width * size * _SHARE_BEFORE[align]
        down_to_baseline = size * lettering.CAP_HEIGHT / 2
        if upwards:
            x += down_to_baseline
            y += back_to_start
        else:
            x -= back_to_start
            y += down_to_baseline
        angle = 90 if upwards else 0
        if self.is_vector:
            # Real text, so that it can be selected and searched.
            font = lettering.font_for(text, bold, size * self._points_per_pixel, mono)
            y = y if self._renderer.flipy() else self._height - y
            with lettering.quiet_fonts():
                self._renderer.draw_text(self._context(colour), x, y, text, font, angle)
            return
        if upwards:
            placing = Affine2D().scale(size).rotate_deg(angle).translate(x, self._height - y)
        else:
            placing = _scale_and_move(size, size, x, self._height - y)
        self._renderer.draw_path(self._context(), path, placing, _rgba(colour))

    def image(self, box: Box, rgba: Bytes) -> None:
        """Lay an image over `box`. Its first row is the bottom one."""
        self._renderer.draw_image(self._context(), box.left, self._height - box.bottom, rgba)

    def _context(self, colour: Colour | None = None, width: float = 0.0) -> GraphicsContextBase:
        """matplotlib's record of how to stroke: the colour, the width and the clip."""
        context = self._renderer.new_gc()
        context.set_clip_rectangle(self._clip)
        context.set_snap(False)
        context.set_linewidth(width * self._points_per_pixel)
        context.set_capstyle("round")
        if colour:
            context.set_foreground(_rgba(colour), isRGBA=True)
        return context


def _rgba(colour: Colour, opacity: float = 1.0) -> tuple[float, float, float, float]:
    """A colour as matplotlib takes it, from 0 to 1."""
    red, green, blue = colour
    return red / 255, green / 255, blue / 255, opacity


def _scale_and_move(x_scale: float, y_scale: float, x: float, y: float) -> Affine2D:
    return Affine2D(np.array([[x_scale, 0, x], [0, y_scale, y], [0, 0, 1]], dtype=float))
