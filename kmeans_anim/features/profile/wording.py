"""The words that describe a cluster, for both the pictures and the report."""

import math
from collections.abc import Sequence

import numpy as np

from kmeans_anim.arrays import Ints
from kmeans_anim.clustering.silhouette import PointSilhouettes
from kmeans_anim.features.profile.profile import ColumnMeans, Profile
from kmeans_anim.story.captions import column_name
from kmeans_anim.story.row_names import row_name
from kmeans_anim.story.timeline import TextTable
from kmeans_anim.story.words import Words

# A mean is high or low from this many standard deviations, and very much so from this many.
NOTABLE = 0.5
EXTREME = 1.5
MAX_TRAITS = 3
WORST_ROWS = 5
# A mean is written as finely as a place on an axis of this many standard deviations.
DIGITS_SPAN = 20


def traits_of(profile: Profile, words: Words) -> list[list[str]]:
    """For each cluster, the clustered columns in which it stands out, the strongest first."""
    return [_traits(profile, cluster, words) for cluster in range(profile.run.k)]


def _traits(profile: Profile, cluster: int, words: Words) -> list[str]:
    if not profile.run.sizes[cluster]:
        return [words("profile-empty")]
    columns = [column for column in profile.columns if column.clustered]
    # Two columns are easier to compare from row to row in their own order.
    if len(columns) > 2:
        columns.sort(key=lambda column: -abs(column.shifts[cluster]))
    traits = [
        words(_trait_key(column.shifts[cluster]), column=column_name(column.name, words))
        for column in columns[:MAX_TRAITS]
        if abs(column.shifts[cluster]) >= NOTABLE
    ]
    return traits or [words("profile-average")]


def _trait_key(shift: float) -> str:
    if shift > 0:
        return "profile-very-high" if shift >= EXTREME else "profile-high"
    return "profile-very-low" if shift <= -EXTREME else "profile-low"


def most_telling(columns: Sequence[ColumnMeans], count: int) -> list[ColumnMeans]:
    """Choose `count` columns: those that describe a cluster, then those that differ most."""
    places = _best_places(columns)
    ranked = sorted(range(len(columns)), key=lambda at: (places[at], -columns[at].explained))
    return [columns[index] for index in sorted(ranked[:count])]


def _best_places(columns: Sequence[ColumnMeans]) -> Ints:
    """For each column, its earliest place in any cluster's traits; `MAX_TRAITS` if it has none."""
    # A row for each column, and a column for each cluster.
    strengths = np.abs([column.shifts for column in columns])
    strengths[[not column.clustered for column in columns]] = 0
    strongest_first = (-strengths).argsort(axis=0, kind="stable")
    places = strongest_first.argsort(axis=0)
    places[strengths < NOTABLE] = MAX_TRAITS
    return np.asarray(places.min(axis=1).clip(max=MAX_TRAITS))


def mean_text(column: ColumnMeans, value: float, words: Words) -> str:
    """Write a mean with the digits that matter in its column."""
    if not math.isfinite(value):
        return "–"
    return words.coordinate(value, DIGITS_SPAN * column.scatter)


def silhouette_name(scores: PointSilhouettes, words: Words) -> str:
    return words("profile-silhouette-sampled" if scores.sampled else "profile-silhouette")


def fit_summary(scores: PointSilhouettes, words: Words) -> tuple[str, str]:
    """A sentence on the mean silhouette, and one on the points below 0."""
    mean_key = "profile-fit-mean-sampled" if scores.sampled else "profile-fit-mean"
    below = int(np.count_nonzero(scores.values < 0))
    below_key = "profile-fit-below" if below else "profile-fit-none-below"
    mean = words.fixed(scores.values.mean(), 3)
    return words(mean_key, silhouette=mean), words(below_key, n=below)


def worst_rows(profile: Profile, scores: PointSilhouettes, words: Words) -> TextTable:
    """The table of the points with the lowest silhouettes."""
    keys = ("profile-row", "profile-cluster", "profile-neighbour", "profile-silhouette")
    rows = tuple(
        (
            row_name(profile.run.data, row, words),
            str(profile.run.labels[row]),
            str(scores.neighbours[row]),
            words.fixed(scores.values[row], 3),
        )
        for row in profile.worst(WORST_ROWS).tolist()
    )
    return TextTable(words("profile-worst"), tuple(words(key) for key in keys), rows)
