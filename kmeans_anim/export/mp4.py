"""MP4 that plays anywhere: H.264, yuv420p, a constant rate, and the index at the front."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import Colorspace, VideoReformatter

from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.frames import Frame, Sink

_BT709 = 1
_LIMITED_RANGE = 1
# Most frames repeat the last, so searching for motion only costs time. The three tools that are
# switched back on are cheap, and keep the file small.
_X264 = {"preset": "ultrafast", "qp": "20", "x264-params": "cabac=1:8x8dct=1:partitions=i4x4,i8x8"}


@contextmanager
def writer(path: Path, scenes: Sequence[Scene], fps: int) -> Iterator[Sink]:
    width, height = scenes[0].look.frame_size
    # H.264 needs even sides, so an odd one repeats its edge.
    padding = ((0, height % 2), (0, width % 2), (0, 0))
    converter = VideoReformatter()

    def add(frame: Frame) -> None:
        pixels = np.pad(frame.pixels, padding, "edge") if width % 2 or height % 2 else frame.pixels
        source = av.VideoFrame.from_numpy_buffer(pixels, "rgba")
        picture = converter.reformat(source, format="yuv420p", dst_colorspace=Colorspace.ITU709)
        for picture.pts in range(frame.start, frame.start + frame.length):
            container.mux(stream.encode(picture))

    with av.open(str(path), "w", "mp4", options={"movflags": "+faststart"}) as container:
        stream = container.add_stream("libx264", fps, dict(_X264))
        codec = stream.codec_context
        codec.width, codec.height = width + width % 2, height + height % 2
        codec.pix_fmt = "yuv420p"
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range = _LIMITED_RANGE
        codec.thread_type = "FRAME"
        yield add
        container.mux(stream.encode())
