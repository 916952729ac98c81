"""The two closing beats of --profile."""

from dataclasses import replace

import numpy as np

from kmeans_anim.clustering.silhouette import PointSilhouettes
from kmeans_anim.features.profile.means_table import MeansTable
from kmeans_anim.features.profile.profile import Profile
from kmeans_anim.features.profile.silhouette_plot import Band, SilhouettePlot
from kmeans_anim.features.profile.wording import fit_summary, silhouette_name, traits_of, worst_rows
from kmeans_anim.story.captions import subtitle
from kmeans_anim.story.narration import MAX_LISTED_CLUSTERS
from kmeans_anim.story.timeline import Caption, Timeline
from kmeans_anim.story.words import Words

# More bars than this would be thinner than a pixel.
MAX_BARS = 1_000
# In pauses: the result stays for a while, and these pictures need reading.
RESULT_HOLD = 3.0
PROFILE_HOLD = 6.0


def with_profile(
    timeline: Timeline, profile: Profile, words: Words, panel: int = 0, title: str = ""
) -> Timeline:
    """End on the profile of the run in `panel`, which has a `title` if it is one of several."""
    words = words.including(__package__)
    run = profile.run
    about = subtitle(words, len(run.points), run.k, run.settings.standardize)
    if title:
        about += f" · {words('profile-panel', title=title)}"

    *beats, ending = timeline.beats
    beats.append(replace(ending, hold=max(ending.hold, RESULT_HOLD)))
    styles = ending.shots[panel].styles
    still = replace(ending, glide=0, hold=PROFILE_HOLD, is_key_step=True, question="", notes="")

    scores = profile.silhouettes
    if scores:
        plot = SilhouettePlot(
            about,
            styles,
            _bands(profile, scores),
            mean=float(scores.values.mean()),
            axis_name=silhouette_name(scores, words),
            worst=worst_rows(profile, scores, words),
        )
        lines = (words("profile-fit-key"), *fit_summary(scores, words))
        caption = Caption(words("profile-fit-heading"), lines)
        beats.append(replace(still, exhibit=plot, caption=caption))

    table = MeansTable(about, styles, run.sizes, traits_of(profile, words), profile.columns)
    beats.append(replace(still, exhibit=table, caption=_means_caption(table, words)))
    return replace(timeline, beats=tuple(beats))


def _means_caption(table: MeansTable, words: Words) -> Caption:
    """The picture shows only the first line; the others are for those who cannot see it."""
    lines = [words("profile-means-key")]
    for cluster, traits in enumerate(table.traits[:MAX_LISTED_CLUSTERS]):
        points = words("points", n=table.sizes[cluster].item())
        text = words("profile-separator").join(traits)
        lines.append(words("profile-described", cluster=cluster, points=points, description=text))
    return Caption(words("profile-means-heading"), tuple(lines))


def _bands(profile: Profile, scores: PointSilhouettes) -> tuple[Band, ...]:
    bands = []
    for cluster in np.flatnonzero(profile.run.sizes).tolist():
        best_first = np.sort(scores.values[profile.run.labels == cluster])[::-1]
        size = len(best_first)
        kept = np.linspace(0, size - 1, min(size, MAX_BARS)).round().astype(int)
        bands.append(Band(cluster, size, float(best_first.mean()), best_first[kept]))
    return tuple(bands)
