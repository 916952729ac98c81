"""Weka's form. SciPy's loadarff refuses string attributes, and gives no line numbers."""

import re

from kmeans_anim.errors import InputError
from kmeans_anim.table.splitting import Grid, find_delimiter, split

_START = re.compile(r"(?:\s*+%.*+)*+\s*+@(?:relation\b|attribute\s)", re.IGNORECASE)
_ATTRIBUTE = re.compile(
    r"""\s*@attribute\s+(?P<name>'[^']*'|"[^"]*"|[^\s{]+)\s*(?P<categories>\{?)""", re.IGNORECASE
)
_SINGLE_QUOTED_CELL = re.compile(r"(?:^|[,\t]) *+'")
# All before the first % that is not in quotes.
_BEFORE_COMMENT = re.compile(r"""(?:'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|[^%])*+""")


def is_arff(text: str) -> bool:
    return _START.match(text) is not None


def arff_grid(lines: list[str]) -> Grid:
    """Return the rows below @data, under the names of the attributes."""
    lines = [_without_comment(line) if "%" in line else line for line in lines]
    start = _data_start(lines)
    attributes = list(filter(None, map(_ATTRIBUTE.match, lines[:start])))
    body = [""] * start + lines[start:]
    if not attributes or any(line.startswith("{") for line in body):
        raise InputError("The file is sparse ARFF, or lacks its @data line. Save it as CSV.")
    quote = "'" if any(map(_SINGLE_QUOTED_CELL.search, body)) else '"'
    delimiter = find_delimiter([line for line in body if line])
    return Grid(
        split(body, delimiter, quote, escape="\\"),
        names=[attribute["name"].strip("'\"") for attribute in attributes],
        categories=[index for index, attribute in enumerate(attributes) if attribute["categories"]],
    )


def _without_comment(line: str) -> str:
    before = _BEFORE_COMMENT.match(line)
    return before[0].rstrip() if before else line


def _data_start(lines: list[str]) -> int:
    """Return the index of the line after @data, or 0 if there is none."""
    for index, line in enumerate(lines):
        if line.strip().lower() == "@data":
            return index + 1
    return 0
