"""Timelines of runs: one run is a comparison with one panel."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from kmeans_anim.clustering.run import Fit
from kmeans_anim.clustering.step import Step, sse_of
from kmeans_anim.limits import MAX_EXPLAINED_POINTS
from kmeans_anim.options import Look
from kmeans_anim.story import captions
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.shots import bounds_of, lloyd_shots, lloyd_steps, seed_shots
from kmeans_anim.story.timeline import (
    NO_CENTERS,
    Beat,
    Caption,
    Chart,
    Colouring,
    Panel,
    Shot,
    Timeline,
)
from kmeans_anim.story.truth import with_truth
from kmeans_anim.story.words import Words, words_in

# (glide, hold), in pauses. An assign and an update add up to one.
PACE = {"data": (0.0, 0.8), "seed": (0.16, 0.48), "assign": (0.0, 0.48), "update": (0.44, 0.08)}
KEY_ITERATIONS = 2


def runs_timeline(runs: Sequence[Fit], look: Look, bounds: Bounds | None = None) -> Timeline:
    count, words = len(runs[0].points), words_in(look.lang)
    named_points = look.explain and count <= MAX_EXPLAINED_POINTS
    k = runs[0].k if len({run.k for run in runs}) == 1 else None
    titles = panel_titles(runs, words)
    all_bounds = [bounds or bounds_of(run) for run in runs]
    corners = np.concatenate([each.corners for each in all_bounds])
    panels = tuple(
        Panel(run.data, run.scaling, own.including(corners), title, named_points=named_points)
        for run, own, title in zip(runs, all_bounds, titles, strict=True)
    )
    grey = (Shot(Colouring()),) * len(runs)
    opening = Beat(grey, captions.data_caption(words, count, k), *PACE["data"])
    rest = _single_beats(runs[0], words) if len(runs) == 1 else _side_by_side(runs, titles, words)
    standardized = all(run.settings.standardize for run in runs)
    subtitle = captions.subtitle(words, count, k, standardized)
    timeline = Timeline(subtitle, panels, (opening, *rest), (sse_chart(runs, words),))
    return with_truth(timeline, runs, words) if look.truth else timeline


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


def sse_chart(runs: Sequence[Fit], words: Words) -> Chart:
    mixed_units = len({run.settings.standardize for run in runs}) > 1
    curves = []
    for run in runs:
        sse = np.array([sse_of(step) for step in lloyd_steps(run)])
        if mixed_units:
            sse *= 100 / (sse[0] or 1)
        curves.append(np.column_stack([np.arange(1, len(sse) + 1) / 2, sse]))
    title = words("chart-sse-share" if mixed_units else "chart-sse")
    return Chart(title, words("chart-iteration"), tuple(curves))


def _pace(step: Step) -> tuple[float, float]:
    # An empty cluster is rare, and its caption needs time to be read.
    return (1.0, 2.0) if step.relocated else PACE[step.phase]


def _is_key(step: Step) -> bool:
    return step.iteration <= KEY_ITERATIONS or step.stop is not None


def _single_beats(run: Fit, words: Words) -> Iterator[Beat]:
    for shot in seed_shots(run):
        caption = captions.seed_caption(words, run, len(shot.centers))
        yield Beat((shot,), caption, *PACE["seed"], key=len(shot.centers) == run.k)
    before = None
    for index, (step, shot) in enumerate(zip(lloyd_steps(run), lloyd_shots(run), strict=True)):
        caption = captions.step_caption(words, run, before, step, shot.switchers is not None)
        yield Beat((shot,), caption, *_pace(step), reach=(index + 1) / 2, key=_is_key(step))
        before = step


def _side_by_side(runs: Sequence[Fit], titles: list[str], words: Words) -> Iterator[Beat]:
    seeded = tuple(replace(seed_shots(run)[-1], origins=NO_CENTERS) for run in runs)
    yield Beat(seeded, Caption(words("start-heading"), (words("start-compare"),)), 0.2, 1.0)

    finals = words.apart(*(run.sse for run in runs))
    tracks = [_track(run, final, words) for run, final in zip(runs, finals, strict=True)]
    all_steps = [lloyd_steps(run) for run in runs]
    leader = max(all_steps, key=len)
    for index, step in enumerate(leader[:-1]):
        shots = tuple(track[min(index, len(track) - 1)] for track in tracks)
        # A panel that refills an empty cluster has the most to explain.
        step = next((s[index] for s in all_steps if index < len(s) and s[index].relocated), step)
        assigning = step.phase == "assign"
        lines = (words("assign-line"),) if assigning else captions.update_lines(words, step)
        caption = captions.phase_caption(words, step, lines)
        yield Beat(shots, caption, *_pace(step), reach=(index + 1) / 2, key=_is_key(step))

    best = best_panels(runs)
    shots = tuple(
        replace(track[-1], best=index in best and len(best) < len(runs))
        for index, track in enumerate(tracks)
    )
    caption = Caption(words("result-heading"), (verdict(runs, titles, words),))
    yield Beat(shots, caption, reach=len(leader) / 2)


def best_panels(runs: Sequence[Fit]) -> list[int]:
    """Which have the lowest SSE; none if k or the units differ, as SSE then says nothing."""
    if len({(run.k, run.settings.standardize) for run in runs}) > 1:
        return []
    lowest = min(run.sse for run in runs)
    return [index for index, run in enumerate(runs) if math.isclose(run.sse, lowest)]


def verdict(runs: Sequence[Fit], titles: Sequence[str], words: Words) -> str:
    best = best_panels(runs)
    if not best:
        same_k = len({run.k for run in runs}) == 1
        return words("result-different-units" if same_k else "result-different-k")
    if len(best) == len(runs):
        return words("result-tie")
    return words("result-best", title="; ".join(titles[index] for index in best))


def _track(run: Fit, final_sse: str, words: Words) -> list[Shot]:
    """A run's shots with their status lines, and one more for the panel to hold when done."""

    def status(step: Step) -> str:
        if step.stop:
            outcome = "status-converged" if step.stop == "converged" else "status-stopped"
            return f"{words('sse', sse=final_sse)} · {words(outcome, n=run.iterations)}"
        sse = words("sse", sse=sse_of(step))
        return f"{sse} · {words('status-empty')}" if step.relocated else sse

    shots = [
        replace(shot, status=status(step))
        for step, shot in zip(lloyd_steps(run), lloyd_shots(run), strict=True)
    ]
    return [*shots, replace(shots[-1], switchers=None)]
