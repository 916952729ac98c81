"""Axes: how many ticks they have room for, the margins that they need, and their painting."""

from typing import NamedTuple, TypeAlias

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import fit_line, width_of
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.drawing.ticks import FEWEST_TICKS, Ticks, round_ticks
from kmeans_anim.story.words import Words

_Stroke: TypeAlias = list[tuple[float, float]]

_MOST_X_TICKS = 12
_MOST_Y_TICKS = 10
# In font sizes.
_TICK_LENGTH = 0.3
_LABEL_GAP = 0.8


class Axis(NamedTuple):
    low: float
    high: float
    ticks: Ticks
    name: str

    def share(self, value: float) -> float:
        """How far along the axis `value` is, from 0 to 1."""
        return (value - self.low) / (self.high - self.low)


# A number line has only the axis along its foot.
NO_AXIS = Axis(0, 1, Ticks([], []), "")


def x_axis(
    low: float, high: float, width: float, size: float, name: str, words: Words, whole: bool = False
) -> Axis:
    """An axis with as many ticks as its labels leave room for; only at `whole` numbers if asked."""
    least_spacing = size * (2 if whole else 3.5)
    most = min(width / least_spacing, _MOST_X_TICKS)
    while True:
        ticks = round_ticks(low, high, most, words, whole=whole)
        needed = len(ticks.values) * (_widest_label(ticks, size) + size * _LABEL_GAP)
        if needed <= width or most < FEWEST_TICKS:
            return Axis(low, high, ticks, _with_note(name, ticks))
        most *= 0.7


def y_axis(low: float, high: float, height: float, size: float, name: str, words: Words) -> Axis:
    as_many_as_fit = height / (size * 1.35)
    uncrowded = 4 + height / (size * 6)
    ticks = round_ticks(low, high, min(as_many_as_fit, uncrowded, _MOST_Y_TICKS), words)
    return Axis(low, high, ticks, _with_note(name, ticks))


def left_margin(axis: Axis, size: float) -> float:
    return _widest_label(axis.ticks, size) + size * (2.2 if axis.name else 0.65)


def bottom_margin(named: bool, size: float) -> float:
    return size * (3.1 if named else 1.7)


def paint_axes(
    pen: Pen, cell: Box, box: Box, x: Axis, y: Axis, size: float, theme: Theme, unit: float
) -> None:
    """Draw along the left and bottom of `box`, keeping every label inside `cell`."""
    left = box.left - 1
    strokes: list[_Stroke] = []
    if y is not NO_AXIS:
        strokes.append([(left, box.top), (left, box.bottom)])
    strokes.append([(left, box.bottom), (box.right - 1, box.bottom)])

    for value, label in zip(x.ticks.values, x.ticks.labels, strict=True):
        across = box.left + x.share(value) * box.width
        half = width_of(label, size) / 2
        if cell.left <= across - half and across + half <= cell.right - 1:
            strokes.append([(across, box.bottom), (across, box.bottom + size * _TICK_LENGTH)])
            pen.text(across, box.bottom + size * 1.05, label, size, theme.muted, "center")
    for value, label in zip(y.ticks.values, y.ticks.labels, strict=True):
        down = box.bottom - y.share(value) * box.height
        if down - size / 2 >= cell.top:
            strokes.append([(left - size * _TICK_LENGTH, down), (left, down)])
            pen.text(left - size * 0.5, down, label, size, theme.muted, "right")
    pen.lines(strokes, theme.rule, unit, crisp=True)
    _paint_names(pen, cell, box, x, y, size, theme)


def _paint_names(
    pen: Pen, cell: Box, box: Box, x: Axis, y: Axis, size: float, theme: Theme
) -> None:
    """A name is centered on its axis, and may reach past its ends as far as the cell allows."""
    middle_x, middle_y = box.middle
    to_nearer_side = min(cell.right - middle_x, middle_x - cell.left)
    name, name_size = fit_line(x.name, size, max(box.width, 1.9 * to_nearer_side))
    pen.text(middle_x, box.bottom + size * 2.35, name, name_size, theme.muted, "center")

    to_nearer_end = min(middle_y - cell.top, box.height / 2 + size)
    name, name_size = fit_line(y.name, size, max(box.height, 1.9 * to_nearer_end))
    across = box.left - left_margin(y, size) + size * 0.6
    pen.text(across, middle_y, name, name_size, theme.muted, "center", upwards=True)


def _widest_label(ticks: Ticks, size: float) -> float:
    return max((width_of(label, size) for label in ticks.labels), default=0)


def _with_note(name: str, ticks: Ticks) -> str:
    if name and ticks.note:
        return f"{name} ({ticks.note})"
    return name or ticks.note
