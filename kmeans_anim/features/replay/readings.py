"""Chooses between the two readings of (centers, labels) pairs: labels first, or centers first."""

from dataclasses import replace

import numpy as np

from kmeans_anim.data.dataset import Dataset
from kmeans_anim.features.replay.causes import Diagnosis
from kmeans_anim.features.replay.checker import Checker
from kmeans_anim.features.replay.history import History
from kmeans_anim.features.replay.marking import Marker, Marking
from kmeans_anim.features.replay.mistake import Half
from kmeans_anim.features.replay.renumbering import padded


def mark_best_reading(data: Dataset, readings: list[History]) -> Marking:
    """Mark the reading that has no mistake, or else the one in which the most is right."""
    checker = Checker(data, readings[0].recorded_centers)
    if len(readings) > 1:
        readings = sorted(readings, key=lambda each: _merit(checker, each), reverse=True)
    may_renumber = not any(Diagnosis(checker, each, 0).only_swaps() for each in readings)
    markings = []
    for reading in readings:
        markings.append(Marker(checker, reading, may_renumber).mark())
        if markings[-1].mistake is None:
            return markings[-1]
    return _without_doubtful_blame(markings[0], checker, readings)


def _without_doubtful_blame(marking: Marking, checker: Checker, readings: list[History]) -> Marking:
    """Name no step that is right throughout if the pairs are read the other way."""
    mistake = marking.mistake
    # A start without labels shows that the pairs were recorded after the update.
    is_ambiguous = any(each.start_labels is not None for each in readings)
    if mistake is None or mistake.cause != "unknown" or not is_ambiguous:
        return marking
    if any(mistake.step in _right_halves(_shares_right(checker, each)) for each in readings[1:]):
        return replace(marking, mistake=replace(mistake, step=None))
    return marking


def _merit(checker: Checker, history: History) -> tuple[int, float]:
    """One wrong step is likelier than two. After that, the more that is right the better."""
    shares = _shares_right(checker, history)
    every_share = shares["assign"] + shares["update"]
    return len(_right_halves(shares)), float(np.mean(every_share or [0]))


def _right_halves(shares: dict[Half, list[float]]) -> list[Half]:
    return [half for half in shares if min(shares[half], default=0) == 1]


def _shares_right(checker: Checker, history: History) -> dict[Half, list[float]]:
    """Return the share of points that each assign got right, and of centers for each update."""
    shares: dict[Half, list[float]] = {"assign": [], "update": []}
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
