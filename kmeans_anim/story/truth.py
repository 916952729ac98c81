"""Adds the known classes to a timeline, in a panel of their own."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.clustering.scores import Agreement, agreement
from kmeans_anim.data.dataset import Classes, Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.story.styles import inherited_styles
from kmeans_anim.story.timeline import Beat, Caption, Colouring, Shot, TextTable, Timeline
from kmeans_anim.story.words import Words, dotted
from kmeans_anim.text import printable

# Past this many rows or columns the table is unreadable from a seat; the terminal has it whole.
MAX_TABLE_SIDE = 6


def known_classes(data: Dataset) -> Classes:
    if data.classes is None:
        raise InputError(
            "These points have no known classes; use a file with --truth COLUMN, "
            "or a --dataset such as blobs."
        )
    return data.classes


def agreement_of(run: RecordedRun) -> Agreement:
    classes = known_classes(run.data)
    return agreement(classes.codes, run.labels, len(classes.names), run.k)


def with_truth(timeline: Timeline, runs: Sequence[RecordedRun], words: Words) -> Timeline:
    """The classes stand beside the runs all along, and the last beat scores each run."""
    classes = known_classes(runs[0].data)
    names = tuple(printable(name) for name in classes.names)
    scores = [agreement_of(run) for run in runs]
    *beats, ending = timeline.beats
    beats.append(_scored(ending, scores, names, words))

    # A class wears the style of the cluster that holds most of it, so that mistakes stand out.
    styles = inherited_styles(scores[-1].table, ending.shots[-1].styles)
    colouring = Colouring("groups", lambda: classes.codes)
    shot = Shot(colouring, styles, status=words("truth-classes", n=len(names)))
    beats = [replace(beat, shots=(*beat.shots, shot)) for beat in beats]

    found = words("found-title")
    panels = [replace(panel, title=panel.title or found) for panel in timeline.panels]
    panels.append(replace(panels[-1], title=words("truth-title"), legend=names))
    return replace(timeline, panels=tuple(panels), beats=tuple(beats))


def _scored(ending: Beat, scores: list[Agreement], names: Sequence[str], words: Words) -> Beat:
    """Each run gets its score in its status. A single run also gets a sentence and a table."""
    shots = tuple(
        _with_score(shot, score, words) for shot, score in zip(ending.shots, scores, strict=True)
    )
    if len(scores) > 1:
        return replace(ending, shots=shots)
    score = scores[0]
    matched = words("truth-matched", matched=int(score.matched), total=int(score.total))
    readable = max(score.table.shape) <= MAX_TABLE_SIDE
    table = _count_table(score, names, words) if readable else None
    return replace(ending, shots=shots, caption=_with_line(ending.caption, matched), table=table)


def _with_score(shot: Shot, score: Agreement, words: Words) -> Shot:
    key = "truth-ari-short" if shot.status else "truth-ari"
    return replace(shot, status=dotted(shot.status, words(key, ari=words.fixed(score.ari, 2))))


def _with_line(caption: Caption, line: str) -> Caption:
    ringed_lines = (*caption.ringed_lines, line) if caption.ringed_lines else ()
    return replace(caption, lines=(*caption.lines, line), ringed_lines=ringed_lines)


def _count_table(score: Agreement, names: Sequence[str], words: Words) -> TextTable:
    """A row for each class, and a column for each cluster."""
    clusters = range(score.table.shape[1])
    header = (words("truth-corner"), *map(str, clusters))
    rows = tuple(
        (name, *map(words.number, counts))
        for name, counts in zip(names, score.table.tolist(), strict=True)
    )
    # The names take the first column.
    filled = frozenset((row, cluster + 1) for row, cluster in np.argwhere(score.table).tolist())
    return TextTable(words("truth-table"), header, rows, stressed=filled)
