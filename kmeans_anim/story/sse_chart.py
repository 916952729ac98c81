"""The chart of SSE by iteration, and when it zooms in."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.clustering.step import Step, sse_of
from kmeans_anim.story.shots import lloyd_steps
from kmeans_anim.story.timeline import Chart
from kmeans_anim.story.words import Words

# The lowest and the highest SSE to show.
Range = tuple[float, float]

# A difference under this share of the chart's height cannot be seen from a seat. Several curves
# share a lower chart than one has, and need more.
_VISIBLE = 0.02
_VISIBLE_AMONG_SEVERAL = 6 * _VISIBLE
# A zoom is worth the change of axis only if it magnifies this much.
_LEAST_ZOOM = 4
_LEAST_ZOOM_AT_THE_END = 2
# A difference under this share of the SSE is only rounding.
_ROUNDING = 1e-7


def chart_x(step: Step) -> float:
    """Iteration i assigns at x = i, and updates halfway to the next."""
    if step.phase == "update":
        return step.iteration + 0.5
    # A run that is stopped early closes with an assign that belongs to no iteration.
    if step.stop not in (None, "converged"):
        return step.iteration + 0.75
    return step.iteration


def sse_chart(runs: Sequence[RecordedRun], words: Words) -> Chart:
    curves = tuple(_curve(run) for run in runs)
    return Chart(words("chart-sse"), words("chart-iteration"), curves)


def close_ups(sses: Sequence[float]) -> list[Range | None]:
    """For each step of a run, the SSEs to zoom in on so that its fall shows.

    None is the whole curve, with which the run starts and ends.
    """
    final = sses[-1]
    height = sses[0] - final
    current: Range | None = None
    ranges: list[Range | None] = [None] * len(sses)
    for index, (before, after) in enumerate(pairwise(sses[:-1]), 1):
        too_small_to_see = _ROUNDING * before < before - after < _VISIBLE * height
        still_to_fall = before - final
        if too_small_to_see and 0 < still_to_fall * _LEAST_ZOOM <= height:
            height = still_to_fall
            current = (final, before)
        ranges[index] = current
    return ranges


def close_up_of_ends(runs: Sequence[RecordedRun]) -> Range | None:
    """The SSEs to zoom in on, if the gap between the best run and the next would not show."""
    lowest = min(run.sse for run in runs)
    worse = [run.sse for run in runs if run.sse > lowest * (1 + _ROUNDING)]
    if not worse:
        return None
    height = max(sse_of(lloyd_steps(run)[0]) for run in runs) - lowest
    zoomed_height = 1.5 * (max(worse) - lowest)
    too_small_to_see = min(worse) - lowest < _VISIBLE_AMONG_SEVERAL * height
    if too_small_to_see and _LEAST_ZOOM_AT_THE_END * zoomed_height < height:
        return lowest, lowest + zoomed_height
    return None


def _curve(run: RecordedRun) -> Floats:
    return np.array([(chart_x(step), sse_of(step)) for step in lloyd_steps(run)])
