"""PowerPoint: a slide for each step, with speaker notes and alt text."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from pptx import Presentation
from pptx.util import Emu

from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.frames import Frame, Sink
from kmeans_anim.story import narration

# PowerPoint's own wide slide, 13⅓ inches, and the shortest side that it allows, 1 inch.
_LONG_SIDE = 12_192_000
_SHORTEST_SIDE = 914_400
_TITLE_ONLY = 5


@contextmanager
def writer(path: Path, scenes: Sequence[Scene], fps: int) -> Iterator[Sink]:
    deck, first = Presentation(), scenes[0]
    size = first.look.frame_size
    scale = max(_LONG_SIDE / max(size), _SHORTEST_SIDE / min(size))
    width, height = deck.slide_width, deck.slide_height = [Emu(round(s * scale)) for s in size]
    properties = deck.core_properties
    properties.title = (first.look.title or first.timeline.subtitle)[:255]
    properties.author = properties.last_modified_by = properties.comments = ""
    properties.created = properties.modified = datetime.now(UTC)

    def add(frame: Frame) -> None:
        if not frame.at_rest:
            return
        scene, index = frame.scene, frame.moment.beat
        timeline, rings = scene.timeline, "rings" in scene.look.layers
        slide = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY])
        # The picture covers the title, which names the slide in outlines and to screen readers.
        title = slide.shapes.title
        title.text = narration.heading(timeline, index)
        title.left, title.top, title.width, title.height = 0, 0, width, height
        picture = slide.shapes.add_picture(BytesIO(frame.png), 0, 0, width, height)
        caption = " ".join([f"{title.text}.", *narration.description(timeline, index, rings)])
        # python-pptx has no property for alt text.
        picture.element.nvPicPr.cNvPr.set("descr", scene.words("slide-alt", caption=caption))
        notes = narration.speaker_notes(timeline, index, rings, scene.words)
        slide.notes_slide.notes_text_frame.text = notes

    yield add
    with path.open("xb") as file:
        deck.save(file)
