"""The `photo` command."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypedDict

import kmeans_anim as ka
from kmeans_anim.cli.command import CommandEntry
from kmeans_anim.cli.option_groups import (
    CLUSTERING,
    INIT,
    OUTPUT,
    RESTARTS,
    SEED,
    Destination,
    PictureOptions,
    argument,
    option,
)
from kmeans_anim.cli.output import present
from kmeans_anim.errors import InputError
from kmeans_anim.options import Settings
from kmeans_anim.text import printable


class PhotoSource(TypedDict, total=False):
    file: Annotated[str, argument("FILE", "A picture; without one, the built-in photograph.")]


class PhotoOptions(TypedDict, total=False):
    k: Annotated[
        list[int],
        option(CLUSTERING, "N", "Number of colours (8); repeat it to compare.", "--k", "-k"),
    ]
    init: Annotated[str, INIT]
    centers: Annotated[str, option(CLUSTERING, "COLOURS", 'Start from these: "0,0,0;255,0,0".')]
    seed: Annotated[int, SEED]
    restarts: Annotated[int, RESTARTS]
    steps: Annotated[int, option(CLUSTERING, "N", "Most iterations.", usual=Settings.max_iter)]
    tol: Annotated[float, option(CLUSTERING, "LEVELS", "Also stop when no center moves this far.")]


class PhotoDestination(Destination, total=False):
    result: Annotated[
        str,
        option(
            OUTPUT,
            "FILE",
            "Save the reduced picture at full size, as a PNG, and open no window. With several "
            "--k, put {k} in the name.",
        ),
    ]


def photo(
    source: PhotoSource,
    colours: PhotoOptions,
    picture: PictureOptions,
    destination: PhotoDestination,
) -> "ka.Movie":
    """Reduce a photograph to k colours, and watch it sharpen."""
    from kmeans_anim.features.photo import photo as photos

    return ka.animate(photos.photo(**source, **colours), **picture)


def _present_and_save(command: Callable[..., "ka.Movie"], arguments: dict[str, Any]) -> None:
    """Deliver the movie as any command does, with --result checked before the work starts."""
    destination: PhotoDestination = arguments["destination"]
    if "result" not in destination:
        present(command, arguments)
        return
    from kmeans_anim.features.photo import photo as photos

    name = destination["result"]
    colours: PhotoOptions = arguments["colours"]
    ks = photos.colour_counts(colours.get("k"), colours.get("centers"))
    outputs = {os.path.realpath(path) for path in destination.get("output", ())}
    for path in photos.result_paths(name, ks, arguments["source"].get("file")):
        if os.path.realpath(path) in outputs:
            raise InputError(f"-o and --result both name '{printable(path)}'; change one.")

    def save(movie: "ka.Movie") -> list[Path]:
        assert isinstance(movie.result, photos.Photo)
        return movie.result.save(name)

    present(command, arguments, save)


ENTRIES = (
    CommandEntry(
        photo,
        _present_and_save,
        (
            "photo",
            "photo holiday.jpg --k 16 --result holiday-16.png",
            "photo --k 2 --k 4 --k 16 -o colours.gif",
        ),
    ),
)
