"""Divides a frame of any shape among the title, the plots, the caption and the charts."""

import math
from typing import NamedTuple

from kmeans_anim.drawing.geometry import Box


class Layout(NamedTuple):
    # Sizes throughout the drawing are written for 1280 × 720, and multiplied by this.
    unit: float
    title: Box | None
    plots: list[Box]
    # Under the plots of a flat view.
    key: Box | None
    caption: Box | None
    charts: list[Box]


def unit_of(box: Box) -> float:
    return min(math.sqrt(box.width * box.height) / 960, box.width / 640, box.height / 600)


def arrange(
    frame: Box, panels: int, charts: int, *, title: bool, caption: bool, key: float, worked: bool
) -> Layout:
    """`key` is the height of the key. A `worked` table takes the room that a chart would not."""
    unit = unit_of(frame)
    title_box, body = frame.cut_top((60 if panels <= 1 else 48) * unit) if title else (None, frame)
    beside = panels == 1 and body.width >= 1.3 * body.height
    caption_box, chart_area = None, None
    if not (caption or charts):
        pass
    elif beside:
        side = min(max(body.width - 1.05 * body.height, 0.38 * body.width), 620 * unit)
        body, chart_area = body.cut_left(body.width - (0.48 * body.width if worked else side))
        if caption and charts:
            share = 0.36 if charts > 1 else 0.3 if worked else 0.56
            caption_box, chart_area = chart_area.cut_top(body.height * share)
        elif caption:
            caption_box = chart_area.cut_top(min(body.height, 460 * unit))[0]
    elif body.height >= 1.25 * body.width:
        if caption:
            caption_box, body = body.cut_top(215 * unit)
        if charts:
            body, chart_area = body.cut_top(body.height - (400 if worked else 250) * unit)
    else:
        band = (330 if worked else 250 if panels == 1 else 152) * unit
        body, chart_area = body.cut_top(body.height - band)
        if caption and charts:
            caption_box, chart_area = chart_area.cut_left(body.width * (0.56, 0.4)[charts > 1])
        elif caption:
            caption_box = chart_area
    chart_boxes = []
    if chart_area and charts:
        chart_boxes = chart_area.grid(1, charts) if beside else chart_area.grid(charts, 1)
    body, key_box = body.cut_top(body.height - key * unit) if key else (body, None)
    return Layout(unit, title_box, _cells(body, panels), key_box, caption_box, chart_boxes)


def _cells(area: Box, count: int) -> list[Box]:
    """The grid whose cells hold the largest squares."""

    if not count:
        return []

    def room(columns: int) -> float:
        return min(area.width / columns, area.height / math.ceil(count / columns))

    columns = max(range(1, count + 1), key=room)
    return area.grid(columns, math.ceil(count / columns))[:count]
