"""The ways to choose the first centers, each as a generator of seed steps."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.random import Generator

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import blocks, squared_distance
from kmeans_anim.clustering.hamerly import Hamerly
from kmeans_anim.clustering.kmeans import update
from kmeans_anim.clustering.scaled_data import ScaledData, first_distinct
from kmeans_anim.clustering.step import Step
from kmeans_anim.options import Init, Settings

# A draw from many points picks a group of this many first, to avoid a running sum over them all.
GROUP = 4_096


def seed_steps(scaled: ScaledData, settings: Settings) -> Iterator[Step]:
    """Yield the seed steps of one start; the last has all k centers."""
    if settings.centers is not None:
        yield _seed_step(scaled, np.array(settings.centers))
    elif settings.start_labels is not None:
        yield _from_groups(scaled, np.array(settings.start_labels), settings.k)
    else:
        yield from _STARTS[settings.init](scaled, settings.k, np.random.default_rng(settings.seed))


def _plus_plus(scaled: ScaledData, k: int, rng: Generator) -> Iterator[Step]:
    weights = scaled.weights
    measure = _measurer(scaled, exact=False)

    def best_of_a_few(distances: Floats) -> int:
        odds = distances if weights is None else distances * weights
        rows = draw(odds, 2 + int(math.log(k)), rng)
        trials, sses = scaled.points[rows], np.zeros(len(rows))
        for block in blocks(len(distances), len(rows)):
            nearer = measure(trials, block)
            np.minimum(nearer, distances[block], out=nearer)
            sses += nearer.sum(axis=1) if weights is None else nearer @ weights[block]
        return int(rows[sses.argmin()])

    return _one_by_one(scaled, k, rng, measure, best_of_a_few)


def _farthest(scaled: ScaledData, k: int, rng: Generator) -> Iterator[Step]:
    return _one_by_one(scaled, k, rng, _measurer(scaled, exact=True), np.argmax)


def _one_by_one(
    scaled: ScaledData,
    k: int,
    rng: Generator,
    measure: Callable[[Floats, slice], Floats],
    choose: Callable[[Floats], int | np.intp],
) -> Iterator[Step]:
    """Pick a random point, then `choose` by the squared distances to the nearest pick so far."""
    rows = [int(rng.choice(len(scaled.points), p=_shares(scaled)))]
    yield _seed_step(scaled, scaled.data.points[rows])
    distances = np.full(len(scaled.points), np.inf)
    while len(rows) < k:
        latest = scaled.points[rows[-1:]]
        for block in blocks(len(distances), 1):
            np.minimum(distances[block], measure(latest, block)[0], out=distances[block])
        rows.append(int(choose(distances)))
        yield _seed_step(scaled, scaled.data.points[rows])


def _measurer(scaled: ScaledData, exact: bool) -> Callable[[Floats, slice], Floats]:
    """Return a function for the squared distances from some centers to a block of the points."""
    count, width = scaled.points.shape
    fast = scaled.accelerator if count > 4 * GROUP and width > 4 and not exact else None
    if fast and isinstance(fast.method, Hamerly):
        return partial(fast.method.estimates, scaled.points)
    columns = np.ascontiguousarray(scaled.points.T)
    return lambda centers, block: squared_distance(columns[:, block], centers.T[:, :, None])


def draw(odds: Floats, count: int, rng: Generator) -> Ints:
    """Return `count` random rows, in proportion to their odds."""
    if len(odds) > 4 * GROUP:
        starts = np.arange(0, len(odds), GROUP)
        groups = starts[draw(np.add.reduceat(odds, starts), count, rng)]
        return np.concatenate([s + draw(odds[s : s + GROUP], 1, rng) for s in groups])
    running = odds.cumsum()
    # Targets stay below the total, and the search goes right, so no odds of zero are drawn.
    targets = np.minimum(rng.random(count) * running[-1], np.nextafter(running[-1], 0))
    return np.asarray(running.searchsorted(targets, side="right"))


def _random(scaled: ScaledData, k: int, rng: Generator) -> Iterator[Step]:
    rows = rng.choice(len(scaled.points), k, replace=False, p=_shares(scaled))
    if len(first_distinct(scaled.points[rows], k)) < k:
        if scaled.weights is None:
            shuffled = rng.permutation(len(scaled.points))
        else:
            shuffled = np.argsort(rng.exponential(1 / scaled.weights))
        rows = shuffled[first_distinct(scaled.points[shuffled], k)]
    yield _seed_step(scaled, scaled.data.points[rows])


def _box(scaled: ScaledData, k: int, rng: Generator) -> Iterator[Step]:
    lows, highs = zip(
        *((column.min(), column.max()) for column in scaled.data.points.T), strict=True
    )
    yield _seed_step(scaled, rng.uniform(lows, highs, (k, len(lows))))


def _partition(scaled: ScaledData, k: int, rng: Generator) -> Iterator[Step]:
    # Dealing the points out like cards leaves no group empty.
    yield _from_groups(scaled, rng.permutation(len(scaled.points)) % k, k)


def _from_groups(scaled: ScaledData, groups: Ints, k: int) -> Step:
    return _seed_step(scaled, update(scaled.data.points, groups, k, scaled.weights), groups)


def _shares(scaled: ScaledData) -> Floats | None:
    return None if scaled.weights is None else scaled.weights / scaled.weights.sum()


def _seed_step(scaled: ScaledData, centers: Floats, labels: Ints | None = None) -> Step:
    return Step("seed", 0, centers, scaled.scaling.apply(centers), labels)


_STARTS: dict[Init, Callable[[ScaledData, int, Generator], Iterator[Step]]] = {
    "k-means++": _plus_plus,
    "random": _random,
    "box": _box,
    "farthest": _farthest,
    "partition": _partition,
}
