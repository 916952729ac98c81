"""Draws a slide of text."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import LEADING
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.raster import Part, pane
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.drawing.theme import Colour, Theme, shape
from kmeans_anim.features.lecture.formula import typeset
from kmeans_anim.features.lecture.slide_layout import GAP, INDENT, Text, advance, lay_out
from kmeans_anim.features.lecture.slide_text import SlideText
from kmeans_anim.story.exhibit import Exhibit
from kmeans_anim.story.timeline import Moment

if TYPE_CHECKING:
    from kmeans_anim.export.frames import Frame
    from kmeans_anim.export.slide_master import Deck

# The middles of the emblem's three clusters, in a square of side 1.
_EMBLEM = ((-0.2, -0.27), (0.26, 0.0), (-0.14, 0.3))


@dataclass(frozen=True)
class TextSlide(Exhibit):
    text: SlideText

    def parts(self, scene: Scene, box: Box, moment: Moment) -> list[Part]:
        return [pane(box, self, partial(_paint, self.text, box, scene.unit, scene.theme))]

    def add_editable_slide(self, deck: "Deck", frame: "Frame") -> Any:
        # python-pptx loads only for a deck.
        from kmeans_anim.features.lecture.editable_slide import add_text_slide

        return add_text_slide(deck, self.text, frame)


def _paint(slide: SlideText, box: Box, unit: float, theme: Theme, pen: Pen) -> None:
    layout, accent = lay_out(slide, box, unit), theme.colour(0)
    _paint_text(layout.heading, theme.ink, theme.ink, pen)
    pen.rectangle(layout.areas.rule, accent)
    for block in layout.body:
        if isinstance(block, Text):
            _paint_text(block, theme.ink, accent, pen)
        else:
            path = typeset(block.formula.text).path
            pen.disc(*block.box.middle, block.size, theme.ink, outline=path)
    if layout.areas.emblem:
        _paint_emblem(layout.areas.emblem, theme, pen)


def _paint_text(text: Text, ink: Colour, accent: Colour, pen: Pen) -> None:
    size = text.size
    y = text.box.top + size * LEADING / 2
    for paragraph, lines in text.paragraphs:
        left = text.box.left + paragraph.depth * INDENT * size
        pen.text(left - 0.4 * size, y, paragraph.marker, size, accent, "right")
        for line in lines:
            x = left
            for span in line:
                pen.text(x, y, span.text, size, accent if span.strong else ink, bold=span.strong)
                x += advance(span) * size
            y += size * LEADING
        y += size * GAP


def _paint_emblem(box: Box, theme: Theme, pen: Pen) -> None:
    """Three clusters, each point tied to its mean."""
    side, rng = min(box.width, box.height), np.random.default_rng(3)
    for style, middle in enumerate(_EMBLEM):
        angles = np.linspace(0, 2 * np.pi, 22, endpoint=False) + rng.uniform(0, 0.2, 22)
        offsets = np.column_stack([np.cos(angles), np.sin(angles)])
        points = box.middle + side * (middle + offsets * rng.uniform(0.07, 0.22, (22, 1)))
        (x, y), colour = points.mean(axis=0), theme.colour(style)
        pen.lines([[point, (x, y)] for point in points], theme.rule, side / 300)
        pen.markers(points, shape(style), side / 62, colour)
        pen.disc(x, y, side / 28, colour, theme.ink, side / 160)
