"""Rewrites a run's beats, so that what they say is true of someone else's centers."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.clustering.fit import Fit
from kmeans_anim.clustering.step import Step, labels_of
from kmeans_anim.features.replay.marking import Mistake
from kmeans_anim.story.bounds import usual_spans
from kmeans_anim.story.captions import empty_lines
from kmeans_anim.story.shots import lloyd_steps
from kmeans_anim.story.timeline import Beat, Caption, Timeline
from kmeans_anim.story.words import Words
from kmeans_anim.text import printable

# In pauses: a mistake takes some reading.
MISTAKE_HOLD = 6.0


def mistake_lines(run: Fit, mistake: Mistake, words: Words) -> tuple[str, ...]:
    """What the worst center did, and the likely cause."""
    centers = run.steps[2 * mistake.iteration].centers
    cause = words(f"replay-cause-{mistake.cause}")
    if mistake.cause == "empty":
        return words("replay-nan", cluster=int(np.isnan(centers[:, 0]).argmax())), cause
    if np.isnan(mistake.targets).all():
        return (cause,)
    misses = np.nan_to_num(abs(centers - mistake.targets), nan=np.inf)
    misses[np.isnan(mistake.targets)] = 0
    cluster, column = map(int, np.unravel_index(misses.argmax(), misses.shape))
    if np.isnan(centers[cluster]).any():
        return words("replay-nan", cluster=cluster), cause
    spans = usual_spans(run.points)

    def place(center: Floats) -> str:
        # With enough digits for the miss to show.
        texts = [
            words.coordinate(value, min(span or np.inf, 100 * misses.max()))
            for value, span in zip(center, spans, strict=True)
        ]
        if len(texts) in (2, 3):
            return f"({words('coordinate-separator').join(texts)})"
        return f"{printable(run.data.columns[column])} = {texts[column]}"

    at, mean = place(centers[cluster]), place(mistake.targets[cluster])
    return words("replay-astray", cluster=cluster, at=at, mean=mean), cause


def retold(timeline: Timeline, run: Fit, mistake: Mistake | None, words: Words) -> Timeline:
    steps = lloyd_steps(run)
    first = next(index for index, beat in enumerate(timeline.beats) if beat.reach)
    before, after = timeline.beats[:first], timeline.beats[first + len(steps) :]
    pairs = zip(timeline.beats[first:], steps, strict=False)
    beats = [told for beat, step in pairs for told in _beats(beat, step, run, mistake, words)]
    return replace(timeline, beats=(*before, *beats, *after))


def _beats(
    beat: Beat, step: Step, run: Fit, mistake: Mistake | None, words: Words
) -> Iterator[Beat]:
    is_wrong = mistake is not None and mistake.cause != "early"
    lost = np.isnan(step.centers[:, 0])
    sizes = np.bincount(labels_of(step), minlength=run.k)
    empty = np.flatnonzero((sizes == 0) & ~lost).tolist()
    notes = empty_lines(words, np.flatnonzero(lost).tolist(), "replay-lost")
    if mistake:
        # The close-ups take it that the SSE only falls.
        beat = replace(beat, close_up=None)
    beat = _without_lost_regions(beat, run, step)

    if step.stop:
        yield _ending(beat, run, mistake, notes, words)
    elif step.phase == "assign":
        yield _adding(beat, (*empty_lines(words, empty), *notes))
    elif mistake and is_wrong and step.iteration >= mistake.iteration:
        caption = replace(beat.caption, lines=(words("replay-update"), beat.caption.lines[-1]))
        yield (beat := _adding(replace(beat, caption=caption, question=""), notes))
        if step.iteration == mistake.iteration:
            yield _marked(beat, run, mistake, words("iteration", n=step.iteration), words)
    else:
        yield _adding(beat, (*empty_lines(words, empty, "replay-empty"), *notes))


def _ending(
    beat: Beat, run: Fit, mistake: Mistake | None, notes: tuple[str, ...], words: Words
) -> Beat:
    heading = words("replay-end")
    # These captions do not explain rings.
    beat = _with_shot(beat, switchers=None)
    if mistake and mistake.cause == "early":
        return _marked(beat, run, mistake, heading, words)
    sse = words("sse-final", sse=words.number(run.sse))
    if mistake:
        lines = words("replay-wrong", n=mistake.iteration), words(f"replay-cause-{mistake.cause}")
        return replace(beat, caption=Caption(heading, (*lines, *notes, sse)))
    if run.stop != "converged":
        beat = replace(beat, caption=Caption(heading, (words("replay-close"), sse)))
    return _adding(beat, (words("replay-right"), *notes))


def _marked(beat: Beat, run: Fit, mistake: Mistake, heading: str, words: Words) -> Beat:
    lines = mistake_lines(run, mistake, words)
    if not np.isnan(mistake.targets).all():
        lines = (lines[0], words("replay-targets"), *lines[1:])
    caption = Caption(heading, lines, (words("replay-mistake"),))
    beat = _with_shot(beat, targets=mistake.targets)
    return replace(beat, caption=caption, glide=0, hold=MISTAKE_HOLD, key=True)


def _without_lost_regions(beat: Beat, run: Fit, step: Step) -> Beat:
    """A center of NaN is drawn where it last was, but has no region there."""
    assign = step if step.phase == "assign" else run.steps[2 * step.iteration - 1]
    if not np.isnan(assign.centers).any():
        return beat
    colouring = replace(beat.shots[0].colouring, regions=assign.scaled_centers)
    return _with_shot(beat, colouring=colouring)


def _with_shot(beat: Beat, **changes: Any) -> Beat:
    """Change the run's own shot, and leave that of any known classes."""
    return replace(beat, shots=(replace(beat.shots[0], **changes), *beat.shots[1:]))


def _adding(beat: Beat, lines: tuple[str, ...]) -> Beat:
    """Put lines after the caption's first."""
    caption = beat.caption
    plain, ringed = (
        (old[0], *lines, *old[1:]) if old else () for old in (caption.lines, caption.ringed_lines)
    )
    return replace(beat, caption=replace(caption, lines=plain, ringed_lines=ringed))
