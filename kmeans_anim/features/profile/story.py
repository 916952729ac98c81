"""The two closing beats of --profile."""

from dataclasses import replace

import numpy as np

from kmeans_anim.clustering.silhouette import PointSilhouettes
from kmeans_anim.features.profile.means_table import MeansTable
from kmeans_anim.features.profile.profile import Profile
from kmeans_anim.features.profile.silhouette_plot import Band, SilhouettePlot
from kmeans_anim.features.profile.wording import fit_summary, silhouette_name, traits_of, worst_rows
from kmeans_anim.story.captions import subtitle
from kmeans_anim.story.exhibit import Exhibit
from kmeans_anim.story.narration import MAX_LISTED_CLUSTERS
from kmeans_anim.story.timeline import Caption, Timeline
from kmeans_anim.story.words import Words

# More bars than this would be thinner than a pixel.
MAX_BARS = 1_000
# In pauses: the result stays for a while, and these pictures need reading.
RESULT_HOLD, PROFILE_HOLD = 3.0, 6.0


def with_profile(
    timeline: Timeline, profile: Profile, words: Words, panel: int = 0, title: str = ""
) -> Timeline:
    """End on the profile of the run in `panel`, which has a `title` if it is one of several."""
    run, ending = profile.run, timeline.beats[-1]
    about = subtitle(words, len(run.points), run.k, run.settings.standardize)
    about += f" · {words('profile-panel', title=title)}" if title else ""
    styles, traits = ending.shots[panel].styles, traits_of(profile, words)
    pictures: list[tuple[Exhibit, Caption]] = []
    if scores := profile.silhouettes:
        bands, mean = _bands(profile, scores), float(scores.values.mean())
        worst = worst_rows(profile, scores, words)
        plot = SilhouettePlot(about, styles, bands, mean, silhouette_name(scores, words), worst)
        lines = (words("profile-fit-key"), *fit_summary(scores, words))
        pictures.append((plot, Caption(words("profile-fit-heading"), lines)))
    # The table shows the first line; the others are for those who cannot see it.
    spoken = [
        words(
            "profile-described",
            cluster=cluster,
            points=words("points", n=run.sizes[cluster].item()),
            description=words("profile-separator").join(own),
        )
        for cluster, own in enumerate(traits[:MAX_LISTED_CLUSTERS])
    ]
    table = MeansTable(about, styles, run.sizes, traits, profile.columns)
    caption = Caption(words("profile-means-heading"), (words("profile-means-key"), *spoken))
    pictures.append((table, caption))

    still = replace(ending, glide=0, hold=PROFILE_HOLD, key=True, question="", notes="")
    closing = (replace(still, exhibit=exhibit, caption=caption) for exhibit, caption in pictures)
    beats = (*timeline.beats[:-1], replace(ending, hold=max(ending.hold, RESULT_HOLD)), *closing)
    return replace(timeline, beats=beats)


def _bands(profile: Profile, scores: PointSilhouettes) -> tuple[Band, ...]:
    bands = []
    for cluster in np.flatnonzero(profile.run.sizes).tolist():
        values = np.sort(scores.values[profile.run.labels == cluster])[::-1]
        kept = np.linspace(0, len(values) - 1, min(len(values), MAX_BARS)).round().astype(int)
        bands.append(Band(cluster, len(values), float(values.mean()), values[kept]))
    return tuple(bands)
