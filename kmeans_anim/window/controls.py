"""The bar under the picture: its buttons, its scrubber, and the messages shown in its place."""

from functools import partial
from typing import NamedTuple

import numpy as np

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import LEADING, width_of
from kmeans_anim.drawing.paragraphs import fit_paragraphs, paint_fitted
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.raster import Layer, Part, pane
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.story.words import Words

# An icon is a list of polygons in the square from -1 to 1.
_TRIANGLE = np.array([(-0.9, -1), (0.5, 0), (-0.9, 1)])
_END_BAR = np.array([(0.6, -1), (1, -1), (1, 1), (0.6, 1)])
_CHEVRON = np.array([(-0.3, -1), (0.7, 0), (-0.3, 1), (-0.6, 0.7), (0.1, 0), (-0.6, -0.7)])
_PAUSE_BAR = np.array([(0.25, -1), (0.85, -1), (0.85, 1), (0.25, 1)])
_MIRROR = (-1, 1)
_ICONS = {
    "first": [_TRIANGLE * _MIRROR, _END_BAR * _MIRROR],
    "back": [_CHEVRON * _MIRROR],
    "toggle": [np.array([(-0.7, -1), (1, 0), (-0.7, 1)])],
    "pause": [_PAUSE_BAR * _MIRROR, _PAUSE_BAR],
    "forward": [_CHEVRON],
    "last": [_TRIANGLE, _END_BAR],
}

# Widths, in font sizes.
_LABEL_PADDING = 1.5
_NARROWEST_BUTTON = 2.6
_SCRUBBER_ROOM = 8
# Font sizes, as shares of the bar's height.
_LABEL_SIZE = 0.4
_MESSAGE_SIZE = 0.58


class Readings(NamedTuple):
    """What the buttons show of the presentation."""

    playing: bool
    speed: float
    slide: int


class Controls:
    """Lays out and paints the bar. Each button is named after its action."""

    def __init__(self, box: Box, theme: Theme, words: Words, acts: int, has_slides: bool) -> None:
        self.box = box
        self._theme = theme
        self._words = words
        self._acts = acts
        self._labels = _longest_labels(words, has_slides)
        widths = {name: _button_width(label) for name, label in self._labels.items()}
        total = sum(widths.values())
        self._size = min(box.height * _LABEL_SIZE, box.width / (total + _SCRUBBER_ROOM))
        # The scrubber takes what is left, but for half a font size at each end of the bar.
        widths["scrubber"] += box.width / self._size - total - 1
        self.cells: dict[str, Box] = {}
        rest = box.inset(self._size / 2, 0, 0, 0)
        for name, width in widths.items():
            self.cells[name], rest = rest.cut_left(width * self._size)
        self._track = self.cells["scrubber"].inset(self._size, 0, self._size, 0)

    def name_at(self, x: float, y: float) -> str | None:
        """The button at this pixel, or "scrubber"."""
        for name, cell in self.cells.items():
            if name != "speed" and cell.contains(x, y):
                return name
        return None

    def share_at(self, x: float) -> float:
        """How far along the scrubber `x` is, from 0 to 1."""
        share = (x - self._track.left) / self._track.width
        return min(max(share, 0), 1)

    def part(self, readings: Readings, progress: float) -> Part:
        """The bar, with the scrubber's knob at `progress`."""
        key = (self._theme, self._words, readings)
        buttons = Layer(key, partial(self._paint_buttons, readings))
        cell = self.cells["scrubber"]
        scrubber = Layer(progress, partial(self._paint_scrubber, progress), lambda: [cell])
        return Part(self.box, [buttons, scrubber])

    def _paint_buttons(self, readings: Readings, pen: Pen) -> None:
        for name, cell in self.cells.items():
            if name == "speed":
                speed = f"{readings.speed:g}×".replace(".", self._words("decimal"))
                pen.text(*cell.middle, speed, self._size, self._theme.muted, "center")
            elif name == "contents":
                slide = self._words("slide", number=str(readings.slide))
                self._paint_button(pen, cell, name, slide)
            elif name == "toggle" and readings.playing:
                self._paint_button(pen, cell, "pause", "")
            elif name != "scrubber":
                self._paint_button(pen, cell, name, self._labels[name])

    def _paint_button(self, pen: Pen, cell: Box, icon: str, label: str) -> None:
        size = self._size
        gap = size * 0.15
        margin = cell.height / 2 - size
        pen.rounded(cell.inset(gap, margin, gap, margin), size * 0.4, self._theme.wash)
        pen.text(*cell.middle, label, size, self._theme.ink, "center")
        for polygon in _ICONS.get(icon, ()):
            pen.polygon(polygon * size * 0.45 + cell.middle, self._theme.ink)

    def _paint_scrubber(self, progress: float, pen: Pen) -> None:
        track = self._track
        theme = self._theme
        size = self._size
        pen = pen.within(self.cells["scrubber"])
        x = track.left + progress * track.width
        _, y = track.middle
        pen.lines([[(track.left, y), (track.right, y)]], theme.rule, size * 0.25)
        pen.lines([[(track.left, y), (x, y)]], theme.ink, size * 0.25)
        # A gap parts each act from the next, while there is room to see it.
        if track.width > self._acts * size * 0.5:
            gaps = np.linspace(track.left, track.right, self._acts + 1)[1:-1]
            strokes = [[(gap, y - size / 2), (gap, y + size / 2)] for gap in gaps]
            pen.lines(strokes, theme.background, size * 0.15, crisp=True)
        pen.disc(x, y, size * 0.5, theme.ink)


def _longest_labels(words: Words, has_slides: bool) -> dict[str, str]:
    """The bar's cells from left to right, each with the longest text that it has to hold."""
    labels = {
        "first": "",
        "back": "",
        "toggle": "",
        "forward": "",
        "last": "",
        "scrubber": "",
        "contents": words("slide", number="888"),
        "slower": "−",
        "speed": "0.25×",
        "faster": "+",
        "fewer": "k − 1",
        "more": "k + 1",
        "new": words("button-new"),
        "save": words("button-save"),
        "help": "?",
    }
    if not has_slides:
        del labels["contents"]
    return labels


def _button_width(label: str) -> float:
    return max(width_of(label, 1) + _LABEL_PADDING, _NARROWEST_BUTTON)


def message_part(message: str, bar: Box, theme: Theme) -> Part:
    """A message that fills the bar, in type large enough to read from a seat."""
    largest = bar.height * _MESSAGE_SIZE
    text = fit_paragraphs([message], largest, bar.width * 0.97, bar.height, 0)
    x, y = bar.middle
    top = y - len(text.paragraphs[0]) * LEADING * text.size / 2

    def paint(pen: Pen) -> None:
        pen.rectangle(bar, theme.ink)
        paint_fitted(pen, text, x, top, theme.background, 0, "center")

    return pane(bar, (message, theme), paint)
