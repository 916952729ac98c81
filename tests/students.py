"""k-means as students write it, rightly in many ways and wrongly in many more."""

import numpy as np

BUGS = (
    "uncleared", "undivided", "divisor", "truncated", "farthest", "empty", "aliased", "early",
    "median", "manhattan", "unmoved", "axis", "unknown",
)  # fmt: skip
TIES = ("first", "last", "random")
EMPTIES = ("keep", "zero", "point", "steal", "split", "drop", "restart")


def problem(rng):
    """Return points and a start: clusters, or small whole numbers full of ties."""
    count, width, k = rng.choice([12, 60, 400]), rng.choice([1, 2, 2, 5]), rng.integers(2, 7)
    points = rng.normal(rng.uniform(0, 10, (k, width))[rng.integers(k, size=count)])
    points = [points, points.round(), 1e-3 * points, 30 * points + 1e3][rng.integers(4)]
    if rng.random() < 0.3:
        return points, rng.uniform(points.min(axis=0), 1.2 * points.max(axis=0), (k, width))
    return points, points[rng.choice(count, k, replace=False)]


def history_of(
    points, start, bug=None, ties="first", empties="keep", dtype=float, shuffled=False, seed=0
):
    rng = np.random.default_rng(seed)
    points, centers = np.asarray(points, dtype), np.array(start, dtype)
    history, members = [centers.copy()], [[] for _ in centers]
    for _ in range(1 if bug == "early" else 100):
        offsets = points[:, None] - centers
        distances = (abs(offsets) if bug == "manhattan" else offsets**2).sum(axis=2)
        labels = _least(-distances if bug == "farthest" else distances, ties, rng)
        _refill(points, labels, distances, empties)
        members = members if bug == "uncleared" else [[] for _ in centers]
        # The unknown bug leaves the last point out.
        for point, label in zip(points[: -1 if bug == "unknown" else None], labels, strict=False):
            members[label].append(point)
        new = []
        for center, own in zip(centers, members, strict=True):
            if own:
                new.append(_center(np.array(own), center, bug, len(points)))
            elif bug == "empty":
                new.append(center * np.nan)
            elif empties != "drop":
                new.append({"zero": 0 * center, "point": rng.choice(points)}.get(empties, center))
        if empties == "restart" and not all(members):
            new = rng.choice(points, len(centers), replace=False)
        old, centers = centers, np.array(new, dtype)
        history.append(rng.permutation(centers) if shuffled else centers)
        if np.array_equal(old, centers) or (bug and len(history) > 12):
            break
    return [centers] * len(history) if bug == "aliased" else history


def _least(distances, ties, rng):
    if np.isnan(distances).any() or ties == "first":
        return distances.argmin(axis=1)
    rank = np.arange(distances.shape[1]) if ties == "last" else rng.random(distances.shape)
    return np.where(distances == distances.min(axis=1, keepdims=True), rank, -1).argmax(axis=1)


def _refill(points, labels, distances, empties):
    for empty in sorted(set(range(distances.shape[1])) - set(labels)):
        largest = np.flatnonzero(labels == np.bincount(labels).argmax())
        if empties == "steal":
            labels[largest[distances[largest].min(axis=1).argmax()]] = empty
        elif empties == "split":
            labels[largest[points[largest, 0].argsort()[: len(largest) // 2]]] = empty


def _center(own, old, bug, count):
    total = own.sum(axis=0)
    wrong = {
        "undivided": total,
        "divisor": total / count,
        "truncated": np.trunc(total / len(own)),
        "median": np.median(own, axis=0),
        "unmoved": old,
        "axis": np.full(len(old), own.mean()),
    }
    return wrong.get(bug, total / len(own))
