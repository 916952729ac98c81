"""Puts a picture on a matplotlib Figure, for vector files, `FuncAnimation` and the window."""

from collections.abc import Callable, Sequence

from matplotlib.animation import FuncAnimation
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.story.timeline import Moment


class PaintedArtist(Artist):
    """Hands each draw of its figure to `paint`, with the figure's box in pixels."""

    def __init__(self, figure: Figure, paint: Callable[[RendererBase, Box], None]) -> None:
        super().__init__()
        self._whole, self._paint = figure, paint
        figure.add_artist(self)

    @property
    def frame(self) -> Box:
        return Box(0, 0, *self._whole.canvas.get_width_height(physical=True))

    def draw(self, renderer: RendererBase) -> None:
        self._paint(renderer, self.frame)


class SceneFigure:
    """A figure that shows `moment`, at whatever size it is drawn."""

    def __init__(
        self, scene: Scene, dpi: int, pen: Callable[[RendererBase, float], Pen] = Pen
    ) -> None:
        self.scene, self.moment, self._pen = scene, Moment(0), pen
        width, height = scene.look.frame_size
        # The sliver keeps a size from rounding down by a pixel.
        self.figure = Figure(((width + 1e-7) / dpi, (height + 1e-7) / dpi), dpi)
        FigureCanvasAgg(self.figure)
        self.artist = PaintedArtist(self.figure, self._paint)

    def _paint(self, renderer: RendererBase, frame: Box) -> None:
        if frame != self.scene.frame:
            self.scene = Scene(self.scene.timeline, self.scene.look, frame)
        self.scene.picture(self.moment).paint(self._pen(renderer, frame.height))


def func_animation(scenes: Sequence[Scene]) -> FuncAnimation:
    """Every timeline in turn, at a constant frame rate."""
    stage, look = SceneFigure(scenes[0], dpi=100), scenes[0].look
    frames = [
        (scene, sample.moment)
        for scene in scenes
        for sample in scene.timeline.samples(look.fps, scene.look.pause)
        for _ in range(sample.length)
    ]

    def show(frame: tuple[Scene, Moment]) -> list[Artist]:
        scene, stage.moment = frame
        if scene.timeline is not stage.scene.timeline:
            stage.scene = scene
        return [stage.artist]

    return FuncAnimation(stage.figure, show, frames, interval=1000 / look.fps, repeat=look.loop)
