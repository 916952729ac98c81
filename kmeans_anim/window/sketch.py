"""Points and centers under the user's hand, before there is a run to show."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import nearest
from kmeans_anim.clustering.scaled_data import Scaling
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.story.captions import subtitle
from kmeans_anim.story.projection import Projection
from kmeans_anim.story.styles import spread_styles
from kmeans_anim.story.timeline import Beat, Caption, Colouring, Shot, Timeline
from kmeans_anim.story.words import Words


@dataclass(frozen=True, eq=False)
class Sketch:
    data: Dataset
    centers: Floats
    # Whether some points were put there by hand.
    drawn: bool = False

    def with_points(self, points: Floats) -> "Sketch":
        rows = np.append(np.arange(len(self.data)), [-1] * len(points))
        merged = np.concatenate([self.data.points, points])
        return Sketch(_edited(self.data, merged, rows), self.centers, drawn=True)

    def with_point_at(self, index: int, place: Floats) -> "Sketch":
        points = self.data.points.copy()
        points[index] = place
        return Sketch(_edited(self.data, points, np.arange(len(points))), self.centers, drawn=True)

    def without_point(self, index: int) -> "Sketch":
        rows = np.delete(np.arange(len(self.data)), index)
        return replace(self, data=_edited(self.data, self.data.points[rows], rows))

    def with_center(self, cluster: int, place: Floats) -> "Sketch":
        """Move a center, or add one if `cluster` is the next free number."""
        others = self.centers
        return replace(self, centers=np.vstack([others[:cluster], place, others[cluster + 1 :]]))

    def without_center(self, cluster: int) -> "Sketch":
        # The last center takes the free number, so every other keeps its own, and its colour.
        return replace(self, centers=self.with_center(cluster, self.centers[-1]).centers[:-1])


@dataclass(frozen=True, eq=False)
class _OtherColumns:
    """The table's other columns at the rows that are left, read only if a profile asks."""

    read: Callable[[], Mapping[str, Floats]]
    rows: Ints

    def __call__(self) -> Mapping[str, Floats]:
        return {name: _taken(values, self.rows, np.nan) for name, values in self.read().items()}


def _edited(data: Dataset, points: Floats, rows: Ints) -> Dataset:
    """`points`, each with what is known of its row in `data`. A new point has the row -1."""
    classes, others = data.classes, _OtherColumns(data.other_columns, rows)
    if isinstance(earlier := data.other_columns, _OtherColumns):
        others = _OtherColumns(earlier.read, _taken(earlier.rows, rows, -1))
    names = None if data.names is None else np.array([*data.names], object)
    points.flags.writeable = False
    return Dataset(
        points,
        data.columns,
        classes=classes and replace(classes, codes=_taken(classes.codes, rows, -1)),
        weights=None if data.weights is None else _taken(data.weights, rows, 1.0),
        names=None if names is None else _taken(names, rows, "").tolist(),
        lines=None if data.lines is None else _taken(data.lines, rows, 0),
        other_columns=others,
    )


def _taken(values: NDArray[Any], rows: Ints, blank: float | str) -> NDArray[Any]:
    return np.append(values, blank).take(rows)


def sketch_timeline(
    sketch: Sketch, hint: str, stage: Timeline, standardize: bool, words: Words
) -> Timeline:
    """One beat that shows `sketch` in the first panel of `stage`, so that nothing else moves."""
    data, centers, panel = sketch.data, sketch.centers, stage.panels[0]
    if data is not panel.data:
        scaling = Scaling.of(data.points, standardize and len(data) > 0)
        panel = replace(panel, projection=Projection(data, scaling), names=())
    scaled = panel.scaling.apply(centers)
    colouring = Colouring(regions=centers if len(centers) else None)
    if len(centers) and len(data):
        labels = cache(lambda: nearest(panel.scaling.apply(data.points), scaled))
        colouring = Colouring("nearest", labels, centers)
    first, *others = next(beat for beat in stage.beats[::-1] if not beat.exhibit).shots
    styles = first.styles if len(first.styles) == len(centers) else spread_styles(scaled)
    beat = Beat(
        (Shot(colouring, styles, centers), *others), Caption(words("edit-heading"), (hint,))
    )
    heading = subtitle(words, len(data), None, standardize)
    return replace(stage, subtitle=heading, panels=(panel, *stage.panels[1:]), beats=(beat,))
