"""GIF: changed pixels only, a pause as one long frame, written as it goes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from PIL import GifImagePlugin

from kmeans_anim.arrays import Bytes
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.frames import AddFrame, Frame
from kmeans_anim.export.palette import TRANSPARENT
from kmeans_anim.export.patches import IndexedImage, Patch, PatchMaker

# Viewers slow down any frame shorter than this.
_SHORTEST_MS = 20
MAX_FPS = 1000 // _SHORTEST_MS
# A GIF counts time in hundredths of a second.
_TIME_UNIT_MS = 10
_KEEP_PREVIOUS = 1
_LOOP_FOREVER = 0
_TRAILER = b";"


@contextmanager
def writer(path: Path, scenes: Sequence[Scene], fps: int) -> Iterator[AddFrame]:
    with path.open("xb") as file:
        gif = _GifFile(file, scenes, fps)
        yield gif.add
        gif.finish()


class _GifFile:
    """A patch waits to be written until the next one comes, which tells how long it is seen."""

    def __init__(self, file: BinaryIO, scenes: Sequence[Scene], fps: int) -> None:
        self._file = file
        self._fps = fps
        self._loop = _LOOP_FOREVER if scenes[0].look.loop else None
        self._patch_maker = PatchMaker(scenes)
        self._waiting: Patch | None = None
        self._header_colours: Bytes | None = None
        # When the last frame that was added ends, and the last image that was written.
        self._added_ms = 0
        self._written_ms = 0

    def add(self, frame: Frame) -> None:
        patch = self._patch_maker.patch(frame.scene, frame.moment, frame.pixels, frame.changed)
        if patch:
            if self._waiting:
                self._write_patch(self._waiting)
            else:
                self._write_header(patch.images[0])
            self._waiting = patch
        # Rounding the running total, not each delay, keeps the whole length right.
        end_ms = (frame.start + frame.length) * 1000 // self._fps
        self._added_ms = end_ms - end_ms % _TIME_UNIT_MS

    def finish(self) -> None:
        assert self._waiting
        self._write_patch(self._waiting)
        self._file.write(_TRAILER)

    def _write_header(self, first: IndexedImage) -> None:
        # Any duration makes Pillow write the version of GIF that can be animated.
        info = {"duration": 1, "loop": self._loop}
        header, _ = GifImagePlugin.getheader(first.to_pillow(), info=info)
        self._file.writelines(header)
        self._header_colours = first.colours

    def _write_patch(self, patch: Patch) -> None:
        *extra, last = patch.images
        # Extra images borrow their time from the frames that follow.
        for image in extra:
            self._write_image(image, patch, _SHORTEST_MS)
        self._write_image(last, patch, max(_SHORTEST_MS, self._added_ms - self._written_ms))

    def _write_image(self, image: IndexedImage, patch: Patch, duration_ms: int) -> None:
        options = {
            "duration": duration_ms,
            "disposal": _KEEP_PREVIOUS,
            "include_color_table": image.colours is not self._header_colours,
        }
        is_first = self._written_ms == 0
        if not is_first:
            options["transparency"] = TRANSPARENT
        corner = (patch.left, patch.top)
        self._file.writelines(GifImagePlugin.getdata(image.to_pillow(), corner, **options))
        self._written_ms += duration_ms
