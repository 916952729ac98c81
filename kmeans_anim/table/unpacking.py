"""Refuse a small file that would unpack to gigabytes, before a library tries to hold it."""

import io
import math
import posixpath
import re
import struct
import zlib
from collections.abc import Iterator, Sequence
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_POINTS

MAX_UNPACKED_BYTES = 1_000_000_000
MAX_MATRIX_NUMBERS = 100_000_000
# calamine holds every cell up to the farthest one. So many may lie beyond those written out.
MAX_UNWRITTEN_CELLS = 5_000_000
_UNWRITTEN_FOR_EACH_WRITTEN = 20

_XLSX_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>(?!</)')
_XLSX_TEXT_START = re.compile(rb"<(?:\w+:)?si\b")
_XLSX_TEXT_USE = re.compile(rb't="s"[^<>]*><(?:\w+:)?v>(\d+)<')
_XLSX_TEXTS = "xl/sharedStrings.xml"
_XLSX_BOOK = "xl/workbook.xml"
_XLSX_LINKS = "xl/_rels/workbook.xml.rels"

_ODS_CONTENT = "content.xml"
_ODS_FILLED = re.compile(rb".*office:(?:[a-z]+-)?value[^>]*>", re.DOTALL)
_ODS_ROW_REPEATS = re.compile(rb"""[^>]*rows-repeated=["'](\d+)""")
_ODS_CELL_REPEATS = re.compile(rb"""columns-repeated=["'](\d+)""")
_ODS_SPACES = re.compile(rb"""text:c=["'](\d+)""")
_ODS_CELL_START = re.compile(rb"<table:(?:covered-)?table-cell")

_MATLAB_HEADER_BYTES = 128
_MATLAB_COMPRESSED = 15
# Deflate packs at most about a thousand to one, so a piece of this size unpacks to 16 MB.
_PIECE_BYTES = 16_384


def _check_bytes(size: int, shown: str) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            f"{shown} unpacks to more than the limit of {MAX_UNPACKED_BYTES / 1e9:g} GB. "
            "Keep only the table that you need, or save it as CSV."
        )


def _is_too_empty(cells: int, written_cells: int) -> bool:
    return cells > MAX_UNWRITTEN_CELLS + _UNWRITTEN_FOR_EACH_WRITTEN * written_cells


def _is_zip(content: bytes) -> bool:
    return content.startswith(b"PK")


def check_workbook(content: bytes, shown: str) -> None:
    """Check the size of an .xlsx or .ods file. An .xls file is not packed."""
    if not _is_zip(content):
        return
    with ZipFile(io.BytesIO(content)) as archive:
        _check_bytes(sum(part.file_size for part in archive.infolist()), shown)
        if archive.testzip():  # A part is not as long as it claims to be.
            raise BadZipFile
        if _ODS_CONTENT in archive.namelist():
            for sheet in archive.read(_ODS_CONTENT).split(b"</table:table>"):
                _check_ods_sheet(sheet, shown)


def check_xlsx_sheet(content: bytes, name: str, shown: str) -> None:
    """Check the worksheet of this `name`, if this is an .xlsx file."""
    if not _is_zip(content):
        return
    with ZipFile(io.BytesIO(content)) as archive:
        part = _xlsx_part(archive, name)
        if part not in archive.namelist():
            return
        sheet = archive.read(part)
        _check_far_cells(sheet, shown)
        if _XLSX_TEXTS in archive.namelist():
            _check_shared_texts(sheet, archive.read(_XLSX_TEXTS), shown)


def _xlsx_part(archive: ZipFile, name: str) -> str:
    """Return the path of a sheet, if it has one. Its number there need not be its position."""
    if not {_XLSX_BOOK, _XLSX_LINKS} <= set(archive.namelist()):
        return ""
    links = ElementTree.fromstring(archive.read(_XLSX_LINKS))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in ElementTree.fromstring(archive.read(_XLSX_BOOK)).iterfind(".//{*}sheet"):
        for attribute, link in sheet.items():
            if sheet.get("name") == name and attribute.endswith("}id"):
                return posixpath.join("/xl", targets.get(link, "")).lstrip("/")
    return ""


def _check_far_cells(sheet: bytes, shown: str) -> None:
    """Refuse a sheet with a stray cell far from the rest. A cell is its letters and its row."""
    cells = [(b"A", b"1"), *_XLSX_FILLED_CELL.findall(sheet)]
    letters = max({letters for letters, _ in cells}, key=_column_number)
    lowest = cells[-1]
    if _is_too_empty(_column_number(letters) * int(lowest[1]), len(cells)):
        rightmost = next(cell for cell in cells if cell[0] == letters)
        far = " and ".join(b"".join(cell).decode() for cell in sorted({rightmost, lowest}))
        raise InputError(
            f"{shown} has a sheet that is nearly empty but reaches out to {far}. "
            "Delete the stray cell, or copy the table to a new workbook."
        )


def _column_number(letters: bytes) -> int:
    """Return 1 for A, and 27 for AA."""
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number


def _check_shared_texts(sheet: bytes, texts: bytes, shown: str) -> None:
    """A text is stored once, but is copied into every cell that uses it."""
    lengths = [len(text) for text in _XLSX_TEXT_START.split(texts)[1:]]
    if max(lengths, default=0) * sheet.count(b't="s"') > MAX_UNPACKED_BYTES:
        _check_bytes(sum(lengths[int(use[1])] for use in _XLSX_TEXT_USE.finditer(sheet)), shown)


def _check_ods_sheet(sheet: bytes, shown: str) -> None:
    """An .ods file writes a run of equal rows or cells once, with how often it repeats."""
    if not _has_repeats(sheet):
        return
    rows_above = 0
    height = 0
    width = 0
    size = 0
    for row in sheet.split(b"<table:table-row")[1:]:
        repeats = _ODS_ROW_REPEATS.match(row)
        count = int(repeats[1]) if repeats else 1
        rows_above += count
        size += count * _ods_row_bytes(row)
        filled = _ODS_FILLED.match(row)
        if filled:
            height = rows_above
            width = max(width, _ods_width(filled[0]))
    _check_bytes(size, shown)
    if _is_too_empty(height * width, sheet.count(b"<table:table-cell")):
        raise InputError(
            f"{shown} has a sheet of {height:,} rows and {width:,} columns, over the limit of "
            f"{MAX_UNWRITTEN_CELLS:,} empty or repeated cells. Delete those, or save it as CSV."
        )


def _has_repeats(xml: bytes) -> bool:
    return b"-repeated" in xml or b"text:c=" in xml


def _ods_width(cells: bytes) -> int:
    extra = sum(int(count) - 1 for count in _ODS_CELL_REPEATS.findall(cells))
    return len(_ODS_CELL_START.findall(cells)) + extra


def _ods_row_bytes(row: bytes) -> int:
    """Return the size of the filled cells in `row`, once their repeats are written out."""
    if not _has_repeats(row):
        return len(row)
    size = 0
    for cell in _ODS_CELL_START.split(row)[1:]:
        if b"office:" in cell:
            repeats = _ODS_CELL_REPEATS.search(cell)
            length = len(cell) + sum(map(int, _ODS_SPACES.findall(cell)))
            size += length * (int(repeats[1]) if repeats else 1)
    return size


def check_matrix(shape: Sequence[int], shown: str) -> None:
    if math.prod(shape) > MAX_MATRIX_NUMBERS or max(shape, default=0) > MAX_POINTS:
        raise InputError(
            f"{shown} holds a matrix of {' by '.join(f'{side:,}' for side in shape)}, over the "
            f"limit of {MAX_POINTS:,} rows or {MAX_MATRIX_NUMBERS:,} numbers. Save a smaller one."
        )


def check_matlab(content: bytes, shapes: list[Sequence[int]], shown: str) -> None:
    """Check the `shapes` that a MATLAB file declares, and then what it really unpacks to."""
    for shape in shapes:
        check_matrix(shape, shown)
    size = 0
    for packed in _packed_variables(content):
        unpacker = zlib.decompressobj()
        for start in range(0, len(packed), _PIECE_BYTES):
            size += len(unpacker.decompress(packed[start : start + _PIECE_BYTES]))
            _check_bytes(size, shown)


def _packed_variables(content: bytes) -> Iterator[memoryview]:
    """After the header, which ends with the byte order, each variable has a type and a length."""
    is_little_endian = content[:_MATLAB_HEADER_BYTES].endswith(b"IM")
    tag = struct.Struct("<II" if is_little_endian else ">II")
    start = _MATLAB_HEADER_BYTES
    while start + tag.size <= len(content):
        kind, length = tag.unpack_from(content, start)
        start += tag.size
        if kind == _MATLAB_COMPRESSED:
            yield memoryview(content)[start : start + length]
        start += length
