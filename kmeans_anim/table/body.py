"""What a table's rows of data look like, and so which rows are something else."""

import re
from statistics import multimode

from kmeans_anim.table.cells import (
    UNIT,
    Cell,
    Row,
    count_numbers,
    is_comment,
    is_word,
    is_year,
    name_in,
    number_in,
)

# "<0.1", "4-" and "1.5 ± 0.1" are no numbers, but neither are they names.
_ANNOTATED = re.compile(r"[<>≤≥~≈]?=? ?[-+−]?[\d.,]+ ?(?:[-*†?+]+|±.*|\+/?-.*|\(.*\))?")
_UNIT = re.compile(rf"{UNIT}|\(.*\)|\[.*\]", re.IGNORECASE)
_TYPICAL_ROWS = 40


class TableBody:
    """The typical rows among a file's first ones, and their columns of numbers."""

    def __init__(self, head: list[Row]) -> None:
        counts = [0 if is_comment(row) else count_numbers(row, most=2) for row in head]
        needed = _numbers_needed(counts)
        typical = [row for row, count in zip(head, counts, strict=True) if count >= needed]
        self.rows = typical[:_TYPICAL_ROWS]
        # How many cells a row usually has, and how many of them are not empty.
        self.width = max(multimode(map(len, self.rows)))
        self.filled = max(multimode(map(_filled_cells, self.rows)))
        self.numeric = [index for index in range(self.width) if self._is_numeric(index)]
        self._numbers_needed = max(1, min(needed, len(self.numeric)))

    def _is_numeric(self, index: int) -> bool:
        """The header may be among the rows, so a number outweighs a word."""
        cells = [row[index] for row in self.rows if index < len(row)]
        return 2 * count_numbers(cells) > sum(map(is_word, cells))

    def _in_numeric_columns(self, row: Row) -> list[Cell]:
        return [row[index] for index in self.numeric if index < len(row)]

    def numbers(self, row: Row) -> list[float]:
        """Return the numbers that `row` has in the numeric columns."""
        return [number.value for number in map(number_in, self._in_numeric_columns(row)) if number]

    def words(self, row: Row) -> list[str]:
        """Return the words that `row` has in the numeric columns."""
        words = [name_in(cell) for cell in self._in_numeric_columns(row) if is_word(cell)]
        return [word for word in words if not _ANNOTATED.fullmatch(word)]

    def is_data(self, row: Row) -> bool:
        count = len(self.numbers(row))
        return count >= max(self._numbers_needed, len(self.words(row))) and not is_comment(row)

    def is_names(self, row: Row, share: float) -> bool:
        """Tell whether `row` names that `share` of the numeric columns, an index aside."""
        if row == ["", "0"]:  # As pandas writes one column.
            return True
        is_title = not count_different(row[1:]) and (self.filled > 1 or is_comment(row))
        if is_title:
            return False
        words = len(self.words(row))
        numbers = sum(not is_year(value) for value in self.numbers(row))
        return words > numbers and words >= share * len(set(self.numeric) - {0})

    def is_units(self, row: Row) -> bool:
        """Tell whether half of the words in `row` are units, or it has only dashes."""
        if set(map(name_in, row)) <= {"-", ""}:
            return True
        words = self.words(row)
        units = [word for word in words if _UNIT.fullmatch(word)]
        return bool(units) and 2 * len(units) >= len(words) and not self.numbers(row)


def _numbers_needed(counts: list[int]) -> int:
    """A row of data has two numbers, unless nearly all have only one, or no row has any."""
    if counts.count(2) > counts.count(1) / 4:
        return 2
    return 1 if any(counts) else 0


def _filled_cells(row: Row) -> int:
    return sum(name_in(cell) != "" for cell in row)


def count_different(row: Row) -> int:
    """Count the different things that `row` holds."""
    return len(set(map(name_in, row)) - {""})
