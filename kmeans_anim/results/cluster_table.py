"""A table of clusters by columns, fitted to a terminal however many columns there are."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.results.report import ENGLISH, Block, Line, ReportTable
from kmeans_anim.story.bounds import usual_spans
from kmeans_anim.text import printable

# In characters. A wider table is turned on its side, or else loses columns.
MAX_WIDTH = 100
MAX_TURNED_ROWS = 30
_COLUMN_GAP = 2

Cells = Sequence[str]


def centers_report(run: RecordedRun) -> Iterator[Block]:
    """Each cluster's center and size."""
    spans = usual_spans(run.points)
    columns = []
    for name, values, span in zip(run.data.columns, run.centers.T, spans, strict=True):
        coordinates = [ENGLISH.coordinate(value, span) for value in values]
        columns.append([printable(name), *coordinates])
    clusters = ["cluster", *map(str, range(run.k))]
    sizes = ["size", *map(ENGLISH.number, run.sizes.tolist())]
    differences = run.steps[-1].scaled_centers.var(axis=0).tolist()
    yield from cluster_table(clusters, columns, differences, [sizes], "--json has them all")


def cluster_table(
    clusters: Cells,
    columns: Sequence[Cells],
    differences: Sequence[float],
    last_columns: Sequence[Cells],
    hint: str,
) -> Iterator[Block]:
    """A table of `clusters`, `columns` and `last_columns`, each given with its header first.

    Where only some `columns` fit, those with the greatest `differences` stay, and `hint` says
    where to find the others.
    """
    ranked = sorted(range(len(columns)), key=lambda index: -differences[index])

    def with_columns(count: int) -> list[Cells]:
        kept = [columns[index] for index in sorted(ranked[:count])]
        return [clusters, *kept, *last_columns]

    room = MAX_WIDTH - _width(with_columns(0))
    widths = accumulate(_width([columns[index]]) for index in ranked)
    count = max(1, len([width for width in widths if width <= room]))
    rows = _transposed(with_columns(count))

    turned_rows = with_columns(MAX_TURNED_ROWS)
    if count < len(columns) and _width(_transposed(turned_rows)) <= MAX_WIDTH:
        rows = turned_rows
        count = MAX_TURNED_ROWS

    yield ReportTable(rows[0], rows[1:])
    if count < len(columns):
        yield Line(f"These are the {count} of {len(columns):,} columns that differ most; {hint}.")


def _transposed(table: Sequence[Cells]) -> list[Cells]:
    return list(zip(*table, strict=True))


def _width(columns: Sequence[Cells]) -> int:
    return sum(max(map(len, column)) + _COLUMN_GAP for column in columns)
