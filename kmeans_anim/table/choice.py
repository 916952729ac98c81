"""Which columns are clustered."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_COLUMNS
from kmeans_anim.table.cells import name_in, words_of
from kmeans_anim.table.columns import Column
from kmeans_anim.table.names import find_columns, find_name, listed, quoted
from kmeans_anim.table.roles import LATITUDE, LONGITUDE, Role, evident_names, find_roles
from kmeans_anim.table.table import Table
from kmeans_anim.text import counted

Wanted: TypeAlias = str | int | None


@dataclass(frozen=True)
class Choice:
    columns: list[Column]
    # The two of them that --x and --y name.
    view: tuple[int, int] | None
    truth: Column | None
    names: Column | None
    # The measurements, years and codes that are not clustered.
    others: list[Column]
    # How many columns stand before the first measurement. They may hold a row's label.
    leading: int
    roles: dict[Column, Role]
    notes: list[str]


def choose(table: Table, columns: Wanted | Iterable[str | int], **wanted: Wanted) -> Choice:
    """Return the columns that the options x, y, truth and names ask for, or else the best."""
    titles = [column.title for column in table.columns]
    x, y, truth, names = (
        None if name is None else table.columns[find_name(f"--{option}", name, titles, "column")]
        for option, name in wanted.items()
    )
    taken = {option: one for option, one in (("--x", x), ("--y", y), ("--truth", truth)) if one}
    if len(set(taken.values())) < len(taken):
        raise InputError(f"{' and '.join(taken)} must name different columns.")
    roles = find_roles(table)
    free = {one: role for one, role in roles.items() if one not in (truth, names)}
    saved = [one for one in table.columns[: table.grid.point_columns] if one is not truth]
    measured = saved or [one for one, role in free.items() if role <= Role.RATING]

    wants_all = isinstance(columns, str) and columns.strip().lower() == "all"
    is_listed = columns is not None and not wants_all
    if columns is not None and is_listed:
        chosen = [table.columns[index] for index in find_columns(columns, titles)]
        if not chosen or len({*chosen, truth}) <= len(chosen):
            raise InputError("--columns must name each column once, and not that of --truth.")
    elif wants_all:
        chosen = measured if saved or len(measured) > 1 else _usual(table, free)
        chosen = sorted({*chosen, *filter(None, (x, y))}, key=lambda column: column.index)
    elif x or y:
        rest = sorted((one for one in free if one not in (x, y)), key=lambda one: free[one].rank)
        other = next((one for one in rest if one in saved or free[one] <= Role.SERIAL), None)
        chosen = list(filter(None, (x or other, y or other)))
    else:
        chosen = saved or _usual(table, free)
    if len(chosen) > MAX_COLUMNS:
        raise InputError(f"{len(chosen):,} columns are too many; name at most {MAX_COLUMNS:,}.")

    if wants_all and len(chosen) == 2 and not saved:
        chosen = _pair(chosen, LONGITUDE, LATITUDE) or chosen
    view = _view(chosen, x, y)
    if view and len(chosen) == 2:
        chosen, view = [chosen[index] for index in view], None
    unused = [column for column in measured if column not in chosen]
    is_told = is_listed or (x and y and not wants_all)
    notes = [] if is_told else [_note(free, chosen, unused, wants_all)]
    names = names or evident_names({one: free[one] for one in free if one not in chosen})
    codes = [one for one in free if free[one] in (Role.CODE, Role.CATEGORY)]
    others = [one for one in free if one in (*unused, *codes) and one not in (*chosen, names)]
    leading = min(column.index for column in (*chosen, *unused))
    return Choice(chosen, view, truth, names, others, leading, roles, notes)


def _usual(table: Table, roles: dict[Column, Role]) -> list[Column]:
    """Return x and y, or else the first two measurements, or the only one."""
    numeric = sorted((one for one in roles if one.is_numeric), key=lambda one: roles[one].rank)
    if not numeric:
        names = [column.title for column in roles]
        if names and names[0].startswith(("(", "[")) and names[-1].endswith((")", "]")):
            raise InputError("The rows are in brackets. Remove those, so that a line reads 2, 10.")
        raise InputError(
            f"None of the columns holds numbers: {listed(map(quoted, names))}. "
            "Add one that does, or name a partly numeric one with --columns."
        )
    _check_upright(table, sum(roles[one] <= Role.SERIAL for one in numeric))
    measured = [one for one in roles if roles[one] <= Role.RATING]
    picked = numeric[:2]
    if len(measured) > 1 and roles[picked[1]] is Role.RATING:
        picked = measured[:2]
    elif roles[picked[-1]].rank > max(roles[picked[0]].rank, Role.CODE):
        picked = picked[:1]
    on_map = _pair(measured, LONGITUDE, LATITUDE)
    return (
        _pair(measured, re.compile("x"), re.compile("y"))
        or (on_map if set(on_map) & set(picked) else [])
        or sorted(picked, key=lambda column: column.index)
    )


def _check_upright(table: Table, width: int) -> None:
    height = len(table.lines)
    is_wide = width >= max(5, height**2) and (height <= 3 or not any(table.layout.names))
    labels = [words_of(name_in(cell)) for cell in table.columns[0].sample[:3]]
    if is_wide or (labels == ["x", "y"] and width > 2):
        raise InputError(
            f"The table seems to lie sideways, with {counted(height, 'row')} of {width:,} "
            "numbers. Give each point a row, or name the columns with --columns 1,2."
        )


def _pair(columns: list[Column], *names: re.Pattern[str]) -> list[Column]:
    """Return the first column of each of these names, if there are both."""
    found = [[one for one in columns if name.fullmatch(words_of(one.name))] for name in names]
    return [matches[0] for matches in found] if all(found) else []


def _view(chosen: list[Column], x: Column | None, y: Column | None) -> tuple[int, int] | None:
    for option, column in (("--x", x), ("--y", y)):
        if column and column not in chosen:
            raise InputError(
                f"{option} must be one of --columns: {listed(quoted(one.title) for one in chosen)}."
            )
    if not (x or y) or len(chosen) == 1:
        return None
    other = next((one for one in chosen if one not in (x, y)), chosen[0])
    return chosen.index(x or other), chosen.index(y or other)


def _note(
    roles: dict[Column, Role], chosen: list[Column], unused: list[Column], wants_all: bool
) -> str:
    titles = [quoted(column.title) for column in chosen]
    note = f"Took columns {listed(titles)}"
    if len(chosen) == 1:
        note = f"Took column {titles[0]} alone"
    if len(chosen) == 2:
        note = f"Took column {titles[0]} as x and {titles[1]} as y"
    end = len(roles) if wants_all or len(chosen) == 1 else max(one.index for one in chosen)
    passed = [one for one in roles if one.index <= end and one.is_numeric and one not in chosen]
    if passed:
        shown = (quoted(one.name) if one.name else f"column {one.title}" for one in passed)
        note += f", passing over {listed(shown)}"
    if unused:
        count = len(unused) + len(chosen)
        return f"{note}; --x and --y choose others, and --columns all takes all {count:,}."
    return f"{note}; --columns chooses others." if passed else f"{note}."
