"""Speaks the widget's messages as the browser does, with a clock that only it moves."""

import json
from io import BytesIO
from unittest import mock

import numpy as np
from PIL import Image


class FakeBrowser:
    def __init__(self, widget, size=(640, 400), density=1):
        self.widget = widget
        self.replies = []
        self.picture = Image.new("RGBA", (1, 1))
        # The PNG files of the last reply, opened.
        self.overlays = []
        self._clock = 0.0
        widget.send = self._receive
        self.resize(*size, density)

    @property
    def window(self):
        return self.widget._remote.window

    @property
    def live(self):
        return self.window.presentation.live

    @property
    def pixels(self):
        return np.array(self.picture)[..., :3]

    @property
    def true_pixels(self):
        return np.array(self.window.figure.canvas.buffer_rgba())[..., :3]

    def request(self, *events, after=0.0):
        self._clock += after
        request = {"view": "only", "number": len(self.replies) + 1, "events": list(events)}
        with mock.patch("time.monotonic", return_value=self._clock):
            self.widget._handle_custom_msg(request, [])
        assert self.replies[-1]["number"] == request["number"]
        return self.replies[-1]

    def resize(self, width, height, density=1):
        return self.request({"type": "size", "width": width, "height": height, "density": density})

    def press(self, *keys):
        return self.request(*({"type": "key", "key": key} for key in keys))

    def pointer(self, kind, pixel, **more):
        width, height = self.picture.size
        return self.request({"type": kind, "x": pixel[0] / width, "y": pixel[1] / height, **more})

    def drag(self, *path, **more):
        self.pointer("press", path[0], **more)
        for pixel in path[1:]:
            self.pointer("move", pixel, **more)
        return self.pointer("release", path[-1], **more)

    def at(self, *point):
        return self.window.laid_out()[0].plots[0].points.pixels_of(np.array(point, float))

    def _receive(self, reply, buffers):
        reply = json.loads(json.dumps(reply))
        self.replies.append(reply)
        if self.picture.size != tuple(reply["size"]):
            self.picture = Image.new("RGBA", reply["size"])
        self.overlays = [Image.open(BytesIO(png)) for png in buffers]
        for corner, overlay in zip(reply["corners"], self.overlays, strict=True):
            self.picture.alpha_composite(overlay.convert("RGBA"), tuple(corner))
