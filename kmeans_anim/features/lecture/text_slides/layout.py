"""Where a text slide's words go. The drawn slide and the PowerPoint one both follow it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeAlias

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import LEADING, width_of
from kmeans_anim.drawing.line_breaks import Span, break_spans, line_width
from kmeans_anim.drawing.slide_areas import BODY_SIZE, HEADING_SIZE, areas_of
from kmeans_anim.features.lecture.text_slides.content import (
    Code,
    Formula,
    Paragraph,
    SlideBlock,
    SlideText,
)
from kmeans_anim.features.lecture.text_slides.formula import typeset

# At 1280 × 720, like every size in the drawing. The smallest is 15 points in PowerPoint.
_SMALLEST_SIZE = 20
_OPENING_HEADING_SIZE = 60
_MOST_HEADING_LINES = 5

# In font sizes.
INDENT = 1.4
_GAP = 0.7
_WIDEST_GAP = 1.5
CODE_PADDING = 0.6
_FORMULA_SIZE = 1.2
_FORMULA_MARGIN = 0.5

# Of a line. PowerPoint sets the text itself, and must not need more lines than we do.
_FULLEST = 0.97
_SHRINK = 0.95
# Of the room that a slide's text leaves free. Text looks centred a little above the middle.
_SHARE_ABOVE = 0.35


class WrappedParagraph(NamedTuple):
    paragraph: Paragraph
    lines: list[list[Span]]


class PlacedText(NamedTuple):
    """Paragraphs that follow one another."""

    box: Box
    size: float
    paragraphs: list[WrappedParagraph]
    # Between paragraphs, in font sizes.
    gap: float = _GAP


class PlacedFormula(NamedTuple):
    box: Box
    size: float
    formula: Formula


class PlacedCode(NamedTuple):
    box: Box
    size: float
    code: Code


PlacedBlock: TypeAlias = PlacedText | PlacedFormula | PlacedCode


class SlideLayout(NamedTuple):
    heading: PlacedText
    body: list[PlacedBlock]
    # All the room that the body may take.
    body_area: Box
    # Only a title slide has these: the line under its heading, and the picture beside it.
    rule: Box | None = None
    emblem: Box | None = None

    def is_legible(self, unit: float) -> bool:
        if len(self.heading.paragraphs[0].lines) > _MOST_HEADING_LINES and not self.rule:
            return False
        return all(block.size >= _SMALLEST_SIZE * unit for block in [self.heading, *self.body])


@lru_cache(maxsize=256)
def lay_out(slide: SlideText, frame: Box, unit: float) -> SlideLayout:
    if slide.opening:
        return _title_slide(slide, frame, unit)
    band, body_area = areas_of(frame, unit)
    heading = _heading(slide.heading, band, body_area.width, unit)
    body_area = body_area.inset(0, heading.box.height - band.height, 0, 0)
    return SlideLayout(heading, _spread(slide.body, body_area, unit), body_area)


def _heading(text: str, band: Box, width: int, unit: float) -> PlacedText:
    """A heading is set as a scene's title is, but a long one takes more lines."""
    paragraph = Paragraph((Span(text, bold=True),))
    size = HEADING_SIZE * unit
    lines = break_spans(paragraph.spans, width / size)
    box = band._replace(bottom=band.bottom + round((len(lines) - 1) * LEADING * size))
    size_that_fits = width / max(1.0, *map(line_width, lines))
    return PlacedText(box, min(size, size_that_fits), [WrappedParagraph(paragraph, lines)])


def _title_slide(slide: SlideText, frame: Box, unit: float) -> SlideLayout:
    page = frame.inset(80 * unit, 26 * unit, 80 * unit, 36 * unit)
    words, emblem = page.cut_left(0.6 * page.width)
    above, below = words.cut_top(0.5 * words.height)
    strip, rest = below.inset(0, 10 * unit, 0, 0).cut_top(max(1, 5 * unit))
    rule, _ = strip.cut_left(96 * unit)
    body_area = rest.inset(0, 30 * unit, 0, 0)

    paragraph = Paragraph((Span(slide.heading, bold=True),))
    (heading,) = _fitted([paragraph], above, _OPENING_HEADING_SIZE, unit)
    assert isinstance(heading, PlacedText)
    # The heading stands on the rule, however many lines it has.
    heading = heading._replace(box=heading.box.moved(0, above.bottom - heading.box.bottom))
    body = _fitted(slide.body, body_area, BODY_SIZE, unit)
    return SlideLayout(heading, body, body_area, rule, emblem)


def _spread(blocks: Sequence[SlideBlock], box: Box, unit: float) -> list[PlacedBlock]:
    """Fit `blocks` in `box`. Room to spare goes between them, and then above and below."""
    size = BODY_SIZE * unit
    placed = _stacked(blocks, box, size)
    if not placed or not _is_inside(placed, box):
        return _fitted(blocks, box, BODY_SIZE, unit)
    spare = box.bottom - placed[-1].box.bottom
    # The two margins count as gaps too.
    gap = min(_GAP + spare / size / (len(blocks) + 1), _WIDEST_GAP)
    placed = _stacked(blocks, box, size, gap)
    above = int(_SHARE_ABOVE * (box.bottom - placed[-1].box.bottom))
    return [block._replace(box=block.box.moved(0, above)) for block in placed]


def _is_inside(placed: Sequence[PlacedBlock], box: Box) -> bool:
    return all(box.contains(block.box.right, block.box.bottom) for block in placed)


def _fitted(blocks: Sequence[SlideBlock], box: Box, size: float, unit: float) -> list[PlacedBlock]:
    """Stack `blocks` in `box`, at `size` or as much smaller as they need."""
    placed: list[PlacedBlock] = []
    for smaller in _sizes_from(size):
        placed = _stacked(blocks, box, smaller * unit)
        if _is_inside(placed, box):
            break
    return placed


def _sizes_from(size: float) -> Iterator[float]:
    """Ever smaller sizes. The last ones serve a window of an odd shape."""
    while size > _SMALLEST_SIZE:
        yield size
        size *= _SHRINK
    yield from range(_SMALLEST_SIZE, 2, -2)


def _stacked(
    blocks: Sequence[SlideBlock], box: Box, size: float, gap: float = _GAP
) -> list[PlacedBlock]:
    placed: list[PlacedBlock] = []
    for group in _grouped(blocks):
        if isinstance(group, Formula):
            placed.append(_placed_formula(group, box, size))
        elif isinstance(group, Code):
            placed.append(_placed_code(group, box, size))
        else:
            placed.append(_placed_text(group, box, size, gap))
        box = box._replace(top=placed[-1].box.bottom + round(gap * size))
    return placed


def _grouped(blocks: Sequence[SlideBlock]) -> Iterator[list[Paragraph] | Formula | Code]:
    """Gather paragraphs that follow one another, as they share a text box."""
    for _, alike in groupby(blocks, key=type):
        paragraphs = []
        for block in alike:
            if isinstance(block, Paragraph):
                paragraphs.append(block)
            else:
                yield block
        if paragraphs:
            yield paragraphs


def _placed_formula(formula: Formula, box: Box, size: float) -> PlacedFormula:
    outline = typeset(formula.text)
    size = min(size * _FORMULA_SIZE, box.width / (outline.width + 2 * _FORMULA_MARGIN))
    width = (outline.width + _FORMULA_MARGIN) * size
    height = (outline.height + _FORMULA_MARGIN) * size
    left = box.middle[0] - width / 2
    place = Box(round(left), box.top, round(left + width), round(box.top + height))
    return PlacedFormula(place, size, formula)


def _placed_code(code: Code, box: Box, size: float) -> PlacedCode:
    """Code is never wrapped, so it shrinks to fit its longest line."""
    longest = max(width_of(line, 1, mono=True) for line in code.lines)
    size = min(size, box.width / (longest + 2 * CODE_PADDING))
    height = (len(code.lines) * LEADING + 2 * CODE_PADDING) * size
    return PlacedCode(box._replace(bottom=box.top + round(height)), size, code)


def _placed_text(paragraphs: Sequence[Paragraph], box: Box, size: float, gap: float) -> PlacedText:
    """Its box is wider than `box` if a word is."""
    wrapped = []
    right = box.right
    for paragraph in paragraphs:
        indent = paragraph.depth * INDENT
        lines = break_spans(paragraph.spans, _FULLEST * box.width / size - indent)
        wrapped.append(WrappedParagraph(paragraph, lines))
        right = max(right, box.left + int((indent + max(map(line_width, lines))) * size))
    line_count = sum(len(each.lines) for each in wrapped)
    height = (line_count * LEADING + (len(wrapped) - 1) * gap) * size
    place = box._replace(right=right, bottom=box.top + round(height))
    return PlacedText(place, size, wrapped, gap)
