"""Ready-made lessons: each is the options of an ordinary command, with a title and a takeaway."""

from dataclasses import replace
from typing import Any

from kmeans_anim import api
from kmeans_anim.data.generators import CLASS_COLUMN
from kmeans_anim.errors import one_of
from kmeans_anim.movie import Movie
from kmeans_anim.options import Look
from kmeans_anim.results.act import Act
from kmeans_anim.results.command_line import Command
from kmeans_anim.results.result import Result
from kmeans_anim.story.words import Words, words_in

LESSONS = {
    "by-hand": Command("run", {"dataset": "eight", "centers": "2,1;3,3", "explain": True}),
    "local-minimum": Command(
        "compare", {"dataset": "blobs", "k": 5, "init": ["random", "k-means++"]}
    ),
    "empty-cluster": Command(
        "compare", {"dataset": "blobs", "k": 5, "init": ["box", "k-means++"], "seed": 19}
    ),
    "outlier": Command(
        "compare", {"dataset": "outlier", "points": 31, "k": [2, 3], "init": "farthest"}
    ),
    "unscaled": Command(
        "compare", {"dataset": "unscaled", "k": 2, "restarts": 5, "both_scales": True}
    ),
    "wrong-k": Command("compare", {"dataset": "blobs", "k": [3, 5, 8]}),
    "stretched": Command("run", {"dataset": "stretched", "k": 3, "truth": CLASS_COLUMN}),
    "rings": Command("run", {"dataset": "rings", "k": 2, "truth": CLASS_COLUMN}),
    "many-columns": Command("run", {"dataset": "iris", "columns": "all", "k": 3}),
    "colours": Command("photo", {"k": [2, 4, 16]}),
}


def lesson_names() -> list[str]:
    """The names that `lesson` takes."""
    return list(LESSONS)


def lesson(name: str, **options: Any) -> Movie:
    """Make a movie of a ready-made lesson. It takes `animate`'s options."""
    name = one_of("The lesson", name, lesson_names())
    command = LESSONS[name]
    shown: dict[str, Any] = {flag: flag in command.options for flag in ("truth", "explain")}
    look = Look.of(**shown | options)
    words = words_in(look.lang)
    look = replace(look, title=look.title or words(f"lesson-{name}"))
    act = Act(_result(command, words), look, words(f"lesson-{name}-takeaway"))
    return Movie([act], f"\n{act.takeaway}\nTo vary it: {command.line()}")


def _result(command: Command, words: Words) -> Result:
    options: dict[str, Any] = {
        name: value for name, value in command.options.items() if name not in ("truth", "explain")
    }
    if command.name == "photo":
        from kmeans_anim.features.photo.photo import photo

        return photo(**options)
    source = {
        name: options.pop(name) for name in ("dataset", "points", "columns") if name in options
    }
    data = api.generate(**source, seed=options.get("seed", 0))
    columns = tuple(words.phrases.get(f"column-{column}", column) for column in data.columns)
    data = replace(data, columns=columns)
    if options.pop("both_scales", False):
        options["standardize"] = [False, True]
    return api.fit(data, **options) if command.name == "run" else api.compare(data, **options)
