"""An empty PowerPoint deck in a scene's shape and theme, so that slides added by hand match too."""

import re
from concurrent.futures import Executor, Future
from datetime import UTC, datetime
from typing import Any, BinaryIO, NamedTuple

from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.parts.image import ImagePart
from pptx.util import Emu

from kmeans_anim.arrays import Bytes
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.drawing.slide_areas import BODY_SIZE, HEADING_SIZE, areas_of
from kmeans_anim.drawing.theme import Theme
from kmeans_anim.export.frames import Frame, title_of
from kmeans_anim.export.png import png_of
from kmeans_anim.export.shared_pictures import SharedPictures

# PowerPoint's own wide slide, 13⅓ inches, and the shortest side that it allows, 1 inch.
_LONG_SIDE = 12_192_000
_SHORTEST_SIDE = 914_400
# The pictures' DejaVu Sans does not come with Windows or macOS. This does, and is as wide.
_FONT = "Verdana"
_CHINESE_FONT = "Microsoft YaHei"
# Tells a screen reader to pass over a picture.
_DECORATIVE = (
    f'<a:extLst {nsdecls("a")}><a:ext uri="{{C183D7F6-B498-43B3-948B-1728B52AA6E4}}">'
    '<decorative xmlns="http://schemas.microsoft.com/office/drawing/2017/decorative" val="1"/>'
    "</a:ext></a:extLst>"
)
_ACCENTS = 6
_LONGEST_TITLE = 255
_SMALLEST_CENTIPOINTS = 100
_PICTURES_IN_HAND = 2


class _WaitingPicture(NamedTuple):
    slide: Any
    png: Future[bytes]
    box: Box
    description: str


class Deck:
    """A python-pptx presentation that is measured in a scene's pixels."""

    def __init__(self, scene: Scene, encoder: Executor) -> None:
        # Pictures are compressed there, while the next slides are drawn.
        self._encoder = encoder
        self._waiting: list[_WaitingPicture] = []
        self._shared = SharedPictures()
        self._image_parts: dict[bytes, ImagePart] = {}
        self.file: Any = Presentation()
        sides = (scene.frame.width, scene.frame.height)
        self._scale = max(_LONG_SIDE / max(sides), _SHORTEST_SIDE / min(sides))
        _resize(self.file, self.length(scene.frame.width), self.length(scene.frame.height))
        self._style_master(scene)
        _set_theme(self.file.slide_master.part, scene.theme)
        _set_properties(self.file.core_properties, title_of(scene))
        list_notes_master(self.file)

    def length(self, pixels: float) -> Emu:
        return Emu(round(pixels * self._scale))

    def place(self, box: Box) -> list[Emu]:
        """Left, top, width and height."""
        return [self.length(pixels) for pixels in (box.left, box.top, box.width, box.height)]

    def move(self, shape: Any, box: Box) -> None:
        shape.left, shape.top, shape.width, shape.height = self.place(box)

    def add_picture(self, slide: Any, pixels: Bytes, box: Box, description: str) -> None:
        """Put the part of a frame's `pixels` that is in `box` at the same place on `slide`."""
        png = self._encoder.submit(png_of, pixels[box.slices].copy())
        self._waiting.append(_WaitingPicture(slide, png, box, description))
        self._place_pictures(leaving=_PICTURES_IN_HAND)

    def add_shared_pictures(self, slide: Any, frame: Frame, description: str) -> None:
        """Show a frame as pictures that other slides share. The lowest has the description."""
        for box, png in self._shared.of(frame):
            is_lowest = box == frame.scene.frame
            self._put(slide, png, box, description if is_lowest else None)

    def _put(self, slide: Any, png: bytes, box: Box, description: str | None) -> None:
        """Add a picture with this alt text; with none, it is marked as decoration."""
        key = slide.part.relate_to(self._image_part(png), RELATIONSHIP_TYPE.IMAGE)
        shapes = slide.shapes.element
        number = shapes.max_shape_id + 1
        picture = shapes.add_pic(number, f"Picture {number}", "", key, *self.place(box))
        if description is None:
            picture.nvPicPr.cNvPr.append(parse_xml(_DECORATIVE))
        else:
            picture.nvPicPr.cNvPr.set("descr", description)

    def _image_part(self, png: bytes) -> ImagePart:
        # python-pptx would search the whole deck for each picture, which takes minutes.
        if png not in self._image_parts:
            name = PackURI(f"/ppt/media/image{len(self._image_parts) + 1}.png")
            self._image_parts[png] = ImagePart(name, "image/png", self.file.part.package, png)
        return self._image_parts[png]

    def save(self, file: BinaryIO) -> None:
        self._place_pictures(leaving=0)
        self.file.save(file)

    def _place_pictures(self, leaving: int) -> None:
        while len(self._waiting) > leaving:
            slide, png, box, description = self._waiting.pop(0)
            self._put(slide, png.result(), box, description)

    def _style_master(self, scene: Scene) -> None:
        master = self.file.slide_master
        areas = areas_of(scene.frame, scene.unit)
        title, body, *_ = master.placeholders
        self._fill_box(title, areas.heading)
        self._fill_box(body, areas.body)
        (heading_font,) = master.element.xpath(".//p:titleStyle/a:lvl1pPr/a:defRPr")
        (body_font,) = master.element.xpath(".//p:bodyStyle/a:lvl1pPr/a:defRPr")
        heading_font.set("b", "1")
        heading_font.set("sz", self._font_size(HEADING_SIZE * scene.unit))
        body_font.set("sz", self._font_size(BODY_SIZE * scene.unit))

    def _fill_box(self, shape: Any, box: Box) -> None:
        """Let the shape's text use all of `box`."""
        self.move(shape, box)
        shape.text_frame.margin_left = 0
        shape.text_frame.margin_top = 0
        shape.text_frame.margin_right = 0
        shape.text_frame.margin_bottom = 0

    def _font_size(self, pixels: float) -> str:
        return str(max(_SMALLEST_CENTIPOINTS, self.length(pixels).centipoints))


def _resize(file: Any, width: Emu, height: Emu) -> None:
    """Stretch the template's placeholders along with its slides."""
    across = width / file.slide_width
    down = height / file.slide_height
    scales = {"x": across, "cx": across, "y": down, "cy": down}
    for page in (file.slide_master, *file.slide_layouts):
        for element in page.element.xpath(".//a:xfrm/*"):
            for name, value in element.items():
                element.set(name, str(round(int(value) * scales[name])))
    file.slide_width = width
    file.slide_height = height
    # It says 4:3, which Keynote is reported to hold against a deck of another shape.
    del file.element.sldSz.attrib["type"]


def _set_properties(properties: Any, title: str) -> None:
    """Replace what the template says of its own maker."""
    properties.title = title[:_LONGEST_TITLE]
    properties.author = ""
    properties.last_modified_by = ""
    properties.comments = ""
    properties.created = datetime.now(UTC)
    properties.modified = properties.created


def _set_theme(master: Any, theme: Theme) -> None:
    """python-pptx keeps the theme as bytes, with no way in."""
    part = master.part_related_by(RELATIONSHIP_TYPE.THEME)
    colours = {"dk1": theme.ink, "lt1": theme.background, "dk2": theme.muted, "lt2": theme.wash}
    colours |= {f"accent{style + 1}": theme.colour(style) for style in range(_ACCENTS)}
    # Stressed text is written in the first.
    colours["accent1"] = theme.accent
    text = part.blob.decode()
    for name, colour in colours.items():
        value = f'<a:srgbClr val="{bytes(colour).hex().upper()}"/>'
        text = re.sub(f"(?<=<a:{name}>)<[^>]*>", value, text)
    text = re.sub('(?<=<a:latin typeface=")[^"]*', _FONT, text)
    part.blob = re.sub('(?<="Hans" typeface=")[^"]*', _CHINESE_FONT, text).encode()


def list_notes_master(file: Any) -> None:
    """python-pptx leaves it unlisted, and Keynote is reported to refuse such a deck."""
    key = file.part.relate_to(file.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    if not file.element.xpath("p:notesMasterIdLst"):
        entry = f'<p:notesMasterId r:id="{key}"/>'
        listing = f"<p:notesMasterIdLst {nsdecls('p', 'r')}>{entry}</p:notesMasterIdLst>"
        file.element.sldMasterIdLst.addnext(parse_xml(listing))
