"""The page that lists the keys. Lengths here are in font sizes, unless they say otherwise."""

from functools import partial
from typing import Any, NamedTuple

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import width_of
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.raster import Part, pane
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.story.words import Words

_ROW_HEIGHT = 1.5
_GAP_BETWEEN_GROUPS = 0.75
_PADDING = 1.5
_HEADING_SIZE = 1.15


class KeyGroup(NamedTuple):
    heading: str
    # Each key with its meaning.
    rows: list[tuple[str, str]]


class HelpColumn:
    """Groups one above another, with the keys on the left and their meanings on the right."""

    def __init__(self, groups: list[KeyGroup]) -> None:
        self._groups = groups
        rows = [row for group in groups for row in group.rows]
        self._keys_width = max(width_of(key, 1, bold=True) for key, _ in rows) + _PADDING
        meanings_width = max(width_of(meaning, 1) for _, meaning in rows) + _PADDING
        self.width = self._keys_width + meanings_width
        self.height = (len(groups) + len(rows)) * _ROW_HEIGHT
        self.height += (len(groups) - 1) * _GAP_BETWEEN_GROUPS

    def paint(self, pen: Pen, left: float, top: float, size: float, theme: Theme) -> None:
        """`left`, `top` and the font's `size` are in pixels."""
        x = left + self._keys_width * size
        y = top + _ROW_HEIGHT * size / 2
        for group in self._groups:
            pen.text(x, y, group.heading, size * _HEADING_SIZE, theme.accent, bold=True)
            for key, meaning in group.rows:
                y += _ROW_HEIGHT * size
                pen.text(x - size, y, key, size, theme.ink, "right", bold=True)
                pen.text(x, y, meaning, size, theme.ink)
            y += (_ROW_HEIGHT + _GAP_BETWEEN_GROUPS) * size


def help_part(box: Box, theme: Theme, words: Words) -> Part:
    return pane(box, ("help", theme, words), partial(_paint, box, theme, words))


def _paint(box: Box, theme: Theme, words: Words, pen: Pen) -> None:
    """Paint one column or two, whichever allows the larger type."""
    groups = [_group(rows) for rows in words.phrases["help"]]
    half = len(groups) // 2
    one_column = [HelpColumn(groups)]
    two_columns = [HelpColumn(groups[:half]), HelpColumn(groups[half:])]
    columns = max(one_column, two_columns, key=partial(_largest_size, box))
    size = _largest_size(box, columns)
    x, y = box.middle
    left = x - sum(column.width for column in columns) * size / 2
    top = y - max(column.height for column in columns) * size / 2
    for column in columns:
        column.paint(pen, left, top, size, theme)
        left += column.width * size


def _group(rows: list[Any]) -> KeyGroup:
    """In the phrases, a group's first row has only its heading."""
    (heading,) = rows[0]
    return KeyGroup(heading, rows[1:])


def _largest_size(box: Box, columns: list[HelpColumn]) -> float:
    width = sum(column.width for column in columns) + _PADDING
    height = max(column.height for column in columns) + _PADDING
    return min(box.width / width, box.height / height)
