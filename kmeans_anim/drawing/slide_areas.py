"""Where a slide has its heading and its body. A deck's template and text slides both follow it."""

from typing import NamedTuple

from kmeans_anim.drawing.geometry import Box

# At 1280 × 720, like every size in the drawing.
HEADING_SIZE = 44
BODY_SIZE = 32


class Areas(NamedTuple):
    heading: Box
    # The line between the heading and the body.
    rule: Box
    body: Box
    # Of a title slide.
    emblem: Box | None


def areas_of(box: Box, unit: float, opening: bool = False) -> Areas:
    page, emblem = box.inset(80 * unit, 26 * unit, 80 * unit, 36 * unit), None
    if opening:
        page, emblem = page.cut_left(0.6 * page.width)
    heading, rest = page.cut_top(0.5 * page.height if opening else 96 * unit)
    rule, body = rest.inset(0, 10 * unit, 0, 0).cut_top(max(1, 5 * unit))
    return Areas(heading, rule.cut_left(96 * unit)[0], body.inset(0, 30 * unit, 0, 0), emblem)
