"""Divides a frame of any shape among the title, the plots, the caption, the code and the charts.

Sizes throughout the drawing are written in units: pixels of a frame of 1280 × 720.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.slide_areas import HEADING_HEIGHT

# In units. The back row can read this; it is the smallest text beside a single plot.
BACK_ROW_TEXT = 18
# Brings the text of the key up to that.
_SLIDE_KEY_SCALE = 1.1
_CODE_HEIGHT = 200
_CODE_WIDTH = 440
# Narrower frames than this have no room for the code between the caption and the chart.
_THREE_ABREAST = 1200


class Layout(NamedTuple):
    # How many pixels a unit is.
    unit: float
    title: Box | None
    plots: list[Box]
    # Under the plots of a flat view.
    key: Box | None
    caption: Box | None
    code: Box | None
    charts: list[Box]
    # Rather than write smaller than this, a part says less. 0 lets it shrink.
    least_text: float


class _Areas(NamedTuple):
    """The room for all the plots, and for all the charts."""

    plots: Box
    caption: Box | None = None
    code: Box | None = None
    charts: Box | None = None


@dataclass(frozen=True)
class _Needs:
    """What must find room beside the plots."""

    unit: float
    caption: bool
    code: bool
    charts: int
    # Whether a table of working takes the chart's place, and more.
    worked: bool


def unit_of(box: Box) -> float:
    """A unit grows with the frame's area, unless the frame is very narrow or very low."""
    return min(math.sqrt(box.width * box.height) / 960, box.width / 640, box.height / 600)


def arrange(
    frame: Box,
    panels: int,
    charts: int,
    *,
    title: bool,
    caption: bool,
    key: float,
    worked: bool,
    code: bool = False,
) -> Layout:
    """`key` is the key's height in units. A `worked` table takes more room than a chart."""
    unit = unit_of(frame)
    needs = _Needs(unit, caption, code, charts, worked)
    title_box = None
    body = frame
    if title:
        title_box, body = frame.cut_top(HEADING_HEIGHT * unit)
    # Several plots or charts leave little room for text. With a title they are a slide, which is
    # seen from afar.
    is_crowded_slide = title and (panels > 1 or charts > 1)
    least_text = BACK_ROW_TEXT * unit if is_crowded_slide else 0.0

    beside = panels == 1 and body.width >= 1.3 * body.height
    if not (caption or code or charts):
        areas = _Areas(body)
    elif beside:
        areas = _column_beside(body, needs)
    elif body.height >= 1.25 * body.width:
        areas = _stacked(body, needs)
    else:
        areas = _band_below(body, needs, panels)

    chart_boxes = []
    if areas.charts and charts:
        chart_boxes = areas.charts.grid(1, charts) if beside else areas.charts.grid(charts, 1)
    plots = areas.plots
    key_box = None
    if key:
        key_scale = _SLIDE_KEY_SCALE if is_crowded_slide else 1
        plots, key_box = plots.cut_bottom(key * unit * key_scale)
    cells = _cells(plots, panels)
    return Layout(
        unit, title_box, cells, key_box, areas.caption, areas.code, chart_boxes, least_text
    )


def _column_beside(body: Box, needs: _Needs) -> _Areas:
    """For one plot in a wide frame: the caption, the code and the charts in a column."""
    beyond_a_square = body.width - 1.05 * body.height
    width = min(max(beyond_a_square, 0.38 * body.width), 620 * needs.unit)
    if needs.worked:
        width = 0.48 * body.width
    plots, column = body.cut_left(body.width - width)
    if needs.code:
        column = column.inset(0, 10 * needs.unit, 0, 0)
    caption = None
    code = None
    if needs.caption:
        caption, column = column.cut_top(_caption_height(column.height, needs))
    if needs.code and needs.charts:
        code, column = column.cut_top(min(_CODE_HEIGHT * needs.unit, column.height * 0.44))
    elif needs.code:
        code = column
    return _Areas(plots, caption, code, column)


def _caption_height(column: float, needs: _Needs) -> float:
    if needs.code and needs.charts:
        return column * (0.25 if needs.worked or needs.charts > 1 else 0.31)
    if not (needs.code or needs.charts):
        return min(column, 460 * needs.unit)
    if needs.charts > 1:
        return column * 0.36
    return column * (0.3 if needs.worked else 0.56)


def _stacked(body: Box, needs: _Needs) -> _Areas:
    """For a tall frame: the caption, the plots, the code and the charts under one another."""
    caption = None
    code = None
    charts = None
    if needs.caption:
        caption, body = body.cut_top(215 * needs.unit)
    if needs.charts:
        body, charts = body.cut_bottom((400 if needs.worked else 250) * needs.unit)
    if needs.code:
        body, code = body.cut_bottom(min(_CODE_HEIGHT * needs.unit, body.height / 3))
    return _Areas(body, caption, code, charts)


def _band_below(body: Box, needs: _Needs, panels: int) -> _Areas:
    """For several plots, or a squarish frame: the rest side by side under them."""
    plots, band = body.cut_bottom(_band_height(needs, panels) * needs.unit)
    code = None
    if needs.code and not (needs.caption or needs.charts):
        return _Areas(plots, code=band)
    if needs.code and needs.caption and needs.charts and band.width < _THREE_ABREAST * needs.unit:
        plots, code = plots.cut_bottom(min(_CODE_HEIGHT * needs.unit, plots.height / 3))
    elif needs.code:
        band, code = band.cut_left(band.width - min(_CODE_WIDTH * needs.unit, band.width / 2))

    if needs.caption and needs.charts:
        caption, charts = band.cut_left(band.width * (0.4 if needs.charts > 1 else 0.56))
        return _Areas(plots, caption, code, charts)
    if needs.caption:
        return _Areas(plots, caption=band, code=code)
    return _Areas(plots, code=code, charts=band)


def _band_height(needs: _Needs, panels: int) -> float:
    if needs.worked:
        return 330
    if panels == 1:
        return 250
    return _CODE_HEIGHT if needs.code else 152


def _cells(area: Box, count: int) -> list[Box]:
    """The grid whose cells hold the largest squares."""
    if not count:
        return []

    def square_side(columns: int) -> float:
        rows = math.ceil(count / columns)
        return min(area.width / columns, area.height / rows)

    columns = max(range(1, count + 1), key=square_side)
    return area.grid(columns, math.ceil(count / columns))[:count]
