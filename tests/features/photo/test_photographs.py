"""Reading pictures, clustering them, and the reduced picture."""

import doctest
import errno
import json
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageOps
from sklearn.cluster import KMeans

import kmeans_anim as ka
from kmeans_anim.errors import InputError

RED, BLUE = (200, 30, 30), (20, 40, 220)


def speckled(seed=0, size=(30, 40), colours=150):
    """A picture whose colours differ widely in how many pixels they have."""
    rng = np.random.default_rng(seed)
    palette = rng.integers(0, 256, (colours, 3), np.uint8)
    return palette[(rng.random(size) ** 4 * colours).astype(int)]


def halves():
    pixels = np.full((32, 64, 3), RED, np.uint8)
    pixels[:, 32:] = BLUE
    return Image.fromarray(pixels)


def read(path, mode="RGB"):
    with Image.open(path) as image:
        return np.array(image.convert(mode))


@settings(max_examples=15)
@given(st.integers(0, 1000), st.integers(1, 8))
def test_every_pixel_counts_as_in_scikit_learn(seed, k):
    picture = speckled(seed)
    result, pixels = ka.photo(picture, k, seed=seed, steps=300), picture.reshape(-1, 3)
    start = [step for step in result.run.steps if step.phase == "seed"][-1].centers
    oracle = KMeans(k, init=start, n_init=1, tol=0).fit(pixels.astype(float))
    assert result.centers == pytest.approx(oracle.cluster_centers_)
    assert result.sse == pytest.approx(oracle.inertia_)
    assert result.sizes.tolist() == np.bincount(oracle.labels_).tolist()
    assert (np.asarray(result.image).ravel() == oracle.labels_).all()


@pytest.mark.parametrize("init", ["k-means++", "random"])
def test_the_start_counts_pixels_too(init):
    picture = np.zeros((100, 100, 3), np.uint8)
    picture[0, :50, 0] = np.arange(1, 51)
    firsts = [ka.photo(picture, 1, init=init, seed=s).run.steps[0].centers for s in range(20)]
    assert sum(not first.any() for first in firsts) >= 18


def test_the_result_is_a_paletted_png_of_exactly_the_centers(cli, folder):
    Image.fromarray(speckled()).save("in.png")
    found = json.loads(cli("photo in.png --k 5 --json --result out.png").stdout)
    assert [*found] == ["pixels", "k", "iterations", "stop", "sse", "centers", "sizes"]
    with Image.open("out.png") as image:
        assert (image.mode, image.size, found["pixels"]) == ("P", (40, 30), 1200)
        assert image.getpalette() == np.rint(found["centers"]).ravel().tolist()
        assert image.histogram()[:5] == found["sizes"]
    assert {path.name for path in folder.iterdir()} == {"in.png", "out.png"}


def test_a_result_alone_makes_nothing_else_and_each_k_gets_its_own(cli, folder):
    halves().save("in.png")
    assert "{k}" in cli("photo in.png --k 1 --k 2 --result a.png", fails=True).stderr
    assert "a1.png, a2.png" in cli("photo in.png --k 1 --k 2 --result a{k}.png").stdout
    assert {path.name for path in folder.iterdir()} == {"in.png", "a1.png", "a2.png"}
    assert (read("a1.png") == (110, 35, 125)).all()
    assert (read("a2.png") == halves()).all()
    both = json.loads(cli("photo in.png --k 1 --k 2 --json").stdout)
    assert [each["k"] for each in both] == [1, 2]


def test_a_phone_picture_stands_upright_and_keeps_its_colour_profile(folder):
    exif, profile = Image.Exif(), ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    exif[0x0112] = 6
    halves().save("in.jpg", exif=exif, icc_profile=profile)
    ka.photo("in.jpg", 2).save("out.png")
    with Image.open("out.png") as image:
        assert (image.size, image.info["icc_profile"]) == ((32, 64), profile)
        assert not image.getexif()
    assert np.abs(read("out.png")[[0, -1], 0].astype(int) - [RED, BLUE]).max() < 6


@pytest.mark.parametrize(
    ("mode", "suffix"),
    [("1", "png"), ("L", "png"), ("LA", "png"), ("P", "gif"), ("P", "bmp"), ("CMYK", "tif")],
)
def test_other_modes_come_back_as_they_look(folder, mode, suffix):
    picture = halves().quantize(2) if mode == "P" else halves().convert(mode)
    picture.save(f"in.{suffix}")
    ka.photo(f"in.{suffix}", 2).save("out.png")
    assert (read("out.png") == read(f"in.{suffix}")).all()


@pytest.mark.parametrize(
    ("dtype", "white", "suffix"),
    [("<u2", 65535, "png"), (">u2", 65535, "tif"), ("i4", 65535, "pgm"), ("f4", 1, "tif")],
)
def test_deep_greys_are_scaled_not_clipped(folder, dtype, white, suffix):
    Image.fromarray((np.array([[0, 0.2, 0.6]]) * white).astype(dtype)).save(f"in.{suffix}")
    assert np.asarray(ka.photo(f"in.{suffix}", 3).image.convert("L")).tolist() == [[0, 51, 153]]


@pytest.mark.parametrize(
    ("k", "edge", "mode"), [(4, 255, "P"), (4, 90, "RGBA"), (256, 255, "RGBA")]
)
def test_transparent_pixels_are_left_out_and_stay_transparent(folder, k, edge, mode):
    picture = np.dstack([speckled(colours=2000), np.full((30, 40), 255, np.uint8)])
    picture[:10, :, 3], picture[10, :, 3] = 0, edge
    Image.fromarray(picture).save("in.png")
    result = ka.photo("in.png", k, steps=2)
    result.save("out.png")
    assert (result.sizes.sum(), result.image.mode) == (800, mode)
    assert (read("out.png", "RGBA")[..., 3] == picture[..., 3]).all()
    assert (
        read("out.png")[10:] == ka.photo(picture[10:, :, :3], k, steps=2).image.convert("RGB")
    ).all()


def test_a_palette_s_transparent_entry_is_left_out(folder):
    halves().quantize(2).save("in.gif", transparency=0)
    assert ka.photo("in.gif", 1).sizes.tolist() == [32 * 32]


def test_sizes_in_bits(cli):
    Image.fromarray(speckled()).save("in.png")
    Image.fromarray(speckled()[..., 0]).save("grey.png")
    assert "1,200 × 3 + 5 × 24 = 3,720 bits" in cli("photo in.png --k 5 --result a.png").stdout
    assert "Before: 1,200 × 8 = 9,600 bits" in cli("photo grey.png --result a.png").stdout


def png_header(width, height):
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0), b"IDAT")
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("two.png --k 3", "only 2 colours; use --k 2 or less"),
        ("cut.jpg", "cut short or damaged"),
        ("cut.png", "cut short or damaged"),
        ("phone.heic", "HEIC"),
        ("table.csv", "not a picture"),
        ("empty.png", "not a picture"),
        ("clear.png", "all transparent"),
        ("absent.png", "Cannot read"),
        (".", "is a folder"),
        ("large.png", "9,000 × 6,000, is past the limit"),
        ("larger.png", "past the limit"),
        ("huge.png", "past the limit"),
        ("whole.jpg --result ./whole.jpg", "is the input file"),
        ("two.png --k 2 -o two.png", "is the input file"),
        ("cut.jpg --result a.jpg", "is a PNG"),
        ("cut.jpg --result nowhere/a.png", "does not exist"),
        ("cut.jpg --result a.png -o a.png", "both name"),
        ("--centers 0,0,300", "from 0 to 255"),
        ("--centers 0,0", "red, green and blue"),
        ("-k 1 -k 2 -k 3 -k 4 -k 5 -k 6 -k 7", "At most 6"),
    ],
)
def test_bad_input_gets_one_line_and_nothing_is_written(cli, folder, recwarn, line, message):
    halves().save("two.png")
    Image.new("RGBA", (4, 4)).save("clear.png")
    for suffix in ("jpg", "png"):
        Image.fromarray(speckled()).save(whole := folder / f"whole.{suffix}")
        (folder / f"cut.{suffix}").write_bytes(whole.read_bytes()[:-300])
    others = {
        "phone.heic": b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(100),
        "table.csv": b"x,y\n1,2\n",
        "empty.png": b"",
        "large.png": png_header(9000, 6000),
        "larger.png": png_header(10_000, 10_000),
        "huge.png": png_header(90_000, 90_000),
    }
    for name, content in others.items():
        (folder / name).write_bytes(content)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    (error,) = cli(f"photo {line}", fails=True).stderr.splitlines()
    assert message in error
    assert not recwarn.list
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_python_cannot_save_over_the_input_either(folder):
    halves().save("in.png")
    with Image.open("in.png") as image:
        for picture in ("in.png", folder / "in.png", image):
            with pytest.raises(InputError, match="is the input file"):
                ka.photo(picture, 1).save("in.png")


def test_arrays_of_any_usual_scale_are_the_same_picture():
    picture = speckled()
    expected = ka.photo(Image.fromarray(picture), 3).sse
    assert [ka.photo(each, 3).sse for each in (picture / 255, picture.tolist())] == [expected] * 2
    for wrong in (8, [1, 2, 3], np.zeros((4, 4, 5)), [[1], [1, 2]]):
        with pytest.raises(InputError, match="photo takes"):
            ka.photo(wrong)


@pytest.mark.parametrize(("white", "brightest"), [(1, 1.002), (1, 1.3), (255, 255.4), (255, 290)])
def test_values_a_little_above_white_are_white(folder, white, brightest):
    levels = np.array([[-0.01, 0.2 * white, 0.6 * white, brightest]], np.float32)
    Image.fromarray(levels).save("in.tif")
    for picture in (levels, np.dstack([levels] * 3), "in.tif"):
        assert np.asarray(ka.photo(picture, 4).image.convert("L")).tolist() == [[0, 51, 153, 255]]


@pytest.mark.parametrize("glint", [1.7, 5, 40, 3000])
def test_a_few_glints_do_not_darken_a_picture_of_fractions(glint):
    levels = np.tile([0.2, 0.6], (20, 10))
    levels[3, 4:6] = glint
    assert ka.photo(levels, 3).image.convert("L").getcolors() == [(199, 51), (199, 153), (2, 255)]


def test_a_few_stars_on_black_keep_their_levels():
    levels = np.zeros((20, 20))
    levels[3, 4:6] = (100, 200)
    assert ka.photo(levels, 3).image.convert("L").getcolors() == [(398, 0), (1, 100), (1, 200)]


@pytest.mark.parametrize("brightest", [2.5, 12.5, 1002.5])
def test_fractions_on_a_scale_of_their_own_do_not_come_out_black(brightest):
    image = ka.photo(np.array([[0, 0.2, 1]]) * brightest, 3).image
    assert np.asarray(image.convert("L")).tolist() == [[0, 51, 255]]


def exif_with(*tags):
    """Each tag is (number, type, count, four bytes)."""
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return b"Exif\0\0II*\0\x08\0\0\0" + struct.pack("<H", len(tags)) + entries + bytes(4)


@pytest.mark.parametrize(
    "odd_tag",
    [
        (0x011A, 2, 3, b"72\0"),
        (0x0131, 11, 1, b"abcd"),
        (0x0128, 8, 1, b"\xff\xff"),
        (0x8769, 2, 2, b"x"),
    ],
)
def test_a_tag_of_the_wrong_type_does_not_make_a_picture_damaged(folder, odd_tag):
    halves().save("in.jpg", exif=exif_with((0x0112, 3, 1, b"\x06"), odd_tag))
    with Image.open("in.jpg") as image:
        for picture in ("in.jpg", image):
            assert ka.photo(picture, 2).image.size == (32, 64)


def test_exif_that_cannot_be_read_at_all_is_passed_over(folder):
    halves().save("in.png", exif=b"Exif\0\0nonsense")
    assert ka.photo("in.png", 2).image.size == (64, 32)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("suffix", ["png", "tif"])
def test_every_orientation_is_turned_as_pillow_turns_it(folder, orientation, suffix):
    exif = Image.Exif()
    exif[0x0112] = orientation
    picture = Image.fromarray(speckled(size=(2, 3), colours=5000))
    picture.save(f"in.{suffix}", exif=exif)
    picture.info["exif"] = exif.tobytes()
    found = ka.photo(f"in.{suffix}", 1).photograph.image
    assert np.array_equal(found, ImageOps.exif_transpose(picture))


def test_a_dim_16_bit_picture_blames_the_conversion(cli, folder):
    Image.fromarray(np.arange(300, 701, dtype=np.uint16)[None]).save("dim.png")
    error = cli("photo dim.png --json", fails=True).stderr
    assert "converting the picture to 8 bits leaves only 3 colours" in error


@pytest.mark.parametrize("failing", ["writing", "replacing"])
def test_a_result_that_fails_leaves_the_other_outputs_as_they_were(
    cli, folder, monkeypatch, failing
):
    halves().save("in.png")
    (folder / "out.json").write_text("earlier")
    replace = Path.replace

    def disk_full(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    def locked(path, target):
        return disk_full() if target.name == "out.png" else replace(path, target)

    if failing == "writing":
        monkeypatch.setattr(Image.Image, "save", disk_full)
    else:
        monkeypatch.setattr(Path, "replace", locked)
    assert "out.png" in cli("photo in.png --k 2 -o out.json --result out.png", fails=True).stderr
    assert (folder / "out.json").read_text() == "earlier"
    assert {path.name for path in folder.iterdir()} == {"in.png", "out.json"}


def test_the_report_gives_each_cluster_its_own_code_and_share(cli):
    picture = np.array(halves())
    picture[:, 32:48] = RED
    Image.fromarray(picture).save("in.png")
    lines = cli("photo in.png --k 2 --result a.png").stdout.splitlines()
    rows = {tuple(line.replace("│", " ").split()[1:]) for line in lines if "#" in line}
    assert rows == {("#C81E1E", "1,536", "75.0%"), ("#1428DC", "512", "25.0%")}


def test_the_example_of_the_class_runs():
    (example,) = doctest.DocTestFinder(recurse=False).find(ka.Photo, globs={"ka": ka})
    assert doctest.DocTestRunner().run(example) == (0, 2)
