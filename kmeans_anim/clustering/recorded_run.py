"""A finished run, and the functions that make one."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import nearest
from kmeans_anim.clustering.recording import record
from kmeans_anim.clustering.scaled_data import ScaledData, Scaling
from kmeans_anim.clustering.step import Step, labels_of, sse_of
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.options import SEED_STRIDE, Settings, Stop

Progress = Callable[[], None]

LARGEST_EXACT_WHOLE = 2**53


@dataclass(frozen=True, eq=False, repr=False)
class RecordedRun:
    """Every step of one start.

    With restarts it is the best start, and `settings` has the seed that gives just that one.
    """

    data: Dataset
    settings: Settings
    scaling: Scaling
    steps: tuple[Step, ...]
    # The final SSE of every start that was tried, in order.
    restart_sses: tuple[float, ...]

    @property
    def points(self) -> Floats:
        return self.data.points

    @property
    def k(self) -> int:
        return self.settings.k

    @property
    def seed(self) -> int:
        return self.settings.seed

    @property
    def asked(self) -> Settings:
        """The settings before restarts chose a seed."""
        first_seed = self.seed - self.restart_sses.index(self.sse) * SEED_STRIDE
        return replace(self.settings, seed=first_seed, restarts=len(self.restart_sses))

    @cached_property
    def labels(self) -> Ints:
        return labels_of(self.steps[-1])

    @property
    def centers(self) -> Floats:
        return self.steps[-1].centers

    @property
    def sse(self) -> float:
        return min(self.restart_sses)

    @property
    def iterations(self) -> int:
        return self.steps[-1].iteration

    @property
    def stop(self) -> Stop:
        stop = self.steps[-1].stop
        assert stop is not None
        return stop

    @property
    def sizes(self) -> NDArray[Any]:
        """How many points each cluster has, each counted by its weight."""
        sizes = np.bincount(self.labels, self.data.weights, self.k)
        are_whole = (sizes % 1 == 0).all() and sizes.max() < LARGEST_EXACT_WHOLE
        return sizes.astype(np.intp) if are_whole else sizes

    def predict(self, new_points: ArrayLike) -> Ints:
        """Find the nearest final center for each of some other points.

        Parameters
        ----------
        new_points : array or data frame
            In the data's units; a bare row is one point. A frame that has the data's columns is
            matched by their names.

        Returns
        -------
        array of int
            The cluster of each point.

        Examples
        --------
        >>> run = ka.fit([(0, 0), (0, 2), (9, 9)], centers=[(0, 0), (9, 9)])
        >>> run.predict([(8, 7), (1, 1)]).tolist()
        [1, 0]
        """
        points = self.data.matching(new_points, "new points")
        self.scaling.check_reach(points, "new points")
        return nearest(self.scaling.apply(points), self.steps[-1].scaled_centers)

    def __repr__(self) -> str:
        return (
            f"Run(points={len(self.data)}, k={self.k}, iterations={self.iterations}, "
            f"stop={self.stop!r}, sse={self.sse:.6g})"
        )


def fit_run(data: Dataset, settings: Settings, progress: Progress | None = None) -> RecordedRun:
    """Cluster `data`, calling `progress` once per iteration of every start."""
    return best_run(_checked(data, settings), settings, progress)


def iterate(data: Dataset, settings: Settings) -> Generator[Step, None, None]:
    """Check the input now, and return a lazy generator of the (best) start's steps."""
    scaled = _checked(data, settings)
    if settings.restarts == 1:
        return record(scaled, settings)
    return _best_steps(scaled, settings)


def best_run(
    scaled: ScaledData, settings: Settings, progress: Progress | None = None
) -> RecordedRun:
    """Try every start on prepared data; the first with the lowest SSE wins."""
    sses: list[float] = []
    for restart in range(settings.restarts):
        start = replace(settings, seed=settings.seed + restart * SEED_STRIDE, restarts=1)
        steps = _all_steps(scaled, start, progress)
        sse = sse_of(steps[-1])
        if not sses or sse < min(sses):
            best_start = start
            best_steps = steps
        sses.append(sse)
    return RecordedRun(scaled.data, best_start, scaled.scaling, best_steps, tuple(sses))


def _checked(data: Dataset, settings: Settings) -> ScaledData:
    scaled = ScaledData(data, settings.standardize)
    scaled.check(settings)
    return scaled


def _best_steps(scaled: ScaledData, settings: Settings) -> Generator[Step, None, None]:
    yield from best_run(scaled, settings).steps


def _all_steps(
    scaled: ScaledData, settings: Settings, progress: Progress | None
) -> tuple[Step, ...]:
    steps: list[Step] = []
    for step in record(scaled, settings):
        starts_iteration = bool(steps) and step.iteration > steps[-1].iteration
        if starts_iteration and progress is not None:
            progress()
        steps.append(step)
    return tuple(steps)
