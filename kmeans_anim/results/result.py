"""What every clustering result can do, so that no writer, window or command asks its kind."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar

from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.data.dataset import Columns, Dataset
from kmeans_anim.options import Look, Settings
from kmeans_anim.results.command_line import CommandLine
from kmeans_anim.results.report import Block
from kmeans_anim.results.subject import Subject


class Result(Subject):
    """A subject that has clustered something, and so has a report, JSON and a command."""

    # Whether the mouse may edit its points and centers.
    editable: ClassVar[bool] = False
    # Whether `command` gives this very result again. No command repeats a student's own steps.
    repeatable: ClassVar[bool] = True

    @property
    @abstractmethod
    def outcome(self) -> Sequence[RecordedRun]:
        """The runs that the last picture shows; at least one."""

    @abstractmethod
    def report(self, look: Look) -> Iterator[Block]:
        """The summary, for a terminal or a notebook."""

    @abstractmethod
    def json(self, look: Look) -> object:
        """What --json prints. Scripts rely on the keys."""

    @abstractmethod
    def command(self) -> CommandLine:
        """The command that gives this result again from its points."""

    @abstractmethod
    def rerun(self, data: Dataset, panel_settings: Sequence[Settings]) -> "Result":
        """A result of the same kind, from other points or settings."""

    @property
    def panel_settings(self) -> Sequence[Settings]:
        """What `rerun` would take to give this result again."""
        return [run.asked for run in self.outcome]

    @property
    def dataset(self) -> Dataset:
        return self.outcome[0].data

    @property
    def points_to_save(self) -> Dataset | None:
        """What `s` in the window writes for `command` to read; None if that names its own input."""
        return self.dataset

    def csv_columns(self, look: Look) -> Columns:
        """The columns that a CSV result adds to the points."""
        if len(self.outcome) == 1:
            return {"cluster": self.outcome[0].labels}
        return {f"cluster_{number}": run.labels for number, run in enumerate(self.outcome, 1)}

    def _repr_html_(self) -> str:
        """What a notebook shows: the last picture, and the report."""
        from kmeans_anim.results.notebook import result_html

        x, y = self.dataset.named_view
        look = Look(x=x, y=y)
        return result_html(self.timeline(look), look, self.report(look))
