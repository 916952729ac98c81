"""The cost of a frame in a real window, up to its pixels reaching the screen. Needs a display."""

import sys
import time

import matplotlib.pyplot as plt
from matplotlib.backend_bases import MouseEvent
from plain_recipe import plain_animation
from timing import Process, medians

import kmeans_anim as ka
from kmeans_anim.window.opening import open_window

PEER = "full redraw of the plain recipe"
FIRST_PICTURE = "import matplotlib.pyplot as plt; {}; plt.show(block=False); plt.pause(1e-3)"
OURS = "plt.show = lambda **_: plt.gcf().show(); import kmeans_anim as ka; {}"


def rows():
    for points in (500, 5000):
        yield f"Window frame, {points:,} points", PEER, playing(points), redrawing(points)
    yield "Window drag frame, 10,000 points", PEER, dragging(10_000), redrawing(10_000)
    scripts = (
        OURS.format("ka.animate(ka.fit(ka.generate())).show()"),
        "import numpy; plt.figure(figsize=(12.8, 7.2)); plt.scatter(*numpy.random.rand(2, 500))",
    )
    commands = [Process(".", sys.executable, "-c", FIRST_PICTURE.format(s)) for s in scripts]
    yield "Window, first picture", "a plain scatter window", *medians(5, *commands)


def shown(figure):
    plt.show(block=False)
    plt.pause(0.5)
    return figure.canvas


def opened(points):
    run = ka.fit(ka.generate(points=points))
    window = open_window(ka.animate(run).acts, paused=True)
    return window, shown(window.figure)


def mean_seconds(canvas, frames, draw):
    began = time.perf_counter()
    for frame in range(frames):
        draw(frame)
        canvas.flush_events()
    taken = time.perf_counter() - began
    plt.close("all")
    return taken / frames


def playing(points):
    """The mean over the frames of a run in which something moves."""
    window, canvas = opened(points)
    playback = window.room.playback
    playback.playing = True
    frames = len(list(playback.timeline.samples(25, 1)))

    def draw(_):
        before = playback.moment
        while playback.moment == before and not playback.finished:
            playback.tick(0.04)
        window.display.refresh()

    return mean_seconds(canvas, frames, draw)


def dragging(points):
    window, canvas = opened(points)
    window.act("last")
    window.display.refresh()
    x, y = window.scene.plots[0].view.to_pixels(window.room.sketch.centers[0])
    y = window.display.frame.height - y
    MouseEvent("button_press_event", canvas, x, y, 1)._process()

    def draw(frame):
        MouseEvent("motion_notify_event", canvas, x + 10 + frame, y - frame)._process()
        window.display.refresh()

    window.animation.pause()
    window.ticking = True
    return mean_seconds(canvas, 100, draw)


def redrawing(points):
    figure = plt.figure(figsize=(12.8, 7.2), dpi=100)
    update, canvas = plain_animation(figure, points, 5), shown(figure)
    return mean_seconds(canvas, 60, lambda frame: (update(frame), canvas.draw()))
