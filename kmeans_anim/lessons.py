"""Ready-made lessons: each is the options of an ordinary command, with a title and a takeaway."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from kmeans_anim import api
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.data.generators import CLASS_COLUMN
from kmeans_anim.errors import one_of
from kmeans_anim.movie import Movie
from kmeans_anim.options import AnyColour, Look, Settings, with_both_scales
from kmeans_anim.results.act import Act
from kmeans_anim.results.command_line import CommandLine
from kmeans_anim.results.result import Result
from kmeans_anim.story.words import Words, words_in

LESSONS = {
    "by-hand": CommandLine("run", {"dataset": "eight", "centers": "2,1;3,3", "explain": True}),
    "local-minimum": CommandLine(
        "compare", {"dataset": "blobs", "k": 5, "init": ["random", "k-means++"]}
    ),
    "empty-cluster": CommandLine(
        "compare", {"dataset": "blobs", "k": 5, "init": ["box", "k-means++"], "seed": 19}
    ),
    "outlier": CommandLine(
        "compare", {"dataset": "outlier", "points": 31, "k": [2, 3], "init": "farthest"}
    ),
    "unscaled": CommandLine(
        "compare", {"dataset": "unscaled", "k": 2, "restarts": 5, "both_scales": True}
    ),
    "wrong-k": CommandLine("compare", {"dataset": "blobs", "k": [3, 5, 8]}),
    "stretched": CommandLine("run", {"dataset": "stretched", "k": 3, "truth": CLASS_COLUMN}),
    "rings": CommandLine("run", {"dataset": "rings", "k": 2, "truth": CLASS_COLUMN}),
    "many-columns": CommandLine("run", {"dataset": "iris", "columns": "all", "k": 3}),
    "colours": CommandLine("photo", {"k": [2, 4, 16]}),
}

_DATA_OPTIONS = ("dataset", "points", "columns")
_PICTURE_OPTIONS = ("truth", "explain")


def lesson_names() -> list[str]:
    """List the ready-made lessons.

    Returns
    -------
    list of str
        The names that `lesson` takes.

    Examples
    --------
    >>> ka.lesson_names()[:2]
    ['by-hand', 'local-minimum']
    """
    return list(LESSONS)


def lesson(
    name: str,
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
    truth: bool | None = None,
    explain: bool | None = None,
    profile: bool = Look.profile,
    x: str | int | None = None,
    y: str | int | None = None,
) -> Movie:
    """Make a movie of a ready-made lesson, which ends on its takeaway.

    Parameters
    ----------
    name
        One of `lesson_names()`.
    title, truth, explain
        As in `animate`. Unless given, they are the lesson's own.
    size, theme, colors, background, lang, show, hide, x, y
        As in `animate`.
    fps, pause, loop, pages, storyboard, ask, profile
        As in `animate`.

    Returns
    -------
    Movie

    Examples
    --------
    >>> [run.k for run in ka.lesson("wrong-k").result]
    [3, 5, 8]
    """
    name = one_of("The lesson", name, lesson_names())
    command = LESSONS[name]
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
        truth="truth" in command.options if truth is None else truth,
        explain="explain" in command.options if explain is None else explain,
        profile=profile,
        x=x,
        y=y,
    )
    words = words_in(look.lang)
    look = replace(look, title=look.title or words(f"lesson-{name}"))
    takeaway = words(f"lesson-{name}-takeaway")
    act = Act(_result_of(command, words), look, takeaway)
    return Movie([act], f"\n{takeaway}\nTo vary it: {command.line()}")


def _result_of(command: CommandLine, words: Words) -> Result:
    clustering: dict[str, Any] = {
        name: value
        for name, value in command.options.items()
        if name not in (*_DATA_OPTIONS, *_PICTURE_OPTIONS)
    }
    if command.name == "photo":
        from kmeans_anim.features.photo.photo import photo

        return photo(**clustering)
    data = _data_of(command.options, words)
    if command.name == "run":
        return api.fit(data, **clustering)
    return api.compare(data, **with_both_scales(clustering))


def _data_of(options: Mapping[str, Any], words: Words) -> Dataset:
    """A lesson's points, with their columns named in its language."""
    source = {name: options[name] for name in _DATA_OPTIONS if name in options}
    data = api.generate(**source, seed=options.get("seed", Settings.seed))
    columns = tuple(words.phrases.get(f"column-{column}", column) for column in data.columns)
    return replace(data, columns=columns)
