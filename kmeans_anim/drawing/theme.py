"""Every colour and marker shape in the picture."""

import math
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache

import numpy as np
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path

from kmeans_anim.drawing.colours import (
    BLACK,
    BRIGHTNESS,
    TEXT_CONTRAST,
    WHITE,
    Colour,
    contrast,
    from_hex,
    is_dark,
    mix,
    with_contrast,
)
from kmeans_anim.options import TRANSPARENT, Look
from kmeans_anim.story.styles import COLOURS
from kmeans_anim.story.timeline import DISTANCE_RANKS

# `Colour` and `mix` are offered here too, as whoever paints with a theme needs them.
__all__ = ["DENSITIES", "THEMES", "TINT", "Colour", "Theme", "mix", "shape", "theme_of"]

# How much of a cluster's colour shows in its region, and in ever more crowded pixels of points.
TINT = 0.14
DENSITIES = (0.55, 0.7, 0.85, 1.0)

# Contrasts with the background. A theme's own colours are given _MARK_CONTRAST. A user's colour is
# left alone unless it is _TOO_FAINT, and then gets an outline that is _CLEARLY_SEEN.
_TOO_FAINT = 1.5
_MARK_CONTRAST = 2.0
_CLEARLY_SEEN = 3.0
_INK_CONTRAST = 10.0
# The brightness that calls for dark letters.
_BRIGHT = 150

# matplotlib's marker codes, each with the size at which it looks as heavy as the disc.
_SHAPES = (
    ("o", 1.0), ("s", 0.92), ("^", 1.15), ("D", 0.85), ("v", 1.15), ("P", 1.15), ("X", 1.15),
    ("<", 1.15), ("*", 1.5), (">", 1.15), ("p", 1.12), ("d", 1.0), ("H", 1.08),
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Theme:
    """A picture's colours: its background, its ink, and one for each cluster.

    Every grey is a mix of the background and the ink, which keeps a GIF's palette small.
    """

    background: Colour
    # Of text, trails and the rims of centers.
    ink: Colour
    clusters: tuple[Colour, ...]
    # Shapes, outlines and ruled borders then do the work of colours.
    black_and_white: bool = False
    # Whether the user chose some colours, so that the others must take care to stay readable.
    custom: bool = False
    # The background is then left unpainted, but other colours are still made to suit it.
    transparent: bool = False

    @cached_property
    def muted(self) -> Colour:
        """For text that matters less. It is readable on the background and on the wash."""
        for share in (0.7, 0.8, 0.9):
            muted = self._shade(share)
            if min(contrast(muted, self.background), contrast(muted, self.wash)) >= TEXT_CONTRAST:
                return muted
        return self.ink

    @cached_property
    def grey(self) -> Colour:
        """For points that are in no cluster."""
        return self._visible(self._shade(0.5))

    @cached_property
    def rule(self) -> Colour:
        """For axes and the lines of tables."""
        return self._shade(0.25)

    @cached_property
    def wash(self) -> Colour:
        """For a plate behind text. It shades away from an ink that has no contrast to spare."""
        wash = self._shade(0.08)
        if contrast(self.ink, wash) >= TEXT_CONTRAST:
            return wash
        return mix(self.background, BLACK if is_dark(self.background) else WHITE, 0.12)

    @cached_property
    def accent(self) -> Colour:
        """For stressed text: the first cluster's colour, as nearly as can be read."""
        return with_contrast(self.colour(0), self.background, TEXT_CONTRAST)

    @cached_property
    def border(self) -> Colour:
        """Between regions: a gap, but a line where tints are too weak to show one."""
        if self.black_and_white:
            return self.grey
        is_mid_tone = contrast(self.ink, self.background) < _INK_CONTRAST
        return self.rule if is_mid_tone else self.background

    def colour(self, style: int) -> Colour:
        """A cluster's colour, for a mark with no outline: it never vanishes in the background."""
        return self._visible(self._chosen(style))

    def fill(self, style: int) -> Colour:
        """The inside of a marker: the very colour chosen, or else solid, hollow or grey."""
        if self.black_and_white:
            return (self.ink, self.background, self.rule)[style % 3]
        return self._chosen(style)

    def edge(self, style: int) -> Colour | None:
        """The outline of a marker, if it needs one to be seen."""
        if self.black_and_white:
            return self.ink
        if self.colour(style) != self.fill(style):
            return self.colour(style)
        return None

    def tint(self, style: int) -> Colour:
        """The colour of a cluster's region."""
        if self.black_and_white:
            return self.background
        return mix(self.background, self.colour(style), TINT)

    def distance_shade(self, rank: int) -> Colour:
        """The grey of a point while centers are picked: bolder for a likelier one."""
        return self._shade(0.3 + 0.5 * rank / (DISTANCE_RANKS - 1))

    def lettering_on(self, colour: Colour) -> Colour:
        """The background or the ink, whichever reads better on `colour`."""
        dark, light = sorted([self.background, self.ink], key=sum)
        lettering = dark if np.dot(colour, BRIGHTNESS) > _BRIGHT else light
        if self.custom and contrast(lettering, colour) < TEXT_CONTRAST:
            return WHITE if is_dark(colour) else BLACK
        return lettering

    def _chosen(self, style: int) -> Colour:
        return self.clusters[style % len(self.clusters)]

    def _shade(self, share_of_ink: float) -> Colour:
        return mix(self.background, self.ink, share_of_ink)

    def _visible(self, colour: Colour) -> Colour:
        if self.custom and contrast(colour, self.background) < _TOO_FAINT:
            return with_contrast(colour, self.background, _CLEARLY_SEEN)
        return colour


def _colours(codes: str) -> tuple[Colour, ...]:
    return tuple(from_hex(code) for code in codes.split())


# The first six are Okabe and Ito's colour-blind-safe set; most of the rest are Paul Tol's.
THEMES = {
    "light": Theme(
        background=WHITE,
        ink=(28, 34, 51),
        clusters=_colours(
            "0072B2 E69F00 009E73 CC79A7 D55E00 56B4E9 332288 999933 "
            "882255 44AA99 8C510A AA4499 117733 EE6677 7A6FE0 C9B400"
        ),
    ),
    "dark": Theme(
        background=(18, 22, 32),
        ink=(238, 241, 247),
        clusters=_colours(
            "3D9BE0 F0AE1E 1FBF92 E08FBE F07030 9AD8FA 9A88F0 BBBB44 "
            "D9487F 66CCBB C08850 CC66CC 55B04A FF99A0 C4BBFF F0E442"
        ),
    ),
    "print": Theme(
        background=WHITE,
        ink=BLACK,
        clusters=_colours("000000 A0A0A0 505050 787878"),
        black_and_white=True,
    ),
}


def theme_of(look: Look) -> Theme:
    """The look's theme, with its own colours and background if it has any."""
    return _theme(look.theme, look.colors, look.background)


@lru_cache(maxsize=32)
def _theme(name: str, colours: tuple[str, ...], background: str | None) -> Theme:
    """The same object each time, so that it can be part of a cache's key."""
    theme = THEMES[name]
    if background == TRANSPARENT:
        theme = replace(theme, transparent=True)
    elif background:
        theme = _on_background(theme, from_hex(background))
    if colours:
        theme = _with_clusters(theme, [from_hex(code) for code in colours])
    return theme


def _on_background(theme: Theme, background: Colour) -> Theme:
    """Start from the light or the dark theme, whichever suits, and give it enough contrast."""
    if not theme.black_and_white:
        theme = THEMES["dark" if is_dark(background) else "light"]
    ink = with_contrast(theme.ink, background, _INK_CONTRAST)
    clusters = tuple(with_contrast(each, background, _MARK_CONTRAST) for each in theme.clusters)
    return replace(theme, background=background, ink=ink, clusters=clusters, custom=True)


def _with_clusters(theme: Theme, chosen: list[Colour]) -> Theme:
    """Clusters beyond the `chosen` colours take the theme's own, the least like them first."""
    clusters = list(chosen)

    def unlikeness(colour: Colour) -> float:
        return min(math.dist(colour, taken) for taken in clusters)

    while len(clusters) < COLOURS:
        clusters.append(max(theme.clusters, key=unlikeness))
    return replace(theme, clusters=tuple(clusters), custom=True)


def shape(style: int) -> Path:
    """The marker of `style`, with a radius of about 1."""
    return _shape(style % len(_SHAPES))


@cache
def _shape(index: int) -> Path:
    code, size = _SHAPES[index]
    marker = MarkerStyle(code)
    path: Path = marker.get_path().transformed(marker.get_transform())
    return Path(np.asarray(path.vertices) * 2 * size, path.codes)
