"""The live state of a window: playback, edits, and the one history that holds both."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from kmeans_anim.clustering.scaled_data import ScaledData
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError, whole_number
from kmeans_anim.limits import MAX_K
from kmeans_anim.options import Settings
from kmeans_anim.results.canvas import Canvas
from kmeans_anim.results.result import Act, Result
from kmeans_anim.results.run import Run
from kmeans_anim.story.timeline import NO_CENTERS, Moment, Timeline
from kmeans_anim.story.words import words_in
from kmeans_anim.window.playback import Playback
from kmeans_anim.window.sketch import Sketch, sketch_timeline

# What a take without a run waits for: Space after drawing, k clicks, or any workable edit.
Waiting = Literal["draw", "place", "repair"]
# After the data and the given centers comes the first assign, which is what a preview showed.
_FIRST_ASSIGN = 2


@dataclass(frozen=True, eq=False)
class Take:
    """One entry in the history. An edit makes a new one, and never changes an old one."""

    data: Dataset
    settings: Settings
    timeline: Timeline
    result: Result | None = None
    waiting: Waiting | None = None
    # Going back from this beat undoes the edit.
    entry: int = 0


class Classroom:
    def __init__(self, act: Act, paused: bool = False) -> None:
        result, look = act.result, act.look
        take = Take(result.dataset, result.panel_settings[0], act.timeline(), result)
        self.take, self.look = take, look
        self.words = words_in(look.lang)
        self.playback = Playback(take.timeline, look.pause, playing=not paused)
        self._undo: list[tuple[Take, int]] = []
        self._preview: tuple[Sketch, Timeline] | None = None
        self._place_after_drawing = False
        if isinstance(result, Canvas):
            self._place_after_drawing = result.click
            sketch = Sketch(take.data, np.array(take.settings.centers or NO_CENTERS))
            self._wait(sketch, "place" if len(take.data) else "draw", take.settings)
            self._undo.clear()

    @property
    def timeline(self) -> Timeline:
        return self._preview[1] if self._preview else self.take.timeline

    @property
    def moment(self) -> Moment:
        return Moment(0) if self._preview else self.playback.moment

    @property
    def editable(self) -> bool:
        return isinstance(self.take.result, Run | None)

    @property
    def seeding(self) -> bool:
        """Whether the run has yet to show all its centers, which until then cannot be edited."""
        shown = self.take.timeline.beats[self.playback.beat].shots[0].centers
        return not self.take.waiting and len(shown) < self.take.settings.k

    @property
    def sketch(self) -> Sketch:
        """The points and centers as they stand on screen, in mid-glide too."""
        if self._preview:
            return self._preview[0]
        shot = self.timeline.beats[self.moment.beat].shots[0]
        centers = shot.centers
        if shot.origins is not None and len(shot.origins) == len(centers):
            centers = centers + (shot.origins - centers) * (1 - self.moment.eased)
        return Sketch(self.take.data, centers)

    def toggle(self) -> None:
        if self.take.waiting:
            self._begin(playing=True)
        else:
            self.playback.toggle()

    def forward(self) -> None:
        if self.take.waiting:
            self._begin(playing=False)
        else:
            self.playback.forward()

    def back(self) -> None:
        if self._undo and self.playback.beat <= self.take.entry:
            self.undo()
        else:
            self.playback.back()

    def undo(self) -> None:
        if self._undo:
            self.take, beat = self._undo.pop()
            self.playback.switch(self.take.timeline, beat, playing=False)

    def toggle_layer(self, layer: str) -> None:
        self.look = self.look.toggled(layer)

    def restart(self, k_change: int = 0) -> None:
        """Run again from new starting centers, or with more or fewer of them."""
        take, result = self.take, self.take.result
        panels = [take.settings] if result is None else result.panel_settings
        seeds = [settings.seed for settings in panels]
        seed_change = 0 if k_change else max(seeds) - min(seeds) + 1

        def varied(settings: Settings) -> Settings:
            k = whole_number("k", settings.k + k_change, 1, MAX_K)
            return replace(
                settings, k=k, centers=None, start_labels=None, seed=settings.seed + seed_change
            )

        if take.waiting and (not len(take.data) or (k_change and take.waiting != "repair")):
            self._wait(self.sketch, take.waiting, varied(take.settings))
        elif result is not None:
            self._show(result.rerun(take.data, [*map(varied, panels)]))
        else:
            self._show(Run.fitted(take.data, varied(take.settings)))

    def preview(self, sketch: Sketch) -> None:
        """Show an edit in the making. Nothing is kept until `commit`."""
        self._preview = sketch, self._sketched(sketch, self.take.waiting, self.take.settings)

    def cancel(self) -> None:
        self._preview = None

    def commit(self) -> None:
        if not self._preview:
            return
        (sketch, _), take = self._preview, self.take
        self._preview = None
        placed = whole_number("k", len(sketch.centers), 0, MAX_K)
        if take.waiting == "draw" or (take.waiting == "place" and placed < take.settings.k):
            self._wait(sketch, take.waiting, take.settings)
        elif self.seeding:
            self._show(Run.fitted(sketch.data, take.settings))
        else:
            # A finished run is not a paused one: after an edit there is more to see.
            self.playback.playing |= self.playback.finished and not take.waiting
            self._go_on(sketch)

    def _begin(self, playing: bool) -> None:
        sketch, settings = self.sketch, self.take.settings
        if not len(sketch.data):
            return
        self.playback.playing = playing
        drawn = self.take.waiting == "draw"
        if drawn and self._place_after_drawing and len(sketch.centers) < settings.k:
            self._wait(sketch, "place", settings)
        elif len(sketch.centers):
            self._go_on(sketch)
        else:
            k = ScaledData(sketch.data, settings.standardize).most_clusters(settings.k)
            settings = replace(settings, k=k, centers=None)
            self._show(Run.fitted(sketch.data, settings), entry=1)

    def _go_on(self, sketch: Sketch) -> None:
        centers = tuple(map(tuple, sketch.centers.tolist()))
        settings = replace(
            self.take.settings,
            k=len(centers) or 1,
            centers=centers or None,
            start_labels=None,
            restarts=1,
        )
        try:
            run = Run.fitted(sketch.data, settings) if centers and len(sketch.data) else None
        except InputError:
            run = None
        if run:
            self._show(run, _FIRST_ASSIGN)
        else:
            self._wait(sketch, "repair", settings)

    def _show(self, result: Result, entry: int = 0) -> None:
        timeline = result.timeline(self.look, self.timeline.panels[0].bounds)
        self._push(Take(result.dataset, result.panel_settings[0], timeline, result, entry=entry))

    def _wait(self, sketch: Sketch, waiting: Waiting, settings: Settings) -> None:
        timeline = self._sketched(sketch, waiting, settings)
        self._push(Take(sketch.data, settings, timeline, waiting=waiting))

    def _push(self, take: Take) -> None:
        self._undo.append((self.take, self.playback.beat))
        self.take = take
        self.playback.switch(take.timeline, take.entry, self.playback.playing)

    def _sketched(self, sketch: Sketch, waiting: Waiting | None, settings: Settings) -> Timeline:
        placed = len(sketch.centers)
        key: str = waiting or "dragging"
        if waiting == "repair":
            key = "too-few" if placed else "no-centers"
        hint = self.words(f"edit-{key}", placed=placed, k=settings.k)
        return sketch_timeline(sketch, hint, self.timeline, settings.standardize, self.words)
