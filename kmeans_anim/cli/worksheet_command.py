"""The `worksheet` command."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, TypedDict, cast

from kmeans_anim.cli.command import Entry
from kmeans_anim.cli.loading import load
from kmeans_anim.cli.option_groups import OUTPUT, Reading, Source, argument, flag, option
from kmeans_anim.errors import InputError
from kmeans_anim.export.files import new_file
from kmeans_anim.export.terminal import files_written, note, print_json, say
from kmeans_anim.features.worksheet.exercise import PAPERS, Exercise, Printing
from kmeans_anim.options import LANGUAGES
from kmeans_anim.text import counted

if TYPE_CHECKING:
    from kmeans_anim.features.worksheet.worksheet import Worksheets

CLASS, MADE_UP, GIVEN = "The class", "Made-up problems", "A problem from a FILE"
_ROSTER_OPTIONS = ("names", "sheet", "encoding", "header")


class Task(TypedDict, total=False):
    count: Annotated[int, option(CLASS, "N", "How many numbered sheets.", usual=1)]
    students: Annotated[str, option(CLASS, "FILE", "A sheet for each name in this list or table.")]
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
    seed: Annotated[
        int, option(MADE_UP, "N", "Another seed gives other problems.", usual=Exercise.seed)
    ]
    centers: Annotated[str, option(GIVEN, "POINTS", 'Starting centers, like "2,10;5,8".')]
    start_labels: Annotated[str, option(GIVEN, "GROUPS", "Or each point's group, like 1,1,2,2.")]
    paper: Annotated[str, option(OUTPUT, "NAME", f"{', '.join(PAPERS)}.", usual=Printing.paper)]
    lang: Annotated[str, option(OUTPUT, "CODE", f"{', '.join(LANGUAGES)}.", usual=Printing.lang)]
    title: Annotated[str, option(OUTPUT, "TEXT", "The heading of each page.")]


class Table(Reading, total=False):
    file: Annotated[str, argument("FILE", "A table of points; without one they are made up.")]
    columns: Annotated[str, option(GIVEN, "LIST", "Cluster on these, by name or position.")]
    names: Annotated[
        str, option(GIVEN, "COLUMN", "The points' names; with no FILE, the students'.")
    ]


class Destination(TypedDict, total=False):
    output: Annotated[
        list[str], option(OUTPUT, "FILE", "The questions, as a PDF.", "--output", "-o")
    ]
    answers: Annotated[str, option(OUTPUT, "FILE", "The key, as a PDF.")]
    json: Annotated[bool, flag(OUTPUT, "--json", "Print every problem and its answer.")]


def worksheet(task: Task, table: Table, destination: Destination) -> "Worksheets":
    """Print hand exercises, a different one for each student, and their key."""
    from kmeans_anim.features.worksheet.roster import read_roster
    from kmeans_anim.features.worksheet.worksheet import worksheet as make

    given: dict[str, Any] = {**task}
    if "file" in table:
        if "points" in task:
            raise InputError("--points is for made-up points; leave out either it or the FILE.")
        return make(load(cast(Source, table), 0), **given)
    reading: dict[str, Any] = {**table}
    for name in reading.keys() - (_ROSTER_OPTIONS if "students" in task else ()):
        raise InputError(f"--{name.replace('_', '-')} is about a FILE; name one, or leave it out.")
    if "students" in task:
        given["students"] = read_roster(task["students"], **reading)
    return make(**given)


def _deliver(command: Callable[..., "Worksheets"], arguments: dict[str, Any]) -> None:
    destination: Destination = arguments["destination"]
    sheets, written = command(**arguments), []
    if not destination:
        with new_file("sheets.pdf") as questions, new_file("key.pdf") as key:
            written = sheets.save(questions, answers=key)
    elif destination.keys() & {"output", "answers"}:
        written = sheets.save(*destination.get("output", ()), answers=destination.get("answers"))
    if "json" in destination:
        print_json(sheets.json())
    if written:
        tell = note if "json" in destination else say
        tell(f"{counted(len(sheets), 'sheet')}. {files_written(written)}")


ENTRIES = (
    Entry(
        worksheet,
        _deliver,
        (
            "worksheet --count 60 -o sheets.pdf --answers key.pdf",
            "worksheet --students class.csv --points 10 --k 3 --paper letter -o sheets.pdf",
            'worksheet points.csv --centers "2,10;5,8;1,2" -o sheet.pdf --answers key.pdf',
        ),
    ),
)
