"""One offline HTML file: the Scene's own frames, as patches, and a script that only shows them."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from html import escape
from importlib.resources import files
from io import StringIO
from pathlib import Path
from string import Template
from typing import Any, TextIO

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.frames import Frame, Sink, at_size, cues, frames
from kmeans_anim.export.patches import Patch
from kmeans_anim.options import DEFAULT_SIZE
from kmeans_anim.story import narration
from kmeans_anim.story.timeline import Moment

# A whole picture this often bounds the patches that a jump has to replay.
_KEY_INTERVAL = 40
_BUTTONS = ("play", "pause", "back", "forward", "first", "last", "position", "fullscreen")
# The buttons, under the picture.
_CONTROLS_PIXELS = 52


@contextmanager
def writer(path: Path, scenes: Sequence[Scene], fps: int) -> Iterator[Sink]:
    with path.open("x", encoding="utf-8") as file, _streamed(file, scenes, fps) as add:
        yield add


def notebook_frame(scenes: Sequence[Scene]) -> str:
    """The player in an iframe, which keeps its keys and styles apart from any other's."""
    scenes = at_size(scenes, DEFAULT_SIZE)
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
    # The size of the last key frame, and of each patch after it.
    sizes: list[int] = []
    last: Frame

    def add(frame: Frame) -> None:
        nonlocal last
        last, patch, separator = frame, frame.patch, "," if sizes else ""
        # A photograph's key frame is heavy, and worth it only when the patches outweigh it.
        is_key = not sizes or (len(sizes) >= _KEY_INTERVAL and sum(sizes[1:]) > sizes[0])
        if is_key:
            patch, sizes[:] = frame.differ.whole(), []
        entry = {"start": frame.start, "step": frame.page, "rest": frame.at_rest, "key": is_key}
        placed = {"x": patch.left, "y": patch.top, "png": _png(patch)} if patch else {}
        sizes.append(file.write(f"{separator}{json.dumps(entry | placed)}\n"))

    file.write(before.substitute(values))
    yield add
    file.write(after.substitute(values, still=_png(last.differ.whole())))


def _page_values(scenes: Sequence[Scene], fps: int) -> dict[str, object]:
    scene = scenes[0]
    timeline, look, theme = scene.timeline, scene.look, scene.theme
    steps = [step for each in scenes for step in _steps(each)]
    colours = {"paper": theme.background, "ink": theme.ink, "wash": theme.wash}
    return {
        "lang": look.lang,
        "title": escape(look.title or timeline.subtitle),
        "ending": escape(" ".join(steps[-1]["lines"])),
        "width": look.frame_size[0],
        "height": look.frame_size[1],
        "colours": "".join(f"--{name}:rgb{colour};" for name, colour in colours.items()),
        "style": _asset("player.css"),
        "script": _asset("screen.js") + _asset("player.js"),
        # With no "<" in it, no text can end the script element that holds it.
        "story": json.dumps({"fps": fps, "steps": steps}).replace("<", "\\u003c"),
        **{name: escape(scene.words(f"button-{name}")) for name in _BUTTONS},
    }


def _steps(scene: Scene) -> Iterator[dict[str, Any]]:
    timeline = scene.timeline
    for index, beat in enumerate(timeline.beats):
        yield {
            "title": scene.look.title,
            "lines": narration.sentences(timeline, index, "rings" in scene.look.layers),
            **_pieces(scene, index),
            # Forward and Back stop where a deck has a slide; playing stops where it must wait.
            "stop": timeline.is_stop(index, scene.look.pages),
            "wait": beat.asks or index == timeline.last,
        }


def _pieces(scene: Scene, index: int) -> dict[str, object]:
    """What an upright phone stacks in place of a wide frame, and how many of those it must."""
    layout, beat = scene.layout, scene.timeline.beats[index]
    if scene.frame.width <= scene.frame.height:
        return {}
    if beat.exhibit:
        boxes = [part.box for part in scene.picture(Moment(index)).parts]
        return {"pieces": _placed(box for box in boxes if box != layout.title), "needed": 2}
    slack = min(plot.slack for plot in scene.plots)
    cells = [cell.inset(0, slack, 0, slack) for cell in layout.plots]
    plots = _placed(cells, 0.5 if len(cells) > 2 else 1)
    # Under several plots the key is too wide to be read on a phone.
    if layout.key and len(cells) == 1:
        plots += _placed([layout.key.moved(0, -slack)])
    return {"pieces": plots + _placed(layout.charts), "needed": len(plots) + bool(beat.table)}


def _placed(boxes: Iterable[Box], share_of_width: float = 1) -> list[list[float]]:
    return [[box.left, box.top, box.width, box.height, share_of_width] for box in boxes]


def _png(patch: Patch) -> str:
    return b64encode(patch.png()).decode("ascii")


def _asset(name: str) -> str:
    return (files("kmeans_anim.export") / "player" / name).read_text(encoding="utf-8")
