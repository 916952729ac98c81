"""Rows that sum up the others. Each is sure to be one, or doubtful: it could be a point."""

import warnings
from collections import Counter
from collections.abc import Callable
from decimal import Decimal
from math import isnan
from typing import Any

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.table.cells import is_word, name_in
from kmeans_anim.table.choice import Choice
from kmeans_anim.table.labels import FOOT_ROWS, Label, find_labels
from kmeans_anim.table.table import Table

# Each gives the statistic of every column; the spreads come with either divisor.
_FORMULAS: dict[str, Callable[[Floats], Any]] = {
    "sum": lambda rows: np.nansum(rows, 0),
    "mean": lambda rows: np.nanmean(rows, 0),
    "median": lambda rows: np.nanmedian(rows, 0),
    "min": lambda rows: np.nanmin(rows, 0),
    "max": lambda rows: np.nanmax(rows, 0),
    "count": lambda rows: np.isfinite(rows).sum(0),
    "sd": lambda rows: [np.nanstd(rows, 0, ddof=ddof) for ddof in (0, 1)],
    "variance": lambda rows: [np.nanvar(rows, 0, ddof=ddof) for ddof in (0, 1)],
}
_MANY_TERMS = 10
_MOST_MISSES = 20


def find_summaries(table: Table, choice: Choice, values: Floats) -> tuple[list[int], list[int]]:
    """Return the sure rows of `values` and the doubtful ones."""
    rows = np.flatnonzero(~np.isnan(values).all(axis=1))
    if len(rows) < 2:
        return [], []
    leading = min(column.index for column in (*choice.columns, *choice.others))
    headings = [column for column in table.columns[:leading] if any(map(name_in, column.sample))]
    last_heading = [column.cells.take(rows[-1:])[0] for column in headings]
    values, labels = np.asfortranarray(values[rows]), find_labels(table.columns, leading, rows)
    # An empty column has no mean, and values too large to add up are refused later.
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        sure, doubtful = _by_label(values, labels) if 0 < len(labels) < len(rows) else ([], [])
        if not sure and not doubtful and len(rows) > 2:
            doubtful = _by_numbers(values, bool(headings) and not any(map(name_in, last_heading)))
            is_long = len(rows) > _MANY_TERMS and not any(map(is_word, last_heading))
            if doubtful == [len(rows) - 1] and is_long and _is_exact_sum(values[-1], values[:-1]):
                sure = doubtful
    doubtful = [at for at in doubtful if at not in sure and not np.isnan(values[at]).any()]
    return rows[sure].tolist(), rows[doubtful].tolist()


def _by_label(values: Floats, labels: dict[int, Label]) -> tuple[list[int], list[int]]:
    """Go down the labelled rows, comparing each with the statistic that it names."""
    ordinary = np.delete(values, list(labels), axis=0)
    usual = _Usual(ordinary)
    foot = next(at for at in range(len(values), 0, -1) if at - 1 not in labels or at == 1)
    sure: set[int] = set()
    doubtful: set[int] = set()
    misses: Counter[Label] = Counter()
    places = [-1, *labels, len(values)]
    for before, at, after in zip(places, places[1:], places[2:], strict=False):
        row, label, in_foot = values[at], labels[at], at >= foot or at - 1 in sure
        # The rows just above or below make a subtotal; the outer labels may cover all the rows.
        groups = [] if label.is_namelike else [values[before + 1 : at], values[at + 1 : after]]
        if (in_foot or not label.is_namelike) and (before < 0 or at in places[-FOOT_ROWS:]):
            above = (np.delete(values[:at], [*out], axis=0) for out in (sure | doubtful, sure))
            groups += [ordinary, *above]
        fits = usual.fits(row, label, groups) if groups and misses[label] < _MOST_MISSES else []
        is_fit, is_total = any(fit.all() for fit in fits), "sum" in label.kinds
        # Max may well be top of the class, but hardly beside Min at the bottom.
        pair = {label.kinds, labels[before].kinds} if at - 1 in doubtful else None
        is_second = is_fit and usual.is_fine and pair == {("min",), ("max",)}
        is_bare = label.is_plain and (is_total or at >= foot)
        follows = at >= foot and at - 1 in sure and not label.is_partial
        if follows or is_second or (is_fit and usual.is_beyond_chance(row, label)):
            sure.add(at)
            # The rows before it are summaries too, if they say so plainly or it leaves them out.
            block = [other for other in range(foot, at) if other in doubtful]
            is_block = bool(block) and (is_second or not fits or not fits[-1].all())
            sure |= {other for other in block if is_block or labels[other].is_plain}
        elif is_fit or is_bare or (is_total and np.any(fits) and usual.towers(row)):
            doubtful.add(at)  # The last is a sum beside a rate.
        misses[label] += not is_fit or not (at in sure or in_foot or label.is_plain)

    # The subtotal of one row is that row.
    subtotals = [at for at, one in labels.items() if "sum" in one.kinds and not one.is_namelike]
    if any(at < foot or labels[at].is_partial for at in sure.intersection(subtotals)):
        sure |= {at for at in subtotals if at and (values[at] == values[at - 1]).all()}
    # A label that fails again and again is a category, like the rating "Average".
    ratings = {label for label, count in misses.items() if count > 1 and "sum" not in label.kinds}
    ratings -= {labels[at] for at in sure}
    return sorted(sure), sorted(at for at in doubtful if labels[at] not in ratings)


class _Usual:
    """How the unlabelled rows vary, which tells how easily a row fits a statistic by chance."""

    def __init__(self, rows: Floats) -> None:
        self.high = np.fmax.reduce(rows)
        self.extent = self.high - np.fmin.reduce(rows)
        self.are_whole = not (rows % 1 > 0).any()
        self.is_fine = len(self.high) > 1 and (not self.are_whole or (self.extent > 10).all())

    def fits(self, row: Floats, label: Label, groups: list[Floats]) -> list[Any]:
        # Among ratings, "Average Joe, 3, 3" is too often the rounded mean to count as it.
        slack = _rounding(row) * ((row % 1 > 0) | (self.extent > 10) | label.is_plain)
        return [_fits(row, group, label.kinds, slack) for group in groups]

    def towers(self, row: Floats) -> bool:
        return bool((row > np.maximum(1.2 * self.high, 10)).any())

    def is_beyond_chance(self, row: Floats, label: Label) -> bool:
        kind = label.kinds[0]
        if kind in ("sum", "full marks") and (label.is_plain or self.towers(row)):
            return True
        if kind in ("min", "max") and not label.is_plain:
            return False
        chance = np.nanprod(np.minimum(2 * _rounding(row) / self.extent, 1))
        is_fraction = self.are_whole and (row % 1 > 0).any()
        return bool(is_fraction or chance < (2e-3 if label.is_plain else 2e-5))


def _by_numbers(values: Floats, lacks_label: bool) -> list[int]:
    """Return the rows at either end whose numbers alone suggest that they sum up the rest."""
    last = len(values) - 1

    def is_sum(at: int, others: Floats) -> bool:
        # Small whole numbers add up by accident: (1, 1) is the sum of a square's other corners.
        if not _is_exact_sum(values[at], others):
            return False
        terms = np.count_nonzero(np.nan_to_num(others), axis=0).min()
        towers = terms >= _MANY_TERMS and (abs(values[at]) > np.nanmax(abs(others), 0)).any()
        return (lacks_label and at == last) or towers or (terms >= 3 and _digits(values[at]) >= 5)

    def is_mean(at: int, others: Floats) -> bool:
        row, slack = values[at], _rounding(values[at])
        if not (lacks_label or (len(others) >= 5 and _digits(row) >= 6 and (row % 1).any())):
            return False
        is_fit = _fits(row, others, ("mean",), slack).all()
        return bool(is_fit and (lacks_label or (slack < np.nanstd(others, 0) / 100).all()))

    if is_sum(last, values[:last]) or is_mean(last, values[:last]):
        return [last]
    if all(is_sum(at, values[:-2]) or is_mean(at, values[:-2]) for at in (last - 1, last)):
        return [last - 1, last]
    return [0] if is_sum(0, values[1:]) else []


def _is_exact_sum(row: Floats, others: Floats) -> bool:
    return bool(_fits(row, others, ("sum",), 0 * row).all())


def _fits(row: Floats, group: Floats, kinds: tuple[str, ...], slack: Floats) -> Any:
    """Tell for each number in `row` whether it is one of these statistics of `group`."""
    fits = np.isnan(row)
    for kind in kinds if len(group) > 1 else ():
        if kind == "full marks":
            fits |= ~(group > row).any(axis=0)
        elif kind in _FORMULAS:
            # A sum's terms may have been rounded after it was worked out.
            room = slack * len(group) ** 0.5 * (row % 1 > 0) if kind == "sum" else slack
            errors = abs(np.atleast_2d(_FORMULAS[kind](group)) - row)
            fits |= (errors <= room * (1 + 1e-6) + 1e-12 * abs(row)).any(axis=0)
    return fits


def _decimals(row: Floats) -> list[Any]:
    return [Decimal(str(0 if isnan(one) else one)).normalize().as_tuple() for one in row.tolist()]


def _digits(row: Floats) -> int:
    return sum(len(value.digits) for value in _decimals(row))


def _rounding(row: Floats) -> Floats:
    """Return half of the last decimal place of each value."""
    return np.array([0.5 * 10.0 ** min(value.exponent, 0) for value in _decimals(row)])
