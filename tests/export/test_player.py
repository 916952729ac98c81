import base64
import time
from io import BytesIO
from itertools import pairwise

import browsers
import nbformat
import numpy as np
import pytest
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from nbclient import NotebookClient
from PIL import Image
from pptx import Presentation
from support import needs, pixels_at, scene_of, small_run, wait_for

import kmeans_anim as ka
from kmeans_anim.story.timeline import Moment

TITLE = "</script><b>x $recording \"'"
OPTIONS = {"size": "640x360", "title": TITLE}
BROWSERS = [
    pytest.param(browsers.chromium, marks=needs("chromium")),
    pytest.param(browsers.firefox, marks=needs("firefox-esr")),
]
PHONE = (390, 844)
# The part of reveal.js that the page talks to.
DECK = """<iframe src="plain.html#paused" width="640" height="412"></iframe><script>
addEventListener("message", (event) => (document.title += JSON.parse(event.data).method));
addEventListener("keydown", () => (document.title += " key "))</script>"""
SCRIPT = r"""# Opening

## `<i>` Markup & "quotes"

`</script><i>` is text. Who found the aardvark?

> The answer is `<i>` zebra.

## A run

```kmeans-anim
run --points 60 --k 3
```

## A formula

$$\sum_i x_i^2$$

## The end

Goodbye.
"""


def moons():
    return ka.fit(ka.generate("moons", 30_000), 3, steps=2)


# Between them, these use every way of drawing.
PICTURES = {
    "dashes": (lambda: ka.compare(ka.generate(points=60), [2, 3]), {"theme": "dark"}),
    "shapes": (lambda: ka.fit(ka.generate("twenty"), 3), {"theme": "print", "show": "lines"}),
    "crowd": (moons, {}),
    "photo": (lambda: ka.photo(k=3, steps=1), {}),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    run = small_run()
    ka.animate(run, **OPTIONS).save(site / "plain.html")
    one_iteration = small_run(init="random", steps=1)
    ka.animate(one_iteration, pause=6, fps=5, pages="last", **OPTIONS).save(site / "slow.html")
    quick = {"pause": 0.1, **OPTIONS}
    scenes = ka.animate(run, ask=True, **quick), ka.animate(small_run(4), pages="key", **quick)
    ka.Movie([scene.acts[0] for scene in scenes]).save(site / "scenes.html")
    for name, (result, options) in PICTURES.items():
        ka.animate(result(), **options, **OPTIONS).save(site / f"{name}.html")
    (site / "deck.html").write_text(DECK)
    (site / "talk.md").write_text(SCRIPT)
    ka.lecture(site / "talk.md", size="640x360").save(site / "talk.html", site / "talk.pptx")
    ka.lecture(site / "talk.md", size="640x360", notes=True, slide=2).save(site / "notes.html")
    return site


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("profile")) as driver:
        yield driver


@pytest.fixture
def visit(browser, site):
    def visit(name, place="#paused", size=(640, 600)):
        browser.open("about:blank")
        browser.resize(*size)
        browser.open((site / f"{name}.html").as_uri() + place)
        return Page(browser)

    return visit


class Page:
    def __init__(self, browser):
        self.browser = browser
        self.key = browser.key
        self.mouse = browser.mouse

    def press(self, *keys):
        for key in keys:
            self.key(key)

    def of(self, selector, attribute):
        return self.browser.value(f"document.querySelector('{selector}').{attribute}")

    def of_all(self, selector, attribute):
        elements = f"[...document.querySelectorAll('{selector}')]"
        return self.browser.value(f"{elements}.map((each) => each.{attribute})")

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
    def slide(self):
        return int(self.of("#slide-number", "innerText").split("/")[0])

    @property
    def frame(self):
        return self.of("#picture", "dataset.shown")

    @property
    def playing(self):
        return self.of("#play", "title") == "Pause"

    @property
    def message(self):
        return self.of("#message", "innerText")

    def says(self, text):
        return wait_for(lambda: text in self.of("#caption", "textContent"))

    def stands_still(self):
        time.sleep(0.15)
        frame = self.frame
        time.sleep(0.5)
        return self.frame == frame

    def shows(self, scene, beat):
        samples = scene.timeline.samples(scene.look.fps, scene.look.pause)
        frames = sum(sample.moment.beat == beat for sample in samples)
        wait_for(lambda: self.frame == f"{beat} {frames - 1}")
        return is_like(self.picture(), pixels_at(scene, beat))

    def picture(self):
        top = round(self.box("#picture")["top"])
        return rgb(self.browser.screenshot())[top : top + 360]


def rgb(content):
    return np.array(Image.open(BytesIO(content)).convert("RGB")).astype(int)


def is_like(shown, expected):
    """Renderers smooth edges differently, so compare blocks of 8 × 8 pixels."""
    error = np.abs((shown - expected).reshape(45, 8, 80, 8, 3).mean(axis=(1, 3)))
    return error.mean() < 1 and error.max() < 36


def test_the_default_page_is_small(cli, folder):
    cli("run -o a.html")
    assert (folder / "a.html").stat().st_size < 1_000_000


def test_the_built_in_lecture_is_small_and_its_first_slide_comes_early(cli, folder):
    cli("lecture --notes -o a.html")
    page = (folder / "a.html").read_bytes()
    assert len(page) < 8_000_000
    assert page.index(b"<script>receive(1,") < 300_000


def test_keys_buttons_and_scrubber_show_what_the_scene_drew(visit):
    page = visit("plain")
    scene = scene_of(small_run(), **OPTIONS)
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


@pytest.mark.parametrize("name", PICTURES)
def test_every_kind_of_picture_is_as_the_scene_drew_it(visit, name):
    result, options = PICTURES[name]
    scene = scene_of(result(), **options, **OPTIONS)
    page = visit(name)
    page.key("End")
    assert page.shows(scene, scene.timeline.last)


def test_pause_lets_the_centers_arrive(visit):
    scene = scene_of(small_run(init="random", steps=1), pause=6, fps=5, **OPTIONS)
    update = scene.timeline.last - 1
    page = visit("slow", "#1-2")
    page.press("+", "+", " ")
    wait_for(lambda: page.step == update)
    page.key(" ")
    assert not page.playing
    assert page.shows(scene, update) and page.stands_still()


def test_a_glide_shows_the_centers_on_their_way(visit):
    scene = scene_of(small_run(init="random", steps=1), pause=6, fps=5, **OPTIONS)
    update = scene.timeline.last - 1
    samples = scene.timeline.samples(5, 6)
    glide = [sample.moment for sample in samples if sample.moment.beat == update]
    page = visit("slow", "#1-2")
    # The page's clock stands still once the glide has reached its third frame.
    step_ms = f"document.querySelector('#picture').dataset.shown === '{update} 2' ? 0 : 20"
    page.browser.value(f"void (window.ms = 0, performance.now = () => (window.ms += {step_ms}))")
    page.key("PageDown")
    wait_for(lambda: page.frame == f"{update} 2")
    assert is_like(page.picture(), pixels_at(scene, *glide[2]))
    assert not is_like(page.picture(), pixels_at(scene, update))


def test_one_space_pauses_what_the_clicker_began(visit):
    page = visit("slow")
    page.key("PageDown")
    assert page.playing
    page.key(" ")
    paused_at = page.step
    assert not page.playing
    page.press(*"+" * 4)
    wait_for(page.stands_still)
    assert page.step == paused_at < int(page.of("#scrubber", "max"))


def test_a_click_steps_and_a_drag_is_told_that_this_is_a_recording(visit):
    page = visit("plain")
    page.mouse((400, 300), "down", (402, 301), "up")
    assert (page.step, page.message) == (1, "")
    page.mouse((200, 300), "down", (300, 300), (200, 300), "up")
    assert page.step == 1
    assert "recording" in page.message


def test_holding_space_plays_and_holding_the_scrubber_stops(visit):
    page = visit("plain")
    page.key(" ", ("down", "down", "up"))
    assert page.playing
    page.press("Home", " ")
    box = page.box("#scrubber")
    page.mouse((box["x"] + 8, box["y"] + 22), "down")
    assert page.stands_still() and not page.playing
    page.mouse("up")


def test_the_blank_screen_holds_playback_until_a_key(visit):
    page = visit("plain", place="")
    page.key("b")
    assert page.browser.value("document.elementFromPoint(9, 9).id") == "blank"
    assert page.stands_still() and page.stands_still()
    page.key("End")
    assert page.of("#blank", "hidden") and page.playing
    page.says("Starting centers")


def test_speed_keys_change_the_pace(visit):
    page = visit("slow")
    page.press("-", *"+" * 9, " ")
    assert page.of("#speed", "textContent") == "8×"
    # At the usual speed that would take 17 seconds.
    wait_for(lambda: not page.playing, seconds=10)


@pytest.mark.parametrize("key", ["f", "F5"])
def test_full_screen_gives_the_picture_every_pixel(visit, key):
    page = visit("plain")
    value = page.browser.value

    def bar_opacity():
        return value("getComputedStyle(document.querySelector('#controls')).opacity")

    page.key(key)
    wait_for(lambda: value("Boolean(document.fullscreenElement)"))
    wait_for(lambda: page.box("#stage")["height"] == value("innerHeight"))
    # The mouse is left on the scrubber, and the talk goes on with the clicker.
    page.click("#scrubber")
    page.key("PageDown")
    wait_for(lambda: bar_opacity() == "0")
    wait_for(page.stands_still)
    assert bar_opacity() == "0"
    assert page.of("#corner-number", "innerText") == str(page.slide)
    page.key(key)
    wait_for(lambda: not value("document.fullscreenElement"))


def test_it_waits_at_questions_and_at_the_end_of_each_scene(visit):
    beats = ka.animate(small_run(), ask=True).acts[0].timeline().beats
    questions = [index for index, beat in enumerate(beats) if beat.asks]
    page = visit("scenes", place="")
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
    assert page.step == len(beats) + max(
        i for i, beat in enumerate(second[:-1]) if beat.is_key_step
    )
    page.key("PageDown")
    page.says("Converged")


def test_a_clicker_leaves_a_deck_slide_at_either_end(visit):
    page = visit("deck", size=(800, 600))
    for button, key, method in (((400, 200), "PageDown", "next"), ((38, 396), "PageUp", "prev")):
        page.browser.value("document.title = ''")
        page.mouse(button, "down", "up")
        page.key("End" if method == "next" else "Home")
        page.key(key)
        wait_for(lambda: page.browser.value("document.title"))
        page.key(key)
        assert page.browser.value("document.title") == f"{method} key"


def test_a_number_and_enter_go_to_the_slide_that_the_deck_gives_that_number(visit, site):
    titles = [slide.shapes.title.text for slide in Presentation(site / "talk.pptx").slides]
    page = visit("talk")
    assert len(titles) > 9
    assert page.of("#slide-number", "innerText") == f"1 / {len(titles)}"
    for number in (len(titles), 2, 5):
        page.press(*str(number), "Enter")
        assert page.slide == number
        page.says(titles[number - 1].removeprefix("A run · "))
    page.press("9", "9", "Enter")
    assert (page.slide, page.message) == (5, "There is no slide 99")
    page.press("3", "7", "Backspace", "Enter")
    assert page.slide == 3


def test_brackets_skip_scenes_and_the_contents_list_them(visit):
    page = visit("talk")
    page.key("[")
    assert "no earlier" in page.message
    page.press("]", "]", "]")
    page.says("A formula")
    page.key("[")
    page.says("The data")
    page.key("m")
    headings = ["Opening", '<i> Markup & "quotes"', "A run", "A formula", "The end"]
    assert page.of_all("nav bdi", "innerText") == headings
    page.press("ArrowDown", "ArrowDown", "Enter")
    page.says("Goodbye")
    page.click("#contents")
    page.click("nav button:nth-child(2)")
    assert page.slide == 2
    # The list has given the keys back.
    page.key(" ")
    page.says("The data")


def test_the_question_mark_lists_the_keys(visit):
    page = visit("talk")
    page.key("?")
    assert "previous or next scene" in page.of("dialog[open]", "innerText")
    page.key("Escape")
    assert page.of_all("dialog[open]", "id") == []


def test_a_reload_and_back_keep_the_place(visit):
    page = visit("talk")
    page.press("4", "Enter", " ")
    wait_for(lambda: page.step > 3)
    page.click("#scrubber")
    place = page.step
    page.browser.reload()
    assert (page.step, page.playing) == (place, False)
    page.press("2", "Enter")
    page.says("aardvark")
    page.browser.value("history.back()")
    wait_for(lambda: page.step == place)


@pytest.mark.parametrize("place", ["#0", "#999", "#2+999", "#what"])
def test_an_address_of_no_slide_opens_at_the_start(visit, place):
    assert visit("talk", place).slide == 1


def test_find_reaches_a_slide_that_is_not_on_screen(visit):
    page = visit("talk")
    assert page.browser.value("find('aardvark')")
    assert page.of("body", "querySelectorAll('i').length") == 0
    page.browser.value("getSelection().anchorNode.parentElement.scrollIntoView()")
    page.browser.value("getSelection().removeAllRanges()")
    page.click('#transcript div[data-step="1"]')
    assert (page.slide, page.browser.value("scrollY")) == (2, 0)


def test_notes_are_there_only_if_asked_for_and_show_only_on_request(visit, site):
    assert "zebra" not in (site / "talk.html").read_text(encoding="utf-8")
    assert visit("talk").box("#notes")["width"] == 0
    page = visit("notes", place="")
    assert page.slide == 2
    assert "zebra" not in page.of("body", "innerText")
    page.click("#notes")
    assert page.of("#notes-text", "innerText") == "The answer is <i> zebra."
    page.key("]")
    assert page.box("#notes-text")["height"] == 0


def test_the_opening_slide_shows_before_the_rest_has_come(visit, site):
    text = (site / "notes.html").read_text(encoding="utf-8")
    first_step = text.index("<script>receive(")
    (site / "begun.html").write_text(text[: text.index("\n", first_step)], "utf-8")
    page = visit("begun")
    wait_for(lambda: page.frame == "1 0")
    assert rgb(page.browser.screenshot())[:400].min() < 100
    assert page.of("#stage", "innerText") == ""
    page.key("PageDown")
    wait_for(lambda: "Loading" in page.of("#stage", "innerText"))


@pytest.mark.parametrize("name", ["dashes", "photo"])
def test_an_upright_phone_scrolls_and_drops_nothing(visit, name):
    result, options = PICTURES[name]
    scene = scene_of(result(), **options, **OPTIONS)
    last = scene.timeline.last
    page = visit(name, size=PHONE)
    page.key("End")
    wait_for(lambda: page.frame.startswith(f"{last} "))
    boxes = page.of_all(".part:not(.words)", "getBoundingClientRect().toJSON()")
    assert len(boxes) >= len(scene.picture(Moment(last)).parts) - 2
    assert all(box["width"] > 0.9 * page.box("main")["width"] for box in boxes)
    assert sum(box["height"] > 200 for box in boxes) >= 2
    stack = [page.box("#caption"), *boxes]
    assert all(upper["bottom"] <= lower["top"] + 1 for upper, lower in pairwise(stack))
    assert boxes[-1]["bottom"] < page.box("main")["bottom"]


def test_home_and_end_stay_in_the_scene(visit):
    page = visit("talk")
    page.press("]", "]")
    first = page.step
    page.key("End")
    page.says("Converged")
    page.key("Home")
    assert page.step == first > 0


def test_an_upright_phone_shows_a_pdfs_page_without_its_text(visit, site):
    with PdfPages(site / "own.pdf") as pdf:
        for text in ("An aardvark", "[[kmeans-anim run --k 2 --points 20 --steps 1]]"):
            figure = Figure()
            figure.text(0.1, 0.8, text)
            pdf.savefig(figure)
    ka.lecture(site / "own.pdf", size="640x480", fps=2).save(site / "own.html")
    page = visit("own", size=PHONE)
    wait_for(lambda: page.frame)
    assert page.box("#picture")["top"] < 20
    assert "aardvark" in page.of("#transcript", "innerText")
    page.key("]")
    assert page.box("#words")["height"] > 50


def test_an_upright_phone_shows_no_tex(visit):
    page = visit("talk", size=PHONE)
    page.press("]", "]", "]")
    page.says("A formula")
    assert "sum" not in page.of("body", "innerText")
    assert r"\sum_i" in page.of("#picture", "getAttribute('aria-label')")
    wait_for(lambda: page.box("#picture")["height"] > 150)


@pytest.mark.parametrize("size", [(320, 568), (667, 320)])
def test_it_fits_a_small_screen(visit, size):
    page = visit("notes", size=size)
    wait_for(lambda: page.frame)
    width, height = page.browser.value("[innerWidth, innerHeight]")
    for selector in ("#picture", "#first", "#scrubber", "#contents"):
        box = page.box(selector)
        assert 0 <= box["left"] < box["right"] <= width
        assert 0 <= box["top"] < box["bottom"] <= height


def test_without_scripts_it_shows_the_last_picture(visit, site):
    text = (site / "plain.html").read_text(encoding="utf-8")
    (site / "inert.html").write_text(text.replace("<script>", "<script type=off>"), "utf-8")
    page = visit("inert")
    picture = rgb(base64.b64decode(page.of("img", "src").split(",")[1]))
    assert np.array_equal(picture, pixels_at(scene_of(small_run(), **OPTIONS)))
    assert page.box("img")["width"] == page.box("body")["width"]
    assert "Converged" in page.of("img", "alt")
    assert page.box("#play")["width"] == 0
    assert visit("plain").box("img")["width"] == 0


@pytest.fixture(scope="module")
def notebook_outputs():
    start = "import kmeans_anim as ka; run = ka.fit(ka.generate(points=40), 3)"
    cells = [start, "ka.animate(run, size='480x270')", "ka.animate(run, size='400x300')"]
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
    assert inside(0, "html", "scrollHeight") == inside(0, "html", "clientHeight")
