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
MANY_POINTS = 4 * GROUP
# Up to this many columns, subtraction is as quick as an estimate.
FEW_COLUMNS = 4

# Gives the (centers, points) squared distances from some centers to a block of the points.
Measure = Callable[[Floats, slice], Floats]


def pick_start(scaled: ScaledData, settings: Settings) -> Iterator[Step]:
    """Yield the seed steps of one start; the last has all k centers."""
    if settings.centers is not None:
        yield _seed_step(scaled, np.array(settings.centers))
    elif settings.start_labels is not None:
        yield _from_groups(scaled, np.array(settings.start_labels), settings.k)
    else:
        start = _STARTS[settings.init]
        yield from start(scaled, settings.k, np.random.default_rng(settings.seed))


def _plus_plus(scaled: ScaledData, k: int, rng: Generator) -> Iterator[Step]:
    """Draw a few points, the far ones more likely, and keep the one that lowers the SSE most."""

    def a_few(distances: Floats) -> Ints:
        odds = distances if scaled.weights is None else distances * scaled.weights
        return draw(odds, 2 + int(math.log(k)), rng)

    return _one_by_one(scaled, k, rng, _quickest_measure(scaled), a_few)


def _farthest(scaled: ScaledData, k: int, rng: Generator) -> Iterator[Step]:
    """Always take the point farthest from the centers so far."""

    def the_farthest(distances: Floats) -> Ints:
        return np.array([distances.argmax()])

    return _one_by_one(scaled, k, rng, _exact_measure(scaled), the_farthest)


def _one_by_one(
    scaled: ScaledData,
    k: int,
    rng: Generator,
    measure: Measure,
    propose: Callable[[Floats], Ints],
) -> Iterator[Step]:
    """Pick a random point; then, again and again, the best of the rows that `propose` gives.

    `propose` is given each point's squared distance to the nearest pick so far.
    """
    picks: list[int] = []
    distances = np.full(len(scaled.points), np.inf)
    while len(picks) < k:
        if picks:
            rows = propose(distances)
        else:
            rows = np.array([rng.choice(len(scaled.points), p=_shares(scaled))])
        best = _add_best(scaled, scaled.points[rows], distances, measure)
        picks.append(int(rows[best]))
        yield _seed_step(scaled, scaled.data.points[picks])


def _add_best(scaled: ScaledData, trials: Floats, distances: Floats, measure: Measure) -> int:
    """Return which trial center lowers the SSE most, and lower `distances` in place to match."""
    # Keeping every trial's distances saves measuring again, but must not outweigh the points.
    keep = len(trials) < scaled.data.dimensions
    kept = []
    sses = np.zeros(len(trials))
    for block in blocks(len(distances), len(trials)):
        nearer = measure(trials, block)
        np.minimum(nearer, distances[block], out=nearer)
        sses += nearer.sum(axis=1) if scaled.weights is None else nearer @ scaled.weights[block]
        if keep:
            kept.append(nearer)
    best = int(sses.argmin())
    if keep:
        np.concatenate([nearer[best] for nearer in kept], out=distances)
    else:
        for block in blocks(len(distances), 1):
            np.minimum(distances[block], measure(trials[[best]], block)[0], out=distances[block])
    return best


def _quickest_measure(scaled: ScaledData) -> Measure:
    count, width = scaled.points.shape
    if count > MANY_POINTS and width > FEW_COLUMNS:
        accelerator = scaled.accelerator
        if accelerator and isinstance(accelerator.method, Hamerly):
            return partial(accelerator.method.estimates, scaled.points)
    return _exact_measure(scaled)


def _exact_measure(scaled: ScaledData) -> Measure:
    columns = np.ascontiguousarray(scaled.points.T)
    return lambda centers, block: squared_distance(columns[:, block], centers.T[:, :, None])


def draw(odds: Floats, count: int, rng: Generator) -> Ints:
    """Return `count` random rows, in proportion to their odds."""
    if len(odds) > MANY_POINTS:
        starts = np.arange(0, len(odds), GROUP)
        drawn = starts[draw(np.add.reduceat(odds, starts), count, rng)]
        rows = [start + draw(odds[start : start + GROUP], 1, rng) for start in drawn]
        return np.concatenate(rows)
    running = odds.cumsum()
    # Targets stay below the total, and the search goes right, so no odds of zero are drawn.
    targets = np.minimum(rng.random(count) * running[-1], np.nextafter(running[-1], 0))
    return np.asarray(running.searchsorted(targets, side="right"))


def _random(scaled: ScaledData, k: int, rng: Generator) -> Iterator[Step]:
    """Take random points at k different places."""
    rows: Ints = rng.choice(len(scaled.points), k, replace=False, p=_shares(scaled))
    if len(first_distinct(scaled.points[rows], k)) < k:
        shuffled = _shuffled_rows(scaled, rng)
        rows = shuffled[first_distinct(scaled.points[shuffled], k)]
    yield _seed_step(scaled, scaled.data.points[rows])


def _shuffled_rows(scaled: ScaledData, rng: Generator) -> Ints:
    """Return all the rows in random order, in which heavy points tend to come early."""
    if scaled.weights is None:
        return rng.permutation(len(scaled.points))
    return np.argsort(rng.exponential(1 / scaled.weights))


def _box(scaled: ScaledData, k: int, rng: Generator) -> Iterator[Step]:
    """Take random places in the box around the points."""
    lows = [column.min() for column in scaled.data.points.T]
    highs = [column.max() for column in scaled.data.points.T]
    yield _seed_step(scaled, rng.uniform(lows, highs, (k, len(lows))))


def _partition(scaled: ScaledData, k: int, rng: Generator) -> Iterator[Step]:
    """Take the means of random groups. Dealing the points out like cards leaves none empty."""
    yield _from_groups(scaled, rng.permutation(len(scaled.points)) % k, k)


def _from_groups(scaled: ScaledData, groups: Ints, k: int) -> Step:
    return _seed_step(scaled, update(scaled.data.points, groups, k, scaled.weights), groups)


def _shares(scaled: ScaledData) -> Floats | None:
    """Each point's chance of being picked; None if all are equal."""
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
