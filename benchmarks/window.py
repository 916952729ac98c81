"""The cost of a frame in a real window, up to its pixels reaching the screen. Needs a display."""

import math
import sys
import time

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.backend_bases import MouseEvent
from plain_recipe import plain_animation
from timing import Process, medians

import kmeans_anim as ka
from kmeans_anim.window.opening import open_window
from kmeans_anim.window.presentation import Presentation

PEER = "full redraw of the plain recipe"
CROWD = 100_000
FRAMES = 60
PLAIN_WINDOW = (
    "import matplotlib.pyplot as plt, numpy; plt.figure(figsize=(12.8, 7.2)); "
    "plt.scatter(*numpy.random.rand(2, 500)); plt.show(block=False); plt.pause(1e-3)"
)
# The real command, which leaves as soon as its window has been drawn.
OUR_WINDOW = (
    "import kmeans_anim.window.opening as opening; from kmeans_anim.cli.app import main; "
    "opening.wait_for = lambda window: window.figure.canvas.start_event_loop(1e-3); main()"
)


def rows():
    for points in (500, 5000):
        yield f"Window frame, {points:,} points", PEER, playing(points), redrawing(points)
    yield "Window drag frame, 10,000 points", PEER, dragging_a_center(10_000), redrawing(10_000)
    usual = playing(CROWD)
    for work in (pointing, zooming, dragging_a_center, dragging_a_point, spraying):
        name = f"Window frame, {CROWD:,} points, {work.__name__.replace('_', ' ')}"
        yield name, "a playing frame", work(CROWD), usual
    lecture, run, plain = medians(
        5,
        Process(".", sys.executable, "-c", OUR_WINDOW, "lecture"),
        Process(".", sys.executable, "-c", OUR_WINDOW, "run"),
        Process(".", sys.executable, "-c", PLAIN_WINDOW),
    )
    yield "Window, first picture", "a plain scatter window", run, plain
    yield "Window, first slide of the lecture", "the first picture of run", lecture, run


def shown(figure):
    plt.show(block=False)
    plt.pause(0.5)
    return figure.canvas


def opened(points, at_the_end=True):
    """A window whose frames are drawn here, and not by its own timer."""
    run = ka.fit(ka.generate(points=points))
    window = open_window(Presentation(ka.animate(run).acts, paused=True))
    shown(window.figure)
    window.animation.pause()
    window.ticking = True
    if at_the_end:
        window.act("last")
        window.repainter.refresh()
    return window


def mean_seconds(canvas, frames, draw):
    canvas.flush_events()
    began = time.perf_counter()
    for frame in range(frames):
        draw(frame)
        canvas.flush_events()
    taken = time.perf_counter() - began
    plt.close("all")
    return taken / frames


def playing(points):
    """The mean over the frames of a run in which something moves."""
    window = opened(points, at_the_end=False)
    playback = window.presentation.live.playback
    playback.playing = True
    frames = len(list(playback.timeline.samples(25, 1)))

    def draw(_):
        before = playback.moment
        while playback.moment == before and not playback.finished:
            playback.tick(0.04)
        window.repainter.refresh()

    return mean_seconds(window.figure.canvas, frames, draw)


def send(window, name, pixel, **more):
    canvas = window.figure.canvas
    x, y = pixel
    event = MouseEvent(name, canvas, x, window.repainter.frame.height - y, **more)
    canvas.callbacks.process(name, event)
    window.repainter.refresh()


def circling(window):
    """Move the mouse once around the middle of the plot."""
    box = window.state.stage.scene.plots[0].view.box
    x, y = box.middle
    radius = box.height / 4

    def draw(frame):
        angle = math.tau * frame / FRAMES
        pixel = (x + radius * math.cos(angle), y + radius * math.sin(angle))
        send(window, "motion_notify_event", pixel)
        if frame == FRAMES - 1:
            # Or closing the window would save the moved point.
            window.act("escape")

    return mean_seconds(window.figure.canvas, FRAMES, draw)


def pointing(points):
    return circling(opened(points))


def dragging_a_center(points):
    window = opened(points)
    center = window.state.stage.scene.plots[0].points.pixels_of(
        window.presentation.live.centers(0)[0]
    )
    send(window, "button_press_event", center, button=1)
    return circling(window)


def dragging_a_point(points):
    window = opened(points)
    point = window.state.stage.scene.plots[0].points.pixels[0]
    send(window, "button_press_event", point, button=1, modifiers=["shift"])
    return circling(window)


def spraying(points):
    window = opened(points)
    box = window.state.stage.scene.plots[0].view.box
    send(window, "button_press_event", (box.left + 5, box.top + 5), button=1)
    return circling(window)


def zooming(points):
    """Ten notches in and ten out, again and again."""
    window = opened(points)
    middle = window.state.stage.scene.plots[0].view.box.middle

    def draw(frame):
        # Not through the wheel, whose pace is limited.
        window.state.stage.zoom(np.array(middle), 1.25 if frame % 20 < 10 else 0.8)
        window.repainter.refresh()

    return mean_seconds(window.figure.canvas, FRAMES, draw)


def redrawing(points):
    figure = plt.figure(figsize=(12.8, 7.2), dpi=100)
    update = plain_animation(figure, points, 5)
    canvas = shown(figure)

    def draw(frame):
        update(frame)
        canvas.draw()

    return mean_seconds(canvas, FRAMES, draw)
