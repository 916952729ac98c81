"""Text whose cells are separated by spaces, and which may be lined up in columns."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from statistics import median_high
from typing import TypeAlias

from kmeans_anim.table.cells import Row, count_numbers, is_comment, number_in

# Where a column starts and ends in a line.
Span: TypeAlias = tuple[int, int]

_WORD = re.compile(r'"((?:[^"]|"")*)"(?![^ \t])|([^ \t]+)')
# Words with single spaces between them.
_PHRASE = re.compile(r"[^ \t]+(?: [^ \t]+)*")
_SPACE_IN_NAME = re.compile(r"(?<=[^\W\d]) (?=[^\W\d]|[(\[])")


def aligned_spans(lines: list[str]) -> list[Span]:
    """Return the place of each column if the columns line up, and otherwise nothing."""
    counts = {line: count_numbers(split_spaced((), line)) for line in lines if "\t" not in line}
    usual = median_high([count for count in counts.values() if count] or [1])
    full_lines = [line for line in counts if counts[line] >= usual]
    printed = [line.rstrip() for line in full_lines if not line.startswith("#")]
    if "  " not in "\n".join(printed):
        return []
    spans = _filled_spans(printed)
    # Names may hold numbers, but in some line as full as any each number must stand alone.
    alone = {line: count_numbers([line[start:end] for start, end in spans]) for line in full_lines}
    most = max(alone.values())
    is_aligned = any(alone[line] == counts[line] == most for line in full_lines)
    return spans if is_aligned else []


def _filled_spans(lines: list[str]) -> list[Span]:
    """Lay the lines on top of each other, and return the stretches that are not blank."""
    fewest_words = min(len(line.split()) for line in lines)
    joined = []
    for line in lines:
        # In a line with more words than another, a lone space between letters is inside a name.
        has_long_name = len(line.split()) > fewest_words
        joined.append(_SPACE_IN_NAME.sub("_", line) if has_long_name else line)
    overlay = "".join(max(signs) for signs in zip_longest(*joined, fillvalue=" "))
    return [run.span() for run in re.finditer(r"\S+", overlay)]


def split_spaced(spans: Sequence[Span], line: str) -> Row:
    """Return the cells of `line`: its words, unless they are too few or many for the `spans`."""
    words = line.split()
    if '"' in line or not line.isascii():
        words = [bare or quoted.replace('""', '"') for quoted, bare in _WORD.findall(line)]
    row: Row = [*words]
    if not spans:
        return row
    # A name of two words can make up for a gap, so the count alone is not enough.
    has_long_name = any(map(str.isalpha, words)) and _SPACE_IN_NAME.search(line)
    if len(words) == len(spans) and not (has_long_name and count_numbers(row, most=1)):
        return row
    if is_comment(row):
        return row
    return _by_place(spans, line, has_numbers=count_numbers(row, most=1) > 0) or row


def _by_place(spans: Sequence[Span], line: str, has_numbers: bool) -> Row | None:
    """Put each word in the nearest column. Return None if the line is out of step with them."""
    cells: list[list[str]] = [[] for _ in spans]
    for phrase in _PHRASE.finditer(line):
        columns_touched = sum(gap < 0 for gap in _gaps(phrase, spans))
        parts = list(_WORD.finditer(line, *phrase.span())) if columns_touched > 1 else [phrase]
        for part in parts:
            gaps = _gaps(part, spans)
            nearest = gaps.index(min(gaps))
            is_second_name = bool(cells[nearest]) and not has_numbers
            if gaps[nearest] > 0 and (number_in(part[0]) or is_second_name):
                return None
            cells[nearest].append(part[0].strip('"'))
    return [" ".join(cell) for cell in cells]


def _gaps(part: re.Match[str], spans: Sequence[Span]) -> list[int]:
    """Return the distance from `part` to each column, which is negative where they overlap."""
    return [max(part.start(), start) - min(part.end(), end) for start, end in spans]
