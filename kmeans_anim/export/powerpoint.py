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
from kmeans_anim.story.timeline import Beat

_TITLE_ONLY = 5


@contextmanager
def writer(path: Path, scenes: Sequence[Scene], fps: int) -> Iterator[AddFrame]:
    # For each scene, the beat after its latest slide.
    next_beat = dict.fromkeys(scenes, 0)
    with ThreadPoolExecutor(1) as encoder:
        deck = Deck(scenes[0], encoder)

        def add(frame: Frame) -> None:
            skipped = frame.scene.timeline.beats[next_beat[frame.scene] : frame.moment.beat]
            _add_slide(deck, frame, skipped)
            next_beat[frame.scene] = frame.moment.beat + 1

        yield add
        with path.open("xb") as file:
            deck.save(file)


def _add_slide(deck: Deck, frame: Frame, skipped: Sequence[Beat]) -> None:
    """What the author wrote for the beats that --pages `skipped` is said at this slide."""
    scene = frame.scene
    index = frame.moment.beat
    beat = scene.timeline.beats[index]
    notes = [each.notes for each in skipped if each.notes]
    slide = beat.exhibit.add_editable_slide(deck, frame) if beat.exhibit else None
    if slide is None:
        slide = _add_picture_slide(deck, frame)
        notes.append(narration.speaker_notes(scene.timeline, index, _has_rings(scene), scene.words))
    else:
        notes.append(beat.notes)
    slide.notes_slide.notes_text_frame.text = "\n\n".join(notes)


def _add_picture_slide(deck: Deck, frame: Frame) -> Any:
    scene = frame.scene
    index = frame.moment.beat
    slide = deck.file.slides.add_slide(deck.file.slide_layouts[_TITLE_ONLY])
    # The picture covers the title, which names the slide in outlines and to screen readers.
    title = f"{scene.look.title} · " if scene.look.title else ""
    slide.shapes.title.text = title + narration.heading(scene.timeline, index)
    description = title + narration.alt_text(scene.timeline, index, _has_rings(scene), scene.words)
    exhibit = scene.timeline.beats[index].exhibit
    photograph = exhibit.photograph_box(scene) if exhibit else None
    if photograph and photograph != scene.frame:
        deck.add_shared_pictures(slide, frame, description)
    else:
        deck.add_picture(slide, frame.pixels, scene.frame, description)
    return slide


def _has_rings(scene: Scene) -> bool:
    return "rings" in scene.look.layers
