"""What --profile adds to the summary, the JSON and the CSV result."""

from collections.abc import Iterator, Sequence

import numpy as np

from kmeans_anim.data.dataset import Columns
from kmeans_anim.features.profile.profile import ColumnMeans, Profile
from kmeans_anim.features.profile.wording import (
    WORST_ROWS,
    fit_summary,
    mean_text,
    traits_of,
    worst_rows,
)
from kmeans_anim.results.cluster_table import cluster_table
from kmeans_anim.results.report import ENGLISH, Block, Line, ReportTable
from kmeans_anim.story.row_names import row_name
from kmeans_anim.text import printable

_WORDS = ENGLISH.including(__package__)


def profile_report(profile: Profile) -> Iterator[Block]:
    """A line on each cluster, the table of means, and the points that fit worst."""
    yield Line()
    yield Line(lead=f"{_WORDS('profile-means-heading')}.")
    for cluster, traits in enumerate(traits_of(profile, _WORDS)):
        yield _cluster_line(profile, cluster, traits)
    yield Line()
    yield from _means_report(profile)
    yield Line()
    yield from _fit_report(profile)


def profile_json(profile: Profile) -> dict[str, float | bool | None]:
    scores = profile.silhouettes
    if scores is None:
        return {"silhouette": None, "silhouette_sampled": False}
    return {"silhouette": float(scores.values.mean()), "silhouette_sampled": scores.sampled}


def profile_columns(profile: Profile, suffix: str = "") -> Columns:
    scores = profile.silhouettes
    name = "silhouette_sampled" if scores and scores.sampled else "silhouette"
    values = scores.values if scores else np.full(len(profile.distances), np.nan)
    return {f"distance{suffix}": profile.distances, f"{name}{suffix}": values}


def _cluster_line(profile: Profile, cluster: int, traits: Sequence[str]) -> Line:
    run = profile.run
    size = run.sizes[cluster].item()
    facts = [_WORDS("points", n=size), _WORDS.percent(size / run.sizes.sum())]
    if profile.silhouettes and size:
        mean = profile.silhouettes.values[run.labels == cluster].mean()
        facts.append(f"silhouette {_WORDS.fixed(mean, 2)}")
    return Line(f"Cluster {cluster} ({', '.join(facts)}): {', '.join(traits)}")


def _means_report(profile: Profile) -> Iterator[Block]:
    clusters = [f"cluster {cluster}" for cluster in range(profile.run.k)]
    columns = [_column_cells(column) for column in profile.columns]
    differences = [column.explained for column in profile.columns]
    hint = "-o FILE.csv has the rest, row by row"
    yield from cluster_table(["mean", *clusters, "all points"], columns, differences, [], hint)
    if not all(column.clustered for column in profile.columns):
        yield Line(f"* {_WORDS('profile-not-clustered')}")


def _column_cells(column: ColumnMeans) -> list[str]:
    name = printable(column.name)
    if not column.clustered:
        name += "*"
    means = [mean_text(column, mean, _WORDS) for mean in (*column.means, column.overall)]
    return [name, *means]


def _fit_report(profile: Profile) -> Iterator[Block]:
    scores = profile.silhouettes
    if scores:
        yield Line(" ".join(fit_summary(scores, _WORDS)), "Silhouettes.")
        worst = worst_rows(profile, scores, _WORDS)
        yield Line(f"{worst.title}:")
        yield ReportTable(worst.header, worst.rows)
        return
    yield Line(_WORDS("profile-fit-undefined"))
    if profile.distances.any():
        yield Line("The rows farthest from the center:")
        rows = [
            [row_name(profile.run.data, row, _WORDS), _WORDS.number(profile.distances[row])]
            for row in profile.worst(WORST_ROWS).tolist()
        ]
        yield ReportTable(["row", "distance"], rows)
