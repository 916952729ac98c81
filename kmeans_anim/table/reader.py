"""Read a table as people save it: its rows, its header, its columns, and then their numbers."""

import os
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats, as_points
from kmeans_anim.data.dataset import Classes, Dataset
from kmeans_anim.errors import InputError, one_of
from kmeans_anim.limits import MAX_K
from kmeans_anim.options import as_list
from kmeans_anim.table.cells import Cell, name_in, number_in, words_of
from kmeans_anim.table.checks import check_rows
from kmeans_anim.table.choice import Wanted, choose
from kmeans_anim.table.columns import Column
from kmeans_anim.table.labelling import LabelledRows
from kmeans_anim.table.notes import skipped_notes, value_notes
from kmeans_anim.table.numbers import read_numbers
from kmeans_anim.table.roles import CLUSTER
from kmeans_anim.table.sources import open_grid
from kmeans_anim.table.table import Table
from kmeans_anim.table.totals import find_totals
from kmeans_anim.text import listed, on_lines, quoted

_MARKS = {"point": ".", "comma": ","}
# Fewer than for numbers: "-" and "none" are fair names for a class.
_NO_CLASS = frozenset(["", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"])


def read_table(
    file: str | os.PathLike[str],
    *,
    columns: str | int | Iterable[str | int] | None = None,
    x: Wanted = None,
    y: Wanted = None,
    names: Wanted = None,
    truth: Wanted = None,
    missing: str | float | Iterable[str | float] | None = None,
    sheet: Wanted = None,
    encoding: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    keep_totals: bool | None = None,
) -> Dataset:
    """Read the points in `file`, or in standard input for "-".

    Columns and sheets go by name or by position from 1. `columns` is a list, text such as
    "age,3-6", or "all"; `x` and `y` then name the view. `decimal` ("point" or "comma"), `header`
    and `keep_totals` settle what the file leaves open. Any failure raises InputError.
    """
    path = os.fspath(file)
    if decimal not in (None, *_MARKS.values()):
        decimal = _MARKS[one_of("--decimal", decimal, list(_MARKS))]
    numbers = [*filter(None, (number_in(str(value)) for value in as_list(missing)))]
    codes = [one.value for one in numbers] + [one.thousands for one in numbers if one.thousands]
    grid = open_grid(path, encoding, sheet, decimal)
    read, sheets = quoted(grid.sheet), listed(map(quoted, grid.other_sheets))
    try:
        table = Table(grid, header, decimal)
        choice = choose(table, columns, x=x, y=y, truth=truth, names=names)
    except InputError as error:
        if not sheets:
            raise
        problem = str(error).removesuffix(".")
        raise InputError(f"Sheet {read}: {problem}; or try --sheet with {sheets}.") from None
    notes = [f"Read {read}; --sheet chooses another: {sheets}."] * bool(sheets)
    notes += [*table.header.notes, *choice.notes]

    values = np.column_stack([read_numbers(table, column, notes) for column in choice.columns])
    check_rows(table, choice.columns, values)
    keeps_all = keep_totals or grid.point_columns
    totals = [] if keeps_all else _totals(table, choice.columns, values, keep_totals)
    is_point = np.all(~np.isnan(values) & ~np.isin(values, codes), axis=1)
    gaps = np.setdiff1d(np.flatnonzero(~is_point), totals)
    is_point[totals] = False
    if not is_point.any():
        raise InputError("Every row is a total or has a --missing value. Add other rows.")
    points = as_points(values[is_point])
    notes += skipped_notes(table, choice.columns, gaps, totals)
    labelled = LabelledRows(table, choice.columns, is_point)
    return Dataset(
        points,
        columns=tuple(column.title for column in choice.columns),
        source=path if path == "-" else str(Path(path).absolute()),
        classes=_classes(choice.truth, is_point, codes) if choice.truth else None,
        names=tuple(map(name_in, choice.names.where(is_point))) if choice.names else None,
        lines=table.lines[is_point],
        skipped=tuple(table.lines[~is_point].tolist()),
        notes=(*notes, *(() if grid.point_columns else value_notes(choice.columns, points))),
        view=choice.view,
        other_columns=partial(_other_columns, table, choice.others, is_point, codes),
        labelled_rows=labelled,
        delimiter=labelled.delimiter,
    )


def _totals(table: Table, chosen: list[Column], values: Floats, keep: bool | None) -> list[int]:
    sure, doubtful = find_totals(table, chosen, values)
    clusters = [one for one in table.columns if CLUSTER.fullmatch(words_of(one.name))]
    if clusters and clusters[0].is_numeric and keep is None:
        # An earlier run gave a cluster only to its points.
        doubtful = [row for row in doubtful if clusters[0].cells[row] == ""]
    elif doubtful and keep is None:
        shown = quoted(", ".join(map(name_in, table.cells[doubtful[0], :6].tolist())))
        raise InputError(
            f"{on_lines(table.lines[doubtful].tolist()).capitalize()} ({shown}) could be a total "
            "or average, or a point. Give --drop-totals to leave such rows out, "
            "or --keep-totals to keep them."
        )
    return sorted(sure + doubtful)


def _other_columns(
    table: Table, columns: list[Column], is_point: NDArray[np.bool_], codes: list[float]
) -> dict[str, Floats]:
    found = {}
    for column in columns:
        with suppress(InputError):  # A column that was not asked for is no reason to stop.
            values = read_numbers(table, column, [])[is_point]
            title = column.title + f" ({column.index + 1})" * (column.title in found)
            found[title] = np.where(np.isin(values, codes), np.nan, values)
    return found


def _classes(column: Column, is_point: NDArray[np.bool_], missing: list[float]) -> Classes:
    cells = column.where(is_point)
    spelled = {cell: _class_name(cell) for cell in dict.fromkeys(cells)}
    values = {name: one.value if (one := number_in(name)) else None for name in spelled.values()}
    names = [name for name in values if name not in _NO_CLASS and values[name] not in missing]
    if not 0 < len(names) <= MAX_K:
        fix = f"Give --truth a column of 1 to {MAX_K} classes."
        raise InputError(
            f"Column {quoted(column.title)} has {len(names):,} different values. {fix}"
        )
    if all(values[name] is not None for name in names):
        names.sort(key=lambda name: values[name] or 0)
    codes = {cell: names.index(name) if name in names else -1 for cell, name in spelled.items()}
    return Classes(column.title, tuple(names), np.array([*map(codes.get, cells)], np.int32))


def _class_name(cell: Cell) -> str:
    name = " ".join(unicodedata.normalize("NFC", name_in(cell)).split())
    return name[:-2] if name.endswith(".0") and name[:-2].removeprefix("-").isdecimal() else name
