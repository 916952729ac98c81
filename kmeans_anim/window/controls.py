"""The window's own furniture: the buttons and the scrubber, messages, and the page of keys."""

from functools import partial
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import LEADING, width_of
from kmeans_anim.drawing.paragraphs import fit_paragraphs
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.raster import Layer, Part, pane
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.story.words import Words

_BAR = [(0.6, -1), (1, -1), (1, 1), (0.6, 1)]
_LAST = [[(-0.9, -1), (0.5, 0), (-0.9, 1)], _BAR]
_FORWARD = [[(-0.3, -1), (0.7, 0), (-0.3, 1), (-0.6, 0.7), (0.1, 0), (-0.6, -0.7)]]
_PAUSE = [[(x - 0.3, -1), (x + 0.3, -1), (x + 0.3, 1), (x - 0.3, 1)] for x in (-0.55, 0.55)]
_ICONS = {
    "first": [np.multiply(polygon, (-1, 1)) for polygon in _LAST],
    "back": [np.multiply(polygon, (-1, 1)) for polygon in _FORWARD],
    "toggle": [np.array([(-0.7, -1), (1, 0), (-0.7, 1)])],
    "pause": [np.array(polygon) for polygon in _PAUSE],
    "forward": [np.array(polygon) for polygon in _FORWARD],
    "last": [np.array(polygon) for polygon in _LAST],
}
_TRANSPORT = ("first", "back", "toggle", "forward", "last")
_ROW_HEIGHT = 1.5
# Each group is its heading, then its keys with their meanings.
HelpGroups = list[list[list[str]]]


class Status(NamedTuple):
    playing: bool
    speed: float
    position: float
    # Which act is on, from 0.
    act: int


class Controls:
    def __init__(self, box: Box, theme: Theme, words: Words, acts: int) -> None:
        self._box, self._theme, self._words, self._acts = box, theme, words, acts
        self._labels = {
            **dict.fromkeys(_TRANSPORT, ""),
            "scrubber": "",
            **({"count": f"{acts} / {acts}"} if acts > 1 else {}),
            "slower": "−",
            "speed": "0.25×",
            "faster": "+",
            "fewer": "k − 1",
            "more": "k + 1",
            "new": words("button-new"),
            "save": words("button-save"),
            "help": "?",
        }
        # Widths are in font sizes; the scrubber takes what is left, and never under eight.
        widths = {name: max(width_of(text, 1) + 1.5, 2.6) for name, text in self._labels.items()}
        self._size = min(box.height * 0.4, box.width / (sum(widths.values()) + 8))
        widths["scrubber"] += box.width / self._size - sum(widths.values()) - 1
        self._cells: dict[str, Box] = {}
        rest = box.inset(self._size / 2, 0, 0, 0)
        for name, width in widths.items():
            self._cells[name], rest = rest.cut_left(width * self._size)
        self._track = self._cells["scrubber"].inset(self._size, 0, self._size, 0)

    def hit(self, x: float, y: float) -> str | None:
        return next((name for name, cell in self._cells.items() if cell.contains(x, y)), None)

    def share_at(self, x: float) -> float:
        return min(max((x - self._track.left) / self._track.width, 0), 1)

    def part(self, status: Status) -> Part:
        playing, speed, position, act = status
        readings = {
            "speed": f"{speed:g}×".replace(".", self._words("decimal")),
            "count": f"{act + 1} / {self._acts}",
        }
        style = (self._theme, self._words)
        buttons = Layer((style, playing, readings), partial(self._paint_buttons, playing, readings))
        cell = self._cells["scrubber"]
        scrubber = Layer(position, partial(self._paint_scrubber, position), lambda: [cell])
        return Part(self._box, [buttons, scrubber])

    def _paint_buttons(self, playing: bool, readings: dict[str, str], pen: Pen) -> None:
        theme, size = self._theme, self._size
        for name, cell in self._cells.items():
            if name in readings:
                pen.text(*cell.middle, readings[name], size, theme.muted, "center")
            elif name != "scrubber":
                gap, margin = size * 0.15, cell.height / 2 - size
                pen.rounded(cell.inset(gap, margin, gap, margin), size * 0.4, theme.wash)
                pen.text(*cell.middle, self._labels[name], size, theme.ink, "center")
                for polygon in _ICONS.get("pause" if name == "toggle" and playing else name, ()):
                    pen.polygon(polygon * size * 0.45 + cell.middle, theme.ink)

    def _paint_scrubber(self, position: float, pen: Pen) -> None:
        track, theme, size = self._track, self._theme, self._size
        pen, y = pen.within(self._cells["scrubber"]), track.middle[1]
        x = track.left + position * track.width
        pen.lines([[(track.left, y), (track.right, y)]], theme.rule, size * 0.25)
        pen.lines([[(track.left, y), (x, y)]], theme.ink, size * 0.25)
        # A gap parts each act from the next, while there is room to see it.
        if track.width > self._acts * size * 0.5:
            gaps = np.linspace(track.left, track.right, self._acts + 1)[1:-1]
            strokes = [[(gap, y - size / 2), (gap, y + size / 2)] for gap in gaps]
            pen.lines(strokes, theme.background, size * 0.15, crisp=True)
        pen.disc(x, y, size * 0.5, theme.ink)


def message_part(message: str, stage: Box, unit: float, theme: Theme) -> Part:
    """A plate at the foot of the picture, large enough to read from a seat."""
    size, (lines,) = fit_paragraphs([message], 22 * unit, stage.width * 0.85, stage.height / 3, 0)
    width = max(width_of(line, size) for line in lines) + 1.6 * size
    height, side = (len(lines) * LEADING + 0.6) * size, (stage.width - width) / 2
    plate = stage.inset(side, stage.height - height - size / 2, side, size / 2)
    halo = plate.inset(*[-size / 5] * 4)

    def paint(pen: Pen) -> None:
        pen.rounded(halo, size * 0.6, theme.background)
        pen.rounded(plate, size * 0.45, theme.ink)
        for index, line in enumerate(lines):
            y = plate.top + (0.3 + (index + 0.5) * LEADING) * size
            pen.text(plate.middle[0], y, line, size, theme.background, "center")

    return pane(halo, message, paint)


def paint_help(box: Box, theme: Theme, words: Words, pen: Pen) -> None:
    """The groups of keys, in as many columns as give the largest type."""
    groups = words.phrases["help"]
    arrangements = ([groups], [groups[:2], groups[2:]])
    size, columns = max(((_help_size(each, box), each) for each in arrangements), key=itemgetter(0))
    widths = [_help_widths(column) for column in columns]
    left = box.middle[0] - sum(map(sum, widths)) * size / 2
    top = box.middle[1] - (max(map(_help_rows, columns)) - 0.6) * _ROW_HEIGHT * size / 2
    for column, (keys, meanings) in zip(columns, widths, strict=True):
        x, y = left + keys * size, top
        for (heading,), *entries in column:
            pen.text(x, y + size * 0.5, heading, size * 1.15, theme.colour(0), bold=True)
            for key, meaning in entries:
                y += _ROW_HEIGHT * size
                pen.text(x - size, y + size * 0.5, key, size, theme.ink, "right", bold=True)
                pen.text(x, y + size * 0.5, meaning, size, theme.ink)
            y += 1.5 * _ROW_HEIGHT * size
        left += (keys + meanings) * size


def _help_size(columns: list[HelpGroups], box: Box) -> float:
    width = sum(sum(_help_widths(column)) for column in columns) + 1
    return min(box.width / width, box.height / (max(map(_help_rows, columns)) + 1) / _ROW_HEIGHT)


def _help_rows(column: HelpGroups) -> float:
    return sum(len(group) + 0.5 for group in column)


def _help_widths(column: HelpGroups) -> tuple[float, float]:
    """Of the keys and of their meanings, in font sizes."""
    entries = [entry for group in column for entry in group[1:]]
    keys = max(width_of(key, 1, bold=True) for key, _ in entries)
    return keys + 1.5, max(width_of(meaning, 1) for _, meaning in entries) + 1.5
