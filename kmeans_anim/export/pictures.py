"""Sends each picture format the frames that it shows. Formats that show the same share them."""

import warnings
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache, partial
from importlib import import_module
from pathlib import Path

from kmeans_anim.drawing.scene import Scene
from kmeans_anim.errors import Advice, InputError
from kmeans_anim.export import gif
from kmeans_anim.export.files import STEP_FIELD, Drafts
from kmeans_anim.export.frames import (
    PROJECTOR_SIZE,
    Cue,
    Frame,
    Sink,
    at_size,
    boarded,
    cues,
    frames,
    pages,
)
from kmeans_anim.limits import MAX_EXPORT_PAGES, MAX_EXPORT_SECONDS
from kmeans_anim.options import DEFAULT_SIZE
from kmeans_anim.progress import track

# The module whose `writer` takes the stream of frames.
_WRITERS = {".gif": "gif", ".mp4": "mp4", ".html": "web_page", ".pptx": "powerpoint"}
_MOVING = (".gif", ".mp4", ".html")
_PROJECTED = (".html", ".pptx")


def write_pictures(paths: list[Path], scenes: Sequence[Scene], drafts: Drafts) -> None:
    """Every file is planned and checked before the first frame is drawn."""
    look, sized = scenes[0].look, cache(partial(at_size, scenes))
    # The files that each (size, frames a second) serves; pages have no rate.
    passes: dict[tuple[tuple[int, int], int], list[Path]] = {}
    for path in paths:
        suffix = path.suffix.lower()
        size = look.size or (PROJECTOR_SIZE if suffix in _PROJECTED else DEFAULT_SIZE)
        fps = min(look.fps, gif.MAX_FPS) if suffix == ".gif" else look.fps
        passes.setdefault((size, fps if suffix in _MOVING else 0), []).append(path)
    if look.storyboard and all(fps for _, fps in passes):
        advice = "An animation has no storyboard; write a .png, .svg, .pdf or .pptx for that."
        warnings.warn(advice, Advice, stacklevel=1)
    jobs = []
    for (size, fps), group in passes.items():
        if fps:
            check_duration(scenes)
            shown, wanted = sized(size), list(cues(sized(size), fps))
        else:
            shown = [*map(boarded, sized(size))]
            wanted = pages(shown)
        files = [_Output(path, wanted, drafts) for path in group]
        jobs.append(partial(_write, files, shown, fps or look.fps))
    for job in jobs:
        job()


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


class _Output:
    """One name that was asked for: the cues that it shows, and its draft for each page."""

    def __init__(self, path: Path, wanted: list[Cue], drafts: Drafts) -> None:
        self.suffix = path.suffix.lower()
        lone = self.suffix in (".png", ".svg") and STEP_FIELD not in path.name
        self.cues = wanted[-1:] if lone else wanted
        if self.suffix not in _MOVING and len(self.cues) > MAX_EXPORT_PAGES:
            raise InputError(
                f"That would make {len(self.cues):,} pages, and the limit is "
                f"{MAX_EXPORT_PAGES:,}; lower --steps, or use --pages key."
            )
        stepped = STEP_FIELD in path.name
        files = drafts.for_steps(path, len(wanted)) if stepped else [drafts.for_path(path)]
        self.drafts = {cue.page: file for cue, file in zip(self.cues, files, strict=False)}
        self.draft = files[0]


def _write(outputs: list[_Output], scenes: Sequence[Scene], fps: int) -> None:
    if pixels := [each for each in outputs if each.suffix not in (".pdf", ".svg")]:
        _write_pixels(pixels, scenes, fps)
    for output in outputs:
        if output not in pixels:
            _write_vectors(output)


def _write_pixels(outputs: list[_Output], scenes: Sequence[Scene], fps: int) -> None:
    wanted = max((output.cues for output in outputs), key=len)
    with ExitStack() as stack:
        advance = stack.enter_context(track("Drawing", len(wanted)))
        sinks: list[Sink] = []
        for output in outputs:
            if module := _WRITERS.get(output.suffix):
                writer = import_module(f"kmeans_anim.export.{module}").writer
                sinks.append(stack.enter_context(writer(output.draft, scenes, fps)))
            else:
                sinks.append(partial(_save_png, output.drafts))
        for frame in frames(scenes, wanted):
            for sink in sinks:
                sink(frame)
            advance()


def _save_png(paths: dict[int, Path], frame: Frame) -> None:
    if frame.page in paths:
        paths[frame.page].write_bytes(frame.png)


def _write_vectors(output: _Output) -> None:
    from kmeans_anim.export import vector

    with track("Drawing pages", len(output.cues)) as advance:
        if output.suffix == ".pdf":
            vector.write_pdf(output.draft, output.cues, advance)
        else:
            vector.write_svg(output.drafts, output.cues, advance)
