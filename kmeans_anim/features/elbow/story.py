"""The timeline of `elbow`: one beat for each k, then the suggestion."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.clustering.distances import squared_distances
from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.clustering.silhouette import Silhouettes
from kmeans_anim.features.elbow.advice import suggestion
from kmeans_anim.features.elbow.choosing_k import Choice
from kmeans_anim.options import DEFAULT_MAX_K, Look
from kmeans_anim.story.captions import subtitle
from kmeans_anim.story.runs import panel_of
from kmeans_anim.story.shots import coloured_by, styles_of
from kmeans_anim.story.styles import colour_count, inherited_styles
from kmeans_anim.story.timeline import Beat, Caption, Chart, Shot, Timeline
from kmeans_anim.story.truth import with_truth
from kmeans_anim.story.words import Words, words_in

# However many k follow the usual ones, they share this many pauses.
LATER_PAUSES = 10
# An axis fitted to the values would show a sharp peak even where there are no clusters.
SILHOUETTE_RANGE = (0.0, 1.0)


def elbow_timeline(
    runs: Sequence[RecordedRun], scores: Silhouettes, choice: Choice, restarts: int, look: Look
) -> Timeline:
    """Show each k in turn beside the two charts, and end on the suggested one."""
    words = words_in(look.lang, __package__)
    suggested = runs[choice.k - 1]
    styles = _styles(runs, suggested, look)
    key_ks = {1, 2, 3, choice.k - 1, choice.k, choice.k + 1, choice.peak_k, choice.last_k}
    beats = [
        Beat(
            (Shot(coloured_by(run.steps[-1]), styles[run.k], run.centers),),
            _caption(run, scores, restarts, words),
            hold=_hold(run.k, choice.last_k),
            charted_to=run.k,
            is_key_step=run.k in key_ks,
        )
        for run in runs
    ]
    advice, reasons = suggestion(choice, suggested, words)
    ending = replace(
        beats[choice.k - 1],
        caption=Caption(advice, tuple(reasons)),
        hold=1,
        charted_to=choice.last_k,
        mark=choice.k,
        question=words("elbow-question"),
    )
    sse_chart = Chart(words("chart-sse"), "k", (np.array([(run.k, run.sse) for run in runs]),))
    timeline = Timeline(
        subtitle(words, len(suggested.points), None, suggested.settings.standardize),
        (panel_of(runs[0], look),),
        (*beats, ending),
        (sse_chart, _silhouette_chart(scores, choice.peak_k, words)),
    )
    return with_truth(timeline, [suggested], words) if look.truth else timeline


def _hold(k: int, last_k: int) -> float:
    if k <= DEFAULT_MAX_K:
        return 1
    return min(1.0, LATER_PAUSES / (last_k - DEFAULT_MAX_K))


def _caption(run: RecordedRun, scores: Silhouettes, restarts: int, words: Words) -> Caption:
    lines = []
    if run.k > 1:
        lines.append(words("elbow-best-of", n=restarts))
    lines.append(words("sse", sse=run.sse))
    score = scores.means[run.k - 1]
    if score is not None:
        key = "elbow-silhouette-sampled" if scores.sampled else "elbow-silhouette"
        lines.append(words(key, silhouette=words.fixed(score, 3)))
    return Caption(f"k = {run.k}", tuple(lines))


def _silhouette_chart(scores: Silhouettes, peak_k: int, words: Words) -> Chart:
    scored = [(k, score) for k, score in enumerate(scores.means, 1) if score is not None]
    return Chart(
        words("chart-silhouette-sampled" if scores.sampled else "chart-silhouette"),
        "k",
        (np.array(scored).reshape(-1, 2),),
        peak=peak_k,
        peak_label=words("chart-peak", k=peak_k),
        y_range=SILHOUETTE_RANGE,
    )


def _styles(
    runs: Sequence[RecordedRun], suggested: RecordedRun, look: Look
) -> dict[int, tuple[int, ...]]:
    """The colours for each k, so that the eye finds the cluster that split.

    The suggested k has those that `run` gives it, and each other k follows its neighbour.
    """
    centers = {run.k: run.steps[-1].scaled_centers for run in runs}
    styles = {suggested.k: styles_of(suggested, colour_count(look))}
    for k in reversed(range(1, suggested.k)):
        styles[k] = _styled_like(centers[k], centers[k + 1], styles[k + 1])
    for k in range(suggested.k + 1, len(runs) + 1):
        styles[k] = _styled_like(centers[k], centers[k - 1], styles[k - 1])
    return styles


def _styled_like(centers: Floats, known: Floats, styles: tuple[int, ...]) -> tuple[int, ...]:
    return inherited_styles(-squared_distances(centers, known), styles)
