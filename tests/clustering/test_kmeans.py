import inspect
import pickle
from dataclasses import FrozenInstanceError
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import KMeans

from kmeans_anim.clustering.distances import nearest, nearest_squared_distances, squared_distances
from kmeans_anim.clustering.recorded_run import fit_run, iterate
from kmeans_anim.clustering.scaled_data import FEWEST_TO_ACCELERATE
from kmeans_anim.data.dataset import Dataset, as_dataset
from kmeans_anim.errors import InputError
from kmeans_anim.options import INITS, SEED_STRIDE, Settings

TWENTY = Path(__file__).parents[2] / "sample_data" / "twenty_points.csv"
LARGE = FEWEST_TO_ACCELERATE // 2
both_paths = pytest.mark.parametrize("count", [200, LARGE + 1])


def fit(points, k=None, **options):
    return fit_run(as_dataset(points), Settings.of(k, **options))


def uniform(count, seed=0):
    return np.random.default_rng(seed).uniform(0, 10, (count, 2))


def phases(run):
    return [(step.phase, step.iteration) for step in run.steps]


def test_twenty_point_known_answer():
    points = np.loadtxt(TWENTY, delimiter=",", skiprows=1, usecols=(0, 1))
    run = fit(points, centers="1,5;2.5,1")
    assert "".join(map(str, run.labels)) == "01000001101110111000"
    assert (round(run.sse, 4), run.iterations, run.stop) == (43.0588, 3, "converged")
    assert run.sizes.tolist() == [11, 9]
    assert repr(run) == "Run(points=20, k=2, iterations=3, stop='converged', sse=43.0588)"


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("width", [1, 2, 3, 20])
@pytest.mark.parametrize("weighted", [False, True])
def test_matches_scikit_learn(seed, width, weighted):
    rng = np.random.default_rng([seed, width])
    count, k = [40, 300, 6_000][seed % 3], int(rng.integers(1, 20))
    steps = int(rng.choice([2, 50]))
    points = rng.normal(rng.uniform(0, 10, (6, width))[rng.integers(6, size=count)])
    weights = rng.exponential(size=count) if weighted else None
    run = fit(Dataset(points, weights=weights), centers=points[:k], steps=steps)
    peer = KMeans(k, init=points[:k], n_init=1, max_iter=steps, tol=0).fit(points, None, weights)
    assert np.array_equal(run.labels, peer.labels_)
    np.testing.assert_allclose(run.centers, peer.cluster_centers_, atol=1e-10)
    assert run.sse == pytest.approx(peer.inertia_, rel=1e-10)
    assert run.iterations == peer.n_iter_


@both_paths
@pytest.mark.parametrize("init", INITS)
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("width", [2, 3])
def test_every_step_is_true(count, init, standardize, width):
    given = np.random.default_rng(0).random((count, width)) * (1, 7, 3)[:width]
    run = fit(given, 6, init=init, standardize=standardize, steps=8)
    points = run.scaling.apply(run.points)
    before, sses = np.full(count, -1), []
    for step in (step for step in run.steps if step.phase != "seed"):
        centers = run.scaling.apply(step.centers)
        sses.append(((points - centers[step.labels]) ** 2).sum())
        assert step.sse == pytest.approx(sses[-1], rel=1e-11)
        assert np.array_equal(step.sizes, np.bincount(step.labels, minlength=6))
        if step.phase == "assign":
            assert np.array_equal(step.labels, nearest(points, centers))
            assert step.switched == np.count_nonzero(step.labels != before)
        else:
            means = [run.points[step.labels == cluster].mean(axis=0) for cluster in range(6)]
            np.testing.assert_allclose(step.centers, means, rtol=1e-12)
        before = step.labels
    assert all(later <= earlier for earlier, later in pairwise(sses))
    assert [step.stop for step in run.steps[:-1]] == [None] * (len(run.steps) - 1)
    assert np.array_equal(run.predict(run.points), run.labels)


@both_paths
@pytest.mark.parametrize("init", INITS)
def test_a_large_offset_changes_no_label(count, init):
    points = uniform(count)
    near, far = fit(points, 7, init=init), fit(points + 1e9, 7, init=init)
    assert np.array_equal(near.labels, far.labels)
    assert far.sse == pytest.approx(near.sse, rel=1e-6)


@both_paths
@pytest.mark.parametrize("width", [1, 2, 3])
@pytest.mark.parametrize("standardize", [False, True])
def test_weights_count_as_repeats(count, width, standardize):
    rng = np.random.default_rng(width)
    points, weights = rng.random((count, width)), rng.integers(1, 9, count)
    options = {"centers": points[:5], "standardize": standardize, "steps": 6}
    run = fit(Dataset(points, weights=weights), **options)
    repeated = fit(points.repeat(weights, axis=0), **options)
    for step, same in zip(run.steps[1:], repeated.steps[1:], strict=True):
        assert np.array_equal(step.labels.repeat(weights), same.labels)
        np.testing.assert_allclose(step.centers, same.centers)
        assert (step.switched, step.sse) == (same.switched, pytest.approx(same.sse))
        assert np.array_equal(step.sizes, same.sizes)
    assert repr(run.sizes) == repr(repeated.sizes)


def test_given_groups_start_from_their_means():
    run = fit([1, 2, 9, 10, 20], start_labels="1,1,1,2,2")
    assert run.steps[0].labels.tolist() == [0, 0, 0, 1, 1]
    assert run.steps[0].centers.tolist() == [[4], [15]]
    assert run.steps[1].phase == "assign" and run.centers.tolist() == [[4], [15]]


@pytest.mark.parametrize(
    ("points", "options", "message"),
    [
        (uniform(3), {"centers": "1,2,3;4,5,6"}, "3 values for each center.*has 2 columns"),
        ([1, 2, 3], {"centers": "1,3"}, "has 1 column.*semicolons between the centers"),
        (uniform(3), {"start_labels": "1,2"}, "2 labels.*has 3 points"),
        (Dataset(np.empty((0, 2))), {}, "no points"),
    ],
)
def test_a_start_must_fit_the_data(points, options, message):
    with pytest.raises(InputError, match=message):
        fit(points, **options)


def test_a_converged_run_ends_on_the_assign_that_changed_nothing():
    run = fit([(0, 0), (1, 0), (10, 0)], centers="0,0;10,0")
    assert phases(run) == [("seed", 0), ("assign", 1), ("update", 1), ("assign", 2)]
    assert (run.stop, run.steps[-1].switched, run.sse) == ("converged", 0, 0.5)
    assert run.steps[0].labels is None and run.steps[0].sse is None


@both_paths
@pytest.mark.parametrize("stop", ["steps", "tol", "target-sse"])
def test_an_early_stop_adds_one_assign(count, stop):
    points = uniform(count)
    full = fit(points, centers=points[:5])
    first, second = full.steps[2], full.steps[4]
    options = {
        "steps": {"steps": 2},
        "tol": {"tol": 1.001 * np.hypot(*(second.centers - first.centers).T).max()},
        "target-sse": {"target_sse": 1.001 * second.sse},
    }
    run = fit(points, centers=points[:5], **options[stop])
    assert (run.stop, phases(run)[-2:]) == (stop, [("update", 2), ("assign", 2)])
    assert np.array_equal(run.labels, nearest(points, run.centers))


def test_ties_go_to_the_lowest_number():
    points, centers = np.array([[1.0, 0], [2, 0]]), np.array([[9.0, 9], [2, 0], [0, 0], [2, 0]])
    assert nearest(points, centers).tolist() == [1, 1]
    assert nearest_squared_distances(points, centers).tolist() == [1, 0]
    assert squared_distances(points, centers).tolist() == [[145, 1, 1, 1], [130, 0, 4, 0]]
    assert fit([(0, 0), (1, 0), (2, 0)], centers="2,0;0,0").labels.tolist() == [1, 0, 0]


@both_paths
def test_an_empty_cluster_takes_the_farthest_point_as_in_scikit_learn(count):
    points, start = uniform(count), np.array([(2.0, 2), (99, 99), (7, 7)])
    run = fit(points, centers=start)
    assign, update = run.steps[1:3]
    farthest = nearest_squared_distances(points, start).argmax()
    assert update.relocated == (1,)
    assert np.array_equal(update.centers[1], points[farthest])
    assert np.flatnonzero(update.labels != assign.labels).tolist() == [farthest]
    peer = KMeans(3, init=start, n_init=1, max_iter=50, tol=0).fit(points)
    assert np.array_equal(run.labels, peer.labels_)


def test_filling_an_empty_cluster_empties_no_other():
    run = fit([(0, 0), (1, 0), (3, 0), (50, 0)], centers="0,0;40,0;900,0;901,0")
    assert run.steps[2].relocated == (2, 3)
    assert run.steps[2].labels.tolist() == [0, 3, 2, 1]


def test_moving_an_empty_center_never_counts_as_convergence():
    run = fit(uniform(50), centers="5,5;5,5", tol=1e6)
    assert run.steps[2].relocated == (1,)
    assert run.iterations == 2


@pytest.mark.parametrize("count", [12, LARGE + 2])
@pytest.mark.parametrize("init", INITS)
def test_as_many_clusters_as_distinct_points(count, init):
    points = uniform(6)[np.arange(count).clip(max=5)]
    run = fit(points, 6, init=init)
    assert (run.stop, run.sse) == ("converged", 0)
    assert sorted(run.centers.tolist()) == sorted(points[:6].tolist())
    with pytest.raises(InputError, match="--k is 7, but the data has only 6 distinct points"):
        fit(points, 7, init=init)


@both_paths
@pytest.mark.parametrize("scale", [1e-130, 1e-12, 1e144])
def test_extreme_scales_change_no_label(count, scale):
    points = uniform(count)
    assert np.array_equal(fit(points * scale, 4).labels, fit(points, 4).labels)


@pytest.mark.parametrize("standardize", [False, True])
def test_one_point_and_vanishing_differences(standardize):
    assert fit([(3, 4)], 1, standardize=standardize).centers.tolist() == [[3, 4]]
    with pytest.raises(InputError, match="too little to square"):
        fit(uniform(9) * 1e-200, 1, standardize=standardize)


def test_points_too_close_to_tell_apart_count_as_one():
    with pytest.raises(InputError, match="only 2 distinct"):
        fit([(0, 0), (-0.0, 1e-200), (1, 1)], 3)


def test_standardize_clusters_z_scores_and_reports_data_units():
    points = uniform(200) * (1, 1000)
    mean, spread = points.mean(axis=0), points.std(axis=0)
    run = fit(points, centers=points[:4], standardize=True)
    plain = fit((points - mean) / spread, centers=(points[:4] - mean) / spread)
    assert np.array_equal(run.steps[0].centers, points[:4])
    assert np.array_equal(run.labels, plain.labels)
    np.testing.assert_allclose(run.centers, plain.centers * spread + mean)
    assert run.sse == pytest.approx(plain.sse)


def test_standardize_leaves_a_constant_column_alone():
    scaling = fit([(0.1, 0), (0.1, 3), (0.1, 6)], 2, standardize=True).scaling
    assert (scaling.offset.tolist(), scaling.spread[0]) == ([0.1, 3], 1)


def test_z_scores_that_would_overflow_are_refused():
    points = uniform(9) * 1e-100
    with pytest.raises(InputError, match="--centers lie too far"):
        fit(points, centers="1e100,0", standardize=True)
    with pytest.raises(InputError, match="new points lie too far"):
        fit(points, 2, standardize=True).predict((1e100, 0))


def test_predict():
    run = fit([(0, 0), (10, 0)], centers="0,0;10,0")
    assert run.predict([(1, 1), (9, 9), (5, 0)]).tolist() == [0, 1, 0]
    assert run.predict((9, 9)).tolist() == [1]
    for bad in ([(1, 2), (3,)], (1, 2, 3), "x", (np.nan, 0)):
        with pytest.raises(InputError, match="new points"):
            run.predict(bad)


def test_predict_in_any_dimension():
    assert fit([0, 10], centers="0;10").predict([9, 1, 8]).tolist() == [1, 0, 1]
    assert fit([0, 10], centers="0;10").predict(9).tolist() == [1]
    frame = pd.DataFrame({"a": [0, 9], "b": [9, 0], "c": [0, 0]})
    run = fit(frame, centers=frame.to_numpy())
    assert run.predict((8, 1, 0)).tolist() == [1]
    assert run.predict(frame.assign(name="x")[["name", "b", "c", "a"]]).tolist() == [0, 1]
    with pytest.raises(InputError, match="no column 'c'"):
        run.predict(frame.rename(columns={"c": "d"}))


def test_the_best_restart_wins_and_its_seed_reproduces_it():
    data, settings = as_dataset(uniform(200)), Settings.of(9, seed=2, restarts=6)
    calls = []
    run = fit_run(data, settings, lambda: calls.append(None))
    singles = [fit(data, 9, seed=2 + restart * SEED_STRIDE) for restart in range(6)]
    assert run.restart_sses == tuple(single.sse for single in singles)
    assert len(calls) == sum(single.iterations for single in singles)
    best = min(singles, key=lambda single: single.sse)
    assert run.settings == best.settings and run.seed != 2
    assert np.array_equal(run.labels, best.labels)
    assert [step.sse for step in iterate(data, settings)] == [step.sse for step in best.steps]


@pytest.mark.parametrize("restarts", [1, 2])
def test_iterate_checks_at_once_and_works_on_demand(restarts):
    data = as_dataset(uniform(4))
    with pytest.raises(InputError):
        iterate(data, Settings.of(5, restarts=restarts))
    steps = iterate(data, Settings.of(2, restarts=restarts))
    assert inspect.getgeneratorstate(steps) == inspect.GEN_CREATED


@both_paths
def test_yielded_steps_never_change(count):
    steps = iterate(as_dataset(uniform(count)), Settings.of(init="partition", steps=5))
    for step, centers, labels in [(s, s.centers.copy(), s.labels.copy()) for s in steps]:
        assert np.array_equal(step.centers, centers) and np.array_equal(step.labels, labels)
        assert not step.centers.flags.writeable and not step.labels.flags.writeable
        assert step.labels.dtype.kind == "i"
    with pytest.raises(FrozenInstanceError):
        step.sse = 0


@both_paths
def test_a_run_can_be_pickled(count):
    run = fit(uniform(count), centers="1,1;99,99", steps=2)
    assert np.array_equal(pickle.loads(pickle.dumps(run)).steps[2].labels, run.steps[2].labels)


def test_tol_waits_for_the_center_that_moves_most():
    # The first update moves one center by 1, and the other not at all.
    points = [(0, 0), (2, 0), (100, 0)]
    assert fit(points, centers="0,0;100,0", tol=0.99).stop == "converged"
    assert fit(points, centers="0,0;100,0", tol=1.01).stop == "tol"
