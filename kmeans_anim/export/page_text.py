"""The web page's words: what each step says, the list of contents, and every slide's text."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import accumulate
from typing import NamedTuple

from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.frames import chosen_beats, title_of
from kmeans_anim.export.page_options import PageOptions
from kmeans_anim.story import narration
from kmeans_anim.story.contents import Contents, DeckContents, Position

_LABEL_PREFIX = "player-"


class StepText(NamedTuple):
    """What the player knows of a beat before its pictures have come. It calls a beat a step."""

    act: int
    slide: int
    title: str
    lines: list[str]
    # Whether a phone leaves the lines out, as the picture says them better.
    extracted: bool
    # In TeX, for screen readers. Everyone else sees them in the picture.
    formulas: Sequence[str]
    notes: str
    # Whether Forward and Back stop here, and whether playing does.
    stop: bool
    wait: bool


class PageText:
    """Whatever this returns as HTML has its users' text escaped."""

    def __init__(self, scenes: Sequence[Scene], options: PageOptions) -> None:
        self._words = scenes[0].words.including(__package__)
        self._contents = options.contents or _deck_contents(scenes)
        self._publish_notes = options.publish_notes
        # With --pages last, slide 1 is a scene's end, and the page should play up to it.
        self.opening = Position(0)
        if options.first_slide != 1:
            self.opening = self._contents.position_of(options.first_slide)
        self.steps = [step for act, scene in enumerate(scenes) for step in self._steps(act, scene)]
        # Steps are numbered on through all the acts.
        lengths = [len(scene.timeline.beats) for scene in scenes]
        self.first_steps = list(accumulate(lengths[:-1], initial=0))

    def step_at(self, position: Position) -> int:
        return self.first_steps[position.act] + position.beat

    def slide_steps(self) -> dict[int, int]:
        """The step that each slide's number leads to."""
        slides = sorted({step.slide for step in self.steps})
        return {slide: self.step_at(self._contents.position_of(slide)) for slide in slides}

    def labels(self) -> dict[str, str]:
        """The phrases that player.html asks for by name, as HTML."""
        keys = [key for key in self._words.phrases if key.startswith(_LABEL_PREFIX)]
        return {key.removeprefix(_LABEL_PREFIX): escape(self._words(key)) for key in keys}

    def key_table(self) -> str:
        """The rows of the table of keys, as HTML."""
        return "\n".join(
            f"<tr><th>{escape(keys)}</th><td>{escape(action)}</td></tr>"
            for keys, action in self._words.phrases["keys"]
        )

    def contents_list(self) -> str:
        """A button for each heading, as HTML."""
        acts = range(len(self.first_steps))
        return "\n".join(self._act_button(act) for act in acts if self._has_new_heading(act))

    def transcript(self) -> str:
        """Every slide's text, as HTML, for a browser's Find to search."""
        blocks = []
        notes_before = ""
        for number, step in enumerate(self.steps):
            heading = self._contents.headings[step.act]
            if number == self.first_steps[step.act]:
                blocks.append(f"<h2>{self._act_button(step.act)}</h2>")
            lines = [line for line in step.lines if line != heading]
            if step.stop and lines:
                blocks.append(f'<div data-step="{number}">{_paragraphs(lines)}</div>')
            if step.notes and step.notes != notes_before:
                summary = f"<summary>{escape(self._words('player-notes'))}</summary>"
                blocks.append(f"<details>{summary}{_paragraphs([step.notes])}</details>")
            notes_before = step.notes
        return "\n".join(blocks)

    def _has_new_heading(self, act: int) -> bool:
        headings = self._contents.headings
        return act == 0 or headings[act] != headings[act - 1]

    def _act_button(self, act: int) -> str:
        number = self.first_steps[act]
        slide = f"<span>{self.steps[number].slide}</span>"
        heading = f"<bdi>{escape(self._contents.headings[act])}</bdi>"
        return f'<button data-step="{number}">{slide}{heading}</button>'

    def _steps(self, act: int, scene: Scene) -> Iterable[StepText]:
        timeline = scene.timeline
        notes = ""
        for index, beat in enumerate(timeline.beats):
            # Notes stay until the act has others.
            if self._publish_notes and beat.notes:
                notes = beat.notes
            yield StepText(
                act=act,
                slide=self._contents.slide_at(Position(act, index)),
                title=scene.look.title,
                lines=_lines(scene, index),
                extracted=beat.exhibit.has_extracted_text() if beat.exhibit else False,
                formulas=beat.exhibit.formulas() if beat.exhibit else (),
                notes=notes,
                stop=timeline.is_stop(index, scene.look.pages),
                wait=beat.asks or index == timeline.last,
            )


def _deck_contents(scenes: Sequence[Scene]) -> Contents:
    slide_beats = [chosen_beats(scene) for scene in scenes]
    return DeckContents([title_of(scene) for scene in scenes], lambda act: slide_beats[act])


def _lines(scene: Scene, index: int) -> list[str]:
    """What a beat says. An exhibit's lines may be an author's own, so they get no added stops."""
    timeline = scene.timeline
    rings = "rings" in scene.look.layers
    exhibit = timeline.beats[index].exhibit
    if exhibit is None:
        return narration.sentences(timeline, index, rings)
    lines = [narration.heading(timeline, index), *narration.description(timeline, index, rings)]
    return [line for line in lines if line and line not in exhibit.formulas()]


def _paragraphs(lines: Iterable[str]) -> str:
    return "".join(f'<p dir="auto">{escape(line)}</p>' for line in lines)
