"""The arithmetic of summaries: whether a row is a statistic of others, and if that may be luck."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kmeans_anim.arrays import Floats

# Whole numbers up to this may be ratings, among which sums and means often fit by luck.
TOP_RATING = 10
# A fit with less than this chance is not luck.
NO_CHANCE = 2e-5
_FAR_ABOVE = 1.2

# Each gives a value for each column. A spread gives two rows: divided by n, and by n - 1.
_FORMULAS: dict[str, Callable[[Floats], ArrayLike]] = {
    "sum": lambda rows: np.nansum(rows, axis=0),
    "mean": lambda rows: np.nanmean(rows, axis=0),
    "median": lambda rows: np.nanmedian(rows, axis=0),
    "min": lambda rows: np.nanmin(rows, axis=0),
    "max": lambda rows: np.nanmax(rows, axis=0),
    "count": lambda rows: np.isfinite(rows).sum(axis=0),
    "sd": lambda rows: [np.nanstd(rows, axis=0, ddof=ddof) for ddof in (0, 1)],
    "variance": lambda rows: [np.nanvar(rows, axis=0, ddof=ddof) for ddof in (0, 1)],
}


def fits(row: Floats, group: Floats, statistic: str) -> NDArray[np.bool_]:
    """Tell for each number in `row` whether it is that `statistic` of `group`, once rounded."""
    if statistic == "full marks":
        return np.asarray(~(group > row).any(axis=0))
    if statistic not in _FORMULAS:
        return np.zeros(len(row), bool)
    slack = _rounding(row)
    if statistic == "sum":
        # A whole sum must be exact. Another's terms may have been rounded after it was worked out.
        slack = np.where(row % 1 > 0, slack * len(group) ** 0.5, 0)
    slack = slack * (1 + 1e-6) + 1e-12 * abs(row)  # Floats are not exact.
    errors = abs(np.atleast_2d(_FORMULAS[statistic](group)) - row)
    return np.asarray(np.isnan(row) | (errors <= slack).any(axis=0))


def is_sum(row: Floats, others: Floats, may_be_partial: bool) -> bool:
    """A sum exceeds its terms. A partial one, beside a rate or a mean, must be far above them."""
    adds_up = fits(row, others, "sum")
    if may_be_partial and (adds_up & _is_far_above(row, others)).any():
        return True
    is_larger = abs(row) > np.fmax.reduce(abs(others))
    return bool(adds_up.all() and is_larger.any())


def fits_beyond_luck(row: Floats, points: Floats) -> bool:
    """Tell whether a row that fits its label does so by more than luck."""
    alone_has_decimals = (row % 1 > 0).any() and not (points % 1 > 0).any()
    if alone_has_decimals or _is_far_above(row, points).any():
        return True
    return chance_of(row, points) < NO_CHANCE


def chance_of(row: Floats, points: Floats) -> float:
    """Return the chance that a point within the range of the others has just these digits."""
    extent = np.fmax.reduce(points) - np.fmin.reduce(points)
    return float(np.nanprod(np.minimum(2 * _rounding(row) / extent, 1)))


def _is_far_above(row: Floats, points: Floats) -> NDArray[np.bool_]:
    return np.asarray(row > np.maximum(_FAR_ABOVE * np.fmax.reduce(points), TOP_RATING))


def _rounding(row: Floats) -> Floats:
    """Return half of the last decimal place of each value."""
    decimals = (np.format_float_positional(value).partition(".")[2] for value in row)
    return np.array([0.5 * 10.0 ** -len(digits) for digits in decimals])
