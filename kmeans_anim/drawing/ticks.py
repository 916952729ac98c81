"""Round ticks, whose labels stay short at any magnitude.

A tick is held as a whole count of some power of ten, which keeps its label exact.
"""

import math
from typing import NamedTuple

from kmeans_anim.story.words import Words

FEWEST_TICKS = 1.5
_LONGEST_LABEL = 9
# Years read badly with a thousands separator, so only numbers from here on get one.
_GROUPED_FROM = 10_000
# Counts this large differ only in their last digits, and the rest is written once.
_OFFSET_FROM = 10_000


class Ticks(NamedTuple):
    values: list[float]
    labels: list[str]
    # What the labels leave out, such as "×1e6", for the axis name to carry.
    note: str = ""


def round_ticks(
    low: float, high: float, most: float, words: Words, *, whole: bool = False
) -> Ticks:
    """About `most` ticks at most, from `low` to `high`; only at `whole` numbers if asked."""
    least_spacing = (high - low) / max(most, FEWEST_TICKS)
    if whole:
        least_spacing = max(least_spacing, 1)
    factor, exponent = _round_spacing(least_spacing)
    spacing = factor * 10.0**exponent
    first = math.ceil(low / spacing)
    last = math.floor(high / spacing)
    counts = [factor * multiple for multiple in range(first, last + 1)]
    values = [count * 10.0**exponent for count in counts]
    labels = _labels(counts, exponent, words)
    if _are_short(labels):
        return Ticks(values, labels)
    labels, note = _short_labels(counts, exponent, words)
    return Ticks(values, labels, note)


def _round_spacing(least: float) -> tuple[int, int]:
    """The next 1, 2 or 5 times a power of ten, as that factor and that exponent."""
    exponent = math.floor(math.log10(least))
    for factor in (1, 2, 5):
        if factor * 10.0**exponent >= least:
            return factor, exponent
    return 1, exponent + 1


def _short_labels(counts: list[int], exponent: int, words: Words) -> tuple[list[str], str]:
    """Take a common offset out of the labels, and then a power of ten. The note says which."""
    offset_note = ""
    if min(abs(count) for count in counts) >= _OFFSET_FROM:
        offset = counts[0] // 100 * 100
        counts = [count - offset for count in counts]
        sign = "+" if offset > 0 else "−"
        offset_note = sign + _exactly(abs(offset), exponent, words)
    labels = _labels(counts, exponent, words)
    if _are_short(labels):
        return labels, offset_note
    scale_note = "×" + _exactly(1, exponent, words)
    return _labels(counts, 0, words), f"{scale_note} {offset_note}".strip()


def _are_short(labels: list[str]) -> bool:
    return all(len(label) <= _LONGEST_LABEL for label in labels)


def _labels(counts: list[int], exponent: int, words: Words) -> list[str]:
    values = [count * 10.0**exponent for count in counts]
    grouped = any(abs(value) >= _GROUPED_FROM for value in values)
    return [words.fixed(value, max(0, -exponent), grouped=grouped) for value in values]


def _exactly(count: int, exponent: int, words: Words) -> str:
    """Write count × 10 ** exponent with all its digits, plainly or else like 25e9."""
    while count % 10 == 0:
        count //= 10
        exponent += 1
    if count > 1 and -12 < exponent < 9:
        return _labels([count], exponent, words)[0]
    return f"{count}e{exponent}".replace("-", "−")
