"""Divides a script into slides: those of text, and those that are a scene."""

import re
from dataclasses import dataclass, field

from markdown_it.tree import SyntaxTreeNode as Node

from kmeans_anim.features.lecture.limits import MAX_SCENES, MAX_SCRIPT_LINES, MAX_SLIDES
from kmeans_anim.features.lecture.script.dialect import line_of, parse
from kmeans_anim.features.lecture.script.markup import (
    NumberedBlock,
    blocks_in,
    is_scene,
    point_out_slips,
)
from kmeans_anim.features.lecture.script.other_tools import Note, without_other_tools
from kmeans_anim.features.lecture.script.problems import Problems, ScriptError
from kmeans_anim.features.lecture.text_slides.content import Paragraph, SlideBlock, SlideText
from kmeans_anim.text import printable

_TITLE_LEVEL = 1
# Pandoc's settings after a heading, such as {.smaller} or {#intro background="red"}.
_SETTING = r"""(?:[.#][A-Za-z][\w:-]*+|[a-z-]{3,}+=(?:"[^"]*"|[^\s{}]++))"""
_HEADING_SETTINGS = re.compile(rf" \{{(?: *{_SETTING})+ *\}}$")


@dataclass
class ScriptSlide:
    """One slide as the script has it: a heading over either a body or a scene."""

    line: int
    heading: str
    # Of the heading that began it: 1 for "#". It is 0 where the slide only continues another.
    level: int = 0
    # Of a scene. A slide without one is a slide of text.
    command: str = ""
    body: list[NumberedBlock] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def text(self) -> SlideText:
        blocks = tuple(each.block for each in self.body)
        return SlideText(self.heading, blocks, opening=self.level == _TITLE_LEVEL)


def read_slides(script: str, problems: Problems) -> list[ScriptSlide]:
    """Return the script's slides. What they cannot show is added to `problems`."""
    slides = [ScriptSlide(1, "")]
    for part in _parts_of(script):
        if isinstance(part, Note):
            slides[-1].notes += map(printable, part.text.splitlines())
        elif part.type == "blockquote":
            slides[-1].notes += _quoted_notes(part, problems)
        elif part.type == "heading":
            slides.append(_slide_under(part, problems))
        elif part.type == "hr":
            slides.append(ScriptSlide(line_of(part), slides[-1].heading))
        elif is_scene(part):
            _add_scenes(slides, part)
        else:
            _add_text(slides, part, problems)
    slides = _without_blanks(slides)
    if not slides and not problems:
        raise ScriptError(1, "There are no slides; begin with a heading, like: # Clustering")
    _check_counts(slides)
    return slides


def _parts_of(script: str) -> list[Node | Note]:
    """The script's outermost blocks and other tools' notes, in the order of their lines."""
    script = re.sub(r"\r\n?", "\n", script)
    if script.count("\n") > MAX_SCRIPT_LINES:
        raise ScriptError(
            MAX_SCRIPT_LINES + 1,
            f"A script has at most {MAX_SCRIPT_LINES:,} lines and {MAX_SCENES:,} scenes.",
        )
    script, notes = without_other_tools(script)
    parts: list[Node | Note] = [*parse(script), *notes]
    return sorted(parts, key=lambda part: part.line if isinstance(part, Note) else line_of(part))


def _slide_under(heading: Node, problems: Problems) -> ScriptSlide:
    point_out_slips(heading, problems)
    text = " ".join(each.block.text for each in blocks_in(heading, problems))
    level = int(heading.tag.removeprefix("h"))
    return ScriptSlide(line_of(heading), _HEADING_SETTINGS.sub("", text), level)


def _quoted_notes(quote: Node, problems: Problems) -> list[str]:
    blocks = [each.block for child in quote.children for each in blocks_in(child, problems)]
    return [_as_note(block) for block in blocks]


def _as_note(block: SlideBlock) -> str:
    if isinstance(block, Paragraph):
        return f"{block.marker} {block.text}".strip()
    return block.text


def _add_text(slides: list[ScriptSlide], node: Node, problems: Problems) -> None:
    point_out_slips(node, problems)
    body = blocks_in(node, problems)
    if body and slides[-1].command:
        slides.append(ScriptSlide(line_of(node), slides[-1].heading))
    slides[-1].body += body


def _add_scenes(slides: list[ScriptSlide], fence: Node) -> None:
    for line, command in _commands(fence).items():
        last = slides[-1]
        # A heading with nothing of its own to say becomes the scene's title.
        if last.body or last.command or last.level == _TITLE_LEVEL:
            slides.append(ScriptSlide(line, last.heading))
        slides[-1].line = line
        slides[-1].command = command


def _commands(fence: Node) -> dict[int, str]:
    """Each command in a scene's block, by the line at which it begins."""
    commands: dict[int, str] = {}
    begun = 0
    for line, text in enumerate(fence.content.split("\n"), line_of(fence) + 1):
        text = text.strip()
        if commands and commands[begun].endswith(" \\"):
            commands[begun] = commands[begun].removesuffix("\\") + text
        elif text and not text.startswith("#"):
            begun = line
            commands[begun] = text
    if not commands:
        raise ScriptError(line_of(fence), "This scene is empty; write a command in it, like: run")
    return commands


def _without_blanks(slides: list[ScriptSlide]) -> list[ScriptSlide]:
    """Drop the slides that no heading began and nothing filled. Their notes pass to the next."""
    kept = []
    notes: list[str] = []
    for slide in slides:
        notes += slide.notes
        if slide.body or slide.command or slide.level:
            slide.notes = notes
            notes = []
            kept.append(slide)
    if kept:
        kept[-1].notes += notes
    return kept


def _check_counts(slides: list[ScriptSlide]) -> None:
    scenes = [slide for slide in slides if slide.command]
    if len(scenes) > MAX_SCENES:
        line = scenes[MAX_SCENES].line
        raise ScriptError(line, f"A lecture has at most {MAX_SCENES:,} scenes; divide it.")
    if len(slides) > MAX_SLIDES:
        line = slides[MAX_SLIDES].line
        raise ScriptError(line, f"A lecture has at most {MAX_SLIDES:,} slides; divide it.")
