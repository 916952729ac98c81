"""The window at the far end of a connection. Each request from the browser gets one reply.

The browser asks for every frame, so Python needs no timer, and an idle window sends nothing.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypedDict

from rich.text import Text

from kmeans_anim.errors import InputError
from kmeans_anim.export import terminal
from kmeans_anim.story.narration import alt_text
from kmeans_anim.story.words import Words
from kmeans_anim.text import printable
from kmeans_anim.widget.browser_canvas import BrowserCanvas, PointerInput
from kmeans_anim.widget.overlays import Overlay, OverlayEncoder
from kmeans_anim.window.keys import action_for, plain_key
from kmeans_anim.window.mouse_events import MOUSE_SLACK
from kmeans_anim.window.presentation import Presentation
from kmeans_anim.window.window import Window

# How many of the page's pixels a finger may miss by, or shake.
_FINGER_SLACK = 14
# After so many seconds with no request, nobody was watching, and the movie goes on where it was.
_UNWATCHED_SECONDS = 2


class Request(TypedDict):
    """What the browser sends. One widget may be shown in several places, each a view."""

    view: str
    number: int
    # Each has a "type": "size", "key", "cancel", "left-fullscreen", "closed", or a pointer's.
    events: list[Any]


class Reply(TypedDict):
    """What every view receives, with a PNG file for each of the `corners`."""

    # The request's own.
    view: str
    number: int
    # Replies are counted, so that a view knows if it has missed one.
    serial: int
    size: tuple[int, int]
    corners: list[tuple[int, int]]
    # Whether the browser is to ask again.
    ticking: bool
    # How long this reply took to make, in milliseconds.
    work: float
    fullscreen: bool
    # Whether the view is to give the keyboard back to the notebook.
    quit: bool
    # What the picture says, for a screen reader.
    description: str
    printed: str
    error: str


class RemoteWindow:
    """Works a `Window` by messages. It knows neither Jupyter nor anywidget."""

    def __init__(self, presentation: Presentation, words: Words) -> None:
        self.presentation = presentation
        self._words = words
        self.canvas = BrowserCanvas()
        self.window = Window(presentation, self.canvas.figure, destroy=self._leave)
        # The window's animation begins with the first drawing, and warns if there is none.
        self.canvas.draw()
        self._encoder = OverlayEncoder()
        self._serial = 0
        self._last_reply_time = 0.0
        self._needs_whole_picture = False
        # These belong to the reply that is being made.
        self._quit = False
        self._error = ""

    def answer(self, request: Request) -> tuple[Reply, list[bytes]]:
        """Act on the request's events, move on in time, and return what has changed."""
        began = time.monotonic()
        if began - self._last_reply_time > _UNWATCHED_SECONDS:
            self.window.state.skip_elapsed_time()
        self._quit = False
        self._error = ""
        overlays: list[Overlay] = []
        ticking = False
        description = ""
        with terminal.results.capture() as printed:
            for event in request["events"]:
                with self._errors_noted():
                    self._handle(event)
            with self._errors_noted():
                overlays = self._next_frame()
                description = self._description()
                ticking = self.window.ticking
        self._serial += 1
        self._last_reply_time = time.monotonic()
        reply = Reply(
            view=request["view"],
            number=request["number"],
            serial=self._serial,
            size=(self.canvas.frame.width, self.canvas.frame.height),
            corners=[(overlay.left, overlay.top) for overlay in overlays],
            ticking=ticking,
            work=1000 * (self._last_reply_time - began),
            fullscreen=self.window.state.fullscreen,
            quit=self._quit,
            description=description,
            printed=Text.from_ansi(printed.get()).plain.strip(),
            error=self._error,
        )
        return reply, [overlay.png for overlay in overlays]

    @property
    def moving(self) -> bool:
        """Whether another frame is likely to follow at once."""
        return self.window.state.dragging or self.window.state.moving

    def _handle(self, event: Any) -> None:
        if event["type"] == "size":
            self._resize(event["width"], event["height"], event["density"])
        elif event["type"] == "key":
            self._press_key(event["key"])
        elif event["type"] == "cancel":
            # The browser has taken a touch for itself, in the middle of an edit.
            self.window.act("escape")
        elif event["type"] == "left-fullscreen":
            self.window.state.fullscreen = False
        elif event["type"] == "closed":
            self._free_memory()
        else:
            self._move_pointer(event)

    def _resize(self, width: int, height: int, density: float) -> None:
        self.canvas.resize(width, height, density)
        self._needs_whole_picture = True

    def _free_memory(self) -> None:
        """Jupyter keeps a widget for ever, however often its cell is run again."""
        self._resize(1, 1, density=1)

    def _move_pointer(self, pointer: PointerInput) -> None:
        self.window.mouse_events.slack = _FINGER_SLACK if pointer.get("finger") else MOUSE_SLACK
        self.canvas.send_pointer(pointer)

    def _press_key(self, key: str) -> None:
        if action_for(plain_key(key)) == "quit":
            self._leave()
        else:
            self.canvas.send_key(key)

    def _leave(self) -> None:
        """Quitting only pauses, since the notebook goes on showing the picture."""
        self.window.act("escape")
        self.window.state.fullscreen = False
        playback = self.presentation.live.playback
        playback.seek(playback.beat)
        self._quit = True

    def _next_frame(self) -> list[Overlay]:
        window = self.window
        live = self.presentation.live
        if window.state.message == live.words("printed"):
            # There is no terminal here.
            window.state.message = self._words("printed-below")
        redraw = self._needs_whole_picture
        # A frame that fails half way leaves pixels that the browser has not seen.
        self._needs_whole_picture = True
        if redraw:
            self._encoder = OverlayEncoder()
            self.canvas.draw()
        if window.ticking:
            window.tick()
        boxes = self.canvas.take_painted()
        scene, _ = window.laid_out()
        encode = self._encoder.moving if self.moving else self._encoder.at_rest
        overlays = encode(self.canvas.pixels, boxes, scene, live.moment.beat)
        self._needs_whole_picture = False
        return overlays

    def _description(self) -> str:
        live = self.presentation.live
        return alt_text(live.timeline, live.moment.beat, "rings" in live.look.layers, live.words)

    @contextmanager
    def _errors_noted(self) -> Iterator[None]:
        """A notebook hides what a widget raises, and the browser would wait for ever."""
        try:
            yield
        except InputError as error:
            self._error = str(error)
        except Exception as error:
            cause = printable(f"{type(error).__name__}: {error}")
            self._error = self._words("failed", cause=cause)
