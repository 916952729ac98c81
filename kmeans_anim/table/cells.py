"""What one cell holds: a number, a word, or nothing."""

import math
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple, TypeAlias

# Text files give strings; sheets and arrays also give numbers, dates and truth values.
Cell: TypeAlias = object
Row: TypeAlias = list[Cell]

# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
FORMULA_STARTS = tuple("=+-@＝＋－＠")

_CURRENCY = r"(?:us|[rcas])?[$€£¥￥₽₹₩₺₴]|usd|eur|gbp|rub|cny|chf|jpy|inr|руб\.?|р\.|元|円|zł|kr"
_MEASURE = (
    r"%|‰|°\s?[cfс]?|℃|[kcmnµμ]?m[²³23]?(?:/[sh])?|[kmµμ]?g|m?l|m?s|sec|min|h|hrs?|hours?|days?"
    r"|years?|yrs?|in|ft|mi|lbs?|oz|mph|ppm|k?hz|[kh]?pa|kwh?|kcal|pcs|pts|points|deg"
    r"|sq\.? ?(?:ft|m)|кв\.? ?м"
    r"|[ксм]?м[²³23]?|[км]?г|м?л|сек|мин|ч|лет|шт\.?|[厘毫千]?米|千?克|公[斤里]|岁|分"
)
UNIT = re.compile(f"{_CURRENCY}|{_MEASURE}", re.IGNORECASE)
CURRENCY = re.compile(_CURRENCY, re.IGNORECASE)

_DECORATED = re.compile(
    rf"(?P<sign>[+-]?) ?(?P<before>{_CURRENCY})? ?(?P<late_sign>-?)"
    rf"(?P<digits>[.,]?\d(?:[\d.,' ]*[\d.])?(?:e[+-]?\d+)?)(?P<last_sign>-?)"
    rf" ?(?P<after>{UNIT.pattern})?",
    re.IGNORECASE,
)
_GROUPED = r"[1-9]\d{{0,2}}(?:(?P<gap>[{0}' ])\d{{3}}(?:(?P=gap)\d{{3}})*|(?:,\d\d)+,\d{{3}})"
_WITH_POINT = re.compile(rf"\d*\.?\d*(?:[eE].+)?|{_GROUPED.format(',')}(?:\.\d*)?")
_WITH_COMMA = re.compile(rf"\d+(?:,\d+|\.)?(?:[eE].+)?|{_GROUPED.format('.')}(?:,\d+)?")
_PLAIN_SIGNS = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # Full-width forms.
    **dict.fromkeys(map(ord, "−–‒‑"), "-"),
    **dict.fromkeys(map(ord, "\xa0\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\0\u200b\u200e\u200f\ufeff")),
    ord("’"): "'",
}
_MISSING = re.compile(
    r"[-–—.?*…:]*|[+-]?(?:nan|inf|infinity|∞)|n\.?[ad]\.?|n/[ad]|<na>|null|none|missing|н/д"
    r"|#(?:n/a|н/д|nv|[\w/]+[!?])",
    re.IGNORECASE,
)
_RULE = re.compile(r"\s*(?:[-=_+:|]{3,}\s*)?")
_COMMENT = re.compile(r"\s*(?:#+(?:\s|$)|//|% )")
_LONGEST_NUMBER = 400


class Number(NamedTuple):
    """A cell's value with a decimal point and with a decimal comma; None where it cannot be."""

    with_point: float | None
    with_comma: float | None
    unit: str = ""

    @property
    def value(self) -> float:
        """The reading with a point if there is one, else the other."""
        return (self.with_comma or 0.0) if self.with_point is None else self.with_point

    @property
    def is_ambiguous(self) -> bool:
        return None not in (self.with_point, self.with_comma) and self.with_point != self.with_comma


def number_in(cell: Cell) -> Number | None:
    """Return the number that `cell` spells, or None."""
    if isinstance(cell, str):
        return _spelled_number(cell) if len(cell) <= _LONGEST_NUMBER else None
    if isinstance(cell, float | int) and not isinstance(cell, bool) and math.isfinite(cell):
        return Number(float(cell), float(cell))
    return None


@lru_cache(maxsize=1 << 14)
def _spelled_number(cell: str) -> Number | None:
    text = cell.translate(_PLAIN_SIGNS).strip().removeprefix("'")
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    match = _DECORATED.fullmatch(text)
    if not match:
        return None
    sign = match["sign"] + match["late_sign"] + match["last_sign"]
    digits = match["digits"]
    if len(sign) > 1:
        return None
    point = comma = None
    if _WITH_POINT.fullmatch(digits):
        point = float(sign + re.sub("[,' ]", "", digits))
    if _WITH_COMMA.fullmatch(digits) and digits.count(",") <= 1:
        comma = float(sign + re.sub("[.' ]", "", digits).replace(",", "."))
    unit = ((match["before"] or "") + (match["after"] or "")).lower()
    return None if point is None and comma is None else Number(point, comma, unit)


def text_of(cell: Cell) -> str:
    """Return `cell` as a spreadsheet would show it."""
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def name_in(cell: Cell) -> str:
    """Return `cell` as the name of a column or class, without the guard against formulas."""
    name = text_of(cell).strip().strip("\0\ufeff")
    return name[1:] if name.startswith("'") and name[1:].startswith(FORMULA_STARTS) else name


def folded(name: str) -> str:
    """Return `name` in a form that ignores letter case, stray spaces and Unicode spelling."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def is_word(cell: Cell) -> bool:
    """Tell whether `cell` holds something that is neither a number nor a mark for "missing"."""
    return number_in(cell) is None and not _MISSING.fullmatch(name_in(cell))


def is_blank(row: Row) -> bool:
    """Tell whether `row` is empty or only a ruled line."""
    return all(isinstance(cell, str) and _RULE.fullmatch(cell) for cell in row)


def is_comment(row: Row) -> bool:
    return bool(row) and isinstance(row[0], str) and bool(_COMMENT.match(row[0]))


def is_year(value: float) -> bool:
    return 1800 <= value <= 2100 and value.is_integer()


def filled_width(row: Row) -> int:
    """Return the length of `row` without its trailing empty cells."""
    width = len(row)
    while width and not text_of(row[width - 1]).strip():
        width -= 1
    return width


def padded(row: Row, width: int) -> Row:
    """Return `row` cut or filled to `width` cells."""
    return row[:width] + [""] * (width - len(row))
