"""Turns parsed Markdown into a slide's blocks, and notes what a slide cannot show."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode as Node

from kmeans_anim.drawing.line_breaks import Span
from kmeans_anim.features.lecture.limits import MAX_LIST_DEPTH
from kmeans_anim.features.lecture.script.dialect import line_of
from kmeans_anim.features.lecture.script.problems import Problems, ScriptError
from kmeans_anim.features.lecture.text_slides.content import (
    BULLET,
    Code,
    Formula,
    Paragraph,
    SlideBlock,
)
from kmeans_anim.text import printable

_TAB_WIDTH = 4
_COMMENT = re.compile(r"<!--.*?-->", flags=re.DOTALL)
_STYLE_SHEET = re.compile(r"\A\s*<style\b.*?</style>", flags=re.DOTALL | re.IGNORECASE)
# Chinese has no spaces, so a line of the script that ends in it just runs on.
_CHINESE_END = re.compile(r"[\u3000-\u9fff\uff00-\uffef]$")
_LINE_BREAK = Span("\n")

_REFUSALS = {
    "image": "A script cannot show an image.",
    "table": "A script cannot show a table.",
    "code_block": "Four spaces make this a block of code; remove them, or put ``` around it.",
    "broken_formula": "A formula needs lines of its own, between $$ and $$.",
}
_MISPLACED = "This cannot be inside a list or a quote; start it at the left margin."
_TOO_DEEP = f"Lists go at most {MAX_LIST_DEPTH} deep; indent this less."

_TEX_AS_TYPED = "TeX is shown as typed; it is set only on lines of its own, between $$ and $$."
_HTML_AS_TYPED = "HTML is shown as typed."
# How a line begins whose writer likely meant something else, and what to tell them.
_SLIPS = {
    r"(\[\[)?kmeans-anim (run|compare|elbow|lesson|photo)\b": (
        "To play this command, put it in a ```kmeans-anim block."
    ),
    r"Notes?: ": "This is shown on the slide; a speaker note begins with >.",
    r":::": "A ::: block is shown as typed, unless it holds notes.",
}


class NumberedBlock(NamedTuple):
    """A block, and the line of the script at which it begins."""

    line: int
    block: SlideBlock


def is_scene(node: Node) -> bool:
    return node.type == "fence" and node.info.strip() == "kmeans-anim"


def blocks_in(node: Node, problems: Problems, depth: int = 0) -> list[NumberedBlock]:
    """The blocks in `node`, which is inside `depth` lists."""
    line = line_of(node)
    found: list[SlideBlock] = []
    if node.type in ("bullet_list", "ordered_list"):
        return _list_items(node, problems, depth + 1)
    if node.type in ("paragraph", "heading"):
        found += [Paragraph(spans, depth) for spans in _lines(node.children[0], problems)]
    elif node.type == "formula":
        found.append(Formula(printable(node.content)))
    elif node.type == "html_block":
        found += _html_as_typed(node, depth)
    elif node.type == "fence" and not is_scene(node):
        found += _code(node)
    else:
        problems.refuse(line, _REFUSALS.get(node.type, _MISPLACED))
    return [NumberedBlock(line, block) for block in found]


def point_out_slips(node: Node, problems: Problems) -> None:
    """Note what will be shown as typed, though its writer likely meant something else."""
    for inner in node.walk():
        if inner.type == "tex":
            problems.point_out(line_of(inner), _TEX_AS_TYPED)
        elif inner.type == "html_block" and _shown_html(inner):
            problems.point_out(line_of(inner), _HTML_AS_TYPED)
        elif inner.type == "inline":
            _point_out_slips_in_text(inner, problems)


def _point_out_slips_in_text(inline: Node, problems: Problems) -> None:
    for line, text in enumerate(inline.content.split("\n"), line_of(inline)):
        for beginning, advice in _SLIPS.items():
            if re.match(beginning, text):
                problems.point_out(line, advice)
        if re.search(r"<(img|table|video|iframe)\b", text):
            problems.point_out(line, _HTML_AS_TYPED)


def _shown_html(node: Node) -> str:
    # No comment is sought past the last one's end, where each search would run through the rest.
    start, closing, rest = _STYLE_SHEET.sub("", node.content).rpartition("-->")
    shown = _COMMENT.sub("", start + closing) + rest
    return " ".join(shown.split())


def _html_as_typed(node: Node, depth: int) -> list[Paragraph]:
    if node.content.lstrip().startswith("<!--") and "-->" not in node.content:
        raise ScriptError(line_of(node), "This comment is never closed; end it with -->.")
    text = _shown_html(node)
    if not text:
        return []
    return [Paragraph((Span(printable(text)),), depth)]


def _code(fence: Node) -> list[Code]:
    assert fence.map
    first, following = fence.map
    lines = fence.content.removesuffix("\n").split("\n")
    if not fence.content.strip():
        return []
    # A closed block takes two lines more than its code.
    if following - first < len(lines) + 2:
        raise ScriptError(first + 1, f"This code is never closed; end it with {fence.markup}.")
    return [Code(tuple(printable(line.expandtabs(_TAB_WIDTH)).rstrip() for line in lines))]


def _list_items(node: Node, problems: Problems, depth: int) -> list[NumberedBlock]:
    if depth > MAX_LIST_DEPTH:
        problems.refuse(line_of(node), _TOO_DEEP)
        return []
    found = []
    for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
        marker = BULLET if node.type == "bullet_list" else f"{number}."
        inner = [each for child in item.children for each in blocks_in(child, problems, depth)]
        # The marker goes on the item's first paragraph, or else on a line of its own.
        lead = Paragraph((), depth)
        if inner and isinstance(inner[0].block, Paragraph) and not inner[0].block.marker:
            lead = inner[0].block
            inner = inner[1:]
        found += [NumberedBlock(line_of(item), replace(lead, marker=marker)), *inner]
    return found


def _lines(inline: Node, problems: Problems) -> list[tuple[Span, ...]]:
    """The text between hard line breaks."""
    spans: list[Span] = []
    _add_spans(inline, spans, problems, bold=False)
    lines = []
    for is_break, line in groupby(spans, key=lambda span: span is _LINE_BREAK):
        if not is_break:
            lines.append(tuple(_joined(line)))
    return lines


def _add_spans(node: Node, spans: list[Span], problems: Problems, bold: bool) -> None:
    if node.type == "image":
        problems.refuse(line_of(node), _REFUSALS["image"])
    elif node.type == "hardbreak":
        spans.append(_LINE_BREAK)
    elif node.type == "softbreak":
        if not (spans and _CHINESE_END.search(spans[-1].text)):
            spans.append(Span(" ", bold))
    elif node.type in ("inline", "em", "strong", "link"):
        for child in node.children:
            _add_spans(child, spans, problems, bold or node.type in ("em", "strong"))
        if node.type == "link" and node.markup != "autolink":
            spans.append(Span(f" ({node.attrs['href']})", bold))
    elif node.content and not _is_comment(node):
        spans.append(Span(node.content, bold))


def _is_comment(node: Node) -> bool:
    return node.type == "html_inline" and bool(_COMMENT.fullmatch(node.content))


def _joined(spans: Iterator[Span]) -> Iterator[Span]:
    """Make one span of neighbours that have the same style."""
    for bold, alike in groupby(spans, key=lambda span: span.bold):
        yield Span(printable("".join(span.text for span in alike)), bold)
