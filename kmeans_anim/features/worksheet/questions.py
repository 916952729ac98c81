"""A student's page: the points, the task, and empty tables.

Nothing here looks past the start of the run. Even the number of tables depends only on the room.
"""

import math
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from kmeans_anim.clustering.fit import Fit
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import fit_line, width_of
from kmeans_anim.drawing.pen import Align, Pen
from kmeans_anim.features.worksheet.diagram import make_room, paint_diagram
from kmeans_anim.features.worksheet.printed import INK, THEME, Page, Painter, paint_paragraphs
from kmeans_anim.results.answer_key import axes_name
from kmeans_anim.story.shots import seed_steps
from kmeans_anim.story.words import Words
from kmeans_anim.story.working import Update, Working, workings

_TASK_HEIGHT = 212
_ANSWER_HEIGHT = 54
_GAP = 10
_SIZE = 8.5
_ENOUGH_TABLES = 6
# What handwriting needs: the height of a row, and the width of a number.
_LOWEST_ROW, _HIGHEST_ROW = 14.5, 24
_SHORT_NUMBER, _LONG_NUMBER = 28, 38
_LABEL_WIDTH = 27


def question_page(run: Fit, body: Box, largest: int | None, words: Words) -> Page:
    working = workings(run, words)
    task, rest = body.cut_top(_TASK_HEIGHT)
    tables, answer = rest.inset(0, _GAP, 0, 0).cut_top(rest.height - _GAP - _ANSWER_HEIGHT)
    cell, text = make_room(task, run.data.dimensions)
    page: list[Painter] = [
        partial(paint_paragraphs, text, _task(run, working, not largest, words), 9.5),
        partial(_paint_tables, tables, run, working, words),
        partial(_paint_answer, answer, run.k, words),
    ]
    if cell:
        page.append(partial(paint_diagram, cell, run, seed_steps(run)[-1], largest, words))
    return page


def start_text(working: Working, words: Words) -> str:
    first = working.parts[0]
    if isinstance(first, Update):
        groups = (
            words("sheet-group", cluster=cluster, members=", ".join(mean.members))
            for cluster, mean in enumerate(first.means)
        )
        return words("sheet-start-groups", groups=words("sheet-full-stop").join(groups))
    centers = []
    for cluster, place in enumerate(first.centers):
        terms = [words("working-center", cluster=cluster), place.text]
        if place in working.points:
            name = working.names[working.points.index(place)]
            terms.insert(1, name if name[0].isalpha() else f"{words('working-point')} {name}")
        text = " = ".join(terms)
        centers.append(text.replace(" ", "\N{NO-BREAK SPACE}") if len(text) < 40 else text)
    return words("sheet-start-centers", centers=", ".join(centers))


def _task(run: Fit, working: Working, given: bool, words: Words) -> list[str]:
    ringed = run.settings.centers and run.data.dimensions <= 2
    return [
        words("sheet-task", k=run.k),
        start_text(working, words) + (words("sheet-rings") if ringed else ""),
        *(words(f"sheet-{part}") for part in ("assign", "update", "repeat")),
        *([words("sheet-rules")] if given else []),
        words("sheet-tables"),
    ]


def _paint_tables(box: Box, run: Fit, working: Working, words: Words, pen: Pen) -> None:
    """Bands of tables, each band with the points down its left side."""
    rows = 2 + len(working.points) + run.k
    bands = max(1, min(2, int(box.height / (rows * _LOWEST_ROW + _GAP))))
    row_height = min(_HIGHEST_ROW, (box.height / bands - _GAP) / rows)
    names = [words("working-point"), *working.names]
    places = [axes_name(run, words), *map(str, working.points)]
    centers = [words("sheet-new-center", cluster=cluster) for cluster in range(run.k)]
    widths = [max(width_of(text, 1) for text in texts) for texts in (names, places, centers)]
    size = min(_SIZE, row_height * 0.75, box.width / 2 / (widths[0] + widths[1]))
    name_width, place_width, center_width = (width * size + 8 for width in widths)
    stub = max(name_width + place_width, center_width)
    number = _SHORT_NUMBER if (run.points == run.points.round()).all() else _LONG_NUMBER
    most = int((box.width - stub) / (run.k * number + _LABEL_WIDTH))
    across = max(1, min(most, math.ceil(_ENOUGH_TABLES / bands)))
    width = (box.width - stub) / across
    label = max(_LABEL_WIDTH, 0.9 * width / (run.k + 1))
    columns = [(width - label) / run.k] * run.k + [label]
    headings = [words("working-to", measure="d²", cluster=cluster) for cluster in range(run.k)]

    for band in range(bands):
        top = box.top + band * (rows * row_height + _GAP)
        grid = _Grid(pen, top, row_height, size)
        grid.frame(box.left, [name_width, stub - name_width], rows, run.k)
        for row, (name, place) in enumerate(zip(names, places, strict=True), 1):
            grid.write(box.left, name_width, row, name)
            grid.write(box.left + name_width, stub - name_width, row, place)
        for row, center in enumerate(centers, rows - run.k):
            grid.write(box.left, stub, row, center, "left")
        for table in range(across):
            left = box.left + stub + table * width
            grid.frame(left, columns, rows, run.k)
            grid.write(left, width, 0, words("iteration", n=band * across + table + 1), bold=True)
            for heading, column in zip([*headings, words("sheet-cluster")], columns, strict=True):
                grid.write(left, column, 1, heading)
                left += column


def _paint_answer(box: Box, k: int, words: Words, pen: Pen) -> None:
    grid = _Grid(pen, box.top, box.height / 3, _SIZE)
    stub = sse = 60
    width = (box.width - stub - sse) / k
    for row, key in enumerate(("sheet-answer", "sheet-points", "sheet-center")):
        grid.write(box.left, stub, row, words(key), "left", bold=not row)
    grid.frame(box.left, [stub], 3, 0)
    for cluster in range(k):
        left = box.left + stub + cluster * width
        grid.frame(left, [width], 3, 0)
        grid.write(left, width, 0, words("sheet-cluster-number", cluster=cluster))
    grid.outline(box.right - sse, box.right, 3)
    grid.write(box.right - sse, sse, 0, "SSE")


class _Grid:
    """Ruled rows of one height."""

    def __init__(self, pen: Pen, top: float, row_height: float, size: float) -> None:
        self._pen, self._top, self._height, self._size = pen, top, row_height, size

    def frame(self, left: float, widths: Sequence[float], rows: int, foot_rows: int) -> None:
        """Rule a table whose first row, and last `foot_rows`, run across all its columns."""
        edges = [*accumulate(widths, initial=left)]
        ys = [self._top + row * self._height for row in range(rows + 1)]
        level = [[(left, y), (edges[-1], y)] for y in ys[1:-1]]
        upright = [[(x, ys[1]), (x, ys[rows - foot_rows])] for x in edges[1:-1]]
        self._pen.lines([*level, *upright], THEME.grey, 0.4)
        if foot_rows:
            self._pen.lines([level[1], level[-foot_rows]], INK, 0.6)
        self.outline(left, edges[-1], rows)

    def outline(self, left: float, right: float, rows: int) -> None:
        top, bottom = self._top, self._top + rows * self._height
        corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        self._pen.lines([corners], INK, 0.8)

    def write(
        self,
        left: float,
        width: float,
        row: int,
        text: str,
        align: Align = "center",
        bold: bool = False,
    ) -> None:
        text, size = fit_line(text, self._size, width - 4, bold)
        x = left + (width / 2 if align == "center" else 3.5)
        self._pen.text(x, self._top + (row + 0.5) * self._height, text, size, INK, align, bold=bold)
