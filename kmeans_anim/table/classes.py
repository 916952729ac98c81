"""The known classes in the column that --truth names."""

import re
import unicodedata

import numpy as np

from kmeans_anim.data.dataset import Classes
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_K
from kmeans_anim.table.cells import Cell, name_in, number_in
from kmeans_anim.text import quoted

# Fewer than for numbers: "-" and "none" are fair names for a class.
_NO_CLASS = frozenset(["", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"])
_UNKNOWN = -1


def read_classes(title: str, cells: list[Cell], missing: list[float]) -> Classes:
    """Return the classes in `cells`: in order of size if they are numbers, or else as they come."""
    name_of_cell = {cell: _class_name(cell) for cell in dict.fromkeys(cells)}
    names = [name for name in dict.fromkeys(name_of_cell.values()) if _is_known(name, missing)]
    if not 0 < len(names) <= MAX_K:
        raise InputError(
            f"Column {quoted(title)} has {len(names):,} different values. "
            f"Give --truth a column of 1 to {MAX_K} classes."
        )
    values = [number.value for number in map(number_in, names) if number]
    if len(values) == len(names):
        names = [names[index] for index in np.argsort(values, kind="stable")]
    code_of_name = {name: code for code, name in enumerate(names)}
    code_of_cell = {cell: code_of_name.get(name, _UNKNOWN) for cell, name in name_of_cell.items()}
    return Classes(title, tuple(names), np.array([*map(code_of_cell.get, cells)], np.int32))


def _class_name(cell: Cell) -> str:
    """Spell a class in one way, so that 2.0 is 2 and stray spaces make no new class."""
    name = " ".join(unicodedata.normalize("NFC", name_in(cell)).split())
    return name.removesuffix(".0") if re.fullmatch(r"-?\d+\.0", name) else name


def _is_known(name: str, missing: list[float]) -> bool:
    number = number_in(name)
    return number.value not in missing if number else name not in _NO_CLASS
