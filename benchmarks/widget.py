"""The widget in real JupyterLab, as Chromium draws it. Needs the test extra and Chromium.

Its peers are the aims: 25 frames a second, a tenth of a second of lag, and the movie's own pace.
"""

import math
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import kmeans_anim as ka
from kmeans_anim.window.presentation import Presentation

sys.path.append(str(Path(__file__).parents[1] / "tests" / "widget"))
from notebook_servers import chromium, jupyterlab, new_page, painted_canvas, spot

MOVIE = "ka.animate(ka.fit(ka.generate('blobs', 500, seed=1), 3, init='random', steps=4))"
FRAME_AIM = 1 / 25
LAG_AIM = 0.1
DRAG_SECONDS = 2
# Holds back each of the page's messages, in both directions, by half of the delay.
ADD_DELAY = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  setTimeout(() => send.call(this, data), (window.addedDelay ?? 0) / 2);
};
const onmessage = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
Object.defineProperty(WebSocket.prototype, "onmessage", {
  set(handler) {
    const late = (event) => setTimeout(() => handler(event), (window.addedDelay ?? 0) / 2);
    onmessage.set.call(this, late);
  },
});
addEventListener("pointermove", () => (window.movedAt = performance.now()), true);
"""
HAS_SETTLED = "canvas => performance.now() - canvas.drawnAt.at(-1) > 1000"


def rows():
    with TemporaryDirectory() as folder, jupyterlab(Path(folder)) as lab, chromium() as browser:
        lab.write("run.ipynb", f"import kmeans_anim as ka; {MOVIE}.live(paused=True)")
        for density, delay in ((1, 0), (2, 0), (1, 150)):
            with new_page(browser, device_scale_factor=density) as page:
                page.add_init_script(ADD_DELAY)
                lab.open(page, "run.ipynb")
                canvas = painted_canvas(lab.run(page, 0))
                page.evaluate(f"window.addedDelay = {delay}")
                canvas.focus()
                yield from measurements(canvas, f"{density}× screen, {delay} ms added", delay)


def measurements(canvas, setting, delay):
    yield f"Widget, glide frame, {setting}", "25 frames a second", gliding(canvas), FRAME_AIM
    yield f"Widget, whole run, {setting}", "its true length", playing(canvas), true_length()
    frame, lag = dragging(canvas)
    yield f"Widget, drag frame, {setting}", "25 frames a second", frame, FRAME_AIM
    yield f"Widget, drag lag, {setting}", "0.1 s and the delay", lag, LAG_AIM + delay / 1000


def frames_after(canvas, action, until=""):
    """When each frame that follows `action` is drawn, in seconds, up to a caption with `until`."""
    canvas.evaluate("canvas => canvas.drawnAt = []")
    action()
    settled = f"{HAS_SETTLED} && canvas.ariaLabel.includes('{until}')"
    canvas.page.wait_for_function(settled, arg=canvas.element_handle(), polling=200)
    return [milliseconds / 1000 for milliseconds in canvas.evaluate("canvas => canvas.drawnAt")]


def after_key(canvas, key, until=""):
    return frames_after(canvas, lambda: canvas.page.keyboard.press(key), until)


def gliding(canvas):
    """The mean time from one frame to the next, stepping through the first iterations."""
    glides = [after_key(canvas, "ArrowRight") for _ in range(7)]
    seconds = sum(times[-1] - times[0] for times in glides)
    return seconds / sum(len(times) - 1 for times in glides)


def playing(canvas):
    after_key(canvas, "End")
    last_words = canvas.get_attribute("aria-label")[-20:]
    times = after_key(canvas, "r", until=last_words)
    return times[-1] - times[0]


def true_length():
    playback = Presentation(eval(MOVIE, {"ka": ka}).acts).live.playback
    milliseconds = 0
    while not playback.finished:
        playback.tick(0.001)
        milliseconds += 1
    return milliseconds / 1000


def dragging(canvas):
    """Add a center and carry it in a circle. The lag is from the last move to the last frame."""
    mouse = canvas.page.mouse
    x, y = spot(canvas, 0.3, 0.5)
    radius = canvas.bounding_box()["height"] / 4
    # An edit of a paused run stays paused, so the new center is where it was put.
    after_key(canvas, "ArrowLeft")
    frames_after(canvas, lambda: mouse.click(x + radius, y))

    def circle():
        # Chromium takes one move for each of its own frames.
        mouse.down()
        began = time.perf_counter()
        while time.perf_counter() < began + DRAG_SECONDS:
            angle = math.tau * (time.perf_counter() - began) / DRAG_SECONDS
            mouse.move(x + radius * math.cos(angle), y + radius * math.sin(angle))

    times = frames_after(canvas, circle)
    lag = times[-1] - canvas.page.evaluate("movedAt") / 1000
    mouse.up()
    return (times[-1] - times[0]) / (len(times) - 1), lag
