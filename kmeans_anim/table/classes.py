"""The known classes in the --truth column."""

import unicodedata

import numpy as np

from kmeans_anim.arrays import Ints
from kmeans_anim.data.dataset import Classes
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_K
from kmeans_anim.table.cells import Cell, name_in, number_in
from kmeans_anim.table.names import quoted

# Fewer than for numbers: "-" and "none" are fair names for a class.
_UNKNOWN = frozenset(["", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"])


def find_classes(column: str, cells: list[Cell], codes: Ints) -> Classes:
    """Return the classes of points whose class cells are `cells[code]`."""
    used = {code: _class_name(cells[code]) for code in np.flatnonzero(np.bincount(codes)).tolist()}
    names = [name for name in dict.fromkeys(used.values()) if name not in _UNKNOWN]
    if not 0 < len(names) <= MAX_K:
        raise InputError(
            f"Column {quoted(column)} has {len(names):,} different values. "
            f"Give --truth a column of 1 to {MAX_K} classes."
        )
    numbers = {name: number.value for name in names if (number := number_in(name))}
    if len(numbers) == len(names):
        names.sort(key=numbers.__getitem__)
    positions = {name: position for position, name in enumerate(names)}
    recoded = np.full(len(cells), -1, dtype=np.int32)
    recoded[list(used)] = [positions.get(name, -1) for name in used.values()]
    return Classes(column, tuple(names), recoded[codes])


def _class_name(cell: Cell) -> str:
    name = " ".join(unicodedata.normalize("NFC", name_in(cell)).split())
    whole = name.removesuffix(".0")
    return whole if whole.removeprefix("-").isdecimal() else name
