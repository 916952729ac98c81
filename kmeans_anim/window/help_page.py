"""The page of keys that `?` shows."""

import math

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import width_of
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.story.words import Words

_ROW_HEIGHT = 1.9


def paint_help(box: Box, theme: Theme, words: Words, pen: Pen) -> None:
    entries = words.phrases["help"]
    columns = 2 if box.width > box.height else 1
    rows = math.ceil(len(entries) / columns)
    # In font sizes.
    key_width = max(width_of(key, 1, bold=True) for key, _ in entries) + 1
    column_width = key_width + max(width_of(meaning, 1) for _, meaning in entries) + 1
    size = min(box.width / (columns * column_width + 2), box.height / ((rows + 4) * _ROW_HEIGHT))
    middle_x, middle_y = box.middle
    left = middle_x - columns * column_width * size / 2
    top = middle_y - (rows + 1) * _ROW_HEIGHT * size / 2
    pen.text(middle_x, top, words("help-heading"), size * 1.6, theme.ink, "center", bold=True)
    for index, (key, meaning) in enumerate(entries):
        column, row = divmod(index, rows)
        x = left + (column * column_width + key_width) * size
        y = top + (row + 2) * _ROW_HEIGHT * size
        pen.text(x - size, y, key, size, theme.ink, "right", bold=True)
        pen.text(x, y, meaning, size, theme.muted)
