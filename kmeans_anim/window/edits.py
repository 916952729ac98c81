"""What an edit leads to: a new run, or a version that waits for more."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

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
from kmeans_anim.story.timeline import Timeline
from kmeans_anim.window.history import Version, Waiting
from kmeans_anim.window.live_act import EditPreview, LiveAct
from kmeans_anim.window.resting import with_panels_at_rest, with_styles_kept
from kmeans_anim.window.sketch import Sketch, sketch_timeline
from kmeans_anim.window.waiting import waiting_hint, waiting_version

# Edits by a key


def rerun(live: LiveAct, data: Dataset, panel_settings: Sequence[Settings]) -> None:
    """Start again with other settings, or with quite other points."""
    result = _fitted(live, data, panel_settings)
    if data is live.data:
        _show(live, result, live.version.drawn)
        return
    # The title and the view may be untrue of other data, which also get axes of their own.
    live.look = replace(live.look, x=None, y=None, title="")
    _show(live, result, drawn=False, keep_axes=False)


def wait(live: LiveAct, sketch: Sketch, waiting: Waiting, settings: Settings) -> None:
    """Show points or centers that have no run yet."""
    live.push(waiting_version(sketch, waiting, settings, live.timeline, live.beat, live.words))


def begin(live: LiveAct, playing: bool) -> None:
    """The class has drawn its points, or placed as many centers as it wants to."""
    sketch = live.sketch()
    (settings,) = live.panel_settings
    live.playback.playing = playing
    subject = live.act.subject
    class_places_centers = isinstance(subject, Canvas) and subject.click
    centers_missing = len(sketch.centers) < settings.k
    if live.version.waiting == "draw" and class_places_centers and centers_missing:
        wait(live, sketch, "place", settings)
    elif len(sketch.centers) > 0:
        _run_from_centers(live, sketch)
    else:
        k = ScaledData(sketch.data, settings.standardize).most_clusters(settings.k)
        settings = replace(settings, k=k, centers=None, start_labels=None)
        _run_or_wait(live, sketch, settings, skip_start=False)


# Edits by the mouse


def preview(live: LiveAct, sketch: Sketch) -> None:
    """Show an edit in the making. Nothing is kept until `commit`."""
    hint = _hint_while_editing(live, sketch)
    timeline = sketch_timeline(
        sketch, hint, live.timeline, live.beat, live.panel_settings, live.words
    )
    live.preview = EditPreview(sketch, timeline)


def _hint_while_editing(live: LiveAct, sketch: Sketch) -> str:
    if live.version.waiting:
        return waiting_hint(sketch, live.version.waiting, live.panel_settings[0], live.words)
    if not live.is_comparison:
        return live.words("edit-dragging")
    return live.words("edit-one-panel" if sketch.data is live.data else "edit-all-panels")


def commit(live: LiveAct) -> None:
    """Keep the edit that `preview` last showed, and go on from it."""
    if not live.preview:
        return
    sketch = live.preview.sketch
    live.preview = None
    if len(sketch.centers) > MAX_K:
        raise InputError(live.words("k-range", most=MAX_K))
    if live.is_comparison:
        _commit_to_comparison(live, sketch)
    else:
        _commit_to_run(live, sketch)


def _commit_to_run(live: LiveAct, sketch: Sketch) -> None:
    (settings,) = live.panel_settings
    waiting = live.version.waiting
    if waiting == "draw":
        wait(live, sketch, "draw", settings)
    elif waiting == "place" and len(sketch.centers) < settings.k:
        wait(live, sketch, "place", settings)
    elif live.seeding(0):
        _run_or_wait(live, sketch, replace(settings, start_labels=None), skip_start=False)
    else:
        if not waiting:
            _resume_if_finished(live)
        _run_from_centers(live, sketch)


def _commit_to_comparison(live: LiveAct, sketch: Sketch) -> None:
    """New centers restart their own panel. New points restart all, each in its own way."""
    panels = list(live.panel_settings)
    resting = []
    styles = {}
    if sketch.data is not live.data:
        panels = [replace(settings, start_labels=None) for settings in panels]
    elif len(sketch.centers) > 0:
        panels[sketch.panel] = _starting_from(sketch.centers, panels[sketch.panel])
        resting = [panel for panel in _finished_panels(live) if panel != sketch.panel]
        styles = _styles_of_other_panels(live, sketch.panel)
    else:
        raise InputError(live.words("k-range", most=MAX_K))
    result = _fitted_if_possible(live, sketch.data, panels)
    if result is None:
        raise InputError(live.words("too-few-for-panel"))
    _resume_if_finished(live)
    skip_start = not live.seeding(sketch.panel)
    _show(live, result, sketch.drawn, skip_start=skip_start, resting=resting, styles=styles)


def _styles_of_other_panels(live: LiveAct, edited: int) -> dict[int, tuple[int, ...]]:
    ending = next(beat for beat in reversed(live.version.timeline.beats) if beat.shots)
    return {panel: shot.styles for panel, shot in enumerate(ending.shots) if panel != edited}


def _finished_panels(live: LiveAct) -> list[int]:
    """The panels whose centers on screen are their final ones."""
    assert live.version.result is not None
    return [
        panel
        for panel, run in enumerate(live.version.result.outcome)
        if np.array_equal(live.centers(panel), run.centers)
    ]


def _resume_if_finished(live: LiveAct) -> None:
    # A finished run is not a paused one: after an edit there is more to see.
    if live.playback.finished:
        live.playback.playing = True


# From a sketch to a run


def _run_from_centers(live: LiveAct, sketch: Sketch) -> None:
    (settings,) = live.panel_settings
    if len(sketch.centers) > 0:
        _run_or_wait(live, sketch, _starting_from(sketch.centers, settings), skip_start=True)
    else:
        settings = replace(settings, k=1, centers=None, start_labels=None, restarts=1)
        wait(live, sketch, "repair", settings)


def _run_or_wait(live: LiveAct, sketch: Sketch, settings: Settings, *, skip_start: bool) -> None:
    """An edit that leaves no run to show is kept all the same."""
    result = _fitted_if_possible(live, sketch.data, [settings])
    if result is None:
        wait(live, sketch, "repair", settings)
    else:
        _show(live, result, sketch.drawn, skip_start=skip_start)


def _fitted_if_possible(live: LiveAct, data: Dataset, panels: Sequence[Settings]) -> Result | None:
    """None if there are too few points."""
    if len(data) == 0:
        return None
    try:
        return _fitted(live, data, panels)
    except InputError:
        return None


def _fitted(live: LiveAct, data: Dataset, panels: Sequence[Settings]) -> Result:
    """Cluster `data` into the kind of result that the act has."""
    subject = live.act.subject
    if isinstance(subject, Canvas):
        return subject.fit(data, panels[0])
    result = live.version.result
    if result is None:
        result = live.act.result
    assert result is not None
    return result.rerun(data, panels)


def _show(
    live: LiveAct,
    result: Result,
    drawn: bool,
    *,
    keep_axes: bool = True,
    skip_start: bool = False,
    resting: Collection[int] = (),
    styles: Mapping[int, tuple[int, ...]] | None = None,
) -> None:
    """Make `result` the current version. `skip_start` opens it on its first assign."""
    panels = live.timeline.panels
    bounds = panels[0].bounds if keep_axes and panels else None
    look = replace(
        live.look,
        explain=live.look.explain and len(result.dataset) <= MAX_EXPLAINED_POINTS,
        ask=live.look.ask and not skip_start,
    )
    timeline = Act(result, look).timeline(bounds)
    entry = _first_assign(timeline) if skip_start else 0
    if resting:
        timeline = with_panels_at_rest(timeline, result, look, resting)
    if styles:
        timeline = with_styles_kept(timeline, styles)
    settings = result.panel_settings
    live.push(Version(timeline, result.dataset, settings, result, entry=entry, drawn=drawn))


def _starting_from(centers: Floats, settings: Settings) -> Settings:
    given = tuple(tuple(center) for center in centers.tolist())
    return replace(settings, k=len(given), centers=given, start_labels=None, restarts=1)


def _first_assign(timeline: Timeline) -> int:
    """The first beat in which points have their nearest center's colour, as in a preview."""
    kinds = [beat.shots[0].colouring.kind for beat in timeline.beats]
    return kinds.index("nearest")
