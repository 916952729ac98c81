"""How often `elbow` is right on generated sets whose answer is known.

python benchmarks/choosing_k.py [FIRST_SEED [SEEDS]]. The rule was tuned on seeds below 100.
"""

import sys
from collections import Counter

import numpy as np

import kmeans_anim as ka
from kmeans_anim.text import counted

COLUMNS = (1, 2, 4, 10)
FIRST_SEED, SEEDS = 1_000, 10


def cloud_size(rng):
    return round(30 * (1_000 / 30) ** rng.random())


def gaussian(rng, d):
    turn = np.linalg.qr(rng.normal(size=(d, d)))[0]
    return rng.normal(size=(cloud_size(rng), d)) * rng.uniform(1, 4, d) @ turn


def uniform(rng, d):
    return rng.random((cloud_size(rng), d)) * rng.uniform(1, 4, d)


def skewed(rng, d):
    shape = cloud_size(rng), d
    if rng.random() < 0.3:
        return rng.exponential(size=shape)
    return rng.lognormal(0, rng.uniform(0.5, 1), shape)


def discrete(rng, d):
    """Random ratings on a scale of 2 to 10 answers, or counts."""
    shape = cloud_size(rng), d
    if rng.random() < 0.3:
        return rng.poisson(rng.uniform(1, 5), shape)
    return rng.integers(rng.choice([2, 3, 5, 5, 7, 10]), size=shape)


def cloud_and_outlier(rng, d):
    return with_outlier(rng, gaussian(rng, d))


def with_outlier(rng, points):
    reach = np.linalg.norm(points - points.mean(axis=0), axis=1).max()
    return np.vstack(
        [points, points.mean(axis=0) + direction(rng, points.shape[1]) * reach * rng.uniform(2, 10)]
    )


def direction(rng, d):
    vector = rng.normal(size=d)
    return vector / np.linalg.norm(vector)


def places(rng, k, d, apart):
    """Random centers at least `apart` from each other, in a box that only just holds them."""
    centers, side = [np.zeros(d)], apart / 2
    while len(centers) < k:
        center = rng.uniform(-side, side, d)
        if np.linalg.norm(centers - center, axis=1).min() >= apart:
            centers.append(center)
        else:
            side *= 1.02
    return np.array(centers)


def blobs(rng, centers, sizes, spreads=1.0):
    """Round Gaussian clusters. Distances in this file are in their standard deviations."""
    labels = np.repeat(np.arange(len(centers)), sizes)
    spreads = np.broadcast_to(spreads, len(centers))[labels, None]
    return rng.normal(centers[labels], spreads), len(centers)


def plain(rng, d):
    return blobs(rng, places(rng, rng.integers(2, 9), d, 6), rng.integers(20, 100))


def tiny(rng, d):
    k = rng.integers(2, 6)
    return blobs(rng, places(rng, k, d, 15), rng.integers(4, 9, k))


def many(rng, d):
    return blobs(rng, places(rng, rng.integers(11, 31), d, 8), rng.integers(8, 30))


def unequal(rng, d):
    k = rng.integers(2, 7)
    sizes = np.geomspace(20, 300, k).astype(int)
    return blobs(rng, places(rng, k, d, 10), sizes, rng.uniform(0.5, 1.5, k))


def near_pairs(rng, d):
    middles = places(rng, rng.integers(2, 4), d, 25)
    partners = [middle + direction(rng, d) * rng.uniform(5, 7) for middle in middles]
    return blobs(rng, np.vstack([middles, partners]), rng.integers(40, 100))


def clusters_and_outlier(rng, d):
    points, k = plain(rng, d)
    return with_outlier(rng, points), k


def touching(rng, d):
    return blobs(rng, places(rng, rng.integers(2, 7), d, 4), rng.integers(30, 100))


NO_CLUSTERS = (gaussian, uniform, skewed, discrete, cloud_and_outlier)
CLUSTERS = (plain, tiny, many, unequal, near_pairs, clusters_and_outlier, touching)
KINDS = (*NO_CLUSTERS, *CLUSTERS)


def generated(kind, columns, seed):
    """Return the points and how many clusters they have; one cloud counts as 1."""
    made = kind(np.random.default_rng([seed, columns, KINDS.index(kind)]), columns)
    return made if kind in CLUSTERS else (made.astype(float), 1)


def verdict(kind, columns, seed):
    points, k = generated(kind, columns, seed)
    elbow = ka.elbow(points)
    if k == 1:
        return "invented" if elbow.clear else "right"
    if not elbow.clear:
        return "missed"
    # A far outlier takes a center of its own, and must then be called an outlier.
    sizes = elbow.runs[elbow.suggested_k - 1].sizes
    alone = kind is clusters_and_outlier and sizes.min() == 1 and len(points) - 1 in elbow.outliers
    found = elbow.suggested_k - alone
    return "right" if found == k else "too few" if found < k else "too many"


def main(first_seed=FIRST_SEED, seeds=SEEDS):
    print("| Kind |", " | ".join(counted(d, "column") for d in COLUMNS), "|")
    print("|---" * (len(COLUMNS) + 1) + "|")
    totals = [Counter() for _ in COLUMNS]
    for kind in KINDS:
        row = [
            Counter(verdict(kind, d, seed) for seed in range(first_seed, first_seed + seeds))
            for d in COLUMNS
        ]
        totals = [total + cell for total, cell in zip(totals, row, strict=True)]
        print_row(kind.__name__.replace("_", " "), row)
    print_row("all", totals)


def print_row(name, row):
    cells = (", ".join(f"{count} {word}" for word, count in cell.most_common()) for cell in row)
    print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
