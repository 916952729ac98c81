"""Keeps a comparison's other panels still and in their colours, while an edited one runs again."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from kmeans_anim.options import Look
from kmeans_anim.results.result import Result
from kmeans_anim.story.runs import runs_timeline
from kmeans_anim.story.timeline import Shot, Timeline


def with_panels_at_rest(
    timeline: Timeline, result: Result, look: Look, resting: Collection[int]
) -> Timeline:
    """The `timeline` of `result`, in which the `resting` panels show their end all along."""
    runs = result.outcome
    moving = next(run for panel, run in enumerate(runs) if panel not in resting)
    # With a moving run in each resting one's place, the captions tell only of what moves.
    stand_ins = [moving if panel in resting else run for panel, run in enumerate(runs)]
    steps = runs_timeline(stand_ins, look).beats[:-1]

    # A profile may follow the verdict.
    verdict = max(index for index, beat in enumerate(timeline.beats) if not beat.exhibit)
    ends = {panel: replace(timeline.beats[verdict].shots[panel], best=False) for panel in resting}
    beats = []
    for step, beat in zip(steps, timeline.beats, strict=False):
        shots = tuple(ends.get(panel, shot) for panel, shot in enumerate(beat.shots))
        beats.append(replace(step, shots=shots))
    return replace(timeline, beats=(*beats, *timeline.beats[verdict:]))


def with_styles_kept(timeline: Timeline, styles: Mapping[int, tuple[int, ...]]) -> Timeline:
    """`timeline` with these `styles`, by panel. A new run would deal every panel's afresh."""
    if any(beat.exhibit for beat in timeline.beats):
        # A profile is drawn in the new styles, and the plots must agree with it.
        return timeline

    def restyled(panel: int, shot: Shot) -> Shot:
        return replace(shot, styles=styles[panel]) if panel in styles and shot.styles else shot

    beats = []
    for beat in timeline.beats:
        shots = tuple(restyled(panel, shot) for panel, shot in enumerate(beat.shots))
        beats.append(replace(beat, shots=shots))
    return replace(timeline, beats=tuple(beats))
