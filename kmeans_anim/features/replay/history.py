"""Turns what someone's code recorded into a start and a list of iterations."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.kmeans import update
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.features.replay import aliasing, label_names
from kmeans_anim.features.replay.entries import Entry, is_lone_value, pair_in, read_entry
from kmeans_anim.features.replay.refusals import HOW_TO_RECORD, described, unusable_entry
from kmeans_anim.limits import MAX_ITERATIONS

# Code may record each half of an iteration, after its start.
MAX_ENTRIES = 2 * MAX_ITERATIONS + 2
# Right code that starts at the answer records it this often at most, before it stops.
MOST_HONEST_REPEATS = 3


@dataclass(frozen=True, eq=False)
class Iteration:
    """One assign and its update. What the code did not record is None."""

    labels: Ints | None
    centers: Floats | None
    # Where each of the two stands in the list that was given.
    labels_index: int
    centers_index: int


@dataclass(frozen=True, eq=False)
class History:
    """A start and at least one iteration, without the entries that only repeat the one before."""

    start: Floats
    iterations: list[Iteration]
    # The labels whose means the start is, if the record begins with them.
    start_labels: Ints | None
    # Labels that were recorded after the last update.
    closing: Iteration | None
    # How many entries the list had.
    length: int
    # How many more times the end was recorded than the start.
    extra_repeats: int
    # Whether one and the same array was appended each time.
    aliased: bool
    # Whether the first entry is part of the points' own array.
    starts_in_points: bool
    # Whether the code's own labels ran from 1 to k.
    counts_from_one: bool

    @property
    def k(self) -> int:
        return len(self.start)

    @property
    def recorded_centers(self) -> list[Floats]:
        return [each.centers for each in self.iterations if each.centers is not None]

    @property
    def recorded_labels(self) -> list[Ints]:
        return [each.labels for each in self.iterations if each.labels is not None]


def read_history(history: object, data: Dataset, points: object) -> list[History]:
    """Return each way to read `history`. `points` is what `data` was made from.

    A pair does not say whether its labels came before its centers or after, so pairs give two.
    """
    items = _items(history, data)
    entries = _entries(items, data)
    k = label_names.cluster_count(entries)
    counts_from_one = label_names.counts_from_one(entries, k)
    entries = label_names.with_numbered_labels(entries, k)
    has_pairs = any(each.centers is not None and each.labels is not None for each in entries)
    start = _start(entries, data, k)
    readings = []
    orders = [False, True] if has_pairs else [False]
    for labels_first in orders:
        iterations, closing = _iterations(entries, start, labels_first)
        if len(iterations) > MAX_ITERATIONS:
            raise _too_long()
        reading = History(
            start,
            iterations,
            _start_labels(entries, labels_first),
            closing,
            length=len(entries),
            extra_repeats=_repeats(entries[::-1]) - _repeats(entries),
            aliased=_is_aliased(history, items, entries),
            starts_in_points=aliasing.shares_memory(items[0], points),
            counts_from_one=counts_from_one,
        )
        readings.append(reading)
    return readings


def same(first: Floats | Ints | None, second: Floats | Ints | None) -> bool:
    if first is None or second is None:
        return first is second
    return np.array_equal(first, second, equal_nan=True)


def _items(history: object, data: Dataset) -> list[object]:
    if isinstance(history, Mapping) and read_entry(history, data, "the history"):
        # One dict of clusters: the code's answer, with none of its steps.
        return [history]
    if is_lone_value(history) or isinstance(history, Mapping) or not isinstance(history, Iterable):
        raise InputError(f"The history is {described(history)}, not a list; {HOW_TO_RECORD}")
    items = list(np.asarray(history) if hasattr(history, "columns") else history)
    if not items:
        raise InputError(f"The history is empty; {HOW_TO_RECORD}")
    if len(items) > MAX_ENTRIES:
        raise _too_long()
    return items


def _too_long() -> InputError:
    return InputError(f"The history is too long; give at most {MAX_ITERATIONS:,} iterations.")


def _entries(items: list[object], data: Dataset) -> list[Entry]:
    entries = []
    for index, item in enumerate(items):
        entry = read_entry(item, data, f"history[{index}]")
        if entry is None:
            raise unusable_entry(items, index, data)
        entries.append(entry)
    if _is_placeholder(entries):
        entries[0] = replace(entries[0], labels=None)
    has_labels = any(entry.labels is not None for entry in entries)
    if not has_labels and len(items) > 1 and _lacks_a_half(items[-1]):
        raise unusable_entry(items, len(items) - 1, data)
    if not has_labels and sum(entry.centers is not None for entry in entries) < 2:
        raise InputError(
            f"The history has only {described(items[0])}. It needs the start and at least one "
            f"iteration; {HOW_TO_RECORD}"
        )
    return entries


def _lacks_a_half(item: object) -> bool:
    return any(half is None for half in pair_in(item))


def _is_placeholder(entries: list[Entry]) -> bool:
    """Tell whether the first labels are the zeros, or the like, that code begins with."""
    labels = entries[0].labels
    return labels is not None and len(entries) > 1 and len(np.unique(labels)) == 1


def _first_filled(entries: list[Entry]) -> Entry:
    return next(each for each in entries if each.centers is not None or each.labels is not None)


def _start(entries: list[Entry], data: Dataset, k: int) -> Floats:
    first = _first_filled(entries)
    if first.centers is None:
        assert first.labels is not None
        return update(data.points, first.labels, k, data.weights)
    # A pair may come after the first update, which can already have lost a center.
    lost = np.isnan(first.centers[:, 0])
    if lost.all() or (lost.any() and first.labels is None):
        raise InputError(f"The starting centers, history[0], must be finite; {HOW_TO_RECORD}")
    return first.centers


def _start_labels(entries: list[Entry], labels_first: bool) -> Ints | None:
    first = _first_filled(entries)
    return first.labels if labels_first or first.centers is None else None


def _iterations(
    entries: list[Entry], start: Floats, labels_first: bool
) -> tuple[list[Iteration], Iteration | None]:
    """Return the iterations, and any labels that follow the last of them."""
    if all(entry.centers is None for entry in entries[1:]):
        return _iterations_of_labels(entries), None
    iterations: list[Iteration] = []
    centers = start
    # The latest labels, which wait for the update that follows them.
    waiting = None
    for index, half in _halves(entries, labels_first):
        if half.labels is not None:
            waiting = Iteration(half.labels, None, index, index)
        elif not same(half.centers, centers) and half.centers is not None:
            centers = half.centers
            assign = waiting or Iteration(None, None, index, index)
            iterations.append(replace(assign, centers=centers, centers_index=index))
            waiting = None
    if not iterations:
        assign = waiting or Iteration(None, None, 1, 1)
        return [replace(assign, centers=start, centers_index=1)], None
    return iterations, waiting


def _halves(entries: list[Entry], labels_first: bool) -> list[tuple[int, Entry]]:
    """Split the entries into centers and labels, in the order that the code made them."""
    halves = []
    for index, entry in enumerate(entries):
        both = [Entry(centers=entry.centers), Entry(labels=entry.labels)]
        if labels_first:
            both.reverse()
        if labels_first and index == 0:
            # These labels led to the start, and to no later centers.
            both.pop(0)
        halves += [(index, half) for half in both]
    return halves


def _iterations_of_labels(entries: list[Entry]) -> list[Iteration]:
    """Each change of the labels is an iteration. If they never change, their last record is one."""
    first = _first_filled(entries)
    latest = first.labels if first.centers is None else None
    iterations = []
    for index, entry in enumerate(entries):
        if entry.labels is not None and not same(entry.labels, latest):
            latest = entry.labels
            iterations.append(Iteration(latest, None, index, index))
    index = min(1, len(entries) - 1)
    return iterations or [Iteration(latest, None, index, index)]


def _repeats(entries: Sequence[Entry]) -> int:
    """Count the entries that repeat the first, before any that differs."""
    count = 0
    for before, after in pairwise(entries):
        if not (same(before.centers, after.centers) and same(before.labels, after.labels)):
            break
        count += 1
    return count


def _is_aliased(history: object, items: list[object], entries: list[Entry]) -> bool:
    if isinstance(history, np.ndarray):
        # Stacking copies the entries, so that only their equality is left to go by.
        return len(entries) > MOST_HONEST_REPEATS and _repeats(entries) == len(entries) - 1
    return aliasing.is_aliased(items, entries[-1])
