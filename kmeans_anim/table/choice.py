"""Which columns become x and y."""

import re
from collections.abc import Sequence
from itertools import pairwise

from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import folded, is_year
from kmeans_anim.table.columns import Column, Selection
from kmeans_anim.table.names import find_name, listed, quoted

_ID_NAME = re.compile(
    r"(.* )?(id|uid|code|zip|postcode|nr|код|ид)|(id|код) .*|(row|user|customer|student|object)id"
    r"|(row|serial|case|roll|student|customer|order|sample|item|record|s|sl|sr) (no|num|number)"
    r"|student|customer|patient|participant|subject|respondent"
    r"|.* no|no( п п)?|index|idx|row|row ?names?|unnamed 0|номер( .*)?|.*(编号|序号|学号|編號|番号)"
)
_DATE_NAME = re.compile(r"(.* )?(date|datum|fecha|дата)( .*)?|.*日期")
_CLUSTER_NAME = re.compile(r"cluster( .*)?")
_SPARSE_SHARE = 0.05


def select_columns(
    columns: list[Column],
    wanted: dict[str, str | int | None],
    has_header: bool,
    in_order: bool,
) -> tuple[Selection, list[str]]:
    """Return the columns that the options in `wanted` name, or else the best, and what to say."""
    titles = [column.title for column in columns]
    x, y, truth = (
        None if name is None else columns[find_name(option, name, titles, "column")]
        for option, name in wanted.items()
    )
    numeric = [column for column in columns if column.is_numeric]
    taken = [column for column in (x, y, truth) if column]
    if len({column.index for column in taken}) < len(taken):
        options = " and ".join(option for option, name in wanted.items() if name is not None)
        raise InputError(f"{options} must name different columns.")
    if x and y:
        return Selection(columns, x, y, truth), []

    free = [column for column in numeric if column not in taken]
    needed = 1 if x or y else 2
    if len(free) < needed:
        raise InputError(_too_few(columns, numeric, truth))
    ranks = _ranks(columns, has_header)
    ranked = free if in_order else sorted(free, key=lambda column: ranks[column.index])
    picked = sorted(ranked[:needed], key=lambda column: column.index)
    passed = [
        column
        for column in columns[: picked[-1].index]
        if column.numbers and column not in taken and column not in picked
    ]
    x = x or picked[0]
    y = y or picked[-1]
    note = f"Took column {quoted(x.title)} as x and {quoted(y.title)} as y"
    if passed:
        shown = (quoted(one.name) if one.name else f"column {one.title}" for one in passed)
        note += f", passing over {listed(shown)}"
    note += "; --x and --y choose others." if len(free) > needed or passed else "."
    return Selection(columns, x, y, truth), [note]


def _too_few(columns: list[Column], numeric: list[Column], truth: Column | None) -> str:
    found = [quoted(column.title) for column in numeric if column is not truth]
    cause = f"only {found[0]} holds numbers" if found else "none holds numbers"
    if len(columns) == 1:
        return "Two numeric columns are needed, but the table has only one column. Add another."
    if columns[0].name.startswith(("(", "[")) and columns[-1].name.endswith((")", "]")):
        return "The rows are in brackets. Remove those, so that each line reads like 2, 10."
    names = listed(quoted(column.title) for column in columns if column is not truth)
    return (
        f"Two numeric columns are needed, but of {names} {cause}. "
        "Add one, or name a partly numeric one with --x or --y."
    )


def _ranks(columns: list[Column], has_header: bool) -> list[int]:
    """Return 0 for a measurement, and more the less likely a column is meant as an axis."""
    fullest = max(column.numbers for column in columns)
    first = next(column for column in columns if column.numbers or column.words)
    names = pairwise(folded(column.name) for column in columns)
    x_then_y = {index for index, pair in enumerate(names) if pair == ("x", "y")}

    def rank(column: Column) -> int:
        if _CLUSTER_NAME.fullmatch(_words(column.name)):
            return 3
        if column.numbers < _SPARSE_SHARE * fullest:
            return 2
        if x_then_y & {column.index, column.index - 1}:
            return 0
        is_index = has_header and column is first and not column.name and _are_whole(column.leading)
        return int(is_index or is_bookkeeping(column.name, column.leading))

    return [rank(column) for column in columns]


def is_bookkeeping(name: str, leading: Sequence[float]) -> bool:
    """Tell whether a column with this name and these first values is row numbers, IDs or dates."""
    words = _words(name)
    if _DATE_NAME.fullmatch(words) or _CLUSTER_NAME.fullmatch(words):
        return True
    if not _are_whole(leading):
        return False
    if _ID_NAME.fullmatch(words) or name.strip() == "#":
        return True
    steps = [after - before for before, after in pairwise(leading)]
    if len(steps) < 2 or steps.count(1) < 0.8 * len(steps):
        return False
    # Ages and years also go up in ones, but start elsewhere.
    return leading[0] in (0, 1) or (leading[0] > 100 and not is_year(leading[0]))


def _are_whole(values: Sequence[float]) -> bool:
    return all(value.is_integer() for value in values)


def _words(name: str) -> str:
    """Return "CustomerID" or "customer_id" as "customer id"."""
    return " ".join(re.findall(r"[^\W_]+", folded(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))))
