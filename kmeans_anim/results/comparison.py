"""Several runs on the same points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Generic, Self, TypeVar

import numpy as np

from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_PANELS
from kmeans_anim.options import Look, Settings, as_list
from kmeans_anim.results.answer_key import answer_key
from kmeans_anim.results.command_line import CommandLine, clustering_options
from kmeans_anim.results.report import ENGLISH, Block, Line, ReportTable, sse_text, truth_report
from kmeans_anim.results.result import Result
from kmeans_anim.results.run import Run
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.runs import best_panels, panel_titles, runs_timeline, verdict
from kmeans_anim.story.timeline import Timeline

RunType = TypeVar("RunType", bound=Run)


@dataclass(frozen=True, eq=False)
class Comparison(Result, Generic[RunType]):
    """A sequence of runs, in the order of their panels."""

    runs: tuple[RunType, ...]

    editable = True

    def __len__(self) -> int:
        return len(self.runs)

    def __iter__(self) -> Iterator[RunType]:
        return iter(self.runs)

    def __getitem__(self, index: int) -> RunType:
        return self.runs[index]

    @property
    def best(self) -> tuple[RunType, ...]:
        """The runs with the lowest SSE; none if k or the units differ, as SSE then says nothing."""
        return tuple(self.runs[index] for index in best_panels(self.runs))

    @property
    def outcome(self) -> Sequence[RunType]:
        return self.runs

    def rerun(self, data: Dataset, panel_settings: Sequence[Settings]) -> Self:
        first = self.runs[0]
        runs = tuple(first.rerun(data, [settings]) for settings in panel_settings)
        return replace(self, runs=runs)

    def command(self) -> CommandLine:
        return CommandLine("compare", clustering_options(self.panel_settings))

    def timeline(self, look: Look, bounds: Bounds | None = None) -> Timeline:
        return runs_timeline(self.runs, look, bounds)

    def report(self, look: Look) -> Iterator[Block]:
        titles = panel_titles(self.runs, ENGLISH)
        if look.explain:
            for run, title in zip(self.runs, titles, strict=True):
                yield Line(lead=title)
                yield from answer_key(run)
        rows = [_summary_row(title, run) for title, run in zip(titles, self.runs, strict=True)]
        yield ReportTable(["panel", "k", "seed", "iterations", "stop", "SSE"], rows)
        yield Line(verdict(self.runs, titles, ENGLISH))
        if look.truth:
            yield from truth_report(self.runs)

    def json(self, look: Look) -> list[dict[str, Any]]:
        return [run.json(look) for run in self.runs]


def _summary_row(title: str, run: Run) -> list[str]:
    return [title, str(run.k), str(run.seed), str(run.iterations), run.stop, sse_text(run.sse)]


def combinations(
    k: object, *, init: object, centers: object, seed: object, standardize: object, **shared: Any
) -> list[Settings]:
    """Return the settings of each panel: every combination of the values listed."""
    starts: list[dict[str, Any]] = [{"centers": each} for each in _center_sets(centers)]
    starts += [{"init": each} for each in as_list(init)]
    ks = as_list(k) or [None]
    seeds = as_list(seed) or [Settings.seed]
    scales = as_list(standardize) or [Settings.standardize]

    if all(len(values) <= 1 for values in (starts, ks, seeds, scales)):
        # Nothing is listed, so one start meets another.
        start = starts[0] if starts else {"init": "random"}
        first = Settings.of(ks[0], **start)
        rival = "random" if first.start == "k-means++" else "k-means++"
        starts = [start, {"init": rival}]
        ks = [first.k]
    elif not starts:
        starts = [{"init": Settings.init}]

    count = len(starts) * len(ks) * len(seeds) * len(scales)
    if count > MAX_PANELS:
        raise InputError(
            f"These options combine into {count} panels, and at most {MAX_PANELS} fit; "
            "repeat --init, --k or --seed fewer times."
        )
    return [
        Settings.of(each_k, **start, seed=each_seed, standardize=scaled, **shared)
        for start, each_k, each_seed, scaled in product(starts, ks, seeds, scales)
    ]


def _center_sets(centers: Any) -> list[Any]:
    """One start is text or a list of points; several are a list of those."""
    if centers is None:
        return []
    if isinstance(centers, list | tuple) and centers and _is_whole_start(centers[0]):
        return list(centers)
    return [centers]


def _is_whole_start(value: Any) -> bool:
    return isinstance(value, str) or np.ndim(value) == 2
