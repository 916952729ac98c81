"""The widget in real JupyterLab and real marimo, through Chromium."""

import re
import time
from functools import partial

import nbformat
import notebook_servers as servers
import numpy as np
import pytest
from notebook_servers import new_page, painted_canvas, spot
from playwright.sync_api import expect
from support import needs

pytestmark = needs("chromium")
expect.set_options(timeout=1000 * servers.PATIENCE_SECONDS)

IMPORT = "import kmeans_anim as ka; run = ka.fit(ka.generate(points=60), 3); "
CANVAS = "drawn = ka.animate(ka.canvas(k=2)).live(); drawn"
IS_DENSE = "canvas => Math.abs(canvas.width - 2 * canvas.getBoundingClientRect().width) <= 1"
SCROLLED = "document.querySelector('.jp-WindowedPanel-outer').scrollTop"


@pytest.fixture(scope="module")
def browser():
    with servers.chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with servers.jupyterlab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


def expect_caption(canvas, text):
    page = canvas.page
    says = "([canvas, text]) => canvas.ariaLabel.includes(text)"
    page.wait_for_function(says, arg=[canvas.element_handle(), text])


def spray_and_cluster(canvas):
    page = canvas.page
    for y in (0.3, 0.7):
        page.mouse.move(*spot(canvas, 0.2, y))
        page.mouse.down()
        page.mouse.move(*spot(canvas, 0.4, y), steps=3)
        page.mouse.up()
    page.keyboard.press("Space")
    page.keyboard.press("End")
    expect_caption(canvas, "Converged")


def quick_swipe(touchscreen, canvas, start, end):
    """Its events carry their own times, so it is as quick on a busy machine as on a quiet one."""
    began = time.time()

    def send(kind, step, *points):
        event = {"type": kind, "touchPoints": [*points], "timestamp": began + step / 100}
        touchscreen.send("Input.dispatchTouchEvent", event)

    path = np.linspace(spot(canvas, *start), spot(canvas, *end), 9).tolist()
    for step, (x, y) in enumerate(path):
        send("touchMove" if step else "touchStart", step, {"x": x, "y": y})
    send("touchEnd", len(path))


def test_in_jupyterlab_two_widgets_take_only_their_own_keys_and_wheel(lab, browser):
    cells = [IMPORT + CANVAS, "ka.animate(run).show(paused=True)", "print('k is', drawn.result.k)"]
    lab.write("two.ipynb", *cells)
    with new_page(browser, width=900, device_scale_factor=2) as page:
        sent = []
        page.on("websocket", lambda socket: socket.on("framesent", lambda data: sent.append(data)))
        lab.open(page, "two.ipynb")
        first_output = lab.run(page, 0)
        first = painted_canvas(first_output)
        second = painted_canvas(lab.run(page, 1))
        untouched = second.get_attribute("aria-label")
        page.wait_for_function(IS_DENSE, arg=first.element_handle())
        cell = page.locator(".jp-Cell .jp-InputArea-editor").first
        assert first.bounding_box()["width"] == pytest.approx(cell.bounding_box()["width"], abs=8)
        expect(first_output.locator("img")).to_be_hidden()

        # Without the focus, the wheel is the page's.
        first.hover()
        before = page.evaluate(SCROLLED)
        page.mouse.wheel(0, 40)
        page.wait_for_function(f"{SCROLLED} > {before} + 39")
        sent.clear()
        spray_and_cluster(first)
        # Meanwhile the idle widget has sent nothing.
        assert len(set(re.findall(r'"view":"(\w+)"', str(sent)))) == 1
        before = page.evaluate(SCROLLED)
        page.mouse.wheel(0, 40)
        # To the notebook, these mean: cut the cell, add one below, and go to the one above.
        for key in ("x", "b", "b", "ArrowUp", "s"):
            page.keyboard.press(key)
        expect(first_output).to_contain_text("kmeans-anim run kmeans-points.csv --k 3")
        assert page.evaluate(SCROLLED) == before
        assert page.locator(".jp-Cell").count() == len(cells)
        assert second.get_attribute("aria-label") == untouched
        expect(lab.run(page, 2)).to_contain_text("k is 3")

        # Without the focus, the keys are the notebook's.
        page.locator(".jp-Cell .jp-InputPrompt").last.click()
        page.keyboard.press("b")
        expect(page.locator(".jp-Cell")).to_have_count(len(cells) + 1)


def test_a_phone_scrolls_past_it_and_then_draws_steps_and_undoes(lab, browser):
    lab.write("phone.ipynb", IMPORT + CANVAS, *["pass"] * 20)
    with new_page(browser, width=480, height=900, has_touch=True) as page:
        lab.open(page, "phone.ipynb")
        output = lab.run(page, 0)
        canvas = painted_canvas(output)
        swipe = partial(quick_swipe, page.context.new_cdp_session(page), canvas)

        swipe((0.3, 0.2), (0.8, 0.2))
        expect(canvas).to_be_focused()
        before = page.evaluate(SCROLLED)
        swipe((0.5, 0.5), (0.5, 0.3))
        assert page.evaluate(SCROLLED) == before
        output.get_by_role("button", name="Forward").tap()
        expect_caption(canvas, "The data")
        output.get_by_role("button", name="Undo").tap()
        expect_caption(canvas, "Your turn")

        page.locator(".jp-Cell .cm-content").first.tap()
        expect(canvas).not_to_be_focused()
        swipe((0.5, 0.5), (0.5, 0.1))
        page.wait_for_function(f"{SCROLLED} > {before}")
        expect(canvas).not_to_be_focused()


def test_a_saved_notebook_shows_pictures_with_no_kernel_trusted_or_not(lab, browser):
    lab.write("mine.ipynb", IMPORT + CANVAS, "ka.animate(run, size='480x270')", "run")
    with new_page(browser, width=900, height=2200) as page:
        lab.open(page, "mine.ipynb")
        outputs = [lab.run(page, index) for index in range(3)]
        spray_and_cluster(painted_canvas(outputs[0]))
        expect(outputs[0].locator("img[alt*=Converged]")).to_be_attached()
        lab.command(page, "docmanager:save")
        page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        # Any change breaks the signature by which Jupyter knows its user's own notebooks.
        notebook = nbformat.read(lab.folder / "mine.ipynb", 4)
        notebook.metadata["title"] = "Someone else's"
        nbformat.write(notebook, lab.folder / "theirs.ipynb")

        lab.open(page, "mine.ipynb")
        expect(outputs[0].locator("img[alt*=Converged]")).to_be_visible()
        expect(outputs[0].get_by_text("model not found")).to_be_attached()
        expect(outputs[0].get_by_text("model not found")).to_be_hidden()
        expect(outputs[1].locator("iframe")).to_be_visible()
        expect(outputs[1].locator("img")).to_be_hidden()

        lab.open(page, "theirs.ipynb")
        for output in outputs:
            picture = output.locator("img[alt*=Converged]")
            expect(picture).to_be_visible()
            assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 400
        assert page.locator(".jp-OutputArea iframe").count() == 0


def test_in_marimo_show_gives_the_widget_and_the_next_cell_has_the_drawn_points(tmp_path, browser):
    shown = "ka.animate(ka.fit([1, 2, 8, 9], 2)).show(paused=True)"
    cells = [CANVAS, "f'k is {drawn.result and drawn.result.k}'", shown]
    with servers.marimo(tmp_path, *cells) as address, new_page(browser, height=1400) as page:
        page.goto(address)
        outputs = page.locator(".marimo-cell")
        painted_canvas(outputs.nth(3))
        canvas = painted_canvas(outputs.nth(1))
        assert canvas.bounding_box()["width"] > 0.9 * outputs.nth(1).bounding_box()["width"]
        spray_and_cluster(canvas)
        page.keyboard.press("ArrowUp")
        page.keyboard.press("s")
        expect(outputs.nth(1).locator("pre")).to_contain_text("--k 3")
        outputs.nth(2).locator(".cm-content").click()
        page.keyboard.press("Control+Enter")
        expect(outputs.nth(2)).to_contain_text("k is 3")
