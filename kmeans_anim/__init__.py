"""Show k-means at work.

>>> import kmeans_anim as ka
>>> run = ka.fit(ka.generate("blobs"), k=5)
>>> movie = ka.animate(run)
>>> movie.save("demo.gif")  # doctest: +SKIP
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kmeans_anim.api import animate as animate
    from kmeans_anim.api import canvas as canvas
    from kmeans_anim.api import compare as compare
    from kmeans_anim.api import fit as fit
    from kmeans_anim.api import generate as generate
    from kmeans_anim.api import steps as steps
    from kmeans_anim.cli.lecturing import lecture as lecture
    from kmeans_anim.clustering.step import Step as Step
    from kmeans_anim.data.dataset import Dataset as Dataset
    from kmeans_anim.errors import NoWindowError as NoWindowError
    from kmeans_anim.features.elbow.api import elbow as elbow
    from kmeans_anim.features.elbow.elbow import Elbow as Elbow
    from kmeans_anim.features.photo.photo import Photo as Photo
    from kmeans_anim.features.photo.photo import photo as photo
    from kmeans_anim.features.replay.replay import replay as replay
    from kmeans_anim.features.worksheet.api import worksheet as worksheet
    from kmeans_anim.lessons import lesson as lesson
    from kmeans_anim.lessons import lesson_names as lesson_names
    from kmeans_anim.movie import Movie as Movie
    from kmeans_anim.results.comparison import Comparison as Comparison
    from kmeans_anim.results.run import Run as Run
    from kmeans_anim.table.reader import read_table as read_table

__version__ = "0.3.0"

# Names load on first use, so that `kmeans-anim --help` does not wait for NumPy.
_HOMES = {
    "Comparison": "results.comparison",
    "Dataset": "data.dataset",
    "Elbow": "features.elbow.elbow",
    "Movie": "movie",
    "NoWindowError": "errors",
    "Photo": "features.photo.photo",
    "Run": "results.run",
    "Step": "clustering.step",
    "animate": "api",
    "canvas": "api",
    "compare": "api",
    "elbow": "features.elbow.api",
    "fit": "api",
    "generate": "api",
    "lecture": "cli.lecturing",
    "lesson": "lessons",
    "lesson_names": "lessons",
    "photo": "features.photo.photo",
    "read_table": "table.reader",
    "replay": "features.replay.replay",
    "steps": "api",
    "worksheet": "features.worksheet.api",
}

if not TYPE_CHECKING:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
