"""Someone's own k-means, checked and put on screen."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmeans_anim.clustering.kmeans import sse
from kmeans_anim.clustering.scaled_data import ScaledData
from kmeans_anim.clustering.step import Step, sse_of
from kmeans_anim.data.dataset import Dataset, Points, as_dataset
from kmeans_anim.errors import InputError
from kmeans_anim.features.profile.results import ProfiledRun
from kmeans_anim.features.replay.commentary import mistake_lines, retold
from kmeans_anim.features.replay.marking import Marked, Mistake, mark
from kmeans_anim.features.replay.rounds import read_history
from kmeans_anim.limits import MAX_MAGNITUDE
from kmeans_anim.options import Look, Settings
from kmeans_anim.results.report import ENGLISH, Block, Line
from kmeans_anim.story.bounds import Bounds
from kmeans_anim.story.captions import stop_reason
from kmeans_anim.story.timeline import Timeline
from kmeans_anim.story.words import words_in


@dataclass(frozen=True, eq=False, repr=False)
class Replay(ProfiledRun):
    """A Run whose centers are the given ones, right or wrong."""

    first_mistake: Mistake | None = None

    editable = False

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
        steps = [self.steps[0]]
        for step in self.steps[1:]:
            drawn = np.where(np.isnan(step.centers), steps[-1].centers, step.centers)
            steps.append(replace(step, centers=drawn))
        timeline = ProfiledRun.of(replace(self, steps=tuple(steps))).timeline(look, bounds)
        return retold(timeline, self, self.first_mistake, words_in(look.lang))

    def report(self, look: Look) -> Iterator[Block]:
        if mistake := self.first_mistake:
            yield Line(mistake.message, f"First mistake, in iteration {mistake.iteration}:")
        else:
            yield Line(lead=ENGLISH("replay-right"))
        # Why other code stopped is not known.
        guess = None if self.stop == "converged" else stop_reason(ENGLISH, self)
        yield from (block for block in super().report(look) if block[0] != guess)

    def json(self, look: Look) -> dict[str, Any]:
        mistake = self.first_mistake
        return super().json(look) | {
            "centers": [None if np.isnan(row).any() else row.tolist() for row in self.centers],
            "first_mistake": mistake
            and {
                "iteration": mistake.iteration,
                "cause": mistake.cause,
                "message": mistake.message,
            },
        }

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, first_mistake={self.first_mistake})"


def replay(points: Points, history: Iterable[ArrayLike]) -> Replay:
    """Check the centers that your own k-means gave: the start, then those after each update.

    The result animates like any run. Its `first_mistake` is None, or has `iteration` and `message`.
    """
    data = as_dataset(points)
    scaling = ScaledData(data, standardize=False).scaling
    marked = mark(data, read_history(history, data.dimensions))
    steps = tuple(_steps(data, marked))
    settings = Settings.of(centers=marked.entries[0], steps=len(marked.entries) - 1)
    run = Replay(data, settings, scaling, steps, (sse_of(steps[-1]),))
    if marked.mistake is None:
        return run
    message = " ".join(mistake_lines(run, marked.mistake, ENGLISH))
    return replace(run, first_mistake=replace(marked.mistake, message=message))


def _steps(data: Dataset, marked: Marked) -> Iterator[Step]:
    entries = marked.entries
    drawn, old_labels = entries[0], np.full(len(data), -1)
    yield (step := Step("seed", 0, drawn, drawn))
    for iteration, labels in enumerate(marked.labels, 1):
        measure = partial(sse, data.points, labels, weights=data.weights)
        step = replace(
            step,
            phase="assign",
            iteration=iteration,
            label_source=partial(labels.astype, np.intp),
            sse=measure(drawn),
            switched=int(np.count_nonzero(labels != old_labels)),
            sizes=np.bincount(labels, data.weights, len(drawn)).astype(float),
        )
        if iteration == len(entries):
            if marked.settled and not step.switched:
                yield replace(step, stop="converged")
            else:
                yield replace(step, stop="steps", iteration=iteration - 1)
            return
        yield step
        # A center of NaN is drawn where it last was, and is nearest to no point.
        centers, old_labels = entries[iteration], labels
        drawn = np.where(np.isnan(centers), drawn, centers)
        far = np.nan_to_num(centers, nan=MAX_MAGNITUDE)
        step = replace(step, phase="update", centers=centers, scaled_centers=far, switched=0)
        yield replace(step, sse=measure(drawn))
