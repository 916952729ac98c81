"""A run's clusters as text: the table of centers, and all that --profile adds."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from kmeans_anim.clustering.fit import Fit
from kmeans_anim.data.dataset import Columns
from kmeans_anim.features.profile.profile import Profile
from kmeans_anim.features.profile.story import (
    WORST_ROWS,
    fit_summary,
    mean_text,
    share_text,
    traits_of,
    worst_rows,
)
from kmeans_anim.results.report import ENGLISH, Block, Line, Table
from kmeans_anim.story.bounds import usual_spans
from kmeans_anim.story.row_names import row_name
from kmeans_anim.text import printable

# In characters. A wider table is turned on its side, or else loses columns.
MAX_WIDTH = 100
MAX_TURNED_ROWS = 30

Cells = Sequence[str]


def centers_report(run: Fit) -> Iterator[Block]:
    spans = usual_spans(run.points)
    columns = [
        [printable(name), *(ENGLISH.coordinate(value, span) for value in values)]
        for name, values, span in zip(run.data.columns, run.centers.T, spans, strict=True)
    ]
    sizes = ["size", *map(ENGLISH.number, run.sizes.tolist())]
    differences = run.steps[-1].scaled_centers.var(axis=0).tolist()
    clusters = ["cluster", *map(str, range(run.k))]
    yield from _readable(clusters, columns, differences, [sizes], "--json has them all")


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
    yield from _readable(clusters, columns, differences, [], "-o FILE.csv has the rest, row by row")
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


def _readable(
    clusters: Cells,
    columns: Sequence[Cells],
    differences: Sequence[float],
    last: Sequence[Cells],
    hint: str,
) -> Iterator[Block]:
    """A table of `clusters`, `columns` and `last`, each given with its header first.

    Where only some columns fit, those with the greatest `differences` stay.
    """
    ranked = sorted(range(len(columns)), key=lambda index: -differences[index])

    def table_of(count: int) -> list[Cells]:
        return [clusters, *(columns[index] for index in sorted(ranked[:count])), *last]

    room = MAX_WIDTH - _width(table_of(0))
    count = max(1, int((np.cumsum([_width([columns[i]]) for i in ranked]) <= room).sum()))
    rows: list[Cells] = list(zip(*table_of(count), strict=True))
    turned = table_of(MAX_TURNED_ROWS)
    if count < len(columns) and _width(list(zip(*turned, strict=True))) <= MAX_WIDTH:
        rows, count = turned, MAX_TURNED_ROWS
    yield Table(rows[0], rows[1:])
    if count < len(columns):
        yield Line(f"These are the {count} of {len(columns):,} columns that differ most; {hint}.")


def _width(columns: Sequence[Cells]) -> int:
    return sum(max(map(len, column)) + 2 for column in columns)
