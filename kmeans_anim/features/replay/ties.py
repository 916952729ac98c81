"""Searches for a way to break ties that gives certain centers.

A center is the mean of its points when their offsets from it add up to zero. That is linear in
the share of each point that each cluster gets, so a linear program can look for the shares.
"""

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats

# In seconds. Only tens of thousands of tied points take that long, and then count as a mistake.
LONGEST_SEARCH = 10
# To bound its memory, a search of more offsets than this looks only at the widest columns.
MOST_OFFSETS = 50_000
FEWEST_COLUMNS = 3
# In column ranges. The solver refuses huge numbers.
LARGEST_OFFSET = 1e6


def share_tied_points(
    points: Floats, weights: Floats, choices: NDArray[np.bool_], centers: Floats, tolerance: Floats
) -> Floats | None:
    """Return (n, k) shares that make `centers` the means, or None if there are none.

    `choices` says which clusters each point may join. At least one point has several.
    """
    from scipy.optimize import linprog
    from scipy.sparse import coo_array

    rows, clusters = choices.nonzero()
    is_tied = choices.sum(axis=1)[rows] > 1
    unknowns = np.arange(is_tied.sum())

    ranges = np.ptp(points, axis=0)
    columns = np.argsort(-ranges)[: max(FEWEST_COLUMNS, MOST_OFFSETS // len(rows))]
    unit = (ranges + tolerance)[columns] + np.finfo(float).tiny
    offsets = points[np.ix_(rows, columns)] - centers[np.ix_(clusters, columns)]
    offsets = (offsets / unit).clip(-LARGEST_OFFSET, LARGEST_OFFSET)

    # Each cluster has two sums for each column, one in each direction. None may be positive.
    terms = np.hstack([offsets, -offsets]) - np.tile(tolerance[columns] / unit, 2)
    terms *= weights[rows, None] / weights.mean()
    sums_per_cluster = terms.shape[1]
    sum_count = len(centers) * sums_per_cluster
    sum_numbers = clusters[:, None] * sums_per_cluster + np.arange(sums_per_cluster)
    untied_sums = np.bincount(sum_numbers[~is_tied].ravel(), terms[~is_tied].ravel(), sum_count)
    places = (sum_numbers[is_tied].ravel(), unknowns.repeat(sums_per_cluster))
    tied_terms = coo_array((terms[is_tied].ravel(), places), (sum_count, len(unknowns)))

    # The shares of each tied point add up to one.
    tied_points, owners = np.unique(rows[is_tied], return_inverse=True)
    share_totals = coo_array((np.ones(len(unknowns)), (owners, unknowns)))

    solution = linprog(
        np.zeros(len(unknowns)),
        A_ub=tied_terms,
        b_ub=-untied_sums,
        A_eq=share_totals,
        b_eq=np.ones(len(tied_points)),
        # The default takes minutes when thousands of points are tied.
        method="highs-ipm",
        options={"presolve": False, "time_limit": LONGEST_SEARCH},
    )
    if not solution.success:
        return None
    shares = choices.astype(np.float64)
    shares[rows[is_tied], clusters[is_tied]] = solution.x
    return shares
