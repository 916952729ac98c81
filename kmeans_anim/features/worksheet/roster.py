"""Reads a class list: a name on each line, or a table such as a gradebook's export."""

import os
import re
import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from kmeans_anim.data.lookup import find_columns
from kmeans_anim.errors import Advice, InputError
from kmeans_anim.features.worksheet import headings
from kmeans_anim.features.worksheet.exercise import MAX_SHEETS
from kmeans_anim.features.worksheet.gradebooks import non_students, repeated_rows
from kmeans_anim.features.worksheet.headings import Cells
from kmeans_anim.features.worksheet.students import Student, spelling, student_called, told_apart
from kmeans_anim.options import as_list
from kmeans_anim.table.cells import name_in, text_of
from kmeans_anim.table.sources import open_content, source_of, take_sep_line
from kmeans_anim.table.splitting import split
from kmeans_anim.text import counted, listed, quoted

# A column's heading or its position from 1, or several of them.
NameColumns: TypeAlias = str | int | Sequence[str | int]

# A list of this many rows is refused unread; it leaves room for titles and summaries.
_MOST_ROWS = 2 * MAX_SHEETS
_NO_STUDENT = "without a student's name"
_REPEATED = "with an earlier row's name and ID"


class Roster(NamedTuple):
    """A class."""

    students: Sequence[Student]
    # One for each of a student's cells; none if the list holds only names.
    headings: Sequence[str] = ()
    delimiter: str = ","
    # The file that the names came from, which no output may replace.
    source: str | None = None


def roster_of_names(names: Iterable[object]) -> Roster:
    """Make a student of every name. None and NaN are gaps."""
    texts = (str(name) for name in names if name is not None and text_of(name))
    students = [student_called(text) for text in texts if spelling(text)]
    _check_count(len(students))
    return Roster(told_apart(students))


def roster_of_frame(frame: Any, names: NameColumns | None) -> Roster:
    """Read a pandas data frame as if it were a file."""
    cells = frame.astype(object).where(frame.notna(), "").to_numpy().tolist()
    rows = [[name_in(cell) for cell in row] for row in [list(frame.columns), *cells]]
    return _roster_of_rows(dict(enumerate(rows, 1)), names, header=True)


def read_roster(
    file: str | os.PathLike[str],
    *,
    names: NameColumns | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    header: bool | None = None,
) -> Roster:
    """Read a text file or a workbook. `names` says where the names are, if no heading does."""
    path = os.fspath(file)
    content = open_content(path, encoding, sheet)
    delimiter = ","
    if isinstance(content, str):
        lines = content.split("\n")
        named = take_sep_line(lines)
        delimiter = named or _delimiter(lines)
        numbered_rows = split(lines, delimiter)
    else:
        numbered_rows = content.rows
    rows = {line: [name_in(cell) for cell in row] for line, row in numbered_rows}
    roster = _roster_of_rows(rows, names, header)
    return roster._replace(delimiter=delimiter, source=source_of(path))


def _delimiter(lines: Sequence[str]) -> str:
    """Return a tab or a semicolon if half the lines have it, or else a comma."""
    for mark in "\t;":
        if headings.mostly(mark in line for line in lines if line):
            return mark
    return ","


def _roster_of_rows(
    rows_by_line: dict[int, list[str]], wanted: NameColumns | None, header: bool | None
) -> Roster:
    """Find the students in a table, and say which rows were left out."""
    lines = [line for line, row in rows_by_line.items() if any(row)]
    if not lines or len(lines) > _MOST_ROWS:
        raise _wrong_count(len(lines))
    rows = _of_one_width([rows_by_line[line] for line in lines])
    heading_row = _heading_row(rows, wanted, header)
    titles = [] if heading_row is None else rows[heading_row]
    first = 0 if heading_row is None else heading_row + 1
    body = rows[first:]
    if not body:
        raise _wrong_count(0)

    columns = _name_columns(titles, body, wanted)
    names = [_name_in_row(row, columns) for row in body]
    ids = headings.id_columns(titles, body, columns) if columns else []
    unwanted = non_students(names, body, ids)
    # Lists that were pasted together repeat their headings.
    unwanted |= {index for index, row in enumerate(body) if row == titles}
    kept = [index for index in range(len(body)) if index not in unwanted]
    students = [student_called(names[index], body[index] if columns else ()) for index in kept]
    repeats = repeated_rows(students, ids)
    _check_count(len(students) - len(repeats))

    nobody = [*range(heading_row or 0), *sorted(first + index for index in unwanted)]
    repeated = sorted(first + kept[place] for place in repeats)
    for left_out, reason in ((nobody, _NO_STUDENT), (repeated, _REPEATED)):
        _point_out_left_out({lines[index]: rows[index] for index in left_out}, columns, reason)
    if not columns:
        return Roster(told_apart(students))
    titles = titles or [f"column {n}" for n in range(1, len(rows[0]) + 1)]
    return Roster(told_apart(students, ids, repeats), titles)


def _name_in_row(row: Cells, columns: Sequence[int]) -> str:
    """Without `columns`, the whole row is a name, such as "Lee, Ann"."""
    if columns:
        return " ".join(row[column] for column in columns).strip()
    return ", ".join(filter(None, row))


def _of_one_width(rows: Sequence[list[str]]) -> list[Cells]:
    width = max(column + 1 for row in rows for column, cell in enumerate(row) if cell)
    return [row[:width] + [""] * (width - len(row)) for row in rows]


def _heading_row(
    rows: Sequence[Cells], wanted: NameColumns | None, header: bool | None
) -> int | None:
    if header is False:
        return None
    if wanted is not None and not _are_positions(wanted):
        return _row_with_headings(rows, wanted)
    index = headings.find_heading_row(rows, first_is_heading=bool(header))
    if index is None and (wanted is not None or header):
        index = headings.guess_heading_row(rows)
        if index is not None and not header and not headings.known_headings(rows[index]):
            row = quoted(_name_in_row(rows[index], ()))
            note = f"{row} is taken for headings; if it is a student, give --no-header."
            warnings.warn(note, Advice, stacklevel=1)
    if index is None and header:
        return 0
    return index


def _are_positions(wanted: NameColumns) -> bool:
    return all(re.fullmatch(r"[\d,\s-]+", str(item)) for item in as_list(wanted))


def _row_with_headings(rows: Sequence[Cells], wanted: NameColumns) -> int:
    """Return the row that has the `wanted` headings, or else the likeliest, for the error."""
    top = range(min(len(rows), headings.MOST_TOP_ROWS))
    found = []
    for index in top:
        with suppress(InputError):
            find_columns(wanted, rows[index], "--names")
            found.append(index)
    return headings.widest_first(rows, found or top) or 0


def _name_columns(titles: Cells, rows: Sequence[Cells], wanted: NameColumns | None) -> list[int]:
    """Return the columns that make a name; none if each whole row is one, as in "Lee, Ann"."""
    if wanted is not None:
        positions = [str(column + 1) for column in range(len(rows[0]))]
        return find_columns(wanted, titles or positions, "--names")
    # Under one heading, a comma is part of the name.
    if headings.filled(titles) == 1 and _hold_two_names(rows):
        return []
    columns = headings.name_columns(titles)
    _check_one_list(titles, columns)
    if not columns and headings.has_other_data(rows):
        likeliest = filter(None, rows[headings.guess_heading_row(rows) or 0])
        raise InputError(
            "Cannot tell which column of the --students file holds the names; "
            f"give --names a position, or one of {listed(map(quoted, likeliest))}. "
            "Join two like --names 2,3. Or put the heading Name above them."
        )
    return columns


def _check_one_list(titles: Cells, name_columns: Sequence[int]) -> None:
    spelled = [spelling(title) for title in titles]
    for column in name_columns:
        if spelled.count(spelled[column]) > 1:
            raise InputError(
                f"The --students file has {quoted(titles[column])} over more than one column. "
                "If lists stand side by side, put one below the other; "
                "if not, give --names the position of the names."
            )


def _hold_two_names(rows: Sequence[Cells]) -> bool:
    has_two_cells = headings.mostly(headings.filled(row) > 1 for row in rows)
    return has_two_cells and not headings.has_other_data(rows)


def _check_count(count: int) -> None:
    if not 0 < count <= MAX_SHEETS:
        raise _wrong_count(count)


def _wrong_count(count: int) -> InputError:
    if count == 0:
        return InputError("--students has no names; put one on each line.")
    return InputError(f"--students has more than {MAX_SHEETS:,} names; split the list.")


def _point_out_left_out(
    rows_by_line: dict[int, Cells], name_columns: Sequence[int], reason: str
) -> None:
    if not rows_by_line:
        return
    described = []
    for line, row in rows_by_line.items():
        name = _name_in_row(row, name_columns)
        text = name if spelling(name) else _name_in_row(row, ())
        described.append(f"{quoted(text)} (line {line})")
    rows = counted(len(described), "row")
    note = f"Left out {rows} {reason}: {listed(described)}."
    warnings.warn(note, Advice, stacklevel=1)
