"""Made-up point sets, each in about a 10 × 10 square, with the classes they were drawn from."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.data.dataset import Classes, Dataset
from kmeans_anim.errors import InputError, one_of, whole_number
from kmeans_anim.limits import MAX_K, MAX_POINTS
from kmeans_anim.options import DEFAULT_BLOBS, DEFAULT_POINTS, SEED_STRIDE, SHAPES

CLASS_COLUMN = "class"
# The least distance between the middles of two blobs.
_BLOB_GAP = 2.8

# Small enough to work by hand: x, y and class. The eight have exact means from their 1st and 3rd;
# the twenty are scikit-learn's make_blobs(20, centers=2, random_state=0), rounded.
_FIXED = {
    "eight": (
        (2, 1, 0), (1, 3, 0), (3, 3, 0), (4, 1, 0), (7, 5, 1), (5, 8, 1), (5, 5, 1), (9, 6, 1),
    ),
    "twenty": (
        (1.84, 3.56, 0), (1.01, -0.52, 1), (1.29, 3.45, 0), (1.93, 4.15, 0), (2.84, 3.33, 0),
        (1.42, 4.64, 0), (0.87, 4.71, 0), (2.21, 1.28, 1), (4.33, -0.56, 1), (-1.58, 4.96, 0),
        (2.1, 0.71, 1), (1.17, -1.08, 1), (3.59, 2.37, 1), (1.12, 5.76, 0), (1.67, 0.6, 1),
        (3.29, 2.1, 1), (1.71, 1.05, 1), (0.35, 2.85, 1), (2.47, 4.1, 0), (1.74, 4.43, 0),
    ),
}  # fmt: skip


def make_points(
    dataset: str, points: int = DEFAULT_POINTS, seed: int = 0, blobs: int = DEFAULT_BLOBS
) -> Dataset:
    """Return `points` points in the named shape. The same seed gives the same points."""
    name = one_of("--dataset", dataset, SHAPES)
    count = whole_number("--points", points, 1, MAX_POINTS)
    # The second word keeps this stream apart from the one that picks starting centers.
    rng = np.random.default_rng([whole_number("--seed", seed, 0) % SEED_STRIDE, 1])
    if name == "uniform":
        return Dataset(rng.uniform(0, 10, (count, 2)))
    if name in _FIXED:
        coordinates, codes = _fixed_points(name, count)
    elif name == "blobs":
        coordinates, codes = _shuffled(rng, _blobs(rng, count, blobs))
    else:
        coordinates, codes = _shuffled(rng, _SHAPES[name](rng, count))
    classes = Classes(CLASS_COLUMN, tuple(map(str, range(codes.max() + 1))), codes)
    columns = ("age", "income") if name == "unscaled" else ("x", "y")
    return Dataset(coordinates, columns, classes=classes)


def _fixed_points(name: str, count: int) -> tuple[Floats, Ints]:
    table = np.array(_FIXED[name], float)
    if count not in (len(table), DEFAULT_POINTS):
        raise InputError(f"--dataset {name} always has {name} points; leave --points out.")
    return table[:, :2], table[:, 2].astype(int)


def _shuffled(rng: Generator, groups: list[Floats]) -> tuple[Floats, Ints]:
    """Return the points of all `groups` in a random order, and the group of each."""
    codes = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    order = rng.permutation(len(codes))
    return np.concatenate(groups)[order], codes[order]


def _split(count: int, shares: Sequence[float]) -> list[int]:
    """Divide `count` into whole parts in the ratio of `shares`."""
    ends = np.ceil(np.cumsum(shares) / sum(shares) * count).clip(max=count).astype(int)
    return [int(size) for size in np.diff(ends, prepend=0)]


def _cloud(rng: Generator, count: int, x: float, y: float, spread: float) -> Floats:
    return rng.normal((x, y), spread, (count, 2))


def _arc(
    rng: Generator, count: int, x: float, y: float, radius: float, start: float, end: float
) -> Floats:
    """Scatter points along a circle around (x, y), from `start` to `end` in degrees."""
    angles = np.radians(rng.uniform(start, end, count))
    on_circle: Floats = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    return on_circle + _cloud(rng, count, x, y, 0.2)


def _blobs(rng: Generator, count: int, blobs: int) -> list[Floats]:
    blobs = whole_number("--blobs", blobs, 1, MAX_K)
    # More blobs than usual need a larger square.
    side = 8 if blobs <= DEFAULT_BLOBS else 5 * (blobs - 1) ** 0.5
    middles: list[Floats] = []
    while len(middles) < blobs:
        candidate = rng.uniform(1, 1 + side, 2)
        # The others' discs of this radius cannot cover the square, so a spot is always free.
        if all(np.hypot(*(candidate - middle)) > _BLOB_GAP for middle in middles):
            middles.append(candidate)
    sizes = _split(count, [1] * blobs)
    return [_cloud(rng, size, x, y, 0.5) for size, (x, y) in zip(sizes, middles, strict=True)]


def _stretched(rng: Generator, count: int) -> list[Floats]:
    """Three long, thin clouds side by side, on a slant."""
    rotation = np.array([[0.8, 0.6], [-0.6, 0.8]])
    return [
        5 + rng.normal((0, offset), (2.0, 0.25), (size, 2)) @ rotation
        for size, offset in zip(_split(count, [1, 1, 1]), (-1.9, 0, 1.9), strict=True)
    ]


def _uneven(rng: Generator, count: int) -> list[Floats]:
    large, small, smallest = _split(count, [16, 3, 1])
    return [
        _cloud(rng, large, 3.8, 5, 1.3),
        _cloud(rng, small, 8.8, 6.6, 0.35),
        _cloud(rng, smallest, 8.8, 3.8, 0.25),
    ]


def _rings(rng: Generator, count: int) -> list[Floats]:
    outer, inner = _split(count, [2, 1])
    return [_arc(rng, outer, 5, 5, 4.5, 0, 360), _arc(rng, inner, 5, 5, 1.8, 0, 360)]


def _moons(rng: Generator, count: int) -> list[Floats]:
    upper, lower = _split(count, [1, 1])
    return [_arc(rng, upper, 3.4, 4.2, 3.2, 0, 180), _arc(rng, lower, 6.6, 5.8, 3.2, 180, 360)]


def _smiley(rng: Generator, count: int) -> list[Floats]:
    face, mouth, left, right = _split(count, [6, 2, 1, 1])
    return [
        _arc(rng, face, 5, 5, 4.7, 0, 360),
        _arc(rng, mouth, 5, 5, 2.7, 205, 335),
        _cloud(rng, left, 3.4, 6.5, 0.3),
        _cloud(rng, right, 6.6, 6.5, 0.3),
    ]


def _outlier(rng: Generator, count: int) -> list[Floats]:
    left, right = _split(count - 1, [1, 1])
    # Far enough, at any count, that giving it a center of its own lowers the SSE most.
    distance = 2 + 1.8 * count**0.5
    far_point = np.array([[distance, distance]])
    return [_cloud(rng, left, 1, 4, 0.45), _cloud(rng, right, 4, 1.5, 0.45), far_point]


def _unscaled(rng: Generator, count: int) -> list[Floats]:
    """Two age groups, hidden by incomes whose numbers are far larger."""
    return [
        np.column_stack([rng.normal(age, 4, size), rng.uniform(20_000, 80_000, size)])
        for size, age in zip(_split(count, [1, 1]), (28, 60), strict=True)
    ]


_SHAPES: dict[str, Callable[[Generator, int], list[Floats]]] = {
    "stretched": _stretched,
    "uneven": _uneven,
    "rings": _rings,
    "moons": _moons,
    "smiley": _smiley,
    "outlier": _outlier,
    "unscaled": _unscaled,
}
