from dataclasses import replace
from io import BytesIO

import av
import numpy as np
import pytest
from matplotlib import font_manager
from PIL import Image
from pptx import Presentation
from pypdf import PdfReader
from support import count_of, gif_frames, needs_cjk_font, pixels_at, scene_of, small_run

import kmeans_anim as ka
from kmeans_anim.drawing import fonts
from kmeans_anim.errors import Advice

SIZE = {"size": "480x270"}


@pytest.fixture(scope="module")
def run():
    """It takes 9 iterations."""
    return ka.fit(ka.generate())


def titles(path):
    return [slide.shapes.title.text for slide in Presentation(path).slides]


def notes(path):
    return [slide.notes_slide.notes_text_frame.text for slide in Presentation(path).slides]


def texts(path):
    return [page.extract_text() for page in PdfReader(path).pages]


def test_key_pages_are_the_data_the_start_two_iterations_and_the_result(folder, run):
    ka.animate(run, pages="key", **SIZE).save("a.pptx", "a.pdf", "{step}.png", "{step}.svg")
    rounds = [f"Iteration {n} · {phase}" for n in (1, 2) for phase in ("Assign", "Update")]
    assert titles("a.pptx") == ["The data", "Starting centers", *rounds, "Iteration 9 · Converged"]
    assert len(texts("a.pdf")) == len(list(folder.glob("0[0-6].svg"))) == 7
    assert "5 of 5 placed" in texts("a.pdf")[1]
    scene = scene_of(run, **SIZE)
    for path, beat in zip(sorted(folder.glob("*.png")), (0, 5, 6, 7, 8, 9, -1), strict=True):
        assert np.array_equal(Image.open(path), pixels_at(scene, beat))


def test_pages_leave_an_animation_whole(folder, run):
    ka.animate(run, pause=0, pages="last", **SIZE).save("a.gif", "a.pptx")
    assert titles("a.pptx") == ["Iteration 9 · Converged"]
    assert len(gif_frames("a.gif")) == 1 + len(run.steps)


def test_each_scene_has_its_own_pages_and_the_first_ones_size(folder, run):
    first = ka.animate(run, pages="last", pause=0, **SIZE)
    second = ka.animate(run, pages="key", pause=0, size="300x600", theme="dark")
    ka.Movie(first.acts + second.acts).save("a.pdf", "a.png", "a.gif", "a.mp4")
    assert [tuple(map(round, page.mediabox[2:])) for page in PdfReader("a.pdf").pages] == [
        (480, 270)
    ] * 8
    assert np.array_equal(Image.open("a.png"), pixels_at(scene_of(run, theme="dark", **SIZE)))
    delays = [delay for _, delay in gif_frames("a.gif")]
    assert [index for index, delay in enumerate(delays) if delay >= 3000] == [22, 45]
    with av.open("a.mp4") as video:
        assert video.duration / 1000 == pytest.approx(sum(delays), abs=50)


@pytest.mark.parametrize(
    ("size", "deck", "image"), [(None, (1920, 1080), (1280, 720)), ((1280, 720),) * 3]
)
def test_a_deck_has_a_projectors_pixels_unless_a_size_is_given(folder, size, deck, image):
    ka.animate(small_run(), pages="last", size=size).save("a.pptx", "a.png")
    picture = Presentation("a.pptx").slides[0].shapes[-1]
    assert (Image.open(BytesIO(picture.image.blob)).size, Image.open("a.png").size) == (deck, image)


def test_a_storyboard_is_one_page_with_each_step_in_order(folder, run):
    ka.animate(run, pages="key", storyboard=True).save("a.pdf", "a.pptx", "a.png", "{step}.svg")
    (text,), (note,) = texts("a.pdf"), notes("a.pptx")
    headings = ["The data", "Starting centers", "Iteration 1 · Update", "Iteration 9 · Converged"]
    for words in (text, note):
        assert sorted(headings, key=words.index) == headings
    assert len(list(folder.glob("*.svg"))) == 1
    # Seven cells, four to a row: points are grey in the first, and regions tinted from the third.
    cells = np.array(Image.open("a.png"))[40:].reshape(2, 340, 4, 320, 3).swapaxes(1, 2)
    tint = scene_of(run).theme.tint(0)
    tinted = [count_of(cell, tint) > 500 for cell in cells.reshape(8, 340, 320, 3)]
    assert tinted == [False, False, True, True, True, True, True, False]


def test_a_storyboard_of_too_many_steps_keeps_the_key_ones_and_says_so(folder):
    run = ka.fit(ka.generate(points=2000), 12, init="partition")
    with pytest.warns(Advice, match=r"shows \d+ of \d+ steps"):
        ka.animate(run, storyboard=True).save("a.pptx")
    (text,) = notes("a.pptx")
    assert 15 < text.count("Iteration") < 33 < 2 * run.iterations
    for words in (
        "The data",
        "Iteration 2 · Update",
        "Final SSE",
        f"of {1 + len(run.steps)} steps",
    ):
        assert words in text


def test_a_storyboard_asked_of_an_animation_is_pointed_out(folder):
    with pytest.warns(Advice, match="no storyboard"):
        ka.animate(small_run(), storyboard=True, pause=0, **SIZE).save("a.gif")


@pytest.mark.parametrize(
    ("points", "place"),
    [
        ([[1], [3]], "2.000."),
        ([[1, 10], [3, 30]], "(2.000, 20.00)."),
        ([[1, 10, 100], [3, 30, 300]], "(a = 2.000, b = 20.00, c = 200.0)."),
    ],
)
def test_notes_give_centers_in_the_datas_units(folder, points, place):
    data = ka.Dataset(np.array(points, float), tuple("abc"[: len(points[0])]))
    ka.animate(ka.fit(data, 1, standardize=True), pages="last", **SIZE).save("a.pptx")
    assert notes("a.pptx")[0].endswith(f"Cluster 0: 2 points, center at {place}")


def test_notes_keep_the_answer_from_a_question(folder):
    ka.animate(small_run(), ask=True, pages="key", **SIZE).save("a.pptx")
    asked = [note for note in notes("a.pptx") if "?" in note]
    assert asked and not any(character.isdigit() for note in asked for character in note)


@pytest.mark.parametrize("pages", ["all", "key", "last"])
def test_an_authors_notes_are_said_once_at_the_first_slide(folder, pages):
    (act,) = ka.animate(small_run(steps=2), pages=pages, **SIZE).acts
    ka.Movie([replace(act, notes="Ask the back row.")]).save("a.pptx")
    first, *others = notes("a.pptx")
    assert first.count("back row") == 1
    assert not any("back row" in note for note in others)


def test_only_a_scatter_plot_is_described_as_one(folder):
    ka.animate(small_run(), profile=True, **SIZE).save("a.pptx")
    first, *_, last = (
        slide.shapes[-1].element.nvPicPr.cNvPr.get("descr")
        for slide in Presentation("a.pptx").slides
    )
    assert first.startswith("Scatter plot") and last.startswith(titles("a.pptx")[-1])


def test_russian_in_a_pdf_is_text(folder):
    ka.animate(small_run(), lang="ru", pages="last").save("a.pdf")
    assert "Итерация" in texts("a.pdf")[0]


@needs_cjk_font
def test_the_system_is_searched_for_fonts_only_when_the_known_ones_lack_a_character(monkeypatch):
    searches = []
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: searches.append(1) or [])
    fonts._register_new_fonts.cache_clear()
    assert not fonts.coverage("鲸鱼").missing and not searches
    assert fonts.coverage("\U0010fff0").missing and searches
