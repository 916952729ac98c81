"""Users' text, made safe to show, and the phrases that messages are made of."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

# Controls would move a terminal's cursor; the bidirectional overrides would reorder our own words.
_UNSHOWABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_MAX_QUOTED_LENGTH = 60
_MAX_LISTED_ITEMS = 30
_MAX_LISTED_RUNS = 12


def typed(text: str) -> str:
    """Restore an argument or file name that an ASCII locale left as escaped bytes."""
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def printable(value: object) -> str:
    """Return `value` as one line of text, with control characters spelled out."""
    line = re.sub(r"[\t\r\n\u2028\u2029]+", " ", typed(str(value)))
    return _UNSHOWABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), line)


def folded(name: str) -> str:
    """Return `name` in a form that ignores letter case, stray spaces and Unicode spelling."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def counted(count: int, noun: str) -> str:
    """Return "1 point" or "1,200 points"."""
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def quoted(text: str) -> str:
    """Return users' text in quotes, short and safe enough for a message."""
    if len(text) > _MAX_QUOTED_LENGTH:
        text = text[:_MAX_QUOTED_LENGTH] + "..."
    return f"'{printable(text)}'"


def listed(items: Iterable[str]) -> str:
    """Join `items`, leaving out the middle of a long list."""
    shown = list(items)
    if len(shown) > _MAX_LISTED_ITEMS:
        shown = [*shown[: _MAX_LISTED_ITEMS - 3], "...", *shown[-2:]]
    return ", ".join(shown)


def on_lines(lines: Sequence[int]) -> str:
    """Return "line 4" or "lines 2-9, 12", cut short if need be."""
    runs = _first_runs(lines)
    noun = "lines" if len(lines) > 1 else "line"
    text = f"{noun} {', '.join(map(_run_text, runs))}"
    unlisted = len(lines) - sum(map(len, runs))
    return f"{text} and {unlisted:,} more" if unlisted else text


def _first_runs(lines: Sequence[int]) -> list[list[int]]:
    """Group `lines` into runs of consecutive numbers, as many as a message lists."""
    runs: list[list[int]] = []
    for line in lines:
        if runs and line == runs[-1][-1] + 1:
            runs[-1].append(line)
        elif len(runs) < _MAX_LISTED_RUNS:
            runs.append([line])
        else:
            break
    return runs


def _run_text(run: list[int]) -> str:
    return f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0])
