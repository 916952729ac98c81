"""A lecture's list of contents, a page at a time, to pick a slide from."""

import math
from functools import partial
from typing import NamedTuple

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.layout import unit_of
from kmeans_anim.drawing.lettering import fit_line, shortened
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.raster import Part, pane
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.story.contents import Contents
from kmeans_anim.story.words import Words
from kmeans_anim.text import printable

_ROWS = 16
# A frame at least this many times as wide as it is high has two columns.
_WIDE = 1.2
# In the layout's units.
_MARGIN = 36
_HEADER_HEIGHT = 72
_FOOTER_HEIGHT = 48
_BUTTON_WIDTH = 64
_TITLE_SIZE = 30
_TEXT_SIZE = 21
_HINT_SIZE = 17


class ContentsEntry(NamedTuple):
    act: int
    heading: str


def _entries(contents: Contents) -> list[ContentsEntry]:
    """Slides that run on under one heading have one entry."""
    entries: list[ContentsEntry] = []
    for act, heading in enumerate(contents.headings):
        runs_on = bool(entries and heading and heading == entries[-1].heading)
        if not runs_on:
            entries.append(ContentsEntry(act, heading))
    return entries


class ContentsMenu:
    """Lists the headings, and keeps track of the entry that is selected."""

    KEYS = ("up", "down", "left", "right", "pageup", "pagedown", "home", "end")

    def __init__(self, contents: Contents, current_act: int) -> None:
        self._contents = contents
        self._entries = _entries(contents)
        self._count = len(self._entries)
        # These two are places in the list, from 0.
        self._current = len([entry for entry in self._entries if entry.act <= current_act]) - 1
        self._selected = self._current
        # The part of a notch that the wheel has turned without effect so far.
        self._scrolled = 0.0
        # As last painted: each entry's row, and the buttons that turn a page back and forward.
        self._per_page = _ROWS
        self.rows: dict[int, Box] = {}
        self.buttons: dict[int, Box] = {}

    @property
    def selected_act(self) -> int:
        return self._entries[self._selected].act

    def move(self, key: str) -> None:
        """Move the selection by one of the `KEYS`."""
        distances = {
            "up": -1,
            "down": 1,
            "left": -_ROWS,
            "right": _ROWS,
            "pageup": -self._per_page,
            "pagedown": self._per_page,
            "home": -self._count,
            "end": self._count,
        }
        self._move_by(distances[key])

    def turn(self, pages: int) -> None:
        self._move_by(pages * self._per_page)

    def scroll(self, notches: float) -> None:
        """Each notch of the wheel moves by a column."""
        self._scrolled += notches
        columns = math.trunc(self._scrolled)
        self._scrolled -= columns
        self._move_by(-columns * _ROWS)

    def hover(self, x: float, y: float) -> None:
        place = _key_at(self.rows, x, y)
        if place is not None:
            self._selected = place

    def act_at(self, x: float, y: float) -> int | None:
        place = _key_at(self.rows, x, y)
        return None if place is None else self._entries[place].act

    def turn_at(self, x: float, y: float) -> int | None:
        """By how many pages a click here turns the list, if at all."""
        return _key_at(self.buttons, x, y)

    def parts(self, frame: Box, theme: Theme, words: Words) -> list[Part]:
        """The page that holds the selection. Each row is a part, so a move repaints only two."""
        unit = unit_of(frame)
        area = frame.inset(_MARGIN * unit, 0, _MARGIN * unit, 0)
        header, area = area.cut_top(_HEADER_HEIGHT * unit)
        body, footer = area.cut_top(area.height - _FOOTER_HEIGHT * unit)
        columns = 2 if frame.width >= _WIDE * frame.height and self._count > _ROWS else 1
        self._per_page = columns * _ROWS
        page = self._selected // self._per_page
        cells = [cell for column in body.grid(columns, 1) for cell in column.grid(1, _ROWS)]
        self.rows = dict(zip(range(page * self._per_page, self._count), cells, strict=False))

        parts = self._header_parts(header, page, unit, theme, words)
        for place, row in self.rows.items():
            paint = partial(self._paint_row, place, row, unit, theme, words)
            parts.append(pane(row, (place, place == self._selected), paint))
        hint, size = fit_line(words("contents-hint"), _HINT_SIZE * unit, footer.width)
        parts.append(_label_part(footer, hint, size, theme))
        return parts

    def _move_by(self, distance: int) -> None:
        self._selected = min(max(self._selected + distance, 0), self._count - 1)

    def _header_parts(
        self, header: Box, page: int, unit: float, theme: Theme, words: Words
    ) -> list[Part]:
        """The title and, if there are several pages, the buttons that turn them."""
        title_box, corner = header.cut_left(header.width - 3 * _BUTTON_WIDTH * unit)
        title = words("contents-title")

        def paint_title(pen: Pen) -> None:
            _, y = title_box.middle
            pen.text(title_box.left, y, title, _TITLE_SIZE * unit, theme.ink, bold=True)

        parts = [pane(title_box, title, paint_title)]
        self.buttons = {}
        pages = math.ceil(self._count / self._per_page)
        if pages > 1:
            back, counter, forward = corner.grid(3, 1)
            self.buttons = {-1: back, 1: forward}
            parts.append(_label_part(back, "←", _TITLE_SIZE * unit, theme))
            parts.append(_label_part(counter, f"{page + 1}/{pages}", _TEXT_SIZE * unit, theme))
            parts.append(_label_part(forward, "→", _TITLE_SIZE * unit, theme))
        return parts

    def _paint_row(
        self, place: int, row: Box, unit: float, theme: Theme, words: Words, pen: Pen
    ) -> None:
        act, heading = self._entries[place]
        size = min(_TEXT_SIZE * unit, row.height * 0.7)
        ink = theme.ink
        if place == self._selected:
            pen.rounded(row, size * 0.4, theme.ink)
            ink = theme.background
        _, y = row.middle
        x = row.left + size * 0.6
        slide = self._contents.known_slide(act)
        if slide is not None:
            x += 3 * size
            pen.text(x - size, y, str(slide), size, ink, "right")
        heading = printable(heading) or words("contents-untitled")
        bold = place == self._current
        heading = shortened(heading, size, row.right - x - size * 0.6, bold)
        pen.text(x, y, heading, size, ink, bold=bold)


def _label_part(box: Box, text: str, size: float, theme: Theme) -> Part:
    return pane(box, text, lambda pen: pen.text(*box.middle, text, size, theme.muted, "center"))


def _key_at(boxes: dict[int, Box], x: float, y: float) -> int | None:
    for key, box in boxes.items():
        if box.contains(x, y):
            return key
    return None
