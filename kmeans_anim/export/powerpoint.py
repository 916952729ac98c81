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
    next_beat = dict.fromkeys(scenes, 0)

    def add(frame: Frame) -> None:
        scene, index = frame.scene, frame.moment.beat
        beats, rings = scene.timeline.beats, "rings" in scene.look.layers
        # What the author wrote for a step that --pages leaves out is said at the next slide.
        notes = [beat.notes for beat in beats[next_beat[scene] : index] if beat.notes]
        next_beat[scene] = index + 1
        exhibit = beats[index].exhibit
        slide = exhibit.add_editable_slide(deck, frame) if exhibit else None
        if slide is not None:
            notes.append(beats[index].notes)
        else:
            slide = _add_picture_slide(deck, frame, rings)
            notes.append(narration.speaker_notes(scene.timeline, index, rings, scene.words))
        slide.notes_slide.notes_text_frame.text = "\n\n".join(notes)

    with ThreadPoolExecutor(1) as encoder:
        deck = Deck(scenes[0], encoder)
        yield add
        with path.open("xb") as file:
            deck.save(file)


def _add_picture_slide(deck: Deck, frame: Frame, rings: bool) -> Any:
    scene, index = frame.scene, frame.moment.beat
    slide = deck.file.slides.add_slide(deck.file.slide_layouts[_TITLE_ONLY])
    # The picture covers the title, which names the slide in outlines and to screen readers.
    title = f"{scene.look.title} · " if scene.look.title else ""
    slide.shapes.title.text = title + narration.heading(scene.timeline, index)
    description = title + narration.alt_text(scene.timeline, index, rings, scene.words)
    exhibit = scene.timeline.beats[index].exhibit
    box = exhibit.photograph_box(scene) if exhibit else None
    if box and box != scene.frame:
        deck.add_shared_pictures(slide, frame, description)
    else:
        deck.add_picture(slide, frame.pixels, scene.frame, description)
    return slide
