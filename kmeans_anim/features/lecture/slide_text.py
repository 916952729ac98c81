"""What a text slide says: a heading over paragraphs, list items and display formulas."""

from dataclasses import dataclass
from typing import NamedTuple

BULLET = "•"


class Span(NamedTuple):
    text: str
    strong: bool = False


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
class SlideText:
    heading: str
    body: tuple[Paragraph | Formula, ...] = ()
    # A title slide, which opens a lecture or a part of one.
    opening: bool = False

    @property
    def lines(self) -> tuple[str, ...]:
        return tuple(block.text for block in self.body)
