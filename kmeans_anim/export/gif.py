"""GIF: one palette, changed pixels only, a pause as one long frame, written as it goes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from PIL import GifImagePlugin

from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.frames import Frame, Sink
from kmeans_anim.export.palette import TRANSPARENT
from kmeans_anim.export.patches import Patch

# Viewers slow down any frame shorter than 20 ms.
MAX_FPS = 50
_KEEP_PREVIOUS = 1


@contextmanager
def writer(path: Path, scenes: Sequence[Scene], fps: int) -> Iterator[Sink]:
    pending: Patch | None = None
    written_ms = seen_ms = 0

    def flush() -> None:
        nonlocal written_ms
        assert pending
        options = {"duration": seen_ms - written_ms, "disposal": _KEEP_PREVIOUS}
        if written_ms:
            options["transparency"] = TRANSPARENT
        file.writelines(GifImagePlugin.getdata(pending.image(), pending[:2], **options))
        written_ms = seen_ms

    def add(frame: Frame) -> None:
        nonlocal pending, seen_ms
        if frame.patch:
            if pending:
                flush()
            else:
                info = {"duration": 1, "loop": 0 if scenes[0].look.loop else None}
                header, _ = GifImagePlugin.getheader(frame.patch.image(), info=info)
                file.writelines(header)
            pending = frame.patch
        # Rounding the running total to GIF's 10 ms, not each delay, keeps the length right.
        seen_ms = 10 * ((frame.start + frame.length) * 100 // fps)

    with path.open("xb") as file:
        yield add
        flush()
        file.write(b";")
