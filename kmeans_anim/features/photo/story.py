"""The timeline of a photograph: each step of a run, as the picture repainted in its centers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from kmeans_anim.clustering.fit import Fit
from kmeans_anim.clustering.step import sse_of
from kmeans_anim.features.photo.photograph import Photograph
from kmeans_anim.features.photo.repainted_photo import PhotoExhibit
from kmeans_anim.features.photo.repainting import NO_COLOURS, Repainting
from kmeans_anim.features.photo.wording import hex_code, percent, photo_words, size_lines
from kmeans_anim.options import Look
from kmeans_anim.story import captions
from kmeans_anim.story.runs import PACE, left_empty, step_beat
from kmeans_anim.story.shots import lloyd_steps, shown_picks
from kmeans_anim.story.timeline import Beat, Caption, Timeline
from kmeans_anim.story.words import Words, words_in

_LIGHTNESS = (0.299, 0.587, 0.114)


def photo_timeline(photograph: Photograph, runs: Sequence[Fit], look: Look) -> Timeline:
    words, first = photo_words(words_in(look.lang)), runs[0]
    distinct = words("photo-colours", n=len(photograph.colours))
    beats = [
        replace(beat, exhibit=PhotoExhibit(photograph, distinct, tuple(shown)))
        for beat, shown in (_one_run(first, words) if len(runs) == 1 else _several(runs, words))
    ]
    k = first.k if len(runs) == 1 else None
    subtitle = captions.subtitle(words, photograph.pixels, k, False, len(first.restart_sses))
    return Timeline(subtitle, (), (*beats, _sizes_beat(photograph, runs, words)), ())


def _opening(words: Words, *more: str) -> Beat:
    return Beat((), Caption(words("photo-heading"), (words("photo-data-line"), *more)), hold=2)


def _one_run(run: Fit, words: Words) -> Iterator[tuple[Beat, list[Repainting]]]:
    yield _opening(words, words("photo-goal", n=run.k)), [_blank(run, words)]
    for shown in _seeded(run, words):
        caption = captions.seed_caption(words, run, len(shown.centers))
        yield Beat((), caption, *PACE["seed"], key=len(shown.centers) == run.k), [shown]
    steps, sses = lloyd_steps(run), _sse_texts(run, words)
    for index, (step, shown) in enumerate(zip(steps, _iterated(run, words), strict=True)):
        empty = left_empty(steps, index)
        change = sses[max(index - 1, 0) : index + 1]
        caption = captions.step_caption(words, run, step, change, empty, ringed=False)
        beat = step_beat((), caption, step, bool(empty), words)
        yield replace(beat, hold=2) if step.stop else beat, [shown]


def _several(runs: Sequence[Fit], words: Words) -> Iterator[tuple[Beat, list[Repainting]]]:
    yield _opening(words), [_blank(run, words) for run in runs]
    caption = Caption(words("start-heading"), (words("start-compare"),))
    yield Beat((), caption), [[*_seeded(run, words)][-1] for run in runs]
    tracks = [[*_iterated(run, words)] for run in runs]
    for index, step in enumerate(lloyd_steps(max(runs, key=lambda run: len(lloyd_steps(run))))):
        beat = Beat((), Caption(words("result-heading"), (words("result-different-k"),)), hold=3)
        if step.stop is None:
            caption = captions.phase_caption(words, step, (words(f"{step.phase}-line"),))
            beat = step_beat((), caption, step, False, words)
        yield beat, [track[min(index, len(track) - 1)] for track in tracks]


def _sse_texts(run: Fit, words: Words) -> list[str]:
    sses = [*map(sse_of, lloyd_steps(run))]
    return [*map(words.one_precision(sses), sses)]


def _blank(run: Fit, words: Words) -> Repainting:
    order = np.argsort(run.centers @ _LIGHTNESS, kind="stable")
    return Repainting(words("photo-colours", n=run.k), tuple(order.tolist()))


def _seeded(run: Fit, words: Words) -> Iterator[Repainting]:
    blank, origins = _blank(run, words), NO_COLOURS
    for step in shown_picks(run):
        title = words("photo-colours", n=len(step.centers))
        yield replace(
            blank, title=title, centers=step.centers, origins=origins, joined=step.centers
        )
        origins = step.centers


def _iterated(run: Fit, words: Words) -> Iterator[Repainting]:
    blank, steps = _blank(run, words), lloyd_steps(run)
    trail = np.array([step.centers for step in steps[::2]])
    for index, (step, sse) in enumerate(zip(steps, _sse_texts(run, words), strict=True)):
        assign = steps[index - index % 2]
        status = words("sse", sse=sse)
        if step.stop:
            status += f" · {captions.end_status(words, run)}"
        assert step.sizes is not None
        yield replace(
            blank,
            centers=step.centers,
            origins=assign.centers,
            joined=assign.centers,
            trail=trail[: index // 2 + 1],
            shares=step.sizes / step.sizes.sum(),
            status=status,
        )


def _sizes_beat(photograph: Photograph, runs: Sequence[Fit], words: Words) -> Beat:
    before, shown, notes = photograph.bits(), [], []
    for run in runs:
        *_, final = _iterated(run, words)
        after = photograph.bits(run.k)
        status = f"{words('photo-bits', n=after)} · {percent(words, after / before)}"
        shown.append(replace(final, status=status))
        codes = " ".join(map(hex_code, final.colours(1)[[*final.order]]))
        notes.append(f"{final.title} ({status}): {codes}")
    lines = size_lines(words, photograph, runs[0].k) if len(runs) == 1 else (words("photo-trade"),)
    exhibit = PhotoExhibit(photograph, words("photo-bits", n=before), tuple(shown))
    return Beat(
        (), Caption(words("result-heading"), lines), exhibit=exhibit, notes="\n".join(notes)
    )
