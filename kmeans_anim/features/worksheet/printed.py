"""What every printed page has: paper, a heading, and lines and tables of text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure

from kmeans_anim.drawing.figure import PaintedArtist
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import LEADING, fit_line, width_of
from kmeans_anim.drawing.paragraphs import fit_paragraphs
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.theme import THEMES
from kmeans_anim.features.worksheet.exercise import PAPERS
from kmeans_anim.results.report import Block, Line, Table

Painter: TypeAlias = Callable[[Pen], None]
Page: TypeAlias = Sequence[Painter]

THEME = THEMES["print"]
INK = THEME.ink
# Lengths are in 72nds of an inch. Printers leave about half of this margin blank.
_MARGIN = 36
_HEADING_HEIGHT = 34
_HEADING_SIZE = 13
# Between a table's columns, in font sizes.
_GUTTER = 1.1


def figures(pages: Iterable[Page], paper: str) -> Iterator[Figure]:
    width, height = PAPERS[paper]

    def paint(page: Page, renderer: RendererBase, _: Box) -> None:
        pen = Pen(renderer, height)
        for painter in page:
            painter(pen)

    for page in pages:
        figure = Figure((width / 72, height / 72), 72)
        PaintedArtist(figure, partial(paint, page))
        yield figure


def heading_and_body(paper: str) -> tuple[Box, Box]:
    whole = Box(0, 0, *map(int, PAPERS[paper]))
    return whole.inset(_MARGIN, _MARGIN, _MARGIN, _MARGIN).cut_top(_HEADING_HEIGHT)


def paint_heading(box: Box, title: str, owner: str, pen: Pen) -> None:
    """The title on the left, and whose page it is on the right."""
    y, rule = box.top + _HEADING_SIZE * 0.7, box.top + _HEADING_SIZE * 1.7
    room = max(box.width - width_of(title, _HEADING_SIZE, bold=True) - 20, box.width / 2)
    owner, size = fit_line(owner, _HEADING_SIZE - 1, room)
    pen.text(box.right, y, owner, size, INK, "right")
    title, size = fit_line(title, _HEADING_SIZE, box.width - width_of(owner, size) - 19, bold=True)
    pen.text(box.left, y, title, size, INK, bold=True)
    pen.lines([[(box.left, rule), (box.right, rule)]], INK, 0.8)


def paint_paragraphs(box: Box, paragraphs: Sequence[str], size: float, pen: Pen) -> None:
    gap = 0.45
    size, wrapped = fit_paragraphs(paragraphs, size, box.width, box.height, gap)
    y = box.top + size * LEADING / 2
    for lines in wrapped:
        for line in lines:
            pen.text(box.left, y, line, size, INK)
            y += size * LEADING
        y += size * gap


class Passage:
    """Lines and tables of a report, at `size` or as much smaller as it takes to fit `room`."""

    def __init__(self, blocks: Sequence[Block], size: float, room: Box, least_width: float) -> None:
        tables = [_column_widths(block) for block in blocks if isinstance(block, Table)]
        widest = max(map(sum, tables), default=0)
        self._size = min(size, room.width / (widest or 1))
        self.width = max(widest * self._size, least_width)
        self._blocks = [part for block in blocks for part in self._wrapped(block)]
        rows = sum(1 if isinstance(each, Line) else len(each.rows) + 1.4 for each in self._blocks)
        self._size = min(self._size, room.height / (rows * LEADING))
        self.height = rows * LEADING * self._size

    def _wrapped(self, block: Block) -> list[Block]:
        if isinstance(block, Table):
            return [block]
        # Bold letters are wider than the plain ones by which lines are measured.
        width = self.width / 1.14 if block.lead else self.width - _indent(block.text) * self._size
        text = block.lead or block.text.lstrip()
        (lines,) = fit_paragraphs([text], self._size, width, float("inf"), 0).paragraphs
        spaces = block.text.removesuffix(text)
        return [Line(lead=line) if block.lead else Line(spaces + line) for line in lines]

    def paint(self, left: float, top: float, pen: Pen) -> None:
        size = self._size
        y = top + size * LEADING / 2
        for block in self._blocks:
            if isinstance(block, Table):
                self._paint_table(block, left, y + 0.1 * size * LEADING, pen)
                y += (len(block.rows) + 1.4) * size * LEADING
            else:
                x, text = left + _indent(block.text) * size, block.lead or block.text.lstrip()
                pen.text(x, y, text, size, INK, bold=bool(block.lead))
                y += size * LEADING

    def _paint_table(self, table: Table, left: float, y: float, pen: Pen) -> None:
        size, widths = self._size, _column_widths(table)
        step, right = size * LEADING, left + self.width
        spare = (self.width - sum(widths) * size) / (len(widths) - 1)
        pen.lines([[(left, y + step * 0.55), (right, y + step * 0.55)]], INK, 0.4)
        for number, row in enumerate([table.header, *table.rows]):
            # Bands lead the eye along a row.
            if number and number % 2 == 0:
                top, bottom = y - step / 2, y + step / 2
                corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
                pen.polygon(corners, THEME.wash)
            pen.text(left + size * 0.2, y, row[0], size, INK)
            x = left + (widths[0] - 0.2) * size
            for cell, width in zip(row[1:], widths[1:], strict=True):
                x += width * size + spare
                pen.text(x, y, cell, size, INK, "right")
            y += step if number else step * 1.15


def _indent(text: str) -> float:
    return (len(text) - len(text.lstrip())) * 0.3


def _column_widths(table: Table) -> list[float]:
    """In font sizes."""
    columns = zip(table.header, *table.rows, strict=True)
    widths = [max(width_of(cell, 1) for cell in set(column)) for column in columns]
    return [widths[0] + 0.4, *(width + _GUTTER for width in widths[1:])]
