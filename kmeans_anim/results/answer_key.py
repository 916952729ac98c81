"""A run as worked by hand, for --explain."""

from collections.abc import Iterator

from kmeans_anim.arrays import Floats
from kmeans_anim.clustering.run import Fit
from kmeans_anim.clustering.step import sse_of
from kmeans_anim.results.report import ENGLISH, Block, Line, Table
from kmeans_anim.story.working import POINT_NAMES, Assignment, Update, workings


def answer_key(run: Fit) -> Iterator[Block]:
    points = run.scaling.apply(run.points)
    if run.settings.standardize:
        yield Line(
            f"In z-scores: (value - {_pair(run.scaling.offset)}) / {_pair(run.scaling.spread)}"
        )
    for working in workings(run):
        if isinstance(working, Assignment):
            yield from _assignment(working, points)
        else:
            yield from _update(working)
        yield Line(f"SSE {_number(sse_of(working.step))}")
        yield Line()


def _number(value: float) -> str:
    """Four decimals, or five digits if it is small, without the zeros that nobody would write."""
    if value == 0 or 0.1 <= abs(value) < 1e15:
        return ENGLISH.fixed(value, 4, grouped=False).rstrip("0").rstrip(".")
    return f"{value:.5g}"


def _pair(point: Floats) -> str:
    return f"({_number(point[0])}, {_number(point[1])})"


def _assignment(working: Assignment, points: Floats) -> Iterator[Block]:
    step = working.step
    early_stop = step.stop not in (None, "converged")
    heading = "Last assign" if early_stop else f"Iteration {step.iteration}, assign"
    yield Line(lead=f"{heading}: the squared distance from each point to each center")
    for cluster, center in enumerate(step.scaled_centers):
        yield Line(f"  center {cluster} = {_pair(center)}")
    yield Table(
        ["point", "(x, y)", *(f"to {c}" for c in range(len(step.centers))), "nearest", ""],
        [
            [
                POINT_NAMES[index],
                _pair(point),
                *map(_number, working.distances[index]),
                str(working.labels[index]),
                "switched" if working.switched[index] else "",
            ]
            for index, point in enumerate(points)
        ],
    )


def _update(working: Update) -> Iterator[Block]:
    yield Line(lead=f"Iteration {working.step.iteration}, update: the mean of each cluster")
    for cluster, mean in enumerate(working.means):
        members = ", ".join(mean.members)
        if mean.relocated:
            yield Line(f"  cluster {cluster} was empty, so it takes the farthest point, {members}")
        else:
            yield Line(f"  cluster {cluster}: {members}")
        quotient = f"{_pair(mean.total)} / {len(mean.members)}"
        yield Line(f"    center {cluster} = {quotient} = {_pair(mean.center)}")
