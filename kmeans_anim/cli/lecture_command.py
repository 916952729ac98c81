"""The `lecture` command."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypedDict

import kmeans_anim as ka
from kmeans_anim.cli.command import Entry
from kmeans_anim.cli.option_groups import OUTPUT, Picture, argument, flag, option
from kmeans_anim.errors import InputError, NoWindowError
from kmeans_anim.export.files import checked_outputs, drafts, new_file
from kmeans_anim.export.terminal import files_written, note, say
from kmeans_anim.options import Look
from kmeans_anim.text import printable


class Script(TypedDict, total=False):
    file: Annotated[str, argument("SCRIPT", "Your own lecture, in Markdown.")]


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
    write: Annotated[str, option(OUTPUT, "FILE", "Copy the built-in script, to edit it.")]
    paused: Annotated[bool, flag(OUTPUT, "--paused", "Open the window paused.")]


def lecture(script: Script, picture: Picture, destination: LectureDestination) -> "ka.Movie":
    """Give a whole first lecture, or your own, in one window or one file.

    A deck or a PDF has each scene's key steps, unless you give --pages.
    """
    return ka.lecture(script.get("file"), **picture)


def _deliver(command: Callable[..., "ka.Movie"], arguments: dict[str, Any]) -> None:
    destination: LectureDestination = arguments["destination"]
    if "write" in destination:
        if arguments["script"] or "output" in destination:
            raise InputError("--write only copies the built-in script; leave out SCRIPT and -o.")
        _copy_script(Path(destination["write"]), Look(**arguments["picture"]).lang)
        return
    paths = checked_outputs(destination.get("output", ()), [arguments["script"].get("file")])
    movie = command(**arguments)
    if paths:
        say(files_written(movie.save(*paths)))
        return
    try:
        movie.show(paused=destination.get("paused", False))
    except NoWindowError as error:
        note(f"{error} Making a web page instead.")
        with new_file("lecture.html") as path:
            say(files_written(movie.save(path.resolve())))


def _copy_script(path: Path, language: str) -> None:
    from kmeans_anim.features.lecture.lecture import built_in_script
    from kmeans_anim.results.command_line import Command

    name = printable(path)
    if os.path.lexists(path):
        raise InputError(f"'{name}' exists, and may hold your edits; choose a new name.")
    with drafts() as made:
        made.for_path(path).write_text(built_in_script(language), encoding="utf-8")
    say(f"Wrote {name}. Edit it, then play it with:")
    say(Command("lecture", {"lang": None if language == Look.lang else language}).line(name))


ENTRIES = (
    Entry(
        lecture,
        _deliver,
        (
            "lecture",
            "lecture --lang ru -o lecture.pptx",
            "lecture --write my.md",
            "lecture my.md -o my.pdf",
        ),
    ),
)
