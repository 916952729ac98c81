"""How fast tables load, beside the plainest library call that reads the same file."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas
from timing import medians

from kmeans_anim.arrays import Floats
from kmeans_anim.table.reader import read_table

CSV_ROWS = (1_000, 1_000_000)
XLSX_ROWS = (1_000, 50_000)
REPEATS = 3


def rows() -> Iterator[tuple[str, str, float, float]]:
    """Yield the work, the peer's name, our median seconds and the peer's."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "points.csv"
        for count in CSV_ROWS:
            np.savetxt(path, _points(count), "%.4f", ",", header="x,y", comments="")
            peer = partial(np.loadtxt, path, delimiter=",", skiprows=1)
            yield f"Load a CSV of {count:,} rows", "numpy.loadtxt", *_medians(path, peer)
        count = CSV_ROWS[-1]
        frame = pandas.DataFrame(_points(count), columns=["a", "b"])
        frame.insert(0, "name", [f"Person {number}" for number in range(count)])
        frame.loc[::50, "b"] = np.nan
        frame.to_csv(path, sep=";", decimal=",", index=False)
        peer = partial(pandas.read_csv, path, sep=";", decimal=",")
        work = f"Load {count:,} rows with names, gaps and decimal commas"
        yield work, "pandas.read_csv", *_medians(path, peer)
        path = Path(folder) / "points.xlsx"
        for count in XLSX_ROWS:
            pandas.DataFrame(_points(count), columns=["x", "y"]).to_excel(path, index=False)
            peer = partial(pandas.read_excel, path, engine="calamine")
            name = "pandas.read_excel (calamine)"
            yield f"Load an XLSX of {count:,} rows", name, *_medians(path, peer)


def _points(count: int) -> Floats:
    return np.random.default_rng(0).normal(0, 10, (count, 2)).round(4)


def _medians(path: Path, peer: Callable[[], object]) -> list[float]:
    return medians(REPEATS, partial(read_table, path), peer)
