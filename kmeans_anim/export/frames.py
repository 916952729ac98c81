"""Which moments a file shows, and the one stream of rendered frames for every pixel format."""

import struct
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from io import BytesIO
from typing import NamedTuple, TypeAlias

from matplotlib.backends.backend_agg import RendererAgg
from PIL import Image
from PIL.PngImagePlugin import putchunk

from kmeans_anim.arrays import Bytes
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.raster import Raster
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.drawing.storyboard import storyboard
from kmeans_anim.export.patches import Differ, Patch
from kmeans_anim.story.timeline import Moment

# Decks and the page fill a projector, so they get its pixels.
PROJECTOR_SIZE = (1920, 1080)
_TRUE_COLOUR = 2


class Cue(NamedTuple):
    """A moment of one scene, on screen for `length` frames from frame `start` of the movie."""

    scene: Scene
    moment: Moment
    start: int
    length: int
    # The number of its beat among those that the file shows, counted through all the scenes.
    page: int


def cues(scenes: Sequence[Scene], fps: int) -> Iterator[Cue]:
    start = beats = 0
    for scene in scenes:
        for moment, _, length in scene.timeline.samples(fps, scene.look.pause):
            yield Cue(scene, moment, start, length, beats + moment.beat)
            start += length
        beats += len(scene.timeline.beats)


def at_size(scenes: Sequence[Scene], usual: tuple[int, int]) -> list[Scene]:
    """The scenes at one size: the one that the first asks for, or else the `usual` one."""
    size = scenes[0].look.size or usual
    return [
        each
        if each.look.frame_size == size
        else Scene(each.timeline, replace(each.look, size=size))
        for each in scenes
    ]


def chosen_beats(scene: Scene) -> list[int]:
    timeline, which = scene.timeline, scene.look.pages
    return [index for index in range(len(timeline.beats)) if timeline.is_page(index, which)]


def boarded(scene: Scene) -> Scene:
    """With --storyboard, a scene of one page that shows all the chosen beats."""
    beats = chosen_beats(scene)
    return storyboard(scene, beats) if scene.look.storyboard and len(beats) > 1 else scene


def pages(scenes: Sequence[Scene]) -> list[Cue]:
    """Each scene's chosen beats, at rest, numbered from 0."""
    chosen = [(scene, Moment(beat)) for scene in scenes for beat in chosen_beats(scene)]
    return [Cue(scene, moment, page, 1, page) for page, (scene, moment) in enumerate(chosen)]


class Frame:
    """Valid until the next frame is drawn. Each encoding of it is made once, for all writers."""

    def __init__(
        self, cue: Cue, pixels: Bytes, changed: list[Box], differ: Callable[[], Differ]
    ) -> None:
        self.scene, self.moment, self.start, self.length, self.page = cue
        self.pixels, self.changed, self._differ = pixels, changed, differ

    @property
    def differ(self) -> Differ:
        return self._differ()

    @property
    def at_rest(self) -> bool:
        return self.moment.progress == 1

    @cached_property
    def patch(self) -> Patch | None:
        """A writer that reads this must read it from every frame."""
        return self.differ.patch(self.scene, self.moment, self.pixels, self.changed)

    @cached_property
    def png(self) -> bytes:
        return png_of(self.pixels)


def png_of(pixels: Bytes) -> bytes:
    """Pillow tries every filter on every row. Flat colours do better with none, 3× as fast."""
    height, width, _ = pixels.shape
    # Each row starts with a zero, for "no filter": the padding that ends the row before.
    rows = memoryview(Image.fromarray(pixels).tobytes("raw", "RGB", 3 * width + 1))[:-1]
    packer = zlib.compressobj(1)
    file = BytesIO()
    file.write(b"\x89PNG\r\n\x1a\n")
    putchunk(file, b"IHDR", struct.pack(">2I5B", width, height, 8, _TRUE_COLOUR, 0, 0, 0))
    putchunk(file, b"IDAT", packer.compress(b"\0"), packer.compress(rows), packer.flush())
    putchunk(file, b"IEND")
    return file.getvalue()


Sink: TypeAlias = Callable[[Frame], None]


def frames(scenes: Sequence[Scene], wanted: Iterable[Cue]) -> Iterator[Frame]:
    raster = Raster(RendererAgg(*scenes[0].look.frame_size, 72))
    differ = cache(partial(Differ, scenes))
    for cue in wanted:
        changed = raster.show(cue.scene.picture(cue.moment))
        yield Frame(cue, raster.pixels, changed, differ)
