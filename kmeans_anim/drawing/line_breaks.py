"""Breaks text into lines. Widths here are in font sizes: divide pixels by the size.

A line may end after a space, or beside a Chinese character, but never beside a no-break space.
A word that is wider than a whole line may also end after `_`, `.`, `/` or `-`. One that is still
too wide gets a line to itself, and the caller shrinks or shortens it.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from kmeans_anim.drawing.lettering import advance

NO_BREAK_SPACE = "\u00a0"
_NO_BREAK_SPACES = "\u00a0\u202f\u2007"
_NEVER_LAST = "（《「“‘([" + _NO_BREAK_SPACES
_NEVER_FIRST = "，。：；、）？！》」”’,.:;)]?!%… " + _NO_BREAK_SPACES
# The end of a part of a long name, such as "petal_" in "petal_width". "3.5" is one part.
_END_OF_PART = re.compile(r"(?<=\w)(?:[_/-]|\.(?!\d))(?=\w)")


class Span(NamedTuple):
    """A stretch of text in one weight."""

    text: str
    bold: bool = False


def break_text(text: str, width: float, bold: bool = False) -> list[str]:
    """The lines of `text`."""
    lines = break_spans([Span(text, bold)], width)
    return [_text_of(line) for line in lines]


def break_between(phrases: Sequence[str], width: float) -> list[str]:
    """Run `phrases` together, and keep each one whole. They bring their own separators."""
    ends = list(accumulate(len(phrase) for phrase in phrases))
    lines = _filled([Span("".join(phrases))], ends, width)
    return [_text_of(line) for line in lines]


def break_spans(spans: Sequence[Span], width: float) -> list[list[Span]]:
    """The lines of a paragraph that mixes plain and bold text."""
    return _filled(spans, list(_places_to_break(spans, width)), width)


def line_width(line: Sequence[Span]) -> float:
    return sum(advance(span.text, span.bold) for span in line)


def runs_right_to_left(text: str) -> bool:
    """The first letter decides, as it does in a browser."""
    for character in text:
        direction = unicodedata.bidirectional(character)
        if direction in ("L", "R", "AL"):
            return direction != "L"
    return False


def _filled(spans: Sequence[Span], ends: Sequence[int], width: float) -> list[list[Span]]:
    """Put as many pieces on each line as fit. `ends` says where in the text each piece ends."""
    text = _text_of(spans)
    starts = [0]
    used = 0.0
    for start, end in pairwise([0, *ends]):
        piece_width = line_width(_slice(spans, start, end))
        # Spaces at the end of a line take no room.
        spaces = text[_before_spaces(text, start, end) : end]
        if used and used + piece_width - advance(spaces) > width:
            starts.append(start)
            used = 0.0
        used += piece_width
    return [
        _slice(spans, start, _before_spaces(text, start, end))
        for start, end in pairwise([*starts, len(text)])
    ]


def _places_to_break(spans: Sequence[Span], width: float) -> Iterator[int]:
    """Each index at which a line may end, and last the end of the text."""
    text = _text_of(spans)
    word_ends = [index for index in range(1, len(text)) if _may_break(text[index - 1], text[index])]
    for start, end in pairwise([0, *word_ends, len(text)]):
        if line_width(_slice(spans, start, end)) > width:
            yield from (match.end() for match in _END_OF_PART.finditer(text, start, end))
        yield end


def _may_break(before: str, after: str) -> bool:
    if after == " " or after in _NO_BREAK_SPACES:
        return False
    if before == " ":
        return True
    if before in _NEVER_LAST or after in _NEVER_FIRST:
        return False
    return _is_chinese(before) or _is_chinese(after)


def _is_chinese(character: str) -> bool:
    """A character, a Japanese syllable or a full-width mark: none has spaces around it."""
    return "\u3000" <= character <= "\u9fff" or "\uff01" <= character <= "\uff5e"


def _before_spaces(text: str, start: int, end: int) -> int:
    return start + len(text[start:end].rstrip(" "))


def _slice(spans: Sequence[Span], start: int, end: int) -> list[Span]:
    """The spans that make up these characters of the whole text."""
    sliced = []
    offset = 0
    for span in spans:
        text = span.text[max(start - offset, 0) : max(end - offset, 0)]
        if text:
            sliced.append(Span(text, span.bold))
        offset += len(span.text)
    return sliced


def _text_of(spans: Sequence[Span]) -> str:
    return "".join(span.text for span in spans)
