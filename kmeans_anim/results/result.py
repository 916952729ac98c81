"""What every result can do, so that no writer, window or command asks which kind it has."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from itertools import pairwise
from typing import ClassVar

from kmeans_anim.clustering.fit import Fit
from kmeans_anim.data.dataset import Columns, Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.options import Look, Settings
from kmeans_anim.results.command_line import Command
from kmeans_anim.results.report import Block
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.projection import named_view
from kmeans_anim.story.timeline import Beat, Caption, Timeline
from kmeans_anim.story.truth import known_classes
from kmeans_anim.story.words import words_in
from kmeans_anim.story.working import check_explainable


class Result(ABC):
    # Whether the mouse may edit its points and centers, which gives a Run.
    editable: ClassVar[bool] = False
    # Whether the class is to place the centers.
    click: bool = False

    @property
    @abstractmethod
    def outcome(self) -> Sequence[Fit]:
        """The runs that the last picture shows."""

    @abstractmethod
    def timeline(self, look: Look, bounds: Bounds | None = None) -> Timeline:
        """The story in pictures. With `bounds`, the plots keep to an earlier one's."""

    @abstractmethod
    def report(self, look: Look) -> Iterator[Block]:
        """The summary, for a terminal or a notebook."""

    @abstractmethod
    def json(self, look: Look) -> object:
        """What --json prints. Scripts rely on the keys."""

    @abstractmethod
    def command(self) -> Command:
        """The command that gives this result again from its points."""

    @property
    def panel_settings(self) -> Sequence[Settings]:
        """What `rerun` would take to give this result again."""
        return [run.asked for run in self.outcome]

    @abstractmethod
    def rerun(self, data: Dataset, panel_settings: Sequence[Settings]) -> "Result":
        """A result of the same kind, from other points or settings."""

    @property
    def dataset(self) -> Dataset:
        return self.outcome[0].data

    @property
    def points_to_save(self) -> Dataset | None:
        """What `s` in the window writes for `command` to read; None if that names its own input."""
        return self.dataset

    def check(self, look: Look) -> None:
        """Refuse a look that this result cannot have."""
        if look.truth:
            known_classes(self.dataset)
        named_view(self.dataset, look)
        if look.explain:
            check_explainable(len(self.dataset))

    def _repr_html_(self) -> str | None:
        # Found by name, as it belongs to a later layer.
        notebook = import_module("kmeans_anim.export.notebook")
        return notebook.result_html(self) if self.outcome else None

    def csv_columns(self, look: Look) -> Columns:
        if not self.outcome:
            raise InputError("There are no clusters to write as a table.")
        if len(self.outcome) == 1:
            return {"cluster": self.outcome[0].labels}
        return {f"cluster_{number}": run.labels for number, run in enumerate(self.outcome, 1)}


@dataclass(frozen=True, eq=False)
class Act:
    """A result with its look: one scene of a movie."""

    result: Result
    look: Look
    # A last word, shown over the final picture.
    takeaway: str = ""
    # For the speaker, at the first picture.
    notes: str = ""

    def __post_init__(self) -> None:
        self.result.check(self.look)

    def timeline(self, bounds: Bounds | None = None) -> Timeline:
        timeline = self.result.timeline(self.look, bounds)
        words, beats = words_in(self.look.lang), []
        for before, beat in pairwise([timeline.beats[0], *timeline.beats]):
            if beat.question and self.look.ask:
                beats.append(_asking(before, Caption(words("question-heading"), (beat.question,))))
            beats.append(beat)
        if self.takeaway:
            heading = words("takeaway-heading")
            caption = replace(
                beats[-1].caption, heading=heading, lines=(self.takeaway,), ringed_lines=()
            )
            beats[-1:] = (
                replace(beats[-1], hold=3, key=False),
                replace(beats[-1], caption=caption, glide=0, hold=6),
            )
        if self.notes:
            beats[0] = replace(beats[0], notes=self.notes)
        return replace(timeline, beats=tuple(beats))


def _asking(before: Beat, question: Caption) -> Beat:
    """The picture stays as it was, so that nothing gives the answer away."""
    # Rings would go unexplained without their caption.
    shots = tuple(replace(shot, switchers=None) for shot in before.shots)
    return replace(
        before, shots=shots, caption=question, glide=0, hold=3, key=True, asks=True, notes=""
    )
