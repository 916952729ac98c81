"""The header is the last row of words above the numbers. Titles and comments may precede it."""

import re
from collections.abc import Sequence
from statistics import multimode
from typing import NamedTuple

import numpy as np

from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import UNIT, Row, is_comment, is_word, is_year, name_in, number_in
from kmeans_anim.text import on_lines

# "<0.1", "4-" and "1.5 ± 0.1" are no numbers, but neither are they names.
_ANNOTATED = re.compile(r"[<>≤≥~≈]?=? ?[-+−]?[\d.,]+ ?(?:[-*†?+]+|±.*|\+/?-.*|\(.*\))?")
_UNIT = re.compile(rf"{UNIT}|\(.*\)|\[.*\]", re.I)


class Header(NamedTuple):
    names: Sequence[str]  # One for each column, empty where the file gives none.
    height: int = 0  # How many rows stand above the table's body.
    units: Row | None = None
    notes: Sequence[str] = ()


class _Shape:
    """What the first rows of data look like: they have two numbers, unless most have only one."""

    def __init__(self, head: list[Row]) -> None:
        numbers = ([] if is_comment(row) else [*filter(None, map(number_in, row))] for row in head)
        counts = [min(2, len(found)) for found in numbers]
        enough = 2 if counts.count(2) > counts.count(1) / 4 else min(1, max(counts))
        self.rows = [row for row, count in zip(head, counts, strict=True) if count >= enough][:40]
        self.width = max(multimode(map(len, self.rows)))
        self.filled = max(multimode(sum(map(bool, map(name_in, row))) for row in self.rows))
        columns = ([row[at] for row in self.rows if at < len(row)] for at in range(self.width))
        votes = [sum(2 if number_in(cell) else -is_word(cell) for cell in one) for one in columns]
        self.numeric = [index for index, vote in enumerate(votes) if vote > 0]
        self.enough = max(1, min(enough, len(self.numeric)))

    def numbers(self, row: Row) -> list[float]:
        """Return the numbers that `row` has in the numeric columns."""
        return [one.value for at in self.numeric if at < len(row) and (one := number_in(row[at]))]

    def words(self, row: Row) -> list[str]:
        """Return the words that `row` has in the numeric columns."""
        words = (name_in(row[at]) for at in self.numeric if at < len(row) and is_word(row[at]))
        return [word for word in words if not _ANNOTATED.fullmatch(word)]

    def is_data(self, row: Row) -> bool:
        count = len(self.numbers(row))
        return count >= max(self.enough, len(self.words(row))) and not is_comment(row)

    def is_names(self, row: Row, share: float) -> bool:
        """It is no title, and names that `share` of the numeric columns, an index aside."""
        words, numbers = len(self.words(row)), sum(not is_year(one) for one in self.numbers(row))
        is_title = not _size(row[1:]) and (self.filled > 1 or is_comment(row))
        is_wordy = words > numbers and words >= share * len(set(self.numeric) - {0})
        return (is_wordy and not is_title) or row == ["", "0"]  # As pandas writes one column.

    def is_units(self, row: Row) -> bool:
        words = self.words(row)
        is_known = len([*filter(_UNIT.fullmatch, words)]) >= max(len(words) / 2, 1)
        return (is_known and not self.numbers(row)) or set(map(name_in, row)) <= {"-", ""}


def find_header(by_line: dict[int, Row], delimiter: str, given: bool | None) -> Header:
    """Find the header in a file's first rows; `given` says whether it has one."""
    lines, shape = list(by_line), _Shape(head := list(by_line.values()))
    if not (data := [at for at, row in enumerate(head) if shape.is_data(row)]):
        return Header(_names(head[0], shape), int(given is not False))
    rows, top, notes = [_as_names(row, shape, delimiter) for row in head], data[0], []
    at = None if given is False else _last_names(rows, data, shape)
    is_open = given is not False and (at is None or at < top - 1 or _size(rows[at]) < shape.filled)
    if (given and at is None) or (is_open and _are_names(lines[top], head[top:], shape, given)):
        at = top
        if not given:
            notes.append(f"Took line {lines[at]} as column names; --no-header reads it as a point.")
    while at is None and top and len(above := rows[top - 1]) == shape.width:
        if not shape.numbers(above) and (shape.words(above) or _size(above) < 2):
            break
        top -= 1  # That is a row of the table, with gaps.
    if above_table := lines[: top if at is None else at]:
        notes.insert(0, f"Passed over {on_lines(above_table)}, above the table.")
    if at is None:
        if given is None and delimiter == "," and lines[top - 1] + 1 == lines[top]:
            _check_commas(lines[top - 1], head[top - 1], shape)
        return Header([""] * shape.width, top, None, notes)
    units = next(filter(shape.is_units, rows[at + 1 : at + 2]), None)
    notes += [f"Took line {lines[at + 1]} as units."] if units else []
    return Header(_names(rows[at], shape), at + 1 + bool(units), units, notes)


def _size(row: Row) -> int:
    return len(set(map(name_in, row)) - {""})


def _as_names(row: Row, shape: _Shape, delimiter: str) -> Row:
    """Return `row` as it would serve for a header: numpy.savetxt writes one as a comment."""
    if delimiter == " " and len(row) > shape.width:  # A unit in brackets belongs to its name.
        row = [*re.sub(r"\n(?=[(\[])", " ", "\n".join(map(name_in, row))).split("\n")]
    if is_comment(row):
        names = [*filter(None, [name_in(row[0]).lstrip("#/% ")]), *row[1:]]
        is_fit = shape.width in (len(row), len(names)) and not any(map(number_in, row))
        return (names if len(names) == shape.width else row) if is_fit else row[:1]
    return row[:1] if delimiter == " " and not 0 <= shape.width - len(row) <= 1 else row


def _last_names(rows: list[Row], data: list[int], shape: _Shape) -> int | None:
    """Return the index of the last row of names above the numbers, units and subheads aside."""
    found = [at for at in range(data[0]) if shape.is_names(rows[at], 0.5)]
    if not any(shape.is_names(rows[at], 1) for at in found):
        # An export's details, above the header, can look like a row or two of data.
        late = (at for at in range(data[0], data[min(2, len(data) // 2)]) if _size(rows[at]) > 1)
        found += [at for at in late if shape.is_names(rows[at], 1) and all(map(is_word, rows[at]))]
    if found and (at := found[-1]) - 1 in found:
        is_subhead = _size(rows[at]) < _size(rows[at - 1]) <= shape.width
        return at - (is_subhead or shape.is_units(rows[at]))
    return max(found, default=None)


def _are_names(line: int, rows: list[Row], shape: _Shape, given: bool | None) -> bool:
    """Tell whether the numbers in the first of `rows`, such as years or 0, 1, 2, are names."""
    row, *below = filter(shape.is_data, rows)
    cells = [name_in(cell) for cell in row if number_in(cell)]
    under = np.array([value for other in below for value in shape.numbers(other)])
    if not len(under) or not all(map(str.isdecimal, cells)):
        return False
    labels, is_fine = np.array(cells, float), np.mean(under % 1 > 0) > 0.8
    if (steps := set(np.diff(labels))) and min(steps) <= 0 <= max(steps):
        return False
    if all(map(is_year, labels)) and (steps or any(map(is_word, row))):
        is_close = steps and max(map(abs, steps)) <= 10
        is_unlike = np.mean([*map(is_year, under)]) < 0.5
        is_apart = is_fine or under.min() > labels[0] * 2 or under.max() < labels[0] / 2
        is_sure, is_likely = is_unlike and (is_close or is_apart), is_close or (is_unlike and steps)
    else:  # Among small whole numbers, such as ratings, a row like 1, 2, 3 is nothing odd.
        has_index = not name_in(row[0]) and all(name_in(other[0]) for other in below)
        is_mixed = shape.words(row) or len(cells) > len(shape.numbers(row))
        is_next_uneven = len(set(np.diff(under[: len(cells)]))) > 1
        is_odd = is_next_uneven and (is_fine or max(*labels, *under) > 10)
        is_pair = cells == ["0", "1"] and is_fine and len(below) > 4
        is_sure = len(steps) == 1 and (has_index or (is_mixed and steps == {1}))
        is_likely = len(steps) == 1 and (is_odd or is_pair)
    if is_likely and not is_sure and not given:
        fix = "Say which with --header or --no-header."
        raise InputError(f"Line {line} could be column names or a point. {fix}")
    return bool(is_sure or is_likely)


def _names(row: Row, shape: _Shape) -> list[str]:
    """R writes no header cell for its row names. A split "1,5" looks alike, but does not rise."""
    names, firsts = [*map(name_in, row)], [name_in(row[0]) for row in shape.rows]
    if not any(_size(row[len(names) :]) for row in shape.rows):
        return names + [""] * (shape.width - len(names))
    are_rising = all(map(str.isdecimal, firsts)) and firsts == sorted(firsts, key=float)
    are_row_names = len(set(firsts)) == len(firsts) and (are_rising or 0 not in shape.numeric)
    return ["", *names] if are_row_names and len(names) == shape.width - 1 else names


def _check_commas(line: int, row: Row, shape: _Shape) -> None:
    spellings = [",".join(map(name_in, row)) for row in shape.rows]
    if len(row) == 1 and not is_comment(row) and all(map(number_in, spellings)):
        raise InputError(
            f"Line {line} names one column, so {spellings[0]} may be one number. If so, give "
            "--decimal comma; if that line is a title, give --no-header."
        )
