"""Which columns are clustered."""

import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from kmeans_anim.data.lookup import find_columns, find_name
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_COLUMNS
from kmeans_anim.table.cells import name_in, number_in, words_of
from kmeans_anim.table.columns import Column, titles_of
from kmeans_anim.table.roles import LATITUDE, LONGITUDE, Role, evident_names, find_roles
from kmeans_anim.table.table import SourceTable
from kmeans_anim.text import counted, listed, quoted

# A column's name or position, or None if the option was left out.
Wanted: TypeAlias = str | int | None

# A table that lies sideways has at least this many columns of numbers.
_FEWEST_SIDEWAYS_COLUMNS = 5
# What goes across a map, and what goes up it.
_MAP_AXES = (
    (LONGITUDE, LATITUDE),
    ("(.* )?easting( m)?", "(.* )?northing( m)?"),
)


class ColumnChoice(NamedTuple):
    """What the columns of a table are used for."""

    columns: list[Column]
    # The two of them that --x and --y name.
    view: tuple[int, int] | None
    truth: Column | None
    names: Column | None
    # The measurements, years and codes that are not clustered.
    others: list[Column]
    notes: list[str]


def choose_columns(
    table: SourceTable,
    columns: Wanted | Iterable[str | int],
    x: Wanted,
    y: Wanted,
    truth: Wanted,
    names: Wanted,
) -> ColumnChoice:
    """Return the columns that the options ask for, or else the best."""
    across = _find(table, "--x", x)
    up = _find(table, "--y", y)
    classes = _find(table, "--truth", truth)
    row_names = _find(table, "--names", names)
    _check_different({"--x": across, "--y": up, "--truth": classes})
    axes = [column for column in (across, up) if column]
    candidates = _Candidates(table, classes, row_names)

    wants_all = str(columns).strip().lower() == "all"
    if wants_all:
        chosen = candidates.all_measurements(axes)
    elif columns is not None:
        chosen = _listed_columns(table, columns, classes)
    elif axes:
        chosen = candidates.pair_with(axes)
    else:
        chosen = candidates.saved or candidates.usual()
    _check_chosen(chosen, across, up)
    chosen, view = _arranged(chosen, across, up)

    rest = {column: role for column, role in candidates.roles.items() if column not in chosen}
    row_names = row_names or evident_names(rest)
    spare = [column for column in rest if column is not row_names]
    others = list(filter(candidates.describes_clusters, spare))
    notes = []
    if wants_all or (columns is None and len(axes) < 2):
        notes.append(_choice_note(chosen, list(rest), candidates.measurements, wants_all))
    return ColumnChoice(chosen, view, classes, row_names, others, notes)


def _find(table: SourceTable, option: str, wanted: Wanted) -> Column | None:
    if wanted is None:
        return None
    return table.columns[find_name(option, wanted, [column.title for column in table.columns])]


def _check_different(by_option: dict[str, Column | None]) -> None:
    given = {option: column for option, column in by_option.items() if column}
    if len(set(given.values())) < len(given):
        raise InputError(f"{' and '.join(given)} must name different columns.")


def _listed_columns(
    table: SourceTable, wanted: str | int | Iterable[str | int], truth: Column | None
) -> list[Column]:
    titles = [column.title for column in table.columns]
    chosen = [table.columns[index] for index in find_columns(wanted, titles)]
    if not chosen or len(set(chosen)) < len(chosen) or truth in chosen:
        raise InputError("--columns must name each column once, and not that of --truth.")
    return chosen


def _check_chosen(chosen: list[Column], across: Column | None, up: Column | None) -> None:
    if len(chosen) > MAX_COLUMNS:
        raise InputError(f"{len(chosen):,} columns are too many; name at most {MAX_COLUMNS:,}.")
    for option, column in (("--x", across), ("--y", up)):
        if column and column not in chosen:
            raise InputError(f"{option} must be one of --columns: {titles_of(chosen)}.")


def _arranged(
    chosen: list[Column], across: Column | None, up: Column | None
) -> tuple[list[Column], tuple[int, int] | None]:
    """Put a pair in the order of --x and --y. Of more columns, those name the view."""
    if len(chosen) < 2 or not (across or up):
        return chosen, None
    spare = [column for column in chosen if column not in (across, up)]
    across = across or spare[0]
    up = up or spare[0]
    if len(chosen) == 2:
        return [across, up], None
    return chosen, (chosen.index(across), chosen.index(up))


class _Candidates:
    """The columns that may be taken unasked, which those of --truth and --names may not."""

    def __init__(self, table: SourceTable, truth: Column | None, names: Column | None) -> None:
        self.table = table
        roles = find_roles(table)
        self.roles = {one: role for one, role in roles.of.items() if one not in (truth, names)}
        # A file of saved points says which columns they are.
        self.saved = [one for one in table.columns[: table.grid.point_columns] if one is not truth]
        self.measurements = self.saved or [one for one in roles.measurements if one in self.roles]
        self.likely = self.saved or [one for one in self.roles if self.roles[one] <= Role.RATING]

    def describes_clusters(self, column: Column) -> bool:
        """Tell whether a profile should show the means of `column`."""
        return column in self.likely or self.roles[column] in (Role.CODE, Role.CATEGORY)

    def all_measurements(self, axes: list[Column]) -> list[Column]:
        wanted = {*self.measurements, *axes}
        if not self.saved and len(self.measurements) < 2:
            wanted.update(self.usual())
        chosen = [column for column in self.table.columns if column in wanted]
        if len(chosen) == 2 and not self.saved:
            return _east_first(chosen)
        return chosen

    def pair_with(self, axes: list[Column]) -> list[Column]:
        """Return the `axes`, with the best other column if there is only one."""
        usable = self.saved or [one for one in self._best_first() if self.roles[one] <= Role.SERIAL]
        spare = [column for column in usable if column not in axes]
        return [*axes, *spare][:2]

    def usual(self) -> list[Column]:
        """Return x and y, or else the first two measurements, or the only one."""
        numeric = [column for column in self._best_first() if column.is_numeric]
        if not numeric:
            raise InputError(self._why_no_numbers())
        self._check_upright()
        worst_role = max(self.roles[numeric[0]], Role.SERIAL)
        picked = [column for column in numeric[:2] if self.roles[column] <= worst_role]
        if len(picked) == 2 and self.roles[picked[1]] is Role.RATING:
            picked = self.likely[:2]  # Ratings give way only to two finer measurements.
        picked.sort(key=lambda column: column.index)
        on_map = _named_pair(self.likely, LONGITUDE, LATITUDE)
        if set(on_map) & set(picked):
            picked = on_map
        return _named_pair(self.likely, "x", "y") or _east_first(picked)

    def _best_first(self) -> list[Column]:
        return sorted(self.roles, key=lambda column: self.roles[column])

    def _why_no_numbers(self) -> str:
        if re.fullmatch(r"[(\[].*[)\]]", ",".join(self.table.header.names)):
            return "The rows are in brackets. Remove those, so that a line reads 2, 10."
        problem = f"None of the columns holds numbers: {titles_of(self.roles)}."
        for cell in map(name_in, self.table.cells[0].tolist()):
            if cell[:1].isdecimal() and not number_in(cell):
                return f"{problem} {quoted(cell)} is not a number; write plain ones, like -33.9."
        return f"{problem} Add one that does, or name a partly numeric one with --columns."

    def _check_upright(self) -> None:
        """Stop at a table that has a column, and not a row, for each point."""
        height = len(self.table.lines)
        width = sum(role <= Role.SERIAL for role in self.roles.values())
        is_wide = width >= max(_FEWEST_SIDEWAYS_COLUMNS, height**2)
        is_flat = height <= 3 or not any(self.table.header.names)
        row_labels = [words_of(name_in(cell)) for cell in self.table.columns[0].sample[:3]]
        if (is_wide and is_flat) or (row_labels == ["x", "y"] and width > 2):
            raise InputError(
                f"The table seems to lie sideways, with {counted(height, 'row')} of {width:,} "
                "numbers. Give each point a row, or name the columns with --columns 1,2."
            )


def _east_first(pair: list[Column]) -> list[Column]:
    """Put a pair in a map's order."""
    for across, up in _MAP_AXES:
        ordered = _named_pair(pair, across, up)
        if ordered:
            return ordered
    return pair


def _named_pair(columns: list[Column], *names: str | re.Pattern[str]) -> list[Column]:
    """Return the first column of each of these names, if there are both."""
    pair = []
    for name in names:
        found = [column for column in columns if re.fullmatch(name, words_of(column.name))]
        if not found:
            return []
        pair.append(found[0])
    return pair


def _choice_note(
    chosen: list[Column], rest: list[Column], measurements: list[Column], wants_all: bool
) -> str:
    """Say which columns were taken, which were passed over, and how to choose others."""
    passed = [column for column in rest if column.is_numeric]
    if len(chosen) > 1 and not wants_all:
        last = max(column.index for column in chosen)
        passed = [column for column in passed if column.index < last]
    note = f"Took {_taken_text(chosen)}"
    if passed:
        shown = (quoted(one.name) if one.name else f"column {one.title}" for one in passed)
        note += f", passing over {listed(shown)}"
    if set(measurements) & set(rest):
        count = len({*measurements, *chosen})
        return f"{note}; --x and --y choose others, and --columns all takes all {count:,}."
    return f"{note}; --columns chooses others." if passed else f"{note}."


def _taken_text(chosen: list[Column]) -> str:
    titles = [quoted(column.title) for column in chosen]
    if len(titles) == 1:
        return f"column {titles[0]} alone"
    if len(titles) == 2:
        return f"column {titles[0]} as x and {titles[1]} as y"
    return f"columns {listed(titles)}"
