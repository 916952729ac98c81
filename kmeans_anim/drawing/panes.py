"""The title above the picture, and the caption that tells of each step."""

from collections.abc import Sequence

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import fit_line, width_of
from kmeans_anim.drawing.line_breaks import NO_BREAK_SPACE
from kmeans_anim.drawing.paragraphs import FittedText, fit_paragraphs, paint_fitted
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.slide_areas import HEADING_SIZE
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.story.timeline import Caption
from kmeans_anim.story.words import DOT

# In units. A box lower than this has the pills beside the heading, and smaller type.
_LOW_BOX = 300
# Both sides together.
_TITLE_MARGINS = 48
_SUBTITLE_SIZE = 21
_CAPTION_HEADING_SIZE = 42
_PILL_SIZE = 23
_PILL_ROW = 66
_GAP_BEFORE_PILLS = 24
# In font sizes.
_PARAGRAPH_GAP = 0.22
_PILL_PADDING = 1.3
_PILL_GAP = 0.5
# Pills start at least this far along, so that they stay put from one iteration to the next.
_USUAL_HEADING_WIDTH = 6.8
_SENTENCE_ENDS = (".", "。", "?", "？")
_LONGEST_UNBROKEN_FIGURE = 39


def fitted_title(title: str, box: Box, unit: float) -> tuple[str, float]:
    """The title as it is drawn across `box`, and its size."""
    return fit_line(title, HEADING_SIZE * unit, box.width - _TITLE_MARGINS * unit, bold=True)


def paint_title(title: str, box: Box, unit: float, theme: Theme, pen: Pen) -> None:
    text, size = fitted_title(title, box, unit)
    x, y = box.middle
    pen.text(x, y + 4 * unit, text, size, theme.ink, "center", bold=True)


def paint_caption(
    subtitle: str,
    caption: Caption,
    rings: bool,
    box: Box,
    unit: float,
    theme: Theme,
    pen: Pen,
    *,
    least_text: float = 0.0,
) -> None:
    """The subtitle, the heading, the pills and the sentences, from the top down.

    To keep to `least_text` it leaves out the subtitle, and then the first sentences.
    """
    low = box.height < _LOW_BOX * unit
    scale = unit * 0.84 if low else unit
    area = box.inset(24 * unit, (6 if low else 22) * unit, 22 * unit, 6 * unit)
    if least_text:
        y = area.top + 28 * scale
    else:
        text, size = _fitted_subtitle(subtitle, _SUBTITLE_SIZE * scale, area.width)
        pen.text(area.left, area.top + 14 * scale, text, size, theme.muted)
        y = area.top + (58 if low else 68) * scale

    pills_beside = caption.pills if low else ()
    _paint_heading(caption, pills_beside, area, y, scale, theme, pen)
    body_top = y + (30 if low else 40) * scale
    if caption.pills and not low:
        size = _PILL_SIZE * scale
        size *= min(1.0, area.width / _pills_width(caption.pills, size))
        _paint_pills(caption, area.left, y + _PILL_ROW * scale, size, theme, pen)
        body_top += _PILL_ROW * scale

    size = (26 if low else 24) * scale
    lines = caption.body(rings)
    body = _fitted_body(lines, size, area.width, area.bottom - body_top)
    while body.size < least_text and len(lines) > 1:
        lines = lines[1:]
        body = _fitted_body(lines, size, area.width, area.bottom - body_top)
    paint_fitted(pen, body, area.left, body_top, theme.ink, _PARAGRAPH_GAP)


def _fitted_subtitle(subtitle: str, size: float, width: float) -> tuple[str, float]:
    """Rather than cut a word, leave out the first parts, which say least."""
    text, fitted_size = fit_line(subtitle, size, width)
    _, _, rest = subtitle.partition(DOT)
    if text != subtitle and rest:
        return _fitted_subtitle(rest, size, width)
    return text, fitted_size


def _paint_heading(
    caption: Caption,
    pills: Sequence[str],
    area: Box,
    y: float,
    scale: float,
    theme: Theme,
    pen: Pen,
) -> None:
    """The heading, with `pills` beside it. Both are squeezed if they need the room."""
    size = _CAPTION_HEADING_SIZE * scale
    pills_width = _pills_width(pills, _PILL_SIZE * scale)
    pills_room = pills_width + _GAP_BEFORE_PILLS * scale if pills else 0
    needed = width_of(caption.heading, size, bold=True) + pills_room
    squeeze = min(1.0, area.width / needed)
    room = area.width - pills_room * squeeze
    text, size = fit_line(caption.heading, size * max(squeeze, 0.8), room, bold=True)
    pen.text(area.left, y, text, size, theme.ink, bold=True)
    if pills:
        heading_width = max(width_of(text, size, bold=True), size * _USUAL_HEADING_WIDTH)
        after_heading = area.left + heading_width + _GAP_BEFORE_PILLS * scale
        left = min(after_heading, area.right - pills_width * squeeze)
        _paint_pills(caption, left, y, _PILL_SIZE * scale * squeeze, theme, pen)


def _pills_width(pills: Sequence[str], size: float) -> float:
    around_each = (_PILL_PADDING + _PILL_GAP) * size
    return sum(width_of(pill, size) + around_each for pill in pills) - _PILL_GAP * size


def _paint_pills(caption: Caption, x: float, y: float, size: float, theme: Theme, pen: Pen) -> None:
    for index, text in enumerate(caption.pills):
        lit = index == caption.lit
        width = width_of(text, size) + _PILL_PADDING * size
        pill = Box(round(x), round(y - size * 0.92), round(x + width), round(y + size * 0.92))
        pen.rounded(pill, size * 0.45, theme.ink if lit else theme.wash)
        pen.text(*pill.middle, text, size, theme.background if lit else theme.muted, "center")
        x += width + _PILL_GAP * size


def _fitted_body(lines: Sequence[str], size: float, width: float, height: float) -> FittedText:
    """A paragraph for each line; or all run on, if that lets small type stay larger."""
    apart = fit_paragraphs(lines, size, width, height, _PARAGRAPH_GAP)
    if apart.size >= 0.85 * size:
        return apart
    run_on = fit_paragraphs([_run_on(lines)], size, width, height, _PARAGRAPH_GAP)
    return run_on if run_on.size > apart.size else apart


def _run_on(lines: Sequence[str]) -> str:
    """Join sentences. A figure such as "SSE 12 → 9" stays in one piece, with a dot after it."""
    dot = f"{NO_BREAK_SPACE}·"
    pieces = []
    for line in lines:
        if not line or line.endswith(_SENTENCE_ENDS):
            pieces.append(line)
        elif len(line) <= _LONGEST_UNBROKEN_FIGURE:
            pieces.append(line.replace(" ", NO_BREAK_SPACE) + dot)
        else:
            pieces.append(line + dot)
    return " ".join(pieces).removesuffix(dot)
