"""Divides a frame among pictures of one shape, the caption, the colour cube and the palette."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from kmeans_anim.drawing.geometry import Box

# In units: around a picture, and the room for its title above and its strip of shares below.
_MARGIN, _TITLE, _STRIP = 12, 44, 20
_NARROWEST = 330


class Tile(NamedTuple):
    title: Box
    picture: Box
    strip: Box


class PhotoLayout(NamedTuple):
    tiles: list[Tile]
    caption: Box | None
    cube: Box | None
    palette: Box | None


def arrange_photos(box: Box, count: int, aspect: float, unit: float, caption: bool) -> PhotoLayout:
    """Put the rest below or beside the pictures, whichever leaves them larger."""
    layouts = (_pair if count == 2 else _several)(box, aspect, count, unit, caption)
    return max(layouts, key=lambda layout: layout.tiles[0].picture.width)


def _pair(box: Box, aspect: float, count: int, unit: float, caption: bool) -> Iterator[PhotoLayout]:
    one_row = box.width >= 1100 * unit or not caption
    least, most = (260, 400) if one_row else (400, 700)
    tiles, band = _above(box, aspect, count, unit, least, most)
    words = None
    if caption and one_row:
        words, band = band.cut_left(0.41 * band.width)
    elif caption:
        words, band = band.cut_top(max(175 * unit, 0.33 * band.height))
    yield PhotoLayout(tiles, words, *band.grid(2, 1))

    if box.width >= 1000 * unit:
        tiles, side = _beside(box, aspect, count, unit, 490)
        words, side = side.cut_top(230 * unit) if caption else (None, side)
        cube, palette = side.cut_top(0.58 * side.height)
        yield PhotoLayout(tiles, words, cube.inset(0, 0, 24 * unit, 0), palette)


def _several(
    box: Box, aspect: float, count: int, unit: float, caption: bool
) -> Iterator[PhotoLayout]:
    height = (140, 200) if caption else (0, 0)
    tiles, band = _above(box, aspect, count, unit, *height)
    yield PhotoLayout(tiles, band if caption else None, None, None)
    if caption and box.width >= 1000 * unit:
        tiles, side = _beside(box, aspect, count, unit, 400)
        yield PhotoLayout(tiles, side.cut_top(min(side.height, 460 * unit))[0], None, None)


def _beside(
    box: Box, aspect: float, count: int, unit: float, width: float
) -> tuple[list[Tile], Box]:
    """The tiles, and a column of `width` units on their right."""
    area, side = box.inset(0, 0, 0, _MARGIN * unit).cut_left(box.width - width * unit)
    return _tiles(area, aspect, count, unit), side.inset(0, _MARGIN * unit, 0, 0)


def _above(
    box: Box, aspect: float, count: int, unit: float, least: float, most: float
) -> tuple[list[Tile], Box]:
    """The tiles, over a band that takes the height they leave, up to `most` units."""
    tiles = _tiles(box.cut_top(box.height - least * unit)[0], aspect, count, unit)
    used = tiles[-1].strip.bottom - tiles[0].title.top + _MARGIN * unit
    spare = max(0, box.height - used - most * unit)
    area, band = box.inset(0, spare / 2, 0, spare / 2).cut_top(used)
    # The band lines up with the pictures, as far as it can spare the width.
    indent = min(tiles[0].title.left - box.left - 2 * _MARGIN * unit, 0.045 * box.width)
    band = band.inset(max(indent, 0), 0, max(indent, 0), 0)
    rise = area.bottom - tiles[-1].strip.bottom
    return [Tile(*(part.moved(0, rise) for part in tile)) for tile in tiles], band


def _tiles(area: Box, aspect: float, count: int, unit: float) -> list[Tile]:
    """The grid with the largest pictures, in the middle of `area`."""
    margin, title, strip = (math.ceil(size * unit) for size in (_MARGIN, _TITLE, _STRIP))
    area = area.inset(margin, margin, margin, 0)

    def room(columns: int) -> tuple[int, int]:
        rows = math.ceil(count / columns)
        return max(1, area.width // columns - 2 * margin), max(
            1, area.height // rows - title - strip
        )

    columns = max(range(1, count + 1), key=lambda n: (min(room(n)[0], room(n)[1] * aspect), -n))
    widest, tallest = room(columns)
    width = max(1, min(widest, round(tallest * aspect)))
    height = max(1, min(tallest, round(widest / aspect)))
    # A slim picture still needs room for its title.
    across = min(widest, max(width, round(_NARROWEST * unit)))
    step_x, step_y = across + 2 * margin, title + height + strip
    left = area.left + (area.width - columns * step_x) // 2 + margin
    top = area.top + (area.height - math.ceil(count / columns) * step_y) // 2
    tiles = []
    for index in range(count):
        x, y = left + index % columns * step_x, top + index // columns * step_y + title
        picture = Box(0, y, width, y + height).moved(x + (across - width) // 2, 0)
        below = picture._replace(top=picture.bottom, bottom=picture.bottom + strip)
        tiles.append(Tile(Box(x, y - title, x + across, y), picture, below))
    return tiles
