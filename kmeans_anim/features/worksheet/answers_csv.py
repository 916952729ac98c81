"""The final answers as a spreadsheet, beside the class list's own columns."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from kmeans_anim.features.worksheet.roster import Roster
from kmeans_anim.features.worksheet.sheet import Sheet
from kmeans_anim.results.report import ENGLISH
from kmeans_anim.story.working import workings
from kmeans_anim.table.csv_result import write_rows
from kmeans_anim.table.labelling import with_free_names


def write_answers(
    path: Path, sheets: Sequence[Sheet], roster: Roster, files: Sequence[Path]
) -> None:
    """Write a row for each sheet. `files` are the students' own PDFs, if they have them."""
    # Where cells are divided by semicolons, a spreadsheet would take 12.5 for a date.
    delimiter = ";" if roster.delimiter == ";" else ","
    decimal_mark = "," if delimiter == ";" else "."
    added = [*_headings(sheets[0])]
    if files:
        added.append("file")
    rows = [with_free_names(roster.headings, added)]
    for index, sheet in enumerate(sheets):
        row = [*sheet.student.cells, *_answer(sheet, decimal_mark)]
        if files:
            row.append(str(files[index]))
        rows.append(row)
    write_rows(path, rows, delimiter)


def _headings(sheet: Sheet) -> Iterator[str]:
    yield from ("sheet", "code")
    for cluster in range(sheet.run.k):
        yield f"cluster {cluster}"
        yield from (f"center {cluster} {column}" for column in sheet.run.data.columns)
    yield from ("iterations", "sse")


def _answer(sheet: Sheet, decimal_mark: str) -> Iterator[str]:
    """Yield the cells under `_headings`, with the numbers that the printed key has."""
    working = workings(sheet.run, ENGLISH)
    yield from (sheet.student.label, sheet.code)
    for mean in working.final_means:
        yield " ".join(mean.members)
        yield from (value.replace(".", decimal_mark) for value in mean.center.values)
    yield str(sheet.run.iterations)
    yield working.final_sse.replace(".", decimal_mark)
