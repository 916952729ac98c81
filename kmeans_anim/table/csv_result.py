"""The result as a CSV file that a spreadsheet opens safely and the reader reads back."""

import csv
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from kmeans_anim.arrays import Ints
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.table.cells import FORMULA_STARTS, is_comment, is_word, text_of
from kmeans_anim.table.choice import is_bookkeeping
from kmeans_anim.table.grid import BLOCK_ROWS
from kmeans_anim.table.labelling import with_free_names
from kmeans_anim.table.text import ONLY_POINTS_LINE
from kmeans_anim.table.totals import unlabelled_totals

_SIGNED_NUMBER = r"(?:[+-][$€£]?[\d.,][\d.,\s]*+(?:[eE][+-]?\d+)?[%€]?|-)\s*+\Z"
_FORMULA = re.compile(rf"\s*+(?!{_SIGNED_NUMBER})[{re.escape(''.join(FORMULA_STARTS))}]")


def write_csv(path: Path, data: Dataset, labels: dict[str, Ints]) -> None:
    """Write the rows that `data` came from, or its points, with a column for each of `labels`."""
    # Without the byte-order mark Excel reads UTF-8 as the local code page.
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        file.write("\ufeff")
        writer = csv.writer(file, delimiter=data.delimiter)
        if data.labelled_rows:
            writer.writerows(map(_defused_row, data.labelled_rows(labels)))
            return
        if _could_be_misread(data):
            writer.writerow([ONLY_POINTS_LINE])
        added = [data.classes.column] if data.classes else []
        writer.writerow(_defused_row(with_free_names(data.columns, [*added, *labels])))
        writer.writerows(_point_rows(data, labels))


def _point_rows(data: Dataset, labels: dict[str, Ints]) -> Iterator[Sequence[object]]:
    # The code -1, for an unknown class, picks the empty name at the end.
    names = np.array(_defused_row([*data.classes.names, ""] if data.classes else []), dtype=object)
    for start in range(0, len(data), BLOCK_ROWS):
        part = slice(start, start + BLOCK_ROWS)
        classes = [names[data.classes.codes[part]]] if data.classes else []
        columns = [*data.points[part].T, *classes, *(values[part] for values in labels.values())]
        yield from zip(*(column.tolist() for column in columns), strict=True)


def _could_be_misread(data: Dataset) -> bool:
    """Tell whether the reader would take some points for a header, row numbers or a total."""
    leading = data.points[:50].T.tolist()
    return (
        not all(map(is_word, data.columns))
        or is_comment(list(data.columns))
        or any(map(is_bookkeeping, data.columns, leading))
        or bool(unlabelled_totals(data.points))
    )


def _defused_row(row: Sequence[object]) -> list[str]:
    """Put an apostrophe before any text that a spreadsheet would run as a formula."""
    return [
        ("'" + cell if _FORMULA.match(cell) else cell) if isinstance(cell, str) else text_of(cell)
        for cell in row
    ]
