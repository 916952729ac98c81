"""Reads each entry of a history, in whatever form someone's code left it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sized
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_MAGNITUDE
from kmeans_anim.text import counted

CENTER_KEYS = ("centers", "centres", "centroids", "means")
LABEL_KEYS = ("labels", "assignments", "clusters")


@dataclass(frozen=True, eq=False)
class Entry:
    """What one item of the history holds: centers, labels or both."""

    # A center that is no usable number is a row of NaN.
    centers: Floats | None = None
    # What the code calls each point's cluster: a number or a word.
    labels: NDArray[Any] | None = None


def read_entry(item: object, data: Dataset, name: str) -> Entry | None:
    """Return what `item` holds, or None if it has no known form. Messages call it `name`."""
    labels = _as_labels(item, data)
    if labels is not None:
        return Entry(labels=labels)
    centers = _as_centers(item, data.dimensions)
    if centers is not None:
        return Entry(centers=centers)
    pair = _as_pair(item, data, name)
    if pair is not None:
        return pair
    return _as_clusters(item, data, name)


def as_numbers(item: object) -> Floats | None:
    """Return a new array of the numbers in `item`, or None if they do not make one."""
    try:
        return np.array(_values(item), np.float64)
    except (TypeError, ValueError, OverflowError):
        return None


def is_lone_value(item: object) -> bool:
    """Tell whether `item` is text, or one value in an array, which only seem to hold items."""
    return isinstance(item, str) or (isinstance(item, np.ndarray) and item.ndim == 0)


def pair_in(item: object) -> list[object]:
    """Return the two halves of `item`, or nothing if it is no pair."""
    if isinstance(item, Mapping):
        item = [item[key] for key in (*CENTER_KEYS, *LABEL_KEYS) if key in item]
    if isinstance(item, tuple | list) and len(item) == 2:
        return list(item)
    return []


def _values(item: object) -> object:
    """Return a dict's values, in the order of their keys if those are numbers."""
    if not isinstance(item, Mapping):
        return item
    if _has_numbered_keys(item):
        return [item[key] for key in sorted(item)]
    return list(item.values())


def _has_numbered_keys(item: Mapping[object, object]) -> bool:
    return all(isinstance(key, Integral) for key in item)


def _as_labels(item: object, data: Dataset) -> NDArray[Any] | None:
    numbers = as_numbers(item)
    if numbers is None:
        return _as_words(item, len(data))
    if numbers.shape not in ((len(data),), (len(data), 1)):
        return None
    if not np.isfinite(numbers).all() or (numbers % 1).any():
        return None
    if _could_be_centers(numbers, data):
        return None
    return numbers.ravel()


def _could_be_centers(numbers: Floats, data: Dataset) -> bool:
    """With one column, a center for each point has the shape of the labels."""
    if data.dimensions > 1:
        return False
    return len(data) <= 2 or len(np.unique(numbers)) == len(data)


def _as_words(item: object, count: int) -> NDArray[np.str_] | None:
    """Return labels such as "red" and "blue", if there is one for each point."""
    if is_lone_value(item) or isinstance(item, Mapping) or not isinstance(item, Iterable):
        return None
    words = list(item)
    if len(words) == count and all(isinstance(word, str) for word in words):
        return np.array(words)
    return None


def _as_centers(item: object, width: int) -> Floats | None:
    centers = as_numbers(item)
    if centers is None:
        centers = _with_bare_nans(item, width)
    if centers is None:
        return None
    if width == 1 and centers.ndim == 1:
        centers = centers[:, None]
    if centers.ndim != 2 or centers.shape[1] != width or len(centers) == 0:
        return None
    usable = (abs(centers) <= MAX_MAGNITUDE).all(axis=1)
    centers[~usable] = np.nan
    return centers


def _with_bare_nans(item: object, width: int) -> Floats | None:
    """NumPy's mean of an empty list is one NaN, not a row of them."""
    given = _values(item)
    if not isinstance(given, list | tuple):
        return None
    rows = []
    for row in given:
        is_bare_nan = isinstance(row, float | np.floating) and np.isnan(row)
        rows.append([np.nan] * width if is_bare_nan else row)
    return as_numbers(rows)


def _as_pair(item: object, data: Dataset, name: str) -> Entry | None:
    """Read centers with labels or clusters, in either order."""
    pair = pair_in(item)
    if not pair or any(map(is_lone_value, pair)):
        return None
    for first, second in (pair, pair[::-1]):
        centers = _as_centers(first, data.dimensions)
        if centers is None or _as_labels(first, data) is not None:
            continue
        if _is_blank(second):
            return Entry(centers)
        labels = _as_labels(second, data)
        if labels is not None:
            return Entry(centers, labels)
        if _could_be_two_clusters(first, second, data):
            return None
        clusters = _as_clusters(second, data, name)
        if clusters is not None:
            return Entry(centers, clusters.labels)
    return None


def _is_blank(labels: object) -> bool:
    """Before its first assign, code has None for the labels, or a list with no label in it."""
    if isinstance(labels, list):
        return all(label is None for label in labels)
    return labels is None or (isinstance(labels, Sized) and len(labels) == 0)


def _could_be_two_clusters(first: object, second: object, data: Dataset) -> bool:
    if isinstance(second, Mapping) or not (isinstance(first, Sized) and isinstance(second, Sized)):
        return False
    return (
        len(first) + len(second) == len(data) and _as_centers(second, data.dimensions) is not None
    )


def _as_clusters(item: object, data: Dataset, name: str) -> Entry | None:
    """Read a dict or a list of clusters, each of which lists its points or their row numbers."""
    given = _values(item)
    if not isinstance(given, list | tuple) or len(given) == 0:
        return None
    centers = None
    if all(isinstance(cluster, Mapping) for cluster in given):
        centers = _as_centers([cluster.get("center") for cluster in given], data.dimensions)
        given = [cluster.get("points") for cluster in given]
    elif isinstance(item, Mapping) and all(isinstance(key, tuple) for key in item):
        centers = _as_centers(list(item), data.dimensions)

    clusters = []
    for cluster in given:
        members = as_numbers(list(cluster) if isinstance(cluster, set) else cluster)
        if members is None or members.ndim == 0:
            return None
        clusters.append(members)
    if not any(members.size for members in clusters):
        return Entry(centers)
    labels = _labels_of_members(clusters, data, name)
    if labels is None:
        return None
    if isinstance(item, Mapping) and _has_numbered_keys(item):
        labels = np.array(sorted(item), np.float64)[labels]
    return Entry(centers, labels)


def _labels_of_members(clusters: list[Floats], data: Dataset, name: str) -> NDArray[Any] | None:
    filled = [members for members in clusters if members.size]
    shapes = {members.shape[1:] for members in filled}
    if shapes not in ({()}, {(data.dimensions,)}):
        return None
    members = np.concatenate(filled)
    if len(members) != len(data):
        if _are_of_the_points(members, data):
            raise _wrong_count(members, data, name)
        return None
    rows = _rows_of(members, data)
    if rows is None:
        raise InputError(
            f"The clusters in {name} hold other points than those given; "
            "give the points exactly as your code saw them."
        )
    sizes = [len(members) for members in clusters]
    labels = np.empty(len(data), np.intp)
    labels[rows] = np.repeat(np.arange(len(clusters)), sizes)
    return labels


def _are_of_the_points(members: Floats, data: Dataset) -> bool:
    """Tell whether these are some of the points, or all of their row numbers."""
    if members.ndim == 1 and np.array_equal(np.unique(members), np.arange(len(data))):
        return True
    points = {point.tobytes() for point in data.points}
    return all(member.tobytes() in points for member in members)


def _wrong_count(members: Floats, data: Dataset, name: str) -> InputError:
    found = f"The clusters in {name} hold {counted(len(members), 'point')}, not {len(data):,}"
    if len(members) % len(data) == 0:
        return InputError(f"{found}; empty each cluster before every assign.")
    return InputError(f"{found}; put each point in exactly one cluster.")


def _rows_of(members: Floats, data: Dataset) -> list[int] | None:
    """Return the row of the data that each member is, if they are all the rows."""
    if members.size == data.points.size:
        rows = _rows_by_value(members.reshape(data.shape), data.points)
        if rows is not None:
            return rows
    if np.array_equal(np.sort(members), np.arange(len(data))):
        return [int(row) for row in members]
    return None


def _rows_by_value(members: Floats, points: Floats) -> list[int] | None:
    unused = defaultdict(list)
    for row, point in enumerate(points):
        unused[point.tobytes()].append(row)
    rows = []
    for member in members:
        equal_rows = unused[member.tobytes()]
        if not equal_rows:
            return None
        rows.append(equal_rows.pop())
    return rows
