"""`ka.elbow`."""

from kmeans_anim.data.dataset import Points, as_dataset
from kmeans_anim.features.elbow.elbow import Elbow
from kmeans_anim.options import DEFAULT_ELBOW_RESTARTS, Settings


def elbow(
    points: Points,
    max_k: int | None = None,
    *,
    steps: int = Settings.max_iter,
    init: str = Settings.init,
    seed: int = Settings.seed,
    tol: float | None = None,
    target_sse: float | None = None,
    restarts: int = DEFAULT_ELBOW_RESTARTS,
    standardize: bool = Settings.standardize,
) -> Elbow:
    """Cluster the points with each k in turn, and suggest one.

    Parameters
    ----------
    max_k
        The largest k to try. Without it, 10, or more while clusters still split off.
    restarts
        How many starts each k gets.
    points, steps, init, seed, tol, target_sse, standardize
        As in `fit`.

    Returns
    -------
    Elbow
        With the lists `k`, `sse`, `silhouette` and `runs`; `suggested_k`; and `clear`, which is
        False if the points fall into no clear clusters.

    Examples
    --------
    >>> result = ka.elbow(ka.generate("blobs", blobs=3), max_k=6)
    >>> result.suggested_k, result.clear
    (3, True)
    """
    settings = Settings.of(
        steps=steps,
        init=init,
        seed=seed,
        tol=tol,
        target_sse=target_sse,
        restarts=restarts,
        standardize=standardize,
    )
    return Elbow.fitted(as_dataset(points), settings, max_k)
