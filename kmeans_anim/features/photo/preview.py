"""The photograph at the size at which it is shown, as it is and repainted."""

import numpy as np
from PIL import Image

from kmeans_anim.arrays import Bytes, Floats, Ints
from kmeans_anim.clustering.distances import nearest
from kmeans_anim.data.pixels import channels
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.features.photo.photograph import Photograph, colour_codes

# A picture of so few colours is a drawing: smoothing would make up colours along its edges.
_DRAWING_COLOURS = 256
# In pixels: the squares that show through a transparent picture.
_CHECKER_SIDE = 8


class Preview:
    """Its images are RGBA, with their bottom row first, as a pen takes them."""

    def __init__(self, photograph: Photograph, size: tuple[int, int], theme: Theme) -> None:
        is_drawing = len(photograph.colours) <= _DRAWING_COLOURS
        method = Image.Resampling.NEAREST if is_drawing else Image.Resampling.BICUBIC
        image = photograph.image.resize(size, method, reducing_gap=2).convert("RGBA")
        image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        rgba = np.asarray(image)
        shape = rgba.shape[:2]

        codes, colour_numbers = np.unique(colour_codes(image), return_inverse=True)
        self._distinct = channels(codes).astype(float)
        # Which of those each pixel has.
        self._colour_numbers = colour_numbers.reshape(shape)
        self._alpha = rgba[..., 3] if photograph.image.mode == "RGBA" else None
        self._backdrop = _checkerboard(shape, theme)
        self.original = self._over_backdrop(rgba)
        # The last assignment for each k, with its centers. It serves the update that follows.
        self._assignments: dict[int, tuple[Floats, Ints]] = {}

    def repainted(self, joined: Floats, colours: Bytes) -> Bytes:
        """Give each pixel the colour of the nearest of the centers that it `joined`."""
        labels = self._labels(joined, len(colours))
        # Moving a pixel as one 32-bit number is quicker than as four bytes.
        palette = _opaque(colours).view(np.uint32).ravel()
        rgba = palette[labels].take(self._colour_numbers)[..., None].view(np.uint8)
        if self._alpha is None:
            return rgba
        rgba[..., 3] = self._alpha
        return self._over_backdrop(rgba)

    def _labels(self, joined: Floats, k: int) -> Ints:
        centers, labels = self._assignments.get(k, (None, None))
        if labels is None or centers is not joined:
            labels = nearest(self._distinct, joined[:k])
            self._assignments[k] = (joined, labels)
        return labels

    def _over_backdrop(self, rgba: Bytes) -> Bytes:
        return np.array(Image.alpha_composite(self._backdrop, Image.fromarray(rgba)))


def _checkerboard(shape: tuple[int, ...], theme: Theme) -> Image.Image:
    rows, columns = np.indices(shape) // _CHECKER_SIDE
    shades = _opaque(np.array([theme.background, theme.wash], np.uint8))
    return Image.fromarray(shades[(rows + columns) % 2])


def _opaque(colours: Bytes) -> Bytes:
    return np.column_stack([colours, np.full(len(colours), 255, np.uint8)])
