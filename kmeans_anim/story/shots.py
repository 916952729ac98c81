"""The steps of a run, as shots."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from kmeans_anim.arrays import Ints
from kmeans_anim.clustering.distances import nearest_squared_distances
from kmeans_anim.clustering.fit import Fit
from kmeans_anim.clustering.step import Step, labels_of
from kmeans_anim.story.styles import inherited_styles, spread_styles
from kmeans_anim.story.timeline import NO_CENTERS, WEIGHT_RANKS, Colouring, Shot

# More rings than this hide the points that they are meant to single out.
MAX_RINGS = 300
# Seeding is shown pick by pick up to this k; above it, the first few picks and then the rest.
MAX_PICKS = 8
FIRST_PICKS = 4


def seed_steps(run: Fit) -> list[Step]:
    return [step for step in run.steps if step.phase == "seed"]


def lloyd_steps(run: Fit) -> list[Step]:
    return [step for step in run.steps if step.phase != "seed"]


def styles_of(run: Fit) -> tuple[int, ...]:
    return spread_styles(seed_steps(run)[-1].scaled_centers)


def shared_styles(runs: Sequence[Fit]) -> list[tuple[int, ...]]:
    """Each run's styles. A cluster is dressed like its match in the most alike earlier run."""
    styles = [styles_of(runs[0])]
    for run in runs[1:]:
        tables = [_overlaps(run, earlier) for earlier in runs[: len(styles)]]
        closest = int(np.argmax([each.max(0).sum() + each.max(1).sum() for each in tables]))
        styles.append(inherited_styles(tables[closest], styles[closest]))
    return styles


def _overlaps(run: Fit, other: Fit) -> Ints:
    pairs = run.labels * other.k + other.labels
    return np.bincount(pairs, minlength=run.k * other.k).reshape(run.k, other.k)


def coloured_by(step: Step) -> Colouring:
    """The colouring that an assign step gives."""
    return Colouring("nearest", partial(labels_of, step), step.centers)


def shown_picks(run: Fit) -> list[Step]:
    """The seed steps that get a beat: of many, the first few and the last."""
    steps = seed_steps(run)
    return steps if len(steps) <= MAX_PICKS else [*steps[:FIRST_PICKS], steps[-1]]


def seed_shots(run: Fit, styles: tuple[int, ...]) -> list[Shot]:
    steps = shown_picks(run)
    origins, shots = NO_CENTERS, []
    for step in steps:
        if step is not steps[-1]:
            colouring = Colouring("weights", partial(_distance_ranks, run, step))
        elif step.labels is not None:
            colouring = Colouring("groups", partial(labels_of, step))
        else:
            colouring = Colouring()
        shots.append(Shot(colouring, styles, step.centers, origins))
        origins = step.centers
    return shots


def lloyd_shots(run: Fit, styles: tuple[int, ...]) -> Iterator[Shot]:
    steps = lloyd_steps(run)
    trail = np.array([step.centers for step in steps[::2]])
    for index, step in enumerate(steps):
        before, so_far = steps[max(index - 1, 0)], trail[: index // 2 + 1]
        if step.phase == "assign":
            colouring = coloured_by(step)
            ringed = index > 0 and 0 < step.switched <= MAX_RINGS
            switchers = partial(_switchers, before, step) if ringed else None
            yield Shot(colouring, styles, step.centers, trail=so_far, switchers=switchers)
        else:
            if step.relocated:
                colouring = Colouring("groups", partial(labels_of, step), before.centers)
            yield Shot(colouring, styles, step.centers, before.centers, so_far)


def _switchers(before: Step, after: Step) -> Ints:
    return np.flatnonzero(labels_of(before) != labels_of(after))


def _distance_ranks(run: Fit, step: Step) -> Ints:
    squared = nearest_squared_distances(run.scaling.apply(run.points), step.scaled_centers)
    shares = np.sqrt(squared / (squared.max() or 1))
    ranks: Ints = (shares * WEIGHT_RANKS).astype(np.int8).clip(max=WEIGHT_RANKS - 1)
    return ranks
