"""The timeline of an elbow scan: one beat for each k, then the suggestion."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from kmeans_anim.clustering.distances import squared_distances
from kmeans_anim.features.elbow.choosing_k import Scan
from kmeans_anim.options import DEFAULT_MAX_K, Look
from kmeans_anim.story.captions import subtitle
from kmeans_anim.story.runs import panel_of
from kmeans_anim.story.shots import coloured_by, styles_of
from kmeans_anim.story.styles import inherited_styles
from kmeans_anim.story.timeline import Beat, Caption, Chart, Shot, Timeline
from kmeans_anim.story.truth import with_truth
from kmeans_anim.story.words import Words, words_in

# However many k follow the usual ones, they share this many pauses.
LATER_PAUSES = 10


def elbow_timeline(elbow: Scan, look: Look) -> Timeline:
    first, words = elbow.runs[0], words_in(look.lang)
    suggested = elbow.runs[elbow.suggested_k - 1]
    beats = [*_beats(elbow, words)]
    advice, reasons = suggestion(elbow, words)
    beats.append(
        replace(
            beats[suggested.k - 1],
            caption=Caption(advice, tuple(reasons)),
            hold=1,
            reach=elbow.k[-1],
            mark=suggested.k,
            question=words("elbow-question"),
        )
    )
    scored = [(k, s) for k, s in zip(elbow.k, elbow.silhouette, strict=True) if s is not None]
    charts = (
        Chart(words("chart-sse"), "k", (np.column_stack([elbow.k, elbow.sse]),)),
        Chart(
            words("chart-silhouette-sampled" if elbow.sampled else "chart-silhouette"),
            "k",
            (np.array(scored).reshape(-1, 2),),
            peak=elbow.peak_k,
            peak_label=words("chart-peak", k=elbow.peak_k),
        ),
    )
    timeline = Timeline(
        subtitle(words, len(first.points), None, first.settings.standardize),
        (panel_of(first, look),),
        tuple(beats),
        charts,
    )
    return with_truth(timeline, [suggested], words) if look.truth else timeline


def suggestion(elbow: Scan, words: Words) -> tuple[str, list[str]]:
    """Return the advice, and the sentences behind it."""
    k, peak, last = elbow.suggested_k, elbow.peak_k, elbow.k[-1]
    reasons = [words(f"elbow-{_reason(elbow)}", k=peak)]
    if count := len(elbow.outliers):
        chosen = elbow.separations[k - 1]
        alone = elbow.runs[k - 1].sizes[chosen.lone].sum() if elbow.clear else 0
        which = "" if not alone else "-alone" if alone == count else "-some"
        reasons.append(words(f"elbow-outliers{which}", n=count, k=chosen.clusters))
    if elbow.limited:
        reasons.append(words("elbow-limited", k=last))
    if elbow.clear:
        return words("elbow-suggested", k=k), reasons
    return words("elbow-unclear-so-far" if elbow.limited else "elbow-unclear", k=last), reasons


def _reason(elbow: Scan) -> str:
    """How the suggestion stands to the silhouette's peak."""
    if elbow.peak_k == 1:
        return "unscored"
    chosen, peak = (elbow.separations[k - 1] for k in (elbow.suggested_k, elbow.peak_k))
    if elbow.clear and chosen is peak:
        return "agreed" if chosen.found == len(chosen.borders) else "likely"
    if elbow.outliers and len(peak.lone) and peak.clusters in (1, chosen.clusters * elbow.clear):
        return "peak-outliers"
    if not elbow.clear:
        return "no-valley"
    return "peak-joins" if peak.clusters < chosen.clusters else "peak-cuts"


def _beats(elbow: Scan, words: Words) -> Iterator[Beat]:
    score_key = "elbow-silhouette-sampled" if elbow.sampled else "elbow-silhouette"
    quick = min(1.0, LATER_PAUSES / max(len(elbow.runs) - DEFAULT_MAX_K, 1))
    k = elbow.suggested_k
    telling = {1, 2, 3, k - 1, k, k + 1, elbow.peak_k, elbow.k[-1]}
    for run, styles, score in zip(elbow.runs, _styles(elbow), elbow.silhouette, strict=True):
        lines = [words("elbow-best-of", n=elbow.settings.restarts)] if run.k > 1 else []
        lines.append(words("sse", sse=run.sse))
        if score is not None:
            lines.append(words(score_key, silhouette=words.fixed(score, 3)))
        yield Beat(
            (Shot(coloured_by(run.steps[-1]), styles, run.centers),),
            Caption(f"k = {run.k}", tuple(lines)),
            hold=1 if run.k <= DEFAULT_MAX_K else quick,
            reach=run.k,
            key=run.k in telling,
        )


def _styles(elbow: Scan) -> list[tuple[int, ...]]:
    """The suggested clusters wear what `run` gives them, and each other k follows its neighbour.

    So the eye finds the cluster that split.
    """
    at = elbow.suggested_k - 1
    centers = [run.steps[-1].scaled_centers for run in elbow.runs]
    styles = {at: styles_of(elbow.runs[at])}
    for index in (*range(at - 1, -1, -1), *range(at + 1, len(centers))):
        known = index + 1 if index < at else index - 1
        nearness = -squared_distances(centers[index], centers[known])
        styles[index] = inherited_styles(nearness, styles[known])
    return [styles[index] for index in range(len(centers))]
