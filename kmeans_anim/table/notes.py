"""Sentences that tell the user what the reader left out, and what may spoil the result."""

import re
from collections.abc import Iterator

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.table.cells import is_word, name_in, text_of, words_of
from kmeans_anim.table.columns import Column
from kmeans_anim.table.roles import LATITUDE, LONGITUDE
from kmeans_anim.table.table import Table
from kmeans_anim.text import counted, listed, on_lines, quoted

_DECIDING_SHARE = 0.95


def spread_note(data: Dataset) -> str | None:
    """Say so if one column's spread decides a clustering that is not standardized."""
    names = [words_of(name) for name in data.columns]
    is_map = any(map(LONGITUDE.fullmatch, names)) and any(map(LATITUDE.fullmatch, names))
    if len(data) < 2 or (is_map and len(names) == 2):
        return None
    variances = np.array([column.var() for column in data.points.T])
    if np.count_nonzero(variances) < 2 or variances.max() < _DECIDING_SHARE * variances.sum():
        return None
    share = min(variances.max() / variances.sum(), 0.999)
    return (
        f"{quoted(data.columns[variances.argmax()])} has {'over ' * int(share == 0.999)}"
        f"{share:.1%} of the variance, so it decides the clusters almost alone; "
        "--standardize gives each column an equal say."
    )


def skipped_notes(
    table: Table, chosen: list[Column], gaps: Ints, totals: list[int]
) -> Iterator[str]:
    if len(gaps):
        cells = (column.cells[gaps[0]] for column in chosen)
        word = next(filter(is_word, cells), "")
        example = f" (line {table.lines[gaps[0]]} has {quoted(name_in(word))})" if word else ""
        titles = " or ".join(quoted(column.title) for column in chosen)
        yield (
            f"Skipped {counted(len(gaps), 'row')} without a number in "
            f"{titles if len(chosen) < 4 else 'one of the columns'}: "
            f"{on_lines(table.lines[gaps].tolist())}{example}."
        )
    if len(totals):
        yield (
            f"Left out {counted(len(totals), 'row')} of totals or averages: "
            f"{on_lines(table.lines[totals].tolist())}; --keep-totals keeps such rows."
        )


def value_notes(chosen: list[Column], points: Floats) -> Iterator[str]:
    codes: dict[float, list[str]] = {}
    for column, values in zip(chosen, points.T, strict=True):
        for code in _likely_codes(values):
            codes.setdefault(code, []).append(quoted(column.title))
        if LONGITUDE.fullmatch(words_of(column.name)) and 330 < np.ptp(values) <= 360:
            yield (
                f"The map is treated as flat, so neighbours at {values.max():g} and "
                f"{values.min():g} in {quoted(column.title)} count as far apart."
            )
    for code, titles in codes.items():
        yield (
            f"{text_of(code)} recurs in {listed(titles)}, far from the other values. "
            f"If it stands for a missing value, give --missing {text_of(code)}."
        )


def _likely_codes(values: Floats) -> Iterator[float]:
    """Yield an extreme like -200, 0 or 999 that recurs far from the rest, or alone below zero."""
    for code in (float(values.min()), float(values.max())):
        if 1 < np.count_nonzero(values == code) < len(values) - 2:
            rest = values[values != code]
            low, high = rest.min(), rest.max()
            gap = max(low - code, code - high)
            is_typical = re.fullmatch(r"-\d+|0|-?9[9.]*[89]|6553\d|3276\d", text_of(code))
            is_far = gap > (1 if is_typical else 10) * (high - low)
            is_alone = is_typical and code < 0 <= low and gap > 1
            if (is_far or is_alone) and ((low < rest) & (rest < high)).any():
                yield code
