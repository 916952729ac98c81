"""A beat in sentences, for speaker notes, alt text and screen readers."""

import numpy as np

from kmeans_anim.story.bounds import usual_spans
from kmeans_anim.story.timeline import Beat, Panel, Shot, Timeline
from kmeans_anim.story.words import Words
from kmeans_anim.text import printable

MAX_LISTED_CLUSTERS = 12
MAX_LISTED_COLUMNS = 8
_STOPS = tuple(".?!:;…。？！：；")


def heading(timeline: Timeline, index: int) -> str:
    caption = timeline.beats[index].caption
    lit = caption.pills[caption.lit].lstrip("12 ") if caption.pills else ""
    return " · ".join(filter(None, [caption.heading, lit]))


def description(timeline: Timeline, index: int, rings: bool) -> list[str]:
    """Everything that the picture says in words, after its heading."""
    beat = timeline.beats[index]
    statuses = (
        f"{panel.title}: {shot.status}" for panel, shot in _plots(timeline, beat) if shot.status
    )
    return [*beat.caption.body(rings), *statuses]


def sentences(timeline: Timeline, index: int, rings: bool) -> list[str]:
    """The heading and the description, each with a stop, so that they are not read as one."""
    parts = filter(None, [heading(timeline, index), *description(timeline, index, rings)])
    return [part if part.endswith(_STOPS) else f"{part}." for part in parts]


def alt_text(timeline: Timeline, index: int, rings: bool, words: Words) -> str:
    caption = " ".join(sentences(timeline, index, rings))
    return caption if timeline.beats[index].exhibit else words("slide-alt", caption=caption)


def speaker_notes(timeline: Timeline, index: int, rings: bool, words: Words) -> str:
    """The author's notes, what the picture says, and the numbers behind it."""
    beat = timeline.beats[index]
    lines = [beat.notes, ""] if beat.notes else []
    lines += [heading(timeline, index), *description(timeline, index, rings)]
    # Notes may be on the screen that the class sees, and the numbers could answer the question.
    if beat.asks:
        return "\n".join(lines)
    if beat.reach and not any(earlier.reach for earlier in timeline.beats[:index]):
        lines.append(words("note-sse"))
    for panel, shot in _plots(timeline, beat):
        if 0 < len(shot.centers) <= MAX_LISTED_CLUSTERS:
            lines += ["", *filter(None, [panel.title]), *_clusters(panel, shot, words)]
    return "\n".join(lines)


def _plots(timeline: Timeline, beat: Beat) -> list[tuple[Panel, Shot]]:
    return [] if beat.exhibit else list(zip(timeline.panels, beat.shots, strict=True))


def _clusters(panel: Panel, shot: Shot, words: Words) -> list[str]:
    groups, k = shot.colouring.groups, len(shot.centers)
    sizes = None
    if groups and shot.colouring.kind != "weights":
        sizes = np.bincount(groups(), minlength=k).tolist()
    names = [printable(name) for name in panel.data.columns[:MAX_LISTED_COLUMNS]]
    spans = usual_spans(panel.data.points[:, : len(names)])
    lines = []
    for cluster, center in enumerate(shot.centers):
        values = list(map(words.coordinate, center, spans))
        if len(center) > 2:
            values = [f"{name} = {value}" for name, value in zip(names, values, strict=True)]
        place = words("notes-separator").join(values + ["…"] * (len(center) > len(names)))
        place = f"({place})" if len(center) > 1 else place
        if sizes is None:
            lines.append(words("notes-center", cluster=cluster, place=place))
        else:
            points = words("points", n=sizes[cluster])
            lines.append(words("notes-cluster", cluster=cluster, points=points, place=place))
    return lines
