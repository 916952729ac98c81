"""The shades and arrows that show how far a mean lies from the overall mean, and their key."""

from bisect import bisect

import numpy as np

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import width_of
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.theme import TINT, Colour, Theme, mix
from kmeans_anim.features.profile.wording import EXTREME, NOTABLE
from kmeans_anim.story.words import Words

# From each of these shifts, in standard deviations, a cell has that share of its colour.
_SHIFTS = (0.25, NOTABLE, 1.0, EXTREME)
_SHARES = (TINT, 0.33, 0.55, 0.85)
# In font sizes. On the screen, y grows downwards.
_ARROW_UP = np.array([(-0.3, 0.25), (0.3, 0.25), (0, -0.27)])
_ARROW_DOWN = _ARROW_UP * (1, -1)
_SWATCH_WIDTH = 3.6
_SWATCH_STEP = 3.8
_ARROWS_WIDTH = 6


def shade_for(shift: float, colour: Colour, theme: Theme) -> Colour | None:
    """The fill for a mean so many standard deviations from the overall one; None if it is near."""
    passed = bisect(_SHIFTS, abs(shift))
    return mix(theme.background, colour, _SHARES[passed - 1]) if passed else None


def paint_arrow(pen: Pen, x: float, y: float, size: float, shift: float, colour: Colour) -> None:
    """Point up for a positive shift, and down for a negative one."""
    corners = _ARROW_UP if shift > 0 else _ARROW_DOWN
    pen.polygon(corners * size + np.array([x, y]), colour)


def paint_key(pen: Pen, box: Box, largest_size: float, theme: Theme, words: Words) -> None:
    """Explain the shades and the arrows, in one line across `box`."""
    name = words("profile-shades")
    arrows = {words("profile-above"): 1, words("profile-below"): -1}
    text_width = sum(width_of(text, 1) for text in (name, *arrows))
    size = min(largest_size, box.width / (text_width + _ARROWS_WIDTH + _SWATCH_STEP * len(_SHIFTS)))
    y = box.middle[1]

    pen.text(box.left, y, name, size, theme.muted)
    x = box.left + width_of(name, size) + 0.7 * size
    for shift, share in zip(_SHIFTS, _SHARES, strict=True):
        fill = mix(theme.background, theme.ink, share)
        edges = (x, y - 0.75 * size, x + _SWATCH_WIDTH * size, y + 0.75 * size)
        pen.rectangle(Box(*map(round, edges)), fill)
        number = words.fixed(shift, 2).rstrip("0").rstrip(".,")
        middle = x + _SWATCH_WIDTH / 2 * size
        pen.text(middle, y, f"{number}+", size, theme.lettering_on(fill), "center")
        x += _SWATCH_STEP * size
    for text, shift in arrows.items():
        paint_arrow(pen, x + 1.4 * size, y, size, shift, theme.muted)
        x += 2.1 * size
        pen.text(x, y, text, size, theme.muted)
        x += width_of(text, size)
