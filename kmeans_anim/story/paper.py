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
# Numbers from 10 to the first power up to 10 to the second are written without an exponent.
_LOWEST_PLAIN_POWER = -6
_HIGHEST_PLAIN_POWER = 14


class WrittenPoint(NamedTuple):
    """A point or a center, as text."""

    values: tuple[str, ...]
    # "(1, 2.5)", or just the number in one dimension.
    text: str

    def __str__(self) -> str:
        return self.text


class Paper:
    """Rounds coordinates and results to so many decimals, and to more where they are small."""

    def __init__(self, words: Words, coordinate_decimals: int, result_decimals: int) -> None:
        self._separator = words("coordinate-separator")
        minus = words.number(-1)[0]
        self._signs = str.maketrans({".": words("decimal"), "-": minus})
        self._coordinate_decimals = coordinate_decimals
        self._result_decimals = result_decimals
        # Whether any coordinate or weight has lost digits.
        self.rounded = False

    def decimals_for(self, points: Floats) -> list[int]:
        """Return how many decimals each column is written to."""
        return [self._coordinate_decimals + _leading_zeros(_span(column)) for column in points.T]

    def coordinates(self, values: Iterable[Decimal | float], decimals: Sequence[int]) -> Vector:
        """Round each of `values` to its `decimals`."""
        exact = tuple(Decimal(str(value)) for value in values)
        written = tuple(map(_rounded, exact, decimals))
        if written != exact:
            self.rounded = True
        return written

    def weights(self, weights: Sequence[float]) -> Vector:
        """Round weights as coordinates are rounded, but none of them to zero."""
        decimals = [self._coordinate_decimals + _leading_zeros(weight) for weight in weights]
        return self.coordinates(weights, decimals)

    def result(self, value: Decimal) -> Decimal:
        """Round a distance or a sum of squares; a tiny or huge one, to significant digits."""
        power = value.adjusted()
        if -1 <= power <= _HIGHEST_PLAIN_POWER:
            return _rounded(value, self._result_decimals)
        return _rounded(value, self._result_decimals - power)

    def number(self, value: Decimal) -> str:
        """Write `value` in full, without the zeros that nobody would write."""
        value = value.normalize(EXACT)
        if _LOWEST_PLAIN_POWER <= value.adjusted() <= _HIGHEST_PLAIN_POWER:
            text = f"{value:zf}"
        else:
            text = f"{value:e}".replace("+", "")
        return text.translate(self._signs)

    def point(self, vector: Vector) -> WrittenPoint:
        values = tuple(map(self.number, vector))
        if len(values) == 1:
            return WrittenPoint(values, values[0])
        return WrittenPoint(values, f"({self._separator.join(values)})")


def _span(column: Floats) -> float:
    """Return the column's range; or, if all its values are equal, their size."""
    return float(column.max() - column.min() or abs(column[0]) or 1)


def _leading_zeros(value: float) -> int:
    """Count the zeros that follow the decimal point: 2 for 0.003."""
    return max(0, -1 - math.floor(math.log10(value)))


def _rounded(value: Decimal, decimals: int) -> Decimal:
    last_digit = max(-decimals, value.adjusted() + 1 - _FLOAT_DIGITS)
    return value.quantize(Decimal(1).scaleb(last_digit), context=EXACT)
