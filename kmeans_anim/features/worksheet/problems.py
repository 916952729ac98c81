"""Makes up problems that are fit to do by hand.

Students keep their sheets while the key is made again, so a name must always give the same problem.
So chance comes from a hash and the arithmetic is whole: neither varies with NumPy or the machine.
"""

import hashlib
import math
from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Ints
from kmeans_anim.errors import InputError
from kmeans_anim.features.worksheet.exercise import Exercise
from kmeans_anim.features.worksheet.students import spelling
from kmeans_anim.progress import track

# Changing any of these six changes every student's problem.
_VARIANTS = 128
_ROUNDS_PER_START = 60
_NUDGED_POINTS = 2
# Two equal points, or a mean with more than one decimal, count as one fault.
_FAULTS_FOR_A_TIE_OR_EMPTY_CLUSTER = 2
_FAULTS_FOR_A_LONE_POINT = 2
_FAULTS_FOR_WRONG_ITERATIONS = 4

_ROUNDS = 25_000
# An exercise that yields so many problems in so many rounds leaves each student rounds to spare.
_TRIAL_PROBLEMS = 5
_TRIAL_ROUNDS = 4_000
# So many repeats in a row show that the different problems are running out.
_MOST_REPEATS = 20


class Problem(NamedTuple):
    points: Ints
    # The rows of the points on which the centers start.
    starts: Ints

    @property
    def essence(self) -> object:
        """Equal for problems that differ only in their letters and cluster numbers."""
        points = [tuple(point) for point in self.points.tolist()]
        return frozenset(points), frozenset(points[row] for row in self.starts)


class _Dice:
    """Random numbers that depend only on `text`."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._throws = count()

    def below(self, limit: int, *shape: int) -> Ints:
        """Return an array of whole numbers from 0 to `limit` - 1."""
        stream = hashlib.shake_128(f"{next(self._throws)} {self._text}".encode())
        draws = np.frombuffer(stream.digest(2 * math.prod(shape)), "<u2")
        return draws.astype(np.int64).reshape(shape) % limit


def problems_for_class(names: Sequence[str], exercise: Exercise, named: bool) -> list[Problem]:
    """Return a different problem for each name. Unless `named`, the names are sheets' numbers."""
    _check_feasible(exercise)
    owners: dict[object, str] = {}
    problems = []
    with track("Making problems", len(names)) as advance:
        for name in names:
            problem = _unused_problem(name, exercise, owners, named)
            owners[problem.essence] = name
            problems.append(problem)
            advance()
    return problems


def _check_feasible(exercise: Exercise) -> None:
    """Refuse an exercise whose problems are too rare. No name or seed has a say in this."""
    found = _found_within(_TRIAL_ROUNDS, _Dice("trial"), exercise)
    if len(list(islice(found, _TRIAL_PROBLEMS))) < _TRIAL_PROBLEMS:
        raise _too_rare(exercise)


def _unused_problem(
    name: str, exercise: Exercise, owners: dict[object, str], named: bool
) -> Problem:
    dice = _Dice(f"{exercise.seed} {spelling(name)}")
    for repeats, problem in enumerate(_found_within(_ROUNDS, dice, exercise)):
        if problem.essence not in owners:
            return problem
        # A number may pass on to its next problem, as the lower numbers are always there.
        # A student may not, or the sheet would depend on who else is in the class.
        if named or repeats == _MOST_REPEATS:
            fix = "another --seed" if named else "a lower --count"
            raise InputError(
                f"'{owners[problem.essence]}' and '{name}' would get the same problem; "
                f"use more --points or {fix}."
            )
    raise _too_rare(exercise)


def _too_rare(exercise: Exercise) -> InputError:
    return InputError(
        f"Too few problems of {exercise.points} points and k = {exercise.k} take "
        f"{exercise.iterations} iterations with no tie and with short means; "
        "ask for fewer --iterations."
    )


def _found_within(rounds: int, dice: _Dice, exercise: Exercise) -> Iterator[Problem]:
    return filter(None, islice(_search(dice, exercise), rounds))


def _search(dice: _Dice, exercise: Exercise) -> Iterator[Problem | None]:
    """Start from random points, and keep taking the variant with the fewest faults.

    Each round yields the problem that it found, or None.
    """
    while True:
        variants = 1 + dice.below(exercise.largest, _VARIANTS, exercise.points, exercise.dimensions)
        for _ in range(_ROUNDS_PER_START):
            faults = _faults(variants, exercise)
            best = variants[faults.argmin()]
            if faults.min() == 0:
                yield _shuffled(best, dice, exercise.k)
                break
            yield None
            variants = _varied(best, dice, exercise.largest)


def _shuffled(points: Ints, dice: _Dice, k: int) -> Problem:
    """Hide the start, which is the first `k` of `points`, among the others."""
    order = np.argsort(dice.below(2**16, len(points)), kind="stable")
    return Problem(points[order], np.flatnonzero(order < k))


def _varied(points: Ints, dice: _Dice, largest: int) -> Ints:
    """Return copies of `points`, each with a few nudged. Past an edge they come in at the other."""
    variants = np.tile(points, (_VARIANTS, 1, 1))
    reach = largest // 4
    for rows in dice.below(len(points), _NUDGED_POINTS, _VARIANTS):
        nudges = dice.below(2 * reach + 1, _VARIANTS, points.shape[1]) - reach
        variants[np.arange(_VARIANTS), rows] += nudges
    return (variants - 1) % largest + 1


def _faults(variants: Ints, exercise: Exercise) -> Ints:
    """Count what is wrong with each problem, whose first k points are its start.

    This runs k-means on all the variants at once, only to sift them; the answers come from the
    usual loop. It counts in tenths, so that a mean that is exact in one decimal place is whole.
    """
    # The axes are (dimension, point, variant): long rows are what NumPy works through fastest.
    points = np.ascontiguousarray(10 * variants.T, np.int32)
    equal_pairs = (points[:, :, None] == points[:, None]).all(axis=0)
    faults: Ints = equal_pairs.sum(axis=(0, 1)) - exercise.points
    centers = points[:, : exercise.k]
    members_before = None
    for iteration in range(1, exercise.iterations + 1):
        # The axes are (cluster, point, variant). A tied point is a member of several clusters.
        squares = ((points[:, None] - centers[:, :, None]) ** 2).sum(axis=0, dtype=np.int32)
        members = squares == squares.min(axis=0)
        sizes = members.sum(axis=1, dtype=np.int32)
        ties = sizes.sum(axis=0) - exercise.points
        empty_clusters = (sizes == 0).sum(axis=0)
        faults += _FAULTS_FOR_A_TIE_OR_EMPTY_CLUSTER * (ties + empty_clusters)
        if members_before is not None:
            settled = (members == members_before).all(axis=(0, 1))
            is_last = iteration == exercise.iterations
            faults[settled != is_last] += _FAULTS_FOR_WRONG_ITERATIONS
        totals = (points[:, None] * members).sum(axis=2, dtype=np.int32)
        centers, remainders = np.divmod(totals, np.maximum(sizes, 1))
        faults += (remainders != 0).sum(axis=(0, 1))
        members_before = members
    if exercise.points >= 3 * exercise.k:
        # A last cluster of one point would look like a mistake.
        faults += _FAULTS_FOR_A_LONE_POINT * (sizes == 1).sum(axis=0)
    return faults
