"""Evens out repeated values, which come from how data is recorded and not from clusters.

The space between 3 stars and 4 is no valley, and ages heaped on 40 are no cluster. So each copy of
a value is spread over the gap to the nearest value that is about as common, and at least over a
step of its scale.
"""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.random import Generator

from kmeans_anim.arrays import Floats, Ints

# A count is about as large as another if it falls short by at most this many standard deviations.
COUNT_SLACK = 2
# A value is off the scale if its gap is this many times the usual one.
ODD_GAP = 3
# A scale's step is a gap found among any so many successive gaps, and at least so often in all.
RUN_OF_GAPS = 4
FEWEST_STEPS = 3
# The least gap is a unit if this share of the gaps equal it. A step spans at least so many units.
UNIT_SHARE = 0.4
FEWEST_UNITS = 8
# Gaps that differ by less than this share are alike.
GAP_SLACK = 0.05
# Where the gaps vary, copies are spread over this many steps, which smooths the seams.
UNEVEN_WIDTH = 2
# Exact groups are at most this many places, each with at least this many points.
MOST_PLACES = 10
FEWEST_AT_A_PLACE = 5
# Rows are finely measured if some column has a different value in this share of them.
FINE_SHARE = 0.75


def without_copied_rows(points: Floats) -> Floats:
    """Count each row about once where most finely measured rows repeat, as after a join."""
    places, counts = np.unique(points, axis=0, return_counts=True)
    if len(places) <= MOST_PLACES or points.shape[1] == 1:
        return points
    usual_count = np.median(counts)
    if usual_count == 1 or max(_values_per_column(places)) <= FINE_SHARE * len(places):
        return points
    copies = np.round(counts / usual_count).clip(min=1)
    return places.repeat(copies.astype(int), axis=0)


def with_repeats_spread(points: Floats, rng: Generator) -> Floats:
    """Return the points with the repeated values of each column spread out."""
    if _are_exact_groups(points):
        return points
    spans = np.ptp(points, axis=0)
    spread = np.array(points, order="F")
    for index, column in enumerate(points.T):
        if not _is_wide_divide(column, np.delete(spans, index)):
            spread[:, index] = _spread_column(column, rng)
    return spread


def _values_per_column(points: Floats) -> list[int]:
    return [len(np.unique(column)) for column in points.T]


def _are_exact_groups(points: Floats) -> bool:
    """Whether the points sit on a few well-filled places that cannot be the steps of a scale."""
    places, counts = np.unique(points, axis=0, return_counts=True)
    if len(places) > MOST_PLACES or counts.min() < FEWEST_AT_A_PLACE:
        return False
    if points.shape[1] > 1:
        # Ratings would fill most of the grid of their values.
        return 2 * len(places) <= math.prod(_values_per_column(places))
    # A scale would have two gaps that are alike.
    gaps = np.sort(np.diff(places[:, 0]))
    return len(gaps) > 1 and bool((gaps[1:] > ODD_GAP * gaps[:-1]).all())


def _is_wide_divide(column: Floats, other_spans: Floats) -> bool:
    """Whether the column has just two values, whose gap dwarfs all the other columns."""
    widest_other = other_spans.max(initial=0)
    return bool(0 < ODD_GAP * widest_other < np.ptp(column)) and len(np.unique(column)) == 2


def _spread_column(column: Floats, rng: Generator) -> Floats:
    """Spread each copy of a value over the gap to the nearest value with about as many copies."""
    values, counts = np.unique(column, return_counts=True)
    if len(values) in (1, len(column)):
        return column
    copy_numbers = _copy_numbers(column, counts, rng)
    counts_needed = copy_numbers - COUNT_SLACK * np.sqrt(copy_numbers)

    least_width = _least_width(values)

    spread = column.copy()
    waiting = counts[values.searchsorted(column)] > 1
    for count in np.unique(counts):
        rows = np.flatnonzero(waiting & (counts_needed <= count))
        waiting[rows] = False
        common = values[counts >= count]
        gaps = _gaps(common).clip(min=least_width)
        if len(common) < len(values):
            gaps[gaps > ODD_GAP * np.median(gaps)] = np.inf
        widths = gaps[common.searchsorted(column[rows])]
        nearby = column[rows] + widths * rng.uniform(-0.5, 0.5, len(rows))
        # A common value with no like near it, such as a mean or zero filled in, may stand for any.
        anywhere = rng.uniform(values[0], values[-1], len(rows))
        spread[rows] = np.where(np.isinf(widths), anywhere, nearby)
    return spread


def _least_width(values: Floats) -> float:
    """How widely to spread any copy, on a scale whose nearest values may understate its step.

    Among 49.99, 50.00, 59.99 and 60.00 the step is the wide gap, which keeps coming back.
    """
    gaps = np.diff(values)
    if len(gaps) < RUN_OF_GAPS:
        return 0.0
    in_every_run = sliding_window_view(gaps, RUN_OF_GAPS).max(axis=1).min()
    step = float(min(in_every_run, np.sort(gaps)[-FEWEST_STEPS]))
    if _may_be_a_valley(gaps, step):
        return 0.0
    is_usual_gap = _count_alike(gaps, step) > len(gaps) / 2
    return step if is_usual_gap else UNEVEN_WIDTH * step


def _may_be_a_valley(gaps: Floats, step: float) -> bool:
    """Whether many values are one unit apart, and `step` is only a few units or seldom recurs."""
    unit = float(gaps.min())
    if _count_alike(gaps, unit) < UNIT_SHARE * len(gaps):
        return False
    return step < FEWEST_UNITS * unit or _count_alike(gaps, step) < FEWEST_STEPS


def _count_alike(gaps: Floats, step: float) -> int:
    return int(np.isclose(gaps, step, rtol=GAP_SLACK, atol=0).sum())


def _copy_numbers(column: Floats, counts: Ints, rng: Generator) -> Ints:
    """Number the copies of each value from 1, in random order. `counts` go by rising value."""
    order = np.lexsort((rng.random(len(column)), column))
    smaller_values = (counts.cumsum() - counts).repeat(counts)
    numbers = np.empty(len(column), np.intp)
    numbers[order] = np.arange(1, len(column) + 1) - smaller_values
    return numbers


def _gaps(values: Floats) -> Floats:
    """Return each sorted value's gap to the nearest other, which is infinite if there is none."""
    between = np.diff(values, prepend=-np.inf, append=np.inf)
    return np.minimum(between[:-1], between[1:])
