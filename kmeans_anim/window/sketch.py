"""Points and centers under the user's hand, before there is a run to show."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import nearest
from kmeans_anim.clustering.scaled_data import Scaling
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.options import Settings
from kmeans_anim.story.captions import subtitle
from kmeans_anim.story.projection import Projection
from kmeans_anim.story.styles import spread_styles
from kmeans_anim.story.timeline import Beat, Caption, Colouring, Panel, Shot, Timeline
from kmeans_anim.story.words import Words

# The row of a point that was not in the data before.
_NEW_ROW = -1


@dataclass(frozen=True, eq=False)
class Sketch:
    """The points, which all panels share, and the centers of the panel that is being edited."""

    data: Dataset
    centers: Floats
    # Whether some points were put there by hand.
    drawn: bool = False
    panel: int = 0

    def with_points(self, points: Floats) -> Self:
        rows = np.append(np.arange(len(self.data)), np.full(len(points), _NEW_ROW))
        merged = np.concatenate([self.data.points, points])
        return replace(self, data=_edited(self.data, merged, rows), drawn=True)

    def with_point_at(self, row: int, place: Floats) -> Self:
        points = self.data.points.copy()
        points[row] = place
        return replace(self, data=_edited(self.data, points, np.arange(len(points))), drawn=True)

    def without_point(self, row: int) -> Self:
        rows = np.delete(np.arange(len(self.data)), row)
        return replace(self, data=_edited(self.data, self.data.points[rows], rows))

    def with_new_center(self, place: Floats) -> Self:
        return replace(self, centers=np.vstack([self.centers, place]))

    def with_center_at(self, cluster: int, place: Floats) -> Self:
        centers = self.centers.copy()
        centers[cluster] = place
        return replace(self, centers=centers)

    def without_center(self, cluster: int) -> Self:
        # The last center takes the free number, so every other keeps its own, and its colour.
        centers = self.with_center_at(cluster, self.centers[-1]).centers
        return replace(self, centers=centers[:-1])


@dataclass(frozen=True, eq=False)
class _OtherColumns:
    """The table's other columns at the rows that are left, read only if a profile asks."""

    read: Callable[[], Mapping[str, Floats]]
    rows: Ints

    def __call__(self) -> Mapping[str, Floats]:
        return {name: _taken(values, self.rows, np.nan) for name, values in self.read().items()}


def _edited(data: Dataset, points: Floats, rows: Ints) -> Dataset:
    """A data set of `points`, each with what is known of its row in `data`."""
    classes = data.classes
    if classes is not None:
        classes = replace(classes, codes=_taken(classes.codes, rows, -1))
    names = None
    if data.names is not None:
        names = _taken(np.array(list(data.names), object), rows, "").tolist()
    points.flags.writeable = False
    return Dataset(
        points,
        data.columns,
        classes=classes,
        weights=None if data.weights is None else _taken(data.weights, rows, 1.0),
        names=names,
        lines=None if data.lines is None else _taken(data.lines, rows, 0),
        other_columns=_other_columns(data, rows),
    )


def _other_columns(data: Dataset, rows: Ints) -> _OtherColumns:
    earlier = data.other_columns
    if isinstance(earlier, _OtherColumns):
        # Straight from the table, or each edit would lengthen a chain of calls.
        return _OtherColumns(earlier.read, _taken(earlier.rows, rows, _NEW_ROW))
    return _OtherColumns(earlier, rows)


def _taken(values: NDArray[Any], rows: Ints, blank: float | str) -> NDArray[Any]:
    """The values at `rows`. A new row, being -1, picks the `blank` that is put at the end."""
    return np.append(values, blank).take(rows)


def sketch_timeline(
    sketch: Sketch,
    hint: str,
    timeline: Timeline,
    beat: Beat,
    panel_settings: Sequence[Settings],
    words: Words,
) -> Timeline:
    """One beat that shows `sketch` in the place of that `beat`, so that nothing else moves."""
    panels = list(timeline.panels)
    # Until the edit has been run, no panel is known to be the best.
    shots = [replace(shot, best=False) for shot in beat.shots]
    # A panel of known classes comes after these, and stays as it is.
    for index, settings in enumerate(panel_settings):
        new_points = sketch.data is not panels[index].data
        if new_points:
            panels[index] = _panel_with(panels[index], sketch.data, settings.standardize)
        if index == sketch.panel:
            shots[index] = _nearest_shot(panels[index], sketch.centers, shots[index].styles)
        elif new_points:
            shots[index] = _nearest_shot(panels[index], shots[index].centers, shots[index].styles)
    standardized = all(settings.standardize for settings in panel_settings)
    return replace(
        timeline,
        subtitle=subtitle(words, len(sketch.data), None, standardized),
        panels=tuple(panels),
        beats=(Beat(tuple(shots), Caption(words("edit-heading"), (hint,))),),
    )


def _panel_with(panel: Panel, data: Dataset, standardize: bool) -> Panel:
    scaling = Scaling.of(data.points, standardize and len(data) > 0)
    return replace(panel, projection=Projection(data, scaling), names=())


def _nearest_shot(panel: Panel, centers: Floats, styles: tuple[int, ...]) -> Shot:
    """Each point in the colour of its nearest center; `styles` are kept if they still fit."""
    centers = centers.reshape(-1, panel.data.dimensions)
    scaled = panel.scaling.apply(centers)
    if len(styles) != len(centers):
        styles = spread_styles(scaled)
    if len(centers) == 0:
        colouring = Colouring()
    elif len(panel.data) == 0:
        colouring = Colouring(regions=centers)
    else:
        labels = cache(lambda: nearest(panel.scaling.apply(panel.data.points), scaled))
        colouring = Colouring("nearest", labels, centers)
    return Shot(colouring, styles, centers)
