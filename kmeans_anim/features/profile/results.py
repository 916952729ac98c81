"""The run and the comparison that users get: the core's, with --profile added."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from kmeans_anim.data.dataset import Columns
from kmeans_anim.features.profile.profile import Profile
from kmeans_anim.features.profile.report import profile_columns, profile_json, profile_report
from kmeans_anim.options import Look
from kmeans_anim.results.comparison import Comparison
from kmeans_anim.results.report import ENGLISH, Block, Line
from kmeans_anim.results.run import Run
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.runs import panel_titles
from kmeans_anim.story.timeline import Timeline
from kmeans_anim.story.words import words_in

_WORST_SILHOUETTE = -1.0


class ProfiledRun(Run):
    """A `Run` that also has a `profile`."""

    @cached_property
    def profile(self) -> Profile:
        """What each cluster is like, and how well each point fits its own."""
        return Profile(self)

    def timeline(self, look: Look, bounds: Bounds | None = None) -> Timeline:
        timeline = super().timeline(look, bounds)
        if not look.profile:
            return timeline
        # It loads matplotlib, which a report does not need.
        from kmeans_anim.features.profile.story import with_profile

        return with_profile(timeline, self.profile, words_in(look.lang))

    def report(self, look: Look) -> Iterator[Block]:
        yield from super().report(look)
        if look.profile:
            yield from profile_report(self.profile)

    def centers_report(self, look: Look) -> Iterator[Block]:
        # Once converged, the centers are the means that the profile lists.
        if not (look.profile and self.stop == "converged"):
            yield from super().centers_report(look)

    def json(self, look: Look) -> dict[str, Any]:
        values = super().json(look)
        if look.profile:
            # The long list stays last.
            labels = values.pop("labels")
            values |= profile_json(self.profile)
            values["labels"] = labels
        return values

    def csv_columns(self, look: Look) -> Columns:
        columns = dict(super().csv_columns(look))
        if look.profile:
            columns |= profile_columns(self.profile)
        return columns


class ProfiledComparison(Comparison[ProfiledRun]):
    """A `Comparison` that can end on the profile of its best run."""

    def timeline(self, look: Look, bounds: Bounds | None = None) -> Timeline:
        timeline = super().timeline(look, bounds)
        if not look.profile:
            return timeline
        # It loads matplotlib, which a report does not need.
        from kmeans_anim.features.profile.story import with_profile

        words = words_in(look.lang)
        panel = self._profiled_panel()
        title = panel_titles(self.runs, words)[panel]
        return with_profile(timeline, self.runs[panel].profile, words, panel, title)

    def report(self, look: Look) -> Iterator[Block]:
        yield from super().report(look)
        if look.profile:
            panel = self._profiled_panel()
            title = panel_titles(self.runs, ENGLISH)[panel]
            why = "lowest SSE" if self.best else "highest mean silhouette"
            yield Line()
            yield Line(f"The profile is of the panel with the {why}: {title}.")
            yield from profile_report(self.runs[panel].profile)

    def csv_columns(self, look: Look) -> Columns:
        columns = dict(super().csv_columns(look))
        if look.profile:
            for number, run in enumerate(self.runs, 1):
                columns |= profile_columns(run.profile, f"_{number}")
        return columns

    def _profiled_panel(self) -> int:
        """The best panel by SSE or, where SSE says nothing, by the mean silhouette."""
        best = self.best[0] if self.best else max(self.runs, key=_mean_silhouette)
        return self.runs.index(best)


def _mean_silhouette(run: ProfiledRun) -> float:
    scores = run.profile.silhouettes
    return float(scores.values.mean()) if scores else _WORST_SILHOUETTE
