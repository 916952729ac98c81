"""Read a table as people save it: its rows, its header, its columns, and then their numbers."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats, as_points
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import Advice, InputError, one_of
from kmeans_anim.table.cells import name_in
from kmeans_anim.table.checks import blank_repeated_years, check_rows
from kmeans_anim.table.choice import ColumnChoice, choose_columns
from kmeans_anim.table.classes import read_classes
from kmeans_anim.table.columns import Column
from kmeans_anim.table.labelling import LabelledRows
from kmeans_anim.table.missing import missing_codes
from kmeans_anim.table.notes import map_notes, missing_value_notes, skipped_note, totals_note
from kmeans_anim.table.numbers import read_numbers
from kmeans_anim.table.roles import earlier_clusters
from kmeans_anim.table.sources import open_grid, source_of
from kmeans_anim.table.table import SourceTable
from kmeans_anim.table.totals import find_totals
from kmeans_anim.text import listed, on_lines, quoted

_MARKS = {"point": ".", "comma": ","}
_MAX_SHOWN_CELLS = 6


def read_table(
    file: str | os.PathLike[str],
    *,
    columns: str | int | Iterable[str | int] | None = None,
    x: str | int | None = None,
    y: str | int | None = None,
    names: str | int | None = None,
    truth: str | int | None = None,
    missing: str | float | Iterable[str | float] | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    keep_totals: bool | None = None,
) -> Dataset:
    """Read the points in a table.

    A column or a sheet goes by its name, in any letter case, or by its position from 1.

    Parameters
    ----------
    file : str or path
        Delimited text, .xlsx, .xls, .ods, ARFF, JSON, .npy or .mat; "-" is standard input.
    columns : str, int or list, optional
        The columns to cluster: a list, text such as "age,3-6", or "all". By default they are
        those named x and y, or else the first two measurements.
    x, y : str or int, optional
        The columns across and up. With `columns` they choose the view among those.
    names : str or int, optional
        The column that says what each row is called.
    truth : str or int, optional
        A column of known classes.
    missing : number, str or list, optional
        The numbers that stand for a missing value, such as -999.
    sheet : str or int, optional
        The worksheet or MATLAB variable. By default, the first sheet or the largest matrix.
    encoding : str, optional
        The encoding of a text file that is not UTF-8, such as "cp1251".
    decimal : {"point", "comma"}, optional
        The decimal mark, where the file does not show how to read 1,234.
    header : bool, optional
        Whether the table starts with a row of names, where the file does not show it.
    keep_totals : bool, optional
        True reads rows of totals or averages as points. By default they are left out, and
        a row that could be either is an error; False leaves that out too.

    Returns
    -------
    Dataset
        Its `points` have a row for each whole row of the table. Its `notes` say what was chosen
        and left out, and `skipped` lists the lines that gave no point.

    Raises
    ------
    ValueError
        If the file cannot be read, or could mean two things. The message gives the fix.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> import kmeans_anim as ka
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "people.csv")
    ...     _ = path.write_text("name;age;height\\nAnn;34;1,68\\nBo;NA;1,8\\nCy;51;1,75\\n")
    ...     data = ka.read_table(path)
    >>> data.columns
    ('age', 'height')
    >>> data.points.tolist()
    [[34.0, 1.68], [51.0, 1.75]]
    >>> data.skipped
    (3,)
    """
    path = os.fspath(file)
    mark = _decimal_mark(decimal)
    grid = open_grid(path, encoding, sheet, mark)
    other_sheets = listed(map(quoted, grid.other_sheets))
    try:
        table = SourceTable(grid, header, mark)
        choice = choose_columns(table, columns, x, y, truth, names)
    except InputError as error:
        if not other_sheets:
            raise
        problem = str(error).removesuffix(".")
        raise InputError(
            f"Sheet {quoted(grid.sheet)}: {problem}; or try --sheet with {other_sheets}."
        ) from None
    notes = [*table.header.notes, *choice.notes]
    if other_sheets:
        notes.insert(0, f"Read {quoted(grid.sheet)}; --sheet chooses another: {other_sheets}.")

    codes = missing_codes(missing, table)
    values = np.column_stack([read_numbers(table, column, notes) for column in choice.columns])
    is_point = _find_points(table, choice.columns, values, codes, keep_totals, notes)
    points = as_points(values[is_point])
    if not grid.point_columns:
        titles = [column.title for column in choice.columns]
        notes += map_notes(choice.columns, points)
        notes += missing_value_notes(zip(titles, points.T, strict=True))
    return _dataset(table, choice, points, is_point, codes, source_of(path), notes)


def _decimal_mark(decimal: str | None) -> str | None:
    if decimal is None or decimal in _MARKS.values():
        return decimal
    return _MARKS[one_of("--decimal", decimal, list(_MARKS))]


def _find_points(
    table: SourceTable,
    chosen: list[Column],
    values: Floats,
    codes: list[float],
    keep_totals: bool | None,
    notes: list[str],
) -> NDArray[np.bool_]:
    """Tell for each row of `values` whether it is a point, and add `notes` on the others."""
    are_saved_points = table.grid.point_columns > 0
    if not are_saved_points:
        blank_repeated_years(chosen, values)
    check_rows(table, chosen, values)
    totals = []
    if not keep_totals and not are_saved_points:
        totals = _total_rows(table, chosen, values, may_ask=keep_totals is None)

    is_gap = np.isnan(values) | np.isin(values, codes)
    is_point: NDArray[np.bool_] = np.all(~is_gap, axis=1)
    skipped = np.setdiff1d(np.flatnonzero(~is_point), totals)
    is_point[totals] = False
    if not is_point.any():
        raise InputError("Every row is a total or has a --missing value. Add other rows.")
    if len(skipped):
        notes.append(skipped_note(table, chosen, skipped, is_gap))
    if totals:
        notes.append(totals_note(table, totals))
    return is_point


def _total_rows(
    table: SourceTable, chosen: list[Column], values: Floats, may_ask: bool
) -> list[int]:
    """Return the rows of totals or averages. If `may_ask`, a doubtful one stops the reading."""
    sure, doubtful = find_totals(table, chosen, values)
    if not doubtful or not may_ask:
        return sorted(sure + doubtful)
    clusters = earlier_clusters(table)
    if clusters:
        # An earlier run gave a cluster only to its points.
        return sorted(sure + [row for row in doubtful if clusters.cells[row] == ""])
    cells = table.cells[doubtful[0], :_MAX_SHOWN_CELLS].tolist()
    shown = quoted(", ".join(map(name_in, cells)))
    raise InputError(
        f"{on_lines(table.lines[doubtful].tolist()).capitalize()} ({shown}) could be a total "
        "or average, or a point. Give --drop-totals to leave such rows out, "
        "or --keep-totals to keep them."
    )


def _dataset(
    table: SourceTable,
    choice: ColumnChoice,
    points: Floats,
    is_point: NDArray[np.bool_],
    codes: list[float],
    source: str,
    notes: list[str],
) -> Dataset:
    classes = None
    if choice.truth:
        classes = read_classes(choice.truth.title, choice.truth.where(is_point), codes)
    names = tuple(map(name_in, choice.names.where(is_point))) if choice.names else None
    labelled_rows = LabelledRows(table, choice.columns, is_point)
    others = [column.index for column in choice.others]
    return Dataset(
        points,
        columns=tuple(column.title for column in choice.columns),
        source=source,
        classes=classes,
        names=names,
        lines=table.lines[is_point],
        skipped=tuple(table.lines[~is_point].tolist()),
        notes=tuple(notes),
        view=choice.view,
        other_columns=_UnclusteredColumns(table, others, is_point, codes),
        labelled_rows=labelled_rows,
        delimiter=labelled_rows.delimiter,
    )


@dataclass(frozen=True, eq=False)
class _UnclusteredColumns:
    """The table's other measurements, which are read only when a profile asks for them."""

    table: SourceTable
    indices: list[int]
    is_point: NDArray[np.bool_]
    codes: list[float]

    def __call__(self) -> dict[str, Floats]:
        return dict(self._by_title)

    @cached_property
    def _by_title(self) -> dict[str, Floats]:
        found = {}
        for index in self.indices:
            column = self.table.columns[index]
            try:
                values = read_numbers(self.table, column, notes=[])[self.is_point]
            except InputError:  # A column that was not asked for is no reason to stop.
                continue
            title = f"{column.title} ({index + 1})" if column.title in found else column.title
            found[title] = np.where(np.isin(values, self.codes), np.nan, values)
        known = ((title, values[~np.isnan(values)]) for title, values in found.items())
        for note in missing_value_notes(known):
            warnings.warn(note, Advice, stacklevel=1)
        return found
