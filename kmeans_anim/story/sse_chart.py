"""The chart of SSE by iteration, and when it zooms in."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from kmeans_anim.clustering.fit import Fit
from kmeans_anim.clustering.step import Step, sse_of
from kmeans_anim.story.shots import lloyd_steps
from kmeans_anim.story.timeline import Chart
from kmeans_anim.story.words import Words

Range = tuple[float, float]

# A difference under this share of the chart's height cannot be seen from a seat.
_VISIBLE = 0.02
# A zoom is worth the change of axis only if it magnifies this much.
_LEAST_ZOOM = 4


def chart_x(step: Step) -> float:
    """Iteration i assigns at x = i and updates halfway to the next. A closing assign is neither."""
    closing = step.stop not in (None, "converged")
    return step.iteration + (0.75 if closing else 0.5 if step.phase == "update" else 0)


def sse_chart(runs: Sequence[Fit], words: Words) -> Chart:
    curves = (np.array([(chart_x(s), sse_of(s)) for s in lloyd_steps(run)]) for run in runs)
    return Chart(words("chart-sse"), words("chart-iteration"), tuple(curves))


def close_ups(sses: Sequence[float]) -> list[Range | None]:
    """For each step of a run, the SSEs to zoom in on so that its fall shows. The end is whole."""
    ranges: list[Range | None] = [None]
    final, height = sses[-1], sses[0] - sses[-1]
    for before, after in pairwise(sses[:-1]):
        hidden = 1e-7 * before < before - after < _VISIBLE * height
        if hidden and 0 < (before - final) * _LEAST_ZOOM <= height:
            height = before - final
            ranges.append((final, before))
        else:
            ranges.append(ranges[-1])
    return [*ranges, None][: len(sses)]


def close_up_of_ends(runs: Sequence[Fit]) -> Range | None:
    """The SSEs to zoom in on, if the gap between the best run and the next would not show."""
    lowest, highest = min(run.sse for run in runs), max(run.sse for run in runs)
    gap = min((run.sse - lowest for run in runs if run.sse > lowest * (1 + 1e-7)), default=0)
    height = max(sse_of(lloyd_steps(run)[0]) for run in runs) - lowest
    wanted = 1.5 * (highest - lowest)
    # Several curves share a lower chart than one has.
    if 0 < gap < 6 * _VISIBLE * height and 2 * wanted < height:
        return lowest, lowest + wanted
    return None
