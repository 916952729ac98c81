"""The numbers and headings of a PDF's slides, as its author knows them."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from kmeans_anim.features.lecture.pdf.file import PdfFile
from kmeans_anim.features.lecture.pdf.page import heading_of
from kmeans_anim.features.lecture.staging import LazyList
from kmeans_anim.story.contents import Contents, Position, no_such_slide
from kmeans_anim.text import printable

# The bookmark that a slide program makes for every slide, such as "Slide 3" or "Folie 3: Title".
_NUMBERED_BOOKMARK = re.compile(r"^\w+ \d+(: |$)")
_NUMBER = re.compile("[0-9]{1,6}")


@dataclass(frozen=True, eq=False)
class PdfContents(Contents):
    """Contents in which a slide may be several acts, as one with pauses is in Beamer."""

    # One for each act. They never go down.
    numbers: Sequence[int]

    def slide_at(self, position: Position) -> int:
        return self.numbers[position.act]

    def position_of(self, slide: int) -> Position:
        if not 1 <= slide <= self.numbers[-1]:
            raise no_such_slide(slide, self.numbers[-1])
        return Position(bisect_left(self.numbers, slide))


def contents_of(file: PdfFile, numbers: Sequence[int], pages: Sequence[int]) -> PdfContents:
    """The contents of a movie that has an act for each of `pages`. `numbers` has every page's."""
    outline = cache(file.outline)

    def heading(act: int) -> str:
        page = pages[act]
        # A slide's overlays share its bookmark.
        first_page = bisect_left(numbers, numbers[page])
        return _joined(outline().get(first_page, ""), heading_of(file.lines(page)))

    return PdfContents(LazyList(len(pages), heading), [numbers[page] for page in pages])


def slide_numbers(labels: Sequence[str]) -> list[int]:
    """Each page's number: its own label, or the next number where that is none or goes back."""
    numbers = []
    number = 0
    for previous, label in pairwise(["", *labels]):
        if _NUMBER.fullmatch(label) and int(label) >= number:
            # Beamer calls an unnumbered title 0.
            number = max(int(label), 1)
        elif not label or label != previous:
            number += 1
        numbers.append(number)
    return numbers


def _joined(bookmark: str, heading: str) -> str:
    """A page's entry in the contents. A bookmark may name the page, or the part that it begins."""
    bookmark = printable(bookmark).strip()
    title = _NUMBERED_BOOKMARK.sub("", bookmark)
    if not heading:
        return title or bookmark
    if title.casefold() in heading.casefold():
        return heading
    if heading.casefold() in title.casefold():
        return title
    return f"{bookmark} · {heading}"
