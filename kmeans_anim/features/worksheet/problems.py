"""Makes up problems that are fit to do by hand.

Students keep their sheets while the key is made again, so a name must always give the same problem.
So chance comes from a hash and the arithmetic is whole: neither varies with NumPy or the machine.
"""

import hashlib
import math
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Ints
from kmeans_anim.errors import InputError
from kmeans_anim.features.worksheet.exercise import Exercise

# Changing either of these changes every student's problem.
_VARIANTS = 128
_ROUNDS_PER_START = 60
# An exercise that passes the trial leaves each student rounds to spare.
_TRIAL_PROBLEMS, _TRIAL_ROUNDS = 5, 4_000
_ROUNDS = 25_000


class Problem(NamedTuple):
    points: Ints
    # The rows of the points on which the centers start.
    starts: Ints

    @property
    def essence(self) -> object:
        """Equal for problems that differ only in their letters and cluster numbers."""
        points = [*map(tuple, self.points.tolist())]
        return frozenset(points), frozenset(points[row] for row in self.starts)


class _Dice:
    def __init__(self, text: str) -> None:
        self._text, self._throws = text, count()

    def below(self, limit: int, *shape: int) -> Ints:
        stream = hashlib.shake_128(f"{next(self._throws)} {self._text}".encode())
        draws = np.frombuffer(stream.digest(2 * math.prod(shape)), "<u2")
        return draws.astype(np.int64).reshape(shape) % limit


def check_feasible(exercise: Exercise) -> None:
    """Refuse an exercise whose problems are too rare. No name or seed has a say in this."""
    found = filter(None, islice(_search(_Dice("trial"), exercise), _TRIAL_ROUNDS))
    if len([*islice(found, _TRIAL_PROBLEMS)]) < _TRIAL_PROBLEMS:
        raise _too_rare(exercise)


def problems(name: str, exercise: Exercise) -> Iterator[Problem]:
    """Yield the problems that `name` leads to, always in the same order."""
    yield from filter(None, islice(_search(_Dice(f"{exercise.seed} {name}"), exercise), _ROUNDS))
    raise _too_rare(exercise)


def _too_rare(exercise: Exercise) -> InputError:
    return InputError(
        f"Too few problems of {exercise.points} points and k = {exercise.k} take "
        f"{exercise.iterations} iterations with no tie and with short means; "
        "ask for fewer --iterations."
    )


def _search(dice: _Dice, exercise: Exercise) -> Iterator[Problem | None]:
    """Start from random points, and keep taking the variant with the fewest faults.

    Each round yields the problem that it found, or None.
    """
    while True:
        variants = 1 + dice.below(exercise.largest, _VARIANTS, exercise.points, exercise.dimensions)
        for _ in range(_ROUNDS_PER_START):
            faults = _faults(variants, exercise)
            best = variants[faults.argmin()]
            if not faults.min():
                order = np.argsort(dice.below(1 << 16, len(best)), kind="stable")
                yield Problem(best[order], np.flatnonzero(order < exercise.k))
                break
            yield None
            variants = _varied(best, dice, exercise.largest)


def _varied(points: Ints, dice: _Dice, largest: int) -> Ints:
    """Copies of `points`, each with two points nudged. Past an edge they come in at the other."""
    variants = np.tile(points, (_VARIANTS, 1, 1))
    reach = largest // 4
    for rows in dice.below(len(points), 2, _VARIANTS):
        nudges = dice.below(2 * reach + 1, _VARIANTS, points.shape[1]) - reach
        variants[np.arange(_VARIANTS), rows] += nudges
    return (variants - 1) % largest + 1


def _faults(variants: Ints, exercise: Exercise) -> Ints:
    """Count what is wrong with each problem, whose first k points are its start.

    This only sifts; the answers come from the usual loop. It counts in tenths, so that a mean
    that is exact in one decimal place is whole.
    """
    # (dimensions, points, variants): long rows are what NumPy works through fastest.
    points = np.ascontiguousarray(10 * variants.T, np.int32)
    same = (points[:, :, None] == points[:, None]).all(axis=0)
    faults: Ints = same.sum(axis=(0, 1)) - exercise.points
    centers, before = points[:, : exercise.k], None
    for iteration in range(1, exercise.iterations + 1):
        squares = ((points[:, None] - centers[:, :, None]) ** 2).sum(axis=0, dtype=np.int32)
        members = squares == squares.min(axis=0)
        sizes = members.sum(axis=1, dtype=np.int32)
        ties, empty = sizes.sum(axis=0) - exercise.points, (sizes == 0).sum(axis=0)
        faults += 2 * (ties + empty)
        if before is not None:
            settled = (members == before).all(axis=(0, 1))
            faults += 4 * (settled != (iteration == exercise.iterations))
        totals = (points[:, None] * members).sum(axis=2, dtype=np.int32)
        centers, remainders = np.divmod(totals, np.maximum(sizes, 1))
        faults += (remainders != 0).sum(axis=(0, 1))
        before = members
    if exercise.points >= 3 * exercise.k:
        # A last cluster of one point would look like a mistake.
        faults += 2 * (sizes == 1).sum(axis=0)
    return faults
