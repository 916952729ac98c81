"""Goes through a history, iteration by iteration, to its first mistake."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.features.replay.causes import likely_cause, takes_the_farthest
from kmeans_anim.features.replay.referee import Referee
from kmeans_anim.features.replay.rounds import History

# Code may stop once no center moves by this share of the points' standard deviation.
SMALL_MOVE = 1e-3


@dataclass(frozen=True, eq=False)
class Mistake:
    """`history[iteration]` is the first entry that k-means would not have given, or stopped at."""

    iteration: int
    cause: str
    # Where the centers should have gone; NaN for those that are right, or free to go anywhere.
    targets: Floats = field(repr=False)
    message: str = ""


class Marked(NamedTuple):
    # Each has k rows, with NaN for a cluster that the code dropped.
    entries: list[Floats]
    # The labels of the assign step that follows each entry.
    labels: list[Ints]
    mistake: Mistake | None
    # Whether k-means would leave the last centers where they are.
    settled: bool


def mark(data: Dataset, history: History) -> Marked:
    given = history.entries
    referee = Referee(data, given)
    entries: list[Floats] = [given[0]]
    labels: list[Ints] = []
    cause = None
    # The one array holds the final centers, from which every iteration looks right.
    if _all_equal(given) and (history.aliased or len(given) > 3):
        cause = "aliased" if history.aliased or _is_settled(referee, given[0]) else None
    # With two clusters, taking the farthest center looks like listing them in another order.
    may_reorder = not all(takes_the_farthest(referee, *pair) for pair in pairwise(given))

    while cause is None and len(entries) < len(given):
        rest = given[len(entries) :]
        outcome = _iteration(referee, entries, rest[0], may_reorder)
        if isinstance(outcome, str):
            cause = outcome
            repeats = len(rest) > 1 and _all_equal(rest)
            if (
                cause == "unknown"
                and repeats
                and (history.aliased or _is_settled(referee, rest[0]))
            ):
                cause = "aliased"
        else:
            entries.append(outcome[0])
            labels.append(outcome[1].astype(np.uint8))

    wrong_from = len(entries)
    entries += [_padded(centers, len(given[0])) for centers in given[wrong_from:]]
    last_move = np.nanmax(abs(entries[-1] - entries[-2]), initial=0)
    # Repeats of the last centers have nothing to show.
    while len(entries) > (wrong_from + 1 if cause else 2) and _all_equal(entries[-2:]):
        entries.pop()
    del labels[len(entries) - 1 :]
    labels += [referee.distances(c).argmin(axis=1).astype(np.uint8) for c in entries[len(labels) :]]
    final = referee.labels(entries[-1], entries[-1])
    if final is not None:
        labels[-1] = final.astype(np.uint8)

    mistake = None
    if cause:
        targets = _targets(referee, labels[wrong_from - 1], entries[wrong_from])
        mistake = Mistake(wrong_from, cause, targets)
    elif final is None and last_move > SMALL_MOVE * data.points.std(axis=0).max():
        mistake = Mistake(len(entries) - 1, "early", _targets(referee, labels[-1], entries[-1]))
    return Marked(entries, labels, mistake, final is not None)


def _iteration(
    referee: Referee, earlier: list[Floats], given: Floats, may_reorder: bool
) -> tuple[Floats, Ints] | str:
    """Return the new centers in the old ones' order, with the labels; or what is wrong."""
    old = earlier[-1]
    new, has_nan = _padded(given, len(old)), np.isnan(given).any()
    labels = referee.labels(old, new)
    if labels is not None:
        return "empty" if has_nan else (new, labels)
    orders = [new]
    if may_reorder or len(given) < len(old):
        orders.append(reordered := _in_order(referee, old, given))
        if not has_nan and (labels := referee.labels(old, reordered)) is not None:
            return reordered, labels
    cause = likely_cause(referee, earlier, new)
    # Another distance moves a few points, just as refilling an empty cluster does.
    if cause and cause != "manhattan":
        return cause
    for centers in () if has_nan else orders:
        if (labels := referee.labels(old, centers, refill=True)) is not None:
            return centers, labels
    # Some code answers an empty cluster by starting again from random points.
    labels = referee.distances(old).argmin(axis=1)
    is_start = (referee.distances(new).min(axis=0) <= np.linalg.norm(referee.tolerance)).all()
    return (new, labels) if is_start and len(np.unique(labels)) < len(old) else cause or "unknown"


def _in_order(referee: Referee, old: Floats, given: Floats) -> Floats:
    """Give each cluster the center nearest to its mean, as code may list them in any order."""
    from scipy.optimize import linear_sum_assignment

    means = referee.means(referee.distances(old).argmin(axis=1), len(old))
    gaps = np.linalg.norm(given[:, None] - means, axis=2)
    # Empty clusters take what is left over.
    rows, clusters = linear_sum_assignment(np.nan_to_num(gaps, nan=2 * np.nanmax(gaps, initial=1)))
    centers = np.full(old.shape, np.nan)
    centers[clusters] = given[rows]
    return centers


def _targets(referee: Referee, labels: Ints, centers: Floats) -> Floats:
    means = referee.means(labels, len(centers))
    return np.where(referee.astray(centers, means)[:, None], means, np.nan)


def _is_settled(referee: Referee, centers: Floats) -> bool:
    return referee.labels(centers, centers) is not None


def _padded(centers: Floats, k: int) -> Floats:
    return np.pad(centers, ((0, k - len(centers)), (0, 0)), constant_values=np.nan)


def _all_equal(entries: list[Floats]) -> bool:
    return all(np.array_equal(entries[0], centers, equal_nan=True) for centers in entries)
