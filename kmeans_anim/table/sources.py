"""From a path or standard input to a grid. The content decides the form, not the suffix."""

import io
import re
import sys
import warnings
from pathlib import Path
from typing import cast

import numpy as np

from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import Row
from kmeans_anim.table.grid import (
    BLOCK_ROWS,
    ArrayBlock,
    Block,
    Grid,
    SheetBlock,
    check_row_count,
)
from kmeans_anim.table.names import find_name
from kmeans_anim.table.text import text_grid
from kmeans_anim.text import printable

MAX_FILE_BYTES = 2_000_000_000

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ARRAY_START = b"\x93NUMPY"
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")
_ENCODING_FIX = (
    "Name its encoding with --encoding (usually gbk, cp1251, cp1252 or utf-16), "
    "or save it as CSV UTF-8 or .xlsx."
)


def open_grid(path: str, encoding: str | None, sheet: str | int | None) -> Grid:
    """Return the cells of the file at `path`, or of standard input for "-"."""
    shown = "Standard input" if path == "-" else f"'{printable(path)}'"
    content = _read_bytes(path, shown)
    if content.startswith(_WORKBOOK_STARTS):
        return _workbook_grid(content, shown, sheet)
    if not content:
        raise InputError(f"{shown} is empty. Give a table with two columns of numbers.")
    if sheet is not None:
        raise InputError(f"{shown} is not a workbook, so it has no sheets. Leave out --sheet.")
    if content.startswith(_ARRAY_START):
        return _array_grid(content, shown)
    text = _decode(content, shown, encoding)
    del content  # Two copies of a large file are enough.
    return text_grid(text)


def _read_bytes(path: str, shown: str) -> bytes:
    try:
        if path == "-":
            if sys.stdin is None or sys.stdin.isatty():
                raise InputError("Nothing is piped in. Pipe a table in, or name a file.")
            return sys.stdin.buffer.read()
        file = Path(path)
        if file.is_dir():
            raise InputError(f"{shown} is a folder. Name a table in it, such as a .csv file.")
        if file.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{shown} is over 2 GB. Keep fewer rows or columns.")
        return file.read_bytes()
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(f"{shown} does not exist. Check the name and the folder.") from None
    except (OSError, ValueError) as error:
        cause = printable(getattr(error, "strerror", None) or error)
        raise InputError(
            f"{shown} cannot be read ({cause}). Check its name and permissions, "
            "and close it in other programs."
        ) from None


def _decode(content: bytes, shown: str, encoding: str | None) -> str:
    not_text = f"{shown} is not {printable(encoding or 'UTF-8')} text. {_ENCODING_FIX}"
    try:
        text = content.decode(encoding or "utf-8-sig").removeprefix("\ufeff")
    except UnicodeError:
        raise InputError(not_text) from None
    except (LookupError, ValueError):
        raise InputError(
            f"--encoding '{printable(encoding)}' is unknown. "
            "Usual values are gbk, cp1251, cp1252 and utf-16."
        ) from None
    start = text[:4096]
    if len(_CONTROLS.findall(start)) > len(start) / 5:
        raise InputError(not_text)
    return text


def _workbook_grid(content: bytes, shown: str, sheet: str | int | None) -> Grid:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = book.sheet_names
        on_view = [
            tab.name
            for tab in book.sheets_metadata
            if tab.visible == SheetVisibleEnum.Visible and tab.typ == SheetTypeEnum.WorkSheet
        ] or names
        name = on_view[0] if sheet is None else names[find_name("--sheet", sheet, names, "sheet")]
        # Newer versions ask for an argument about merged cells that older ones refuse.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            rows = cast(list[Row], book.get_sheet_by_name(name).to_python(skip_empty_area=False))
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A damaged file can make calamine panic, which is no Exception.
        raise InputError(
            f"{shown} is damaged, locked by a password, or not a workbook. "
            "Save it again as .xlsx or CSV."
        ) from None
    blocks: list[Block] = [
        SheetBlock(start + 1, rows[start : start + BLOCK_ROWS])
        for start in range(0, len(rows), BLOCK_ROWS)
    ]
    others = [other for other in on_view if other != name] if sheet is None else []
    return Grid(blocks, sheet=name, other_sheets=others)


def _array_grid(content: bytes, shown: str) -> Grid:
    fix = "Save an array of real numbers with the shape (n, 2) by numpy.save."
    try:
        array = np.load(io.BytesIO(content), allow_pickle=False)
    except Exception:  # NumPy passes on whatever its header parser raises.
        raise InputError(f"{shown} is damaged or holds Python objects. {fix}") from None
    is_sideways = array.ndim == 2 and len(array) == 2 and array.shape[1] > 4
    if array.ndim != 2 or array.dtype.kind not in "iuf" or is_sideways or not array.size:
        raise InputError(f"{shown} holds {array.dtype.name} in the shape {array.shape}. {fix}")
    check_row_count(len(array))
    blocks: list[Block] = [
        ArrayBlock(start + 1, array[start : start + BLOCK_ROWS])
        for start in range(0, len(array), BLOCK_ROWS)
    ]
    return Grid(blocks, has_header=False, only_points=True)
