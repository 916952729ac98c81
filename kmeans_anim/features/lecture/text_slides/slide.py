"""A slide that stands still, which every writer and the window take like any other scene."""

from collections.abc import Iterable
from dataclasses import dataclass

from kmeans_anim.features.lecture.text_slides.content import SlideText
from kmeans_anim.features.lecture.text_slides.picture import TextSlide
from kmeans_anim.options import Look
from kmeans_anim.results.subject import Subject
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.timeline import Caption, Timeline, still_timeline

_SECONDS_TO_LOOK = 2
_LETTERS_A_SECOND = 20
_LETTERS_IN_A_CHINESE_CHARACTER = 3


@dataclass(frozen=True, eq=False)
class Slide(Subject):
    """A script's slide of text."""

    text: SlideText

    def timeline(self, look: Look, bounds: Bounds | None = None) -> Timeline:
        caption = Caption(self.text.heading, self.text.lines)
        seconds = reading_seconds([caption.heading, *caption.lines])
        return still_timeline(TextSlide(self.text), caption, seconds)

    def __repr__(self) -> str:
        return f"Slide({self.text.heading!r})"


def reading_seconds(lines: Iterable[str]) -> float:
    """How long a video shows a slide with these lines."""
    letters = 0
    for character in "".join(lines):
        letters += _LETTERS_IN_A_CHINESE_CHARACTER if character >= "\u3400" else 1
    return _SECONDS_TO_LOOK + letters / _LETTERS_A_SECOND
