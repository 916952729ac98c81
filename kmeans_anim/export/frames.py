"""Which moments a file shows, and the one stream of painted frames for every pixel format."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

from matplotlib.backends.backend_agg import RendererAgg

from kmeans_anim.arrays import Bytes
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.raster import Raster
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.png import png_of, transparent_png_of
from kmeans_anim.story.timeline import Moment

# Decks and the page fill a projector, so they get its pixels.
PROJECTOR_SIZE = (1920, 1080)
# At this many dots to the inch, matplotlib's point is a pixel.
DPI = 72


class PlannedFrame(NamedTuple):
    """A moment of one scene, which a file is to show."""

    scene: Scene
    moment: Moment
    # A page's number, from 0. In an animation, the tick of the frame rate at which it appears.
    start: int = 0
    # For how many ticks it stays.
    length: int = 1


@dataclass(eq=False)
class Frame:
    """A planned frame with its pixels, which are valid only until the next frame is painted."""

    scene: Scene
    moment: Moment
    start: int
    length: int
    # (height, width, 4): red, green, blue and alpha.
    pixels: Bytes
    # Outside these boxes, the pixels are those of the frame before.
    changed: list[Box]

    @cached_property
    def png(self) -> bytes:
        if self.scene.theme.transparent:
            return transparent_png_of(self.pixels)
        return png_of(self.pixels)


# Adds a frame to a file that is being written.
AddFrame: TypeAlias = Callable[[Frame], None]


def plan_animation(scenes: Sequence[Scene], fps: int) -> Iterator[PlannedFrame]:
    """Every frame of the scenes, played one after another."""
    start = 0
    for scene in scenes:
        for sample in scene.timeline.samples(fps, scene.look.pause):
            yield PlannedFrame(scene, sample.moment, start, sample.length)
            start += sample.length


def plan_pages(scenes: Sequence[Scene]) -> list[PlannedFrame]:
    """Each scene's chosen beats, at rest."""
    pages: list[PlannedFrame] = []
    for scene in scenes:
        for beat in chosen_beats(scene):
            pages.append(PlannedFrame(scene, Moment(beat), start=len(pages)))
    return pages


def frames(scenes: Sequence[Scene], plan: Iterable[PlannedFrame]) -> Iterator[Frame]:
    """Paint each planned frame over the one before."""
    raster = Raster(RendererAgg(*scenes[0].look.frame_size, DPI))
    for scene, moment, start, length in plan:
        changed = raster.show(scene.picture(moment))
        yield Frame(scene, moment, start, length, raster.pixels, changed)


def at_size(scenes: Sequence[Scene], usual: tuple[int, int]) -> list[Scene]:
    """The scenes at one size: the one that the first asks for, or else the `usual` one."""
    size = scenes[0].look.size or usual
    return [_resized(scene, size) for scene in scenes]


def _resized(scene: Scene, size: tuple[int, int]) -> Scene:
    if scene.look.frame_size == size:
        return scene
    return Scene(scene.timeline, replace(scene.look, size=size))


def title_of(scene: Scene) -> str:
    """What a file that opens with this scene is called inside."""
    return scene.look.title or scene.timeline.subtitle


def chosen_beats(scene: Scene) -> list[int]:
    """The beats that --pages picks."""
    timeline = scene.timeline
    beats = range(len(timeline.beats))
    return [beat for beat in beats if timeline.is_page(beat, scene.look.pages)]


def with_storyboard(scene: Scene) -> Scene:
    """With --storyboard, a scene of one page that shows all the chosen beats."""
    beats = chosen_beats(scene)
    if not scene.look.storyboard or len(beats) == 1:
        return scene
    from kmeans_anim.drawing.storyboard import storyboard

    return storyboard(scene, beats)
