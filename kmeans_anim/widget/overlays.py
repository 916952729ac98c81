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
        self._patch_maker: PatchMaker | None = None
        # The clusters' styles that its palette has colours for.
        self._styles: set[int] = set()
        # Where the browser's colours are only near to the true ones.
        self._inexact: Box | None = None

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
        height, width = patch.images[0].indices.shape
        sent = Box(0, 0, width, height).moved(patch.left, patch.top)
        self._inexact = Box.around([sent, self._inexact or sent])
        return [Overlay(patch.left, patch.top, _paletted_png(image)) for image in patch.images]

    def at_rest(self, pixels: Bytes, boxes: list[Box], scene: Scene, beat: int) -> list[Overlay]:
        """The true colours of `boxes`, and of all that has been sent in a palette."""
        if scene.timeline.beats[beat].exhibit:
            # A slide's own palette would be slow to make, and never used.
            self._patch_maker = None
        if self._patch_maker:
            # It sees every frame, so that the next glide need not begin with a whole one.
            self._patch_maker.patch(scene, Moment(beat), pixels, boxes)
        if self._inexact:
            boxes = [*boxes, self._inexact]
            self._inexact = None
        if not boxes:
            return []
        box = Box.around(boxes)
        return [Overlay(box.left, box.top, png_of(pixels[box.slices]))]


def _paletted_png(image: IndexedImage) -> bytes:
    file = BytesIO()
    picture = image.to_pillow()
    picture.save(file, "png", transparency=TRANSPARENT, compress_level=_FASTEST_COMPRESSION)
    return file.getvalue()
