"""Puts a scene's pages in place of one slide of a lecturer's own deck."""

from copy import deepcopy
from io import BytesIO
from typing import Any

from pptx.oxml.ns import qn

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.export.frames import Frame, frames
from kmeans_anim.export.powerpoint import description_of, notes_for
from kmeans_anim.export.slide_master import list_notes_master
from kmeans_anim.features.lecture.deck.file import notes_of, title_of
from kmeans_anim.features.lecture.deck.room import is_footer, room_on, whole_slide
from kmeans_anim.features.lecture.marker import has_marker
from kmeans_anim.features.lecture.scene_pages import scene_pages
from kmeans_anim.progress import track
from kmeans_anim.results.act import Act

_RELATIONSHIP_ATTRIBUTES = qn("r:id").removesuffix("id")
# No shape names these, but the slide needs them. Comments have several kinds.
_UNNAMED_RELATIONSHIPS = ("/slideLayout", "/notesSlide", "/comments", "/themeOverride")
_SHAPE_TAGS = ("sp", "grpSp", "graphicFrame", "cxnSp", "pic", "contentPart", "AlternateContent")


def replace_slide(deck: Any, slide: Any, act: Act) -> None:
    """The slide itself becomes the first step, so that links to it still work."""
    pages = scene_pages(act)
    scene = pages[0].scene
    room = room_on(slide, whole_slide(deck))
    lecturers_notes = notes_of(slide)
    list_notes_master(deck)
    _clear(slide)
    slides = [slide]
    for _ in pages[1:]:
        slides.append(_copy_after(deck, slides[-1]))
    first_unsaid = 0
    with track("Drawing", len(pages)) as advance:
        for each, frame in zip(slides, frames([scene], pages), strict=True):
            _add_picture(each, frame, room)
            _add_notes(each, lecturers_notes, notes_for(frame, first_unsaid))
            first_unsaid = frame.moment.beat + 1
            advance()


def _clear(slide: Any) -> None:
    """Leave only the title and the footers."""
    title = title_of(slide)
    kept = [shape for shape in slide.shapes if is_footer(shape)]
    if title:
        kept.append(slide.shapes.title)
    kept_elements = [shape.element for shape in kept]
    tree = slide.shapes.element
    for element in list(tree):
        if _name_of(element) in _SHAPE_TAGS and element not in kept_elements:
            tree.remove(element)
    for shape in kept:
        if shape.has_text_frame and has_marker(shape.text_frame.text):
            _retype(shape, "" if is_footer(shape) else title)
    # Animations name the shapes that have gone.
    for element in list(slide.element):
        if list(element.iter(qn("p:timing"))):
            slide.element.remove(element)
    named = {element.get(attribute) for element, attribute in _references_in(slide.element)}
    for key, relationship in list(slide.part.rels.items()):
        if key not in named and not relationship.reltype.endswith(_UNNAMED_RELATIONSHIPS):
            slide.part.rels.pop(key)


def _retype(shape: Any, text: str) -> None:
    """Give a shape other words, in the style of its first ones."""
    first, *others = shape.element.xpath("p:txBody/a:p")
    for paragraph in others:
        paragraph.getparent().remove(paragraph)
    styles = first.xpath("a:r[1]/a:rPr")
    shape.text_frame.paragraphs[0].text = text
    for run in first.xpath("a:r"):
        run[:0] = styles


def _name_of(element: Any) -> str:
    return str(element.tag).rpartition("}")[-1]


def _references_in(root: Any) -> list[tuple[Any, str]]:
    """Each element and attribute that names another part, such as a background's picture."""
    references = []
    for element in root.iter("*"):
        for attribute, key in element.items():
            if attribute.startswith(_RELATIONSHIP_ATTRIBUTES) and key:
                references.append((element, attribute))
    return references


def _copy_after(deck: Any, slide: Any) -> Any:
    """Add a copy of `slide` right after it, with no transition into it and no comments."""
    copy = deck.slides.add_slide(slide.slide_layout)
    for name in ("show", "showMasterSp"):
        if name in slide.element.attrib:
            copy.element.set(name, slide.element.get(name))
    # python-pptx keeps hold of the tree of shapes, so that is refilled and not replaced.
    copy.shapes.element[:] = map(deepcopy, slide.shapes.element)
    for background in slide.element.xpath("p:cSld/p:bg"):
        copy.element.cSld.insert(0, deepcopy(background))
    colours = slide.element.xpath("p:clrMapOvr")
    copy.element[:] = [copy.element.cSld, *map(deepcopy, colours)]
    for element, attribute in _references_in(copy.element):
        known = slide.part.rels[element.get(attribute)]
        target = known.target_ref if known.is_external else known.target_part
        element.set(attribute, copy.part.relate_to(target, known.reltype, known.is_external))
    _list_after(deck, slide, copy)
    return copy


def _list_after(deck: Any, slide: Any, copy: Any) -> None:
    """Put `copy` after `slide` in the deck's order, its sections and its custom shows."""
    entries = {entry.id: entry for entry in deck.element.sldIdLst}
    entry = entries[slide.slide_id]
    new_entry = entries[copy.slide_id]
    entry.addnext(new_entry)
    in_sections = f"p:extLst//*[local-name() = 'sldId'][@id = '{entry.id}']"
    in_shows = f"p:custShowLst//p:sld[@r:id = '{entry.rId}']"
    for path, attribute in (in_sections, "id"), (in_shows, qn("r:id")):
        for mention in deck.element.xpath(path):
            new_mention = deepcopy(mention)
            new_mention.set(attribute, new_entry.get(attribute))
            mention.addnext(new_mention)


def _add_picture(slide: Any, frame: Frame, room: Box) -> None:
    scene = frame.scene
    scale = min(room.width / scene.frame.width, room.height / scene.frame.height)
    width = int(scene.frame.width * scale)
    height = int(scene.frame.height * scale)
    left = room.left + (room.width - width) // 2
    top = room.top + (room.height - height) // 2
    picture = slide.shapes.add_picture(BytesIO(frame.png), left, top, width, height)
    if slide.shapes.title is not None and room.top > 0:
        # Behind the title, however long that is.
        slide.shapes.title.element.addprevious(picture.element)
    # python-pptx has no property for alt text.
    picture.element.nvPicPr.cNvPr.set("descr", description_of(frame))


def _add_notes(slide: Any, lecturers_notes: str, ours: str) -> None:
    """Every step has the lecturer's notes. On the first, they also keep their formatting."""
    has_theirs = bool(notes_of(slide))
    notes = slide.notes_slide.notes_text_frame
    if notes is None:
        # The deck's template for notes has no place for text.
        return
    if not has_theirs:
        notes.text = f"{lecturers_notes}\n\n{ours}".strip()
        return
    for line in ["", *ours.split("\n")]:
        notes.add_paragraph().text = line
