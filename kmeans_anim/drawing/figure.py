"""Puts a picture on a matplotlib Figure, for vector files, `FuncAnimation` and the window."""

from collections.abc import Callable, Iterator, Sequence

from matplotlib.animation import FuncAnimation
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.story.timeline import Moment

# Added to a size in pixels, so that turning it into inches and back cannot lose one. It is too
# small for a PDF to record, or viewers would add a white line along two edges of the page.
_HAIR = 1e-11


class PaintedArtist(Artist):
    """Hands each draw of its figure to `paint`, with the figure's box in pixels."""

    def __init__(self, figure: Figure, paint: Callable[[RendererBase, Box], None]) -> None:
        super().__init__()
        self._whole_figure = figure
        self._paint = paint
        figure.add_artist(self)

    @property
    def frame(self) -> Box:
        width, height = self._whole_figure.canvas.get_width_height(physical=True)
        return Box(0, 0, width, height)

    def draw(self, renderer: RendererBase) -> None:
        self._paint(renderer, self.frame)


class SceneFigure:
    """A figure that shows its `scene` at its `moment`, at whatever size it is drawn."""

    def __init__(self, scene: Scene, dpi: int) -> None:
        self.scene = scene
        self.moment = Moment(0)
        width, height = scene.look.frame_size
        inches = ((width + _HAIR) / dpi, (height + _HAIR) / dpi)
        # The picture paints its own background, or none.
        self.figure = Figure(inches, dpi, frameon=False)
        FigureCanvasAgg(self.figure)
        self.artist = PaintedArtist(self.figure, self._paint)

    def _paint(self, renderer: RendererBase, frame: Box) -> None:
        if frame != self.scene.frame:
            self.scene = Scene(self.scene.timeline, self.scene.look, frame)
        self.scene.picture(self.moment).paint(Pen(renderer, frame.height))


def func_animation(scenes: Sequence[Scene]) -> FuncAnimation:
    """Every scene in turn, at a constant frame rate."""
    look = scenes[0].look
    stage = SceneFigure(scenes[0], dpi=100)

    def show(frame: tuple[Scene, Moment]) -> list[Artist]:
        scene, moment = frame
        stage.moment = moment
        # The stage's own scene may have been laid out anew, for a figure that was resized.
        if scene.timeline is not stage.scene.timeline:
            stage.scene = scene
        return [stage.artist]

    frames = list(_every_frame(scenes, look.fps))
    return FuncAnimation(stage.figure, show, frames, interval=1000 / look.fps, repeat=look.loop)


def _every_frame(scenes: Sequence[Scene], fps: int) -> Iterator[tuple[Scene, Moment]]:
    for scene in scenes:
        for sample in scene.timeline.samples(fps, scene.look.pause):
            for _ in range(sample.length):
                yield scene, sample.moment
