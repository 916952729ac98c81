"""Reading pictures, clustering them, and the reduced picture."""

import json
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageCms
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
