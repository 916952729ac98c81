"""Points and centers under the user's hand, before there is a run to show."""

from dataclasses import dataclass, replace

import numpy as np

from kmeans_anim.arrays import Floats, as_points
from kmeans_anim.clustering.distances import nearest
from kmeans_anim.clustering.scaling import Scaling
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.story.captions import subtitle
from kmeans_anim.story.styles import spread_styles
from kmeans_anim.story.timeline import Beat, Caption, Colouring, Shot, Timeline
from kmeans_anim.story.words import Words


@dataclass(frozen=True, eq=False)
class Sketch:
    data: Dataset
    centers: Floats

    def with_points(self, points: Floats) -> "Sketch":
        classes = self.data.classes
        if classes:
            classes = replace(classes, codes=np.append(classes.codes, [-1] * len(points)))
        merged = as_points(np.concatenate([self.data.points, points]))
        return Sketch(Dataset(merged, self.data.columns, classes=classes), self.centers)

    def with_center(self, cluster: int, place: Floats) -> "Sketch":
        """Move a center, or add one if `cluster` is the next free number."""
        others = self.centers
        return Sketch(self.data, np.vstack([others[:cluster], place, others[cluster + 1 :]]))

    def without_center(self, cluster: int) -> "Sketch":
        # The last center takes the free number, so every other keeps its own, and its colour.
        return Sketch(self.data, self.with_center(cluster, self.centers[-1]).centers[:-1])


def sketch_timeline(
    sketch: Sketch, hint: str, stage: Timeline, standardize: bool, words: Words
) -> Timeline:
    """One beat that shows `sketch` in the first panel of `stage`, so that nothing else moves."""
    data, centers, panel = sketch.data, sketch.centers, stage.panels[0]
    if data is not panel.data:
        panel = replace(panel, data=data, scaling=_scaling(data, standardize), named_points=False)
    scaled = panel.scaling.apply(centers)
    colouring = Colouring(regions=centers if len(centers) else None)
    if len(centers) and len(data):
        points = data.points
        colouring = Colouring(
            "nearest", lambda: nearest(panel.scaling.apply(points), scaled), centers
        )
    first, *others = stage.beats[-1].shots
    styles = first.styles if len(first.styles) == len(centers) else spread_styles(scaled)
    beat = Beat(
        (Shot(colouring, styles, centers), *others), Caption(words("edit-heading"), (hint,))
    )
    heading = subtitle(words, len(data), None, standardize)
    return Timeline(heading, (panel, *stage.panels[1:]), (beat,), stage.charts)


def _scaling(data: Dataset, standardize: bool) -> Scaling:
    return Scaling.of(data.points, standardize and len(data) > 0)
