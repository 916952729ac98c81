import base64
import time
from io import BytesIO

import browsers
import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image
from support import needs, pixels_at, scene_of, small_run, wait_for

import kmeans_anim as ka

TITLE = "</script><b>x $frames \"'"
OPTIONS = {"size": "640x360", "title": TITLE}
BROWSERS = [
    pytest.param(browsers.chromium, marks=needs("chromium")),
    pytest.param(browsers.firefox, marks=needs("firefox-esr")),
]
# The part of reveal.js that the page talks to.
DECK = """<iframe src="plain.html#paused" width="640" height="412"></iframe><script>
addEventListener("message", (event) => (document.title += JSON.parse(event.data).method));
addEventListener("keydown", () => (document.title += " key "))</script>"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site, run = tmp_path_factory.mktemp("site"), small_run()
    ka.animate(run, **OPTIONS).save(site / "plain.html")
    ka.animate(small_run(init="random", steps=1), pause=6, fps=5, **OPTIONS).save(
        site / "slow.html"
    )
    quick = {"pause": 0.1, **OPTIONS}
    scenes = ka.animate(run, ask=True, **quick), ka.animate(small_run(4), pages="key", **quick)
    ka.Movie([scene.acts[0] for scene in scenes]).save(site / "scenes.html")
    ka.animate(ka.compare(ka.generate(points=60), [2, 3]), **quick).save(site / "compare.html")
    (site / "deck.html").write_text(DECK)
    return site


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("profile")) as driver:
        yield driver


@pytest.fixture
def visit(browser, site):
    def visit(name, paused=True, size=(800, 600)):
        browser.open("about:blank")
        browser.resize(*size)
        browser.open((site / f"{name}.html").as_uri() + "#paused" * paused)
        return Page(browser)

    return visit


class Page:
    def __init__(self, browser):
        self.browser, self.key, self.mouse = browser, browser.key, browser.mouse

    def of(self, selector, attribute):
        return self.browser.value(f"document.querySelector('{selector}').{attribute}")

    def box(self, selector):
        return self.of(selector, "getBoundingClientRect().toJSON()")

    def middle(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, selector):
        self.mouse(self.middle(selector), "down", "up")

    @property
    def step(self):
        return int(self.of("#scrubber", "value"))

    @property
    def frame(self):
        return int(self.of("canvas", "dataset.frame") or -1)

    @property
    def playing(self):
        return self.of("#play", "title") == "Pause"

    def says(self, text):
        return wait_for(lambda: text in self.of("#caption", "textContent"))

    def stands_still(self):
        time.sleep(0.15)
        frame = self.frame
        time.sleep(0.5)
        return self.frame == frame

    def shows(self, scene, beat):
        look = scene.look
        moments = [sample.moment for sample in scene.timeline.samples(look.fps, look.pause)]
        wait_for(lambda: self.frame == moments.index((beat, 1)))
        return is_like(self.of("canvas", "toDataURL()"), pixels_at(scene, beat))


def is_like(url, expected):
    shown = np.array(Image.open(BytesIO(base64.b64decode(url.split(",")[1]))).convert("RGB"))
    error = np.abs(shown - expected)
    return error.mean() < 0.5 and error.max() < 110


def test_the_default_page_is_sharp_and_small(cli, folder):
    cli("run -o a.html")
    assert 'width="1920" height="1080"' in (folder / "a.html").read_text(encoding="utf-8")
    assert (folder / "a.html").stat().st_size < 3_000_000


def test_keys_buttons_and_scrubber_show_what_the_scene_drew(visit):
    page, scene = visit("plain"), scene_of(small_run(), **OPTIONS)
    last = scene.timeline.last
    assert page.shows(scene, 0)
    keys = {"PageDown": 1, "ArrowRight": 2, "End": last, "PageUp": last - 1, "ArrowLeft": last - 2}
    for key, beat in keys.items():
        page.key(key)
        assert page.shows(scene, beat)
    page.click("#scrubber")
    middle = page.step
    assert abs(middle - last / 2) <= 0.5 and page.shows(scene, middle)
    for button, beat in {"#forward": middle + 1, "#back": middle, "#first": 0}.items():
        page.click(button)
        assert page.shows(scene, beat)
    assert page.of("title", "textContent") == TITLE
    assert page.of("body", "querySelectorAll('b').length") == 0


def test_pause_lets_the_centers_arrive(visit):
    scene = scene_of(small_run(init="random", steps=1), pause=6, fps=5, **OPTIONS)
    page, update = visit("slow"), scene.timeline.last - 1
    for key in ("End", "PageUp", "PageUp", "+", "+", " "):
        page.key(key)
    wait_for(lambda: page.step == update)
    page.key(" ")
    assert not page.playing
    assert page.shows(scene, update) and page.stands_still()


def test_a_click_steps_and_a_drag_does_not(visit):
    page = visit("plain")
    page.mouse((200, 300), "down", (300, 300), (200, 300), "up")
    assert page.step == 0
    page.mouse((400, 300), "down", (402, 301), "up")
    assert page.step == 1


def test_holding_space_plays_and_holding_the_scrubber_stops(visit):
    page = visit("plain")
    page.key(" ", ("down", "down", "up"))
    assert page.playing
    page.key("Home")
    page.key(" ")
    box = page.box("#scrubber")
    page.mouse((box["x"] + 8, box["y"] + 22), "down")
    assert page.stands_still() and not page.playing
    page.mouse("up")


def test_the_blank_screen_holds_playback_until_a_key(visit):
    page = visit("plain", paused=False)
    page.key("b")
    assert page.browser.value("document.elementFromPoint(9, 9).id") == "blank"
    assert page.stands_still() and page.stands_still()
    page.key("End")
    assert page.of("#blank", "hidden") and page.playing
    page.says("Starting centers")


def test_speed_keys_change_the_pace(visit):
    page = visit("slow")
    for key in "-" + "+" * 9 + " ":
        page.key(key)
    assert page.of("#speed", "textContent") == "8×"
    # At the usual speed that would take 17 seconds.
    wait_for(lambda: not page.playing, seconds=10)


@pytest.mark.parametrize("key", ["f", "F5"])
def test_full_screen_gives_the_picture_every_pixel(visit, key):
    page = visit("plain")
    page.key(key)
    wait_for(lambda: page.browser.value("Boolean(document.fullscreenElement)"))
    wait_for(lambda: page.box("canvas")["height"] == page.browser.value("innerHeight"))
    page.key(key)
    wait_for(lambda: not page.browser.value("document.fullscreenElement"))


def test_it_waits_at_questions_and_at_the_end_of_each_scene(visit):
    beats = ka.animate(small_run(), ask=True).acts[0].timeline().beats
    questions = [index for index, beat in enumerate(beats) if beat.asks]
    page = visit("scenes", paused=False)
    assert questions
    for step in [*questions, len(beats) - 1]:
        wait_for(lambda: not page.playing)
        assert page.step == step
        page.key(" ")
    wait_for(lambda: not page.playing)
    assert page.step == int(page.of("#scrubber", "max"))
    # In the second scene, a press is worth a key step.
    second = scene_of(small_run(4)).timeline.beats
    page.key("PageUp")
    assert page.step == len(beats) + max(i for i, beat in enumerate(second[:-1]) if beat.key)
    page.key("PageDown")
    page.says("Converged")


def test_a_clicker_leaves_a_deck_slide_at_either_end(visit):
    page = visit("deck")
    for button, key, method in (((400, 200), "PageDown", "next"), ((38, 396), "PageUp", "prev")):
        page.browser.value("document.title = ''")
        page.mouse(button, "down", "up")
        page.key("End" if method == "next" else "Home")
        page.key(key)
        wait_for(lambda: page.browser.value("document.title"))
        page.key(key)
        assert page.browser.value("document.title") == f"{method} key"


def test_an_upright_phone_gets_large_plots_and_whole_sentences(visit):
    page = visit("compare", size=(390, 844))
    page.key("End")
    page.says("Result")
    lines = page.of("#caption", "innerText").split("\n")
    assert len(lines) == 4 and all(line.endswith(".") for line in lines)
    assert page.of("#caption", "scrollHeight") <= page.of("#caption", "clientHeight")
    assert page.box("#caption")["bottom"] <= page.box("canvas")["top"]
    assert page.box("canvas")["height"] > 450


@pytest.mark.parametrize("size", [(320, 568), (667, 320)])
def test_it_fits_a_small_screen(visit, size):
    page = visit("plain", size=size)
    page.says("The data")
    width, height = page.browser.value("[innerWidth, innerHeight]")
    for selector in ("canvas", "#first", "#scrubber"):
        box = page.box(selector)
        assert 0 <= box["left"] < box["right"] <= width
        assert 0 <= box["top"] < box["bottom"] <= height


def test_without_scripts_it_shows_the_last_picture(visit, site):
    text = (site / "plain.html").read_text(encoding="utf-8")
    (site / "inert.html").write_text(text.replace("<script>", "<script type=off>"), "utf-8")
    page = visit("inert")
    assert is_like(page.of("img", "src"), pixels_at(scene_of(small_run(), **OPTIONS)))
    assert page.box("img")["width"] == page.browser.value("innerWidth")
    assert "Converged" in page.of("img", "alt")
    assert page.box("#play")["width"] == 0
    assert visit("plain").box("img")["width"] == 0


@pytest.fixture(scope="module")
def notebook_outputs():
    start = "import kmeans_anim as ka; run = ka.fit(ka.generate(points=40), 3)"
    cells = [start, "ka.animate(run, size='480x270')", "ka.animate(run, size='400x300').show()"]
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)])
    return [cell.outputs for cell in NotebookClient(notebook).execute().cells[1:]]


def test_each_notebook_cell_has_one_player_of_its_own(visit, site, notebook_outputs):
    cells = [[output["data"]["text/html"] for output in outputs] for outputs in notebook_outputs]
    assert [[html.count("<iframe") for html in cell] for cell in cells] == [[1], [1]]
    (site / "notebook.html").write_text("<meta charset=utf-8>" + cells[0][0] + cells[1][0], "utf-8")
    page = visit("notebook")

    def inside(index, selector, action):
        player = f"document.querySelectorAll('iframe')[{index}].contentDocument"
        return page.browser.value(f"{player}.querySelector('{selector}').{action}")

    inside(1, "#first", "click()")
    inside(0, "#last", "click()")
    wait_for(lambda: "Converged" in inside(0, "#caption", "textContent"))
    wait_for(lambda: "The data" in inside(1, "#caption", "textContent"))
