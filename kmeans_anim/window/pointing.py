"""What is under the pointer, and the answer to "why is that one blue?": its distances."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.centers import GlidingCenters
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.label_places import label_places, squares
from kmeans_anim.drawing.lettering import fit_line, width_of
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.plot import Plot
from kmeans_anim.drawing.raster import Part, pane
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.drawing.theme import shape
from kmeans_anim.story.row_names import row_name
from kmeans_anim.story.timeline import Panel
from kmeans_anim.story.words import Words
from kmeans_anim.text import printable

_NEAREST_CENTERS = 3
_TEXT_SIZE = 21
# Tags keep clear of a line by keeping clear of this many spots along it.
_SPOTS_PER_LINE = 12


def inside(pixels: Floats, box: Box) -> NDArray[np.bool_]:
    """Tell for each pixel whether it is in `box`."""
    x, y = pixels.T
    across = (box.left <= x) & (x <= box.right)
    down = (box.top <= y) & (y <= box.bottom)
    return np.asarray(across & down)


def box_around(pixels: Floats, margin: float) -> Box:
    left, top = pixels.min(axis=0) - margin
    right, bottom = pixels.max(axis=0) + margin
    return Box(math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))


def point_at(plot: Plot, pixel: Floats, slack: float) -> int | None:
    """The row of the nearest point in view, if `pixel` is within `slack` of its marker."""
    pixels = plot.points.pixels
    reach = plot.points.radius + slack
    # Among a million points, it pays to look at x alone first.
    rows = np.flatnonzero(abs(pixels[:, 0] - pixel[0]) <= reach)
    rows = rows[inside(pixels[rows], plot.view.box)]
    found = _nearest(pixels[rows], pixel, reach)
    return None if found is None else int(rows[found])


def center_at(plot: Plot, centers: Floats, pixel: Floats, slack: float) -> int | None:
    """The nearest center, if `pixel` is within `slack` of its marker."""
    reach = plot.center_radius(len(centers)) + slack
    return _nearest(plot.points.pinned(centers), pixel, reach)


def badge_at(centers: GlidingCenters, pixel: Floats) -> int | None:
    """The hollow center whose number is at `pixel`. That badge looks just like a center."""
    badges = centers.badges()
    places = np.reshape([*badges.values()], (-1, 2))
    found = _nearest(places, pixel, centers.radius)
    return None if found is None else [*badges][found]


def _nearest(pixels: Floats, pixel: Floats, reach: float) -> int | None:
    gaps = np.linalg.norm(pixels - pixel, axis=1)
    if len(gaps) == 0 or gaps.min() > reach:
        return None
    return int(gaps.argmin())


def name_of(panel: Panel, row: int, words: Words) -> str:
    """Its letter or name, or else where to find it in its file; and its class, where shown."""
    data = panel.data
    name = panel.names[row] if panel.names else row_name(data, row, words)
    if name.isdecimal():
        # A bare number would pass for a distance.
        name = words("point-row", number=name)
    if panel.legend and data.classes and data.classes.codes[row] >= 0:
        name += f" · {data.classes.names[data.classes.codes[row]]}"
    return printable(name)


class MeasuredPoint(NamedTuple):
    """A point, and the centers that it is measured against."""

    plot: Plot
    name: str
    pixel: Floats
    # These two are in the data's units.
    place: Floats
    centers: Floats
    styles: tuple[int, ...]
    # A point in the hand is not in the picture beneath.
    carried: bool = False

    def distances(self) -> dict[int, float]:
        """To the nearest centers, in the clustered space: every column, standardized or not."""
        if len(self.centers) == 0:
            return {}
        scaling = self.plot.panel.scaling
        gaps = np.linalg.norm(scaling.apply(self.centers) - scaling.apply(self.place), axis=1)
        nearest = np.argsort(gaps, kind="stable")[:_NEAREST_CENTERS]
        return {int(cluster): float(gaps[cluster]) for cluster in nearest}

    @property
    def center_radius(self) -> float:
        return self.plot.center_radius(len(self.styles))


class _Tag(NamedTuple):
    """Text on a small plate: a distance, or the point's name."""

    text: str
    size: float
    # The cluster whose distance it gives.
    cluster: int | None = None


def measurement_part(point: MeasuredPoint, scene: Scene, words: Words) -> Part:
    """A ring round the point, its name, and measured lines to the nearest centers."""
    plot = point.plot
    size = _TEXT_SIZE * scene.unit
    distances = point.distances()
    center_pixels = plot.points.pixels_of(point.centers)[list(distances)]
    ends = _cut_short(point.pixel, center_pixels, plot.view.box)
    tags = _tags(point, distances, size, words)
    boxes = _tag_boxes(tags, point, ends, size, scene.frame)

    spots = np.vstack([ends, point.pixel])
    area = Box.around([box_around(spots, margin=size + plot.points.radius), *boxes])
    key = (tags, boxes, spots.tobytes(), point.carried)
    return pane(area, key, partial(_paint, point, ends, tags, boxes, scene))


def _cut_short(start: Floats, ends: Floats, box: Box) -> Floats:
    """A line to a center out of view keeps its true direction, and stops at the edge."""
    whole = ends - start
    visible = ends.clip((box.left, box.top), (box.right, box.bottom)) - start
    shares = np.divide(visible, whole, out=np.ones(whole.shape), where=whole != 0)
    shortened: Floats = start + whole * shares.min(axis=1, keepdims=True)
    return shortened


def _tags(
    point: MeasuredPoint, distances: dict[int, float], size: float, words: Words
) -> list[_Tag]:
    """The distances from the shortest to the longest, then the name."""
    tags = []
    name = point.name
    if distances:
        written = words.one_precision(list(distances.values()))
        tags = [_Tag(written(distance), size, cluster) for cluster, distance in distances.items()]
        if point.plot.panel.scaling.standardized:
            name += f" · {words('point-z-scores')}"
    room = max(point.plot.view.box.width * 0.8, 8 * size)
    name, name_size = fit_line(name, size, room, bold=True)
    return [*tags, _Tag(name, name_size)]


def _tag_boxes(
    tags: list[_Tag], point: MeasuredPoint, ends: Floats, size: float, frame: Box
) -> list[Box]:
    """Each distance goes beside the middle of its line, and the name beside the point."""
    anchors = np.vstack([(ends + point.pixel) / 2, point.pixel])
    widths = [width_of(tag.text, tag.size, bold=True) for tag in tags]
    half_sizes = np.array([(width / 2 + size * 0.4, size * 0.7) for width in widths])
    spots_on_lines = np.linspace(point.pixel, ends, _SPOTS_PER_LINE).reshape(-1, 2)
    obstacles = [
        squares(point.plot.points.pinned(point.centers), point.center_radius),
        squares(np.array([point.pixel]), size * 0.7),
        squares(spots_on_lines, size * 0.15),
    ]
    middles = label_places(anchors, half_sizes, size * 0.3, np.vstack(obstacles), frame)
    corners = np.hstack([middles - half_sizes, middles + half_sizes])
    return [Box(*each) for each in corners.round().astype(int).tolist()]


def _paint(
    point: MeasuredPoint, ends: Floats, tags: list[_Tag], boxes: list[Box], scene: Scene, pen: Pen
) -> None:
    theme = scene.theme
    ring = point.plot.points.radius * 1.3 + 5 * scene.unit
    # The shortest line is the thickest, and lies on top.
    for rank in reversed(range(len(ends))):
        width = 4.0 if rank == 0 else 2.0
        _paint_line(point, ends[rank], ring, width * scene.unit, scene, pen)
    if point.carried:
        _paint_carried(point, tags[0].cluster, ring * 0.6, scene, pen)
    x, y = point.pixel
    pen.disc(x, y, ring, None, theme.ink, 2.5 * scene.unit)
    for rank, (tag, box) in enumerate(zip(tags, boxes, strict=True)):
        colour = theme.ink if tag.cluster is None else theme.colour(point.styles[tag.cluster])
        pen.rounded(box, tag.size * 0.4, colour)
        # Of the distances only the shortest is filled in, as that center wins the point.
        if rank == 0 or tag.cluster is None:
            ink = theme.lettering_on(colour)
            pen.text(*box.middle, tag.text, tag.size, ink, "center", bold=True)
        else:
            rim = 2 * scene.unit
            pen.rounded(box.inset(rim, rim, rim, rim), tag.size * 0.3, theme.background)
            pen.text(*box.middle, tag.text, tag.size, theme.ink, "center")


def _paint_line(
    point: MeasuredPoint, end: Floats, ring: float, width: float, scene: Scene, pen: Pen
) -> None:
    """The line runs from the ring to the center's rim, and so hides neither."""
    length = math.dist(point.pixel, end)
    if length <= ring + point.center_radius:
        return
    direction = (end - point.pixel) / length
    line = [point.pixel + direction * ring, end - direction * point.center_radius]
    pen.lines([line], scene.theme.background, width + 2.5 * scene.unit)
    pen.lines([line], scene.theme.ink, width)


def _paint_carried(
    point: MeasuredPoint, cluster: int | None, radius: float, scene: Scene, pen: Pen
) -> None:
    """The point's marker, in the style of its nearest center if there is one."""
    pixels = np.array([point.pixel])
    if cluster is None:
        pen.markers(pixels, shape(0), radius, scene.theme.grey)
    else:
        style = point.styles[cluster]
        pen.markers(pixels, shape(style), radius, scene.theme.colour(style))
