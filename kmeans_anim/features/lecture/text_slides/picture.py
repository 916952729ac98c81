"""Draws a slide of text."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import LEADING, advance
from kmeans_anim.drawing.panes import paint_title
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.raster import Part, pane
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.drawing.slide_areas import HEADING_HEIGHT, HEADING_SIZE
from kmeans_anim.drawing.theme import Colour, Theme, shape
from kmeans_anim.features.lecture.text_slides.content import Formula, SlideText
from kmeans_anim.features.lecture.text_slides.direction import in_visual_order
from kmeans_anim.features.lecture.text_slides.formula import typeset
from kmeans_anim.features.lecture.text_slides.layout import (
    CODE_PADDING,
    INDENT,
    PlacedCode,
    PlacedFormula,
    PlacedText,
    lay_out,
)
from kmeans_anim.story.exhibit import Exhibit
from kmeans_anim.story.timeline import Moment

if TYPE_CHECKING:
    from kmeans_anim.export.frames import Frame
    from kmeans_anim.export.slide_master import Deck

# In font sizes.
_MARKER_GAP = 0.4
_CODE_CORNER = 0.3
# The middles of the emblem's three clusters, in a square of side 1.
_EMBLEM_CLUSTERS = ((-0.2, -0.27), (0.26, 0.0), (-0.14, 0.3))
_POINTS_IN_A_CLUSTER = 22


@dataclass(frozen=True)
class TextSlide(Exhibit):
    """The picture of a slide of text."""

    text: SlideText

    def cluster_styles(self) -> Iterable[int]:
        return range(len(_EMBLEM_CLUSTERS))

    def parts(self, scene: Scene, box: Box, moment: Moment) -> list[Part]:
        return [pane(box, self, partial(_paint, self.text, box, scene.unit, scene.theme))]

    def formulas(self) -> tuple[str, ...]:
        return tuple(block.text for block in self.text.body if isinstance(block, Formula))

    def add_editable_slide(self, deck: "Deck", frame: "Frame") -> Any:
        # python-pptx loads only for a deck.
        from kmeans_anim.features.lecture.text_slides.editable import add_text_slide

        return add_text_slide(deck, self.text, frame)


def _paint(slide: SlideText, box: Box, unit: float, theme: Theme, pen: Pen) -> None:
    layout = lay_out(slide, box, unit)
    accent = theme.accent
    if layout.rule:
        _paint_text(layout.heading, theme.ink, theme.ink, pen)
        pen.rectangle(layout.rule, accent)
    else:
        _paint_heading(layout.heading, unit, theme, pen)
    for block in layout.body:
        if isinstance(block, PlacedFormula):
            path = typeset(block.formula.text).path
            pen.disc(*block.box.middle, block.size, theme.ink, outline=path)
        elif isinstance(block, PlacedCode):
            _paint_code(block, theme, pen)
        else:
            _paint_text(block, theme.ink, accent, pen)
    if layout.emblem:
        _paint_emblem(layout.emblem, theme, pen)


def _paint_heading(heading: PlacedText, unit: float, theme: Theme, pen: Pen) -> None:
    """Each line is painted as a scene's title, so that the two cannot differ."""
    band, _ = heading.box.cut_top(HEADING_HEIGHT * unit)
    for line in heading.paragraphs[0].lines:
        paint_title("".join(span.text for span in line), band, unit, theme, pen)
        band = band.moved(0, round(LEADING * HEADING_SIZE * unit))


def _paint_text(text: PlacedText, ink: Colour, accent: Colour, pen: Pen) -> None:
    size = text.size
    y = text.box.top + size * LEADING / 2
    for paragraph, lines in text.paragraphs:
        left = text.box.left + paragraph.depth * INDENT * size
        pen.text(left - _MARKER_GAP * size, y, paragraph.marker, size, accent, "right")
        for line in lines:
            x = left
            for span in in_visual_order(line):
                pen.text(x, y, span.text, size, accent if span.bold else ink, bold=span.bold)
                x += advance(span.text, span.bold) * size
            y += size * LEADING
        y += size * text.gap


def _paint_code(placed: PlacedCode, theme: Theme, pen: Pen) -> None:
    size = placed.size
    pen.rounded(placed.box, _CODE_CORNER * size, theme.wash)
    left = placed.box.left + CODE_PADDING * size
    y = placed.box.top + (CODE_PADDING + LEADING / 2) * size
    for line in placed.code.lines:
        pen.text(left, y, line, size, theme.ink, mono=True)
        y += size * LEADING


def _paint_emblem(box: Box, theme: Theme, pen: Pen) -> None:
    """Three clusters, each point tied to its mean."""
    side = min(box.width, box.height)
    rng = np.random.default_rng(3)
    for style, middle in enumerate(_EMBLEM_CLUSTERS):
        angles = np.linspace(0, 2 * np.pi, _POINTS_IN_A_CLUSTER, endpoint=False)
        angles += rng.uniform(0, 0.2, _POINTS_IN_A_CLUSTER)
        directions = np.column_stack([np.cos(angles), np.sin(angles)])
        distances = rng.uniform(0.07, 0.22, (_POINTS_IN_A_CLUSTER, 1))
        points = box.middle + side * (middle + directions * distances)
        x, y = points.mean(axis=0)
        colour = theme.colour(style)
        pen.lines([[point, (x, y)] for point in points], theme.rule, side / 300)
        pen.markers(points, shape(style), side / 62, colour)
        pen.disc(x, y, side / 28, colour, theme.ink, side / 160)
