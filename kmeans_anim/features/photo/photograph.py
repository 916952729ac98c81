"""A picture as points: its distinct colours, each weighted by how many pixels have it."""

from functools import cached_property

import numpy as np
from PIL import Image

from kmeans_anim.arrays import Bytes, Ints
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.data.pixels import Codes, channels, paletted
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_POINTS

_COLUMNS = ("red", "green", "blue")
_GREY_BITS = 8
_RGB_BITS = 24
_MOST_PALETTE_ENTRIES = 256
_OPAQUE = 255


class Photograph:
    """An upright picture in 8-bit RGB, or in RGBA if some of it is see-through.

    `was_deep` says that it had more than 8 bits for each channel, and may have lost colours.
    """

    def __init__(
        self,
        image: Image.Image,
        source: str | None = None,
        profile: bytes | None = None,
        *,
        was_deep: bool = False,
    ) -> None:
        self.image = image
        self.profile = profile
        self.was_deep = was_deep
        codes = colour_codes(image).ravel()
        if image.mode == "RGBA":
            codes = codes[np.asarray(image.getchannel("A")).ravel() > 0]
        self.pixels = len(codes)
        if not self.pixels:
            raise InputError("The picture is all transparent; choose one with something in it.")
        self._distinct, counts = np.unique(codes, return_counts=True)
        if len(counts) > MAX_POINTS:
            raise InputError(f"The picture has over {MAX_POINTS:,} distinct colours; shrink it.")
        points = channels(self._distinct).astype(float)
        # A Dataset does not copy an array that is read-only.
        points.flags.writeable = False
        self.colours = Dataset(points, _COLUMNS, source, weights=counts.astype(float))

    @cached_property
    def depth(self) -> int:
        """The bits that one colour takes: a grey picture needs only one channel."""
        rgb = channels(self._distinct)
        is_grey = (rgb == rgb[:, :1]).all()
        return _GREY_BITS if is_grey else _RGB_BITS

    def bits(self, k: int | None = None) -> int:
        """The uncompressed size: as it is, or as an index for each pixel and a palette of k."""
        if k is None:
            return self.pixels * self.depth
        return self.pixels * index_bits(k) + k * self.depth

    def repainted(self, labels: Ints, palette: Bytes) -> Image.Image:
        """The full-size picture, with each distinct colour replaced by its label's."""
        label_by_code = np.zeros(2**_RGB_BITS, np.uint8)
        label_by_code[self._distinct] = labels
        indices = label_by_code[colour_codes(self.image)]
        if self.image.mode == "RGBA":
            image = _with_transparency(indices, palette, np.asarray(self.image.getchannel("A")))
        else:
            image = paletted(indices, palette)
        if self.profile:
            image.info["icc_profile"] = self.profile
        return image


def index_bits(k: int) -> int:
    """The bits that it takes to say which of k colours a pixel has."""
    return (k - 1).bit_length()


def colour_codes(image: Image.Image) -> Codes:
    """Return each pixel's red, green and blue as one number."""
    packed = image.tobytes("raw", "RGBA" if image.mode == "RGBA" else "RGBX")
    codes: Codes = np.frombuffer(packed, "<u4") & 0xFFFFFF
    return codes.reshape(image.height, image.width)


def _with_transparency(indices: Bytes, palette: Bytes, alpha: Bytes) -> Image.Image:
    """Add a transparent entry to the palette or, if that will not do, use an alpha channel."""
    has_soft_edges = ((alpha > 0) & (alpha < _OPAQUE)).any()
    if has_soft_edges or len(palette) == _MOST_PALETTE_ENTRIES:
        return Image.fromarray(np.dstack([palette[indices], alpha]))
    indices[alpha == 0] = len(palette)
    image = paletted(indices, np.concatenate([palette, palette[:1]]))
    image.info["transparency"] = len(palette)
    return image
