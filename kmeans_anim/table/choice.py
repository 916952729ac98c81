"""Which columns are clustered."""

import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from kmeans_anim.data.lookup import find_columns, find_name
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_COLUMNS
from kmeans_anim.table.cells import name_in, words_of
from kmeans_anim.table.columns import Column, titles_of
from kmeans_anim.table.roles import LATITUDE, LONGITUDE, Role, evident_names, find_roles
from kmeans_anim.table.table import Table
from kmeans_anim.text import counted, listed, quoted

Wanted: TypeAlias = str | int | None


class Choice(NamedTuple):
    columns: list[Column]
    # The two of them that --x and --y name.
    view: tuple[int, int] | None
    truth: Column | None
    names: Column | None
    # The measurements, years and codes that are not clustered.
    others: list[Column]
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
    roles = {one: role for one, role in find_roles(table).items() if one not in (truth, names)}
    saved = [one for one in table.columns[: table.grid.point_columns] if one is not truth]
    measured = saved or [one for one in roles if roles[one] <= Role.RATING]
    axes, wants_all = [*filter(None, (x, y))], str(columns).strip().lower() == "all"

    if wants_all:
        chosen = measured if saved or len(measured) > 1 else _usual(table, roles)
        chosen = [one for one in table.columns if one in axes or one in chosen]
        chosen = (len(chosen) == 2 and not saved and _pair(chosen, LONGITUDE, LATITUDE)) or chosen
    elif columns is not None:
        chosen = [table.columns[index] for index in find_columns(columns, titles)]
        if not chosen or len({*chosen, truth}) <= len(chosen):
            raise InputError("--columns must name each column once, and not that of --truth.")
    elif axes:
        fit = saved or [
            one for one in sorted(roles, key=roles.__getitem__) if roles[one] <= Role.SERIAL
        ]
        chosen = [*axes, *(one for one in fit if one not in axes)][:2]
    else:
        chosen = saved or _usual(table, roles)
    if len(chosen) > MAX_COLUMNS:
        raise InputError(f"{len(chosen):,} columns are too many; name at most {MAX_COLUMNS:,}.")
    if outside := [option for option in ("--x", "--y") if taken.get(option) not in (None, *chosen)]:
        raise InputError(f"{outside[0]} must be one of --columns: {titles_of(chosen)}.")

    view = None
    if axes and len(chosen) > 1:
        other = next((one for one in chosen if one not in axes), chosen[0])
        view = chosen.index(x or other), chosen.index(y or other)
        if len(chosen) == 2:
            chosen, view = [x or other, y or other], None
    rest = {one: role for one, role in roles.items() if one not in chosen}
    names, unused = names or evident_names(rest), [one for one in measured if one in rest]
    others = [one for one in rest if one in unused or rest[one] in (Role.CODE, Role.CATEGORY)]
    is_told = not wants_all and (columns is not None or len(axes) == 2)
    notes = [] if is_told else [_note(chosen, list(rest), len(unused), wants_all)]
    return Choice(chosen, view, truth, names, [one for one in others if one is not names], notes)


def _usual(table: Table, roles: dict[Column, Role]) -> list[Column]:
    """Return x and y, or else the first two measurements, or the only one."""
    numeric = sorted((one for one in roles if one.is_numeric), key=roles.__getitem__)
    if not numeric:
        if re.fullmatch(r"[(\[].*[)\]]", ",".join(table.header.names)):
            raise InputError("The rows are in brackets. Remove those, so that a line reads 2, 10.")
        raise InputError(
            f"None of the columns holds numbers: {titles_of(roles)}. "
            "Add one that does, or name a partly numeric one with --columns."
        )
    height, width = len(table.lines), sum(roles[one] <= Role.SERIAL for one in numeric)
    is_wide = width >= max(5, height**2) and (height <= 3 or not any(table.header.names))
    labels = [words_of(name_in(cell)) for cell in table.columns[0].sample[:3]]
    if is_wide or (labels == ["x", "y"] and width > 2):
        raise InputError(
            f"The table seems to lie sideways, with {counted(height, 'row')} of {width:,} "
            "numbers. Give each point a row, or name the columns with --columns 1,2."
        )
    measured = [one for one in roles if roles[one] <= Role.RATING]
    picked = [one for one in numeric[:2] if roles[one] <= max(roles[numeric[0]], Role.SERIAL)]
    picked = measured[:2] if len(picked) == 2 and roles[picked[1]] is Role.RATING else picked
    on_map = _pair(measured, LONGITUDE, LATITUDE)
    picked = on_map if set(on_map) & set(picked) else [one for one in roles if one in picked]
    return _pair(measured, "x", "y") or picked


def _pair(columns: list[Column], *names: str | re.Pattern[str]) -> list[Column]:
    """Return the first column of each of these names, if there are both."""
    found = [[one for one in columns if re.fullmatch(name, words_of(one.name))] for name in names]
    return [matches[0] for matches in found] if all(found) else []


def _note(chosen: list[Column], rest: list[Column], unused: int, wants_all: bool) -> str:
    titles = [quoted(column.title) for column in chosen]
    forms = {1: "column {} alone", 2: "column {} as x and {} as y"}
    note = "Took " + (forms.get(len(chosen), "").format(*titles) or f"columns {listed(titles)}")
    end = max(one.index for one in (chosen + rest if wants_all or len(chosen) == 1 else chosen))
    if passed := [one for one in rest if one.index <= end and one.is_numeric]:
        shown = (quoted(one.name) if one.name else f"column {one.title}" for one in passed)
        note += f", passing over {listed(shown)}"
    if unused:
        count = unused + len(chosen)
        return f"{note}; --x and --y choose others, and --columns all takes all {count:,}."
    return f"{note}; --columns chooses others." if passed else f"{note}."
