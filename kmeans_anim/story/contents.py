"""How to find one's way in a movie of many slides: their headings and their numbers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kmeans_anim.errors import InputError
from kmeans_anim.text import counted


class Position(NamedTuple):
    """A beat of one of a movie's acts. Both count from 0."""

    act: int
    beat: int = 0


@dataclass(frozen=True, eq=False)
class Contents:
    """The contents of a lecture in which each act is one slide, as in a lecturer's own PDF."""

    # One for each act, known without making it.
    headings: Sequence[str]

    def slide_at(self, position: Position) -> int:
        """The number, from 1, of the slide that shows this beat."""
        return position.act + 1

    def known_slide(self, act: int) -> int | None:
        """The number of an act's first slide, if it can be told without making any act."""
        return self.slide_at(Position(act))

    def position_of(self, slide: int) -> Position:
        """Where the slide with this number is."""
        if not 1 <= slide <= len(self.headings):
            raise no_such_slide(slide, len(self.headings))
        return Position(slide - 1)


@dataclass(frozen=True, eq=False)
class DeckContents(Contents):
    """Numbers the slides as our own deck does, in which a scene takes several."""

    # Given an act, returns the beats that get a slide. It may have to make that act.
    slide_beats: Callable[[int], Sequence[int]]

    def slide_at(self, position: Position) -> int:
        earlier = sum(len(self.slide_beats(act)) for act in range(position.act))
        reached = [beat for beat in self.slide_beats(position.act) if beat <= position.beat]
        return earlier + max(len(reached), 1)

    def known_slide(self, act: int) -> None:
        return None

    def position_of(self, slide: int) -> Position:
        count = 0
        for act in range(len(self.headings)):
            for beat in self.slide_beats(act):
                count += 1
                if count == slide:
                    return Position(act, beat)
        raise no_such_slide(slide, count)


def no_such_slide(slide: int, count: int) -> InputError:
    return InputError(f"There is no slide {slide}; the lecture has {counted(count, 'slide')}.")
