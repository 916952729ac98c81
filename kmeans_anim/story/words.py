"""The words in the picture, from a folder of catalogues for each language."""

import math
import tomllib
from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib.resources import files
from typing import Any


class Words:
    """Call it with a key and that phrase's values. The value `n` picks the plural form."""

    def __init__(self, language: str, minus: str = "−") -> None:
        self.language = language
        self.phrases = _catalogue(language)
        self._separators = str.maketrans(
            {",": self.phrases["thousands"], ".": self.phrases["decimal"], "-": minus}
        )

    def __call__(self, key: str, **values: str | float) -> str:
        phrase = self.phrases[key]
        if isinstance(phrase, dict):
            phrase = phrase[self._plural_form(int(values["n"]))]
        texts = {name: v if isinstance(v, str) else self.number(v) for name, v in values.items()}
        return str(phrase).format(**texts)

    def number(self, value: float, digits: int = 4) -> str:
        """Write `value` to `digits` significant digits, or more if it has more whole ones."""
        if isinstance(value, int) or value == 0:
            return self.fixed(value, 0)
        magnitude = math.floor(math.log10(abs(value)))
        if -5 < magnitude < 9:
            return self.fixed(value, max(0, digits - 1 - magnitude))
        mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
        return f"{mantissa}e{int(exponent)}".translate(self._separators)

    def fixed(self, value: float, decimals: int, *, grouped: bool = True) -> str:
        return f"{value:z{',' if grouped else ''}.{decimals}f}".translate(self._separators)

    def coordinate(self, value: float, span: float) -> str:
        """Write `value` finely enough to place it on an axis that covers `span`."""
        if math.isnan(value):
            return "NaN"
        decimals = 3 - math.floor(math.log10(span or abs(value) or 1))
        if decimals > 9 or abs(value) >= 1e16:
            return self.number(value)
        return self.fixed(value, max(0, decimals), grouped=False)

    def one_precision(self, values: Sequence[float]) -> Callable[[float], str]:
        """A way to write numbers alike, with the digits (4 to 8) that tell these `values` apart."""
        distinct = [len({self.number(value, digits) for value in values}) for digits in range(4, 9)]
        digits = 4 + distinct.index(max(distinct))
        least = min(filter(None, values), default=1)
        decimals = max(0, digits - 1 - math.floor(math.log10(least)))
        if max(*values, 1) * 10.0 ** min(decimals, 99) >= 1e11 or max(values) >= 1e9:
            return partial(self.number, digits=digits)
        while decimals and all(round(v, decimals) == round(v, decimals - 1) for v in values):
            decimals -= 1
        return partial(self.fixed, decimals=decimals)

    def _plural_form(self, n: int) -> str:
        if self.language != "ru":
            return "one" if n == 1 else "other"
        if 11 <= n % 100 <= 14:
            return "many"
        return {1: "one", 2: "few", 3: "few", 4: "few"}.get(n % 10, "many")


@cache
def _catalogue(language: str) -> dict[str, Any]:
    topics = (files("kmeans_anim.story") / "languages" / language).iterdir()
    texts = (each.read_text(encoding="utf-8") for each in topics if each.name.endswith(".toml"))
    return tomllib.loads("\n".join(texts))


@cache
def words_in(language: str) -> Words:
    return Words(language)
