"""Whether a silhouette is better than points without clusters would get."""

from dataclasses import replace

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.clustering.run import best_run
from kmeans_anim.clustering.scaled_data import ScaledData
from kmeans_anim.clustering.silhouette import mean_silhouettes
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.options import Settings

REFERENCES = 20
REFERENCE_STARTS = 4
# Smaller references score a little higher and vary more, so capping them errs towards "unclear".
MOST_POINTS = 300
FEWEST_PER_CLUSTER = 10
# Wide, because the silhouette under test is the best of many k.
STANDARD_DEVIATIONS = 3.5
# With many points any shape but a box is a significant difference; this much is one that shows.
LEAST_LEAD = 0.05


def beats_uniform(points: Floats, silhouette: float, settings: Settings) -> bool:
    """Compare with uniform points of the same proportions, split into as many clusters.

    No fixed threshold would do: a long uniform strip scores 0.62, above many real clusterings.
    """
    rng = np.random.default_rng(settings.seed)
    count = min(len(points), max(MOST_POINTS, FEWEST_PER_CLUSTER * settings.k))
    sides = _proportions(points)
    settings = replace(
        settings, init="k-means++", restarts=REFERENCE_STARTS, target_sse=None, tol=None
    )
    scores = []
    for _ in range(REFERENCES):
        uniform = rng.random((count, 2)) * sides
        run = best_run(ScaledData(Dataset(uniform), standardize=False), settings)
        scores.append(mean_silhouettes(uniform, [run.labels]).means[0] or 0.0)
    lead = silhouette - np.mean(scores)
    return bool(lead > max(STANDARD_DEVIATIONS * np.std(scores, ddof=1), LEAST_LEAD))


def _proportions(points: Floats) -> Floats:
    """Return the spreads along the principal axes, as shares of the larger."""
    variances = np.linalg.eigvalsh(np.cov(points - points[0], rowvar=False)).clip(min=0)
    shares: Floats = np.sqrt(variances / variances.max())
    return shares
