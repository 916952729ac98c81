"""GIF: changed pixels only, a pause as one long frame, written as it goes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from PIL import GifImagePlugin

from kmeans_anim.arrays import Bytes
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.frames import Frame, Sink
from kmeans_anim.export.palette import TRANSPARENT
from kmeans_anim.export.patches import Patch

# Viewers slow down any frame shorter than this.
_SHORTEST_MS = 20
MAX_FPS = 1000 // _SHORTEST_MS
_KEEP_PREVIOUS = 1


@contextmanager
def writer(path: Path, scenes: Sequence[Scene], fps: int) -> Iterator[Sink]:
    pending: Patch | None = None
    header_colours: Bytes | None = None
    written_ms = seen_ms = 0

    def flush() -> None:
        nonlocal written_ms
        assert pending
        for sheet in pending.sheets:
            # Extra sheets borrow their time from the frames that follow.
            duration = max(_SHORTEST_MS, seen_ms - written_ms if sheet is pending.sheets[-1] else 0)
            options = {
                "duration": duration,
                "disposal": _KEEP_PREVIOUS,
                "include_color_table": sheet.colours is not header_colours,
            }
            if written_ms:
                options["transparency"] = TRANSPARENT
            file.writelines(GifImagePlugin.getdata(sheet.image(), pending[:2], **options))
            written_ms += duration

    def add(frame: Frame) -> None:
        nonlocal pending, header_colours, seen_ms
        if frame.patch:
            if pending:
                flush()
            else:
                first = frame.patch.sheets[0]
                info = {"duration": 1, "loop": 0 if scenes[0].look.loop else None}
                file.writelines(GifImagePlugin.getheader(first.image(), info=info)[0])
                header_colours = first.colours
            pending = frame.patch
        # Rounding the running total to GIF's 10 ms, not each delay, keeps the length right.
        seen_ms = 10 * ((frame.start + frame.length) * 100 // fps)

    with path.open("xb") as file:
        yield add
        flush()
        file.write(b";")
