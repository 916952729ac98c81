"""A pen for long PDFs that say the same things on every page.

matplotlib shapes a line of text afresh each time it is drawn, which would take most of a deck's
or a class's time. So the PDF operators for each line are kept, and stamped wherever it recurs.
"""

from io import BytesIO
from typing import Any, TypeAlias

from matplotlib.backend_bases import RendererBase
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.pen import Align, Pen
from kmeans_anim.drawing.theme import Colour

# They name one file's fonts, so each file needs its own.
Stamps: TypeAlias = dict[tuple[object, ...], bytes]


class StampingPen(Pen):
    def __init__(self, renderer: RendererBase, height: float, stamps: Stamps) -> None:
        super().__init__(renderer, height)
        self._pdf: Any = renderer
        self._stamps = stamps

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
        # The colour is set first, so that a stamp holds none of the page's state.
        context, file = self._context(colour), self._pdf.file
        self._pdf.check_gc(context, context.get_rgb())
        key = text, size, align, bold, upwards
        if key not in self._stamps:
            page, file.currentstream = file.currentstream, BytesIO()
            try:
                super().text(0, self._height, text, size, colour, align, bold=bold, upwards=upwards)
                self._stamps[key] = file.currentstream.getvalue()
            finally:
                file.currentstream = page
        file.write(b"q 1 0 0 1 %.2f %.2f cm\n%bQ\n" % (x, self._height - y, self._stamps[key]))

    def markers(
        self,
        places: Floats,
        shape: Path,
        radius: float,
        fill: Colour | None,
        edge: Colour | None = None,
        width: float = 0.0,
    ) -> None:
        """matplotlib would format each point's operators one by one."""
        context, file = self._context(edge, width), self._pdf.file
        face = fill and tuple(channel / 255 for channel in fill)
        self._pdf.check_gc(context, face)
        style = context.get_linewidth(), context.get_joinstyle(), context.get_capstyle()
        size = Affine2D().scale(radius)
        name = file.markerObject(shape, size, bool(fill), width > 0, *style).pdfRepr()
        on_page = (places >= 0).all(1) & (places <= (file.width * 72, self._height)).all(1)
        operators = b"q 1 0 0 1 %%.2f %%.2f cm %b Do Q\n" % name
        file.write(b"".join(operators % (x, self._height - y) for x, y in places[on_page].tolist()))
