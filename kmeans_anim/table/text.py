"""Delimited text as a grid, with NumPy's parser for the blocks that hold nothing unusual."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats
from kmeans_anim.table.cells import Cell, Row, is_blank
from kmeans_anim.table.columns import Selection
from kmeans_anim.table.grid import Block, Grid, check_row_count
from kmeans_anim.table.splitting import Splitter, find_splitter

# Opens a file of saved points that would otherwise pass for row numbers or end in a totals row.
ONLY_POINTS_LINE = "# kmeans-anim points"

BLOCK_CHARACTERS = 1 << 15
_TRIAL_LINES = 120
_LONGEST_CELL_IN_LINES = 200
_SEP_LINE = re.compile(r'"?sep=([\t ,;:|~^])"?[,;\t ]*\n', re.IGNORECASE)


@dataclass
class TextBlock(Block):
    first_line: int
    # A stretch of the file's text, cut out only when needed so that it is held once.
    whole: str
    part: slice
    splitter: Splitter

    @property
    def text(self) -> str:
        return self.whole[self.part]

    def rows(self) -> tuple[Sequence[int], list[Row]]:
        return self.splitter.split(self.text.split("\n"), self.first_line)

    def plain_values(self, selection: Selection) -> tuple[Floats, Sequence[Cell]] | None:
        text = self._with_decimal_points(selection)
        if text is None or not text.strip() or _may_hold_comment(text) or _has_odd_quotes(text):
            return None
        delimiter = self.splitter.delimiter.strip(" ") or None
        # NumPy keeps the quotes of a cell that starts with a space.
        if selection.truth and delimiter and ' "' in text:
            return None
        table = _load(text, delimiter, selection)
        if table is None and delimiter and not (selection.truth and '"' in text):
            table = _load(_with_gaps_filled(text, delimiter), delimiter, selection)
        if table is None:
            return None
        x, y = (table[f"f{column.index}"] for column in selection.axes)
        if empty := np.flatnonzero(np.isnan(x) & np.isnan(y)).tolist():
            lines = self.text.split("\n")
            if any(map(is_blank, self.splitter.split([lines[index] for index in empty], 1)[1])):
                return None
        truth = table[f"f{selection.truth.index}"].tolist() if selection.truth else []
        return np.column_stack([x, y]), truth

    def _with_decimal_points(self, selection: Selection) -> str | None:
        """Return the text with each number as NumPy reads it right, or else refuses it."""
        if any(column.unit for column in selection.axes):
            return None
        if all(column.trusts_point for column in selection.axes):
            return self.text
        if selection.truth or self.splitter.delimiter == ",":
            return None
        text = self.text.replace(".", "?")
        is_comma = all(column.decimal == "comma" for column in selection.axes)
        return text.replace(",", ".") if is_comma else text

    def may_hold(self, words: Collection[str]) -> bool:
        text = self.text.lower()
        return any(word in text for word in words)

    def starting_at(self, line: int) -> Block:
        rest = self.text.split("\n", line - self.first_line)[-1]
        return TextBlock(line, rest, slice(None), self.splitter)


def text_grid(text: str) -> Grid:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    only_points = text.startswith(ONLY_POINTS_LINE + "\n")
    sep_line = _SEP_LINE.match(text)
    has_directive = only_points or sep_line is not None
    pieces = list(_pieces(text, text.index("\n") + 1 if has_directive else 0))

    middle = len(pieces) // 2
    trial = [line for piece in pieces[:2] for line in text[piece].split("\n") if line.strip()]
    trial = trial[:_TRIAL_LINES]
    if middle > 1:
        trial += text[pieces[middle]].split("\n")[:_TRIAL_LINES]
    splitter = find_splitter(trial, "," if only_points else sep_line[1] if sep_line else None)

    blocks: list[Block] = []
    line = 2 if has_directive else 1
    for piece in pieces:
        blocks.append(TextBlock(line, text, piece, splitter))
        line += _count(text[piece], "\n") + 1
    check_row_count(line - 1)
    return Grid(blocks, splitter.delimiter, only_points or None, only_points)


def _load(text: str, delimiter: str | None, selection: Selection) -> NDArray[np.void] | None:
    """Return a record for each line of `text`, or None if NumPy cannot give that."""
    # A field for every column makes NumPy refuse rows that are too long or too short.
    formats = ["U1"] * selection.width
    if selection.truth:
        formats[selection.truth.index] = "O"
    formats[selection.x.index] = formats[selection.y.index] = "f8"
    fields = np.dtype([("", format) for format in formats])
    lines = text.split("\n")
    try:
        table = np.loadtxt(lines, fields, None, delimiter, quotechar='"', ndmin=1)
    except ValueError:
        return None
    return table if len(table) == len(lines) else None


def _with_gaps_filled(text: str, delimiter: str) -> str:
    """Return `text` with "nan" in the cells that are empty or NA."""
    text = f"\n{text}\n"
    between = delimiter, delimiter
    for gap in ("", "NA") if "N" in text else ("",):
        # Neighbouring gaps share a delimiter, so they take two rounds.
        for left, right in (between, between, ("\n", delimiter), (delimiter, "\n")):
            text = text.replace(left + gap + right, left + "nan" + right)
    return text[1:-1]


def _pieces(text: str, start: int) -> Iterator[slice]:
    """Cut `text` at line ends that are outside quoted cells."""
    last = len(text) - text.endswith("\n")

    def line_end(position: int) -> int:
        end = text.find("\n", position, last)
        return last if end < 0 else end

    while start < last:
        end = line_end(start + BLOCK_CHARACTERS)
        if _has_odd_quotes(text[start:end]):
            ahead = end
            for _ in range(_LONGEST_CELL_IN_LINES):
                ahead = line_end(ahead + 1)
                if _has_odd_quotes(text[end:ahead]):
                    end = ahead
                    break
        yield slice(start, end)
        start = end + 1


def _count(text: str, character: str) -> int:
    """Count an ASCII character, several times faster than str.count does."""
    codes = np.frombuffer(text.encode(errors="replace"), np.uint8)
    return int(np.count_nonzero(codes == ord(character)))


def _has_odd_quotes(text: str) -> bool:
    return '"' in text and _count(text, '"') % 2 == 1


def _may_hold_comment(text: str) -> bool:
    return any(sign in text for sign in "#/%") and bool(
        re.search(r'\n[^\S\n]*"?(?:#|//|% )', "\n" + text)
    )
