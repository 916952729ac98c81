"""Works a Window through matplotlib's own events, on a canvas that needs no screen."""

import json
import shlex
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import numpy as np
from matplotlib.backend_bases import CloseEvent, KeyEvent, MouseEvent
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

import kmeans_anim as ka
from kmeans_anim.options import Look
from kmeans_anim.results.act import Act
from kmeans_anim.window.presentation import Presentation
from kmeans_anim.window.window import Window

LOOK = Look(size="640x360")
EVENTS = {"move": "motion_notify_event", "wheel": "scroll_event"}


@cache
def slide():
    with TemporaryDirectory() as folder:
        (script := Path(folder, "talk.md")).write_text("## A slide\n- of text\n")
        return ka.lecture(script, size="640x360").acts[0]


def small_photo():
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, (8, 12, 3), np.uint8))


def printed_commands(capsys):
    """The arguments of each command that `s` has printed."""
    lines = capsys.readouterr().out.splitlines()
    return [shlex.split(line)[1:] for line in lines if line.startswith("kmeans-anim")]


def outcomes(printed):
    """What --json tells of each run, but for settings that a given start leaves unused."""
    runs = printed if isinstance(printed, list) else [printed]
    return [{**run, "seed": None, "restart_sse": None} for run in runs]


def replayed(commands, cli):
    printed = [json.loads(cli("", *command, "--json").stdout) for command in commands]
    return [run for each in printed for run in outcomes(each)]


class Driver:
    def __init__(self, acts, paused=True, contents=None, first_slide=1):
        self.show = Presentation(acts, paused, contents, first_slide)
        self.closed = False
        self._clock = 0.0
        self.canvas = FigureCanvasAgg(Figure((6.4, 3.6), 100))
        self.window = Window(self.show, self.canvas.figure, lambda: setattr(self, "closed", True))
        self.canvas.draw()

    @classmethod
    def showing(cls, result, paused=True, **extras):
        return cls([Act(result, replace(LOOK, **extras))], paused)

    @classmethod
    def by_hand(cls, points=(), k=2, place=False, **options):
        canvas = ka.canvas(points if len(points) else None, k, click=place, **options)
        return cls.showing(canvas, paused=False)

    @property
    def live(self):
        return self.show.live

    @property
    def scene(self):
        return self.window.laid_out()[0]

    @property
    def controls(self):
        return self.window.laid_out()[1]

    @property
    def run(self):
        return self.live.version.result

    @property
    def points(self):
        return self.live.version.data.points

    @property
    def place(self):
        return self.show.index, self.live.playback.beat

    @property
    def pixels(self):
        return np.array(self.canvas.buffer_rgba())

    def wait(self, seconds=0.0):
        for lapse in (0, seconds):
            self._clock += lapse
            with mock.patch("time.monotonic", return_value=self._clock):
                if self.window.ticking:
                    self.window.tick()

    def press(self, *keys):
        for key in keys:
            self._send(KeyEvent("key_press_event", self.canvas, key))

    def mouse(self, kind, pixel, button=1, shift=False, step=0):
        name = EVENTS.get(kind, f"button_{kind}_event")
        x, y = round(pixel[0]), self.window.repainter.frame.height - round(pixel[1])
        self._send(
            MouseEvent(name, self.canvas, x, y, button, step=step, modifiers=["shift"] * shift)
        )

    def wheel(self, pixel, notches):
        for _ in range(abs(notches)):
            self.mouse("wheel", pixel, None, step=np.sign(notches))
            self.wait(0.2)

    def close(self):
        """As the window's close button does."""
        self._send(CloseEvent("close_event", self.canvas))

    def drag(self, *path, button=1, shift=False):
        self.mouse("press", path[0], button, shift)
        for pixel in path[1:]:
            self.mouse("move", pixel)
        self.mouse("release", path[-1], button)

    def at(self, *point, panel=0):
        return self.scene.plots[panel].points.pixels_of(np.array(point, float))

    def _send(self, event):
        with mock.patch("time.monotonic", return_value=self._clock):
            self.canvas.callbacks.process(event.name, event)
        self.wait()
