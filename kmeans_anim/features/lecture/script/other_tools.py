"""Takes out of a script what other Markdown slide tools never project: settings, comments, notes.

Blank lines take their place, so that the other lines keep their numbers.
"""

import re
from typing import NamedTuple

_FRONT_MATTER = re.compile(
    r"""\A (?: \s | <!--.*?--> )*+ (?:
        ---[ \t]*\n (?P<yaml> (?:.*\n)*? ) (?: --- | \.\.\. )
      | \+\+\+\n (?:.*\n)*? \+\+\+     # TOML
      | %[ ].* (?: \n%.* ){0,2}        # Pandoc's title, author and date
    ) [ \t]*$""",
    flags=re.MULTILINE | re.VERBOSE,
)
# remark, Slidev and Deckset may begin a slide with settings, among which is one of these.
_SLIDE_SETTING = re.compile(
    r"(layout|class|template|transition|background-image|slidenumbers|autoscale): "
)
_ANY_KEY = re.compile(r"[\w-]+:")
_LOWER_CASE_KEY = re.compile(r"[a-z_$][\w-]* ?:")
# What stands between YAML's keys: a blank line, a value that goes on, or a comment.
_BETWEEN_KEYS = re.compile(r"$|\s|- |#|[\]}]")

_CODE_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})")
_COMMENT_START = re.compile(r"\s*<!--")
# Pandoc and Quarto: "::: notes" or "::: {.notes}", up to ":::".
_DIV_OF_NOTES = re.compile(r"\s*:{3,}\s*(notes\b|\{.*\.notes\b)", flags=re.IGNORECASE)
_DIV_START = re.compile(r"\s*:{3,}\s*[^\s:]")
_DIV_END = re.compile(r"\s*:{3,}\s*$")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
# remark's "???" and reveal.js's "Note:", alone on a line, up to the end of the slide.
_REST_IS_NOTES = re.compile(r" {0,3}(\?\?\?|Notes?:)\s*$", flags=re.IGNORECASE)
# Deckset's "^ note", up to a blank line.
_CARET = "^"
# Beamer's "\note<2>[item]{" or reveal.js's <aside class="notes">, anywhere but in `code`.
_NOTE_IN_LINE = re.compile(
    r"""(?P<before> (?: [^`] | `[^`]*` )*? )
    (?: \\note (?: <[^<>]*> | \[\w*\] )* \{
      | (?i: <(?P<tag>aside|div) \s [^<>]* \bclass=["']?notes\b [^<>]* >? )
    )""",
    flags=re.VERBOSE,
)
# A link that leads nowhere, as in "[//]: # (a comment)".
_LINK_AS_COMMENT = re.compile(r"""\s*\[[^\]]*\]:\s*(#|<>)\s*(\(.*\)|".*"|'.*')\s*$""")
# Obsidian's "%% a comment %%". It must end its line, which R's "a %% b" never does.
_PERCENT_COMMENT = re.compile(r"%%(?:(?!%%).)+%%\s*$")
_PERCENT_BLOCK_START = re.compile(r"\s*%%(\s|$)")
_HEADING = re.compile(r" {0,3}(#{1,6})\s")
_SLIDE_LEVEL = 2
_DEEPEST_LEVEL = 6
_NEXT_SLIDE = re.compile(r" {0,3}(#{1,6}\s|-{3,}\s*$|(`{3,}|~{3,})\s*kmeans-anim)")


class Note(NamedTuple):
    """A speaker note, and the line at which it begins."""

    line: int
    text: str


class _Closing(NamedTuple):
    """Where a note ends: the index of a line, and the columns that its closing mark takes."""

    line: int
    start: int
    stop: int


def without_other_tools(script: str) -> tuple[str, list[Note]]:
    """Return what is left of the script to show, and the notes that were taken out."""
    lines = _without_front_matter(script).split("\n")
    lines = _without_comments(_without_slide_settings(lines))
    lines, notes = _without_notes(lines)
    return "\n".join(lines), notes


def _without_front_matter(script: str) -> str:
    found = _FRONT_MATTER.match(script)
    if not found:
        return script
    if found["yaml"] is not None and not _is_yaml(found["yaml"].splitlines()):
        return script
    return "\n" * found[0].count("\n") + script[found.end() :]


def _is_yaml(lines: list[str]) -> bool:
    """Tell settings from a first slide that stands between two rules."""
    if lines and _ANY_KEY.match(lines[0]) and all(lines):
        return True
    keys = [line for line in lines if not _BETWEEN_KEYS.match(line)]
    return bool(keys) and all(_LOWER_CASE_KEY.match(line) for line in keys)


def _without_slide_settings(lines: list[str]) -> list[str]:
    kept = list(lines)
    start = 0
    while start < len(lines):
        if start == 0 or lines[start - 1].rstrip() == "---":
            end = _end_of_keys(lines, start)
            if any(map(_SLIDE_SETTING.match, lines[start:end])):
                kept[start:end] = [""] * (end - start)
        start = _end_of_literal(lines, start)
    return kept


def _end_of_keys(lines: list[str], start: int) -> int:
    index = start
    while index < len(lines) and _LOWER_CASE_KEY.match(lines[index]):
        index += 1
    return index


def _without_comments(lines: list[str]) -> list[str]:
    lines = list(lines)
    start = 0
    while start < len(lines):
        lines[start] = _PERCENT_COMMENT.sub("", lines[start])
        end = _end_of_comment(lines, start)
        if end is not None:
            lines[start:end] = [""] * (end - start)
        start = _end_of_literal(lines, start)
    return lines


def _end_of_comment(lines: list[str], start: int) -> int | None:
    """The index of the line after the comment that begins at `start`, if one begins there."""
    if _LINK_AS_COMMENT.match(lines[start]):
        return start + 1
    if not _PERCENT_BLOCK_START.match(lines[start]) or lines[start].count("%%") > 1:
        return None
    end = _line_after("%%", lines, start + 1)
    return end if end and lines[end - 1].rstrip().endswith("%%") else None


def _without_notes(lines: list[str]) -> tuple[list[str], list[Note]]:
    lines = list(lines)
    notes = []
    start = 0
    level = _DEEPEST_LEVEL
    while start < len(lines):
        heading = _HEADING.match(lines[start])
        if heading:
            # A title's notes must not swallow the slides below it.
            level = max(len(heading[1]), _SLIDE_LEVEL)
        end = _end_of_notes(lines, start, level)
        if end is None:
            notes += _take_notes_in_line(lines, start)
            start = _end_of_literal(lines, start)
            continue
        notes.append(Note(start + 1, _text_of_notes(lines[start:end])))
        lines[start:end] = [""] * (end - start)
        start = end
    return lines, notes


def _take_notes_in_line(lines: list[str], start: int) -> list[Note]:
    """Cut out of `lines` the notes that begin within line `start`, and leave the text around."""
    notes = []
    found = _NOTE_IN_LINE.match(lines[start])
    while found:
        if found["tag"]:
            closing = _closing_tag(found["tag"], lines, start, found.end())
        else:
            closing = _closing_brace(lines, start, found.end())
        last = lines[closing.line]
        inside = "\n".join([*lines[start : closing.line], last[: closing.start]])[found.end() :]
        if found["tag"]:
            inside = _TAG.sub("", inside)
        notes.append(Note(start + 1, _without_blank_lines(inside.split("\n"))))
        around = found["before"] + last[closing.stop :].lstrip()
        lines[start : closing.line + 1] = [around.rstrip()] + [""] * (closing.line - start)
        found = _NOTE_IN_LINE.match(lines[start])
    return notes


def _end_of_notes(lines: list[str], start: int, level: int) -> int | None:
    """The index of the line after the notes that begin at `start`, if any begin there."""
    if _DIV_OF_NOTES.match(lines[start]):
        return _end_of_div(lines, start) or _end_of_slide(lines, start)
    if _REST_IS_NOTES.match(lines[start]):
        return _end_of_slide(lines, start, level)
    if lines[start].startswith(_CARET) and start and not lines[start - 1].strip():
        return _end_of_paragraph(lines, start)
    return None


def _end_of_paragraph(lines: list[str], start: int) -> int:
    index = start + 1
    while index < len(lines) and lines[index].strip() and not _NEXT_SLIDE.match(lines[index]):
        index += 1
    return index


def _closing_brace(lines: list[str], index: int, first_column: int) -> _Closing:
    """Where an open brace closes, or else where the slide ends."""
    depth = 1
    while True:
        line = lines[index]
        for column in range(first_column, len(line)):
            if line[column] == "{":
                depth += 1
            elif line[column] == "}":
                depth -= 1
            if depth == 0:
                return _Closing(index, column, column + 1)
        if index + 1 == len(lines) or _NEXT_SLIDE.match(lines[index + 1]):
            return _Closing(index, len(line), len(line))
        index += 1
        first_column = 0


def _closing_tag(name: str, lines: list[str], start: int, first_column: int) -> _Closing:
    """Where an open tag closes before the next note, or else where the slide ends."""
    tag = f"</{name}>"
    for index in range(start, len(lines)):
        if index > start and _NOTE_IN_LINE.match(lines[index].partition(tag)[0]):
            break
        column = lines[index].find(tag, first_column)
        if column >= 0:
            return _Closing(index, column, column + len(tag))
        first_column = 0
    last = _end_of_slide(lines, start) - 1
    return _Closing(last, len(lines[last]), len(lines[last]))


def _end_of_div(lines: list[str], start: int) -> int | None:
    depth = 1
    for index in range(start + 1, len(lines)):
        if _DIV_OF_NOTES.match(lines[index]):
            return None
        if _DIV_START.match(lines[index]):
            depth += 1
        elif _DIV_END.match(lines[index]):
            depth -= 1
        if depth == 0:
            return index + 1
    return None


def _end_of_slide(lines: list[str], start: int, level: int = _DEEPEST_LEVEL) -> int:
    """The index of the next rule, scene, or heading that is no deeper than `level`."""
    index = start + 1
    while index < len(lines) and not _ends_slide(lines[index], level):
        index = _end_of_literal(lines, index)
    return index


def _ends_slide(line: str, level: int) -> bool:
    heading = _HEADING.match(line)
    if heading:
        return len(heading[1]) <= level
    return bool(_NEXT_SLIDE.match(line))


def _end_of_literal(lines: list[str], start: int) -> int:
    """Step over a block of code or a comment, in which no mark counts; or else over one line."""
    fence = _CODE_FENCE.match(lines[start])
    if fence:
        return _line_after(fence[1], lines, start + 1) or len(lines)
    if _COMMENT_START.match(lines[start]):
        return _line_after("-->", lines, start) or len(lines)
    return start + 1


def _line_after(mark: str, lines: list[str], start: int) -> int | None:
    for index in range(start, len(lines)):
        if mark in lines[index]:
            return index + 1
    return None


def _text_of_notes(lines: list[str]) -> str:
    if lines[0].startswith(_CARET):
        said = [line.removeprefix(_CARET) for line in lines]
    else:
        said = [line for line in lines[1:] if not line.lstrip().startswith(":::")]
    return _without_blank_lines(said)


def _without_blank_lines(lines: list[str]) -> str:
    return "\n".join(line.strip() for line in lines if line.strip())
