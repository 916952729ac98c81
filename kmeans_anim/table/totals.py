"""Rows that sum up the others. Each is sure to be a summary, or doubtful: it could be a point.

A row is sure when its label names a statistic and its numbers are that statistic, when it is in a
block with such a row at the foot, or when it is an unlabelled last row that sums ten or more.
"""

import warnings
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.table.cells import is_word, name_in
from kmeans_anim.table.labels import FOOT_ROWS, Label, find_labels
from kmeans_anim.table.table import Table

# Each gives the statistic of every column; the spreads come with either divisor.
_FORMULAS: dict[str, Callable[[Floats], Any]] = {
    "sum": partial(np.nansum, axis=0),
    "mean": partial(np.nanmean, axis=0),
    "median": partial(np.nanmedian, axis=0),
    "min": partial(np.nanmin, axis=0),
    "max": partial(np.nanmax, axis=0),
    "count": lambda rows: np.isfinite(rows).sum(0),
    "sd": lambda rows: [np.nanstd(rows, 0, ddof=ddof) for ddof in (0, 1)],
    "variance": lambda rows: [np.nanvar(rows, 0, ddof=ddof) for ddof in (0, 1)],
}
# The odds that a point fits a statistic by luck.
_UNLIKELY, _BEYOND_DOUBT = 2e-3, 2e-5
_MANY_TERMS = 10
_TOP_RATING = 10
_MOST_MISSES = 20


def find_totals(table: Table, leading: int, values: Floats) -> tuple[list[int], list[int]]:
    """Return the sure rows of `values` and the doubtful ones. `leading` columns come before it."""
    rows = np.flatnonzero(~np.isnan(values).all(axis=1))
    if len(rows) < 2:
        return [], []
    values, labels = np.asfortranarray(values[rows]), find_labels(table.columns, leading, rows)
    sure: set[int] = set()
    doubtful: set[int] = set()
    # An empty column has no mean, and values too large to add up are refused later.
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        if 0 < len(labels) < len(rows):
            sure, doubtful = _by_label(values, labels)
        if not sure and not doubtful:
            has_labels = any(any(map(name_in, one.sample)) for one in table.columns[:leading])
            last = [one.cells.take(rows[-1:])[0] for one in table.columns[:leading]]
            doubtful = _by_numbers(values, has_labels and not any(map(name_in, last)))
            if doubtful and not any(map(is_word, last)) and _is_long_sum(values[-1], values[:-1]):
                sure = {len(rows) - 1}
    doubtful = {at for at in doubtful - sure if not np.isnan(values[at]).any()}
    return rows[sorted(sure)].tolist(), rows[sorted(doubtful)].tolist()


def _by_label(values: Floats, labels: dict[int, Label]) -> tuple[set[int], set[int]]:
    # The foot is the run of labelled rows at the end.
    foot = len(values)
    while foot - 1 in labels and foot > max(1, len(values) - FOOT_ROWS):
        foot -= 1
    # Above it, Max is just a name, unless it follows a plain label.
    kept = {at + 1 for at, label in labels.items() if label.is_plain} | {*range(foot, len(values))}
    labels = {at: label for at, label in labels.items() if at in kept or not label.is_namelike}
    points = np.delete(values, list(labels), axis=0)
    fitting = _fitting(values, labels, points, foot)
    sample = points[:: len(points) // 1_000 + 1]

    # 1. A row that fits its label by more than luck. Max may be top, but hardly beside Min.
    sure = {at for at in fitting if _is_convincing(values[at], labels[at], sample)}
    unlikely = (at for at in fitting if at >= foot and _luck(values[at], sample) < _UNLIKELY)
    extremes = {labels[at].kind: at for at in unlikely}
    if "min" in extremes and "max" in extremes:
        sure |= {extremes["min"], extremes["max"]}
    # 2. The rest of its block at the foot.
    if starts := [fitting[at] for at in sure if at >= foot]:
        sure.update(at for at in range(min(starts), len(values)) if not labels[at].is_partial)
        sure.update(at for at in range(foot, len(values)) if labels[at].is_plain)
    # 3. Among sure subtotals, the others that fit. That of one row is a copy of the row.
    kinds = {labels[at].kind for at in sure if labels[at].is_partial or 0 < at < foot}
    alike = (at for at, one in labels.items() if at and one.kind in kinds and not one.is_namelike)
    sure |= {at for at in alike if at in fitting or (values[at] == values[at - 1]).all()}

    # A label that misses again and again is a category, like the rating "Average".
    misses = Counter(labels[at] for at in labels if at not in fitting and labels[at].kind != "sum")
    ratings = {label for label in misses if misses[label] > 1} - {labels[at] for at in sure}
    doubtful = set()
    for at, label in labels.items():
        is_bare = label.is_plain and (label.kind == "sum" or at >= foot)
        is_high = label.kind == "sum" and at >= foot and _towers(values[at], sample)
        is_beside_rate = is_high and _fits(values[at], points, label).any()
        if (at in fitting or is_bare or is_beside_rate) and label not in ratings:
            doubtful.add(at)
    return sure, doubtful


def _fitting(values: Floats, labels: dict[int, Label], points: Floats, foot: int) -> dict[int, int]:
    """Return the rows that are what their labels say, each with the row where its block starts."""
    places = [-1, *labels, len(values)]
    fitting = {}
    misses: Counter[Label] = Counter()
    for before, at, after in zip(places, places[1:], places[2:], strict=False):
        label = labels[at]
        # At the foot: all the rows above, and then without one more labelled row at a time.
        groups = [(top, values[:top]) for top in range(at, foot - 1, -1)]
        if not label.is_namelike and misses[label] < _MOST_MISSES:  # A subtotal.
            groups += [(at, values[before + 1 : at]), (at, values[at + 1 : after])]
        if at == 0 or at in places[-FOOT_ROWS:]:
            groups.append((at, points))
        top = next((top for top, group in groups if _fits(values[at], group, label).all()), None)
        if top is None:
            misses[label] += 1
        else:
            fitting[at] = top
    return fitting


def _is_convincing(row: Floats, label: Label, points: Floats) -> bool:
    """Tell whether a row that fits its label is more than a lucky point."""
    if label.kind in ("min", "max"):
        return label.is_plain
    is_fraction = (row % 1 > 0).any() and not (points % 1 > 0).any()
    if is_fraction or (label.kind == "sum" and _towers(row, points)):
        return True
    if label.is_plain:  # "Average, 3, 3" may still be a rating.
        return label.kind != "mean" or _luck(row, points) < _UNLIKELY
    return _luck(row, points) < _BEYOND_DOUBT


def _by_numbers(values: Floats, lacks_label: bool) -> set[int]:
    """Return the rows at either end that are the sum or mean of the rest, and hardly by luck."""

    def is_summary(row: Floats, others: Floats, is_marked: bool) -> bool:
        # Small whole numbers add up by accident: (1, 1) is the sum of a square's other corners.
        if _is_statistic(row, others, "sum", 0 * row).all():
            is_unlikely = len(others) >= 3 and _luck(row, values) < _UNLIKELY
            return is_marked or is_unlikely or _is_long_sum(row, others)
        is_mean = _is_statistic(row, others, "mean", _rounding(row)).all()
        return bool(is_mean) and (is_marked or _luck(row, others) < _BEYOND_DOUBT)

    last = len(values) - 1
    if is_summary(values[last], values[:last], lacks_label):
        return {last}
    # Below a sum, even a rounded mean is no accident.
    is_marked = lacks_label or (last > 2 and _is_long_sum(values[-2], values[:-2]))
    if all(is_summary(row, values[:-2], is_marked) for row in values[-2:]):
        return {last - 1, last}
    return {0} if is_summary(values[0], values[1:], is_marked=False) else set()


def _is_long_sum(row: Floats, others: Floats) -> bool:
    is_long = np.count_nonzero(np.nan_to_num(others), axis=0).min() >= _MANY_TERMS
    is_largest = is_long and (abs(row) > np.nanmax(abs(others), axis=0)).any()
    return bool(is_largest and _is_statistic(row, others, "sum", 0 * row).all())


def _fits(row: Floats, group: Floats, label: Label) -> Any:
    """Tell for each number in `row` whether it is what `label` says of `group`, once rounded."""
    # Among ratings, "Average Joe, 3, 3" is too often the rounded mean to count as it.
    is_coarse = not ((row % 1 > 0) | (row > _TOP_RATING)).any()
    is_rating = is_coarse and (label.is_namelike or label.is_partial)
    slack = 0 * row if is_rating else _rounding(row)
    return np.any([_is_statistic(row, group, kind, slack) for kind in label.kinds], axis=0)


def _is_statistic(row: Floats, group: Floats, kind: str, slack: Floats) -> Any:
    """A gap in `row` agrees with anything, and a copy of the rows in `group` sums up nothing."""
    if len(group) < 2 or kind == "other" or (group == row).all():
        return np.isnan(row)
    if kind == "full marks":
        return ~(group > row).any(axis=0)
    if kind == "sum":  # Its terms may have been rounded after it was worked out.
        slack = slack * len(group) ** 0.5 * (row % 1 > 0)
    errors = abs(np.atleast_2d(_FORMULAS[kind](group)) - row)
    return np.isnan(row) | (errors <= slack * (1 + 1e-6) + 1e-12 * abs(row)).any(axis=0)


def _luck(row: Floats, others: Floats) -> float:
    """Return the odds that a point within the range of the others has just these digits."""
    extent = np.fmax.reduce(others) - np.fmin.reduce(others)
    return float(np.nanprod(np.minimum(2 * _rounding(row) / extent, 1)))


def _towers(row: Floats, others: Floats) -> bool:
    return bool((row > np.maximum(1.2 * np.fmax.reduce(others), _TOP_RATING)).any())


def _rounding(row: Floats) -> Floats:
    """Return half of the last decimal place of each value."""
    decimals = (np.format_float_positional(value).partition(".")[2] for value in row)
    return np.array([0.5 * 10.0 ** -len(digits) for digits in decimals])
