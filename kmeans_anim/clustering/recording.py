"""One start, from its seeds to its stop, recorded as steps."""

import math
from collections.abc import Generator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering import kmeans
from kmeans_anim.clustering.running_sums import RunningSums
from kmeans_anim.clustering.scaled_data import ScaledData
from kmeans_anim.clustering.starts import seed_steps
from kmeans_anim.clustering.step import LabelSource, Step, labels_of, sse_of
from kmeans_anim.options import Settings, Stop


def record(scaled: ScaledData, settings: Settings) -> Generator[Step, None, None]:
    """Yield every step of one start, given settings that `scaled` has checked."""
    for step in seed_steps(scaled, settings):
        yield step
    fast, sums = scaled.accelerator, RunningSums()
    points, weights = (fast or scaled).points, (fast or scaled).weights
    quicker = (fast.method.assign, sums.update, fast.fill_empty_clusters) if fast else ()
    old_labels: Ints = np.full(1, -1)
    stop: Stop | None = None

    for phase, labels, centers in kmeans.lloyd(points, step.scaled_centers, weights, *quicker):
        sse = (sums if fast else kmeans).sse(points, labels, centers, weights)
        sizes = sums.sizes if fast else np.bincount(labels, weights, settings.k).astype(float)
        last, switched = step, 0
        relocated: tuple[int, ...] = ()
        if phase == "assign":
            # After an early stop, one more assign matches the labels to the final centers.
            iteration, shown = last.iteration + (stop is None), last.centers
            switched = _count(labels != old_labels, weights)
            stop = stop or (None if switched else "converged")
            kept: LabelSource = labels
            if fast:
                kept = partial(fast.labels_for, centers, labels if stop else None)
        else:
            shown = scaled.scaling.restore(centers)
            if labels is not old_labels:
                relocated = tuple(sorted(labels[labels != old_labels].tolist()))
                kept = partial(_filled, scaled.points, last)
        step = Step(phase, iteration, shown, centers, kept, sse, switched, relocated, stop, sizes)
        yield step
        if step.stop:
            return
        if phase == "update":
            stop = _early_stop(step, last.scaled_centers, settings)
        old_labels = labels


def _early_stop(update: Step, old_centers: Floats, settings: Settings) -> Stop | None:
    if settings.target_sse is not None and sse_of(update) < settings.target_sse:
        return "target-sse"
    if settings.tol is not None and not update.relocated:
        moves = np.linalg.norm(update.scaled_centers - old_centers, axis=1)
        if moves.max() < settings.tol:
            return "tol"
    return "steps" if update.iteration == settings.max_iter else None


def _count(chosen: NDArray[np.bool_], weights: Floats | None) -> int:
    if weights is None:
        return int(np.count_nonzero(chosen))
    return math.ceil(float(weights.compress(chosen).sum()))


def _filled(points: Floats, assign: Step) -> Ints:
    return kmeans.fill_empty_clusters(points, labels_of(assign), assign.scaled_centers)
