"""Finds `[[kmeans-anim run --k 3]]` in a slide's text, and undoes what slide programs did to it.

They turn `--` into a dash, curl the quotes, capitalize, and break lines anywhere.
"""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from kmeans_anim.errors import InputError
from kmeans_anim.features.lecture.limits import MAX_MARKER_CHARACTERS

# A line that ends in a hyphen, as pdfium writes it. The hyphen may be the word's, or TeX's.
HYPHEN_BREAK = "\ufffe"
_LINE_BREAK = "\n"
_SPACE = " "

_DASHES = "-‐‑‒–—―−"
_NAME = rf"[\s{HYPHEN_BREAK}\u200b\u00ad{re.escape(_DASHES)}]*".join("kmeansanim")
# A PDF has the brackets of a right-to-left paragraph mirrored: ]]kmeans-anim run[[
_OPENING = re.compile(rf"(?:[\[［]\s*[\[［]\s*|(?P<mirrored>\]\])){_NAME}", flags=re.IGNORECASE)
_CLOSING = r"(?(mirrored)\[\[|[\]］]\s*[\]］])"
_MARKER = re.compile(
    rf"{_OPENING.pattern}(?P<command>.*?){_CLOSING}", flags=re.IGNORECASE | re.DOTALL
)
_PYTHON = r"(?:py\w*\s+\Sm\s+)?"
# A bracket, perhaps "python -m", a word that may be the program's name, and a command's start.
_BRACKETED_NAME = re.compile(rf"[\[［]\s*{_PYTHON}({_NAME}|[^\s\[\]]+)\s+\w", flags=re.IGNORECASE)
# What becomes of a marker that takes several lines of a right-to-left paragraph.
_SHUFFLED = re.compile(rf"{_NAME}[^\n\[]*\[\[\s*$", flags=re.IGNORECASE | re.MULTILINE)
# One slip in the name leaves it more alike than this, and "k-means" is less so.
_LEAST_LIKENESS = 0.85

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
# A command copied from a shell script goes on after this.
_CONTINUATION = re.compile(r"(?<!\S)\\(?!\S)")
_LIGATURE = re.compile("[\ufb00-\ufb04]")
_DOUBLE_QUOTE = re.compile("[“”„«»＂]|‘‘|’’|``|''")
_FRAGMENT = re.compile(
    rf"""
    (?P<gap> [\s{HYPHEN_BREAK}]* )
    (?: " (?P<double> [^"]* ) "
      | ['‘’`] (?P<single> .*? ) ['‘’] (?= \s | $ )
      | (?P<bare> [^\s{HYPHEN_BREAK}"=]+ =? | = )
      | (?P<stray> " )
    )""",
    flags=re.VERBOSE | re.DOTALL,
)
_DASH = re.compile(f"[{re.escape(_DASHES)}]")
_LEADING_DASHES = re.compile(f"^{_DASH.pattern}+(?=[A-Za-z])")
_MINUS_SIGN = re.compile(rf"(?<!\w){_DASH.pattern}(?=\d)")
_CHINESE = re.compile(r"[\u3000-\u9fff]")
_BETWEEN_CHINESE = re.compile(rf"(?<={_CHINESE.pattern})\n(?={_CHINESE.pattern})")
# A word is never complete with one of these at its end.
_UNFINISHED = (",", ";", "=", "/", "_")
# The values of these are names of columns, in which TeX draws "_" as a rule and not as text.
_COLUMN_OPTIONS = ("--x", "--y", "--columns", "--truth", "--names")
_MOST_FRAGMENTS_OF_A_WORD = 8


class _Fragment(NamedTuple):
    """A word, or the part of one that is on one line."""

    text: str
    # What parts it from the one before: a space, a line break, a HYPHEN_BREAK or nothing.
    gap: str
    is_quoted: bool


def has_marker(text: str) -> bool:
    return bool(_OPENING.search(text))


def has_near_miss(text: str) -> bool:
    """Whether a bracket stands by something like the program's name, but makes no marker."""
    if has_marker(text):
        return False
    if _SHUFFLED.search(text):
        return True
    return any(map(_is_like_our_name, _BRACKETED_NAME.findall(text)))


def _is_like_our_name(word: str) -> bool:
    letters = "".join(filter(str.isalpha, word.lower()))
    return SequenceMatcher(None, letters, "kmeansanim").ratio() >= _LEAST_LIKENESS


def without_markers(text: str) -> str:
    return _MARKER.sub("", text)


def marker_spans(text: str) -> list[range]:
    """The indices of each marker's characters."""
    return [range(*found.span()) for found in _MARKER.finditer(text)]


class MarkerReader:
    """Reads markers. A broken word is mended when that gives a known word or an existing file."""

    def __init__(self, vocabulary: frozenset[str], folder: Path) -> None:
        self._vocabulary = vocabulary
        self._folder = folder

    def command_in(self, text: str) -> tuple[str, ...]:
        """The words of the command on a slide that has a marker."""
        commands = set()
        for opening in _OPENING.finditer(text):
            marker = _MARKER.match(text, opening.start(), opening.end() + MAX_MARKER_CHARACTERS)
            if not marker or has_marker(marker["command"]):
                raise InputError(
                    "This scene's command does not end; close it with ]], "
                    f"inside the slide and within {MAX_MARKER_CHARACTERS:,} characters."
                )
            commands.add(self._words(list(_fragments(marker["command"]))))
            # The same one twice is a shadow under the text, or the like.
            if len(commands) > 1:
                raise InputError("A slide can be only one scene; give each command its own slide.")
        return commands.pop()

    def _words(self, fragments: list[_Fragment]) -> tuple[str, ...]:
        words: list[str] = []
        while fragments:
            word, count = self._first_word(fragments)
            glue = self._glue(words, word, fragments[0]) if words else None
            if glue is None:
                words.append(word)
            else:
                words[-1] += glue + word
            fragments = fragments[count:]
        if words:
            words[0] = words[0].lower()
        return tuple(words)

    def _first_word(self, fragments: Sequence[_Fragment]) -> tuple[str, int]:
        """The longest known word that these begin with, or else the first. And its length."""
        if fragments[0].is_quoted:
            return fragments[0].text, 1
        for count in range(min(len(fragments), _MOST_FRAGMENTS_OF_A_WORD), 0, -1):
            for spelling in _spellings(fragments[:count]):
                known = self._as_known(spelling)
                if known:
                    return known, count
        return _with_hyphens(fragments[0].text), 1

    def _as_known(self, spelling: str) -> str | None:
        word = _with_hyphens(spelling)
        # An option may have been capitalized, but a value keeps its case.
        as_option = _LEADING_DASHES.sub("--", word).lower()
        if as_option.startswith("--") and as_option.removesuffix("=") in self._vocabulary:
            return as_option
        if word.lower() in self._vocabulary:
            return word
        return next(filter(self._is_file, [spelling, word]), None)

    def _is_file(self, name: str) -> bool:
        # Unlike Path.is_file, this takes any name calmly, however long.
        return os.path.isfile(self._folder / name)  # noqa: PTH113

    def _glue(self, words: list[str], word: str, fragment: _Fragment) -> str | None:
        """What joins `word` to the last of `words`, or None if it is a word of its own."""
        last = words[-1]
        if fragment.gap == HYPHEN_BREAK:
            return "-"
        if word.startswith("--"):
            return None
        if not fragment.gap or last.endswith(_UNFINISHED) or last == "-":
            return ""
        expects_a_word = len(words) == 1 or (last.startswith("--") and "=" not in last)
        is_lesson = words[0].lower() == "lesson" and word in self._vocabulary
        if expects_a_word or is_lesson or fragment.is_quoted or self._is_file(word):
            return None
        # A value has just ended, and this is no option or file. So the value goes on.
        if fragment.gap == _LINE_BREAK:
            return ""
        return "_" if words[-2] in _COLUMN_OPTIONS else None


def _fragments(command: str) -> Iterator[_Fragment]:
    command = _INVISIBLE.sub("", command)
    command = _CONTINUATION.sub(_SPACE, command)
    # LaTeX's listings write "--" as two minus signs, so wide that they hide the space before them.
    command = command.replace("−−", " --")
    command = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), command)
    command = _DOUBLE_QUOTE.sub('"', command)
    for found in _FRAGMENT.finditer(command):
        if found["stray"]:
            raise InputError("A quote is never closed; check this command's quotes.")
        gap = _kind_of_gap(found["gap"])
        if found["bare"]:
            yield _Fragment(found["bare"], gap, is_quoted=False)
        else:
            quoted = found["double"] or found["single"] or ""
            yield _Fragment(_on_one_line(quoted), gap, is_quoted=True)


def _kind_of_gap(gap: str) -> str:
    if HYPHEN_BREAK in gap:
        return HYPHEN_BREAK
    return gap if gap in ("", _LINE_BREAK) else _SPACE


def _on_one_line(quoted: str) -> str:
    text = _BETWEEN_CHINESE.sub("", quoted).replace(HYPHEN_BREAK, "-")
    return _MINUS_SIGN.sub("-", " ".join(text.split()))


def _spellings(fragments: Sequence[_Fragment]) -> list[str]:
    """Each way in which these fragments could be one word."""
    spellings = [fragments[0].text]
    for fragment in fragments[1:]:
        if fragment.is_quoted:
            return []
        spellings = [
            start + glue + fragment.text for start in spellings for glue in _glues(start, fragment)
        ]
    return spellings


def _glues(start: str, fragment: _Fragment) -> tuple[str, ...]:
    if fragment.gap == HYPHEN_BREAK:
        return "-", ""
    if fragment.gap != _SPACE or not start.strip(_DASHES):
        return ("",)
    # Slide programs set Chinese a little apart from other letters, and TeX draws "_" as a rule.
    if _CHINESE.search(start[-1] + fragment.text[0]):
        return "", "_"
    return ("_",)


def _with_hyphens(word: str) -> str:
    """A dash before a letter was "--", and any other was "-"."""
    if not word.startswith("-"):
        word = _LEADING_DASHES.sub("--", word)
    return _DASH.sub("-", word)
