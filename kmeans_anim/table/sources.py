"""From a path or standard input to rows. The content decides the form, not the suffix."""

import json
import re
import sys
from itertools import chain
from pathlib import Path
from typing import Any

import webencodings

from kmeans_anim.errors import InputError
from kmeans_anim.table.binary import FORMS, array_grid, matlab_grid, workbook_grid
from kmeans_anim.table.cells import Cell, name_in, text_of
from kmeans_anim.table.grid import JOINT, Grid, in_blocks
from kmeans_anim.table.splitting import find_delimiter, split
from kmeans_anim.text import printable

MAX_FILE_BYTES = 2_000_000_000
# Opens a file of saved points that would otherwise be misread.
POINTS_LINE = "# kmeans-anim points"

_POINTS_LINE = re.compile(rf"{POINTS_LINE}(?: in ([1-9]\d{{0,3}})-D)?")
_SEP_LINE = re.compile(r'"?sep=([\t ,;:|~^])"?[,;\t ]*', re.IGNORECASE)
_ARFF = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\b", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""\s*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(\{?)""", re.IGNORECASE)
_JSON = re.compile(r'(?:(?:```|//).*\n)?\s*+(?:\[\s*+[\[{]|\{\s*+"|\[[-+\d\s.,eE]++\]\s*+\Z)')
_PICTURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|BM.{4}\0{4}|II\*\0|MM\0\*|RIFF.{4}WEBP|.{4}ftyp(hei|mif|avi)",
    re.DOTALL,
)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19]")


def open_grid(
    path: str, encoding: str | None, sheet: str | int | None, decimal: str | None
) -> Grid:
    """Return the rows of the file at `path`, or of standard input for "-"."""
    text = open_content(path, encoding, sheet)
    if isinstance(text, Grid):
        return text
    if _JSON.match(text):
        return _json_grid(text, _shown(path))
    lines = text.split("\n")
    return _arff_grid(lines, _shown(path)) if _ARFF.match(text) else _text_grid(lines, decimal)


def open_content(path: str, encoding: str | None, sheet: str | int | None) -> Grid | str:
    """Return the rows of a binary file, or the text of any other."""
    shown = _shown(path)
    content = _read_bytes(path, shown)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return workbook_grid(content, shown, sheet)
    if re.match(rb"MATLAB \d\.\d MAT", content):
        return matlab_grid(content, shown, sheet)
    if _PICTURE.match(content):
        raise InputError(f"{shown} is a picture; to cluster its colours, use kmeans-anim photo.")
    if not content:
        raise InputError(f"{shown} is empty. Give a file with rows in it.")
    if sheet is not None:
        raise InputError(f"{shown} is not a workbook, so it has no sheets. Leave out --sheet.")
    if content.startswith(b"\x93NUMPY"):
        return array_grid(content, shown)
    return _decode(content, shown, encoding)


def _shown(path: str) -> str:
    return "Standard input" if path == "-" else f"'{printable(path)}'"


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


def _decode(content: bytes, shown: str, encoding: str | None) -> str:
    not_a_table = InputError(f"{shown} is not a table that can be read. {FORMS}")
    try:
        text: str = (
            content.decode(encoding)
            if encoding
            else webencodings.decode(content, "utf-8", "strict")[0]
        )
    except UnicodeError:
        if not encoding and re.search(rb"\A%PDF|[\x00-\x08\x0e-\x19]", content[:65536]):
            raise not_a_table from None
        raise InputError(
            f"{shown} is not {printable(encoding or 'UTF-8')} text. Name its encoding with "
            "--encoding (usually gbk, cp1251 or cp1252), or save it as CSV UTF-8 or .xlsx."
        ) from None
    except (LookupError, ValueError):
        raise InputError(
            f"--encoding '{printable(encoding)}' is unknown. Usual ones are gbk, cp1251 and cp1252."
        ) from None
    if len(_CONTROLS.findall(text[:4096])) > len(text[:4096]) / 5:
        raise not_a_table
    return text.removeprefix("\ufeff").replace(JOINT, "").replace("\r\n", "\n").replace("\r", "\n")


def _text_grid(lines: list[str], decimal: str | None) -> Grid:
    if saved := _POINTS_LINE.fullmatch(lines[0]):
        blocks = split(lines[1:] or [""], ",", 2)
        numbers, rows = next(blocks)
        body = chain([(numbers[1:], rows[1:])], blocks)
        return Grid(body, ",", [*map(name_in, rows[0])], point_columns=int(saved[1] or 2))
    if named := _SEP_LINE.fullmatch(lines[0]):
        return Grid(split(lines[1:], named[1], 2), named[1])
    delimiter = find_delimiter(lines, decimal)
    return Grid(split(lines, delimiter, 1), delimiter)


def _arff_grid(lines: list[str], shown: str) -> Grid:
    """SciPy's loadarff refuses string attributes, and gives no line numbers."""
    start = next((at for at, line in enumerate(lines, 1) if line.strip().lower() == "@data"), 0)
    attributes = list(filter(None, map(_ATTRIBUTE.match, lines[:start])))
    body = ["" if line.lstrip().startswith("%") else line for line in lines[start:]]
    if not attributes or any(line.startswith("{") for line in body):
        raise InputError(f"{shown} is sparse ARFF, or lacks its @data line. Save it as CSV.")
    quote = "'" if any("'" in line for line in body) else '"'
    return Grid(
        split(body, find_delimiter(body, None), start + 1, quotechar=quote, escapechar="\\"),
        names=[attribute[1].strip("'\"") for attribute in attributes],
        categories=[index for index, attribute in enumerate(attributes) if attribute[2]],
    )


def _json_grid(text: str, shown: str) -> Grid:
    """Read a list of records, rows or numbers, or a record on each line."""
    try:
        is_lines = re.match(r"\s*\{.*\}\s*\n\s*\{", text)
        whole = "[" + ",".join(filter(str.strip, text.split("\n"))) + "]" if is_lines else text
        items = json.loads(whole, parse_int=_whole_number)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{shown} is not valid JSON ({error}). Mend it, or use CSV.") from None
    if isinstance(items, dict):  # Such as {"count": 8, "results": [...]}.
        lists = [one for one in items.values() if isinstance(one, list) and one]
        items = lists[0] if len(lists) == 1 else None
    if not items:
        raise InputError(f'{shown} must be a list of records, like [{{"x": 1, "y": 2}}].')
    if not all(isinstance(item, dict) for item in items):
        rows = (item if isinstance(item, list) else [item] for item in items)
        return Grid(in_blocks([*map(_json_cell, row)] for row in rows))
    keys = list(dict.fromkeys(chain.from_iterable(items)))
    records = ([_json_cell(item.get(key)) for key in keys] for item in items)
    return Grid(in_blocks(records), names=[name_in(_json_cell(key)) for key in keys])


def _whole_number(digits: str) -> Cell:
    """Keep a long identifier as text, since a float would change its last digits."""
    return float(digits) if len(digits) < 16 else digits


def _json_cell(value: Any) -> Cell:
    if isinstance(value, float):
        return value
    # JSON can spell half of a surrogate pair, which cannot be printed.
    text = "" if value is None else text_of(value).encode(errors="replace").decode()
    return text.replace(JOINT, "")
