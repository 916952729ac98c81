"""The numbers that the user says stand for a missing value."""

import re
from collections.abc import Iterable

import numpy as np

from kmeans_anim.errors import InputError
from kmeans_anim.options import as_list
from kmeans_anim.table.cells import number_in
from kmeans_anim.table.table import SourceTable
from kmeans_anim.text import quoted


def missing_codes(
    given: str | float | Iterable[str | float] | None, table: SourceTable
) -> list[float]:
    """Return the values of --missing. Each use of it is a number, or a list like -999,-200."""
    codes = []
    for item in as_list(given):
        text = str(item).strip()
        parts = _parts_of(text)
        if number_in(text) and not _is_meant_as_list(text, table):
            parts = [text]
        for part in parts:
            codes += _values_of(part)
    return codes


def _parts_of(text: str) -> list[str]:
    """Where a list has semicolons or spaces between its numbers, commas may be inside them."""
    parts: list[str] = []
    for part in re.split(r",?\s+|;", text):
        parts += [part] if part != text and number_in(part) else part.split(",")
    return parts


def _values_of(text: str) -> list[float]:
    """Return both readings of one like 9,999. A word such as NA is missing in any case."""
    number = number_in(text)
    if number:
        return [number.value] if number.thousands is None else [number.value, number.thousands]
    if re.search(r"\d", text):
        raise InputError(f"--missing takes numbers, like -999 or -999,-200; not {quoted(text)}.")
    return []


def _is_meant_as_list(text: str, table: SourceTable) -> bool:
    """98,99 is one number if the table holds that, and a list if it holds both 98 and 99."""
    parts = text.split(",")
    if len(parts) == 1 or not all(map(number_in, parts)) or _occurs(text, table):
        return False
    found = [_occurs(part, table) for part in parts]
    if any(found) and not all(found):
        raise InputError(
            f"--missing {quoted(text)} could be one number or a list. "
            "Give --missing once for each number, written without a comma."
        )
    return all(found)


def _occurs(text: str, table: SourceTable) -> bool:
    numeric = (column for column in table.columns if column.is_numeric)
    return any(np.isin(column.floats(), _values_of(text)).any() for column in numeric)
