"""The row of buttons and the scrubber under the picture."""

from functools import partial
from typing import NamedTuple

import numpy as np

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import fit_line, width_of
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.raster import Layer, Part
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


class Status(NamedTuple):
    playing: bool
    speed: float
    share: float
    message: str


class Controls:
    def __init__(self, box: Box, theme: Theme, words: Words) -> None:
        self.box, self._theme, self._words = box, theme, words
        self._labels = {
            **dict.fromkeys(_TRANSPORT, ""),
            "scrubber": "",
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
        playing, speed, share, message = status
        buttons = Layer((playing, speed), partial(self._paint_buttons, playing, speed))
        scrubber = Layer((share, message), partial(self._paint_scrubber, share, message))
        return Part(self.box, [buttons, scrubber])

    def _paint_buttons(self, playing: bool, speed: float, pen: Pen) -> None:
        theme, size = self._theme, self._size
        for name, cell in self._cells.items():
            if name == "speed":
                text = f"{speed:g}×".replace(".", self._words("decimal"))
                pen.text(*cell.middle, text, size, theme.muted, "center")
            elif name != "scrubber":
                gap, margin = size * 0.15, cell.height / 2 - size
                pen.rounded(cell.inset(gap, margin, gap, margin), size * 0.4, theme.wash)
                pen.text(*cell.middle, self._labels[name], size, theme.ink, "center")
                for polygon in _ICONS.get("pause" if name == "toggle" and playing else name, ()):
                    pen.polygon(polygon * size * 0.45 + cell.middle, theme.ink)

    def _paint_scrubber(self, share: float, message: str, pen: Pen) -> None:
        track, theme, size = self._track, self._theme, self._size
        y, x = track.middle[1], track.left + share * track.width
        if message:
            pen.text(*track.middle, *fit_line(message, size, track.width), theme.ink, "center")
            return
        pen.lines([[(track.left, y), (track.right, y)]], theme.rule, size * 0.25)
        pen.lines([[(track.left, y), (x, y)]], theme.ink, size * 0.25)
        pen.disc(x, y, size * 0.5, theme.ink)
