"""One scene of a movie: a subject, and how it is to look."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kmeans_anim.options import Look
from kmeans_anim.results.result import Result
from kmeans_anim.results.subject import Subject
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.timeline import Beat, Caption, Timeline
from kmeans_anim.story.words import words_in

# In pauses.
_QUESTION_HOLD = 3
_RESULT_HOLD = 3
_TAKEAWAY_HOLD = 6


@dataclass(frozen=True, eq=False)
class Act:
    """A subject with its look, and with what a teacher adds to its story."""

    subject: Subject
    look: Look
    # A last word, shown over the final picture.
    takeaway: str = ""
    # For the speaker, at the first picture.
    notes: str = ""

    def __post_init__(self) -> None:
        self.subject.check(self.look)

    @property
    def result(self) -> Result | None:
        """The subject, if it is a clustering result."""
        return self.subject if isinstance(self.subject, Result) else None

    @property
    def source(self) -> str | None:
        """The file that the points came from, which no output may replace."""
        data = self.subject.dataset
        return None if data is None else data.source

    def timeline(self, bounds: Bounds | None = None) -> Timeline:
        """The subject's timeline, with the questions, the takeaway and the notes."""
        timeline = self.subject.timeline(self.look, bounds)
        words = words_in(self.look.lang)
        beats = list(timeline.beats)
        if self.look.ask and self.look.pages == "last":
            beats = _with_one_question(beats, words("question-heading"), words("question-result"))
        elif self.look.ask:
            beats = _with_questions(beats, words("question-heading"))
        if self.takeaway:
            beats = _with_takeaway(beats, words("takeaway-heading"), self.takeaway)
        if self.notes:
            beats[0] = replace(beats[0], notes=self.notes)
        return replace(timeline, beats=tuple(beats))


def _with_questions(beats: Sequence[Beat], heading: str) -> list[Beat]:
    asked = []
    before = beats[0]
    for beat in beats:
        if beat.question:
            asked.append(_asking(before, Caption(heading, (beat.question,))))
        asked.append(beat)
        before = beat
    return asked


def _with_one_question(beats: Sequence[Beat], heading: str, question: str) -> list[Beat]:
    """Only the end gets a slide, so that is all that the class is asked to guess."""
    if len(beats) == 1:
        return list(beats)
    *earlier, last = beats
    if last.question:
        return [*earlier, _asking(earlier[-1], Caption(heading, (last.question,))), last]
    first, *later = beats
    # The first caption ends by saying what k is, which the class must know.
    goal = first.caption.lines[-1:]
    return [_asking(first, Caption(heading, (*goal, question))), *later]


def _asking(before: Beat, question: Caption) -> Beat:
    """The picture stays as it was, so that nothing gives the answer away."""
    # Rings would go unexplained without their caption.
    shots = tuple(replace(shot, switchers=None) for shot in before.shots)
    return replace(
        before,
        shots=shots,
        caption=question,
        glide=0,
        hold=_QUESTION_HOLD,
        asks=True,
        notes="",
    )


def _with_takeaway(beats: Sequence[Beat], heading: str, takeaway: str) -> list[Beat]:
    *earlier, last = beats
    caption = replace(last.caption, heading=heading, lines=(takeaway,), ringed_lines=())
    return [
        *earlier,
        replace(last, hold=_RESULT_HOLD, is_key_step=False),
        replace(last, caption=caption, glide=0, hold=_TAKEAWAY_HOLD),
    ]
