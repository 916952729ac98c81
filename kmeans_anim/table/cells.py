"""What one cell holds: a number, a word, or nothing."""

import math
import re
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from kmeans_anim.text import folded

# Text files give strings; sheets, arrays and JSON also give numbers.
Cell: TypeAlias = str | float
Row: TypeAlias = list[Cell]

# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
FORMULA_STARTS = tuple("=+-@＝＋－＠")

CURRENCY = r"(?:us|[rcas])?[$€£¥￥₽₹₩₺₴]|usd|eur|gbp|rub|cny|chf|jpy|inr|руб\.?|р\.|元|円|zł|kr"
UNIT = CURRENCY + (
    r"|%|‰|°\s?[cfс]?|℃|[kcmnµμ]?m[²³23]?(?:/[sh])?|[kmµμ]?g|m?l|m?s|sec|min|h|hrs?|hours?|days?"
    r"|years?|yrs?|in|ft|mi|lbs?|oz|mph|ppm|k?hz|[kh]?pa|kwh?|kcal|pcs|pts|points|deg"
    r"|sq\.? ?(?:ft|m)|кв\.? ?м|[ксм]?м[²³23]?|[км]?г|м?л|сек|мин|ч|лет|шт\.?"
    r"|(?:[mµμ]?g|mmol)/d?l|mmhg|bpm|k|bn|[厘毫千]?米|千?克|公[斤里]|岁|分"
)
_NUMBER = re.compile(
    rf"(?P<sign>[+-]?) ?(?P<before>{CURRENCY})? ?(?P<late_sign>-?)"
    rf"(?P<digits>[.,]?\d(?:[\d.,' ]*[\d.])?(?:e[+-]?\d+)?) ?(?P<after>{UNIT})?"
)
_ACCOUNTING_ZERO = re.compile(rf"(?:{CURRENCY}) *-|- *(?:{CURRENCY})")
# Digits with a decimal point. With its marks swapped, a decimal comma is read in the same way.
_DIGITS = re.compile(
    r"\d*(\.\d*)?(e.+)?|\d+,|[1-9]\d{0,2}(([,' ])\d{3}(\4\d{3})*|(,\d\d)+,\d{3})(\.\d*)?"
)
_SWAPPED = str.maketrans(".,", ",.")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_TYPESET = str.maketrans("−–‒‑\xa0\u2009\u202f\u3000’", "----    '", "\u200b\u200e\u200f\ufeff")
_PLAIN_SIGNS = _FULL_WIDTH | _TYPESET
_MISSING = re.compile(
    r"[-–—.?*…:]*|[+-]?(?:nan|inf|infinity|∞)|n\.?[ad]\.?|n/[ad]|<na>|null|none|missing|н/д"
    r"|#(?:n/a|н/д|nv|[\w/]+[!?])"
)
_RULE = re.compile(r"\s*(?:[-=_+:|]{3,}\s*)?")
_COMMENT = re.compile(r"\s*(?:#+(?:\s|$)|//|% )")


class Number(NamedTuple):
    value: float
    unit: str = ""
    # The decimal mark that its spelling calls for: "." for 1.5 and for 1,234,567.
    mark: str = ""
    # For 1,234 and 1.234, its value if that mark separates thousands after all.
    thousands: float | None = None


@lru_cache(maxsize=1 << 16)
def number_in(cell: Cell) -> Number | None:
    if not isinstance(cell, str):
        return Number(float(cell)) if math.isfinite(cell) else None
    text = cell.translate(_PLAIN_SIGNS).strip().removeprefix("'").lower()
    if _ACCOUNTING_ZERO.fullmatch(text):
        text = text.replace(" ", "").replace("-", "0")
    match = _NUMBER.fullmatch(f"-{text[1:-1]}" if text[:1] + text[-1:] == "()" else text)
    if not match or len(sign := match["sign"] + match["late_sign"]) > 1:
        return None
    readings = {
        float(sign + re.sub("[,' ]", "", digits)): mark
        for mark, digits in ((".", match["digits"]), (",", match["digits"].translate(_SWAPPED)))
        if _DIGITS.fullmatch(digits)
    }
    if not readings or not all(map(math.isfinite, readings)):
        return None
    value, *other = sorted(readings, key=abs)
    unit = re.sub(r"(?<=..)s$", "", (match["before"] or "") + (match["after"] or ""))
    return Number(value, unit, readings[value] if re.search(r"[.,]\d", text) else "", *other)


def text_of(cell: object) -> str:
    """Return `cell` as a spreadsheet would show it."""
    if isinstance(cell, float):
        return "" if math.isnan(cell) else str(cell).removesuffix(".0")
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def name_in(cell: Cell) -> str:
    """Return `cell` as the name of a column, row or class, without the guard against formulas."""
    name = (cell if isinstance(cell, str) else text_of(cell)).strip().strip("\ufeff")
    return name[1:] if name[:1] == "'" and name[1:].startswith(FORMULA_STARTS) else name


def words_of(name: str) -> str:
    """Return "CustomerID" or "customer_id" as "customer id"."""
    return " ".join(re.findall(r"[^\W_]+|[#%∑]", folded(re.sub("(?<=[a-z])(?=[A-Z])", " ", name))))


def is_word(cell: Cell) -> bool:
    """Tell whether `cell` holds something that is neither a number nor a mark for "missing"."""
    return not number_in(cell) and not _MISSING.fullmatch(name_in(cell).lower())


def is_blank(row: Row) -> bool:
    """Tell whether `row` is empty or only a ruled line."""
    return all(isinstance(cell, str) and _RULE.fullmatch(cell) for cell in set(row))


def is_comment(row: Row) -> bool:
    return bool(row and _COMMENT.match(str(row[0])))


def is_year(value: float) -> bool:
    return 1800 <= value <= 2100 and value.is_integer()


def filled_width(row: Row) -> int:
    return next((end for end in range(len(row), 0, -1) if str(row[end - 1]).strip()), 0)


def padded(row: Row, width: int) -> Row:
    return row[:width] + [""] * (width - len(row))
