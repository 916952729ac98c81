"""Where a slide has its heading and its body. A deck's template and text slides both follow it."""

from typing import NamedTuple

from kmeans_anim.drawing.geometry import Box

# At 1280 × 720, like every size in the drawing. A heading has the size and band of a scene's title.
HEADING_SIZE = 32
HEADING_HEIGHT = 60
BODY_SIZE = 28
_SIDE_MARGIN = 80
_END_MARGIN = 36


class SlideAreas(NamedTuple):
    heading: Box
    body: Box


def areas_of(frame: Box, unit: float) -> SlideAreas:
    heading, rest = frame.cut_top(HEADING_HEIGHT * unit)
    side = _SIDE_MARGIN * unit
    end = _END_MARGIN * unit
    return SlideAreas(heading, rest.inset(side, end, side, end))
