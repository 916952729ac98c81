"""How well a clustering agrees with known classes."""

from dataclasses import dataclass

import numpy as np

from kmeans_anim.arrays import Ints


@dataclass(frozen=True, eq=False)
class Agreement:
    """How well clusters match classes, over the `total` points whose class is known."""

    # Counts of points, with a row per class and a column per cluster.
    table: Ints
    # The adjusted Rand index: 1 for the same grouping, about 0 for chance.
    ari: float
    # Points on which they agree, under the best one-to-one pairing of classes with clusters.
    matched: int
    total: int


def agreement(class_codes: Ints, labels: Ints, n_classes: int, k: int) -> Agreement:
    """Compare clusters with classes, leaving out the points whose class code is -1."""
    # The unknown class is counted in a first row, which is then dropped.
    cells = (np.asarray(class_codes, np.intp) + 1) * k + labels
    table = np.bincount(cells, minlength=(n_classes + 1) * k).reshape(-1, k)[1:]
    table.setflags(write=False)
    return Agreement(
        table, _adjusted_rand_index(table), best_pairing_total(table), int(table.sum())
    )


def best_pairing_total(table: Ints) -> int:
    """Return the largest sum of entries of which no two share a row or a column."""
    from scipy.optimize import linear_sum_assignment

    return int(table[linear_sum_assignment(table, maximize=True)].sum())


def _adjusted_rand_index(table: Ints) -> float:
    """How many more pairs of points than by chance share both a class and a cluster, up to 1."""
    in_both = _pairs(table)
    in_a_class = _pairs(table.sum(axis=1))
    in_a_cluster = _pairs(table.sum(axis=0))
    if in_both == in_a_class == in_a_cluster:
        return 1.0
    # Each term is multiplied by twice the number of all pairs, so that it stays a whole number.
    all_pairs = _pairs(table.sum(keepdims=True))
    found = 2 * in_both * all_pairs
    by_chance = 2 * in_a_class * in_a_cluster
    at_best = (in_a_class + in_a_cluster) * all_pairs
    return (found - by_chance) / (at_best - by_chance)


def _pairs(counts: Ints) -> int:
    """The pairs within groups of these sizes. It is a Python int, as products pass 64 bits."""
    return int((counts * (counts - 1)).sum()) // 2
