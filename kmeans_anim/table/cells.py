"""What one cell holds: a number, a word, or nothing."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeAlias

from kmeans_anim.text import folded

# Text files give strings; sheets, arrays and JSON also give numbers.
Cell: TypeAlias = str | float
Row: TypeAlias = list[Cell]

# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
FORMULA_STARTS = tuple("=+-@＝＋－＠")

CURRENCY = (
    # \u20a0 to \u20c0 are Unicode's currency signs, such as €, ₹ and ₽.
    r"(?:us|au|ca|hk|mx|nt|nz|[rcas])?[$£¥￥฿֏৳\u20a0-\u20c0]|usd|eur|gbp|rub|cny|chf|jpy|inr"
    r"|руб\.?|р\.|грн\.?|лв\.?|元|円|원|zł|kr\.?|kč|lei|rp"
    # Directly before a digit these are more often a code, as in CAD101.
    r"|(?:aed|aud|brl|cad|czk|dkk|hkd|huf|idr|ils|krw|kzt|mxn|myr|ngn|nok|nzd|php|pkr|pln|rmb"
    r"|sek|sgd|thb|twd|uah|vnd|zar|tl)(?!\d)|rs\.|rs(?![\d.])"
)
UNIT = CURRENCY + (
    r"|%|‰|°\s?[cfс]?|℃|[kcmnµμ]?m[²³23]?(?:/[sh])?|[kmµμ]?g|m?l|m?s|sec|min|h|hrs?|hours?|days?"
    r"|years?|yrs?|in|ft|mi|lbs?|oz|mph|ppm|k?hz|[kh]?pa|kwh?|kcal|pcs|pts|points|deg"
    r"|sq\.? ?(?:ft|m)|кв\.? ?м|[ксм]?м[²³23]?|[км]?г|м?л|сек|мин|ч|лет|шт\.?"
    r"|(?:[mµμ]?g|mmol)/d?l|mmhg|bpm|k|bn|[厘毫千]?米|千?克|公[斤里]|岁|分"
)
_NUMBER = re.compile(
    r"(?P<sign>[+-]?) ?"
    # "€,61" is the end of one cell and the start of the next.
    rf"(?:(?P<before>{CURRENCY})(?!,))? ?"
    r"(?P<late_sign>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*[\d.])?(?:e[+-]?\d+)?) ?"
    rf"(?P<after>{UNIT})?"
)
_ACCOUNTING_ZERO = re.compile(rf"(?:{CURRENCY}) *-|- *(?:{CURRENCY})")
# Digits with a decimal point. With its marks swapped, a decimal comma is read in the same way.
_DIGITS = re.compile(
    r"""
    \d*(\.\d*)?(e.+)?                # 1234.5 and 1.2e3
    | \d+,                           # "4." with its marks swapped
    | [1-9]\d{0,2}
      ( ([,'\ ])\d{3}(\4\d{3})*      # 1,234,567
      | (,\d\d)+,\d{3} )             # 12,34,567, as in India
      (\.\d*)?
    """,
    re.VERBOSE,
)
_SWAPPED_MARKS = str.maketrans(".,", ",.")
# Typeset signs as a keyboard gives them.
_PLAIN_SIGNS = str.maketrans(
    {chr(ord("！") + offset): chr(ord("!") + offset) for offset in range(ord("~") - ord(" "))}
    | dict.fromkeys("−–‒‑", "-")
    | dict.fromkeys("\xa0\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff", "")
    | {"’": "'"}
)
_MISSING = re.compile(
    r"[-–—.?*…:]*|[+-]?(?:nan|inf|infinity|∞)|n\.?[ad]\.?|n/[ad]|<na>|null|none|missing|н/д"
    r"|#(?:n/a|н/д|nv|[\w/]+[!?])"
)
_RULED_LINE = re.compile(r"\s*(?:[-=_+:|]{3,}\s*)?")
_COMMENT = re.compile(r"\s*(?:#+(?:\s|$)|//|% )")
_FIRST_YEAR = 1800
_LAST_YEAR = 2100


class Number(NamedTuple):
    """A number as a cell spells it."""

    value: float
    unit: str = ""
    # The decimal mark that its spelling calls for: "." for 1.5 and for 1,234,567.
    mark: str = ""
    # For 1,234 and 1.234, its value if that mark separates thousands after all.
    thousands: float | None = None


@lru_cache(maxsize=1 << 16)
def number_in(cell: Cell) -> Number | None:
    """Return the finite number that `cell` holds, if any."""
    if not isinstance(cell, str):
        return Number(float(cell)) if math.isfinite(cell) else None
    text = _plainly_spelled(cell)
    match = _NUMBER.fullmatch(text)
    if not match or (match["sign"] and match["late_sign"]):
        return None
    if match["after"] == "s" and cell.rstrip().endswith("S"):  # 33.9 S is south, and not seconds.
        return None
    marks = _readings(match["sign"] + match["late_sign"], match["digits"])
    if not marks or not all(map(math.isfinite, marks)):
        return None
    value, *as_thousands = sorted(marks, key=abs)
    unit = _singular((match["before"] or "") + (match["after"] or ""))
    mark = marks[value] if re.search(r"[.,]\d", text) else ""
    return Number(value, unit, mark, *as_thousands)


def _plainly_spelled(cell: str) -> str:
    """Undo typeset signs, and the accountant's (3) for -3 and "$ -" for 0."""
    text = cell.translate(_PLAIN_SIGNS).strip().removeprefix("'").lower()
    if _ACCOUNTING_ZERO.fullmatch(text):
        return text.replace(" ", "").replace("-", "0")
    if text.startswith("(") and text.endswith(")"):
        return "-" + text[1:-1]
    return text


def _readings(sign: str, digits: str) -> dict[float, str]:
    """Return each value that `digits` can have, with the decimal mark that gives it."""
    marks = {}
    for mark, with_point in ((".", digits), (",", digits.translate(_SWAPPED_MARKS))):
        if _DIGITS.fullmatch(with_point):
            marks[float(sign + re.sub("[,' ]", "", with_point))] = mark
    return marks


def _singular(unit: str) -> str:
    """Return "years" as "year", but leave "s" and "ms"."""
    return unit.removesuffix("s") if len(unit) > 2 else unit


def count_numbers(cells: Iterable[Cell], most: int | None = None) -> int:
    """Count the cells that hold a number, and stop at `most`."""
    numbers = filter(None, map(number_in, cells))
    return len(list(islice(numbers, most)))


def text_of(cell: object) -> str:
    """Return `cell` as a spreadsheet would show it."""
    if isinstance(cell, float):
        return "" if math.isnan(cell) else str(cell).removesuffix(".0")
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def name_in(cell: Cell) -> str:
    """Return `cell` as the name of a column, row or class, without the guard against formulas."""
    text = cell if isinstance(cell, str) else text_of(cell)
    name = text.strip().strip("\ufeff")
    if name.startswith("'") and name[1:].startswith(FORMULA_STARTS):
        return name[1:]
    return name


def words_of(name: str) -> str:
    """Return "CustomerID" or "customer_id" as "customer id"."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", name)
    return " ".join(re.findall(r"[^\W_]+|[#%∑]", folded(spaced)))


def is_word(cell: Cell) -> bool:
    """Tell whether `cell` holds something that is neither a number nor a mark for "missing"."""
    return not number_in(cell) and not _MISSING.fullmatch(name_in(cell).lower())


def is_blank(row: Row) -> bool:
    """Tell whether `row` is empty or only a ruled line."""
    return all(isinstance(cell, str) and _RULED_LINE.fullmatch(cell) for cell in set(row))


def is_comment(row: Row) -> bool:
    return bool(row and _COMMENT.match(str(row[0])))


def is_year(value: float) -> bool:
    return _FIRST_YEAR <= value <= _LAST_YEAR and value.is_integer()


def filled_width(row: Row) -> int:
    """Return the length of `row` without the empty cells at its end."""
    width = len(row)
    while width and not str(row[width - 1]).strip():
        width -= 1
    return width


def padded(row: Row, width: int) -> Row:
    """Return `row` cut or filled with empty cells to `width`."""
    return row[:width] + [""] * (width - len(row))
