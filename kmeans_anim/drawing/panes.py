"""The parts that are all text: the title, the caption, a panel's header and the class table."""

from collections.abc import Sequence

import numpy as np

from kmeans_anim.drawing.chart import paint_curve
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import LEADING, fit_line, shortened, width_of
from kmeans_anim.drawing.paragraphs import fit_paragraphs
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.theme import Theme, shape
from kmeans_anim.story.timeline import Caption, Panel, Shot, Table
from kmeans_anim.story.words import Words

_PARAGRAPH_GAP = 0.22


def paint_title(title: str, box: Box, unit: float, theme: Theme, pen: Pen) -> None:
    text, size = fit_line(title, 32 * unit, box.width - 48 * unit, bold=True)
    x, y = box.middle
    pen.text(x, y + 4 * unit, text, size, theme.ink, "center", bold=True)


def paint_caption(
    subtitle: str, caption: Caption, rings: bool, box: Box, unit: float, theme: Theme, pen: Pen
) -> None:
    # A low box has the pills beside the heading, and smaller type.
    low = box.height < 300 * unit
    scale = unit * (0.84 if low else 1.0)
    area = box.inset(24 * unit, (6 if low else 22) * unit, 22 * unit, 6 * unit)
    text, size = fit_line(subtitle, 21 * scale, area.width)
    pen.text(area.left, area.top + 14 * scale, text, size, theme.muted)

    heading_y = area.top + (58 if low else 68) * scale
    pills_width = _pills_width(caption.pills, 23 * scale)
    beside = pills_width + 24 * scale if low and caption.pills else 0
    squeeze = min(1.0, area.width / (width_of(caption.heading, 42 * scale, True) + beside))
    room = area.width - beside * squeeze
    text, size = fit_line(caption.heading, 42 * scale * max(squeeze, 0.8), room, bold=True)
    pen.text(area.left, heading_y, text, size, theme.ink, bold=True)
    body_top = heading_y + (30 if low else 40) * scale
    if beside:
        left = area.right - pills_width * squeeze
        left = min(left, area.left + max(width_of(text, size, True), size * 6.8) + 24 * scale)
        _paint_pills(caption, left, heading_y, 23 * scale * squeeze, theme, pen)
    elif caption.pills:
        size = 23 * scale * min(1.0, area.width / pills_width)
        _paint_pills(caption, area.left, heading_y + 66 * scale, size, theme, pen)
        body_top += 66 * scale

    size = (26 if low else 24) * scale
    space = (size, area.width, area.bottom - body_top, _PARAGRAPH_GAP)
    body = fit_paragraphs(caption.body(rings), *space)
    if body.size < 0.85 * size:
        # Run on, the sentences need fewer lines and can stay larger.
        body = max(
            body, fit_paragraphs([_run_on(caption.body(rings))], *space), key=lambda fit: fit.size
        )
    y = body_top + body.size * LEADING / 2
    for paragraph in body.paragraphs:
        for line in paragraph:
            pen.text(area.left, y, line, body.size, theme.ink)
            y += body.size * LEADING
        y += body.size * _PARAGRAPH_GAP


def _run_on(lines: Sequence[str]) -> str:
    """Join sentences. A figure such as "SSE 12 → 9" stays in one piece, apart from the next."""
    pieces = (
        line
        if line[-1:] in ".。?？"
        else line.replace(" ", "\u00a0" if len(line) < 40 else " ") + "\u00a0·"
        for line in lines
    )
    return " ".join(pieces).removesuffix("\u00a0·")


def _pills_width(pills: Sequence[str], size: float) -> float:
    return sum(width_of(pill, size) + 1.8 * size for pill in pills) - 0.5 * size


def _paint_pills(caption: Caption, x: float, y: float, size: float, theme: Theme, pen: Pen) -> None:
    for index, text in enumerate(caption.pills):
        lit, width = index == caption.lit, width_of(text, size) + 1.3 * size
        pill = Box(round(x), round(y - size * 0.92), round(x + width), round(y + size * 0.92))
        pen.rounded(pill, size * 0.45, theme.ink if lit else theme.wash)
        pen.text(*pill.middle, text, size, theme.background if lit else theme.muted, "center")
        x += width + 0.5 * size


def paint_header(
    panel: Panel, shot: Shot, curve: int | None, box: Box, theme: Theme, words: Words, pen: Pen
) -> None:
    """A panel's title over its status or legend. `curve` is its line in the chart, if keyed."""
    size = box.height * 0.39
    (x, _), room = box.middle, box.width - 1.2 * size
    title_y, status_y = box.top + box.height * 0.36, box.top + box.height * 0.8
    title = f"{panel.title} · {words('best')}" if shot.best else panel.title
    key = 0 if curve is None else size * 2.3
    title, title_size = fit_line(title, size, room - key - size, bold=True)
    width = width_of(title, title_size, True) + key
    if shot.best:
        left, right = x - width / 2 + key - size * 0.4, x + width / 2 + size * 0.4
        plate = Box(round(left), box.top + 2, round(right), round(title_y + size * 0.68))
        pen.rounded(plate, size * 0.35, theme.ink)
    colour = theme.background if shot.best else theme.ink
    pen.text(x - width / 2 + key, title_y, title, title_size, colour, bold=True)
    if curve is not None:
        sample = np.array([(0, 0), (size * 1.8, 0)])
        sample += (
            x - width / 2 - size * 0.4 * shot.best,
            title_y,
        )
        paint_curve(pen, sample, curve, theme, size / 22)

    size *= 0.84
    # Each entry is a marker and a gap, in font sizes, and then its name.
    share = room / (size * 0.6) / max(len(panel.legend), 1) - 2
    names = [shortened(name, 1, share) for name in panel.legend]
    widths = [2 + width_of(name, 1) for name in names]
    if not names or (share < 3 and names != list(panel.legend)):
        status, size = fit_line(shot.status, size, room)
        pen.text(x, status_y, status, size, theme.ink, "center")
        return
    size = min(size, room / sum(widths))
    x -= sum(widths) * size / 2
    for name, style, width in zip(names, shot.styles, widths, strict=True):
        place = np.array([[x + size * 0.8, status_y]])
        pen.markers(
            place,
            shape(style),
            size * 0.34,
            theme.fill(style),
            theme.outline,
            size / 12 * bool(theme.outline),
        )
        pen.text(x + size * 1.5, status_y, name, size, theme.ink)
        x += width * size


def paint_table(table: Table, box: Box, unit: float, theme: Theme, pen: Pen) -> None:
    area = box.inset(22 * unit, 4 * unit, 24 * unit, 8 * unit)
    title, title_size = fit_line(table.title, 19 * unit, area.width)
    pen.text(area.left, area.top + 11 * unit, title, title_size, theme.ink)
    area = area.inset(0, 26 * unit, 0, 0)
    rows = [table.header, *table.rows]
    # In font sizes. Long names give way; the other cells never do.
    names, *widths = (
        max(width_of(cell, 1, bold=True) for cell in column) + 0.9
        for column in zip(*rows, strict=True)
    )
    row_height = min(area.height / len(rows), 42 * unit)
    size = min(row_height * 0.74, 23 * unit, area.width / (sum(widths) + min(names, 9)))
    row_height = min(row_height, 2 * size)
    room = min(names * size, area.width - sum(widths) * size)
    spare = min((area.width - room) / size - sum(widths), 1.5 * len(widths)) / len(widths)
    rights = area.left + room + np.cumsum(np.add(widths, spare)) * size
    rule_y = area.top + row_height
    pen.lines([[(area.left, rule_y), (rights[-1], rule_y)]], theme.rule, unit)
    for row, (name, *cells) in enumerate(rows, -1):
        y = area.top + (row + 1.5) * row_height
        pen.text(area.left, y, *fit_line(name, size, room), theme.muted if row < 0 else theme.ink)
        for column, (right, text) in enumerate(zip(rights, cells, strict=True), 1):
            bold = (row, column) in table.stressed
            pen.text(right, y, text, size, theme.ink if bold else theme.muted, "right", bold=bold)
