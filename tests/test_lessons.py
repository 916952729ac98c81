import json
import shlex

import pytest
from sklearn.metrics import adjusted_rand_score

import kmeans_anim as ka
from kmeans_anim.story.words import words_in

NAMES = [
    "by-hand",
    "local-minimum",
    "empty-cluster",
    "outlier",
    "unscaled",
    "wrong-k",
    "stretched",
    "rings",
    "many-columns",
    "colours",
]


def result(name):
    return ka.lesson(name).result


def ari(run):
    return adjusted_rand_score(run.data.classes.codes, run.labels)


def test_lessons_are_listed(cli):
    assert json.loads(cli("lesson --json").stdout) == NAMES == ka.lesson_names()
    assert all(name in cli("lesson").stdout for name in NAMES)


def test_by_hand_takes_three_iterations():
    run = result("by-hand")
    assert (run.iterations, round(run.sse, 4)) == (3, 26)


def test_local_minimum_converges_far_above_the_remedy():
    stuck, spread = result("local-minimum")
    assert stuck.stop == "converged"
    assert stuck.sse > 2 * spread.sse
    assert ari(spread) > 0.98


def test_empty_cluster_happens_only_to_centers_that_start_off_the_data():
    emptied = [any(step.relocated for step in run.steps) for run in result("empty-cluster")]
    assert emptied == [True, False]
    off_the_data, on_it = result("empty-cluster")
    assert off_the_data.sse > 2 * on_it.sse


def test_many_columns_is_the_published_answer_for_iris():
    run = result("many-columns")
    assert (round(run.sse, 5), sorted(run.sizes)) == (78.85144, [38, 50, 62])


def test_outlier_takes_a_whole_cluster():
    robbed, roomy = result("outlier")
    assert sorted(robbed.sizes) == [1, 30]
    assert sorted(roomy.sizes) == [1, 15, 15]


def test_unscaled_is_mended_by_standardizing():
    raw, scaled = result("unscaled")
    assert ari(raw) < 0.05
    assert ari(scaled) > 0.98


def test_a_lessons_axes_are_named_in_its_language():
    assert ka.lesson("unscaled", lang="ru").result[0].data.columns == ("возраст", "доход")


def test_wrong_k_merges_or_splits_the_blobs():
    few, right, many = result("wrong-k")
    assert max(ari(few), ari(many)) < 0.85 < 0.98 < ari(right)
    assert many.sse < right.sse


@pytest.mark.parametrize("name", ["stretched", "rings"])
def test_no_start_finds_these_shapes(name):
    run = result(name)
    assert ari(run) < 0.5
    assert ari(ka.fit(run.data, run.k, restarts=20)) < 0.5


@pytest.mark.parametrize("name", NAMES)
def test_the_printed_command_gives_the_lessons_result(cli, name):
    shown = cli(f"lesson {name} --json")
    assert words_in("en")(f"lesson-{name}-takeaway") in shown.stderr
    command = shlex.split(shown.stderr.split("To vary it: kmeans-anim")[1])
    # A lesson names its columns in plain words.
    plain = cli("", *command, "--json").stdout.replace("_cm", "").replace("al_", "al ")
    assert plain == shown.stdout
