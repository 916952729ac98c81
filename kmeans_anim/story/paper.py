"""Arithmetic on paper: in decimals, each number rounded as it is written down and then used so."""

import math
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import NamedTuple, TypeAlias

from kmeans_anim.arrays import Floats
from kmeans_anim.story.words import Words

Vector: TypeAlias = tuple[Decimal, ...]

# Sums and squares of what is written are exact in this many digits.
EXACT = Context(prec=100, rounding=ROUND_HALF_UP)
_FLOAT_DIGITS = 17


class Place(NamedTuple):
    """A point or a center, as written."""

    values: tuple[str, ...]
    # "(1, 2.5)", or just the number in one dimension.
    text: str

    def __str__(self) -> str:
        return self.text


class Paper:
    """Rounds coordinates and results to so many decimals, and to more where they are small."""

    def __init__(self, words: Words, coordinate_decimals: int, result_decimals: int) -> None:
        self._separator = words("coordinate-separator")
        self._signs = str.maketrans({".": words("decimal"), "-": words.number(-1)[0]})
        self._coordinate_decimals, self._result_decimals = coordinate_decimals, result_decimals
        # Whether any coordinate has lost digits.
        self.rounded = False

    def decimals_for(self, points: Floats) -> list[int]:
        """How many decimals each column is written to."""
        spans = (column.max() - column.min() or abs(column[0]) or 1 for column in points.T)
        zeros = (max(0, -1 - math.floor(math.log10(span))) for span in spans)
        return [self._coordinate_decimals + count for count in zeros]

    def coordinates(self, values: Iterable[Decimal | float], decimals: Sequence[int]) -> Vector:
        exact = tuple(Decimal(str(value)) for value in values)
        written = tuple(map(_rounded, exact, decimals))
        self.rounded |= written != exact
        return written

    def result(self, value: Decimal) -> Decimal:
        """A distance, or a sum of squares."""
        if -1 <= value.adjusted() < 15:
            return _rounded(value, self._result_decimals)
        return _rounded(value, self._result_decimals - value.adjusted())

    def number(self, value: Decimal) -> str:
        """Write `value` in full, without the zeros that nobody would write."""
        value = value.normalize(EXACT)
        text = f"{value:zf}" if -7 < value.adjusted() < 15 else f"{value:e}".replace("+", "")
        return text.translate(self._signs)

    def place(self, vector: Vector) -> Place:
        values = tuple(map(self.number, vector))
        listed = self._separator.join(values)
        return Place(values, f"({listed})" if len(values) > 1 else listed)


def _rounded(value: Decimal, decimals: int) -> Decimal:
    last_digit = max(-decimals, value.adjusted() + 1 - _FLOAT_DIGITS)
    return value.quantize(Decimal(1).scaleb(last_digit), context=EXACT)
