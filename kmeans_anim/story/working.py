"""A run worked out as a student would do it on paper.

The run decides where each point goes. Every number is worked from the coordinates as they are
written, so that whoever checks it on a calculator gets the same.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal, localcontext
from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.clustering.distances import squared_distances
from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.clustering.step import Step, labels_of
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_EXPLAINED_POINTS
from kmeans_anim.story.paper import EXACT, Paper, Vector, WrittenPoint
from kmeans_anim.story.shots import lloyd_steps, seed_steps
from kmeans_anim.story.words import Words, words_in
from kmeans_anim.text import printable

# Letters, as the clusters have the numbers; single ones, so that they fit between points.
POINT_NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZαβγδεζηθλμπσφω"
_LONGEST_NAME = 10
# Decimals of coordinates and of results. The first pair that agrees with the run is used.
_PRECISIONS = ((4, 4), (6, 4), (8, 6), (10, 8), (13, 11), (16, 14))
# Squared distances that are this near, as a share of their size, differ only by rounding.
_TIE = 1e-12
# How far, as a share, the SSE on paper may be from the run's.
_SSE_TOLERANCE = 0.01


class PointDistances(NamedTuple):
    """One point in an assign step, with a square and a distance for each center."""

    name: str
    point: WrittenPoint
    squares: list[str]
    distances: list[str]
    nearest: int
    # The centers that are equally near; empty if one is nearest.
    tied: list[int]
    switched: bool


class WorkedAssignment(NamedTuple):
    """The distances of an assign step."""

    step: Step
    centers: list[WrittenPoint]
    rows: list[PointDistances]
    sse: str

    @property
    def closing(self) -> bool:
        """Whether this follows an early stop, and so belongs to no iteration."""
        return self.step.stop not in (None, "converged")


class Mean(NamedTuple):
    """One cluster's center: the total of its points, each times its weight, over their count."""

    members: list[str]
    total: WrittenPoint
    # The number of members, or the sum of their weights.
    count_or_weight: str
    center: WrittenPoint
    # Whether the cluster was empty, and took the farthest point.
    relocated: bool

    def __str__(self) -> str:
        return f"{self.total} / {self.count_or_weight} = {self.center}"


class WorkedUpdate(NamedTuple):
    """The means of an update step, or of the groups that a seed step starts from."""

    step: Step
    means: list[Mean]
    sse: str


class ZScores(NamedTuple):
    """How the points were standardized."""

    mean: WrittenPoint
    deviation: WrittenPoint
    # The points in the data's units.
    values: list[WrittenPoint]


@dataclass(frozen=True)
class Working:
    """Iterate over it for the steps. All is in the clustered units."""

    names: Sequence[str]
    points: list[WrittenPoint]
    # Empty if every point counts once.
    weights: list[str]
    z_scores: ZScores | None
    parts: list[WorkedAssignment | WorkedUpdate]
    # Whether any coordinate lost digits in being written.
    rounded: bool

    def __iter__(self) -> Iterator[WorkedAssignment | WorkedUpdate]:
        return iter(self.parts)

    @property
    def final_means(self) -> list[Mean]:
        updates = [part for part in self.parts if isinstance(part, WorkedUpdate)]
        return updates[-1].means

    @property
    def final_sse(self) -> str:
        return self.parts[-1].sse

    def weighted_point(self, index: int) -> str:
        """Return "(1, 2)", or "3 × (1, 2)" if the points have weights."""
        point = self.points[index].text
        return f"{self.weights[index]} × {point}" if self.weights else point


def check_explainable(count: int) -> None:
    if count > MAX_EXPLAINED_POINTS:
        raise InputError(
            f"--explain writes out every distance, so it takes at most {MAX_EXPLAINED_POINTS} "
            f"points, not {count:,}; use fewer rows, or --points 12 with no FILE."
        )


def point_names(data: Dataset) -> Sequence[str]:
    """Return the data's own names, if each point has a different and short one; else letters."""
    if data.names is not None:
        names = [printable(name).strip() for name in data.names]
        all_differ = len(set(names)) == len(names)
        if all_differ and all(0 < len(name) <= _LONGEST_NAME for name in names):
            return names
    return list(POINT_NAMES[: len(data)])


def workings(run: RecordedRun, words: Words | None = None) -> Working:
    """Work `run` out with as few decimals as lead to its result."""
    with localcontext(EXACT):
        for decimals in _PRECISIONS:
            calculation = _Calculation(run, Paper(words or words_in("en"), *decimals))
            working = calculation.work()
            if calculation.agrees:
                break
    return working


class _Calculation:
    """Follows a run on paper, and notes whether the written numbers lead to the same result."""

    def __init__(self, run: RecordedRun, paper: Paper) -> None:
        self.agrees = True
        self._run = run
        self._paper = paper
        self._names = point_names(run.data)
        self._scaled = run.scaling.apply(run.points)
        self._data_decimals = paper.decimals_for(run.points)
        self._decimals = paper.decimals_for(self._scaled)
        self._offset = self._written_down(run.scaling.offset)
        self._spread = self._written_down(run.scaling.spread)
        self._points = [self._in_clustered_units(point) for point in run.points]
        self._point_texts = [paper.point(point) for point in self._points]
        weights = np.ones(len(run.points)) if run.data.weights is None else run.data.weights
        self._weights = paper.weights(weights.tolist())
        self._centers: list[Vector] = []

    def work(self) -> Working:
        before = seed_steps(self._run)[-1]
        parts: list[WorkedAssignment | WorkedUpdate] = []
        if before.labels is None:
            self._centers = [self._in_clustered_units(center) for center in before.centers]
        else:
            parts.append(self._update(before))
        for step in lloyd_steps(self._run):
            if step.phase == "assign":
                parts.append(self._assign(step, before))
            else:
                parts.append(self._update(step))
            before = step
        return Working(
            names=self._names,
            points=self._point_texts,
            weights=self._weight_texts(),
            z_scores=self._z_scores(),
            parts=parts,
            rounded=self._paper.rounded,
        )

    def _written_down(self, point: Floats) -> Vector:
        return self._paper.coordinates(point.tolist(), self._data_decimals)

    def _in_clustered_units(self, point: Floats) -> Vector:
        values = self._written_down(point)
        if not self._run.settings.standardize:
            return values
        columns = zip(values, self._offset, self._spread, strict=True)
        scores = ((value - mean) / deviation for value, mean, deviation in columns)
        return self._paper.coordinates(scores, self._decimals)

    def _weight_texts(self) -> list[str]:
        if all(weight == 1 for weight in self._weights):
            return []
        return [self._paper.number(weight) for weight in self._weights]

    def _z_scores(self) -> ZScores | None:
        if not self._run.settings.standardize:
            return None
        paper = self._paper
        values = [paper.point(self._written_down(point)) for point in self._run.points]
        return ZScores(paper.point(self._offset), paper.point(self._spread), values)

    def _assign(self, step: Step, before: Step) -> WorkedAssignment:
        labels = labels_of(step).tolist()
        earlier = labels if before.labels is None else before.labels.tolist()
        true_squares = squared_distances(self._scaled, step.scaled_centers)
        rows = [
            self._distances(index, true_squares[index], label, switched=label != earlier[index])
            for index, label in enumerate(labels)
        ]
        centers = [self._paper.point(center) for center in self._centers]
        return WorkedAssignment(step, centers, rows, self._sse(step))

    def _distances(
        self, index: int, true_squares: Floats, label: int, switched: bool
    ) -> PointDistances:
        paper = self._paper
        exact = [_squared_distance(self._points[index], center) for center in self._centers]
        squares = [paper.result(square) for square in exact]
        least = min(squares)
        nearest_on_paper = [center for center, square in enumerate(squares) if square == least]
        nearest = np.flatnonzero(true_squares <= true_squares.min() * (1 + _TIE)).tolist()
        if nearest_on_paper != nearest:
            self.agrees = False
        return PointDistances(
            name=self._names[index],
            point=self._point_texts[index],
            squares=[paper.number(square) for square in squares],
            distances=[paper.number(paper.result(square.sqrt())) for square in exact],
            nearest=label,
            tied=nearest if len(nearest) > 1 else [],
            switched=switched,
        )

    def _update(self, step: Step) -> WorkedUpdate:
        paper = self._paper
        labels = labels_of(step)
        means = []
        self._centers = []
        for cluster in range(len(step.centers)):
            members = np.flatnonzero(labels == cluster).tolist()
            total = self._weighted_total(members)
            weight = sum((self._weights[member] for member in members), Decimal())
            center = paper.coordinates((value / weight for value in total), self._decimals)
            self._centers.append(center)
            mean = Mean(
                members=[self._names[member] for member in members],
                total=paper.point(total),
                count_or_weight=paper.number(weight),
                center=paper.point(center),
                relocated=cluster in step.relocated,
            )
            means.append(mean)
        return WorkedUpdate(step, means, self._sse(step))

    def _weighted_total(self, members: Sequence[int]) -> Vector:
        total = [Decimal()] * self._run.data.dimensions
        for member in members:
            for axis, value in enumerate(self._points[member]):
                total[axis] += self._weights[member] * value
        return tuple(total)

    def _sse(self, step: Step) -> str:
        sse = Decimal()
        for point, weight, label in zip(self._points, self._weights, labels_of(step), strict=True):
            sse += weight * _squared_distance(point, self._centers[label])
        if step.sse and not math.isclose(sse, step.sse, rel_tol=_SSE_TOLERANCE):
            self.agrees = False
        return self._paper.number(self._paper.result(sse))


def _squared_distance(point: Vector, center: Vector) -> Decimal:
    return sum(((a - b) ** 2 for a, b in zip(point, center, strict=True)), Decimal())
