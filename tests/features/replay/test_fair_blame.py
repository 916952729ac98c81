"""A student is never sent to mend code that is right."""

import numpy as np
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
