"""A matplotlib canvas whose screen, keyboard and mouse are in a browser."""

from typing import Any, Literal, TypedDict

import numpy as np
from matplotlib.backend_bases import KeyEvent, MouseButton, MouseEvent
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import BboxBase

from kmeans_anim.arrays import Bytes
from kmeans_anim.drawing.geometry import Box

# A power of two, so that no pixel is lost in turning a size into inches and back.
_DPI = 64
_EVENT_NAMES = {
    "press": "button_press_event",
    "move": "motion_notify_event",
    "release": "button_release_event",
    "wheel": "scroll_event",
}


class PointerInput(TypedDict, total=False):
    """What a mouse, a pen or a finger did."""

    type: Literal["press", "move", "release", "wheel"]
    # Shares of the picture's width and height, from its top left.
    x: float
    y: float
    right: bool
    shift: bool
    double: bool
    finger: bool
    # How many notches the wheel turned. Up is positive.
    step: float


class BrowserCanvas(FigureCanvasAgg):
    """Notes which boxes have been painted, and turns the browser's events into matplotlib's."""

    def __init__(self) -> None:
        super().__init__(Figure((1 / _DPI, 1 / _DPI), _DPI))
        self._painted: list[Box] = []
        self._density = 1.0

    @property
    def device_pixel_ratio(self) -> float:
        return self._density

    @property
    def frame(self) -> Box:
        return Box(0, 0, *self.get_width_height(physical=True))

    @property
    def pixels(self) -> Bytes:
        return np.asarray(self.renderer.buffer_rgba())

    def resize(self, width: int, height: int, density: float) -> None:
        """The size is in the screen's own pixels, of which `density` make one of the page's."""
        self.figure.set_size_inches(width / _DPI, height / _DPI)
        self._density = density

    def take_painted(self) -> list[Box]:
        """The boxes that have been painted since the last call."""
        painted = self._painted
        self._painted = []
        return painted

    def draw(self) -> None:
        super().draw()  # type: ignore[no-untyped-call]
        self._painted = [self.frame]

    def blit(self, bbox: BboxBase | None = None) -> None:
        _, _, width, height = self.frame
        left, bottom, right, top = (bbox or self.figure.bbox).extents
        # matplotlib's y runs up from the bottom.
        edges = np.clip([left, height - top, right, height - bottom], 0, [width, height] * 2)
        box = Box(*edges.astype(int).tolist())
        if box.width > 0 and box.height > 0:
            self._painted.append(box)

    def send_key(self, key: str) -> None:
        self.callbacks.process("key_press_event", KeyEvent("key_press_event", self, key))

    def send_pointer(self, pointer: PointerInput) -> None:
        name: Any = _EVENT_NAMES[pointer["type"]]
        event = MouseEvent(
            name,
            self,
            round(pointer["x"] * self.frame.width),
            round((1 - pointer["y"]) * self.frame.height),
            button=MouseButton.RIGHT if pointer.get("right") else MouseButton.LEFT,
            step=pointer.get("step", 0),
            dblclick=pointer.get("double", False),
            modifiers=["shift"] if pointer.get("shift") else [],
        )
        self.callbacks.process(name, event)
