"""Reads or generates the points that a command's options name."""

import warnings
from pathlib import Path
from typing import Any

import kmeans_anim as ka
from kmeans_anim.cli.option_groups import SourceOptions
from kmeans_anim.errors import Advice, InputError
from kmeans_anim.options import DATASETS, DEFAULT_POINTS, TABLES
from kmeans_anim.text import printable

_GENERATING = ("dataset", "points", "blobs")


def load(source: SourceOptions, seed: int, standardized: bool = False) -> "ka.Dataset":
    """Return the points, and pass on what the reader has to say of them."""
    data = _from_file(source) if "file" in source else _built_in(source, seed)
    for note in _notes(data, standardized):
        warnings.warn(note, Advice, stacklevel=1)
    return data


def data_options(source: SourceOptions) -> dict[str, Any]:
    """The options, but for FILE, with which another command gets the same points."""
    options = {name: value for name, value in source.items() if name != "file"}
    options["no_header"] = source.get("header") is False
    options["drop_totals"] = source.get("keep_totals") is False
    return options


def _from_file(source: SourceOptions) -> "ka.Dataset":
    file = source["file"]
    for name in _GENERATING:
        if name in source:
            raise InputError(
                f"--{name} is for generated data; leave out either it or '{printable(file)}'."
            )
    if file in DATASETS and not Path(file).exists():
        raise InputError(f"'{file}' is no file; for the built-in data, give --dataset {file}.")
    return ka.read_table(file, **_reading(source))


def _built_in(source: SourceOptions, seed: int) -> "ka.Dataset":
    from kmeans_anim.table.built_in import built_in_data

    if Path(source.get("truth", "")).is_file():
        raise InputError("--truth takes a column, not a file; write FILE --truth COLUMN.")
    reading = _reading(source)
    if source.get("dataset", "").lower() not in TABLES:
        # Generated points have only one column of classes, whatever it is called.
        reading["truth"] = None
    points = source.get("points", DEFAULT_POINTS)
    return built_in_data(source.get("dataset"), points, seed, source.get("blobs"), reading)


def _reading(source: SourceOptions) -> dict[str, Any]:
    """The keywords for `read_table`."""
    reading: dict[str, Any] = {
        name: value for name, value in source.items() if name not in ("file", *_GENERATING)
    }
    for axis in ("x", "y"):
        if axis in reading:
            reading[axis] = _only_column(axis, reading[axis])
    return reading


def _only_column(axis: str, columns: list[str]) -> str:
    if len(columns) > 1:
        raise InputError(f"--{axis} takes one column; to cluster more, use --columns a,b,c.")
    return columns[0]


def _notes(data: "ka.Dataset", standardized: bool) -> list[str]:
    notes = list(data.notes)
    if data.source and not standardized:
        from kmeans_anim.cli.spread import spread_note

        spread = spread_note(data)
        if spread:
            notes.append(spread)
    return notes
