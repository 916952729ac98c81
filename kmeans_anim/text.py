"""Users' text, made safe to show."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, islice

# Controls would move a terminal's cursor; the bidirectional overrides would reorder our own words.
_UNSHOWABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


def typed(text: str) -> str:
    """Restore an argument or file name that an ASCII locale left as escaped bytes."""
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def printable(value: object) -> str:
    """Return `value` as one line of text, with control characters spelled out."""
    line = re.sub(r"[\t\r\n\u2028\u2029]+", " ", typed(str(value)))
    return _UNSHOWABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), line)


def counted(count: int, noun: str) -> str:
    """Return "1 point" or "1,200 points"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(text: str) -> str:
    """Return users' text in quotes, short and safe enough for a message."""
    return f"'{printable(text[:60])}{'...' if len(text) > 60 else ''}'"


def listed(items: Iterable[str]) -> str:
    """Join `items`, leaving out the middle of a long list."""
    shown = list(items)
    return ", ".join(shown if len(shown) <= 30 else [*shown[:27], "...", *shown[-2:]])


def on_lines(lines: Sequence[int]) -> str:
    """Return "line 4" or "lines 2-9, 12", cut short if need be."""
    groups = islice(groupby(enumerate(lines), lambda pair: pair[1] - pair[0]), 12)
    runs = [[line for _, line in run] for _, run in groups]
    shown = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    more = len(lines) - sum(map(len, runs))
    return f"line{'s' * (len(lines) > 1)} {shown}" + f" and {more:,} more" * bool(more)
