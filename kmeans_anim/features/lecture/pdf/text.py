"""Reads the lines of a PDF's page as they look, where TeX has built them of separate pieces."""

import ctypes
import re
import unicodedata
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium_c

from kmeans_anim.features.lecture.marker import marker_spans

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
# Nor does its font of large signs. Those not listed here, such as tall brackets, are left out.
_LARGE_SIGNS = {"P": "∑", "X": "∑", "Q": "∏", "Y": "∏", "R": "∫", "Z": "∫"}
_LARGE_SIGN_FONT = re.compile(rb"CMEX|MathExtension")
_FONT_NAME_BYTES = 256
# How a marker begins in a LaTeX listing, whose letters are so far apart that pdfium adds spaces.
_SPREAD_OUT = re.compile(r"\[ \[|\[\[ ?kmeans -")
# Each accent as a character of its own, and as the mark that combines with a letter.
_ACCENTS = {
    "`": "\u0300",
    "´": "\u0301",
    "ˆ": "\u0302",
    "^": "\u0302",
    "˜": "\u0303",
    "~": "\u0303",
    "¯": "\u0304",
    "˘": "\u0306",
    "˙": "\u0307",
    "¨": "\u0308",
    "˚": "\u030a",
    "˝": "\u030b",
    "ˇ": "\u030c",
    "¸": "\u0327",
}
_DOTLESS = str.maketrans("ıȷ", "ij")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# As shares of the type's size: a gap this wide is a space, and a script overlaps its line by this.
_NARROWEST_SPACE = 0.18
_NARROWEST_SPACE_IN_LISTING = 0.33
_LEAST_OVERLAP = 0.25
# Letters of one word are closer than this share of their size.
_HAIR = 0.05
# A superscript's size is below this share of its line's.
_LARGEST_SCRIPT = 0.85


class TextLine(NamedTuple):
    text: str
    # The size of its type, and how far down it stands, both as shares of the page's height.
    size: float
    depth: float


class _Character(NamedTuple):
    """Its box is as high as its type, and is measured from the page's top left, in page heights."""

    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def size(self) -> float:
        return self.bottom - self.top

    def is_close_to(self, following: "_Character", share_of_size: float) -> bool:
        return abs(following.left - self.right) < share_of_size * min(self.size, following.size)

    def lies_on(self, other: "_Character") -> bool:
        across = (self.left + self.right) / 2
        down = (self.top + self.bottom) / 2
        return other.left < across < other.right and other.top < down < other.bottom


def visible_lines(page: Any) -> list[TextLine]:
    """The lines of a pdfium page. Beamer keeps what comes after a pause outside the page."""
    width = page.get_width() / page.get_height()
    pieces = [piece for piece in _pieces(page) if _is_within(piece[0], width)]
    rows: list[list[_Character]] = []
    for piece in filter(None, map(_with_accents_joined, pieces)):
        if rows and _continues(rows[-1], piece):
            rows[-1] += _as_continuation(rows[-1], piece)
        else:
            rows.append(piece)
    return [_line(row) for row in rows]


def _pieces(page: Any) -> list[list[_Character]]:
    """What pdfium takes for lines. It begins a new one at most subscripts and superscripts."""
    text = page.get_textpage()
    bounds = page.get_bbox()
    rotation = page.get_rotation()

    def character(place: int, written: str) -> _Character:
        index = max(pdfium_c.FPDFText_GetCharIndexFromTextIndex(text, place), 0)
        if _is_large_sign(text, index) and not written.isspace():
            written = _LARGE_SIGNS.get(written, "")
        box = _upright(text.get_charbox(index, loose=True), bounds, rotation)
        return _Character(written.translate(_TEX_CODES), *box)

    written = text.get_text_range()
    listings = [span for span in marker_spans(written) if _SPREAD_OUT.match(written, span.start)]
    pieces = []
    for match in re.finditer(r"\S[^\r\n]*", written):
        piece = [character(*each) for each in enumerate(match[0], match.start())]
        if any(span.start < match.end() and match.start() < span.stop for span in listings):
            piece = _without_spaces_under(_NARROWEST_SPACE_IN_LISTING, piece)
        pieces.append(piece)
    return pieces


def _is_large_sign(text: Any, index: int) -> bool:
    font = ctypes.create_string_buffer(_FONT_NAME_BYTES)
    pdfium_c.FPDFText_GetFontInfo(text, index, font, _FONT_NAME_BYTES, None)
    return bool(_LARGE_SIGN_FONT.search(font.value))


def _upright(box: tuple[float, ...], bounds: tuple[float, ...], rotation: int) -> list[float]:
    """A box as it is seen. The page may be stored on its side, and turned for viewing."""
    left, bottom, right, top = box
    page_left, page_bottom, page_right, page_top = bounds
    from_left = (left - page_left, right - page_left)
    from_right = (page_right - right, page_right - left)
    from_top = (page_top - top, page_top - bottom)
    from_bottom = (bottom - page_bottom, top - page_bottom)
    across, down = {
        0: (from_left, from_top),
        90: (from_bottom, from_left),
        180: (from_right, from_bottom),
        270: (from_top, from_right),
    }[rotation]
    height = page_right - page_left if rotation in (90, 270) else page_top - page_bottom
    return [side / height for side in (across[0], down[0], across[1], down[1])]


def _is_within(character: _Character, page_width: float) -> bool:
    is_across = character.right >= 0 and character.left <= page_width
    return is_across and character.bottom >= 0 and character.top <= 1


def _with_accents_joined(piece: list[_Character]) -> list[_Character]:
    """TeX prints an accent over its letter. In the text, the two may be far apart."""
    joined = list(piece)
    for accent in [each for each in piece if each.text in _ACCENTS]:
        for place, letter in enumerate(joined):
            if _is_letter(letter) and accent.lies_on(letter):
                both = letter.text.translate(_DOTLESS) + _ACCENTS[accent.text]
                joined[place] = letter._replace(text=unicodedata.normalize("NFC", both))
                joined.remove(accent)
                break
    if joined == piece:
        return piece
    # pdfium puts spaces around a raised accent, even in the middle of a word.
    return _without_spaces_under(_HAIR, joined)


def _without_spaces_under(width: float, piece: list[_Character]) -> list[_Character]:
    """Drop each space between characters that are closer than this share of their size."""
    kept: list[_Character] = []
    spaces: list[_Character] = []
    for character in piece:
        if character.text.isspace():
            spaces.append(character)
            continue
        is_close = bool(kept) and kept[-1].is_close_to(character, width)
        if spaces and not is_close:
            kept.append(spaces[0])
        kept.append(character)
        spaces = []
    return kept


def _is_letter(character: _Character) -> bool:
    # To Unicode, some accents are letters too.
    return character.text.isalpha() and character.text not in _ACCENTS


def _typical(row: list[_Character]) -> _Character:
    """The first letter of the longest word. Signs, brackets and scripts have sizes of their own."""
    letters = "".join("a" if _is_letter(each) else " " for each in row)
    longest = max(letters.split(), key=len, default="")
    return row[letters.index(longest)]


def _continues(row: list[_Character], piece: list[_Character]) -> bool:
    """Whether `piece` begins where `row` ends, at about its height."""
    ours = _typical(row)
    theirs = _typical(piece)
    overlap = min(ours.bottom, theirs.bottom) - max(ours.top, theirs.top)
    is_level = overlap > _LEAST_OVERLAP * min(ours.size, theirs.size)
    return is_level and abs(piece[0].left - row[-1].right) < max(ours.size, theirs.size)


def _as_continuation(row: list[_Character], piece: list[_Character]) -> list[_Character]:
    """`piece` with the space before it, if there is one. A power stays raised."""
    typical = _typical(row)
    first = piece[0]
    if first.left - row[-1].right > _NARROWEST_SPACE * typical.size:
        return [first._replace(text=" "), *piece]
    is_raised = first.size < _LARGEST_SCRIPT * typical.size and first.top < typical.top
    if is_raised and _text(piece).isdigit():
        return [each._replace(text=each.text.translate(_SUPERSCRIPTS)) for each in piece]
    return piece


def _line(row: list[_Character]) -> TextLine:
    typical = _typical(row)
    return TextLine(_text(row), typical.size, typical.top)


def _text(characters: list[_Character]) -> str:
    return "".join(each.text for each in characters)
