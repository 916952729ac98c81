"""A photograph beside its repaintings, with the colour cube and the palette."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from weakref import WeakKeyDictionary

import numpy as np
from PIL import Image

from kmeans_anim.arrays import Bytes, Floats, Ints
from kmeans_anim.clustering.distances import nearest
from kmeans_anim.data.pixels import channels
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import fit_line, width_of
from kmeans_anim.drawing.panes import paint_caption
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.raster import Part, pane
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.features.photo.colour_cube import ColourCube
from kmeans_anim.features.photo.photo_layout import Tile, arrange_photos
from kmeans_anim.features.photo.photograph import Photograph
from kmeans_anim.features.photo.repainting import Repainting, palette_of
from kmeans_anim.features.photo.swatches import paint_strip, paint_swatches
from kmeans_anim.story.exhibit import Exhibit
from kmeans_anim.story.timeline import Moment

# A picture of so few colours is a drawing: smoothing would make up colours along its edges.
_DRAWING_COLOURS = 256
_CHECKER = 8


@dataclass(frozen=True, eq=False)
class PhotoExhibit(Exhibit):
    photograph: Photograph
    # Beside the original's title.
    status: str
    repaintings: tuple[Repainting, ...]

    def parts(self, scene: Scene, box: Box, moment: Moment) -> Iterator[Part]:
        if scene not in _painters:
            _painters[scene] = PhotoPainter(self, scene, box)
        return _painters[scene].parts(self, moment)

    def photograph_box(self, scene: Scene) -> Box:
        return _painters[scene].original

    def exact_colours(self) -> Bytes:
        """Every center's colour during the beat."""
        ends = [end for each in self.repaintings for end in (each.origins, each.centers)]
        return palette_of(np.concatenate(ends))


class Preview:
    """The photograph at the size at which it is shown. Images have their bottom row first."""

    def __init__(self, photograph: Photograph, size: tuple[int, int], theme: Theme) -> None:
        smooth = len(photograph.colours) > _DRAWING_COLOURS
        method = Image.Resampling.BICUBIC if smooth else Image.Resampling.NEAREST
        image = photograph.image.resize(size, method, reducing_gap=2).convert("RGBA")
        rgba = np.ascontiguousarray(np.asarray(image)[::-1])
        codes, places = np.unique(rgba.view("<u4") & 0xFFFFFF, return_inverse=True)
        self._colours, self._places = channels(codes).astype(float), places.reshape(size[::-1])
        self._alpha = rgba[..., 3] if photograph.image.mode == "RGBA" else None
        squares = (np.indices(size[::-1]) // _CHECKER).sum(axis=0) % 2
        self._backdrop = _opaque(np.array([theme.background, theme.wash], np.uint8))[squares]
        self.original = self._over_backdrop(rgba)
        # The last assignment of each k serves its update too.
        self._labels: dict[int, tuple[Floats, Ints]] = {}

    def repainted(self, joined: Floats, colours: Bytes) -> Bytes:
        k = len(colours)
        if k not in self._labels or self._labels[k][0] is not joined:
            self._labels[k] = joined, nearest(self._colours, joined[:k])
        codes = _opaque(colours).view("<u4").ravel()[self._labels[k][1]].take(self._places)
        rgba = codes[..., None].view(np.uint8)
        if self._alpha is None:
            return rgba
        rgba[..., 3] = self._alpha
        return self._over_backdrop(rgba)

    def _over_backdrop(self, rgba: Bytes) -> Bytes:
        return np.array(Image.alpha_composite(*map(Image.fromarray, (self._backdrop, rgba))))


class PhotoPainter:
    """What one scene keeps from frame to frame."""

    def __init__(self, exhibit: PhotoExhibit, scene: Scene, box: Box) -> None:
        self._photograph, self._layers = exhibit.photograph, scene.look.layers
        self._unit, self._theme, self._words = unit, theme, _ = scene.unit, scene.theme, scene.words
        self._timeline, image = scene.timeline, exhibit.photograph.image
        count, aspect = len(exhibit.repaintings) + 1, image.width / image.height
        self._layout = layout = arrange_photos(box, count, aspect, unit, "captions" in self._layers)
        self.original = layout.tiles[0].picture
        self._previews: dict[int, Preview] = {}
        if layout.cube:
            cube = self._split(layout.cube)[1].inset(20 * unit, 4 * unit, 0, 16 * unit)
            shown = [beat.exhibit for beat in scene.timeline.beats]
            colours = [each.exact_colours() for each in shown if isinstance(each, PhotoExhibit)]
            journeys = np.concatenate(colours)
            self._cube = ColourCube(exhibit.photograph.colours, journeys, cube, unit, theme)

    def parts(self, exhibit: PhotoExhibit, moment: Moment) -> Iterator[Part]:
        first, *others = self._layout.tiles
        yield self._title(first.title, self._words("photo-original"), exhibit.status)
        yield pane(self.original, self, self._paint_original)
        for tile, shown in zip(others, exhibit.repaintings, strict=True):
            yield from self._repainting(tile, shown, shown.colours(moment.progress))
        if box := self._layout.caption:
            content = (self._timeline.subtitle, self._timeline.beats[moment.beat].caption, False)
            paint = partial(paint_caption, *content, box, self._unit, self._theme)
            yield pane(box, (self, content), paint)
        if self._layout.cube and self._layout.palette:
            (shown,) = exhibit.repaintings
            yield self._heading(self._layout.cube, "photo-cloud")
            yield self._cube.part(shown, moment, "trails" in self._layers)
            yield self._heading(self._layout.palette, "photo-palette")
            yield self._swatches(self._layout.palette, shown, shown.colours(moment.progress))

    def _repainting(self, tile: Tile, shown: Repainting, colours: Bytes) -> Iterator[Part]:
        def paint(pen: Pen) -> None:
            box, theme = tile.picture, self._theme
            if len(colours):
                pen.image(box, self._preview(pen).repainted(shown.joined, colours))
            else:
                pen.rectangle(box, theme.wash)
                size = min(box.width, box.height) / 3
                pen.text(*box.middle, "?", size, theme.rule, "center", bold=True)

        yield self._title(tile.title, shown.title, shown.status)
        yield pane(
            tile.picture, (self, shown.joined[: len(colours)].tobytes(), colours.tobytes()), paint
        )
        key = self._palette_key(shown, colours)
        yield pane(tile.strip, key, partial(paint_strip, shown, colours, tile.strip))

    def _swatches(self, cell: Box, shown: Repainting, colours: Bytes) -> Part:
        unit = self._unit
        box = self._split(cell)[1].inset(20 * unit, 4 * unit, 12 * unit, 14 * unit)
        paint = partial(paint_swatches, shown, colours, box, unit, self._theme, self._words)
        return pane(box, self._palette_key(shown, colours), paint)

    def _palette_key(self, shown: Repainting, colours: Bytes) -> object:
        return self, colours.tobytes(), None if shown.shares is None else shown.shares.tobytes()

    def _preview(self, pen: Pen) -> Preview:
        scale, box = pen.image_scale, self.original
        if scale not in self._previews:
            size = (box.width * scale, box.height * scale)
            self._previews[scale] = Preview(self._photograph, size, self._theme)
        return self._previews[scale]

    def _paint_original(self, pen: Pen) -> None:
        pen.image(self.original, self._preview(pen).original)

    def _title(self, box: Box, title: str, status: str) -> Part:
        def paint(pen: Pen) -> None:
            size, y = min(24 * self._unit, box.width / 15), box.top + box.height * 0.55
            pen.text(box.left, y, title, size, self._theme.ink, bold=True)
            room = box.width - width_of(title, size, bold=True) - size * 0.6
            pen.text(
                box.right - 1, y, *fit_line(status, size * 0.8, room), self._theme.muted, "right"
            )

        return pane(box, (self, title, status), paint)

    def _split(self, cell: Box) -> tuple[Box, Box]:
        return cell.cut_top(36 * self._unit)

    def _heading(self, cell: Box, key: str) -> Part:
        box, unit = self._split(cell)[0], self._unit

        def paint(pen: Pen) -> None:
            text, size = fit_line(self._words(key), 17.6 * unit, box.width - 24 * unit)
            pen.text(box.left + 20 * unit, box.top + 22 * unit, text, size, self._theme.muted)

        return pane(box, self, paint)


_painters: WeakKeyDictionary[Scene, PhotoPainter] = WeakKeyDictionary()


def _opaque(colours: Bytes) -> Bytes:
    return np.column_stack([colours, np.full(len(colours), 255, np.uint8)])
