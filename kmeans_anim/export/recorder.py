"""Records what a scene paints, as data that a browser can paint again (player/painter.js).

Pixels would take five times the room, and blur on a larger screen. Everything is stored once, as
a numbered entry of a library, and entries refer to each other by those numbers:

    part     a box of the picture, with its layers
    layer    a list of commands: "lines", "stamps" of an outline, or an "image"
    style    a command's colours, line width and clipping box
    outline  a shape or a line of text, as a list of contours with their places
    contour  one closed curve, in the path notation of SVG
    image    a data address
"""

import json
from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.path import Path
from matplotlib.transforms import Transform
from numpy.typing import ArrayLike
from PIL import Image

from kmeans_anim.arrays import Bytes, Floats
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.raster import Part

# Outlines are about 1 high, and are stored as whole numbers of this many to that height.
_OUTLINE_GRID = 1000
_REMEMBERED = 512
# For each of matplotlib's codes: SVG's letter, and the vertices that it takes.
_SVG_COMMANDS = {1: ("M", 1), 2: ("L", 1), 3: ("Q", 2), 4: ("C", 3)}
# An image with more colours is a photograph. Shaded slides have 3,000, and a busy chart 11,000.
_MOST_DRAWN_COLOURS = 16_384
_PHOTOGRAPH_QUALITY = 92

compact_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Library:
    """Numbers each distinct entry."""

    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}
        self._new: list[str] = []

    def add(self, entry: object) -> int:
        text = compact_json(entry)
        # A digest stands in for the text, so that memory does not grow with the file.
        digest = sha256(text.encode()).digest()
        if digest not in self._numbers:
            self._numbers[digest] = len(self._numbers)
            self._new.append(text)
        return self._numbers[digest]

    def take_new(self) -> str:
        """The entries that were added since the last call, as a JSON list."""
        text = f"[{','.join(self._new)}]"
        self._new.clear()
        return text


class Recorder:
    """Records one scene's parts. As in a Raster, a layer is painted only if a key has changed."""

    def __init__(self, renderer: "RecordingRenderer") -> None:
        self._renderer = renderer
        self._pen = Pen(renderer, renderer.height)
        # The page shows what the window shows: letters as outlines, and as many markers.
        self._pen.is_vector = False
        # By a part's box and a layer's depth: the keys up to that layer, and the layer's number.
        self._recorded: dict[object, tuple[list[object], int]] = {}

    def layers_of(self, part: Part) -> list[int]:
        """The numbers of the part's layers in the library."""
        return [self._layer(part, depth) for depth in range(len(part.layers))]

    def _layer(self, part: Part, depth: int) -> int:
        keys = [layer.key for layer in part.layers[: depth + 1]]
        known_keys, number = self._recorded.get((part.box, depth), ([], 0))
        if keys != known_keys:
            part.layers[depth].paint(self._pen.within(part.box))
            number = self._renderer.finish_layer()
            self._recorded[part.box, depth] = (keys, number)
        return number


class RecordingRenderer(RendererBase):
    """A matplotlib renderer that writes commands down. Its y runs up, and the commands' down."""

    def __init__(self, library: Library, height: int) -> None:
        super().__init__()
        self.height = height
        self._library = library
        self._commands: list[list[object]] = []
        self._contours: dict[bytes, int] = {}
        self._images: dict[tuple[bytes, int], int] = {}
        # The same styles come again and again, and so does the Path of a disc or a label.
        self._style_number = lru_cache(_REMEMBERED)(self._add_style)
        self._outline = lru_cache(_REMEMBERED)(self._add_outline)

    def finish_layer(self) -> int:
        """Store the commands since the last call as one layer, and return its number."""
        number = self._library.add(self._commands)
        self._commands = []
        return number

    def draw_path(
        self,
        gc: GraphicsContextBase,
        path: Path,
        transform: Transform,
        rgbFace: Any = None,
    ) -> None:
        style = self._style(gc, rgbFace)
        if _is_closed(path):
            x, y = transform.get_matrix()[:2, 2].tolist()
            place = [round(x, 1), round(self.height - y, 1)]
            self._commands.append(["stamps", style, self._outline(path), _scale(transform), place])
        else:
            corners = self._from_top(transform.transform(path.vertices)).round(1)
            lines = [corners[start:end].ravel().tolist() for start, end in _strokes(path)]
            self._commands.append(["lines", style, lines])

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        style = self._style(gc, rgbFace)
        outline = self._outline(marker_path)
        # Whole pixels, as in every other format.
        places = _whole(self._from_top(trans.transform(path.vertices)))
        self._commands.append(["stamps", style, outline, _scale(marker_trans), places])

    def draw_image(
        self, gc: GraphicsContextBase, x: float, y: float, im: ArrayLike, transform: Any = None
    ) -> None:
        # matplotlib's first row is the bottom one.
        pixels: Bytes = np.ascontiguousarray(np.asarray(im)[::-1])
        height, width, _ = pixels.shape
        key = (sha256(pixels.data).digest(), width)
        if key not in self._images:
            self._images[key] = self._library.add(_image_address(pixels))
        box = [x, self.height - y - height, width, height]
        self._commands.append(["image", self._style(gc, None), self._images[key], box])

    def _from_top(self, places: Floats) -> Floats:
        return np.column_stack([places[:, 0], self.height - places[:, 1]])

    def _style(self, gc: GraphicsContextBase, fill: Sequence[float] | None) -> int:
        _, dashes = gc.get_dashes()
        clip = gc.get_clip_rectangle()
        return self._style_number(
            fill=None if fill is None else tuple(fill),
            stroke=tuple(gc.get_rgb()),
            line_width=gc.get_linewidth(),
            dashes=() if dashes is None else tuple(np.asarray(dashes).tolist()),
            clip=None if clip is None else tuple(clip.get_points().ravel().tolist()),
        )

    def _add_style(
        self,
        fill: Sequence[float] | None,
        stroke: Sequence[float],
        line_width: float,
        dashes: Sequence[float],
        clip: Sequence[float] | None,
    ) -> int:
        style: dict[str, object] = {}
        if fill:
            style["fill"] = _css_colour(fill)
        if line_width:
            style["stroke"] = _css_colour(stroke)
            style["width"] = round(line_width, 2)
            style["dashes"] = [round(length, 2) for length in dashes]
        if clip:
            left, bottom, right, top = map(round, clip)
            style["clip"] = [left, self.height - top, right - left, top - bottom]
        return self._library.add(style)

    def _add_outline(self, path: Path) -> int:
        """Each contour is stored as seen from its first vertex, so that a letter is stored once."""
        vertices = np.asarray(path.vertices) * _OUTLINE_GRID
        codes = np.asarray(path.codes, np.uint8)
        # Closing a contour takes a vertex that means nothing.
        is_drawn = codes != Path.CLOSEPOLY
        vertices = vertices[is_drawn]
        codes = codes[is_drawn]
        is_start = codes == Path.MOVETO
        starts = vertices[is_start]
        offsets = np.rint(vertices - starts[is_start.cumsum() - 1]).astype(np.int32)
        bounds = [*np.flatnonzero(is_start).tolist(), len(codes)]
        contours = [self._contour(offsets[a:b], codes[a:b]) for a, b in pairwise(bounds)]
        return self._library.add({"contours": contours, "places": _whole(starts)})

    def _contour(self, vertices: Any, codes: Bytes) -> int:
        key = vertices.tobytes() + codes.tobytes()
        if key not in self._contours:
            self._contours[key] = self._library.add(_svg_path(vertices.tolist(), codes.tolist()))
        return self._contours[key]


def _is_closed(path: Path) -> bool:
    """Shapes and letters are closed; lines and the corners of a polygon are not."""
    return path.codes is not None and bool(np.asarray(path.codes)[-1] == Path.CLOSEPOLY)


def _strokes(path: Path) -> list[tuple[int, int]]:
    """Where each unbroken line of `path` starts and ends, among its vertices."""
    if path.codes is None:
        return [(0, len(path))]
    starts = np.flatnonzero(np.asarray(path.codes) == Path.MOVETO).tolist()
    return list(pairwise([*starts, len(path)]))


def _scale(transform: Transform) -> list[float]:
    """The matrix that sizes and turns an outline, as the a, b, c, d of a canvas."""
    (a, c), (b, d) = transform.get_matrix()[:2, :2].tolist()
    return [round(value, 2) for value in (a, -b, c, -d)]


def _whole(places: Floats) -> list[int]:
    """x, y, x, y and so on, in whole numbers."""
    numbers: list[int] = np.rint(places).astype(int).ravel().tolist()
    return numbers


def _svg_path(vertices: list[list[int]], codes: list[int]) -> str:
    text = ""
    index = 0
    while index < len(codes):
        letter, count = _SVG_COMMANDS[codes[index]]
        text += letter + " ".join(f"{x} {y}" for x, y in vertices[index : index + count])
        index += count
    return text + "Z"


def _css_colour(rgba: Sequence[float]) -> str:
    return "#" + bytes(round(255 * channel) for channel in rgba).hex()


def _image_address(pixels: Bytes) -> str:
    """Drawings, text and repainted pictures keep every pixel; only a photograph is let blur."""
    image = Image.fromarray(pixels)
    file = BytesIO()
    if image.getcolors(_MOST_DRAWN_COLOURS) is None:
        image.save(file, "webp", quality=_PHOTOGRAPH_QUALITY, method=1)
    else:
        # With no loss, the quality is only how hard to try.
        image.save(file, "webp", lossless=True, quality=0, method=1)
    return f"data:image/webp;base64,{b64encode(file.getvalue()).decode('ascii')}"
