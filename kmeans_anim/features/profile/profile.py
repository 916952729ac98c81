"""What each cluster of a run is like, and how well each point fits its own."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import blocks
from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.clustering.silhouette import PointSilhouettes, point_silhouettes

# Digits finer than this share of a column's standard deviation never matter.
LEAST_SCATTER = 1e-6


class ColumnMeans(NamedTuple):
    """One column, in the data's units. A cluster with no value in it has NaN."""

    name: str
    clustered: bool
    overall: float
    means: Floats
    # How far each mean is from the overall one, in the column's standard deviations.
    shifts: Floats
    # The standard deviation inside the clusters, which says how many digits of a mean matter.
    scatter: float
    # The share of the column's variance that lies between the clusters.
    explained: float


class Profile:
    """The facts about a run's clusters, each worked out when it is first asked for."""

    def __init__(self, run: RecordedRun) -> None:
        self.run = run

    @cached_property
    def distances(self) -> Floats:
        """From each point to its center, in the clustered units."""
        run = self.run
        distances = np.empty(len(run.points))
        for rows in blocks(*run.points.shape):
            centers = run.steps[-1].scaled_centers[run.labels[rows]]
            distances[rows] = np.linalg.norm(run.scaling.apply(run.points[rows]) - centers, axis=1)
        return distances

    @cached_property
    def silhouettes(self) -> PointSilhouettes | None:
        """How well each point fits; None with one cluster, or a cluster for every point."""
        return point_silhouettes(self.run.scaling.apply(self.run.points), self.run.labels)

    @cached_property
    def columns(self) -> list[ColumnMeans]:
        """The clustered columns, then the table's other measurements."""
        data = self.run.data
        columns = [
            _column_means(self.run, name, values, clustered=True)
            for name, values in zip(data.columns, data.points.T, strict=True)
        ]
        for name, values in data.other_columns().items():
            if np.isfinite(values).any():
                columns.append(_column_means(self.run, name, values, clustered=False))
        return columns

    def worst(self, count: int) -> Ints:
        """The points with the lowest silhouettes or, with no silhouettes, the farthest ones."""
        scores = self.silhouettes.values if self.silhouettes else -self.distances
        return np.argsort(scores, kind="stable")[:count]


# A column that is not clustered was never checked for values too large to square.
@np.errstate(all="ignore")
def _column_means(run: RecordedRun, name: str, values: Floats, *, clustered: bool) -> ColumnMeans:
    known = np.isfinite(values)
    labels = run.labels[known]
    weights = np.ones(len(labels)) if run.data.weights is None else run.data.weights[known]
    # Measured from one of its values, a constant column is exactly constant.
    origin = values[known][0]
    offsets = values[known] - origin

    sizes = np.bincount(labels, weights, run.k)
    means = np.bincount(labels, weights * offsets, run.k) / sizes
    overall = np.average(offsets, weights=weights)
    spread = np.sqrt(np.average((offsets - overall) ** 2, weights=weights))
    scatter = np.sqrt(np.average((offsets - means[labels]) ** 2, weights=weights))
    scatter = max(scatter, LEAST_SCATTER * spread)
    shifts = np.nan_to_num((means - overall) / spread) if spread else np.zeros(run.k)
    return ColumnMeans(
        name,
        clustered,
        overall=float(origin + overall),
        means=origin + means,
        shifts=shifts,
        scatter=float(scatter) if np.isfinite(scatter) else 0.0,
        explained=float(np.average(shifts**2, weights=sizes)),
    )
