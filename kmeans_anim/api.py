"""The one way in. Each function's keywords are its command's options."""

from collections.abc import Generator, Iterable
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from kmeans_anim.clustering.fit import iterate
from kmeans_anim.clustering.step import Step
from kmeans_anim.data.dataset import Dataset, as_dataset
from kmeans_anim.data.generators import CLASS_COLUMN, make_points
from kmeans_anim.errors import InputError, one_of
from kmeans_anim.features.elbow.elbow import Elbow
from kmeans_anim.features.profile.results import ProfiledComparison, ProfiledRun
from kmeans_anim.movie import Movie
from kmeans_anim.options import (
    DATASETS,
    DEFAULT_BLOBS,
    DEFAULT_ELBOW_RESTARTS,
    DEFAULT_POINTS,
    TABLES,
    Look,
    Settings,
)
from kmeans_anim.results.act import Act
from kmeans_anim.results.canvas import Canvas
from kmeans_anim.results.comparison import combinations
from kmeans_anim.results.result import Result

Points: TypeAlias = Dataset | ArrayLike | Iterable[Iterable[float]]


def generate(
    dataset: str | None = None,
    points: int = DEFAULT_POINTS,
    seed: int = 0,
    *,
    blobs: int | None = None,
    **columns: Any,
) -> Dataset:
    """Make points in a named shape (uniform), or read a built-in table: iris or penguins.

    A table takes `read_table`'s columns, x, y and truth, and its species are its classes.
    """
    name = one_of("--dataset", dataset or ("uniform" if blobs is None else "blobs"), DATASETS)
    if blobs is not None and name != "blobs":
        raise InputError(f"--blobs is for --dataset blobs, not {name}; leave one of them out.")
    if name not in TABLES:
        for option in sorted(columns):
            option = option.replace("_", "-")
            raise InputError(f"--{option} is about a FILE; name one, or leave --{option} out.")
        return make_points(name, points, seed, DEFAULT_BLOBS if blobs is None else blobs)
    if points != DEFAULT_POINTS:
        raise InputError(f"--dataset {name} is a real table, used whole; leave --points out.")
    from kmeans_anim.table.reader import read_table

    if columns.get("truth", CLASS_COLUMN) == CLASS_COLUMN:
        columns["truth"] = "species"
    return read_table(Path(__file__).parent / "data" / "tables" / f"{name}.csv", **columns)


def steps(points: Points, k: int | None = None, **options: Any) -> Generator[Step, None, None]:
    """Yield each seed, assign and update step when it is asked for. It takes `fit`'s options."""
    data = as_dataset(points)
    return iterate(data, Settings.of(k, **_aligned(options, data)))


def fit(points: Points, k: int | None = None, **options: Any) -> ProfiledRun:
    """Cluster `points`, and keep every step.

    Options: steps, init, centers, start_labels, seed, tol, target_sse, restarts, standardize.
    """
    data = as_dataset(points)
    return ProfiledRun.fitted(data, Settings.of(k, **_aligned(options, data)))


def compare(
    points: Points, k: int | Iterable[int] | None = None, **options: Any
) -> ProfiledComparison:
    """Run every combination of the listed k, init, centers, seed and standardize.

    With no list, a random start meets k-means++. Other options are as for `fit`.
    """
    data = as_dataset(points)
    panels = combinations(k, **_aligned(options, data))
    return ProfiledComparison(tuple(ProfiledRun.fitted(data, each) for each in panels))


def elbow(points: Points, max_k: int | None = None, **options: Any) -> Elbow:
    """Score each k up to `max_k`, or past 10 while clusters still split off, and suggest one."""
    options.setdefault("restarts", DEFAULT_ELBOW_RESTARTS)
    return Elbow.fitted(as_dataset(points), Settings.of(**options), max_k)


def canvas(
    points: Points | None = None, k: int | None = None, *, click: bool = False, **options: Any
) -> Canvas:
    """A run to make by hand in the window: draw the points if none are given, then `click`."""
    data = Dataset(np.empty((0, 2))) if points is None else as_dataset(points)
    return Canvas(data, Settings.of(k, **options), ProfiledRun.fitted, click)


def animate(result: Result | Canvas, **options: Any) -> Movie:
    """Make a movie of a result.

    Options: size, fps, pause, theme, lang, title, show, hide, loop, truth, explain.
    """
    if not isinstance(result, Result | Canvas):
        raise InputError("animate takes a result; write ka.animate(ka.fit(points, k=5)).")
    data = result.dataset
    if data.view and not options.keys() & {"x", "y"}:
        options["x"], options["y"] = (data.columns[column] for column in data.view)
    return Movie([Act(result, Look.of(**options))])


def _aligned(options: dict[str, Any], data: Dataset) -> dict[str, Any]:
    """Centers in a data frame go by their columns' names."""
    if not hasattr(options.get("centers"), "columns"):
        return options
    return options | {"centers": data.matching(options["centers"], "--centers")}
