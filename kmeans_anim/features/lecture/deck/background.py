"""The colour of a slide in the lecturer's own deck, so that a scene can match it."""

import colorsys
from typing import Any

from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import qn

from kmeans_anim.drawing.colours import WHITE, Colour, from_hex

_PLAIN_FILL = "p:cSld/p:bg/p:bgPr/a:solidFill/* | p:cSld/p:bg/p:bgRef/*"
# A deck writes 100% as this.
_WHOLE = 100_000


def background_of(slide: Any) -> Colour:
    """The slide's plain colour; under a picture or a gradient, the theme's background colour."""
    pages = [slide, slide.slide_layout, slide.slide_layout.slide_master]
    # Each of these pages overrules those after it.
    stating = [page.element for page in pages if page.element.xpath("p:cSld/p:bg")]
    fills = stating[0].xpath(_PLAIN_FILL) if stating else []
    try:
        if not fills:
            return _theme_colour("bg1", pages)
        return _shaded(_colour_of(fills[0], pages), fills[0])
    except (LookupError, SyntaxError, ValueError):
        # The deck has no sound theme, or spells the colour in a way that slide programs seldom do.
        return WHITE


def _colour_of(element: Any, pages: list[Any]) -> Colour:
    if element.tag == qn("a:schemeClr"):
        return _theme_colour(element.attrib["val"], pages)
    return _stated_colour(element)


def _stated_colour(element: Any) -> Colour:
    """Read the hex code in `val`; where that is a name like "window", in `lastClr`."""
    return from_hex(element.get("lastClr") or element.attrib["val"])


def _theme_colour(name: str, pages: list[Any]) -> Colour:
    """A dark template maps a name such as "bg1" to one of its theme's dark colours."""
    path = "p:clrMapOvr/a:overrideClrMapping | p:clrMap"
    mappings = [mapping for page in pages for mapping in page.element.xpath(path)]
    name = mappings[0].get(name, name)
    theme = parse_xml(pages[-1].part.part_related_by(RELATIONSHIP_TYPE.THEME).blob)
    return _stated_colour(theme.findall(f".//{qn('a:clrScheme')}/{qn(f'a:{name}')}/*")[0])


def _shaded(colour: Colour, element: Any) -> Colour:
    """Apply what PowerPoint's palette calls "lighter 15%" or "darker 25%"."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in colour))
    for change in element:
        if change.tag == qn("a:lumMod"):
            lightness *= int(change.attrib["val"]) / _WHOLE
        elif change.tag == qn("a:lumOff"):
            lightness += int(change.attrib["val"]) / _WHOLE
    parts = colorsys.hls_to_rgb(hue, min(max(lightness, 0), 1), saturation)
    red, green, blue = (round(255 * part) for part in parts)
    return red, green, blue
