"""One act as it stands in the window: its playback, its edits and their history."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.clustering.scaled_data import ScaledData
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_EXPLAINED_POINTS, MAX_K
from kmeans_anim.options import Settings
from kmeans_anim.results.act import Act
from kmeans_anim.results.canvas import Canvas
from kmeans_anim.results.result import Result
from kmeans_anim.story.timeline import Beat, Moment, Timeline
from kmeans_anim.story.words import words_in
from kmeans_anim.window.history import ColumnsInView, EditHistory, Version, Waiting
from kmeans_anim.window.playback import Playback
from kmeans_anim.window.resting import with_panels_at_rest, with_styles_kept
from kmeans_anim.window.sketch import Sketch, sketch_timeline


class EditPreview(NamedTuple):
    """An edit that is still under the mouse, and its picture."""

    sketch: Sketch
    timeline: Timeline


class LiveAct:
    """An act that can be played, edited and taken back. Each edit makes a new `Version`."""

    def __init__(self, act: Act, paused: bool = False) -> None:
        self._act = act
        self.look = act.look
        self.words = words_in(act.look.lang, __package__)
        timeline = act.timeline()
        self._notes = [beat.notes for beat in timeline.beats]
        first = self._first_version(timeline)
        self._history = EditHistory(replace(first, view=self._view, title=act.look.title))
        self.playback = Playback(first.timeline, act.look, playing=not paused)
        self._preview: EditPreview | None = None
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
        return self._preview.timeline if self._preview else self.version.timeline

    @property
    def moment(self) -> Moment:
        return Moment(0) if self._preview else self.playback.moment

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
        return self._edited or self._history.can_redo or self.look != self._act.look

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
        shown = self._played_beat.shots[panel].centers
        return len(shown) < self.panel_settings[panel].k

    def centers(self, panel: int) -> Floats:
        """The centers as they stand on screen, in mid-glide too."""
        shot = self.beat.shots[panel]
        if shot.origins is None or len(shot.origins) != len(shot.centers):
            return shot.centers
        return shot.centers + (shot.origins - shot.centers) * (1 - self.moment.eased)

    def sketch(self, panel: int = 0) -> Sketch:
        """The points, and that panel's centers, as they stand on screen."""
        if self._preview:
            return self._preview.sketch
        centers = self.centers(panel).reshape(-1, self.data.dimensions)
        return Sketch(self.data, centers, self.version.drawn, panel)

    # Playing

    @property
    def over(self) -> bool:
        """Whether there is nothing more to play."""
        return self.playback.finished and not self._can_begin

    @property
    def can_go_back(self) -> bool:
        return self.playback.beat > 0 or self._back_undoes

    def toggle(self) -> None:
        if self._can_begin:
            self._begin(playing=True)
        elif not self.version.waiting:
            self.playback.toggle()

    def forward(self) -> None:
        if self._can_begin:
            self._begin(playing=False)
        else:
            self.playback.forward()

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

    # Edits by a key

    def rerun(self, data: Dataset, panel_settings: Sequence[Settings]) -> None:
        """Start again with other settings, or with quite other points."""
        result = self._fitted(data, panel_settings)
        if data is self.data:
            self._show(result, self.version.drawn)
            return
        # The title and the view may be untrue of other data, which also get axes of their own.
        self.look = replace(self.look, x=None, y=None, title="")
        self._show(result, drawn=False, keep_axes=False)

    def wait(self, sketch: Sketch, waiting: Waiting, settings: Settings) -> None:
        """Show points or centers that have no run yet."""
        self._push(self._waiting_version(sketch, waiting, settings, self.timeline, self.beat))

    def look_from(self, view: ColumnsInView) -> None:
        """Show the same moment in another view of many columns."""
        x, y = view
        self.look = replace(self.look, x=x, y=y)
        result = self.version.result
        assert result is not None
        if self._edited:
            timeline = Act(result, self.look).timeline()
        else:
            timeline = replace(self._act, look=self.look).timeline()
        self.playback.timeline = timeline
        self._history.current = replace(self.version, timeline=timeline, view=view)

    # Edits by the mouse

    def preview(self, sketch: Sketch) -> None:
        """Show an edit in the making. Nothing is kept until `commit`."""
        hint = self._hint_while_editing(sketch)
        timeline = sketch_timeline(
            sketch, hint, self.timeline, self.beat, self.panel_settings, self.words
        )
        self._preview = EditPreview(sketch, timeline)

    def cancel(self) -> None:
        self._preview = None

    def commit(self) -> None:
        """Keep the edit that `preview` last showed, and go on from it."""
        if not self._preview:
            return
        sketch = self._preview.sketch
        self._preview = None
        if len(sketch.centers) > MAX_K:
            raise InputError(self.words("k-range", most=MAX_K))
        if self.is_comparison:
            self._commit_to_comparison(sketch)
        else:
            self._commit_to_run(sketch)

    def _commit_to_run(self, sketch: Sketch) -> None:
        (settings,) = self.panel_settings
        waiting = self.version.waiting
        if waiting == "draw":
            self.wait(sketch, "draw", settings)
        elif waiting == "place" and len(sketch.centers) < settings.k:
            self.wait(sketch, "place", settings)
        elif self.seeding(0):
            self._run_or_wait(sketch, replace(settings, start_labels=None), skip_start=False)
        else:
            if not waiting:
                self._resume_if_finished()
            self._run_from_centers(sketch)

    def _commit_to_comparison(self, sketch: Sketch) -> None:
        """New centers restart their own panel. New points restart all, each in its own way."""
        panels = list(self.panel_settings)
        resting = []
        styles = {}
        if sketch.data is not self.data:
            panels = [replace(settings, start_labels=None) for settings in panels]
        elif len(sketch.centers) > 0:
            panels[sketch.panel] = _starting_from(sketch.centers, panels[sketch.panel])
            resting = [panel for panel in self._finished_panels() if panel != sketch.panel]
            styles = self._styles_of_other_panels(sketch.panel)
        else:
            raise InputError(self.words("k-range", most=MAX_K))
        result = self._fitted_if_possible(sketch.data, panels)
        if result is None:
            raise InputError(self.words("too-few-for-panel"))
        self._resume_if_finished()
        skip_start = not self.seeding(sketch.panel)
        self._show(result, sketch.drawn, skip_start=skip_start, resting=resting, styles=styles)

    def _styles_of_other_panels(self, edited: int) -> dict[int, tuple[int, ...]]:
        ending = next(beat for beat in reversed(self.version.timeline.beats) if beat.shots)
        return {panel: shot.styles for panel, shot in enumerate(ending.shots) if panel != edited}

    def _finished_panels(self) -> list[int]:
        """The panels whose centers on screen are their final ones."""
        assert self.version.result is not None
        return [
            panel
            for panel, run in enumerate(self.version.result.outcome)
            if np.array_equal(self.centers(panel), run.centers)
        ]

    def _resume_if_finished(self) -> None:
        # A finished run is not a paused one: after an edit there is more to see.
        if self.playback.finished:
            self.playback.playing = True

    # From a sketch to a run

    @property
    def _can_begin(self) -> bool:
        return self.version.waiting in ("draw", "place") and len(self.data) > 0

    def _begin(self, playing: bool) -> None:
        """The class has drawn its points, or placed as many centers as it wants to."""
        sketch = self.sketch()
        (settings,) = self.panel_settings
        self.playback.playing = playing
        subject = self._act.subject
        class_places_centers = isinstance(subject, Canvas) and subject.click
        centers_missing = len(sketch.centers) < settings.k
        if self.version.waiting == "draw" and class_places_centers and centers_missing:
            self.wait(sketch, "place", settings)
        elif len(sketch.centers) > 0:
            self._run_from_centers(sketch)
        else:
            k = ScaledData(sketch.data, settings.standardize).most_clusters(settings.k)
            settings = replace(settings, k=k, centers=None, start_labels=None)
            self._run_or_wait(sketch, settings, skip_start=False)

    def _run_from_centers(self, sketch: Sketch) -> None:
        (settings,) = self.panel_settings
        if len(sketch.centers) > 0:
            self._run_or_wait(sketch, _starting_from(sketch.centers, settings), skip_start=True)
        else:
            settings = replace(settings, k=1, centers=None, start_labels=None, restarts=1)
            self.wait(sketch, "repair", settings)

    def _run_or_wait(self, sketch: Sketch, settings: Settings, *, skip_start: bool) -> None:
        """An edit that leaves no run to show is kept all the same."""
        result = self._fitted_if_possible(sketch.data, [settings])
        if result is None:
            self.wait(sketch, "repair", settings)
        else:
            self._show(result, sketch.drawn, skip_start=skip_start)

    def _fitted_if_possible(self, data: Dataset, panels: Sequence[Settings]) -> Result | None:
        """None if there are too few points."""
        if len(data) == 0:
            return None
        try:
            return self._fitted(data, panels)
        except InputError:
            return None

    def _fitted(self, data: Dataset, panels: Sequence[Settings]) -> Result:
        """Cluster `data` into the kind of result that the act has."""
        subject = self._act.subject
        if isinstance(subject, Canvas):
            return subject.fit(data, panels[0])
        result = self.version.result
        if result is None:
            result = self._act.result
        assert result is not None
        return result.rerun(data, panels)

    # Versions

    @property
    def _edited(self) -> bool:
        return self._history.previous is not None

    @property
    def _view(self) -> ColumnsInView:
        return self.look.x, self.look.y

    @property
    def _played_beat(self) -> Beat:
        """The beat that playback is at, beneath any preview."""
        return self.version.timeline.beats[self.playback.beat]

    @property
    def _back_undoes(self) -> bool:
        """Back undoes a recent edit at the beat where it began, unless that would change points."""
        previous = self._history.previous
        if previous is None or self._recent_edits == 0:
            return False
        return previous.data is self.version.data and self.playback.beat <= self.version.entry

    def _first_version(self, timeline: Timeline) -> Version:
        subject = self._act.subject
        if isinstance(subject, Result):
            return Version(timeline, subject.dataset, subject.panel_settings, subject)
        if isinstance(subject, Canvas):
            centers = np.reshape(subject.settings.centers or (), (-1, subject.data.dimensions))
            sketch = Sketch(subject.data, centers)
            waiting: Waiting = "place" if len(subject.data) > 0 else "draw"
            beat = timeline.beats[0]
            return self._waiting_version(sketch, waiting, subject.settings, timeline, beat)
        return Version(timeline)

    def _show(
        self,
        result: Result,
        drawn: bool,
        *,
        keep_axes: bool = True,
        skip_start: bool = False,
        resting: Collection[int] = (),
        styles: Mapping[int, tuple[int, ...]] | None = None,
    ) -> None:
        """Make `result` the current version. `skip_start` opens it on its first assign."""
        panels = self.timeline.panels
        bounds = panels[0].bounds if keep_axes and panels else None
        look = replace(
            self.look,
            explain=self.look.explain and len(result.dataset) <= MAX_EXPLAINED_POINTS,
            ask=self.look.ask and not skip_start,
        )
        timeline = Act(result, look).timeline(bounds)
        entry = _first_assign(timeline) if skip_start else 0
        if resting:
            timeline = with_panels_at_rest(timeline, result, look, resting)
        if styles:
            timeline = with_styles_kept(timeline, styles)
        settings = result.panel_settings
        self._push(Version(timeline, result.dataset, settings, result, entry=entry, drawn=drawn))

    def _waiting_version(
        self, sketch: Sketch, waiting: Waiting, settings: Settings, timeline: Timeline, beat: Beat
    ) -> Version:
        hint = self._hint_while_waiting(sketch, waiting, settings)
        sketched = sketch_timeline(sketch, hint, timeline, beat, [settings], self.words)
        return Version(sketched, sketch.data, [settings], waiting=waiting, drawn=sketch.drawn)

    def _hint_while_waiting(self, sketch: Sketch, waiting: Waiting, settings: Settings) -> str:
        placed = len(sketch.centers)
        if waiting == "repair":
            return self.words("edit-too-few" if placed else "edit-no-centers")
        return self.words(f"edit-{waiting}", placed=placed, k=settings.k)

    def _hint_while_editing(self, sketch: Sketch) -> str:
        if self.version.waiting:
            return self._hint_while_waiting(sketch, self.version.waiting, self.panel_settings[0])
        if not self.is_comparison:
            return self.words("edit-dragging")
        return self.words("edit-one-panel" if sketch.data is self.data else "edit-all-panels")

    def _push(self, version: Version) -> None:
        self._beat_before_edits = self.original_beat
        self._recent_edits += 1
        version = replace(version, view=self._view, title=self.look.title)
        self._history.push(version, self.playback.beat)
        self.playback.switch(version.timeline, version.entry, self.playback.playing)

    def _return_to(self, beat: int) -> None:
        x, y = self.version.view
        self.look = replace(self.look, x=x, y=y, title=self.version.title)
        self.playback.switch(self.version.timeline, beat, playing=False)


def _starting_from(centers: Floats, settings: Settings) -> Settings:
    given = tuple(tuple(center) for center in centers.tolist())
    return replace(settings, k=len(given), centers=given, start_labels=None, restarts=1)


def _first_assign(timeline: Timeline) -> int:
    """The first beat in which points have their nearest center's colour, as in a preview."""
    kinds = [beat.shots[0].colouring.kind for beat in timeline.beats]
    return kinds.index("nearest")
