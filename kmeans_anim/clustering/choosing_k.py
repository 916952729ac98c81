"""SSE and silhouette for each k, and the k that they suggest."""

from dataclasses import dataclass, replace

from kmeans_anim.clustering.reference import beats_uniform
from kmeans_anim.clustering.run import Fit, Progress, best_run
from kmeans_anim.clustering.scaled_data import ScaledData
from kmeans_anim.clustering.silhouette import mean_silhouettes
from kmeans_anim.clustering.step import labels_of
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError, whole_number
from kmeans_anim.limits import MAX_K
from kmeans_anim.options import Settings


@dataclass(frozen=True, eq=False, repr=False)
class Scan:
    """The best run for each k from 1. `runs`, `k`, `sse` and `silhouette` are parallel."""

    data: Dataset
    # As asked for; each run has its own k and seed.
    settings: Settings
    runs: tuple[Fit, ...]
    silhouette: list[float | None]
    # Whether the silhouettes come from a sample of the points.
    sampled: bool
    # The k with the best silhouette; 1 if none has one.
    suggested_k: int
    # Whether that silhouette is clearly better than points without clusters would get.
    clear: bool

    @property
    def k(self) -> list[int]:
        return [run.k for run in self.runs]

    @property
    def sse(self) -> list[float]:
        return [run.sse for run in self.runs]

    def __repr__(self) -> str:
        return f"Elbow(max_k={len(self.runs)}, suggested_k={self.suggested_k}, clear={self.clear})"


def scan(data: Dataset, settings: Settings, max_k: int, progress: Progress | None = None) -> Scan:
    """Cluster for each k up to `max_k`, or up to the distinct points; `progress` follows each."""
    max_k = whole_number("--max-k", max_k, 2, MAX_K)
    if settings.centers is not None:
        raise InputError("--centers fixes k, which elbow varies; leave it out.")
    space = ScaledData(data, settings.standardize)
    runs = []
    for k in range(1, space.most_clusters(max_k) + 1):
        # Every start gives the same single cluster.
        restarts = settings.restarts if k > 1 else 1
        runs.append(best_run(space, replace(settings, k=k, restarts=restarts)))
        if progress is not None:
            progress()

    # Unlike run.labels, this leaves no copy of n labels behind for every k.
    labellings = (labels_of(run.steps[-1]) for run in runs)
    silhouettes = mean_silhouettes(space.points, labellings, settings.seed)
    scores = {k: mean for k, mean in enumerate(silhouettes.means, 1) if mean is not None}
    suggested = max(scores, key=scores.__getitem__, default=1)
    clear = bool(scores) and beats_uniform(
        space.points, scores[suggested], replace(settings, k=suggested)
    )
    return Scan(
        data, settings, tuple(runs), silhouettes.means, silhouettes.sampled, suggested, clear
    )
