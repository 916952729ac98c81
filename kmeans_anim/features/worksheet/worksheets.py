"""A class's sheets, and the files that they are saved in."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kmeans_anim.errors import InputError
from kmeans_anim.export.files import checked_outputs, drafts
from kmeans_anim.features.worksheet.answers_csv import write_answers
from kmeans_anim.features.worksheet.exercise import Exercise, Printing
from kmeans_anim.features.worksheet.file_names import (
    as_compared,
    check_name_field,
    file_names,
    folders_for,
    is_per_student,
    with_name,
)
from kmeans_anim.features.worksheet.roster import Roster
from kmeans_anim.features.worksheet.sheet import Sheet
from kmeans_anim.options import as_list
from kmeans_anim.text import counted, printable


class _SheetFile(NamedTuple):
    """A file to write."""

    path: Path
    sheets: Sequence[Sheet]
    is_key: bool
    # Whether it goes to one student, and not to the teacher.
    is_personal: bool


class Worksheets:
    """A sheet for each student. Without an `exercise`, the points were given."""

    def __init__(
        self, sheets: Sequence[Sheet], roster: Roster, exercise: Exercise | None, printing: Printing
    ) -> None:
        self.sheets = tuple(sheets)
        self._roster = roster
        self._exercise = exercise
        self._printing = printing

    def __len__(self) -> int:
        return len(self.sheets)

    def __iter__(self) -> Iterator[Sheet]:
        return iter(self.sheets)

    def __repr__(self) -> str:
        return f"Worksheets({counted(len(self), 'sheet')})"

    def json(self) -> list[dict[str, Any]]:
        """Return what --json prints. Marking scripts rely on the keys."""
        return [sheet.json() for sheet in self.sheets]

    def save(
        self,
        *paths: str | os.PathLike[str],
        answers: str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | None = None,
    ) -> list[Path]:
        """Write the sheets and their key: all the files, or none of them.

        A path with ``{name}`` in it makes a file for each student, and any folder that it needs.

        Parameters
        ----------
        *paths : path
            A .pdf file gets the questions, and a .json file what `json` returns.
        answers : path or list of paths, optional
            A .pdf file gets the key, and a .csv file the final answers beside the class list.

        Returns
        -------
        list of Path
            The files that were written.
        """
        files = [
            *self._files(paths, is_key=False),
            *self._files(as_list(answers), is_key=True),
        ]
        if not files:
            raise InputError("Name a file to save, such as 'sheets.pdf'.")
        written = [file.path for file in files]
        _check_distinct(written)
        sources = [self._roster.source, self.sheets[0].run.data.source]
        with folders_for([file.path for file in files if file.is_personal]):
            checked_outputs(written, sources)
            with drafts() as made:
                self._write([(file, made.for_path(file.path)) for file in files])
        return written

    def _files(self, paths: Sequence[str | os.PathLike[str]], is_key: bool) -> Iterator[_SheetFile]:
        names = file_names(sheet.student.label for sheet in self.sheets)
        for path in dict.fromkeys(map(Path, paths)):
            _check_suffix(path, is_key)
            check_name_field(path)
            if not is_per_student(path):
                yield _SheetFile(path, self.sheets, is_key, is_personal=False)
                continue
            for name, sheet in zip(names, self.sheets, strict=True):
                yield _SheetFile(with_name(path, name), [sheet], is_key, is_personal=True)

    def _write(self, files_and_drafts: Sequence[tuple[_SheetFile, Path]]) -> None:
        pdfs = [(file, draft) for file, draft in files_and_drafts if _suffix(file.path) == ".pdf"]
        if pdfs:
            self._print(pdfs)
        sent_out = [file for file, _ in pdfs if file.is_personal and not file.is_key]
        for file, draft in files_and_drafts:
            if _suffix(file.path) == ".json":
                text = json.dumps([sheet.json() for sheet in file.sheets])
                draft.write_text(text + "\n", "utf-8")
            elif _suffix(file.path) == ".csv":
                # With several {name} patterns, a row names the file of the first.
                listed = [] if file.is_personal else [each.path for each in sent_out]
                write_answers(draft, file.sheets, self._roster, listed)

    def _print(self, files_and_drafts: Sequence[tuple[_SheetFile, Path]]) -> None:
        # matplotlib loads only when something is drawn.
        from kmeans_anim.features.worksheet.printer import Printer

        printer = Printer(self.sheets, self._exercise, self._printing)
        booklets = {}
        for file, draft in files_and_drafts:
            if not file.is_key:
                booklets[draft] = printer.questions(file.sheets)
            elif file.is_personal:
                booklets[draft] = printer.personal_key(file.sheets[0])
            else:
                booklets[draft] = printer.key()
        printer.write(booklets)


def _suffix(path: Path) -> str:
    return path.suffix.lower()


def _check_suffix(path: Path, is_key: bool) -> None:
    name = printable(path)
    if not path.suffix:
        each = printable((path / "{name}.pdf").as_posix())
        raise InputError(f'End the name in .pdf, or write "{each}" for a file for each student.')
    if is_key and _suffix(path) not in (".pdf", ".csv", ".json"):
        raise InputError(f"--answers is a .pdf, .csv or .json file; rename '{name}'.")
    if not is_key and _suffix(path) == ".csv":
        raise InputError(f"A .csv file holds the answers; write --answers {name}.")
    if not is_key and _suffix(path) not in (".pdf", ".json"):
        raise InputError(f"A worksheet is a .pdf or .json file; rename '{name}'.")


def _check_distinct(paths: Sequence[Path]) -> None:
    """A key must never take the place of a sheet, on any system."""
    seen = set()
    for path in paths:
        name = as_compared(os.path.realpath(path))
        if name in seen:
            raise InputError(
                "The questions and --answers need a file each, but two would be "
                f"'{printable(path)}'; give them different names."
            )
        seen.add(name)
