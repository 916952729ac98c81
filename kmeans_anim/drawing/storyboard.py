"""Several beats of one scene, as a grid on one page."""

import math
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from kmeans_anim.drawing import view_key
from kmeans_anim.drawing.chart import ChartPainter
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import LEADING, fit_line
from kmeans_anim.drawing.panes import paint_header
from kmeans_anim.drawing.paragraphs import fit_paragraphs
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.plot import Plot
from kmeans_anim.drawing.raster import Part, pane
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.errors import Advice
from kmeans_anim.story import narration
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.exhibit import Exhibit
from kmeans_anim.story.timeline import Beat, Caption, Moment, Timeline

# Lengths are for a frame of 1280 × 720. Smaller pictures than these cannot be read.
_SMALLEST_PLOT = 140
_SMALLEST_EXHIBIT = 210
_TEXT_SIZES = (12, 20)
_SUBTITLE_HEIGHT = 30
# The share of a cell's height that its plots get.
_PLOT_SHARE = 0.75
# In text sizes.
_HEADER_HEIGHT = 2.5
# Ticks, margins and the key, against a whole frame's.
_FURNITURE = 0.8
_MOST_LINES = 3


@dataclass(frozen=True, eq=False)
class Storyboard(Exhibit):
    timeline: Timeline
    beats: tuple[int, ...]

    def parts(self, scene: Scene, box: Box, moment: Moment) -> Iterator[Part]:
        return _parts(self, scene, box)


def storyboard(scene: Scene, chosen: Sequence[int]) -> Scene:
    """A scene of one beat, which shows as many of the `chosen` beats as can be read."""
    timeline, unit, room = scene.timeline, scene.unit, 2
    smallest = (_SMALLEST_PLOT if timeline.panels else _SMALLEST_EXHIBIT) * unit
    while room < len(chosen) and _grid(scene.frame, room + 1, timeline, unit)[0] >= smallest:
        room += 1
    shown, heading = _thinned(timeline, chosen, room), timeline.subtitle
    if len(shown) < len(chosen):
        heading += " · " + scene.words("storyboard-some", shown=len(shown), total=len(chosen))
        warnings.warn(
            f"The storyboard shows {len(shown)} of {len(chosen):,} steps, as more could not be "
            "read; without --storyboard each gets a page.",
            Advice,
            stacklevel=1,
        )
    rings = "rings" in scene.look.layers
    lines = tuple(" ".join(narration.sentences(timeline, index, rings)) for index in shown)
    notes = "\n".join(filter(None, (beat.notes for beat in timeline.beats)))
    beat = Beat((), Caption(heading, lines), exhibit=Storyboard(timeline, shown), notes=notes)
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


def _grid(area: Box, count: int, timeline: Timeline, unit: float) -> tuple[float, int, int]:
    """The largest side that a plot can have, with its grid's columns and its cell's."""
    panels = max(len(timeline.panels), 1)
    header = _HEADER_HEIGHT * _TEXT_SIZES[0] * unit * (panels > 1)
    stretch = math.sqrt(_shape(timeline.panels[0].bounds)) if timeline.panels else 1

    def side(columns: int, inner: int) -> float:
        rows = math.ceil(count / columns) * math.ceil(panels / inner)
        width, height = area.width / (columns * inner), area.height * _PLOT_SHARE / rows - header
        return min(width / stretch, height * stretch)

    shapes = [(c, inner) for c in range(1, count + 1) for inner in range(1, panels + 1)]
    columns, inner = max(shapes, key=lambda shape: side(*shape))
    return side(columns, inner), columns, inner


def _shape(bounds: Bounds) -> float:
    """The width over the height that suits a plot: from square to twice as wide."""
    width, height = (bounds.right - bounds.left) * bounds.y_per_x, bounds.top - bounds.bottom
    return 2.0 if width >= 2 * height else max(width / height, 1.0)


def _parts(board: Storyboard, scene: Scene, box: Box) -> Iterator[Part]:
    timeline, layers, count = board.timeline, scene.look.layers, len(board.beats)
    unit, theme, words = scene.unit, scene.theme, scene.words
    top, area = box.inset(8 * unit, 4 * unit, 8 * unit, 4 * unit).cut_top(_SUBTITLE_HEIGHT * unit)
    subtitle = fit_line(scene.timeline.beats[0].caption.heading, 17 * unit, top.width)
    yield pane(top, board, lambda pen: pen.text(*top.middle, *subtitle, theme.muted, "center"))
    if rows := view_key.key_rows(timeline.panels):
        area, key = area.cut_top(area.height - rows * view_key.ROW_HEIGHT * unit * _FURNITURE)
        yield pane(key, board, partial(view_key.paint_key, timeline.panels, key, theme, words))
    side, columns, inner = _grid(area, count, timeline, unit)
    size = float(np.clip(side / 15, *np.multiply(_TEXT_SIZES, unit)))
    cells = area.grid(columns, math.ceil(count / columns))
    for index, cell in zip(board.beats, cells, strict=False):
        if "captions" in layers:
            words_box, cell = cell.cut_top(min(cell.height * (1 - _PLOT_SHARE), 5 * size))
            heading = narration.heading(timeline, index)
            lines = timeline.beats[index].caption.body("rings" in layers)
            paint = partial(_paint_words, heading, lines, words_box, size, theme)
            yield pane(words_box, board, paint)
        yield from _pictures(scene, timeline, index, cell, inner, size)
    if "chart" in layers and timeline.charts and cells[count:]:
        last = max(reversed(timeline.beats), key=lambda beat: beat.reach)
        boxes = Box.around(cells[count:]).grid(1, len(timeline.charts))
        for chart, spare in zip(timeline.charts, boxes, strict=True):
            painter = ChartPainter(chart, None, spare, size / 24, theme, words)
            yield painter.part(last.reach, last.mark)


def _pictures(
    scene: Scene, timeline: Timeline, index: int, cell: Box, columns: int, size: float
) -> Iterator[Part]:
    beat, theme, words = timeline.beats[index], scene.theme, scene.words
    if beat.exhibit:
        bare = replace(scene.look, title="", hide=(*scene.look.hide, "captions", "chart"))
        yield from Scene(timeline, bare, cell).picture(Moment(index)).parts
        return
    boxes = cell.grid(columns, math.ceil(len(timeline.panels) / columns))
    for panel, shot, box in zip(timeline.panels, beat.shots, boxes, strict=False):
        if panel.title:
            header, box = box.cut_top(_HEADER_HEIGHT * size)
            yield pane(header, shot, partial(paint_header, panel, shot, None, header, theme, words))
        plot = Plot(panel, box, scene.unit * _FURNITURE, theme, words)
        yield plot.part(shot, 1.0, scene.look.layers)


def _paint_words(
    heading: str, lines: Sequence[str], box: Box, size: float, theme: Theme, pen: Pen
) -> None:
    """The heading, and as many of a short caption's last lines as fit: they hold the numbers."""
    head, body = box.inset(size * 0.4, size * 0.3, size * 0.4, 0).cut_top(size * LEADING)
    heading, heading_size = fit_line(heading, size, head.width, bold=True)
    pen.text(*head.middle, heading, heading_size, theme.ink, "center", bold=True)
    for first in range(len(lines) if len(lines) <= _MOST_LINES else 0):
        fitted = fit_paragraphs(lines[first:], size * 0.84, body.width, body.height, 0)
        if fitted.size >= size * 0.72:
            rows = (row for paragraph in fitted.paragraphs for row in paragraph)
            for number, row in enumerate(rows):
                y = body.top + (number + 0.5) * fitted.size * LEADING
                pen.text(body.middle[0], y, row, fitted.size, theme.ink, "center")
            return
