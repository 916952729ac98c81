"""The message for a history that cannot be used: what was received, and which argument to mend."""

from collections.abc import Mapping, Sized

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.features.replay.entries import as_numbers, pair_in
from kmeans_anim.text import counted, printable

HOW_TO_RECORD = (
    "begin with history = [centers.copy()], and append centers.copy() after each update."
)
MOST_NAMES_SHOWN = 6


def described(item: object) -> str:
    """Say what `item` is, such as "an array of shape (3, 2)"."""
    if isinstance(item, np.ndarray) and item.ndim == 0:
        item = item.item()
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
    pair = pair_in(item)
    if pair and not _is_numeric(pair):
        received = f"a pair of {described(pair[0])} and {described(pair[1])}"
        advice = _advice_on_half(pair, data)
        if advice and index > 0:
            return InputError(f"history[{index}] is {received}. {advice}")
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


def _is_numeric(pair: list[object]) -> bool:
    """Tell whether the two make one array. NumPy reads None as NaN."""
    numbers = as_numbers(pair)
    return numbers is not None and not np.isnan(numbers).all()


def _advice_on_half(pair: list[object], data: Dataset) -> str | None:
    """Name the step to mend, if the other step's half of the pair has the right shape."""
    arrays = [as_numbers(half) for half in pair]
    shapes = [array.shape for array in arrays if array is not None]
    has_labels = (len(data),) in shapes
    has_centers = any(shape[1:] == (data.dimensions,) for shape in shapes)
    if has_labels and not has_centers:
        return f"The update must return a row for each center: the shape (k, {data.dimensions})."
    if has_centers and not has_labels:
        return f"The assign must return a label for each of the {counted(len(data), 'point')}."
    return None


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
    if k == len(data):
        # A row for each point is a table of the code's own, and no centers.
        return None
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


def labels_among_points(column: str) -> InputError:
    return InputError(
        f"The points' column '{printable(column)}' holds your labels; "
        "give just the columns that your code clustered."
    )
