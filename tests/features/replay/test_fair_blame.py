"""A student is never sent to mend code that is right."""

import numpy as np
import pandas as pd
import pytest

import kmeans_anim as ka
from kmeans_anim.errors import InputError

POINTS = ka.generate("blobs", 200, seed=2, blobs=4).points
START = POINTS[np.argsort(POINTS[:, 0])[:4]]
LABELS = np.arange(200) % 4


def assign(points, centers):
    return ((points[:, None] - centers) ** 2).sum(axis=2).argmin(axis=1)


def update(points, labels, centers):
    centers = centers.copy()
    for cluster in set(labels) & set(range(len(centers))):
        centers[cluster] = points[labels == cluster].mean(axis=0)
    return centers


def mean_of_all(points, labels, centers):
    return np.tile(points.mean(axis=0), (len(centers), 1))


def one_too_many(points, labels, centers):
    sizes = np.bincount(labels, minlength=len(centers))[:, None]
    return update(points, labels, centers) * sizes / (sizes + 1)


def rounded(points, labels, centers):
    return update(points, labels, centers).round()


def iterations(points, centers, assign=assign, update=update):
    """Yield the old centers, the labels and the new centers."""
    for _ in range(40):
        labels = assign(points, centers)
        new = update(points, labels, centers)
        yield centers, labels, new
        if np.array_equal(new, centers):
            return
        centers = new


def problems():
    for seed in range(10):
        points = ka.generate("blobs", 30 if seed % 2 else 200, seed=seed, blobs=4).points
        yield points, points[np.argsort(points[:, 0])[:4]]
        yield points, points[:3]


def test_labels_from_one_are_a_mistake_only_if_the_centers_count_from_zero():
    for points, start in problems():
        steps = iterations(points, start, assign=lambda *given: assign(*given) + 1)
        history = [(start, None), *((new, labels) for _, labels, new in steps)]
        mistake = ka.replay(points, history).first_mistake
        assert mistake.step == "assign", mistake.message

        matching = [(new, labels + 1) for _, labels, new in iterations(points, start)]
        assert ka.replay(points, [(start, None), *matching]).first_mistake is None


@pytest.mark.parametrize("wrong_update", [mean_of_all, one_too_many, rounded])
def test_pairs_from_before_a_wrong_update_do_not_blame_the_assign(wrong_update):
    for points, start in problems():
        steps = iterations(points, start, update=wrong_update)
        mistake = ka.replay(points, [(old, labels) for old, labels, _ in steps]).first_mistake
        assert mistake.step != "assign"


def test_labels_alone_are_never_called_stale():
    for points, start in problems():
        history = [labels for _, labels, _ in iterations(points, start, update=rounded)]
        mistake = ka.replay(points, [*history, history[-1].copy()]).first_mistake
        assert mistake is None or mistake.cause != "stale"


@pytest.mark.parametrize("wrap", [np.array, lambda value: value])
@pytest.mark.parametrize(
    ("value", "received"), [(None, "None"), (3, "a single number"), ("a", "text")]
)
def test_a_lone_value_is_named_wherever_it_stands(value, received, wrap):
    lone = wrap(value)
    entries = [lone, (START, lone), (lone, LABELS), [START, lone]]
    entries.append({"centers": START, "labels": lone})
    for history in [lone, *([(START, None), entry] for entry in entries)]:
        with pytest.raises(InputError, match=received):
            ka.replay(POINTS, history)


def test_half_a_pair_of_the_wrong_shape_points_to_its_step():
    with pytest.raises(InputError, match=r"shape \(4,\).*update must return.*\(k, 2\)"):
        ka.replay(POINTS, [(START, None), (START.mean(axis=1), LABELS)])
    with pytest.raises(InputError, match=r"None.*assign must return.*200 points"):
        ka.replay(POINTS, [(START, None), (START, np.array(None))])


def medians(points, labels, centers):
    return np.array([np.median(points[labels == c], axis=0) for c in range(len(centers))])


def test_a_record_that_begins_where_a_wrong_update_rests_is_not_called_unmoved():
    *_, (_, labels, centers) = iterations(POINTS, START, update=medians)
    for history in ([centers, centers.copy()], [(centers.copy(), labels.copy()) for _ in "12"]):
        assert ka.replay(POINTS, history).first_mistake.cause == "median"


def test_a_bug_that_ties_every_center_explains_nothing():
    # Both centers have the same sum, so summing first cannot tell them apart.
    points = np.random.default_rng(0).uniform(0, 10, (40, 2))
    start = np.array([(2.0, 8.0), (8.0, 2.0)])
    history = [(start, None), (np.array([points.mean(axis=0), start[1]]), np.zeros(40))]
    mistake = ka.replay(points, history).first_mistake
    assert (mistake.step, mistake.cause) == ("assign", "unknown")


@pytest.mark.parametrize("rows", [slice(4), slice(5, 9)])
def test_a_view_is_named_though_the_last_update_was_not_recorded(rows):
    points = POINTS.copy()
    centers = points[rows]
    history = []
    for _ in range(8):
        labels = assign(points, centers)
        history.append((centers.copy(), labels))
        centers[:] = update(points, labels, centers)
    assert ka.replay(points, history).first_mistake.cause == "view"


def test_an_added_column_of_labels_is_blamed_wherever_it_stands():
    history = [labels for _, labels, _ in iterations(POINTS, START)]
    frame = pd.DataFrame(POINTS, columns=["a", "b"]).assign(cluster=history[-1], line=range(200))
    with pytest.raises(InputError, match="column 'cluster' holds your labels"):
        ka.replay(frame, history)


def test_a_measurement_that_happens_to_match_the_labels_is_not_blamed():
    points = [(0, 20), (1, 30), (100, 20), (101, 30), (102, 30)]
    assert ka.replay(points, [[0, 1, 0, 1, 1]]).first_mistake.cause == "unknown"


def test_a_history_in_another_shape_is_described_and_no_bug_is_made_up():
    _, labels, centers = zip(*iterations(POINTS, START), strict=True)
    tables = [np.column_stack([POINTS, each]) for each in labels]
    for history, received in [
        (dict(enumerate(centers)), "The history is a dict of"),
        (dict(enumerate(labels)), "The history is a dict of"),
        ({"centers": centers, "labels": labels}, "The history is a dict of"),
        ((centers, labels), rf"history\[0\] is an array of shape \({len(centers)}, 4, 2\)"),
        (tables, r"history\[0\] is an array of shape \(200, 3\)"),
        ([np.eye(4)[each] for each in labels], r"history\[0\] is an array of shape \(200, 4\)"),
    ]:
        with pytest.raises(InputError, match=received):
            ka.replay(POINTS, history)


def test_labels_that_are_all_none_before_the_first_assign_are_no_labels():
    pairs = [(new, labels) for _, labels, new in iterations(POINTS, START)]
    assert ka.replay(POINTS, [(START, [None] * 200), *pairs]).first_mistake is None


def test_centers_that_rest_beside_lone_points_are_no_view():
    assert ka.replay([0, 10], [[1, 9], [1, 9]]).first_mistake.cause == "unmoved"
