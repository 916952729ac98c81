"""A page of a lecturer's PDF as a slide: its heading, its text and its picture."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.raster import Part, pane
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.features.lecture.marker import HYPHEN_BREAK, marker_spans
from kmeans_anim.features.lecture.pdf.file import PdfFile
from kmeans_anim.features.lecture.pdf.text import TextLine
from kmeans_anim.features.lecture.text_slides.slide import reading_seconds
from kmeans_anim.options import Look
from kmeans_anim.results.subject import Subject
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.exhibit import Exhibit
from kmeans_anim.story.timeline import Caption, Moment, Timeline, still_timeline
from kmeans_anim.text import printable

# A heading stands above this share of the page. On a title slide it is near the middle.
_LOWEST_HEADING = 0.65
# As a share of the page's height. A theme's navigation and footer are smaller.
_SMALLEST_HEADING = 0.025
# Lines of one heading differ in size by no more than this share.
_SAME_SIZE = 0.95
# A heading's next line begins within this many times its size below the one before.
_WIDEST_LEADING = 1.6
# More lines than this are a paragraph.
_MOST_HEADING_LINES = 3
_TWO_LETTERS = re.compile(r"[^\W\d].*[^\W\d]")
# A formula's letters come in shorter runs than this, even with their subscripts.
_LONG_WORD = re.compile(r"[^\W\d]{4}")
_MATHS_SIGN = re.compile("[\u2200-\u22ff]")
# A page whose shape is within this share of the frame's fills it, with no hairline beside it.
_SAME_SHAPE = 0.995
_BARS = (0, 0, 0)
# A video shows all the pages in this time at most, so that a long PDF keeps within its limit.
_SECONDS_FOR_ALL_PAGES = 720


@dataclass(frozen=True)
class PdfPage(Subject, Exhibit):
    """It holds no pixels: they are drawn anew for each size, and so are always sharp."""

    file: PdfFile
    # From 0.
    index: int

    def timeline(self, look: Look, bounds: Bounds | None = None) -> Timeline:
        lines = self.file.lines(self.index)
        heading = heading_of(lines)
        said = [_readable(line.text) for line in lines]
        seconds = min(reading_seconds(said), _SECONDS_FOR_ALL_PAGES / len(self.file.sizes))
        rest = _run_together(line for line in said if line != heading)
        return still_timeline(self, Caption(heading, rest), seconds)

    def cluster_styles(self) -> Iterable[int]:
        return ()

    def parts(self, scene: Scene, box: Box, moment: Moment) -> list[Part]:
        return [pane(box, self, partial(self._paint, box))]

    def photograph_box(self, scene: Scene) -> Box:
        return scene.frame

    def has_extracted_text(self) -> bool:
        return True

    def _paint(self, box: Box, pen: Pen) -> None:
        place = _fitted(self.file.sizes[self.index], box)
        if place != box:
            pen.rectangle(box, _BARS)
        scale = pen.image_scale
        pixels = self.file.pixels(self.index, place.width * scale, place.height * scale)
        pen.image(place, np.ascontiguousarray(pixels[::-1]))

    def __repr__(self) -> str:
        return f"PdfPage({self.index + 1})"


def _fitted(size: tuple[float, float], box: Box) -> Box:
    """The largest box of this shape in the middle of `box`."""
    width, height = size
    scales = box.width / width, box.height / height
    if min(scales) >= _SAME_SHAPE * max(scales):
        return box
    side = (box.width - width * min(scales)) / 2
    end = (box.height - height * min(scales)) / 2
    return box.inset(side, end, side, end)


def text_of(lines: list[TextLine]) -> str:
    return "\n".join(line.text for line in lines)


def heading_of(lines: list[TextLine]) -> str:
    """The largest words in the upper part of a page, leaving out any marker."""
    candidates = [line for line in _without_markers(lines) if _may_be_heading(line)]
    if not candidates:
        return ""
    largest = max(line.size for line in candidates)
    large = [line for line in candidates if line.size >= _SAME_SIZE * largest]
    first, *others = sorted(large, key=lambda line: line.depth)
    heading = [first]
    # Where all is in one size, the second line is the body's.
    if any(_SMALLEST_HEADING <= line.size < _SAME_SIZE * largest for line in lines):
        for line in others:
            if line.depth - heading[-1].depth < _WIDEST_LEADING * first.size:
                heading.append(line)
    if len(heading) > _MOST_HEADING_LINES:
        return _readable(first.text)
    return _readable(" ".join(line.text for line in heading))


def _may_be_heading(line: TextLine) -> bool:
    """Not a bullet, and not a bare formula: either may be larger than any heading."""
    if _MATHS_SIGN.search(line.text) and not _LONG_WORD.search(line.text):
        return False
    if line.depth >= _LOWEST_HEADING or line.size < _SMALLEST_HEADING:
        return False
    return bool(_TWO_LETTERS.search(line.text))


def _without_markers(lines: list[TextLine]) -> list[TextLine]:
    marked = {index for span in marker_spans(text_of(lines)) for index in span}
    kept = []
    start = 0
    for line in lines:
        characters = [each for index, each in enumerate(line.text, start) if index not in marked]
        kept.append(line._replace(text="".join(characters)))
        start += len(line.text) + 1
    return kept


def _run_together(lines: Iterable[str]) -> tuple[str, ...]:
    """Join the lines of each sentence, so that a search finds words on either side of a break."""
    joined: list[str] = []
    for line in lines:
        if joined and line[:1].islower():
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return tuple(joined)


def _readable(text: str) -> str:
    words = text.replace(HYPHEN_BREAK, "-").split()
    # A font with no table of its letters gives control characters for some.
    return printable("".join(filter(str.isprintable, " ".join(words))))
