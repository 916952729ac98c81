"""SSE and silhouette for each k, and the k to trust. docs/choosing-k.md gives the reasons."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from kmeans_anim.clustering.distances import nearest_squared_distances
from kmeans_anim.clustering.fit import Fit, Progress, best_run
from kmeans_anim.clustering.scaled_data import ScaledData
from kmeans_anim.clustering.silhouette import mean_silhouettes
from kmeans_anim.clustering.step import labels_of
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError, whole_number
from kmeans_anim.features.elbow.valleys import Separation, Valleys
from kmeans_anim.limits import MAX_K
from kmeans_anim.options import DEFAULT_MAX_K, Settings

# Unasked, the search goes this far past the most promising k, but never past the limit.
OVERSHOOT = 3
SEARCH_LIMIT = 100
# One quick start at each of these shows whether many small clusters lie ahead.
LOOK_AHEAD = (14, 20, 28, 40, 56, 80, 112)
# An outlier is this many times as far from the nearest cluster as any point in a cluster is.
OUTLIER_REACH = 1.5


@dataclass(frozen=True, eq=False, repr=False)
class Scan:
    """The best run for each k from 1. `runs`, `k`, `sse` and `silhouette` are parallel."""

    data: Dataset
    # As asked for; each run has its own k and seed.
    settings: Settings
    max_k: int | None
    runs: tuple[Fit, ...]
    silhouette: list[float | None]
    # Whether the silhouettes come from a sample of the points.
    sampled: bool
    separations: tuple[Separation, ...]
    # With no clear clusters, it is `peak_k`.
    suggested_k: int
    # Whether valleys part that k's clusters.
    clear: bool
    # Whether clusters were still being split off when a limit stopped the search.
    limited: bool
    # The points, from 0, that lie alone and far from every cluster.
    outliers: list[int]

    @property
    def k(self) -> list[int]:
        return [run.k for run in self.runs]

    @property
    def sse(self) -> list[float]:
        return [run.sse for run in self.runs]

    @property
    def peak_k(self) -> int:
        """The k with the best silhouette; 1 if none has one."""
        return _peak(self.silhouette, self.k)

    def __repr__(self) -> str:
        return f"Elbow(max_k={len(self.runs)}, suggested_k={self.suggested_k}, clear={self.clear})"


def scan(
    data: Dataset, settings: Settings, max_k: int | None, progress: Progress | None = None
) -> Scan:
    """Cluster for each k up to `max_k`, or as far as it pays; `progress` follows each."""
    max_k = None if max_k is None else whole_number("--max-k", max_k, 2, MAX_K)
    if settings.centers or settings.start_labels:
        option = "--centers" if settings.centers else "--start-labels"
        raise InputError(f"{option} fixes k, which elbow varies; leave it out.")
    space = ScaledData(data, settings.standardize)
    limit = space.most_clusters(max_k or SEARCH_LIMIT)
    valleys = Valleys(space.points)
    tried = dict(_look_ahead(valleys, settings.seed))
    runs: list[Fit] = []
    while len(runs) < min(limit, max_k or max(DEFAULT_MAX_K, _promising(tried) + OVERSHOOT)):
        k = len(runs) + 1
        # Every start gives the same single cluster.
        restarts = settings.restarts if k > 1 else 1
        runs.append(best_run(space, replace(settings, k=k, restarts=restarts)))
        tried[k] = valleys.separation(runs[-1].steps[-1].scaled_centers)
        if progress is not None:
            progress()

    # Unlike run.labels, this leaves no copy of n labels behind for every k.
    labellings = (labels_of(run.steps[-1]) for run in runs)
    silhouettes = mean_silhouettes(space.points, labellings, settings.seed)
    trusted = trusted_k([tried[run.k] for run in runs], silhouettes.means)
    suggested = trusted or _peak(silhouettes.means, range(1, len(runs) + 1))
    clusters = tried[trusted].clusters if trusted else 1
    # The last run with these clusters has set the most points aside; but outliers are few.
    most_k = clusters + len(data) // 6
    alike = [run for run in runs[:most_k] if tried[run.k].clusters == clusters]
    outliers = _outliers(space, alike[-1], tried[alike[-1].k]) if alike else []
    runs[suggested - 1] = chosen = _plainest(space, runs[suggested - 1])
    # Its clusters may have other numbers now.
    tried[suggested] = valleys.separation(chosen.steps[-1].scaled_centers)
    return Scan(
        data,
        settings,
        max_k,
        tuple(runs),
        silhouettes.means,
        silhouettes.sampled,
        tuple(tried[run.k] for run in runs),
        suggested,
        clear=trusted is not None,
        limited=len(runs) <= _promising(tried) and space.most_clusters(len(runs) + 1) > len(runs),
        outliers=outliers,
    )


def trusted_k(separations: Sequence[Separation], silhouettes: Sequence[float | None]) -> int | None:
    """The k with the most clusters that valleys part; of equals, the least. None if there is none.

    Every valley must be evident, except where the silhouette peaks: there two in five will do.
    """
    by_k = dict(enumerate(separations, 1))
    peak = _peak(silhouettes, [k for k in by_k if by_k[k].clusters > 1])
    passed = [k for k, each in by_k.items() if each.complete or (k == peak and each.likely)]
    return max(passed, key=lambda k: by_k[k].clusters, default=None)


def _peak(silhouettes: Sequence[float | None], ks: Sequence[int]) -> int:
    scores = {k: score for k in ks if (score := silhouettes[k - 1]) is not None}
    return max(scores, key=scores.__getitem__, default=1)


def _look_ahead(valleys: Valleys, seed: int) -> Iterator[tuple[int, Separation]]:
    space = ScaledData(Dataset(valleys.sample), standardize=False)
    most = min(len(space.points) // 3, space.most_clusters(LOOK_AHEAD[-1]))
    for k in takewhile(lambda k: k <= most, LOOK_AHEAD):
        yield k, valleys.separation(best_run(space, Settings(k, max_iter=5, seed=seed)).centers)


def _promising(tried: dict[int, Separation]) -> int:
    """The k at which most clusters stand apart, among those at which half of them do."""
    parted = {k: tried[k].parted for k in sorted(tried) if tried[k].parted >= k / 2}
    return max(parted, key=parted.__getitem__, default=0)


def _outliers(space: ScaledData, run: Fit, separation: Separation) -> list[int]:
    if not 0 < len(separation.lone) < run.k:
        return []
    labels, centers = labels_of(run.steps[-1]), run.steps[-1].scaled_centers
    real = np.delete(np.arange(run.k), separation.lone)
    aside = np.isin(labels, separation.lone)
    distances = np.sqrt(nearest_squared_distances(space.points, centers[real]))
    # A few points say little of how far their cluster reaches.
    margin = OUTLIER_REACH + 20 * len(real) / np.count_nonzero(~aside)
    return list(np.flatnonzero(aside & (distances > margin * distances[~aside].max())).tolist())


def _plainest(space: ScaledData, run: Fit) -> Fit:
    """The first start alone, if it is as good: a plain `run` then numbers the clusters alike."""
    if len(run.restart_sses) > 1 and math.isclose(run.restart_sses[0], run.sse, rel_tol=1e-12):
        return best_run(space, replace(run.asked, restarts=1))
    return run
