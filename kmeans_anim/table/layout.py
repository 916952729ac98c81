"""Where the table starts among titles and comments, and what its columns are called."""

import re
from collections import Counter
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
from kmeans_anim.table.grid import Grid, Record

_BRACKETED = re.compile(r"\(.*\)|\[.*\]")
_ANNOTATED = re.compile(r"[<>≤≥~≈]?=? ?[-+−]?[\d.,]+ ?(?:[*†?+]+|±.*|\+/?-.*|\(.*\))?")
_JUDGED_ROWS = 40


@dataclass(frozen=True)
class Layout:
    # One for each column, empty where the file gives none.
    names: list[str]
    has_header: bool
    first_line: int
    units: Record | None = None
    # Lines above the table that hold something.
    unread: Sequence[int] = ()
    # The header's line, if it holds numbers and so might have been a point.
    doubtful_line: int | None = None

    @property
    def titles(self) -> list[str]:
        """The names, with its position for a column that has none."""
        return [name or str(position) for position, name in enumerate(self.names, 1)]


@dataclass(frozen=True)
class _Shape:
    """What the rows of data look like."""

    width: int
    filled: int
    numeric: list[int]
    rows: list[Row]

    @property
    def named(self) -> int:
        """How many numeric columns a header names: the first may be an unnamed index."""
        return len([index for index in self.numeric if index])

    @property
    def widest(self) -> int:
        return max(map(filled_width, self.rows))

    def count(self, row: Row) -> tuple[int, int]:
        """Return how many numbers and how many words `row` has in the numeric columns."""
        cells = [row[index] for index in self.numeric if index < len(row)]
        return sum(number_in(cell) is not None for cell in cells), sum(map(is_word, cells))

    def is_data(self, row: Row) -> bool:
        numbers, words = self.count(row)
        return numbers >= max(min(2, len(self.numeric)), words, 1) and not is_comment(row)

    def is_names(self, row: Row) -> bool:
        numbers, words = self.count(row)
        if numbers == 1 and any(is_year(number.value) for number in map(number_in, row) if number):
            numbers = 0
        is_wordy = words > numbers and words >= self.named / 2
        return is_wordy and _distinct_names(row, repeats=True) > 1

    def is_complete(self, row: Row) -> bool:
        return self.is_names(row) and _distinct_names(row) >= self.filled


def find_layout(grid: Grid, header: bool | None) -> Layout:
    """Find the table at the top of `grid`; `header` says whether it has a row of names."""
    if not grid.head:
        raise InputError("There are no rows to read. Give a table with two columns of numbers.")
    header = grid.has_header if header is None else header
    shape = _find_shape([record.row for record in grid.head])
    lines = [record.line for record in grid.head]
    rows = [_as_names(record.row, shape, grid.delimiter) for record in grid.head]
    data = [index for index, (_, row) in enumerate(grid.head) if shape.is_data(row)]
    first = data[0] if data else len(rows)

    if header is False:
        at = None
    elif grid.only_points or not data:
        at = 0
    else:
        at = _find_header(rows, data, shape, grid.delimiter)
        is_settled = at == first - 1 and shape.is_complete(rows[first - 1])
        if (at is None or at < first) and not is_settled:
            below = [grid.head[index].row for index in data[1:_JUDGED_ROWS]]
            if (header and at is None) or _are_labels(grid.head[first], below, shape, header):
                at = first

    if at is None:
        start = first if data else 0
        # Rows with gaps may come before the first whole one.
        while start and len(rows[start - 1]) == shape.width and _has_gaps(rows[start - 1], shape):
            start -= 1
        if header is None and grid.delimiter == "," and start:
            _check_for_one_column(grid.head[start - 1], grid.head[start], shape)
        return Layout([""] * shape.width, False, lines[start], unread=lines[:start])

    names = _names(rows[at], shape)
    after = at + 1
    units = None
    if after < len(rows) and _is_units(rows[after], shape):
        units, after = Record(lines[after], rows[after]), after + 1
    if after == len(rows):
        raise InputError("There are no rows below the header. Add two columns of numbers.")
    doubtful_line = lines[at] if at == first and header is None else None
    return Layout(names, True, lines[after], units, lines[:at], doubtful_line)


def _check_for_one_column(above: Record, first: Record, shape: _Shape) -> None:
    """Refuse one named column of numbers like 1,5, which would split into two."""
    is_name = len(above.row) == 1 and above.line == first.line - 1 and not is_comment(above.row)
    spellings = [",".join(map(text_of, row)) for row in shape.rows]
    if is_name and all(re.fullmatch(r"-?\d+,\d+", text) for text in spellings):
        raise InputError(
            f"Line {above.line} names one column, so {spellings[0]} may be one number, and two "
            "columns are needed. If that line is a title, give --no-header."
        )


def _find_shape(rows: list[Row]) -> _Shape:
    rows = [row for row in rows if not is_comment(row)] or rows
    counted = [(sum(number_in(cell) is not None for cell in row), row) for row in rows]
    enough = min(2, max(count for count, _ in counted))
    body = [row for count, row in counted if count >= enough][:_JUDGED_ROWS]
    votes: Counter[int] = Counter()
    for row in body:
        for index, cell in enumerate(row):
            votes[index] += 2 if number_in(cell) else -is_word(cell)
    width = max(multimode(map(len, body)))
    filled = max(multimode(sum(bool(name_in(cell)) for cell in row) for row in body))
    return _Shape(width, filled, [index for index in range(width) if votes[index] > 0], body)


def _as_names(row: Row, shape: _Shape, delimiter: str) -> Row:
    """Return `row` as it would serve for a header: numpy.savetxt writes one as a comment."""
    if is_comment(row) and any(map(number_in, row)):
        return row[:1]
    if delimiter == " ":
        if is_comment(row) and len(row) != shape.width:
            row = row[1:]
        if len(row) > shape.width:
            spaced = "\n".join(map(text_of, row))
            row = list(re.sub(r"\n(?=[(\[])", " ", spaced).split("\n"))
        return row if shape.width - 1 <= len(row) <= shape.width else row[:1]
    if is_comment(row) and (name := text_of(row[0]).lstrip("#/% ")):
        return [name, *row[1:]] if len(row) == shape.width else row[:1]
    return row


def _distinct_names(row: Row, repeats: bool = False) -> int:
    names = [name for cell in row if (name := name_in(cell))]
    return len(names if repeats else set(names))


def _has_gaps(row: Row, shape: _Shape) -> bool:
    numbers, words = shape.count(row)
    return numbers > 0 or (not words and _distinct_names(row, repeats=True) > 1)


def _find_header(rows: list[Row], data: list[int], shape: _Shape, delimiter: str) -> int | None:
    """Return the index of the row of words that names the columns."""
    above = [index for index in range(data[0]) if shape.is_names(rows[index])]
    if not any(sum(shape.count(rows[index])) >= shape.named for index in above):
        # An export's details, above the header, can look like a row or two of data.
        for index in range(data[0], data[min(2, len(data) // 2)]):
            if shape.is_complete(rows[index]) and not shape.count(rows[index])[0]:
                return index
    if not above:
        # Names too few for their rows betray commas inside numbers, which the scan reports.
        last = rows[data[0] - 1] if data[0] else []
        is_short_header = delimiter == "," and len(last) > 1 and all(map(is_word, last))
        return data[0] - 1 if is_short_header else None
    at = above[-1]
    while at - 1 in above and _has_annotated_numbers(rows[at], shape):
        at -= 1
    if at - 1 in above:
        room = max(shape.widest, len(rows[at]))
        is_fuller = _distinct_names(rows[at]) < _distinct_names(rows[at - 1]) <= room
        if is_fuller or _is_units(rows[at], shape):
            return at - 1
    return at


def _has_annotated_numbers(row: Row, shape: _Shape) -> bool:
    """Tell whether `row` is data such as "<0.1" or "1.5 ± 0.1", which only looks like names."""
    cells = padded(row, shape.width)
    words = [name_in(cells[index]) for index in shape.numeric if is_word(cells[index])]
    return all(map(_ANNOTATED.fullmatch, words))


def _is_units(row: Row, shape: _Shape) -> bool:
    cells = padded(row, shape.width)
    if set(map(name_in, cells)) <= {"", "-"}:
        return True
    words = [name_in(cells[index]) for index in shape.numeric if is_word(cells[index])]
    known = [word for word in words if UNIT.fullmatch(word) or _BRACKETED.fullmatch(word)]
    return bool(known) and len(known) >= len(words) / 2 and not shape.count(row)[0]


def _are_labels(first: Record, below: list[Row], shape: _Shape, header: bool | None) -> bool:
    """Tell whether the numbers in the first row, such as years or 0, 1, 2, name the columns."""
    row = padded(first.row, shape.width)
    cells = {index: name_in(cell) for index, cell in enumerate(row) if number_in(cell)}
    if not below or not all(cell.isdecimal() for cell in cells.values()):
        return False
    labels = [float(cell) for cell in cells.values()]
    steps = {after - before for before, after in pairwise(labels)}
    under = [
        number.value
        for other in below
        for index, cell in enumerate(other)
        if index in cells and (number := number_in(cell))
    ]
    if not steps or not under or min(steps) <= 0 <= max(steps):
        return False
    whole = sum(value.is_integer() for value in under) / len(under)
    has_text = any(map(is_word, row))
    if all(map(is_year, labels)):
        is_apart = whole < 0.5 or not min(under) <= labels[0] <= max(under)
        is_doubtful = max(map(abs, steps)) <= 10
        if (is_apart or is_doubtful) and sum(map(is_year, under)) < len(under) / 2:
            return True
    elif len(steps) == 1:
        is_mixed = shape.count(row)[1] > 0 or not cells.keys() <= set(shape.numeric)
        has_index = not name_in(row[0]) and all(name_in(other[0]) for other in below)
        if has_index or (is_mixed and steps == {1}):
            return True
        is_unlike_data = whole < 0.05 and len(below) >= 5 and (len(labels) > 2 or labels == [0, 1])
        next_steps = {after - before for before, after in pairwise(under[: len(labels)])}
        is_doubtful = is_unlike_data or (len(labels) + has_text > 3 and len(next_steps) > 1)
    else:
        return False
    if is_doubtful and not header:
        raise InputError(
            f"Line {first.line} could be column names or a point. "
            "Say which with --header or --no-header."
        )
    return is_doubtful


def _names(row: Row, shape: _Shape) -> list[str]:
    names = [name_in(cell) for cell in row]
    if len(names) == shape.widest - 1 == shape.width - 1 and _starts_with_row_names(shape):
        return ["", *names]
    if shape.widest <= len(names):
        return names + [""] * (shape.width - len(names))
    return names


def _starts_with_row_names(shape: _Shape) -> bool:
    """Tell whether the first column is R's row names, for which it writes no header cell."""
    cells = [name_in(row[0]) for row in shape.rows]
    if len(set(cells)) < len(cells):
        return False
    if 0 not in shape.numeric:
        return True
    # A split "1,5" looks the same, unless the numbers rise as row numbers do.
    return all(map(str.isdecimal, cells)) and cells == sorted(cells, key=float)
