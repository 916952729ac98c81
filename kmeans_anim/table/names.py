"""Finding a column or sheet by what the user typed."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import folded
from kmeans_anim.text import listed, quoted, typed


def matches(wanted: str | int, names: Sequence[str]) -> list[int]:
    """Return the indices that `wanted` can mean: a name in any case, or else a position from 1."""
    if not isinstance(wanted, str) and wanted in range(1, len(names) + 1):
        return [int(wanted) - 1]
    text = typed(str(wanted)).strip()
    if text in names:
        return [index for index, name in enumerate(names) if name == text]
    is_position = text.isdecimal() and len(text) < 10 and 1 <= int(text) <= len(names)
    loose = [index for index, name in enumerate(names) if _squeezed(name) == _squeezed(text)]
    return loose or ([int(text) - 1] if is_position else [])


@lru_cache(maxsize=1 << 15)
def _squeezed(name: str) -> str:
    return folded(name).replace(" ", "")


def find_name(option: str, wanted: str | int, names: Sequence[str], noun: str) -> int:
    found, shown = matches(wanted, names), quoted(str(wanted).strip())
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


def find_columns(wanted: str | int | Iterable[str | int], titles: Sequence[str]) -> list[int]:
    """Return the indices in a list like "age,3-6". A name may hold commas and hyphens."""
    if not isinstance(wanted, Iterable):
        wanted = [wanted]
    if not isinstance(wanted, str):
        return [index for item in wanted for index in _one_or_range(item, titles)]
    parts = wanted.strip(", ").split(",")
    found: list[int] = []
    longest = 1 + max(title.count(",") for title in titles)
    while parts:
        joined = (n for n in range(longest, 1, -1) if matches(",".join(parts[:n]), titles))
        count = next(joined, 1)
        found += _one_or_range(",".join(parts[:count]), titles)
        del parts[:count]
    return found


def _one_or_range(item: str | int, titles: Sequence[str]) -> Sequence[int]:
    if isinstance(item, str) and not matches(item, titles):
        for dash in re.finditer("[-–]", item):
            ends = matches(item[: dash.start()], titles), matches(item[dash.end() :], titles)
            if len(ends[0]) == len(ends[1]) == 1:
                (first,), (last,) = ends
                return range(first, last + 1) if first <= last else range(first, last - 1, -1)
    return [find_name("--columns", item, titles, "column")]
