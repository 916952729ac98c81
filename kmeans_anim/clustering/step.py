"""One moment of a run."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.options import Phase, Stop

# The labels themselves, or for many points a way to work them out again.
LabelSource: TypeAlias = Ints | Callable[[], Ints]


@dataclass(frozen=True, eq=False)
class Step:
    """The state after one seed, assign or update step. It never changes."""

    phase: Phase
    # From 1; seed steps have 0.
    iteration: int
    # In the data's units.
    centers: Floats
    # In the clustered units, exactly as the distances were measured from them.
    scaled_centers: Floats = field(repr=False)
    label_source: LabelSource | None = field(default=None, repr=False)
    # Of this step's labels and centers, in the clustered units.
    sse: float | None = None
    # How many points an assign step moved to another cluster; on the first one, all of them.
    # Weighted points count by their weights, with the total rounded up.
    switched: int = 0
    # The clusters that an update step found empty and moved to a far point.
    relocated: tuple[int, ...] = ()
    # Why the run ended, on its last step.
    stop: Stop | None = None
    # Each cluster's total weight, on assign and update steps.
    sizes: Floats | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        for array in (self.centers, self.scaled_centers, self.sizes):
            if array is not None:
                array.setflags(write=False)

    @property
    def labels(self) -> Ints | None:
        """Each point's cluster, read-only; None while the points have none."""
        source = self.label_source
        labels = source() if callable(source) else source
        if labels is not None:
            labels.setflags(write=False)
        return labels


def labels_of(step: Step) -> Ints:
    """The labels of a step that is known to have them."""
    labels = step.labels
    assert labels is not None
    return labels


def sse_of(step: Step) -> float:
    """The SSE of an assign or update step."""
    assert step.sse is not None
    return step.sse
