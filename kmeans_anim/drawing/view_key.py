"""Under a flat view of many columns: which columns point where, and that the view is flat."""

from collections.abc import Sequence
from typing import NamedTuple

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

# In units.
_ROW_HEIGHT = 25
_MOST_COLUMNS = 6
_LONGEST_NAME = 200
# In font sizes: an arrow with the gaps around it, and the widest name.
_ARROW_ROOM = 2.5
_NAME_ROOM = 13
# A row shrinks to this share of its size before it leaves columns out.
_LEAST_SHRINK = 0.8


class _ColumnsRow(NamedTuple):
    """The texts of one row: "standardized: ↗ width ↓ height and 3 more"."""

    lead: str
    columns: list[int]
    names: list[str]
    more: str

    @property
    def width(self) -> float:
        """In font sizes."""
        names = sum(_ARROW_ROOM + width_of(name, 1) for name in self.names)
        gap = 1 if self.more else 0
        return width_of(self.lead, 1) + names + width_of(self.more, 1) + gap


def key_height(panels: Sequence[Panel]) -> float:
    """In units; 0 if the panels need no key."""
    if not any(panel.projection.kind == "flattened" for panel in panels):
        return 0
    return (len(_principal(panels)) + 1) * _ROW_HEIGHT


def paint_key(
    panels: Sequence[Panel],
    box: Box,
    theme: Theme,
    words: Words,
    pen: Pen,
    *,
    least_text: float = 0,
) -> None:
    """A row for each view of principal components, and last the warning that the view is flat."""
    projections = _principal(panels)
    area = box.inset(box.height / 5, 0, box.height / 5, box.height / 10)
    *rows, last = area.grid(1, len(projections) + 1)
    size = max(last.height * 0.76, least_text)
    for projection, row in zip(projections, rows, strict=True):
        units = "standardized" if projection.scaling.standardized else "unstandardized"
        lead = f"{words(units)}:" if len(projections) > 1 else ""
        texts = _fitting_row(projection, lead, row.width / size, words)
        _paint_row(projection, texts, row, min(size, row.width / texts.width), theme, pen)
    warning = words("flat-view", n=panels[0].data.dimensions)
    pen.text(*last.middle, *fit_line(warning, size, last.width), theme.muted, "center")


def _principal(panels: Sequence[Panel]) -> list[Projection]:
    """Each view of principal components once, though panels may share one."""
    projections = dict.fromkeys(panel.projection for panel in panels)
    return [projection for projection in projections if projection.principal]


def _fitting_row(projection: Projection, lead: str, room: float, words: Words) -> _ColumnsRow:
    """As many of the columns that weigh most in the view as fit in `room` font sizes."""
    all_names = projection.data.columns
    weights = np.hypot(*projection.components.directions.T)
    columns = np.argsort(-weights, kind="stable")[:_MOST_COLUMNS].tolist()
    while True:
        names = [_short_name(all_names[column]) for column in columns]
        left_out = len(all_names) - len(columns)
        more = words("more-columns", n=left_out) if left_out else ""
        row = _ColumnsRow(lead, columns, names, more)
        if row.width * _LEAST_SHRINK <= room or len(columns) == 1:
            return row
        columns = columns[:-1]


def _short_name(name: str) -> str:
    return shortened(printable(name)[:_LONGEST_NAME], 1, _NAME_ROOM)


def _paint_row(
    projection: Projection, row: _ColumnsRow, box: Box, size: float, theme: Theme, pen: Pen
) -> None:
    """Each column's name, after an arrow in the direction in which that column grows."""
    directions = projection.components.directions
    longest = np.hypot(*directions.T).max()
    x, y = box.middle
    x -= row.width * size / 2
    pen.text(x, y, row.lead, size, theme.muted)
    x += width_of(row.lead, size)
    for column, name in zip(row.columns, row.names, strict=True):
        half_arrow = directions[column] * (1, -1) / longest * size * 0.62
        _paint_arrow(np.array([x + size * 1.5, y]), half_arrow, size, theme, pen)
        pen.text(x + size * _ARROW_ROOM, y, name, size, theme.ink)
        x += (_ARROW_ROOM + width_of(name, 1)) * size
    pen.text(x + size, y, row.more, size, theme.muted)


def _paint_arrow(middle: Floats, half: Floats, size: float, theme: Theme, pen: Pen) -> None:
    """An arrow through `middle`. A column that the view all but ignores gets a dot."""
    length = float(np.hypot(*half))
    if length < size * 0.1:
        pen.disc(middle[0], middle[1], size * 0.12, theme.ink)
        return
    along = half / length
    across = np.array([along[1], -along[0]])
    tip = middle + half + along * size * 0.1
    neck = tip - along * size * 0.45
    pen.lines([[middle - half, neck]], theme.ink, size * 0.12)
    pen.polygon([tip, neck + across * size * 0.24, neck - across * size * 0.24], theme.ink)
