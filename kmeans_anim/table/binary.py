"""The forms that are not text: workbooks, NumPy arrays and MATLAB files."""

import io
import re
import warnings
from dataclasses import replace
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import text_of
from kmeans_anim.table.grid import JOINT, Grid, in_blocks
from kmeans_anim.table.names import find_name

FORMS = "Give CSV or other delimited text, .xlsx, .xls, .ods, ARFF, JSON, .npy or .mat."

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>(?!</)')
_MOST_EMPTY_CELLS = 5_000_000


def workbook_grid(content: bytes, shown: str, sheet: str | int | None) -> Grid:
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
        _check_extent(content, names.index(name), shown)
        # Newer versions ask for an argument about merged cells that older ones refuse.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            table = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A damaged file can make calamine panic, which is no Exception.
        raise InputError(
            f"{shown} is damaged, locked by a password, or not a workbook. {FORMS}"
        ) from None
    rows = (
        [cell if isinstance(cell, float) else text_of(cell).replace(JOINT, "") for cell in row]
        if row.count("") < len(row)
        else []
        for row in table
    )
    others = [other for other in on_view if other != name and sheet is None]
    return Grid(in_blocks(rows), sheet=name, other_sheets=others)


def _check_extent(content: bytes, position: int, shown: str) -> None:
    """Refuse an .xlsx sheet with a stray far cell: calamine would fill in all up to it."""
    if not content.startswith(b"PK"):
        return
    with ZipFile(io.BytesIO(content)) as archive:
        try:
            sheet = ElementTree.XML(archive.read("xl/workbook.xml")).findall(".//{*}sheet")[
                position
            ]
            links = ElementTree.XML(archive.read("xl/_rels/workbook.xml.rels"))
            link = next(value for key, value in sheet.items() if key.endswith("}id"))
            target = {one.get("Id"): one.attrib["Target"] for one in links}[link]
            cells = _FILLED_CELL.findall(archive.read(f"xl/{target.removeprefix('/xl/')}"))
        except KeyError:  # Another kind of workbook.
            return
    if not cells:
        return
    rightmost = max(cells, key=lambda cell: (len(cell[0]), cell[0]))
    width = sum((letter - 64) * 26**place for place, letter in enumerate(rightmost[0][::-1]))
    if width * int(cells[-1][1]) > _MOST_EMPTY_CELLS + 20 * len(cells):
        far = " and ".join(b"".join(cell).decode() for cell in sorted({rightmost, cells[-1]}))
        raise InputError(
            f"{shown} has a sheet that is nearly empty but reaches out to {far}. "
            "Delete the stray cell, or copy the table to a new workbook."
        )


def array_grid(content: bytes, shown: str) -> Grid:
    fix = "Save real numbers, with a row for each point, by numpy.save."
    try:
        array = np.load(io.BytesIO(content), allow_pickle=False)
    except Exception:  # NumPy passes on whatever its header parser raises.
        raise InputError(f"{shown} is damaged or holds Python objects. {fix}") from None
    if not _is_table(array):
        raise InputError(f"{shown} holds {array.dtype.name} in the shape {array.shape}. {fix}")
    return _grid_of(array)


def matlab_grid(content: bytes, shown: str, wanted: str | int | None) -> Grid:
    """Read the largest matrix, or the one that --sheet names."""
    from scipy.io import loadmat

    fix = "In MATLAB, save a matrix X by save('points.mat', 'X', '-v7')."
    try:
        variables = loadmat(io.BytesIO(content), squeeze_me=True)
    except Exception:  # SciPy has no one error for a damaged file.
        raise InputError(f"{shown} is damaged, or of version 7.3. {fix}") from None
    names = [name for name, value in variables.items() if _is_table(value) and name[0] != "_"]
    if not names:
        raise InputError(f"{shown} holds no matrix of real numbers. {fix}")
    name = max(names, key=lambda name: variables[name].size)
    if wanted is not None:
        name = names[find_name("--sheet", wanted, names, "variable")]
    others = [other for other in names if other != name and wanted is None]
    return replace(_grid_of(variables[name]), sheet=name, other_sheets=others)


def _is_table(array: object) -> bool:
    if not isinstance(array, np.ndarray):
        return False
    return array.ndim in (1, 2) and array.dtype.kind in "iuf" and array.size > 0


def _grid_of(array: NDArray[Any]) -> Grid:
    table = array.reshape(len(array), -1).astype(np.float64, copy=False)
    return Grid(in_blocks(map(np.ndarray.tolist, table)), names=[""] * table.shape[1])
