"""Colours as rows of red, green and blue, as 24-bit codes, and as indices into a palette."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from kmeans_anim.arrays import Bytes

# Little-endian RGBA, so red is the lowest byte.
Codes: TypeAlias = NDArray[np.uint32]


def channels(codes: Codes) -> Bytes:
    """Return a row of red, green and blue for each code."""
    return codes.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]


def codes_in(rgba: Bytes) -> Codes:
    """Return the same memory, read as one code for each RGBA pixel."""
    return rgba.view("<u4")[..., 0]


def codes_of(colours: Bytes) -> Codes:
    """Return a code for each row of red, green and blue."""
    codes: Codes = colours @ np.array([1, 1 << 8, 1 << 16], "<u4")
    return codes


def paletted(indices: Bytes, palette: Bytes) -> Image.Image:
    """Return the image whose pixels are these rows of `palette`."""
    image = Image.fromarray(indices)
    image.putpalette(palette.tobytes())
    return image
