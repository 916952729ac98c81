"""Plans the frames of each picture file, and sends them to the writer of its format."""

import warnings
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kmeans_anim.drawing.scene import Scene
from kmeans_anim.errors import Advice, InputError
from kmeans_anim.export import gif
from kmeans_anim.export.files import IMAGE_SUFFIXES, STEP_FIELD, Drafts
from kmeans_anim.export.frames import (
    PROJECTOR_SIZE,
    AddFrame,
    Frame,
    PlannedFrame,
    at_size,
    frames,
    plan_animation,
    plan_pages,
    with_storyboard,
)
from kmeans_anim.export.page_options import PageOptions
from kmeans_anim.limits import MAX_EXPORT_PAGES, MAX_EXPORT_SECONDS
from kmeans_anim.options import DEFAULT_SIZE, Look
from kmeans_anim.progress import track

_ANIMATED = (".gif", ".mp4", ".html")
_PROJECTED = (".html", ".pptx")
_MAY_BE_TRANSPARENT = (".png", ".svg", ".pdf")
_MADE_OF_PIXELS = (".gif", ".mp4", ".pptx", ".png")


class _FrameFormat(NamedTuple):
    """Files that agree in these share their frames."""

    size: tuple[int, int]
    # None for pages.
    fps: int | None


class _PictureFile:
    """One name that was asked for: the frames that it shows, and where they are written."""

    def __init__(self, path: Path, plan: list[PlannedFrame], drafts: Drafts) -> None:
        self.suffix = path.suffix.lower()
        has_file_per_step = STEP_FIELD in path.name
        is_one_image = self.suffix in IMAGE_SUFFIXES and not has_file_per_step
        self.plan = plan[-1:] if is_one_image else plan
        if self.suffix not in _ANIMATED:
            _check_page_count(len(self.plan))
        if has_file_per_step:
            self.drafts = drafts.for_steps(path, len(plan))
        else:
            self.drafts = [drafts.for_path(path)]


class _Batch(NamedTuple):
    """Files that are written from the same scenes."""

    files: list[_PictureFile]
    scenes: Sequence[Scene]
    fps: int


def write_pictures(
    paths: list[Path], scenes: Sequence[Scene], drafts: Drafts, page_options: PageOptions
) -> None:
    """Every file is planned and checked before the first frame is drawn."""
    look = scenes[0].look
    groups: dict[_FrameFormat, list[Path]] = {}
    for path in paths:
        _check_background(path, scenes)
        groups.setdefault(_frame_format(path, look), []).append(path)
    if look.storyboard and all(each.fps for each in groups):
        advice = "An animation has no storyboard; write a .png, .svg, .pdf or .pptx for that."
        warnings.warn(advice, Advice, stacklevel=1)

    batches = [_plan_batch(group, scenes, each, drafts) for each, group in groups.items()]
    for batch in batches:
        _write_pixel_files(batch)
        for file in batch.files:
            if file.suffix not in _MADE_OF_PIXELS:
                _write_vector_file(file, batch.scenes, page_options)


def check_duration(scenes: Sequence[Scene]) -> None:
    seconds = sum(map(_seconds, scenes))
    if seconds > MAX_EXPORT_SECONDS:
        raise InputError(
            f"The animation would last {seconds:,.0f} seconds, and the limit is "
            f"{MAX_EXPORT_SECONDS:,}; lower --steps or --pause."
        )


def _seconds(scene: Scene) -> float:
    """However short the pause, each beat takes a frame."""
    shortest = len(scene.timeline.beats) / scene.look.fps
    return max(scene.timeline.seconds(scene.look.pause), shortest)


def _check_background(path: Path, scenes: Sequence[Scene]) -> None:
    suffix = path.suffix.lower()
    if suffix not in _MAY_BE_TRANSPARENT and any(scene.theme.transparent for scene in scenes):
        raise InputError(
            f"A {suffix} file cannot take --background none, which is for .png, .svg and .pdf; "
            'give your slide\'s colour instead, like --background "#f5f0e6".'
        )


def _check_page_count(pages: int) -> None:
    if pages > MAX_EXPORT_PAGES:
        raise InputError(
            f"That would make {pages:,} pages, and the limit is "
            f"{MAX_EXPORT_PAGES:,}; lower --steps, or use --pages key."
        )


def _frame_format(path: Path, look: Look) -> _FrameFormat:
    suffix = path.suffix.lower()
    usual_size = PROJECTOR_SIZE if suffix in _PROJECTED else DEFAULT_SIZE
    size = look.size or usual_size
    if suffix == ".gif":
        return _FrameFormat(size, min(look.fps, gif.MAX_FPS))
    if suffix in _ANIMATED:
        return _FrameFormat(size, look.fps)
    return _FrameFormat(size, None)


def _plan_batch(
    paths: list[Path], scenes: Sequence[Scene], frame_format: _FrameFormat, drafts: Drafts
) -> _Batch:
    scenes = at_size(scenes, frame_format.size)
    if frame_format.fps:
        check_duration(scenes)
        plan = list(plan_animation(scenes, frame_format.fps))
    else:
        scenes = [with_storyboard(scene) for scene in scenes]
        plan = plan_pages(scenes)
    files = [_PictureFile(path, plan, drafts) for path in paths]
    return _Batch(files, scenes, frame_format.fps or scenes[0].look.fps)


def _write_pixel_files(batch: _Batch) -> None:
    """Paint each frame once, for all the files that are made of pixels."""
    files = [file for file in batch.files if file.suffix in _MADE_OF_PIXELS]
    if not files:
        return
    plan = max((file.plan for file in files), key=len)
    with ExitStack() as stack:
        advance = stack.enter_context(track("Drawing", len(plan)))
        adders = [stack.enter_context(_pixel_writer(file, batch)) for file in files]
        for frame in frames(batch.scenes, plan):
            for add in adders:
                add(frame)
            advance()


def _pixel_writer(file: _PictureFile, batch: _Batch) -> AbstractContextManager[AddFrame]:
    """A format's library is slow to load, so it loads only when it is needed."""
    draft = file.drafts[0]
    if file.suffix == ".gif":
        return gif.writer(draft, batch.scenes, batch.fps)
    if file.suffix == ".mp4":
        from kmeans_anim.export import mp4

        return mp4.writer(draft, batch.scenes, batch.fps)
    if file.suffix == ".pptx":
        from kmeans_anim.export import powerpoint

        return powerpoint.writer(draft, batch.scenes, batch.fps)
    page_numbers = [page.start for page in file.plan]
    return nullcontext(partial(_save_png, dict(zip(page_numbers, file.drafts, strict=True))))


def _save_png(path_of_page: dict[int, Path], frame: Frame) -> None:
    if frame.start in path_of_page:
        path_of_page[frame.start].write_bytes(frame.png)


def _write_vector_file(
    file: _PictureFile, scenes: Sequence[Scene], page_options: PageOptions
) -> None:
    with track("Drawing", len(file.plan)) as advance:
        if file.suffix == ".html":
            from kmeans_anim.export.web_page import write_page

            write_page(file.drafts[0], scenes, page_options, advance)
        elif file.suffix == ".pdf":
            from kmeans_anim.export.vector import write_pdf

            write_pdf(file.drafts[0], file.plan, advance)
        else:
            from kmeans_anim.export.vector import write_svg

            write_svg(file.drafts, file.plan, advance)
