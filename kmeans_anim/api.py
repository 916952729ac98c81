"""The core's public functions. Each one's keywords are its command's options.

Defaults and checks stand in `options.py`. Bad input raises ValueError, with the fix.
"""

from collections.abc import Generator, Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from kmeans_anim.clustering.recorded_run import iterate
from kmeans_anim.clustering.step import Step
from kmeans_anim.data.dataset import Dataset, Points, as_dataset
from kmeans_anim.errors import InputError
from kmeans_anim.features.profile.results import ProfiledComparison, ProfiledRun
from kmeans_anim.movie import Movie
from kmeans_anim.options import DEFAULT_POINTS, AnyColour, Look, Settings
from kmeans_anim.results.act import Act
from kmeans_anim.results.canvas import Canvas
from kmeans_anim.results.comparison import combinations
from kmeans_anim.results.subject import Subject
from kmeans_anim.table.built_in import built_in_data


def generate(
    dataset: str | None = None,
    points: int = DEFAULT_POINTS,
    seed: int = 0,
    *,
    blobs: int | None = None,
    columns: str | Sequence[str | int] | None = None,
    x: str | int | None = None,
    y: str | int | None = None,
    names: str | int | None = None,
    truth: str | int | None = None,
) -> Dataset:
    """Make points in a named shape, or read a built-in table.

    Parameters
    ----------
    dataset
        A shape: "uniform" (the usual one), "blobs", "stretched", "uneven", "rings", "moons",
        "smiley", "outlier", "unscaled", "eight" or "twenty". Or a table: "iris" or "penguins".
    points
        How many points a shape has.
    seed
        The same seed gives the same points.
    blobs
        How many blobs "blobs" has; 5 unless given.
    columns, x, y, names, truth
        For a table, as in `read_table`. Its species are its classes unless `truth` names others.

    Returns
    -------
    Dataset
        The points, with their known classes if they have any.

    Examples
    --------
    >>> ka.generate("moons", points=200).shape
    (200, 2)
    >>> ka.generate("iris", columns="all").shape
    (150, 4)
    """
    reading = {"columns": columns, "x": x, "y": y, "names": names, "truth": truth}
    return built_in_data(dataset, points, seed, blobs, reading)


def fit(
    points: Points,
    k: int | None = None,
    *,
    steps: int = Settings.max_iter,
    init: str = Settings.init,
    centers: str | ArrayLike | None = None,
    start_labels: str | Iterable[object] | None = None,
    seed: int = Settings.seed,
    tol: float | None = None,
    target_sse: float | None = None,
    restarts: int = Settings.restarts,
    standardize: bool = Settings.standardize,
) -> ProfiledRun:
    """Cluster the points, and keep every step.

    Parameters
    ----------
    points
        An (n, d) array, a data frame, a `Dataset`, a list of rows, or numbers for one column.
    k
        The number of clusters: 5, or as many as `centers` or `start_labels` give.
    steps
        The most iterations. The run ends sooner when no point switches cluster.
    init
        How to start: "k-means++", "random", "box", "farthest" or "partition".
    centers
        Starting centers in the data's units, in place of `init`. A data frame's columns are
        matched by name.
    start_labels
        Each point's starting group, in place of `init`.
    seed
        The same seed gives the same start.
    tol
        Also stop when no center moves this far.
    target_sse
        Also stop when the sum of squared distances (SSE) falls below this.
    restarts
        Try this many starts, and keep the one that ends with the lowest SSE.
    standardize
        Cluster on z-scores. Centers are still given and reported in the data's units.

    Returns
    -------
    Run
        With `labels`, `centers`, `sse`, `sizes`, `iterations`, `steps`, `profile` and `predict`.

    Examples
    --------
    >>> run = ka.fit([2, 4, 10, 12], centers=[2, 4])
    >>> run.labels.tolist(), run.centers.tolist(), run.sse
    ([0, 0, 1, 1], [[3.0], [11.0]], 4.0)
    """
    data = as_dataset(points)
    settings = Settings.of(
        k,
        steps=steps,
        init=init,
        centers=_in_column_order(centers, data),
        start_labels=start_labels,
        seed=seed,
        tol=tol,
        target_sse=target_sse,
        restarts=restarts,
        standardize=standardize,
    )
    return ProfiledRun.fitted(data, settings)


def steps(
    points: Points,
    k: int | None = None,
    *,
    steps: int = Settings.max_iter,
    init: str = Settings.init,
    centers: str | ArrayLike | None = None,
    start_labels: str | Iterable[object] | None = None,
    seed: int = Settings.seed,
    tol: float | None = None,
    target_sse: float | None = None,
    restarts: int = Settings.restarts,
    standardize: bool = Settings.standardize,
) -> Generator[Step, None, None]:
    """Run k-means one step at a time, working each step out only when it is asked for.

    Parameters
    ----------
    points, k, steps, init, centers, start_labels, seed, tol, target_sse, restarts, standardize
        As in `fit`.

    Returns
    -------
    Generator of Step
        Each has a `phase` ("seed", "assign" or "update"), `centers`, `labels` and `sse`.

    Examples
    --------
    >>> [step.phase for step in ka.steps([1, 3, 10, 12], centers=[1, 10])]
    ['seed', 'assign', 'update', 'assign']
    """
    data = as_dataset(points)
    settings = Settings.of(
        k,
        steps=steps,
        init=init,
        centers=_in_column_order(centers, data),
        start_labels=start_labels,
        seed=seed,
        tol=tol,
        target_sse=target_sse,
        restarts=restarts,
        standardize=standardize,
    )
    return iterate(data, settings)


def compare(
    points: Points,
    k: int | Iterable[int] | None = None,
    *,
    steps: int = Settings.max_iter,
    init: str | Iterable[str] | None = None,
    centers: str | ArrayLike | Sequence[str | ArrayLike] | None = None,
    start_labels: str | Iterable[object] | None = None,
    seed: int | Iterable[int] = Settings.seed,
    tol: float | None = None,
    target_sse: float | None = None,
    restarts: int = Settings.restarts,
    standardize: bool | Iterable[bool] = Settings.standardize,
) -> ProfiledComparison:
    """Cluster the same points in up to six ways, to show side by side.

    Parameters
    ----------
    k, init, centers, seed, standardize
        As in `fit`, but each may be a list. There is a run for every combination. With no list,
        a random start (or the one given) is compared with k-means++.
    points, steps, start_labels, tol, target_sse, restarts
        As in `fit`.

    Returns
    -------
    Comparison
        A sequence of runs. Its `best` holds those with the lowest SSE, where SSE can decide.

    Examples
    --------
    >>> [run.k for run in ka.compare(ka.generate("blobs"), k=[3, 5, 8])]
    [3, 5, 8]
    """
    data = as_dataset(points)
    panels = combinations(
        k,
        steps=steps,
        init=init,
        centers=_in_column_order(centers, data),
        start_labels=start_labels,
        seed=seed,
        tol=tol,
        target_sse=target_sse,
        restarts=restarts,
        standardize=standardize,
    )
    return ProfiledComparison(tuple(ProfiledRun.fitted(data, settings) for settings in panels))


def canvas(
    points: Points | None = None,
    k: int | None = None,
    *,
    click: bool = False,
    steps: int = Settings.max_iter,
    init: str = Settings.init,
    centers: str | ArrayLike | None = None,
    start_labels: str | Iterable[object] | None = None,
    seed: int = Settings.seed,
    tol: float | None = None,
    target_sse: float | None = None,
    restarts: int = Settings.restarts,
    standardize: bool = Settings.standardize,
) -> Canvas:
    """Prepare a run that is finished by hand, in the window or in a notebook's widget.

    Parameters
    ----------
    points
        In one or two columns; the class then clicks to place the centers. With none, the class
        draws the points.
    click
        Whether the class also places the centers among points that it has drawn.
    k, steps, init, centers, start_labels, seed, tol, target_sse, restarts, standardize
        As in `fit`.

    Returns
    -------
    Canvas
        To give to `animate`.

    Examples
    --------
    >>> movie = ka.animate(ka.canvas(k=3))
    >>> movie.show()  # doctest: +SKIP
    """
    data = Dataset(np.empty((0, 2))) if points is None else as_dataset(points)
    settings = Settings.of(
        k,
        steps=steps,
        init=init,
        centers=_in_column_order(centers, data),
        start_labels=start_labels,
        seed=seed,
        tol=tol,
        target_sse=target_sse,
        restarts=restarts,
        standardize=standardize,
    )
    return Canvas(data, settings, ProfiledRun.fitted, click)


def animate(
    result: Subject,
    *,
    size: str | tuple[int, int] | None = None,
    fps: int = Look.fps,
    pause: float = Look.pause,
    theme: str = Look.theme,
    colors: str | Iterable[AnyColour] = Look.colors,
    background: AnyColour | None = Look.background,
    lang: str = Look.lang,
    title: str = Look.title,
    show: str | Iterable[str] = Look.show,
    hide: str | Iterable[str] = Look.hide,
    loop: bool = Look.loop,
    pages: str = Look.pages,
    storyboard: bool = Look.storyboard,
    ask: bool = Look.ask,
    truth: bool = Look.truth,
    explain: bool = Look.explain,
    profile: bool = Look.profile,
    x: str | int | None = None,
    y: str | int | None = None,
) -> Movie:
    """Make a movie of a result, to show or to save.

    Parameters
    ----------
    result
        What `fit`, `compare`, `elbow`, `photo`, `replay` or `canvas` returned.
    size
        In pixels, as "800x600" or (800, 600). The usual one is 1280 × 720, or 1920 × 1080 for
        PowerPoint and HTML.
    fps
        Frames a second in a saved animation.
    pause
        Seconds for each iteration.
    theme
        "light", "dark", or "print" for black and white.
    colors
        The clusters' colours, as matplotlib spells them: "navy,#e69f00" or a list. Further
        clusters take the theme's own.
    background
        The picture's background. "none" is transparent, in PNG, SVG and PDF.
    lang
        The picture's language: "en", "ru" or "zh".
    title
        A line above the picture.
    show, hide
        Layers to add or to leave out, such as "lines" or "chart,captions"; or "all".
    loop
        Whether a GIF repeats.
    pages
        Which steps get a slide or a page: "all", "key" or "last".
    storyboard
        Put those steps on one page.
    ask
        Stop on a question for the class before the early steps.
    truth
        Show the known classes beside the clusters.
    explain
        Name the points, and work each distance out; for up to 40 points.
    profile
        End on the silhouettes, and on what each cluster is like.
    x, y
        Of more than two columns, the two to look at, by name or by position from 1. Without
        them, the first two principal components.

    Returns
    -------
    Movie
        With `save`, `show` and `plot`.

    Examples
    --------
    >>> run = ka.fit(ka.generate("blobs"), k=5)
    >>> [path.name for path in ka.animate(run, theme="dark").save("result.png")]
    ['result.png']
    """
    if not isinstance(result, Subject):
        raise InputError("animate takes a result; write ka.animate(ka.fit(points, k=5)).")
    if x is None and y is None and result.dataset is not None:
        x, y = result.dataset.named_view
    look = Look.of(
        size=size,
        fps=fps,
        pause=pause,
        theme=theme,
        colors=colors,
        background=background,
        lang=lang,
        title=title,
        show=show,
        hide=hide,
        loop=loop,
        pages=pages,
        storyboard=storyboard,
        ask=ask,
        truth=truth,
        explain=explain,
        profile=profile,
        x=x,
        y=y,
    )
    return Movie([Act(result, look)])


def _in_column_order(centers: object, data: Dataset) -> object:
    """Centers in a data frame go by their columns' names."""
    if hasattr(centers, "columns"):
        return data.matching(centers, "--centers")
    return centers
