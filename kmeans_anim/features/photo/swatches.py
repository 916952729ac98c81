"""A palette: as swatches with hex codes and shares, and as a strip cut into those shares."""

import math

import numpy as np

from kmeans_anim.arrays import Bytes
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.features.photo.repainting import Repainting
from kmeans_anim.features.photo.wording import hex_code, percent
from kmeans_anim.story.words import Words

# A row's measures, in font sizes: the swatch, the hex code and the share, each with its gap.
_SWATCH, _CODE, _SHARE, _ROW = 1.9, 5.2, 4.1, 1.6
_SMALLEST_TYPE, _LARGEST_TYPE = 8, 22


def paint_strip(shown: Repainting, colours: Bytes, box: Box, pen: Pen) -> None:
    if shown.shares is None:
        return
    box = box.inset(0, box.height * 0.3, 0, box.height * 0.15)
    ends = (box.left + np.cumsum(shown.shares[[*shown.order]]) * box.width).round().tolist()
    for cluster, left, right in zip(shown.order, [box.left, *ends], ends, strict=False):
        pen.rectangle(box._replace(left=left, right=right), tuple(colours[cluster].tolist()))


def paint_swatches(
    shown: Repainting, colours: Bytes, box: Box, unit: float, theme: Theme, words: Words, pen: Pen
) -> None:
    """With too many colours for their codes to be read, only the swatches are drawn."""
    k, across = len(shown.order), _SWATCH + _CODE + _SHARE
    size, rows = _grid(k, box, across, _ROW, _LARGEST_TYPE * unit)
    labelled = size >= _SMALLEST_TYPE * unit
    if labelled:
        width = min(box.width / math.ceil(k / rows), (across + 10) * size)
        height = min(box.height / rows, 2.3 * size)
    else:
        height, rows = _grid(k, box, 1, 1, math.inf)
        width = height
    for place, cluster in enumerate(shown.order):
        x, y = box.left + place // rows * width, box.top + place % rows * height
        code_x = x + width - (_CODE + _SHARE) * size
        right = code_x - 0.45 * size if labelled else x + 0.9 * width
        swatch = Box(round(x), round(y), round(right), round(y + 0.9 * height))
        if cluster >= len(colours):
            pen.rectangle(swatch, theme.wash)
            continue
        # The rim shows a swatch that has the background's own colour.
        pen.rectangle(swatch, theme.rule)
        pen.rectangle(swatch.inset(1, 1, 1, 1), tuple(colours[cluster].tolist()))
        if labelled:
            middle = swatch.middle[1]
            pen.text(code_x, middle, hex_code(colours[cluster]), size, theme.ink)
            if shown.shares is not None:
                share = percent(words, shown.shares[cluster])
                pen.text(x + width - 0.6 * size, middle, share, size * 0.9, theme.muted, "right")


def _grid(count: int, box: Box, width: float, height: float, most: float) -> tuple[float, int]:
    """The largest scale at which `count` cells of this shape fit, and in how many rows."""
    return max(
        (min(box.width / math.ceil(count / rows) / width, box.height / rows / height, most), rows)
        for rows in {math.ceil(count / columns) for columns in range(1, count + 1)}
    )
