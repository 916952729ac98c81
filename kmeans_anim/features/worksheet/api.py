"""`ka.worksheet`: hand exercises for a class."""

import os
from collections.abc import Iterable, Sequence
from numbers import Number
from typing import Any

from numpy.typing import ArrayLike

from kmeans_anim.data.dataset import Dataset, Points, as_dataset
from kmeans_anim.errors import InputError, whole_number
from kmeans_anim.features.profile.results import ProfiledRun
from kmeans_anim.features.worksheet.exercise import (
    MAX_CLUSTERS,
    MAX_GIVEN_COLUMNS,
    MAX_GIVEN_POINTS,
    MAX_SHEETS,
    Exercise,
    Printing,
)
from kmeans_anim.features.worksheet.problems import problems_for_class
from kmeans_anim.features.worksheet.roster import (
    NameColumns,
    Roster,
    read_roster,
    roster_of_frame,
    roster_of_names,
)
from kmeans_anim.features.worksheet.sheet import Sheet
from kmeans_anim.features.worksheet.worksheets import Worksheets
from kmeans_anim.limits import MAX_ITERATIONS
from kmeans_anim.options import Settings
from kmeans_anim.text import counted


def worksheet(
    points: Points | int | None = None,
    k: int | None = None,
    *,
    count: int | None = None,
    students: str | os.PathLike[str] | Iterable[str] | None = None,
    names: NameColumns | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    header: bool | None = None,
    iterations: int | None = None,
    dimensions: int | None = None,
    seed: int | None = None,
    centers: str | ArrayLike | None = None,
    start_labels: str | Sequence[int | str] | None = None,
    lang: str = Printing.lang,
    paper: str = Printing.paper,
    title: str = Printing.title,
) -> Worksheets:
    """Make k-means exercises to do by hand, a different one for each student.

    Parameters
    ----------
    points : int or points, default 8
        How many points to make up for each sheet. Or the points themselves, which everyone
        then clusters from `centers` or `start_labels`.
    k : int, default 2
        The number of clusters. A given start says it already.
    count : int, default 1
        How many numbered sheets to make, if there are no `students`.
    students : list of names, path or data frame, optional
        The class. A file has a name on each line, or is a table such as a gradebook's export.
    names : str, int or list of them, optional
        The class list's column of names, by heading or position from 1, where its heading
        does not show that. Several columns are joined.
    sheet : str or int, optional
        Which sheet of a workbook holds the class list.
    encoding : str, optional
        The class list's encoding, if it is not UTF-8 or UTF-16.
    header : bool, optional
        Whether the class list has headings, if that is guessed wrongly.
    iterations : int, default 3
        How many a made-up problem takes, counting the last, which changes nothing.
    dimensions : int, default 2
        1 puts the made-up points on a number line.
    seed : int, default 0
        Another seed gives everyone another problem.
    centers : points or str, optional
        Where given points start.
    start_labels : list or str, optional
        Or each given point's first group.
    lang : str, default "en"
        The language of the pages: "en", "ru" or "zh".
    paper : str, default "a4"
        "a4" or "letter".
    title : str, optional
        The heading of each page.

    Returns
    -------
    Worksheets
        Its `save` writes the sheets and the key. Each of its `sheets` has a `name`, a `code`
        and the `run` that solves it.

    Examples
    --------
    >>> homework = ka.worksheet(students=["Ann Lee", "Bo Chen"], seed=3)
    >>> homework.sheets[0].run.labels.tolist()
    [0, 1, 0, 1, 1, 0, 1, 1]
    >>> [path.name for path in homework.save("{name}.pdf", answers="key.csv")]
    ['Ann Lee.pdf', 'Bo Chen.pdf', 'key.csv']
    """
    printing = Printing(lang, paper, title)
    roster = _roster(students, count, names, sheet, encoding, header)
    named = students is not None
    shape = _given(iterations=iterations, dimensions=dimensions, seed=seed)
    start = _given(centers=centers, start_labels=start_labels)

    if points is None or isinstance(points, Number):
        _refuse(start, "is for given points; name their FILE.")
        exercise = Exercise(**_given(points=points, k=k), **shape)
        runs = _made_up_runs(roster, exercise, named)
    else:
        _refuse(shape, "is for made-up points; leave out either it or the FILE.")
        exercise = None
        runs = [_given_run(as_dataset(points), k, start)] * len(roster.students)
    sheets = [Sheet(each, run, named) for each, run in zip(roster.students, runs, strict=True)]
    return Worksheets(sheets, roster, exercise, printing)


def _given(**options: object) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _refuse(options: Iterable[str], reason: str) -> None:
    """Refuse the first of `options`, if there are any."""
    for option in options:
        raise InputError(f"--{option.replace('_', '-')} {reason}")


def _roster(
    students: str | os.PathLike[str] | Iterable[str] | None,
    count: int | None,
    names: NameColumns | None,
    sheet: str | int | None,
    encoding: str | None,
    header: bool | None,
) -> Roster:
    """Return the class. Without `students`, its names are the numbers up to `count`."""
    if count is not None and students is not None:
        raise InputError("--count and --students both say how many sheets; leave one out.")
    if isinstance(students, str | os.PathLike):
        return read_roster(students, names=names, encoding=encoding, sheet=sheet, header=header)
    about_a_file = "is about a FILE; name one, or leave it out."
    _refuse(_given(sheet=sheet, encoding=encoding, header=header), about_a_file)
    if hasattr(students, "columns"):
        return roster_of_frame(students, names)
    _refuse(_given(names=names), about_a_file)
    if students is None:
        count = whole_number("--count", 1 if count is None else count, 1, MAX_SHEETS)
        return roster_of_names(range(1, count + 1))
    if not isinstance(students, Iterable):
        raise InputError("students takes names, or a file of them; for a number, use count.")
    return roster_of_names(students)


def _made_up_runs(roster: Roster, exercise: Exercise, named: bool) -> list[ProfiledRun]:
    names = [student.name for student in roster.students]
    runs = []
    for problem in problems_for_class(names, exercise, named):
        settings = Settings.of(centers=problem.points[problem.starts])
        runs.append(ProfiledRun.fitted(as_dataset(problem.points), settings))
    return runs


def _given_run(data: Dataset, k: int | None, start: dict[str, Any]) -> ProfiledRun:
    if not start:
        raise InputError(
            'Say where the exercise starts: give --centers, like "2,10;5,8", or --start-labels, '
            "like 1,1,2,2. If the file is a class list, put --students before it."
        )
    if hasattr(start.get("centers"), "columns"):
        start["centers"] = data.matching(start["centers"], "--centers")
    settings = Settings.of(k, steps=MAX_ITERATIONS, **start)
    _check_room(len(data), MAX_GIVEN_POINTS, "point", "use a smaller file")
    _check_room(data.dimensions, MAX_GIVEN_COLUMNS, "column", "name fewer in --columns")
    _check_room(settings.k, MAX_CLUSTERS, "cluster", "start from fewer")
    return ProfiledRun.fitted(data, settings)


def _check_room(count: int, most: int, noun: str, fix: str) -> None:
    if count > most:
        raise InputError(f"A sheet has room for {counted(most, noun)}, not {count:,}; {fix}.")
