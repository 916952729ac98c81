"""k-means as students write it, rightly in many ways and wrongly in many more."""

from collections import defaultdict

import numpy as np

# Each of these has a name of its own in `first_mistake.cause`.
ASSIGN_BUGS = ("farthest", "manhattan", "sum-first", "stale")
UPDATE_BUGS = (
    "uncleared",
    "undivided",
    "divisor",
    "truncated",
    "median",
    "axis",
    "unmoved",
    "empty",
)
BUGS = (*ASSIGN_BUGS, *UPDATE_BUGS, "aliased", "early", "view")
# These have none, so any name given to them is false.
NAMELESS_ASSIGN_BUGS = ("x-only", "chebyshev", "cubed", "cosine", "last-center-skipped")
NAMELESS_UPDATE_BUGS = ("last-point-skipped", "count-plus-one", "halfway", "medoid", "midrange")
NAMELESS_BUGS = (*NAMELESS_ASSIGN_BUGS, *NAMELESS_UPDATE_BUGS, "online")

TIES = ("first", "last", "random")
EMPTIES = ("keep", "zero", "point", "steal", "split", "drop", "restart")
FORMS = (
    "centers", "top", "halves", "labels", "start-and-labels", "after-assign", "after-update",
    "after-update-only", "pair-halves", "clusters", "rows", "centers-and-clusters",
)  # fmt: skip
PAIR_FORMS = ("after-assign", "after-update", "pair-halves", "centers-and-clusters")


def problem(rng):
    """Return points and a start: clusters, or small whole numbers full of ties."""
    count = rng.choice([8, 12, 60, 400])
    width = rng.choice([1, 2, 2, 5])
    k = rng.integers(2, min(7, count // 2))
    points = rng.normal(rng.uniform(0, 10, (k, width))[rng.integers(k, size=count)])
    points = [points, points.round(), 1e-3 * points, 30 * points + 1e3][rng.integers(4)]
    if rng.random() < 0.3:
        return points, rng.uniform(points.min(axis=0), points.max(axis=0), (k, width)) * 1.1
    return points, points[rng.choice(count, k, replace=False)]


def history_of(points, start, bug=None, form="centers", **habits):
    return recorded(points, iterations_of(points, start, bug, **habits), form, bug == "aliased")


def iterations_of(
    points,
    start,
    bug=None,
    ties="first",
    empties="keep",
    dtype=float,
    shuffled=False,
    stops=True,
):
    """Return (old centers, labels, new centers) for each iteration."""
    rng = np.random.default_rng(0)
    points = np.array(points, dtype)
    centers = np.array(start, dtype)
    start_rows = [(points == center).all(axis=1).argmax() for center in centers]
    iterations = []
    members = [[] for _ in centers]
    for _ in range({None: 100, "early": 1}.get(bug, 12)):
        distances = _distances(points, centers, bug)
        if bug != "stale" or not iterations:
            labels = _least(distances, ties, rng)
            _refill(points, labels, distances, empties)
        if bug == "online":
            labels = _online_labels(points, centers)
        if bug != "uncleared":
            members = [[] for _ in centers]
        used = len(points) - 1 if bug == "last-point-skipped" else len(points)
        for point, label in zip(points[:used], labels, strict=False):
            members[label].append(point)
        new = np.array(_centers(points, centers, members, bug, empties, rng), dtype)
        if bug == "view":
            points[start_rows] = new
        if shuffled:
            new = rng.permutation(new)
        iterations.append((centers, labels, new))
        order = sorted if shuffled else list
        if stops and order(new.tolist()) == order(centers.tolist()):
            break
        centers = new
    return iterations


def recorded(points, iterations, form, aliased=False):
    """Write the iterations down in one of the ways that students do."""
    if aliased:
        _, labels, centers = iterations[-1]
        return [labels if form == "labels" else centers] * (len(iterations) + 1)
    start = iterations[0][0]
    history = {
        "centers": [start],
        "top": [start],
        "halves": [start],
        "start-and-labels": [start],
        "after-update": [(start.copy(), np.zeros(len(points), int))],
        "pair-halves": [(start.copy(), None)],
    }.get(form, [])
    for old, labels, new in iterations:
        history += _entries(np.asarray(points), old.copy(), labels, new.copy(), form)
    return history


def _entries(points, old, labels, new, form):
    if form in ("clusters", "rows", "centers-and-clusters"):
        clusters = defaultdict(list)
        for row, label in enumerate(labels):
            clusters[label].append(row if form == "rows" else points[row])
        return [(old, clusters) if form == "centers-and-clusters" else clusters]
    return {
        "centers": [new],
        "top": [old],
        "halves": [old, new],
        "labels": [labels.copy()],
        "start-and-labels": [labels.tolist()],
        "after-assign": [(old, labels.copy())],
        "after-update": [(new, labels.copy())],
        "after-update-only": [(labels + 1, new)],
        "pair-halves": [(old, labels.copy()), (new, labels.copy())],
    }[form]


def _distances(points, centers, bug):
    offsets = points[:, None] - centers
    squares = (offsets**2).sum(axis=2)
    if bug == "last-center-skipped":
        squares[:, -1] = np.inf
    if bug == "cosine":
        return -(points @ centers.T) / (np.linalg.norm(centers, axis=1) + 1e-12)
    wrong = {
        "farthest": -squares,
        "manhattan": abs(offsets).sum(axis=2),
        "sum-first": offsets.sum(axis=2) ** 2,
        "x-only": offsets[:, :, 0] ** 2,
        "chebyshev": abs(offsets).max(axis=2),
        "cubed": (abs(offsets) ** 3).sum(axis=2),
    }
    return wrong.get(bug, squares)


def _online_labels(points, centers):
    """Each center moves after every point that joins it."""
    centers = centers.copy()
    members = [[] for _ in centers]
    labels = []
    for point in points:
        label = ((centers - point) ** 2).sum(axis=1).argmin()
        members[label].append(point)
        centers[label] = np.mean(members[label], axis=0)
        labels.append(label)
    return np.array(labels)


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


def _centers(points, old, members, bug, empties, rng):
    if empties == "restart" and not all(members):
        return rng.choice(points, len(old), replace=False)
    new = []
    for center, own in zip(old, members, strict=True):
        if own:
            new.append(_center(np.array(own), center, bug, len(points)))
        elif bug == "empty":
            new.append(center * np.nan)
        elif empties != "drop":
            new.append({"zero": 0 * center, "point": rng.choice(points)}.get(empties, center))
    return new


def _center(own, old, bug, count):
    total = own.sum(axis=0)
    mean = total / len(own)
    wrong = {
        "undivided": total,
        "divisor": total / count,
        "truncated": np.trunc(mean),
        "median": np.median(own, axis=0),
        "unmoved": old,
        "axis": np.full(len(old), own.mean()),
        "count-plus-one": total / (len(own) + 1),
        "halfway": (old + mean) / 2,
        "medoid": own[((own - mean) ** 2).sum(axis=1).argmin()],
        "midrange": (own.min(axis=0) + own.max(axis=0)) / 2,
    }
    return wrong.get(bug, mean)
