"""From a path or standard input to rows. The content decides the form, not the suffix."""

import json
import re
import sys
from itertools import chain
from pathlib import Path
from typing import Any

import webencodings

from kmeans_anim.errors import InputError
from kmeans_anim.table.binary import FORMS, matrix_grid, workbook_grid
from kmeans_anim.table.cells import Cell, name_in, text_of
from kmeans_anim.table.splitting import Grid, find_delimiter, split
from kmeans_anim.text import printable

MAX_FILE_BYTES = 2_000_000_000
# Opens a file of saved points that would otherwise be misread.
POINTS_LINE = "# kmeans-anim points"

_ARFF = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\b", re.I)
_ATTRIBUTE = re.compile(r"""\s*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(\{?)""", re.I)
_JSON = re.compile(r'(?:(?:```|//).*\n)?\s*+(?:\[\s*+[\[{]|\{\s*+"|\[[-+\d\s.,eE]++\]\s*+\Z)')
_PICTURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|BM.{4}\0{4}|II\*\0|MM\0\*|RIFF.{4}WEBP|.{4}ftyp(hei|mif|avi)",
    re.DOTALL,
)
_CONTROL = r"[\x00-\x08\x0e-\x19]"


def open_grid(path: str, encoding: str | None, sheet: str | int | None, mark: str | None) -> Grid:
    """Return the rows of the file at `path`, or of standard input for "-"."""
    text = open_content(path, encoding, sheet)
    if isinstance(text, Grid):
        return text
    if _JSON.match(text):
        return _json_grid(text)
    lines = text.split("\n")
    if _ARFF.match(text):
        return _arff_grid(lines)
    if saved := re.match(rf"{POINTS_LINE}(?: in ([1-9]\d{{0,3}})-D)?\n(?=.)", text):
        rows = split(["", *lines[1:]], ",")
        names = [*map(name_in, next(row for _, row in rows if row))]
        return Grid(rows, ",", names, point_columns=int(saved[1] or 2))
    if named := re.match(r'(?i)"?sep=([\t ,;:|~^])"?[,;\t ]*\n', text):
        return Grid(split(["", *lines[1:]], named[1]), named[1])
    delimiter = find_delimiter(lines, mark)
    return Grid(split(lines, delimiter), delimiter)


def open_content(path: str, encoding: str | None, sheet: str | int | None) -> Grid | str:
    """Return the rows of a binary file, or the text of any other."""
    shown = "Standard input" if path == "-" else f"'{printable(path)}'"
    content = _read_bytes(path, shown)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return workbook_grid(content, shown, sheet)
    if re.match(rb"MATLAB \d\.\d MAT|\x93NUMPY", content):
        return matrix_grid(content, shown, sheet)
    if _PICTURE.match(content):
        raise InputError(f"{shown} is a picture; to cluster its colours, use kmeans-anim photo.")
    if not content:
        raise InputError(f"{shown} is empty. Give a file with rows in it.")
    if sheet is not None:
        raise InputError(f"{shown} is not a workbook, so it has no sheets. Leave out --sheet.")
    text = _decode(content, shown, encoding).removeprefix("\ufeff").replace("\0", "")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _read_bytes(path: str, shown: str) -> bytes:
    if path == "-" and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("Nothing is piped in. Pipe a table in, or name a file.")
    try:
        if path == "-":
            return sys.stdin.buffer.read()
        if Path(path).is_dir():
            problem = "is a folder. Name a table in it, such as a .csv file"
        elif Path(path).stat().st_size > MAX_FILE_BYTES:
            problem = "is over 2 GB. Keep fewer rows or columns"
        else:
            return Path(path).read_bytes()
    except FileNotFoundError:
        problem = "does not exist. Check the name and the folder"
    except (OSError, ValueError) as error:
        cause = printable(getattr(error, "strerror", None) or error)
        problem = f"cannot be read ({cause}). Check its permissions, and close it in other programs"
    raise InputError(f"{shown} {problem}.")


def _decode(content: bytes, shown: str, name: str | None) -> str:
    usual = "--encoding (usually gbk, cp1251 or cp1252)"
    try:
        text = content.decode(name) if name else webencodings.decode(content, "utf-8", "strict")[0]
        if len(re.findall(_CONTROL, text[:4096])) <= len(text[:4096]) / 5:
            return str(text)
    except UnicodeError:
        if name or not re.search(rf"\A%PDF|{_CONTROL}".encode(), content[:65536]):
            fix = f"Name its encoding with {usual}, or save it as CSV UTF-8 or .xlsx."
            raise InputError(f"{shown} is not {printable(name or 'UTF-8')} text. {fix}") from None
    except (LookupError, ValueError):
        raise InputError(f"--encoding '{printable(name)}' is unknown. Correct {usual}.") from None
    raise InputError(f"{shown} is not a table that can be read. {FORMS}")


def _arff_grid(lines: list[str]) -> Grid:
    """SciPy's loadarff refuses string attributes, and gives no line numbers."""
    start = next((at for at, line in enumerate(lines, 1) if line.strip().lower() == "@data"), 0)
    attributes = list(filter(None, map(_ATTRIBUTE.match, lines[:start])))
    body = [""] * start + ["" if line.lstrip().startswith("%") else line for line in lines[start:]]
    if not attributes or any(line.startswith("{") for line in body):
        raise InputError("The file is sparse ARFF, or lacks its @data line. Save it as CSV.")
    quote = "'" if any("'" in line for line in body) else '"'
    return Grid(
        split(body, find_delimiter(list(filter(None, body))), quotechar=quote, escapechar="\\"),
        names=[attribute[1].strip("'\"") for attribute in attributes],
        categories=[index for index, attribute in enumerate(attributes) if attribute[2]],
    )


def _json_grid(text: str) -> Grid:
    """Read a list of records, rows or numbers, or a record on each line."""
    if re.match(r"\s*\{.*\}\s*\n\s*\{", text):
        text = "[" + ",".join(filter(str.strip, text.split("\n"))) + "]"
    try:  # As a float, a long identifier would lose its last digits.
        items = json.loads(text, parse_int=str)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The file is not valid JSON ({error}). Mend it, or use CSV.") from None
    if isinstance(items, dict):  # Such as {"count": 8, "results": [...]}.
        lists = [one for one in items.values() if isinstance(one, list) and one]
        items = lists[0] if len(lists) == 1 else None
    if not items:
        raise InputError('The JSON must be a list of records, like [{"x": 1, "y": 2}].')
    keys = []
    if all(isinstance(item, dict) for item in items):
        keys = list(dict.fromkeys(chain.from_iterable(items)))
        items = ([item.get(key) for key in keys] for item in items)
    rows = ([*map(_json_cell, item if isinstance(item, list) else [item])] for item in items)
    return Grid(enumerate(rows, 1), names=[name_in(_json_cell(key)) for key in keys])


def _json_cell(value: Any) -> Cell:
    if isinstance(value, float):
        return value
    # JSON can spell half of a surrogate pair, which cannot be printed.
    return "" if value is None else text_of(value).encode(errors="replace").decode()
