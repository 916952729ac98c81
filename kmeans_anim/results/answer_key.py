"""A run as worked by hand, for --explain and for a worksheet's key."""

from collections.abc import Iterator
from itertools import chain

from kmeans_anim.clustering.fit import Fit
from kmeans_anim.results.report import ENGLISH, Block, Line, Table
from kmeans_anim.story.captions import column_name
from kmeans_anim.story.words import Words
from kmeans_anim.story.working import Assignment, Row, Update, Working, workings


def answer_key(run: Fit) -> Iterator[Block]:
    for section in sections(run, workings(run, ENGLISH), ENGLISH):
        yield from section
        yield Line()


def sections(run: Fit, working: Working, words: Words) -> Iterator[list[Block]]:
    """The working in parts, each of which is best kept on one page."""
    axes = axes_name(run, words)
    if working.rounded:
        yield [Line(words("working-rounded"))]
    if working.z_scores:
        yield _z_scores(working, axes, words)
        axes = "z"
    for part in working:
        blocks = (
            _assignment(part, axes, words) if isinstance(part, Assignment) else _update(part, words)
        )
        yield [*blocks, Line(words("sse", sse=part.sse))]


def axes_name(run: Fit, words: Words) -> str:
    """The heading of a column of points."""
    names = [column_name(name, words) for name in run.data.columns]
    listed = words("coordinate-separator").join(names)
    if len(listed) > 24:
        return words("working-coordinates")
    return f"({listed})" if len(names) > 1 else listed


def _z_scores(working: Working, axes: str, words: Words) -> list[Block]:
    assert working.z_scores
    mean, deviation, values = working.z_scores
    return [
        Line(words("working-z-scores", mean=mean.text, deviation=deviation.text)),
        Table(
            [words("working-point"), axes, "z"],
            [[*map(str, row)] for row in zip(working.names, values, working.points, strict=True)],
        ),
    ]


def _assignment(part: Assignment, axes: str, words: Words) -> Iterator[Block]:
    heading = "working-last-assign" if part.closing else "working-assign"
    yield Line(lead=words(heading, n=part.step.iteration))
    for cluster, center in enumerate(part.centers):
        yield Line(f"  {words('working-center', cluster=cluster)} = {center}")
    measures = [
        words("working-to", measure=measure, cluster=cluster)
        for cluster in range(len(part.centers))
        for measure in ("d²", "d")
    ]
    yield Table(
        [words("working-point"), axes, *measures, words("working-nearest"), ""],
        [
            [
                row.name,
                row.point.text,
                *chain(*zip(row.squares, row.distances, strict=True)),
                str(row.nearest),
                _remark(row, words),
            ]
            for row in part.rows
        ],
    )
    for row in part.rows:
        if row.tied:
            rule = "working-tie-lowest" if row.nearest == row.tied[0] else "working-tie-rounding"
            tied = ", ".join(map(str, row.tied))
            yield Line(words(rule, point=row.name, centers=tied, cluster=row.nearest))


def _remark(row: Row, words: Words) -> str:
    remarks = {"working-tie": bool(row.tied), "working-switched": row.switched}
    return ", ".join(words(key) for key, holds in remarks.items() if holds)


def _update(part: Update, words: Words) -> Iterator[Block]:
    heading = "working-start" if part.step.phase == "seed" else "working-update"
    yield Line(lead=words(heading, n=part.step.iteration))
    for cluster, mean in enumerate(part.means):
        members = "working-refilled" if mean.relocated else "working-members"
        yield Line(f"  {words(members, cluster=cluster, members=', '.join(mean.members))}")
        yield Line(f"    {words('working-center', cluster=cluster)} = {mean}")
