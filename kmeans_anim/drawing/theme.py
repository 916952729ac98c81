"""Every colour and marker shape in the picture."""

from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

import numpy as np
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path

from kmeans_anim.story.styles import COLOURS
from kmeans_anim.story.timeline import WEIGHT_RANKS

Colour: TypeAlias = tuple[int, int, int]

# How much of a cluster's colour shows in its region, and in ever more crowded pixels of points.
TINT = 0.14
DENSITIES = (0.55, 0.7, 0.85, 1.0)

# matplotlib's marker codes, each with the size at which it looks as heavy as the disc.
_SHAPES = (
    ("o", 1.0), ("s", 0.92), ("^", 1.15), ("D", 0.85), ("v", 1.15), ("P", 1.15), ("X", 1.15),
    ("<", 1.15), ("*", 1.5), (">", 1.15), ("p", 1.12), ("d", 1.0), ("H", 1.08),
)  # fmt: skip


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def _colours(codes: str) -> tuple[Colour, ...]:
    return tuple((code[0], code[1], code[2]) for code in map(bytes.fromhex, codes.split()))


@dataclass(frozen=True, eq=False)
class Theme:
    background: Colour
    ink: Colour
    clusters: tuple[Colour, ...]
    # Shapes, outlines and ruled borders then do the work of colours.
    black_and_white: bool = False

    # Every neutral lies between the background and the ink, so one ramp in a GIF serves them all.
    @property
    def muted(self) -> Colour:
        return mix(self.background, self.ink, 0.7)

    @property
    def grey(self) -> Colour:
        return mix(self.background, self.ink, 0.5)

    @property
    def rule(self) -> Colour:
        return mix(self.background, self.ink, 0.25)

    @property
    def wash(self) -> Colour:
        return mix(self.background, self.ink, 0.08)

    def colour(self, style: int) -> Colour:
        return self.clusters[style % COLOURS]

    def fill(self, style: int) -> Colour:
        """The inside of a marker: in black and white, solid, hollow or grey."""
        if self.black_and_white:
            return (self.ink, self.background, self.rule)[style % 3]
        return self.colour(style)

    @property
    def outline(self) -> Colour | None:
        return self.ink if self.black_and_white else None

    def tint(self, style: int) -> Colour:
        if self.black_and_white:
            return self.background
        return mix(self.background, self.colour(style), TINT)

    def weight(self, rank: int) -> Colour:
        return mix(self.background, self.ink, 0.3 + 0.5 * rank / (WEIGHT_RANKS - 1))

    def lettering_on(self, colour: Colour) -> Colour:
        """The background or the ink, whichever reads better on `colour`."""
        dark, light = sorted([self.background, self.ink], key=sum)
        return dark if np.dot(colour, (0.299, 0.587, 0.114)) > 150 else light


# The first six are Okabe and Ito's colour-blind-safe set; most of the rest are Paul Tol's.
THEMES = {
    "light": Theme(
        (255, 255, 255),
        (28, 34, 51),
        _colours(
            "0072B2 E69F00 009E73 CC79A7 D55E00 56B4E9 332288 999933 "
            "882255 44AA99 8C510A AA4499 117733 EE6677 7A6FE0 C9B400"
        ),
    ),
    "dark": Theme(
        (18, 22, 32),
        (238, 241, 247),
        _colours(
            "3D9BE0 F0AE1E 1FBF92 E08FBE F07030 9AD8FA 9A88F0 BBBB44 "
            "D9487F 66CCBB C08850 CC66CC 55B04A FF99A0 C4BBFF F0E442"
        ),
    ),
    "print": Theme(
        (255, 255, 255),
        (0, 0, 0),
        _colours("000000 A0A0A0 505050 787878 " * 4),
        black_and_white=True,
    ),
}


def shape(style: int) -> Path:
    """The marker of `style`, with a radius of about 1."""
    return _shape(style % len(_SHAPES))


@cache
def _shape(index: int) -> Path:
    code, size = _SHAPES[index]
    marker = MarkerStyle(code)
    path: Path = marker.get_path().transformed(marker.get_transform())
    return Path(np.asarray(path.vertices) * 2 * size, path.codes)
