"""Fits paragraphs of plain text into a box, and paints them."""

from collections.abc import Sequence
from typing import NamedTuple

from kmeans_anim.drawing.lettering import LEADING, shortened, width_of
from kmeans_anim.drawing.line_breaks import break_text
from kmeans_anim.drawing.pen import Align, Pen
from kmeans_anim.drawing.theme import Colour

_SMALLEST_SIZE = 3
_SHRINK = 0.94
# A line may be this much wider than its box before it is shortened.
_OVERHANG = 1.02


class FittedText(NamedTuple):
    size: float
    # The lines of each paragraph.
    paragraphs: list[list[str]]


def fit_paragraphs(
    paragraphs: Sequence[str], size: float, width: float, height: float, gap: float
) -> FittedText:
    """Break `paragraphs` into lines, and shrink them until they fit. `gap` is in font sizes."""
    while True:
        broken = [_lines(paragraph, width / size) for paragraph in paragraphs]
        line_count = sum(len(lines) for lines in broken)
        needed = size * (line_count * LEADING + (len(broken) - 1) * gap)
        if needed <= height or size < _SMALLEST_SIZE:
            return FittedText(size, broken)
        size *= _SHRINK


def paint_fitted(
    pen: Pen,
    text: FittedText,
    x: float,
    top: float,
    colour: Colour,
    gap: float,
    align: Align = "left",
) -> None:
    """Paint from `top` down, with the `gap` that the text was fitted with."""
    y = top + text.size * LEADING / 2
    for lines in text.paragraphs:
        for line in lines:
            pen.text(x, y, line, text.size, colour, align)
            y += text.size * LEADING
        y += text.size * gap


def _lines(paragraph: str, width: float) -> list[str]:
    if width_of(paragraph, 1) <= width:
        return [paragraph]
    return [shortened(line, 1, width * _OVERHANG) for line in break_text(paragraph, width)]
