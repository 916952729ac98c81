"""The usual bugs, each as the centers that it would have given."""

from collections.abc import Callable, Iterator

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.kmeans import update
from kmeans_anim.features.replay.referee import Referee


def likely_cause(referee: Referee, earlier: list[Floats], new: Floats) -> str | None:
    """Name the bug that leads from the `earlier` centers to `new`, if a usual one does."""
    for least in (_first_least, _last_least):
        for cause, centers in _outcomes(referee, earlier, new, least):
            if _equal(referee, new, centers):
                return cause
    return None


def takes_the_farthest(referee: Referee, old: Floats, new: Floats) -> bool:
    labellings = (least(-referee.distances(old)) for least in (_first_least, _last_least))
    outcomes = (referee.means(labels, len(old)) for labels in labellings)
    return len(old) == len(new) and any(_equal(referee, new, centers) for centers in outcomes)


def _outcomes(
    referee: Referee, earlier: list[Floats], new: Floats, least: Callable[[Floats], Ints]
) -> Iterator[tuple[str, Floats]]:
    points, old, k = referee.points, earlier[-1], len(new)
    weights = np.ones(len(points)) if referee.weights is None else referee.weights
    distances = referee.distances(old)
    labels = least(distances)
    means = referee.means(labels, k)
    sums = means * np.bincount(labels, weights, k)[:, None]

    yield "undivided", sums
    yield "divisor", sums / weights.sum()
    yield "divisor", sums / k
    if points.shape[1] > 1:
        yield "axis", np.broadcast_to(means.mean(axis=1, keepdims=True), means.shape)
    yield "farthest", referee.means(least(-distances), k)
    every = np.concatenate([least(referee.distances(centers)) for centers in earlier])
    repeats = len(earlier)
    yield "uncleared", update(np.tile(points, (repeats, 1)), every, k, np.tile(weights, repeats))
    for whole in (np.trunc, np.floor, np.round):
        # A mean that is whole may have come out a hair to either side.
        for nudge in (0, referee.tolerance, -referee.tolerance):
            yield "truncated", np.asarray(whole(means + nudge), float)
    medians = means.copy()
    for cluster in np.unique(labels):
        medians[cluster] = np.median(points[labels == cluster], axis=0)
    yield "median", medians
    blocks = np.column_stack([abs(points - center).sum(axis=1) for center in old])
    yield "manhattan", referee.means(least(np.nan_to_num(blocks, nan=np.inf)), k)
    yield "unmoved", old


def _equal(referee: Referee, new: Floats, expected: Floats) -> bool:
    """Compare the clusters that have points. Sums are large, and so are their rounding errors."""
    largest = abs(referee.points).max() or 1
    close = abs(new - expected) <= referee.tolerance * (1 + abs(expected) / largest)
    return bool((close | np.isnan(expected)).all())


def _first_least(distances: Floats) -> Ints:
    return np.asarray(distances.argmin(axis=1))


def _last_least(distances: Floats) -> Ints:
    return np.asarray(distances.shape[1] - 1 - distances[:, ::-1].argmin(axis=1))
