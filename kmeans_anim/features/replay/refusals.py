"""The message for a history that cannot be used: what was received, and which argument to mend."""

from collections.abc import Mapping, Sized

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.features.replay.entries import as_numbers
from kmeans_anim.text import counted, printable

HOW_TO_RECORD = (
    "begin with history = [centers.copy()], and append centers.copy() after each update."
)
MOST_NAMES_SHOWN = 6


def described(item: object) -> str:
    """Say what `item` is, such as "an array of shape (3, 2)"."""
    if item is None:
        return "None"
    if isinstance(item, str):
        return "text"
    if isinstance(item, Mapping):
        return f"a dict of {counted(len(item), 'item')}"
    numbers = as_numbers(item)
    if numbers is not None and numbers.ndim == 0:
        return "a single number"
    if numbers is not None and numbers.size:
        return f"an array of shape {numbers.shape}"
    kind = printable(type(item).__name__)
    if isinstance(item, Sized):
        return f"a {kind} of {counted(len(item), 'item')}"
    return f"an object of type {kind}"


def unusable_entry(items: list[object], index: int, data: Dataset) -> InputError:
    """Explain why `items[index]` is neither centers, labels nor clusters of these points."""
    item = items[index]
    if index == 0:
        error = _mismatch(item, data)
        if error:
            return error
    received = described(item)
    if isinstance(item, tuple) and len(item) == 2 and as_numbers(item) is None:
        received = f"a pair of {described(item[0])} and {described(item[1])}"
    whole = as_numbers(items)
    if whole is not None and whole.ndim <= 2 and _is_one_entry(whole, data):
        return InputError(
            f"The history is {described(items)}, which is one step's centers or labels; "
            f"give a list of them: {HOW_TO_RECORD}"
        )
    return InputError(
        f"history[{index}] is {received}. It must have a row of "
        f"{counted(data.dimensions, 'number')} for each center, or a label for each of the "
        f"{counted(len(data), 'point')}, or be a pair of those, or a dict of clusters."
    )


def _is_one_entry(whole: Floats, data: Dataset) -> bool:
    return whole.ndim == 1 or whole.shape[1] == data.dimensions


def _mismatch(item: object, data: Dataset) -> InputError | None:
    """Blame the points, if the history's first entry makes sense and they do not fit it."""
    for numbers in _arrays_in(item):
        if numbers.ndim == 2 and numbers.shape[1] != data.dimensions:
            return _other_columns(numbers, data)
        if _looks_like_labels(numbers, data) and len(numbers) != len(data):
            return InputError(
                f"There are {counted(len(data), 'point')}, but history[0] has {len(numbers):,} "
                "labels; give the very points that your code clustered."
            )
    return None


def _arrays_in(item: object) -> list[Floats]:
    """Return `item` as an array, or else those of its parts that are arrays."""
    whole = as_numbers(item)
    if whole is not None and whole.ndim <= 2:
        return [whole]
    parts = list(item.values()) if isinstance(item, Mapping) else item
    if not isinstance(parts, tuple | list):
        return []
    arrays = [as_numbers(part) for part in parts]
    return [array for array in arrays if array is not None and array.size]


def _looks_like_labels(numbers: Floats, data: Dataset) -> bool:
    if numbers.ndim != 1 or len(numbers) == data.dimensions:
        return False
    repeats = len(np.unique(numbers)) < len(numbers)
    return repeats and bool((numbers == numbers.round()).all())


def _other_columns(centers: Floats, data: Dataset) -> InputError | None:
    k, width = centers.shape
    if width == len(data):
        return InputError(
            f"The points have the shape {data.shape}, but each center has {width} numbers; "
            "give a row for each point, as with points.T."
        )
    if k == data.dimensions and not _ends_with_labels(data, k):
        # The centers stand in columns, so the history is at fault.
        return None
    return InputError(
        f"The points have {counted(data.dimensions, 'column')} ({_column_names(data)}), but the "
        f"history has {counted(width, 'column')}; give just the columns that your code clustered."
    )


def _ends_with_labels(data: Dataset, k: int) -> bool:
    last = data.points[:, -1]
    return len(np.unique(last)) <= k and not (last % 1).any()


def _column_names(data: Dataset) -> str:
    names = [printable(name) for name in data.columns]
    if len(names) > MOST_NAMES_SHOWN:
        names = [*names[: MOST_NAMES_SHOWN - 2], "…", names[-1]]
    return ", ".join(names)


def labels_among_points(data: Dataset) -> InputError:
    return InputError(
        f"The points' last column, '{printable(data.columns[-1])}', holds your labels; "
        "give just the columns that your code clustered."
    )
