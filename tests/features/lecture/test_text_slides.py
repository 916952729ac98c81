import subprocess
from io import BytesIO
from itertools import combinations
from pathlib import Path

import av
import numpy as np
import pytest
from driver import Driver
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PIL import Image
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE_TYPE, PP_PLACEHOLDER
from pypdf import PdfReader
from recording import recorded
from support import count_of, gif_frames, needs, pixels_at, scene_of

import kmeans_anim as ka
from kmeans_anim.drawing.line_breaks import Span
from kmeans_anim.drawing.theme import THEMES
from kmeans_anim.features.lecture.text_slides.content import Formula, Paragraph, SlideText
from kmeans_anim.features.lecture.text_slides.formula import typeset
from kmeans_anim.features.lecture.text_slides.layout import lay_out
from kmeans_anim.features.lecture.text_slides.slide import Slide

SAMPLE = Path(__file__).with_name("script-0.2.0.md")
# The sample has six slides of text, ten key steps of a run, and two last pictures.
PAGES = 18

WORDS = st.lists(st.sampled_from(["a", "k-means", "Кластеризация", "$x_1$", "WWWWWW"]), max_size=14)
SPANS = st.builds(Span, WORDS.map(lambda words: " ".join([*words, "end "])), st.booleans())
PARAGRAPHS = st.builds(
    lambda spans, place: Paragraph(tuple(spans), *place),
    st.lists(SPANS, min_size=1, max_size=3),
    st.sampled_from([(0, ""), (1, "•"), (2, "•"), (1, "12.")]),
)


@settings(max_examples=40)
@given(
    st.lists(PARAGRAPHS | st.just(Formula(r"\sum_{i=1}^n \frac{a}{b}")), max_size=5),
    st.sampled_from(["1280x720", "640x480", "400x700", "320x240"]),
    st.booleans(),
)
def test_every_word_is_drawn_in_order_inside_the_frame_and_apart(body, size, opening):
    text = SlideText("A heading that is long enough to need a second line", tuple(body), opening)
    scene = scene_of(Slide(text), size=size)
    assume(lay_out(text, scene.frame, scene.unit).is_legible(scene.unit))
    ((box, pen),) = recorded(scene)
    wanted = [text.heading, *(f"{p.marker} {p.text}" for p in body if isinstance(p, Paragraph))]
    assert " ".join(each.text for each in pen.texts).split() == " ".join(wanted).split()
    for each in pen.texts:
        assert box.contains(*each.box.min) and box.contains(*each.box.max)
    for one, other in combinations(pen.texts, 2):
        assert not one.box.padded(-1).overlaps(other.box.padded(-1))


@pytest.mark.parametrize("theme", THEMES)
def test_a_formula_is_drawn_in_the_themes_ink_within_its_box(theme):
    text = SlideText("", (Formula(r"\frac{a}{\sum_i b_i}"),))
    scene, colours = scene_of(Slide(text), theme=theme), THEMES[theme]
    layout, pixels = lay_out(text, scene.frame, scene.unit), pixels_at(scene)
    assert count_of(pixels[layout.body[0].box.slices], colours.ink) > 200
    pixels[layout.body[0].box.slices] = colours.background
    assert (pixels == colours.background).all()


def test_everyday_tex_is_set_as_tex_would():
    usual = typeset(r"\displaystyle \sum\limits_i \lVert x \rVert \le \frac{a}{b^{\frac{1}{2}}}")
    spelled_out = typeset(r"\sum_i \| x \| \leq \dfrac{a}{b^{\frac{1}{2}}}")
    assert np.array_equal(usual.path.vertices, spelled_out.path.vertices)


def test_text_slides_are_editable_in_powerpoint(folder):
    ka.lecture(SAMPLE, size="640x360").save("a.pptx")
    slides = list(Presentation("a.pptx").slides)
    assert len(slides) == PAGES
    assert [(each.placeholder_format.type, each.text) for each in slides[0].placeholders] == [
        (PP_PLACEHOLDER.CENTER_TITLE, "Clustering"),
        (PP_PLACEHOLDER.SUBTITLE, "A first look"),
    ]
    title, above, below = slides[1].placeholders
    (formula,) = (each for each in slides[1].shapes if each.shape_type == MSO_SHAPE_TYPE.PICTURE)
    assert title.text == "What we minimise"
    assert [(each.level, each.text) for each in above.text_frame.paragraphs] == [
        (0, "Each point counts by its squared distance to its center."),
        (1, "x_i is a point"),
        (1, "costs $5 or $6, <b>as typed</b>"),
    ]
    assert [run.font.bold for run in above.text_frame.paragraphs[0].runs] == [False, True, False]
    assert above.element.xpath(".//a:buChar/@char | .//a:buAutoNum/@startAt") == ["•", "1", "1"]
    assert below.text == "See the book (https://example.org/a_b)."
    assert above.top + above.height <= formula.top < formula.top + formula.height <= below.top
    assert formula.element.xpath(".//@descr") == [r"J = \sum_i \|x_i - \mu_{c_i}\|^2"]
    assert [each.text for each in slides[-1].placeholders] == ["Questions?"]
    notes = [slide.notes_slide.notes_text_frame.text for slide in slides]
    assert notes[0] == "Say hello."
    assert notes[3].startswith("Before the scene.\nAfter the scene.\n\nThe data")
    assert sum("Before the scene." in each for each in notes) == 1


# With only the last step, the scene that asks the class still has a slide for its question.
@pytest.mark.parametrize(("options", "count"), [({"pages": "last"}, 10), ({"storyboard": True}, 9)])
def test_a_scenes_notes_survive_the_loss_of_its_first_step(folder, options, count):
    ka.lecture(SAMPLE, size="640x360", **options).save("a.pptx")
    slides = Presentation("a.pptx").slides
    assert len(slides) == count
    assert slides[3].notes_slide.notes_text_frame.text.count("Before the scene.") == 1


@needs("soffice", "pdftoppm")
def test_libreoffice_sets_a_dark_text_slide_as_we_draw_it(folder):
    ka.lecture(SAMPLE, size="640x360", theme="dark", pages="last").save("a.pptx", "{step}.png")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "pdf", "a.pptx"], check=True)
    command = ["pdftoppm", "-png", "-f", "2", "-l", "2", "a.pdf"]
    theirs = BytesIO(subprocess.run(command, capture_output=True, check=True).stdout)
    one, other = (
        np.array(Image.open(each).convert("RGB").resize((32, 18), Image.BOX), float)
        for each in (theirs, "01.png")
    )
    assert np.abs(one - other).mean() < 3
    assert np.corrcoef(one.ravel(), other.ravel())[0, 1] > 0.85


def test_the_other_formats_hold_the_whole_lecture(folder):
    movie = ka.lecture(SAMPLE, size="320x240", fps=2, pause=0.5)
    movie.save("a.pdf", "a.html", "a.mp4")
    pages = PdfReader("a.pdf").pages
    assert len(pages) == PAGES
    assert "costs $5 or $6, <b>as typed</b>" in pages[1].extract_text()
    page = (folder / "a.html").read_text(encoding="utf-8")
    assert "Questions?" in page
    assert "<b>as typed" not in page
    with av.open("a.mp4") as video:
        frames = [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)]
    for frame, act in (frames[0], movie.acts[0]), (frames[-1], movie.acts[-1]):
        assert np.abs(frame - pixels_at(scene_of(act.subject, size="320x240"))).mean() < 3


def test_a_lecture_has_no_table_of_results(cli, folder):
    cli("lecture -o a.csv", str(SAMPLE), fails=True)
    assert not [*folder.iterdir()]


def test_a_text_slide_waits_and_takes_no_harm_from_any_key(folder):
    driver = Driver(ka.lecture(SAMPLE).acts, paused=False)
    before = driver.pixels
    driver.wait(600)
    assert np.array_equal(driver.pixels, before)
    driver.press(*"nwidsuyvtloecxz", "up", "down")
    assert driver.place == (0, 0)
    assert not [*folder.iterdir()]


def lecture_of(text, **options):
    Path("my.md").write_text(text, encoding="utf-8")
    return ka.lecture("my.md", **options)


def test_powerpoint_counts_a_list_as_the_script_does(folder):
    lecture_of("## A\n3. a\n   - x\n4. b\n\ntext\n\n5. c", size="320x240").save("a.pptx")
    body = Presentation("a.pptx").slides[0].placeholders[1]
    assert body.element.xpath(".//a:buAutoNum/@startAt") == ["3", "3", "5"]


def test_a_video_holds_a_slide_for_as_long_as_it_takes_to_read(folder):
    movie = lecture_of(f"## \n{'word ' * 40}x\n## \nx", size="320x240", loop=False)
    movie.save("a.gif")
    assert gif_frames("a.gif")[0][1] == pytest.approx(12_000, abs=100)


def test_only_bold_words_and_markers_have_the_accent_colour():
    def accented(*spans):
        pixels = pixels_at(scene_of(Slide(SlideText("Heading", (Paragraph(spans),)))))
        return count_of(pixels, THEMES["light"].colour(0))

    assert accented(Span("plain")) == 0
    assert accented(Span("plain "), Span("bold", bold=True)) > 100


@pytest.mark.parametrize("count", [3, 5, 8])
def test_text_that_has_room_to_spare_does_not_huddle_at_the_top(count):
    text = SlideText("Heading", (Paragraph((Span("A line"),), 1, "•"),) * count)
    ((box, pen),) = recorded(scene_of(Slide(text)))
    heights = [each.y for each in pen.texts if each.text == "A line"]
    assert 0.42 < np.mean(heights) / box.height < 0.55
