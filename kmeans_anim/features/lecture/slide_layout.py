"""Where a text slide's words go. The drawn slide and the PowerPoint one both follow it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, zip_longest
from typing import NamedTuple

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import LEADING, outline
from kmeans_anim.drawing.slide_areas import BODY_SIZE, HEADING_SIZE, Areas, areas_of
from kmeans_anim.features.lecture.formula import typeset
from kmeans_anim.features.lecture.slide_text import Formula, Paragraph, SlideText, Span

# At 1280 × 720, like every size in the drawing. The smallest is 15 points in PowerPoint.
_TITLE_SIZE, _SMALLEST_SIZE = 60, 20
# In font sizes.
INDENT, GAP, _FORMULA_SIZE = 1.4, 0.7, 1.2
# Of a line. PowerPoint sets the text itself, and must not need more lines than we do.
_FULLEST = 0.97

# A line breaks after a space or between Chinese characters, but keeps their punctuation with them.
_CHINESE = "\u3400-\u9fff"
_PIECES = re.compile(
    rf"[（“《]*(?:[{_CHINESE}]|[^ {_CHINESE}（“《]+)[，。：；、）？！”》]* *|.", flags=re.DOTALL
)


class Text(NamedTuple):
    """Paragraphs that follow one another, each with its lines."""

    box: Box
    size: float
    paragraphs: list[tuple[Paragraph, list[list[Span]]]]


class Display(NamedTuple):
    box: Box
    size: float
    formula: Formula


class SlideLayout(NamedTuple):
    areas: Areas
    heading: Text
    body: list[Text | Display]
    legible: bool


@lru_cache(maxsize=256)
def lay_out(slide: SlideText, box: Box, unit: float) -> SlideLayout:
    areas = areas_of(box, unit, slide.opening)
    title = Paragraph((Span(slide.heading, strong=True),))
    size = _TITLE_SIZE if slide.opening else HEADING_SIZE
    (heading,) = _fitted([title], areas.heading, size * unit)
    assert isinstance(heading, Text)
    # A heading stands on the rule, however many lines it has.
    heading = heading._replace(box=heading.box.moved(0, areas.heading.bottom - heading.box.bottom))
    body = _fitted(slide.body, areas.body, BODY_SIZE * unit)
    legible = all(block.size >= _SMALLEST_SIZE * unit for block in [heading, *body])
    return SlideLayout(areas, heading, body, legible)


def advance(span: Span) -> float:
    """How far `span` moves the pen at size 1. An outline alone would not count its spaces."""
    return outline(f"|{span.text}|", span.strong).width - outline("||", span.strong).width


def _fitted(blocks: Sequence[Paragraph | Formula], box: Box, size: float) -> list[Text | Display]:
    """Stack `blocks` in `box`, at `size` or as much smaller as they need."""
    while True:
        placed = list(_stacked(blocks, box, size))
        if size < 3 or all(box.contains(each.box.right, each.box.bottom) for each in placed):
            return placed
        size *= 0.95


def _stacked(
    blocks: Sequence[Paragraph | Formula], box: Box, size: float
) -> Iterator[Text | Display]:
    paragraphs: list[Paragraph] = []
    for block, following in zip_longest(blocks, blocks[1:]):
        placed: Text | Display
        if isinstance(block, Formula):
            placed = _display(block, box, size)
        else:
            paragraphs.append(block)
            if isinstance(following, Paragraph):
                continue
            placed, paragraphs = _text(paragraphs, box, size), []
        yield placed
        box = box._replace(top=placed.box.bottom + round(GAP * size))


def _display(formula: Formula, box: Box, size: float) -> Display:
    _, width, height = typeset(formula.text)
    size = min(size * _FORMULA_SIZE, box.width / (width + 1))
    left, margin = box.middle[0] - (width + 0.5) * size / 2, 0.5 * size
    right, bottom = left + width * size + margin, box.top + height * size + margin
    return Display(Box(round(left), box.top, round(right), round(bottom)), size, formula)


def _text(paragraphs: Sequence[Paragraph], box: Box, size: float) -> Text:
    """Its box is wider than `box` if a word is."""
    wrapped, height, widest = [], -GAP, 0.0
    for paragraph in paragraphs:
        indent = paragraph.depth * INDENT
        lines, width = _wrapped(paragraph, _FULLEST * box.width / size - indent)
        wrapped.append((paragraph, lines))
        height, widest = height + len(lines) * LEADING + GAP, max(widest, indent + width)
    right = max(box.right, box.left + int(widest * size))
    return Text(box._replace(right=right, bottom=box.top + round(height * size)), size, wrapped)


def _wrapped(paragraph: Paragraph, room: float) -> tuple[list[list[Span]], float]:
    """The paragraph's lines, and the width of the longest."""
    text = paragraph.text
    strong = [span.strong for span in paragraph.spans for _ in span.text]

    def spans(start: int, end: int) -> list[Span]:
        runs = groupby(range(start, end), strong.__getitem__)
        return [Span("".join(text[index] for index in run), bold) for bold, run in runs]

    starts, used, widest = [0], 0.0, 0.0
    for piece in _PIECES.finditer(text):
        width = sum(map(advance, spans(*piece.span())))
        if used and used + width > room:
            starts.append(piece.start())
            used = 0.0
        used += width
        widest = max(widest, used)
    return [spans(*line) for line in zip(starts, [*starts[1:], len(text)], strict=True)], widest
