"""The versions that edits make of an act, with undo and redo, in bounded memory."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from kmeans_anim.data.dataset import Dataset
from kmeans_anim.options import Settings
from kmeans_anim.results.result import Result
from kmeans_anim.story.timeline import Timeline

# What a version without a run waits for: Space after drawing, k clicks, or any workable edit.
Waiting = Literal["draw", "place", "repair"]
# Look.x and Look.y.
ColumnsInView = tuple[str | int | None, str | int | None]

MAX_VERSIONS = 200
# A run's memory grows with its points: the versions kept hold about this many values together.
MAX_VALUES = 8_000_000


@dataclass(frozen=True, eq=False)
class Version:
    """One state of an act. An edit makes a new one, and never changes an old one."""

    timeline: Timeline
    # A slide has neither points nor settings.
    data: Dataset | None = None
    panel_settings: Sequence[Settings] = ()
    # Points have a result, or else they wait for something.
    result: Result | None = None
    waiting: Waiting | None = None
    # The beat that it opens on. Going back from there undoes the edit.
    entry: int = 0
    # Whether some points were put there by hand, and so exist nowhere else.
    drawn: bool = False
    view: ColumnsInView = (None, None)
    title: str = ""

    @property
    def values(self) -> int:
        """A measure of the memory that it holds."""
        if self.data is None:
            return 0
        return self.data.points.size * max(len(self.timeline.panels), 1)


class Bookmark(NamedTuple):
    """A version, and the beat at which it was left."""

    version: Version
    beat: int


class EditHistory:
    """Each method that leaves a version takes the beat on screen, to come back to."""

    def __init__(self, first: Version) -> None:
        self.current = first
        self._undo: list[Bookmark] = []
        self._redo: list[Bookmark] = []

    @property
    def previous(self) -> Version | None:
        """The version that undo would bring back."""
        return self._undo[-1].version if self._undo else None

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def push(self, version: Version, beat: int) -> None:
        self._undo.append(Bookmark(self.current, beat))
        self._redo.clear()
        self.current = version
        # The oldest go first, but the original and the latest always stay.
        while len(self._undo) > 2 and self._overfull():
            del self._undo[1]

    def undo(self, beat: int) -> int:
        """Go to the previous version, and return the beat to show."""
        self._redo.append(Bookmark(self.current, beat))
        self.current, beat = self._undo.pop()
        return beat

    def redo(self, beat: int) -> int:
        """Go to the version that was last undone, and return the beat to show."""
        self._undo.append(Bookmark(self.current, beat))
        self.current, beat = self._redo.pop()
        return beat

    def _overfull(self) -> bool:
        values = sum(bookmark.version.values for bookmark in self._undo)
        return len(self._undo) > MAX_VERSIONS or values > MAX_VALUES
