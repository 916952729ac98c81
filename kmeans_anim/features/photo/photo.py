"""Reduces a photograph to k colours."""

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from kmeans_anim.arrays import Bytes, Floats, Ints
from kmeans_anim.data.dataset import Columns, Dataset
from kmeans_anim.errors import Advice, InputError
from kmeans_anim.export.files import check_place, drafts
from kmeans_anim.features.photo.photograph import Photograph
from kmeans_anim.features.photo.reading import PictureSource, as_photograph
from kmeans_anim.features.photo.repainting import palette_of
from kmeans_anim.features.photo.wording import SHARE_DECIMALS, hex_code, size_lines
from kmeans_anim.limits import MAX_PANELS
from kmeans_anim.options import Look, Settings, as_list
from kmeans_anim.results.command_line import CommandLine, clustering_options
from kmeans_anim.results.report import ENGLISH, Block, Line, ReportTable, ending_line, sse_text
from kmeans_anim.results.result import Result
from kmeans_anim.results.run import Run
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.timeline import Timeline
from kmeans_anim.text import counted, printable

DEFAULT_COLOURS = 8
K_FIELD = "{k}"

_ENGLISH = ENGLISH.including(__package__)


def photo(
    file: PictureSource | None = None,
    k: int | Iterable[int] | None = None,
    *,
    steps: int = Settings.max_iter,
    init: str = Settings.init,
    centers: str | ArrayLike | None = None,
    seed: int = Settings.seed,
    tol: float | None = None,
    target_sse: float | None = None,
    restarts: int = Settings.restarts,
) -> "Photo":
    """Reduce a picture to k colours, by clustering its pixels.

    Parameters
    ----------
    file
        A file's path, a Pillow image, or an array of (height, width) or (height, width, 3 or 4).
        Without one, the built-in photograph.
    k
        The number of colours: 8, or as many as `centers` give. A list of up to six compares them.
    centers
        Starting colours, as red, green and blue from 0 to 255.
    tol
        Also stop when no center moves this many levels, of 255.
    steps, init, seed, target_sse, restarts
        As in `fit`.

    Returns
    -------
    Photo
        With the reduced `image`, its `palette`, and `save`. `animate` shows its steps.

    Examples
    --------
    >>> result = ka.photo(k=4, steps=5)
    >>> result.palette.shape, result.image.size
    ((4, 3), (480, 320))
    """
    panels = []
    for count in colour_counts(k, centers):
        settings = Settings.of(
            count,
            steps=steps,
            init=init,
            centers=centers,
            seed=seed,
            tol=tol,
            target_sse=target_sse,
            restarts=restarts,
        )
        _check_colours(settings)
        panels.append(settings)
    return Photo.fitted(as_photograph(file), panels)


def colour_counts(k: int | Iterable[int] | None, centers: str | ArrayLike | None) -> list[int]:
    """Return each distinct k to try."""
    asked = as_list(k)
    if not asked:
        return [DEFAULT_COLOURS if centers is None else Settings.of(centers=centers).k]
    counts = list(dict.fromkeys(Settings.of(each).k for each in asked))
    if len(counts) > MAX_PANELS:
        raise InputError(f"At most {MAX_PANELS} values of --k fit side by side; give fewer.")
    return counts


def _check_colours(settings: Settings) -> None:
    for rgb in settings.centers or ():
        if len(rgb) != 3 or min(rgb) < 0 or max(rgb) > 255:
            raise InputError(
                '--centers takes red, green and blue from 0 to 255, like "0,0,0;255,0,0".'
            )


def result_paths(name: str | os.PathLike[str], ks: Sequence[int], source: str | None) -> list[Path]:
    """Return a checked file for each k's reduced picture."""
    path = Path(name)
    paths = [path.parent / path.name.replace(K_FIELD, str(k)) for k in ks]
    for each in paths:
        check_place(each, [source])
    if path.suffix.lower() != ".png":
        raise InputError(
            "The reduced picture is a PNG, which keeps its colours exact; name it like "
            f"reduced.png, not '{printable(name)}'."
        )
    if len(ks) > 1 and K_FIELD not in path.name:
        example = printable(path.with_stem(f"{path.stem}-{K_FIELD}"))
        raise InputError(f"Each k has its own picture; put {K_FIELD} in the name, like {example}.")
    return paths


def _too_few_colours(photograph: Photograph, k: int) -> InputError:
    found = len(photograph.colours)
    colours = counted(found, "colour")
    fix = f"use --k {found} or less" if found > 1 else "use --k 1"
    if photograph.was_deep:
        return InputError(
            f"--k is {k}, but converting the picture to 8 bits leaves only {colours}; "
            f"if it is dim, stretch its contrast first, or {fix}."
        )
    return InputError(f"--k is {k}, but the picture has only {colours}; {fix}.")


@dataclass(frozen=True, eq=False, repr=False)
class Photo(Result):
    """A photograph and a run on its distinct colours for each k, as `photo` returns them.

    With several k, `result[i]` is the i-th alone; pick one before asking for its `image`,
    `palette`, `centers`, `sizes`, `sse` or `run`.

    Examples
    --------
    >>> both = ka.photo(k=[2, 4], steps=5)
    >>> len(both), len(both[1].palette)
    (2, 4)
    """

    photograph: Photograph
    runs: tuple[Run, ...]

    @classmethod
    def fitted(cls, photograph: Photograph, panel_settings: Sequence[Settings]) -> Self:
        """Run k-means on the photograph's colours with each of the settings."""
        k = max(settings.k for settings in panel_settings)
        if len(photograph.colours) < k:
            raise _too_few_colours(photograph, k)
        runs = [Run.fitted(photograph.colours, settings) for settings in panel_settings]
        return cls(photograph, tuple(runs))

    def __len__(self) -> int:
        return len(self.runs)

    def __getitem__(self, index: int) -> Self:
        return type(self)(self.photograph, (self.runs[index],))

    @property
    def run(self) -> Run:
        """The run on the distinct colours, with its steps, labels and iterations."""
        if len(self.runs) > 1:
            raise InputError("This compares several k; pick one first, like result[0].")
        return self.runs[0]

    @property
    def centers(self) -> Floats:
        """The clusters' mean colours, (k, 3), before rounding."""
        return self.run.centers

    @property
    def sizes(self) -> Ints:
        """How many pixels each colour has."""
        return self.run.sizes

    @property
    def sse(self) -> float:
        """The sum of squared distances from every pixel to its center."""
        return self.run.sse

    @property
    def palette(self) -> Bytes:
        """The centers, rounded to the colours that the reduced picture has."""
        return palette_of(self.centers)

    @property
    def image(self) -> Image.Image:
        """The reduced picture at full size, as a new Pillow image."""
        return self.photograph.repainted(self.run.labels, self.palette)

    def save(self, path: str | os.PathLike[str]) -> list[Path]:
        """Write the reduced picture at full size, as a PNG.

        Parameters
        ----------
        path
            Its name. With several k it must hold `{k}`, which stands for each.

        Returns
        -------
        list of Path
            The files written.

        Examples
        --------
        >>> [path.name for path in ka.photo(k=[2, 4], steps=5).save("coffee-{k}.png")]
        ['coffee-2.png', 'coffee-4.png']
        """
        source = self.dataset.source
        paths = result_paths(path, [run.k for run in self.runs], source)
        with drafts([source]) as made:
            for index, each in enumerate(paths):
                self[index].image.save(made.for_path(each), "png", compress_level=4)
        return paths

    @property
    def outcome(self) -> Sequence[Run]:
        return self.runs

    @property
    def points_to_save(self) -> None:
        return None

    def rerun(self, data: Dataset, panel_settings: Sequence[Settings]) -> Self:
        return self.fitted(self.photograph, panel_settings)

    def command(self) -> CommandLine:
        return CommandLine(
            "photo", clustering_options(self.panel_settings), self.dataset.source or ""
        )

    def check(self, look: Look) -> None:
        for name in ("truth", "explain", "profile"):
            if getattr(look, name):
                raise InputError(f"{name} is for points, not for a photograph; leave it out.")
        if "code" in look.layers:
            advice = "A photograph has no room for the code; run and compare show it."
            warnings.warn(advice, Advice, stacklevel=1)

    def timeline(self, look: Look, bounds: Bounds | None = None) -> Timeline:
        # It loads matplotlib, which a report does not need.
        from kmeans_anim.features.photo.story import photo_timeline

        return photo_timeline(self.photograph, self.runs, look)

    def report(self, look: Look) -> Iterator[Block]:
        photograph = self.photograph
        pixels = counted(photograph.pixels, "pixel")
        facts = f"{pixels} in {counted(len(photograph.colours), 'colour')}"
        if len(self.runs) > 1:
            yield Line(f"{facts}, {photograph.bits():,} bits")
            yield self._comparison_table()
            return
        run = self.run
        yield ending_line(run, _ENGLISH)
        yield Line(f"{facts}, k = {run.k}, SSE {sse_text(run.sse)}")
        yield self._palette_table()
        for line in size_lines(_ENGLISH, photograph, run.k):
            yield Line(line)

    def _comparison_table(self) -> ReportTable:
        rows = []
        for run in self.runs:
            bits = self.photograph.bits(run.k)
            rows.append([str(run.k), str(run.iterations), run.stop, sse_text(run.sse), f"{bits:,}"])
        return ReportTable(["k", "iterations", "stop", "SSE", "bits"], rows)

    def _palette_table(self) -> ReportTable:
        rows = []
        for cluster, (colour, size) in enumerate(zip(self.palette, self.sizes, strict=True)):
            share = _ENGLISH.percent(size / self.photograph.pixels, SHARE_DECIMALS)
            rows.append([str(cluster), hex_code(colour), f"{size:,}", share])
        return ReportTable(["cluster", "colour", "pixels", "share"], rows)

    def json(self, look: Look) -> object:
        results = [self._json_of(run) for run in self.runs]
        return results if len(results) > 1 else results[0]

    def _json_of(self, run: Run) -> dict[str, object]:
        return {
            "pixels": self.photograph.pixels,
            "k": run.k,
            "iterations": run.iterations,
            "stop": run.stop,
            "sse": run.sse,
            "centers": run.centers.tolist(),
            "sizes": run.sizes.tolist(),
        }

    def csv_columns(self, look: Look) -> Columns:
        return {"pixels": np.asarray(self.dataset.weights, np.intp), **super().csv_columns(look)}

    def __repr__(self) -> str:
        ks = [run.k for run in self.runs]
        return f"Photo(pixels={self.photograph.pixels}, k={ks if len(ks) > 1 else ks[0]})"
