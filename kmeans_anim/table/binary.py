"""The forms that are not text: workbooks, NumPy arrays and MATLAB files."""

import io
import re
import warnings
from contextlib import suppress
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np

from kmeans_anim.data.lookup import find_name
from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import text_of
from kmeans_anim.table.splitting import Grid
from kmeans_anim.text import listed

FORMS = "Give CSV or other delimited text, .xlsx, .xls, .ods, ARFF, JSON, .npy or .mat."

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>(?!</)')
_MOST_EMPTY_CELLS = 5_000_000


def workbook_grid(content: bytes, shown: str, sheet: str | int | None) -> Grid:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names, usual = book.sheet_names, (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        seen = [tab.name for tab in book.sheets_metadata if (tab.typ, tab.visible) == usual]
        name, others = _choose(sheet, names, seen or names, "sheet")
        tabs = book.sheets_metadata[: names.index(name) + 1]
        _check_extent(content, sum(tab.typ == SheetTypeEnum.WorkSheet for tab in tabs), shown)
        # Newer versions ask for an argument about merged cells that older ones refuse.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            table = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A damaged file can make calamine panic, which is no Exception.
        problem = "is damaged, locked by a password, or not a workbook"
        raise InputError(f"{shown} {problem}. {FORMS}") from None
    rows = ([cell if isinstance(cell, float) else text_of(cell) for cell in row] for row in table)
    return Grid(enumerate(rows, 1), sheet=name, other_sheets=others)


def _choose(wanted: Any, names: list[str], best: list[str], noun: str) -> tuple[str, list[str]]:
    """Return the name to read, and the others that are worth a mention."""
    if wanted is None:
        return best[0], best[1:]
    return names[find_name("--sheet", wanted, names, noun)], []


def _check_extent(content: bytes, position: int, shown: str) -> None:
    """Refuse an .xlsx sheet with a stray far cell: calamine would fill in all up to it."""
    cells = [(b"A", b"1")]
    with suppress(BadZipFile, KeyError), ZipFile(io.BytesIO(content)) as archive:
        cells += _FILLED_CELL.findall(archive.read(f"xl/worksheets/sheet{position}.xml"))
    rightmost = max(cells, key=lambda cell: (len(cell[0]), cell[0]))
    width = sum((letter - 64) * 26**place for place, letter in enumerate(rightmost[0][::-1]))
    if width * int(cells[-1][1]) > _MOST_EMPTY_CELLS + 20 * len(cells):
        far = " and ".join(b"".join(cell).decode() for cell in sorted({rightmost, cells[-1]}))
        raise InputError(
            f"{shown} has a sheet that is nearly empty but reaches out to {far}. "
            "Delete the stray cell, or copy the table to a new workbook."
        )


def matrix_grid(content: bytes, shown: str, wanted: str | int | None) -> Grid:
    """Read a NumPy array, or a MATLAB file's largest matrix or the one that --sheet names."""
    import scipy

    is_matlab, file = content.startswith(b"MATLAB"), io.BytesIO(content)
    how = "save('points.mat', 'X', '-v7')" if is_matlab else "numpy.save"
    fix = f"Save a matrix of real numbers, with a row for each point, by {how}."
    try:
        if is_matlab:
            found = scipy.io.loadmat(file, squeeze_me=True)
        else:
            found = {"array": np.load(file, allow_pickle=False)}
    except Exception:  # Neither library has one error for a damaged file.
        problem = "is of version 7.3" if is_matlab else "holds Python objects"
        raise InputError(f"{shown} is damaged, or {problem}. {fix}") from None
    arrays = {name: np.asarray(value) for name, value in found.items() if name[0] != "_"}
    names = [name for name, one in arrays.items() if one.dtype.kind in "iuf" and one.ndim in (1, 2)]
    if not any(arrays[name].size for name in names):
        held = listed(f"{one.dtype.name} in the shape {one.shape}" for one in arrays.values())
        raise InputError(f"{shown} holds {held or 'nothing'}. {fix}")
    by_size = sorted(names, key=lambda one: -arrays[one].size)
    name, others = _choose(wanted, names, by_size, "variable")
    table = np.column_stack([arrays[name]]).astype(np.float64, copy=False)
    rows = enumerate(map(np.ndarray.tolist, table), 1)
    return Grid(rows, names=[""] * table.shape[1], sheet=name, other_sheets=others, dtype="d")
