"""Axes: round ticks whose labels stay short at any magnitude, and the names beside them."""

import math
from typing import NamedTuple

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import fit_line, width_of
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.theme import Theme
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


class Axis(NamedTuple):
    low: float
    high: float
    ticks: Ticks
    name: str

    def share(self, value: float) -> float:
        return (value - self.low) / (self.high - self.low)


# A number line has only the axis along its foot.
NO_AXIS = Axis(0, 1, Ticks([], []), "")


def x_axis(
    low: float, high: float, width: float, size: float, name: str, words: Words, whole: bool = False
) -> Axis:
    """An axis with as many ticks as its labels leave room for."""
    most = min(width / (size * (2 if whole else 3.5)), 12)
    while True:
        found = ticks(low, high, most, words, whole=whole)
        widest = max((width_of(label, size) for label in found.labels), default=0)
        if most < 1.5 or len(found.values) * (widest + size * 0.8) <= width:
            return Axis(low, high, found, _named(name, found))
        most *= 0.7


def y_axis(low: float, high: float, height: float, size: float, name: str, words: Words) -> Axis:
    found = ticks(low, high, min(height / (size * 1.35), 4 + height / (size * 6), 10), words)
    return Axis(low, high, found, _named(name, found))


def _named(name: str, found: Ticks) -> str:
    return f"{name} ({found.note})" if name and found.note else name or found.note


def left_margin(axis: Axis, size: float) -> float:
    widest = max((width_of(label, size) for label in axis.ticks.labels), default=0)
    return widest + size * (2.2 if axis.name else 0.65)


def bottom_margin(named: bool, size: float) -> float:
    return size * (3.1 if named else 1.7)


def paint_axes(
    pen: Pen, cell: Box, box: Box, x: Axis, y: Axis, size: float, theme: Theme, unit: float
) -> None:
    """Draw along the left and bottom of `box`, keeping every label inside `cell`."""
    left, bottom, tick = box.left - 1, box.bottom, size * 0.3
    upright = [] if y is NO_AXIS else [[(left, box.top), (left, bottom)]]
    strokes = [*upright, [(left, bottom), (box.right - 1, bottom)]]
    ticked = []
    for value, label in zip(x.ticks.values, x.ticks.labels, strict=True):
        place, half = box.left + x.share(value) * box.width, width_of(label, size) / 2
        if cell.left <= place - half and place + half <= cell.right - 1:
            ticked.append([(place, bottom), (place, bottom + tick)])
            pen.text(place, bottom + size * 1.05, label, size, theme.muted, "center")
    for value, label in zip(y.ticks.values, y.ticks.labels, strict=True):
        place = box.bottom - y.share(value) * box.height
        if place - size / 2 >= cell.top:
            ticked.append([(left - tick, place), (left, place)])
            pen.text(left - size * 0.5, place, label, size, theme.muted, "right")
    pen.lines(strokes + ticked, theme.rule, unit, crisp=True)

    middle_x, middle_y = box.middle
    # A name may reach past a trimmed box, as far as the cell allows.
    name, name_size = fit_line(
        x.name, size, max(box.width, 1.9 * min(cell.right - middle_x, middle_x - cell.left))
    )
    pen.text(middle_x, bottom + size * 2.35, name, name_size, theme.muted, "center")
    name, name_size = fit_line(
        y.name, size, max(box.height, 1.9 * min(middle_y - cell.top, box.height / 2 + size))
    )
    place = box.left - left_margin(y, size) + size * 0.6
    pen.text(place, middle_y, name, name_size, theme.muted, "center", upwards=True)
