"""What --profile adds to the summary, the JSON and the CSV result."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from kmeans_anim.data.dataset import Columns
from kmeans_anim.features.profile.profile import Profile
from kmeans_anim.features.profile.wording import (
    WORST_ROWS,
    fit_summary,
    mean_text,
    share_text,
    traits_of,
    worst_rows,
)
from kmeans_anim.results.cluster_table import cluster_table
from kmeans_anim.results.report import ENGLISH, Block, Line, Table
from kmeans_anim.story.row_names import row_name
from kmeans_anim.text import printable


def profile_report(profile: Profile) -> Iterator[Block]:
    run, scores = profile.run, profile.silhouettes
    yield Line()
    yield Line(lead=f"{ENGLISH('profile-means-heading')}.")
    for cluster, traits in enumerate(traits_of(profile, ENGLISH)):
        size = run.sizes[cluster].item()
        facts = [ENGLISH("points", n=size), share_text(size / run.sizes.sum(), ENGLISH)]
        if scores and size:
            mean = scores.values[run.labels == cluster].mean()
            facts.append(f"silhouette {ENGLISH.fixed(mean, 2)}")
        yield Line(f"Cluster {cluster} ({', '.join(facts)}): {', '.join(traits)}")
    yield Line()
    columns = [
        [
            printable(column.name) + ("" if column.clustered else "*"),
            *(mean_text(column, mean, ENGLISH) for mean in (*column.means, column.overall)),
        ]
        for column in profile.columns
    ]
    clusters = ["mean", *(f"cluster {cluster}" for cluster in range(run.k)), "all points"]
    differences = [column.explained for column in profile.columns]
    hint = "-o FILE.csv has the rest, row by row"
    yield from cluster_table(clusters, columns, differences, [], hint)
    if not profile.columns[-1].clustered:
        yield Line(f"* {ENGLISH('profile-not-clustered')}")
    yield Line()
    yield from _fit_report(profile)


def profile_json(profile: Profile) -> dict[str, Any]:
    scores = profile.silhouettes
    return {
        "silhouette": float(scores.values.mean()) if scores else None,
        "silhouette_sampled": bool(scores and scores.sampled),
    }


def profile_columns(profile: Profile, suffix: str = "") -> Columns:
    scores = profile.silhouettes
    name = "silhouette_sampled" if scores and scores.sampled else "silhouette"
    values = scores.values if scores else np.full(len(profile.distances), np.nan)
    return {f"distance{suffix}": profile.distances, f"{name}{suffix}": values}


def _fit_report(profile: Profile) -> Iterator[Block]:
    if scores := profile.silhouettes:
        yield Line(" ".join(fit_summary(scores, ENGLISH)), "Silhouettes.")
        worst = worst_rows(profile, scores, ENGLISH)
        yield Line(f"{worst.title}:")
        yield Table(worst.header, worst.rows)
        return
    yield Line(ENGLISH("profile-fit-undefined"))
    if profile.distances.any():
        yield Line("The rows farthest from the center:")
        yield Table(
            ["row", "distance"],
            [
                [row_name(profile.run.data, row, ENGLISH), ENGLISH.number(profile.distances[row])]
                for row in profile.worst(WORST_ROWS).tolist()
            ],
        )
