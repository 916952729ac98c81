"""A text slide in PowerPoint: real text in its placeholders, with formulas as pictures."""

from typing import Any

from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.lettering import LEADING
from kmeans_anim.export.frames import Frame
from kmeans_anim.export.slide_master import Deck
from kmeans_anim.features.lecture.slide_layout import GAP, INDENT, Text, lay_out
from kmeans_anim.features.lecture.slide_text import BULLET, SlideText

_TITLE_SLIDE, _TITLE_AND_CONTENT = 0, 1
# PowerPoint's own index for a placeholder that its layout lacks.
_EXTRA_PLACEHOLDER = 2**32 - 1
# PowerPoint's single spacing, in font sizes.
_SINGLE_SPACING = 1.2
_LOCALES = {"en": "en-US", "ru": "ru-RU", "zh": "zh-CN"}


def add_text_slide(deck: Deck, text: SlideText, frame: Frame) -> Any:
    scene = frame.scene
    layout, locale = lay_out(text, scene.frame, scene.unit), _LOCALES[scene.look.lang]
    template = deck.file.slide_layouts[_TITLE_SLIDE if text.opening else _TITLE_AND_CONTENT]
    slide = deck.file.slides.add_slide(template)
    title, body = slide.placeholders
    _fill(deck, title, layout.heading._replace(box=layout.areas.heading), locale)
    title.text_frame.vertical_anchor = MSO_ANCHOR.BOTTOM
    _add_rule(deck, slide, layout.areas.rule)

    unused = [body]
    for block in layout.body:
        if isinstance(block, Text):
            if block is layout.body[-1]:
                block = block._replace(box=block.box._replace(bottom=layout.areas.body.bottom))
            shape = unused.pop() if unused else _another_body(slide, template)
            _fill(deck, shape, block, locale, MSO_THEME_COLOR.ACCENT_1)
        else:
            deck.add_picture(slide, frame.pixels, block.box, block.formula.text)
    for shape in unused:
        shape.element.getparent().remove(shape.element)
    if layout.areas.emblem:
        deck.add_picture(slide, frame.pixels, layout.areas.emblem, scene.words("lecture-emblem"))
    return slide


def _another_body(slide: Any, template: Any) -> Any:
    """Text after a formula has a box of its own, so that no change of font runs it over one."""
    slide.shapes.clone_placeholder(template.placeholders[1])
    placeholder = slide.shapes[-1].element.ph
    placeholder.set("type", "body")
    placeholder.set("idx", str(_EXTRA_PLACEHOLDER))
    return slide.shapes[-1]


def _fill(deck: Deck, shape: Any, text: Text, locale: str, accent: Any = None) -> None:
    deck.move(shape, text.box)
    frame, size = shape.text_frame, text.size
    for index, (paragraph, _) in enumerate(text.paragraphs):
        written = frame.add_paragraph() if index else frame.paragraphs[0]
        written.level, written.alignment = min(max(paragraph.depth - 1, 0), 8), PP_ALIGN.LEFT
        written.line_spacing = LEADING / _SINGLE_SPACING
        written.space_before = deck.length(GAP * size if index else 0)
        style = written._p.get_or_add_pPr()
        hanging = {"": 0, BULLET: 1}.get(paragraph.marker, INDENT)
        style.set("marL", str(deck.length(paragraph.depth * INDENT * size)))
        style.set("indent", str(-deck.length(hanging * size)))
        style.extend(parse_xml(f"<a:pPr {nsdecls('a')}>{_marker_xml(text, index)}</a:pPr>"))
        for span in paragraph.spans:
            run = written.add_run()
            run.text, run.font.bold = span.text, span.strong
            run.font.size = deck.length(size)
            run.font._rPr.set("lang", locale)
            strong = accent if span.strong else None
            run.font.color.theme_color = strong or MSO_THEME_COLOR.TEXT_1


def _marker_xml(text: Text, index: int) -> str:
    """python-pptx has no properties for bullets."""
    paragraph = text.paragraphs[index][0]
    if not paragraph.marker:
        return "<a:buNone/>"
    style = '<a:buClr><a:schemeClr val="accent1"/></a:buClr><a:buFontTx/>'
    if paragraph.marker == BULLET:
        return f'{style}<a:buChar char="{BULLET}"/>'
    # PowerPoint counts on from `startAt` through unbroken neighbours that have the same one.
    start = int(paragraph.marker[:-1])
    for earlier, _ in reversed(text.paragraphs[:index]):
        if (earlier.depth, earlier.marker) == (paragraph.depth, f"{start - 1}."):
            start -= 1
        elif earlier.depth <= paragraph.depth:
            break
    return f'{style}<a:buAutoNum type="arabicPeriod" startAt="{min(max(start, 1), 32767)}"/>'


def _add_rule(deck: Deck, slide: Any, box: Box) -> None:
    rule = slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, *deck.place(box))
    rule.fill.solid()
    rule.fill.fore_color.theme_color = MSO_THEME_COLOR.ACCENT_1
    # The template's style would give it an outline and a shadow.
    rule.element.remove(*rule.element.xpath("p:style"))
