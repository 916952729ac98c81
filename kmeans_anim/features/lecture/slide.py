"""A slide of text, as a result: so every writer and the window take it like any other scene."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NoReturn, Self

import numpy as np

from kmeans_anim.clustering.fit import Fit
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.features.lecture.slide_text import SlideText
from kmeans_anim.options import Look, Settings
from kmeans_anim.results.command_line import Command
from kmeans_anim.results.report import Block
from kmeans_anim.results.result import Result
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.timeline import Beat, Caption, Timeline


@dataclass(frozen=True, eq=False)
class Slide(Result):
    text: SlideText

    @property
    def outcome(self) -> Sequence[Fit]:
        return ()

    @property
    def dataset(self) -> Dataset:
        return Dataset(np.empty((0, 2)))

    def timeline(self, look: Look, bounds: Bounds | None = None) -> Timeline:
        caption = Caption(self.text.heading, self.text.lines)
        beat = Beat((), caption, hold=_reading_seconds(caption), exhibit=self.text)
        return Timeline(self.text.heading, (), (beat,), ())

    def rerun(self, data: Dataset, panel_settings: Sequence[Settings]) -> Self:
        return self

    def report(self, look: Look) -> Iterator[Block]:
        return iter(())

    def json(self, look: Look) -> NoReturn:
        raise InputError("A slide of text has no result.")

    def command(self) -> Command:
        return Command("lecture", {})

    def __repr__(self) -> str:
        return f"Slide({self.text.heading!r})"


def _reading_seconds(caption: Caption) -> float:
    """At 20 letters a second. A Chinese character says as much as three."""
    text = "".join([caption.heading, *caption.lines])
    return 2 + sum(3 if character >= "\u3400" else 1 for character in text) / 20
