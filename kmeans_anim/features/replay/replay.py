"""Someone's own k-means, checked and put on screen."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from kmeans_anim.arrays import Floats, Ints
from kmeans_anim.clustering.kmeans import sse
from kmeans_anim.clustering.scaled_data import ScaledData
from kmeans_anim.clustering.step import Step, sse_of
from kmeans_anim.data.dataset import Dataset, Points, as_dataset
from kmeans_anim.errors import InputError
from kmeans_anim.features.profile.results import ProfiledRun
from kmeans_anim.features.replay.commentary import Commentary
from kmeans_anim.features.replay.history import History, read_history
from kmeans_anim.features.replay.marking import Marking
from kmeans_anim.features.replay.mistake import Mistake
from kmeans_anim.features.replay.readings import mark_best_reading
from kmeans_anim.features.replay.refusals import labels_among_points
from kmeans_anim.features.replay.renumbering import are_same_groups
from kmeans_anim.limits import MAX_MAGNITUDE
from kmeans_anim.options import Look, Settings
from kmeans_anim.results.report import ENGLISH, Block, Line
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.timeline import Timeline
from kmeans_anim.story.words import words_in

_ENGLISH = ENGLISH.including(__package__)


@dataclass(frozen=True, eq=False, repr=False)
class Replay(ProfiledRun):
    """A `Run` whose steps are those of someone's own code, right or wrong."""

    first_mistake: Mistake | None = None
    # If not, the history had only labels, and the centers are their means.
    has_centers: bool = True

    editable = False
    repeatable = False

    def rerun(self, data: Dataset, panel_settings: Sequence[Settings]) -> Any:
        return ProfiledRun.fitted(data, replace(panel_settings[0], max_iter=Settings.max_iter))

    def check(self, look: Look) -> None:
        if look.explain:
            raise InputError(
                "explain works out k-means' own steps; use it on "
                "ka.fit(points, centers=history[0]) to see what they should have been."
            )
        super().check(look)

    def timeline(self, look: Look, bounds: Bounds | None = None) -> Timeline:
        drawable = replace(self, steps=_with_centers_to_draw(self.steps, self.points))
        timeline = ProfiledRun.of(drawable).timeline(look, bounds)
        words = words_in(look.lang, __package__)
        return Commentary(self, self.first_mistake, self.has_centers, words).retold(timeline)

    def report(self, look: Look) -> Iterator[Block]:
        mistake = self.first_mistake
        if mistake:
            yield Line(mistake.message, f"First mistake, in iteration {mistake.iteration}:")
        else:
            yield Line(lead=_ENGLISH("replay-right"))
        yield from super().report(look)

    def ending_line(self) -> Line:
        line = super().ending_line()
        # Why other code stopped is not known.
        return line if self.stop == "converged" else Line(lead=line.lead)

    def json(self, look: Look) -> dict[str, Any]:
        values = super().json(look)
        values["centers"] = [None if np.isnan(row).any() else row.tolist() for row in self.centers]
        values["first_mistake"] = None
        if self.first_mistake:
            fields = ("iteration", "index", "step", "cause", "message")
            values["first_mistake"] = {name: getattr(self.first_mistake, name) for name in fields}
        return values

    def __repr__(self) -> str:
        return f"{super().__repr__().removesuffix(')')}, first_mistake={self.first_mistake})"


def replay(points: Points, history: Iterable[object]) -> Replay:
    """Check the steps that your own k-means took, and make a run of them to animate.

    Parameters
    ----------
    points
        The points, exactly as your code saw them.
    history
        A list of what your code had at each iteration. Append copies. Each item is one of:

        - the centers, with the start first;
        - the labels, one for each point;
        - a pair `(centers, labels)`, which also tells a wrong assign from a wrong update;
        - a dict of clusters, each a list of its points or of their row numbers.

    Returns
    -------
    Run
        With your steps, never corrected ones. Its `first_mistake` is None, or has `iteration`,
        `index`, `step`, `cause` and `message`.

    Examples
    --------
    >>> points = [1, 2, 8, 9]
    >>> print(ka.replay(points, [[1, 9], [1.5, 8.5]]).first_mistake)
    None
    >>> history = [([1, 9], None), ([3, 17], [0, 0, 1, 1])]
    >>> mistake = ka.replay(points, history).first_mistake
    >>> mistake.iteration, mistake.step
    (1, 'update')
    """
    data = as_dataset(points)
    scaling = ScaledData(data, standardize=False).scaling
    readings = read_history(history, data, points)
    marking = mark_best_reading(data, readings)
    if marking.mistake:
        _refuse_label_column(data, readings[0])
    steps = tuple(_steps(data, marking))
    start = _with_centers_to_draw(steps[:1], data.points)[0].centers
    settings = Settings.of(centers=start, steps=len(marking.centers) - 1)
    run = Replay(data, settings, scaling, steps, (sse_of(steps[-1]),), None, marking.has_centers)
    if marking.mistake is None:
        return run
    message = Commentary(run, marking.mistake, run.has_centers, _ENGLISH).message(marking.mistake)
    return replace(run, first_mistake=replace(marking.mistake, message=message))


def _refuse_label_column(data: Dataset, history: History) -> None:
    """Blame the points if the code's answer was added to them. Centers would have shown that."""
    if history.recorded_centers or data.dimensions == 1:
        return
    labels = history.recorded_labels[-1]
    for name, column in zip(data.columns, data.points.T, strict=True):
        are_cluster_numbers = np.isin(column, range(history.k + 1)).all()
        if are_cluster_numbers and np.ptp(column) > 0 and are_same_groups(labels, column):
            raise labels_among_points(name)


def _steps(data: Dataset, marking: Marking) -> Iterator[Step]:
    """Yield the start, each assign and update, and the closing assign."""
    centers = marking.centers[0]
    yield Step("seed", 0, centers, _out_of_reach(centers), marking.start_labels)
    drawn = _or_else(centers, data.points.mean(axis=0))
    old_labels: Ints = np.full(len(data), -1)
    for iteration, labels in enumerate(marking.labels, 1):
        assign = Step(
            "assign",
            iteration,
            centers,
            _out_of_reach(centers),
            label_source=partial(labels.astype, np.intp),
            sse=sse(data.points, labels, drawn, data.weights),
            switched=int(np.count_nonzero(labels != old_labels)),
            sizes=np.bincount(labels, data.weights, len(centers)).astype(float),
        )
        if iteration == len(marking.centers):
            yield _closing(assign, marking.settled)
            return
        yield assign
        old_labels = labels
        centers = marking.centers[iteration]
        drawn = _or_else(centers, drawn)
        yield replace(
            assign,
            phase="update",
            centers=centers,
            scaled_centers=_out_of_reach(centers),
            sse=sse(data.points, labels, drawn, data.weights),
            switched=0,
        )


def _closing(assign: Step, settled: bool) -> Step:
    if settled and not assign.switched:
        return replace(assign, stop="converged")
    return replace(assign, stop="steps", iteration=assign.iteration - 1)


def _out_of_reach(centers: Floats) -> Floats:
    """Put each center of NaN where it is nearest to no point."""
    return np.nan_to_num(centers, nan=MAX_MAGNITUDE)


def _or_else(centers: Floats, earlier: Floats) -> Floats:
    return np.where(np.isnan(centers), earlier, centers)


def _with_centers_to_draw(steps: Sequence[Step], points: Floats) -> tuple[Step, ...]:
    """A center of NaN is drawn where it last was or, if it never was anywhere, in the middle."""
    drawn = points.mean(axis=0)
    drawable = []
    for step in steps:
        drawn = _or_else(step.centers, drawn)
        drawable.append(replace(step, centers=drawn))
    return tuple(drawable)
