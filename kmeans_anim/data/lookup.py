"""Finding a column, or a sheet, by what the user typed."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from kmeans_anim.errors import InputError
from kmeans_anim.text import folded, listed, quoted, typed

# Python refuses to convert thousands of digits, and no table has this many columns.
_MAX_POSITION_DIGITS = 9


def find_name(option: str, wanted: str | int, names: Sequence[str], noun: str = "column") -> int:
    """Return the index of the one name that `wanted` means, or say what to give `option`."""
    found = matches(wanted, names)
    shown = quoted(str(wanted).strip())
    if len(found) > 1:
        positions = listed(str(index + 1) for index in found)
        raise InputError(
            f"Several {noun}s are named {shown}. Give {option} a position: {positions}."
        )
    if not found:
        raise InputError(
            f"There is no {noun} {shown}. Give {option} a position from 1 to {len(names)}, "
            f"or one of {listed(map(quoted, names))}."
        )
    return found[0]


def find_columns(
    wanted: str | int | Iterable[str | int], names: Sequence[str], option: str = "--columns"
) -> list[int]:
    """Return the indices in a list like "age,3-6". A name may hold commas and hyphens."""
    items: Iterable[str | int]
    if isinstance(wanted, str):
        items = _split_list(wanted, names)
    elif isinstance(wanted, Iterable):
        items = wanted
    else:
        items = [wanted]
    return [index for item in items for index in _one_or_range(item, names, option)]


def matches(wanted: str | int, names: Sequence[str]) -> list[int]:
    """Return the indices that `wanted` can mean.

    Text is a name, or else a position from 1. A number is a position, or else a name.
    """
    positions = range(1, len(names) + 1)
    if not isinstance(wanted, str) and wanted in positions:
        return [int(wanted) - 1]
    text = typed(str(wanted)).strip()
    found = same_names(text, names)
    if found:
        return found
    if text.isdecimal() and len(text) <= _MAX_POSITION_DIGITS and int(text) in positions:
        return [int(text) - 1]
    return []


def same_names(wanted: str, names: Sequence[str]) -> list[int]:
    """Return the indices of `wanted` as it is spelt, or else in any case and with any spaces."""
    if wanted in names:
        return [index for index, name in enumerate(names) if name == wanted]
    return [index for index, name in enumerate(names) if _squeezed(name) == _squeezed(wanted)]


@lru_cache(maxsize=1 << 15)
def _squeezed(name: str) -> str:
    return folded(name).replace(" ", "")


def _split_list(text: str, names: Sequence[str]) -> list[str]:
    """Split `text` at its commas, except for those inside one of `names`."""
    parts = text.strip(", ").split(",")
    most_parts = 1 + max(name.count(",") for name in names)
    items = []
    while parts:
        count = most_parts
        while count > 1 and not matches(",".join(parts[:count]), names):
            count -= 1
        items.append(",".join(parts[:count]))
        del parts[:count]
    return items


def _one_or_range(item: str | int, names: Sequence[str], option: str) -> Sequence[int]:
    if isinstance(item, str) and not matches(item, names):
        for dash in re.finditer("[-–]", item):
            firsts = matches(item[: dash.start()], names)
            lasts = matches(item[dash.end() :], names)
            if len(firsts) == len(lasts) == 1:
                step = 1 if firsts[0] <= lasts[0] else -1
                return range(firsts[0], lasts[0] + step, step)
    return [find_name(option, item, names)]
