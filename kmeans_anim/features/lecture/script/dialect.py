"""Markdown as a script knows it: CommonMark, with display formulas and with TeX kept as typed."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from kmeans_anim.features.lecture.limits import MAX_EMPHASIS_DEPTH
from kmeans_anim.features.lecture.script.problems import ScriptError

_INLINE_TEX = re.compile(
    r"""
      \$\$ [^$`]{1,999} \$\$
    # As in Pandoc, the dollars hug a formula, so that "$5 or $6" is none. Nor is a price
    # that has emphasis after it.
    | (?<![A-Za-z0-9]) \$ (?![\s*]|\d[^$]{0,999}\s\*\S) [^$`]{1,999} (?<![\s\\]) \$ (?!\d)
    # Anywhere else, it takes one of TeX's own signs to tell.
    | \$ [ ] (?=[^$`]{0,999}[\^_]) [^$`]{1,999} [ ] \$
    | \$ (?=[^$`]{0,999}\\) [^$`]{1,999} (?<!\\) \$
    | \\\( [^`]{1,999}? \\\)
    # A plain "\[1\]" is Markdown's way to write "[1]".
    | \\\[ (?=\s|[^\]]{0,999}(?:[=^_]|\\[^\]])) [^`]{1,999}? \\\]
    """,
    flags=re.VERBOSE,
)
# Hebrew, Arabic, Thai, Chinese, Japanese and Korean, in which words may have no space between them.
_UNSPACED = re.compile(
    r"[\u05d0-\u05ea\u0621-\u064a\u0e00-\u0e7f\u2e80-\u9fff\uac00-\ud7af\uff00-\uffef]"
)
_TWO_LATIN_LETTERS_OR_DIGITS = re.compile(r"[0-9A-Za-zÀ-ɏ]{2}")
_LONGEST_WORD = 40


def parse(script: str) -> list[Node]:
    """Return the script's outermost blocks."""
    # Tables are parsed only to be refused. Without references, "[1]: a book" is not swallowed.
    parser = MarkdownIt("commonmark").enable("table").disable("reference")
    may_interrupt = ["paragraph", "blockquote"]
    parser.block.ruler.before("table", "formula", _display_formula, {"alt": may_interrupt})
    parser.inline.ruler.before("escape", "tex", _inline_tex)
    parser.inline.ruler.at("emphasis", _emphasis)
    # An address is shown, not followed, so it needs no percent signs.
    vars(parser).update(normalizeLink=str, normalizeLinkText=str)
    tokens = parser.parse(script)
    for token in tokens:
        _check_depth(token)
        _number_lines(token)
    return Node(tokens).children


def line_of(node: Node) -> int:
    """The line at which `node` begins, counted from 1."""
    assert node.map
    return node.map[0] + 1


def _check_depth(token: Token) -> None:
    """The tree is built by recursion, which a long row of asterisks would exhaust."""
    depth = 0
    for child in token.children or []:
        depth += child.nesting
        if token.map and depth > MAX_EMPHASIS_DEPTH:
            raise ScriptError(
                token.map[0] + 1,
                f"Emphasis goes at most {MAX_EMPHASIS_DEPTH} deep; use fewer asterisks.",
            )


def _number_lines(token: Token) -> None:
    """markdown-it gives a line to each paragraph, but none to the things in it."""
    if not token.map:
        return
    line = token.map[0]
    for child in token.children or []:
        child.map = [line, line + 1]
        if child.type in ("softbreak", "hardbreak"):
            line += 1
        line += child.content.count("\n")


def _display_formula(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A rule for markdown-it, so that a formula's lines are not read as lists or emphasis."""

    def text(line: int) -> str:
        return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].strip()

    if not text(start).startswith("$$"):
        return False
    if silent:
        return True
    lines = [text(start).removeprefix("$$")]
    following = start + 1
    while "$$" not in lines[-1] and following < end and text(following):
        lines.append(text(following))
        following += 1
    formula, closing, rest = " ".join(lines).partition("$$")
    stands_alone = bool(closing) and not rest
    token = state.push("formula" if stands_alone else "broken_formula", "", 0)
    token.content = formula.strip()
    token.map = [start, following]
    state.line = following
    return True


def _inline_tex(state: StateInline, silent: bool) -> bool:
    """A rule for markdown-it, so that TeX's asterisks and backslashes are not read as Markdown."""
    found = _INLINE_TEX.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("tex", "", 0).content = found[0]
    state.pos = found.end()
    return True


def _emphasis(state: StateInline, silent: bool) -> bool:
    """A rule for markdown-it: CommonMark's emphasis, adapted to Chinese and to arithmetic."""
    start = state.pos
    if not emphasis.tokenize(state, silent):
        return False
    before = state.src[start - 1] if start else " "
    after = state.src[state.pos] if state.pos < state.posMax else " "
    if state.src[start] != "*":
        return True
    for asterisk in state.delimiters[start - state.pos :]:
        if _UNSPACED.search(before + after):
            # CommonMark wants a space outside **“quoted”** words, and Chinese has none to give.
            asterisk.open = not after.isspace()
            asterisk.close = not before.isspace()
        elif _TWO_LATIN_LETTERS_OR_DIGITS.fullmatch(before + after):
            # Those of n*k*d and 2**3 are text.
            asterisk.open = False
            asterisk.close = _word_began_alike(state, start)
    return True


def _word_began_alike(state: StateInline, start: int) -> bool:
    """Tell whether the asterisks from `start` on also began their word, as in **S**um."""
    earlier = state.src[max(start - _LONGEST_WORD, 0) : start]
    opening = re.search(r"(?<![\w*])(\*+)\w+$", earlier)
    return opening is not None and len(opening[1]) == state.pos - start
