"""The timeline of a photograph: each step of a run, as the picture repainted in its centers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from kmeans_anim.clustering.recorded_run import RecordedRun
from kmeans_anim.clustering.step import sse_of
from kmeans_anim.drawing.colours import BRIGHTNESS
from kmeans_anim.features.photo.photograph import Photograph
from kmeans_anim.features.photo.repainted_photo import PhotoExhibit
from kmeans_anim.features.photo.repainting import NO_COLOURS, Repainting, palette_of
from kmeans_anim.features.photo.wording import SHARE_DECIMALS, hex_code, size_lines
from kmeans_anim.options import Look
from kmeans_anim.story import captions
from kmeans_anim.story.runs import PACE, left_empty, step_beat
from kmeans_anim.story.shots import lloyd_steps, shown_picks
from kmeans_anim.story.timeline import Beat, Caption, Timeline
from kmeans_anim.story.words import Words, dotted, words_in

# In pauses.
_OPENING_HOLD = 2
_ENDING_HOLD = 2
_VERDICT_HOLD = 3

# A beat, and what each run shows during it.
_Shown = tuple[Beat, list[Repainting]]


def photo_timeline(photograph: Photograph, runs: Sequence[RecordedRun], look: Look) -> Timeline:
    words = words_in(look.lang, __package__)
    first = runs[0]
    distinct = words("photo-colours", n=len(photograph.colours))
    story = _one_run(first, words) if len(runs) == 1 else _several_runs(runs, words)
    beats = [
        replace(beat, exhibit=PhotoExhibit(photograph, distinct, tuple(repaintings)))
        for beat, repaintings in story
    ]
    beats.append(_sizes_beat(photograph, runs, words))
    k = first.k if len(runs) == 1 else None
    starts = len(first.restart_sses)
    subtitle = captions.subtitle(words, photograph.pixels, k, standardized=False, starts=starts)
    return Timeline(subtitle, panels=(), beats=tuple(beats), charts=())


def _opening(words: Words, *more_lines: str) -> Beat:
    caption = Caption(words("photo-heading"), (words("photo-data-line"), *more_lines))
    return Beat((), caption, hold=_OPENING_HOLD)


def _one_run(run: RecordedRun, words: Words) -> Iterator[_Shown]:
    yield _opening(words, words("photo-goal", n=run.k)), [_blank(run, words)]
    for repainting in _seeded(run, words):
        placed = len(repainting.centers)
        caption = captions.seed_caption(words, run, placed)
        yield Beat((), caption, *PACE["seed"], is_key_step=placed == run.k), [repainting]
    steps = lloyd_steps(run)
    sses = _sse_texts(run, words)
    for index, repainting in enumerate(_iterated(run, words)):
        step = steps[index]
        empty = left_empty(steps, index)
        before_and_after = sses[max(index - 1, 0) : index + 1]
        caption = captions.step_caption(words, run, step, before_and_after, empty, ringed=False)
        beat = step_beat((), caption, step, bool(empty), words)
        if step.stop:
            beat = replace(beat, hold=_ENDING_HOLD)
        yield beat, [repainting]


def _several_runs(runs: Sequence[RecordedRun], words: Words) -> Iterator[_Shown]:
    yield _opening(words), [_blank(run, words) for run in runs]
    caption = Caption(words("start-heading"), (words("start-compare"),))
    yield Beat((), caption), [_seeded(run, words)[-1] for run in runs]
    tracks = [_iterated(run, words) for run in runs]
    longest = max(map(lloyd_steps, runs), key=len)
    for index, step in enumerate(longest):
        if step.stop:
            caption = Caption(words("result-heading"), (words("result-different-k"),))
            beat = Beat((), caption, hold=_VERDICT_HOLD)
        else:
            caption = captions.phase_caption(words, step, (words(f"{step.phase}-line"),))
            beat = step_beat((), caption, step, False, words)
        # A run that has ended keeps its last picture.
        yield beat, [track[min(index, len(track) - 1)] for track in tracks]


def _sse_texts(run: RecordedRun, words: Words) -> list[str]:
    sses = [sse_of(step) for step in lloyd_steps(run)]
    written = words.one_precision(sses)
    return [written(sse) for sse in sses]


def _blank(run: RecordedRun, words: Words) -> Repainting:
    """What a run shows before it has any centers."""
    dark_to_light = np.argsort(run.centers @ BRIGHTNESS, kind="stable")
    return Repainting(words("photo-colours", n=run.k), tuple(dark_to_light.tolist()))


def _seeded(run: RecordedRun, words: Words) -> list[Repainting]:
    """What a run shows as its starting centers are picked."""
    blank = _blank(run, words)
    origins = NO_COLOURS
    repaintings = []
    for step in shown_picks(run):
        title = words("photo-colours", n=len(step.centers))
        repaintings.append(
            replace(blank, title=title, centers=step.centers, origins=origins, joined=step.centers)
        )
        origins = step.centers
    return repaintings


def _iterated(run: RecordedRun, words: Words) -> list[Repainting]:
    """What a run shows at each assign and update."""
    blank = _blank(run, words)
    steps = lloyd_steps(run)
    assigns = steps[::2]
    trail = np.array([assign.centers for assign in assigns])
    repaintings = []
    for index, sse in enumerate(_sse_texts(run, words)):
        step = steps[index]
        assign = assigns[index // 2]
        ending = captions.end_status(words, run) if step.stop else ""
        assert step.sizes is not None
        repainting = replace(
            blank,
            centers=step.centers,
            origins=assign.centers,
            joined=assign.centers,
            trail=trail[: index // 2 + 1],
            shares=step.sizes / step.sizes.sum(),
            status=dotted(words("sse", sse=sse), ending),
        )
        repaintings.append(repainting)
    return repaintings


def _sizes_beat(photograph: Photograph, runs: Sequence[RecordedRun], words: Words) -> Beat:
    """The last pictures again, with their sizes in bits. The notes have the palettes."""
    before = photograph.bits()
    repaintings = []
    notes = []
    for run in runs:
        final = _iterated(run, words)[-1]
        after = photograph.bits(run.k)
        share = words.percent(after / before, SHARE_DECIMALS)
        status = dotted(words("photo-bits", n=after), share)
        repaintings.append(replace(final, status=status))
        palette = palette_of(final.centers)
        codes = " ".join(hex_code(palette[cluster]) for cluster in final.order)
        notes.append(f"{final.title} ({status}): {codes}")
    lines = size_lines(words, photograph, runs[0].k) if len(runs) == 1 else (words("photo-trade"),)
    exhibit = PhotoExhibit(photograph, words("photo-bits", n=before), tuple(repaintings))
    caption = Caption(words("result-heading"), lines)
    return Beat((), caption, exhibit=exhibit, notes="\n".join(notes))
