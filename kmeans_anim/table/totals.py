"""Rows that sum up the others. Each is sure to be a summary, or doubtful: it could be a point.

A row is sure when its label names a statistic and its numbers are that statistic, when it is in a
block with such a row at the foot, or when it is an unlabelled last row that sums ten or more.
"""

import warnings
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.table.cells import Row, is_word, name_in
from kmeans_anim.table.columns import Column
from kmeans_anim.table.labels import FOOT_ROWS, Label, find_labels
from kmeans_anim.table.table import SourceTable

_FORMULAS: dict[str, Callable[..., Any]] = {
    "sum": np.nansum,
    "mean": np.nanmean,
    "median": np.nanmedian,
    "min": np.nanmin,
    "max": np.nanmax,
    "count": lambda rows, axis: np.isfinite(rows).sum(axis),
    "sd": lambda rows, axis: [np.nanstd(rows, axis, ddof=ddof) for ddof in (0, 1)],
    "variance": lambda rows, axis: [np.nanvar(rows, axis, ddof=ddof) for ddof in (0, 1)],
}
_TOP_RATING = 10
_NO_CHANCE = 2e-5


def find_totals(
    table: SourceTable, chosen: list[Column], values: Floats
) -> tuple[list[int], list[int]]:
    """Return the sure rows of `values` and the doubtful ones."""
    rows = np.flatnonzero(~np.isnan(values).all(axis=1))
    if len(rows) < 2:
        return [], []
    values = np.asfortranarray(values[rows])
    # An empty column has no mean, and values too large to add up are refused later.
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        labels, further = find_labels(table, rows, chosen[0].index)
        own, behind = _ByLabel(values, labels), _ByLabel(values, further, also=labels)
        sure, doubtful = own.sure, own.doubtful
        if len(behind.sure) > 1 and min(behind.sure) < behind.foot:  # As in "North, Total".
            doubtful |= behind.sure | behind.doubtful
        if not sure and not doubtful and len(rows) > 2:
            sure, doubtful = _by_numbers(values, table.columns[0], table.cells[rows[-1]].tolist())
    doubtful = {at for at in doubtful - sure if not np.isnan(values[at]).any()}
    return rows[sorted(sure)].tolist(), rows[sorted(doubtful)].tolist()


class _ByLabel:
    """The rows of each label are judged together, as subtotals come in sets.

    `also` names further rows that are no typical points.
    """

    def __init__(self, values: Floats, labels: dict[int, Label], also: Iterable[int] = ()) -> None:
        self.values, self.labels, self.sure, self.doubtful = values, labels, set[int](), set[int]()
        self.foot = len(values)  # The run of labelled rows at the end starts here.
        while self.foot - 1 in labels and self.foot > max(1, len(values) - FOOT_ROWS):
            self.foot -= 1
        if not labels:
            return
        self.terms = values.copy()  # What a summary may cover, including a student called Max.
        self.terms[[at for at, label in labels.items() if not label.is_namelike]] = np.nan
        self.points = np.delete(values, [*labels, *also], axis=0)[:: len(values) // 1_000 + 1]
        for label in dict.fromkeys(labels.values()) if len(self.points) else ():
            self._judge(label, [at for at in labels if labels[at] == label])

    def _judge(self, label: Label, rows: list[int]) -> None:
        fitting, kind, foot = dict(self._fitting(label, rows)), label.kinds[0], self.foot
        misses = len(rows) - len(fitting)
        is_total, is_series = label.is_clear and kind == "sum", len(fitting) > max(misses, 1)
        if misses > 1 and not is_series and not is_total:
            return  # It is an answer, like the rating "Average".

        # "Average, 3, 3" may be a rating too, and Max may well have the top marks.
        are_ratings = kind == "mean" and np.isin(self.values[rows], range(_TOP_RATING + 1)).all()
        if label.is_clear and not misses and not are_ratings:
            self.sure.update(fitting)
        elif label.is_plain or kind not in ("min", "max"):
            proven = [at for at in fitting if _is_no_point(self.values[at], self.points)]
            # One proven subtotal vouches for its set. A row at the foot may be a lone summary.
            vouching = [at for at in proven if at < foot or (kind == "sum" and not label.is_whole)]
            self.sure.update(fitting if is_series and vouching else proven)
        for at in self.sure.intersection(fitting, range(foot, len(self.values))):
            for row in range(foot, len(self.values)):  # The rest of its block at the foot.
                if self.labels[row].is_clear or (self.labels[row].is_whole and row >= fitting[at]):
                    self.sure.add(row)

        if len(rows) == 1 and rows[0] in self.sure and rows[0] > max(1, foot - FOOT_ROWS):
            rest = range(rows[0] + 1, len(self.values))
            if rows[0] - 1 in self.sure or any(at in self.labels for at in rest):
                self.doubtful.update(rest)  # Such as "CV%" in a block with "Mean" and "SD".
        self.doubtful.update(at for at in rows if is_total or (label.is_clear and at >= foot))
        if kind == "sum" or not label.is_aside:
            # Above the foot, a lone Max or Average Joe too often fits by luck.
            likely = (at for at in fitting if at >= foot or label.is_plain)
            self.doubtful.update(rows if is_series else likely)

    def _fitting(self, label: Label, rows: list[int]) -> Iterator[tuple[int, int]]:
        """Yield those `rows` that are what their `label` says, each with where its block starts."""
        misses, may_copy = 0, len(rows) > 1 and not label.is_namelike
        for before, at, after in zip([-1, *rows], rows, [*rows[1:], None], strict=False):
            # At the foot: all the rows above, and then without one more labelled row at a time.
            groups = [(top, self.values[:top]) for top in range(at, self.foot - 1, -1)]
            if at == 0 or at >= self.foot:
                groups.append((self.foot, self.terms[at == 0 : self.foot]))
            if misses < 20:  # A subtotal covers the rows since the last one, or until the next.
                groups += [(at, self.terms[before + 1 : at]), (at, self.terms[at + 1 : after])]
            for top, group in groups:
                row, size = self.values[at], np.isfinite(group).any(axis=1).sum()
                # Only among subtotals is a copy of a row a summary of it.
                is_enough = size > 0 if may_copy else size > 1 and (abs(group - row) > 0).any()
                if is_enough and any(_fits(row, group, kind).all() for kind in label.kinds):
                    yield at, top
                    break
            else:
                misses += 1


def _by_numbers(values: Floats, first: Column, last: Row) -> tuple[set[int], set[int]]:
    """Find rows at either end that are the sum or mean of the rest, whatever their labels."""
    end, lacks_label = len(values) - 1, not name_in(last[0]) and any(map(name_in, first.sample))
    # Saved points, in which 15 is written 15.0, must open even if they add up by chance.
    may_be_saved = first.is_numeric and {one.mark for one in first.spellings} == {"."}
    for rows, others in (([end], values[:-1]), ([end - 1, end], values[:-2]), ([0], values[1:])):
        sums = [at for at in rows if _is_sum(values[at], others, not may_be_saved)]
        if not all(at in sums or _fits(values[at], others, "mean").all() for at in rows):
            continue
        is_long = np.count_nonzero(np.nan_to_num(others), axis=0).min() >= 10
        if sums == rows == [end] and is_long:
            is_exact = np.allclose(values[end], np.nansum(others, axis=0), rtol=1e-12, atol=0)
            return {end} if is_exact and not any(map(is_word, last)) else set(), {end}
        is_unlikely = _odds(values[rows[0]], others) < (2e-3 if sums else _NO_CHANCE)
        # In an exercise, (6, 6) may well follow (1, 1), (2, 2) and (3, 3).
        is_large = sums and end > 2 and (abs(values[sums]) > _TOP_RATING).any()
        if is_unlikely or (is_large and not may_be_saved) or (lacks_label and end in rows):
            return set(), set(rows)
    return set(), set()


def _is_sum(row: Floats, others: Floats, may_be_partial: bool) -> bool:
    """A sum exceeds its terms. Beside a rate or a mean, it must be far above them."""
    fits, is_larger = _fits(row, others, "sum"), abs(row) > np.fmax.reduce(abs(others))
    is_partial = may_be_partial and (fits & _is_far_above(row, others)).any()
    return bool(is_partial or (fits.all() and is_larger.any()))


def _is_no_point(row: Floats, points: Floats) -> bool:
    """Tell whether a row that fits its label does so by more than luck."""
    is_finer = (row % 1 > 0).any() and not (points % 1 > 0).any()
    return bool(is_finer or _is_far_above(row, points).any() or _odds(row, points) < _NO_CHANCE)


def _is_far_above(row: Floats, points: Floats) -> Any:
    return row > np.maximum(1.2 * np.fmax.reduce(points), _TOP_RATING)


def _odds(row: Floats, points: Floats) -> float:
    """Return the odds that a point within the range of the others has just these digits."""
    extent = np.fmax.reduce(points) - np.fmin.reduce(points)
    return float(np.nanprod(np.minimum(2 * _rounding(row) / extent, 1)))


def _fits(row: Floats, group: Floats, kind: str) -> Any:
    """Tell for each number in `row` whether it is that statistic of `group`, once rounded."""
    if kind not in _FORMULAS:
        return ~(group > row).any(axis=0) & (kind == "full marks")
    slack = _rounding(row)
    if kind == "sum":  # Its terms may have been rounded after it was worked out.
        slack = slack * len(group) ** 0.5 * (row % 1 > 0)
    errors = abs(np.atleast_2d(_FORMULAS[kind](group, axis=0)) - row)
    return np.isnan(row) | (errors <= slack * (1 + 1e-6) + 1e-12 * abs(row)).any(axis=0)


def _rounding(row: Floats) -> Floats:
    """Return half of the last decimal place of each value."""
    decimals = (np.format_float_positional(value).partition(".")[2] for value in row)
    return np.array([0.5 * 10.0 ** -len(digits) for digits in decimals])
