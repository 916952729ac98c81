"""Read a table as people save it: its rows, its header, its columns, and then their numbers."""

import os
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats, as_points
from kmeans_anim.data.dataset import Classes, Dataset
from kmeans_anim.errors import InputError, one_of
from kmeans_anim.limits import MAX_K
from kmeans_anim.options import as_list
from kmeans_anim.table.cells import Cell, name_in, number_in
from kmeans_anim.table.checks import check_rows
from kmeans_anim.table.choice import Choice, Wanted, choose
from kmeans_anim.table.columns import Column
from kmeans_anim.table.labelling import LabelledRows
from kmeans_anim.table.names import listed, on_lines, quoted
from kmeans_anim.table.notes import skipped_notes, value_notes
from kmeans_anim.table.roles import Role
from kmeans_anim.table.sources import open_grid
from kmeans_anim.table.table import Table, read_rows
from kmeans_anim.table.totals import find_totals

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
    codes = _missing_codes(missing)
    grid = open_grid(path, encoding, sheet, decimal)
    sheets = listed(map(quoted, grid.other_sheets))
    try:
        table = read_rows(grid, header, decimal)
        choice = choose(table, columns, x=x, y=y, truth=truth, names=names)
    except InputError as error:
        if not sheets:
            raise
        raise InputError(
            f"Sheet {quoted(grid.sheet)}: {str(error)[:-1]}; or try --sheet with {sheets}."
        ) from None
    notes = [f"Read {quoted(grid.sheet)}; --sheet chooses another: {sheets}."] * bool(sheets)
    notes += [*table.layout.notes, *choice.notes]

    values = np.column_stack([table.numbers(column, notes) for column in choice.columns])
    check_rows(table, choice.columns, values)
    is_total = np.zeros(len(values), dtype=bool)
    if not keep_totals and not grid.point_columns:
        is_total[_totals(table, choice, values, must_ask=keep_totals is None)] = True
    is_gap = (np.isnan(values) | np.isin(values, codes)).any(axis=1) & ~is_total
    is_point = ~(is_gap | is_total)
    if not is_point.any():
        raise InputError(_no_points(choice, values))

    points = as_points(values if is_point.all() else values[is_point])
    notes += skipped_notes(table, choice.columns, np.flatnonzero(is_gap), np.flatnonzero(is_total))
    labelled = LabelledRows(table, choice.columns, is_point)
    return Dataset(
        points,
        columns=tuple(column.title for column in choice.columns),
        source=path if path == "-" else str(Path(path).absolute()),
        classes=_classes(choice.truth, is_point, codes) if choice.truth else None,
        names=_Names(choice.names, is_point) if choice.names else None,
        lines=table.lines[is_point],
        skipped=tuple(table.lines[~is_point].tolist()),
        notes=(*notes, *(() if grid.point_columns else value_notes(choice.columns, points))),
        view=choice.view,
        other_columns=partial(_other_columns, table, choice.others, is_point, codes),
        labelled_rows=labelled,
        delimiter=labelled.delimiter,
    )


def _missing_codes(missing: str | float | Iterable[str | float] | None) -> list[float]:
    """Words are left out: a word in a column of numbers is skipped anyway."""
    numbers = list(filter(None, (number_in(str(value)) for value in as_list(missing))))
    return [one.value for one in numbers] + [one.thousands for one in numbers if one.thousands]


def _totals(table: Table, choice: Choice, values: Floats, must_ask: bool) -> list[int]:
    sure, doubtful = find_totals(table, choice.leading, values)
    clusters = [column for column, role in choice.roles.items() if role is Role.RESULT]
    if doubtful and must_ask and clusters:  # An earlier run gave a cluster only to its points.
        return sure + list(compress(doubtful, (c == "" for c in clusters[0].cells.take(doubtful))))
    if doubtful and must_ask:
        cells = (name_in(column.cells.take(doubtful[:1])[0]) for column in table.columns[:6])
        raise InputError(
            f"{on_lines(table.lines[doubtful]).capitalize()} ({quoted(', '.join(cells))}) could be "
            "a total or average, or a point. Give --drop-totals to leave such rows out, "
            "or --keep-totals to keep them."
        )
    return sure + doubtful


def _no_points(choice: Choice, values: Floats) -> str:
    numeric = listed(quoted(column.title) for column in choice.roles if column.is_numeric)
    fix = f"Choose among {numeric}." if numeric else "Add a column of numbers."
    for column, numbers in zip(choice.columns, values.T, strict=True):
        if np.isnan(numbers).all():
            return f"Column {quoted(column.title)} holds no numbers. {fix}"
    titles = listed(quoted(column.title) for column in choice.columns)
    return f"No row of data has a number in each of {titles}. {fix}"


def _other_columns(
    table: Table, columns: list[Column], is_point: NDArray[np.bool_], codes: list[float]
) -> dict[str, Floats]:
    found = {}
    for column in columns:
        # A column that was not asked for is no reason to stop.
        with suppress(InputError):
            values = table.numbers(column, [])[is_point]
            title = column.title + f" ({column.index + 1})" * (column.title in found)
            found[title] = np.where(np.isin(values, codes), np.nan, values)
    return found


def _classes(column: Column, is_point: NDArray[np.bool_], missing: list[float]) -> Classes:
    cells: dict[Cell, int] = {}
    codes = [cells.setdefault(cell, len(cells)) for cell in compress(column.cells, is_point)]
    spelled = list(map(_class_name, cells))
    numbers = {name: number.value for name in spelled if (number := number_in(name))}
    known = (name for name in spelled if name not in _NO_CLASS and numbers.get(name) not in missing)
    names = list(dict.fromkeys(known))
    if not 0 < len(names) <= MAX_K:
        raise InputError(
            f"Column {quoted(column.title)} has {len(names):,} different values. "
            f"Give --truth a column of 1 to {MAX_K} classes."
        )
    if all(name in numbers for name in names):
        names.sort(key=numbers.__getitem__)
    recoded = np.array([names.index(name) if name in names else -1 for name in spelled], np.int32)
    return Classes(column.title, tuple(names), recoded[codes])


def _class_name(cell: Cell) -> str:
    name = " ".join(unicodedata.normalize("NFC", name_in(cell)).split())
    whole = name.removesuffix(".0")
    return whole if whole.removeprefix("-").isdecimal() else name


@dataclass(eq=False)
class _Names(Sequence[str]):
    """The points' names, made when the first is asked for."""

    column: Column
    is_point: NDArray[np.bool_]

    @cached_property
    def _all(self) -> tuple[str, ...]:
        return tuple(map(name_in, compress(self.column.cells, self.is_point)))

    def __len__(self) -> int:
        return int(np.count_nonzero(self.is_point))

    def __getitem__(self, index: Any) -> Any:
        return self._all[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._all == tuple(other)
