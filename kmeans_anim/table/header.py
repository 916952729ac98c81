"""The header is the last row of words above the numbers. Titles and comments may precede it."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from kmeans_anim.errors import InputError
from kmeans_anim.table.body import TableBody, count_different
from kmeans_anim.table.cells import Row, is_comment, is_word, name_in, number_in
from kmeans_anim.table.numeric_header import FirstRow, judge_first_row
from kmeans_anim.text import on_lines, quoted


class Header(NamedTuple):
    names: Sequence[str]  # One for each column, empty where the file gives none.
    height: int = 0  # How many rows stand above the table's body.
    units: Row | None = None
    notes: Sequence[str] = ()


def find_header(rows_by_line: dict[int, Row], delimiter: str, has_header: bool | None) -> Header:
    """Find the header in a file's first rows. `has_header` is what the user said, if anything."""
    return _HeaderSearch(rows_by_line, delimiter, has_header).header()


class _HeaderSearch:
    """A file's first rows that are not blank. They go by their index, and not by their line."""

    def __init__(
        self, rows_by_line: dict[int, Row], delimiter: str, has_header: bool | None
    ) -> None:
        self.delimiter = delimiter
        self.has_header = has_header
        self.lines = list(rows_by_line)
        self.rows = list(rows_by_line.values())
        self.body = TableBody(self.rows)
        self.data_rows = [at for at, row in enumerate(self.rows) if self.body.is_data(row)]
        self.as_names = [_as_names(row, self.body.width, delimiter) for row in self.rows]

    def header(self) -> Header:
        if not self.data_rows:
            height = 0 if self.has_header is False else 1
            return Header(_column_names(self.rows[0], self.body, self.delimiter), height)
        if self.has_header is False:
            return self._no_header()
        first_data = self.data_rows[0]
        at = self._last_row_of_names()
        if self.has_header and at is None:
            return self._header_at(first_data)
        if not self._is_plainly_header(at) and self._first_numbers_are_names():
            line = self.lines[first_data]
            note = f"Took line {line} as column names; --no-header reads it as a point."
            return self._header_at(first_data, [] if self.has_header else [note])
        return self._no_header() if at is None else self._header_at(at)

    def _last_row_of_names(self) -> int | None:
        """Return the last row of names above the numbers, units and subheadings aside."""
        rows = self.as_names
        found = [at for at in range(self.data_rows[0]) if self.body.is_names(rows[at], share=0.5)]
        if not any(self.body.is_names(rows[at], share=1) for at in found):
            found += self._names_below_details()
        if not found:
            return None
        last = found[-1]
        if last - 1 not in found:
            return last
        above = count_different(rows[last - 1])
        is_subheading = count_different(rows[last]) < above <= self.body.width
        return last - 1 if is_subheading or self.body.is_units(rows[last]) else last

    def _names_below_details(self) -> list[int]:
        """An export's details, above the header, can look like a row or two of data."""
        most_details = min(2, len(self.data_rows) // 2)
        found = []
        for at in range(self.data_rows[0], self.data_rows[most_details]):
            row = self.as_names[at]
            if count_different(row) > 1 and all(map(is_word, row)) and self.body.is_names(row, 1):
                found.append(at)
        return found

    def _is_plainly_header(self, at: int | None) -> bool:
        """Tell whether that row has a name for every column, and no other row follows it."""
        if at is None or at < self.data_rows[0] - 1:
            return False
        return count_different(self.as_names[at]) >= self.body.filled

    def _first_numbers_are_names(self) -> bool:
        first_row = judge_first_row([self.rows[at] for at in self.data_rows], self.body)
        if first_row is FirstRow.EITHER and not self.has_header:
            raise InputError(
                f"Line {self.lines[self.data_rows[0]]} could be column names or a point. "
                "Say which with --header or --no-header."
            )
        return first_row is not FirstRow.POINT

    def _header_at(self, at: int, notes: Sequence[str] = ()) -> Header:
        names = _column_names(self.as_names[at], self.body, self.delimiter)
        notes = [*self._notes_on_rows_above(at), *notes]
        below = at + 1
        if below < len(self.rows) and self.body.is_units(self.as_names[below]):
            notes.append(f"Took line {self.lines[below]} as units.")
            return Header(names, below + 1, self.as_names[below], notes)
        return Header(names, below, None, notes)

    def _no_header(self) -> Header:
        top = self.data_rows[0]
        while top > 0 and self._is_data_with_gaps(self.as_names[top - 1]):
            top -= 1
        if self.has_header is None and self.delimiter == ",":
            self._check_numbers_with_units(top)
            if top > 0:
                self._check_decimal_commas(top)
        return Header([""] * self.body.width, top, None, self._notes_on_rows_above(top))

    def _is_data_with_gaps(self, row: Row) -> bool:
        if len(row) != self.body.width:
            return False
        if self.body.numbers(row):
            return True
        return not self.body.words(row) and count_different(row) > 1

    def _check_numbers_with_units(self, top: int) -> None:
        """Stop if every row is like 71,5 kg."""
        rejoined = self._rejoined_rows()
        are_split = all(len(row) > 1 for row in self.body.rows)
        if are_split and all(number and number.unit for number in map(number_in, rejoined)):
            raise InputError(
                f"Line {self.lines[top]} has {quoted(rejoined[0])}, which could be one number or "
                "two. For a decimal comma, give --decimal comma; for two columns, --no-header."
            )

    def _rejoined_rows(self) -> list[str]:
        return [",".join(map(name_in, row)) for row in self.body.rows]

    def _check_decimal_commas(self, top: int) -> None:
        """Stop if one name stands directly above rows like 1,5."""
        above = self.rows[top - 1]
        line = self.lines[top - 1]
        if line + 1 != self.lines[top] or len(above) != 1 or is_comment(above):
            return
        rejoined = self._rejoined_rows()
        if all(map(number_in, rejoined)):
            raise InputError(
                f"Line {line} names one column, so {rejoined[0]} may be one number. If so, give "
                "--decimal comma; if that line is a title, give --no-header."
            )

    def _notes_on_rows_above(self, at: int) -> list[str]:
        return [f"Passed over {on_lines(self.lines[:at])}, above the table."] if at else []


def _as_names(row: Row, width: int, delimiter: str) -> Row:
    """Return `row` as it would serve for a header, or only its first cell if it is a title."""
    if delimiter == " " and len(row) > width:
        row = _with_units_joined(row)
    if is_comment(row):
        return _uncommented(row, width)
    # R writes no name for its first column.
    if delimiter == " " and len(row) not in (width, width - 1):
        return row[:1]
    return row


def _with_units_joined(row: Row) -> Row:
    """Between spaces, a unit in brackets belongs to the name before it."""
    one_on_each_line = "\n".join(map(name_in, row))
    return [*re.sub(r"\n(?=[(\[])", " ", one_on_each_line).split("\n")]


def _uncommented(row: Row, width: int) -> Row:
    """numpy.savetxt writes its header as a comment."""
    if any(map(number_in, row)):
        return row[:1]
    first = name_in(row[0]).lstrip("#/% ")
    names = [first, *row[1:]] if first else row[1:]
    if len(names) == width:
        return names
    return row if len(row) == width else row[:1]


def _column_names(row: Row, body: TableBody, delimiter: str) -> list[str]:
    names = [*map(name_in, row)]
    are_enough = not any(count_different(below[len(names) :]) for below in body.rows)
    if are_enough:
        return names + [""] * (body.width - len(names))
    if delimiter == "," and _may_have_bare_commas(body):
        return names
    if len(names) == body.width - 1 and _starts_with_row_names(body):
        return ["", *names]
    return names


def _may_have_bare_commas(body: TableBody) -> bool:
    """Tell whether a comma in a cell, as in $52,000, may be why the rows outrun the header."""
    first = name_in(body.rows[0][0])
    if first.isdecimal() and first != "1":  # R numbers its rows from 1.
        return True
    numbers = [number for row in body.rows for number in map(number_in, row) if number]
    has_points = any(number.mark == "." for number in numbers)
    return all(_has_split_number(row, has_points) for row in body.rows if len(row) == body.width)


def _has_split_number(row: Row, has_points: bool) -> bool:
    """In a table with decimal points, a comma can only have separated thousands."""
    joined = (number_in(f"{left},{right}") for left, right in pairwise(row) if left and right)
    numbers = filter(None, joined)
    return any(not has_points or number.mark == "." or number.thousands for number in numbers)


def _starts_with_row_names(body: TableBody) -> bool:
    """R writes no header cell for its row names. A split "1,5" looks alike, but does not rise."""
    firsts = [name_in(row[0]) for row in body.rows]
    if len(set(firsts)) < len(firsts):
        return False
    are_rising = all(map(str.isdecimal, firsts)) and firsts == sorted(firsts, key=float)
    return are_rising or 0 not in body.numeric
