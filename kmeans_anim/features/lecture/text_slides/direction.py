"""The order, from left to right, of a line's spans when it has Hebrew or Arabic in it.

matplotlib orders the letters within one string. A line with bold words is several strings, so
we order those, by the main rules of the Unicode bidirectional algorithm.
"""

from collections.abc import Sequence
from itertools import groupby
from unicodedata import bidirectional

import matplotlib

from kmeans_anim.drawing.line_breaks import Span

# Earlier versions set every string from left to right.
_MATPLOTLIB_REORDERS = matplotlib.__version_info__ >= (3, 11)
_RIGHT_TO_LEFT_MARK = "\u200f"

_LEFT = "L"
_RIGHT = "R"
# A number in right-to-left text. It takes its place as a word does, but reads from the left.
_NUMBER = "number"
_NEUTRAL = "neutral"


def in_visual_order(line: Sequence[Span]) -> list[Span]:
    """Return the pieces of `line` as they stand from left to right."""
    text = "".join(span.text for span in line)
    directions = _directions(text)
    if len(line) < 2 or _RIGHT not in directions or not _MATPLOTLIB_REORDERS:
        return list(line)
    pieces = _pieces(line, _levels(directions))
    for level in (2, 1):
        pieces = _reversed_from(level, pieces)
    return [span for _, span in pieces]


def _directions(text: str) -> list[str]:
    directions: list[str] = []
    letters = [each for each in map(bidirectional, text) if each in ("L", "R", "AL")]
    last_letter = _RIGHT if letters and letters[0] != "L" else _LEFT
    for index, character in enumerate(text):
        kind = bidirectional(character)
        if kind in ("L", "R", "AL"):
            last_letter = _LEFT if kind == "L" else _RIGHT
            directions.append(last_letter)
        elif kind == "NSM" and directions:
            # An accent or a vowel point goes with its letter.
            directions.append(directions[-1])
        elif _is_in_number(text, index):
            directions.append(_NUMBER if last_letter == _RIGHT else _LEFT)
        else:
            directions.append(_NEUTRAL)
    return directions


def _is_in_number(text: str, index: int) -> bool:
    """Whether this is a digit, a sign such as % beside one, or a point between two."""
    kind = bidirectional(text[index])
    after_digit = text[index - 1 : index].isdigit()
    before_digit = text[index + 1 : index + 2].isdigit()
    if kind == "ET":
        return after_digit or before_digit
    if kind in ("CS", "ES"):
        return after_digit and before_digit
    return kind in ("EN", "AN")


def _levels(directions: list[str]) -> list[int]:
    """Each character's level: odd ones run from the right, and higher ones lie within lower."""
    base = next(each for each in directions if each in (_LEFT, _RIGHT))
    level_of = {_LEFT: 0 if base == _LEFT else 2, _RIGHT: 1, _NUMBER: 2}
    runs = [(direction, len(list(run))) for direction, run in groupby(directions)]
    sides = [base, *(_RIGHT if direction == _NUMBER else direction for direction, _ in runs), base]
    levels = []
    for index, (direction, length) in enumerate(runs):
        if direction == _NEUTRAL:
            # Spaces and punctuation follow their two neighbours if those agree.
            before = sides[index]
            after = sides[index + 2]
            direction = before if before == after else base
        levels += [level_of[direction]] * length
    return levels


def _pieces(line: Sequence[Span], levels: list[int]) -> list[tuple[int, Span]]:
    """Cut the spans where the level changes."""
    remaining = iter(levels)
    pieces = []
    for span in line:
        for level, characters in groupby(span.text, key=lambda _: next(remaining)):
            text = "".join(characters)
            if level == 1 and not any(bidirectional(each) in ("R", "AL") for each in text):
                # Punctuation alone does not tell matplotlib which way it runs.
                text = _RIGHT_TO_LEFT_MARK + text
            pieces.append((level, Span(text, span.bold)))
    return pieces


def _reversed_from(level: int, pieces: list[tuple[int, Span]]) -> list[tuple[int, Span]]:
    """Turn round each row of pieces that are at `level` or above."""
    ordered: list[tuple[int, Span]] = []
    for is_within, row in groupby(pieces, key=lambda piece: piece[0] >= level):
        neighbours = list(row)
        if is_within:
            neighbours.reverse()
        ordered += neighbours
    return ordered
