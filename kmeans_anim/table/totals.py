"""Rows that sum up the others. Each is sure to be a summary, or doubtful: it could be a point.

A row is sure when its label names a statistic and its numbers are that statistic, when it is in a
block with such a row at the foot, or when it is an unlabelled last row that sums ten or more.
"""

import warnings
from collections.abc import Iterable, Iterator

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.table.cells import Row, is_word, name_in
from kmeans_anim.table.columns import Column
from kmeans_anim.table.evidence import (
    NO_CHANCE,
    TOP_RATING,
    chance_of,
    fits,
    fits_beyond_luck,
    is_sum,
)
from kmeans_anim.table.labels import FOOT_ROWS, SummaryLabel, find_labels
from kmeans_anim.table.table import SourceTable

_SAMPLED_POINTS = 1_000
# After so many rows of one label that are no subtotals, the search for them ends.
_MOST_MISSES = 20
_LONG_SUM_TERMS = 10
# A sum is rarer by luck than a mean, so it is suspected on weaker evidence.
_SLIM_CHANCE = 2e-3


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
        leading, behind = find_labels(table, rows, chosen[0].index)
        sure, doubtful = _by_labels(values, leading, behind)
        if not sure and not doubtful and len(rows) > 2:
            sure, doubtful = _by_numbers(values, table.columns[0], table.cells[rows[-1]].tolist())
    # A row with a gap is skipped whatever it is.
    doubtful = {at for at in doubtful - sure if not np.isnan(values[at]).any()}
    return rows[sorted(sure)].tolist(), rows[sorted(doubtful)].tolist()


def _by_labels(
    values: Floats, leading: dict[int, SummaryLabel], behind: dict[int, SummaryLabel]
) -> tuple[set[int], set[int]]:
    """A label behind another word, as in "North, Total", counts only in a set of subtotals."""
    first = _LabelledSummaries(values, leading)
    second = _LabelledSummaries(values, behind, untypical=leading)
    if len(second.sure) > 1 and min(second.sure) < second.foot:
        return first.sure, first.doubtful | second.sure | second.doubtful
    return first.sure, first.doubtful


class _LabelledSummaries:
    """Judges the labelled rows. Those of one label go together, as subtotals come in sets."""

    def __init__(
        self, values: Floats, labels: dict[int, SummaryLabel], untypical: Iterable[int] = ()
    ) -> None:
        self.values = values
        self.labels = labels
        self.sure: set[int] = set()
        self.doubtful: set[int] = set()
        self.foot = self._start_of_foot()
        if not labels:
            return
        # What a summary may cover, which includes a student called Max.
        self.terms = values.copy()
        self.terms[[at for at, label in labels.items() if not label.is_namelike]] = np.nan
        stride = len(values) // _SAMPLED_POINTS + 1
        self.points = np.delete(values, [*labels, *untypical], axis=0)[::stride]
        if not len(self.points):
            return
        for label in dict.fromkeys(labels.values()):
            self._judge(label, [at for at in labels if labels[at] == label])

    def _start_of_foot(self) -> int:
        """Return where the run of labelled rows at the end starts."""
        start = len(self.values)
        earliest = max(1, len(self.values) - FOOT_ROWS)
        while start > earliest and start - 1 in self.labels:
            start -= 1
        return start

    def _judge(self, label: SummaryLabel, rows: list[int]) -> None:
        fitting = self._fitting_rows(label, rows)
        misses = len(rows) - len(fitting)
        is_total = label.is_clear and label.statistic == "sum"
        is_series = len(fitting) > max(misses, 1)
        if misses > 1 and not is_series and not is_total:
            return  # It is an answer, like the rating "Average".

        if label.is_clear and not misses and not self._may_be_ratings(label, rows):
            self.sure.update(fitting)
        else:
            self.sure.update(self._proven(label, list(fitting), is_series))
        self._accept_blocks_at_foot(fitting)

        if len(rows) == 1:
            self._doubt_rest_of_block(rows[0])
        if is_total:
            self.doubtful.update(rows)
        elif label.is_clear:
            self.doubtful.update(at for at in rows if at >= self.foot)
        if label.statistic == "sum" or not label.is_aside:
            self.doubtful.update(rows if is_series else self._likely(label, fitting))

    def _may_be_ratings(self, label: SummaryLabel, rows: list[int]) -> bool:
        """A row like "Average, 3, 3" may be someone's answers."""
        are_small = np.isin(self.values[rows], range(TOP_RATING + 1)).all()
        return label.statistic == "mean" and bool(are_small)

    def _proven(self, label: SummaryLabel, fitting: list[int], is_series: bool) -> list[int]:
        """Return the rows that fit by more than luck. One such subtotal vouches for its set."""
        if label.statistic in ("min", "max") and not label.is_plain:
            return []  # Max may well have the top marks.
        proven = [at for at in fitting if fits_beyond_luck(self.values[at], self.points)]
        # A row at the foot may be a lone summary, unless it is like "South total".
        names_a_group = label.statistic == "sum" and not label.is_whole
        has_subtotal = any(at < self.foot or names_a_group for at in proven)
        return fitting if is_series and has_subtotal else proven

    def _likely(self, label: SummaryLabel, fitting: Iterable[int]) -> list[int]:
        """Above the foot, a lone Max or Average Joe too often fits by luck."""
        return [at for at in fitting if at >= self.foot or label.is_plain]

    def _accept_blocks_at_foot(self, fitting: dict[int, int]) -> None:
        """Beside a sure row at the foot, the other labels that it does not cover are sure too."""
        foot_rows = range(self.foot, len(self.values))
        for sure_row in self.sure.intersection(fitting, foot_rows):
            for at in foot_rows:
                label = self.labels[at]
                if label.is_clear or (label.is_whole and at >= fitting[sure_row]):
                    self.sure.add(at)

    def _doubt_rest_of_block(self, row: int) -> None:
        """Below a sure `row` in a block, as "CV%" is below "Mean" and "SD", all are doubtful."""
        if row not in self.sure or row <= max(1, self.foot - FOOT_ROWS):
            return
        below = range(row + 1, len(self.values))
        if row - 1 in self.sure or any(at in self.labels for at in below):
            self.doubtful.update(below)

    def _fitting_rows(self, label: SummaryLabel, rows: list[int]) -> dict[int, int]:
        """Return those `rows` that are what their `label` says, each with its block's first row."""
        # Only among subtotals is a copy of a row a summary of it.
        may_copy = len(rows) > 1 and not label.is_namelike
        fitting: dict[int, int] = {}
        for place, at in enumerate(rows):
            groups = list(self._whole_table_groups(at))
            misses = place - len(fitting)
            if misses < _MOST_MISSES:
                groups += [(at, group) for group in self._subtotal_groups(rows, place)]
            for block_start, group in groups:
                if _summarizes(self.values[at], group, label, may_copy):
                    fitting[at] = block_start
                    break
        return fitting

    def _whole_table_groups(self, at: int) -> Iterator[tuple[int, Floats]]:
        """Yield what a row at either end may cover, each with where its block would start."""
        # At the foot: all the rows above, and then without one more labelled row at a time.
        for block_start in range(at, self.foot - 1, -1):
            yield block_start, self.values[:block_start]
        if at == 0:
            yield self.foot, self.terms[1 : self.foot]
        elif at >= self.foot:
            yield self.foot, self.terms[: self.foot]

    def _subtotal_groups(self, rows: list[int], place: int) -> list[Floats]:
        """A subtotal covers the rows since the last one, or until the next."""
        at = rows[place]
        start = rows[place - 1] + 1 if place > 0 else 0
        end = rows[place + 1] if place + 1 < len(rows) else len(self.terms)
        return [self.terms[start:at], self.terms[at + 1 : end]]


def _summarizes(row: Floats, group: Floats, label: SummaryLabel, may_copy: bool) -> bool:
    size = np.isfinite(group).any(axis=1).sum()
    if size == 0:
        return False
    if not may_copy and (size == 1 or not (abs(group - row) > 0).any()):
        return False
    return any(fits(row, group, statistic).all() for statistic in label.statistics)


def _by_numbers(values: Floats, first: Column, last_cells: Row) -> tuple[set[int], set[int]]:
    """Find rows at either end that are the sum or mean of the rest, whatever their labels."""
    last = len(values) - 1
    lacks_label = not name_in(last_cells[0]) and any(map(name_in, first.sample))
    # Saved points, in which 15 is written 15.0, must open even if they add up by chance.
    may_be_saved = first.is_numeric and {number.mark for number in first.spellings} == {"."}
    ends = [([last], values[:-1]), ([last - 1, last], values[:-2]), ([0], values[1:])]
    for rows, others in ends:
        sums = [at for at in rows if is_sum(values[at], others, may_be_partial=not may_be_saved)]
        if not all(at in sums or fits(values[at], others, "mean").all() for at in rows):
            continue
        if sums == rows == [last] and _has_many_terms(others):
            is_exact = np.allclose(values[last], np.nansum(others, axis=0), rtol=1e-12, atol=0)
            if is_exact and not any(map(is_word, last_cells)):
                return {last}, set()
            return set(), {last}
        is_unlikely = chance_of(values[rows[0]], others) < (_SLIM_CHANCE if sums else NO_CHANCE)
        # In an exercise, (6, 6) may well follow (1, 1), (2, 2) and (3, 3).
        is_large_sum = len(values) > 3 and (abs(values[sums]) > TOP_RATING).any()
        if is_unlikely or (is_large_sum and not may_be_saved) or (lacks_label and last in rows):
            return set(), set(rows)
    return set(), set()


def _has_many_terms(terms: Floats) -> bool:
    return bool(np.count_nonzero(np.nan_to_num(terms), axis=0).min() >= _LONG_SUM_TERMS)
