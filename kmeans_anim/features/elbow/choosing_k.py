"""How far to search, and which k to trust. docs/choosing-k.md gives the reasons."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kmeans_anim.clustering.distances import nearest_squared_distances
from kmeans_anim.clustering.recorded_run import RecordedRun, best_run
from kmeans_anim.clustering.scaled_data import ScaledData
from kmeans_anim.clustering.silhouette import Silhouettes, mean_silhouettes
from kmeans_anim.clustering.step import labels_of
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.features.elbow.valleys import Separation, Valleys
from kmeans_anim.options import DEFAULT_MAX_K, Settings
from kmeans_anim.progress import track

# Unasked, the search goes this far past the most promising k, but never past the limit.
OVERSHOOT = 3
SEARCH_LIMIT = 100
# One short start at each of these shows whether many small clusters lie ahead.
LOOK_AHEAD = (14, 20, 28, 40, 56, 80, 112)
LOOK_AHEAD_ITERATIONS = 5
FEWEST_POINTS_PER_CLUSTER = 3
# A silhouette below this is weak. It must then reach this share of that of any larger k.
WEAK_SILHOUETTE = 0.5
LEAST_SHARE_OF_FINER = 0.8
# An outlier is this many times as far from the nearest cluster as any point in a cluster is.
OUTLIER_REACH = 1.5
# A few points say little of how far their cluster reaches: this, over its size, is added.
SMALL_CLUSTER_REACH = 20
# At most one point in this many is an outlier.
POINTS_PER_OUTLIER = 6


class Choice(NamedTuple):
    """The k to suggest, and the grounds for it."""

    # With no clear clusters, it is `peak_k`.
    k: int
    # Whether valleys part that k's clusters.
    clear: bool
    separation: Separation
    # The k with the best silhouette; 1 if none has one.
    peak_k: int
    peak_separation: Separation
    # The largest k that was tried, and whether clusters were still being split off there.
    last_k: int
    limited: bool
    # The points, from 0, that lie alone and far from every cluster.
    outliers: list[int]


def choose_k(
    data: Dataset, settings: Settings, max_k: int | None
) -> tuple[list[RecordedRun], Silhouettes, Choice]:
    """Cluster for each k up to `max_k`, or as far as it pays; score the runs, and choose one."""
    scaled = ScaledData(data, settings.standardize)
    valleys = Valleys(scaled.points)
    runs, separations = _try_each_k(scaled, valleys, settings, max_k)
    last_k = len(runs)
    ks = range(1, last_k + 1)

    # Unlike run.labels, this leaves no copy of n labels behind for every k.
    labellings = (labels_of(run.steps[-1]) for run in runs)
    silhouettes = mean_silhouettes(scaled.points, labellings, settings.seed)
    peak_k = _best_scored(silhouettes.means, ks)
    trusted = trusted_k([separations[k] for k in ks], silhouettes.means)
    clusters = separations[trusted].clusters if trusted else 1
    outliers = _find_outliers(scaled, runs, separations, clusters)

    k = trusted or peak_k
    runs[k - 1] = _plainest(scaled, runs[k - 1])
    # Its clusters may have other numbers now.
    separations[k] = valleys.separation(runs[k - 1].steps[-1].scaled_centers)
    could_go_on = scaled.most_clusters(last_k + 1) > last_k
    choice = Choice(
        k=k,
        clear=trusted is not None,
        separation=separations[k],
        peak_k=peak_k,
        peak_separation=separations[peak_k],
        last_k=last_k,
        limited=could_go_on and _promising_k(separations) >= last_k,
        outliers=outliers,
    )
    return runs, silhouettes, choice


def _try_each_k(
    scaled: ScaledData, valleys: Valleys, settings: Settings, max_k: int | None
) -> tuple[list[RecordedRun], dict[int, Separation]]:
    """Return the best run for each k from 1, and the separation at every k that was looked at."""
    limit = scaled.most_clusters(max_k or SEARCH_LIMIT)
    separations = _look_ahead(valleys, settings.seed)
    runs = []
    with track("Trying each k", max_k) as advance:
        for k in range(1, limit + 1):
            # Every start gives the same single cluster.
            restarts = settings.restarts if k > 1 else 1
            run = best_run(scaled, replace(settings, k=k, restarts=restarts))
            runs.append(run)
            separations[k] = valleys.separation(run.steps[-1].scaled_centers)
            advance()
            far_enough = max_k or max(DEFAULT_MAX_K, _promising_k(separations) + OVERSHOOT)
            if k >= far_enough:
                break
    return runs, separations


def _look_ahead(valleys: Valleys, seed: int) -> dict[int, Separation]:
    scaled = ScaledData(Dataset(valleys.sample), standardize=False)
    most = scaled.most_clusters(max(LOOK_AHEAD))
    most = min(most, len(scaled.points) // FEWEST_POINTS_PER_CLUSTER)
    separations = {}
    for k in LOOK_AHEAD:
        if k <= most:
            run = best_run(scaled, Settings(k, max_iter=LOOK_AHEAD_ITERATIONS, seed=seed))
            separations[k] = valleys.separation(run.centers)
    return separations


def _promising_k(separations: Mapping[int, Separation]) -> int:
    """The k at which most clusters stand apart, among those at which half of them do; else 0."""
    candidates = [k for k in sorted(separations) if separations[k].parted >= k / 2]
    return max(candidates, key=lambda k: separations[k].parted, default=0)


def trusted_k(separations: Sequence[Separation], silhouettes: Sequence[float | None]) -> int | None:
    """The k with the most clusters that valleys part; of equals, the least. None if there is none.

    Every valley must be evident, except where the silhouette peaks: there two in five will do.
    """
    by_k = dict(enumerate(separations, 1))
    peak = _best_scored(silhouettes, [k for k in by_k if by_k[k].clusters > 1])
    passed = {k for k in by_k if by_k[k].complete and not _is_too_coarse(k, silhouettes)}
    if by_k[peak].likely:
        passed.add(peak)
    return max(sorted(passed), key=lambda k: by_k[k].clusters, default=None)


def _is_too_coarse(k: int, silhouettes: Sequence[float | None]) -> bool:
    """Whether this k fits weakly, and smaller pieces fit far better.

    Then its groups are no clusters but parts of a hollow shape, whose middle passes for a valley.
    """
    score = silhouettes[k - 1]
    if score is None or score >= WEAK_SILHOUETTE:
        return False
    finer = [each for each in silhouettes[k:] if each is not None]
    return score < LEAST_SHARE_OF_FINER * max(finer, default=score)


def _best_scored(silhouettes: Sequence[float | None], ks: Iterable[int]) -> int:
    """The one of `ks` with the highest silhouette; 1 if none has one."""
    scores = {k: score for k, score in enumerate(silhouettes, 1) if score is not None}
    return max((k for k in ks if k in scores), key=lambda k: scores[k], default=1)


def _find_outliers(
    scaled: ScaledData,
    runs: Sequence[RecordedRun],
    separations: Mapping[int, Separation],
    clusters: int,
) -> list[int]:
    """The points that take centers of their own, far from every one of so many real clusters."""
    most_k = clusters + len(scaled.points) // POINTS_PER_OUTLIER
    alike = [run for run in runs[:most_k] if separations[run.k].clusters == clusters]
    if not alike:
        return []
    # The last run with these clusters has set the most points aside.
    run = alike[-1]
    lone = separations[run.k].lone
    if len(lone) == 0:
        return []
    real_centers = np.delete(run.steps[-1].scaled_centers, lone, axis=0)
    distances = np.sqrt(nearest_squared_distances(scaled.points, real_centers))
    is_aside = np.isin(run.labels, lone)
    mean_size = np.count_nonzero(~is_aside) / clusters
    reach = distances[~is_aside].max() * (OUTLIER_REACH + SMALL_CLUSTER_REACH / mean_size)
    return [int(row) for row in np.flatnonzero(is_aside & (distances > reach))]


def _plainest(scaled: ScaledData, run: RecordedRun) -> RecordedRun:
    """The first start alone, if it is as good: a plain `run` then numbers the clusters alike."""
    first_is_as_good = math.isclose(run.restart_sses[0], run.sse, rel_tol=1e-12)
    if len(run.restart_sses) > 1 and first_is_as_good:
        return best_run(scaled, replace(run.asked, restarts=1))
    return run
