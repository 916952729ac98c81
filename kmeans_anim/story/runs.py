"""Timelines of runs: one run is a comparison with one panel."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.clustering.step import Step, sse_of
from kmeans_anim.limits import MAX_EXPLAINED_POINTS
from kmeans_anim.options import Look
from kmeans_anim.story import captions
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.projection import Projection
from kmeans_anim.story.shots import (
    lloyd_shots,
    lloyd_steps,
    seed_shots,
    seed_steps,
    shared_styles,
)
from kmeans_anim.story.sse_chart import chart_x, close_up_of_ends, close_ups, sse_chart
from kmeans_anim.story.styles import colour_count
from kmeans_anim.story.timeline import (
    NO_CENTERS,
    Beat,
    Caption,
    CodeLine,
    Colouring,
    Panel,
    Shot,
    Timeline,
)
from kmeans_anim.story.truth import with_truth
from kmeans_anim.story.words import Words, dotted, words_in
from kmeans_anim.story.worked_tables import with_working
from kmeans_anim.story.working import point_names


class Pace(NamedTuple):
    """How long a beat glides and then holds, in pauses."""

    glide: float
    hold: float


# An assign and an update add up to one pause.
PACE = {
    "data": Pace(0.0, 0.8),
    "seed": Pace(0.16, 0.48),
    "assign": Pace(0.0, 0.48),
    "update": Pace(0.44, 0.08),
}
_ALL_SEEDS_PACE = Pace(0.2, 1.0)
# An empty cluster is rare, and its captions need time to be read.
_EMPTIED_PACE = Pace(0.0, 2.0)
_REFILLED_PACE = Pace(1.0, 2.0)
KEY_ITERATIONS = 2
# SSEs closer than this ratio are called practically equal.
_EQUAL_WITHIN = 1.001


def runs_timeline(
    runs: Sequence[RecordedRun], look: Look, bounds: Bounds | None = None
) -> Timeline:
    """The story of one run, or of several side by side. `bounds` overrides the points' own."""
    words = words_in(look.lang)
    first = runs[0]
    count = len(first.points)
    k = first.k if _same_k(runs) else None
    titles = panel_titles(runs, words)
    styles = shared_styles(runs, colour_count(look))

    grey_shots = (Shot(Colouring()),) * len(runs)
    beats = [Beat(grey_shots, captions.data_caption(words, count, k), *PACE["data"])]
    if len(runs) == 1:
        beats += _seed_beats(first, styles[0], words)
        beats += _lloyd_beats(first, styles[0], words)
    else:
        beats += _side_by_side_beats(runs, styles, titles, words)

    standardized = all(run.settings.standardize for run in runs)
    subtitle = captions.subtitle(words, count, k, standardized, len(first.restart_sses))
    # SSEs in different units have no place on one axis.
    charts = (sse_chart(runs, words),) if _same_units(runs) else ()
    timeline = Timeline(subtitle, _panels(runs, titles, look, bounds), tuple(beats), charts)
    if look.truth:
        return with_truth(timeline, runs, words)
    if look.explain and len(runs) == 1:
        return with_working(timeline, first, words)
    return timeline


def panel_of(run: RecordedRun, look: Look, projection: Projection | None = None) -> Panel:
    """A panel that holds the run's points and its starting centers."""
    projection = projection or Projection.of(run.data, run.scaling, look)
    start = projection.apply(seed_steps(run)[-1].centers)
    named = look.explain and len(run.points) <= MAX_EXPLAINED_POINTS
    names = point_names(run.data) if named else ()
    return Panel(projection, projection.bounds().including_nearby(start), names=names)


def panel_titles(runs: Sequence[RecordedRun], words: Words) -> list[str]:
    """Name each run by the settings in which the runs differ, and by a letter if that fails."""
    texts_by_run = [_setting_texts(run, words) for run in runs]
    differing = [texts for texts in zip(*texts_by_run, strict=True) if len(set(texts)) > 1]
    titles = [", ".join(texts[index] for texts in differing) for index in range(len(runs))]
    if len(set(titles)) == len(titles):
        return titles
    return [f"{chr(ord('A') + index)} {title}".strip() for index, title in enumerate(titles)]


def step_beat(
    shots: tuple[Shot, ...], caption: Caption, step: Step, empty: bool, words: Words
) -> Beat:
    """The beat of an assign or an update. `empty` says whether it leaves a cluster empty."""
    pace = PACE[step.phase]
    if step.relocated:
        pace = _REFILLED_PACE
    elif empty:
        pace = _EMPTIED_PACE
    unusual = empty or bool(step.relocated) or step.stop is not None
    return Beat(
        shots,
        caption,
        pace.glide,
        pace.hold,
        charted_to=chart_x(step),
        running=_code_line(step),
        is_key_step=step.iteration <= KEY_ITERATIONS or unusual,
        question=words(f"question-{step.phase}") if _is_worth_a_question(step) else "",
    )


def left_empty(steps: Sequence[Step], index: int) -> tuple[int, ...]:
    """The clusters that are empty after a step: those that the next one has to refill."""
    return steps[index + 1].relocated if index + 1 < len(steps) else ()


def best_panels(runs: Sequence[RecordedRun]) -> list[int]:
    """Which have the lowest SSE; none if k or the units differ, as SSE then says nothing."""
    if not (_same_k(runs) and _same_units(runs)):
        return []
    lowest = min(run.sse for run in runs)
    return [index for index, run in enumerate(runs) if math.isclose(run.sse, lowest)]


def verdict(runs: Sequence[RecordedRun], titles: Sequence[str], words: Words) -> str:
    if not _same_k(runs):
        return words("result-different-k")
    if not _same_units(runs):
        return words("result-different-units")
    best = best_panels(runs)
    if len(best) == len(runs):
        return words("result-tie")
    if _practically_equal(runs):
        return words("result-close")
    return words("result-best", title="; ".join(titles[index] for index in best))


def _same_k(runs: Sequence[RecordedRun]) -> bool:
    return len({run.k for run in runs}) == 1


def _same_units(runs: Sequence[RecordedRun]) -> bool:
    return len({run.settings.standardize for run in runs}) == 1


def _practically_equal(runs: Sequence[RecordedRun]) -> bool:
    sses = [run.sse for run in runs]
    return max(sses) < _EQUAL_WITHIN * min(sses)


def _setting_texts(run: RecordedRun, words: Words) -> list[str]:
    return [
        words(f"init-{run.settings.start}"),
        f"k = {run.k}",
        words("seed", seed=str(run.asked.seed)),
        words("standardized" if run.settings.standardize else "unstandardized"),
    ]


def _code_line(step: Step) -> CodeLine:
    if step.stop == "converged":
        return "check"
    if step.stop:
        return "return"
    return step.phase


def _is_worth_a_question(step: Step) -> bool:
    """The class guesses the first assign, and the first few updates."""
    if step.stop:
        return False
    last_asked = KEY_ITERATIONS if step.phase == "update" else 1
    return step.iteration <= last_asked


def _panels(
    runs: Sequence[RecordedRun], titles: Sequence[str], look: Look, bounds: Bounds | None
) -> tuple[Panel, ...]:
    """Runs in the same units share a projection."""
    projections = {
        run.settings.standardize: Projection.of(runs[0].data, run.scaling, look) for run in runs
    }
    panels = [panel_of(run, look, projections[run.settings.standardize]) for run in runs]
    return tuple(
        replace(panel, bounds=_shared_bounds(panel, panels, bounds), title=title)
        for panel, title in zip(panels, titles, strict=True)
    )


def _shared_bounds(own: Panel, panels: Sequence[Panel], given: Bounds | None) -> Bounds:
    """Panels with the same axes show the same part of them."""
    if own.projection.principal:
        # Principal components differ from one projection to the next.
        panels = [panel for panel in panels if panel.projection is own.projection]
    elif given:
        return given if len(panels) == 1 else given._replace(y_per_x=own.bounds.y_per_x)
    return own.bounds.including(np.concatenate([panel.bounds.corners for panel in panels]))


def _seed_beats(run: RecordedRun, styles: tuple[int, ...], words: Words) -> Iterator[Beat]:
    for shot in seed_shots(run, styles):
        placed = len(shot.centers)
        caption = captions.seed_caption(words, run, placed)
        yield Beat((shot,), caption, *PACE["seed"], running="seed", is_key_step=placed == run.k)


def _lloyd_beats(run: RecordedRun, styles: tuple[int, ...], words: Words) -> Iterator[Beat]:
    steps = lloyd_steps(run)
    sses = [sse_of(step) for step in steps]
    # At one precision all along, or rounding would seem to raise the SSE.
    write = words.one_precision(sses)
    texts = [write(sse) for sse in sses]
    chart_ranges = close_ups(sses)
    for index, shot in enumerate(lloyd_shots(run, styles)):
        step = steps[index]
        empty = left_empty(steps, index)
        change = texts[max(index - 1, 0) : index + 1]
        ringed = shot.switchers is not None
        caption = captions.step_caption(words, run, step, change, empty, ringed)
        beat = step_beat((shot,), caption, step, bool(empty), words)
        yield replace(beat, close_up=chart_ranges[index])


def _side_by_side_beats(
    runs: Sequence[RecordedRun], styles: Sequence[tuple[int, ...]], titles: list[str], words: Words
) -> Iterator[Beat]:
    """The runs start at once and go in step. One that has ended waits for the others."""
    styled_runs = list(zip(runs, styles, strict=True))
    starts = tuple(
        replace(seed_shots(run, own)[-1], origins=NO_CENTERS) for run, own in styled_runs
    )
    caption = Caption(words("start-heading"), (words("start-compare"),))
    yield Beat(starts, caption, *_ALL_SEEDS_PACE, running="seed")

    shots_by_run = [_shots_with_status(run, own, runs, words) for run, own in styled_runs]
    steps_by_run = [lloyd_steps(run) for run in runs]
    longest = max(steps_by_run, key=lambda steps: (len(steps), chart_x(steps[-1])))
    for index in range(len(longest) - 1):
        shots = tuple(shots[min(index, len(shots) - 1)] for shots in shots_by_run)
        step = _refilling_step(steps_by_run, index) or longest[index]
        empty = max((left_empty(steps, index) for steps in steps_by_run), key=len)
        if step.phase == "assign":
            lines = (words("assign-line"), *captions.empty_lines(words, empty))
        else:
            lines = captions.update_lines(words, step)
        yield step_beat(shots, captions.phase_caption(words, step, lines), step, bool(empty), words)

    last_shots = [shots[-1] for shots in shots_by_run]
    yield _result_beat(runs, last_shots, titles, chart_x(longest[-1]), words)


def _refilling_step(steps_by_run: Sequence[Sequence[Step]], index: int) -> Step | None:
    """A step that refills an empty cluster has the most to explain, so the caption follows it."""
    for steps in steps_by_run:
        if index < len(steps) and steps[index].relocated:
            return steps[index]
    return None


def _result_beat(
    runs: Sequence[RecordedRun],
    shots: Sequence[Shot],
    titles: list[str],
    charted_to: float,
    words: Words,
) -> Beat:
    best = best_panels(runs)
    close_up = None
    if best and len(best) < len(runs) and not _practically_equal(runs):
        shots = [replace(shot, best=index in best) for index, shot in enumerate(shots)]
        close_up = close_up_of_ends(runs)
    caption = Caption(words("result-heading"), (verdict(runs, titles, words),))
    return Beat(tuple(shots), caption, charted_to=charted_to, close_up=close_up, running="return")


def _shots_with_status(
    run: RecordedRun, styles: tuple[int, ...], rivals: Sequence[RecordedRun], words: Words
) -> list[Shot]:
    """A run's shots with their status lines, and one more for the panel to hold when done."""
    steps = lloyd_steps(run)
    comparable = [rival.sse for rival in rivals if _same_units([rival, run])]
    write = words.one_precision(comparable)
    shots = []
    for index, shot in enumerate(lloyd_shots(run, styles)):
        sse = words("sse", sse=write(sse_of(steps[index])))
        shots.append(replace(shot, status=dotted(sse, _remark(run, steps, index, words))))
    return [*shots, replace(shots[-1], switchers=None)]


def _remark(run: RecordedRun, steps: Sequence[Step], index: int, words: Words) -> str:
    """What is special about a step, if anything."""
    if steps[index].stop:
        return captions.end_status(words, run)
    if steps[index].relocated:
        return words("status-refilled")
    empty = left_empty(steps, index)
    return words("status-empty", n=len(empty)) if empty else ""
