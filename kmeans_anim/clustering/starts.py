"""The ways to choose the first centers, each as a generator of seed steps."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.gaps import Gaps
from kmeans_anim.clustering.scaled_data import ScaledData, first_distinct
from kmeans_anim.clustering.step import Step
from kmeans_anim.clustering.totals import PlainTotals
from kmeans_anim.options import Init, Settings


def seed_steps(space: ScaledData, settings: Settings) -> Iterator[Step]:
    """Yield the seed steps of one start; the last has all k centers."""
    if settings.centers is not None:
        yield _seed_step(space, np.array(settings.centers))
    elif settings.start_labels is not None:
        yield _from_groups(space, np.array(settings.start_labels), settings.k)
    else:
        yield from _STARTS[settings.init](space, settings.k, np.random.default_rng(settings.seed))


def _plus_plus(space: ScaledData, k: int, rng: Generator) -> Iterator[Step]:
    trials = 2 + int(math.log(k))
    return _one_by_one(space, k, rng, lambda gaps: gaps.best_of(gaps.draw(trials, rng)))


def _farthest(space: ScaledData, k: int, rng: Generator) -> Iterator[Step]:
    return _one_by_one(space, k, rng, Gaps.widest)


def _one_by_one(
    space: ScaledData, k: int, rng: Generator, choose: Callable[[Gaps], int]
) -> Iterator[Step]:
    rows = [int(rng.choice(len(space.points), p=_shares(space)))]
    yield _seed_step(space, space.data.points[rows])
    gaps = Gaps(space.points, space.weights)
    while len(rows) < k:
        gaps.pick(rows[-1])
        rows.append(choose(gaps))
        yield _seed_step(space, space.data.points[rows])


def _random(space: ScaledData, k: int, rng: Generator) -> Iterator[Step]:
    rows = rng.choice(len(space.points), k, replace=False, p=_shares(space))
    if len(first_distinct(space.points[rows], k)) < k:
        shuffled = rng.permutation(len(space.points))
        rows = shuffled[first_distinct(space.points[shuffled], k)]
    yield _seed_step(space, space.data.points[rows])


def _box(space: ScaledData, k: int, rng: Generator) -> Iterator[Step]:
    columns = space.data.points.T
    lows, highs = [c.min() for c in columns], [c.max() for c in columns]
    yield _seed_step(space, rng.uniform(lows, highs, (k, len(columns))))


def _partition(space: ScaledData, k: int, rng: Generator) -> Iterator[Step]:
    # Dealing the points out like cards leaves no group empty.
    yield _from_groups(space, rng.permutation(len(space.points)) % k, k)


def _from_groups(space: ScaledData, groups: Ints, k: int) -> Step:
    return _seed_step(
        space, PlainTotals(space.data.points, groups, k, space.weights).means(), groups
    )


def _shares(space: ScaledData) -> Floats | None:
    return None if space.weights is None else space.weights / space.weights.sum()


def _seed_step(space: ScaledData, centers: Floats, labels: Ints | None = None) -> Step:
    return Step("seed", 0, centers, space.scaling.apply(centers), labels)


_STARTS: dict[Init, Callable[[ScaledData, int, Generator], Iterator[Step]]] = {
    "k-means++": _plus_plus,
    "random": _random,
    "box": _box,
    "farthest": _farthest,
    "partition": _partition,
}
