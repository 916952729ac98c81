"""Code may number its clusters anew in each iteration. These give them their old numbers back."""

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.features.replay.checker import Flags


def padded(centers: Floats, k: int) -> Floats:
    """Add a row of NaN for each cluster that the code dropped."""
    return np.pad(centers, ((0, k - len(centers)), (0, 0)), constant_values=np.nan)


def centers_in_order(centers: Floats, means: Floats) -> Floats:
    """Give each cluster the center nearest to its mean, or NaN if there are too few."""
    from scipy.optimize import linear_sum_assignment

    gaps = np.array([np.linalg.norm(center - means, axis=1) for center in centers])
    # Empty clusters have no mean, and take what is left over.
    gaps = np.nan_to_num(gaps, nan=2 * np.nanmax(gaps, initial=1))
    rows, clusters = linear_sum_assignment(gaps)
    ordered = np.full(means.shape, np.nan)
    ordered[clusters] = centers[rows]
    return ordered


def labels_in_order(labels: Ints, nearest: Flags) -> Ints:
    """Give each group of points the number of the center that most of them are nearest to."""
    from scipy.optimize import linear_sum_assignment

    k = nearest.shape[1]
    votes = np.array([nearest[labels == label].sum(axis=0) for label in range(k)])
    _, numbers = linear_sum_assignment(votes, maximize=True)
    return np.asarray(numbers[labels])


def are_same_groups(labels: Ints, others: Ints | Floats) -> bool:
    """Tell whether two labellings differ only in how they number the groups."""
    pairs = np.unique(np.column_stack([labels, others]), axis=0)
    return len(pairs) == len(np.unique(labels)) == len(np.unique(others))
