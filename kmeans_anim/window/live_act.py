"""One act as it stands in the window: its playback, its edits and their history."""

from dataclasses import replace

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.clustering.scaled_data import ScaledData
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError, whole_number
from kmeans_anim.limits import MAX_EXPLAINED_POINTS, MAX_K
from kmeans_anim.options import Settings
from kmeans_anim.results.act import Act
from kmeans_anim.results.canvas import Canvas
from kmeans_anim.results.result import Result
from kmeans_anim.story.timeline import Beat, Moment, Timeline
from kmeans_anim.story.words import words_in
from kmeans_anim.window.history import History, Version, View, Waiting
from kmeans_anim.window.playback import Playback
from kmeans_anim.window.sketch import Sketch, sketch_timeline


class LiveAct:
    def __init__(self, act: Act, paused: bool = False) -> None:
        look = act.look
        self._act, self.look, self.words = act, look, words_in(look.lang)
        first = self._first_version(act)
        self._history = History(replace(first, title=look.title))
        self.playback = Playback(first.timeline, look, playing=not paused)
        self._preview: tuple[Sketch, Timeline] | None = None
        # How many of the latest edits Back may undo.
        self._loose = 0
        # Which of the generated shapes the key last gave.
        self.shape = -1

    def _first_version(self, act: Act) -> Version:
        subject, result, timeline = act.subject, act.result, act.timeline()
        view = (act.look.x, act.look.y)
        if result is not None:
            return Version(result.dataset, result.panel_settings[0], timeline, view, result)
        if isinstance(subject, Canvas):
            data, settings = subject.data, subject.settings
            centers = np.reshape(settings.centers or (), (-1, data.dimensions))
            waiting: Waiting = "place" if len(data) else "draw"
            return self._waiting(Sketch(data, centers), waiting, settings, timeline)
        return Version(Dataset(np.empty((0, 2))), Settings(), timeline, view)

    def fitted(self, data: Dataset, settings: Settings) -> Result:
        """Cluster edited points, into the kind of run that the act began with."""
        subject = self._act.subject
        if isinstance(subject, Canvas):
            return subject.fit(data, settings)
        assert self._act.result is not None
        return self._act.result.rerun(data, [settings])

    @property
    def version(self) -> Version:
        return self._history.current

    @property
    def timeline(self) -> Timeline:
        return self._preview[1] if self._preview else self.version.timeline

    @property
    def moment(self) -> Moment:
        return Moment(0) if self._preview else self.playback.moment

    @property
    def beat(self) -> Beat:
        return self.timeline.beats[self.moment.beat]

    @property
    def editable(self) -> bool:
        result = self.version.result
        return self.version.waiting is not None if result is None else result.editable

    @property
    def over(self) -> bool:
        """Whether there is nothing more to play."""
        return self.playback.finished and not self._can_begin

    @property
    def seeding(self) -> bool:
        """Whether the run has yet to show all its centers, which until then cannot be edited."""
        shown = self.version.timeline.beats[self.playback.beat].shots[0].centers
        return not self.version.waiting and len(shown) < self.version.settings.k

    @property
    def sketch(self) -> Sketch:
        """The points and centers as they stand on screen, in mid-glide too."""
        if self._preview:
            return self._preview[0]
        data = self.version.data
        return Sketch(data, self.centers(0).reshape(-1, data.dimensions), self.version.drawn)

    def centers(self, panel: int) -> Floats:
        shot = self.beat.shots[panel]
        if shot.origins is None or len(shot.origins) != len(shot.centers):
            return shot.centers
        return shot.centers + (shot.origins - shot.centers) * (1 - self.moment.eased)

    def toggle(self) -> None:
        if self._can_begin:
            self._begin(playing=True)
        elif not self.version.waiting:
            self.playback.toggle()

    def forward(self) -> bool:
        """False at the act's end."""
        if not self._can_begin:
            return self.playback.forward()
        self._begin(playing=False)
        return True

    def back(self) -> bool:
        """Step back, or undo an edit that began here and changed no point. False at the start."""
        previous, version = self._history.previous, self.version
        same_points = previous is not None and previous.data is version.data
        if self._loose and same_points and self.playback.beat <= version.entry:
            self.undo()
            return True
        return self.playback.back()

    def undo(self) -> None:
        self._return_to(self._history.undo(self.playback.beat), "nothing-to-undo")
        self._loose = max(self._loose - 1, 0)

    def redo(self) -> None:
        self._return_to(self._history.redo(self.playback.beat), "nothing-to-redo")
        self.settle()

    def settle(self) -> None:
        """From now on Back steps past the edits made so far, and leaves them in place."""
        self._loose = 0

    def show(self, result: Result, *, given_start: bool = False, drawn: bool | None = None) -> None:
        """Go on with another result. `drawn` comes with edited points; others get fresh axes."""
        panels, same_points = self.timeline.panels, result.dataset is self.version.data
        bounds = panels[0].bounds if panels and (same_points or drawn is not None) else None
        if not same_points:
            # A title may be untrue of other data.
            title = "" if drawn is None else self.look.title
            self.look = replace(self.look, x=None, y=None, title=title)
        explain = self.look.explain and len(result.dataset) <= MAX_EXPLAINED_POINTS
        look = replace(self.look, explain=explain, ask=self.look.ask and not given_start)
        timeline, entry = Act(result, look).timeline(bounds), 0
        if given_start:
            # The first assign is what the preview showed.
            kinds = (beat.shots[0].colouring.kind for beat in timeline.beats)
            entry = next(index for index, kind in enumerate(kinds) if kind == "nearest")
        drawn = self.version.drawn and same_points if drawn is None else drawn
        settings, view = result.panel_settings[0], (look.x, look.y)
        self._push(Version(result.dataset, settings, timeline, view, result, None, entry, drawn))

    def wait(self, sketch: Sketch, waiting: Waiting, settings: Settings) -> None:
        self._push(self._waiting(sketch, waiting, settings, self.timeline))

    def look_from(self, view: View) -> None:
        """Show the same moment in another view of many columns."""
        version, self.look = self.version, replace(self.look, x=view[0], y=view[1])
        assert version.result is not None
        original = version.result is self._act.result
        act = replace(self._act, look=self.look) if original else Act(version.result, self.look)
        self.playback.timeline = act.timeline()
        self._history.current = replace(version, timeline=self.playback.timeline, view=view)

    def preview(self, sketch: Sketch) -> None:
        """Show an edit in the making. Nothing is kept until `commit`."""
        version = self.version
        timeline = self._sketched(sketch, version.waiting, version.settings, self.timeline)
        self._preview = sketch, timeline

    def cancel(self) -> None:
        self._preview = None

    def commit(self) -> None:
        if not self._preview:
            return
        (sketch, _), waiting, settings = self._preview, self.version.waiting, self.version.settings
        self._preview = None
        placed = whole_number("k", len(sketch.centers), 0, MAX_K)
        if waiting == "draw" or (waiting == "place" and placed < settings.k):
            self.wait(sketch, waiting, settings)
        elif self.seeding:
            self._fit(sketch, replace(settings, start_labels=None))
        else:
            # A finished run is not a paused one: after an edit there is more to see.
            self.playback.playing |= self.playback.finished and not waiting
            self._go_on(sketch)

    @property
    def _can_begin(self) -> bool:
        return self.version.waiting in ("draw", "place") and len(self.version.data) > 0

    def _begin(self, playing: bool) -> None:
        sketch, settings = self.sketch, self.version.settings
        self.playback.playing = playing
        subject = self._act.subject
        to_place = self.version.waiting == "draw" and isinstance(subject, Canvas) and subject.click
        if to_place and len(sketch.centers) < settings.k:
            self.wait(sketch, "place", settings)
        elif len(sketch.centers):
            self._go_on(sketch)
        else:
            k = ScaledData(sketch.data, settings.standardize).most_clusters(settings.k)
            self._fit(sketch, replace(settings, k=k, centers=None, start_labels=None))

    def _go_on(self, sketch: Sketch) -> None:
        centers = tuple(map(tuple, sketch.centers.tolist())) or None
        settings = replace(
            self.version.settings,
            k=len(sketch.centers) or 1,
            centers=centers,
            start_labels=None,
            restarts=1,
        )
        if centers:
            self._fit(sketch, settings, given_start=True)
        else:
            self.wait(sketch, "repair", settings)

    def _fit(self, sketch: Sketch, settings: Settings, given_start: bool = False) -> None:
        """An edit that leaves no run to show is kept all the same."""
        try:
            if len(sketch.data):
                run = self.fitted(sketch.data, settings)
                self.show(run, given_start=given_start, drawn=sketch.drawn)
                return
        except InputError:
            pass
        self.wait(sketch, "repair", settings)

    def _push(self, version: Version) -> None:
        self._loose += 1
        self._history.push(replace(version, title=self.look.title), self.playback.beat)
        self.playback.switch(version.timeline, version.entry, self.playback.playing)

    def _return_to(self, beat: int | None, otherwise: str) -> None:
        if beat is None:
            raise InputError(self.words(otherwise))
        x, y = self.version.view
        self.look = replace(self.look, x=x, y=y, title=self.version.title)
        self.playback.switch(self.version.timeline, beat, playing=False)

    def _waiting(
        self, sketch: Sketch, waiting: Waiting, settings: Settings, stage: Timeline
    ) -> Version:
        timeline = self._sketched(sketch, waiting, settings, stage)
        return Version(
            sketch.data, settings, timeline, (None, None), None, waiting, 0, sketch.drawn
        )

    def _sketched(
        self, sketch: Sketch, waiting: Waiting | None, settings: Settings, stage: Timeline
    ) -> Timeline:
        placed = len(sketch.centers)
        key: str = waiting or "dragging"
        if waiting == "repair":
            key = "too-few" if placed else "no-centers"
        hint = self.words(f"edit-{key}", placed=placed, k=settings.k)
        return sketch_timeline(sketch, hint, stage, settings.standardize, self.words)
