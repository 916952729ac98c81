import base64
import shutil
from io import BytesIO

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from support import needs, pixels_at, scene_of, small_run

import kmeans_anim as ka

TITLE = "</script><b>x $frames \"'"
OPTIONS = {"size": "640x360", "title": TITLE}
needs_browser = needs("chromium")


@pytest.fixture
def page(folder):
    """A browser tab that fails the test on a script error or a request to the network."""
    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page()
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
        yield tab
        browser.close()
    assert not faults


@pytest.fixture
def player(page, folder):
    ka.animate(small_run(), **OPTIONS).save("a.html")
    page.goto((folder / "a.html").as_uri() + "#paused")
    return page


@pytest.fixture(scope="module")
def notebook_outputs():
    start = "import kmeans_anim as ka; run = ka.fit(ka.generate(points=40), 3)"
    cells = [start, "ka.animate(run, size='480x270')", "ka.animate(run, size='400x300').show()"]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    return [cell.outputs for cell in NotebookClient(notebook).execute().cells[1:]]


def assert_shows(page, scene, beat):
    samples = list(scene.timeline.samples(25, 1))
    index = [sample.moment for sample in samples].index((beat, 1))
    expect(page.locator("canvas")).to_have_attribute("data-frame", str(index))
    url = page.evaluate("document.querySelector('canvas').toDataURL()")
    shown = np.array(Image.open(BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGB"))
    error = np.abs(shown - pixels_at(scene, beat))
    assert error.mean() < 0.5
    assert error.max() < 110


def test_the_default_page_is_small(cli, folder):
    cli("run -o a.html")
    assert (folder / "a.html").stat().st_size < 3_000_000


@needs_browser
def test_keys_buttons_and_scrubber_show_what_the_scene_drew(player):
    scene = scene_of(small_run(), **OPTIONS)
    last = scene.timeline.last
    assert_shows(player, scene, 0)
    presses = {
        "PageDown": 1,
        "ArrowRight": 2,
        "End": last,
        "PageUp": last - 1,
        "ArrowLeft": last - 2,
    }
    for key, beat in presses.items():
        player.keyboard.press(key)
        assert_shows(player, scene, beat)
    player.get_by_role("slider").fill("4")
    assert_shows(player, scene, 4)
    for name, beat in {"Forward": 5, "Back": 4, "First step": 0}.items():
        player.get_by_role("button", name=name).click()
        assert_shows(player, scene, beat)


@needs_browser
def test_it_plays_to_the_end_with_captions_to_read_out(page, folder):
    ka.animate(small_run(), pause=0.2, **OPTIONS).save("a.html")
    page.goto((folder / "a.html").as_uri())
    expect(page.locator("[aria-live=polite]")).to_contain_text("Converged", timeout=20_000)
    assert page.title() == TITLE
    assert page.locator("b").count() == 0


@needs_browser
@pytest.mark.parametrize(("width", "height"), [(320, 568), (667, 320)])
def test_it_fits_a_phone(player, width, height):
    player.set_viewport_size({"width": width, "height": height})
    for selector in ("canvas", "#first", "#scrubber"):
        box = player.locator(selector).bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= width
        assert 0 <= box["y"] < box["y"] + box["height"] <= height


def test_a_notebook_cell_shows_the_player_once(notebook_outputs):
    for outputs in notebook_outputs:
        assert [output["data"]["text/html"].count("<iframe") for output in outputs] == [1]


@needs_browser
def test_two_players_in_one_notebook_keep_apart(page, notebook_outputs):
    page.emulate_media(reduced_motion="reduce")
    page.set_content("".join(outputs[0]["data"]["text/html"] for outputs in notebook_outputs))
    first, second = (page.frame_locator("iframe").nth(index) for index in range(2))
    expect(second.locator("#caption")).to_contain_text("The data")
    first.get_by_role("button", name="Last step").click()
    expect(first.locator("#caption")).to_contain_text("Converged")
    expect(second.locator("#caption")).to_contain_text("The data")
