"""Several beats of one scene, as a grid on one page."""

import math
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np

from kmeans_anim.drawing import view_key
from kmeans_anim.drawing.chart import ChartPainter
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.header import paint_header
from kmeans_anim.drawing.lettering import LEADING, fit_line
from kmeans_anim.drawing.paragraphs import fit_paragraphs, paint_fitted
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
from kmeans_anim.story.words import dotted

# In units. Smaller pictures than these cannot be read.
_SMALLEST_PLOT = 140
_SMALLEST_EXHIBIT = 210
_SMALLEST_TEXT = 12
_LARGEST_TEXT = 20
_SUBTITLE_SIZE = 17
_SUBTITLE_HEIGHT = 30
# The share of a cell's height that its plots get.
_PLOT_SHARE = 0.75
# In font sizes.
_HEADER_HEIGHT = 2.5
_MOST_CAPTION_HEIGHT = 5
# The size of ticks, margins and the key, against those of a whole frame.
_SCALE = 0.8
# A longer caption is left out.
_MOST_LINES = 3


class _BoardGrid(NamedTuple):
    # The side of a square as large as each plot.
    plot_side: float
    # How many beats are in a row, and how many of a beat's panels.
    columns: int
    panel_columns: int


@dataclass(frozen=True, eq=False)
class Storyboard(Exhibit):
    """The `beats` of a `timeline`, each at rest under its caption."""

    timeline: Timeline
    beats: tuple[int, ...]
    subtitle: str

    def parts(self, scene: Scene, box: Box, moment: Moment) -> Iterator[Part]:
        unit = scene.unit
        area = box.inset(8 * unit, 4 * unit, 8 * unit, 4 * unit)
        top, area = area.cut_top(_SUBTITLE_HEIGHT * unit)
        yield pane(top, self, partial(self._paint_subtitle, scene, top))
        panels = self.timeline.panels
        key_height = view_key.key_height(panels)
        if key_height and "axes" in scene.look.layers:
            area, key = area.cut_bottom(key_height * unit * _SCALE)
            paint = partial(view_key.paint_key, panels, key, scene.theme, scene.words)
            yield pane(key, self, paint)

        count = len(self.beats)
        grid = _best_grid(area, count, self.timeline, unit)
        size = min(max(grid.plot_side / 15, _SMALLEST_TEXT * unit), _LARGEST_TEXT * unit)
        cells = area.grid(grid.columns, math.ceil(count / grid.columns))
        for index, cell in zip(self.beats, cells, strict=False):
            yield from self._beat_parts(scene, index, cell, grid.panel_columns, size)
        spare_cells = cells[count:]
        if spare_cells and self.timeline.charts and "chart" in scene.look.layers:
            yield from self._chart_parts(scene, Box.around(spare_cells), size)

    def _paint_subtitle(self, scene: Scene, box: Box, pen: Pen) -> None:
        text, size = fit_line(self.subtitle, _SUBTITLE_SIZE * scene.unit, box.width)
        pen.text(*box.middle, text, size, scene.theme.muted, "center")

    def _beat_parts(
        self, scene: Scene, index: int, cell: Box, panel_columns: int, size: float
    ) -> Iterator[Part]:
        beat = self.timeline.beats[index]
        layers = scene.look.layers
        if "captions" in layers:
            height = min(cell.height * (1 - _PLOT_SHARE), _MOST_CAPTION_HEIGHT * size)
            box, cell = cell.cut_top(height)
            heading = narration.heading(self.timeline, index)
            lines = beat.caption.body("rings" in layers)
            yield pane(box, self, partial(_paint_caption, heading, lines, box, size, scene.theme))
        if beat.exhibit:
            bare = replace(scene.look, title="", hide=(*scene.look.hide, "captions", "chart"))
            yield from Scene(self.timeline, bare, cell).picture(Moment(index)).parts
        else:
            yield from self._panel_parts(scene, beat, cell, panel_columns, size)

    def _panel_parts(
        self, scene: Scene, beat: Beat, cell: Box, columns: int, size: float
    ) -> Iterator[Part]:
        panels = self.timeline.panels
        layers = scene.look.layers
        theme = scene.theme
        boxes = cell.grid(columns, math.ceil(len(panels) / columns))
        for panel, shot, box in zip(panels, beat.shots, boxes, strict=False):
            if panel.title:
                header, box = box.cut_top(_HEADER_HEIGHT * size)
                paint = partial(paint_header, panel, shot, None, header, theme, scene.words)
                yield pane(header, shot, paint)
            plot = Plot(panel, box, scene.unit * _SCALE, theme, scene.words, axes="axes" in layers)
            yield plot.part(shot, 1.0, layers)

    def _chart_parts(self, scene: Scene, area: Box, size: float) -> Iterator[Part]:
        """The charts, with their curves complete."""
        last = max(reversed(self.timeline.beats), key=lambda beat: beat.charted_to)
        charts = self.timeline.charts
        for chart, box in zip(charts, area.grid(1, len(charts)), strict=True):
            painter = ChartPainter(chart, None, box, size / 24, scene.theme, scene.words)
            yield painter.part(last.charted_to, last.mark)


def storyboard(scene: Scene, chosen: Sequence[int]) -> Scene:
    """A scene of one beat, which shows as many of the `chosen` beats as can be read."""
    timeline = scene.timeline
    shown = _thinned(timeline, chosen, _most_that_fit(scene, len(chosen)))
    subtitle = timeline.subtitle
    if len(shown) < len(chosen):
        some = scene.words("storyboard-some", shown=len(shown), total=len(chosen))
        subtitle = dotted(subtitle, some)
        warnings.warn(
            f"The storyboard shows {len(shown)} of {len(chosen):,} steps, as more could not be "
            "read; without --storyboard each gets a page.",
            Advice,
            stacklevel=1,
        )
    if "code" in scene.look.layers:
        advice = "A storyboard has no room for the code; without --storyboard each page has it."
        warnings.warn(advice, Advice, stacklevel=1)
    rings = "rings" in scene.look.layers
    lines = tuple(" ".join(narration.sentences(timeline, index, rings)) for index in shown)
    notes = "\n".join(beat.notes for beat in timeline.beats if beat.notes)
    board = Storyboard(timeline, shown, subtitle)
    beat = Beat(shots=(), caption=Caption(subtitle, lines), exhibit=board, notes=notes)
    return Scene(Timeline(timeline.subtitle, panels=(), beats=(beat,), charts=()), scene.look)


def _most_that_fit(scene: Scene, wanted: int) -> int:
    smallest = _SMALLEST_PLOT if scene.timeline.panels else _SMALLEST_EXHIBIT
    count = 2
    while count < wanted:
        grid = _best_grid(scene.frame, count + 1, scene.timeline, scene.unit)
        if grid.plot_side < smallest * scene.unit:
            break
        count += 1
    return count


def _thinned(timeline: Timeline, chosen: Sequence[int], room: int) -> tuple[int, ...]:
    """The key beats first, and then others, evenly spread."""
    keys = [index for index in chosen if timeline.beats[index].is_key_step or index == chosen[-1]]
    others = sorted(set(chosen) - set(keys))
    kept: list[int] = []
    for group in (keys, others):
        count = min(len(group), room - len(kept))
        kept += [group[round(place)] for place in np.linspace(0, len(group) - 1, count)]
    return tuple(sorted(kept))


def _best_grid(area: Box, count: int, timeline: Timeline, unit: float) -> _BoardGrid:
    """The grid for `count` beats that gives the largest plots."""
    panels = max(len(timeline.panels), 1)
    header = _HEADER_HEIGHT * _SMALLEST_TEXT * unit if panels > 1 else 0
    stretch = math.sqrt(_suitable_shape(timeline.panels[0].bounds)) if timeline.panels else 1
    grids = []
    for columns, panel_columns in product(range(1, count + 1), range(1, panels + 1)):
        rows = math.ceil(count / columns) * math.ceil(panels / panel_columns)
        width = area.width / (columns * panel_columns)
        height = area.height * _PLOT_SHARE / rows - header
        grids.append(_BoardGrid(min(width / stretch, height * stretch), columns, panel_columns))
    return max(grids, key=lambda grid: grid.plot_side)


def _suitable_shape(bounds: Bounds) -> float:
    """The width over the height that suits a plot: from square to twice as wide."""
    width, height = bounds.extent * (bounds.y_per_x, 1)
    if width >= 2 * height:
        return 2.0
    return max(float(width / height), 1.0)


def _paint_caption(
    heading: str, lines: Sequence[str], box: Box, size: float, theme: Theme, pen: Pen
) -> None:
    """The heading, and as many of a short caption's last lines as fit: they hold the numbers."""
    head, body = box.inset(size * 0.4, size * 0.3, size * 0.4, 0).cut_top(size * LEADING)
    heading, heading_size = fit_line(heading, size, head.width, bold=True)
    pen.text(*head.middle, heading, heading_size, theme.ink, "center", bold=True)
    if len(lines) > _MOST_LINES:
        return
    for first in range(len(lines)):
        fitted = fit_paragraphs(lines[first:], size * 0.84, body.width, body.height, gap=0)
        if fitted.size >= size * 0.72:
            paint_fitted(pen, fitted, body.middle[0], body.top, theme.ink, gap=0, align="center")
            return
