"""The versions that edits make of an act, with undo and redo, in bounded memory."""

from dataclasses import dataclass
from typing import Literal

from kmeans_anim.data.dataset import Dataset
from kmeans_anim.options import Settings
from kmeans_anim.results.result import Result
from kmeans_anim.story.timeline import Timeline

# What a version without a run waits for: Space after drawing, k clicks, or any workable edit.
Waiting = Literal["draw", "place", "repair"]
# Look.x and Look.y.
View = tuple[str | int | None, str | int | None]

MAX_VERSIONS = 200
# A run's memory grows with its points: the versions kept hold about this many values together.
MAX_VALUES = 8_000_000


@dataclass(frozen=True, eq=False)
class Version:
    """An edit makes a new one, and never changes an old one."""

    data: Dataset
    settings: Settings
    timeline: Timeline
    view: View
    result: Result | None = None
    waiting: Waiting | None = None
    # The beat that it opens on. Going back from there undoes the edit.
    entry: int = 0
    # Whether some points were put there by hand, and so exist nowhere else.
    drawn: bool = False
    title: str = ""


class History:
    """Each method that leaves a version takes the beat on screen, to come back to."""

    def __init__(self, first: Version) -> None:
        self.current = first
        self._undo: list[tuple[Version, int]] = []
        self._redo: list[tuple[Version, int]] = []

    @property
    def previous(self) -> Version | None:
        return self._undo[-1][0] if self._undo else None

    def push(self, version: Version, beat: int) -> None:
        self._undo.append((self.current, beat))
        self._redo.clear()
        self.current = version
        # The oldest go first, but the original and the latest always stay.
        while len(self._undo) > 2 and self._overfull():
            del self._undo[1]

    def undo(self, beat: int) -> int | None:
        """Return the beat to show, or None if there is nothing to undo."""
        return self._move(self._undo, self._redo, beat)

    def redo(self, beat: int) -> int | None:
        return self._move(self._redo, self._undo, beat)

    def _move(
        self, source: list[tuple[Version, int]], sink: list[tuple[Version, int]], beat: int
    ) -> int | None:
        if not source:
            return None
        sink.append((self.current, beat))
        self.current, beat = source.pop()
        return beat

    def _overfull(self) -> bool:
        values = sum(
            version.data.points.size * max(len(version.timeline.panels), 1)
            for version, _ in self._undo
        )
        return len(self._undo) > MAX_VERSIONS or values > MAX_VALUES
