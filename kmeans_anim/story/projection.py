"""How points of any dimension are laid on a flat picture."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.clustering.scaled_data import Scaling
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.options import Look
from kmeans_anim.story.bounds import Bounds

# A number line runs along the height 0, in a plot whose top is at 1. Points are stacked above it.
_LOWEST_POINT, _STACK_ROOM, _STOREY = 0.17, 0.8, 0.075
# Values closer than one part in this many of the line's length would overlap, so they are stacked.
_STACKS = 45


@dataclass(frozen=True, eq=False)
class Projection:
    """Takes places in the data's units to display coordinates.

    Two columns are a "plane" and one is a "line". More get a "flat" view, which alone distorts
    distances: two of the columns, or else the first two principal components.
    """

    data: Dataset
    scaling: Scaling
    view: tuple[int, int] | None = None

    @classmethod
    def of(cls, data: Dataset, scaling: Scaling, look: Look) -> Self:
        return cls(data, scaling, named_view(data, look))

    @property
    def kind(self) -> Literal["line", "plane", "flat"]:
        dimensions = self.data.dimensions
        return "line" if dimensions == 1 else "plane" if dimensions == 2 else "flat"

    @property
    def principal(self) -> bool:
        return self.kind == "flat" and self.view is None

    @property
    def shown_columns(self) -> tuple[int, int]:
        return self.view or (0, self.data.dimensions - 1)

    def apply(self, places: Floats) -> Floats:
        """Return (..., 2) display coordinates of (..., d) places."""
        if self.kind == "plane" or not places.size:
            return places if places.shape[-1] == 2 else np.empty((*places.shape[:-1], 2))
        if self.kind == "line":
            return np.concatenate([places, np.zeros_like(places)], axis=-1)
        if self.view:
            return places[..., self.view]
        return (self.scaling.apply(places) - self._mean) @ self.components[0]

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
        return np.ones(2) if self.principal else self.scaling.spread[[*self.shown_columns]]

    def bounds(self) -> Bounds:
        across, up = self.spread
        bounds = Bounds.around(self.points, float(up / across))
        return bounds._replace(bottom=0, top=1) if self.kind == "line" else bounds

    @cached_property
    def components(self) -> tuple[Floats, Floats]:
        """The first two principal axes as (d, 2), and each one's share of the variance."""
        centered = self.scaling.apply(self.data.points) - self._mean
        centered /= np.abs(centered).max() or 1
        variances, directions = np.linalg.eigh(centered.T @ centered)
        axes = directions[:, :-3:-1]
        # An axis could point either way; its strongest column decides.
        axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), [0, 1]])
        return axes, variances[:-3:-1].clip(min=0) / (variances.sum() or 1)

    @cached_property
    def _mean(self) -> Floats:
        mean: Floats = self.scaling.apply(self.data.points).mean(axis=0)
        return mean


def named_view(data: Dataset, look: Look) -> tuple[int, int] | None:
    """The columns, from 0, that the look's x and y name. One alone meets the first other."""
    x = None if look.x is None else data.column_index("x", look.x)
    y = None if look.y is None else data.column_index("y", look.y)
    if x is None and y is None:
        return None
    if data.dimensions <= 2:
        raise InputError("x and y choose a view of more than two columns; leave them out.")
    if x == y:
        raise InputError("x and y name the same column; name two different ones.")
    return (int(y == 0) if x is None else x, int(x == 0) if y is None else y)


def _stack_heights(values: Floats) -> Floats:
    ordered, firsts = np.sort(values), [values.min()]
    width = np.ptp(values) / _STACKS
    while (after := ordered.searchsorted(firsts[-1] + width, "right")) < len(ordered):
        firsts.append(ordered[after])
    stacks = np.searchsorted(firsts, values, "right") - 1
    # In a shuffled order, so that a sorted file gives no slanted stacks.
    order = np.lexsort([np.random.default_rng(0).random(len(values)), stacks])
    storeys = np.empty(len(values))
    storeys[order] = np.arange(len(values)) - stacks[order].searchsorted(stacks[order])
    return _LOWEST_POINT + storeys * min(_STOREY, _STACK_ROOM / max(storeys.max(), 1))
