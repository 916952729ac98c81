"""One run, as users get it."""

import statistics
from collections.abc import Iterator, Sequence
from typing import Any, Self

from kmeans_anim.clustering.recorded_run import RecordedRun, fit_run
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.options import Look, Settings
from kmeans_anim.progress import track
from kmeans_anim.results.answer_key import answer_key
from kmeans_anim.results.cluster_table import centers_report
from kmeans_anim.results.command_line import CommandLine, clustering_options
from kmeans_anim.results.report import (
    Block,
    Line,
    ending_line,
    sse_text,
    truth_json,
    truth_report,
)
from kmeans_anim.results.result import Result
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.runs import runs_timeline
from kmeans_anim.story.timeline import Timeline
from kmeans_anim.text import counted


class Run(RecordedRun, Result):
    """A recorded run that can be shown, reported and saved."""

    editable = True

    @classmethod
    def of(cls, fit: RecordedRun) -> Self:
        return cls(fit.data, fit.settings, fit.scaling, fit.steps, fit.restart_sses)

    @classmethod
    def fitted(cls, data: Dataset, settings: Settings) -> Self:
        with track("Clustering", None) as advance:
            return cls.of(fit_run(data, settings, advance))

    @property
    def outcome(self) -> Sequence[RecordedRun]:
        return (self,)

    @property
    def panel_settings(self) -> Sequence[Settings]:
        return (self.settings,)

    def rerun(self, data: Dataset, panel_settings: Sequence[Settings]) -> Self:
        return self.fitted(data, panel_settings[0])

    def command(self) -> CommandLine:
        return CommandLine("run", clustering_options([self.asked]))

    def timeline(self, look: Look, bounds: Bounds | None = None) -> Timeline:
        return runs_timeline([self], look, bounds)

    def report(self, look: Look) -> Iterator[Block]:
        if look.explain:
            yield from answer_key(self)
        yield self.ending_line()
        units = " (in z-scores)" if self.settings.standardize else ""
        points = counted(len(self.points), "point")
        yield Line(f"{points}, k = {self.k}, SSE {sse_text(self.sse)}{units}")
        sses = self.restart_sses
        if len(sses) > 1:
            yield Line(
                f"Best of {len(sses):,} starts, whose final SSEs run from {sse_text(min(sses))} "
                f"to {sse_text(max(sses))} (median {sse_text(statistics.median(sses))}). "
                f"To repeat it, use --seed {self.seed} in place of --restarts."
            )
        yield from self.centers_report(look)
        if look.truth:
            yield from truth_report([self])

    def ending_line(self) -> Line:
        return ending_line(self)

    def centers_report(self, look: Look) -> Iterator[Block]:
        return centers_report(self)

    def json(self, look: Look) -> dict[str, Any]:
        values = {
            "points": len(self.points),
            "skipped": len(self.data.skipped),
            "columns": self.data.columns,
            "k": self.k,
            "init": self.settings.start,
            "seed": self.seed,
            "standardize": self.settings.standardize,
            "iterations": self.iterations,
            "stop": self.stop,
            "sse": self.sse,
            "restart_sse": self.restart_sses,
            "centers": self.centers.tolist(),
            "sizes": self.sizes.tolist(),
        }
        if look.truth:
            values |= truth_json(self)
        values["labels"] = self.labels.tolist()
        return values
