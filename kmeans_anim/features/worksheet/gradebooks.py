"""The rows of a gradebook that get no sheet: averages, test accounts, and repeats.

A spare sheet does less harm than a missing one, so a row that may be a student is one.
"""

import re
from collections.abc import Sequence

from kmeans_anim.features.worksheet.headings import DIGIT_OR_AT, Cells, has_other_data, mostly
from kmeans_anim.features.worksheet.students import Student, spelling

# What Canvas, Blackboard and Brightspace call the account with which a teacher sees the course.
_TEST_ACCOUNT = re.compile(
    r"student test|test student|тестовый студент|студент тестовый|学生 测试|测试 ?学生"
    r"|.*\b(previewuser|zzdemo)\b.*|demo student|student demo"
)
# These are no students even if their row has been given a number.
_NEVER_A_NAME = re.compile(
    r"((class|course|overall) )?average|points possible|средний балл|平均分"
    r"|(page|seite|página|pagina|страница|стр) \d+ (\w+ )?\d+"
)
# A summary's label has one of these words, and otherwise only those of the next set or numbers.
_SUMMARY_WORDS = {
    "average", "averages", "avg", "median", "total", "totals", "possible", "maximum", "minimum",
    "highest", "lowest", "deviation", "stdev", "stddev", "std", "score", "scores",
    "overall", "students", "среднее", "средний", "средняя", "итого", "итог", "всего", "медиана",
    "максимум", "минимум", "максимальный", "平均", "平均分", "平均值", "平均成绩", "班级平均",
    "班级平均分", "合计", "总计", "总分", "满分", "最高分", "最低分", "中位数", "标准差",
    "总平均", "durchschnitt", "gesamtdurchschnitt", "gruppendurchschnitt", "klassendurchschnitt",
    "notendurchschnitt", "mittelwert", "gesamt", "summe", "moyenne", "possibles", "promedio",
    "posibles",
}  # fmt: skip
_OTHER_LABEL_WORDS = {
    "points", "mark", "marks", "grade", "grades", "class", "course", "section", "group", "grand",
    "standard", "dev", "mean", "max", "min", "number", "of", "the", "балл", "оценка", "по",
    "группе", "классу", "значение", "студентов", "общее", "general", "globale", "générale",
    "classe", "groupe", "grupo", "de", "del", "du", "la", "puntos",
}  # fmt: skip
# Labels that could be somebody's name; the second kind often is.
_RARE_NAMES = {
    "mean", "points", "date", "due date", "sum", "count", "range", "mode", "sd", "out of",
    "weight", "max points", "max marks", "mean grade", "class mean", "дата", "баллы", "сумма",
}  # fmt: skip
_COMMON_NAMES = {"max", "min", "high", "low"}


def non_students(names: Sequence[str], rows: Sequence[Cells], ids: Sequence[int]) -> set[int]:
    """Return the indices of the rows that get no sheet. `ids` are the columns of IDs."""
    labels = [_label(name, row) for name, row in zip(names, rows, strict=True)]
    without_id = [index for index, row in enumerate(rows) if not _has_id(row, ids)]
    found = {index for index, label in enumerate(labels) if _is_nobody(label)}
    summaries = {index for index in without_id if _is_summary(labels[index])}

    # A label that could be a name is one, unless it stands out in a gradebook of full names.
    rare = {index for index in without_id if labels[index] in _RARE_NAMES}
    common = {index for index in without_id if labels[index] in _COMMON_NAMES}
    others = set(range(len(rows))) - found - summaries - rare - common
    has_full_names = mostly(" " in labels[index] for index in others)
    has_ids = mostly(_has_id(rows[index], ids) for index in others)
    if has_full_names and has_other_data(rows):
        summaries |= rare
        summaries |= common if has_ids else _next_to_a_label(common, summaries | common)
    if has_ids:
        summaries |= _titles(summaries, without_id)
    return found | summaries


def _titles(summaries: set[int], without_id: Sequence[int]) -> set[int]:
    """Return the rows above a summary that itself stands above the first ID."""
    top = [index for place, index in enumerate(without_id) if index == place]
    return set(range(max(summaries.intersection(top), default=0)))


def repeated_rows(students: Sequence[Student], ids: Sequence[int]) -> set[int]:
    """Return the rows whose name and IDs have come before, as for a second attempt at a quiz."""
    spelled = [spelling(student.name) for student in students]
    rows = [student.cells for student in students]
    personal = [column for column in ids if _is_personal([row[column] for row in rows], spelled)]
    seen = set()
    repeated = set()
    for index, row in enumerate(rows):
        student = (spelled[index], *(row[column] for column in ids))
        # A cell like "n/a" identifies nobody.
        if student in seen and any(DIGIT_OR_AT.search(row[column]) for column in personal):
            repeated.add(index)
        seen.add(student)
    return repeated


def _is_personal(ids: Sequence[str], names: Sequence[str]) -> bool:
    """Tell whether no two names share an ID, as they would share a course's."""
    pairs = {(cell, name) for cell, name in zip(ids, names, strict=True) if cell}
    return len(pairs) > 1 and len(pairs) == len({cell for cell, _ in pairs})


def _label(name: str, row: Cells) -> str:
    """Return the name's spelling; or the row's, as in "Total, 30", if that is a summary."""
    label = spelling(name)
    first_cell = spelling(row[0])
    if re.search(r"\d", label) and _is_summary(first_cell):
        return first_cell
    return label


def _is_nobody(label: str) -> bool:
    return not label or bool(_TEST_ACCOUNT.fullmatch(label) or _NEVER_A_NAME.fullmatch(label))


def _has_id(row: Cells, ids: Sequence[int]) -> bool:
    cells = (spelling(row[column]) for column in ids)
    return any(cell and not _is_summary(cell) for cell in cells)


def _is_summary(label: str) -> bool:
    words = {word for word in label.split() if not word.isdecimal()}
    return bool(words & _SUMMARY_WORDS) and words <= _SUMMARY_WORDS | _OTHER_LABEL_WORDS


def _next_to_a_label(indices: set[int], labels: set[int]) -> set[int]:
    return {index for index in indices if {index - 1, index + 1} & labels}
