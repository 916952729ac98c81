"""How the lines of a text divide into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import mode
from typing import cast

from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import Row, filled_width, is_comment, number_in

Span = tuple[int, int]

# In order of trust: commas and spaces also occur inside numbers and names.
_DELIMITERS = "\t;|, "
_MOST_ALIGNED_COLUMNS = 100
_WORD = re.compile(r'"((?:[^"]|"")*)"(?![^ \t])|([^ \t]+)')
_PHRASE = re.compile(r"[^ \t]+(?: [^ \t]+)*")


@dataclass(frozen=True)
class Splitter:
    delimiter: str
    # Where the columns of space-aligned text lie.
    spans: Sequence[Span] = ()

    def split(self, lines: list[str], first_line: int) -> tuple[Sequence[int], list[Row]]:
        """Return the line on which each row starts, and the rows."""
        numbers = range(first_line, first_line + len(lines))
        if self.delimiter == " ":
            return numbers, [self._split_spaced(line) for line in lines]
        try:
            # The added line shows up a quote that the last line leaves open.
            rows = self._parse([*lines, ""])
        except csv.Error:
            rows = []
        if len(rows) > len(lines):
            return numbers, rows[:-1]
        return self._split_multiline([line + "\n" for line in lines], first_line)

    def _parse(self, lines: Iterable[str], strict: bool = False) -> list[Row]:
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=strict)
        return cast(list[Row], list(reader))

    def _split_multiline(self, lines: list[str], first_line: int) -> tuple[list[int], list[Row]]:
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True)
        numbers, rows, start = [], [], 0
        try:
            for row in reader:
                if any("\n" in cell for cell in row):
                    # A stray quote must not swallow the rows below it.
                    self._parse(lines[start : reader.line_num], strict=True)
                numbers.append(first_line + start)
                rows.append(cast(Row, row))
                start = reader.line_num
        except csv.Error:
            raise InputError(
                f"Line {first_line + start} has a quote that is never closed, or a huge cell. "
                "Close or remove it."
            ) from None
        return numbers, rows

    def _split_spaced(self, line: str) -> Row:
        words: Row = [bare or quoted.replace('""', '"') for quoted, bare in _WORD.findall(line)]
        if not self.spans or len(words) == len(self.spans) or is_comment(words):
            return words
        cells: list[list[str]] = [[] for _ in self.spans]
        for phrase in _PHRASE.finditer(line):
            parts = [phrase]
            if sum(_gap(phrase.span(), span) < 0 for span in self.spans) > 1:
                parts = list(_WORD.finditer(line, *phrase.span()))
            for part in parts:
                gaps = [_gap(part.span(), span) for span in self.spans]
                cell = cells[gaps.index(min(gaps))]
                if min(gaps) > 0 and (cell or number_in(part[0])):
                    return words  # The line is out of step with the columns.
                cell.append(part[0].strip('"'))
        return [" ".join(cell) for cell in cells]


def find_splitter(lines: list[str], delimiter: str | None = None) -> Splitter:
    """Return the splitter that best turns `lines` into a table of numbers."""
    delimiter = delimiter or _find_delimiter(lines)
    return Splitter(delimiter, _aligned_spans(lines) if delimiter == " " else ())


def _find_delimiter(lines: list[str]) -> str:
    text = "".join(lines)
    tables = {
        delimiter: _trial(Splitter(delimiter), lines)
        for delimiter in _DELIMITERS
        if delimiter in text or (delimiter == " " and "\t" in text)
    }
    scores = {delimiter: _score(rows) for delimiter, rows in tables.items()}
    best = max(scores.values(), default=0)
    good = [delimiter for delimiter, score in scores.items() if score >= 0.6 * best]
    if good == [",", " "] and any(_numbers(row) == 2 for row in tables[" "]):
        # In "1,5 2,5" every comma is inside a number.
        with_commas = [cell for row in tables[" "] for cell in row if "," in str(cell)]
        if sum(number_in(cell) is not None for cell in with_commas) > 0.8 * len(with_commas):
            return " "
    if good == ["\t", " "] and _shapes(tables[" "]) == 1 < _shapes(tables["\t"]):
        return " "  # Runs of tabs line the columns up.
    return good[0] if good else ","


def _trial(splitter: Splitter, lines: list[str]) -> list[Row]:
    """Return the rows that hold a number. Lines go one by one, so that no quote spoils the rest."""
    rows = []
    for line in lines:
        try:
            rows += splitter.split([line], 1)[1]
        except InputError:
            continue
    return [row for row in rows if len(row) > 1 and _numbers(row) and not is_comment(row)]


def _numbers(row: Row) -> int:
    """Count the numbers in `row`, up to the two that make a point."""
    numbers = filter(None, map(number_in, row))
    return sum(next(numbers, None) is not None for _ in range(2))


def _score(rows: list[Row]) -> float:
    usual = mode(map(len, rows)) if rows else 0
    return sum(_numbers(row) * (1 if len(row) == usual else 0.5) for row in rows)


def _shapes(rows: list[Row]) -> int:
    return len(set(map(filled_width, rows)))


def _gap(one: Span, other: Span) -> int:
    """Return the room between two spans, negative if they overlap."""
    return max(one[0], other[0]) - min(one[1], other[1])


def _aligned_spans(lines: list[str]) -> list[Span]:
    """Return the stretches of the line that columns occupy, if the columns line up."""
    rows = [list(_WORD.finditer(line)) for line in lines if "\t" not in line]
    rows = [row for row in rows if _numbers([word[0] for word in row]) == 2]
    counts = Counter(map(len, rows))
    # A title is unlikely to be as long as the usual row.
    usual = max(counts, key=lambda count: (counts[count], count), default=0)
    rows = [row for row in rows if len(row) == usual]
    if usual > _MOST_ALIGNED_COLUMNS or not any("  " in row[0].string for row in rows):
        return []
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
    return spans
