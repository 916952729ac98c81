"""Measures text and fits it into a box. Text is never parsed, so `$` and `_` stay as typed."""

import logging
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import FT2Font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from kmeans_anim.arrays import Bytes, Floats
from kmeans_anim.drawing import fonts

LEADING = 1.36
# The height of a capital or a digit, as a share of the font size.
CAP_HEIGHT = 0.73
# A line may break after a space, or before a Chinese character; never before its punctuation.
_PIECES = re.compile(
    r"[（]?[\u3400-\u9fff][，。：；、）]*[ ]*|[^ \u3400-\u9fff（]+[ ]*|.", flags=re.DOTALL
)
_PLAIN = re.compile(r"[ -~’·→−]*")
_SPACE_WIDTH = 0.4
_OUTLINE_SIZE = 100


class Outline(NamedTuple):
    """A line of text at size 1, with y running up from its baseline."""

    path: Path
    width: float


class Fitted(NamedTuple):
    size: float
    paragraphs: list[list[str]]


@lru_cache(maxsize=1024)
def font_for(text: str, bold: bool, size: float) -> FontProperties:
    return fonts.properties(fonts.coverage(text).families, bold, size)


@contextmanager
def quiet_fonts() -> Iterator[None]:
    """Missing glyphs are reported once, with the fix; a missing bold face needs no report."""
    logger = logging.getLogger("matplotlib.font_manager")
    was_disabled, logger.disabled = logger.disabled, True
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            yield
    finally:
        logger.disabled = was_disabled


@lru_cache(maxsize=2048)
def outline(text: str, bold: bool = False) -> Outline:
    # Laying text out is slow, and plain words recur from caption to caption. Others stay in
    # their line, which may run from right to left.
    pieces = re.findall(r"[^ ]+ *| +", text) if _PLAIN.fullmatch(text) else [text]
    shaped = [_shaped(piece, bold) for piece in pieces]
    starts = accumulate((advance for *_, advance in shaped), initial=0.0)
    moved = (np.add(each, (x, 0)) for (each, *_), x in zip(shaped, starts, strict=False))
    vertices = np.concatenate([np.empty((0, 2)), *moved]) / _OUTLINE_SIZE
    if not len(vertices):
        return Outline(Path(vertices), 0.0)
    codes = np.concatenate([codes for _, codes, _ in shaped])
    drawn = vertices[codes != Path.CLOSEPOLY, 0]
    # Count the left bearing on the right too, so that centered text is centered.
    return Outline(Path(vertices, codes), float(drawn.max() + min(max(drawn.min(), 0), 0.1)))


@lru_cache(maxsize=4096)
def _shaped(text: str, bold: bool) -> tuple[Floats, Bytes, float]:
    """The vertices and codes of `text`, and where the next word starts if it ends in a space."""
    # That place is found by setting one more space.
    followed = text.endswith(" ")
    with quiet_fonts():
        font, glyphs = _font(fonts.coverage(text).families, bold)
        # matplotlib shares its font objects, and may have left this one at another size.
        font.set_size(_OUTLINE_SIZE, 72)
        placed, _, _ = text_to_path.get_glyphs_with_font(font, text + " " * followed, glyphs)
    vertices = np.concatenate([np.empty((0, 2)), *(glyphs[g][0] + (x, y) for g, x, y, _ in placed)])
    codes = np.concatenate([np.empty(0, np.uint8), *(glyphs[glyph][1] for glyph, *_ in placed)])
    return vertices, codes, placed[-1][1] if followed else 0.0


@cache
def _font(families: tuple[str, ...], bold: bool) -> tuple[FT2Font, dict[str, Any]]:
    """A font with its fallbacks, and the glyph outlines that have been read from it."""
    return get_font([findfont(fonts.properties((name,), bold)) for name in families]), {}


def width_of(text: str, size: float, bold: bool = False) -> float:
    return outline(text, bold).width * size


def shortened(text: str, size: float, width: float, bold: bool = False) -> str:
    """Return `text`, or as much of both its ends as fits in `width`: names differ at either."""
    kept, line = len(text), text
    while kept and (excess := width_of(line, size, bold) / max(width, 1)) > 1.0001:
        kept = min(kept - 1, int(kept / excess))
        tail = kept // 3
        line = f"{text[: kept - tail].rstrip()}…{text[len(text) - tail :].lstrip()}"
    return line


def fit_line(text: str, size: float, width: float, bold: bool = False) -> tuple[str, float]:
    """Return the text and size that fit `width`: a little smaller at first, then shortened."""
    text = text if len(text) < 300 else f"{text[:200]}…{text[-100:]}"
    size = max(min(size, width / (outline(text, bold).width or 1)), size * 0.62)
    return shortened(text, size, width, bold), size


def fit_paragraphs(
    paragraphs: Sequence[str], size: float, width: float, height: float, gap: float
) -> Fitted:
    """Wrap `paragraphs`, `gap` font sizes apart, and shrink them until they fit."""
    while True:
        wrapped = [_wrap(paragraph, width / size) for paragraph in paragraphs]
        needed = size * (sum(map(len, wrapped)) * LEADING + (len(wrapped) - 1) * gap)
        if needed <= height or size < 3:
            return Fitted(size, wrapped)
        size *= 0.94


def _wrap(text: str, width: float) -> list[str]:
    if outline(text).width <= width:
        return [text]
    lines, used = [""], 0.0
    for piece in _PIECES.findall(text):
        word = outline(piece.rstrip(" ")).width
        if lines[-1] and used + word > width:
            lines.append("")
            used = 0.0
        lines[-1] += piece
        used += word + (_SPACE_WIDTH if piece.endswith(" ") else 0.05)
        # Chinese punctuation takes a whole square, but its ink ends early.
        used += 0.6 * piece.rstrip(" ").endswith(tuple("，。：；、）"))
    return [shortened(line.rstrip(), 1, width * 1.02) for line in lines]
