"""What has changed on the canvas, as small PNG files to lay over the browser's copy."""

from io import BytesIO
from typing import NamedTuple

from kmeans_anim.arrays import Bytes
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.palette import TRANSPARENT
from kmeans_anim.export.patches import IndexedImage, PatchMaker
from kmeans_anim.export.png import png_of
from kmeans_anim.story.timeline import Moment

_FASTEST_COMPRESSION = 1


class Overlay(NamedTuple):
    """A PNG file, and the pixel at which its top left corner goes."""

    left: int
    top: int
    png: bytes


class OverlayEncoder:
    """Moving frames go in a palette, which is quick. A picture at rest goes exactly."""

    def __init__(self) -> None:
        # While there is one, the browser's colours are only near to the true ones.
        self._patch_maker: PatchMaker | None = None
        # The clusters' styles that its palette has colours for.
        self._styles: set[int] = set()

    def start_afresh(self) -> None:
        """Assume nothing about the browser's copy. The next boxes must cover the whole frame."""
        self._patch_maker = None

    def moving(self, pixels: Bytes, boxes: list[Box], scene: Scene, beat: int) -> list[Overlay]:
        """The pixels in `boxes` that differ from the frame before."""
        if not boxes:
            return []
        styles = scene.styles
        has_new_colours = not styles <= self._styles
        if self._patch_maker is None or has_new_colours:
            self._patch_maker = PatchMaker([scene])
            self._styles = styles
        patch = self._patch_maker.patch(scene, Moment(beat), pixels, boxes)
        if patch is None:
            return []
        return [Overlay(patch.left, patch.top, _paletted_png(image)) for image in patch.images]

    def at_rest(self, pixels: Bytes, boxes: list[Box]) -> list[Overlay]:
        """The true colours of `boxes`, and of all that has been sent in a palette."""
        if self._patch_maker:
            self._patch_maker = None
            return [Overlay(0, 0, png_of(pixels))]
        if not boxes:
            return []
        box = Box.around(boxes)
        return [Overlay(box.left, box.top, png_of(pixels[box.slices]))]


def _paletted_png(image: IndexedImage) -> bytes:
    file = BytesIO()
    picture = image.to_pillow()
    picture.save(file, "png", transparency=TRANSPARENT, compress_level=_FASTEST_COMPRESSION)
    return file.getvalue()
