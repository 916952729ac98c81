"""Clustering, seeding and the elbow scan, timed against scikit-learn on all cores.

`python benchmarks/clustering.py` prints only the hardest fits, as ranges over several seeds, in
about two minutes. `python benchmarks/run.py clustering` prints everything else.
"""

import statistics
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from sys import executable
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import timing
from sklearn.cluster import KMeans, kmeans_plusplus
from sklearn.metrics import silhouette_score
from timing import medians

import kmeans_anim as ka
from kmeans_anim.arrays import Floats
from kmeans_anim.clustering.distances import nearest
from kmeans_anim.clustering.kmeans import lloyd
from kmeans_anim.options import DEFAULT_ELBOW_RESTARTS

Row = tuple[str, str, float, float]

ITERATIONS = 50
REPEATS = {500: 51, 100_000: 7, 1_000_000: 3}
SEEDS = range(5)


def rows() -> Iterator[Row]:
    """Yield the work, the peer's name, and our median seconds and the peer's."""
    for count in REPEATS:
        for shape in (uniform, clustered):
            for k in (8, 50, 100):
                yield fit_row(shape.__name__, shape(count), k, REPEATS[count])
    yield fit_row("Gaussian", noise(300_000, 2), 12, 7)
    for width in (4, 16, 64):
        yield fit_row("clustered", blobs(200_000, width), 12)
        yield fit_row("well-seeded clustered", blobs(200_000, width), 12, good_start=True)
        yield fit_row("Gaussian", noise(200_000, width), 12)
    yield fit_row("clustered", blobs(2_000_000, 8), 12, 1)
    for count in (100_000, 1_000_000):
        yield colours_row(count, 16)
    for count in (20_000, 200_000):
        yield command_row(count, 8, 12)
    for k in (8, 100):
        yield seeding_row(1_000_000, k)
    yield elbow_row()
    for name, points in awkward_shapes(100_000).items():
        yield brute_force_row(name, points)


def uniform(count: int) -> Floats:
    return np.random.default_rng(0).uniform(0, 10, (count, 2))


def clustered(count: int) -> Floats:
    rng = np.random.default_rng(0)
    return rng.normal(rng.uniform(0, 10, (20, 2))[rng.integers(20, size=count)], 0.4)


def blobs(count: int, width: int, k: int = 12, seed: int = 1) -> Floats:
    rng = np.random.default_rng(seed)
    return rng.normal(rng.uniform(-6, 6, (k, width))[rng.integers(k, size=count)])


def pixels(count: int, width: int, k: int, seed: int) -> Floats:
    """Return grey levels like those of handwritten digits: overlapping groups, and many zeros."""
    rng = np.random.default_rng(seed)
    strokes = rng.normal(rng.uniform(-1, 1, (k, 20))[rng.integers(k, size=count)])
    return rng.normal(20 * strokes @ rng.normal(size=(20, width)), 20).clip(0, 255).round()


def noise(count: int, width: int) -> Floats:
    return np.random.default_rng(1).normal(size=(count, width))


def fifteen_blobs() -> Floats:
    """Return 5,000 points like the benchmark set s1: 15 blobs that barely touch."""
    rng = np.random.default_rng(0)
    middles = np.indices((5, 3)).reshape(2, -1).T + rng.uniform(-0.15, 0.15, (15, 2))
    return 200_000 * rng.normal(middles[np.arange(5_000) % 15], 0.13)


def awkward_shapes(count: int) -> dict[str, Floats]:
    """Return point sets on which tiles could fail to help."""
    rng = np.random.default_rng(0)
    square = rng.random((count, 2))
    places = rng.random((200, 2))
    far = np.where(rng.random((count, 1)) < 1e-4, 1e12, 1)
    return {
        "ties": np.floor(30 * square),
        "duplicates": places[rng.integers(200, size=count)],
        "a line": square[:, :1] * (1, 2),
        "far outliers": (square - 0.5) * far,
        "tight clumps": places[rng.integers(3, size=count)] + 1e-11 * square,
        "a large offset": square + 1e12,
    }


def fit_row(name: str, points: Floats, k: int, repeats: int = 3, good_start: bool = False) -> Row:
    start = kmeans_plusplus(points, k, random_state=0)[0] if good_start else points[:k].copy()

    def ours() -> Any:
        return ka.fit(points, centers=start, steps=ITERATIONS).labels

    def peer() -> Any:
        model = KMeans(k, init=start, n_init=1, max_iter=ITERATIONS, tol=0, algorithm="lloyd")
        return model.fit(points).labels_

    work = f"fit, {len(points):,} {name} points in {points.shape[1]} columns, k = {k}"
    return work, "scikit-learn KMeans", *agreeing_medians(ours, peer, repeats)


def colours_row(count: int, k: int) -> Row:
    """Time distinct colours with their counts, from each side's own k-means++ start."""
    rng = np.random.default_rng(1)
    codes = rng.choice(256**3, count, replace=False)
    colours = np.column_stack(np.unravel_index(np.sort(codes), (256,) * 3)).astype(float)
    counts = rng.geometric(0.2, count)

    def ours() -> Any:
        return ka.fit(ka.Dataset(colours, weights=counts), k, steps=ITERATIONS).labels

    def peer() -> Any:
        model = KMeans(k, n_init=1, max_iter=ITERATIONS, tol=0, random_state=0)
        return model.fit(colours, sample_weight=counts).labels_

    work = f"fit with seeding, {count:,} weighted colours, k = {k}"
    return work, "scikit-learn KMeans", *medians(3, ours, peer)


def command_row(count: int, width: int, k: int) -> Row:
    script = (
        "import pandas; from sklearn.cluster import KMeans\n"
        f"model = KMeans({k}, n_init=1, max_iter={ITERATIONS}, tol=0, random_state=0)\n"
        "print(model.fit(pandas.read_csv('table.csv')).labels_.tolist())"
    )
    header = ",".join(f"m{column}" for column in range(width))
    with TemporaryDirectory() as folder:
        table = blobs(count, width)
        np.savetxt(Path(folder, "table.csv"), table, "%.5f", ",", header=header, comments="")
        ours = timing.ours(folder, f"run table.csv --columns all --k {k} --json")
        times = medians(3, ours, timing.Process(folder, executable, "-c", script))
    work = f"`run --columns all --json`, {count:,} rows of {width} columns, k = {k}"
    return work, "pandas and scikit-learn", *times


def seeding_row(count: int, k: int) -> Row:
    points = uniform(count)

    def ours() -> Any:
        steps = ka.steps(points, k)
        return next(step.centers.shape for step in steps if len(step.centers) == k)

    def peer() -> Any:
        return kmeans_plusplus(points, k, random_state=0)[0].shape

    work = f"k-means++ seeding, {count:,} points, k = {k}"
    return work, "scikit-learn kmeans_plusplus", *agreeing_medians(ours, peer, 3)


def elbow_row(max_k: int = 20) -> Row:
    points = fifteen_blobs()

    def ours() -> Any:
        return ka.elbow(points, max_k).suggested_k

    def peer() -> Any:
        scores = {}
        for k in range(1, max_k + 1):
            starts = DEFAULT_ELBOW_RESTARTS if k > 1 else 1
            model = KMeans(k, n_init=starts, random_state=0).fit(points)
            if k > 1:
                scores[k] = silhouette_score(points, model.labels_)
        return max(scores, key=scores.__getitem__)

    work = f"elbow, {len(points):,} points, k = 1 to {max_k}"
    return work, "scikit-learn KMeans and silhouette_score", *agreeing_medians(ours, peer, 3)


def brute_force_row(name: str, points: Floats, k: int = 20) -> Row:
    start = ka.fit(points, k, init="random", steps=1).steps[0].centers

    def ours() -> Any:
        return ka.fit(points, centers=start, steps=20).labels

    def peer() -> Any:
        *_, (_, labels, _) = islice(lloyd(points, start, assign=nearest), 2 * 20 + 1)
        return labels

    work = f"fit, {len(points):,} points with {name}, k = {k}"
    return work, "our own brute force", *agreeing_medians(ours, peer, 3)


def agreeing_medians(ours: Callable[[], Any], peer: Callable[[], Any], repeats: int) -> list[float]:
    assert np.array_equal(ours(), peer()), "our result differs from the peer's"
    return medians(repeats, ours, peer)


def seeded_times(points: Floats, k: int, seed: int) -> list[float]:
    """Time whole fits, each from its side's own k-means++ start."""
    model = KMeans(k, n_init=1, max_iter=ITERATIONS, tol=0, random_state=seed)
    return medians(3, lambda: ka.fit(points, k, seed=seed).labels, lambda: model.fit(points))


def print_range(work: str, times: list[list[float]]) -> None:
    ratios = [peer / ours for ours, peer in times]
    cells = (min(ratios), statistics.median(ratios), max(ratios))
    print(f"| {work} |", " | ".join(f"{ratio:.1f}" for ratio in cells), "|", flush=True)


def print_hardest_fits() -> None:
    print(f"Our speed over scikit-learn's, on {len(SEEDS)} seeds.\n")
    print("| Work | Least | Median | Most |\n|---|---|---|---|")
    for shape in (blobs, pixels):
        from_random = []
        from_plus_plus = []
        for seed in SEEDS:
            points = shape(20_000, 784, 10, seed)
            # The rows are in random order, so the first k are a random start.
            from_random.append([*fit_row("", points, 10)[2:]])
            from_plus_plus.append(seeded_times(points, 10, seed))
        work = f"20,000 points of 784 columns ({shape.__name__}), k = 10"
        print_range(f"{work}, the same random start", from_random)
        print_range(f"{work}, k-means++", from_plus_plus)
    for width in (3, 4, 6, 8):
        times = [[*fit_row("", blobs(400_000, width, 10, seed), 10)[2:]] for seed in SEEDS]
        print_range(f"400,000 clustered points of {width} columns, k = 10, random start", times)


if __name__ == "__main__":
    print_hardest_fits()
