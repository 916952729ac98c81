"""The forms that are not text: workbooks, NumPy arrays and MATLAB files."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from kmeans_anim.data.lookup import find_name
from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import text_of
from kmeans_anim.table.splitting import Grid
from kmeans_anim.table.unpacking import check_matlab, check_matrix, check_workbook, check_xlsx_sheet
from kmeans_anim.text import listed

FORMS = "Give CSV or other delimited text, .xlsx, .xls, .ods, ARFF, JSON, .npy or .mat."

_MATRIX_FIX = "Save a matrix of real numbers, with a row for each point, by {}."
_MATLAB_FIX = _MATRIX_FIX.format("save('points.mat', 'X', '-v7')")
_NUMPY_FIX = _MATRIX_FIX.format("numpy.save")
# The classes of MATLAB variable that hold other variables, or text.
_NO_MATRICES = ("cell", "struct", "object", "char", "function", "opaque")


@contextmanager
def _if_damaged(message: str) -> Iterator[None]:
    """No library has one error for a damaged file, and calamine's panic is no Exception."""
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:
        raise InputError(message) from None


def workbook_grid(content: bytes, shown: str, sheet: str | int | None) -> Grid:
    """Read the first visible sheet, or the one that --sheet names. `shown` names the file."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _if_damaged(f"{shown} is damaged, locked by a password, or not a workbook. {FORMS}"):
        check_workbook(content, shown)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        worksheets = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
        visible = [tab.name for tab in worksheets if tab.visible == SheetVisibleEnum.Visible]
        name, others = _choose(sheet, book.sheet_names, visible or book.sheet_names, "sheet")
        check_xlsx_sheet(content, name, shown)
        # Newer versions ask for an argument about merged cells that older ones refuse.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            table = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    rows = ([cell if isinstance(cell, float) else text_of(cell) for cell in row] for row in table)
    return Grid(enumerate(rows, 1), sheet=name, other_sheets=others)


def _choose(
    wanted: str | int | None, names: list[str], best_first: list[str], noun: str
) -> tuple[str, list[str]]:
    """Return the name to read, and the others that are worth a mention."""
    if wanted is None:
        return best_first[0], best_first[1:]
    return names[find_name("--sheet", wanted, names, noun)], []


def numpy_grid(content: bytes, shown: str, wanted: str | int | None) -> Grid:
    with _if_damaged(f"{shown} is damaged, or holds Python objects. {_NUMPY_FIX}"):
        array = np.load(io.BytesIO(content), allow_pickle=False)
    return _matrix_grid({"array": array}, [], wanted, shown, _NUMPY_FIX)


def matlab_grid(content: bytes, shown: str, wanted: str | int | None) -> Grid:
    """Read the largest matrix, or the one that --sheet names."""
    import scipy.io

    with _if_damaged(f"{shown} is damaged, or is of version 7.3. {_MATLAB_FIX}"):
        variables = scipy.io.whosmat(io.BytesIO(content))
        check_matlab(content, [shape for _, shape, kind in variables if kind != "sparse"], shown)
        names = [name for name, _, kind in variables if kind not in _NO_MATRICES]
        loaded = scipy.io.loadmat(io.BytesIO(content), squeeze_me=True, variable_names=names)
    arrays = {name: loaded[name] for name in names if not name.startswith("_")}
    unread = [f"a {kind} array" for _, _, kind in variables if kind in _NO_MATRICES]
    return _matrix_grid(arrays, unread, wanted, shown, _MATLAB_FIX)


def _matrix_grid(
    found: dict[str, Any], unread: list[str], wanted: str | int | None, shown: str, fix: str
) -> Grid:
    """Return the rows of one of the arrays `found`. `unread` describes the rest of the file."""
    arrays = {name: one if _is_sparse(one) else np.asarray(one) for name, one in found.items()}
    names = [name for name, one in arrays.items() if one.dtype.kind in "iuf" and one.ndim in (1, 2)]
    sizes = {name: np.prod(arrays[name].shape, dtype=float) for name in names}
    if not any(sizes.values()):
        held = [f"{one.dtype.name} in the shape {one.shape}" for one in arrays.values()]
        raise InputError(f"{shown} holds {listed(held + unread) or 'nothing'}. {fix}")
    largest_first = sorted(names, key=lambda name: -sizes[name])
    name, others = _choose(wanted, names, largest_first, "variable")
    matrix: Any = arrays[name]
    if _is_sparse(matrix):
        check_matrix(matrix.shape, shown)
        with _if_damaged(f"{shown} is damaged. {fix}"):
            matrix = np.atleast_1d(matrix.tocoo().toarray().squeeze())
    table = np.column_stack([matrix]).astype(np.float64, copy=False)
    rows = enumerate(map(np.ndarray.tolist, table), 1)
    return Grid(rows, names=[""] * table.shape[1], sheet=name, other_sheets=others, dtype="d")


def _is_sparse(matrix: object) -> bool:
    return hasattr(matrix, "toarray")
