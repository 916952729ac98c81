"""A scan of k, as users get it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Self

from kmeans_anim.clustering.fit import Fit
from kmeans_anim.data.dataset import Columns, Dataset
from kmeans_anim.features.elbow.choosing_k import Scan, scan
from kmeans_anim.features.elbow.story import elbow_timeline, suggestion
from kmeans_anim.features.profile.report import profile_report
from kmeans_anim.features.profile.results import ProfiledRun
from kmeans_anim.limits import MAX_K
from kmeans_anim.options import Look, Settings
from kmeans_anim.progress import track
from kmeans_anim.results.command_line import Command, clustering_options
from kmeans_anim.results.report import (
    ENGLISH,
    Block,
    Line,
    Table,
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


class Elbow(Scan, Result):
    """A Scan that can tell its own story."""

    runs: tuple[ProfiledRun, ...]

    @classmethod
    def fitted(cls, data: Dataset, settings: Settings, max_k: int | None) -> Self:
        with track("Trying each k", max_k) as advance:
            found = scan(data, settings, max_k, advance)
        return cls(**{**vars(found), "runs": tuple(map(ProfiledRun.of, found.runs))})

    @property
    def suggested(self) -> ProfiledRun:
        return self.runs[self.suggested_k - 1]

    @property
    def outcome(self) -> Sequence[Fit]:
        return (self.suggested,)

    @property
    def panel_settings(self) -> Sequence[Settings]:
        """Its k is the largest to try."""
        return (replace(self.settings, k=self.k[-1]),)

    def rerun(self, data: Dataset, panel_settings: Sequence[Settings]) -> Self:
        (settings,) = panel_settings
        return self.fitted(data, settings, self.max_k if settings.k == self.k[-1] else settings.k)

    def command(self) -> Command:
        own = {"k": None, "max_k": self.max_k, "restarts": self.settings.restarts}
        return Command("elbow", {**clustering_options([self.settings]), **own})

    def run_command(self) -> Command:
        """The shortest `run` that ends in the suggested clusters, numbered and coloured alike."""
        options, usual = (
            clustering_options([self.suggested.asked]),
            clustering_options([Settings()]),
        )
        return Command("run", {n: v for n, v in options.items() if n == "k" or v != usual[n]})

    def timeline(self, look: Look, bounds: Bounds | None = None) -> Timeline:
        timeline = elbow_timeline(self, look)
        if not look.profile:
            return timeline
        # It loads matplotlib, which a report does not need.
        from kmeans_anim.features.profile.story import with_profile

        return with_profile(timeline, self.suggested.profile, words_in(look.lang))

    def report(self, look: Look) -> Iterator[Block]:
        yield Table(
            ["k", "SSE", "silhouette (sampled)" if self.sampled else "silhouette"],
            [
                [str(k), sse_text(sse), "" if silhouette is None else ENGLISH.fixed(silhouette, 3)]
                for k, sse, silhouette in zip(self.k, self.sse, self.silhouette, strict=True)
            ],
        )
        advice, reasons = suggestion(self, ENGLISH)
        yield Line(" ".join(reasons), f"{advice}.")
        if self.limited and self.k[-1] < MAX_K:
            more = "Raise --max-k, or leave it out," if self.max_k else "Give a larger --max-k"
            yield Line(f"{more} to go on.")
        if self.outliers:
            names = [
                row_name(self.data, row, ENGLISH) for row in self.outliers[:MAX_NAMED_OUTLIERS]
            ]
            yield Line(f"Outliers: {', '.join(names)}{', …' * (len(self.outliers) > len(names))}")
        if look.truth:
            yield from truth_report(self.outcome)
        if look.profile:
            yield Line()
            yield Line(f"The profile is of k = {self.suggested_k}.")
            yield from profile_report(self.suggested.profile)

    def json(self, look: Look) -> dict[str, Any]:
        return {
            "k": self.k,
            "sse": self.sse,
            "silhouette": self.silhouette,
            "suggested_k": self.suggested_k,
            "clear": self.clear,
            "sampled": self.sampled,
            "limited": self.limited,
            "outliers": self.outliers,
            **(truth_json(self.outcome[0]) if look.truth else {}),
        }

    def csv_columns(self, look: Look) -> Columns:
        return self.suggested.csv_columns(look)
