"""One offline HTML file: the Scene's own frames, as patches, and a script that only shows them."""

import json
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape
from importlib.resources import files
from io import BytesIO, StringIO
from pathlib import Path
from string import Template
from typing import TextIO

from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.frames import Frame, Sink, cues, frames
from kmeans_anim.export.palette import TRANSPARENT
from kmeans_anim.export.patches import Patch
from kmeans_anim.story import narration

# A whole picture this often bounds the patches that a jump has to replay.
_KEY_INTERVAL = 40
_BUTTONS = ("play", "pause", "back", "forward", "first", "last", "position")
# The caption and the buttons, under the picture.
_CONTROLS_PIXELS = 52


@contextmanager
def writer(path: Path, scenes: Sequence[Scene], fps: int) -> Iterator[Sink]:
    with path.open("x", encoding="utf-8") as file, _streamed(file, scenes, fps) as add:
        yield add


def notebook_frame(scenes: Sequence[Scene]) -> str:
    """The player in an iframe, which keeps its keys and styles apart from any other's."""
    text, look = StringIO(), scenes[0].look
    with _streamed(text, scenes, look.fps) as add:
        for frame in frames(scenes, cues(scenes, look.fps)):
            add(frame)
    width, height = look.frame_size
    shown = min(width, 960, 640 * width // height)
    style = f"width:100%;max-width:{shown}px;border:0;"
    style += f"aspect-ratio:{shown}/{shown * height // width + _CONTROLS_PIXELS}"
    title = escape(look.title or scenes[0].timeline.subtitle)
    return (
        f'<div><iframe title="{title}" style="{style}" allowfullscreen '
        f'srcdoc="{escape(text.getvalue())}"></iframe></div>'
    )


@contextmanager
def _streamed(file: TextIO, scenes: Sequence[Scene], fps: int) -> Iterator[Sink]:
    before, after = (Template(half) for half in _asset("player.html").split("$frames"))
    values = _page_values(scenes, fps)
    count = 0

    def add(frame: Frame) -> None:
        nonlocal count
        patch, is_key = frame.patch, count % _KEY_INTERVAL == 0
        patch = frame.differ.whole() if is_key else patch
        entry = {"start": frame.start, "step": frame.page, "rest": frame.at_rest}
        placed = {"x": patch.left, "y": patch.top, "png": _png(patch)} if patch else {}
        file.write(("," if count else "") + json.dumps({**entry, "key": is_key, **placed}) + "\n")
        count += 1

    file.write(before.substitute(values))
    yield add
    file.write(after.substitute(values))


def _page_values(scenes: Sequence[Scene], fps: int) -> dict[str, object]:
    scene = scenes[0]
    timeline, look, theme = scene.timeline, scene.look, scene.theme
    steps = [
        [
            narration.heading(each.timeline, index),
            " ".join(narration.description(each.timeline, index, "rings" in each.look.layers)),
        ]
        for each in scenes
        for index in range(len(each.timeline.beats))
    ]
    colours = {"paper": theme.background, "ink": theme.ink, "wash": theme.wash}
    return {
        "lang": look.lang,
        "title": escape(look.title or timeline.subtitle),
        "width": look.frame_size[0],
        "height": look.frame_size[1],
        "colours": "".join(f"--{name}:rgb{colour};" for name, colour in colours.items()),
        "style": _asset("player.css"),
        "script": _asset("player.js"),
        # With no "<" in it, no text can end the script element that holds it.
        "story": json.dumps({"fps": fps, "steps": steps}).replace("<", "\\u003c"),
        **{name: escape(scene.words(f"button-{name}")) for name in _BUTTONS},
    }


def _png(patch: Patch) -> str:
    buffer = BytesIO()
    patch.image().save(buffer, "png", transparency=TRANSPARENT, compress_level=4)
    return b64encode(buffer.getvalue()).decode("ascii")


def _asset(name: str) -> str:
    return (files("kmeans_anim.export") / "player" / name).read_text(encoding="utf-8")
