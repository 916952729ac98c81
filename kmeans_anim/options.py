"""The options of a run and of its picture: dataclasses that check themselves.

A field takes whatever a user may type for it, and holds the checked form. NumPy loads late here,
so that --help stays quick.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self, get_args

from kmeans_anim.errors import InputError, one_of, real_number, whole_number
from kmeans_anim.limits import (
    MAX_COLOURS,
    MAX_FPS,
    MAX_ITERATIONS,
    MAX_K,
    MAX_PAUSE,
    MAX_RESTARTS,
    MAX_SIDE,
    MIN_SIDE,
)
from kmeans_anim.text import counted, printable

Init = Literal["k-means++", "random", "box", "farthest", "partition"]
Phase = Literal["seed", "assign", "update"]
Stop = Literal["converged", "steps", "tol", "target-sse"]
# A colour as matplotlib spells it: "navy", "#1f77b4" or (0.1, 0.5, 0.7).
AnyColour = str | Sequence[float]
Centers = tuple[tuple[float, ...], ...]

INITS: tuple[Init, ...] = get_args(Init)
SHAPES = (
    "uniform", "blobs", "stretched", "uneven", "rings", "moons", "smiley", "outlier", "unscaled",
    "eight", "twenty",
)  # fmt: skip
TABLES = ("iris", "penguins")
DATASETS = (*SHAPES, *TABLES)
THEMES = ("light", "dark", "print")
LANGUAGES = ("en", "ru", "zh")
LAYERS = ("regions", "trails", "lines", "rings", "numbers", "axes", "chart", "captions", "code")
DEFAULT_LAYERS = frozenset(LAYERS) - {"lines", "code"}
# The background that is not painted at all.
TRANSPARENT = "none"
PAGES = ("all", "key", "last")

DEFAULT_K = 5
DEFAULT_POINTS = 500
DEFAULT_BLOBS = 5
DEFAULT_MAX_K = 10
DEFAULT_ELBOW_RESTARTS = 10
DEFAULT_SIZE = (1280, 720)

# Seeds that differ by a multiple of this generate the same points but different starts, so the
# seed of the best restart reproduces its run on generated data too.
SEED_STRIDE = 1_000_000

# Between the sides stands a Latin or a Cyrillic x, or a sign for "times".
_SIZE = re.compile(r"\s*([0-9]{1,9})\s*[xX×хХ*]\s*([0-9]{1,9})\s*")
_COLOUR_FORMS = {
    "--colors": 'solid colours joined by commas, like "navy,tab:red,#1f77b4" with quotes and #',
    "--background": f'a solid colour, like lightblue or "#1f77b4" in quotes, or {TRANSPARENT}',
}


@dataclass(frozen=True)
class Settings:
    """How to cluster."""

    k: int = DEFAULT_K
    # Users call it --steps, but in the code a step is one assign or one update.
    max_iter: int = 50
    init: Init = "k-means++"
    # Either of these overrides `init`. The labels count from 0.
    centers: Centers | None = None
    start_labels: tuple[int, ...] | None = None
    seed: int = 0
    tol: float | None = None
    target_sse: float | None = None
    restarts: int = 1
    standardize: bool = False

    @classmethod
    def of(
        cls,
        k: int | None = None,
        *,
        steps: int = max_iter,
        centers: object = None,
        start_labels: object = None,
        **others: Any,
    ) -> Self:
        """Take the options as users give them, when a given start may stand in for k."""
        start = _centers(centers)
        labels = _start_labels(start_labels)
        if k is None:
            k = _k_of(start, labels)
        return cls(k, steps, centers=start, start_labels=labels, **others)

    def __post_init__(self) -> None:
        # The class is frozen, so the checked values go in by the back door.
        vars(self).update(
            k=whole_number("--k", self.k, 1, MAX_K),
            max_iter=whole_number("--steps", self.max_iter, 1, MAX_ITERATIONS),
            init=_init(self.init),
            centers=_centers(self.centers),
            start_labels=_start_labels(self.start_labels),
            seed=whole_number("--seed", self.seed, 0),
            tol=_threshold("--tol", self.tol),
            target_sse=_threshold("--target-sse", self.target_sse),
            restarts=whole_number("--restarts", self.restarts, 1, MAX_RESTARTS),
            standardize=bool(self.standardize),
        )
        if self.centers and self.start_labels:
            raise InputError("--centers and --start-labels both fix the start; leave one out.")
        if self.centers:
            self._check_given_start("--centers", len(self.centers), "center")
        if self.start_labels:
            self._check_given_start("--start-labels", len(set(self.start_labels)), "group")

    @property
    def start(self) -> str:
        """The name of the start in force."""
        if self.centers:
            return "given"
        if self.start_labels:
            return "labels"
        return self.init

    def _check_given_start(self, option: str, count: int, noun: str) -> None:
        if self.k != count:
            raise InputError(
                f"--k is {self.k}, but {option} gives {counted(count, noun)}; "
                "leave out --k or make them agree."
            )
        if self.restarts > 1:
            raise InputError(
                f"{option} fixes the start, so --restarts has nothing to vary; drop one."
            )


@dataclass(frozen=True)
class Look:
    """How to show a result."""

    # None leaves it to the format.
    size: tuple[int, int] | None = None
    fps: int = 25
    pause: float = 1.0
    theme: str = "light"
    # These override the theme's, and are held as "#rrggbb". The background may be TRANSPARENT.
    colors: tuple[str, ...] = ()
    background: str | None = None
    lang: str = "en"
    title: str = ""
    # How the layers differ from the usual ones.
    show: tuple[str, ...] = ()
    hide: tuple[str, ...] = ()
    loop: bool = True
    pages: str = "all"
    storyboard: bool = False
    ask: bool = False
    truth: bool = False
    explain: bool = False
    profile: bool = False
    # The two columns to look at, of more than two. Without them, the principal components.
    x: str | int | None = None
    y: str | int | None = None

    @classmethod
    def of(cls, **options: Any) -> Self:
        """The same as `Look(...)`, but typed to take options as users give them."""
        return cls(**options)

    def __post_init__(self) -> None:
        if not isinstance(self.truth, bool):
            raise InputError(
                "truth is True or False; name the classes in ka.read_table(truth=COLUMN)."
            )
        layers = _layers(_layer_names("--show", self.show), _layer_names("--hide", self.hide))
        vars(self).update(
            size=None if self.size is None else _size(self.size),
            fps=whole_number("--fps", self.fps, 1, MAX_FPS),
            pause=real_number("--pause", self.pause, 0, MAX_PAUSE),
            theme=one_of("--theme", self.theme, THEMES),
            colors=_colours(self.colors),
            background=_background(self.background),
            lang=one_of("--lang", self.lang, LANGUAGES),
            title=printable(self.title or "").strip(),
            show=tuple(sorted(layers - DEFAULT_LAYERS)),
            hide=tuple(sorted(DEFAULT_LAYERS - layers)),
            pages=one_of("--pages", self.pages, PAGES),
        )
        if self.colors and self.theme == "print":
            raise InputError("--theme print is black and white; leave out it or --colors.")

    @property
    def frame_size(self) -> tuple[int, int]:
        return self.size or DEFAULT_SIZE

    @cached_property
    def layers(self) -> frozenset[str]:
        return DEFAULT_LAYERS.union(self.show).difference(self.hide)

    def toggled(self, layer: str) -> Self:
        """The same look, with `layer` on if it was off and off if it was on."""
        return replace(self, show=tuple(self.layers ^ {layer}), hide=("all",))


def as_list(given: object) -> list[Any]:
    """The values of an option that takes none, one or several. Text is one."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given)
    return [] if given is None else [given]


def with_both_scales(options: Mapping[str, Any]) -> dict[str, Any]:
    """Turn the command line's --both-scales into the keywords that `compare` takes."""
    keywords = {name: value for name, value in options.items() if name != "both_scales"}
    if options.get("both_scales"):
        keywords["standardize"] = [False, True]
    return keywords


def _k_of(centers: Centers | None, labels: tuple[int, ...] | None) -> int:
    if centers:
        return len(centers)
    if labels:
        return len(set(labels))
    return DEFAULT_K


def _init(given: object) -> Init:
    return one_of("--init", str(given).lower().replace("kmeans", "k-means"), INITS)


def _threshold(option: str, given: object) -> float | None:
    return None if given is None else real_number(option, given, 0)


def _centers(given: Any) -> Centers | None:
    if given is None:
        return None
    from kmeans_anim.arrays import as_points

    rows = _parsed_centers(given) if isinstance(given, str) else given
    points = as_points(rows, "--centers")
    if len(points) > MAX_K:
        raise InputError(f"--centers gives {len(points):,} centers; use at most {MAX_K}.")
    return tuple(map(tuple, points.tolist()))


def _parsed_centers(text: str) -> list[list[float]]:
    malformed = InputError(
        "--centers takes a value for each column, with semicolons between the centers, in "
        f"quotes, like \"1,5;2.5,1\"; not '{printable(text)}'."
    )
    centers = text.strip().rstrip(";").split(";")
    rows = [center.strip().strip("()").split(",") for center in centers]
    if any(len(row) != len(rows[0]) for row in rows):
        raise malformed
    try:
        return [[float(value) for value in row] for row in rows]
    except ValueError:
        raise malformed from None


def _start_labels(given: Any) -> tuple[int, ...] | None:
    """Number the groups from 0, in the order of their names."""
    if given is None:
        return None
    parts = given.split(",") if isinstance(given, str) else given
    names = [str(part).strip() for part in parts] if isinstance(parts, Iterable) else []
    if not names or not all(names):
        raise InputError("--start-labels takes each point's group, in order, like 1,1,2,2.")
    # Shorter names first, so that 2 comes before 10.
    groups = sorted(set(names), key=lambda name: (len(name), name))
    numbers = {name: number for number, name in enumerate(groups)}
    return tuple(numbers[name] for name in names)


def _size(size: object) -> tuple[int, int]:
    sides = _sides_in(size)
    if len(sides) != 2:
        raise InputError(f"--size must be WIDTHxHEIGHT, like 1280x720; not '{printable(size)}'.")
    width = whole_number("Each side of --size", sides[0], MIN_SIDE, MAX_SIDE)
    height = whole_number("Each side of --size", sides[1], MIN_SIDE, MAX_SIDE)
    return width, height


def _sides_in(size: object) -> Sequence[object]:
    if isinstance(size, str):
        match = _SIZE.fullmatch(size)
        return [int(side) for side in match.groups()] if match else []
    return size if isinstance(size, Sequence) else []


def _colours(given: object) -> tuple[str, ...]:
    if isinstance(given, str):
        given = [name for name in given.split(",") if name.strip()]
    colours = as_list(given)
    if len(colours) > MAX_COLOURS:
        raise InputError(f"--colors takes at most {MAX_COLOURS} colours, not {len(colours):,}.")
    return tuple(_colour("--colors", colour) for colour in colours)


def _background(given: object) -> str | None:
    if given is None:
        return None
    if isinstance(given, str) and given.strip().lower() == TRANSPARENT:
        return TRANSPARENT
    return _colour("--background", given)


def _colour(option: str, given: Any) -> str:
    """Any solid colour that matplotlib knows, as "#rrggbb"."""
    from matplotlib.colors import is_color_like, to_hex, to_rgba

    colour = given.strip() if isinstance(given, str) else given
    if not is_color_like(colour) or to_rgba(colour)[3] < 1:
        raise InputError(f"{option} takes {_COLOUR_FORMS[option]}; not '{printable(given)}'.")
    return to_hex(colour)


def _layer_names(option: str, given: str | Iterable[str]) -> set[str]:
    text = given if isinstance(given, str) else ",".join(given)
    return {one_of(option, name, (*LAYERS, "all")) for name in text.split(",") if name.strip()}


def _layers(show: set[str], hide: set[str]) -> set[str]:
    both = show & hide
    if both:
        raise InputError(f"--show and --hide both name {min(both)}; keep it in one of them.")
    if "all" in show:
        return set(LAYERS) - hide
    if "all" in hide:
        return show
    return (show | DEFAULT_LAYERS) - hide
