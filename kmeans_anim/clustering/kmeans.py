"""k-means by Lloyd's algorithm. Points are (n, d), centers (k, d), labels and weights (n,)."""

from collections.abc import Callable, Iterator

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.options import Phase


def assign(points: Floats, centers: Floats) -> Ints:
    """Label each point with its nearest center. A tie goes to the lowest number."""
    distances = np.zeros((len(points), len(centers)))
    for column in range(points.shape[1]):
        distances += (points[:, column, None] - centers[:, column]) ** 2
    return np.asarray(distances.argmin(axis=1))


def means(points: Floats, labels: Ints, k: int, weights: Floats) -> Floats:
    """Return the mean of each cluster's points, or NaN if it has none."""
    sums = [np.bincount(labels, weights * column, minlength=k) for column in points.T]
    sizes = np.bincount(labels, weights, minlength=k)
    with np.errstate(invalid="ignore"):
        return np.transpose(sums / sizes)


def update(points: Floats, labels: Ints, k: int, weights: Floats | None = None) -> Floats:
    """Return the new centers: the means, with no digits lost on points far from zero."""
    weights = np.ones(len(points)) if weights is None else weights
    # Each cluster is measured from one of its own points, so that the sums stay small.
    origins = np.full((k, points.shape[1]), np.nan)
    origins[labels] = points
    offsets = points - origins[labels]
    return np.asarray(origins + means(offsets, labels, k, weights))


def fill_empty_clusters(points: Floats, labels: Ints, centers: Floats) -> Ints:
    """Give each empty cluster the point farthest from its own center, if it is not alone there."""
    return move_farthest(labels, own_squared_distances(points, labels, centers), len(centers))


def own_squared_distances(points: Floats, labels: Ints, centers: Floats) -> Floats:
    """Return the squared distance from each point to its own center."""
    return np.asarray(((points - centers[labels]) ** 2).sum(axis=1))


def move_farthest(labels: Ints, distances: Floats, k: int) -> Ints:
    """Return new labels, in which the points with the largest `distances` fill empty clusters."""
    labels = labels.copy()
    sizes = np.bincount(labels, minlength=k)
    for empty in np.flatnonzero(sizes == 0):
        is_alone = sizes[labels] <= 1
        farthest = np.where(is_alone, -1, distances).argmax()
        sizes[labels[farthest]] -= 1
        labels[farthest] = empty
    return labels


def lloyd(
    points: Floats,
    centers: Floats,
    weights: Floats | None = None,
    assign: Callable[[Floats, Floats], Ints] = assign,
    update: Callable[[Floats, Ints, int, Floats | None], Floats] = update,
    fill_empty_clusters: Callable[[Floats, Ints, Floats], Ints] = fill_empty_clusters,
) -> Iterator[tuple[Phase, Ints, Floats]]:
    """Assign and update in turn until no point switches.

    A large run replaces the three functions with quicker ones that give the same answers.
    """
    k = len(centers)
    old_labels = None
    while True:
        labels = assign(points, centers)
        yield "assign", labels, centers
        if old_labels is not None and np.array_equal(labels, old_labels):
            return

        old_centers = centers
        centers = update(points, labels, k, weights)
        if np.isnan(centers).any():
            labels = fill_empty_clusters(points, labels, old_centers)
            centers = update(points, labels, k, weights)
        yield "update", labels, centers
        old_labels = labels


def sse(points: Floats, labels: Ints, centers: Floats, weights: Floats | None = None) -> float:
    """Return the sum of squared distances from the points to their own centers."""
    squares = (points - centers.take(labels, axis=0)) ** 2
    if weights is not None:
        squares = squares * weights[:, None]
    return float(squares.sum())
