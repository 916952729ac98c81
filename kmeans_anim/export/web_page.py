"""One offline HTML file: a recording of the scenes, and a player that paints it.

The player comes first and the steps follow one by one, so a browser can show the first of them
while the rest are on their way.
"""

from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from string import Template

from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.frames import at_size, title_of
from kmeans_anim.export.page_options import PageOptions
from kmeans_anim.export.page_text import PageText
from kmeans_anim.export.recorder import Library, Recorder, RecordingRenderer, compact_json
from kmeans_anim.export.still import Still
from kmeans_anim.options import DEFAULT_SIZE
from kmeans_anim.progress import Advance
from kmeans_anim.story.timeline import Moment

_SCRIPTS = ("painter.js", "screen.js", "playback.js", "address.js", "controls.js")
# In a notebook, in pixels: the largest picture, and the height of the buttons under it.
_NOTEBOOK_WIDTH = 960
_NOTEBOOK_HEIGHT = 640
_CONTROLS_HEIGHT = 52


def write_page(path: Path, scenes: Sequence[Scene], options: PageOptions, advance: Advance) -> None:
    with path.open("x", encoding="utf-8") as file:
        file.writelines(_page(scenes, options, advance))


def notebook_frame(scenes: Sequence[Scene], options: PageOptions) -> str:
    """The player in an iframe, which keeps its keys and styles apart from any other's."""
    scenes = at_size(scenes, DEFAULT_SIZE)
    page = "".join(_page(scenes, options, advance=lambda: None))
    frame = scenes[0].frame
    width = min(frame.width, _NOTEBOOK_WIDTH, _NOTEBOOK_HEIGHT * frame.width // frame.height)
    height = width * frame.height // frame.width + _CONTROLS_HEIGHT
    style = f"width:100%;max-width:{width}px;border:0;aspect-ratio:{width}/{height}"
    return (
        f'<div><iframe title="{escape(title_of(scenes[0]))}" style="{style}" allowfullscreen '
        f'srcdoc="{escape(page)}"></iframe></div>'
    )


def _page(scenes: Sequence[Scene], options: PageOptions, advance: Advance) -> Iterator[str]:
    """The page, a piece at a time."""
    text = PageText(scenes, options)
    before, after = _asset("player.html").split("$recording")
    yield Template(before).substitute(_player_fields(scenes, text))
    fps = scenes[0].look.fps
    library = Library()
    renderer = RecordingRenderer(library, scenes[0].frame.height)
    # The scene that opens the lecture is sent first.
    opening = text.opening.act
    for act in [*range(opening, len(scenes)), *range(opening)]:
        recording = _steps_of(scenes[act], Recorder(renderer), library, fps, advance)
        for number, step in enumerate(recording, start=text.first_steps[act]):
            yield f"<script>receive({number},{step},{library.take_new()})</script>\n"
    yield Template(after).substitute(
        text.labels(),
        transcript=text.transcript(),
        last_picture=Still.of(scenes[-1]).address,
        last_words=escape(" ".join(text.steps[-1].lines)),
    )


def _steps_of(
    scene: Scene, recorder: Recorder, library: Library, fps: int, advance: Advance
) -> Iterator[str]:
    """Each beat as JSON: the parts of each frame, and for how many ticks the beat lasts."""
    samples = scene.timeline.samples(fps, scene.look.pause)
    for _, samples_of_beat in groupby(samples, key=lambda sample: sample.moment.beat):
        pictures = []
        ticks = 0
        for sample in samples_of_beat:
            pictures.append(_parts_at(sample.moment, scene, recorder, library))
            ticks += sample.length
            advance()
        paper = f"rgb{scene.theme.background}"
        yield compact_json({"frames": pictures, "ticks": ticks, "paper": paper})


def _parts_at(moment: Moment, scene: Scene, recorder: Recorder, library: Library) -> list[int]:
    numbers = []
    for part in scene.picture(moment).parts:
        box = part.box
        entry = {
            "box": [box.left, box.top, box.width, box.height],
            "layers": recorder.layers_of(part),
            # A phone shows these words as text, and needs no picture of them.
            "isWords": box in (scene.layout.title, scene.layout.caption),
        }
        numbers.append(library.add(entry))
    return numbers


def _player_fields(scenes: Sequence[Scene], text: PageText) -> dict[str, object]:
    """What the first half of player.html is filled with."""
    scene = scenes[0]
    theme = scene.theme
    story = {
        "fps": scene.look.fps,
        "size": scene.look.frame_size,
        "opening": text.step_at(text.opening),
        "slideSteps": text.slide_steps(),
        "steps": [step._asdict() for step in text.steps],
    }
    return {
        "lang": scene.look.lang,
        "title": escape(title_of(scene)),
        "paper": f"rgb{theme.background}",
        "ink": f"rgb{theme.ink}",
        "wash": f"rgb{theme.wash}",
        "width": scene.frame.width,
        "height": scene.frame.height,
        "style": _asset("player.css"),
        "script": "\n".join(map(_asset, _SCRIPTS)),
        # With no "<" in it, no text can end the script element that holds it.
        "story": compact_json(story).replace("<", "\\u003c"),
        "contents_list": text.contents_list(),
        "key_table": text.key_table(),
        **text.labels(),
    }


def _asset(name: str) -> str:
    return (files("kmeans_anim.export") / "player" / name).read_text(encoding="utf-8")
