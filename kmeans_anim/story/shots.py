"""Turns the steps of a run into shots: what its plot shows at each."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from kmeans_anim.arrays import Ints
from kmeans_anim.clustering.distances import nearest_squared_distances
from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.clustering.step import Step, labels_of
from kmeans_anim.story.styles import COLOURS, inherited_styles, spread_styles
from kmeans_anim.story.timeline import DISTANCE_RANKS, NO_CENTERS, Colouring, Shot

# More rings than this hide the points that they are meant to single out.
MAX_RINGS = 300
# Seeding is shown pick by pick up to this k; above it, the first few picks and then the rest.
MAX_PICKS = 8
FIRST_PICKS = 4


def seed_steps(run: RecordedRun) -> list[Step]:
    """The steps that place the starting centers."""
    return [step for step in run.steps if step.phase == "seed"]


def lloyd_steps(run: RecordedRun) -> list[Step]:
    """The steps of Lloyd's loop: assign, update, assign and so on. The last is an assign."""
    return [step for step in run.steps if step.phase != "seed"]


def shown_picks(run: RecordedRun) -> list[Step]:
    """The seed steps that get a beat: of many, the first few and the last."""
    steps = seed_steps(run)
    if len(steps) <= MAX_PICKS:
        return steps
    return [*steps[:FIRST_PICKS], steps[-1]]


def styles_of(run: RecordedRun, colours: int = COLOURS) -> tuple[int, ...]:
    return spread_styles(seed_steps(run)[-1].scaled_centers, colours)


def shared_styles(runs: Sequence[RecordedRun], colours: int = COLOURS) -> list[tuple[int, ...]]:
    """Each run's styles. A cluster is dressed like its match in the most alike earlier run."""
    styles = [styles_of(runs[0], colours)]
    for index in range(1, len(runs)):
        overlaps = [_overlaps(runs[index], earlier) for earlier in runs[:index]]
        closest = int(np.argmax([_likeness(table) for table in overlaps]))
        styles.append(inherited_styles(overlaps[closest], styles[closest]))
    return styles


def coloured_by(step: Step) -> Colouring:
    """The colouring that an assign step gives."""
    return Colouring("nearest", partial(labels_of, step), regions=step.centers)


def seed_shots(run: RecordedRun, styles: tuple[int, ...]) -> list[Shot]:
    *earlier, last = shown_picks(run)
    shots = []
    origins = NO_CENTERS
    for step in earlier:
        colouring = Colouring("distances", partial(_distance_ranks, run, step))
        shots.append(Shot(colouring, styles, step.centers, origins))
        origins = step.centers
    # Only a start from groups has labels already.
    grouped = last.labels is not None
    colouring = Colouring("groups", partial(labels_of, last)) if grouped else Colouring()
    return [*shots, Shot(colouring, styles, last.centers, origins)]


def lloyd_shots(run: RecordedRun, styles: tuple[int, ...]) -> Iterator[Shot]:
    """A shot for each of `lloyd_steps`."""
    steps = lloyd_steps(run)
    centers_at_assigns = np.array([step.centers for step in steps[::2]])
    colouring = coloured_by(steps[0])
    yield Shot(colouring, styles, steps[0].centers, trail=centers_at_assigns[:1])
    for index in range(1, len(steps)):
        before = steps[index - 1]
        step = steps[index]
        trail = centers_at_assigns[: index // 2 + 1]
        if step.phase == "assign":
            colouring = coloured_by(step)
            ringed = 0 < step.switched <= MAX_RINGS
            switchers = partial(_switchers, before, step) if ringed else None
            yield Shot(colouring, styles, step.centers, trail=trail, switchers=switchers)
        else:
            # An update keeps the assign's colours, unless it hands a point to an empty cluster.
            if step.relocated:
                colouring = Colouring("groups", partial(labels_of, step), regions=before.centers)
            yield Shot(colouring, styles, step.centers, origins=before.centers, trail=trail)


def _overlaps(run: RecordedRun, other: RecordedRun) -> Ints:
    """How many points each cluster of `run` shares with each cluster of `other`."""
    pairs = run.labels * other.k + other.labels
    return np.bincount(pairs, minlength=run.k * other.k).reshape(run.k, other.k)


def _likeness(overlaps: Ints) -> int:
    """The points that each cluster shares with its best match, summed over both runs."""
    return int(overlaps.max(axis=0).sum() + overlaps.max(axis=1).sum())


def _switchers(before: Step, after: Step) -> Ints:
    return np.flatnonzero(labels_of(before) != labels_of(after))


def _distance_ranks(run: RecordedRun, step: Step) -> Ints:
    """How far each point is from the centers picked so far, from 0 to DISTANCE_RANKS - 1."""
    squared = nearest_squared_distances(run.scaling.apply(run.points), step.scaled_centers)
    shares_of_farthest = np.sqrt(squared / (squared.max() or 1))
    ranks: Ints = (shares_of_farthest * DISTANCE_RANKS).astype(np.int8)
    return ranks.clip(max=DISTANCE_RANKS - 1)
