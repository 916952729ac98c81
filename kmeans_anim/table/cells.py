"""What one cell holds: a number, a word, or nothing."""

import math
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple, TypeAlias

# Text files give strings; sheets, arrays and JSON also give numbers.
Cell: TypeAlias = str | float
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

_NUMBER = re.compile(
    rf"(?P<sign>[+-]?) ?(?P<before>{_CURRENCY})? ?(?P<late_sign>-?)"
    rf"(?P<digits>[.,]?\d(?:[\d.,' ]*[\d.])?(?:e[+-]?\d+)?) ?(?P<after>{UNIT.pattern})?",
    re.IGNORECASE,
)
_GROUPED = r"[1-9]\d{{0,2}}(?:(?P<gap>[{0}' ])\d{{3}}(?:(?P=gap)\d{{3}})*|(?:,\d\d)+,\d{{3}})"
_WITH_POINT = re.compile(rf"\d*\.?\d*(?:[eE].+)?|{_GROUPED.format(',')}(?:\.\d*)?")
_WITH_COMMA = re.compile(rf"(?:\d+|\d*,\d+|\d+\.)(?:[eE].+)?|{_GROUPED.format('.')}(?:,\d+)?")
_PLAIN_SIGNS = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # Full-width forms.
    **dict.fromkeys(map(ord, "−–‒‑"), "-"),
    **dict.fromkeys(map(ord, "\xa0\u2009\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\ufeff")),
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
    value: float
    unit: str = ""
    # The decimal mark that its spelling calls for: "." for 1.5 and for 1,234,567.
    mark: str = ""
    # For 1,234 and 1.234, its value if that mark separates thousands after all.
    thousands: float | None = None


def number_in(cell: Cell) -> Number | None:
    """Return the number that `cell` spells, or None."""
    if isinstance(cell, str):
        return _spelled_number(cell) if len(cell) <= _LONGEST_NUMBER else None
    return Number(float(cell)) if math.isfinite(cell) else None


@lru_cache(maxsize=1 << 14)
def _spelled_number(cell: str) -> Number | None:
    text = cell.translate(_PLAIN_SIGNS).strip().removeprefix("'")
    match = _NUMBER.fullmatch(f"-{text[1:-1]}" if text[:1] + text[-1:] == "()" else text)
    if not match or len(sign := match["sign"] + match["late_sign"]) > 1:
        return None
    digits, readings = match["digits"], {}
    if _WITH_POINT.fullmatch(digits):
        readings["."] = float(sign + re.sub("[,' ]", "", digits))
    if _WITH_COMMA.fullmatch(digits) and digits.count(",") <= 1:
        readings[","] = float(sign + re.sub("[.' ]", "", digits).replace(",", "."))
    unit = ((match["before"] or "") + (match["after"] or "")).lower()
    unit = unit.removesuffix("s") if len(unit) > 2 else unit
    if len(readings) < 2:
        return next((Number(value, unit, mark) for mark, value in readings.items()), None)
    small, large = sorted(readings.values(), key=abs)
    if small == large:
        return Number(small, unit)
    return Number(small, unit, "," if "," in digits else ".", large)


def text_of(cell: object) -> str:
    """Return `cell` as a spreadsheet would show it."""
    if isinstance(cell, float):
        return "" if math.isnan(cell) else str(cell).removesuffix(".0")
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def name_in(cell: Cell) -> str:
    """Return `cell` as the name of a column, row or class, without the guard against formulas."""
    name = text_of(cell).strip().strip("\ufeff")
    return name[1:] if name.startswith("'") and name[1:].startswith(FORMULA_STARTS) else name


def folded(name: str) -> str:
    """Return `name` in a form that ignores letter case, stray spaces and Unicode spelling."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def words_of(name: str) -> str:
    """Return "CustomerID" or "customer_id" as "customer id"."""
    return " ".join(re.findall(r"[^\W_]+|[#%∑]", folded(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))))


@lru_cache(maxsize=1 << 10)
def is_word(cell: Cell) -> bool:
    """Tell whether `cell` holds something that is neither a number nor a mark for "missing"."""
    return number_in(cell) is None and not _MISSING.fullmatch(name_in(cell))


def is_blank(row: Row) -> bool:
    """Tell whether `row` is empty or only a ruled line."""
    return all(isinstance(cell, str) and _RULE.fullmatch(cell) for cell in set(row))


def is_comment(row: Row) -> bool:
    return bool(row) and isinstance(row[0], str) and bool(_COMMENT.match(row[0]))


def is_year(value: float) -> bool:
    return 1800 <= value <= 2100 and value.is_integer()


def filled_width(row: Row) -> int:
    """Return the length of `row` without its trailing empty cells."""
    return next((end for end in range(len(row), 0, -1) if str(row[end - 1]).strip()), 0)


def padded(row: Row, width: int) -> Row:
    """Return `row` cut or filled to `width` cells."""
    return row[:width] + [""] * (width - len(row))
