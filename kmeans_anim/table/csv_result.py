"""The result as a CSV file that a spreadsheet opens safely and the reader reads back."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from kmeans_anim.data.dataset import Columns, Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import FORMULA_STARTS, text_of
from kmeans_anim.table.labelling import values_of, with_free_names
from kmeans_anim.table.reader import read_table
from kmeans_anim.table.sources import POINTS_LINE

# These start like a formula, but must stay numbers.
_SIGNED_NUMBER = r"(?:[+-][$€£]?[\d.,][\d.,\s]*+(?:[eE][+-]?\d+)?[%€]?|-)\s*+\Z"
_FORMULA = re.compile(rf"\s*+(?!{_SIGNED_NUMBER})[{re.escape(''.join(FORMULA_STARTS))}]")


def write_csv(path: Path, data: Dataset, columns: Columns) -> None:
    """Write the rows that `data` came from, or else its points, with the new `columns`."""
    if data.labelled_rows:
        write_rows(path, data.labelled_rows(columns), data.delimiter)
        return
    _write(path, _point_rows(data, columns))
    # Other programs do not expect the first line that settles a file, so few files get one.
    wanted = "all" if columns and data.dimensions > 2 else None
    if not _reads_back(path, data, wanted):
        first_line = POINTS_LINE
        if data.dimensions != 2:
            first_line += f" in {data.dimensions}-D"
        _write(path, chain([[first_line]], _point_rows(data, columns)))


def write_rows(path: Path, rows: Iterable[Sequence[object]], delimiter: str = ",") -> None:
    """Write a CSV file that Excel reads as UTF-8, and in which no cell runs as a formula."""
    _write(path, map(_defused, rows), delimiter)


def _write(path: Path, rows: Iterable[Sequence[object]], delimiter: str = ",") -> None:
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        # Without the byte-order mark Excel reads UTF-8 as the local code page.
        file.write("\ufeff")
        csv.writer(file, delimiter=delimiter).writerows(rows)


def _point_rows(data: Dataset, columns: Columns) -> Iterator[Sequence[object]]:
    """Yield a header, and a row for each point: its place, name and class, and the `columns`."""
    titles: list[str] = []
    cells: list[Iterable[object]] = [values_of(values) for values in data.points.T]
    if data.names is not None:
        titles.append("name")
        cells.append(_defused(data.names))
    if data.classes:
        # The code -1, for an unknown class, picks the empty name at the end.
        names = np.array(_defused([*data.classes.names, ""]), dtype=object)
        titles.append(data.classes.column)
        cells.append(names[data.classes.codes])
    cells += [map(text_of, values_of(values)) for values in columns.values()]
    yield _defused(with_free_names(data.columns, [*titles, *columns]))
    yield from zip(*cells, strict=True)


def _reads_back(path: Path, data: Dataset, columns: str | None) -> bool:
    try:
        back = read_table(path, columns=columns)
    except InputError:
        return False
    return back.columns == data.columns and np.array_equal(back.points, data.points)


def _defused(row: Iterable[object]) -> list[str]:
    """Put an apostrophe before any text that a spreadsheet would run as a formula."""
    cells = []
    for cell in row:
        if not isinstance(cell, str):
            cells.append(text_of(cell))
        elif _FORMULA.match(cell):
            cells.append("'" + cell)
        else:
            cells.append(cell)
    return cells
