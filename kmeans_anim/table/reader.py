"""Read a table as people save it: delimited text, a workbook or a NumPy array."""

import os
from pathlib import Path

import numpy as np

from kmeans_anim.arrays import as_points
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError, one_of
from kmeans_anim.table import notes
from kmeans_anim.table.choice import select_columns
from kmeans_anim.table.classes import find_classes
from kmeans_anim.table.columns import Decimal, Selection, describe_columns
from kmeans_anim.table.labelling import LabelledRows
from kmeans_anim.table.layout import find_layout
from kmeans_anim.table.names import listed, quoted
from kmeans_anim.table.scan import Scan, are_points, scan
from kmeans_anim.table.sources import open_grid
from kmeans_anim.table.totals import find_totals

_DECIMALS: tuple[Decimal, ...] = ("point", "comma")


def read_table(
    source: str | os.PathLike[str],
    *,
    x: str | int | None = None,
    y: str | int | None = None,
    truth: str | int | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    keep_totals: bool = False,
) -> Dataset:
    """Read two columns of the file `source`, or of standard input for "-", as points.

    `x`, `y`, `truth` and `sheet` are names or positions from 1. `decimal` ("point" or "comma")
    and `header` settle what the file leaves open. Any failure raises InputError.
    """
    path = os.fspath(source)
    mark = None
    if decimal is not None:
        mark = one_of("--decimal", {".": "point", ",": "comma"}.get(decimal, decimal), _DECIMALS)
    grid = open_grid(path, encoding, sheet)
    try:
        layout = find_layout(grid, header)
        body = grid.starting_at(layout.first_line)
        selection, choice_notes = select_columns(
            describe_columns(body, layout, mark),
            {"--x": x, "--y": y, "--truth": truth},
            layout.has_header,
            in_order=grid.only_points,
        )
    except InputError as error:
        if not grid.other_sheets:
            raise
        others = listed(map(quoted, grid.other_sheets))
        raise InputError(
            f"Sheet {quoted(grid.sheet)}: {str(error)[:-1]}; or try --sheet with {others}."
        ) from None

    rows = scan(body, selection)
    is_point = are_points(rows.values)
    totals, namesakes = ([], []) if keep_totals or grid.only_points else find_totals(body, rows)
    is_gap = ~is_point
    is_point[totals] = is_gap[totals] = False
    if not is_point.any():
        raise InputError(_no_points(selection, rows))

    classes = None
    if selection.truth:
        classes = find_classes(selection.truth.title, rows.class_cells, rows.class_codes[is_point])
    labelled = LabelledRows(body, layout, selection, rows.lines, is_point, rows.width, bool(mark))
    return Dataset(
        as_points(rows.values if is_point.all() else rows.values.compress(is_point, 0)),
        columns=(selection.x.title, selection.y.title),
        source=path if path == "-" else str(Path(path).absolute()),
        classes=classes,
        skipped=tuple(rows.lines[~is_point].tolist()),
        notes=(
            *notes.layout_notes(grid, layout),
            *choice_notes,
            *(() if mark else notes.number_notes(body, selection)),
            *notes.skipped_notes(body, selection, rows.lines[is_gap]),
            *notes.totals_notes(rows.lines[totals], rows.lines[namesakes]),
        ),
        labelled_rows=labelled,
        delimiter=labelled.delimiter,
    )


def _no_points(selection: Selection, rows: Scan) -> str:
    numeric = listed(quoted(column.title) for column in selection.columns if column.is_numeric)
    fix = f"Give --x and --y two of {numeric}." if numeric else "Add two columns of numbers."
    for column, values in zip(selection.axes, rows.values.T, strict=True):
        if np.isnan(values).all():
            return f"Column {quoted(column.title)} holds no numbers. {fix}"
    x, y = (quoted(column.title) for column in selection.axes)
    return f"No row of data has a number in both {x} and {y}. {fix}"
