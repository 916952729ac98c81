"""A photograph beside its repaintings, with the colour cube and the palette."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from weakref import WeakKeyDictionary

import numpy as np

from kmeans_anim.arrays import Bytes
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import fit_line, width_of
from kmeans_anim.drawing.panes import paint_caption
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.raster import Part, pane
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.features.photo.colour_cube import ColourCube
from kmeans_anim.features.photo.photo_layout import PhotoBoxes, arrange_photos
from kmeans_anim.features.photo.photograph import Photograph
from kmeans_anim.features.photo.preview import Preview
from kmeans_anim.features.photo.repainting import Repainting, palette_of
from kmeans_anim.features.photo.swatches import Swatches, paint_strip
from kmeans_anim.story.exhibit import Exhibit
from kmeans_anim.story.timeline import Moment, Timeline

# In units.
_TITLE_SIZE = 24
_HEADING_SIZE = 17.6
_HEADING_HEIGHT = 36
_INDENT = 20
# In a narrow box a title shrinks, until this many of its font size fit across.
_TITLE_SIZES_ACROSS = 15


@dataclass(frozen=True, eq=False)
class PhotoExhibit(Exhibit):
    """The original, and one repainting for each k."""

    photograph: Photograph
    # Beside the original's title.
    status: str
    repaintings: tuple[Repainting, ...]

    def cluster_styles(self) -> Iterable[int]:
        return ()

    def parts(self, scene: Scene, box: Box, moment: Moment) -> Iterator[Part]:
        if scene not in _painters:
            _painters[scene] = PhotoPainter(self, scene, box)
        return _painters[scene].parts(self, moment)

    def photograph_box(self, scene: Scene) -> Box:
        return _painters[scene].original

    def exact_colours(self) -> Bytes:
        """Every center's colour during the beat."""
        centers = []
        for repainting in self.repaintings:
            centers += [repainting.origins, repainting.centers]
        return palette_of(np.concatenate(centers))


class PhotoPainter:
    """What one scene keeps from frame to frame: the layout, the cube and the shrunk photograph."""

    def __init__(self, exhibit: PhotoExhibit, scene: Scene, box: Box) -> None:
        # To keep the scene itself would keep it in `_painters` for ever.
        self._timeline = scene.timeline
        self._layers = scene.look.layers
        self._unit = scene.unit
        self._theme = scene.theme
        self._words = scene.words.including(__package__)
        self._photograph = exhibit.photograph
        self._previews: dict[int, Preview] = {}

        image = exhibit.photograph.image
        self._layout = arrange_photos(
            box,
            count=len(exhibit.repaintings) + 1,
            aspect=image.width / image.height,
            unit=scene.unit,
            caption="captions" in self._layers,
        )
        self.original = self._layout.photos[0].picture
        self._cube = self._new_cube(self._layout.cube) if self._layout.cube else None

    def parts(self, exhibit: PhotoExhibit, moment: Moment) -> Iterator[Part]:
        layout = self._layout
        original, *repainted = layout.photos
        yield self._title(original.title, self._words("photo-original"), exhibit.status)
        yield pane(original.picture, self, self._paint_original)
        for boxes, shown in zip(repainted, exhibit.repaintings, strict=True):
            yield from self._repainting(boxes, shown, shown.colours(moment.progress))
        if layout.caption:
            yield self._caption(layout.caption, moment)
        if self._cube and layout.cube and layout.palette:
            (shown,) = exhibit.repaintings
            yield self._heading(layout.cube, "photo-cloud")
            yield self._cube.part(shown, moment, self._layers)
            yield self._heading(layout.palette, "photo-palette")
            yield self._swatches(layout.palette, shown, shown.colours(moment.progress))

    def _new_cube(self, cell: Box) -> ColourCube:
        box = self._under_heading(cell).inset(0, 0, 0, 16 * self._unit)
        visited = _all_centers(self._timeline)
        return ColourCube(self._photograph.colours, visited, box, self._unit, self._theme)

    def _repainting(self, boxes: PhotoBoxes, shown: Repainting, colours: Bytes) -> Iterator[Part]:
        yield self._title(boxes.title, shown.title, shown.status)
        key = (self, shown.joined[: len(colours)].tobytes(), colours.tobytes())
        yield pane(
            boxes.picture, key, partial(self._paint_repainted, boxes.picture, shown, colours)
        )
        paint = partial(paint_strip, shown, colours, boxes.strip)
        yield pane(boxes.strip, self._palette_key(shown, colours), paint)

    def _caption(self, box: Box, moment: Moment) -> Part:
        subtitle = self._timeline.subtitle
        caption = self._timeline.beats[moment.beat].caption
        paint = partial(paint_caption, subtitle, caption, False, box, self._unit, self._theme)
        return pane(box, (self, caption), paint)

    def _swatches(self, cell: Box, shown: Repainting, colours: Bytes) -> Part:
        box = self._under_heading(cell).inset(0, 0, 12 * self._unit, 14 * self._unit)
        swatches = Swatches(shown, colours, box, self._unit, self._theme, self._words)
        return pane(box, self._palette_key(shown, colours), swatches.paint)

    def _palette_key(self, shown: Repainting, colours: Bytes) -> object:
        shares = None if shown.shares is None else shown.shares.tobytes()
        return self, colours.tobytes(), shares

    def _preview(self, pen: Pen) -> Preview:
        scale = pen.image_scale
        if scale not in self._previews:
            size = (self.original.width * scale, self.original.height * scale)
            self._previews[scale] = Preview(self._photograph, size, self._theme)
        return self._previews[scale]

    def _paint_original(self, pen: Pen) -> None:
        pen.image(self.original, self._preview(pen).original)

    def _paint_repainted(self, box: Box, shown: Repainting, colours: Bytes, pen: Pen) -> None:
        if len(colours):
            pen.image(box, self._preview(pen).repainted(shown.joined, colours))
            return
        pen.rectangle(box, self._theme.wash)
        size = min(box.width, box.height) / 3
        pen.text(*box.middle, "?", size, self._theme.rule, "center", bold=True)

    def _title(self, box: Box, title: str, status: str) -> Part:
        """A picture's title on the left, and its status on the right."""

        def paint(pen: Pen) -> None:
            size = min(_TITLE_SIZE * self._unit, box.width / _TITLE_SIZES_ACROSS)
            y = box.top + box.height * 0.55
            pen.text(box.left, y, title, size, self._theme.ink, bold=True)
            room = box.width - width_of(title, size, bold=True) - size * 0.6
            text, status_size = fit_line(status, size * 0.8, room)
            pen.text(box.right - 1, y, text, status_size, self._theme.muted, "right")

        return pane(box, (self, title, status), paint)

    def _heading(self, cell: Box, key: str) -> Part:
        unit = self._unit
        box, _ = cell.cut_top(_HEADING_HEIGHT * unit)

        def paint(pen: Pen) -> None:
            room = box.width - (_INDENT + 4) * unit
            text, size = fit_line(self._words(key), _HEADING_SIZE * unit, room)
            pen.text(box.left + _INDENT * unit, box.top + 22 * unit, text, size, self._theme.muted)

        return pane(box, self, paint)

    def _under_heading(self, cell: Box) -> Box:
        _, rest = cell.cut_top(_HEADING_HEIGHT * self._unit)
        return rest.inset(_INDENT * self._unit, 4 * self._unit, 0, 0)


_painters: WeakKeyDictionary[Scene, PhotoPainter] = WeakKeyDictionary()


def _all_centers(timeline: Timeline) -> Bytes:
    exhibits = [beat.exhibit for beat in timeline.beats if isinstance(beat.exhibit, PhotoExhibit)]
    return np.concatenate([exhibit.exact_colours() for exhibit in exhibits])
