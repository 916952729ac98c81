"""The `lecture` command."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypedDict

import kmeans_anim as ka
from kmeans_anim.cli.command import CommandEntry
from kmeans_anim.cli.option_groups import OUTPUT, PictureOptions, argument, flag, option
from kmeans_anim.errors import InputError, NoWindowError
from kmeans_anim.export.files import checked_outputs, drafts, new_file
from kmeans_anim.export.terminal import files_written, note, say
from kmeans_anim.options import Look
from kmeans_anim.text import printable


class LectureSource(TypedDict, total=False):
    file: Annotated[
        str, argument("SLIDES", "Your own slides as a PDF or a pptx, or a Markdown script.")
    ]


class LectureDestination(TypedDict, total=False):
    output: Annotated[
        list[str],
        option(
            OUTPUT,
            "FILE",
            "Write one file, such as a pptx, pdf, html or mp4, and open no window; repeatable.",
            "--output",
            "-o",
        ),
    ]
    slide: Annotated[int, option(OUTPUT, "N", "Open the window or the web page at this slide.")]
    notes: Annotated[bool, flag(OUTPUT, "--notes", "Put the speaker notes in the web page.")]
    write: Annotated[str, option(OUTPUT, "FILE", "Copy the built-in script, to edit it.")]
    paused: Annotated[bool, flag(OUTPUT, "--paused", "Open the window paused.")]


def lecture(
    source: LectureSource, picture: PictureOptions, destination: LectureDestination
) -> "ka.Movie":
    r"""Play your own slides with k-means live inside them, or a whole first lecture.

    A slide that has [\[kmeans-anim run --k 3]] on it becomes that scene.
    """
    from kmeans_anim.cli.lecturing import unchecked_lecture

    return unchecked_lecture(
        source.get("file"),
        picture,
        slide=destination.get("slide", 1),
        notes=destination.get("notes", False),
    )


def _deliver(command: Callable[..., "ka.Movie"], arguments: dict[str, Any]) -> None:
    source: LectureSource = arguments["source"]
    destination: LectureDestination = arguments["destination"]
    if "write" in destination:
        if source or "output" in destination:
            raise InputError("--write only copies the built-in script; leave out SLIDES and -o.")
        _copy_script(Path(destination["write"]), Look.of(**arguments["picture"]).lang)
        return
    paths = checked_outputs(destination.get("output", ()), [source.get("file")])
    movie = command(**arguments)
    if movie.closing:
        say(movie.closing)
    if paths:
        say(files_written(movie.save(*paths)))
    else:
        _show(movie, destination.get("paused", False))


def _show(movie: "ka.Movie", paused: bool) -> None:
    try:
        movie.show(paused=paused)
    except NoWindowError as error:
        note(f"{error} Making a web page instead.")
        with new_file("lecture.html") as path:
            say(files_written(movie.save(path.resolve())))


def _copy_script(path: Path, language: str) -> None:
    from kmeans_anim.features.lecture.script.lecture import built_in_script
    from kmeans_anim.results.command_line import CommandLine

    name = printable(path)
    if os.path.lexists(path):
        raise InputError(f"'{name}' exists, and may hold your edits; choose a new name.")
    with drafts() as made:
        made.for_path(path).write_text(built_in_script(language), encoding="utf-8")
    say(f"Wrote {name}. Edit it, then play it with:")
    options = {} if language == Look.lang else {"lang": language}
    say(CommandLine("lecture", options).line(name))


_EXAMPLES = (
    "lecture slides.pdf",
    "lecture slides.pptx -o new.pptx",
    "lecture",
    "lecture --lang ru -o lecture.pptx",
    "lecture --write my.md",
)
ENTRIES = (CommandEntry(lecture, _deliver, _EXAMPLES),)
