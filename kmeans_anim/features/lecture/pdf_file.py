"""Reads and draws the pages of a PDF. This is the only module that uses pdfium."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from kmeans_anim.arrays import Bytes
from kmeans_anim.errors import InputError
from kmeans_anim.features.lecture.marker import has_marker
from kmeans_anim.features.lecture.own_slides import check_slide_count, read_slides_file
from kmeans_anim.text import printable

_LOCKED = (pdfium_c.FPDF_ERR_PASSWORD, pdfium_c.FPDF_ERR_SECURITY)
_WHITE = (255, 255, 255, 255)
# pdfium keeps whatever it has read until the document is closed.
_PAGES_AT_A_TIME = 50
# TeX's bitmap fonts do not say which letters they hold. These are their T1 codes.
_TEX_CODES = str.maketrans(
    {
        "\x10": "“",
        "\x11": "”",
        "\x15": "–",
        "\x16": "—",
        "\x1b": "ff",
        "\x1c": "fi",
        "\x1d": "fl",
        "\x1e": "ffi",
        "\x1f": "ffl",
    }
)


class TextLine(NamedTuple):
    text: str
    # The size of its type, and how far down it stands, both as shares of the page's height.
    size: float
    depth: float


class PdfFile:
    """A PDF held as bytes. It is opened afresh for each page, so that memory does not grow."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._content = read_slides_file(path)
        with self._document() as document:
            check_slide_count(path, len(document))
            pages = range(len(document))
            # What a viewer calls each page, or "". Beamer gives a slide's overlays the same.
            self.labels: list[str] = [document.get_page_label(index) for index in pages]
            # In points, after any rotation.
            self.sizes: list[tuple[float, float]] = [document.get_page_size(i) for i in pages]

    def pages_with_markers(self) -> list[int]:
        """The pages with a marker in their text, even if it lies outside the page."""
        found = []
        count = len(self.sizes)
        for start in range(0, count, _PAGES_AT_A_TIME):
            with self._document() as document:
                for index in range(start, min(start + _PAGES_AT_A_TIME, count)):
                    with closing(document[index]) as page:
                        if has_marker(page.get_textpage().get_text_range()):
                            found.append(index)
        return found

    def lines(self, index: int) -> list[TextLine]:
        """The lines of text that can be seen on a page, in the order in which it draws them."""
        with self._document() as document:
            page = document[index]
            text = page.get_textpage()
            matches = re.finditer(r"\S[^\r\n]*", text.get_text_range())
            lines = [_line(page, text, match) for match in matches]
        return [line for line in lines if line]

    def outline(self) -> dict[int, str]:
        """The title of the last bookmark that leads to each page."""
        titles = {}
        with self._document() as document:
            for bookmark in document.get_toc():
                target = bookmark.get_dest()
                if target is not None:
                    titles[target.get_index()] = bookmark.get_title()
        return titles

    def pixels(self, index: int, width: int, height: int) -> Bytes:
        """A page stretched to just this size, as RGBA."""
        with self._document() as document:
            bitmap = pdfium.PdfBitmap.new_native(width, height, pdfium_c.FPDFBitmap_BGRx)
            bitmap.fill_rect(_WHITE, 0, 0, width, height)
            flags = pdfium_c.FPDF_ANNOT | pdfium_c.FPDF_REVERSE_BYTE_ORDER
            pdfium_c.FPDF_RenderPageBitmap(bitmap, document[index], 0, 0, width, height, 0, flags)
            rgba: Bytes = np.array(bitmap.to_numpy())
        rgba[..., 3] = 255
        return rgba

    def clean_copy(self) -> bytes:
        """The file as pdfium understands it: with small damage mended, and not encrypted."""
        copy = BytesIO()
        with self._document() as document:
            document.save(copy, flags=pdfium_c.FPDF_REMOVE_SECURITY)
        return copy.getvalue()

    @contextmanager
    def _document(self) -> Iterator[Any]:
        name = printable(self.path)
        try:
            with closing(pdfium.PdfDocument(self._content)) as document:
                yield document
        except pdfium.PdfiumError as error:
            if error.err_code in _LOCKED:
                raise InputError(
                    f"'{name}' is locked with a password; export it again without one."
                ) from None
            raise InputError(f"'{name}' is damaged, or is not a PDF; export it again.") from None


def _line(page: Any, text: Any, match: re.Match[str]) -> TextLine | None:
    """None for a line outside the page, which is where Beamer keeps what comes after a pause."""
    character = pdfium_c.FPDFText_GetCharIndexFromTextIndex(text, match.start())
    left, bottom, right, top = text.get_charbox(max(character, 0), loose=True)
    page_left, page_bottom, page_right, page_top = page.get_bbox()
    if right < page_left or left > page_right or top < page_bottom or bottom > page_top:
        return None
    # The page may be stored on its side or upside down, and turned for viewing.
    rotation = page.get_rotation()
    size = right - left if rotation in (90, 270) else top - bottom
    below_top = {
        0: page_top - top,
        90: left - page_left,
        180: bottom - page_bottom,
        270: page_right - right,
    }
    height = page.get_height()
    return TextLine(match[0].translate(_TEX_CODES), size / height, below_top[rotation] / height)
