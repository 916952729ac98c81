"""Arithmetic on colours: mixing them, and making one readable on another."""

from typing import TypeAlias

# Red, green and blue, each from 0 to 255.
Colour: TypeAlias = tuple[int, int, int]

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)
# The contrast that the Web Content Accessibility Guidelines ask of text. Black or white reaches
# it on any colour.
TEXT_CONTRAST = 4.5
# How much red, green and blue each add to a colour's brightness, as television counts it.
BRIGHTNESS = (0.299, 0.587, 0.114)
_STEPS = 20


def from_hex(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red, green, blue


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour that is `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def contrast(one: Colour, other: Colour) -> float:
    """The guidelines' ratio: from 1 for equally bright colours, to 21 for black and white."""
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def is_dark(colour: Colour) -> bool:
    """Whether white shows better on it than black."""
    return contrast(WHITE, colour) > contrast(BLACK, colour)


def with_contrast(colour: Colour, ground: Colour, least: float) -> Colour:
    """Lighten or darken `colour` just enough to have that contrast with the `ground`."""
    extreme = WHITE if is_dark(ground) else BLACK
    for step in range(_STEPS):
        changed = mix(colour, extreme, step / _STEPS)
        if contrast(changed, ground) >= least:
            return changed
    return extreme


def _luminance(colour: Colour) -> float:
    """How bright it looks, from 0 to 1."""
    red, green, blue = (_light(channel / 255) for channel in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _light(value: float) -> float:
    """The light that a screen gives for a channel's value, by the sRGB standard."""
    if value <= 0.04045:
        return value / 12.92
    return float(((value + 0.055) / 1.055) ** 2.4)
