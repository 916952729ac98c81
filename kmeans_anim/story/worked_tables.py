"""A small run's distances and means, as a table beside each of its pictures."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kmeans_anim.clustering.fit import Fit
from kmeans_anim.story.timeline import Beat, Table, Timeline
from kmeans_anim.story.words import Words
from kmeans_anim.story.working import Assignment, Update, Working, workings

# Past these a table cannot be read from a seat; the terminal has all of it.
_MOST_POINTS, _MOST_CLUSTERS = 12, 3
# A mean of more points than this is written from its sum.
_MOST_TERMS = 6


def with_working(timeline: Timeline, run: Fit, words: Words) -> Timeline:
    """Add the tables to a single run's timeline, if they fit."""
    small = len(run.points) <= _MOST_POINTS and run.k <= _MOST_CLUSTERS
    if not small or run.data.dimensions > 2:
        return timeline
    working = workings(run, words)
    tables = [
        _distances(part, run, working, words)
        if isinstance(part, Assignment)
        else _means(part, run, working, words)
        for part in working
        if part.step.phase != "seed"
    ]
    tables[:0] = [_points(working, run, words)] * (len(timeline.beats) - len(tables))
    beats = [_slowed(beat, table) for beat, table in zip(timeline.beats, tables, strict=True)]
    return replace(timeline, beats=tuple(beats), worked=True)


def _slowed(beat: Beat, table: Table) -> Beat:
    return replace(beat, table=table, hold=max(beat.hold, 3 if beat.reach else 1))


def _points(working: Working, run: Fit, words: Words) -> Table:
    named = zip(working.names, working.points, strict=True)
    rows = tuple((name, *point.values) for name, point in named)
    title = words("worked-z-scores" if working.z_scores else "worked-points")
    return Table(title, (words("worked-point"), *_axes(run)), rows)


def _distances(part: Assignment, run: Fit, working: Working, words: Words) -> Table:
    spelled = run.k * run.data.dimensions <= 4 and not (working.rounded or working.z_scores)
    rows = []
    for point, row in zip(run.points, part.rows, strict=True):
        cells: Sequence[str] = row.squares
        if spelled:
            sums = (
                " + ".join(f"{_plain(gap, words)}²" for gap in gaps)
                for gaps in np.abs(point - part.step.centers).tolist()
            )
            cells = [f"{terms} = {square}" for terms, square in zip(sums, cells, strict=True)]
        joins = words("worked-tie", cluster=row.nearest) if row.tied else str(row.nearest)
        rows.append((f"{row.name} {row.point}", *cells, joins))
    centers = (words("worked-to", cluster=c, at=str(at)) for c, at in enumerate(part.centers))
    header = (words("worked-point"), *centers, words("worked-joins"))
    columns = ((index, (row.nearest + 1, run.k + 1)) for index, row in enumerate(part.rows))
    stressed = frozenset((index, column) for index, both in columns for column in both)
    return Table(words("worked-distances"), header, tuple(rows), stressed)


def _means(part: Update, run: Fit, working: Working, words: Words) -> Table:
    places, rows = dict(zip(working.names, working.points, strict=True)), []
    for cluster, mean in enumerate(part.means):
        rows.append((words("worked-cluster", cluster=cluster), ", ".join(mean.members), ""))
        for axis, name in enumerate(_axes(run)):
            terms = [places[member].values[axis] for member in mean.members]
            total = f"({' + '.join(terms).replace('+ −', '− ')})"
            if not 1 < len(terms) <= _MOST_TERMS or len(total) > 6 * _MOST_TERMS:
                total = mean.total.values[axis]
            rows.append((name, f"{total} / {len(terms)} =", mean.center.values[axis]))
    header = ("", "", words("worked-mean"))
    stressed = frozenset((row, 2) for row in range(len(rows)))
    return Table(words("worked-means"), header, tuple(rows), stressed)


def _axes(run: Fit) -> str:
    return "xy"[: run.data.dimensions]


def _plain(value: float, words: Words) -> str:
    return words.fixed(value, 8, grouped=False).rstrip("0").rstrip(words("decimal"))
