"""From a path or standard input to rows. The content decides the form, not the suffix."""

import re
import sys
from pathlib import Path

import webencodings

from kmeans_anim.errors import InputError
from kmeans_anim.table.arff import arff_grid, is_arff
from kmeans_anim.table.binary import FORMS, matlab_grid, numpy_grid, workbook_grid
from kmeans_anim.table.cells import name_in
from kmeans_anim.table.json_tables import is_json, json_grid
from kmeans_anim.table.splitting import Grid, find_delimiter, has_r_row_names, split
from kmeans_anim.text import printable

MAX_FILE_BYTES = 2_000_000_000
# Opens a file of saved points that would otherwise be misread.
POINTS_LINE = "# kmeans-anim points"

_SAVED_POINTS = re.compile(POINTS_LINE + r"(?: in (?P<columns>[1-9]\d{0,3})-D)?\n(?=.)")
_SEP_LINE = re.compile(r'"?sep=(?P<delimiter>[\t ,;:|~^])"?[,;\t ]*', re.IGNORECASE)
# How a zip file starts, and an old Office file.
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PICTURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|BM.{4}\0{4}|II\*\0|MM\0\*|RIFF.{4}WEBP|.{4}ftyp(hei|mif|avi)",
    re.DOTALL,
)
# Control characters show that a file is no text. Only its start is searched for them.
_CONTROL = r"[\x00-\x08\x0e-\x19]"
_MOST_CONTROL_SHARE = 0.2
_SEARCHED_CHARACTERS = 4_096
_SEARCHED_BYTES = 65_536
_ENCODING_OPTION = "--encoding (usually gbk, cp1251 or cp1252)"


def open_grid(path: str, encoding: str | None, sheet: str | int | None, mark: str | None) -> Grid:
    """Return the rows of the file at `path`, or of standard input for "-"."""
    text = open_content(path, encoding, sheet)
    if isinstance(text, Grid):
        return text
    if is_json(text):
        return json_grid(text)
    lines = text.split("\n")
    if is_arff(text):
        return arff_grid(lines)
    saved = _SAVED_POINTS.match(text)
    if saved:
        lines[0] = ""  # It stays, so that the other lines keep their numbers.
        return _points_grid(lines, int(saved["columns"] or 2))
    delimiter = take_sep_line(lines)
    if delimiter is None:
        delimiter = find_delimiter(lines, mark)
    if has_r_row_names(lines, delimiter):
        lines[0] = f'""{delimiter}{lines[0]}'
    return Grid(split(lines, delimiter), delimiter)


def take_sep_line(lines: list[str]) -> str | None:
    """Blank a first line like "sep=;", by which Excel names the delimiter, and return that."""
    named = _SEP_LINE.fullmatch(lines[0])
    if not named:
        return None
    lines[0] = ""
    return named["delimiter"]


def source_of(path: str) -> str:
    """Return `path` in a form that still names the file once the working folder has changed."""
    return path if path == "-" else str(Path(path).absolute())


def _points_grid(lines: list[str], point_columns: int) -> Grid:
    rows = split(lines, ",")
    header = next(row for _, row in rows if row)
    return Grid(rows, ",", [*map(name_in, header)], point_columns=point_columns)


def open_content(path: str, encoding: str | None, sheet: str | int | None) -> Grid | str:
    """Return the rows of a binary file, or the text of any other."""
    shown = "Standard input" if path == "-" else f"'{printable(path)}'"
    content = _read_bytes(path, shown)
    if content.startswith(_WORKBOOK_STARTS):
        return workbook_grid(content, shown, sheet)
    if re.match(rb"MATLAB \d\.\d MAT", content):
        return matlab_grid(content, shown, sheet)
    if content.startswith(b"\x93NUMPY"):
        return numpy_grid(content, shown, sheet)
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


def _decode(content: bytes, shown: str, encoding: str | None) -> str:
    """Return the text in the named encoding, or else in UTF-8 or as its byte-order mark says."""
    no_table = InputError(f"{shown} is not a table that can be read. {FORMS}")
    try:
        if encoding:
            text = content.decode(encoding)
        else:
            text, _ = webencodings.decode(content, "utf-8", "strict")
    except UnicodeError:
        if not encoding and re.search(rf"\A%PDF|{_CONTROL}".encode(), content[:_SEARCHED_BYTES]):
            raise no_table from None
        raise InputError(
            f"{shown} is not {printable(encoding or 'UTF-8')} text. "
            f"Name its encoding with {_ENCODING_OPTION}, or save it as CSV UTF-8 or .xlsx."
        ) from None
    except (LookupError, ValueError):
        raise InputError(
            f"--encoding '{printable(encoding)}' is unknown. Correct {_ENCODING_OPTION}."
        ) from None
    start = text[:_SEARCHED_CHARACTERS]
    if len(re.findall(_CONTROL, start)) > _MOST_CONTROL_SHARE * len(start):
        raise no_table
    return text
