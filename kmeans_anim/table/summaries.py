"""Rows that sum up the others. Each is sure to be one, or doubtful: it could be a point."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import partial
from typing import Any

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.table.cells import is_word, name_in
from kmeans_anim.table.choice import Choice
from kmeans_anim.table.labels import FOOT_ROWS, Label, find_labels
from kmeans_anim.table.table import Table

_FORMULAS: dict[str, list[Callable[[Floats], Any]]] = {
    "sum": [np.sum],
    "mean": [np.mean],
    "median": [np.median],
    "min": [np.min],
    "max": [np.max],
    "count": [len],
    "sd": [np.std, partial(np.std, ddof=1)],
    "variance": [np.var, partial(np.var, ddof=1)],
}
_LEAST_UNLABELLED_TERMS = 10
_MOST_MISSES = 20


# Values too large to add up are refused later, with a message.
@np.errstate(all="ignore")
def find_summaries(table: Table, choice: Choice, values: Floats) -> tuple[list[int], list[int]]:
    """Return the sure rows of `values` and the doubtful ones."""
    rows = np.flatnonzero(~np.isnan(values).all(axis=1))
    if len(rows) < 2:
        return [], []
    values = values if len(rows) == len(values) else values[rows]
    leading = min(column.index for column in (*choice.columns, *choice.others))
    sure, doubtful = _by_label(values, find_labels(table.columns, leading, rows))
    if not sure and not doubtful:
        headings = [one for one in table.columns[:leading] if any(map(name_in, one.sample))]
        cells = [column.cells.take(rows[-1:])[0] for column in headings]
        is_bare = bool(cells) and not any(map(name_in, cells))
        sure, doubtful = _by_numbers(values, is_bare, is_labelled=any(map(is_word, cells)))
    doubtful = {at for at in doubtful - sure if not np.isnan(values[at]).any()}
    return rows[sorted(sure)].tolist(), rows[sorted(doubtful)].tolist()


def _by_label(values: Floats, labels: dict[int, Label]) -> tuple[set[int], set[int]]:
    """Go down the labelled rows, comparing each with the statistic that it names."""
    if not 0 < len(labels) < len(values):
        return set(), set()
    ordinary = np.delete(values, list(labels), axis=0)
    spread = _Spread(ordinary)
    foot = next(at for at in range(len(values), 0, -1) if at - 1 not in labels or at == 1)
    sure: set[int] = set()
    doubtful: set[int] = set()
    twins: set[int] = set()
    misses: Counter[Label] = Counter()
    places = [-1, *labels, len(values)]
    for before, at, after in zip(places, places[1:], places[2:], strict=False):
        row, label = values[at], labels[at]
        is_loose = not label.is_plain and not label.is_partial
        if is_loose and at < foot and at - 1 not in sure and label.kinds != ("mean",):
            continue
        # Rows just above or below make a subtotal; only rows near the ends are compared with all.
        groups = [values[before + 1 : at], values[at + 1 : after]]
        kept: list[Floats] = []
        if at == places[1] or at >= places[max(-FOOT_ROWS, 1 - len(places))]:
            kept = [np.delete(values[:at], list(sure), axis=0)]
            groups = [*groups, *kept] if at < foot or "sum" in label.kinds else kept + groups[:1]
            groups += [ordinary, np.delete(values[:at], list(sure | doubtful | twins), axis=0)]
        fitting = misses[label] < _MOST_MISSES and any(spread.fits(row, label, g) for g in groups)

        if fitting and spread.is_beyond_chance(row, label):
            sure.add(at)
            if kept and not spread.fits(row, label, kept[0]):  # It leaves out the rows before it.
                sure |= {other for other in doubtful if other >= foot}
        elif at >= foot and at - 1 in sure and (fitting or not label.is_partial):
            sure.add(at)
        elif fitting or (label.is_plain and (at >= foot or "sum" in label.kinds)):
            doubtful.add(at)
        elif label.is_partial and before == at - 2 and (row == values[at - 1]).all():
            twins.add(at)  # The subtotal of one row is that row.
        elif label.is_partial and "sum" in label.kinds and (row > spread.high * 1.2).any():
            sums = (_equals(row, np.nansum(group, axis=0), _rounding(row)) for group in groups)
            doubtful |= {at} if any(map(np.any, sums)) else set()
        misses[label] += not fitting

    # "Min" and "Max" bear each other out, and so do "North total" and "South total".
    block = {at for at in doubtful if at >= foot and not misses[labels[at]]}
    if len(block) > 1 and values.shape[1] > 1 and not spread.is_coarse:
        sure |= block
    if any(labels[at].is_partial for at in sure):
        sure |= twins
    if any(at >= foot for at in sure):
        sure |= {at for at in doubtful if at >= foot and labels[at].is_plain}
    counts = Counter(labels.values())
    # A label that recurs and often fails is a category, such as the rating "Average".
    ratings = {one for one, count in counts.items() if 1 < count <= 2 * misses[one]}
    ratings = {one for one in ratings if "sum" not in one.kinds}
    rated = {at for at, label in labels.items() if label in ratings}
    return sure - rated, doubtful - rated


class _Spread:
    """How the unlabelled rows vary, which tells how easily a row fits a statistic by chance."""

    def __init__(self, rows: Floats) -> None:
        self.high = np.fmax.reduce(rows)
        self.extent = self.high - np.fmin.reduce(rows)
        self.are_whole = not (rows % 1 > 0).any()
        self.is_coarse = self.are_whole and not (self.extent > 10).any()

    def fits(self, row: Floats, label: Label, group: Floats) -> bool:
        """Tell whether the numbers in `row` are what `label` says of `group`, as rounded."""
        if label.kinds == ("full marks",):
            return len(group) > 1 and not (self.high > row).any()
        if len(group) < 2:
            return label.is_plain and len(group) == 1 and bool((row == group[0]).all())
        slack = _rounding(row) * ((row % 1 > 0) | label.is_plain | (self.extent > 10))
        return any(_is_statistic(row, group, kind, slack) for kind in label.kinds)

    def is_beyond_chance(self, row: Floats, label: Label) -> bool:
        if label.is_plain and label.kinds[0] in ("sum", "full marks"):
            return True
        if label.kinds[0] in ("min", "max") and not label.is_plain:
            return False
        towers = "sum" in label.kinds and (row > np.maximum(1.2 * self.high, 10)).any()
        chance = np.nanprod(np.minimum(2 * _rounding(row) / self.extent, 1))
        is_unlikely = chance < (2e-3 if label.is_plain else 2e-5)
        return bool(towers or is_unlikely or (self.are_whole and (row % 1 > 0).any()))


def _by_numbers(values: Floats, is_bare: bool, is_labelled: bool) -> tuple[set[int], set[int]]:
    """Judge the rows at either end that have no telling label.

    The last `is_bare` if it leaves empty the columns in which other rows have a name or number.
    """
    last = len(values) - 1

    def sums_up(at: int, others: Floats, kinds: Iterable[str] = ("sum", "mean")) -> bool:
        row = values[at]
        digits = sum(len(_decimal(value).as_tuple().digits) for value in np.nan_to_num(row))
        is_sum = "sum" in kinds and _is_statistic(row, others, "sum", 0 * row)
        is_mean = "mean" in kinds and _is_statistic(row, others, "mean", _rounding(row))
        if is_bare and at == last:
            return is_sum or is_mean
        # Small whole numbers add up by accident: (1, 1) is the sum of a square's other corners.
        terms = np.count_nonzero(np.nan_to_num(others), axis=0).min() if is_sum or is_mean else 0
        if is_sum and (terms >= _LEAST_UNLABELLED_TERMS or (terms >= 3 and digits >= 5)):
            return digits >= 5 or bool((np.abs(row) > np.fmax.reduce(np.abs(others))).any())
        is_precise = terms >= 5 and digits >= 6 and (row % 1 > 0).any()
        return bool(is_mean and is_precise and (_rounding(row) < np.nanstd(others, 0) / 100).all())

    if last < 2:
        return set(), set()
    if sums_up(last, values[:last], ["sum"]):
        is_sure = last >= _LEAST_UNLABELLED_TERMS and not is_labelled
        return {last} if is_sure else set(), {last}
    if last > 3 and sums_up(last - 1, values[:-2]) and sums_up(last, values[:-2]):
        return set(), {last - 1, last}
    if sums_up(last, values[:last], ["mean"]):
        return set(), {last}
    return set(), {0} if sums_up(0, values[1:], ["sum"]) else set()


def _is_statistic(row: Floats, group: Floats, kind: str, slack: Floats) -> bool:
    """Tell whether every number in `row` is that statistic of its column in `group`."""

    def columns_fit(formula: Callable[[Floats], Any]) -> Iterator[bool]:
        for value, column, room in zip(row, group.T, slack, strict=True):
            column = column[~np.isnan(column)]
            if kind == "sum":  # Its terms may have been rounded after it was worked out.
                room *= len(column) ** 0.5 * (value % 1 > 0)
            yield np.isnan(value) or (len(column) > 1 and _equals(value, formula(column), room))

    return any(all(columns_fit(formula)) for formula in _FORMULAS.get(kind, ()))


def _equals(value: Any, exact: Any, slack: Any) -> Any:
    return abs(value - exact) <= slack * (1 + 1e-6) + 1e-12 * abs(value)


def _decimal(value: float) -> Decimal:
    return Decimal(str(value)).normalize()


def _rounding(row: Floats) -> Floats:
    """Return half of the last decimal place of each value."""
    places = [min(int(_decimal(value).as_tuple().exponent), 0) for value in np.nan_to_num(row)]
    return 0.5 * 10.0 ** np.array(places, dtype=np.float64)
