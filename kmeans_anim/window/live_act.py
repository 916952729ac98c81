"""One act as it stands in the window: what is on screen, its playback and its undo."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from kmeans_anim.arrays import Floats
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.options import Settings
from kmeans_anim.results.act import Act
from kmeans_anim.results.canvas import Canvas
from kmeans_anim.results.result import Result
from kmeans_anim.results.subject import Subject
from kmeans_anim.story.timeline import Beat, Moment, Timeline
from kmeans_anim.story.words import Words, words_in
from kmeans_anim.window.history import ColumnsInView, EditHistory, Version
from kmeans_anim.window.playback import Playback
from kmeans_anim.window.sketch import Sketch
from kmeans_anim.window.waiting import canvas_version


class EditPreview(NamedTuple):
    """An edit that is still under the mouse, and its picture."""

    sketch: Sketch
    timeline: Timeline


class LiveAct:
    """An act that can be played, edited and taken back. Each edit makes a new `Version`."""

    def __init__(self, act: Act, paused: bool = False) -> None:
        self.act = act
        self.look = act.look
        self.words = words_in(act.look.lang, __package__)
        timeline = act.timeline()
        self._notes = [beat.notes for beat in timeline.beats]
        first = _first_version(act.subject, timeline, self.words)
        self._history = EditHistory(replace(first, view=self._view, title=act.look.title))
        self.playback = Playback(first.timeline, act.look, playing=not paused)
        self.preview: EditPreview | None = None
        # How many of the latest edits Back may undo.
        self._recent_edits = 0
        self._beat_before_edits = 0
        # The name of the generated data set that the key last gave.
        self.last_shape: str | None = None

    # What is on screen

    @property
    def version(self) -> Version:
        return self._history.current

    @property
    def data(self) -> Dataset:
        """The points. A slide has none, and says so with an InputError."""
        if self.version.data is None:
            raise InputError(self.words("no-run"))
        return self.version.data

    @property
    def panel_settings(self) -> Sequence[Settings]:
        """The settings of each run. A slide has none, and says so with an InputError."""
        if not self.version.panel_settings:
            raise InputError(self.words("no-run"))
        return self.version.panel_settings

    @property
    def timeline(self) -> Timeline:
        return self.preview.timeline if self.preview else self.version.timeline

    @property
    def moment(self) -> Moment:
        return Moment(0) if self.preview else self.playback.moment

    @property
    def beat(self) -> Beat:
        return self.timeline.beats[self.moment.beat]

    @property
    def original_beat(self) -> int:
        """Where we are in the act as it was written: after an edit, where the editing began."""
        return self._beat_before_edits if self._edited else self.playback.beat

    @property
    def notes(self) -> str:
        """The latest speaker notes up to here."""
        written = [notes for notes in self._notes[: self.original_beat + 1] if notes]
        return written[-1] if written else ""

    @property
    def changed(self) -> bool:
        """Whether making the act afresh would lose anything."""
        return self._edited or self._history.can_redo or self.look != self.act.look

    @property
    def editable(self) -> bool:
        """Whether the mouse may change the points and the centers."""
        if self.version.result is None:
            return self.version.waiting is not None
        return self.version.result.editable

    @property
    def is_comparison(self) -> bool:
        return len(self.version.panel_settings) > 1

    def seeding(self, panel: int) -> bool:
        """Whether the run has yet to show all its centers, which until then cannot be edited."""
        if self.version.waiting:
            return False
        beneath_any_preview = self.version.timeline.beats[self.playback.beat]
        return len(beneath_any_preview.shots[panel].centers) < self.panel_settings[panel].k

    def centers(self, panel: int) -> Floats:
        """The centers as they stand on screen, in mid-glide too."""
        shot = self.beat.shots[panel]
        if shot.origins is None or len(shot.origins) != len(shot.centers):
            return shot.centers
        return shot.centers + (shot.origins - shot.centers) * (1 - self.moment.eased)

    def sketch(self, panel: int = 0) -> Sketch:
        """The points, and that panel's centers, as they stand on screen."""
        if self.preview:
            return self.preview.sketch
        centers = self.centers(panel).reshape(-1, self.data.dimensions)
        return Sketch(self.data, centers, self.version.drawn, panel)

    # Playing

    @property
    def can_begin(self) -> bool:
        """Whether there are points that wait to be clustered."""
        return self.version.waiting in ("draw", "place") and len(self.data) > 0

    @property
    def over(self) -> bool:
        """Whether there is nothing more to play."""
        return self.playback.finished and not self.can_begin

    @property
    def can_go_back(self) -> bool:
        return self.playback.beat > 0 or self._back_undoes

    def back(self) -> None:
        if self._back_undoes:
            self.undo()
        else:
            self.playback.back()

    def go_to(self, original_beat: int) -> None:
        """Pause at a beat of the act as written. Edits stay, and are shown from their start."""
        self._beat_before_edits = original_beat
        self.playback.seek(0 if self._edited else original_beat)

    # Undo and redo

    def undo(self) -> None:
        if not self._edited:
            raise InputError(self.words("nothing-to-undo"))
        self._return_to(self._history.undo(self.playback.beat))
        self._recent_edits = max(self._recent_edits - 1, 0)

    def redo(self) -> None:
        if not self._history.can_redo:
            raise InputError(self.words("nothing-to-redo"))
        self._beat_before_edits = self.original_beat
        self._return_to(self._history.redo(self.playback.beat))
        self.settle()

    def settle(self) -> None:
        """From now on Back steps past the edits made so far, and leaves them in place."""
        self._recent_edits = 0

    # Changes

    def push(self, version: Version) -> None:
        """Go on to the version that an edit has made."""
        self._beat_before_edits = self.original_beat
        self._recent_edits += 1
        version = replace(version, view=self._view, title=self.look.title)
        self._history.push(version, self.playback.beat)
        self.playback.switch(version.timeline, version.entry, self.playback.playing)

    def look_from(self, view: ColumnsInView) -> None:
        """Show the same moment in another view of many columns."""
        x, y = view
        self.look = replace(self.look, x=x, y=y)
        result = self.version.result
        assert result is not None
        if self._edited:
            timeline = Act(result, self.look).timeline()
        else:
            timeline = replace(self.act, look=self.look).timeline()
        self.playback.timeline = timeline
        self._history.current = replace(self.version, timeline=timeline, view=view)

    @property
    def _edited(self) -> bool:
        return self._history.previous is not None

    @property
    def _view(self) -> ColumnsInView:
        return self.look.x, self.look.y

    @property
    def _back_undoes(self) -> bool:
        """Back undoes a recent edit at the beat where it began, unless that would change points."""
        previous = self._history.previous
        if previous is None or self._recent_edits == 0:
            return False
        return previous.data is self.version.data and self.playback.beat <= self.version.entry

    def _return_to(self, beat: int) -> None:
        x, y = self.version.view
        self.look = replace(self.look, x=x, y=y, title=self.version.title)
        self.playback.switch(self.version.timeline, beat, playing=False)


def _first_version(subject: Subject, timeline: Timeline, words: Words) -> Version:
    if isinstance(subject, Result):
        return Version(timeline, subject.dataset, subject.panel_settings, subject)
    if isinstance(subject, Canvas):
        return canvas_version(subject, timeline, words)
    return Version(timeline)
