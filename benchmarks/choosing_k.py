"""How often `elbow` is right on generated sets whose answer is known.

python benchmarks/choosing_k.py [FIRST_SEED [SEEDS [GROUP ...]]]

The rule was tuned on seeds below 100.
"""

import sys
from collections import Counter

import numpy as np

import kmeans_anim as ka
from kmeans_anim.text import counted

COLUMNS = (1, 2, 4, 10)
FIRST_SEED, SEEDS = 3_000, 10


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


def measurements(rng, d):
    """One cloud of 50 to 2,000 positive values, each column in a unit of its own."""
    count = round(50 * 40 ** rng.random())
    shared = rng.normal(size=(count, 1)) * rng.uniform(0, 1, d)
    bell = rng.normal(size=(count, d)) + shared
    shapes = [bell + rng.uniform(4, 15, d), np.exp(bell / 2), rng.uniform(1, 5, (count, d))]
    return shapes[rng.choice([0, 0, 1, 2])] * 10 ** rng.uniform(0, 4, d)


def to_nearest(column, step):
    return np.round(column / step) * step


def round_off(rng, column):
    return to_nearest(column, column.std() * 30 ** -rng.random())


def heap(rng, column):
    """Some answer exactly, some to the nearest 5 and some to the nearest 10, as with ages."""
    unit = column.std() / rng.uniform(6, 25)
    steps = rng.choice([1, 5, 10], len(column), p=rng.dirichlet([2, 2, 2]))
    return to_nearest(column, unit * steps)


def clip(rng, column):
    low = rng.choice([0, rng.uniform(0.02, 0.3)])
    high = rng.uniform(0.75, 0.98)
    return column.clip(*np.quantile(column, [low, high]))


def fill(rng, column, stand_in=None):
    """Fill up to a quarter of the column with its mean, its median or zero."""
    if stand_in is None:
        stand_in = rng.choice([column.mean(), np.median(column), 0])
    missing = rng.random(len(column)) < 0.25 * 50 ** -rng.random()
    return np.where(missing, stand_in, column)


def rate(rng, column):
    top = rng.choice([3, 5, 5, 7, 10])
    scores = (column - column.mean()) / column.std()
    return np.round(top * (rng.uniform(0.45, 0.8) + scores * rng.uniform(0.2, 0.35))).clip(1, top)


def tally(rng, column):
    return rng.poisson(abs(column) / column.mean() * 30 ** rng.random() / 2).astype(float)


def anyhow(rng, column):
    """Record a column in any of these ways, and perhaps clip it or fill it in as well."""
    column = rng.choice([round_off, round_off, heap, rate, tally])(rng, column)
    for change in (clip, fill):
        if rng.random() < 0.4:
            column = change(rng, column)
    return column


def recorded(rng, points, record):
    return np.column_stack([record(rng, column) for column in points.T])


def rounded(rng, d):
    return recorded(rng, measurements(rng, d), round_off)


def heaped(rng, d):
    return recorded(rng, measurements(rng, d), heap)


def clipped(rng, d):
    return recorded(rng, measurements(rng, d), clip)


def filled_in(rng, d):
    return recorded(rng, measurements(rng, d), fill)


def ratings_with_gaps(rng, d):
    points = measurements(rng, d)
    if rng.random() < 0.5:
        return recorded(rng, recorded(rng, points, rate), fill)
    return recorded(rng, rng.integers(1, 6, points.shape), fill)


def counts(rng, d):
    return recorded(rng, measurements(rng, d), tally)


def mixed_records(rng, d):
    return recorded(rng, measurements(rng, d), anyhow)


def in_two_units(rng, column):
    """Some round in one unit and some in another, as with 5 kg and 10 lb."""
    step = column.std() * rng.uniform(0.2, 0.7)
    other_step = step * rng.choice([0.9072, 0.508, 0.8047, rng.uniform(0.5, 1)])
    uses_other = rng.random(len(column)) < rng.uniform(0.2, 0.8)
    converted = to_nearest(column, np.where(uses_other, other_step, step))
    return to_nearest(converted, step / rng.choice([50, 500]))


def price(rng, column):
    """A round value or a little less, as with 50.00, 49.99 and 49.95."""
    step = column.std() * rng.uniform(0.2, 0.8)
    cuts = np.array([0, 0.001, 0.005, 0.01, 0.05, 0.1])
    endings = rng.choice(cuts, rng.integers(2, 5), replace=False)
    shares = rng.dirichlet(np.full(len(endings), 4))
    return to_nearest(column, step) - step * rng.choice(endings, len(column), p=shares)


def two_units(rng, d):
    return recorded(rng, measurements(rng, d), in_two_units)


def prices(rng, d):
    return recorded(rng, measurements(rng, d), price)


def times_on_a_circle(rng, d):
    """The sine and cosine of a month, an hour or a week, exact or to four decimals."""
    count = shape_size(rng)
    columns = []
    for period in rng.choice([12, 12, 24, 52], max(d // 2, 1)):
        angles = rng.integers(period, size=count) * 2 * np.pi / period
        columns += [np.sin(angles), np.cos(angles)]
    return np.column_stack(columns).round(rng.choice([4, 17]))


def shape_size(rng):
    return round(100 * 30 ** rng.random())


def in_space(rng, shape, d):
    """Turn a shape of about unit radius any way in at least `d` columns, and add some noise."""
    d = max(d, shape.shape[1])
    turn = np.linalg.qr(rng.normal(size=(d, d)))[0][: shape.shape[1]]
    return rng.normal(shape @ turn, rng.choice([0, 0.02, 0.05, 0.1]))


def along_curve(rng, *coordinates):
    """Points spread evenly over the length of the line through the given corners."""
    steps = np.linalg.norm(np.diff(coordinates), axis=0)
    lengths = np.append(0, steps.cumsum())
    chosen = rng.uniform(0, lengths[-1], shape_size(rng))
    return np.column_stack([np.interp(chosen, lengths, values) for values in coordinates])


def ring_or_arc(rng, d):
    angles = np.linspace(0, rng.choice([2, rng.uniform(0.5, 1.9)]) * np.pi, 500)
    height = rng.choice([1, rng.uniform(0.4, 1)])
    return in_space(rng, along_curve(rng, np.cos(angles), height * np.sin(angles)), d)


def bent_line(rng, d):
    t = np.linspace(-1, 1, 500)
    angles = (t + 1.5) * rng.uniform(3, 5)
    parabola = t, t**2 * rng.uniform(0.5, 3)
    wave = t, np.sin(t * rng.uniform(2, 6)) / 2
    spiral = angles * np.cos(angles) / 8, angles * np.sin(angles) / 8
    helix = np.cos(angles), np.sin(angles), t
    return in_space(rng, along_curve(rng, *[parabola, wave, spiral, helix][rng.integers(4)]), d)


def surface(rng, d):
    points = rng.normal(size=(shape_size(rng), 3))
    sphere = points / np.linalg.norm(points, axis=1, keepdims=True)
    bowl = np.column_stack([sphere[:, :2], abs(sphere[:, 2])])
    circle = points[:, :2] / np.linalg.norm(points[:, :2], axis=1, keepdims=True)
    pipe = np.column_stack([circle, sphere[:, 2] * rng.uniform(0.3, 2)])
    return in_space(rng, [sphere, sphere, bowl, pipe][rng.integers(4)], d)


def rounded_clusters(rng, d):
    points, k = plain(rng, d)
    return to_nearest(points, rng.uniform(0.1, 1.5, d)), k


def heaped_clusters(rng, d):
    points, k = plain(rng, d)
    return to_nearest(points, rng.uniform(0.05, 0.15) * rng.choice([1, 5, 10], points.shape)), k


def clipped_clusters(rng, d):
    points, k = plain(rng, d)
    return points.clip(*np.quantile(points, [0.03, 0.97], axis=0)), k


def filled_in_clusters(rng, d):
    points, k = plain(rng, d)
    return np.where(rng.random(points.shape) < 0.02, points.mean(axis=0), points), k


def rating_clusters(rng, d):
    """Two camps, who answer each question near opposite ends of a scale from 1 to 7."""
    camp = rng.choice([-1, 1], d)
    points, k = blobs(rng, 4 + 2 * np.array([camp, -camp]), rng.integers(50, 200, 2), 0.8)
    return points.round().clip(1, 7), k


def count_clusters(rng, d):
    """Two or three kinds of customer, who buy either hardly any or plenty of each product."""
    k = min(rng.integers(2, 4), 2**d)
    buys = rng.choice(2**d, k, replace=False)[:, None] >> np.arange(d) & 1
    rates = np.where(buys, rng.uniform(12, 30, d), rng.uniform(0.1, 2, d))
    return rng.poisson(rates.repeat(rng.integers(40, 200, k), axis=0)).astype(float), k


NO_CLUSTERS = (gaussian, uniform, skewed, discrete, cloud_and_outlier)
CLUSTERS = (plain, tiny, many, unequal, near_pairs, clusters_and_outlier, touching)
RECORDED = (rounded, heaped, clipped, filled_in, ratings_with_gaps, counts, mixed_records)
CURVED = (ring_or_arc, bent_line, surface)
RECORDED_CLUSTERS = (
    rounded_clusters,
    heaped_clusters,
    clipped_clusters,
    filled_in_clusters,
    rating_clusters,
    count_clusters,
)
UNEVEN_STEPS = (two_units, prices, times_on_a_circle)
GROUPS = {
    "clean": NO_CLUSTERS + CLUSTERS,
    "recorded": RECORDED,
    "curved": CURVED,
    "recorded-clusters": RECORDED_CLUSTERS,
    "uneven-steps": UNEVEN_STEPS,
}
KINDS = [kind for group in GROUPS.values() for kind in group]


def generated(kind, columns, seed):
    """Return the points and how many clusters they have; one cloud counts as 1."""
    made = kind(np.random.default_rng([seed, columns, KINDS.index(kind)]), columns)
    return made if kind in CLUSTERS + RECORDED_CLUSTERS else (made.astype(float), 1)


def verdict(kind, columns, seed):
    points, k = generated(kind, columns, seed)
    has_units = kind in RECORDED + UNEVEN_STEPS
    elbow = ka.elbow(points, standardize=has_units and seed % 2 == 1)
    if k == 1:
        return "invented" if elbow.clear else "right"
    if not elbow.clear:
        return "missed"
    # A far outlier takes a center of its own, and must then be called an outlier.
    sizes = elbow.runs[elbow.suggested_k - 1].sizes
    alone = kind is clusters_and_outlier and sizes.min() == 1 and len(points) - 1 in elbow.outliers
    found = elbow.suggested_k - alone
    return "right" if found == k else "too few" if found < k else "too many"


def main(first_seed=FIRST_SEED, seeds=SEEDS, *groups):
    seeds = range(int(first_seed), int(first_seed) + int(seeds))
    print("| Kind |", " | ".join(counted(d, "column") for d in COLUMNS), "|")
    print("|---" * (len(COLUMNS) + 1) + "|")
    for group in groups or GROUPS:
        totals = [Counter() for _ in COLUMNS]
        for kind in GROUPS[group]:
            row = [Counter(verdict(kind, d, seed) for seed in seeds) for d in COLUMNS]
            totals = [total + cell for total, cell in zip(totals, row, strict=True)]
            print_row(kind.__name__.replace("_", " "), row)
        print_row(f"**all {group}**", totals)


def print_row(name, row):
    cells = (", ".join(f"{count} {word}" for word, count in cell.most_common()) for cell in row)
    print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
