"""Turns a line of text into outlines, measures it, and fits it into a width.

Text is never parsed, so `$` and `_` stay as typed.
"""

import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import FT2Font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from kmeans_anim.arrays import Bytes, Floats
from kmeans_anim.drawing import fonts

# From one line to the next, in font sizes.
LEADING = 1.36
# The height of a capital or a digit, in font sizes.
CAP_HEIGHT = 0.73
# A line that is too wide shrinks to this share of its size at most, and is then shortened.
_LEAST_SHRINK = 0.62
# No picture has room for more characters in a line, and measuring them takes long.
_LONGEST_LINE = 300
# Outlines are read from the font at this size, and then scaled to 1.
_OUTLINE_SIZE = 100
# JupyterLab runs a widget in one thread and the cells in another, and a font has one open glyph.
_FONT_LOCK = threading.Lock()
_PLAIN_LATIN = re.compile(r"[ -~\u00a0’·→−×²]*")
_LIGATURE_OR_CHARACTER = re.compile(r"ff[il]|f[fil]|.")


class Outline(NamedTuple):
    """A line of text at size 1, with y running up from its baseline."""

    path: Path
    width: float


class _Shaped(NamedTuple):
    """Text at `_OUTLINE_SIZE`, as the vertices and codes of a path."""

    vertices: Floats
    codes: Bytes
    # Where its last character starts.
    last_x: float


@lru_cache(maxsize=1024)
def font_for(text: str, bold: bool, size: float, mono: bool = False) -> FontProperties:
    return fonts.properties(fonts.families_for(text, mono), bold, size)


@contextmanager
def quiet_fonts() -> Iterator[None]:
    """Silence matplotlib about missing glyphs, which we report once, with the fix."""
    with fonts.quiet_search(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
        yield


@lru_cache(maxsize=2048)
def outline(text: str, bold: bool = False, mono: bool = False) -> Outline:
    """The shapes of the letters. In `mono` type, for code, they are all equally wide."""
    pieces = _pieces_to_shape(text)
    shaped = [_shaped(piece, bold, mono) for piece in pieces]
    vertices = np.concatenate([each.vertices for each in shaped])
    if not len(vertices):
        return Outline(Path(vertices), 0.0)
    codes = np.concatenate([each.codes for each in shaped])
    lengths = [len(each.codes) for each in shaped]
    vertices[:, 0] += np.repeat(_starts(pieces, bold, mono), lengths)
    vertices /= _OUTLINE_SIZE
    inked = vertices[codes != Path.CLOSEPOLY, 0]
    # The gap before the first letter is counted after the last too, so that centering is true.
    side_gap = min(max(inked.min(), 0), 0.1)
    return Outline(Path(vertices, codes), float(inked.max() + side_gap))


def width_of(text: str, size: float, bold: bool = False, mono: bool = False) -> float:
    """The width of the ink, in pixels. Spaces at the end count for nothing."""
    return outline(text, bold, mono).width * size


@lru_cache(maxsize=4096)
def advance(text: str, bold: bool = False) -> float:
    """How far `text` moves the pen, spaces included, in font sizes."""
    if text.endswith(" ") and _PLAIN_LATIN.fullmatch(text):
        return _starts(_pieces_to_shape(text + " "), bold, False)[-1] / _OUTLINE_SIZE
    # Between two bars even spaces have a width, whichever way the text runs.
    return width_of(f"|{text}|", 1, bold) - width_of("||", 1, bold)


def shortened(text: str, size: float, width: float, bold: bool = False) -> str:
    """Return `text`, or as much of both its ends as fits in `width`: names differ at either."""
    line = text
    kept = len(text)
    while kept:
        excess = width_of(line, size, bold) / max(width, 1)
        if excess <= 1.0001:
            break
        kept = min(kept - 1, int(kept / excess))
        line = _without_middle(text, kept)
    return line


def fit_line(text: str, size: float, width: float, bold: bool = False) -> tuple[str, float]:
    """Return the text and size that fit `width`: a little smaller at first, then shortened."""
    if len(text) >= _LONGEST_LINE:
        text = _without_middle(text, _LONGEST_LINE)
    size_that_fits = width / (width_of(text, 1, bold) or 1)
    size = max(min(size, size_that_fits), size * _LEAST_SHRINK)
    return shortened(text, size, width, bold), size


def _without_middle(text: str, kept: int) -> str:
    """Keep so many characters: two thirds from the start and one third from the end."""
    from_end = kept // 3
    start = text[: kept - from_end].rstrip()
    end = text[len(text) - from_end :].lstrip()
    return f"{start}…{end}"


def _pieces_to_shape(text: str) -> list[str]:
    """Shaping is slow, and so Latin text is put together from letters that are shaped once.

    Other text is shaped whole, as it may run from right to left.
    """
    if text and _PLAIN_LATIN.fullmatch(text):
        return _LIGATURE_OR_CHARACTER.findall(text)
    return [text]


def _starts(pieces: list[str], bold: bool, mono: bool) -> list[float]:
    """Where each piece starts. Each is shaped with the letter after it, which may be kerned."""
    starts = [0.0]
    for piece, following in pairwise(pieces):
        starts.append(starts[-1] + _shaped(piece + following[0], bold, mono).last_x)
    return starts


@lru_cache(maxsize=4096)
def _shaped(text: str, bold: bool, mono: bool) -> _Shaped:
    with _FONT_LOCK, quiet_fonts():
        font, glyphs = _font(fonts.families_for(text, mono), bold)
        # matplotlib shares its font objects, and may have left this one at another size.
        font.set_size(_OUTLINE_SIZE, 72)
        placed, _, _ = text_to_path.get_glyphs_with_font(font, text, glyphs)
    all_vertices = [np.empty((0, 2))]
    all_codes = [np.empty(0, np.uint8)]
    last_x = 0.0
    for glyph, x, y, _ in placed:
        vertices, codes = glyphs[glyph]
        all_vertices.append(np.add(vertices, (x, y)))
        all_codes.append(codes)
        last_x = x
    return _Shaped(np.concatenate(all_vertices), np.concatenate(all_codes), last_x)


@cache
def _font(families: tuple[str, ...], bold: bool) -> tuple[FT2Font, dict[str, Any]]:
    """A font with its fallbacks, and the glyph outlines that have been read from it so far."""
    files = [findfont(fonts.properties((family,), bold)) for family in families]
    return get_font(files), {}
