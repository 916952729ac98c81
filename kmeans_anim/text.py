"""Users' text, made safe to show."""

import re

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
