"""A slide of text, which every writer and the window take like any other scene."""

from dataclasses import dataclass

from kmeans_anim.features.lecture.slide_text import SlideText
from kmeans_anim.features.lecture.text_slide import TextSlide
from kmeans_anim.options import Look
from kmeans_anim.results.subject import Subject
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.timeline import Beat, Caption, Timeline


@dataclass(frozen=True, eq=False)
class Slide(Subject):
    text: SlideText

    def timeline(self, look: Look, bounds: Bounds | None = None) -> Timeline:
        caption = Caption(self.text.heading, self.text.lines)
        beat = Beat((), caption, hold=_reading_seconds(caption), exhibit=TextSlide(self.text))
        return Timeline(self.text.heading, (), (beat,), ())

    def __repr__(self) -> str:
        return f"Slide({self.text.heading!r})"


def _reading_seconds(caption: Caption) -> float:
    """At 20 letters a second. A Chinese character says as much as three."""
    text = "".join([caption.heading, *caption.lines])
    return 2 + sum(3 if character >= "\u3400" else 1 for character in text) / 20
