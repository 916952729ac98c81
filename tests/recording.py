"""A pen that keeps what it is asked to draw, so that tests can say what is where."""

from typing import NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.transforms import Bbox

from kmeans_anim.drawing import lettering
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.story.timeline import Moment


class Text(NamedTuple):
    text: str
    x: float
    y: float
    align: str
    box: Bbox
    size: float
    colour: tuple


class Marker(NamedTuple):
    place: np.ndarray
    shape: object
    radius: float
    fill: tuple


class Line(NamedTuple):
    corners: np.ndarray
    colour: tuple
    dashes: tuple


class RecordingPen(Pen):
    def __init__(self):
        super().__init__(RendererAgg(1, 1, 72), 1)
        self.texts, self.stamps, self.strokes, self.discs, self.polygons = [], [], [], [], []

    def text(
        self, x, y, text, size, colour, align="left", *, bold=False, mono=False, upwards=False
    ):
        length = lettering.width_of(text, size, bold, mono)
        start = -length * {"left": 0, "center": 0.5, "right": 1}[align]
        if upwards:
            box = Bbox.from_bounds(x - size / 2, y + start, size, length)
        else:
            box = Bbox.from_bounds(x + start, y - size / 2, length, size)
        if text:
            self.texts.append(Text(text, x, y, align, box, size, colour))

    def markers(self, places, shape, radius, fill, edge=None, width=0.0):
        self.stamps += [Marker(place, shape, radius, fill) for place in places]

    def lines(self, strokes, colour, width, *, crisp=False, dashes=()):
        self.strokes += [Line(np.array(each), colour, tuple(dashes)) for each in strokes]

    def disc(self, x, y, radius, fill, edge=None, width=0.0, *, outline=None):
        self.discs.append(Marker(np.array([x, y]), outline, radius, fill))

    def polygon(self, corners, fill, *, smooth=True, opacity=1.0):
        self.polygons.append((np.array(corners), fill))


def recorded(scene, beat=-1, layers=slice(None), progress=1.0, vector=False):
    """Each part of a beat's picture, as its box and the pen that drew it. Plots come first."""
    parts = []
    picture = scene.picture(Moment(beat % len(scene.timeline.beats), progress))
    plot_middles = [plot.view.box.middle for plot in scene.plots]

    def is_plot(part):
        return len(part.layers) >= 4 and any(part.box.contains(*at) for at in plot_middles)

    for part in sorted(picture.parts, key=is_plot, reverse=True):
        pen = RecordingPen()
        pen.is_vector = vector
        for layer in part.layers[layers]:
            layer.paint(pen)
        parts.append((part.box, pen))
    return parts


def words_drawn(scene, beat=-1):
    return " ".join(each.text for _, pen in recorded(scene, beat) for each in pen.texts)
