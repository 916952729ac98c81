"""Reads a list of centers in whatever form someone's code left it."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_ITERATIONS, MAX_K, MAX_MAGNITUDE
from kmeans_anim.text import counted

_FIX = "begin with history = [centers.copy()], and append centers.copy() after each update."


class History(NamedTuple):
    # The start first. A center that is no usable number is a row of NaN.
    entries: list[Floats]
    # Whether the last two entries were one and the same array.
    aliased: bool


def read_history(history: Any, width: int) -> History:
    given = list(history) if isinstance(history, Iterable) else []
    if len(given) < 2:
        raise InputError(f"The history needs the start and at least one iteration; {_FIX}")
    if len(given) > MAX_ITERATIONS + 1:
        raise InputError(f"The history is too long; give at most {MAX_ITERATIONS:,} iterations.")
    entries = [_centers(entry, index, width) for index, entry in enumerate(given)]
    k = len(entries[0])
    if k > MAX_K:
        raise InputError(f"history[0] has {k:,} centers; use at most {MAX_K}.")
    if np.isnan(entries[0]).any():
        raise InputError("The starting centers, history[0], must be finite; " + _FIX)
    for index, entry in enumerate(entries):
        if len(entry) > k:
            raise InputError(
                f"history[{index}] has {len(entry):,} centers, but the start has {k}; "
                "begin a new list of centers in each iteration."
            )
    return History(entries, _are_one(*given[-2:]))


def _centers(entry: Any, index: int, width: int) -> Floats:
    try:
        centers = np.array([*entry.values()] if isinstance(entry, Mapping) else entry, np.float64)
    except (TypeError, ValueError, OverflowError):
        centers = _with_bare_nans(entry, width)
    if width == 1 and centers.ndim == 1:
        centers = centers[:, None]
    if centers.ndim != 2 or centers.shape[1] != width or not len(centers):
        raise InputError(
            f"history[{index}] must have a row of {counted(width, 'number')} for each center, "
            f"like the points; {_FIX}"
        )
    centers[~(abs(centers) <= MAX_MAGNITUDE).all(axis=1)] = np.nan
    return centers


def _with_bare_nans(entry: Any, width: int) -> Floats:
    """NumPy's mean of an empty list is one NaN, not a row of them."""
    try:
        rows = [np.asarray(row, np.float64) for row in entry]
        return np.array([np.full(width, row) if np.isnan(row).all() else row for row in rows])
    except (TypeError, ValueError, OverflowError):
        return np.empty(0)


def _are_one(first: Any, second: Any) -> bool:
    if isinstance(first, list) and isinstance(second, list) and first is not second:
        # A shallow copy of a list shares its rows.
        return not isinstance(first[0], tuple | float | int) and all(map(_are_one, first, second))
    if isinstance(first, np.ndarray) and isinstance(second, np.ndarray):
        return bool(np.shares_memory(first, second))
    return first is second
