"""A quick PNG writer for pictures of flat colours.

Pillow tries every filter on every row. Flat colours do better with none, and 3 times as fast.
"""

import struct
import zlib
from io import BytesIO

from PIL import Image
from PIL.PngImagePlugin import putchunk

from kmeans_anim.arrays import Bytes

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS_PER_CHANNEL = 8
_TRUE_COLOUR = 2
_NO_FILTER = b"\0"


def png_of(pixels: Bytes) -> bytes:
    """The PNG file of (height, width, 4) pixels, without their alpha."""
    height, width, _ = pixels.shape
    # The three zeros are the usual compression, the usual filters and no interlacing.
    header = struct.pack(">2I5B", width, height, _BITS_PER_CHANNEL, _TRUE_COLOUR, 0, 0, 0)
    file = BytesIO()
    file.write(_SIGNATURE)
    putchunk(file, b"IHDR", header)
    putchunk(file, b"IDAT", _compressed_rows(pixels))
    putchunk(file, b"IEND")
    return file.getvalue()


def transparent_png_of(pixels: Bytes) -> bytes:
    """The PNG file of (height, width, 4) pixels, with their alpha."""
    file = BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    return file.getvalue()


def _compressed_rows(pixels: Bytes) -> bytes:
    # Each row must start with a zero, for "no filter". Pillow can pad each row's end with a
    # zero, which then starts the next row.
    row_bytes = 3 * pixels.shape[1] + 1
    padded = Image.fromarray(pixels).tobytes("raw", "RGB", row_bytes)
    rows = memoryview(padded)[:-1]
    compressor = zlib.compressobj(zlib.Z_BEST_SPEED)
    return compressor.compress(_NO_FILTER) + compressor.compress(rows) + compressor.flush()
