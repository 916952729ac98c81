"""Several beats of one scene, as a grid on one page."""

import math
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import LEADING, fit_line, fit_paragraphs
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.plot import Plot
from kmeans_anim.drawing.raster import Part, pane
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.errors import Advice
from kmeans_anim.story import narration
from kmeans_anim.story.timeline import Beat, Caption, Exhibit, Moment, Timeline

# Lengths are for a frame of 1280 × 720. A smaller plot than this cannot be read.
_SMALLEST_PLOT = 124
_TEXT_SIZES = (12, 20)
_SUBTITLE_HEIGHT = 30
# The share of a cell's height that its plots get.
_PLOT_SHARE = 0.75


@dataclass(frozen=True, eq=False)
class Storyboard(Exhibit):
    painter = "storyboard"

    timeline: Timeline
    beats: tuple[int, ...]


def storyboard(scene: Scene, chosen: Sequence[int]) -> Scene:
    """A scene of one beat, which shows as many of the `chosen` beats as can be read."""
    timeline, room = scene.timeline, 2
    while room < len(chosen) and _grid(scene.frame, room + 1, timeline)[0] >= (
        _SMALLEST_PLOT * scene.unit
    ):
        room += 1
    shown = _thinned(timeline, chosen, room)
    if len(shown) < len(chosen):
        warnings.warn(
            f"The storyboard shows {len(shown)} of {len(chosen):,} steps, as more could not be "
            "read; without --storyboard each gets a page.",
            Advice,
            stacklevel=1,
        )
    rings = "rings" in scene.look.layers
    lines = tuple(" ".join(narration.sentences(timeline, index, rings)) for index in shown)
    notes = "\n".join(filter(None, (beat.notes for beat in timeline.beats)))
    beat = Beat(
        (), Caption(timeline.subtitle, lines), exhibit=Storyboard(timeline, shown), notes=notes
    )
    return Scene(Timeline(timeline.subtitle, (), (beat,), ()), scene.look)


def _thinned(timeline: Timeline, chosen: Sequence[int], room: int) -> tuple[int, ...]:
    """The key beats first, and then others, evenly spread."""
    keys = [index for index in chosen if timeline.beats[index].key or index == chosen[-1]]
    others = sorted(set(chosen) - set(keys))
    kept: list[int] = []
    for group in (keys, others):
        count = min(len(group), room - len(kept))
        kept += [group[round(place)] for place in np.linspace(0, len(group) - 1, count)]
    return tuple(sorted(kept))


def _grid(area: Box, count: int, timeline: Timeline) -> tuple[float, int, int]:
    """The largest side that a plot can have, with its grid's columns and its cell's."""
    panels = max(len(timeline.panels), 1)

    def side(columns: int, inner: int) -> float:
        rows = math.ceil(count / columns) * math.ceil(panels / inner)
        return min(area.width / (columns * inner), area.height * _PLOT_SHARE / rows)

    shapes = [(c, inner) for c in range(1, count + 1) for inner in range(1, panels + 1)]
    columns, inner = max(shapes, key=lambda shape: side(*shape))
    return side(columns, inner), columns, inner


def parts(board: Storyboard, scene: Scene, box: Box, moment: Moment) -> Iterator[Part]:
    unit, theme, timeline = scene.unit, scene.theme, board.timeline
    top, area = box.inset(8 * unit, 4 * unit, 8 * unit, 4 * unit).cut_top(_SUBTITLE_HEIGHT * unit)
    yield _label(top, timeline.subtitle, 17 * unit, theme)
    side, columns, inner = _grid(area, len(board.beats), timeline)
    size = float(np.clip(side / 15, *np.multiply(_TEXT_SIZES, unit)))
    cells = area.grid(columns, math.ceil(len(board.beats) / columns))
    for index, cell in zip(board.beats, cells, strict=False):
        if "captions" in scene.look.layers:
            words_box, cell = cell.cut_top(min(cell.height * (1 - _PLOT_SHARE), 6 * size))
            heading = narration.heading(timeline, index)
            lines = timeline.beats[index].caption.body("rings" in scene.look.layers)
            paint = partial(_paint_words, heading, lines, words_box, size, theme)
            yield pane(words_box, (heading, lines), paint)
        yield from _pictures(scene, timeline, index, cell, inner, size)


def _pictures(
    scene: Scene, timeline: Timeline, index: int, cell: Box, columns: int, size: float
) -> Iterator[Part]:
    beat = timeline.beats[index]
    if beat.exhibit:
        bare = replace(scene.look, title="", hide=(*scene.look.hide, "captions", "chart"))
        yield from Scene(timeline, bare, cell).picture(Moment(index)).parts
        return
    boxes = cell.grid(columns, math.ceil(len(timeline.panels) / columns))
    for panel, shot, box in zip(timeline.panels, beat.shots, boxes, strict=False):
        for text in (panel.title, shot.status) if panel.title else ():
            header, box = box.cut_top(1.15 * size)
            yield _label(header, text, 0.9 * size, scene.theme)
        plot = Plot(panel, box, scene.unit, scene.theme, scene.words)
        yield plot.part(shot, 1.0, scene.look.layers)


def _label(box: Box, text: str, size: float, theme: Theme) -> Part:
    line, size = fit_line(text, size, box.width - size)
    return pane(box, text, lambda pen: pen.text(*box.middle, line, size, theme.muted, "center"))


def _paint_words(
    heading: str, lines: Sequence[str], box: Box, size: float, theme: Theme, pen: Pen
) -> None:
    """The heading, and as many of the last lines as fit: they hold the numbers."""
    head, body = box.inset(size * 0.4, size * 0.3, size * 0.4, 0).cut_top(size * LEADING)
    pen.text(
        *head.middle, *fit_line(heading, size, head.width, True), theme.ink, "center", bold=True
    )
    for first in range(len(lines)):
        fitted = fit_paragraphs(lines[first:], size * 0.95, body.width, body.height, 0)
        if fitted.size >= size * 0.75:
            rows = (row for paragraph in fitted.paragraphs for row in paragraph)
            for number, row in enumerate(rows):
                y = body.top + (number + 0.5) * fitted.size * LEADING
                pen.text(body.middle[0], y, row, fitted.size, theme.ink, "center")
            return
