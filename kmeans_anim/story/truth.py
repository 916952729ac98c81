"""Adds the known classes to a timeline, in a panel of their own."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kmeans_anim.clustering.fit import Fit
from kmeans_anim.clustering.scores import Agreement, agreement
from kmeans_anim.data.dataset import Classes, Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.story.styles import inherited_styles
from kmeans_anim.story.timeline import Colouring, Shot, Table, Timeline
from kmeans_anim.story.words import Words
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


def agreement_of(run: Fit) -> Agreement:
    classes = known_classes(run.data)
    return agreement(classes.codes, run.labels, len(classes.names), run.k)


def with_truth(timeline: Timeline, runs: Sequence[Fit], words: Words) -> Timeline:
    classes = known_classes(runs[0].data)
    names = tuple(map(printable, classes.names))
    scores = [agreement_of(run) for run in runs]
    ending = timeline.beats[-1]
    # A class wears the style of the cluster that holds most of it, so that mistakes stand out.
    styles = inherited_styles(scores[-1].table, ending.shots[-1].styles)
    shot = Shot(
        Colouring("groups", lambda: classes.codes),
        styles,
        status=words("truth-classes", n=len(names)),
    )
    panels = [replace(p, title=p.title or words("found-title")) for p in timeline.panels]
    panels.append(replace(panels[-1], title=words("truth-title"), legend=names))

    final_shots = []
    for final, score in zip(ending.shots, scores, strict=True):
        key = "truth-ari-short" if final.status else "truth-ari"
        ari = words(key, ari=words.fixed(score.ari, 2))
        final_shots.append(replace(final, status=" · ".join(filter(None, [final.status, ari]))))
    ending = replace(ending, shots=tuple(final_shots))
    if len(runs) == 1:
        score, caption = scores[0], ending.caption
        matched = words("truth-matched", matched=int(score.matched), total=int(score.total))
        ringed = caption.ringed_lines and (*caption.ringed_lines, matched)
        caption = replace(caption, lines=(*caption.lines, matched), ringed_lines=ringed)
        table = _count_table(score, names, words)
        fits = max(score.table.shape) <= MAX_TABLE_SIDE and len(timeline.charts) == 1
        ending = replace(ending, caption=caption, table=table if fits else None)

    beats = [replace(b, shots=(*b.shots, shot)) for b in (*timeline.beats[:-1], ending)]
    return replace(timeline, panels=tuple(panels), beats=tuple(beats))


def _count_table(score: Agreement, names: Sequence[str], words: Words) -> Table:
    header = (words("truth-corner"), *map(str, range(score.table.shape[1])))
    counts = zip(names, score.table.tolist(), strict=True)
    rows = tuple((name, *map(words.number, row)) for name, row in counts)
    filled = frozenset((row, column + 1) for row, column in np.argwhere(score.table).tolist())
    return Table(words("truth-table"), header, rows, filled)
