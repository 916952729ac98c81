import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from recording import recorded
from scipy.spatial.distance import cdist
from sklearn.datasets import load_iris
from sklearn.metrics import silhouette_score
from support import scene_of

import kmeans_anim as ka
from benchmarks.choosing_k import CLUSTERS, COLUMNS, NO_CLUSTERS, touching, verdict
from kmeans_anim.clustering.recorded_run import fit_run
from kmeans_anim.data.dataset import as_dataset
from kmeans_anim.errors import InputError
from kmeans_anim.features.elbow import choosing_k, valleys
from kmeans_anim.options import Look, Settings

CASES = Path(__file__).parent / "cases"
SHAPES = {
    "square": lambda rng, count: rng.random((count, 2)),
    "strip": lambda rng, count: rng.random((count, 2)) * (30, 1),
    "slanted strip": lambda rng, count: rng.random((count, 2)) @ [[20, 20], [-1, 1]],
    "line": lambda rng, count: rng.random((count, 2)) * (0, 1),
    "blob": lambda rng, count: rng.normal(size=(count, 2)),
}


def elbow(points, max_k=8, **options):
    return ka.elbow(points, max_k, **options)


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


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("count", [30, 1_500])
def test_shapes_without_clusters_are_not_clear(shape, count):
    assert not elbow(SHAPES[shape](np.random.default_rng(0), count), restarts=3).clear


def test_many_points_are_sampled():
    result = elbow(blobs(3, 20_000), 4, restarts=2)
    assert (result.suggested_k, result.clear, result.sampled) == (3, True, True)


def test_each_row_is_the_best_run_for_its_k():
    data = as_dataset(blobs(5, 100) * (1, 50))
    options = {"restarts": 3, "standardize": True}
    result = ka.elbow(data, 4, **options)
    assert (result.k, result.silhouette[0]) == ([1, 2, 3, 4], None)
    best = [fit_run(data, Settings.of(k, **options)).sse for k in result.k]
    assert result.sse == pytest.approx(best, rel=1e-12)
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


def summary(result):
    return " ".join(b.lead + " " + b.text for b in result.report(Look()) if hasattr(b, "lead"))


@pytest.mark.parametrize(
    "kinds", [NO_CLUSTERS, [kind for kind in CLUSTERS if kind is not touching]]
)
def test_generated_sets_of_every_kind_are_judged_right(kinds):
    for index, kind in enumerate(kinds):
        for columns in COLUMNS[index % 2 :: 2]:
            assert verdict(kind, columns, seed=500) == "right", (kind.__name__, columns)


@pytest.mark.parametrize(("name", "k"), [("two_far", 2), ("likert", None), ("many_clusters", 36)])
def test_the_reported_cases(cli, name, k):
    printed = json.loads(cli("elbow --json", str(CASES / f"{name}.csv")).stdout)
    assert (printed["suggested_k"] if printed["clear"] else None) == k
    assert (printed["limited"], printed["outliers"]) == (False, [])
    assert printed["k"][-1] == {2: 8, None: 10, 36: 39}[k]


def test_noise_in_more_columns_than_points_has_no_clusters():
    assert not elbow(np.random.default_rng(0).normal(size=(60, 200)), 4, restarts=3).clear


def test_arcs_of_a_ring_are_not_clusters():
    assert not ka.elbow(ka.generate("rings")).clear


def test_rows_of_equal_values_far_apart_are_not_taken_for_ratings():
    result = elbow([(x, y) for x in range(6) for y in (0, 100)])
    assert (result.suggested_k, result.clear) == (2, True)


def test_near_groups_are_not_joined_and_the_reason_is_given():
    middles = np.repeat([(0, 0), (6, 0), (60, 0), (60, 6)], 60, axis=0)
    result = ka.elbow(np.random.default_rng(0).normal(middles))
    assert (result.suggested_k, result.peak_k) == (4, 2)
    timeline = result.timeline(Look())
    assert (timeline.beats[-1].mark, timeline.charts[1].peak) == (4, 2)
    assert "peaks at k = 2, but that joins groups" in timeline.beats[-1].caption.lines[0]


@pytest.mark.parametrize(
    ("clusters", "far", "k", "said"),
    [
        (1, 50, None, "only because that sets outliers apart. 1 point is an outlier."),
        (3, 50, 4, "That is 3 clusters and 1 outlier."),
        # Too near to take a center from the clusters.
        (3, 4, 3, "1 point is an outlier."),
    ],
)
def test_outliers_are_called_outliers(clusters, far, k, said):
    result = ka.elbow(np.vstack([blobs(clusters, 150), (far, 1)]))
    assert (result.suggested_k if result.clear else None, result.outliers) == (k, [150])
    assert said in summary(result) and "Outliers: point 151" in summary(result)


@pytest.mark.parametrize("seed", range(6))
def test_points_of_tiny_clusters_are_not_outliers(seed):
    points = np.random.default_rng(seed).normal(np.repeat([(0, 0), (30, 0), (0, 30)], 3, axis=0))
    assert elbow(points, 9, restarts=4).outliers == []


def test_a_limit_that_stops_the_search_is_named(monkeypatch):
    points = blobs(16, 320)
    assert not ka.elbow(points, 18, restarts=3).limited
    assert not ka.elbow(blobs(3, 100), 4).limited
    stopped = ka.elbow(points, 6, restarts=3)
    assert stopped.limited and "stopped at k = 6" in summary(stopped)
    monkeypatch.setattr(choosing_k, "SEARCH_LIMIT", 12)
    stopped = ka.elbow(points, restarts=3)
    assert stopped.k[-1] == 12 and "larger --max-k" in summary(stopped)


def test_a_sample_of_many_points_shows_the_same_valleys(monkeypatch):
    monkeypatch.setattr(valleys, "MOST_POINTS", 200)
    result = elbow(np.vstack([blobs(3, 2_000), (90, 90)]), 6, restarts=3)
    assert (result.suggested_k, result.clear, result.outliers) == (4, True, [2_000])


def test_a_long_search_stays_short_to_watch():
    result = ka.elbow(ka.read_table(CASES / "many_clusters.csv"), restarts=4)
    timeline = result.timeline(Look())
    assert len(timeline.beats) == 40 and timeline.seconds(1) < 22
    keys = [beat.caption.heading for beat in timeline.beats if beat.is_key_step]
    assert len(keys) <= 9 and keys[-1] == "Suggested: k = 36"


@pytest.mark.parametrize("init", ["k-means++", "random"])
@pytest.mark.parametrize("k", [3, 7, 18])
def test_it_ends_as_the_run_that_it_names(cli, folder, k, init):
    np.savetxt("a.csv", blobs(k, 12 * k), delimiter=",")
    data = ka.read_table("a.csv")
    result = ka.elbow(data, k + 1, init=init, seed=k)
    line = result.run_command().line("a.csv")
    printed = json.loads(cli("run", *shlex.split(line)[2:], "--json").stdout)
    assert printed["labels"] == result.suggested.labels.tolist()
    restarts = len(printed["restart_sse"])
    plain = ka.fit(data, result.suggested_k, init=init, seed=k)
    assert (restarts == 1) == (plain.sse == pytest.approx(result.suggested.sse))
    run = ka.fit(data, result.suggested_k, init=init, seed=k, restarts=restarts)
    ours, theirs = (each.timeline(Look()).beats[-1].shots[0] for each in (result, run))
    assert ours.styles == theirs.styles and np.array_equal(ours.centers, theirs.centers)


def test_other_points_get_a_search_of_their_own():
    first = ka.elbow(blobs(2, 40), restarts=3)
    assert first.rerun(as_dataset(blobs(13, 260)), first.panel_settings).suggested_k == 13


@pytest.mark.parametrize("seed", range(3))
def test_copied_rows_are_no_new_evidence(seed):
    rng = np.random.default_rng(seed)
    cloud, three = rng.normal(size=(40, 2)), rng.normal([(0, 0), (10, 0), (5, 9)] * 15)
    assert not ka.elbow(cloud.repeat(rng.integers(2, 9, 40), axis=0)).clear
    found = ka.elbow(three.repeat(5, axis=0))
    assert (found.suggested_k, found.clear) == (3, True)


@pytest.mark.parametrize(
    ("places", "k"),
    [([(0, 0), (100, 100)], 2), ([(0, 0), (10, 0), (5, 9)], 3), ([9.99, 10.99, 99, 499], 4)],
)
def test_groups_of_identical_values_are_clusters(places, k):
    found = ka.elbow(np.repeat(places, 20, axis=0))
    assert (found.suggested_k, found.clear) == (k, True)


@pytest.mark.parametrize("shape", ["blobs", "uniform"])
def test_silhouettes_are_drawn_from_0_to_1_whatever_they_are(shape):
    result = ka.elbow(ka.generate(shape, 100), 6, restarts=2)
    (pen,) = [
        pen
        for _, pen in recorded(scene_of(result))
        if any(text.text == "Mean silhouette" for text in pen.texts)
    ]
    ticks = {float(text.text): text.y for text in pen.texts if re.fullmatch(r"\d\.\d+", text.text)}
    assert (min(ticks), max(ticks)) == (0, 1)
    drawn = [(dot.place[1] - ticks[0]) / (ticks[1] - ticks[0]) for dot in pen.stamps[:5]]
    assert drawn == pytest.approx(result.silhouette[1:], abs=0.02)


def test_each_picture_states_the_scores_of_the_clusters_that_it_shows():
    points = blobs(3, 60)
    for k, beat in enumerate(elbow(points, 5, restarts=2).timeline(Look()).beats[:-1], 1):
        distances = cdist(points, beat.shots[0].centers, "sqeuclidean")
        assert (beat.caption.heading, distances.shape[1], beat.charted_to) == (f"k = {k}", k, k)
        stated = [float(number) for number in re.findall(r"\d+\.\d+", " ".join(beat.caption.lines))]
        scores = [distances.min(axis=1).sum()]
        if k > 1:
            scores.append(silhouette_score(points, distances.argmin(axis=1)))
        assert stated == pytest.approx(scores, rel=2e-3)
