"""Where a scene's picture goes on a slide of the lecturer's own deck. Lengths are in EMU."""

from collections.abc import Iterator
from typing import Any

from pptx.enum.shapes import PP_PLACEHOLDER

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.features.lecture.deck.file import title_of

_FOOTERS = (PP_PLACEHOLDER.DATE, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.SLIDE_NUMBER)
# PowerPoint's usual 4:3, for a deck that states no size.
_USUAL_SLIDE = Box(0, 0, 9_144_000, 6_858_000)
# A title that ends below this share of the slide would leave a scene too little room.
_LOWEST_TITLE = 0.35
# A title of two lines often runs over its box. This share of the slide is left free under it.
_GAP_UNDER_TITLE = 0.04
# A logo or a band that keeps within this share of an edge is left in sight.
_EDGE = 0.2


def whole_slide(deck: Any) -> Box:
    if deck.slide_width is None:
        return _USUAL_SLIDE
    return Box(0, 0, deck.slide_width, deck.slide_height)


def is_footer(shape: Any) -> bool:
    return bool(shape.is_placeholder and shape.placeholder_format.type in _FOOTERS)


def has_title_above(slide: Any, whole: Box) -> bool:
    """Whether the slide's own title can stay in sight, over the picture."""
    box = _box_of(slide.shapes.title) if title_of(slide) else None
    return box is not None and box.bottom <= _LOWEST_TITLE * whole.height


def room_on(slide: Any, whole: Box) -> Box:
    """The part of a slide under its title, and clear of its template's logos and footers."""
    title = _box_of(slide.shapes.title) if has_title_above(slide, whole) else None
    if title is None:
        return whole
    top = max(title.bottom, 0) + round(_GAP_UNDER_TITLE * whole.height)
    room = _clear_of_decorations(whole._replace(top=top), slide, whole)
    content = _content_box(slide.slide_layout.slide_master)
    if content is None:
        return room
    # Many small ornaments can whittle the room down to less than the template keeps for content.
    content = content._replace(top=max(content.top, top))
    return max(room, content, key=lambda box: box.width * box.height)


def _content_box(master: Any) -> Box | None:
    for shape in master.placeholders:
        if shape.placeholder_format.type == PP_PLACEHOLDER.BODY:
            return _box_of(shape)
    return None


def _clear_of_decorations(room: Box, slide: Any, whole: Box) -> Box:
    for box in filter(None, map(_box_of, _decorations(slide))):
        if box.bottom <= room.top:
            continue
        if box.top >= (1 - _EDGE) * whole.height:
            room = room._replace(bottom=min(room.bottom, box.top))
        elif box.bottom <= _LOWEST_TITLE * whole.height:
            room = room._replace(top=box.bottom)
        elif box.right <= _EDGE * whole.width:
            room = room._replace(left=max(room.left, box.right))
        elif box.left >= (1 - _EDGE) * whole.width:
            room = room._replace(right=min(room.right, box.left))
    return room


def _decorations(slide: Any) -> Iterator[Any]:
    yield from filter(is_footer, slide.shapes)
    layout = slide.slide_layout
    for shape in [*layout.shapes, *layout.slide_master.shapes]:
        if not shape.is_placeholder:
            yield shape


def _box_of(shape: Any) -> Box | None:
    """None for a shape to which neither the slide nor its template gives a place."""
    if None in (shape.left, shape.top, shape.width, shape.height):
        return None
    return Box(shape.left, shape.top, shape.left + shape.width, shape.top + shape.height)
