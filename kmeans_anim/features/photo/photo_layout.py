"""Divides a frame among pictures of one shape, the caption, the colour cube and the palette."""

import math
from typing import NamedTuple

from kmeans_anim.drawing.geometry import Box

# Lengths are in units. Around a picture, and the room for its title above and its strip below:
_MARGIN = 12
_TITLE_HEIGHT = 44
_STRIP_HEIGHT = 20
_NARROWEST_TITLE = 330
# The least width of a frame with a column at the side, and with caption, cube and palette in a row.
_ROOM_FOR_A_SIDE = 1000
_ROOM_FOR_ONE_ROW = 1100
# The least and the greatest height of the band under the pictures.
_ONE_ROW_BAND = (260, 400)
_TWO_ROW_BAND = (400, 700)
_CAPTION_BAND = (140, 200)
# The width of the column at the side, and the height of the caption in it.
_FULL_SIDE_WIDTH = 490
_FULL_SIDE_CAPTION = 230
_CAPTION_SIDE_WIDTH = 400
_CAPTION_SIDE_HEIGHT = 460


class PhotoBoxes(NamedTuple):
    """The places of one picture, its title and its strip of shares."""

    title: Box
    picture: Box
    strip: Box


class PhotoLayout(NamedTuple):
    # The original's first.
    photos: list[PhotoBoxes]
    caption: Box | None
    cube: Box | None = None
    palette: Box | None = None


def arrange_photos(box: Box, count: int, aspect: float, unit: float, caption: bool) -> PhotoLayout:
    """Put the rest below or beside the pictures, whichever leaves them larger.

    Only a pair, the original and one repainting, has the cube and the palette.
    """
    arranger = _Arranger(box, count, aspect, unit, caption)
    is_wide = box.width >= _ROOM_FOR_A_SIDE * unit
    if count == 2:
        layouts = [arranger.pair_above()]
        if is_wide:
            layouts.append(arranger.pair_beside())
    else:
        layouts = [arranger.several_above()]
        if is_wide and caption:
            layouts.append(arranger.several_beside())
    return max(layouts, key=lambda layout: layout.photos[0].picture.width)


class _Arranger(NamedTuple):
    box: Box
    photo_count: int
    # A picture's width over its height.
    aspect: float
    unit: float
    has_caption: bool

    def pair_above(self) -> PhotoLayout:
        one_row = self.box.width >= _ROOM_FOR_ONE_ROW * self.unit or not self.has_caption
        photos, band = self._above(*(_ONE_ROW_BAND if one_row else _TWO_ROW_BAND))
        caption = None
        if self.has_caption and one_row:
            caption, band = band.cut_left(0.41 * band.width)
        elif self.has_caption:
            caption, band = band.cut_top(max(175 * self.unit, 0.33 * band.height))
        cube, palette = band.grid(2, 1)
        return PhotoLayout(photos, caption, cube, palette)

    def pair_beside(self) -> PhotoLayout:
        photos, side = self._beside(_FULL_SIDE_WIDTH)
        caption = None
        if self.has_caption:
            caption, side = side.cut_top(_FULL_SIDE_CAPTION * self.unit)
        cube, palette = side.cut_top(0.58 * side.height)
        return PhotoLayout(photos, caption, cube.inset(0, 0, 2 * _MARGIN * self.unit, 0), palette)

    def several_above(self) -> PhotoLayout:
        if not self.has_caption:
            photos, _ = self._above(0, 0)
            return PhotoLayout(photos, None)
        photos, band = self._above(*_CAPTION_BAND)
        return PhotoLayout(photos, band)

    def several_beside(self) -> PhotoLayout:
        photos, side = self._beside(_CAPTION_SIDE_WIDTH)
        caption, _ = side.cut_top(min(side.height, _CAPTION_SIDE_HEIGHT * self.unit))
        return PhotoLayout(photos, caption)

    def _beside(self, side_width: float) -> tuple[list[PhotoBoxes], Box]:
        """Return the pictures, and a column of that width on their right."""
        margin = _MARGIN * self.unit
        whole = self.box.inset(0, 0, 0, margin)
        area, side = whole.cut_left(whole.width - side_width * self.unit)
        return self._grid(area), side.inset(0, margin, 0, 0)

    def _above(self, lowest_band: float, highest_band: float) -> tuple[list[PhotoBoxes], Box]:
        """Return the pictures, and a band under them that takes the height they leave."""
        box = self.box
        margin = _MARGIN * self.unit
        largest_area, _ = box.cut_top(box.height - lowest_band * self.unit)
        photos = self._grid(largest_area)
        used = photos[-1].strip.bottom - photos[0].title.top + margin
        spare = max(0, box.height - used - highest_band * self.unit)
        area, band = box.inset(0, spare / 2, 0, spare / 2).cut_top(used)

        # The band lines up with the pictures, as far as it can spare the width.
        wanted_indent = max(0, photos[0].title.left - box.left - 2 * margin)
        indent = min(wanted_indent, 0.045 * box.width)
        shift = area.bottom - photos[-1].strip.bottom
        return [_moved(each, shift) for each in photos], band.inset(indent, 0, indent, 0)

    def _grid(self, area: Box) -> list[PhotoBoxes]:
        """Return the grid with the largest pictures, in the middle of `area`."""
        margin = self._pixels(_MARGIN)
        title = self._pixels(_TITLE_HEIGHT)
        strip = self._pixels(_STRIP_HEIGHT)
        area = area.inset(margin, margin, margin, 0)
        columns = self._best_columns(area)
        rows = math.ceil(self.photo_count / columns)

        widest, tallest = self._room(area, columns)
        width = max(1, min(widest, round(tallest * self.aspect)))
        height = max(1, min(tallest, round(widest / self.aspect)))
        # A slim picture still needs room for its title.
        title_width = min(widest, max(width, round(_NARROWEST_TITLE * self.unit)))
        cell_width = title_width + 2 * margin
        cell_height = title + height + strip
        grid_left = area.left + (area.width - columns * cell_width) // 2 + margin
        grid_top = area.top + (area.height - rows * cell_height) // 2

        photos = []
        for index in range(self.photo_count):
            row, column = divmod(index, columns)
            left = grid_left + column * cell_width
            top = grid_top + row * cell_height
            heading = Box(left, top, left + title_width, top + title)
            picture_left = left + (title_width - width) // 2
            picture = Box(0, 0, width, height).moved(picture_left, heading.bottom)
            below = picture._replace(top=picture.bottom, bottom=picture.bottom + strip)
            photos.append(PhotoBoxes(heading, picture, below))
        return photos

    def _best_columns(self, area: Box) -> int:
        """Return the fewest columns that give the widest pictures."""

        def picture_width(columns: int) -> float:
            widest, tallest = self._room(area, columns)
            return min(widest, tallest * self.aspect)

        return max(range(1, self.photo_count + 1), key=picture_width)

    def _room(self, area: Box, columns: int) -> tuple[int, int]:
        """Return the width and the height that each picture may take."""
        rows = math.ceil(self.photo_count / columns)
        width = area.width // columns - 2 * self._pixels(_MARGIN)
        height = area.height // rows - self._pixels(_TITLE_HEIGHT) - self._pixels(_STRIP_HEIGHT)
        return max(1, width), max(1, height)

    def _pixels(self, units: float) -> int:
        return math.ceil(units * self.unit)


def _moved(photo: PhotoBoxes, down: int) -> PhotoBoxes:
    return PhotoBoxes(*(box.moved(0, down) for box in photo))
