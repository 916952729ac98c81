"""Rectangles in whole pixels, with y running down from the top."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple, Self


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, boxes: Iterable[Self]) -> Self:
        """The smallest box that holds all of `boxes`."""
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def top_left(self) -> tuple[int, int]:
        return self.left, self.top

    @property
    def bottom_right(self) -> tuple[int, int]:
        return self.right, self.bottom

    @property
    def slices(self) -> tuple[slice, slice]:
        """Its rows and columns, as an index into an array of pixels."""
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def contains(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def moved(self, x: int, y: int) -> Self:
        return type(self)(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def inset(self, left: float, top: float, right: float, bottom: float) -> Self:
        """Shrink by these margins, but never to less than one pixel."""
        new_left = min(self.left + round(left), self.right - 1)
        new_top = min(self.top + round(top), self.bottom - 1)
        new_right = max(new_left + 1, self.right - round(right))
        new_bottom = max(new_top + 1, self.bottom - round(bottom))
        return type(self)(new_left, new_top, new_right, new_bottom)

    def shrunk(self, margin: float) -> Self:
        """Shrink by one margin all round. A negative one makes it grow."""
        return self.inset(margin, margin, margin, margin)

    def cut_top(self, height: float) -> tuple[Self, Self]:
        """A strip of that height from the top, and the rest."""
        y = self.top + round(height)
        return self._replace(bottom=y), self._replace(top=y)

    def cut_bottom(self, height: float) -> tuple[Self, Self]:
        """The rest, and a strip of that height from the bottom."""
        return self.cut_top(self.height - height)

    def cut_left(self, width: float) -> tuple[Self, Self]:
        """A strip of that width from the left, and the rest."""
        x = self.left + round(width)
        return self._replace(right=x), self._replace(left=x)

    def grid(self, columns: int, rows: int) -> list[Self]:
        """Equal cells, in reading order."""
        xs = [self.left + self.width * column // columns for column in range(columns + 1)]
        ys = [self.top + self.height * row // rows for row in range(rows + 1)]
        return [
            type(self)(left, top, right, bottom)
            for top, bottom in pairwise(ys)
            for left, right in pairwise(xs)
        ]
