"""A scan of k, as users get it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Self

from kmeans_anim.clustering.choosing_k import Scan, scan
from kmeans_anim.clustering.run import Fit
from kmeans_anim.data.dataset import Dataset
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
from kmeans_anim.results.run import Run
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.elbow import elbow_timeline, suggestion
from kmeans_anim.story.timeline import Timeline


class Elbow(Scan, Result):
    """A Scan that can tell its own story."""

    @classmethod
    def fitted(cls, data: Dataset, settings: Settings, max_k: int) -> Self:
        with track("Trying each k", max_k) as advance:
            found = scan(data, settings, max_k, advance)
        return cls(**{**vars(found), "runs": tuple(map(Run.of, found.runs))})

    @property
    def outcome(self) -> Sequence[Fit]:
        return (self.runs[self.suggested_k - 1],)

    @property
    def panel_settings(self) -> Sequence[Settings]:
        """Its k is the largest to try."""
        return (replace(self.settings, k=self.k[-1]),)

    def rerun(self, data: Dataset, panel_settings: Sequence[Settings]) -> Self:
        return self.fitted(data, panel_settings[0], panel_settings[0].k)

    def command(self) -> Command:
        own = {"k": None, "max_k": max(self.k[-1], 2), "restarts": self.settings.restarts}
        return Command("elbow", {**clustering_options([self.settings]), **own})

    def timeline(self, look: Look, bounds: Bounds | None = None) -> Timeline:
        return elbow_timeline(self, look)

    def report(self, look: Look) -> Iterator[Block]:
        yield Table(
            ["k", "SSE", "silhouette (sampled)" if self.sampled else "silhouette"],
            [
                [str(k), sse_text(sse), "" if silhouette is None else ENGLISH.fixed(silhouette, 3)]
                for k, sse, silhouette in zip(self.k, self.sse, self.silhouette, strict=True)
            ],
        )
        advice, reason = suggestion(self, ENGLISH)
        yield Line(reason, f"{advice}.")
        if self.clear and self.suggested_k == self.k[-1]:
            yield Line(
                "That is the largest k tried; raise --max-k to see whether more clusters do better."
            )
        if look.truth:
            yield from truth_report(self.outcome)

    def json(self, look: Look) -> dict[str, Any]:
        return {
            "k": self.k,
            "sse": self.sse,
            "silhouette": self.silhouette,
            "suggested_k": self.suggested_k,
            "clear": self.clear,
            "sampled": self.sampled,
            **(truth_json(self.outcome[0]) if look.truth else {}),
        }
