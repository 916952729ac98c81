"""What a text slide says: a heading over paragraphs, display formulas and code."""

from dataclasses import dataclass
from typing import TypeAlias

from kmeans_anim.drawing.line_breaks import Span

BULLET = "•"


@dataclass(frozen=True)
class Paragraph:
    spans: tuple[Span, ...]
    # How many lists it is in.
    depth: int = 0
    # BULLET, a number such as "2.", or nothing.
    marker: str = ""

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


@dataclass(frozen=True)
class Formula:
    # In TeX's notation, without the dollars.
    text: str


@dataclass(frozen=True)
class Code:
    """Lines that are shown in monospace, just as they were typed."""

    lines: tuple[str, ...]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


SlideBlock: TypeAlias = Paragraph | Formula | Code


@dataclass(frozen=True)
class SlideText:
    heading: str
    body: tuple[SlideBlock, ...] = ()
    # A title slide, which opens a lecture or a part of one.
    opening: bool = False

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(block.text for block in self.body)
