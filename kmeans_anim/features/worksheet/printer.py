"""Puts a class's sheets and their key into PDF files."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

from kmeans_anim.drawing import fonts
from kmeans_anim.errors import Advice
from kmeans_anim.export.vector import write_figures
from kmeans_anim.features.worksheet.exercise import Exercise, Printing
from kmeans_anim.features.worksheet.key import summary_pages, working_pages
from kmeans_anim.features.worksheet.printed import Page, figures, heading_and_body, paint_heading
from kmeans_anim.features.worksheet.questions import question_page
from kmeans_anim.features.worksheet.sheet import Sheet
from kmeans_anim.progress import track
from kmeans_anim.story.words import words_in
from kmeans_anim.story.working import point_names, workings
from kmeans_anim.text import printable


class Printer:
    """Without an `exercise`, the points were given, and all the sheets have the same problem."""

    def __init__(
        self, sheets: Sequence[Sheet], exercise: Exercise | None, printing: Printing
    ) -> None:
        self._sheets, self._exercise, self._paper = sheets, exercise, printing.paper
        self._largest = exercise.largest if exercise else None
        self._words = words_in(printing.lang)
        self._title = printing.title or self._words("sheet-title")
        self._heading, self._body = heading_and_body(printing.paper)
        fonts.require_language(printing.lang)
        data = sheets[0].run.data
        texts = [self._title, *data.columns, *point_names(data), *(each.name for each in sheets)]
        self._text = printable(" ".join([*texts, self._words("sheet-task", k=2)]))
        if advice := fonts.advice_for(self._text):
            warnings.warn(advice, Advice, stacklevel=1)

    def write_questions(self, path: Path) -> None:
        self._write(path, self._title, self._questions(), len(self._sheets))

    def write_key(self, path: Path) -> None:
        title = self._words("key-title", title=self._title)
        self._write(path, title, self._key(title), None)

    def _write(self, path: Path, title: str, pages: Iterable[Page], count: int | None) -> None:
        with track("Writing pages", count) as advance:
            write_figures(path, figures(pages, self._paper), title, advance, self._text)

    def _questions(self) -> Iterator[Page]:
        blank = f"{self._words('sheet-name-line')} {'_' * 24}"
        for sheet in self._sheets:
            owner = self._owner(sheet)
            if not sheet.named:
                owner = f"{blank}   {owner}" if self._exercise else blank
            page = question_page(sheet.run, self._body, self._largest, self._words)
            yield self._headed(page, self._title, owner)

    def _key(self, title: str) -> Iterator[Page]:
        sheets = self._sheets if self._exercise else self._sheets[:1]
        worked = [workings(sheet.run, self._words) for sheet in sheets]
        if self._exercise:
            names = [sheet.name for sheet in sheets]
            options = " ".join(
                f"--{name} {value}" for name, value in asdict(self._exercise).items()
            )
            made = self._words("key-options", options=options)
            for page in summary_pages(names, worked, made, self._body, self._words):
                yield self._headed(page, title, self._words("key-summary"))
        for sheet, working in zip(sheets, worked, strict=True):
            for page in working_pages(sheet.run, working, self._body, self._largest, self._words):
                yield self._headed(page, title, self._owner(sheet) if self._exercise else "")

    def _owner(self, sheet: Sheet) -> str:
        return sheet.name if sheet.named else self._words("sheet-number", name=sheet.name)

    def _headed(self, page: Page, title: str, owner: str) -> Page:
        return [partial(paint_heading, self._heading, title, owner), *page]
