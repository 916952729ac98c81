"""Lloyd's algorithm, as a lazy generator of steps."""

import math
from collections.abc import Generator
from functools import partial

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.scaled_data import ScaledData
from kmeans_anim.clustering.search import Search
from kmeans_anim.clustering.starts import seed_steps
from kmeans_anim.clustering.step import Step, sse_of
from kmeans_anim.clustering.totals import Totals
from kmeans_anim.options import Settings, Stop


def lloyd(space: ScaledData, settings: Settings) -> Generator[Step, None, None]:
    """Yield every step of one start, given settings that `space` has checked."""
    for seed in seed_steps(space, settings):
        yield seed
    centers, scaled = seed.centers, seed.scaled_centers
    search = space.search
    totals = search.totals(search.assign(scaled), settings.k)
    switched = len(search.points)
    iteration = 0
    sse = math.inf
    stop: Stop | None = None

    while True:
        if stop is None:
            iteration += 1
            stop = None if switched else "converged"
        labels = search.keep(totals.labels, scaled)
        # Neither step can raise the SSE, so a rise is rounding in the last digits.
        sse = min(sse, totals.sse(scaled))
        assign = Step("assign", iteration, centers, scaled, labels, sse, switched, stop=stop)
        yield assign
        if stop is not None:
            return

        relocated: tuple[int, ...] = ()
        if np.count_nonzero(totals.sizes) < settings.k:
            rows, relocated = _fill_empty_clusters(search, totals, scaled)
            labels = partial(_relabelled, assign, rows, relocated)
        before, scaled = scaled, totals.means()
        centers = space.scaling.restore(scaled)
        sse = min(sse, totals.sse(scaled))
        update = Step("update", iteration, centers, scaled, labels, sse, relocated=relocated)
        yield update

        stop = _early_stop(update, before, settings)
        switched = totals.relabel(search.assign(scaled))


def _early_stop(update: Step, centers_before: Floats, settings: Settings) -> Stop | None:
    if settings.target_sse is not None and sse_of(update) < settings.target_sse:
        return "target-sse"
    if settings.tol is not None and not update.relocated:
        moves = np.linalg.norm(update.scaled_centers - centers_before, axis=1)
        if moves.max() < settings.tol:
            return "tol"
    return "steps" if update.iteration == settings.max_iter else None


def _fill_empty_clusters(
    search: Search, totals: Totals, centers: Floats
) -> tuple[Ints, tuple[int, ...]]:
    """Give each empty cluster the point farthest from its own center that can be spared.

    Return those points' rows in the data, and the clusters that took them.
    """
    labels, sizes = totals.labels.copy(), totals.sizes.copy()
    empty = np.flatnonzero(sizes == 0).tolist()
    distances = ((search.points - centers[labels]) ** 2).sum(axis=1)
    # Each of the other clusters withholds at most its last point, so k candidates are enough.
    far = np.flatnonzero(distances >= np.partition(distances, -len(centers))[-len(centers)])
    taken: list[int] = []
    for point in far[np.lexsort((search.order[far], -distances[far]))]:
        if sizes[labels[point]] > 1:
            sizes[labels[point]] -= 1
            labels[point] = empty[len(taken)]
            taken.append(point)
            if len(taken) == len(empty):
                break
    totals.relabel(labels)
    return search.order[taken], tuple(empty)


def _relabelled(assign: Step, rows: Ints, clusters: tuple[int, ...]) -> Ints:
    labels = np.array(assign.labels)
    labels[rows] = clusters
    return labels
