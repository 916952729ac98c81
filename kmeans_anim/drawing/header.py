"""Above each of several plots: its title, over its status or its legend."""

import numpy as np

from kmeans_anim.drawing.chart import paint_curve
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import fit_line, shortened, width_of
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.theme import Theme, shape
from kmeans_anim.story.timeline import Panel, Shot
from kmeans_anim.story.words import Words, dotted

# In font sizes: the sample of a curve before a title, and a legend's marker before its name.
_SAMPLE_LENGTH = 1.8
_SAMPLE_ROOM = 2.3
_MARKER_ROOM = 2
# A legend shrinks to this share of its size before its names are shortened, and gives way to the
# status if they would get fewer font sizes than this.
_LEAST_LEGEND_SHRINK = 0.6
_SHORTEST_NAME = 3


def paint_header(
    panel: Panel, shot: Shot, curve: int | None, box: Box, theme: Theme, words: Words, pen: Pen
) -> None:
    """`curve` is the panel's line in the chart, if the chart has several."""
    size = box.height * 0.39
    room = box.width - 1.2 * size
    title = dotted(panel.title, words("best")) if shot.best else panel.title
    _paint_title(title, shot.best, curve, box, size, room, theme, pen)

    size *= 0.84
    x = box.middle[0]
    y = box.top + box.height * 0.8
    names = _legend_names(panel.legend, room / size)
    if names:
        _paint_legend(names, shot.styles, x, y, size, room, theme, pen)
    else:
        status, size = fit_line(shot.status, size, room)
        pen.text(x, y, status, size, theme.ink, "center")


def _paint_title(
    title: str,
    best: bool,
    curve: int | None,
    box: Box,
    size: float,
    room: float,
    theme: Theme,
    pen: Pen,
) -> None:
    """The best panel's title is on a dark plate."""
    sample_room = 0 if curve is None else size * _SAMPLE_ROOM
    title, title_size = fit_line(title, size, room - sample_room - size, bold=True)
    half_width = (width_of(title, title_size, bold=True) + sample_room) / 2
    left = box.middle[0] - half_width
    right = box.middle[0] + half_width
    y = box.top + box.height * 0.36
    padding = size * 0.4 if best else 0
    if best:
        edges = (left + sample_room - padding, box.top + 2, right + padding, y + size * 0.68)
        pen.rounded(Box(*map(round, edges)), size * 0.35, theme.ink)
    colour = theme.background if best else theme.ink
    pen.text(left + sample_room, y, title, title_size, colour, bold=True)
    if curve is not None:
        start = left - padding
        sample = np.array([(start, y), (start + size * _SAMPLE_LENGTH, y)])
        paint_curve(pen, sample, curve, theme, size / 22)


def _legend_names(legend: tuple[str, ...], room: float) -> list[str]:
    """The names, shortened to share `room` font sizes; or none if too little would be left."""
    if not legend:
        return []
    share = room / _LEAST_LEGEND_SHRINK / len(legend) - _MARKER_ROOM
    names = [shortened(name, 1, share) for name in legend]
    if share < _SHORTEST_NAME and names != list(legend):
        return []
    return names


def _paint_legend(
    names: list[str],
    styles: tuple[int, ...],
    middle: float,
    y: float,
    size: float,
    room: float,
    theme: Theme,
    pen: Pen,
) -> None:
    widths = [_MARKER_ROOM + width_of(name, 1) for name in names]
    size = min(size, room / sum(widths))
    x = middle - sum(widths) * size / 2
    for name, style, width in zip(names, styles, widths, strict=True):
        place = np.array([[x + size * 0.8, y]])
        edge = theme.edge(style)
        edge_width = size / 12 if edge else 0.0
        pen.markers(place, shape(style), size * 0.34, theme.fill(style), edge, edge_width)
        pen.text(x + size * 1.5, y, name, size, theme.ink)
        x += width * size
