import re
import subprocess
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image
from pptx import Presentation
from pypdf import PdfReader
from support import ROOT, SMALL, needs, pixels_at, scene_of, small_run

import kmeans_anim as ka

TITLE = "</script><b>x & $y$"


def rgb(source):
    with Image.open(source) as image:
        return np.array(image.convert("RGB")).astype(int)


def page_pixels(path, page, size):
    scale = ["-scale-to-x", str(size[0]), "-scale-to-y", str(size[1])]
    command = ["pdftoppm", "-png", "-f", str(page), "-l", str(page), *scale, path]
    return rgb(BytesIO(subprocess.run(command, capture_output=True, check=True).stdout))


def coarse_difference(one, other):
    """Renderers smooth edges differently, so compare blocks of 10 × 10 pixels."""
    height, width, _ = one.shape
    return np.abs((one - other).reshape(height // 10, 10, width // 10, 10, 3).mean((1, 3))).mean()


def test_pptx_has_a_slide_per_step_with_notes_and_alt_text(folder):
    run, options = (
        ka.fit(ka.generate("twenty"), centers="1,5;2.5,1"),
        {"size": "600x450", "title": TITLE},
    )
    ka.animate(run, **options).save("a.pptx")
    deck, scene = Presentation("a.pptx"), scene_of(run, **options)
    assert deck.slide_width / deck.slide_height == pytest.approx(4 / 3)
    assert len(deck.slides) == 1 + len(run.steps)
    for beat, slide in enumerate(deck.slides):
        picture = slide.shapes[-1]
        assert np.array_equal(rgb(BytesIO(picture.image.blob)), pixels_at(scene, beat))
        title, heading = slide.shapes.title.text.split(" · ", 1)
        assert title == TITLE
        assert heading in picture.element.nvPicPr.cNvPr.get("descr")
    notes = slide.notes_slide.notes_text_frame.text
    assert "Final SSE 43.06" in notes
    assert f"Cluster 1: 9 points, center at ({run.centers[1][0]:.3f}," in notes


@pytest.mark.parametrize(("k", "theme"), [(4, "light"), ([2, 3], "dark")])
def test_a_photographs_slides_share_their_pictures_and_lose_no_pixel(folder, k, theme):
    photo = ka.photo(k=k, steps=6)
    ka.animate(photo, size="640x360", theme=theme).save("a.pptx")
    deck, scene = Presentation("a.pptx"), scene_of(photo, size="640x360", theme=theme)
    files = []
    for beat, slide in enumerate(deck.slides):
        _, *pictures = slide.shapes
        assert pictures[0].element.nvPicPr.cNvPr.get("descr")
        whole = Image.new("RGBA", (640, 360))
        for picture in pictures:
            corner = [round(640 * side / deck.slide_width) for side in (picture.left, picture.top)]
            whole.alpha_composite(Image.open(BytesIO(picture.image.blob)).convert("RGBA"), corner)
            files.append(picture.image.blob)
        assert np.array_equal(whole.convert("RGB"), pixels_at(scene, beat)), beat
    assert sum(map(len, set(files))) < 0.3 * sum(map(len, files))


def test_pptx_is_as_keynote_is_reported_to_need_it(folder):
    ka.animate(small_run(), size="640x360", pages="last").save("a.pptx")
    with ZipFile("a.pptx") as package:
        deck = ElementTree.fromstring(package.read("ppt/presentation.xml"))
        links = ElementTree.fromstring(package.read("ppt/_rels/presentation.xml.rels"))
    names = [element.tag.split("}")[1] for element in deck]
    assert names[:4] == ["sldMasterIdLst", "notesMasterIdLst", "sldIdLst", "sldSz"]
    notes_masters = [each.get("Id") for each in links if each.get("Type").endswith("notesMaster")]
    assert [key for entry in deck[1] for key in entry.attrib.values()] == notes_masters
    assert deck[3].attrib.keys() == {"cx", "cy"}


@pytest.mark.parametrize("size", ["640x360", "240x4000"])
def test_slides_added_by_hand_fit_the_deck(folder, size):
    ka.animate(small_run(), size=size, pages="last").save("a.pptx")
    deck = Presentation("a.pptx")
    for layout in deck.slide_layouts:
        right = max(shape.left + shape.width for shape in layout.placeholders)
        assert 0.85 < right / deck.slide_width <= 1
        assert all(shape.top + shape.height <= deck.slide_height for shape in layout.placeholders)


@needs("soffice", "pdftoppm")
def test_libreoffice_shows_the_slides(folder):
    ka.animate(small_run(), size="640x360").save("a.pptx", "last.png")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", "pdf", "a.pptx"], check=True)
    last = page_pixels("a.pdf", len(PdfReader("a.pdf").pages), (640, 360))
    assert coarse_difference(last, rgb("last.png")) < 2


def test_pdf_has_a_vector_page_per_step_with_real_text(folder):
    run = small_run()
    ka.animate(run, title=TITLE).save("a.pdf")
    pages = PdfReader("a.pdf").pages
    assert len(pages) == 1 + len(run.steps)
    assert TITLE in pages[0].extract_text()
    assert "Converged" in pages[-1].extract_text()
    assert not pages[-1].images


@needs("pdftoppm")
@pytest.mark.parametrize("points", [300, 100_000])
def test_pdf_looks_like_the_png_and_stays_small(folder, points):
    run = ka.fit(ka.generate("moons", points), 5, steps=12)
    ka.animate(run).save("a.pdf", "a.png")
    last = page_pixels("a.pdf", 1 + len(run.steps), (1280, 720))
    assert coarse_difference(last, rgb("a.png")) < 3
    assert (folder / "a.pdf").stat().st_size < 1_000_000


@needs("pdflatex")
def test_the_documented_beamer_snippet_compiles(cli, folder):
    if subprocess.run(["kpsewhich", "beamer.cls", "pgffor.sty"], capture_output=True).returncode:
        pytest.skip("needs Beamer and PGF")
    cli(f"run {SMALL} -o steps.pdf")
    manual = (ROOT / "docs" / "slides.md").read_text(encoding="utf-8")
    (folder / "talk.tex").write_text(re.search(r"```latex\n(.*?)```", manual, re.DOTALL)[1])
    subprocess.run(["pdflatex", "-interaction=nonstopmode", "talk"], check=True)
    assert len(PdfReader("talk.pdf").pages) == len(PdfReader("steps.pdf").pages)


def test_images_are_the_last_picture_or_a_sorted_file_per_step(folder):
    run, options = ka.fit(ka.generate()), {"size": "320x240", "title": TITLE}
    ka.animate(run, **options).save("final.png", "final.svg", "s{step}.png", "s{step}.svg")
    scene, files = scene_of(run, **options), sorted(folder.glob("s*.png"))
    assert len(files) == len(list(folder.glob("s*.svg"))) == len(scene.timeline.beats) > 10
    for beat, path in enumerate(files):
        assert np.array_equal(rgb(path), pixels_at(scene, beat))
    assert np.array_equal(rgb("final.png"), pixels_at(scene))
    tags = {element.tag.split("}")[1] for element in ElementTree.parse("final.svg").iter()}
    assert "path" in tags
    assert not tags & {"b", "script", "image"}
