"""How points of any dimension are laid on a flat picture."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, Self

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.clustering.scaled_data import Scaling
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.options import Look
from kmeans_anim.story.bounds import Bounds

# A number line runs along the height 0, in a plot whose top is at 1. Points are stacked above it.
_LOWEST_POINT = 0.17
_STACK_ROOM = 0.8
_STOREY_HEIGHT = 0.075
# Values closer than one part in this many of the line's length would overlap, so they are stacked.
_STACKS = 45


class Components(NamedTuple):
    """The first two principal components: the directions in which the data varies most."""

    # (columns, 2).
    directions: Floats
    # Each one's share of the variance.
    shares: Floats


@dataclass(frozen=True, eq=False)
class Projection:
    """Takes places in the data's units to display coordinates.

    Two columns are a "plane" and one is a "line". More are "flattened" into a view that distorts
    distances: two of the columns, or else the first two principal components.
    """

    data: Dataset
    scaling: Scaling
    # The two columns that the user chose to look at, from 0.
    view: tuple[int, int] | None = None

    @classmethod
    def of(cls, data: Dataset, scaling: Scaling, look: Look) -> Self:
        return cls(data, scaling, named_view(data, look))

    @property
    def kind(self) -> Literal["line", "plane", "flattened"]:
        if self.data.dimensions == 1:
            return "line"
        if self.data.dimensions == 2:
            return "plane"
        return "flattened"

    @property
    def principal(self) -> bool:
        """Whether the axes are principal components, and not columns."""
        return self.kind == "flattened" and self.view is None

    @property
    def shown_columns(self) -> tuple[int, int]:
        return self.view or (0, self.data.dimensions - 1)

    def apply(self, places: Floats) -> Floats:
        """Return (..., 2) display coordinates of (..., d) places."""
        if not places.size:
            return np.empty((*places.shape[:-1], 2))
        if self.kind == "plane":
            return places
        if self.kind == "line":
            return np.concatenate([places, np.zeros_like(places)], axis=-1)
        if self.view:
            return places[..., self.view]
        return (self.scaling.apply(places) - self._mean) @ self.components.directions

    @cached_property
    def points(self) -> Floats:
        """Where the data's own points are drawn."""
        points = self.apply(self.data.points)
        if self.kind == "line" and len(points):
            points[:, 1] = _stack_heights(points[:, 0])
        return points

    @property
    def spread(self) -> Floats:
        """The display units that count as one in distances, across and up."""
        if self.principal:
            return np.ones(2)
        return self.scaling.spread[list(self.shown_columns)]

    def bounds(self) -> Bounds:
        across, up = self.spread
        bounds = Bounds.around(self.points, float(up / across))
        return bounds._replace(bottom=0, top=1) if self.kind == "line" else bounds

    @cached_property
    def components(self) -> Components:
        centered = self.scaling.apply(self.data.points) - self._mean
        # Scaled down, so that the squares cannot overflow.
        centered /= np.abs(centered).max() or 1
        variances, directions = np.linalg.eigh(centered.T @ centered)
        # They come in rising order of variance.
        largest_two = [-1, -2]
        shares = variances[largest_two].clip(min=0) / (variances.sum() or 1)
        directions = directions[:, largest_two]
        # A direction could point either way; its strongest column decides.
        strongest = np.abs(directions).argmax(axis=0)
        return Components(directions * np.sign(directions[strongest, [0, 1]]), shares)

    @cached_property
    def _mean(self) -> Floats:
        mean: Floats = self.scaling.apply(self.data.points).mean(axis=0)
        return mean


def named_view(data: Dataset, look: Look) -> tuple[int, int] | None:
    """The columns, from 0, that the look's x and y name. If only one is named, any other serves."""
    x = None if look.x is None else data.column_index("x", look.x)
    y = None if look.y is None else data.column_index("y", look.y)
    if x is None and y is None:
        return None
    if data.dimensions <= 2:
        raise InputError("x and y choose a view of more than two columns; leave them out.")
    if x == y:
        raise InputError("x and y name the same column; name two different ones.")
    if x is None:
        x = _first_column_but(y)
    if y is None:
        y = _first_column_but(x)
    return x, y


def _first_column_but(column: int | None) -> int:
    return 1 if column == 0 else 0


def _stack_heights(values: Floats) -> Floats:
    """How high above a number line each point is drawn: close values are piled up."""
    stacks = np.searchsorted(_stack_starts(values), values, "right") - 1
    # By stack, and shuffled within each, so that a sorted file gives no slanted stacks.
    order = np.lexsort([np.random.default_rng(0).random(len(values)), stacks])
    ordered_stacks = stacks[order]
    stack_bottoms = ordered_stacks.searchsorted(ordered_stacks)
    storeys = np.empty(len(values))
    storeys[order] = np.arange(len(values)) - stack_bottoms
    storey_height = min(_STOREY_HEIGHT, _STACK_ROOM / max(storeys.max(), 1))
    return _LOWEST_POINT + storeys * storey_height


def _stack_starts(values: Floats) -> list[float]:
    """The least value in each stack. A stack ends where its points would no longer overlap."""
    ordered = np.sort(values)
    width = np.ptp(values) / _STACKS
    starts = []
    index = 0
    while index < len(ordered):
        starts.append(ordered[index])
        index = int(ordered.searchsorted(ordered[index] + width, "right"))
    return starts
