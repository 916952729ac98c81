"""What `replay` reports of a wrong history."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.features.replay import bugs

Half: TypeAlias = Literal["assign", "update"]

HALF_OF_CAUSE: dict[str, Half] = {
    "stale": "assign",
    "from-one": "assign",
    "unmoved": "update",
    "empty": "update",
}
HALF_OF_CAUSE.update((name, "assign") for name, _ in bugs.ASSIGN_BUGS)
HALF_OF_CAUSE.update((name, "update") for name, _ in bugs.UPDATE_BUGS)


@dataclass(frozen=True, eq=False)
class Mistake:
    """The first thing in a history that k-means would not have done.

    Attributes
    ----------
    iteration : int
        The iteration that went wrong, from 1.
    index : int
        Where it shows: `history[index]`.
    step : {"assign", "update", None}
        The half of the iteration that is wrong, or None if the history does not tell.
    cause : str
        The name of the bug, or "unknown".
    message : str
        What happened and what to do, in English.
    """

    iteration: int
    index: int
    step: Half | None
    cause: str
    # Where the centers should have gone; NaN for those that are right, or free to go anywhere.
    targets: Floats = field(repr=False)
    # The rows of the points that are not with their nearest center.
    misplaced: Ints = field(repr=False)
    message: str = ""
