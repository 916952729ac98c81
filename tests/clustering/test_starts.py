import numpy as np
import pytest
from sklearn.cluster import kmeans_plusplus

from kmeans_anim.clustering.distances import nearest_squared_distances
from kmeans_anim.clustering.scaled_data import ScaledData
from kmeans_anim.clustering.starts import GROUP, draw, pick_start
from kmeans_anim.data.dataset import Dataset, as_dataset
from kmeans_anim.options import INITS, Settings

POINTS = np.random.default_rng(0).normal(size=(300, 2))


def seeds(init, k=5, seed=0, points=POINTS):
    space = ScaledData(as_dataset(points), standardize=False)
    return list(pick_start(space, Settings.of(k, init=init, seed=seed)))


@pytest.mark.parametrize("init", INITS)
def test_the_seed_decides_the_start(init):
    first, again, other = (seeds(init, seed=seed)[-1].centers for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)


@pytest.mark.parametrize("init", INITS)
def test_only_picking_starts_take_a_step_per_center(init):
    steps = seeds(init)
    expected = [1, 2, 3, 4, 5] if init in ("k-means++", "farthest") else [5]
    assert [len(step.centers) for step in steps] == expected
    for step in steps:
        assert np.array_equal(step.centers, steps[-1].centers[: len(step.centers)])
        assert (step.labels is not None) == (init == "partition")


@pytest.mark.parametrize("init", ["k-means++", "farthest", "random"])
def test_picks_are_distinct_points_even_among_duplicates(init):
    points = POINTS[np.arange(500).clip(max=4)]
    for seed in range(10):
        centers = seeds(init, seed=seed, points=points)[-1].centers
        assert sorted(centers.tolist()) == sorted(POINTS[:5].tolist())


def test_farthest_picks_the_farthest():
    centers = seeds("farthest")[-1].centers
    for count in range(1, 5):
        farthest = nearest_squared_distances(POINTS, centers[:count]).argmax()
        assert np.array_equal(centers[count], POINTS[farthest])


def test_box_fills_the_bounding_box():
    centers = seeds("box", k=200)[-1].centers
    shares = (centers - POINTS.min(axis=0)) / np.ptp(POINTS, axis=0)
    assert 0 <= shares.min() < 0.05 and 0.95 < shares.max() <= 1


def test_partition_starts_from_the_means_of_even_groups():
    (step,) = seeds("partition")
    assert np.bincount(step.labels).tolist() == [60] * 5
    np.testing.assert_allclose(step.centers, [POINTS[step.labels == g].mean(0) for g in range(5)])


def test_plus_plus_starts_as_well_as_scikit_learns():
    def mean_sse(starts):
        return np.mean([nearest_squared_distances(POINTS, start).sum() for start in starts])

    ours = mean_sse(seeds("k-means++", 10, seed)[-1].centers for seed in range(100))
    peer = mean_sse(kmeans_plusplus(POINTS, 10, random_state=seed)[0] for seed in range(100))
    assert ours == pytest.approx(peer, rel=0.03)


@pytest.mark.parametrize("count", [10, 5 * GROUP + 7])
def test_draws_follow_the_odds(count):
    odds = np.zeros(count)
    odds[[1, 2, -1]] = 1, 4, 9
    rows, counts = np.unique(draw(odds, 2_000, np.random.default_rng(0)), return_counts=True)
    assert rows.tolist() == [1, 2, count - 1]
    np.testing.assert_allclose(counts / 2_000, np.array([1, 4, 9]) / 14, atol=0.03)


@pytest.mark.parametrize("init", ["k-means++", "farthest", "random"])
def test_weighted_points_are_picked_as_often_as_repeated_ones(init):
    points, weights = np.array([0.0, 1, 3, 7]), [30, 10, 3, 1]

    def shares(data):
        picks = [seeds(init, 2, seed, data)[-1].centers for seed in range(500)]
        return (np.array(picks) == points).mean(axis=0)

    weighted = shares(Dataset(points, weights=weights))
    np.testing.assert_allclose(weighted[0], np.divide(weights, 44), atol=0.06)
    if init != "random":
        np.testing.assert_allclose(weighted, shares(points.repeat(weights)), atol=0.08)


def test_partition_takes_weighted_means():
    weights = np.arange(1, 301)
    (step,) = seeds("partition", points=Dataset(POINTS, weights=weights))
    own = step.labels == 0
    np.testing.assert_allclose(step.centers[0], np.average(POINTS[own], 0, weights[own]))


def test_plus_plus_on_a_large_wide_table_tells_near_points_from_equal_ones():
    places = np.random.default_rng(0).normal(size=(3, 8)).repeat(2, axis=0)
    places[::2] += 1e-9
    points = places[np.arange(5 * GROUP) % 6]
    for seed in range(3):
        centers = seeds("k-means++", 6, seed, points)[-1].centers
        assert sorted(centers.tolist()) == sorted(places.tolist())
