"""A student's page: the points, the task, and empty tables.

Nothing here looks past the start of the run. Even the number of tables depends only on the room.
"""

from functools import partial
from typing import NamedTuple

from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.features.worksheet.diagram import make_room, paint_diagram
from kmeans_anim.features.worksheet.printed import PrintedPage, paint_paragraphs
from kmeans_anim.features.worksheet.tables import ANSWER_HEIGHT, GAP, IterationTables, paint_answer
from kmeans_anim.story.paper import WrittenPoint
from kmeans_anim.story.shots import seed_steps
from kmeans_anim.story.words import Words
from kmeans_anim.story.working import WorkedUpdate, Working

_TASK_HEIGHT = 212
# A shorter "center 0 = A = (1, 2)" is kept on one line.
_LONGEST_UNBROKEN = 40


class SheetLayout(NamedTuple):
    """Where the parts of a sheet are, and so those of its key."""

    # None for points of more than two columns.
    diagram: Box | None
    text: Box
    tables: Box
    answer: Box


def sheet_layout(body: Box, dimensions: int) -> SheetLayout:
    task, rest = body.cut_top(_TASK_HEIGHT)
    rest = rest.inset(0, GAP, 0, 0)
    tables, answer = rest.cut_top(rest.height - ANSWER_HEIGHT)
    diagram, text = make_room(task, dimensions)
    return SheetLayout(diagram, text, tables, answer)


def question_page(
    run: RecordedRun, working: Working, body: Box, largest: int | None, words: Words
) -> PrintedPage:
    """`largest` is the largest coordinate of made-up points, and None for given ones."""
    layout = sheet_layout(body, run.data.dimensions)
    task = _task(run, working, words, is_given=largest is None)
    page: PrintedPage = [partial(paint_paragraphs, layout.text, task)]
    tables = IterationTables(layout.tables, run, working, words)
    for band in range(tables.bands):
        top = layout.tables.top + band * tables.band_height
        page.append(partial(tables.paint_band, top, band * tables.across))
    page.append(partial(paint_answer, layout.answer, run.k, None, words))
    if layout.diagram:
        start = seed_steps(run)[-1]
        page.append(partial(paint_diagram, layout.diagram, run, start, largest, words))
    return page


def start_text(working: Working, words: Words) -> str:
    """Say which centers or groups the problem starts from."""
    first = working.parts[0]
    if isinstance(first, WorkedUpdate):
        groups = [
            words("sheet-group", cluster=cluster, members=", ".join(mean.members))
            for cluster, mean in enumerate(first.means)
        ]
        return words("sheet-start-groups", groups=words("sheet-full-stop").join(groups))
    centers = [
        _center_text(cluster, center, working, words)
        for cluster, center in enumerate(first.centers)
    ]
    return words("sheet-start-centers", centers=", ".join(centers))


def _center_text(cluster: int, center: WrittenPoint, working: Working, words: Words) -> str:
    terms = [words("working-center", cluster=cluster)]
    if center in working.points:
        name = working.names[working.points.index(center)]
        # "center 0 = 3 = (1, 2)" would read as an equation.
        terms.append(name if name[0].isalpha() else f"{words('working-point')} {name}")
    text = " = ".join([*terms, center.text])
    return text.replace(" ", "\N{NO-BREAK SPACE}") if len(text) < _LONGEST_UNBROKEN else text


def _task(run: RecordedRun, working: Working, words: Words, is_given: bool) -> list[str]:
    start = start_text(working, words)
    if run.settings.centers and run.data.dimensions <= 2:
        start += words("sheet-rings")
    paragraphs = [words("sheet-task", k=run.k), start]
    if working.weights:
        paragraphs.append(words("sheet-weights"))
    paragraphs += [words("sheet-assign"), words("sheet-update"), words("sheet-repeat")]
    # A made-up problem has no tie and no empty cluster.
    if is_given:
        paragraphs.append(words("sheet-rules"))
    return [*paragraphs, words("sheet-tables")]
