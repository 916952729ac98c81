"""The array types that pass between layers, and the one check of an array of points."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_COLUMNS, MAX_MAGNITUDE, MAX_POINTS

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.integer[Any]]
Bytes: TypeAlias = NDArray[np.uint8]


def as_points(values: Any, what: str = "points", *, allow_empty: bool = False) -> Floats:
    """Return `values` as a checked, read-only (n, d) array. Plain numbers make one column.

    An array is copied unless it owns its memory and is read-only already.
    """
    check_size(getattr(values, "shape", ()), what)
    points = _as_array(values, what)
    has_columns = points.ndim == 2 and points.shape[1] > 0
    if not has_columns or (len(points) == 0 and not allow_empty):
        raise InputError(
            f"The {what} must have the shape (n, d) with a row for each, not {points.shape}."
        )
    check_size(points.shape, what)
    magnitude = max(points.max(initial=0), -points.min(initial=0))
    if not np.isfinite(magnitude):
        raise InputError(f"The {what} must be finite; remove the NaN and infinite values.")
    if magnitude > MAX_MAGNITUDE:
        raise InputError(
            f"The {what} hold {magnitude:.3g}, too large to square and add up; "
            f"rescale them to below {MAX_MAGNITUDE:g}."
        )
    points.flags.writeable = False
    return points


def _as_array(values: Any, what: str) -> Floats:
    if hasattr(values, "recordmask") and np.ma.is_masked(values):
        raise InputError(f"Some of the {what} are masked; leave those rows out.")
    try:
        if not (hasattr(values, "__array__") or isinstance(values, Sequence)):
            # NumPy does not read a generator, or the rows that one yields.
            values = [list(row) if isinstance(row, Iterable) else row for row in values]
        if _cannot_change(values):
            points = np.asarray(values, dtype=np.float64, order="C")
        else:
            points = np.array(values, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            f"The {what} must be rows of numbers, all of one length, like [(1, 5), (2.5, 1)]."
        ) from None
    return points[:, None].copy() if points.ndim == 1 else points


def _cannot_change(values: object) -> bool:
    return isinstance(values, np.ndarray) and values.base is None and not values.flags.writeable


def check_size(shape: Sequence[int], what: str) -> None:
    """Refuse too many points or columns, which is best done before they are copied."""
    if shape and shape[0] > MAX_POINTS:
        raise InputError(f"{shape[0]:,} {what} are too many; use at most {MAX_POINTS:,}.")
    if len(shape) == 2 and shape[1] > MAX_COLUMNS:
        raise InputError(
            f"The {what} have {shape[1]:,} columns; use at most {MAX_COLUMNS:,}, "
            "with a row for each point."
        )
