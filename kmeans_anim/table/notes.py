"""Sentences that tell the user what the reader left out, and what may spoil the result."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.table.cells import is_word, name_in, text_of, words_of
from kmeans_anim.table.columns import Column
from kmeans_anim.table.roles import LONGITUDE
from kmeans_anim.table.table import SourceTable
from kmeans_anim.text import counted, listed, on_lines, quoted

_MAX_BLAMED_COLUMNS = 5
# Longitudes that span more degrees than this lie on both sides of the map's edge.
_WRAPPING_SPAN = 330
# Negative numbers, zero, nines, and the ends of the 16-bit ranges.
_TYPICAL_CODE = re.compile(r"-\d+|0|-?9[9.]*[89]|6553\d|3276\d")
# Any other code must be this many times as far from the rest as they are wide.
_FAR_FOR_ANY_CODE = 10


def skipped_note(
    table: SourceTable, chosen: list[Column], rows: Ints, is_gap: NDArray[np.bool_]
) -> str:
    """List the skipped `rows`, and name the columns to blame. `is_gap` covers the whole table."""
    gap_counts = is_gap[rows].sum(axis=0)
    blamed_count = int(np.count_nonzero(gap_counts))
    worst = np.argsort(-gap_counts, kind="stable")[: min(blamed_count, _MAX_BLAMED_COLUMNS)]
    blamed = [quoted(chosen[index].title) for index in sorted(worst)]
    if blamed_count > len(blamed):
        blamed.append(counted(blamed_count - len(blamed), "other column"))
    note = (
        f"Skipped {counted(len(rows), 'row')} without a number in {' or '.join(blamed)}: "
        f"{on_lines(table.lines[rows].tolist())}"
    )
    for column in chosen:
        cell = column.cells[rows[0]]
        if is_word(cell):
            return f"{note} (line {table.lines[rows[0]]} has {quoted(name_in(cell))})."
    return f"{note}."


def totals_note(table: SourceTable, rows: list[int]) -> str:
    return (
        f"Left out {counted(len(rows), 'row')} of totals or averages: "
        f"{on_lines(table.lines[rows].tolist())}; --keep-totals keeps such rows."
    )


def map_notes(chosen: list[Column], points: Floats) -> Iterator[str]:
    """Say so if neighbours on the globe lie at opposite edges of the map."""
    for column, values in zip(chosen, points.T, strict=True):
        if LONGITUDE.fullmatch(words_of(column.name)) and _WRAPPING_SPAN < np.ptp(values) <= 360:
            yield (
                f"The map is treated as flat, so neighbours at {values.max():g} and "
                f"{values.min():g} in {quoted(column.title)} count as far apart."
            )


def missing_value_notes(columns: Iterable[tuple[str, Floats]]) -> Iterator[str]:
    """Name --missing for each value that looks like a code, given titles and finite values."""
    titles_by_code: dict[float, list[str]] = {}
    for title, values in columns:
        extremes = (float(values.min()), float(values.max())) if len(values) else ()
        for code in extremes:
            if _is_likely_code(code, values):
                titles_by_code.setdefault(code, []).append(quoted(title))
    for code, titles in titles_by_code.items():
        yield (
            f"{text_of(code)} recurs in {listed(titles)}, far from the other values. "
            f"If it stands for a missing value, give --missing {text_of(code)}."
        )


def _is_likely_code(extreme: float, values: Floats) -> bool:
    """Tell whether one like -200, 0 or 999 recurs far from the rest, or alone below zero."""
    if not 1 < np.count_nonzero(values == extreme) < len(values) - 2:
        return False
    rest = values[values != extreme]
    low = float(rest.min())
    high = float(rest.max())
    if not ((low < rest) & (rest < high)).any():
        return False  # The column has only two or three levels.
    gap = max(low - extreme, extreme - high)
    if not _TYPICAL_CODE.fullmatch(text_of(extreme)):
        return gap > _FAR_FOR_ANY_CODE * (high - low)
    is_alone_below_zero = extreme < 0 <= low and gap > 1
    return gap > high - low or is_alone_below_zero
