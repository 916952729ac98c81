"""Timelines of runs: one run is a comparison with one panel."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from kmeans_anim.clustering.fit import Fit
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
    styles_of,
)
from kmeans_anim.story.sse_chart import chart_x, close_up_of_ends, close_ups, sse_chart
from kmeans_anim.story.timeline import (
    NO_CENTERS,
    Beat,
    Caption,
    Colouring,
    Panel,
    Shot,
    Timeline,
)
from kmeans_anim.story.truth import with_truth
from kmeans_anim.story.words import Words, words_in
from kmeans_anim.story.worked_tables import with_working
from kmeans_anim.story.working import point_names

# (glide, hold), in pauses. An assign and an update add up to one.
PACE = {"data": (0.0, 0.8), "seed": (0.16, 0.48), "assign": (0.0, 0.48), "update": (0.44, 0.08)}
KEY_ITERATIONS = 2


def runs_timeline(runs: Sequence[Fit], look: Look, bounds: Bounds | None = None) -> Timeline:
    first, words = runs[0], words_in(look.lang)
    count, k = len(first.points), first.k if len({run.k for run in runs}) == 1 else None
    titles = panel_titles(runs, words)
    panels = _panels(runs, titles, look, bounds)
    grey = (Shot(Colouring()),) * len(runs)
    opening = Beat(grey, captions.data_caption(words, count, k), *PACE["data"])
    rest = _single_beats(first, words) if len(runs) == 1 else _side_by_side(runs, titles, words)
    scales = {run.settings.standardize for run in runs}
    subtitle = captions.subtitle(words, count, k, scales == {True}, len(first.restart_sses))
    # SSEs in different units have no place on one axis.
    charts = (sse_chart(runs, words),) if len(scales) == 1 else ()
    timeline = Timeline(subtitle, panels, (opening, *rest), charts)
    if look.truth:
        return with_truth(timeline, runs, words)
    return with_working(timeline, first, words) if look.explain and len(runs) == 1 else timeline


def panel_of(run: Fit, look: Look, projection: Projection | None = None) -> Panel:
    """A panel that holds the run's points and its starting centers."""
    projection = projection or Projection.of(run.data, run.scaling, look)
    start = projection.apply(seed_steps(run)[-1].centers)
    named = look.explain and len(run.points) <= MAX_EXPLAINED_POINTS
    names = point_names(run.data) if named else ()
    return Panel(projection, projection.bounds().including_nearby(start), names=names)


def _panels(
    runs: Sequence[Fit], titles: Sequence[str], look: Look, bounds: Bounds | None
) -> tuple[Panel, ...]:
    """Runs in the same units share a projection, and panels with the same axes share bounds."""
    scalings = {run.settings.standardize: run.scaling for run in runs}
    projections = {key: Projection.of(runs[0].data, each, look) for key, each in scalings.items()}
    panels = [panel_of(run, look, projections[run.settings.standardize]) for run in runs]

    def shared_bounds(own: Panel) -> Bounds:
        principal = own.projection.principal
        if bounds and not principal:
            return bounds._replace(y_per_x=bounds.y_per_x if len(runs) == 1 else own.bounds.y_per_x)
        alike = (each for each in panels if each.projection is own.projection or not principal)
        return own.bounds.including(np.concatenate([each.bounds.corners for each in alike]))

    return tuple(
        replace(panel, bounds=shared_bounds(panel), title=title)
        for panel, title in zip(panels, titles, strict=True)
    )


def panel_titles(runs: Sequence[Fit], words: Words) -> list[str]:
    """Name each run by the settings in which the runs differ."""
    features = [
        (
            words(f"init-{run.settings.start}"),
            f"k = {run.k}",
            words("seed", seed=str(run.asked.seed)),
            words("standardized" if run.settings.standardize else "unstandardized"),
        )
        for run in runs
    ]
    differing = [column for column in zip(*features, strict=True) if len(set(column)) > 1]
    titles = [", ".join(column[index] for column in differing) for index in range(len(runs))]
    if len(set(titles)) < len(titles):
        return [f"{chr(ord('A') + index)} {title}".strip() for index, title in enumerate(titles)]
    return titles


def step_beat(
    shots: tuple[Shot, ...], caption: Caption, step: Step, empty: bool, words: Words
) -> Beat:
    # An empty cluster is rare, and its caption needs time to be read.
    glide, hold = (1.0, 2.0) if step.relocated else (0.0, 2.0) if empty else PACE[step.phase]
    early = step.iteration <= KEY_ITERATIONS
    asked = step.stop is None and (early if step.phase == "update" else step.iteration == 1)
    return Beat(
        shots,
        caption,
        glide,
        hold,
        reach=chart_x(step),
        key=early or empty or bool(step.relocated or step.stop),
        question=words(f"question-{step.phase}") if asked else "",
    )


def left_empty(steps: Sequence[Step], index: int) -> tuple[int, ...]:
    """The clusters that are empty after a step: those that the next one has to refill."""
    return steps[index + 1].relocated if index + 1 < len(steps) else ()


def _single_beats(run: Fit, words: Words) -> Iterator[Beat]:
    styles, steps = styles_of(run), lloyd_steps(run)
    for shot in seed_shots(run, styles):
        caption = captions.seed_caption(words, run, len(shot.centers))
        yield Beat((shot,), caption, *PACE["seed"], key=len(shot.centers) == run.k)
    sses = [*map(sse_of, steps)]
    # At one precision all along, or rounding would seem to raise the SSE.
    texts, ranges = [*map(words.one_precision(sses), sses)], close_ups(sses)
    for index, (step, shot) in enumerate(zip(steps, lloyd_shots(run, styles), strict=True)):
        change, empty = texts[max(index - 1, 0) : index + 1], left_empty(steps, index)
        caption = captions.step_caption(words, run, step, change, empty, bool(shot.switchers))
        beat = step_beat((shot,), caption, step, bool(empty), words)
        yield replace(beat, close_up=ranges[index])


def _side_by_side(runs: Sequence[Fit], titles: list[str], words: Words) -> Iterator[Beat]:
    dressed = [*zip(runs, shared_styles(runs), strict=True)]
    seeded = tuple(replace(seed_shots(*each)[-1], origins=NO_CENTERS) for each in dressed)
    yield Beat(seeded, Caption(words("start-heading"), (words("start-compare"),)), 0.2, 1.0)

    tracks = [_track(run, styles, runs, words) for run, styles in dressed]
    all_steps = [lloyd_steps(run) for run in runs]
    leader = max(all_steps, key=lambda steps: (len(steps), chart_x(steps[-1])))
    for index, step in enumerate(leader[:-1]):
        shots = tuple(track[min(index, len(track) - 1)] for track in tracks)
        # A panel with an empty cluster has the most to explain.
        step = next((s[index] for s in all_steps if index < len(s) and s[index].relocated), step)
        empty = max((left_empty(steps, index) for steps in all_steps), key=len)
        lines = (words("assign-line"), *captions.empty_lines(words, empty))
        lines = lines if step.phase == "assign" else captions.update_lines(words, step)
        yield step_beat(shots, captions.phase_caption(words, step, lines), step, bool(empty), words)

    best = [] if _practically_equal(runs) else best_panels(runs)
    shots = tuple(
        replace(track[-1], best=index in best and len(best) < len(runs))
        for index, track in enumerate(tracks)
    )
    caption = Caption(words("result-heading"), (verdict(runs, titles, words),))
    close_up = close_up_of_ends(runs) if best else None
    yield Beat(shots, caption, reach=chart_x(leader[-1]), close_up=close_up)


def best_panels(runs: Sequence[Fit]) -> list[int]:
    """Which have the lowest SSE; none if k or the units differ, as SSE then says nothing."""
    if len({(run.k, run.settings.standardize) for run in runs}) > 1:
        return []
    lowest = min(run.sse for run in runs)
    return [index for index, run in enumerate(runs) if math.isclose(run.sse, lowest)]


def _practically_equal(runs: Sequence[Fit]) -> bool:
    return max(run.sse for run in runs) < 1.001 * min(run.sse for run in runs)


def verdict(runs: Sequence[Fit], titles: Sequence[str], words: Words) -> str:
    best = best_panels(runs)
    if not best:
        same_k = len({run.k for run in runs}) == 1
        return words("result-different-units" if same_k else "result-different-k")
    if len(best) == len(runs):
        return words("result-tie")
    if _practically_equal(runs):
        return words("result-close")
    return words("result-best", title="; ".join(titles[index] for index in best))


def _track(run: Fit, styles: tuple[int, ...], rivals: Sequence[Fit], words: Words) -> list[Shot]:
    """A run's shots with their status lines, and one more for the panel to hold when done."""
    steps, scaled = lloyd_steps(run), run.settings.standardize
    written = words.one_precision(
        [each.sse for each in rivals if each.settings.standardize == scaled]
    )

    def status(index: int) -> str:
        step, remark = steps[index], ""
        if step.stop:
            remark = captions.end_status(words, run)
        elif step.relocated:
            remark = words("status-refilled")
        elif empty := left_empty(steps, index):
            remark = words("status-empty", n=len(empty))
        sse = words("sse", sse=written(sse_of(step)))
        return f"{sse} · {remark}" if remark else sse

    shots = [replace(shot, status=status(i)) for i, shot in enumerate(lloyd_shots(run, styles))]
    return [*shots, replace(shots[-1], switchers=None)]
