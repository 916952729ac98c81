"""PowerPoint: a slide for each step, with speaker notes and alt text."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.frames import AddFrame, Frame
from kmeans_anim.export.slide_master import Deck
from kmeans_anim.story import narration

_TITLE_ONLY = 5


@contextmanager
def writer(path: Path, scenes: Sequence[Scene], fps: int) -> Iterator[AddFrame]:
    # For each scene, the beat after its latest slide.
    next_beat = dict.fromkeys(scenes, 0)
    with ThreadPoolExecutor(1) as encoder:
        deck = Deck(scenes[0], encoder)

        def add(frame: Frame) -> None:
            _add_slide(deck, frame, next_beat[frame.scene])
            next_beat[frame.scene] = frame.moment.beat + 1

        yield add
        with path.open("xb") as file:
            deck.save(file)


def notes_for(frame: Frame, first_unsaid: int) -> str:
    """A step's speaker notes, after the author's for the beats that --pages left out before it."""
    scene = frame.scene
    index = frame.moment.beat
    skipped = [beat.notes for beat in scene.timeline.beats[first_unsaid:index] if beat.notes]
    own = narration.speaker_notes(scene.timeline, index, _has_rings(scene), scene.words)
    return "\n\n".join([*skipped, own])


def description_of(frame: Frame) -> str:
    """A step's alt text."""
    scene = frame.scene
    return narration.alt_text(scene.timeline, frame.moment.beat, _has_rings(scene), scene.words)


def _add_slide(deck: Deck, frame: Frame, first_unsaid: int) -> None:
    beat = frame.scene.timeline.beats[frame.moment.beat]
    slide = beat.exhibit.add_editable_slide(deck, frame) if beat.exhibit else None
    if slide is None:
        slide = _add_picture_slide(deck, frame)
        notes = notes_for(frame, first_unsaid)
    else:
        notes = beat.notes
    slide.notes_slide.notes_text_frame.text = notes


def _add_picture_slide(deck: Deck, frame: Frame) -> Any:
    scene = frame.scene
    index = frame.moment.beat
    slide = deck.file.slides.add_slide(deck.file.slide_layouts[_TITLE_ONLY])
    # The picture covers the title, which names the slide in outlines and to screen readers.
    title = f"{scene.look.title} · " if scene.look.title else ""
    slide.shapes.title.text = title + narration.heading(scene.timeline, index)
    description = title + description_of(frame)
    exhibit = scene.timeline.beats[index].exhibit
    photograph = exhibit.photograph_box(scene) if exhibit else None
    if photograph and photograph != scene.frame:
        deck.add_shared_pictures(slide, frame, description)
    else:
        deck.add_picture(slide, frame.pixels, scene.frame, description)
    return slide


def _has_rings(scene: Scene) -> bool:
    return "rings" in scene.look.layers
