"""Divides a script into pages: slides of text, and scenes."""

from dataclasses import dataclass, field

from markdown_it.tree import SyntaxTreeNode as Node

from kmeans_anim.features.lecture.markup import ScriptError, blocks, is_scene, line_of, parse
from kmeans_anim.features.lecture.slide_text import Formula, Paragraph, SlideText


@dataclass
class Page:
    line: int
    heading: str
    # Of the heading that began it: 1 for "#". It is 0 where the page only continues another.
    level: int = 0
    # Of a scene. A page without one is a slide of text.
    command: str = ""
    # Each with its line.
    body: list[tuple[int, Paragraph | Formula]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def text(self) -> SlideText:
        return SlideText(self.heading, tuple(block for _, block in self.body), self.level == 1)


def read_pages(script: str) -> list[Page]:
    pages = [Page(1, "")]
    for node in parse(script):
        page, line = pages[-1], line_of(node)
        if node.type == "heading":
            heading = " ".join(block.text for _, block in blocks(node))
            pages.append(Page(line, heading, int(node.tag[1])))
        elif node.type == "blockquote":
            page.notes += [_note(block) for child in node.children for _, block in blocks(child)]
        elif node.type == "hr":
            pages.append(Page(line, page.heading))
        elif is_scene(node):
            for line, command in _commands(node):
                # A heading with nothing of its own to say becomes the scene's title.
                if page.body or page.command or page.level == 1:
                    pages.append(page := Page(line, page.heading))
                page.line, page.command = line, command
        elif body := [*blocks(node)]:
            if page.command:
                pages.append(page := Page(line, page.heading))
            page.body += body
    return _without_blanks(pages)


def _commands(fence: Node) -> list[tuple[int, str]]:
    commands: list[tuple[int, str]] = []
    for line, text in enumerate(fence.content.split("\n"), line_of(fence) + 1):
        if commands and commands[-1][1].endswith(" \\"):
            commands[-1] = commands[-1][0], commands[-1][1][:-1] + text.strip()
        elif text.strip() and not text.lstrip().startswith("#"):
            commands.append((line, text.strip()))
    if not commands:
        raise ScriptError(line_of(fence), "This scene is empty; write a command in it, like: run")
    return commands


def _note(block: Paragraph | Formula) -> str:
    return f"{getattr(block, 'marker', '')} {block.text}".strip()


def _without_blanks(pages: list[Page]) -> list[Page]:
    """Drop the pages that no heading began and nothing filled. Their notes pass to the next."""
    kept, notes = [], []
    for page in pages:
        notes += page.notes
        if page.body or page.command or page.level:
            page.notes, notes = notes, []
            kept.append(page)
    if not kept:
        raise ScriptError(1, "There are no slides; begin with a heading, like: # Clustering")
    kept[-1].notes += notes
    return kept
