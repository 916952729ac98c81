"""Works a Window through matplotlib's own events, on a canvas that needs no screen."""

from dataclasses import replace
from unittest import mock

import numpy as np
from matplotlib.backend_bases import KeyEvent, MouseEvent
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import kmeans_anim as ka
from kmeans_anim.options import Look
from kmeans_anim.results.result import Act
from kmeans_anim.window.classroom import Classroom
from kmeans_anim.window.window import Window

LOOK = Look(size="640x360")


class Driver:
    def __init__(self, room):
        self.room, self.closed, self._clock = room, False, 0.0
        self.canvas = FigureCanvasAgg(Figure((6.4, 3.6), 100))
        self.window = Window(room, self.canvas.figure, lambda: setattr(self, "closed", True))
        self.canvas.draw()

    @classmethod
    def showing(cls, result, paused=True, **extras):
        return cls(Classroom(Act(result, replace(LOOK, **extras)), paused))

    @classmethod
    def by_hand(cls, points=(), k=2, place=False, **options):
        canvas = ka.canvas(points if len(points) else None, k, click=place, **options)
        return cls.showing(canvas, paused=False)

    @property
    def run(self):
        return self.room.take.result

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

    def mouse(self, kind, pixel, button=1):
        name = "motion_notify_event" if kind == "move" else f"button_{kind}_event"
        height = self.window.display.frame.height
        self._send(MouseEvent(name, self.canvas, pixel[0], height - pixel[1], button))

    def drag(self, *path, button=1):
        self.mouse("press", path[0], button)
        for pixel in path[1:]:
            self.mouse("move", pixel)
        self.mouse("release", path[-1], button)

    def at(self, *point):
        return self.window.scene.plots[0].view.to_pixels(np.array(point, float))

    def _send(self, event):
        self.canvas.callbacks.process(event.name, event)
        self.wait()
