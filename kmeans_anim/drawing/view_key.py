"""Under a flat view of many columns: which columns point where, and that the view is flat."""

from collections.abc import Sequence

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import fit_line, shortened, width_of
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.story.projection import Projection
from kmeans_anim.story.timeline import Panel
from kmeans_anim.story.words import Words
from kmeans_anim.text import printable

ROW_HEIGHT = 25
_MOST_COLUMNS = 6
# In font sizes: an arrow with the gaps around it, and the longest name.
_ARROW_ROOM, _NAME_ROOM = 2.5, 13


def key_rows(panels: Sequence[Panel]) -> int:
    flat = any(panel.projection.kind == "flat" for panel in panels)
    return len(_principal(panels)) + flat


def paint_key(panels: Sequence[Panel], box: Box, theme: Theme, words: Words, pen: Pen) -> None:
    *rows, last = box.inset(box.height / 5, 0, box.height / 5, box.height / 10).grid(
        1, key_rows(panels)
    )
    size = last.height * 0.76
    for projection, row in zip(_principal(panels), rows, strict=True):
        units = "standardized" if projection.scaling.standardized else "unstandardized"
        lead = f"{words(units)}:" if len(rows) > 1 else ""
        _paint_columns(projection, lead, row, size, theme, words, pen)
    warning = words("flat-view", n=panels[0].data.dimensions)
    pen.text(*last.middle, *fit_line(warning, size, last.width), theme.muted, "center")


def _principal(panels: Sequence[Panel]) -> list[Projection]:
    return [*dict.fromkeys(panel.projection for panel in panels if panel.projection.principal)]


def _paint_columns(
    projection: Projection, lead: str, row: Box, size: float, theme: Theme, words: Words, pen: Pen
) -> None:
    """The columns that weigh most in the view, each after an arrow in its direction."""
    loadings, columns = projection.components[0], projection.data.columns
    lengths = np.hypot(*loadings.T)
    shown = np.argsort(-lengths, kind="stable")[:_MOST_COLUMNS].tolist()
    while True:
        names = [shortened(printable(columns[each])[:200], 1, _NAME_ROOM) for each in shown]
        more = words("more-columns", n=len(columns) - len(shown)) * (len(shown) < len(columns))
        widths = [_ARROW_ROOM + width_of(name, 1) for name in names]
        total = width_of(lead, 1) + sum(widths) + width_of(more, 1) + bool(more)
        if total * size * 0.8 <= row.width or len(shown) == 1:
            break
        shown.pop()
    size = min(size, row.width / total)
    x, y = row.middle[0] - total * size / 2, row.middle[1]
    pen.text(x, y, lead, size, theme.muted)
    x += width_of(lead, size)
    for column, name, width in zip(shown, names, widths, strict=True):
        arrow = loadings[column] * (1, -1) / lengths.max() * size * 0.62
        _paint_arrow(np.array([x + size * 1.5, y]), arrow, size, theme, pen)
        pen.text(x + size * _ARROW_ROOM, y, name, size, theme.ink)
        x += width * size
    pen.text(x + size, y, more, size, theme.muted)


def _paint_arrow(middle: Floats, half: Floats, size: float, theme: Theme, pen: Pen) -> None:
    """An arrow through `middle`. A column that the view all but ignores gets a dot."""
    length = float(np.hypot(*half))
    if length < size * 0.1:
        pen.disc(middle[0], middle[1], size * 0.12, theme.ink)
        return
    along = half / length
    across, tip = along[::-1] * (1, -1), middle + half + along * size * 0.1
    neck = tip - along * size * 0.45
    pen.lines([[middle - half, neck]], theme.ink, size * 0.12)
    pen.polygon([tip, neck + across * size * 0.24, neck - across * size * 0.24], theme.ink)
