"""Whether a first row of numbers, such as years or 0, 1, 2, is a header or a point."""

from enum import Enum, auto

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.table.body import TableBody
from kmeans_anim.table.cells import Row, is_word, is_year, name_in, number_in
from kmeans_anim.table.evidence import TOP_RATING

_LONGEST_USUAL_STEP_IN_YEARS = 10
_MOSTLY = 0.8


class FirstRow(Enum):
    HEADER = auto()
    POINT = auto()
    EITHER = auto()


def judge_first_row(rows: list[Row], body: TableBody) -> FirstRow:
    """Judge the first of the rows of numbers. Names are whole numbers that rise or fall."""
    first, *below = rows
    cells = [name_in(cell) for cell in first if number_in(cell)]
    under = np.array([value for row in below for value in body.numbers(row)])
    if not len(under) or not all(map(str.isdecimal, cells)):
        return FirstRow.POINT
    numbers = np.array(cells, float)
    steps = np.diff(numbers)
    if not ((steps > 0).all() or (steps < 0).all()):
        return FirstRow.POINT
    if all(map(is_year, numbers)) and (len(numbers) > 1 or any(map(is_word, first))):
        return _judge_years(numbers, under)
    if len(set(steps)) != 1:
        return FirstRow.POINT
    if _heads_an_index(first, below) or (steps[0] == 1 and _is_out_of_place(first, cells, body)):
        return FirstRow.HEADER
    if _is_pandas_pair(cells, under) or _stands_out(numbers, under):
        return FirstRow.EITHER
    return FirstRow.POINT


def _judge_years(years: Floats, under: Floats) -> FirstRow:
    """Years are names if the numbers `under` them are plainly no years."""
    are_several = len(years) > 1
    are_close = are_several and abs(np.diff(years)).max() <= _LONGEST_USUAL_STEP_IN_YEARS
    if np.mean([*map(is_year, under)]) >= 0.5:
        return FirstRow.EITHER if are_close else FirstRow.POINT
    are_far_from_rest = under.min() > years[0] * 2 or under.max() < years[0] / 2
    if are_close or are_far_from_rest or _have_decimals(under):
        return FirstRow.HEADER
    return FirstRow.EITHER if are_several else FirstRow.POINT


def _is_pandas_pair(cells: list[str], under: Floats) -> bool:
    """pandas calls two unnamed columns 0 and 1. As a point, that would be unlike the rest."""
    return cells == ["0", "1"] and (_have_decimals(under) or under.min() > TOP_RATING)


def _have_decimals(values: Floats) -> bool:
    return bool(np.mean(values % 1 > 0) > _MOSTLY)


def _heads_an_index(first: Row, below: list[Row]) -> bool:
    """Only a header leaves the corner above the rows' names empty."""
    return not name_in(first[0]) and all(name_in(row[0]) for row in below)


def _is_out_of_place(first: Row, number_cells: list[str], body: TableBody) -> bool:
    """Tell whether `first` has a word above numbers, or a number above words."""
    return bool(body.words(first)) or len(number_cells) > len(body.numbers(first))


def _stands_out(numbers: Floats, under: Floats) -> bool:
    """Among small whole numbers, such as ratings, evenly spaced `numbers` are nothing odd."""
    is_next_row_uneven = len(set(np.diff(under[: len(numbers)]))) > 1
    are_ratings = max(numbers.max(), under.max()) <= TOP_RATING and not _have_decimals(under)
    return is_next_row_uneven and not are_ratings
