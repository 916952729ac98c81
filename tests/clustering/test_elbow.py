import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.metrics import silhouette_score

from kmeans_anim.clustering.choosing_k import scan
from kmeans_anim.clustering.run import fit_run
from kmeans_anim.data.dataset import as_dataset
from kmeans_anim.errors import InputError
from kmeans_anim.options import DEFAULT_ELBOW_RESTARTS, Settings

NO_CLUSTERS = {
    "square": lambda rng, count: rng.random((count, 2)),
    "strip": lambda rng, count: rng.random((count, 2)) * (30, 1),
    "slanted strip": lambda rng, count: rng.random((count, 2)) @ [[20, 20], [-1, 1]],
    "line": lambda rng, count: rng.random((count, 2)) * (0, 1),
    "blob": lambda rng, count: rng.normal(size=(count, 2)),
}


def elbow(points, max_k=8, restarts=DEFAULT_ELBOW_RESTARTS, **options):
    return scan(as_dataset(points), Settings.of(restarts=restarts, **options), max_k)


def blobs(k, count, seed=0):
    middles = np.array([divmod(number, 4) for number in range(k)])
    return np.random.default_rng(seed).normal(middles[np.arange(count) % k], 0.1)


@pytest.mark.parametrize(("k", "count"), [(2, 40), (3, 200), (5, 200), (15, 600)])
@pytest.mark.parametrize("seed", range(2))
def test_separated_blobs_are_found(k, count, seed):
    result = elbow(blobs(k, count, seed), k + 3, seed=seed)
    assert (result.suggested_k, result.clear, result.sampled) == (k, True, False)


def test_iris_petals_have_two_clear_clusters():
    result = elbow(load_iris().data[:, 2:])
    assert (result.suggested_k, result.clear) == (2, True)


@pytest.mark.parametrize("shape", NO_CLUSTERS)
@pytest.mark.parametrize("count", [30, 1_500])
def test_shapes_without_clusters_are_not_clear(shape, count):
    assert not elbow(NO_CLUSTERS[shape](np.random.default_rng(0), count), restarts=3).clear


def test_many_points_are_sampled():
    result = elbow(blobs(3, 20_000), 4, restarts=2)
    assert (result.suggested_k, result.clear, result.sampled) == (3, True, True)


def test_each_row_is_the_best_run_for_its_k():
    data, calls = as_dataset(blobs(5, 100) * (1, 50)), []
    options = {"restarts": 3, "standardize": True}
    result = scan(data, Settings.of(200, **options), 4, lambda: calls.append(None))
    assert (result.k, len(calls), result.silhouette[0]) == ([1, 2, 3, 4], 4, None)
    assert result.sse == [fit_run(data, Settings.of(k, **options)).sse for k in result.k]
    expected = [silhouette_score(r.scaling.apply(r.points), r.labels) for r in result.runs[1:]]
    assert result.silhouette[1:] == pytest.approx(expected)


def test_max_k_is_lowered_to_the_distinct_points():
    three = elbow([(0, 0), (1, 0), (9, 0)])
    assert (three.k, three.silhouette[2], three.suggested_k) == ([1, 2, 3], None, 2)
    one = elbow([(1, 1)] * 5)
    assert (one.k, one.silhouette, one.suggested_k, one.clear) == ([1], [None], 1, False)


def test_bad_options():
    with pytest.raises(InputError, match="--max-k"):
        elbow(blobs(2, 9), 0)
    with pytest.raises(InputError, match="--centers"):
        elbow(blobs(2, 9), restarts=1, centers="0,0")
