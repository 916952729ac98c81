"""The usual bugs in an assign or an update, each as what it would have given."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.features.replay.checker import Checker

# From the centers to an (n, k) table. Each point joins the center with the least value in its row.
AssignBug: TypeAlias = Callable[[Checker, Floats], Floats]
# From k and the labels of every assign so far to the new centers.
UpdateBug: TypeAlias = Callable[[Checker, int, list[Ints]], Floats]


def farthest(checker: Checker, centers: Floats) -> Floats:
    return -checker.distances(centers)


def manhattan(checker: Checker, centers: Floats) -> Floats:
    return np.column_stack([abs(checker.points - center).sum(axis=1) for center in centers])


def summed_before_squared(checker: Checker, centers: Floats) -> Floats:
    return np.column_stack([(checker.points - center).sum(axis=1) ** 2 for center in centers])


def undivided(checker: Checker, k: int, labels: list[Ints]) -> Floats:
    sizes = np.bincount(labels[-1], checker.weights, k)
    return checker.means(labels[-1], k) * sizes[:, None]


def divided_by_n(checker: Checker, k: int, labels: list[Ints]) -> Floats:
    return undivided(checker, k, labels) / float(checker.weights.sum())


def divided_by_k(checker: Checker, k: int, labels: list[Ints]) -> Floats:
    return undivided(checker, k, labels) / k


def without_axis(checker: Checker, k: int, labels: list[Ints]) -> Floats:
    means = checker.means(labels[-1], k)
    return np.broadcast_to(means.mean(axis=1, keepdims=True), means.shape)


def uncleared(checker: Checker, k: int, labels: list[Ints]) -> Floats:
    sizes = np.zeros((k, 1))
    sums = np.zeros((k, checker.points.shape[1]))
    for each in labels:
        sizes[:, 0] += np.bincount(each, checker.weights, k)
        sums += np.nan_to_num(undivided(checker, k, [each]))
    return sums / np.where(sizes > 0, sizes, np.nan)


def made_whole(
    rounding: Callable[[Floats], Floats], checker: Checker, k: int, labels: list[Ints]
) -> Floats:
    means = checker.means(labels[-1], k)
    # A mean that is whole, or a half, may have come out a hair to either side.
    halves = np.round(2 * means) / 2
    return rounding(np.where(abs(means - halves) < 1e-9, halves, means))


def medians(checker: Checker, k: int, labels: list[Ints]) -> Floats:
    centers = np.full((k, checker.points.shape[1]), np.nan)
    for cluster in np.unique(labels[-1]):
        centers[cluster] = np.median(checker.points[labels[-1] == cluster], axis=0)
    return centers


def one_late(checker: Checker, k: int, labels: list[Ints]) -> Floats:
    """A right update, given labels from 1: each mean goes to the next center, and none to 0."""
    centers = np.roll(checker.means(labels[-1], k), 1, axis=0)
    centers[0] = np.nan
    return centers


def medoids(checker: Checker, k: int, labels: list[Ints]) -> Floats:
    centers = checker.means(labels[-1], k)
    for cluster in np.unique(labels[-1]):
        members = checker.points[labels[-1] == cluster]
        centers[cluster] = members[((members - centers[cluster]) ** 2).sum(axis=1).argmin()]
    return centers


# Each with the name of its cause.
ASSIGN_BUGS: tuple[tuple[str, AssignBug], ...] = (
    ("farthest", farthest),
    ("manhattan", manhattan),
    ("sum-first", summed_before_squared),
)
UPDATE_BUGS: tuple[tuple[str, UpdateBug], ...] = (
    ("undivided", undivided),
    ("divisor", divided_by_n),
    ("divisor", divided_by_k),
    ("axis", without_axis),
    ("uncleared", uncleared),
    ("truncated", partial(made_whole, np.trunc)),
    ("truncated", partial(made_whole, np.floor)),
    ("truncated", partial(made_whole, np.round)),
    ("median", medians),
)
