"""Finds arrays that were appended without a copy, and so have changed since."""

import numpy as np

from kmeans_anim.features.replay.entries import Entry


def is_aliased(items: list[object], last: Entry) -> bool:
    """Tell whether one and the same array was appended each time. `last` is the last item, read."""
    if last.centers is None:
        # Right code that records each half-step appends the same labels twice.
        return len(items) > 2 and all(_are_one(item, items[-1]) for item in items[-3:])
    # Code often copies its start, and forgets the others.
    later = items[1:] if len(items) > 2 else items
    are_one = _are_one if last.labels is None else _share_a_part
    return len(later) > 1 and all(are_one(item, later[-1]) for item in later)


def _share_a_part(first: object, second: object) -> bool:
    if isinstance(first, tuple | list) and isinstance(second, tuple | list):
        return any(map(_are_one, first, second))
    return _are_one(first, second)


def _are_one(first: object, second: object) -> bool:
    """Tell whether the two are one array, or a shallow copy that shares its rows."""
    if first is second:
        return first is not None and not isinstance(first, tuple)
    if isinstance(first, dict) and isinstance(second, dict):
        return all(map(_change_together, first.values(), second.values()))
    if isinstance(first, list) and isinstance(second, list):
        return all(map(_change_together, first, second))
    return _change_together(first, second)


def _change_together(first: object, second: object) -> bool:
    if isinstance(first, np.ndarray) and isinstance(second, np.ndarray):
        return bool(np.shares_memory(first, second))
    return first is second and isinstance(first, list | dict | set)


def shares_memory(item: object, points: object) -> bool:
    """Tell whether `item` holds a part of the points' own array."""
    parts = item if isinstance(item, tuple | list) else [item]
    return isinstance(points, np.ndarray) and any(_change_together(part, points) for part in parts)
