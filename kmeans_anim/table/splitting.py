"""How the lines of a text divide into cells."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from statistics import mode
from typing import NamedTuple, TypeAlias

from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import (
    UNIT,
    Row,
    count_numbers,
    filled_width,
    is_blank,
    is_comment,
    number_in,
)
from kmeans_anim.table.spaced import aligned_spans, split_spaced

# Each row, with the line on which it starts.
Rows: TypeAlias = Iterator[tuple[int, Row]]

# In order of trust: commas and spaces also occur inside numbers and names.
_DELIMITERS = "\t;|, "
_TRIAL_LINES = 120
_TRIAL_LINE_LENGTH = 2_000
# A delimiter is in the running with this share of the best one's score.
_GOOD_SHARE = 0.6
# Commas are decimal marks if this share of the cells that hold one are numbers.
_DECIMAL_COMMA_SHARE = 0.8
_QUOTED = r'"[^"]*+"'
# R quotes all but plain numbers, dates and words like NA.
_R_LINE = re.compile(rf"{_QUOTED}(?:{_QUOTED}|[\w\s.,;:|+-])*+")


class Grid(NamedTuple):
    """The rows of a file, to be read once, and what its form says about them."""

    rows: Rows
    # Only text has one. A space stands for any run of spaces and tabs.
    delimiter: str = ""
    names: Sequence[str] = ()
    # The columns that the form declares to be categories.
    categories: Sequence[int] = ()
    # In a file of saved points, this many columns come first, and every row is a point.
    point_columns: int = 0
    # The sheet or MATLAB variable that was read, and those that were not.
    sheet: str = ""
    other_sheets: Sequence[str] = ()
    # How NumPy holds cells that are not all text.
    dtype: str = "O"


def split(lines: list[str], delimiter: str, quote: str = '"', escape: str | None = None) -> Rows:
    """Yield the rows in `lines`. A quoted cell may run over several lines."""
    if delimiter == " ":
        spans = aligned_spans(_trial_lines(lines))
        yield from enumerate(map(partial(split_spaced, spans), lines), 1)
        return
    parse = partial(
        csv.reader, delimiter=delimiter, quotechar=quote, escapechar=escape, skipinitialspace=True
    )
    reader = parse(lines)
    line = 1
    cells: Sequence[str]
    try:
        for cells in reader:
            end = reader.line_num
            if end > line:  # A stray quote must not swallow the rows below.
                cells = next(parse([f"{one}\n" for one in lines[line - 1 : end]], strict=True))
            yield line, cells  # type: ignore[misc]  # A list of text is a row.
            line = end + 1
    except csv.Error:
        raise InputError(
            f"Line {line} has a quote that is never closed, or a huge cell. Close or remove it."
        ) from None


class _TrialSplit:
    """Some lines of a text, as one delimiter splits them."""

    def __init__(self, lines: list[str], delimiter: str) -> None:
        self.delimiter = delimiter
        # The rows that hold a number.
        self.rows: list[Row] = []
        # The last line above them that is not blank, which may be the header.
        self.line_above = ""
        if delimiter != " " and delimiter not in "".join(lines):
            return
        for line in lines:
            row = self.cells_of(line)
            if count_numbers(row, most=1) and not is_comment(row):
                self.rows.append(row)
            elif not self.rows and not is_blank(row):
                self.line_above = line

    def cells_of(self, line: str) -> Row:
        """Lines are split one by one, so that no quote spoils the rest."""
        if self.delimiter == " ":
            return split_spaced((), line)
        _, row = next(split([line], self.delimiter))
        return row

    def usual_width(self) -> int:
        return mode(map(len, self.rows)) if self.rows else 0

    def score(self) -> float:
        """Count up to two numbers in each row. A row of an unusual width counts half."""
        width = self.usual_width()
        if width < 2:
            return 0
        return sum(
            count_numbers(row, most=2) / (1 if len(row) == width else 2) for row in self.rows
        )

    def broken_numbers(self) -> int:
        """Count the cells like "5;2", which have digits but are no numbers."""
        with_digits = (cell for cell in chain(*self.rows) if re.search(r"\d", str(cell)))
        return sum(not number_in(cell) for cell in with_digits)


def find_delimiter(lines: list[str], mark: str | None = None) -> str:
    """Return the delimiter that splits the header as it splits the rows, or else the likeliest.

    `mark` is the decimal mark, if the user gave one.
    """
    lines = _trial_lines(lines)
    top = lines[0] if lines else ""
    if _is_one_column(top, lines[1:], mark):
        return ";"
    trials = {delimiter: _TrialSplit(lines, delimiter) for delimiter in _DELIMITERS}
    likeliest = trials[_likeliest(trials, top, mark)]
    for trial in trials.values():
        if _has_header(trial, likeliest):
            return trial.delimiter
    # The cells need not be numbers: "33.9 S" is none, but must not be split at its space.
    for trial in trials.values():
        if _splits_all_alike(trial, likeliest, lines):
            return trial.delimiter
    return likeliest.delimiter


def _splits_all_alike(trial: _TrialSplit, likeliest: _TrialSplit, lines: list[str]) -> bool:
    """Tell whether the first line is a header, and every other has as many cells."""
    if trial.delimiter == " " or not lines:
        return False
    # A title's commas may match the rows' decimal commas by chance.
    if trial.delimiter == "," and (trial.rows or likeliest.delimiter != " "):
        return False
    header = trial.cells_of(lines[0])
    if filled_width(header) < 2 or count_numbers(header + likeliest.cells_of(lines[0])):
        return False
    return all(len(trial.cells_of(line)) == len(header) for line in lines if line.strip())


def has_r_row_names(lines: list[str], delimiter: str) -> bool:
    """R's write.table starts each row with its own quoted name, and has no heading above those."""
    lines = [line for line in _trial_lines(lines) if line]
    if not all(map(_R_LINE.fullmatch, lines)):
        return False
    # Other programs quote every cell, but R leaves numbers bare.
    if not re.search(r"\d", re.sub(_QUOTED, "", "".join(lines))):
        return False
    header, *rows = (row for _, row in split(lines, delimiter))
    if count_numbers(header) or any(filled_width(row) != len(header) + 1 for row in rows):
        return False
    return len({row[0] for row in rows}) == len(rows)


def _trial_lines(lines: list[str]) -> list[str]:
    """Return the first lines, and as many from all over the rest."""
    stride = len(lines) // _TRIAL_LINES + 1
    chosen = lines[:_TRIAL_LINES] + lines[_TRIAL_LINES::stride]
    return [line[:_TRIAL_LINE_LENGTH] for line in chosen]


def _is_one_column(top: str, below: list[str], mark: str | None) -> bool:
    """Lines like 1,5 are one number each if the user says so, or a header like "Рост, см" does."""
    if mark:
        is_one_cell = "," not in top.replace(", ", "") or number_in(top) is not None
        has_decimal_commas = mark == "," and is_one_cell
    else:
        has_decimal_commas = re.fullmatch(rf"[^,]+, (?=..)(?:{UNIT})", top) is not None
    with_commas = [line for line in below if "," in line]
    return has_decimal_commas and bool(with_commas) and all(map(number_in, with_commas))


def _likeliest(trials: dict[str, _TrialSplit], top: str, mark: str | None) -> str:
    """Return the most trusted delimiter of those that make the rows a table of numbers."""
    scores = {delimiter: trial.score() for delimiter, trial in trials.items()}
    enough = _GOOD_SHARE * max(scores.values())
    good = [delimiter for delimiter, score in scores.items() if score and score >= enough]
    if good == [",", " "] and mark != "." and _has_decimal_commas(trials[" "]):
        return " "
    if good == ["\t", " "] and _is_even(trials[" "]) and not _is_even(trials["\t"]):
        return " "  # Runs of tabs line the columns up.
    in_top = [delimiter for delimiter in "\t;" if delimiter in top]
    return [*good, *in_top, ","][0]


def _has_decimal_commas(by_spaces: _TrialSplit) -> bool:
    """Tell whether the rows are like "1,5 2,5"."""
    if not any(count_numbers(row, most=2) == 2 for row in by_spaces.rows):
        return False
    with_commas = [cell for cell in chain(*by_spaces.rows) if "," in str(cell)]
    return count_numbers(with_commas) > _DECIMAL_COMMA_SHARE * len(with_commas)


def _is_even(trial: _TrialSplit) -> bool:
    return len(set(map(filled_width, trial.rows))) == 1


def _has_header(trial: _TrialSplit, likeliest: _TrialSplit) -> bool:
    """Tell whether the line above the numbers is a header that splits as they do."""
    width = trial.usual_width()
    if width < 2 or len(trial.cells_of(trial.line_above)) != width:
        return False
    if trial is likeliest:
        return True
    if {trial.delimiter, likeliest.delimiter} == {"\t", " "}:
        return False  # A tab is a space too, so the header cannot tell them apart.
    if len(trial.rows) < len(likeliest.rows) / 2:
        return False
    is_point = count_numbers(likeliest.cells_of(trial.line_above), most=2) == 2
    return not is_point and not _is_title(trial, likeliest)


def _is_title(trial: _TrialSplit, likeliest: _TrialSplit) -> bool:
    """A title's spaces and commas may match the rows' by chance, but then they break numbers."""
    if trial.delimiter == " ":
        return trial.broken_numbers() > likeliest.broken_numbers()
    is_clean = likeliest.score() > 0 and not likeliest.broken_numbers()
    return is_clean and trial.broken_numbers() > 0
