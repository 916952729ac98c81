"""Students, and how those of one name are told apart."""

import unicodedata
import warnings
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from kmeans_anim.errors import Advice
from kmeans_anim.text import listed, printable, quoted


@dataclass(frozen=True)
class Student:
    # It decides the problem. A repeated name has a number, as in "Wang Wei (2)".
    name: str
    # What the sheet and its file are called: the name, or for namesakes "Wang Wei (20431)".
    label: str
    # The student's row of the class list.
    cells: Sequence[str] = ()


def spelling(name: str) -> str:
    """Return what counts in a name: its words, in lower case. Punctuation counts as a space.

    Changing this would change students' problems.
    """
    characters = unicodedata.normalize("NFKC", name).casefold()
    kept = (each if _is_part_of_word(each) else " " for each in characters)
    return " ".join("".join(kept).split())


def _is_part_of_word(character: str) -> bool:
    """Letters, marks such as the vowel signs of Hindi, and numbers are."""
    return unicodedata.category(character)[0] in "LMN"


def student_called(text: str, cells: Sequence[str] = ()) -> Student:
    name = _tidied(text)
    return Student(name, name, cells)


def _tidied(text: str) -> str:
    return " ".join(printable(unicodedata.normalize("NFC", text)).split())


def told_apart(
    students: Sequence[Student], id_columns: Sequence[int] = (), repeats: Collection[int] = ()
) -> list[Student]:
    """Give each namesake a problem of their own, and a label with their ID or else a number.

    Those at the positions `repeats` are left out. They still count in the numbers, which decide
    the later namesakes' problems.
    """
    result = _numbered(students)
    by_id = []
    by_number = []
    for positions in _namesakes(students, repeats):
        ids = _distinct_ids([students[position] for position in positions], id_columns)
        if not ids:
            by_number += [result[position].label for position in positions[1:]]
            continue
        for position, student_id in zip(positions, ids, strict=True):
            label = f"{students[position].name} ({student_id})"
            result[position] = replace(result[position], label=label)
            by_id.append(label)
    _point_out("Namesakes are told apart by their ID", by_id)
    _point_out("A repeated name gets a number and a sheet of its own", by_number)
    return [student for position, student in enumerate(result) if position not in repeats]


def _numbered(students: Sequence[Student]) -> list[Student]:
    """Add (2), (3) and so on to a name that has come before."""
    result = []
    seen = Counter[str]()
    for student in students:
        name = student.name
        while seen[spelling(name)]:
            seen[spelling(student.name)] += 1
            name = f"{student.name} ({seen[spelling(student.name)]})"
        seen[spelling(name)] = 1
        result.append(Student(name, name, student.cells))
    return result


def _namesakes(students: Sequence[Student], repeats: Collection[int]) -> list[list[int]]:
    """Return the positions of each group of students who share a name."""
    groups = defaultdict(list)
    for position, student in enumerate(students):
        if position not in repeats:
            groups[spelling(student.name)].append(position)
    return [positions for positions in groups.values() if len(positions) > 1]


def _distinct_ids(namesakes: Sequence[Student], id_columns: Sequence[int]) -> list[str]:
    """Return their cells in the first of `id_columns` that tells them all apart, if any does."""
    for column in id_columns:
        # Brightspace writes # before every ID.
        ids = [_tidied(student.cells[column]).removeprefix("#") for student in namesakes]
        if all(ids) and len(set(ids)) == len(ids):
            return ids
    return []


def _point_out(what: str, labels: Sequence[str]) -> None:
    if labels:
        advice = "Keep the list's order, which decides who gets which problem."
        warnings.warn(f"{what}: {listed(map(quoted, labels))}. {advice}", Advice, stacklevel=1)
