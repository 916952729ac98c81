"""The working of a run as lines and tables, which is what --explain prints."""

from collections.abc import Iterator

from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.results.report import ENGLISH, Block, Line, ReportTable
from kmeans_anim.story.captions import column_name
from kmeans_anim.story.words import Words
from kmeans_anim.story.working import (
    PointDistances,
    WorkedAssignment,
    WorkedUpdate,
    Working,
    ZScores,
    workings,
)

_LONGEST_HEADING = 24


def answer_key(run: RecordedRun) -> Iterator[Block]:
    """Yield every distance, mean and SSE, with an empty line after each step."""
    working = workings(run, ENGLISH)
    axes = axes_name(run, ENGLISH)
    if working.rounded:
        yield from (Line(ENGLISH("working-rounded")), Line())
    if working.weights:
        yield from (Line(ENGLISH("working-weighted")), Line())
    if working.z_scores:
        yield from _z_scores(working.z_scores, working, axes)
        axes = "z"
    for part in working:
        if isinstance(part, WorkedAssignment):
            yield from _assignment(part, working, axes)
        else:
            yield from _update(part)
        yield from (Line(ENGLISH("sse", sse=part.sse)), Line())


def axes_name(run: RecordedRun, words: Words) -> str:
    """Return the heading of a column of points, such as "(x, y)"."""
    names = [column_name(name, words) for name in run.data.columns]
    listed = words("coordinate-separator").join(names)
    if len(listed) > _LONGEST_HEADING:
        return words("working-coordinates")
    return f"({listed})" if len(names) > 1 else listed


def _z_scores(z_scores: ZScores, working: Working, axes: str) -> Iterator[Block]:
    mean, deviation, values = z_scores
    yield Line(ENGLISH("working-z-scores", mean=mean.text, deviation=deviation.text))
    rows = [
        [name, value.text, score.text]
        for name, value, score in zip(working.names, values, working.points, strict=True)
    ]
    yield ReportTable([ENGLISH("working-point"), axes, "z"], rows)
    yield Line()


def _assignment(part: WorkedAssignment, working: Working, axes: str) -> Iterator[Block]:
    heading = "working-last-assign" if part.closing else "working-assign"
    yield Line(lead=ENGLISH(heading, n=part.step.iteration))
    for cluster, center in enumerate(part.centers):
        yield Line(f"  {ENGLISH('working-center', cluster=cluster)} = {center}")
    yield _distances_table(part, working, axes)
    for row in part.rows:
        if row.tied:
            yield Line(_tie_rule(row))


def _distances_table(part: WorkedAssignment, working: Working, axes: str) -> ReportTable:
    header = [ENGLISH("working-point"), axes]
    if working.weights:
        header.append(ENGLISH("working-weight"))
    for cluster in range(len(part.centers)):
        header += [ENGLISH("working-to", measure=each, cluster=cluster) for each in ("d²", "d")]
    header += [ENGLISH("working-nearest"), ""]

    rows = []
    for index, row in enumerate(part.rows):
        cells = [row.name, row.point.text]
        if working.weights:
            cells.append(working.weights[index])
        for square, distance in zip(row.squares, row.distances, strict=True):
            cells += [square, distance]
        rows.append([*cells, str(row.nearest), _remark(row)])
    return ReportTable(header, rows)


def _remark(row: PointDistances) -> str:
    remarks = []
    if row.tied:
        remarks.append(ENGLISH("working-tie"))
    if row.switched:
        remarks.append(ENGLISH("working-switched"))
    return ", ".join(remarks)


def _tie_rule(row: PointDistances) -> str:
    rule = "working-tie-lowest" if row.nearest == row.tied[0] else "working-tie-rounding"
    centers = ", ".join(map(str, row.tied))
    return ENGLISH(rule, point=row.name, centers=centers, cluster=row.nearest)


def _update(part: WorkedUpdate) -> Iterator[Block]:
    heading = "working-start" if part.step.phase == "seed" else "working-update"
    yield Line(lead=ENGLISH(heading, n=part.step.iteration))
    for cluster, mean in enumerate(part.means):
        members = "working-refilled" if mean.relocated else "working-members"
        yield Line(f"  {ENGLISH(members, cluster=cluster, members=', '.join(mean.members))}")
        yield Line(f"    {ENGLISH('working-center', cluster=cluster)} = {mean}")
