"""The commands that make a movie. Each takes its options to the public API, and no more."""

import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypedDict

import kmeans_anim as ka
from kmeans_anim.cli.command import Entry
from kmeans_anim.cli.option_groups import (
    CENTERS,
    CLUSTERING,
    DATA,
    EXPLAIN,
    INIT,
    PROFILE,
    RESTARTS,
    SEED,
    START_LABELS,
    Destination,
    Fitting,
    K,
    Picture,
    Source,
    argument,
    flag,
    option,
)
from kmeans_anim.cli.output import present
from kmeans_anim.errors import Advice, InputError
from kmeans_anim.export.terminal import print_json, say
from kmeans_anim.options import DEFAULT_ELBOW_RESTARTS, DEFAULT_MAX_K, TABLES, Look, Settings
from kmeans_anim.text import printable

_GENERATING = ("dataset", "points", "blobs")


class Start(TypedDict, total=False):
    k: Annotated[int, K]
    init: Annotated[str, INIT]
    centers: Annotated[str, CENTERS]
    start_labels: Annotated[str, START_LABELS]
    seed: Annotated[int, SEED]
    restarts: Annotated[int, RESTARTS]


class Panels(TypedDict, total=False):
    k: Annotated[list[int], K]
    init: Annotated[list[str], INIT]
    centers: Annotated[list[str], CENTERS]
    seed: Annotated[list[int], SEED]
    restarts: Annotated[int, RESTARTS]
    both_scales: Annotated[bool, flag(DATA, "--both-scales", "Compare raw and standardized units.")]


class Search(TypedDict, total=False):
    max_k: Annotated[
        int,
        option(
            CLUSTERING,
            "N",
            "The largest k to try.",
            usual=f"{DEFAULT_MAX_K}, or more if needed",
        ),
    ]
    init: Annotated[str, INIT]
    seed: Annotated[int, SEED]
    restarts: Annotated[
        int, option(CLUSTERING, "N", "Starts for each k.", usual=DEFAULT_ELBOW_RESTARTS)
    ]


class ResultPicture(Picture, total=False):
    profile: Annotated[bool, PROFILE]


class RunPicture(ResultPicture, total=False):
    explain: Annotated[bool, EXPLAIN]


class LessonName(TypedDict, total=False):
    name: Annotated[str, argument("NAME", "Leave it out to list the lessons.")]


def run(
    source: Source, start: Start, fitting: Fitting, destination: Destination, picture: RunPicture
) -> "ka.Movie":
    """Animate one run, in a window or into files.

    In the window, ? lists the keys. There --init click lets you place the centers, and --dataset draw lets you spray the points.
    """  # noqa: E501
    clustering: dict[str, Any] = {**start, **fitting}
    click = start.get("init", "").lower() == "click" and bool(clustering.pop("init"))
    click &= Settings.of(**clustering).start == Settings.init
    draw = source.get("dataset", "").lower() == "draw" and "file" not in source
    if (click or draw) and ("output" in destination or "json" in destination):
        raise InputError(
            f"{'--dataset draw' if draw else '--init click'} needs the window; leave out -o and "
            "--json, then press s there for a command that exports your run."
        )
    data = None if draw else load(source, start.get("seed", 0), "standardize" in fitting)
    if click or data is None:
        return _animate(ka.canvas(data, click=click, **clustering), source, picture)
    return _animate(ka.fit(data, **clustering), source, picture)


def compare(
    source: Source, panels: Panels, fitting: Fitting, destination: Destination, picture: RunPicture
) -> "ka.Movie":
    """Show the same points side by side: repeat --init, --k or --seed.

    With nothing repeated, it compares random and k-means++ starts.
    """
    clustering: dict[str, Any] = {**panels, **fitting}
    if clustering.pop("both_scales", False):
        clustering["standardize"] = [False, True]
    data = load(source, panels.get("seed", [0])[0], "standardize" in clustering)
    return _animate(ka.compare(data, **clustering), source, picture)


def elbow(
    source: Source,
    search: Search,
    fitting: Fitting,
    picture: ResultPicture,
    destination: Destination,
) -> "ka.Movie":
    """Score each k by SSE and silhouette, and suggest one."""
    data = load(source, search.get("seed", 0), "standardize" in fitting)
    result = ka.elbow(data, **search, **fitting)
    movie = _animate(result, source, picture)
    if result.clear:
        given: dict[str, Any] = {**source}
        given |= {"no_header": not given.get("header", True)}
        given |= {"drop_totals": not given.get("keep_totals", True)}
        lines = result.run_command().lines(given.pop("file", ""), **given)
        movie.closing = "\n".join(["To watch it:", *lines])
    return movie


def lesson(lesson: LessonName, destination: Destination, picture: Picture) -> "ka.Movie":
    """List the ready-made lessons, or play one."""
    if "name" not in lesson:
        raise InputError(f"Name the lesson: {', '.join(ka.lesson_names())}.")
    return ka.lesson(lesson["name"], **picture)


def load(source: Source, seed: int, standardized: bool = False) -> "ka.Dataset":
    """Read or generate the points, and pass on the reader's notes."""
    given: dict[str, Any] = {**source}
    for name in {"x", "y"} & given.keys():
        given[name], *others = given[name]
        if others:
            raise InputError(f"--{name} takes one column; to cluster more, use --columns a,b,c.")
    if file := given.pop("file", None):
        for name in given.keys() & _GENERATING:
            raise InputError(
                f"--{name} is for generated data; leave out either it or '{printable(file)}'."
            )
        data = ka.read_table(file, **given)
    else:
        if Path(given.get("truth", "")).is_file():
            raise InputError("--truth takes a column, not a file; write FILE --truth COLUMN.")
        if given.get("dataset", "").lower() not in TABLES:
            # Generated points have only one column of classes, whatever it is called.
            given.pop("truth", None)
        data = ka.generate(**given, seed=seed)
    notes = [*data.notes]
    if data.source and not standardized:
        from kmeans_anim.table.notes import spread_note

        notes += filter(None, [spread_note(data)])
    for line in notes:
        warnings.warn(line, Advice, stacklevel=1)
    return data


def _animate(result: Any, source: Source, picture: Picture) -> "ka.Movie":
    return ka.animate(result, truth="truth" in source, **picture)


def _list_or_present(command: Callable[..., "ka.Movie"], arguments: dict[str, Any]) -> None:
    if arguments["lesson"] or "output" in arguments["destination"]:
        present(command, arguments)
    elif "json" in arguments["destination"]:
        print_json(ka.lesson_names())
    else:
        from kmeans_anim.story.words import words_in

        words = words_in(Look(**arguments["picture"]).lang)
        for name in ka.lesson_names():
            say(f"{name:<15}{words(f'lesson-{name}')}")
        say("\nPlay one with: kmeans-anim lesson NAME")


ENTRIES = (
    Entry(
        run,
        present,
        (
            "run --k 5 --steps 50",
            "run --dataset moons --k 2 -o demo.gif -o talk.pptx",
            "run data.xlsx --x height --y weight --k 3 -o clusters.csv",
            "run --dataset draw --init click",
        ),
    ),
    Entry(
        compare,
        present,
        (
            "compare --dataset blobs",
            "compare data.csv --k 2 --k 3 --k 4 -o compare.gif",
            "compare --init random --seed 1 --seed 2 --seed 3",
        ),
    ),
    Entry(
        elbow,
        present,
        (
            "elbow --dataset blobs",
            "elbow data.csv --max-k 15 -o elbow.png",
        ),
    ),
    Entry(
        lesson,
        _list_or_present,
        (
            "lesson",
            "lesson rings",
            "lesson local-minimum --lang ru -o lesson.pptx",
        ),
    ),
)
