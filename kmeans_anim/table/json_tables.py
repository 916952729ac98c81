"""Tables in JSON: a list of records, rows or numbers, or an object of columns."""

import json
import re
from collections.abc import Iterable
from itertools import chain
from typing import Any

from kmeans_anim.errors import InputError
from kmeans_anim.table.cells import Cell, name_in, text_of
from kmeans_anim.table.splitting import Grid

_JSON = re.compile(
    r"""
    (?:(?:```|//).*\n)? \s*+     # Pasted with a line above it, which the message then points to.
    (?: \[ (?:\s*+null\s*+,)*+ \s*+[\[{]    # A list of rows or records.
      | \{\s*+"                  # An object.
      | \[ (?:[-+\d\s.,eE]++|null|NaN|Infinity|"[^"]*+")++ \] \s*+\Z    # A list of numbers.
    )""",
    re.VERBOSE,
)
_RECORD_ON_EACH_LINE = re.compile(r"\s*\{.*\}\s*\n\s*\{")


def is_json(text: str) -> bool:
    return _JSON.match(text) is not None


def json_grid(text: str) -> Grid:
    """Return the table in `text`. Its records or rows count as lines."""
    if _RECORD_ON_EACH_LINE.match(text):
        text = "[" + ",".join(filter(str.strip, text.split("\n"))) + "]"
    try:  # As a float, a long identifier would lose its last digits.
        content = json.loads(text, parse_int=str)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The file is not valid JSON ({error}). Mend it, or use CSV.") from None
    grid = _object_grid(content) if isinstance(content, dict) else _list_grid(content)
    if grid is None:
        raise InputError('The JSON must be a list of records, like [{"x": 1, "y": 2}].')
    return grid


def _list_grid(items: list[Any]) -> Grid | None:
    if not items:
        return None
    _refuse_geojson(items[0])
    present = [item for item in items if item is not None]
    if present and all(isinstance(item, dict) for item in present):
        records = [item or {} for item in items]
        keys = _keys_of(records)
        return _grid(keys, (map(record.get, keys) for record in records))
    if any(isinstance(item, list) for item in items):
        return _grid([], (item if isinstance(item, list) else [item] for item in items))
    # An empty row would be ignored, but a null among numbers is reported as skipped.
    names = [""] if items[0] is None else []
    return _grid(names, (["NA" if item is None else item] for item in items))


def _object_grid(content: dict[str, Any]) -> Grid | None:
    """Read the layouts of pandas' to_json, or else the object's lists."""
    _refuse_geojson(content)
    values = list(content.values())
    if all(isinstance(value, dict) for value in values):
        return _nested_grid(content)
    if _are_row_numbers(content) and _is_flat(values):  # A series.
        return _list_grid(values)
    if _is_split_layout(content):
        return _grid(content["columns"], content["data"])
    lists = {key: value for key, value in content.items() if isinstance(value, list) and value}
    if len(lists) == 1:  # Such as {"count": 8, "results": [...]}.
        return _list_grid(*lists.values())
    if all(map(_is_flat, lists.values())) and len(set(map(len, lists.values()))) == 1:
        return _grid(lists, zip(*lists.values(), strict=True))
    return None


def _nested_grid(content: dict[str, dict[str, Any]]) -> Grid | None:
    """Read an object of columns, as pandas writes by default, or one of records.

    The rows are the side that is numbered, or else the longer side. Their keys become an index.
    """
    inner_keys = _keys_of(content.values())
    if not inner_keys or not all(_is_flat(inner.values()) for inner in content.values()):
        return None
    if _are_row_numbers(content) == _are_row_numbers(inner_keys):
        holds_records = len(content) > len(inner_keys) and not _are_row_numbers(content)
    else:
        holds_records = _are_row_numbers(content)
    if holds_records:
        records = ([key, *map(record.get, inner_keys)] for key, record in content.items())
        return _grid(["", *inner_keys], records)
    rows = ([key, *(column.get(key) for column in content.values())] for key in inner_keys)
    return _grid(["", *content], rows)


def _are_row_numbers(keys: Iterable[str]) -> bool:
    """Years are more often the names of columns."""
    keys = list(keys)
    are_years = all(re.fullmatch(r"(19|20)\d\d", key) for key in keys)
    return all(map(str.isdecimal, keys)) and not are_years


def _is_split_layout(content: dict[str, Any]) -> bool:
    names = content.get("columns")
    rows = content.get("data")
    if not (isinstance(names, list) and isinstance(rows, list) and _is_flat(names)):
        return False
    return all(isinstance(row, list) and len(row) == len(names) for row in rows)


def _is_flat(values: Iterable[Any]) -> bool:
    return not any(isinstance(value, list | dict) for value in values)


def _keys_of(records: Iterable[dict[str, Any]]) -> list[str]:
    return list(dict.fromkeys(chain.from_iterable(records)))


def _refuse_geojson(item: Any) -> None:
    if not isinstance(item, dict) or "type" not in item:
        return
    if item["type"] in ("FeatureCollection", "Feature") or item.keys() == {"type", "coordinates"}:
        raise InputError(
            "The file is GeoJSON, which is not a table. "
            "Export it as CSV, with a column each for longitude and latitude."
        )


def _grid(names: Iterable[Any], rows: Iterable[Iterable[Any]]) -> Grid:
    cells = ([*map(_cell, row)] for row in rows)
    return Grid(enumerate(cells, 1), names=[name_in(_cell(name)) for name in names])


def _cell(value: Any) -> Cell:
    if isinstance(value, float):
        return value
    if value is None:
        return ""
    # JSON can spell half of a surrogate pair, which cannot be printed.
    return text_of(value).encode(errors="replace").decode()
