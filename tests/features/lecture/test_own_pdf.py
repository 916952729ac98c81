import subprocess
import sys
from io import BytesIO
from unittest.mock import Mock

import av
import numpy as np
import pytest
import slide_programs
from driver import Driver
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from PIL import Image
from pptx import Presentation
from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject, NumberObject
from support import gif_frames, needs, pixels_at, scene_of

import kmeans_anim as ka
from kmeans_anim.errors import Advice, InputError
from kmeans_anim.features.lecture.pdf.page import PdfPage
from kmeans_anim.story.contents import Position
from kmeans_anim.window import opening

pytestmark = [
    needs("pdflatex", "pdftoppm"),
    pytest.mark.filterwarnings("ignore::kmeans_anim.errors.Advice"),
]
SCENE = "[[kmeans-anim run --k 2 --points 20]]"


@pytest.fixture(scope="module")
def beamer(tmp_path_factory):
    return slide_programs.beamer(tmp_path_factory.mktemp("beamer"))


def simple_pdf(*texts, sizes=None, path="slides.pdf"):
    """Each page has a red square at its top left."""
    with PdfPages(path) as pdf:
        for text, size in zip(texts, sizes or [(8, 4.5)] * len(texts), strict=True):
            figure = Figure(size)
            figure.text(0.02, 0.9, "■", color="red", size=30)
            figure.text(0.02, 0.5, text, size=8)
            pdf.savefig(figure)
    return path


def poppler(path, page, size):
    """A page as another program draws it."""
    options = ["-f", page, "-l", page, "-scale-to-x", size[0], "-scale-to-y", size[1]]
    command = ["pdftoppm", "-png", *map(str, options), str(path)]
    png = subprocess.run(command, capture_output=True, check=True).stdout
    return np.array(Image.open(BytesIO(png)).convert("RGB")).astype(int)


def kinds(movie):
    return "".join("p" if isinstance(act.subject, PdfPage) else "S" for act in movie.acts)


def scenes(movie):
    return [act for act in movie.acts if act.result]


@pytest.mark.parametrize("preamble", ["", r"\usepackage[T1]{fontenc}"])
def test_beamers_markers_become_scenes_once_and_only_when_uncovered(folder, preamble):
    movie = ka.lecture(slide_programs.beamer(folder, preamble))
    assert kinds(movie) == "pppSpSSp"
    watch, predict, table = scenes(movie)
    expected = ka.fit(ka.generate(points=40, seed=2), 3, seed=2)
    assert np.array_equal(watch.result.centers, expected.centers)
    assert watch.look.title.replace("’", "'") == "It's a fine day"
    assert (predict.look.title, predict.look.profile, predict.result.k) == (
        "Predict first",
        True,
        2,
    )
    assert table.result.dataset.columns == ("bill_length", "body mass")


def test_slides_have_beamers_numbers_and_headings(beamer):
    movie = ka.lecture(beamer, slide=4)
    contents = movie.contents
    assert [contents.slide_at(Position(act, 1)) for act in range(8)] == [1, 2, 2, 3, 4, 4, 5, 6]
    assert contents.position_of(movie.first_slide) == (4, 0)
    assert list(dict.fromkeys(contents.headings)) == [
        "Clustering",
        "Why cluster · Three reasons",
        "Live · Watch it work",
        "Predict first",
        "A table",
        "The end",
    ]
    with pytest.raises(InputError, match="has 6 slides"):
        ka.lecture(beamer, slide=7)


def test_labels_that_do_not_count_from_one_give_way_to_page_numbers(folder):
    writer = PdfWriter(clone_from=simple_pdf("a", "b", SCENE, SCENE))
    writer.set_page_label(0, 1, "/r")
    writer.write("roman.pdf")
    movie = ka.lecture("roman.pdf")
    assert kinds(movie) == "ppSS"
    assert [movie.contents.slide_at(Position(act)) for act in range(4)] == [1, 2, 3, 4]


@needs("soffice")
def test_libreoffices_pdf_plays(folder):
    movie = ka.lecture(slide_programs.libreoffice(slide_programs.deck(folder), "pdf"))
    assert kinds(movie) == "pSSSp"
    assert [act.look.title for act in scenes(movie)] == ["Watch it work", "In a table", "Two rings"]
    assert [act.result.k for act in scenes(movie)] == [3, 2, 2]
    assert movie.contents.headings[4] == "The end"


@needs("chromium")
def test_chromiums_pdf_plays_however_narrow_the_column(folder):
    command = "[[kmeans-anim run --points 25 --standardize --seed 123456789 --k 3 --title “A b”]]"
    item = (
        '<section><h1>Scene</h1><li style="width: {}px; overflow-wrap: anywhere">{}</li>2</section>'
    )
    sections = [item.format(width, command) for width in (120, 170, 260, 420, 1200)]
    movie = ka.lecture(slide_programs.chromium(folder, "<section>Start</section>", *sections))
    assert kinds(movie) == "pSSSSS"
    expected = ka.fit(ka.generate(points=25, seed=123456789), 3, seed=123456789, standardize=True)
    for act in scenes(movie):
        assert np.array_equal(act.result.centers, expected.centers)
        assert act.look.title == "A b"


@pytest.mark.parametrize("size", [(480, 360), (2400, 1800)])
def test_a_page_is_drawn_as_it_is_and_sharp_at_any_size(beamer, size):
    ours = pixels_at(scene_of(ka.lecture(beamer).acts[2].subject, size=size))
    theirs = poppler(beamer, 3, size)
    assert np.abs(ours - theirs).mean() < 3
    steepest = np.abs(np.diff(ours[size[1] // 4 : size[1] * 3 // 4], axis=1)).max()
    assert steepest > 200


@pytest.mark.parametrize(("rotation", "corner"), [(0, (0, 0)), (90, (0, 1)), (180, (1, 1))])
def test_a_page_of_another_shape_or_turn_is_whole_and_unstretched(folder, rotation, corner):
    writer = PdfWriter(clone_from=simple_pdf("tall", SCENE, sizes=[(3, 6), (8, 4.5)]))
    writer.pages[0].rotate(rotation)
    writer.write("turned.pdf")
    pixels = pixels_at(scene_of(ka.lecture("turned.pdf").acts[0].subject, size=(600, 600)))
    rows, columns = np.nonzero(pixels.any(axis=2))
    shape = (np.ptp(rows) + 1, np.ptp(columns) + 1)
    assert shape == ((300, 600) if rotation == 90 else (600, 300))
    red = np.argwhere((pixels == (255, 0, 0)).all(axis=2)).mean(axis=0)
    assert tuple(red // 300) == corner


def test_a_new_pdf_keeps_the_lecturers_pages_links_and_numbers(beamer, folder):
    ka.lecture(beamer).save("new.pdf")
    old, new = PdfReader(beamer), PdfReader("new.pdf", strict=True)
    labels = new.page_labels
    assert list(dict.fromkeys(labels)) == list("123456")
    assert labels.count("3") > 3
    for was, now in (0, 0), (2, 2), (5, labels.index("4")), (8, len(labels) - 1):
        assert new.pages[now].extract_text() == old.pages[was].extract_text()
        assert np.array_equal(
            poppler("new.pdf", now + 1, (400, 300)), poppler(beamer, was + 1, (400, 300))
        )
    assert {tuple(np.round(page.mediabox)) for page in new.pages} == {(0, 0, 363, 272)}
    text = [page.extract_text() for page in new.pages]
    assert "fine day" in text[3]
    assert not any("[[" in each for each in text[3 : labels.index("4")])
    assert [new.get_destination_page_number(each) for each in new.outline] == [1, 3]
    assert new.get_destination_page_number(new.named_destinations["live<2>"]) == 3


def test_a_scene_takes_its_own_pages_shape_and_stands_upright(folder):
    writer = PdfWriter(clone_from=simple_pdf("a", SCENE, sizes=[(8, 4.5), (6, 4)]))
    writer.pages[1].rotate(90)
    writer.write("turned.pdf")
    ka.lecture("turned.pdf", pages="last").save("new.pdf")
    page = PdfReader("new.pdf").pages[1]
    assert (page.rotation, page.mediabox.width, page.mediabox.height) == (0, 288, 432)
    ka.animate(ka.fit(ka.generate(points=20), 2), size="480x720").save("alone.pdf")
    last = len(PdfReader("alone.pdf").pages)
    assert (
        np.abs(poppler("new.pdf", 2, (480, 720)) - poppler("alone.pdf", last, (480, 720))).mean()
        < 1
    )


def test_the_other_formats_show_the_pages(cli, folder):
    simple_pdf("Find <b>me</b>", SCENE, sizes=[(6, 4.5)] * 2)
    written = ka.lecture("slides.pdf", fps=2, pages="last").save("a.pdf", "a.html", "a.pptx")
    assert sorted(path.name for path in written) == ["a.html", "a.pdf", "a.pptx"]
    cli("lecture slides.pdf -o a.mp4 -o a.gif --fps 2 --pause 0.2")
    assert "Find &lt;b&gt;me" in (folder / "a.html").read_text(encoding="utf-8")
    deck = Presentation("a.pptx")
    assert (len(deck.slides), deck.slide_width / deck.slide_height) == (2, 4 / 3)
    slide = np.array(Image.open(BytesIO(deck.slides[0].shapes[-1].image.blob)).convert("RGB"))
    with av.open("a.mp4") as video:
        frame = next(video.decode(video=0)).to_ndarray(format="rgb24")
    assert (slide.shape, frame.shape) == ((1080, 1440, 3), (720, 960, 3))
    for pixels in (slide, frame, gif_frames("a.gif")[0][0]):
        theirs = poppler("slides.pdf", 1, pixels.shape[1::-1])
        assert np.abs(pixels - theirs).mean() < 3
        assert np.abs(pixels[(theirs == (255, 0, 0)).all(axis=2)] - (255, 0, 0)).mean() < 20


def test_one_clicker_goes_through_pages_and_scenes_that_can_be_changed(folder):
    driver = Driver(ka.lecture(simple_pdf("a", SCENE, "b")).acts)
    first = driver.pixels.copy()
    assert (first[..., :3] == (255, 0, 0)).all(axis=2).any()
    driver.press("pagedown", "up")
    assert driver.run.k == 3
    for _ in range(30):
        driver.press("pagedown")
        driver.wait(600)
    assert driver.place == (2, 0)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("run –k 0]]", "--k must be.* reads: kmeans-anim run --k 0"),
        ("run -o made.gif]]", "leave out --output"),
        ("run ./-]]", "only ordinary files"),
        ("run missing.csv]]", "missing.csv"),
        ("worksheet]]", "starts with run"),
        ("run", "close it with"),
    ],
)
def test_an_error_names_the_slide(folder, command, words):
    with pytest.raises(InputError, match=f"^slides.pdf, slide 3: .*{words}"):
        ka.lecture(simple_pdf("a", SCENE, f"[[kmeans-anim {command}"))


def test_the_window_opens_before_the_scenes_are_made_and_closes_on_an_error(cli, monkeypatch):
    windows = []

    def open_window(presentation):
        windows.append(Mock())
        return windows[-1]

    monkeypatch.setattr(opening, "open_window", open_window)
    monkeypatch.setattr(opening, "wait_for", lambda window: pytest.fail("It played."))
    simple_pdf("a", "[[kmeans-anim run --k 0]]")
    assert "slide 2: --k must be" in cli("lecture slides.pdf", fails=True).output
    windows[0].figure.canvas.draw.assert_called_once()
    windows[0].close.assert_called_once()


def test_a_pdf_that_only_forbids_changes_plays_and_is_written(folder):
    writer = PdfWriter(clone_from=simple_pdf("Each point\ngoes home", SCENE))
    writer.encrypt("", "owner")
    writer.write("guarded.pdf")
    movie = ka.lecture("guarded.pdf", pages="last")
    assert "goes home" in " ".join(movie.acts[0].timeline().beats[0].caption.lines)
    movie.save("new.pdf")
    assert "Each point" in PdfReader("new.pdf").pages[0].extract_text()


def test_a_file_that_cannot_be_played_says_why(cli, folder):
    whole = (folder / simple_pdf(SCENE)).read_bytes()
    (folder / "cut.pdf").write_bytes(whole[: len(whole) // 3])
    (folder / "empty.pdf").touch()
    simple_pdf("kmeans-anim run --k 3", path="plain.pdf")
    writer = PdfWriter(clone_from="slides.pdf")
    writer.encrypt("secret")
    writer.write("locked.pdf")
    for name, words in [
        ("cut.pdf", "damaged"),
        ("empty.pdf", "damaged"),
        ("locked.pdf", "password"),
        ("plain.pdf", "[[kmeans-anim run --k 3]]"),
        ("missing.pdf", "put -o before it"),
        ("slides.odp", "export it as a PDF"),
    ]:
        assert words in " ".join(cli(f"lecture {name} -o a.pdf", fails=True).output.split())
    assert not (folder / "a.pdf").exists()


def test_the_slides_are_never_overwritten_and_a_failure_writes_nothing(folder):
    movie = ka.lecture(simple_pdf("a", SCENE))
    with pytest.raises(InputError, match="is the input file"):
        movie.save("slides.pdf")
    with pytest.raises(InputError, match="holds one result"):
        movie.save("a.pdf", "a.csv")
    assert [path.name for path in folder.iterdir()] == ["slides.pdf"]


def test_too_many_scenes_are_refused_before_any_is_clustered(folder):
    writer = PdfWriter()
    page = PdfReader(simple_pdf("[[kmeans-anim run --k 0]]")).pages[0]
    for _ in range(1_001):
        writer.add_page(page)
    writer.write("many.pdf")
    with pytest.raises(InputError, match="1,001 scenes, and the limit is 1,000"):
        ka.lecture("many.pdf")


def test_pdfium_loads_only_for_a_pdf(folder):
    code = "import sys, kmeans_anim as ka; ka.lecture().acts[0]; print('pypdfium2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_the_help_shows_a_marker_as_it_is_typed(cli):
    assert "has [[kmeans-anim run --k 3]] on" in cli("lecture --help").output


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_page_stored_on_its_side_still_gives_its_heading(folder, rotation):
    figure = Figure((8, 4.5))
    for y, text, size in [(0.05, "Large footer", 30), (0.85, "Heading", 20), (0.5, SCENE, 9)]:
        figure.text(0.1, y, text, size=size)
    figure.savefig("upright.pdf")
    writer = PdfWriter(clone_from="upright.pdf")
    writer.pages[0].rotate(-rotation).transfer_rotation_to_content()
    writer.pages[0].rotate(rotation)
    writer.write("turned.pdf")
    (act,) = ka.lecture("turned.pdf").acts
    assert (act.look.title, act.look.size, act.result.k) == ("Heading", (1280, 720), 2)


def test_a_note_on_a_scenes_data_names_the_slide(folder):
    (folder / "gaps.csv").write_text("a,b\n1,2\n3,\n4,5\n6,8\n")
    with pytest.warns(Advice, match="^slides.pdf, slide 2: .*1 row"):
        ka.lecture(simple_pdf("a", "[[kmeans-anim run gaps.csv --k 2]]"))


def test_a_pdf_whose_links_are_damaged_cannot_be_written_and_says_so(beamer, folder):
    writer = PdfWriter(clone_from=beamer)
    writer.root_object["/Names"][NameObject("/Dests")] = NumberObject(7)
    writer.write("bent.pdf")
    (folder / "my_data.csv").write_text(slide_programs.DATA)
    with pytest.raises(InputError, match="is damaged"):
        ka.lecture("bent.pdf", pages="last").save("new.pdf")
