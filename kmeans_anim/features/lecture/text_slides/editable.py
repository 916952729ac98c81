"""A text slide in PowerPoint: real text in its placeholders, with formulas as pictures."""

from typing import Any

from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import LEADING
from kmeans_anim.drawing.line_breaks import runs_right_to_left
from kmeans_anim.export.frames import Frame
from kmeans_anim.export.slide_master import Deck
from kmeans_anim.features.lecture.text_slides.content import BULLET, Paragraph, SlideText
from kmeans_anim.features.lecture.text_slides.layout import (
    CODE_PADDING,
    INDENT,
    PlacedCode,
    PlacedFormula,
    PlacedText,
    SlideLayout,
    lay_out,
)

# Layouts of python-pptx's template.
_TITLE_SLIDE = 0
_TITLE_AND_CONTENT = 1
# PowerPoint's own index for a placeholder that its layout lacks.
_EXTRA_PLACEHOLDER = 2**32 - 1
# PowerPoint's single spacing, in font sizes.
_SINGLE_SPACING = 1.2
_HIGHEST_NUMBER = 32767
_LOCALES = {"en": "en-US", "ru": "ru-RU", "zh": "zh-CN"}
# Windows and macOS both have it, and it is as wide as the pictures' monospace.
_CODE_FONT = "Courier New"


def add_text_slide(deck: Deck, text: SlideText, frame: Frame) -> Any:
    """Add a slide to `deck` that looks like `frame`, and return it."""
    scene = frame.scene
    layout = lay_out(text, scene.frame, scene.unit)
    template = deck.file.slide_layouts[_TITLE_SLIDE if text.opening else _TITLE_AND_CONTENT]
    slide = deck.file.slides.add_slide(template)
    _fill_title(deck, slide.shapes.title, layout, _LOCALES[scene.look.lang])
    _add_body(deck, slide, layout, frame)
    if layout.rule:
        _add_rectangle(deck, slide, layout.rule, MSO_THEME_COLOR.ACCENT_1)
    if layout.emblem:
        description = scene.words.including("kmeans_anim.features.lecture")("lecture-emblem")
        deck.add_picture(slide, frame.pixels, layout.emblem, description)
    return slide


def _fill_title(deck: Deck, title: Any, layout: SlideLayout, locale: str) -> None:
    box = layout.heading.box._replace(left=layout.body_area.left, right=layout.body_area.right)
    _fill(deck, title, layout.heading._replace(box=box), locale, MSO_THEME_COLOR.TEXT_1)
    if layout.rule:
        title.text_frame.vertical_anchor = MSO_ANCHOR.BOTTOM
    else:
        title.text_frame.vertical_anchor = MSO_ANCHOR.MIDDLE
        title.text_frame.paragraphs[0].alignment = PP_ALIGN.CENTER


def _add_body(deck: Deck, slide: Any, layout: SlideLayout, frame: Frame) -> None:
    locale = _LOCALES[frame.scene.look.lang]
    _, unused = slide.placeholders
    for block in layout.body:
        if isinstance(block, PlacedFormula):
            deck.add_picture(slide, frame.pixels, block.box, block.formula.text)
        elif isinstance(block, PlacedCode):
            _add_code(deck, slide, block)
        else:
            if block is layout.body[-1]:
                # Room for what the lecturer adds.
                block = block._replace(box=block.box._replace(bottom=layout.body_area.bottom))
            shape = _another_body(slide) if unused is None else unused
            unused = None
            _fill(deck, shape, block, locale, MSO_THEME_COLOR.ACCENT_1)
    if unused is not None:
        unused.element.getparent().remove(unused.element)


def _another_body(slide: Any) -> Any:
    """Text after a formula has a box of its own, so that no change of font runs it over one."""
    slide.shapes.clone_placeholder(slide.slide_layout.placeholders[1])
    placeholder = slide.shapes[-1].element.ph
    placeholder.set("type", "body")
    placeholder.set("idx", str(_EXTRA_PLACEHOLDER))
    return slide.shapes[-1]


def _fill(
    deck: Deck, shape: Any, text: PlacedText, locale: str, bold_colour: MSO_THEME_COLOR
) -> None:
    deck.move(shape, text.box)
    paragraphs = [each.paragraph for each in text.paragraphs]
    for index, paragraph in enumerate(paragraphs):
        written = _paragraph_of(shape, index)
        written.space_before = deck.length(text.gap * text.size if index else 0)
        _indent(deck, written, paragraph, text.size)
        _mark(written, paragraph, paragraphs[:index])
        for span in paragraph.spans:
            run = written.add_run()
            run.text = span.text
            run.font.bold = span.bold
            run.font.size = deck.length(text.size)
            run.font.color.theme_color = bold_colour if span.bold else MSO_THEME_COLOR.TEXT_1
            run.font._rPr.set("lang", locale)


def _paragraph_of(shape: Any, index: int) -> Any:
    """The next paragraph to write in. A new shape comes with its first."""
    frame = shape.text_frame
    written = frame.add_paragraph() if index else frame.paragraphs[0]
    written.alignment = PP_ALIGN.LEFT
    written.line_spacing = LEADING / _SINGLE_SPACING
    return written


def _indent(deck: Deck, written: Any, paragraph: Paragraph, size: float) -> None:
    written.level = max(paragraph.depth - 1, 0)
    # How far the marker hangs to the left of the text, in font sizes.
    hanging = {"": 0, BULLET: 1}.get(paragraph.marker, INDENT)
    style = written._p.get_or_add_pPr()
    style.set("marL", str(deck.length(paragraph.depth * INDENT * size)))
    style.set("indent", str(-deck.length(hanging * size)))
    if runs_right_to_left(paragraph.text):
        style.set("rtl", "1")


def _mark(written: Any, paragraph: Paragraph, earlier: list[Paragraph]) -> None:
    """Give a list item its bullet or number. python-pptx has no properties for these."""
    colour = '<a:buClr><a:schemeClr val="accent1"/></a:buClr><a:buFontTx/>'
    if not paragraph.marker:
        xml = "<a:buNone/>"
    elif paragraph.marker == BULLET:
        xml = f'{colour}<a:buChar char="{BULLET}"/>'
    else:
        start = _first_number(paragraph, earlier)
        xml = f'{colour}<a:buAutoNum type="arabicPeriod" startAt="{start}"/>'
    written._p.get_or_add_pPr().extend(parse_xml(f"<a:pPr {nsdecls('a')}>{xml}</a:pPr>"))


def _first_number(item: Paragraph, earlier: list[Paragraph]) -> int:
    """PowerPoint counts on from `startAt`, through unbroken neighbours that have the same one."""
    start = int(item.marker.removesuffix("."))
    for paragraph in reversed(earlier):
        if paragraph.depth == item.depth and paragraph.marker == f"{start - 1}.":
            start -= 1
        elif paragraph.depth <= item.depth:
            break
    return min(max(start, 1), _HIGHEST_NUMBER)


def _add_code(deck: Deck, slide: Any, placed: PlacedCode) -> None:
    shape = _add_rectangle(deck, slide, placed.box, MSO_THEME_COLOR.BACKGROUND_2)
    frame = shape.text_frame
    frame.margin_left = deck.length(CODE_PADDING * placed.size)
    frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    frame.vertical_anchor = MSO_ANCHOR.MIDDLE
    for index, line in enumerate(placed.code.lines):
        run = _paragraph_of(shape, index).add_run()
        # An empty line would take PowerPoint's own size.
        run.text = line or " "
        run.font.name = _CODE_FONT
        run.font.size = deck.length(placed.size)
        run.font.color.theme_color = MSO_THEME_COLOR.TEXT_1
        run.font._rPr.set("noProof", "1")


def _add_rectangle(deck: Deck, slide: Any, box: Box, colour: MSO_THEME_COLOR) -> Any:
    rectangle = slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, *deck.place(box))
    rectangle.fill.solid()
    rectangle.fill.fore_color.theme_color = colour
    # The template's style would give it an outline and a shadow.
    rectangle.element.remove(*rectangle.element.xpath("p:style"))
    return rectangle
