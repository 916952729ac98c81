import json

import numpy as np
import pytest
from recording import recorded
from sklearn.cluster import KMeans
from students import BUGS, EMPTIES, FORMS, TIES, history_of, problem
from support import painted, scene_of

import kmeans_anim as ka
from kmeans_anim.errors import InputError
from kmeans_anim.options import Look
from kmeans_anim.story.timeline import Moment

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

POINTS = np.random.default_rng(0).uniform(0, 10, (90, 2))
START = POINTS[:4]
LATE_BUGS = ("uncleared", "stale", "view")
WITH_EMPTY = np.vstack([POINTS[:3], (30, 30)])


def replayed(bug, points=POINTS, **options):
    start = WITH_EMPTY if bug == "empty" else points[:4]
    history = history_of(points, start, bug, **options)
    return ka.replay(points, history), history


def test_right_code_gives_the_steps_of_fit():
    run, fitted = replayed(None)[0], ka.fit(POINTS, centers=START)
    assert isinstance(run, ka.Run) and run.first_mistake is None
    assert (run.stop, run.iterations) == ("converged", fitted.iterations)
    for step, same in zip(run.steps[1:], fitted.steps[1:], strict=True):
        assert (step.phase, step.switched) == (same.phase, same.switched)
        assert np.array_equal(step.labels, same.labels) and step.sse == pytest.approx(same.sse)


@pytest.mark.parametrize("ties", TIES)
@pytest.mark.parametrize("empties", EMPTIES)
def test_right_code_passes_whatever_its_habits(ties, empties):
    for seed in range(16):
        points, start = problem(np.random.default_rng(seed))
        dtype = np.float32 if seed % 2 else float
        points = points.astype(dtype)
        habits = {"ties": ties, "empties": empties, "dtype": dtype, "shuffled": seed % 5 == 0}
        history = history_of(points, start, None, FORMS[seed % len(FORMS)], **habits)
        assert ka.replay(points, history).first_mistake is None, seed


@pytest.mark.parametrize("dtype", [float, np.float32])
def test_scikit_learn_passes(dtype):
    points = np.random.default_rng(1).normal(100, 5, (3_000, 3)).astype(dtype)
    history = [np.vstack([points[:3], np.full(3, 999, dtype)])]
    for _ in range(150):
        history.append(KMeans(4, init=history[-1], max_iter=1).fit(points).cluster_centers_)
    assert ka.replay(points, history).first_mistake is None


@pytest.mark.parametrize("decimals", [2, 4])
def test_centers_written_to_a_few_decimals_pass(decimals):
    assert ka.replay(POINTS, np.round(history_of(POINTS, START), decimals)).first_mistake is None


@pytest.mark.parametrize(("last_move", "cause"), [(1e-4, None), (1e-2, "early")])
def test_code_may_stop_only_once_its_centers_hardly_move(last_move, cause):
    # The point at 4 is all but tied, and would switch in the next iteration.
    points = [-4 - 4 * last_move, 4, 8]
    history = [[2 * last_move, 8], [-2 * last_move, 8]]
    mistake = ka.replay(points, history).first_mistake
    assert (mistake and mistake.cause) == cause


def test_a_start_that_is_the_answer_passes():
    assert ka.replay([0, 2, 9], [[1, 9], [1, 9]]).stop == "converged"


@pytest.mark.parametrize(
    ("bug", "width"),
    [
        (b, w)
        for b in BUGS
        for w in (1, 2, 5)
        if w > 1 or b not in ("manhattan", "axis", "sum-first")
    ],
)
def test_each_bug_is_named_at_its_first_iteration(bug, width):
    points = np.random.default_rng(width).uniform(0, 10, (90, width))
    start = np.vstack([points[:3], np.full(width, 30)]) if bug == "empty" else points[:4]
    history = history_of(points, start, bug)
    run = ka.replay(points, history)
    mistake = run.first_mistake
    assert (mistake.cause, mistake.iteration) == (bug, 2 if bug in LATE_BUGS else 1)
    assert mistake.message and mistake.message in str(list(run.report(scene_of(run).look)))
    shown = [step.centers for step in run.steps if step.phase != "assign"]
    assert np.array_equal(shown, history[: len(shown)], equal_nan=True)
    assert np.array_equal(run.centers, history[-1], equal_nan=True)


def test_a_bug_shows_beside_a_large_offset():
    assert replayed("uncleared", POINTS + 1.7e9)[0].first_mistake.cause == "uncleared"
    assert replayed(None, POINTS + 1.7e9)[0].first_mistake is None


@pytest.mark.parametrize("form", [np.array, lambda h: [START, *h], lambda h: [*map(list, h)]])
def test_one_array_appended_again_and_again_is_seen_in_any_form(form):
    history = form(history_of(POINTS, START, "aliased"))
    assert ka.replay(POINTS, history).first_mistake.cause == "aliased"


def test_a_bare_nan_from_the_mean_of_an_empty_list():
    mistake = ka.replay([(0, 0), (2, 0)], [[(0, 0), (9, 9)], [(1, 0), np.nan]]).first_mistake
    assert mistake.cause == "empty" and mistake.message.startswith("Center 1 is NaN")


def test_the_first_of_two_equal_centers_may_be_the_empty_one():
    assert ka.replay([0, 2], [[0, 0], [np.nan, 1]]).first_mistake.cause == "empty"


def test_taking_the_farthest_of_two_is_no_mere_reordering_even_with_ties():
    history = history_of(np.arange(5)[:, None], [[1], [3]], "farthest", ties="last")
    assert ka.replay(range(5), history).first_mistake.cause == "farthest"


def test_the_marks_are_the_means_that_were_missed():
    run, history = replayed("uncleared")
    beats = scene_of(run).timeline.beats
    (marked,) = [beat for beat in beats if beat.shots[0].targets is not None]
    shot, right = marked.shots[0], history_of(POINTS, START)[2]
    assert marked.caption.heading == "Iteration 2" and np.array_equal(shot.centers, history[2])
    np.testing.assert_allclose(shot.targets, right)
    claims = [beat for beat in beats if "Each center moves" in beat.caption.lines[0]]
    assert [beat.caption.heading for beat in claims] == ["Iteration 1"]


def marked_beat(scene):
    (index,) = [
        i for i, beat in enumerate(scene.timeline.beats) if beat.shots[0].targets is not None
    ]
    return index


def plot_pen(scene, beat):
    return max((pen for _, pen in recorded(scene, beat)), key=lambda pen: len(pen.stamps))


def test_each_cross_is_drawn_on_its_mean_and_joined_to_its_center():
    # Each mean is also a point, which says where on the screen it is.
    points = np.array([(0, 6), (1, 7), (2, 8), (7, 1), (8, 2), (9, 3)], float)
    run = ka.replay(points, [[(0, 6), (7, 1)], [(2, 8), (9, 3)]])
    scene = scene_of(run)
    at = np.array([stamp.place for stamp in plot_pen(scene, 0).stamps])
    at = at[np.argsort(at[:, 0])]
    pen = plot_pen(scene, marked_beat(scene))
    dashed = [line.corners for line in pen.strokes if line.dashes]
    np.testing.assert_allclose(dashed, [at[[2, 1]], at[[5, 4]]], atol=1)
    middles = [line.corners.mean(axis=0) for line in pen.strokes[-4:]]
    np.testing.assert_allclose(middles, at[[1, 4, 1, 4]], atol=1)


def test_the_message_gives_the_worst_center_and_its_mean_in_x_y_order():
    points = [(0, 6), (2, 8), (7, 1), (9, 3)]
    mistake = ka.replay(points, [[(0, 6), (7, 1)], [(1, 7.5), (6, 3)]]).first_mistake
    assert mistake.message.startswith(
        "Center 1 is at (6.000, 3.000), but its points’ mean is (8.000, 2.000)"
    )
    assert mistake.targets.tolist() == [[1, 7], [8, 2]]


def test_misplaced_points_are_named_ringed_and_keep_the_codes_colours():
    points = np.array([(0, 6), (1, 7), (2, 8), (7, 1), (8, 2), (9, 3)], float)
    labels = [0, 0, 1, 1, 1, 1]
    run = ka.replay(points, [points[[0, 3]], labels])
    assert run.first_mistake.message.startswith(
        "points[2] is in cluster 1, but the mean of cluster 0"
    )
    scene = scene_of(run)
    beat = scene.timeline.beats[marked_beat(scene)]
    assert beat.shots[0].colouring.groups().tolist() == labels == run.labels.tolist()
    at = sorted(stamp.place.tolist() for stamp in plot_pen(scene, 0).stamps)
    rings = [s.place for s in plot_pen(scene, marked_beat(scene)).stamps if s.fill is None]
    np.testing.assert_allclose(rings, [at[2]])
    assert not any("joins its nearest" in " ".join(b.caption.lines) for b in scene.timeline.beats)


def test_the_report_does_not_guess_why_code_stopped():
    run, _ = replayed("early")
    assert "limit" not in str(list(run.report(scene_of(run).look)))


@pytest.mark.parametrize("bug", [None, *BUGS])
@pytest.mark.parametrize("form", ["centers", "after-assign", "labels"])
def test_every_step_of_a_replay_has_its_words_in_every_language(bug, form):
    run, _ = replayed(bug, form=form, empties="drop")
    for lang in ("en", "ru", "zh"):
        beats = run.timeline(Look(lang=lang)).beats
        assert all(all(beat.caption.lines) for beat in beats)
        marks = [beat for beat in beats if beat.shots[0].targets is not None]
        assert len(marks) == (run.first_mistake is not None)


@pytest.mark.parametrize("bug", [None, *BUGS])
def test_every_step_of_a_replay_can_be_drawn_and_written(bug, folder):
    run, _ = replayed(bug, empties="drop")
    lang = ["en", "ru"][len(str(bug)) % 2]
    scene = scene_of(run, size=(480, 270), lang=lang, ask=True, show="all")
    for beat in range(len(scene.timeline.beats))[:9]:
        assert painted(scene.picture(Moment(beat, 0.5))).std() > 0
    ka.animate(run, size=(480, 270), profile=True).save("a.png", "a.json", "a.csv")
    written = json.loads((folder / "a.json").read_text(), parse_constant=pytest.fail)
    assert (written["first_mistake"] or {}).get("cause") == bug


def test_a_dropped_cluster_keeps_the_others_numbers():
    run = ka.replay([0, 2, 20, 22], [[0, 9, 20], [1, 21], [1, 21]])
    assert run.first_mistake is None and run.labels.tolist() == [0, 0, 2, 2]
    assert run.predict([9]).tolist() == [0]


def test_explain_would_correct_the_centers_and_is_refused():
    with pytest.raises(InputError, match=r"ka\.fit"):
        ka.animate(replayed("truncated", POINTS[:12])[0], explain=True)
