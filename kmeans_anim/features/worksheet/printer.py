"""Puts a class's sheets and their key into PDF files."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from kmeans_anim.drawing import fonts
from kmeans_anim.errors import Advice
from kmeans_anim.export.vector import write_figures
from kmeans_anim.features.worksheet.exercise import Exercise, Printing
from kmeans_anim.features.worksheet.key import summary_pages, worked_pages
from kmeans_anim.features.worksheet.printed import (
    PrintedPage,
    figures,
    heading_and_body,
    paint_heading,
)
from kmeans_anim.features.worksheet.questions import question_page
from kmeans_anim.features.worksheet.sheet import Sheet
from kmeans_anim.progress import track
from kmeans_anim.story.words import words_in
from kmeans_anim.story.working import point_names, workings
from kmeans_anim.text import printable

_LINE_FOR_A_NAME = "_" * 22


class Booklet(NamedTuple):
    """What one PDF file holds."""

    title: str
    pages: list[PrintedPage]


class Printer:
    """Without an `exercise`, the points were given, and all the sheets have the same problem."""

    def __init__(
        self, sheets: Sequence[Sheet], exercise: Exercise | None, printing: Printing
    ) -> None:
        fonts.require_language(printing.lang)
        self._sheets = sheets
        self._exercise = exercise
        self._paper = printing.paper
        self._largest = exercise.largest if exercise else None
        self._words = words_in(printing.lang, __package__)
        self._title = printing.title or self._words("sheet-title")
        self._key_title = self._words("key-title", title=self._title)
        self._heading, self._body = heading_and_body(printing.paper)
        self._working_of = cache(partial(workings, words=self._words))
        self._sample = self._sample_of_text()
        advice = fonts.advice_for(self._sample)
        if advice:
            warnings.warn(advice, Advice, stacklevel=1)

    def questions(self, sheets: Sequence[Sheet]) -> Booklet:
        return Booklet(self._title, [self._question_page(sheet) for sheet in sheets])

    def key(self) -> Booklet:
        """Lay out the teacher's key to the whole class."""
        return Booklet(self._key_title, list(self._key_pages()))

    def personal_key(self, sheet: Sheet) -> Booklet:
        """Lay out one student's key, which tells nothing of the others' sheets."""
        return Booklet(self._key_title, list(self._worked_pages(sheet, self._owner(sheet))))

    def write(self, booklets: Mapping[Path, Booklet]) -> None:
        page_count = sum(len(booklet.pages) for booklet in booklets.values())
        with track("Writing pages", page_count) as advance:
            for path, (title, pages) in booklets.items():
                write_figures(path, figures(pages, self._paper), title, advance, self._sample)

    def _sample_of_text(self) -> str:
        """Return text in every script that the pages use, by which fonts are chosen."""
        data = self._sheets[0].run.data
        labels = [sheet.student.label for sheet in self._sheets]
        task = self._words("sheet-task", k=2)
        return printable(" ".join([self._title, *data.columns, *point_names(data), *labels, task]))

    def _question_page(self, sheet: Sheet) -> PrintedPage:
        blank = f"{self._words('sheet-name-line')} {_LINE_FOR_A_NAME}"
        if sheet.named:
            owner = self._owner(sheet)
        elif self._exercise:
            owner = f"{blank}   {self._owner(sheet)}"
        else:
            owner = blank
        working = self._working_of(sheet.run)
        page = question_page(sheet.run, working, self._body, self._largest, self._words)
        return self._headed(page, self._title, owner, sheet.code)

    def _key_pages(self) -> Iterator[PrintedPage]:
        if self._exercise is None:
            yield from self._worked_pages(self._sheets[0], owner="")
            return
        worked = [self._working_of(sheet.run) for sheet in self._sheets]
        options = " ".join(f"--{name} {value}" for name, value in asdict(self._exercise).items())
        footnote = self._words("key-options", options=options)
        for page in summary_pages(self._sheets, worked, footnote, self._body, self._words):
            yield self._headed(page, self._key_title, self._words("key-summary"), code="")
        for sheet in self._sheets:
            yield from self._worked_pages(sheet, self._owner(sheet))

    def _worked_pages(self, sheet: Sheet, owner: str) -> Iterator[PrintedPage]:
        working = self._working_of(sheet.run)
        for page in worked_pages(sheet.run, working, self._body, self._largest, self._words):
            yield self._headed(page, self._key_title, owner, sheet.code)

    def _owner(self, sheet: Sheet) -> str:
        if sheet.named:
            return sheet.student.label
        return self._words("sheet-number", name=sheet.name)

    def _headed(self, page: PrintedPage, title: str, owner: str, code: str) -> PrintedPage:
        return [partial(paint_heading, self._heading, title, owner, code), *page]
