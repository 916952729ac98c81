"""One start, from its seeds to its stop, recorded as steps."""

import math
from collections.abc import Generator, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering import kmeans
from kmeans_anim.clustering.accelerators import Accelerator
from kmeans_anim.clustering.running_sums import RunningSums
from kmeans_anim.clustering.scaled_data import ScaledData
from kmeans_anim.clustering.starts import pick_start
from kmeans_anim.clustering.step import LabelSource, Step, labels_of, sse_of
from kmeans_anim.options import Phase, Settings, Stop


class _Measured(NamedTuple):
    """What `kmeans.lloyd` yields, with its scores. An accelerator has its own order of labels."""

    phase: Phase
    labels: Ints
    centers: Floats
    sse: float
    sizes: Floats


def record(scaled: ScaledData, settings: Settings) -> Generator[Step, None, None]:
    """Yield every step of one start, given settings that `scaled` has checked."""
    step = yield from _seed(scaled, settings)
    if scaled.accelerator:
        states = _accelerated_loop(scaled.accelerator, step.scaled_centers)
    else:
        states = _plain_loop(scaled, step.scaled_centers)

    # At first no point has a cluster, so every one switches.
    old_labels: Ints = np.full(1, -1)
    early_stop: Stop | None = None
    for state in states:
        last = step
        if state.phase == "assign":
            step = _assign_step(scaled, state, last, old_labels, early_stop)
        else:
            step = _update_step(scaled, state, last, old_labels)
            early_stop = _early_stop(step, last.scaled_centers, settings)
        yield step
        if step.stop:
            return
        old_labels = state.labels


def _seed(scaled: ScaledData, settings: Settings) -> Generator[Step, None, Step]:
    """Yield the steps that place the centers, and return the last."""
    steps = []
    for step in pick_start(scaled, settings):
        steps.append(step)
        yield step
    return steps[-1]


def _plain_loop(scaled: ScaledData, start: Floats) -> Iterator[_Measured]:
    for phase, labels, centers in kmeans.lloyd(scaled.points, start, scaled.weights):
        sse = kmeans.sse(scaled.points, labels, centers, scaled.weights)
        sizes = np.bincount(labels, scaled.weights, len(centers)).astype(float)
        yield _Measured(phase, labels, centers, sse, sizes)


def _accelerated_loop(accelerator: Accelerator, start: Floats) -> Iterator[_Measured]:
    sums = RunningSums()
    loop = kmeans.lloyd(
        accelerator.points,
        start,
        accelerator.weights,
        assign=accelerator.method.assign,
        update=sums.update,
        fill_empty_clusters=accelerator.fill_empty_clusters,
    )
    for phase, labels, centers in loop:
        sse = sums.sse(accelerator.points, labels, centers, accelerator.weights)
        yield _Measured(phase, labels, centers, sse, sums.sizes)


def _assign_step(
    scaled: ScaledData, state: _Measured, last: Step, old_labels: Ints, early_stop: Stop | None
) -> Step:
    accelerator = scaled.accelerator
    weights = accelerator.weights if accelerator else scaled.weights
    switched = _count(state.labels != old_labels, weights)
    stop: Stop | None
    if early_stop:
        # After an early stop, one more assign matches the labels to the final centers.
        iteration = last.iteration
        stop = early_stop
    else:
        iteration = last.iteration + 1
        stop = None if switched else "converged"

    label_source: LabelSource = state.labels
    if accelerator:
        # A large run keeps only its final labels, and works the others out again when asked.
        kept = state.labels if stop else None
        label_source = partial(accelerator.labels_for, state.centers, kept)
    return Step(
        "assign",
        iteration,
        last.centers,
        state.centers,
        label_source,
        state.sse,
        switched=switched,
        stop=stop,
        sizes=state.sizes,
    )


def _update_step(scaled: ScaledData, state: _Measured, assign: Step, old_labels: Ints) -> Step:
    label_source = assign.label_source
    relocated: tuple[int, ...] = ()
    # An update changes labels only to fill empty clusters.
    if state.labels is not old_labels:
        relocated = tuple(sorted(state.labels[state.labels != old_labels].tolist()))
        label_source = partial(_filled_labels, scaled.points, assign)
    return Step(
        "update",
        assign.iteration,
        scaled.scaling.restore(state.centers),
        state.centers,
        label_source,
        state.sse,
        relocated=relocated,
        sizes=state.sizes,
    )


def _early_stop(update: Step, old_centers: Floats, settings: Settings) -> Stop | None:
    """Return the reason to stop after this update, if there is one."""
    if settings.target_sse is not None and sse_of(update) < settings.target_sse:
        return "target-sse"
    if settings.tol is not None and not update.relocated:
        moves = np.linalg.norm(update.scaled_centers - old_centers, axis=1)
        if moves.max() < settings.tol:
            return "tol"
    return "steps" if update.iteration == settings.max_iter else None


def _count(chosen: NDArray[np.bool_], weights: Floats | None) -> int:
    """Count the chosen points by their weights, rounding up."""
    if weights is None:
        return int(np.count_nonzero(chosen))
    return math.ceil(float(weights.compress(chosen).sum()))


def _filled_labels(points: Floats, assign: Step) -> Ints:
    return kmeans.fill_empty_clusters(points, labels_of(assign), assign.scaled_centers)
