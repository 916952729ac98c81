"""What a photograph's movie shows."""

import re
from base64 import b64decode
from io import BytesIO
from itertools import combinations

import numpy as np
import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import RendererAgg
from PIL import Image
from recording import RecordingPen, recorded
from scipy.ndimage import uniform_filter
from support import count_of, gif_frames, painted, pixels_at, scene_of, small_run

import kmeans_anim as ka
from kmeans_anim.drawing.raster import Raster
from kmeans_anim.drawing.theme import THEMES
from kmeans_anim.features.photo.reading import as_photograph
from kmeans_anim.options import INITS, Look
from kmeans_anim.results.act import Act
from kmeans_anim.story.timeline import Moment

SIZE = "640x360"


def gradient(width=48, height=32):
    y, x = np.indices((height, width))
    return np.dstack([x * 255 // width, y * 255 // height, (x * y) % 200]).astype(np.uint8)


def picture_boxes(scene):
    """The original's box, then each repainting's."""
    parts = scene.picture(Moment(0)).parts
    size = parts[1].box.width, parts[1].box.height
    return [part.box for part in parts if (part.box.width, part.box.height) == size]


def colours_in(pixels):
    return set(map(tuple, pixels.reshape(-1, 3).tolist()))


def test_each_beat_shows_the_picture_in_that_step_s_centers():
    source = np.random.default_rng(0).integers(0, 256, (6, 9, 3), np.uint8)
    result = ka.photo(source, 4)
    scene = scene_of(result, size=SIZE)
    original, repainted = picture_boxes(scene)
    grid = np.ix_(*(((np.arange(n) + 0.5) * side / n).astype(int) for n, side in
                    ((6, original.height), (9, original.width))))  # fmt: skip
    for beat, step in enumerate(result.run.steps, 1):
        if step.phase != "update":
            labels = np.square(source[:, :, None] - step.centers).sum(axis=3).argmin(axis=2)
        frame = pixels_at(scene, beat)
        assert (frame[original.slices][grid] == source).all()
        assert (frame[repainted.slices][grid] == np.rint(step.centers)[labels]).all()


def test_captions_count_pixels_and_end_on_the_sizes():
    source = gradient().repeat(3, axis=0)
    result = ka.photo(source, 3, steps=4)
    beats = result.timeline(Look()).beats
    first, second = [step.labels for step in result.run.steps if step.phase == "assign"][:2]
    switched = result.dataset.weights[first != second].sum()
    assert any(f"{switched:,.0f} pixels switched." in beat.caption.lines for beat in beats)
    assert beats[-1].caption.lines[0] == "Before: 4,608 × 24 = 110,592 bits"
    assert beats[-1].exhibit.repaintings[0].shares == pytest.approx(result.sizes / 4608)


@pytest.mark.parametrize("init", INITS)
@pytest.mark.parametrize("k", [1, 30, [2, 3]])
def test_no_caption_calls_a_pixel_a_point(init, k):
    act = Act(ka.photo(gradient(), k, init=init, steps=3), Look(ask=True))
    assert not any("point" in str(beat.caption).lower() for beat in act.timeline().beats[1:])


@pytest.mark.parametrize(("k", "theme"), [(8, "light"), (256, "dark"), ([2, 150, 200], "print")])
def test_a_gif_has_the_exact_colours_and_a_steady_photograph(folder, k, theme):
    result = ka.photo(as_photograph(None).image.reduce(5), k, steps=1)
    options = {"size": SIZE, "theme": theme, "fps": 10}
    ka.animate(result, **options).save("a.gif")
    frames, scene = gif_frames("a.gif"), scene_of(result, **options)
    original, *repainted = picture_boxes(scene)
    first, truth = frames[0][0][original.slices], pixels_at(scene)
    # The eye blends a dither, but sees bands.
    assert np.abs(uniform_filter(1.0 * first - truth[original.slices], (5, 5, 1))).mean() < 1.2
    assert all((pixels[original.slices] == first).all() for pixels, _ in frames)
    assert min(delay for _, delay in frames) >= 20
    for box, run in zip(repainted, result.runs, strict=True):
        assert (frames[-1][0][box.slices] == truth[box.slices]).all()
        true_colours = colours_in(np.rint(np.concatenate([step.centers for step in run.steps])))
        shown = set().union(*(colours_in(pixels[box.slices][::3, ::3]) for pixels, _ in frames))
        assert shown - colours_in(frames[0][0][box.slices]) <= true_colours
    length = sum(sample.length for sample in scene.timeline.samples(10, 1))
    assert sum(delay for _, delay in frames) == 100 * length


@pytest.mark.parametrize("k", [5, 256])
def test_the_page_has_the_photograph_in_true_colour(folder, k):
    result = ka.photo(gradient(), k, steps=2)
    ka.animate(result, size=SIZE).save("a.html")
    text = (folder / "a.html").read_text(encoding="utf-8")
    stored = [
        np.array(Image.open(BytesIO(b64decode(webp))).convert("RGB"))
        for webp in re.findall(r'"data:image/webp;base64,(.+?)"', text)
    ]
    scene = scene_of(result, size=SIZE)
    original, repainted = (pixels_at(scene)[box.slices] for box in picture_boxes(scene))
    assert any(np.array_equal(image, repainted) for image in stored)
    alike = [image for image in stored if image.shape == original.shape]
    assert np.abs(alike[0] - original).mean() < 2


def test_one_gif_holds_runs_in_two_themes_and_a_photograph(folder):
    run, photo = small_run(steps=1), ka.photo(gradient(), 4, steps=1)
    acts = [
        Act(result, Look(size=SIZE, theme=theme, pause=0))
        for result, theme in ((run, "light"), (photo, "light"), (run, "dark"))
    ]
    ka.Movie(acts).save("a.gif")
    frames = [pixels for pixels, _ in gif_frames("a.gif")]
    for colours in (THEMES["light"].clusters[:3], photo.palette, THEMES["dark"].clusters[:3]):
        assert any(all(count_of(frame, colour) > 20 for colour in colours) for frame in frames)
    assert np.abs(frames[-1] - pixels_at(scene_of(run, size=SIZE, theme="dark"))).mean() < 0.5


@settings(max_examples=20)
@given(
    st.sampled_from([(48, 32), (32, 48), (600, 1), (1, 600), (20, 20)]),
    st.lists(st.sampled_from([1, 2, 3, 8, 17, 60, 100]), min_size=1, max_size=6),
    st.tuples(st.integers(240, 900), st.integers(240, 900)),
    st.sampled_from(["", "A title"]),
    st.sampled_from([(), "captions", "all"]),
)
def test_any_shape_is_laid_out_apart_and_drawn_alike_frame_by_frame(shape, ks, size, title, hide):
    source = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    scene = scene_of(ka.photo(source, ks, steps=1), size=size, title=title, hide=hide)
    boxes = [part.box for part in scene.picture(Moment(0)).parts]
    assert all(scene.frame.contains(*b[:2]) and scene.frame.contains(*b[2:]) for b in boxes)
    for a, b in combinations(boxes, 2):
        assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top
    raster, last = Raster(RendererAgg(*size, 72)), scene.timeline.last
    for moment in (Moment(0), Moment(1, 0.5), Moment(last - 2, 0.5), Moment(last)):
        raster.show(scene.picture(moment))
    assert (raster.pixels[..., :3] == painted(scene.picture(moment))).all()


def test_every_other_format(cli, folder):
    Image.fromarray(gradient()).save("in.png")
    names = [f"a.{suffix}" for suffix in ("mp4", "pptx", "pdf", "svg", "csv", "json")]
    cli(f"photo in.png --k 2 --steps 1 --size {SIZE} --ask -o {' -o '.join(names)}")
    assert (folder / "a.svg").read_text(encoding="utf-8").count("<image") == 3
    assert pandas.read_csv("a.csv", comment="#")["pixels"].sum() == 48 * 32


def test_a_see_through_picture_is_repainted_see_through():
    image = Image.new("RGBA", (60, 40), (200, 0, 0, 100))
    pixels = pixels_at(scene_of(ka.photo(image, k=1), size="640x360"))
    pink = (pixels[..., 0] - pixels[..., 1] > 50) & (pixels[..., 1] > 100)
    assert pink[:, :320].sum() == pytest.approx(pink[:, 320:].sum(), rel=0.1) != 0


def pen_with(scene, beat, has):
    (pen,) = [pen for _, pen in recorded(scene, beat) if has(pen)]
    return pen


def code_of(colour):
    return "#{:02X}{:02X}{:02X}".format(*map(int, colour))


@pytest.mark.parametrize("k", [5, 20])
def test_each_swatch_has_its_own_code_and_share_from_dark_to_light(k):
    result = ka.photo(gradient(), k, steps=2)
    scene = scene_of(result)
    pixels = pixels_at(scene)
    texts = pen_with(scene, -1, lambda pen: any(each.text[0] == "#" for each in pen.texts)).texts
    shares = dict(zip(map(code_of, result.palette), result.sizes / (48 * 32), strict=True))
    swatches = []
    for code in (each for each in texts if each.text[0] == "#"):
        swatches.append(pixels[round(code.y), round(code.x - code.size)])
        on_its_right = [each for each in texts if each.y == code.y and each.x > code.x]
        assert code.text == code_of(swatches[-1])
        assert min(on_its_right, key=lambda each: each.x).text == f"{shares[code.text]:.1%}"
    assert len(swatches) == k and (np.diff(np.dot(swatches, (0.299, 0.587, 0.114))) > -1).all()
    notes = scene.timeline.beats[-1].notes
    assert re.findall("#[0-9A-F]{6}", notes) == [code_of(colour) for colour in swatches]


def test_each_colour_of_the_strip_is_as_long_as_its_share():
    result = ka.photo(gradient(), 5, steps=2)
    scene = scene_of(result)
    _, picture = picture_boxes(scene)
    row = pixels_at(scene)[picture.bottom + 11, picture.left : picture.right]
    lengths = [count_of(row, colour) for colour in result.palette]
    assert lengths == pytest.approx(result.sizes / (48 * 32) * picture.width, abs=1)


def test_centers_glide_through_the_cube_from_their_old_places_to_their_new():
    scene = scene_of(
        ka.photo(gradient(), centers=[(0, 0, 0), (255, 0, 0), (255, 255, 255)], steps=1)
    )

    def discs(beat, progress):
        pen = RecordingPen()
        (cube,) = [p for p in scene.picture(Moment(beat, progress)).parts if len(p.layers) == 2]
        cube.layers[1].paint(pen)
        return pen.discs[1::2]

    assign, update = 2, 3
    before, after = discs(assign, 1), discs(update + 1, 1)
    assert [disc.fill for disc in before] == [(0, 0, 0), (255, 0, 0), (255, 255, 255)]
    black, red, white = (disc.place for disc in before)
    assert red[0] == pytest.approx(black[0] + (white[0] - black[0]) / 3, abs=1)
    for progress, expected in ((0, before), (1, after)):
        found = discs(update, progress)
        assert [disc.fill for disc in found] == [disc.fill for disc in expected]
        assert np.array_equal([disc.place for disc in found], [disc.place for disc in expected])


def test_hiding_the_axes_hides_the_cubes_edges_and_letters():
    result = ka.photo(gradient(), 2, steps=1)
    for hide, letters in (((), {"R", "G", "B"}), ("axes", set())):
        pens = [pen for _, pen in recorded(scene_of(result, hide=hide), 0)]
        assert {each.text for pen in pens for each in pen.texts} & set("RGB") == letters
        assert any(pen.strokes for pen in pens) == bool(letters)


def test_each_primary_is_at_the_end_of_the_axis_that_has_its_name():
    primaries = {"R": (255, 0, 0), "G": (0, 255, 0), "B": (0, 0, 255)}
    picture = np.array([list(primaries.values())] * 2, np.uint8)
    pens = [pen for _, pen in recorded(scene_of(ka.photo(picture, 3)))]
    (cube,) = [pen for pen in pens if pen.discs]
    names = {text.text: np.array([text.x, text.y]) for text in cube.texts}
    for name, colour in primaries.items():
        (center,) = [disc.place for disc in cube.discs if disc.fill == colour]
        assert min(names, key=lambda each: np.linalg.norm(names[each] - center)) == name
