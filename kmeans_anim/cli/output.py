"""Takes a command's movie to where the options send it: the terminal, files or a window."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import kmeans_anim as ka
from kmeans_anim.cli.option_groups import Destination
from kmeans_anim.errors import NoWindowError
from kmeans_anim.export.files import checked_outputs, drafts, new_file
from kmeans_anim.export.terminal import files_written, note, print_json, say
from kmeans_anim.options import Look


def present(
    command: Callable[..., "ka.Movie"],
    arguments: dict[str, Any],
    also_save: Callable[["ka.Movie"], list[Path]] | None = None,
) -> None:
    """Run `command` and deliver its movie. The picture and the outputs are checked first."""
    destination: Destination = arguments["destination"]
    look = Look(**arguments["picture"])
    file = _input_file(arguments)
    paths = checked_outputs(destination.get("output", ()), [file])
    only_json = destination.get("json", False)
    draws = bool(paths) or not only_json
    if draws and look.lang == "zh":
        from kmeans_anim.drawing.fonts import require_language

        require_language(look.lang)

    movie = command(**arguments)
    # All the files appear, or none.
    with drafts([file]):
        written = movie.save(*paths) if paths else []
        if also_save:
            written += also_save(movie)
    _print_result(movie, only_json)

    # With --json, standard output holds nothing else.
    tell = note if only_json else say
    if movie.closing:
        tell(movie.closing)
    if not (written or only_json):
        written = _shown(movie, destination.get("paused", False))
    if written:
        tell(files_written(written))


def _input_file(arguments: dict[str, Any]) -> str | None:
    for group in arguments.values():
        if "file" in group:
            return str(group["file"])
    return None


def _print_result(movie: "ka.Movie", only_json: bool) -> None:
    (act,) = movie.acts
    if act.result is None:
        return
    if only_json:
        print_json(act.result.json(act.look))
    else:
        from kmeans_anim.results.printing import print_report

        print_report(act.result.report(act.look))


def _shown(movie: "ka.Movie", paused: bool) -> list[Path]:
    """Open the window. Where none can open, write a GIF and return its path."""
    try:
        movie.show(paused=paused)
    except NoWindowError as error:
        if movie.acts[0].result is None:
            raise
        note(f"{error} Making a GIF instead.")
        with new_file("kmeans.gif") as path:
            return [each.resolve() for each in movie.save(path)]
    return []
