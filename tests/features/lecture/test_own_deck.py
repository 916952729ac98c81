from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import slide_programs
from lxml import etree
from PIL import Image
from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.enum.shapes import MSO_SHAPE_TYPE
from pptx.util import Inches
from pypdf import PdfReader
from support import needs

import kmeans_anim as ka
from kmeans_anim.errors import InputError
from kmeans_anim.features.lecture.deck import file as deck_file

SCENE = "[[kmeans-anim run --k 2 --points 20 --pages last]]"


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    path = slide_programs.deck(tmp_path_factory.mktemp("deck"))
    (new,) = ka.lecture(path, size="640x480").save(path.with_name("new.pptx"))
    return path, new


def pictures(slide):
    return [shape for shape in slide.shapes if shape.shape_type == MSO_SHAPE_TYPE.PICTURE]


def titles(deck):
    return [slide.shapes.title.text if slide.shapes.title else "" for slide in deck.slides]


def one_slide(title, body=""):
    deck = Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = title
    slide.placeholders[1].text = body
    return deck, slide


def filled(deck):
    deck.save("slides.pptx")
    ka.lecture("slides.pptx", size="640x480").save("new.pptx")
    return Presentation("new.pptx").slides


def test_steps_take_the_place_of_each_marked_slide_with_its_title_and_notes(decks):
    deck = Presentation(decks[1])
    _, *steps, table, group, _ = deck.slides
    assert len(steps) > 3
    assert titles(deck) == [
        "Clustering",
        *["Watch it work"] * len(steps),
        "In a table",
        "",
        "The end",
    ]
    for step in steps:
        (picture,) = pictures(step)
        assert len(step.shapes) == 2
        assert step.notes_slide.notes_text_frame.text.startswith("Ask who will win.\n\n")
        assert step.element.xpath("p:cSld/p:bg")
        assert picture.top >= step.shapes.title.top + step.shapes.title.height
        assert picture.top + picture.height <= deck.slide_height
        assert 0.99 * deck.slide_width < picture.width <= deck.slide_width
        width, height = picture.image.size
        assert picture.width / picture.height == pytest.approx(width / height, rel=1e-3)
    assert len({pictures(step)[0].image.sha1 for step in steps}) == len(steps)
    assert [len(table.shapes), len(group.shapes)] == [2, 1]
    assert pictures(group)[0].height == deck.slide_height


def test_everything_else_stays_as_it_was(decks):
    old, new = map(Presentation, decks)
    for index in (0, -1):
        assert etree.tostring(new.slides[index].element) == etree.tostring(
            old.slides[index].element
        )
    before, after = map(ZipFile, decks)
    assert len(after.namelist()) == len(set(after.namelist()))
    for name in before.namelist():
        if name.startswith(("ppt/slideLayouts/s", "ppt/slideMasters/s", "ppt/theme")):
            assert after.read(name) == before.read(name)
    (link,) = pictures(new.slides[0])
    assert link.image.blob == pictures(old.slides[0])[0].image.blob
    assert link.click_action.target_slide == new.slides[1]
    ids = [str(slide.slide_id) for slide in new.slides]
    sections = new.element.xpath(".//*[local-name() = 'section']")
    assert [[each.get("id") for each in section[0]] for section in sections] == [ids[:-3], ids[-3:]]


@needs("soffice")
def test_a_deck_from_libreoffice_is_filled_and_opens_there_again(folder):
    theirs = slide_programs.libreoffice(slide_programs.deck(folder), "pptx")
    ka.lecture(theirs, size="640x480").save("new.pptx")
    pages = PdfReader(slide_programs.libreoffice(folder / "new.pptx", "pdf")).pages
    assert len(pages) == len(Presentation("new.pptx").slides) > 7
    assert [page.extract_text().strip() for page in pages][1:3] == ["Watch it work"] * 2
    assert not any("[[" in page.extract_text() for page in pages)


def test_a_marker_in_the_title_is_taken_out_of_it(folder):
    (slide,) = filled(one_slide(f"Live {SCENE}")[0])
    assert slide.shapes.title.text == "Live"


def test_the_templates_logo_stays_in_sight(folder):
    deck, slide = one_slide("Live", SCENE)
    logo = slide.shapes.add_textbox(Inches(8), Inches(6.8), Inches(2), Inches(0.6))
    deck.slide_master.shapes.element.append(logo.element)
    (picture,) = pictures(filled(deck)[0])
    assert Inches(6.7) < picture.top + picture.height <= Inches(6.8)


def test_steps_keep_a_hidden_slide_hidden_and_drop_its_animations(folder):
    deck, slide = one_slide("Live", SCENE.replace("last", "key"))
    slide.element.set("show", "0")
    slide.shapes.add_movie(BytesIO(b"film"), 0, 0, 9, 9, slide_programs.png("red"), "video/mp4")
    slide.shapes.title.text_frame.paragraphs[0].runs[0].hyperlink.address = "https://example.org"
    assert slide.element.xpath("p:timing")
    for step in filled(deck):
        assert (step.element.get("show"), step.element.xpath("p:timing")) == ("0", [])
        run = step.shapes.title.text_frame.paragraphs[0].runs[0]
        assert run.hyperlink.address == "https://example.org"
        assert Image.open(BytesIO(pictures(step)[0].image.blob)).width == 640
    assert not [name for name in ZipFile("new.pptx").namelist() if name.endswith(".mp4")]


def test_a_deck_that_cannot_be_filled_says_why(cli, folder, monkeypatch):
    one_slide("Live", SCENE)[0].save("good.pptx")
    one_slide("Live", "[[kmeans-anim run --k 0]]")[0].save("wrong.pptx")
    one_slide("Nothing")[0].save("plain.pptx")
    whole = (folder / "good.pptx").read_bytes()
    (folder / "cut.pptx").write_bytes(whole[:5000])
    (folder / "locked.pptx").write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600))
    with ZipFile("good.pptx") as good, ZipFile("bent.pptx", "w") as bent:
        for name in good.namelist():
            bent.writestr(name, b"<p" if name.endswith("slides/slide1.xml") else good.read(name))
    with ZipFile("good.pptx") as good, ZipFile("bare.pptx", "w") as bare:
        for name in set(good.namelist()) - {"ppt/slideMasters/slideMaster1.xml"}:
            bare.writestr(name, good.read(name))
    with ZipFile("huge.pptx", "w", ZIP_DEFLATED) as huge:
        huge.writestr("zeros", bytes(2_000_000))
    monkeypatch.setattr(deck_file, "MAX_UNPACKED_DECK_BYTES", 1_000_000)
    for arguments, words in [
        ("good.pptx", "For the window, export a PDF"),
        ("good.pptx -o a.html", "export a PDF"),
        ("good.pptx -o good.pptx", "is the input file"),
        ("wrong.pptx -o a.pptx", "wrong.pptx, slide 1: --k must be"),
        ("plain.pptx -o a.pptx", "[[kmeans-anim run --k 3]]"),
        ("cut.pptx -o a.pptx", "damaged"),
        ("bent.pptx -o a.pptx", "damaged"),
        ("bare.pptx -o a.pptx", "damaged"),
        ("locked.pptx -o a.pptx", "password"),
        ("huge.pptx -o a.pptx", "unpacks to more than"),
    ]:
        assert words in " ".join(cli(f"lecture {arguments}", fails=True).output.split())
    assert not list(folder.glob("a.*"))
    with pytest.raises(InputError, match="is the input file"):
        ka.lecture("good.pptx").save("good.pptx")


def test_a_title_that_overflows_its_box_is_not_covered(folder):
    (slide,) = filled(one_slide("A long title " * 5, SCENE)[0])
    (picture,) = pictures(slide)
    title = slide.shapes.title
    assert picture.top - (title.top + title.height) > Inches(0.2)
    assert slide.shapes.index(picture) < slide.shapes.index(title)


def corner_of(slide):
    (picture,) = pictures(slide)
    return Image.open(BytesIO(picture.image.blob)).convert("RGBA").getpixel((0, 0))


def test_a_template_shows_through_with_no_background(cli, folder):
    one_slide("Dark", SCENE)[0].save("dark.pptx")
    cli("lecture dark.pptx --theme dark --background none -o new.pptx --size 640x480")
    assert corner_of(Presentation("new.pptx").slides[0])[3] == 0


def darken_by_colour_map(deck, slide):
    (colour_map,) = deck.slide_master.element.xpath("p:clrMap")
    colour_map.attrib.update({"bg1": "dk2", "tx1": "lt1"})


def darken_the_layout(deck, slide):
    slide.slide_layout.background.fill.solid()
    slide.slide_layout.background.fill.fore_color.rgb = RGBColor(32, 48, 64)


def darken_the_slide_by_a_shade_of_the_theme(deck, slide):
    slide.background.fill.solid()
    slide.background.fill.fore_color.theme_color = MSO_THEME_COLOR.TEXT_1
    slide.background.fill.fore_color.brightness = 0.15


def give_a_dark_theme_a_gradient(deck, slide):
    darken_by_colour_map(deck, slide)
    slide.background.fill.gradient()


@pytest.mark.parametrize(
    ("change", "colour"),
    [
        (lambda deck, slide: None, (255, 255, 255)),
        (darken_by_colour_map, (31, 73, 125)),
        (darken_the_layout, (32, 48, 64)),
        (darken_the_slide_by_a_shade_of_the_theme, (38, 38, 38)),
        (give_a_dark_theme_a_gradient, (31, 73, 125)),
    ],
)
def test_a_scene_takes_the_colour_of_its_slide(folder, change, colour):
    deck, slide = one_slide("Live", SCENE)
    change(deck, slide)
    assert corner_of(filled(deck)[0]) == (*colour, 255)


def test_a_title_keeps_its_look_when_a_marker_is_taken_out_of_it(folder):
    deck, slide = one_slide(f"Live\n{SCENE}")
    slide.shapes.title.text_frame.paragraphs[0].runs[0].font.color.rgb = RGBColor(1, 2, 3)
    (paragraph,) = filled(deck)[0].shapes.title.text_frame.paragraphs
    assert [(run.text, run.font.color.rgb) for run in paragraph.runs] == [("Live", (1, 2, 3))]


def test_a_templates_ornaments_leave_a_scene_at_least_the_room_for_content(folder):
    deck, slide = one_slide("Live", SCENE)
    body = slide.placeholders[1]
    height = body.height
    for top in (1.6, 2.1, 6.0, 6.5):
        dot = slide.shapes.add_textbox(0, Inches(top), Inches(0.4), Inches(0.4))
        deck.slide_master.shapes.element.append(dot.element)
    (picture,) = pictures(filled(deck)[0])
    assert picture.height > 0.95 * height


def test_a_broken_theme_leaves_a_scene_white(folder):
    one_slide("Live", SCENE)[0].save("good.pptx")
    with ZipFile("good.pptx") as good, ZipFile("bent.pptx", "w") as bent:
        for name in good.namelist():
            bent.writestr(name, b"<a" if name.endswith("theme1.xml") else good.read(name))
    assert ka.lecture("bent.pptx").acts[0].look.background is None
