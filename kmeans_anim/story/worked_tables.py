"""A small run's distances and means, as a table beside each of its pictures."""

from dataclasses import replace

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.story.timeline import Beat, TextTable, Timeline
from kmeans_anim.story.words import Words
from kmeans_anim.story.working import Mean, WorkedAssignment, WorkedUpdate, Working, workings

# Past these a table cannot be read from a seat; the terminal has all of it.
_MOST_POINTS = 12
_MOST_CLUSTERS = 3
# A row has room to spell out this many squares, as in "3² + 4² = 25".
_MOST_SPELLED_SQUARES = 4
# A mean with more terms or characters than this is written from its sum.
_MOST_TERMS = 6
_LONGEST_SUM = 36
# How long a table stays, in pauses: longer where it shows distances.
_HOLD = 1
_HOLD_ON_DISTANCES = 3


def with_working(timeline: Timeline, run: RecordedRun, words: Words) -> Timeline:
    """Add the tables to a single run's timeline, if they fit."""
    if len(run.points) > _MOST_POINTS or run.k > _MOST_CLUSTERS or run.data.dimensions > 2:
        return timeline
    working = workings(run, words)
    steps = []
    for part in working:
        if isinstance(part, WorkedAssignment):
            steps.append(_distances_table(part, run, working, words))
        elif part.step.phase == "update":
            steps.append(_means_table(part, run, working, words))
    # The beats before the first assign show the points.
    opening = [_points_table(working, run, words)] * (len(timeline.beats) - len(steps))
    tables = [*opening, *steps]
    beats = [_with_table(beat, table) for beat, table in zip(timeline.beats, tables, strict=True)]
    return replace(timeline, beats=tuple(beats), worked=True)


def _with_table(beat: Beat, table: TextTable) -> Beat:
    hold = _HOLD_ON_DISTANCES if beat.charted_to else _HOLD
    return replace(beat, table=table, hold=max(beat.hold, hold))


def _points_table(working: Working, run: RecordedRun, words: Words) -> TextTable:
    header = (words("worked-point"), *_axes(run))
    rows = [
        (name, *point.values) for name, point in zip(working.names, working.points, strict=True)
    ]
    if working.weights:
        header += (words("working-weight"),)
        rows = [(*row, weight) for row, weight in zip(rows, working.weights, strict=True)]
    title = words("worked-z-scores" if working.z_scores else "worked-points")
    return TextTable(title, header, tuple(rows))


def _distances_table(
    part: WorkedAssignment, run: RecordedRun, working: Working, words: Words
) -> TextTable:
    has_room = run.k * run.data.dimensions <= _MOST_SPELLED_SQUARES
    spelled = has_room and not working.rounded and not working.z_scores
    rows = []
    stressed = set()
    for index, row in enumerate(part.rows):
        cells = row.squares
        if spelled:
            gaps = np.abs(run.points[index] - part.step.centers)
            cells = [
                f"{_sum_of_squares(gap, words)} = {square}"
                for gap, square in zip(gaps, row.squares, strict=True)
            ]
        joins = words("worked-tie", cluster=row.nearest) if row.tied else str(row.nearest)
        rows.append((f"{row.name} {row.point}", *cells, joins))
        stressed.add((index, 1 + row.nearest))
        stressed.add((index, 1 + run.k))
    centers = [
        words("worked-to", cluster=cluster, at=center.text)
        for cluster, center in enumerate(part.centers)
    ]
    header = (words("worked-point"), *centers, words("worked-joins"))
    return TextTable(words("worked-distances"), header, tuple(rows), frozenset(stressed))


def _sum_of_squares(gaps: Floats, words: Words) -> str:
    return " + ".join(f"{_without_zeros(gap, words)}²" for gap in gaps.tolist())


def _without_zeros(value: float, words: Words) -> str:
    return words.fixed(value, 8, grouped=False).rstrip("0").rstrip(words("decimal"))


def _means_table(part: WorkedUpdate, run: RecordedRun, working: Working, words: Words) -> TextTable:
    rows = []
    for cluster, mean in enumerate(part.means):
        rows.append((words("worked-cluster", cluster=cluster), ", ".join(mean.members), ""))
        for axis, name in enumerate(_axes(run)):
            quotient = f"{_sum(mean, axis, working)} / {mean.count_or_weight} ="
            rows.append((name, quotient, mean.center.values[axis]))
    header = ("", "", words("worked-mean"))
    stressed = frozenset((row, len(header) - 1) for row in range(len(rows)))
    return TextTable(words("worked-means"), header, tuple(rows), stressed)


def _sum(mean: Mean, axis: int, working: Working) -> str:
    """Write the total of one coordinate: term by term, if that is short."""
    terms = [_term(working.names.index(member), axis, working) for member in mean.members]
    spelled = "(" + " + ".join(terms).replace("+ −", "− ") + ")"
    if 1 < len(terms) <= _MOST_TERMS and len(spelled) <= _LONGEST_SUM:
        return spelled
    return mean.total.values[axis]


def _term(point: int, axis: int, working: Working) -> str:
    value = working.points[point].values[axis]
    return f"{value}×{working.weights[point]}" if working.weights else value


def _axes(run: RecordedRun) -> str:
    return "xy"[: run.data.dimensions]
