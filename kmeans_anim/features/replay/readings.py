"""Chooses between the two readings of (centers, labels) pairs: labels first, or centers first."""

from dataclasses import replace
from typing import TypeAlias

import numpy as np

from kmeans_anim.data.dataset import Dataset
from kmeans_anim.features.replay.causes import Diagnosis
from kmeans_anim.features.replay.checker import Checker
from kmeans_anim.features.replay.history import History
from kmeans_anim.features.replay.marking import Marker, Marking
from kmeans_anim.features.replay.mistake import Half
from kmeans_anim.features.replay.renumbering import padded

# The share of points that each assign got right, and of centers for each update.
Shares: TypeAlias = dict[Half, list[float]]


def mark_best_reading(data: Dataset, readings: list[History]) -> Marking:
    """Mark the reading that has no mistake, or else the one in which the most is right."""
    checker = Checker(data, readings[0].recorded_centers)
    may_renumber = not any(Diagnosis(checker, each, 0).only_swaps() for each in readings)
    if len(readings) == 1:
        return Marker(checker, readings[0], may_renumber).mark()

    shares = {each: _shares_right(checker, each) for each in readings}
    likelier, other = sorted(readings, key=lambda each: _merit(shares[each]), reverse=True)
    marking = Marker(checker, likelier, may_renumber).mark()
    mistake = marking.mistake
    if mistake is None:
        return marking
    other_marking = Marker(checker, other, may_renumber).mark()
    if other_marking.mistake is None:
        return other_marking

    # A start without labels shows that the pairs were recorded after the update.
    is_ambiguous = any(each.start_labels is not None for each in readings)
    is_right_the_other_way = mistake.step in _right_halves(shares[other])
    if mistake.cause == "unknown" and is_ambiguous and is_right_the_other_way:
        return replace(marking, mistake=replace(mistake, step=None))
    return marking


def _merit(shares: Shares) -> tuple[int, float]:
    """One wrong step is likelier than two. After that, the more that is right the better."""
    every_share = shares["assign"] + shares["update"]
    return len(_right_halves(shares)), float(np.mean(every_share or [0]))


def _right_halves(shares: Shares) -> list[Half]:
    return [half for half in shares if min(shares[half], default=0) == 1]


def _shares_right(checker: Checker, history: History) -> Shares:
    shares: Shares = {"assign": [], "update": []}
    old = history.start
    if history.start_labels is not None:
        means = checker.means(history.start_labels, history.k)
        shares["update"].append(1 - checker.wrong_centers(old, means).mean())
    for iteration in history.iterations:
        new = old if iteration.centers is None else padded(iteration.centers, history.k)
        if iteration.labels is not None:
            means = checker.means(iteration.labels, history.k)
            shares["assign"].append(1 - checker.wrong_labels(iteration.labels, old).mean())
            shares["update"].append(1 - checker.wrong_centers(new, means).mean())
        old = new
    return shares
