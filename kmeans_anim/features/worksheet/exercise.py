"""The options of a worksheet. NumPy is not needed here, so that --help can show the defaults."""

from dataclasses import dataclass

from kmeans_anim.errors import InputError, one_of, whole_number
from kmeans_anim.limits import MAX_EXPLAINED_POINTS
from kmeans_anim.options import LANGUAGES
from kmeans_anim.text import printable

# What a page has room for.
MAX_MADE_UP_POINTS = 20
MAX_GIVEN_POINTS = MAX_EXPLAINED_POINTS
MAX_GIVEN_COLUMNS = 6
MAX_CLUSTERS = 6
MAX_SHEET_ITERATIONS = 8
MAX_SHEETS = 1_000

# Width and height, in 72nds of an inch.
PAPERS = {"a4": (595.276, 841.89), "letter": (612.0, 792.0)}


@dataclass(frozen=True)
class Exercise:
    """What every made-up problem is like."""

    points: int = 8
    k: int = 2
    # The last one changes nothing.
    iterations: int = 3
    dimensions: int = 2
    seed: int = 0

    def __post_init__(self) -> None:
        # The class is frozen, so the checked values go in by the back door.
        vars(self).update(
            points=whole_number("--points", self.points, 3, MAX_MADE_UP_POINTS),
            k=whole_number("--k", self.k, 2, MAX_CLUSTERS),
            iterations=whole_number("--iterations", self.iterations, 2, MAX_SHEET_ITERATIONS),
            dimensions=whole_number("--dimensions", self.dimensions, 1, 2),
            seed=whole_number("--seed", self.seed, 0),
        )
        if self.points <= self.k:
            raise InputError(
                f"{self.points} points in {self.k} clusters leave nothing to work out; "
                "use more --points or a smaller --k."
            )

    @property
    def largest(self) -> int:
        """Coordinates run from 1 to this. A line needs more, for every student's to differ."""
        return 9 if self.dimensions == 2 else 29


@dataclass(frozen=True)
class Printing:
    """How the pages look."""

    lang: str = "en"
    paper: str = "a4"
    title: str = ""

    def __post_init__(self) -> None:
        vars(self).update(
            lang=one_of("--lang", self.lang, LANGUAGES),
            paper=one_of("--paper", self.paper, list(PAPERS)),
            title=printable(self.title or "").strip(),
        )
