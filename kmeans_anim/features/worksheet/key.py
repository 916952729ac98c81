"""The key: a table of final answers, and then each sheet, filled in."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest

from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.drawing.cell_grid import Cell, CellGrid, text_widths
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import LEADING, shortened
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.features.worksheet.diagram import paint_diagram
from kmeans_anim.features.worksheet.printed import INK, THEME, PrintedPage, paint_paragraphs
from kmeans_anim.features.worksheet.questions import sheet_layout, start_text
from kmeans_anim.features.worksheet.sheet import Sheet
from kmeans_anim.features.worksheet.tables import (
    ANSWER_HEIGHT,
    GAP,
    IterationTables,
    WorkedIteration,
    paint_answer,
)
from kmeans_anim.story.words import Words
from kmeans_anim.story.working import WorkedAssignment, WorkedUpdate, Working

_MOST_ROWS = 75
_SUMMARY_SIZE = 10
_FOOTNOTE_HEIGHT = 28
# In font sizes.
_NAME_WIDTH = 18
_GUTTER = 1.1


def summary_pages(
    sheets: Sequence[Sheet], workings: Sequence[Working], footnote: str, body: Box, words: Words
) -> Iterator[PrintedPage]:
    """Yield pages with a row for each sheet, shared out evenly."""
    header = [words("sheet-name"), words("sheet-code")]
    for cluster in range(sheets[0].run.k):
        header.append(words("sheet-cluster-number", cluster=cluster))
        header.append(words("working-center", cluster=cluster))
    header.append("SSE")
    rows = [_summary_row(sheet, working) for sheet, working in zip(sheets, workings, strict=True)]
    pages = math.ceil(len(rows) / _MOST_ROWS)
    per_page = math.ceil(len(rows) / pages)
    for first in range(0, len(rows), per_page):
        yield [partial(_paint_summary, body, [header, *rows[first : first + per_page]], footnote)]


def _summary_row(sheet: Sheet, working: Working) -> list[str]:
    row = [shortened(sheet.student.label, 1, _NAME_WIDTH), sheet.code]
    for mean in working.final_means:
        row += [" ".join(mean.members), mean.center.text]
    return [*row, working.final_sse]


def _paint_summary(box: Box, rows: Sequence[Sequence[str]], footnote: str, pen: Pen) -> None:
    widths = [width + _GUTTER for width in text_widths(rows)]
    size_to_fit_down = (box.height - GAP - _FOOTNOTE_HEIGHT) / (len(rows) * LEADING)
    size = min(_SUMMARY_SIZE, box.width / sum(widths), size_to_fit_down)
    spare = (box.width - sum(widths) * size) / len(widths)
    cells = []
    for number, row in enumerate(rows):
        # Bands lead the eye along a row.
        fill = THEME.wash if number > 0 and number % 2 == 0 else None
        cells.append([Cell(text, "left", fill=fill) for text in row])
    grid = CellGrid(
        cells,
        box.left,
        box.top,
        [width * size + spare for width in widths],
        [size * LEADING] * len(rows),
        size=size,
        colour=INK,
        padding=size / 4,
    )
    grid.paint(pen)
    grid.rule_above(pen, [1], INK, 0.4)
    paint_paragraphs(box._replace(top=round(grid.ys[-1]) + GAP), [footnote], pen)


def worked_pages(
    run: RecordedRun, working: Working, body: Box, largest: int | None, words: Words
) -> list[PrintedPage]:
    """Return the sheet with the result in place of the task, and the tables that it takes."""
    layout = sheet_layout(body, run.data.dimensions)
    first_page: PrintedPage = [partial(paint_paragraphs, layout.text, _result(run, working, words))]
    if layout.diagram:
        end = run.steps[-1]
        first_page.append(partial(paint_diagram, layout.diagram, run, end, largest, words))

    pages = [first_page]
    iterations = _iterations(working)
    tables = IterationTables(layout.tables, run, working, words, iterations)
    top = float(layout.tables.top)
    for first in range(0, len(iterations), tables.across):
        if round(top + tables.band_height) > layout.tables.bottom:
            pages.append([])
            top = body.top
        pages[-1].append(partial(tables.paint_band, top, first))
        top += tables.band_height
    answer = Box(body.left, round(top), body.right, round(top) + ANSWER_HEIGHT)
    pages[-1].append(partial(paint_answer, answer, run.k, working, words))
    return pages


def _iterations(working: Working) -> list[WorkedIteration]:
    assignments = [part for part in working if isinstance(part, WorkedAssignment)]
    updates = [
        part for part in working if isinstance(part, WorkedUpdate) and part.step.iteration > 0
    ]
    return [WorkedIteration(*pair) for pair in zip_longest(assignments, updates)]


def _result(run: RecordedRun, working: Working, words: Words) -> list[str]:
    paragraphs = [start_text(working, words)]
    start = working.parts[0]
    if isinstance(start, WorkedUpdate):
        for cluster, mean in enumerate(start.means):
            paragraphs.append(f"{words('working-center', cluster=cluster)} = {mean}")
    paragraphs += _refills(working, words)
    paragraphs.append(words("key-end", n=run.iterations))
    for cluster, mean in enumerate(working.final_means):
        members = ", ".join(mean.members)
        paragraphs.append(
            words("key-cluster", cluster=cluster, members=members, center=mean.center.text)
        )
    paragraphs.append(words("sse-final", sse=working.final_sse))
    if working.rounded:
        paragraphs.append(words("working-rounded"))
    return [*paragraphs, *_legend(working, words)]


def _refills(working: Working, words: Words) -> Iterator[str]:
    """Yield a line for each cluster that was empty, as the tables do not show that."""
    for number, iteration in enumerate(_iterations(working), 1):
        if iteration.update is None:
            continue
        for cluster in iteration.update.step.relocated:
            members = ", ".join(iteration.update.means[cluster].members)
            refilled = words("working-refilled", cluster=cluster, members=members)
            yield words("key-in-iteration", n=number, what=refilled)


def _legend(working: Working, words: Words) -> Iterator[str]:
    """Explain the marks that the tables have."""
    rows = [row for iteration in _iterations(working) for row in iteration.assignment.rows]
    if any(row.switched for row in rows):
        yield words("key-switched")
    if any(row.tied for row in rows):
        yield words("key-tie")
