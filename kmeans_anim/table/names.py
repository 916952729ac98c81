"""Finding a column or sheet by what the user typed, and listing them in messages."""

from collections.abc import Iterable, Sequence

from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import folded
from kmeans_anim.text import printable, typed

_LONGEST_SHOWN = 60
_MOST_LISTED = 30


def quoted(text: str) -> str:
    """Return users' text in quotes, short and safe enough for a message."""
    return f"'{printable(text[:_LONGEST_SHOWN])}{'...' if len(text) > _LONGEST_SHOWN else ''}'"


def listed(items: Iterable[str]) -> str:
    """Join `items`, leaving out the middle of a long list."""
    shown = list(items)
    if len(shown) > _MOST_LISTED:
        shown[_MOST_LISTED - 3 : -2] = ["..."]
    return ", ".join(shown)


def find_name(option: str, wanted: str | int, names: Sequence[str], noun: str) -> int:
    """Return the index of `wanted`: a name in any letter case, or else a position from 1."""
    if isinstance(wanted, int) and 1 <= wanted <= len(names):
        return wanted - 1
    text = typed(str(wanted)).strip()
    exact = [index for index, name in enumerate(names) if name == text]
    matches = exact or [
        index
        for index, name in enumerate(names)
        if folded(name).replace(" ", "") == folded(text).replace(" ", "")
    ]
    if len(matches) > 1:
        positions = listed(str(index + 1) for index in matches)
        raise InputError(
            f"Several {noun}s are named {quoted(text)}. Give {option} a position: {positions}."
        )
    if matches:
        return matches[0]
    if text.isdecimal() and len(text) < 10 and 1 <= int(text) <= len(names):
        return int(text) - 1
    raise InputError(
        f"There is no {noun} {quoted(text)}. Give {option} a position from 1 to {len(names)}, "
        f"or one of {listed(map(quoted, names))}."
    )
