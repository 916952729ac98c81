"""A run that has yet to happen: the class draws the points, or places the centers."""

from collections.abc import Callable
from dataclasses import dataclass

from kmeans_anim.clustering.scaled_data import ScaledData, Scaling
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.options import Look, Settings
from kmeans_anim.results.run import Run
from kmeans_anim.results.subject import Subject
from kmeans_anim.story.bounds import CANVAS, Bounds
from kmeans_anim.story.projection import Projection
from kmeans_anim.story.sse_chart import sse_chart
from kmeans_anim.story.timeline import Beat, Caption, Colouring, Panel, Shot, Timeline
from kmeans_anim.story.words import words_in


@dataclass(frozen=True, eq=False)
class Canvas(Subject):
    """Waits for points if `data` has none, and for k clicks if `click` is set."""

    data: Dataset
    settings: Settings
    # Clusters what the class has drawn.
    fit: Callable[[Dataset, Settings], Run]
    click: bool = False

    def __post_init__(self) -> None:
        if self.data.dimensions > 2:
            raise InputError(
                "--init click places centers on the plane, so it takes one or two columns; "
                "use --centers for more."
            )
        if len(self.data):
            # Refuses a k that no clicking could satisfy.
            ScaledData(self.data, self.settings.standardize).check(self.settings)

    @property
    def dataset(self) -> Dataset:
        return self.data

    def check(self, look: Look) -> None:
        if look.truth and not len(self.data):
            raise InputError("Drawn points have no known classes; leave out --truth.")
        super().check(look)

    def timeline(self, look: Look, bounds: Bounds | None = None) -> Timeline:
        words = words_in(look.lang)
        has_points = len(self.data) > 0
        scaling = Scaling.of(self.data.points, self.settings.standardize and has_points)
        projection = Projection(self.data, scaling)
        panel = Panel(projection, projection.bounds() if has_points else CANVAS)
        hint = words("edit-place" if has_points else "edit-draw", placed=0, k=self.settings.k)
        beat = Beat((Shot(Colouring()),), Caption(words("edit-heading"), (hint,)))
        return Timeline("", (panel,), (beat,), (sse_chart([], words),))
