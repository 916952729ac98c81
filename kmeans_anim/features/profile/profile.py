"""What each cluster of a run is like, and how well each point fits its own."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import blocks
from kmeans_anim.clustering.fit import Fit
from kmeans_anim.clustering.silhouette import PointSilhouettes, point_silhouettes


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
    """Each part is worked out when it is first asked for."""

    def __init__(self, run: Fit) -> None:
        self.run = run

    @cached_property
    def distances(self) -> Floats:
        """From each point to its center, in the clustered units."""
        run, distances = self.run, np.empty(len(self.run.points))
        for rows in blocks(*run.points.shape):
            centers = run.steps[-1].scaled_centers[run.labels[rows]]
            distances[rows] = np.linalg.norm(run.scaling.apply(run.points[rows]) - centers, axis=1)
        return distances

    @cached_property
    def silhouettes(self) -> PointSilhouettes | None:
        return point_silhouettes(self.run.scaling.apply(self.run.points), self.run.labels)

    @cached_property
    def columns(self) -> list[ColumnMeans]:
        """The clustered columns, then the table's other measurements."""
        data = self.run.data
        clustered = zip(data.columns, data.points.T, strict=True)
        others = data.other_columns().items()
        return [
            *(self._column(name, values, clustered=True) for name, values in clustered),
            *(self._column(name, v, clustered=False) for name, v in others if np.isfinite(v).any()),
        ]

    def worst(self, count: int) -> Ints:
        """The points with the lowest silhouettes or, with no silhouettes, the farthest ones."""
        scores = self.silhouettes.values if self.silhouettes else -self.distances
        return np.argsort(scores, kind="stable")[:count]

    # A column that is not clustered was never checked for values too large to square.
    @np.errstate(all="ignore")
    def _column(self, name: str, values: Floats, *, clustered: bool) -> ColumnMeans:
        run, known = self.run, np.isfinite(values)
        labels, values = run.labels[known], values[known]
        weights = np.ones(len(values)) if run.data.weights is None else run.data.weights[known]
        # Measured from one of its values, a constant column is exactly constant.
        origin, values = values[0], values - values[0]
        sizes = np.bincount(labels, weights, run.k)
        means = np.bincount(labels, weights * values, run.k) / sizes
        overall = np.average(values, weights=weights)
        spread = np.sqrt(np.average((values - overall) ** 2, weights=weights))
        scatter = np.sqrt(np.average((values - means[labels]) ** 2, weights=weights))
        shifts = np.nan_to_num((means - overall) / (spread or np.inf))
        return ColumnMeans(
            name,
            clustered,
            float(origin + overall),
            origin + means,
            shifts,
            scatter=float(np.nan_to_num(max(scatter, spread / 1e6), posinf=0)),
            explained=float(np.average(shifts**2, weights=sizes)),
        )
