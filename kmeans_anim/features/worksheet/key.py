"""The key: a table of final answers, and then each problem's working."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from kmeans_anim.clustering.fit import Fit
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import shortened
from kmeans_anim.features.worksheet.diagram import make_room, paint_diagram
from kmeans_anim.features.worksheet.printed import Page, Painter, Passage, paint_paragraphs
from kmeans_anim.features.worksheet.questions import start_text
from kmeans_anim.results.answer_key import sections
from kmeans_anim.results.report import Block, Line, Table
from kmeans_anim.story.words import Words
from kmeans_anim.story.working import Mean, Update, Working

_MOST_ROWS = 75
_NAME_WIDTH = 18
_RESULT_HEIGHT = 184
_SIZE, _SMALL_SIZE = 8, 7
_GAP = 14
_TEXT_WIDTH, _NARROWEST_TEXT = 196, 175


def summary_pages(
    names: Sequence[str], workings: Sequence[Working], options: str, body: Box, words: Words
) -> Iterator[Page]:
    """A row for each sheet. `options` say how to make the sheets again."""
    header = [words("sheet-name")]
    for cluster in range(len(_final_means(workings[0]))):
        header += (
            words(key, cluster=cluster) for key in ("sheet-cluster-number", "working-center")
        )
    rows = [
        [
            shortened(name, 1, _NAME_WIDTH),
            *(
                text
                for mean in _final_means(working)
                for text in (" ".join(mean.members), mean.center.text)
            ),
            working.parts[-1].sse,
        ]
        for name, working in zip(names, workings, strict=True)
    ]
    per_page = math.ceil(len(rows) / math.ceil(len(rows) / _MOST_ROWS))
    for first in range(0, len(rows), per_page):
        blocks: list[Block] = [Table([*header, "SSE"], rows[first : first + per_page])]
        passage = Passage([*blocks, Line(), Line(options)], 10, body, body.width)
        yield [partial(passage.paint, body.left, body.top)]


def working_pages(
    run: Fit, working: Working, body: Box, largest: int | None, words: Words
) -> Sequence[Page]:
    """The result and its picture, then the steps, in small print if that saves a page."""
    result, rest = body.cut_top(_RESULT_HEIGHT)
    steps = [*sections(run, working, words)]
    pages = _flowed(steps, _SIZE, rest.top + _GAP / 2, body)
    if len(pages) > 1:
        pages = min(pages, _flowed(steps, _SMALL_SIZE, rest.top + _GAP / 2, body), key=len)
    cell, text = make_room(result, run.data.dimensions)
    pages[0].append(partial(paint_paragraphs, text, _result(run, working, words), 9.5))
    if cell:
        pages[0].append(partial(paint_diagram, cell, run, run.steps[-1], largest, words))
    return pages


def _flowed(
    steps: Sequence[list[Block]], size: float, top: float, body: Box
) -> list[list[Painter]]:
    """Set the steps from `top` on, side by side where they fit."""
    pages: list[list[Painter]] = [[]]
    left, bottom = float(body.left), 0.0
    for section in steps:
        # A table starts a line, and leaves room on it for the text that follows.
        has_table = any(isinstance(block, Table) for block in section)
        if has_table or body.right - left < _NARROWEST_TEXT:
            left, top = body.left, max(top, bottom + _GAP / 2)
        width = body.right - left - has_table * (_GAP + _TEXT_WIDTH)
        passage = Passage(section, size, body, width)
        if top + passage.height > body.bottom + 1:
            pages.append([])
            left, top, bottom = body.left, body.top, 0
        pages[-1].append(partial(passage.paint, left, top))
        left, bottom = left + passage.width + _GAP, max(bottom, top + passage.height)
    return pages


def _final_means(working: Working) -> list[Mean]:
    return [part for part in working if isinstance(part, Update)][-1].means


def _result(run: Fit, working: Working, words: Words) -> list[str]:
    clusters = (
        words(
            "key-cluster", cluster=cluster, members=", ".join(mean.members), center=str(mean.center)
        )
        for cluster, mean in enumerate(_final_means(working))
    )
    return [
        start_text(working, words),
        words("key-end", n=run.iterations),
        *clusters,
        words("sse-final", sse=working.parts[-1].sse),
    ]
