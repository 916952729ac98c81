import math
import tracemalloc

import numpy as np
import pytest

from kmeans_anim.clustering.distances import nearest
from kmeans_anim.clustering.run import fit_run
from kmeans_anim.clustering.running_totals import RunningTotals
from kmeans_anim.clustering.scaled_data import FEWEST_TO_TILE
from kmeans_anim.clustering.tiles import TiledSearch
from kmeans_anim.data.dataset import as_dataset
from kmeans_anim.options import Settings

pytestmark = pytest.mark.filterwarnings("error")

# Each takes uniform points in the unit square.
SHAPES = {
    "uniform": lambda p: p,
    "ties": lambda p: np.floor(20 * p),
    "ties, rounded": lambda p: np.floor(20 * p) / 10,
    "duplicates": lambda p: p[np.arange(len(p)) % 37],
    "mostly one point": lambda p: p * (p[:, :1] < 0.02),
    "level line": lambda p: p * (1, 0),
    "upright line": lambda p: p * (0, 1),
    "slanted line": lambda p: p[:, :1] * (1, -3),
    "far outliers": lambda p: (p - 0.5) * np.where(p[::-1, :1] < 0.002, 1e12, 1),
    "tight clumps": lambda p: np.floor(2 * p[::-1]) + 1e-11 * p,
    "large offset": lambda p: p + 1e12,
    "last digits": lambda p: p + 1e15,
    "every magnitude": lambda p: 10 ** (300 * p - 160),
    "tiny": lambda p: p * 1e-135,
}
every_shape = pytest.mark.parametrize("shape", SHAPES)


def brute_force(points, centers):
    return ((points[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)


def exact_sse(points, labels, centers):
    return math.fsum(((points - centers[labels]) ** 2).ravel().tolist())


@every_shape
def test_tiles_give_the_labels_of_brute_force(shape):
    rng = np.random.default_rng(0)
    for k in (1, 2, 5, 40, 256):
        points = SHAPES[shape](rng.random((rng.integers(300, 200_000 // max(k, 20)), 2)))
        search = TiledSearch(points)
        assert np.array_equal(search.points, points[search.order])
        picks, others = points[rng.integers(len(points), size=(2, k))]
        for centers in (picks, (picks + others) / 2, np.nextafter(picks[[0] * k], others)):
            expected = brute_force(points, centers)
            assert np.array_equal(search.assign(centers), expected[search.order])
            assert np.array_equal(nearest(points, centers), expected)


@every_shape
@pytest.mark.parametrize("init", ["random", "box"])
def test_a_tiled_run_has_exact_labels_and_accurate_sse(shape, init):
    points = SHAPES[shape](np.random.default_rng(1).random((FEWEST_TO_TILE + 77, 2)))
    run = fit_run(as_dataset(points), Settings.of(9, init=init, steps=12))
    for step in run.steps[1:]:
        assert step.sse == pytest.approx(exact_sse(points, step.labels, step.centers), 1e-9, 0)
        if step.phase == "assign":
            assert np.array_equal(step.labels, brute_force(points, step.centers))


def test_an_outlier_passing_through_a_cluster_leaves_no_trace():
    points = np.random.default_rng(0).random((1_000, 2))
    points[-1] = 1e15
    apart = (np.arange(1_000) >= 500).astype(np.uint8)
    totals = RunningTotals(points, apart, 2)
    totals.relabel(np.append(apart[:-1], np.uint8(0)))
    np.testing.assert_allclose(totals.means()[1], points[500:-1].mean(axis=0), rtol=1e-13)


def test_a_long_run_keeps_no_labels_per_step():
    data = as_dataset(np.random.default_rng(0).random((50_000, 2)))
    tracemalloc.start()
    try:
        run = fit_run(data, Settings.of(30, init="random", steps=80))
        assert all(len(step.labels) == len(data) for step in run.steps[1:])
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert run.iterations > 50
    assert kept < 4.5 * data.points.nbytes
