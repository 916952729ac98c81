"""Whether the points thin out on the way from one cluster to another.

There are two signs of that: a valley in the number of points, and a gap with none. Either may be
an illusion where the points lie along a curve, so neither counts if a bridge of points crosses it.
"""

import math
from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.distances import squared_distances

# A valley or a gap is evident if chance would give it less often than this.
VALLEY_CHANCE = 0.01
GAP_CHANCE = 0.001
# A handful of points can never reach that, so a gap wider than either group is a sign from here.
WIDE_GAP_CHANCE = 0.03
# The share of each cluster that the tube around the line between two centers takes in.
TUBE_SHARE = 0.9
ROUNDING_SLACK = 1e-9
# The line between two centers has length 1, and is searched twice. Each pair is the length of a
# window around each center, and at how many places the line between the windows is cut.
SCALES = ((1 / 4, 7), (1 / 2, 5))
# How many standard deviations a handful of points spans.
HANDFUL_SPAN = 2.5

# On a bridge, points have at least this share of the neighbours that they have at the centers.
BRIDGE_SHARE = 0.5
# A neighbourhood reaches this share of the way between the centers, or holds this many points.
WIDEST_REACH = 0.2
MOST_NEIGHBOURS = 60
# With fewer neighbours than this at a center, the counts say nothing.
FEWEST_NEIGHBOURS = 2
# Neighbours are counted for this share of the points, up to a limit at a center and at the border.
PROBE_SHARE = 1 / 6
MOST_CENTER_PROBES = 60
MOST_BORDER_PROBES = 20
# About this many points are enough to show which way a curve bends.
BEND_SAMPLE = 100


class Border(NamedTuple):
    """What lies between two clusters."""

    # From 0, no sign of a valley, to 1, a valley or a wide gap.
    strength: float
    evident: bool


NO_BORDER = Border(0.0, False)


class _Valley(NamedTuple):
    chance: float
    # From 0 at the first center to 1 at the second.
    place: float


def border_between(points: Floats, first: Ints, second: Ints) -> Border:
    """Judge the border between two clusters, each given by its rows of `points`."""
    offsets = points - points[first].mean(axis=0)
    line = offsets[second].mean(axis=0)
    if not line @ line:
        return NO_BORDER
    along, aside = _projected(offsets, line, first, second)
    start = along[first].mean()
    length = along[second].mean() - start
    if length <= 0:
        return NO_BORDER
    # From here on, the first cluster's mean is at 0 and the second's at 1.
    along = (along - start) / length
    aside = aside / length**2

    in_tube = aside <= _squared_tube_radius(aside[first], aside[second], len(line))
    valley = _deepest_valley(along[in_tube])
    gap = max(along[second].min() - along[first].max(), 0)
    width = _width(along, aside, first, second, len(line))
    gap_chance = _gap_chance(gap, width, min(len(first), len(second)))
    strength = max(
        _surprise(valley.chance, VALLEY_CHANCE),
        _surprise(gap_chance, WIDE_GAP_CHANCE if gap > width else GAP_CHANCE),
    )
    has_valley = valley.chance <= VALLEY_CHANCE
    if strength == 1:
        members = np.concatenate([first, second])
        sideways = _sideways(offsets[members], line) / length
        flattened = np.column_stack([along[members], sideways])
        place = valley.place if has_valley else along[first].max() + gap / 2
        # A ring's bridge shows in a plane, and a sphere's only in space.
        dimensions = (2, 3) if len(line) > 2 else (2,)
        if any(_is_bridged(flattened[:, :count], place) for count in dimensions):
            return NO_BORDER
    return Border(strength, has_valley or gap_chance <= GAP_CHANCE)


def _projected(offsets: Floats, line: Floats, first: Ints, second: Ints) -> tuple[Floats, Floats]:
    """Return each point's distance along the line and, squared, from it; the line is 1 long."""
    along = offsets @ line / (line @ line)
    aside = (np.vecdot(offsets, offsets) / (line @ line) - along**2).clip(min=0)
    # Each point pulls its own center its way, which in many columns would open a valley anywhere.
    along[first] += aside[first] / (len(first) - 1)
    along[second] -= aside[second] / (len(second) - 1)
    return along, aside


def _squared_tube_radius(first_aside: Floats, second_aside: Floats, columns: int) -> float:
    """How far from the line points are counted.

    Other clusters' points count too, or the corners of k-means' regions would look like valleys.
    """
    squared_radius = max(
        np.quantile(first_aside, TUBE_SHARE), np.quantile(second_aside, TUBE_SHARE)
    )
    room_for_a_bend = 1 + 1 / max(columns - 1, 1)
    return float(squared_radius * room_for_a_bend + ROUNDING_SLACK)


def _deepest_valley(places: Floats) -> _Valley:
    """Find the stretch between 0 and 1 that is least likely to be as dense as the thinner end."""
    from scipy.special import bdtr

    places = np.sort(places)
    valleys = []
    for window, cuts in SCALES:
        centers = np.array([0, 1])
        at_thinner_end = _count_between(places, centers - window / 2, centers + window / 2).min()
        edges = np.linspace(window / 2, 1 - window / 2, cuts)
        # Every stretch that spans two cuts or more.
        first_cuts, last_cuts = np.triu_indices(cuts, 2)
        starts = edges[first_cuts]
        stops = edges[last_cuts]
        inside = _count_between(places, starts, stops)
        lengths = stops - starts
        # A binomial test: were both as dense, how likely is it that so few fall in the stretch?
        chances = bdtr(inside, inside + at_thinner_end, lengths / (lengths + window))
        best = chances.argmin()
        valleys.append(_Valley(float(chances[best]), float(starts[best] + lengths[best] / 2)))
    return min(valleys)


def _count_between(sorted_places: Floats, starts: Floats, stops: Floats) -> Ints:
    return sorted_places.searchsorted(stops) - sorted_places.searchsorted(starts)


def _width(along: Floats, aside: Floats, first: Ints, second: Ints, columns: int) -> float:
    """How far the wider of two clusters extends along the line."""
    extent = max(np.ptp(along[first]), np.ptp(along[second]))
    # The ends of a few points are a matter of luck, so their spread in every column has a say.
    variance = max(
        (aside[rows].mean() + along[rows].var()) * len(rows) / (len(rows) - 1)
        for rows in (first, second)
    )
    return float(extent + HANDFUL_SPAN * math.sqrt(variance / columns)) / 2


def _gap_chance(gap: float, width: float, count: int) -> float:
    """How often two groups of `count` evenly spread points would all miss the gap between them."""
    return float((2 * width / (2 * width + gap)) ** (2 * count - 2))


def _surprise(chance: float, enough: float) -> float:
    """From 0 for a certainty to 1 for a chance of `enough` or less, by orders of magnitude."""
    return math.log(max(chance, enough)) / math.log(enough)


def _sideways(offsets: Floats, line: Floats) -> Floats:
    """Return the offsets in the two directions in which they stray most from the line."""
    length = np.linalg.norm(line)
    direction = line / length
    strays = offsets - np.outer(offsets @ direction, direction)
    sample = strays[:: len(strays) // BEND_SAMPLE + 1]
    main_directions = np.linalg.svd(sample, full_matrices=False).Vh[:2]
    return np.asarray(strays @ main_directions.T / length)


def _is_bridged(points: Floats, place: float) -> bool:
    """Whether points at `place` in the first column have nearly as many neighbours as at 0 and 1.

    Counting along a straight line finds few points where a ring runs along it and many where the
    ring turns across it. But each point on the ring has as many neighbours as the next.
    """
    probes = math.ceil(PROBE_SHARE * len(points))
    central = [_nearest_to(center, points, min(probes, MOST_CENTER_PROBES)) for center in (0, 1)]
    at_centers = squared_distances(np.concatenate(central), points)
    squared_reach = min(WIDEST_REACH**2, _squared_reach(at_centers))
    # A point is not its own neighbour.
    usual = (at_centers <= squared_reach).sum(axis=1).mean() - 1
    if usual < FEWEST_NEIGHBOURS:
        return False

    nearby = _nearest_to(place, points, min(probes, MOST_BORDER_PROBES))
    on_border = nearby.copy()
    on_border[:, 0] = place
    found = (squared_distances(on_border, points) <= squared_reach).sum(axis=1)
    finds_itself = (nearby[:, 0] - place) ** 2 <= squared_reach
    found[finds_itself] -= 1
    return bool(found.mean() >= BRIDGE_SHARE * usual)


def _nearest_to(place: float, points: Floats, count: int) -> Floats:
    """Return the `count` points whose first column is nearest to `place`."""
    return points[np.argsort(abs(points[:, 0] - place))[:count]]


def _squared_reach(distances: Floats) -> float:
    """The usual squared distance, over the rows, that takes in `MOST_NEIGHBOURS` points."""
    if distances.shape[1] <= MOST_NEIGHBOURS:
        return math.inf
    return float(np.median(np.partition(distances, MOST_NEIGHBOURS)[:, MOST_NEIGHBOURS]))
