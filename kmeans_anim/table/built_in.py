"""The data that --dataset names: a generated shape, or one of the tables that we ship."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from kmeans_anim.arrays import Floats
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.data.generators import CLASS_COLUMN, make_points
from kmeans_anim.errors import InputError, one_of
from kmeans_anim.options import DATASETS, DEFAULT_BLOBS, DEFAULT_POINTS, TABLES

_TABLES_FOLDER = Path(__file__).parents[1] / "data" / "tables"


def built_in_data(
    dataset: str | None, points: int, seed: int, blobs: int | None, reading: Mapping[str, Any]
) -> Dataset:
    """`reading` holds keywords of `read_table`, which only a table takes. None is not given."""
    usual = "uniform" if blobs is None else "blobs"
    name = one_of("--dataset", dataset or usual, DATASETS)
    if blobs is not None and name != "blobs":
        raise InputError(f"--blobs is for --dataset blobs, not {name}; leave one of them out.")
    given = {keyword: value for keyword, value in reading.items() if value is not None}
    if name in TABLES:
        return _table(name, points, given)
    if given:
        option = min(given).replace("_", "-")
        raise InputError(f"--{option} is about a FILE; name one, or leave --{option} out.")
    return make_points(name, points, seed, DEFAULT_BLOBS if blobs is None else blobs)


def _table(name: str, points: int, reading: dict[str, Any]) -> Dataset:
    if points != DEFAULT_POINTS:
        raise InputError(f"--dataset {name} is a real table, used whole; leave --points out.")
    # Generated points do not wait for the reader to load.
    from kmeans_anim.table.reader import read_table

    if reading.get("truth", CLASS_COLUMN) == CLASS_COLUMN:
        reading["truth"] = "species"
    data = read_table(_TABLES_FOLDER / f"{name}.csv", **reading)
    return replace(data, other_columns=partial(_other_measurements, data))


def _other_measurements(data: Dataset) -> dict[str, Floats]:
    """The year in which a penguin was measured says nothing about the bird."""
    return {name: values for name, values in data.other_columns().items() if name != "year"}
