"""Pictures for slides: their colours, their background, bare plots and the code."""

import shlex
import subprocess
from itertools import product
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.colors import to_hex
from PIL import Image
from recording import recorded, words_drawn
from support import SMALL, count_of, gif_frames, needs, needs_cjk_font, pixels_at, scene_of

import kmeans_anim as ka
from kmeans_anim.drawing.colours import contrast
from kmeans_anim.drawing.theme import theme_of
from kmeans_anim.options import Look
from kmeans_anim.results.command_line import picture_options

RUN = ka.fit(ka.generate("blobs", 60), 3, init="random")
COLOURS = st.tuples(*[st.integers(0, 255)] * 3)
NAVY, GOLD, TOMATO, CREAM = (0, 0, 128), (255, 215, 0), (255, 99, 71), (245, 240, 230)


def code_of(colour):
    return to_hex(np.divide(colour, 255))


def test_contrast_is_the_accessibility_guidelines():
    assert contrast((0, 0, 0), (255, 255, 255)) == pytest.approx(21)
    assert contrast((255, 255, 255), (0x76, 0x76, 0x76)) == pytest.approx(4.54, abs=0.01)


@settings(max_examples=300)
@given(COLOURS, st.lists(COLOURS, max_size=3), st.sampled_from(["light", "dark"]))
def test_any_colours_are_readable_on_any_background(background, colours, name):
    look = Look(theme=name, background=code_of(background), colors=[*map(code_of, colours)])
    theme = theme_of(look)
    assert theme.background == background
    assert [theme.fill(style) for style in range(len(colours))] == colours
    for text, ground in product((theme.ink, theme.muted), (background, theme.wash)):
        assert contrast(text, ground) >= 4.5
    assert contrast(theme.accent, background) >= 4.5
    for style in range(8):
        fill = theme.fill(style)
        assert contrast(theme.lettering_on(fill), fill) >= 4.5
        assert contrast(theme.edge(style) or fill, background) >= 1.5
        assert contrast(theme.ink, theme.tint(style)) >= 3
        assert np.abs(np.subtract(theme.tint(style), background)).max() >= 4


@pytest.mark.parametrize("background", ["#777777", "red", "navy", "#f5f0e6"])
def test_every_text_in_the_picture_stands_out_from_what_is_behind_it(background):
    scene = scene_of(RUN, background=background, colors="white,#777777", show="code", truth=True)
    pixels = pixels_at(scene)
    for _, pen in recorded(scene):
        for text in pen.texts:
            left, top, right, bottom = text.box.extents.round().astype(int)
            around = pixels[top:bottom, left:right].reshape(-1, 3)
            colours, counts = np.unique(
                around[(around != text.colour).any(1)], axis=0, return_counts=True
            )
            assert contrast(text.colour, tuple(colours[counts.argmax()])) >= 4.5, text


def test_clusters_beyond_the_colours_given_get_others_and_a_long_list_is_used_whole():
    theme = theme_of(Look(colors="#0072b2,orange"))
    fills = np.array([theme.fill(style) for style in range(6)])
    gaps = np.linalg.norm(fills[:, None] - fills, axis=2)
    assert gaps[~np.eye(6, dtype=bool)].min() > 60
    many = [(10 * number, 90, 200 - 9 * number) for number in range(20)]
    scene = scene_of(ka.fit(ka.generate(), 20), colors=np.divide(many, 255))
    assert [disc.fill for disc in recorded(scene)[0][1].discs[1::2]] == many


def test_a_gif_and_a_png_have_exactly_the_colours_given(cli):
    cli(f"run {SMALL} --colors gold,tomato,navy --background navy -o a.gif -o a.png")
    png = np.array(Image.open("a.png").convert("RGB"))
    for pixels in (png, gif_frames("a.gif")[-1][0]):
        assert tuple(pixels[0, -1]) == NAVY
        assert min(count_of(pixels, GOLD), count_of(pixels, TOMATO)) > 100


def test_other_formats_and_commands_take_the_colours(cli, folder):
    look = "--colors tomato --background #f5f0e6 --size 480x270 --pages last"
    cli(f"run --points 40 --steps 1 {look} -o a.svg -o a.html -o a.pptx")
    with ZipFile("a.pptx") as deck:
        assert b"F5F0E6" in deck.read("ppt/theme/theme1.xml").upper()
    assert all(code in (folder / "a.svg").read_text("utf-8") for code in ("#ff6347", "#f5f0e6"))
    assert "#f5f0e6" in (folder / "a.html").read_text("utf-8").lower()
    (folder / "talk.md").write_text("# A\n\n```kmeans-anim\nrun --k 2\n```\n")
    for command in ("compare", "elbow --max-k 3", "lesson rings", "lecture talk.md"):
        cli(f"{command} {look} -o a.png")
        pixels = np.array(Image.open("a.png").convert("RGB"))
        assert tuple(pixels[0, 0]) == CREAM and count_of(pixels, TOMATO) > 20, command


def test_the_printed_command_gives_the_same_picture(cli, folder):
    look = {"colors": ["gold", (0, 0.5, 1)], "background": "navy", "hide": "all", "show": "code"}
    movie = ka.animate(ka.fit(ka.generate()), size="480x270", **look)
    movie.save("saved.png")
    command = movie.result.command()._replace(options=picture_options(movie.acts[0].look))
    cli("", *shlex.split(command.line())[1:], "-o", "again.png")
    assert (folder / "again.png").read_bytes() == (folder / "saved.png").read_bytes()


@pytest.mark.parametrize("points", [60, 30_000])
def test_a_transparent_png_on_white_is_the_usual_picture(folder, points):
    run = ka.fit(ka.generate("blobs", points), 3, steps=1)
    ka.animate(run, background="none", size="640x360").save("clear.png", "{step}.png")
    clear = Image.open("clear.png")
    alpha = np.array(clear)[..., 3]
    assert alpha[0, 0] == 0 and (alpha < 40).mean() > 0.8 and alpha.max() == 255
    assert np.array_equal(np.array(Image.open(max(folder.glob("[0-9]*.png")))), np.array(clear))
    on_white = Image.alpha_composite(Image.new("RGBA", clear.size, "white"), clear)
    usual = pixels_at(scene_of(run, size="640x360"))
    assert np.abs(np.array(on_white)[..., :3] - usual).mean() < 1


@needs("pdftocairo")
def test_a_transparent_pdf_and_svg_have_no_background(cli, folder):
    cli(f"run {SMALL} --background none --pages last --hide all -o a.pdf -o a.svg")
    subprocess.run(["pdftocairo", "-png", "-transp", "-singlefile", "a.pdf", "page"], check=True)
    alpha = np.array(Image.open("page.png").convert("RGBA"))[..., 3]
    assert 0 < (alpha > 0).mean() < 0.1
    # Only the centers' halos are white.
    assert (folder / "a.svg").read_text("utf-8").count("fill: #ffffff") == 3


@pytest.mark.parametrize("suffix", ["gif", "mp4", "html", "pptx"])
def test_other_formats_ask_for_the_slides_colour(cli, folder, suffix):
    refusal = cli(f"run {SMALL} --background none -o a.png -o a.{suffix}", fails=True)
    assert "colour" in refusal.stderr and not list(folder.iterdir())


@pytest.mark.parametrize(
    "options",
    [
        {"colors": "red,blurple"},
        {"colors": "none"},
        {"colors": "#ff000080"},
        {"colors": [1, 2]},
        {"colors": ["red"] * 33},
        {"colors": "red", "theme": "print"},
        {"background": "transparent"},
        {"background": (255, 0, 0)},
        {"background": ""},
    ],
)
def test_what_is_no_solid_colour_is_refused_by_name(options):
    with pytest.raises(ValueError, match=f"--{next(iter(options))}"):
        ka.animate(RUN, **options)


@pytest.mark.parametrize("columns", [1, 2, 4])
def test_hide_all_leaves_points_and_centers_that_fill_the_frame(columns):
    points = np.random.default_rng(0).random((50, columns)) * (16, 9, 1, 1)[:columns]
    scene = scene_of(ka.fit(points, 3), hide="all")
    ((_, pen),) = recorded(scene)
    assert not (pen.texts or pen.strokes or pen.polygons)
    assert len(pen.stamps) == 50 and len(pen.discs) == 2 * 3
    assert scene.plots[0].view.box == scene.frame
    spans = np.ptp([stamp.place for stamp in pen.stamps], axis=0) / (1280, 720)
    assert spans.max() > 0.92


def test_axes_and_numbers_come_back_one_by_one():
    assert words_drawn(scene_of(RUN, hide="all", show="numbers")) == "0 1 2"
    ticks = words_drawn(scene_of(RUN, hide="all", show="axes")).split()
    assert "8" in ticks and "1" not in ticks


def lit_lines(scene):
    lit = []
    for beat in range(len(scene.timeline.beats)):
        pen = next(pen for box, pen in recorded(scene, beat) if box == scene.layout.code)
        assert len(pen.texts) == 6
        colours = [text.colour for text in pen.texts]
        lit.append("".join(str(n) for n, c in enumerate(colours, 1) if c == scene.theme.background))
    return lit


@pytest.mark.parametrize("lang", ["en", "ru", pytest.param("zh", marks=needs_cjk_font)])
def test_the_code_lights_the_line_that_is_running(lang):
    loops = ["3", "5"] * (RUN.iterations - 1)
    assert lit_lines(scene_of(RUN, show="code", lang=lang)) == ["", "1", *loops, "4"]


def test_a_run_that_is_cut_short_does_not_claim_that_no_point_switched():
    scene = scene_of(ka.fit(ka.generate(), 2, init="random", steps=1), show="code")
    assert lit_lines(scene) == ["", "1", "3", "5", "6"]
    assert "assign points to nearest centers" in words_drawn(scene)


def test_a_question_does_not_light_its_answer():
    (act,) = ka.animate(RUN, ask=True).acts
    beats = act.timeline().beats
    assert [beat.running for beat in beats if beat.asks][:2] == ["seed", "assign"]


@pytest.mark.parametrize("lang", ["en", "ru", pytest.param("zh", marks=needs_cjk_font)])
def test_no_text_on_a_lecture_slide_with_several_plots_is_too_small_for_the_back_row(lang):
    scenes = [scene for scene in ka.lecture(lang=lang)._scenes if len(scene.plots) > 1]
    assert len(scenes) > 4
    for scene in scenes:
        for _, pen in recorded(scene):
            for text in pen.texts:
                assert text.size >= 17.9 and "…" not in text.text, (scene.look.title, text)


@pytest.mark.parametrize("colours", ["red blue", "red;blue", "light blue", "1f77b4"])
def test_a_list_of_colours_that_is_misspelt_gets_a_whole_one_to_copy(colours):
    with pytest.raises(ValueError) as refusal:
        ka.animate(RUN, colors=colours)
    example = str(refusal.value).split('"')[1]
    assert len(Look(colors=example).colors) == 3


@needs("pdftoppm")
@pytest.mark.parametrize("size", [(480, 270), (333, 251)])
def test_a_dark_pdf_has_no_white_line_along_its_edges(folder, size):
    ka.animate(RUN, size=size, background="navy", pages="last").save("a.pdf")
    subprocess.run(["pdftoppm", "-png", "-r", "72", "-singlefile", "a.pdf", "page"], check=True)
    page = Image.open("page.png").convert("RGB")
    assert page.getpixel((page.width - 1, page.height - 1)) == NAVY
    assert page.size == size


@pytest.mark.parametrize(
    "command", [f"run {SMALL} --storyboard --pages key", "photo --k 2 --steps 1 --size 480x270"]
)
def test_a_picture_with_no_room_for_the_code_says_so(cli, command):
    assert "no room for the code" in cli(f"{command} --show code -o a.png").stderr
    assert "code" not in cli(f"{command} -o a.png").stderr


@pytest.mark.parametrize("size", [(960, 720), (1024, 768), (1000, 720)])
def test_a_long_subtitle_loses_its_first_parts_and_no_half_of_a_word(size):
    run = ka.fit(ka.generate(), 3, standardize=True, restarts=10)
    said = words_drawn(scene_of(run, size=size, title="Our shops"))
    assert "standardized · best of 10 starts" in said and "…" not in said
