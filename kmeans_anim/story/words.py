"""The words and numbers in a picture, in the chosen language.

The core's phrases are in `story/languages/LANGUAGE/*.toml`. A feature keeps its own beside its
code, in `words/LANGUAGE.toml`.
"""

import math
import tomllib
from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib.resources import files
from typing import Any

DOT = " · "
_USUAL_DIGITS = 4
_MOST_DIGITS = 8
# A share this close to nothing or to all is only the arithmetic's rounding.
_ROUNDING_ERROR = 1e-11


class Words:
    """Call it with a phrase's key and its values. The value `n` picks the plural form."""

    def __init__(self, language: str, minus: str = "−", package: str | None = None) -> None:
        self.language = language
        self.phrases = _core_phrases(language)
        if package:
            self.phrases = self.phrases | _package_phrases(language, package)
        self._minus = minus
        self._signs = str.maketrans(
            {",": self.phrases["thousands"], ".": self.phrases["decimal"], "-": minus}
        )

    def including(self, package: str) -> "Words":
        """These words and the package's own, which win where both have a key."""
        return _shared_words(self.language, self._minus, package)

    def __call__(self, key: str, **values: str | float) -> str:
        phrase = self.phrases[key]
        if isinstance(phrase, dict):
            phrase = phrase[_plural_form(self.language, int(values["n"]))]
        texts = {name: self._text(value) for name, value in values.items()}
        return str(phrase).format(**texts)

    def number(self, value: float, digits: int = _USUAL_DIGITS) -> str:
        """Write `value` to `digits` significant digits, or more if it has more whole ones."""
        if isinstance(value, int) or value == 0:
            return self.fixed(value, 0)
        if -5 < _magnitude(value) < 9:
            return self.fixed(value, _decimals_for(value, digits))
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        return f"{mantissa}e{int(exponent)}".translate(self._signs)

    def fixed(self, value: float, decimals: int, *, grouped: bool = True) -> str:
        """Write `value` to so many decimals, with its thousands `grouped`."""
        separator = "," if grouped else ""
        return f"{value:z{separator}.{decimals}f}".translate(self._signs)

    def percent(self, share: float, decimals: int = 0) -> str:
        """Write 0.25 as "25%". Nearly nothing is "<1%" and nearly all ">99%", never 0 or 100."""
        least = 10.0**-decimals
        if share > _ROUNDING_ERROR and 100 * share < least:
            return f"<{self.fixed(least, decimals)}%"
        if share < 1 - _ROUNDING_ERROR and 100 * share > 100 - least:
            return f">{self.fixed(100 - least, decimals)}%"
        return f"{self.fixed(100 * share, decimals)}%"

    def coordinate(self, value: float, span: float) -> str:
        """Write `value` finely enough to place it on an axis that covers `span`."""
        if math.isnan(value):
            return "NaN"
        decimals = _decimals_for(span or value or 1, _USUAL_DIGITS)
        if decimals > 9 or abs(value) >= 1e16:
            return self.number(value)
        return self.fixed(value, decimals, grouped=False)

    def one_precision(self, values: Sequence[float]) -> Callable[[float], str]:
        """A way to write numbers alike, with just the digits that tell these `values` apart."""

        def distinct_texts(digits: int) -> int:
            return len({self.number(value, digits) for value in values})

        digits = max(range(_USUAL_DIGITS, _MOST_DIGITS + 1), key=distinct_texts)
        smallest = min((value for value in values if value), default=1)
        largest = max(*values, 1)
        decimals = _decimals_for(smallest, digits)
        too_long = largest >= 1e9 or _magnitude(largest) + decimals >= 11
        if too_long:
            return partial(self.number, digits=digits)
        while decimals and _all_end_in_zero(values, decimals):
            decimals -= 1
        return partial(self.fixed, decimals=decimals)

    def _text(self, value: str | float) -> str:
        return value if isinstance(value, str) else self.number(value)


def words_in(language: str, package: str | None = None) -> Words:
    """The core's words, and those of `package` if one is named: pass it `__package__`."""
    return _shared_words(language, "−", package)


def dotted(*parts: str) -> str:
    """Join the parts that are not empty, as in "k-means · k = 5"."""
    return DOT.join(part for part in parts if part)


@cache
def _shared_words(language: str, minus: str, package: str | None) -> Words:
    """The same object each time, so that it can be part of a cache's key."""
    return Words(language, minus, package)


@cache
def _core_phrases(language: str) -> dict[str, Any]:
    folder = files("kmeans_anim.story") / "languages" / language
    topics = [file for file in folder.iterdir() if file.name.endswith(".toml")]
    # Read as one text, so that a key used twice is an error.
    return tomllib.loads("\n".join(topic.read_text(encoding="utf-8") for topic in topics))


@cache
def _package_phrases(language: str, package: str) -> dict[str, Any]:
    file = files(package) / "words" / f"{language}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8"))


def _plural_form(language: str, count: int) -> str:
    if language == "ru":
        return _russian_plural_form(count)
    return "one" if count == 1 else "other"


def _russian_plural_form(count: int) -> str:
    if 11 <= count % 100 <= 14:
        return "many"
    if count % 10 == 1:
        return "one"
    if count % 10 in (2, 3, 4):
        return "few"
    return "many"


def _magnitude(value: float) -> int:
    """The power of ten of the first digit: 2 for 345, and -1 for 0.5."""
    return math.floor(math.log10(abs(value)))


def _decimals_for(value: float, digits: int) -> int:
    """How many decimals give `value` so many significant digits."""
    return max(0, digits - 1 - _magnitude(value))


def _all_end_in_zero(values: Sequence[float], decimals: int) -> bool:
    return all(round(value, decimals) == round(value, decimals - 1) for value in values)
