import math
import tracemalloc

import numpy as np
import pytest

from kmeans_anim.clustering import kmeans, scaled_data
from kmeans_anim.clustering.accelerators import Accelerator
from kmeans_anim.clustering.distances import nearest
from kmeans_anim.clustering.recorded_run import fit_run
from kmeans_anim.clustering.running_sums import RunningSums
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.options import Settings

pytestmark = pytest.mark.filterwarnings("error")

# Each takes uniform points in the unit cube.
SHAPES = {
    "uniform": lambda p: p,
    "ties": lambda p: np.floor(20 * p),
    "ties, rounded": lambda p: np.floor(20 * p) / 10,
    "duplicates": lambda p: p[np.arange(len(p)) % 37],
    "mostly one point": lambda p: p * (p[:, :1] < 0.02),
    "level line": lambda p: p * (np.arange(p.shape[1]) == 0),
    "upright line": lambda p: p * (np.arange(p.shape[1]) == p.shape[1] - 1),
    "slanted line": lambda p: p[:, :1] * (1 - 4 * np.arange(p.shape[1])),
    "far outliers": lambda p: (p - 0.5) * np.where(p[::-1, :1] < 0.002, 1e12, 1),
    "tight clumps": lambda p: np.floor(2 * p[::-1]) + 1e-11 * p,
    "large offset": lambda p: p + 1e12,
    "last digits": lambda p: p + 1e15,
    "every magnitude": lambda p: 10 ** (300 * p - 160),
    "tiny": lambda p: p * 1e-135,
    "small for float32": lambda p: p * 1e-21,
    "large for float32": lambda p: p * 1e19,
}
every_shape = pytest.mark.parametrize("shape", SHAPES)


def exact_sse(points, labels, centers):
    return math.fsum(((points - centers[labels]) ** 2).ravel().tolist())


@every_shape
@pytest.mark.parametrize("width", [1, 2, 3, 12, 101])
def test_an_accelerator_gives_the_plain_labels_for_any_centers(shape, width):
    rng = np.random.default_rng(0)
    for k in (1, 2, 5, 40, 256)[: 3 if width > 100 else 5]:
        count = rng.integers(300, 3_000) if width <= 3 and k < 99 else 300
        points = SHAPES[shape](rng.random((count, width)))
        accelerator = Accelerator(points, None)
        picks, others = points[rng.integers(len(points), size=(2, k))]
        nudged = [picks + share * (others - picks) for share in (1e-9, 1e-3, 0.02, 0.04, 0.5)]
        far = np.vstack([picks[1:], np.full(width, 1e100)])
        for centers in (picks, *nudged, far, np.nextafter(picks[[0] * k], others)):
            expected = kmeans.assign(points, centers)
            assert np.array_equal(accelerator.labels_for(centers), expected)
        assert np.array_equal(nearest(points, centers), expected)


@every_shape
@pytest.mark.parametrize("init", ["random", "box"])
@pytest.mark.parametrize("width", [2, 5])
def test_an_accelerated_run_has_exact_labels_and_accurate_sse(shape, init, width):
    points = SHAPES[shape](np.random.default_rng(1).random((4_077, width)))
    run = fit_run(Dataset(points), Settings.of(9, init=init, steps=8))
    for step in run.steps[1:]:
        assert step.sse == pytest.approx(exact_sse(points, step.labels, step.centers), 1e-9, 0)
        if step.phase == "assign":
            assert np.array_equal(step.labels, kmeans.assign(points, step.centers))


@pytest.mark.parametrize("width", [2, 3])
def test_an_accelerated_run_fills_empty_clusters_as_the_plain_one_does(monkeypatch, width):
    grid = np.random.default_rng(0).integers(-9, 10, (5_000, width))
    settings = Settings.of(centers=np.zeros((4, width)), steps=1)
    fast = fit_run(Dataset(grid), settings).steps[2]
    monkeypatch.setattr(scaled_data, "FEWEST_TO_ACCELERATE", math.inf)
    plain = fit_run(Dataset(grid), settings).steps[2]
    assert fast.relocated == plain.relocated == (1, 2, 3)
    assert np.array_equal(fast.labels, plain.labels)
    np.testing.assert_allclose(fast.centers, plain.centers)


@pytest.mark.parametrize(("place", "weight"), [(1e15, 1), (None, 1e18)])
def test_a_far_or_heavy_point_passing_through_a_cluster_leaves_no_trace(place, weight):
    points, weights = np.random.default_rng(0).random((1_000, 2)), np.ones(1_000)
    points[-1], weights[-1] = place or points[960], weight
    apart = (np.arange(1_000) >= 500).astype(np.uint8)
    sums = RunningSums()
    sums.update(points, apart, 2, weights)
    means = sums.update(points, np.append(apart[:-1], np.uint8(0)), 2, weights)
    np.testing.assert_allclose(means[1], points[500:-1].mean(axis=0), rtol=1e-13)


@pytest.mark.parametrize("width", [1, 2, 3])
def test_a_long_run_keeps_no_labels_per_step(width):
    data = Dataset(np.random.default_rng(0).random((50_000, width)))
    tracemalloc.start()
    try:
        run = fit_run(data, Settings.of(30, init="random", steps=80))
        assert all(len(step.labels) == len(data) for step in run.steps[1:])
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert run.iterations > 70
    assert kept < 70 * len(data)


@every_shape
@pytest.mark.parametrize("weighted", [False, True])
def test_sums_of_many_columns_follow_the_plain_means_and_sse(shape, weighted):
    rng = np.random.default_rng(2)
    points = SHAPES[shape](rng.random((300, 40)))
    weights = rng.uniform(0.5, 5, 300) if weighted else None
    labels, sums = rng.integers(4, size=300, dtype=np.uint8), RunningSums()
    for switched in (0, 10, 200, 3):
        labels = np.append(rng.integers(4, size=switched, dtype=np.uint8), labels[switched:])
        means = sums.update(points, labels, 4, weights)
        plain = kmeans.update(points, labels, 4, weights)
        np.testing.assert_allclose(means, plain, rtol=1e-12, atol=1e-12 * np.ptp(points))
        expected = kmeans.sse(points, labels, means, weights)
        assert sums.sse(points, labels, means, weights) == pytest.approx(expected, 1e-9, 0)
