"""Finds a class list's row of headings, its columns of names and its columns of IDs."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import TypeAlias

from kmeans_anim.features.worksheet.students import spelling

Cells: TypeAlias = Sequence[str]

# The columns that are chosen make the name, and the name decides the problem. So a new heading
# belongs in _MORE_NAME_PARTS, which never displaces a whole name.
_WHOLE_NAMES = {
    "full name", "student name", "students name", "fullname", "фио", "ф и о", "фио студента",
    "фамилия имя", "фамилия имя отчество", "фамилия и имя", "姓名", "学生姓名",
}  # fmt: skip
_NAME_PARTS = {
    "name", "names", "first name", "firstname", "first", "given name", "forename", "last name",
    "lastname", "last", "surname", "family name", "фамилия", "имя", "отчество", "姓", "名",
    "姓氏", "名字",
}  # fmt: skip
_PEOPLE = {"student", "students", "pupil", "студент", "студенты", "ученик", "学生"}
_MORE_NAME_PARTS = {
    "given names", "given name s", "first names", "first name s", "forenames", "forename s",
    "student first name", "student last name", "vorname", "vornamen", "nachname", "familienname",
    "nom", "nom de famille", "prénom", "prenom", "nombre", "apellido", "apellidos", "apellido s",
    "nome", "cognome", "sobrenome", "voornaam", "achternaam", "imię", "nazwisko", "förnamn",
    "efternamn", "tussenvoegsel", "tussenvoegsels", "apellido 1", "apellido 2", "apellido1",
    "apellido2", "primer apellido", "segundo apellido", "apellido paterno", "apellido materno",
}  # fmt: skip
# The headings of IDs, from those that a student knows best.
_IDS = (
    r"(student|sis user|org defined|university) ?(id|number|no)( number)?|id (number|nummer)"
    r"|orgdefinedid|sid|matrikel\w*|matr nr|学号|(.* )?(зач[её]тк\w+|студенческого билета)",
    r"(.* )?id|identifier|perm|(.* )?roll (no|number)",
    r"user ?name|(.* )?login|логин|用户名",
    r"(.* )?e ?mail( .*)?|(.* )?почт[аы]|(电子)?邮箱",
    r"no|nr|number|номер|no п п|序号",
)
_OTHER_HEADINGS = {
    "class", "group", "section", "tutor", "grade", "score", "comment", "comments", "notes",
    "middle", "группа", "класс", "оценка", "班级",
}  # fmt: skip
_ALSO_SURNAMES = {"last", "first", "name", "student", "pupil"}

# Titles may stand above the headings; more of them where the headings are unmistakable.
_TOP_ROWS = 5
MOST_TOP_ROWS = 20
DIGIT_OR_AT = re.compile(r"[\d@]")
_NUMBER_OR_ADDRESS = re.compile(r"#?[A-Za-z]?\d{4,}|[\d.,]+|\S+@\S+")
_LONG_NUMBER_OR_ADDRESS = re.compile(r"#?[A-Za-z]{0,3}\d{5,}|\S+@\S+")


def find_heading_row(rows: Sequence[Cells], first_is_heading: bool) -> int | None:
    """Return the index of the row whose headings show where the names are, if there is one."""
    found = []
    for index, row in enumerate(rows[:MOST_TOP_ROWS]):
        if not name_columns(row):
            continue
        is_sure = known_headings(row) > 1 or (first_is_heading and index == 0)
        if is_sure or (index < _TOP_ROWS and not _could_be_a_student(rows, index)):
            found.append(index)
    return widest_first(rows, found)


def widest_first(rows: Sequence[Cells], candidates: Sequence[int]) -> int | None:
    """Choose a row of headings. A title of one cell, such as "Students", gives way."""
    wide = [index for index in candidates if filled(rows[index]) > 1]
    return next(iter(wide or candidates), None)


def guess_heading_row(rows: Sequence[Cells]) -> int | None:
    """In a table with marks or IDs, the first full row holds headings if it has none of those."""
    index = widest_first(rows, range(min(len(rows), _TOP_ROWS)))
    if index is None or not has_other_data(rows[index + 1 :]):
        return None
    row = rows[index]
    if any(map(_NUMBER_OR_ADDRESS.fullmatch, row)):
        return None
    # "Quiz 1" is a heading too, if it stands beside a known one.
    return index if known_headings(row) or not has_other_data([row]) else None


def name_columns(headings: Cells) -> list[int]:
    """Return the columns that make a student's name, in the order in which they stand."""
    whole = _columns_headed(headings, _WHOLE_NAMES)
    if whole:
        return whole[:1]
    parts = _columns_headed(headings, _NAME_PARTS)
    if len(parts) > 1:
        return parts
    people = _columns_headed(headings, _PEOPLE)
    if people and not parts:
        return people[:1]
    both = sorted(parts + _columns_headed(headings, _MORE_NAME_PARTS))
    # One of those alone, such as Vorname, may be half a name.
    return both if len(both) > 1 else parts


def id_columns(headings: Cells, rows: Sequence[Cells], names: Collection[int]) -> list[int]:
    """Return the columns that identify a student, best first. Marks are never among them."""
    columns = [
        column
        for pattern in _IDS
        for column, heading in enumerate(headings)
        if re.fullmatch(pattern, spelling(heading))
    ]
    for column, cells in enumerate(zip(*rows, strict=True)):
        if mostly(_LONG_NUMBER_OR_ADDRESS.fullmatch(cell) for cell in cells):
            columns.append(column)
    return [column for column in columns if column not in names]


def has_other_data(rows: Sequence[Cells]) -> bool:
    """Tell whether the rows hold marks, numbers or addresses beside the names."""
    return mostly(filled(row) > 1 and DIGIT_OR_AT.search("".join(row)) for row in rows)


def filled(row: Cells) -> int:
    return len([cell for cell in row if cell])


def mostly(facts: Iterable[object]) -> bool:
    """Tell whether there are any `facts`, and at least half of them hold."""
    truths = [bool(fact) for fact in facts]
    return any(truths) and 2 * truths.count(True) >= len(truths)


def _columns_headed(headings: Cells, known: Collection[str]) -> list[int]:
    return [column for column, heading in enumerate(headings) if spelling(heading) in known]


def known_headings(row: Cells) -> int:
    """Count the different cells that are headings in many class lists."""
    known = _WHOLE_NAMES | _NAME_PARTS | _PEOPLE | _MORE_NAME_PARTS | _OTHER_HEADINGS
    headings = {spelling(cell) for cell in row}
    ids = {heading for heading in headings if re.fullmatch("|".join(_IDS), heading)}
    return len((headings & known) | ids)


def _could_be_a_student(rows: Sequence[Cells], index: int) -> bool:
    """Tell whether a row with one known heading may be a student, such as "Last, James"."""
    row = rows[index]
    below = rows[index + 1 :]
    column = name_columns(row)[0]
    word = spelling(row[column])
    if word not in _ALSO_SURNAMES:
        return False
    if has_other_data(below) and not any(map(_NUMBER_OR_ADDRESS.fullmatch, row)):
        return False
    if word not in ("name", "student", "pupil"):
        return True
    if filled(row) == 1:
        return False
    if index > 0:
        return filled(rows[index - 1]) >= filled(row)
    surnames_below = mostly(" " not in other[column] for other in below)
    return word != "name" and surnames_below and not has_other_data(below)
