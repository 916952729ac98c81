"""A beat in sentences, for speaker notes, alt text and screen readers."""

import numpy as np

from kmeans_anim.arrays import Floats
from kmeans_anim.story.bounds import usual_spans
from kmeans_anim.story.timeline import Beat, Panel, Shot, Timeline
from kmeans_anim.story.words import Words, dotted
from kmeans_anim.text import printable

MAX_LISTED_CLUSTERS = 12
MAX_LISTED_COLUMNS = 8
_STOPS = tuple(".?!:;…。？！：；")


def heading(timeline: Timeline, index: int) -> str:
    """The caption's heading and its lit pill, such as "Iteration 2 · Assign"."""
    caption = timeline.beats[index].caption
    if not caption.pills:
        return caption.heading
    pill_without_number = caption.pills[caption.lit].lstrip("12 ")
    return dotted(caption.heading, pill_without_number)


def description(timeline: Timeline, index: int, rings: bool) -> list[str]:
    """Everything that the picture says in words, after its heading."""
    beat = timeline.beats[index]
    statuses = [
        f"{panel.title}: {shot.status}" for panel, shot in _plots(timeline, beat) if shot.status
    ]
    return [*beat.caption.body(rings), *statuses]


def sentences(timeline: Timeline, index: int, rings: bool) -> list[str]:
    """The heading and the description, each with a stop, so that they are not read as one."""
    parts = [heading(timeline, index), *description(timeline, index, rings)]
    return [_with_stop(part) for part in parts if part]


def alt_text(timeline: Timeline, index: int, rings: bool, words: Words) -> str:
    caption = " ".join(sentences(timeline, index, rings))
    if timeline.beats[index].exhibit:
        return caption
    return words("slide-alt", caption=caption)


def speaker_notes(timeline: Timeline, index: int, rings: bool, words: Words) -> str:
    """The author's notes, what the picture says, and the numbers behind it."""
    beat = timeline.beats[index]
    lines = [beat.notes, ""] if beat.notes else []
    lines += [heading(timeline, index), *description(timeline, index, rings)]
    # Notes may be on the screen that the class sees, and the numbers could answer the question.
    if beat.asks:
        return "\n".join(lines)
    if _is_first_on_the_chart(timeline, index):
        lines.append(words("note-sse"))
    for panel, shot in _plots(timeline, beat):
        if 0 < len(shot.centers) <= MAX_LISTED_CLUSTERS:
            lines += ["", panel.title] if panel.title else [""]
            lines += _cluster_lines(panel, shot, words)
    return "\n".join(lines)


def _with_stop(text: str) -> str:
    return text if text.endswith(_STOPS) else f"{text}."


def _is_first_on_the_chart(timeline: Timeline, index: int) -> bool:
    earlier = timeline.beats[:index]
    return timeline.beats[index].charted_to > 0 and not any(beat.charted_to for beat in earlier)


def _plots(timeline: Timeline, beat: Beat) -> list[tuple[Panel, Shot]]:
    if beat.exhibit:
        return []
    return list(zip(timeline.panels, beat.shots, strict=True))


def _cluster_lines(panel: Panel, shot: Shot, words: Words) -> list[str]:
    """Where each center is and, once it has points, how many."""
    names = [printable(name) for name in panel.data.columns[:MAX_LISTED_COLUMNS]]
    spans = usual_spans(panel.data.points[:, : len(names)])
    places = [_place_text(center, names, spans, words) for center in shot.centers]
    labels = shot.colouring.labels()
    if labels is None:
        return [
            words("notes-center", cluster=cluster, place=place)
            for cluster, place in enumerate(places)
        ]
    sizes = np.bincount(labels, minlength=len(places)).tolist()
    return [
        words("notes-cluster", cluster=cluster, points=words("points", n=size), place=place)
        for cluster, (size, place) in enumerate(zip(sizes, places, strict=True))
    ]


def _place_text(center: Floats, names: list[str], spans: list[float], words: Words) -> str:
    """A number, a pair in brackets, or for more columns a list with their `names`."""
    values = [words.coordinate(value, span) for value, span in zip(center, spans, strict=False)]
    if len(center) == 1:
        return values[0]
    if len(center) > 2:
        values = [f"{name} = {value}" for name, value in zip(names, values, strict=True)]
    if len(center) > len(names):
        values.append("…")
    return f"({words('notes-separator').join(values)})"
