from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, silhouette_score

from kmeans_anim.clustering import silhouette
from kmeans_anim.clustering.distances import nearest
from kmeans_anim.clustering.scores import agreement
from kmeans_anim.clustering.silhouette import Silhouettes, mean_silhouettes

TWENTY = Path(__file__).parents[2] / "sample_data" / "twenty_points.csv"


@pytest.mark.parametrize("count", [12, 900])
def test_silhouettes_equal_scikit_learns(count):
    rng = np.random.default_rng(count)
    points = rng.normal(size=(count, 2))
    labellings = [nearest(points, points[:k]) for k in (2, 3, 11)]
    labellings += [3 * rng.integers(4, size=count), np.arange(count).clip(max=2)]
    expected = [silhouette_score(points, labels) for labels in labellings]
    for offset in (0, 1e9):
        result = mean_silhouettes(points + offset, labellings)
        assert result.means == pytest.approx(expected, abs=1e-6 if offset else 1e-9)
        assert not result.sampled


def test_silhouette_of_duplicates_and_where_it_is_undefined():
    points = np.array([(0.0, 0), (0, 0), (0, 0), (0, 0), (1, 1)])
    labellings = np.array([[0, 0, 0, 0, 0], [0, 1, 2, 3, 4], [0, 0, 1, 1, 2], [0, 0, 0, 0, 1]])
    assert mean_silhouettes(points, labellings) == Silhouettes([None, None, 0, 0.8], False)


def test_a_sampled_silhouette_is_close_and_sees_tiny_clusters(monkeypatch):
    monkeypatch.setattr(silhouette, "MOST_EXACT", 400)
    points = np.random.default_rng(0).normal(size=(2_000, 2))
    points[7] = 50
    labellings = [nearest(points, points[:4]), (np.arange(2_000) == 7).astype(int)]
    result = mean_silhouettes(points, labellings)
    assert result.sampled
    expected = [silhouette_score(points, labels) for labels in labellings]
    assert result.means == pytest.approx(expected, abs=0.03)


def test_nineteen_of_the_twenty_points_agree():
    codes = np.loadtxt(TWENTY, delimiter=",", skiprows=1, usecols=2, dtype=int)
    labels = np.array(list("01000001101110111000"), dtype=int)
    for numbering in (labels, 1 - labels):
        result = agreement(codes, numbering, 2, 2)
        assert (result.matched, result.total) == (19, 20)


def test_unknown_classes_are_left_out():
    result = agreement(np.array([0, -1, 1, 1], np.int8), np.array([2, 1, 0, 0]), 2, 3)
    assert result.table.tolist() == [[0, 0, 1], [2, 0, 0]]
    assert (result.ari, result.matched, result.total) == (1, 3, 3)
    nothing = agreement(np.array([-1]), np.array([0]), 1, 1)
    assert (nothing.matched, nothing.total) == (0, 0)


@pytest.mark.parametrize(
    ("count", "classes", "k"),
    [(1, 1, 1), (9, 1, 3), (50, 4, 2), (200_000, 3, 5), (5_000, 256, 256)],
)
def test_ari_equals_scikit_learns(count, classes, k):
    rng = np.random.default_rng(0)
    codes = rng.integers(classes, size=count)
    labels = (codes + rng.integers(2, size=count)) % k
    expected = adjusted_rand_score(codes, labels)
    assert agreement(codes, labels, classes, k).ari == pytest.approx(expected, abs=1e-12)
