"""The words that describe a cluster, for both the pictures and the report."""

import math
from collections.abc import Sequence

import numpy as np

from kmeans_anim.clustering.silhouette import PointSilhouettes
from kmeans_anim.features.profile.profile import ColumnMeans, Profile
from kmeans_anim.story.captions import column_name
from kmeans_anim.story.row_names import row_name
from kmeans_anim.story.timeline import Table
from kmeans_anim.story.words import Words

# A mean is high or low from this many standard deviations, and very much so from this many.
NOTABLE, EXTREME = 0.5, 1.5
MAX_TRAITS = 3
WORST_ROWS = 5


def traits_of(profile: Profile, words: Words) -> list[list[str]]:
    """For each cluster, the clustered columns in which it stands out, the strongest first."""
    columns = [column for column in profile.columns if column.clustered]
    all_traits = []
    for cluster, size in enumerate(profile.run.sizes):
        strongest = sorted(columns, key=lambda column: -abs(column.shifts[cluster]))[:MAX_TRAITS]
        # Two columns are easier to compare from row to row in their own order.
        strongest = columns if len(columns) <= 2 else strongest
        traits = [
            words(_trait(column.shifts[cluster]), column=column_name(column.name, words))
            for column in strongest
            if abs(column.shifts[cluster]) >= NOTABLE
        ]
        all_traits.append(traits or [words("profile-average" if size else "profile-empty")])
    return all_traits


def _trait(shift: float) -> str:
    return f"profile-{'very-' if abs(shift) >= EXTREME else ''}{'high' if shift > 0 else 'low'}"


def most_telling(columns: Sequence[ColumnMeans], count: int) -> list[ColumnMeans]:
    """Those that describe a cluster, then those in which clusters differ most, in their order."""
    shifts = np.abs([column.shifts * column.clustered for column in columns])
    places = (-shifts).argsort(axis=0, kind="stable").argsort(axis=0)
    cited = np.where(shifts >= NOTABLE, places, MAX_TRAITS).min(axis=1).clip(max=MAX_TRAITS)
    ranked = sorted(range(len(columns)), key=lambda at: (cited[at], -columns[at].explained))
    return [columns[index] for index in sorted(ranked[:count])]


def mean_text(column: ColumnMeans, value: float, words: Words) -> str:
    return words.coordinate(value, 20 * column.scatter) if math.isfinite(value) else "–"


def share_text(share: float, words: Words) -> str:
    """A percentage that rounds to neither nothing nor everything."""
    percent = "<1" if 0 < share < 0.01 else ">99" if 0.99 < share < 1 else f"{100 * share:.0f}"
    return words("profile-share", share=percent)


def silhouette_name(scores: PointSilhouettes, words: Words) -> str:
    return words("profile-silhouette-sampled" if scores.sampled else "profile-silhouette")


def fit_summary(scores: PointSilhouettes, words: Words) -> tuple[str, str]:
    mean, below = words.fixed(scores.values.mean(), 3), int((scores.values < 0).sum())
    overall = words(f"profile-fit-mean{'-sampled' if scores.sampled else ''}", silhouette=mean)
    return overall, words("profile-fit-below" if below else "profile-fit-none-below", n=below)


def worst_rows(profile: Profile, scores: PointSilhouettes, words: Words) -> Table:
    header = (words(f"profile-{key}") for key in ("row", "cluster", "neighbour", "silhouette"))
    rows = tuple(
        (
            row_name(profile.run.data, row, words),
            str(profile.run.labels[row]),
            str(scores.neighbours[row]),
            words.fixed(scores.values[row], 3),
        )
        for row in profile.worst(WORST_ROWS).tolist()
    )
    return Table(words("profile-worst"), tuple(header), rows)
