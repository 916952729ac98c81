"""What is under the pointer, and the answer to "why is that one blue?": its distances."""

from functools import partial
from typing import NamedTuple

import numpy as np

from kmeans_anim.arrays import Floats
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

NEAREST_CENTERS = 3


def point_at(plot: Plot, pixel: Floats, slack: float) -> int | None:
    pixels, reach = plot.points.pixels, plot.points.radius + 2 * slack
    near = np.flatnonzero(abs(pixels[:, 0] - pixel[0]) <= reach)
    near = near[((pixels[near] >= plot.view.box[:2]) & (pixels[near] <= plot.view.box[2:])).all(1)]
    found = _nearest(pixels[near], pixel, reach)
    return None if found is None else int(near[found])


def center_at(plot: Plot, centers: Floats, pixel: Floats, slack: float) -> int | None:
    return _nearest(plot.points.pinned(centers), pixel, plot.center_radius(len(centers)) + slack)


def _nearest(pixels: Floats, pixel: Floats, reach: float) -> int | None:
    gaps = np.hypot(*(pixels - pixel).T)
    return int(gaps.argmin()) if len(gaps) and gaps.min() <= reach else None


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


class Probe(NamedTuple):
    """A point, and the centers that it is measured against, in the data's units."""

    plot: Plot
    name: str
    pixel: Floats
    place: Floats
    centers: Floats
    styles: tuple[int, ...]
    # A point in the hand is not in the picture beneath.
    carried: bool = False

    def distances(self) -> dict[int, float]:
        """To the nearest centers, in the clustered space: every column, standardized or not."""
        if not len(self.centers):
            return {}
        scaling = self.plot.panel.scaling
        gaps = np.linalg.norm(scaling.apply(self.centers) - scaling.apply(self.place), axis=1)
        nearest = np.argsort(gaps, kind="stable")[:NEAREST_CENTERS]
        return dict(zip(nearest.tolist(), gaps[nearest].tolist(), strict=True))


class _Plate(NamedTuple):
    text: str
    size: float
    # The cluster whose distance it gives.
    cluster: int | None
    box: Box = Box(0, 0, 0, 0)


def probe_part(probe: Probe, scene: Scene) -> Part:
    plot, distances, size = probe.plot, probe.distances(), 21 * scene.unit
    box, radius = plot.view.box, plot.center_radius(len(probe.styles))
    centers = plot.points.pinned(probe.centers)
    ends = _cut_short(probe.pixel, plot.points.pixels_of(probe.centers)[[*distances]], box)
    written = scene.words.one_precision([*distances.values()] or [0])
    plates = [_Plate(written(distance), size, cluster) for cluster, distance in distances.items()]
    name = probe.name
    if distances and plot.panel.scaling.standardized:
        name += f" · {scene.words('point-z-scores')}"
    plates.append(_Plate(*fit_line(name, size, max(box.width * 0.8, 8 * size), bold=True), None))

    # Each number goes beside the middle of its line, and the name beside the point.
    halves = np.array(
        [(width_of(p.text, p.size, True) / 2 + size * 0.4, size * 0.7) for p in plates]
    )
    along = probe.pixel + (ends - probe.pixel) * np.linspace(0, 1, 12)[:, None, None]
    obstacles = [squares(centers, radius), squares(probe.pixel[None], size * 0.7)]
    obstacles.append(squares(along.reshape(-1, 2), size * 0.15))
    anchors = np.vstack([(ends + probe.pixel) / 2, probe.pixel])
    places = label_places(anchors, halves, size * 0.3, np.vstack(obstacles), scene.frame)
    corners = np.hstack([places - halves, places + halves]).round().astype(int).tolist()
    plates = [plate._replace(box=Box(*each)) for plate, each in zip(plates, corners, strict=True)]

    spots = np.vstack([ends, probe.pixel])
    reach = Box(*map(int, spots.min(axis=0)), *map(int, spots.max(axis=0)))
    margin = -size - plot.points.radius
    area = Box.around([reach, *(plate.box for plate in plates)]).inset(*[margin] * 4)
    key = (plates, spots.tobytes(), probe.carried)
    return pane(area, key, partial(_paint, probe, ends, plates, scene))


def _cut_short(start: Floats, ends: Floats, box: Box) -> Floats:
    """A line to a center out of view keeps its true direction, and stops at the edge."""
    ways, inside = ends - start, ends.clip(box[:2], box[2:]) - start
    shares = np.divide(inside, ways, out=np.ones(ways.shape), where=ways != 0)
    shortened: Floats = start + ways * shares.min(axis=1, keepdims=True)
    return shortened


def _paint(probe: Probe, ends: Floats, plates: list[_Plate], scene: Scene, pen: Pen) -> None:
    theme, unit, (x, y) = scene.theme, scene.unit, probe.pixel.tolist()
    ring = probe.plot.points.radius * 1.3 + 5 * unit
    rim = probe.plot.center_radius(len(probe.styles))
    for rank, end in reversed([*enumerate(ends)]):
        # A line runs from the ring to the center's rim, and so hides neither.
        if (length := float(np.hypot(*(end - probe.pixel)))) > ring + rim:
            line = probe.pixel + np.outer([ring, length - rim], (end - probe.pixel) / length)
            width = (2.0 if rank else 4.0) * unit
            pen.lines([line], theme.background, width + 2.5 * unit)
            pen.lines([line], theme.ink, width)
    if probe.carried:
        cluster = plates[0].cluster
        style = 0 if cluster is None else probe.styles[cluster]
        colour = theme.grey if cluster is None else theme.colour(style)
        pen.markers(probe.pixel[None], shape(style), ring * 0.6, colour)
    pen.disc(x, y, ring, None, theme.ink, 2.5 * unit)
    for rank, (text, size, cluster, box) in enumerate(plates):
        colour = theme.ink if cluster is None else theme.colour(probe.styles[cluster])
        pen.rounded(box, size * 0.4, colour)
        # The nearest center's number is filled in, as that center wins the point.
        hollow = cluster is not None and rank > 0
        if hollow:
            pen.rounded(box.inset(*[2 * unit] * 4), size * 0.3, theme.background)
        ink = theme.ink if hollow else theme.lettering_on(colour)
        pen.text(*box.middle, text, size, ink, "center", bold=not hollow)
