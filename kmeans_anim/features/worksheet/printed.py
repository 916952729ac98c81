"""What every printed page has: paper, a heading and paragraphs. Lengths are 72nds of an inch."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure

from kmeans_anim.drawing.figure import PaintedArtist
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import fit_line, width_of
from kmeans_anim.drawing.paragraphs import fit_paragraphs, paint_fitted
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.theme import THEMES
from kmeans_anim.features.worksheet.exercise import PAPERS

# The functions that paint a page, in order.
PrintedPage: TypeAlias = list[Callable[[Pen], None]]

THEME = THEMES["print"]
INK = THEME.ink
_POINTS_PER_INCH = 72
# Printers leave about half of this margin blank.
_MARGIN = 36
_HEADING_HEIGHT = 34
_TITLE_SIZE = 13
_OWNER_SIZE = 12
_CODE_SIZE = 9
_HEADING_GAP = 16
_TEXT_SIZE = 9.5
# In font sizes.
_PARAGRAPH_GAP = 0.45


def figures(pages: Iterable[PrintedPage], paper: str) -> Iterator[Figure]:
    """Yield a figure for each page, to be saved before the next is asked for."""
    width, height = PAPERS[paper]

    def paint(page: PrintedPage, renderer: RendererBase, _: Box) -> None:
        pen = Pen(renderer, height)
        for painter in page:
            painter(pen)

    for page in pages:
        figure = Figure((width / _POINTS_PER_INCH, height / _POINTS_PER_INCH), _POINTS_PER_INCH)
        PaintedArtist(figure, partial(paint, page))
        yield figure


def heading_and_body(paper: str) -> tuple[Box, Box]:
    width, height = PAPERS[paper]
    within_margins = Box(0, 0, int(width), int(height)).inset(_MARGIN, _MARGIN, _MARGIN, _MARGIN)
    return within_margins.cut_top(_HEADING_HEIGHT)


def paint_heading(box: Box, title: str, owner: str, code: str, pen: Pen) -> None:
    """Paint the title on the left, and on the right whose page it is and the problem's code."""
    y = box.top + _TITLE_SIZE * 0.7
    right = float(box.right)
    if code:
        pen.text(right, y + 1, code, _CODE_SIZE, INK, "right")
        right -= width_of(code, _CODE_SIZE) + _HEADING_GAP
    # The two share this width, and the owner gets at least half.
    width = right - box.left - _HEADING_GAP
    owner_room = max(width - width_of(title, _TITLE_SIZE, bold=True) - 1, width / 2)
    owner, owner_size = fit_line(owner, _OWNER_SIZE, owner_room)
    pen.text(right, y, owner, owner_size, INK, "right")
    title, title_size = fit_line(title, _TITLE_SIZE, width - width_of(owner, owner_size), bold=True)
    pen.text(box.left, y, title, title_size, INK, bold=True)
    rule = y + _TITLE_SIZE
    pen.lines([[(box.left, rule), (box.right, rule)]], INK, 0.8)


def paint_paragraphs(box: Box, paragraphs: Sequence[str], pen: Pen) -> None:
    text = fit_paragraphs(paragraphs, _TEXT_SIZE, box.width, box.height, _PARAGRAPH_GAP)
    paint_fitted(pen, text, box.left, box.top, INK, _PARAGRAPH_GAP)
