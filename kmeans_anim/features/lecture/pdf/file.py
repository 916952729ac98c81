"""Reads and draws the pages of a PDF, with pdfium."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from kmeans_anim.arrays import Bytes
from kmeans_anim.drawing.colours import WHITE, Colour
from kmeans_anim.errors import InputError
from kmeans_anim.features.lecture.limits import MAX_SLIDES
from kmeans_anim.features.lecture.own_slides import check_count, read_slides_file
from kmeans_anim.features.lecture.pdf.text import TextLine, visible_lines
from kmeans_anim.text import printable

_LOCKED = (pdfium_c.FPDF_ERR_PASSWORD, pdfium_c.FPDF_ERR_SECURITY)
_THUMBNAIL = (64, 48)
# pdfium keeps whatever it has read until the document is closed.
_PAGES_AT_A_TIME = 50


class PdfFile:
    """A PDF held as bytes. It is opened afresh for each page, so that memory does not grow."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._content = read_slides_file(path)
        with self._document() as document:
            check_count(path, len(document), "slides", MAX_SLIDES)
            pages = range(len(document))
            # What a viewer calls each page, or "". Beamer gives a slide's overlays the same.
            self.labels: list[str] = [document.get_page_label(index) for index in pages]
            # In points, after any rotation.
            self.sizes: list[tuple[float, float]] = [document.get_page_size(i) for i in pages]

    def texts(self) -> Iterator[str]:
        """Each page's text as it is stored, even what lies outside the page. This is quick."""
        count = len(self.sizes)
        for start in range(0, count, _PAGES_AT_A_TIME):
            with self._document() as document:
                for index in range(start, min(start + _PAGES_AT_A_TIME, count)):
                    with closing(document[index]) as page:
                        yield page.get_textpage().get_text_range()

    def lines(self, index: int) -> list[TextLine]:
        """The lines of text that can be seen on a page, in the order in which it draws them."""
        with self._document() as document:
            return visible_lines(document[index])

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
            bitmap.fill_rect((*WHITE, 255), 0, 0, width, height)
            flags = pdfium_c.FPDF_ANNOT | pdfium_c.FPDF_REVERSE_BYTE_ORDER
            pdfium_c.FPDF_RenderPageBitmap(bitmap, document[index], 0, 0, width, height, 0, flags)
            rgba: Bytes = np.array(bitmap.to_numpy())
        rgba[..., 3] = 255
        return rgba

    def background(self, index: int) -> Colour:
        """The colour that covers most of a page, or white if there is none."""
        pixels = self.pixels(index, *_THUMBNAIL)[..., :3].reshape(-1, 3)
        (red, green, blue), count = Counter(map(bytes, pixels)).most_common(1)[0]
        return (red, green, blue) if 2 * count > len(pixels) else WHITE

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
