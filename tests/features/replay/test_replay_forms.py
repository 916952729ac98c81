"""What students hand to replay: labels, pairs, clusters, and things that it cannot use."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from students import (
    FORMS,
    NAMELESS_ASSIGN_BUGS,
    NAMELESS_BUGS,
    NAMELESS_UPDATE_BUGS,
    PAIR_FORMS,
    history_of,
    iterations_of,
    problem,
)

import kmeans_anim as ka
from kmeans_anim.errors import InputError

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

POINTS = np.random.default_rng(0).uniform(0, 10, (90, 2))
START = POINTS[:4]
RIGHT = iterations_of(POINTS, START)
LABELS = [labels for _, labels, _ in RIGHT]


def mistake_of(bug, form, **habits):
    return ka.replay(POINTS, history_of(POINTS, START, bug, form, **habits)).first_mistake


@pytest.mark.parametrize("form", FORMS)
def test_right_code_gives_the_clusters_of_fit_in_every_form(form):
    run = ka.replay(POINTS, history_of(POINTS, START, form=form))
    fitted = ka.fit(POINTS, centers=START)
    assert run.first_mistake is None and run.stop == "converged"
    assert np.array_equal(run.labels, fitted.labels)
    np.testing.assert_allclose(run.centers, fitted.centers)


@pytest.mark.parametrize(
    "entry",
    [
        lambda old, labels: labels + 1,
        lambda old, labels: labels[:, None].astype(float),
        lambda old, labels: pd.Series(labels),
        lambda old, labels: ["rgby"[label] for label in labels],
        lambda old, labels: dict(enumerate(labels.tolist())),
        lambda old, labels: [POINTS[labels == c].tolist() for c in range(4)],
        lambda old, labels: {f"C{c}": set(np.flatnonzero(labels == c)) for c in range(4)},
        lambda old, labels: {tuple(old[c]): POINTS[labels == c] for c in range(4)},
        lambda old, labels: {
            c: {"center": old[c], "points": POINTS[labels == c]} for c in range(4)
        },
        lambda old, labels: {"centroids": pd.DataFrame(old), "labels": labels, "sse": 1},
        lambda old, labels: [dict(enumerate(old, 1)), labels + 1],
    ],
)
def test_other_spellings_are_read_and_checked(entry):
    assert ka.replay(POINTS, [entry(old, labels) for old, labels, _ in RIGHT]).stop == "converged"
    wrong = iterations_of(POINTS, START, "x-only")
    assert ka.replay(POINTS, [entry(old, labels) for old, labels, _ in wrong]).first_mistake


def test_one_dict_of_clusters_is_checked_as_an_answer():
    assert ka.replay([1, 2, 8, 9], {0: [1, 2], 1: [8, 9]}).first_mistake is None
    assert ka.replay([1, 2, 8, 9], {0: [1], 1: [2, 8, 9]}).first_mistake.misplaced.tolist() == [1]


def test_a_cluster_may_be_dropped_before_the_first_pair():
    history = history_of(POINTS, [(50, 50), *START], form="after-update-only", empties="drop")
    assert ka.replay(POINTS, history).first_mistake is None


def test_a_first_pass_that_only_assigns_is_no_mistake():
    assert ka.replay(POINTS, [START, *history_of(POINTS, START)]).first_mistake is None


def test_repeats_count_in_the_index_but_not_in_the_iteration():
    mistake = mistake_of("uncleared", "halves")
    assert (mistake.cause, mistake.iteration, mistake.index) == ("uncleared", 2, 4)


@pytest.mark.parametrize("count", [2, 3, 10])
def test_centers_that_never_move_are_a_mistake_unless_they_are_the_answer(count):
    assert ka.replay(POINTS, [START] * count).first_mistake.cause == "unmoved"
    assert ka.replay(POINTS, [RIGHT[-1][2].copy() for _ in range(count)]).first_mistake is None


@pytest.mark.parametrize("form", PAIR_FORMS)
@pytest.mark.parametrize("bug", [*NAMELESS_ASSIGN_BUGS, *NAMELESS_UPDATE_BUGS])
def test_pairs_tell_a_wrong_assign_from_a_wrong_update(bug, form):
    mistake = mistake_of(bug, form)
    step = "assign" if bug in NAMELESS_ASSIGN_BUGS else "update"
    assert (mistake.step, mistake.cause) == (step, "unknown")
    assert f"{step} is wrong" in mistake.message


def test_labels_alone_do_not_blame_a_step():
    mistake = mistake_of("midrange", "labels")
    assert mistake.step is None and "record (centers, labels) pairs" in mistake.message


@pytest.mark.parametrize("form", ["centers", "halves", *PAIR_FORMS])
@pytest.mark.parametrize("bug", ["sum-first", "stale", "view", "manhattan", "median", "uncleared"])
def test_a_bug_has_its_name_in_every_form_with_centers(bug, form):
    assert mistake_of(bug, form, stops=False).cause == bug


@pytest.mark.parametrize("form", ["labels", "start-and-labels", "clusters"])
def test_labels_computed_once_are_a_mistake_of_unknown_cause_without_centers(form):
    assert mistake_of("stale", form, stops=False).cause == "unknown"


@pytest.mark.parametrize(("keep", "dtype"), [(np.copy, float), (np.copy, int), (np.asarray, float)])
def test_centers_that_are_a_view_of_the_data(keep, dtype):
    points = (POINTS * 100).astype(dtype)
    centers = points[:4]
    history = [keep(centers)]
    for _ in range(20):
        labels = ((points[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)
        for cluster in range(4):
            centers[cluster] = points[labels == cluster].mean(axis=0)
        history.append(keep(centers))
    assert ka.replay(points, history).first_mistake.cause == "view"


def test_one_array_of_labels_in_every_pair_is_named():
    labels = LABELS[-1]
    history = [(START, None), *((new, labels) for _, _, new in RIGHT)]
    assert ka.replay(POINTS, history).first_mistake.cause == "aliased"


def test_one_point_on_the_wrong_side_does_not_make_a_distance_manhattan():
    points = np.array(
        [(8.1, 0.8), (6.3, 3), (1.6, 6.1), (3.3, 3), (8.5, 1.8), (4.6, 0.2), (1.5, 8)]
    )
    history = history_of(points, points[:2], "online")[:2]
    assert np.array_equal(history, history_of(points, points[:2], "manhattan")[:2])
    assert ka.replay(points, history).first_mistake.cause == "unknown"


def test_bugs_with_no_name_are_hardly_ever_given_one():
    causes = []
    for seed in range(12):
        points, start = problem(np.random.default_rng(seed))
        for bug in NAMELESS_BUGS:
            mistake = ka.replay(points, history_of(points, start, bug)).first_mistake
            causes += [mistake.cause] if mistake else []
    named = [cause for cause in causes if cause not in ("unknown", "early", "unmoved")]
    assert len(causes) > 80 and len(named) <= 1


def test_a_late_mistake_takes_no_more_memory_than_a_right_history():
    points = np.random.default_rng(0).random((1_500, 100))
    steps = ka.fit(points, centers=points[:5]).steps
    right = [step.centers for step in steps if step.phase != "assign"]
    wrong = [*right[:-1], right[-1] + 0.01]
    # The first use loads SciPy.
    assert ka.replay(points, wrong).first_mistake.iteration == len(right) - 1 > 15
    peaks = []
    for history in (right, wrong):
        tracemalloc.start()
        ka.replay(points, history)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]


@pytest.mark.parametrize(
    ("history", "message"),
    [
        ([], "The history is empty"),
        (None, "The history is None"),
        ([START], r"only an array of shape \(4, 2\).*at least one iteration"),
        (START, r"The history is an array of shape \(4, 2\), which is one step"),
        (LABELS[-1], r"The history is an array of shape \(90,\), which is one step"),
        ([START, "text"], r"history\[1\] is text.*a row of 2 numbers"),
        ([START, START.T], r"history\[1\] is an array of shape \(2, 4\)"),
        ([START.T, START.T], r"history\[0\] is an array of shape \(2, 4\)"),
        ([START, (START, LABELS[0], 3.5)], r"history\[1\] is a tuple of 3 items"),
        ([START, (START, 3.5)], r"a pair of an array of shape \(4, 2\) and a single number"),
        ([START, POINTS], "90 centers, but the start has 4"),
        ([START * np.nan, START], "must be finite"),
        ([START, np.arange(90) % 6], "6 different labels, but only 4 centers"),
        ([{0: POINTS, 1: POINTS}], "hold 180 points, not 90; empty each cluster"),
        ([{0: POINTS[:9], 1: POINTS[10:]}], "hold 89 points, not 90"),
        ([{0: POINTS[:9], 1: POINTS[9:] + 1}], "other points than those given"),
    ],
)
def test_a_history_that_cannot_be_used_is_described(history, message):
    with pytest.raises(InputError, match=message):
        ka.replay(POINTS, history)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("k", [3, 4])
def test_a_frame_with_an_added_cluster_column_is_blamed(k, form):
    frame = pd.DataFrame(POINTS, columns=["a", "b"])
    frame["cluster"] = ka.fit(POINTS, centers=POINTS[:k]).labels
    with pytest.raises(InputError, match=r"^The points.*cluster.*columns that your code clustered"):
        ka.replay(frame, history_of(POINTS, POINTS[:k], form=form))


@pytest.mark.parametrize(
    ("points", "history", "message"),
    [
        (POINTS.T, [START, START], r"The points have the shape \(2, 90\)"),
        (POINTS[:80], LABELS, r"There are 80 points, but history\[0\] has 90 labels"),
    ],
)
def test_other_points_than_the_code_saw_are_blamed(points, history, message):
    with pytest.raises(InputError, match=message):
        ka.replay(points, history)
