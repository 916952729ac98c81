"""Makes a `Photograph` of a file, a Pillow image or an array."""

import os
import warnings
from contextlib import suppress
from importlib.resources import files
from io import BufferedReader
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import ExifTags, Image, UnidentifiedImageError

from kmeans_anim.arrays import Bytes
from kmeans_anim.errors import InputError
from kmeans_anim.features.photo.photograph import Photograph
from kmeans_anim.text import printable

PictureSource: TypeAlias = str | os.PathLike[str] | Image.Image | ArrayLike

# A phone's "50 megapixels" are up to 8,192 × 6,144.
MAX_PIXELS = 51_000_000
_HEIC_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif", b"ftypmsf")
_WHITE = 255
_DEEP_WHITE = 65_535
# Resizing or sharpening leaves some values above white, up to this many times it.
_OVERSHOOT = 1.5
# In a picture of fractions, this share of the values that are not black may be brighter still.
_GLINTS = 0.01
# Fractions that stay below this share of white are on some scale of their own.
_DIMMEST = 1 / 8
# What stands a picture upright, for each value of its EXIF orientation.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def as_photograph(picture: PictureSource | None) -> Photograph:
    """Take a file's path, a Pillow image or an array of pixels. None is the built-in picture."""
    if picture is None:
        with (files(__package__) / "coffee.png").open("rb") as built_in:
            return _from_image(Image.open(built_in), None)
    if isinstance(picture, str | os.PathLike):
        return _from_file(os.fspath(picture))
    if isinstance(picture, Image.Image):
        _check_size(picture, "The picture")
        source = getattr(picture, "filename", None)
        return _from_image(picture, source)
    return _from_array(picture)


def _from_file(source: str) -> Photograph:
    path = Path(source)
    name = f"'{printable(path)}'"
    if path.is_dir():
        raise InputError(f"{name} is a folder; name a picture in it.")
    try:
        # Pillow warns of odd metadata, and of sizes that are refused here anyway.
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            return _from_image(_decoded(file, name), source)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}; check its name.") from None


def _decoded(file: BufferedReader, name: str) -> Image.Image:
    is_heic = file.peek(12)[4:11] in _HEIC_BRANDS
    try:
        image = Image.open(file)
        _check_size(image, name)
        image.load()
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


def _from_image(image: Image.Image, source: str | os.PathLike[str] | None) -> Photograph:
    # A colour profile says what the numbers mean, but only while they stay RGB.
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA", "P") else None
    # Pillow's own conversion would clip deep greys at 255, to an almost white picture.
    is_deep = image.mode.startswith(("I", "F"))
    rgb = _in_rgb(_deep_grey_in_bytes(image) if is_deep else image)
    turn = _turn_of(image)
    # The caller may go on to change or close an image of their own.
    upright = rgb.copy() if turn is None else rgb.transpose(turn)
    return Photograph(upright, os.fspath(source) if source else None, profile, was_deep=is_deep)


def _turn_of(image: Image.Image) -> Image.Transpose | None:
    """Read the orientation alone. Pillow's `exif_transpose` fails on any tag it cannot rewrite."""
    with suppress(Exception):
        return _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _from_array(values: ArrayLike) -> Photograph:
    pixels = _as_pixels(values)
    if pixels is None:
        raise InputError("photo takes a file, a Pillow image or an array of (height, width, 3).")
    image = Image.fromarray(_in_bytes(pixels))
    _check_size(image, "The picture")
    is_deep = pixels.dtype.kind == "f" or bool(pixels.max() > _WHITE)
    return Photograph(_in_rgb(image), was_deep=is_deep)


def _as_pixels(values: ArrayLike) -> NDArray[Any] | None:
    try:
        pixels = np.asarray(values)
    except ValueError:
        # The rows differ in length.
        return None
    has_shape = pixels.ndim == 2 or pixels.shape[2:] in ((3,), (4,))
    is_numeric = pixels.dtype.kind in "buif"
    return pixels if has_shape and is_numeric and pixels.size else None


def _in_bytes(values: NDArray[Any]) -> Bytes:
    if values.dtype == np.uint8:
        return values
    levels = np.nan_to_num(values.astype(np.float32), copy=False, posinf=0)
    is_16_bit = values.dtype.kind == "u" and values.itemsize == 2
    white = _DEEP_WHITE if is_16_bit else _white_of(levels)
    return np.asarray(np.rint(levels.clip(0, white) * (_WHITE / white)), np.uint8)


def _white_of(levels: NDArray[np.float32]) -> float:
    """Guess what white is, where the type does not say: 1, 255, 65,535 or the brightest value."""
    too_bright = np.count_nonzero(levels > _OVERSHOOT)
    if too_bright <= _GLINTS * np.count_nonzero(levels):
        return 1
    brightest = float(levels.max())
    for white in (_WHITE, _DEEP_WHITE):
        if brightest <= white * _OVERSHOOT:
            has_own_scale = brightest < white * _DIMMEST and (levels % 1).any()
            return brightest if has_own_scale else white
    return brightest


def _deep_grey_in_bytes(image: Image.Image) -> Image.Image:
    levels = np.asarray(image)
    if image.mode == "I" and image.format in ("PNG", "PPM"):
        # These formats hold 16 bits, which Pillow widens to 32.
        levels = levels.astype(np.uint16)
    grey = Image.fromarray(_in_bytes(levels))
    transparent_level = image.info.get("transparency")
    if transparent_level is not None:
        grey.putalpha(Image.fromarray(levels != transparent_level))
    return grey


def _in_rgb(image: Image.Image) -> Image.Image:
    """Return RGBA if any pixel is see-through, and otherwise RGB."""
    if image.has_transparency_data:
        image = image.convert("RGBA")
        if image.getchannel("A").getextrema() != (255, 255):
            return image
    return image if image.mode == "RGB" else image.convert("RGB")
