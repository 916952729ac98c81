"""The timeline of an elbow scan: one beat for each k, then the suggestion."""

from dataclasses import replace

import numpy as np

from kmeans_anim.clustering.choosing_k import Scan
from kmeans_anim.clustering.distances import squared_distances
from kmeans_anim.options import Look
from kmeans_anim.story.captions import subtitle
from kmeans_anim.story.runs import panel_of
from kmeans_anim.story.shots import coloured_by
from kmeans_anim.story.styles import inherited_styles
from kmeans_anim.story.timeline import Beat, Caption, Chart, Shot, Timeline
from kmeans_anim.story.truth import with_truth
from kmeans_anim.story.words import Words, words_in


def elbow_timeline(elbow: Scan, look: Look) -> Timeline:
    first, words = elbow.runs[0], words_in(look.lang)
    sampled = "-sampled" if elbow.sampled else ""
    best_of = words("elbow-best-of", n=elbow.settings.restarts)
    beats = []
    shot = Shot(coloured_by(first.steps[-1]), (0,), first.centers)
    for run, silhouette in zip(elbow.runs, elbow.silhouette, strict=True):
        # Clusters keep their colour from one k to the next, so the eye finds the one that split.
        gaps = squared_distances(run.scaling.apply(run.centers), run.scaling.apply(shot.centers))
        shot = Shot(coloured_by(run.steps[-1]), inherited_styles(-gaps, shot.styles), run.centers)
        lines = [best_of] if run.k > 1 else []
        lines.append(words("sse", sse=run.sse))
        if silhouette is not None:
            lines.append(words(f"elbow-silhouette{sampled}", silhouette=words.fixed(silhouette, 3)))
        beats.append(Beat((shot,), Caption(f"k = {run.k}", tuple(lines)), reach=run.k))

    chosen = beats[elbow.k.index(elbow.suggested_k)]
    heading, reason = suggestion(elbow, words)
    caption = Caption(heading, (reason, chosen.caption.lines[-1]))
    beats.append(replace(chosen, caption=caption, reach=elbow.k[-1], mark=elbow.suggested_k))

    scored = [(k, s) for k, s in zip(elbow.k, elbow.silhouette, strict=True) if s is not None]
    charts = (
        Chart(words("chart-sse"), "k", (np.column_stack([elbow.k, elbow.sse]),)),
        Chart(words(f"chart-silhouette{sampled}"), "k", (np.array(scored).reshape(-1, 2),)),
    )
    timeline = Timeline(
        subtitle(words, len(first.points), None, first.settings.standardize),
        (panel_of(first, look),),
        tuple(beats),
        charts,
    )
    suggested = elbow.runs[elbow.suggested_k - 1]
    return with_truth(timeline, [suggested], words) if look.truth else timeline


def suggestion(elbow: Scan, words: Words) -> tuple[str, str]:
    """Return the advice and its reason."""
    if elbow.clear:
        return words("elbow-suggested", k=elbow.suggested_k), words("elbow-reason")
    if not any(score is not None for score in elbow.silhouette):
        return words("elbow-unclear"), words("elbow-unscored")
    return words("elbow-unclear"), words("elbow-unclear-reason", k=elbow.suggested_k)
