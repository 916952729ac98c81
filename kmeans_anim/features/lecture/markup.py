"""Markdown as a script knows it: CommonMark with display formulas, and text kept as typed."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.tree import SyntaxTreeNode as Node

from kmeans_anim.errors import InputError
from kmeans_anim.features.lecture.slide_text import BULLET, Formula, Paragraph, Span
from kmeans_anim.text import printable

MAX_DEPTH = 4
_COMMENT = re.compile(r"<!--.*?-->", flags=re.DOTALL)
# Chinese has no spaces, so a line of the script that ends in it just runs on.
_CHINESE_END = re.compile(r"[\u3000-\u9fff\uff00-\uffef]$")
_FRONT_MATTER = re.compile(r"\A---\r?\n[\w-]+:.*\n(?:.+\n)*?---[ \r]*$", flags=re.MULTILINE)
_TEX = re.compile(r"\$[^$\s\d][^$]*(?<!\s)\$|\\[\[(].*\\[\])]")
_NO_CODE = "A slide cannot show a block of code; for a scene, open it with ```kmeans-anim."
_REFUSALS = {
    "image": "A slide cannot show an image; add it to the deck afterwards.",
    "table": "A slide cannot show a table; use a list, or add it to the deck afterwards.",
    "code_block": "Four spaces make this a block of code, which a slide cannot show; remove them.",
}


class ScriptError(InputError):
    """A fault at a line of the script, counted from 1."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(problem)
        self.line = line


def parse(text: str) -> list[Node]:
    # Tables are parsed only to be refused. Without references, "[1]: a book" is not swallowed.
    parser = MarkdownIt("commonmark").enable("table").disable("reference")
    parser.block.ruler.before("table", "formula", _formula, {"alt": ["paragraph", "blockquote"]})
    vars(parser).update(normalizeLink=str, normalizeLinkText=str)
    # Blank lines take the place of front matter, so that the others keep their numbers.
    text = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), text)
    return Node(parser.parse(text)).children


def slips(text: str) -> Iterator[tuple[int, str]]:
    """Lines that will be shown as typed, though their writer likely meant something else."""
    for node in (inner for outer in parse(text) for inner in outer.walk()):
        if node.type == "inline" and not _is_note(node):
            if _TEX.search(re.sub("`.*?`", "", node.content)):
                yield line_of(node), "TeX is set only on lines of its own, between $$ and $$."
            elif re.match(r"kmeans-anim (run|compare|elbow|lesson|photo)\b", node.content):
                yield line_of(node), "To play this command, put it in a ```kmeans-anim block."


def _is_note(node: Node) -> bool:
    return node.type == "blockquote" or (node.parent is not None and _is_note(node.parent))


def line_of(node: Node) -> int:
    return node.map[0] + 1 if node.map else line_of(node.parent) if node.parent else 1


def is_scene(node: Node) -> bool:
    return node.type == "fence" and node.info.strip() == "kmeans-anim"


def blocks(node: Node, depth: int = 0) -> Iterator[tuple[int, Paragraph | Formula]]:
    """The paragraphs and formulas in `node`, each with its line."""
    line = line_of(node)
    if node.type in ("paragraph", "heading"):
        for spans in _lines(node.children[0]):
            yield line, Paragraph(tuple(spans), depth)
    elif node.type == "formula":
        yield line, Formula(node.content)
    elif node.type == "html_block":
        if node.content.lstrip().startswith("<!--") and "-->" not in node.content:
            raise ScriptError(line, "This comment is never closed; end it with -->.")
        if text := " ".join(_COMMENT.sub("", node.content).split()):
            yield line, Paragraph((Span(printable(text)),), depth)
    elif node.type in ("bullet_list", "ordered_list"):
        yield from _items(node, depth + 1)
    elif node.type == "fence" and not is_scene(node):
        raise ScriptError(line, _NO_CODE)
    else:
        misplaced = "This cannot be inside a list or a quote; start it at the left margin."
        raise ScriptError(line, _REFUSALS.get(node.type, misplaced))


def _items(node: Node, depth: int) -> Iterator[tuple[int, Paragraph | Formula]]:
    if depth > MAX_DEPTH:
        raise ScriptError(line_of(node), f"Lists go at most {MAX_DEPTH} deep; indent this less.")
    for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
        marker = BULLET if node.type == "bullet_list" else f"{number}."
        inner = [each for child in item.children for each in blocks(child, depth)]
        first = inner[0][1] if inner else None
        leads = isinstance(first, Paragraph) and not first.marker
        spans = first.spans if leads and isinstance(first, Paragraph) else ()
        yield line_of(item), Paragraph(spans, depth, marker)
        yield from inner[leads:]


def _lines(inline: Node) -> list[list[Span]]:
    """The text between hard line breaks."""
    lines: list[list[Span]] = [[]]

    def add(text: str, strong: bool) -> None:
        spans = lines[-1]
        if spans and spans[-1].strong == strong:
            text = spans.pop().text + text
        spans += [Span(printable(text), strong)] if text else []

    def visit(node: Node, strong: bool) -> None:
        if node.type == "image":
            raise ScriptError(line_of(node), _REFUSALS["image"])
        if node.type == "hardbreak":
            lines.append([])
        elif node.type == "softbreak":
            add("" if lines[-1] and _CHINESE_END.search(lines[-1][-1].text) else " ", strong)
        elif node.type in ("inline", "em", "strong", "link"):
            for child in node.children:
                visit(child, strong or node.type in ("em", "strong"))
            if node.type == "link" and node.markup != "autolink":
                add(f" ({node.attrs['href']})", strong)
        elif not (node.type == "html_inline" and _COMMENT.fullmatch(node.content)):
            add(node.content, strong)

    visit(inline, False)
    return [spans for spans in lines if spans]


def _formula(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A rule for markdown-it, so that a formula's lines are not read as lists or emphasis."""

    def text(line: int) -> str:
        return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].strip()

    if silent or not text(start).startswith("$$"):
        return text(start).startswith("$$")
    source, line = text(start)[2:], start + 1
    while "$$" not in source and line < end and text(line):
        source, line = f"{source} {text(line)}", line + 1
    formula, closed, rest = source.partition("$$")
    if rest or not closed:
        raise ScriptError(start + 1, "A formula needs lines of its own, between $$ and $$.")
    token = state.push("formula", "", 0)
    token.content, token.map, state.line = printable(formula.strip()), [start, line], line
    return True
