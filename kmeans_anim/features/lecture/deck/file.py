"""Reads a lecturer's own PowerPoint deck."""

import zlib
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from pptx import Presentation
from pptx.exc import PythonPptxError
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn

from kmeans_anim.errors import InputError
from kmeans_anim.features.lecture.limits import MAX_UNPACKED_DECK_BYTES
from kmeans_anim.features.lecture.marker import without_markers
from kmeans_anim.text import printable

# A deck with a password is not a zip file, but begins as Office's older files do.
_LOCKED_START = b"\xd0\xcf\x11\xe0"
# How zipfile, lxml and python-pptx each fail on a broken part.
_DAMAGE = (
    BadZipFile,
    EOFError,
    LookupError,
    NotImplementedError,
    PythonPptxError,
    SyntaxError,
    ValueError,
    AttributeError,
    zlib.error,
)


def open_deck(path: Path, content: bytes) -> Any:
    """The python-pptx presentation in `content`, which was read from `path`."""
    name = printable(path)
    if content.startswith(_LOCKED_START):
        raise InputError(
            f"'{name}' is locked with a password, or is an old .ppt; "
            "save it again as a .pptx without one."
        )
    try:
        deck = _whole_deck(content) if _unpacked_size(content) <= MAX_UNPACKED_DECK_BYTES else None
    except _DAMAGE:
        raise InputError(f"'{name}' is damaged, or is not a .pptx; save it again.") from None
    if deck is None:
        raise InputError(
            f"'{name}' unpacks to more than {MAX_UNPACKED_DECK_BYTES:,} bytes; "
            "take its videos out, or export a PDF."
        )
    return deck


def _whole_deck(content: bytes) -> Any:
    """A missing or broken part shows only when it is asked for, so ask for those that we need."""
    deck = Presentation(BytesIO(content))
    for slide in deck.slides:
        _ = slide.slide_layout.slide_master
        _smart_art_on(slide)
    return deck


def _unpacked_size(content: bytes) -> int:
    with ZipFile(BytesIO(content)) as archive:
        return sum(member.file_size for member in archive.infolist())


def text_on(slide: Any) -> str:
    """All of a slide's text: in boxes, groups, tables and SmartArt, but not in its notes."""
    return "\n".join(map(_text_in, [slide.element, *_smart_art_on(slide)]))


def _smart_art_on(slide: Any) -> list[Any]:
    return [
        parse_xml(relationship.target_part.blob)
        for relationship in slide.part.rels.values()
        if relationship.reltype == RELATIONSHIP_TYPE.DIAGRAM_DATA
    ]


def title_of(slide: Any) -> str:
    """The slide's title on one line, without any marker."""
    title = slide.shapes.title
    if title is None:
        return ""
    return printable(" ".join(without_markers(_text_in(title.element)).split()))


def notes_of(slide: Any) -> str:
    if not slide.has_notes_slide or slide.notes_slide.notes_text_frame is None:
        return ""
    return _text_in(slide.notes_slide.notes_text_frame._txBody).strip()


def _text_in(element: Any) -> str:
    """A spelling checker or a change of style cuts text into runs anywhere, so they are joined."""
    pieces = []
    for each in element.iter(qn("a:p"), qn("a:br"), qn("a:t")):
        pieces.append((each.text or "") if each.tag == qn("a:t") else "\n")
    return "".join(pieces)
