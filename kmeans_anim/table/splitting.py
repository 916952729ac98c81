"""How the lines of a text divide into cells."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice, zip_longest
from statistics import median_high, mode
from typing import Any, NamedTuple

from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import UNIT, Row, filled_width, is_comment, number_in

# Each row, with the line on which it starts.
Rows = Iterator[tuple[int, Row]]
Span = tuple[int, int]

# In order of trust: commas and spaces also occur inside numbers and names.
_DELIMITERS = "\t;|, "
_WORD = re.compile(r'"((?:[^"]|"")*)"(?![^ \t])|([^ \t]+)')
_PHRASE = re.compile(r"[^ \t]+(?: [^ \t]+)*")
_IN_NAME = re.compile(r"(?<=[^\W\d]) (?=[^\W\d]|[(\[])")


class Grid(NamedTuple):
    """The rows of a file, to be read once, and what its form says about them."""

    rows: Rows
    # Only text has one. A space stands for any run of spaces and tabs.
    delimiter: str = ""
    names: Sequence[str] = ()
    # The columns that the form declares to be categories.
    categories: Sequence[int] = ()
    # In a file of saved points, this many columns come first, and every row is a point.
    point_columns: int = 0
    # The sheet or MATLAB variable that was read, and those that were not.
    sheet: str = ""
    other_sheets: Sequence[str] = ()
    # How NumPy holds cells that are not all text.
    dtype: str = "O"


def split(lines: list[str], delimiter: str, **dialect: Any) -> Rows:
    if delimiter == " ":
        yield from enumerate(map(partial(_split_spaced, _aligned_spans(_trial(lines))), lines), 1)
        return
    parse: Any = partial(csv.reader, delimiter=delimiter, skipinitialspace=True, **dialect)
    reader, line = parse(lines), 1
    try:
        for row in reader:
            if (end := reader.line_num) > line:  # A stray quote must not swallow the rows below.
                row = next(parse([f"{one}\n" for one in lines[line - 1 : end]], strict=True))
            yield line, row
            line = end + 1
    except csv.Error:
        problem = "has a quote that is never closed, or a huge cell"
        raise InputError(f"Line {line} {problem}. Close or remove it.") from None


def find_delimiter(lines: list[str], mark: str | None = None) -> str:
    """Return the most trusted delimiter of those that turn `lines` into a table of numbers."""
    lines, top = _trial(lines), "".join(lines[:1])
    if _is_one_column(top, lines[1:], mark):
        return ";"
    tables = {delimiter: _rows_with_numbers(lines, delimiter) for delimiter in _DELIMITERS}
    scores = {delimiter: _score(rows) for delimiter, rows in tables.items() if rows}
    good = [one for one, score in scores.items() if score and score >= 0.6 * max(scores.values())]
    if good == [",", " "] and any(_numbers(row) == 2 for row in tables[" "]):
        in_number = [bool(number_in(cell)) for cell in chain(*tables[" "]) if "," in str(cell)]
        return " " if sum(in_number) > 0.8 * len(in_number) else ","  # As in "1,5 2,5".
    if good == ["\t", " "]:
        by_tabs, by_spaces = (len(set(map(filled_width, tables[one]))) for one in good)
        return " " if by_spaces == 1 < by_tabs else "\t"  # Runs of tabs may line the columns up.
    return next(chain(good, (one for one in "\t;" if one in top)), ",")


def _is_one_column(top: str, below: list[str], mark: str | None) -> bool:
    """Lines like 1,5 are one number each if the user says so, or a header like "Рост, см" does."""
    has_unit = re.fullmatch(rf"[^,]+, (?=..)(?:{UNIT})", top)
    is_one_cell = "," not in top.replace(", ", "") or number_in(top)
    is_said = is_one_cell and mark == "," if mark else has_unit
    return bool(is_said) and {bool(number_in(line)) for line in below if "," in line} == {True}


def _trial(lines: list[str]) -> list[str]:
    """Return the first lines, and as many from all over the rest."""
    return [line[:2_000] for line in lines[:120] + lines[120 :: len(lines) // 120 + 1]]


def _rows_with_numbers(lines: list[str], delimiter: str) -> list[Row]:
    """Lines are split one by one, so that no quote spoils the rest."""
    if delimiter == " ":
        rows = [_split_spaced((), line) for line in lines]
    else:
        lines = lines if delimiter in "".join(lines) else []
        rows = [row for line in lines for _, row in split([line], delimiter)]
    return [row for row in rows if _numbers(row) and not is_comment(row)]


def _numbers(row: Row, most: int | None = 2) -> int:
    return len(list(islice(filter(None, map(number_in, row)), most)))


def _score(rows: list[Row]) -> float:
    usual = mode(map(len, rows))
    return sum(_numbers(row) * (1 if len(row) == usual else 0.5) for row in rows if usual > 1)


def _aligned_spans(lines: list[str]) -> list[Span]:
    """Return the stretches between the gutters, if the columns line up."""
    counts = {line: _numbers(_split_spaced((), line), None) for line in lines if "\t" not in line}
    usual = median_high([*filter(None, counts.values())] or [1])
    full = [line.rstrip() for line in counts if counts[line] >= usual and line[0] != "#"]
    # In a line with more words than another, a lone space between letters is inside a name.
    fewest = min((len(line.split()) for line in full), default=0)
    solid = (_IN_NAME.sub("_", line) if len(line.split()) > fewest else line for line in full)
    ink = "".join(max(signs) for signs in zip_longest(*solid, fillvalue=" "))
    spans = [run.span() for run in re.finditer(r"\S+", ink)]
    # Names may hold numbers, but in some line as full as any each number must stand alone.
    alone = {line: _numbers([line[a:b] for a, b in spans], None) for line in counts}
    most = max((alone[line] for line in counts if counts[line] >= usual), default=0)
    is_aligned = any(alone[line] == counts[line] == most > 0 for line in counts)
    return spans if is_aligned and "  " in "\n".join(full) else []


def _split_spaced(spans: Sequence[Span], line: str) -> Row:
    """If the words are too few or too many for the `spans`, each goes to the nearest."""
    words: list[Any] = line.split()
    if '"' in line or not line.isascii():
        words = [bare or quoted.replace('""', '"') for quoted, bare in _WORD.findall(line)]
    if not spans:
        return words
    # A name of two words can make up for a gap.
    has_name = any(map(str.isalpha, words)) and _IN_NAME.search(line) and _numbers(words)
    if (len(words) == len(spans) and not has_name) or is_comment(words):
        return words

    def gaps(part: re.Match[str]) -> list[int]:
        return [max(part.start(), start) - min(part.end(), end) for start, end in spans]

    cells: list[list[str]] = [[] for _ in spans]
    for phrase in _PHRASE.finditer(line):
        is_wide = sum(gap < 0 for gap in gaps(phrase)) > 1
        for part in _WORD.finditer(line, *phrase.span()) if is_wide else [phrase]:
            gap, index = min(zip(gaps(part), range(len(spans)), strict=True))
            if gap > 0 and (number_in(part[0]) or (cells[index] and not _numbers(words))):
                return words  # The line is out of step with the columns.
            cells[index].append(part[0].strip('"'))
    return [" ".join(cell) for cell in cells]
