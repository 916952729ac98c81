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
from kmeans_anim.clustering.fit import Fit
from kmeans_anim.clustering.step import Step, labels_of
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_EXPLAINED_POINTS
from kmeans_anim.story.paper import EXACT, Paper, Place, Vector
from kmeans_anim.story.shots import lloyd_steps, seed_steps
from kmeans_anim.story.words import Words, words_in
from kmeans_anim.text import printable

# Letters, as the clusters have the numbers; single ones, so that they fit between points.
POINT_NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZαβγδεζηθλμπσφω"
_LONGEST_NAME = 10
# Decimals of coordinates and of results. The first pair that bears the run out is used.
_PRECISIONS = ((4, 4), (6, 4), (8, 6), (10, 8), (13, 11), (16, 14))
# Squared distances that are this near, as a share of their size, differ only by rounding.
_TIE = 1e-12


class Row(NamedTuple):
    """One point in an assign step, with a square and a distance for each center."""

    name: str
    point: Place
    squares: list[str]
    distances: list[str]
    nearest: int
    # The centers that are equally near; empty if one is nearest.
    tied: list[int]
    switched: bool


class Assignment(NamedTuple):
    step: Step
    centers: list[Place]
    rows: list[Row]
    sse: str

    @property
    def closing(self) -> bool:
        """Whether this follows an early stop, and so belongs to no iteration."""
        return self.step.stop not in (None, "converged")


class Mean(NamedTuple):
    members: list[str]
    total: Place
    center: Place
    relocated: bool

    def __str__(self) -> str:
        return f"{self.total} / {len(self.members)} = {self.center}"


class Update(NamedTuple):
    """The means of an update step, or of the groups that a seed step starts from."""

    step: Step
    means: list[Mean]
    sse: str


class ZScores(NamedTuple):
    mean: Place
    deviation: Place
    # The points in the data's units.
    values: list[Place]


@dataclass(frozen=True)
class Working:
    """Iterate over it for the steps. All is in the clustered units."""

    names: Sequence[str]
    points: list[Place]
    z_scores: ZScores | None
    parts: list[Assignment | Update]
    # Whether any coordinate lost digits in being written.
    rounded: bool

    def __iter__(self) -> Iterator[Assignment | Update]:
        return iter(self.parts)


def check_explainable(count: int) -> None:
    if count > MAX_EXPLAINED_POINTS:
        raise InputError(
            f"--explain writes out every distance, so it takes at most {MAX_EXPLAINED_POINTS} "
            f"points, not {count:,}; use fewer rows, or --points 12 with no FILE."
        )


def point_names(data: Dataset) -> Sequence[str]:
    """The data's own names, if each point has a different and short one; otherwise letters."""
    names = [printable(name).strip() for name in (() if data.names is None else data.names)]
    if len(set(names)) == len(data) and all(0 < len(name) <= _LONGEST_NAME for name in names):
        return names
    return list(POINT_NAMES[: len(data)])


def workings(run: Fit, words: Words | None = None) -> Working:
    with localcontext(EXACT):
        for decimals in _PRECISIONS:
            student = _Student(run, Paper(words or words_in("en"), *decimals))
            working = student.work()
            if student.agrees:
                break
    return working


class _Student:
    """Follows a run on paper, and notes whether the written numbers lead to the same result."""

    def __init__(self, run: Fit, paper: Paper) -> None:
        self.agrees = True
        self._run, self._paper, self._names = run, paper, point_names(run.data)
        self._scaled = run.scaling.apply(run.points)
        self._data_decimals = paper.decimals_for(run.points)
        self._decimals = paper.decimals_for(self._scaled)
        self._offset, self._spread = map(self._copied, (run.scaling.offset, run.scaling.spread))
        self._points = [self._in_clustered_units(point) for point in run.points]
        self._places = [paper.place(point) for point in self._points]
        self._centers: list[Vector] = []

    def work(self) -> Working:
        before = seed_steps(self._run)[-1]
        parts: list[Assignment | Update] = []
        if before.labels is None:
            self._centers = [self._in_clustered_units(center) for center in before.centers]
        else:
            parts.append(self._update(before))
        for step in lloyd_steps(self._run):
            parts.append(
                self._assign(step, before) if step.phase == "assign" else self._update(step)
            )
            before = step
        return Working(self._names, self._places, self._z_scores(), parts, self._paper.rounded)

    def _copied(self, point: Floats) -> Vector:
        return self._paper.coordinates(point.tolist(), self._data_decimals)

    def _in_clustered_units(self, point: Floats) -> Vector:
        values = self._copied(point)
        if not self._run.settings.standardize:
            return values
        columns = zip(values, self._offset, self._spread, strict=True)
        scores = ((value - mean) / deviation for value, mean, deviation in columns)
        return self._paper.coordinates(scores, self._decimals)

    def _z_scores(self) -> ZScores | None:
        if not self._run.settings.standardize:
            return None
        place = self._paper.place
        values = [place(self._copied(point)) for point in self._run.points]
        return ZScores(place(self._offset), place(self._spread), values)

    def _assign(self, step: Step, before: Step) -> Assignment:
        paper, labels, rows = self._paper, labels_of(step).tolist(), []
        earlier = labels if before.labels is None else before.labels.tolist()
        for index, true in enumerate(squared_distances(self._scaled, step.scaled_centers)):
            exact = [_square(self._points[index], center) for center in self._centers]
            squares = [paper.result(square) for square in exact]
            nearest = np.flatnonzero(true <= true.min() * (1 + _TIE)).tolist()
            least = min(squares)
            self.agrees &= nearest == [c for c, square in enumerate(squares) if square == least]
            rows.append(
                Row(
                    self._names[index],
                    self._places[index],
                    [paper.number(square) for square in squares],
                    [paper.number(paper.result(square.sqrt())) for square in exact],
                    labels[index],
                    nearest if len(nearest) > 1 else [],
                    labels[index] != earlier[index],
                )
            )
        return Assignment(step, [*map(paper.place, self._centers)], rows, self._sse(step))

    def _update(self, step: Step) -> Update:
        paper, labels, means = self._paper, labels_of(step), []
        self._centers = []
        for cluster in range(len(step.centers)):
            members = np.flatnonzero(labels == cluster).tolist()
            columns = zip(*(self._points[member] for member in members), strict=True)
            total = tuple(sum(column, Decimal()) for column in columns)
            center = paper.coordinates((value / len(members) for value in total), self._decimals)
            self._centers.append(center)
            names = [self._names[member] for member in members]
            relocated = cluster in step.relocated
            means.append(Mean(names, paper.place(total), paper.place(center), relocated))
        return Update(step, means, self._sse(step))

    def _sse(self, step: Step) -> str:
        centers = (self._centers[label] for label in labels_of(step))
        sse = sum(map(_square, self._points, centers), Decimal())
        self.agrees &= not step.sse or math.isclose(sse, step.sse, rel_tol=0.01)
        return self._paper.number(self._paper.result(sse))


def _square(point: Vector, center: Vector) -> Decimal:
    return sum(((a - b) ** 2 for a, b in zip(point, center, strict=True)), Decimal())
