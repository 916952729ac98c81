"""The commands that make a movie. Each takes its options to the public API, and no more."""

from collections.abc import Callable
from typing import Annotated, Any, TypedDict

import kmeans_anim as ka
from kmeans_anim.cli.command import CommandEntry
from kmeans_anim.cli.loading import data_options, load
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
    FittingOptions,
    K,
    PictureOptions,
    SourceOptions,
    argument,
    flag,
    option,
)
from kmeans_anim.cli.output import present
from kmeans_anim.errors import InputError
from kmeans_anim.export.terminal import print_json, say
from kmeans_anim.options import (
    DEFAULT_ELBOW_RESTARTS,
    DEFAULT_MAX_K,
    Look,
    Settings,
    with_both_scales,
)


class StartOptions(TypedDict, total=False):
    k: Annotated[int, K]
    init: Annotated[str, INIT]
    centers: Annotated[str, CENTERS]
    start_labels: Annotated[str, START_LABELS]
    seed: Annotated[int, SEED]
    restarts: Annotated[int, RESTARTS]


class PanelOptions(TypedDict, total=False):
    k: Annotated[list[int], K]
    init: Annotated[list[str], INIT]
    centers: Annotated[list[str], CENTERS]
    seed: Annotated[list[int], SEED]
    restarts: Annotated[int, RESTARTS]
    both_scales: Annotated[bool, flag(DATA, "--both-scales", "Compare raw and standardized units.")]


class ElbowOptions(TypedDict, total=False):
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


class ResultPictureOptions(PictureOptions, total=False):
    profile: Annotated[bool, PROFILE]


class RunPictureOptions(ResultPictureOptions, total=False):
    explain: Annotated[bool, EXPLAIN]


class LessonName(TypedDict, total=False):
    name: Annotated[str, argument("NAME", "Leave it out to list the lessons.")]


def run(
    source: SourceOptions,
    start: StartOptions,
    fitting: FittingOptions,
    destination: Destination,
    picture: RunPictureOptions,
) -> "ka.Movie":
    """Animate one run, in a window or into files.

    In the window, ? lists the keys. There --init click lets you place the centers, and --dataset draw lets you spray the points.
    """  # noqa: E501
    clustering: dict[str, Any] = {**start, **fitting}
    click = False
    if start.get("init", "").lower() == "click":
        del clustering["init"]
        # A given start overrides it, as it does any other --init.
        click = "centers" not in start and "start_labels" not in start
    # A mistake in these is reported before a large file is read.
    seed = Settings.of(**clustering).seed

    if source.get("dataset", "").lower() == "draw" and "file" not in source:
        _require_window("--dataset draw", destination)
        return _animate(ka.canvas(click=click, **clustering), source, picture)
    if click:
        _require_window("--init click", destination)
    data = load(source, seed, "standardize" in fitting)
    if click:
        return _animate(ka.canvas(data, click=True, **clustering), source, picture)
    return _animate(ka.fit(data, **clustering), source, picture)


def compare(
    source: SourceOptions,
    panels: PanelOptions,
    fitting: FittingOptions,
    destination: Destination,
    picture: RunPictureOptions,
) -> "ka.Movie":
    """Show the same points side by side: repeat --init, --k or --seed.

    With nothing repeated, it compares random and k-means++ starts.
    """
    clustering = with_both_scales({**panels, **fitting})
    first_seed = panels.get("seed", [Settings.seed])[0]
    data = load(source, first_seed, "standardize" in clustering)
    return _animate(ka.compare(data, **clustering), source, picture)


def elbow(
    source: SourceOptions,
    search: ElbowOptions,
    fitting: FittingOptions,
    picture: ResultPictureOptions,
    destination: Destination,
) -> "ka.Movie":
    """Score each k by SSE and silhouette, and suggest one."""
    data = load(source, search.get("seed", Settings.seed), "standardize" in fitting)
    result = ka.elbow(data, **search, **fitting)
    movie = _animate(result, source, picture)
    if result.clear:
        lines = result.run_command().lines(source.get("file", ""), **data_options(source))
        movie.closing = "\n".join(["To watch it:", *lines])
    return movie


def lesson(lesson: LessonName, destination: Destination, picture: PictureOptions) -> "ka.Movie":
    """List the ready-made lessons, or play one."""
    if "name" not in lesson:
        raise InputError(f"Name the lesson: {', '.join(ka.lesson_names())}.")
    return ka.lesson(lesson["name"], **picture)


def _require_window(option: str, destination: Destination) -> None:
    if "output" in destination or "json" in destination:
        raise InputError(
            f"{option} needs the window; leave out -o and --json, then press s there for a "
            "command that exports your run."
        )


def _animate(result: Any, source: SourceOptions, picture: PictureOptions) -> "ka.Movie":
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
    CommandEntry(
        run,
        present,
        (
            "run --k 5 --steps 50",
            "run --dataset moons --k 2 -o demo.gif -o talk.pptx",
            "run data.xlsx --x height --y weight --k 3 -o clusters.csv",
            "run --dataset draw --init click",
        ),
    ),
    CommandEntry(
        compare,
        present,
        (
            "compare --dataset blobs",
            "compare data.csv --k 2 --k 3 --k 4 -o compare.gif",
            "compare --init random --seed 1 --seed 2 --seed 3",
        ),
    ),
    CommandEntry(
        elbow,
        present,
        (
            "elbow --dataset blobs",
            "elbow data.csv --max-k 15 -o elbow.png",
        ),
    ),
    CommandEntry(
        lesson,
        _list_or_present,
        (
            "lesson",
            "lesson rings",
            "lesson local-minimum --lang ru -o lesson.pptx",
        ),
    ),
)
