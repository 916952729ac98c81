"""Round tick values, with labels that stay short at any magnitude or offset."""

import math
from typing import NamedTuple

from kmeans_anim.story.words import Words

_MAX_LABEL = 9


class Ticks(NamedTuple):
    values: list[float]
    labels: list[str]
    # What the labels leave out, such as "×1e6", for the axis name to carry.
    note: str = ""


def ticks(low: float, high: float, most: float, words: Words, *, whole: bool = False) -> Ticks:
    rough = (high - low) / max(most, 1.5)
    exponent = math.floor(math.log10(max(rough, 1) if whole else rough))
    factor = next(each for each in (1, 2, 5, 10) if each * 10.0**exponent >= rough)
    if factor == 10:
        factor, exponent = 1, exponent + 1
    # Ticks are whole multiples of 10**exponent; integers keep their labels exact.
    spacing = factor * 10.0**exponent
    counts = [factor * i for i in range(math.ceil(low / spacing), math.floor(high / spacing) + 1)]
    values = [count * 10.0**exponent for count in counts]
    labels = _plain(counts, exponent, words)
    if max(map(len, labels), default=0) <= _MAX_LABEL:
        return Ticks(values, labels)

    notes = []
    if min(map(abs, counts)) >= 10_000:
        base = counts[0] // 100 * 100
        counts = [count - base for count in counts]
        notes.append(f"{'+' if base > 0 else '−'}{_exact(abs(base), exponent, words)}")
    labels = _plain(counts, exponent, words)
    if max(map(len, labels)) > _MAX_LABEL:
        labels = _plain(counts, 0, words)
        notes.insert(0, f"×{_exact(1, exponent, words)}")
    return Ticks(values, labels, " ".join(notes))


def _plain(counts: list[int], exponent: int, words: Words) -> list[str]:
    # Years read badly with a thousands separator.
    grouped = max(map(abs, counts), default=0) * 10.0**exponent >= 10_000
    return [words.fixed(n * 10.0**exponent, max(0, -exponent), grouped=grouped) for n in counts]


def _exact(count: int, exponent: int, words: Words) -> str:
    while count % 10 == 0:
        count, exponent = count // 10, exponent + 1
    if count > 1 and -12 < exponent < 9:
        return _plain([count], exponent, words)[0]
    return f"{count}e{exponent}".replace("-", "−")
