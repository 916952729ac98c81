"""A run worked out as a student would do it on paper."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import squared_distances
from kmeans_anim.clustering.run import Fit
from kmeans_anim.clustering.step import Step, labels_of
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_EXPLAINED_POINTS
from kmeans_anim.story.shots import lloyd_steps

# Letters, as the clusters have the numbers; single ones, so that they fit between points.
POINT_NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZαβγδεζηθλμπσφω"


class Assignment(NamedTuple):
    step: Step
    # (points, centers), in the clustered units.
    distances: Floats
    labels: Ints
    switched: list[bool]


class Mean(NamedTuple):
    members: list[str]
    total: Floats
    center: Floats
    relocated: bool


class Update(NamedTuple):
    step: Step
    means: list[Mean]


def check_explainable(count: int) -> None:
    if count > MAX_EXPLAINED_POINTS:
        raise InputError(
            f"--explain writes out every distance, so it takes at most {MAX_EXPLAINED_POINTS} "
            f"points, not {count:,}; use a smaller file or --points 12."
        )


def workings(run: Fit) -> Iterator[Assignment | Update]:
    points, previous = run.scaling.apply(run.points), None
    for step in lloyd_steps(run):
        labels = labels_of(step)
        if step.phase == "assign":
            switched = (labels != (labels if previous is None else previous)).tolist()
            yield Assignment(step, squared_distances(points, step.scaled_centers), labels, switched)
        else:
            means = []
            for cluster, center in enumerate(step.scaled_centers):
                members = np.flatnonzero(labels == cluster)
                names = [POINT_NAMES[member] for member in members]
                total = points[members].sum(axis=0)
                means.append(Mean(names, total, center, cluster in step.relocated))
            yield Update(step, means)
        previous = labels
