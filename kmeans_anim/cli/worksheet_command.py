"""The `worksheet` command."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypedDict, cast

import kmeans_anim as ka
from kmeans_anim.cli.command import CommandEntry
from kmeans_anim.cli.loading import load
from kmeans_anim.cli.option_groups import ReadingOptions, SourceOptions, argument, flag, option
from kmeans_anim.errors import InputError
from kmeans_anim.export.files import new_file
from kmeans_anim.export.terminal import files_written, note, print_json, say
from kmeans_anim.features.worksheet.exercise import PAPERS, Exercise, Printing
from kmeans_anim.options import LANGUAGES
from kmeans_anim.text import counted

if TYPE_CHECKING:
    from kmeans_anim.features.worksheet.worksheets import Worksheets

# The panels of the help.
CLASS = "The class"
WRITTEN = "What to write"
MADE_UP = "The problems"
PAGE = "The page"
GIVEN = "One problem for everyone, from a FILE"

_ABOUT_THE_CLASS_LIST = ("sheet", "encoding", "header")
_NAMES_HELP = (
    "Which column of --students holds the names, by heading or position, if it is not found. "
    "4,5 joins two. With a FILE, it is that file's column of the points' names."
)
_OUTPUT_HELP = 'The sheets, as a PDF. "sheets/{name}.pdf" makes a file for each student.'
_ANSWERS_HELP = (
    "The key; repeatable. A .pdf has the sheets filled in, and takes {name} too. "
    "A .csv has the final answers beside the class list's columns."
)


class ClassOptions(TypedDict, total=False):
    students: Annotated[
        str, option(CLASS, "LIST", "A file of names, or a gradebook's export: a sheet for each.")
    ]
    names: Annotated[str, option(CLASS, "COLUMNS", _NAMES_HELP)]
    count: Annotated[int, option(CLASS, "N", "Or this many numbered sheets.", usual=1)]


class SheetOutputs(TypedDict, total=False):
    output: Annotated[list[str], option(WRITTEN, "FILE", _OUTPUT_HELP, "--output", "-o")]
    answers: Annotated[list[str], option(WRITTEN, "FILE", _ANSWERS_HELP)]
    json: Annotated[bool, flag(WRITTEN, "--json", "Print every problem and its answer.")]


class ProblemOptions(TypedDict, total=False):
    seed: Annotated[int, option(MADE_UP, "N", "Give each assignment its own.", usual=Exercise.seed)]
    points: Annotated[int, option(MADE_UP, "N", "Points on a sheet.", usual=Exercise.points)]
    k: Annotated[int, option(MADE_UP, "N", "Number of clusters.", "--k", "-k", usual=Exercise.k)]
    iterations: Annotated[
        int,
        option(
            MADE_UP, "N", "Counting the last, which changes nothing.", usual=Exercise.iterations
        ),
    ]
    dimensions: Annotated[
        int, option(MADE_UP, "N", "1 for a number line.", usual=Exercise.dimensions)
    ]
    title: Annotated[str, option(PAGE, "TEXT", "The heading of each page.")]
    paper: Annotated[str, option(PAGE, "NAME", f"{', '.join(PAPERS)}.", usual=Printing.paper)]
    lang: Annotated[str, option(PAGE, "CODE", f"{', '.join(LANGUAGES)}.", usual=Printing.lang)]
    centers: Annotated[str, option(GIVEN, "POINTS", 'Starting centers, like "2,10;5,8".')]
    start_labels: Annotated[str, option(GIVEN, "GROUPS", "Or each point's group, like 1,1,2,2.")]


class PointsFile(ReadingOptions, total=False):
    file: Annotated[str, argument("FILE", "A textbook's points; without one they are made up.")]
    columns: Annotated[str, option(GIVEN, "LIST", "Cluster on these, by name or position.")]


def worksheet(
    students: ClassOptions, destination: SheetOutputs, problem: ProblemOptions, table: PointsFile
) -> "Worksheets":
    """Print hand exercises, a different one for each student, and their key."""
    options: dict[str, Any] = {**students, **problem}
    reading: dict[str, Any] = {**table}
    if "file" not in table:
        for name in sorted(reading):
            if name not in _ABOUT_THE_CLASS_LIST:
                option = name.replace("_", "-")
                raise InputError(f"--{option} is about a FILE; name one, or leave it out.")
        return ka.worksheet(**options, **reading)
    if "points" in problem:
        raise InputError("--points is for made-up points; leave out either it or the FILE.")
    if "names" in options:
        reading["names"] = options.pop("names")
    return ka.worksheet(load(cast(SourceOptions, reading), seed=0), **options)


def _deliver(command: Callable[..., "Worksheets"], arguments: dict[str, Any]) -> None:
    destination: SheetOutputs = arguments["destination"]
    sheets = command(**arguments)
    written = _saved(sheets, destination)
    summary = f"{counted(len(sheets), 'sheet')}."
    if written:
        summary += f" {files_written(written)}"
    if "json" in destination:
        print_json(sheets.json())
        note(summary)
    else:
        say(summary)


def _saved(sheets: "Worksheets", destination: SheetOutputs) -> list[Path]:
    if "output" in destination or "answers" in destination:
        return sheets.save(*destination.get("output", ()), answers=destination.get("answers"))
    if "json" in destination:
        return []
    with new_file("sheets.pdf") as questions, new_file("key.pdf") as key:
        return sheets.save(questions, answers=key)


ENTRIES = (
    CommandEntry(
        worksheet,
        _deliver,
        (
            "worksheet --count 60 -o sheets.pdf --answers key.pdf",
            'worksheet --students class.csv -o "sheets/{name}.pdf" --answers key.csv',
            'worksheet points.csv --centers "2,10;5,8;1,2" -o sheet.pdf --answers key.pdf',
        ),
    ),
)
