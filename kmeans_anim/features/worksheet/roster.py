"""A class list, as a plain list of names or as a table with a heading row."""

import os
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from kmeans_anim.data.lookup import find_name
from kmeans_anim.errors import Advice, InputError
from kmeans_anim.features.worksheet.exercise import MAX_SHEETS
from kmeans_anim.table.cells import name_in
from kmeans_anim.table.sources import open_content
from kmeans_anim.table.splitting import Rows, split
from kmeans_anim.text import listed, printable, quoted

# The headings that mark names, surest first. The columns of the second kind make a name together.
_WHOLE = (
    "full name", "student name", "students name", "fullname", "фио", "ф и о", "фио студента",
    "фамилия имя", "фамилия имя отчество", "фамилия и имя", "姓名", "学生姓名",
)  # fmt: skip
_PARTS = (
    "name", "names", "first name", "firstname", "first", "given name", "forename", "last name",
    "lastname", "last", "surname", "family name", "фамилия", "имя", "отчество", "姓", "名",
    "姓氏", "名字",
)  # fmt: skip
_PEOPLE = ("student", "students", "pupil", "студент", "студенты", "ученик", "学生")
# Marks, numbers and addresses.
_NO_NAME = re.compile(r"[\d@]")
# A title may stand above the headings.
_HEADING_ROWS = 5


class Roster(NamedTuple):
    names: list[str]
    # The file that the names came from, which no output may replace.
    source: str | None = None


def spelling(name: str) -> str:
    """What counts in a name: not its letter case, spacing or punctuation."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in letters)
    return " ".join("".join(kept).split())


def as_roster(students: Roster | str | os.PathLike[str] | Iterable[str]) -> Roster:
    if isinstance(students, Roster):
        return students
    if isinstance(students, str | os.PathLike):
        return read_roster(students)
    if not isinstance(students, Iterable):
        raise InputError("students takes names, or a file of them; for a number, use count.")
    return Roster(_distinct(map(str, students)))


def read_roster(
    file: str | os.PathLike[str],
    *,
    names: str | int | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    header: bool | None = None,
) -> Roster:
    """`names` is their column, where its heading does not show that."""
    path = os.fspath(file)
    content = open_content(path, encoding, sheet)
    numbered = _split(content.split("\n")) if isinstance(content, str) else content.rows
    cells = ([*map(name_in, row)] for _, row in numbered)
    rows = [*filter(any, cells)]
    source = path if path == "-" else str(Path(path).absolute())
    return Roster(_distinct(_names(rows, names, header) if rows else ()), source)


def _split(lines: list[str]) -> Rows:
    """Cut at tabs or semicolons if half the lines have them, or else at commas."""
    half = sum(map(bool, lines)) / 2
    usual = (mark for mark in "\t;" if sum(mark in line for line in lines) >= half)
    return split(lines, next(usual, ","))


def _names(rows: Sequence[list[str]], wanted: str | int | None, header: bool | None) -> list[str]:
    """The names are under their headings. Without any, each row is a name."""
    top = [] if header is False else rows[:_HEADING_ROWS]
    found = [
        (index, columns) for index, row in enumerate(top) if (columns := _columns(row, wanted))
    ]
    if found:
        # A title of one cell, such as "Students", gives way to a row of headings.
        index, columns = max(found, key=lambda each: sum(map(bool, rows[each[0]])) > 1)
        rows = rows[index + 1 :]
    elif wanted is not None:
        columns = [find_name("--names", wanted, rows[0], "column")]
        if header is None:
            header = _has_other_data(rows[1:]) and not _has_other_data(rows[:1])
        rows = rows[header:]
    elif _has_other_data(rows):
        raise InputError(
            "Cannot tell which column of the --students file holds the names; "
            f"give --names a position, or one of {listed(map(quoted, rows[0]))}."
        )
    else:
        return [", ".join(filter(None, row)) for row in rows[bool(header) :]]
    return [" ".join(row[column] for column in columns if column < len(row)) for row in rows]


def _columns(row: list[str], wanted: str | int | None) -> list[int]:
    """The columns of names, if `row` holds their headings."""
    headings = [*map(spelling, row)]
    if wanted is None or str(wanted).isdecimal():
        kinds: Sequence[Sequence[str]] = (_WHOLE, _PARTS, _PEOPLE)
    else:
        kinds = ([spelling(str(wanted))],)
    for kind in kinds:
        if columns := [index for index, heading in enumerate(headings) if heading in kind]:
            if wanted is not None:
                return [find_name("--names", wanted, row, "column")]
            return columns if kind is _PARTS else columns[:1]
    return []


def _has_other_data(rows: Sequence[list[str]]) -> bool:
    mixed = [row for row in rows if sum(map(bool, row)) > 1 and _NO_NAME.search("".join(row))]
    return len(mixed) * 2 >= len(rows) > 0


def _distinct(given: Iterable[str]) -> list[str]:
    """Tidy the names, and number a repeated one, as it may be another student's."""
    names, seen, repeated = [], Counter[str](), []
    for text in filter(spelling, given):
        name = written = " ".join(printable(unicodedata.normalize("NFC", text)).split())
        while seen[spelling(name)]:
            seen[spelling(written)] += 1
            name = f"{written} ({seen[spelling(written)]})"
        seen[spelling(name)] = 1
        names.append(name)
        repeated += [quoted(name)] if name != written else []
        if len(names) > MAX_SHEETS:
            raise InputError(f"--students has more than {MAX_SHEETS:,} names; split the list.")
    if not names:
        raise InputError("--students has no names; put one on each line.")
    if repeated:
        note = f"A repeated name gets a number and a sheet of its own: {listed(repeated)}."
        warnings.warn(note, Advice, stacklevel=1)
    return names
