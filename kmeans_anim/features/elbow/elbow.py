"""The result of `elbow`: a run for each k, and the k to choose."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.clustering.silhouette import Silhouettes
from kmeans_anim.data.dataset import Columns, Dataset
from kmeans_anim.errors import whole_number
from kmeans_anim.features.elbow.advice import suggestion
from kmeans_anim.features.elbow.choosing_k import Choice, choose_k
from kmeans_anim.features.elbow.story import elbow_timeline
from kmeans_anim.features.profile.report import profile_report
from kmeans_anim.features.profile.results import ProfiledRun
from kmeans_anim.limits import MAX_K
from kmeans_anim.options import Look, Settings
from kmeans_anim.results.command_line import CommandLine, clustering_options
from kmeans_anim.results.report import (
    ENGLISH,
    Block,
    Line,
    ReportTable,
    sse_text,
    truth_json,
    truth_report,
)
from kmeans_anim.results.result import Result
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.row_names import row_name
from kmeans_anim.story.timeline import Timeline
from kmeans_anim.story.words import words_in

MAX_NAMED_OUTLIERS = 10


@dataclass(frozen=True, eq=False, repr=False)
class Elbow(Result):
    """The best run for each k from 1. `runs`, `k`, `sse` and `silhouette` are parallel."""

    data: Dataset
    # As asked for; each run has its own k and seed.
    settings: Settings
    max_k: int | None
    runs: tuple[ProfiledRun, ...]
    scores: Silhouettes
    choice: Choice

    @classmethod
    def fitted(cls, data: Dataset, settings: Settings, max_k: int | None) -> Self:
        """Cluster for each k up to `max_k`, or as far as it pays, and choose one."""
        if max_k is not None:
            max_k = whole_number("--max-k", max_k, 2, MAX_K)
        runs, scores, choice = choose_k(data, settings, max_k)
        return cls(data, settings, max_k, tuple(map(ProfiledRun.of, runs)), scores, choice)

    @property
    def k(self) -> list[int]:
        """Each k that was tried."""
        return [run.k for run in self.runs]

    @property
    def sse(self) -> list[float]:
        """The SSE for each k."""
        return [run.sse for run in self.runs]

    @property
    def silhouette(self) -> list[float | None]:
        """The mean silhouette for each k, where it has one."""
        return self.scores.means

    @property
    def sampled(self) -> bool:
        """Whether the silhouettes come from a sample of the points."""
        return self.scores.sampled

    @property
    def suggested_k(self) -> int:
        """The k to give `run`. With no clear clusters, it is `peak_k`."""
        return self.choice.k

    @property
    def peak_k(self) -> int:
        """The k with the best silhouette; 1 if none has one."""
        return self.choice.peak_k

    @property
    def clear(self) -> bool:
        """Whether the points thin out between the suggested clusters."""
        return self.choice.clear

    @property
    def limited(self) -> bool:
        """Whether clusters were still being split off when a limit stopped the search."""
        return self.choice.limited

    @property
    def outliers(self) -> list[int]:
        """The points, from 0, that lie alone and far from every cluster."""
        return self.choice.outliers

    @property
    def suggested(self) -> ProfiledRun:
        return self.runs[self.suggested_k - 1]

    @property
    def outcome(self) -> Sequence[RecordedRun]:
        return (self.suggested,)

    @property
    def panel_settings(self) -> Sequence[Settings]:
        """The settings, with the largest k to try as their k."""
        return (replace(self.settings, k=self.k[-1]),)

    def rerun(self, data: Dataset, panel_settings: Sequence[Settings]) -> Self:
        (settings,) = panel_settings
        max_k = self.max_k if settings.k == self.k[-1] else settings.k
        return self.fitted(data, settings, max_k)

    def command(self) -> CommandLine:
        own = {"k": None, "max_k": self.max_k, "restarts": self.settings.restarts}
        return CommandLine("elbow", {**clustering_options([self.settings]), **own})

    def run_command(self) -> CommandLine:
        """The shortest `run` that ends in the suggested clusters, numbered and coloured alike."""
        options = clustering_options([self.suggested.asked])
        usual = clustering_options([Settings()])
        unusual = {name: value for name, value in options.items() if value != usual[name]}
        return CommandLine("run", {"k": options["k"], **unusual})

    def timeline(self, look: Look, bounds: Bounds | None = None) -> Timeline:
        timeline = elbow_timeline(self.runs, self.scores, self.choice, self.settings.restarts, look)
        if not look.profile:
            return timeline
        # It loads matplotlib, which a report does not need.
        from kmeans_anim.features.profile.story import with_profile

        return with_profile(timeline, self.suggested.profile, words_in(look.lang))

    def report(self, look: Look) -> Iterator[Block]:
        yield self._scores_table()
        advice, reasons = suggestion(self.choice, self.suggested, ENGLISH.including(__package__))
        yield Line(" ".join(reasons), f"{advice}.")
        if self.limited and self.k[-1] < MAX_K:
            more = "Raise --max-k, or leave it out," if self.max_k else "Give a larger --max-k"
            yield Line(f"{more} to go on.")
        if self.outliers:
            yield self._outliers_line()
        if look.truth:
            yield from truth_report(self.outcome)
        if look.profile:
            yield Line()
            yield Line(f"The profile is of k = {self.suggested_k}.")
            yield from profile_report(self.suggested.profile)

    def json(self, look: Look) -> dict[str, Any]:
        values = {
            "k": self.k,
            "sse": self.sse,
            "silhouette": self.silhouette,
            "suggested_k": self.suggested_k,
            "clear": self.clear,
            "sampled": self.sampled,
            "limited": self.limited,
            "outliers": self.outliers,
        }
        if look.truth:
            values |= truth_json(self.suggested)
        return values

    def csv_columns(self, look: Look) -> Columns:
        return self.suggested.csv_columns(look)

    def __repr__(self) -> str:
        return f"Elbow(max_k={len(self.runs)}, suggested_k={self.suggested_k}, clear={self.clear})"

    def _scores_table(self) -> ReportTable:
        header = ["k", "SSE", "silhouette (sampled)" if self.sampled else "silhouette"]
        rows = []
        for run, silhouette in zip(self.runs, self.silhouette, strict=True):
            score = "" if silhouette is None else ENGLISH.fixed(silhouette, 3)
            rows.append([str(run.k), sse_text(run.sse), score])
        return ReportTable(header, rows)

    def _outliers_line(self) -> Line:
        names = [row_name(self.data, row, ENGLISH) for row in self.outliers[:MAX_NAMED_OUTLIERS]]
        if len(self.outliers) > MAX_NAMED_OUTLIERS:
            names.append("…")
        return Line(f"Outliers: {', '.join(names)}")
