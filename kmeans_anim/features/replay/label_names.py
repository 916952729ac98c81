"""Counts a history's clusters, and numbers them from 0 whatever the code called them."""

from dataclasses import replace

import numpy as np

from kmeans_anim.errors import InputError
from kmeans_anim.features.replay.entries import Entry
from kmeans_anim.limits import MAX_K


def cluster_count(entries: list[Entry]) -> int:
    """Return k: how many centers the start has, or else how many different labels there are."""
    counts = {}
    for index, entry in enumerate(entries):
        if entry.centers is not None:
            counts[index] = len(entry.centers)
    k = next(iter(counts.values())) if counts else len(_label_names(entries))
    if k > MAX_K:
        raise InputError(f"The history has {k:,} clusters; use at most {MAX_K}.")
    for index, count in counts.items():
        if count > k:
            raise InputError(
                f"history[{index}] has {count:,} centers, but the start has {k}; "
                "begin a new list of centers in each iteration."
            )
    return k


def _label_names(entries: list[Entry]) -> list[object]:
    names = set()
    for entry in entries:
        if entry.labels is not None:
            names.update(np.unique(entry.labels).tolist())
    return sorted(names, key=lambda name: (isinstance(name, str), name))


def counts_from_one(entries: list[Entry], k: int) -> bool:
    """Tell whether the code's labels run from 1 to k."""
    names = _label_names(entries)
    return k in names and set(names) <= set(range(1, k + 1))


def with_numbered_labels(entries: list[Entry], k: int) -> list[Entry]:
    """Return the entries with labels from 0 to k - 1."""
    names = _label_names(entries)
    if set(names) <= set(range(k)):
        names = list(range(k))
    elif counts_from_one(entries, k):
        names = list(range(1, k + 1))
    numbered = []
    for index, entry in enumerate(entries):
        if entry.labels is None:
            numbered.append(entry)
            continue
        own_names, labels = np.unique(entry.labels, return_inverse=True)
        if len(own_names) > k:
            raise InputError(
                f"history[{index}] has {len(own_names):,} different labels, but only {k} centers; "
                "label each point with the number of its center."
            )
        # With more names than clusters, the code must have named them anew as it went.
        if len(names) <= k:
            labels = np.array([names.index(name) for name in own_names.tolist()])[labels]
        numbered.append(replace(entry, labels=labels.astype(np.uint8)))
    return numbered
