"""MP4 that plays anywhere: H.264, yuv420p, a constant rate, and the index at the front."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import av
import numpy as np
from av.video.codeccontext import VideoCodecContext
from av.video.reformatter import Colorspace, VideoReformatter

from kmeans_anim.arrays import Bytes
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.frames import AddFrame, Frame

_BT709 = 1
_LIMITED_RANGE = 1
# Most frames repeat the last, so searching for motion only costs time. The three tools that are
# switched back on are cheap, and keep the file small.
_X264 = {"preset": "ultrafast", "qp": "20", "x264-params": "cabac=1:8x8dct=1:partitions=i4x4,i8x8"}


@contextmanager
def writer(path: Path, scenes: Sequence[Scene], fps: int) -> Iterator[AddFrame]:
    converter = VideoReformatter()
    with av.open(str(path), "w", "mp4", options={"movflags": "+faststart"}) as container:
        stream = container.add_stream("libx264", fps, dict(_X264))
        _set_up(stream.codec_context, *scenes[0].look.frame_size)

        def add(frame: Frame) -> None:
            rgba = av.VideoFrame.from_numpy_buffer(_with_even_sides(frame.pixels), "rgba")
            picture = converter.reformat(rgba, format="yuv420p", dst_colorspace=Colorspace.ITU709)
            for tick in range(frame.start, frame.start + frame.length):
                picture.pts = tick
                container.mux(stream.encode(picture))

        yield add
        # The encoder still holds the last few frames.
        container.mux(stream.encode())


def _set_up(codec: VideoCodecContext, width: int, height: int) -> None:
    codec.width = width + width % 2
    codec.height = height + height % 2
    codec.pix_fmt = "yuv420p"
    codec.colorspace = _BT709
    codec.color_primaries = _BT709
    codec.color_trc = _BT709
    codec.color_range = _LIMITED_RANGE
    codec.thread_type = "FRAME"


def _with_even_sides(pixels: Bytes) -> Bytes:
    """H.264 needs even sides, so an odd one repeats its edge."""
    height, width, _ = pixels.shape
    if height % 2 == 0 and width % 2 == 0:
        return pixels
    return np.pad(pixels, ((0, height % 2), (0, width % 2), (0, 0)), "edge")
