"""Sends one rendering of a scene to every picture format that is asked for."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from pathlib import Path

from kmeans_anim.drawing.scene import Scene
from kmeans_anim.errors import InputError
from kmeans_anim.export import gif
from kmeans_anim.export.files import STEP_FIELD, Drafts, step_path
from kmeans_anim.export.frames import Frame, Sink, cues, frames
from kmeans_anim.limits import MAX_EXPORT_PAGES, MAX_EXPORT_SECONDS
from kmeans_anim.progress import track

# The module whose `writer` takes the stream of frames.
_WRITERS = {".gif": "gif", ".mp4": "mp4", ".html": "page", ".pptx": "slides"}
_MOVING = (".gif", ".mp4", ".html")


def write_pictures(paths: list[Path], scenes: Sequence[Scene], drafts: Drafts) -> None:
    passes: dict[int, list[Path]] = {}
    for path in paths:
        _check_length(path, scenes)
        suffix, fps = path.suffix.lower(), scenes[0].look.fps
        if suffix not in (".pdf", ".svg"):
            passes.setdefault(min(fps, gif.MAX_FPS) if suffix == ".gif" else fps, []).append(path)
    for fps, group in passes.items():
        _write_pixels(group, scenes, fps, drafts)
    for path in paths:
        if path.suffix.lower() in (".pdf", ".svg"):
            _write_vectors(path, scenes, drafts)


def check_duration(scenes: Sequence[Scene]) -> None:
    seconds = sum(
        max(scene.timeline.seconds(scene.look.pause), len(scene.timeline.beats) / scene.look.fps)
        for scene in scenes
    )
    if seconds > MAX_EXPORT_SECONDS:
        raise InputError(
            f"The animation would last {seconds:,.0f} seconds, and the limit is "
            f"{MAX_EXPORT_SECONDS:,}; lower --steps or --pause."
        )


def _check_length(path: Path, scenes: Sequence[Scene]) -> None:
    if path.suffix.lower() in _MOVING:
        check_duration(scenes)
    elif (pages := len(_beats(path, scenes))) > MAX_EXPORT_PAGES:
        raise InputError(
            f"That would make {pages:,} pages, and the limit is {MAX_EXPORT_PAGES:,}; "
            "lower --steps."
        )


def _beats(path: Path, scenes: Sequence[Scene]) -> range:
    """The beats that the file shows: a lone image has only the last."""
    last = sum(len(scene.timeline.beats) for scene in scenes) - 1
    lone = path.suffix.lower() in (".png", ".svg") and STEP_FIELD not in path.name
    return range(last if lone else 0, last + 1)


def _image_drafts(pattern: Path, scenes: Sequence[Scene], drafts: Drafts) -> dict[int, Path]:
    last = sum(len(scene.timeline.beats) for scene in scenes) - 1
    return {
        beat: drafts.for_path(step_path(pattern, beat, last)) for beat in _beats(pattern, scenes)
    }


def _write_pixels(paths: list[Path], scenes: Sequence[Scene], fps: int, drafts: Drafts) -> None:
    wanted = list(cues(scenes, fps))
    if not any(path.suffix.lower() in _MOVING for path in paths):
        first = min(_beats(path, scenes).start for path in paths)
        wanted = [s for s in wanted if s.moment.progress == 1 and s.page >= first]
    with ExitStack() as stack:
        advance = stack.enter_context(track("Drawing", len(wanted)))
        sinks: list[Sink] = []
        for path in paths:
            if module := _WRITERS.get(path.suffix.lower()):
                writer = import_module(f"kmeans_anim.export.{module}").writer
                sinks.append(stack.enter_context(writer(drafts.for_path(path), scenes, fps)))
            else:
                sinks.append(partial(_save_png, _image_drafts(path, scenes, drafts)))
        for frame in frames(scenes, wanted):
            for sink in sinks:
                sink(frame)
            advance()


def _save_png(paths: dict[int, Path], frame: Frame) -> None:
    if frame.at_rest and frame.page in paths:
        paths[frame.page].write_bytes(frame.png)


def _write_vectors(path: Path, scenes: Sequence[Scene], drafts: Drafts) -> None:
    from kmeans_anim.export import vector

    with track("Drawing pages", len(_beats(path, scenes))) as advance:
        if path.suffix.lower() == ".pdf":
            vector.write_pdf(drafts.for_path(path), scenes, advance)
        else:
            vector.write_svg(_image_drafts(path, scenes, drafts), scenes, advance)
