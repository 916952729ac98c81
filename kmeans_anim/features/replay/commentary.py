"""Rewrites a run's beats, so that what they say is true of someone else's code."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.clustering.distances import squared_distances
from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.clustering.step import Step, labels_of
from kmeans_anim.features.replay.mistake import Mistake
from kmeans_anim.story.bounds import usual_spans
from kmeans_anim.story.captions import empty_lines
from kmeans_anim.story.shots import MAX_RINGS, lloyd_steps
from kmeans_anim.story.timeline import Beat, Caption, Shot, Timeline
from kmeans_anim.story.words import Words
from kmeans_anim.text import printable

# In pauses: a mistake takes some reading.
MISTAKE_HOLD = 6.0
# A center is written as finely as on an axis this many times as long as its miss.
SPAN_PER_MISS = 100


class Commentary:
    """What to say of a replayed run. Without `has_centers`, its centers are only the means."""

    def __init__(
        self, run: RecordedRun, mistake: Mistake | None, has_centers: bool, words: Words
    ) -> None:
        self._run = run
        self._mistake = mistake
        self._has_centers = has_centers
        self._words = words

    def message(self, mistake: Mistake) -> str:
        return " ".join([*self._evidence(mistake), self._advice(mistake)])

    def retold(self, timeline: Timeline) -> Timeline:
        steps = lloyd_steps(self._run)
        first = next(index for index, beat in enumerate(timeline.beats) if beat.charted_to)
        end = first + len(steps)
        beats = list(timeline.beats[:first])
        if self._run.steps[0].labels is not None:
            caption = replace(beats[-1].caption, lines=(self._words("start-labels"),))
            beats[-1] = replace(beats[-1], caption=caption)
        for beat, step in zip(timeline.beats[first:end], steps, strict=True):
            beats += self._beats(beat, step)
        return replace(timeline, beats=(*beats, *timeline.beats[end:]))

    # What went wrong

    def _advice(self, mistake: Mistake) -> str:
        key = f"replay-cause-{mistake.cause}"
        if mistake.cause == "unknown" and mistake.step:
            key += f"-{mistake.step}"
        elif mistake.cause == "unknown" and not self._has_centers:
            key += "-labels"
        return self._words(key)

    def _evidence(self, mistake: Mistake) -> list[str]:
        """Say what the worst point or the worst center did."""
        # These bugs overwrite the record, so its numbers are not what the code saw.
        if mistake.cause in ("view", "aliased"):
            return []
        if len(mistake.misplaced):
            count = self._words("replay-misplaced-count", n=len(mistake.misplaced))
            return [self._worst_point(mistake), count]
        centers = self._run.steps[2 * mistake.iteration].centers
        if mistake.cause == "empty":
            return [self._words("replay-nan", cluster=int(np.isnan(centers[:, 0]).argmax()))]
        if np.isnan(mistake.targets).all():
            return []
        return [self._worst_center(centers, mistake.targets)]

    def _worst_point(self, mistake: Mistake) -> str:
        assign = self._run.steps[2 * mistake.iteration - 1]
        rows = mistake.misplaced
        labels = labels_of(assign)[rows]
        squares = squared_distances(self._run.points[rows], assign.scaled_centers)
        excess = squares[np.arange(len(rows)), labels] - squares.min(axis=1)
        worst = excess.argmax()
        return self._words(
            "replay-misplaced" if self._has_centers else "replay-misplaced-mean",
            row=str(rows[worst]),
            cluster=int(labels[worst]),
            nearest=int(squares[worst].argmin()),
        )

    def _worst_center(self, centers: Floats, targets: Floats) -> str:
        misses = np.nan_to_num(abs(centers - targets), nan=np.inf)
        misses[np.isnan(targets)] = 0
        cluster, column = map(int, np.unravel_index(misses.argmax(), misses.shape))
        if np.isnan(centers[cluster]).any():
            return self._words("replay-nan", cluster=cluster)
        miss = float(misses.max())
        return self._words(
            "replay-astray",
            cluster=cluster,
            at=self._place(centers[cluster], column, miss),
            mean=self._place(targets[cluster], column, miss),
        )

    def _place(self, center: Floats, worst_column: int, miss: float) -> str:
        """Write a center with enough digits for the miss to show; of many columns, the worst."""
        texts = []
        for value, span in zip(center, usual_spans(self._run.points), strict=True):
            texts.append(self._words.coordinate(value, min(span or np.inf, SPAN_PER_MISS * miss)))
        if len(texts) in (2, 3):
            return f"({self._words('coordinate-separator').join(texts)})"
        return f"{printable(self._run.data.columns[worst_column])} = {texts[worst_column]}"

    # The beats

    def _beats(self, beat: Beat, step: Step) -> Iterator[Beat]:
        mistake = self._mistake
        if mistake:
            # The close-ups take it that the SSE only falls.
            beat = replace(beat, close_up=None)
        beat = self._with_true_colouring(beat, step)
        if step.stop:
            yield self._ending(beat, step)
            return
        beat = self._assign(beat, step) if step.phase == "assign" else self._update(beat, step)
        yield beat
        if mistake and self._shows_at(mistake, step):
            yield self._marked(beat, mistake, self._words("iteration", n=step.iteration))

    def _shows_at(self, mistake: Mistake, step: Step) -> bool:
        phase = "assign" if len(mistake.misplaced) else "update"
        is_here = step.iteration == mistake.iteration and step.phase == phase
        return is_here and mistake.cause != "early"

    def _may_be_wrong(self, step: Step) -> bool:
        mistake = self._mistake
        if mistake is None or mistake.cause == "early":
            return False
        return step.iteration >= mistake.iteration

    def _has_own_labels(self, step: Step) -> bool:
        """Tell whether the step's labels are the code's, and need not be of the nearest centers."""
        mistake = self._mistake
        if mistake is None or len(mistake.misplaced) == 0:
            return False
        return step.stop is not None or step.iteration >= mistake.iteration

    def _assign(self, beat: Beat, step: Step) -> Beat:
        if not self._has_own_labels(step):
            empty = empty_lines(self._words, _empty_clusters(step))
            return _adding(beat, (*empty, *self._lost_lines(step)))
        beat = _with_shot(beat, replace(beat.shots[0], switchers=None))
        return self._reworded(beat, "replay-assign", step)

    def _update(self, beat: Beat, step: Step) -> Beat:
        if not self._has_centers:
            return _adding(beat, (self._words("replay-implied"), *self._lost_lines(step)))
        if self._may_be_wrong(step):
            return self._reworded(beat, "replay-update", step)
        empty = empty_lines(self._words, _empty_clusters(step), "replay-empty")
        return _adding(beat, (*empty, *self._lost_lines(step)))

    def _reworded(self, beat: Beat, key: str, step: Step) -> Beat:
        """Say only what the code did, and the SSE."""
        lines = (self._words(key), *self._lost_lines(step), beat.caption.lines[-1])
        caption = replace(beat.caption, lines=lines, ringed_lines=())
        return replace(beat, caption=caption, question="")

    def _lost_lines(self, step: Step) -> tuple[str, ...]:
        lost = np.flatnonzero(np.isnan(step.centers[:, 0])).tolist()
        return empty_lines(self._words, lost, "replay-lost")

    def _ending(self, beat: Beat, step: Step) -> Beat:
        words = self._words
        mistake = self._mistake
        heading = words("replay-end")
        sse = words("sse-final", sse=words.number(self._run.sse))
        # These captions do not explain rings.
        beat = _with_shot(beat, replace(beat.shots[0], switchers=None))
        if mistake and mistake.cause == "early":
            return self._marked(beat, mistake, heading)
        if mistake:
            when = words("replay-wrong", n=mistake.iteration)
            lines = (when, self._advice(mistake), *self._lost_lines(step), sse)
            return replace(beat, caption=Caption(heading, lines))
        if step.stop != "converged":
            beat = replace(beat, caption=Caption(heading, (words("replay-close"), sse)))
        return _adding(beat, (words("replay-right"), *self._lost_lines(step)))

    def _marked(self, beat: Beat, mistake: Mistake, heading: str) -> Beat:
        """The same picture, held, with crosses on the missed means or rings on misplaced points."""
        words = self._words
        evidence = self._evidence(mistake)
        advice = self._advice(mistake)
        targets = mistake.targets if evidence else np.full_like(mistake.targets, np.nan)
        shot = replace(beat.shots[0], targets=targets, switchers=None)
        if not np.isnan(targets).all():
            evidence.append(words("replay-targets"))
        caption = Caption(heading, (*evidence, advice), (words("replay-mistake"),))
        if evidence and 0 < len(mistake.misplaced) <= MAX_RINGS:
            count = words("replay-misplaced-ringed", n=len(mistake.misplaced))
            caption = replace(caption, ringed_lines=(evidence[0], count, advice))
            shot = replace(shot, switchers=mistake.misplaced.copy)
        beat = _with_shot(beat, shot)
        return replace(beat, caption=caption, glide=0, hold=MISTAKE_HOLD, is_key_step=True)

    def _with_true_colouring(self, beat: Beat, step: Step) -> Beat:
        shot = beat.shots[0]
        colouring = shot.colouring
        assign = step if step.phase == "assign" else self._run.steps[2 * step.iteration - 1]
        if np.isnan(assign.centers).any():
            # A center of NaN is drawn where it last was, but has no region there.
            colouring = replace(colouring, regions=assign.scaled_centers)
        if self._has_own_labels(step):
            colouring = replace(colouring, kind="groups")
        return _with_shot(beat, replace(shot, colouring=colouring))


def _empty_clusters(step: Step) -> list[int]:
    """The clusters that have a center but no points."""
    sizes = np.bincount(labels_of(step), minlength=len(step.centers))
    has_center = ~np.isnan(step.centers[:, 0])
    return np.flatnonzero((sizes == 0) & has_center).tolist()


def _with_shot(beat: Beat, shot: Shot) -> Beat:
    """Change the run's own shot, and leave that of any known classes."""
    return replace(beat, shots=(shot, *beat.shots[1:]))


def _adding(beat: Beat, lines: tuple[str, ...]) -> Beat:
    """Put lines after the caption's first."""
    caption = replace(
        beat.caption,
        lines=_after_first(beat.caption.lines, lines),
        ringed_lines=_after_first(beat.caption.ringed_lines, lines),
    )
    return replace(beat, caption=caption)


def _after_first(lines: tuple[str, ...], added: tuple[str, ...]) -> tuple[str, ...]:
    return (lines[0], *added, *lines[1:]) if lines else ()
