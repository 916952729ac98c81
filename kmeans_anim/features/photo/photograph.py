"""A picture as points: its distinct colours, each weighted by how many pixels have it."""

import os
import warnings
from contextlib import suppress
from functools import cached_property
from importlib.resources import files
from io import BufferedReader
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from kmeans_anim.arrays import Bytes, Ints
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.data.pixels import Codes, channels, paletted
from kmeans_anim.errors import InputError
from kmeans_anim.limits import MAX_POINTS
from kmeans_anim.text import printable

# A phone's "50 megapixels" are up to 8,192 × 6,144.
MAX_PIXELS = 51_000_000
_COLUMNS = ("red", "green", "blue")
_HEIC_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif", b"ftypmsf")


class Photograph:
    """An upright picture in 8-bit RGB, or in RGBA if some of it is see-through."""

    def __init__(self, image: Image.Image, source: str | None = None) -> None:
        self.image = _in_rgb(image)
        # A colour profile says what the numbers mean, but only while they stay RGB.
        self.profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA", "P") else None
        codes = _codes(self.image).ravel()
        if self.image.mode == "RGBA":
            codes = codes[np.asarray(self.image.getchannel("A")).ravel() > 0]
        self.pixels = len(codes)
        self._distinct, counts = np.unique(codes, return_counts=True)
        if not self.pixels:
            raise InputError("The picture is all transparent; choose one with something in it.")
        if len(counts) > MAX_POINTS:
            raise InputError(f"The picture has over {MAX_POINTS:,} distinct colours; shrink it.")
        points = channels(self._distinct).astype(float)
        points.flags.writeable = False
        self.colours = Dataset(points, _COLUMNS, source, weights=counts.astype(float))

    @cached_property
    def depth(self) -> int:
        """The bits that one colour takes: a grey picture needs only one channel."""
        rgb = channels(self._distinct)
        return 8 if (rgb == rgb[:, :1]).all() else 24

    def bits(self, k: int | None = None) -> int:
        """The uncompressed size: as it is, or as an index for each pixel and a palette of k."""
        if k is None:
            return self.pixels * self.depth
        return self.pixels * index_bits(k) + k * self.depth

    def repainted(self, labels: Ints, palette: Bytes) -> Image.Image:
        """The full-size picture, with each distinct colour replaced by its label's."""
        by_code = np.zeros(1 << 24, np.uint8)
        by_code[self._distinct] = labels
        indices = by_code[_codes(self.image)]
        alpha = np.asarray(self.image.getchannel("A")) if self.image.mode == "RGBA" else None
        if alpha is None:
            image = paletted(indices, palette)
        elif len(palette) < 256 and ((alpha == 0) | (alpha == 255)).all():
            indices[alpha == 0] = len(palette)
            image = paletted(indices, np.concatenate([palette, palette[:1]]))
            image.info["transparency"] = len(palette)
        else:
            # A palette has no room for soft edges, or for a 257th entry.
            image = Image.fromarray(np.dstack([palette[indices], alpha]))
        if self.profile:
            image.info["icc_profile"] = self.profile
        return image


def index_bits(k: int) -> int:
    return (k - 1).bit_length()


def as_photograph(picture: Any) -> Photograph:
    """Take a file's path, a Pillow image or an array of pixels. None is the built-in picture."""
    if picture is None:
        with (files("kmeans_anim.features.photo") / "coffee.png").open("rb") as built_in:
            return Photograph(Image.open(built_in))
    if isinstance(picture, str | os.PathLike):
        return Photograph(_read(Path(picture)), os.fspath(picture))
    image = picture if isinstance(picture, Image.Image) else _from_array(picture)
    _check_size(image, "The picture")
    source = getattr(image, "filename", None)
    return Photograph(ImageOps.exif_transpose(image), os.fspath(source) if source else None)


def _read(path: Path) -> Image.Image:
    name = f"'{printable(path)}'"
    if path.is_dir():
        raise InputError(f"{name} is a folder; name a picture in it.")
    try:
        with path.open("rb") as file:
            return _decoded(file, name)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}; check its name.") from None


def _decoded(file: BufferedReader, name: str) -> Image.Image:
    is_heic = file.peek(12)[4:11] in _HEIC_BRANDS
    try:
        # Pillow warns of odd metadata, and of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(file)
            _check_size(image, name)
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
    except (InputError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise _too_large(name) from None
    except UnidentifiedImageError:
        what = "a HEIC picture, which cannot be read" if is_heic else "damaged or not a picture"
        raise InputError(f"{name} is {what}; use a JPEG or PNG file.") from None
    except Exception:
        # Each decoder fails in its own way: OSError, SyntaxError, ValueError and more.
        raise InputError(f"{name} is cut short or damaged; copy or download it again.") from None
    return image


def _check_size(image: Image.Image, name: str) -> None:
    if image.width * image.height > MAX_PIXELS:
        raise _too_large(f"{name}, at {image.width:,} × {image.height:,},")


def _too_large(name: str) -> InputError:
    return InputError(f"{name} is past the limit of {MAX_PIXELS // 10**6} megapixels; shrink it.")


def _from_array(values: Any) -> Image.Image:
    # NumPy refuses ragged rows with a ValueError.
    with suppress(ValueError):
        pixels = np.asarray(values)
        shaped = pixels.ndim == 2 or pixels.shape[2:] in ((3,), (4,))
        if shaped and pixels.size and pixels.dtype.kind in "buif":
            return Image.fromarray(_in_bytes(pixels))
    raise InputError("photo takes a file, a Pillow image or an array of (height, width, 3).")


def _in_bytes(values: NDArray[Any]) -> Bytes:
    """Where the type does not say what white is, it is the first of 1, 255 and 65,535 to do."""
    if values.dtype == np.uint8:
        return values
    sixteen_bits = values.dtype.kind == "u" and values.itemsize == 2
    levels = np.nan_to_num(values.astype(np.float32), copy=False, posinf=0).clip(min=0)
    top = levels.max()
    white = 65_535 if sixteen_bits else next(each for each in (1, 255, 65_535, top) if top <= each)
    scaled: Bytes = np.rint(levels * (255 / white)).astype(np.uint8)
    return scaled


def _in_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # Pillow's own conversion would clip deep greys at 255, to an almost white picture.
        levels, clear = np.asarray(image), image.info.get("transparency")
        deep_png = image.mode == "I" and image.format in ("PNG", "PPM")
        image = Image.fromarray(_in_bytes(levels.astype(np.uint16) if deep_png else levels))
        if clear is not None:
            image.putalpha(Image.fromarray(levels != clear))
    if image.has_transparency_data:
        image = image.convert("RGBA")
        if image.getchannel("A").getextrema() != (255, 255):
            return image
    return image if image.mode == "RGB" else image.convert("RGB")


def _codes(image: Image.Image) -> Codes:
    packed = image.tobytes("raw", "RGBA" if image.mode == "RGBA" else "RGBX")
    codes: Codes = np.frombuffer(packed, "<u4") & 0xFFFFFF
    return codes.reshape(image.height, image.width)
