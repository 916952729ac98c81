"""The least that a movie needs of the thing that it shows."""

from abc import ABC, abstractmethod

from kmeans_anim.data.dataset import Dataset
from kmeans_anim.options import Look
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.projection import named_view
from kmeans_anim.story.timeline import Timeline
from kmeans_anim.story.truth import known_classes
from kmeans_anim.story.working import check_explainable


class Subject(ABC):
    """Anything that can be shown: a clustering result, a canvas to draw on, or a slide."""

    @abstractmethod
    def timeline(self, look: Look, bounds: Bounds | None = None) -> Timeline:
        """The story in pictures. With `bounds`, the plots keep to an earlier one's."""

    @property
    def dataset(self) -> Dataset | None:
        """The points that it shows, if any."""
        return None

    def check(self, look: Look) -> None:
        """Refuse a look that this subject cannot have."""
        data = self.dataset
        if data is None:
            return
        if look.truth:
            known_classes(data)
        named_view(data, look)
        if look.explain:
            check_explainable(len(data))
