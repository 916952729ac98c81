"""Where the table starts among titles and comments, and what its columns are called."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import multimode

from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import (
    UNIT,
    Row,
    filled_width,
    is_comment,
    is_word,
    is_year,
    name_in,
    number_in,
    padded,
    text_of,
)
from kmeans_anim.table.names import on_lines

_BRACKETED = re.compile(r"\(.*\)|\[.*\]")
# "<0.1", "4-" and "1.5 ± 0.1" are no numbers, but neither are they names.
_ANNOTATED = re.compile(r"[<>≤≥~≈]?=? ?[-+−]?[\d.,]+ ?(?:[-*†?+]+|±.*|\+/?-.*|\(.*\))?")
_JUDGED_ROWS = 40


@dataclass(frozen=True)
class Layout:
    # One for each column, empty where the file gives none.
    names: list[str]
    first_line: int = 0
    units: Row | None = None
    notes: Sequence[str] = ()


class _Shape:
    """What the first rows with numbers look like."""

    def __init__(self, rows: list[Row]) -> None:
        rows = [row for row in rows if not is_comment(row)] or rows
        counts = [min(2, sum(map(bool, map(number_in, row)))) for row in rows]
        self.enough = 2 if counts.count(2) > counts.count(1) / 4 else min(1, max(counts))
        fit = (row for row, count in zip(rows, counts, strict=True) if count >= self.enough)
        self.rows = list(fit)[:_JUDGED_ROWS]
        self.width = max(multimode(map(len, self.rows)))
        self.widest = max(map(filled_width, self.rows))
        self.filled = max(multimode(len(_filled(row)) for row in self.rows))
        columns = zip(*(padded(row, self.width) for row in self.rows), strict=True)
        votes = [sum(2 if number_in(cell) else -is_word(cell) for cell in one) for one in columns]
        self.numeric = [index for index, vote in enumerate(votes) if vote > 0]

    def numbers(self, row: Row) -> int:
        """Count the numbers that `row` has in the numeric columns."""
        return sum(bool(number_in(row[index])) for index in self.numeric if index < len(row))

    def words(self, row: Row) -> list[str]:
        """Return the words that `row` has in the numeric columns."""
        cells = [row[index] for index in self.numeric if index < len(row)]
        words = map(name_in, filter(is_word, cells))
        return [word for word in words if not _ANNOTATED.fullmatch(word)]

    def is_data(self, row: Row) -> bool:
        least = max(min(self.enough, len(self.numeric)), len(self.words(row)), 1)
        return self.numbers(row) >= least and not is_comment(row)

    def is_names(self, row: Row) -> bool:
        """The first column may be an unnamed index, and a name may be a year."""
        words, numbers = len(self.words(row)), self.numbers(row)
        numbers -= numbers == 1 and any(is_year(n.value) for n in map(number_in, row) if n)
        is_wordy = words > numbers and words >= len(set(self.numeric) - {0}) / 2
        is_title = len(_filled(row)) == 1 < self.filled and (name_in(row[0]) or self.filled > 2)
        is_series = row == ["", "0"]  # As pandas writes one.
        return is_series or (is_wordy and not is_title and not (is_comment(row) and len(row) == 1))

    def is_complete(self, row: Row) -> bool:
        return self.is_names(row) and len(set(_filled(row))) >= self.filled

    def is_units(self, row: Row) -> bool:
        words = self.words(row)
        known = [word for word in words if UNIT.fullmatch(word) or _BRACKETED.fullmatch(word)]
        is_mostly_known = len(known) >= max(len(words) / 2, 1) and not self.numbers(row)
        return is_mostly_known or set(_filled(row)) <= {"-"}


def find_layout(lines: list[int], head: list[Row], delimiter: str, header: bool | None) -> Layout:
    """Find the table in a file's first rows; `header` says whether it has a row of names."""
    shape = _Shape(head)
    rows = [_as_names(row, shape, delimiter) for row in head]
    data = [index for index, row in enumerate(head) if shape.is_data(row)]
    first = data[0] if data else 0
    at = None if header is False else _find_header(rows, data, shape, delimiter) if data else 0
    is_settled = at is not None and (
        at >= first or (at == first - 1 and shape.is_complete(rows[at]))
    )
    if header is not False and not is_settled:
        below = [head[index] for index in data[1:_JUDGED_ROWS]]
        if (header and at is None) or _are_names(lines[first], head[first], below, shape, header):
            at = first

    notes, units = [], None
    if at is None:
        # Rows with gaps may come before the first whole one.
        while first and len(above := rows[first - 1]) == shape.width:
            if not shape.numbers(above) and (shape.words(above) or len(_filled(above)) < 2):
                break
            first -= 1
        if header is None and delimiter == "," and first and lines[first - 1] + 1 == lines[first]:
            _check_for_one_column(lines[first - 1], head[first - 1], shape)
        names, top, start = [""] * shape.width, first, first
    else:
        names, top, start = _names(rows[at], shape), at, at + 1
        if data and at == first and header is None:
            notes.append(f"Took line {lines[at]} as column names; --no-header reads it as a point.")
        if start < len(rows) and shape.is_units(rows[start]):
            notes.append(f"Took line {lines[start]} as units.")
            units, start = rows[start], start + 1
    if start == len(rows):
        raise InputError("There are no rows below the header. Add rows of numbers.")
    if top:
        notes.insert(0, f"Passed over {on_lines(lines[:top])}, above the table.")
    return Layout(names, lines[start], units, notes)


def _filled(row: Row) -> list[str]:
    return list(filter(None, map(name_in, row)))


def _as_names(row: Row, shape: _Shape, delimiter: str) -> Row:
    """Return `row` as it would serve for a header: numpy.savetxt writes one as a comment."""
    if is_comment(row) and any(map(number_in, row)):
        return row[:1]
    if delimiter == " ":
        if is_comment(row) and len(row) != shape.width:
            row = row[1:]
        if len(row) > shape.width:  # A unit in brackets belongs to the name before it.
            row = list(re.sub(r"\n(?=[(\[])", " ", "\n".join(map(text_of, row))).split("\n"))
        return row if shape.width - 1 <= len(row) <= shape.width else row[:1]
    if is_comment(row) and (name := text_of(row[0]).lstrip("#/% ")):
        return [name, *row[1:]] if len(row) == shape.width else row[:1]
    return row


def _find_header(rows: list[Row], data: list[int], shape: _Shape, delimiter: str) -> int | None:
    """Return the index of the last row of words above the numbers, units and subheads aside."""
    above = [index for index in range(data[0]) if shape.is_names(rows[index])]
    if not any(len(shape.words(rows[index])) >= len(set(shape.numeric) - {0}) for index in above):
        # An export's details, above the header, can look like a row or two of data.
        for index in range(data[0], data[min(2, len(data) // 2)]):
            if shape.is_complete(rows[index]) and not shape.numbers(rows[index]):
                return index
    if not above:
        # Names too few for their rows betray commas inside numbers, which is reported later.
        last = rows[data[0] - 1] if data[0] else []
        return (
            data[0] - 1 if delimiter == "," and len(last) > 1 and all(map(is_word, last)) else None
        )
    at = above[-1]
    if at - 1 in above:
        upper, lower = (len(set(_filled(row))) for row in rows[at - 1 : at + 1])
        if lower < upper <= max(shape.widest, len(rows[at])) or shape.is_units(rows[at]):
            return at - 1
    return at


def _are_names(line: int, row: Row, below: list[Row], shape: _Shape, header: bool | None) -> bool:
    """Tell whether the numbers in the first row, such as years or 0, 1, 2, name the columns."""
    row = padded(row, shape.width)
    cells = {index: name_in(cell) for index, cell in enumerate(row) if number_in(cell)}
    numbers = (number_in(cell) for one in below for at, cell in enumerate(one) if at in cells)
    under = [number.value for number in numbers if number]
    if not under or not all(cell.isdecimal() for cell in cells.values()):
        return False
    labels = [float(cell) for cell in cells.values()]
    steps = {after - before for before, after in pairwise(labels)}
    whole = sum(value.is_integer() for value in under) / len(under)
    has_index = not name_in(row[0]) and all(name_in(other[0]) for other in below)
    if not steps:  # One column, under a year that is nothing like its values.
        is_apart = whole < 0.5 or max(under) < labels[0] / 2 or min(under) > labels[0] * 2
        return is_year(labels[0]) and is_apart and any(map(is_word, row))
    if min(steps) <= 0 <= max(steps):
        return False
    if all(map(is_year, labels)):
        is_doubtful = max(map(abs, steps)) <= 10
        is_apart = whole < 0.5 or not min(under) <= labels[0] <= max(under)
        if (is_apart or is_doubtful) and sum(map(is_year, under)) < len(under) / 2:
            return True
    elif len(steps) == 1:
        is_mixed = bool(shape.words(row)) or not cells.keys() <= set(shape.numeric)
        if has_index or (is_mixed and steps == {1}):
            return True
        # Among small whole numbers, such as ratings, a row like 1, 2, 3 is nothing odd.
        is_odd = not set(labels) <= set(under) and (
            max(labels) > 10 or max(under) > 10 or whole < 1
        )
        is_odd &= len({b - a for a, b in pairwise(under[: len(labels)])}) > 1
        is_unlike = whole < 0.05 and len(below) >= 5 and (len(labels) > 2 or labels == [0, 1])
        is_doubtful = is_unlike or (is_odd and len(labels) + any(map(is_word, row)) > 3)
    else:
        return False
    if is_doubtful and not header:
        raise InputError(
            f"Line {line} could be column names or a point. Say which with --header or --no-header."
        )
    return is_doubtful


def _names(row: Row, shape: _Shape) -> list[str]:
    names = [name_in(cell) for cell in row]
    firsts = [name_in(row[0]) for row in shape.rows]
    # R writes no header cell for its row names. A split "1,5" looks the same, but does not rise.
    are_rising = all(map(str.isdecimal, firsts)) and firsts == sorted(firsts, key=float)
    are_row_names = len(set(firsts)) == len(firsts) and (are_rising or 0 not in shape.numeric)
    if len(names) == shape.widest - 1 == shape.width - 1 and are_row_names:
        return ["", *names]
    return names + [""] * (shape.width - len(names) if shape.widest <= len(names) else 0)


def _check_for_one_column(line: int, row: Row, shape: _Shape) -> None:
    spellings = [",".join(map(text_of, row)) for row in shape.rows]
    if len(row) == 1 and not is_comment(row) and all(map(number_in, spellings)):
        raise InputError(
            f"Line {line} names one column, so {spellings[0]} may be one number. If so, give "
            "--decimal comma; if that line is a title, give --no-header."
        )
