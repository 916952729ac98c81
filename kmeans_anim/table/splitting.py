"""How the lines of a text divide into cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from statistics import mode, multimode
from typing import Any, cast

from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import Row, filled_width, is_comment, number_in
from kmeans_anim.table.grid import BLOCK_ROWS, Block, in_blocks

Span = tuple[int, int]

# In order of trust: commas and spaces also occur inside numbers and names.
_DELIMITERS = "\t;|, "
_TRIAL_LINES = 120
_TRIAL_CHARACTERS = 2_000
_WORD = re.compile(r'"((?:[^"]|"")*)"(?![^ \t])|([^ \t]+)')
_PHRASE = re.compile(r"[^ \t]+(?: [^ \t]+)*")


def split(lines: list[str], delimiter: str, first_line: int, **dialect: Any) -> Iterator[Block]:
    """Yield the rows of `lines`. A quoted cell may run over several of them."""
    if delimiter == " ":
        spans = _aligned_spans(_trial_lines(lines))
        yield from in_blocks((_split_spaced(line, spans) for line in lines), first_line)
        return

    def parse(lines: Iterable[str], strict: bool = False) -> Any:
        ended = (line + "\n" for line in lines)
        return csv.reader(
            ended, delimiter=delimiter, skipinitialspace=True, strict=strict, **dialect
        )

    reader, start = parse(lines), 0
    try:
        while rows := list(islice(reader, BLOCK_ROWS)):
            numbers: Sequence[int] = range(first_line + start, first_line + reader.line_num)
            if len(numbers) > len(rows) or "\n" in "".join(rows[-1]):
                heights = ["".join(row).count("\n") + 1 for row in rows]
                numbers = list(accumulate(heights[:-1], initial=numbers[0]))
                for height in heights:
                    if height > 1:  # A stray quote must not swallow the rows below it.
                        list(parse(lines[start : start + height], strict=True))
                    start += height
            yield numbers, rows
            start = reader.line_num
    except csv.Error:
        start = next((at for at in range(start, len(lines)) if lines[at].count('"') % 2), start)
        raise InputError(
            f"Line {first_line + start} has a quote that is never closed, or a huge cell. "
            "Close or remove it."
        ) from None


def find_delimiter(lines: list[str], decimal: str | None) -> str:
    """Return the delimiter that best turns `lines` into a table of numbers."""
    lines = _trial_lines(lines)
    with_commas = [line for line in lines if "," in line]
    if decimal == "," and with_commas and all(map(number_in, with_commas)):
        return ";"  # One column of numbers like 1,5.
    tables = {delimiter: _trial(lines, delimiter) for delimiter in _DELIMITERS}
    scores = {delimiter: _score(rows) for delimiter, rows in tables.items()}
    good = [one for one, score in scores.items() if score and score >= 0.6 * max(scores.values())]
    if good == [",", " "] and any(_numbers(row) == 2 for row in tables[" "]):
        # In "1,5 2,5" every comma is inside a number.
        cells = [cell for row in tables[" "] for cell in row if "," in str(cell)]
        if sum(number_in(cell) is not None for cell in cells) > 0.8 * len(cells):
            return " "
    if good == ["\t", " "]:
        by_tabs, by_spaces = (len(set(map(filled_width, tables[one]))) for one in good)
        return " " if by_spaces == 1 < by_tabs else "\t"  # Runs of tabs may line the columns up.
    return next(chain(good, (one for one in "\t;" if one in "".join(lines[:1]))), ",")


def _trial_lines(lines: list[str]) -> list[str]:
    """Return the first lines, and some from all over the rest."""
    spread = lines[_TRIAL_LINES :: len(lines) // _TRIAL_LINES + 1]
    return [line[:_TRIAL_CHARACTERS] for line in lines[:_TRIAL_LINES] + spread]


def _trial(lines: list[str], delimiter: str) -> list[Row]:
    """Return the rows that hold a number. Lines go one by one, so that no quote spoils the rest."""
    if delimiter == " ":
        rows = [_split_spaced(line, ()) for line in lines]
    elif any(delimiter in line for line in lines):
        readers = (csv.reader([line], delimiter=delimiter, skipinitialspace=True) for line in lines)
        rows = [cast(Row, row) for reader in readers for row in reader]
    else:
        return []
    return [row for row in rows if _numbers(row) and not is_comment(row)]


def _numbers(row: Row) -> int:
    """Count the numbers in `row`, up to two."""
    return len(list(islice(filter(None, map(number_in, row)), 2)))


def _score(rows: list[Row]) -> float:
    usual = mode(map(len, rows)) if rows else 1
    return sum(_numbers(row) * (1 if len(row) == usual else 0.5) for row in rows if usual > 1)


def _split_spaced(line: str, spans: Sequence[Span]) -> Row:
    words = cast(Row, line.split())
    if '"' in line or not line.isascii():
        words = [bare or quoted.replace('""', '"') for quoted, bare in _WORD.findall(line)]
    if not spans or len(words) == len(spans) or is_comment(words):
        return words
    cells: list[list[str]] = [[] for _ in spans]
    for phrase in _PHRASE.finditer(line):
        is_wide = sum(_gap(phrase.span(), span) < 0 for span in spans) > 1
        for part in _WORD.finditer(line, *phrase.span()) if is_wide else [phrase]:
            gaps = [_gap(part.span(), span) for span in spans]
            cell = cells[gaps.index(min(gaps))]
            if min(gaps) > 0 and (cell or number_in(part[0])):
                return words  # The line is out of step with the columns.
            cell.append(part[0].strip('"'))
    return [" ".join(cell) for cell in cells]


def _gap(one: Span, other: Span) -> int:
    """Return the room between two spans, negative if they overlap."""
    return max(one[0], other[0]) - min(one[1], other[1])


def _aligned_spans(lines: list[str]) -> list[Span]:
    """Return the stretches of the line that columns occupy, if the columns line up."""
    rows = [list(_WORD.finditer(line)) for line in lines if "\t" not in line]
    counts = [_numbers([word[0] for word in row]) for row in rows]
    rows = [row for row, count in zip(rows, counts, strict=True) if 0 < count == max(counts)]
    usual = max(multimode(map(len, rows)), default=0)
    rows = [row for row in rows if len(row) == usual and len(row[0].string) < _TRIAL_CHARACTERS]
    spans: list[Span] = []
    for start, end in sorted({word.span() for row in rows for word in row}):
        if spans and start <= spans[-1][1]:
            spans[-1] = spans[-1][0], max(end, spans[-1][1])
        else:
            spans.append((start, end))
    for row in rows:
        starts = [word.start() for word in row if number_in(word[0])]
        if any(sum(low <= start < high for start in starts) > 1 for low, high in spans):
            return []
    return spans if any("  " in row[0].string for row in rows) else []
