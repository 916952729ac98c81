"""`ka.worksheet`: hand exercises for a class."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from numbers import Number
from pathlib import Path
from typing import Any, TypeAlias

from kmeans_anim.api import fit
from kmeans_anim.data.dataset import Dataset, Points, as_dataset
from kmeans_anim.errors import InputError, whole_number
from kmeans_anim.export.files import checked_outputs, drafts
from kmeans_anim.features.worksheet.exercise import (
    MAX_CLUSTERS,
    MAX_GIVEN_COLUMNS,
    MAX_GIVEN_POINTS,
    MAX_SHEETS,
    Exercise,
    Printing,
)
from kmeans_anim.features.worksheet.problems import check_feasible, problems
from kmeans_anim.features.worksheet.roster import Roster, as_roster, spelling
from kmeans_anim.features.worksheet.sheet import Sheet
from kmeans_anim.limits import MAX_ITERATIONS
from kmeans_anim.options import Settings
from kmeans_anim.progress import track
from kmeans_anim.results.run import Run
from kmeans_anim.text import counted, printable

FilePath: TypeAlias = str | os.PathLike[str]

# So many repeats in a row show that the different problems are running out.
_MOST_REPEATS = 20


class Worksheets:
    """A sheet for each student."""

    def __init__(
        self,
        sheets: Sequence[Sheet],
        exercise: Exercise | None,
        printing: Printing,
        roster_file: str | None,
    ) -> None:
        self.sheets = tuple(sheets)
        self._exercise, self._printing = exercise, printing
        self._sources = [roster_file, sheets[0].run.data.source]

    def __len__(self) -> int:
        return len(self.sheets)

    def __iter__(self) -> Iterator[Sheet]:
        return iter(self.sheets)

    def json(self) -> list[dict[str, Any]]:
        """What --json prints. Marking scripts rely on the keys."""
        return [sheet.json() for sheet in self.sheets]

    def save(self, *paths: FilePath, answers: FilePath | None = None) -> list[Path]:
        """Write the questions to each .pdf of `paths`, and the key to `answers`.

        A .json file gets what `json` returns. The paths written are returned.
        """
        questions, keys = self._checked(paths), self._checked([] if answers is None else [answers])
        written = checked_outputs([*questions, *keys], self._sources)
        if not written:
            raise InputError("Name a file to save, such as 'sheets.pdf'.")
        if len(written) < len(questions) + len(keys):
            raise InputError("The questions and --answers need a file each; give them two names.")
        with drafts() as made:
            for path in written:
                if path.suffix.lower() == ".json":
                    made.for_path(path).write_text(json.dumps(self.json()) + "\n", "utf-8")
                    continue
                # matplotlib loads only when something is drawn.
                from kmeans_anim.features.worksheet.printer import Printer

                printer = Printer(self.sheets, self._exercise, self._printing)
                write = printer.write_key if path in keys else printer.write_questions
                write(made.for_path(path))
        return written

    def _checked(self, paths: Sequence[FilePath]) -> list[Path]:
        for path in map(Path, paths):
            if path.suffix.lower() not in (".pdf", ".json"):
                raise InputError(
                    f"A worksheet is a .pdf or .json file; rename '{printable(path)}'."
                )
        return checked_outputs(paths, self._sources)

    def __repr__(self) -> str:
        return f"Worksheets({counted(len(self), 'sheet')})"


def worksheet(
    points: Points | int | None = None,
    k: int | None = None,
    *,
    count: int | None = None,
    students: Roster | FilePath | Iterable[str] | None = None,
    iterations: int | None = None,
    dimensions: int | None = None,
    seed: int | None = None,
    centers: Any = None,
    start_labels: Any = None,
    **printing: Any,
) -> Worksheets:
    """Make `count` numbered sheets, or one for each of `students` (names, or a file of them).

    `points` is how many points to make up for each. Or it is the points themselves, to be
    clustered from `centers` or `start_labels`. Other options: lang, paper, title.
    """
    checked = Printing(**printing)
    if count is not None and students is not None:
        raise InputError("--count and --students both say how many sheets; leave one out.")
    roster = None if students is None else as_roster(students)
    count = whole_number("--count", 1 if count is None else count, 1, MAX_SHEETS)
    names = roster.names if roster else [str(number) for number in range(1, count + 1)]
    shape = _given(iterations=iterations, dimensions=dimensions, seed=seed)
    start = _given(centers=centers, start_labels=start_labels)

    exercise = None
    if points is None or isinstance(points, Number):
        for option in start:
            raise InputError(f"--{option.replace('_', '-')} is for given points; name their FILE.")
        exercise = Exercise(**_given(points=points, k=k), **shape)
        runs = _made_up(names, exercise, numbered=not roster)
    else:
        for option in shape:
            raise InputError(f"--{option} is for made-up points; leave out either it or the FILE.")
        runs = [_from_given(as_dataset(points), k, start)] * len(names)
    sheets = [Sheet(name, run, bool(roster)) for name, run in zip(names, runs, strict=True)]
    return Worksheets(sheets, exercise, checked, roster.source if roster else None)


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _made_up(names: Sequence[str], exercise: Exercise, numbered: bool) -> list[Run]:
    check_feasible(exercise)
    owners: dict[object, str] = {}
    runs: list[Run] = []
    with track("Making problems", len(names)) as advance:
        for name in names:
            for repeats, problem in enumerate(problems(spelling(name), exercise)):
                if problem.essence not in owners:
                    break
                # A number may pass on to its next problem, as the lower numbers are always there.
                # A student may not, or the sheet would depend on who else is in the class.
                if not numbered or repeats == _MOST_REPEATS:
                    fix = "a lower --count" if numbered else "another --seed"
                    raise InputError(
                        f"'{owners[problem.essence]}' and '{name}' would get the same problem; "
                        f"use more --points or {fix}."
                    )
            owners[problem.essence] = name
            runs.append(fit(problem.points, centers=problem.points[problem.starts]))
            advance()
    return runs


def _from_given(data: Dataset, k: int | None, start: dict[str, Any]) -> Run:
    if not start:
        raise InputError(
            'Say where the exercise starts: give --centers, like "2,10;5,8", or --start-labels, '
            "like 1,1,2,2."
        )
    for count, most, noun, fix in (
        (len(data), MAX_GIVEN_POINTS, "point", "use a smaller file"),
        (data.dimensions, MAX_GIVEN_COLUMNS, "column", "name fewer in --columns"),
        (Settings.of(k, **start).k, MAX_CLUSTERS, "cluster", "start from fewer"),
    ):
        if count > most:
            raise InputError(f"A sheet has room for {counted(most, noun)}, not {count:,}; {fix}.")
    return fit(data, k, steps=MAX_ITERATIONS, **start)
