"""Reduces a photograph to k colours."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from PIL import Image

from kmeans_anim.arrays import Bytes, Floats, Ints
from kmeans_anim.data.dataset import Columns, Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.export.files import check_place, drafts
from kmeans_anim.features.photo.photograph import Photograph, as_photograph
from kmeans_anim.features.photo.repainting import palette_of
from kmeans_anim.features.photo.wording import (
    hex_code,
    percent,
    photo_words,
    size_lines,
)
from kmeans_anim.limits import MAX_PANELS
from kmeans_anim.options import Look, Settings, as_list
from kmeans_anim.results.command_line import Command, clustering_options
from kmeans_anim.results.report import ENGLISH, Block, Line, Table, ending_line, sse_text
from kmeans_anim.results.result import Result
from kmeans_anim.results.run import Run
from kmeans_anim.story.timeline import Timeline
from kmeans_anim.text import counted, printable

DEFAULT_COLOURS = 8
K_FIELD = "{k}"


def photo(file: Any = None, k: int | Iterable[int] | None = None, **options: Any) -> "Photo":
    """Cluster the colours of a picture: a file, a Pillow image, an array, or the built-in one.

    A list of up to six k compares them. Other options are as for `fit`.
    """
    panels = photo_settings(k, **options)
    return Photo.fitted(as_photograph(file), panels)


def photo_settings(k: int | Iterable[int] | None = None, **options: Any) -> list[Settings]:
    ks = as_list(k) or [None]
    usual = DEFAULT_COLOURS if options.get("centers") is None else None
    panels = [Settings.of(usual if each is None else each, **options) for each in ks]
    panels = [*dict.fromkeys(panels)]
    if len(panels) > MAX_PANELS:
        raise InputError(f"At most {MAX_PANELS} values of --k fit side by side; give fewer.")
    first = panels[0]
    if first.standardize or first.start_labels:
        raise InputError("photo takes neither standardize nor start_labels; leave them out.")
    if any(len(rgb) != 3 or not 0 <= min(rgb) <= max(rgb) <= 255 for rgb in first.centers or ()):
        raise InputError('--centers takes red, green and blue from 0 to 255, like "0,0,0;255,0,0".')
    return panels


def result_paths(name: str | os.PathLike[str], ks: Sequence[int], source: str | None) -> list[Path]:
    """A checked file for each k's reduced picture."""
    path = Path(name)
    paths = [path.with_name(path.name.replace(K_FIELD, str(k))) for k in ks if path.name]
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


@dataclass(frozen=True, eq=False, repr=False)
class Photo(Result):
    """A photograph and a run on its distinct colours for each k. `photo[i]` is the i-th alone."""

    photograph: Photograph
    runs: tuple[Run, ...]

    @classmethod
    def fitted(cls, photograph: Photograph, panel_settings: Sequence[Settings]) -> Self:
        k, found = max(settings.k for settings in panel_settings), len(photograph.colours)
        if found < k:
            raise InputError(
                f"--k is {k}, but the picture has only {counted(found, 'colour')}; "
                f"use --k {found}{' or less' if found > 1 else ''}."
            )
        return cls(photograph, tuple(Run.fitted(photograph.colours, s) for s in panel_settings))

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
        return self.run.centers

    @property
    def sizes(self) -> Ints:
        """How many pixels each colour has."""
        return self.run.sizes

    @property
    def sse(self) -> float:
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
        """Write the reduced picture as a PNG. `{k}` in the name stands for each k."""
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

    def command(self) -> Command:
        return Command("photo", clustering_options(self.panel_settings), self.dataset.source or "")

    def check(self, look: Look) -> None:
        for name in ("truth", "explain", "profile"):
            if getattr(look, name):
                raise InputError(f"{name} is for points, not for a photograph; leave it out.")

    def timeline(self, look: Look, bounds: object = None) -> Timeline:
        # It loads matplotlib, which a report does not need.
        from kmeans_anim.features.photo.story import photo_timeline

        return photo_timeline(self.photograph, self.runs, look)

    def report(self, look: Look) -> Iterator[Block]:
        photograph, words = self.photograph, photo_words(ENGLISH)
        pixels = counted(photograph.pixels, "pixel")
        facts = f"{pixels} in {counted(len(photograph.colours), 'colour')}"
        if len(self.runs) > 1:
            yield Line(f"{facts}, {photograph.bits():,} bits")
            yield Table(["k", "iterations", "stop", "SSE", "bits"], [*map(self._row, self.runs)])
            return
        run = self.run
        yield ending_line(run, words)
        yield Line(f"{facts}, k = {run.k}, SSE {sse_text(run.sse)}")
        rows = [
            [str(cluster), hex_code(colour), f"{size:,}", percent(words, size / photograph.pixels)]
            for cluster, (colour, size) in enumerate(zip(self.palette, self.sizes, strict=True))
        ]
        yield Table(["cluster", "colour", "pixels", "share"], rows)
        yield from map(Line, size_lines(words, photograph, run.k))

    def _row(self, run: Run) -> list[str]:
        bits = self.photograph.bits(run.k)
        return [str(run.k), str(run.iterations), run.stop, sse_text(run.sse), f"{bits:,}"]

    def json(self, look: Look) -> object:
        each = [
            {
                "pixels": self.photograph.pixels,
                "k": run.k,
                "iterations": run.iterations,
                "stop": run.stop,
                "sse": run.sse,
                "centers": run.centers.tolist(),
                "sizes": run.sizes.tolist(),
            }
            for run in self.runs
        ]
        return each if len(each) > 1 else each[0]

    def csv_columns(self, look: Look) -> Columns:
        return {"pixels": np.asarray(self.dataset.weights, np.intp), **super().csv_columns(look)}

    def __repr__(self) -> str:
        ks = [run.k for run in self.runs]
        return f"Photo(pixels={self.photograph.pixels}, k={ks if len(ks) > 1 else ks[0]})"
