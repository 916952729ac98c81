"""Joins a presentation to a matplotlib figure: its events, its timer and its pixels."""

from collections.abc import Callable
from typing import Any

from matplotlib.artist import Artist
from matplotlib.backend_bases import KeyEvent
from matplotlib.figure import Figure

from kmeans_anim.drawing.scene import Scene
from kmeans_anim.errors import InputError
from kmeans_anim.export.terminal import complain
from kmeans_anim.window.controls import Controls
from kmeans_anim.window.key_events import press_key
from kmeans_anim.window.keys import plain_key
from kmeans_anim.window.mouse_events import MouseEvents
from kmeans_anim.window.notes import NotesPrinter
from kmeans_anim.window.presentation import Presentation
from kmeans_anim.window.repainter import Repainter, SelfDrawnAnimation
from kmeans_anim.window.saving import save_if_drawn
from kmeans_anim.window.state import WindowState

_TICK_MS = 14


class Window:
    """Plays a presentation on any matplotlib canvas. It knows no GUI toolkit.

    Keys and the mouse come in as the canvas's events, and pictures go out through its `blit`.
    A canvas without a timer calls `tick` itself, for as long as `ticking` is true.
    """

    def __init__(
        self,
        presentation: Presentation,
        figure: Figure,
        destroy: Callable[[], None],
        toggle_fullscreen: Callable[[], None] = lambda: None,
    ) -> None:
        self.presentation = presentation
        self.figure = figure
        self._destroy = destroy
        self.state = WindowState(presentation, self.close, toggle_fullscreen)
        self.repainter = Repainter(figure, self.state.picture)
        self.mouse_events = MouseEvents(self.state, self.repainter)
        self._notes = NotesPrinter(presentation)
        self.closed = False

        self.ticking = True
        self.animation = SelfDrawnAnimation(
            figure, self.tick, init_func=list, interval=_TICK_MS, cache_frame_data=False
        )
        handlers: dict[Any, Callable[[Any], None]] = {
            "key_press_event": self._on_key,
            "button_press_event": self.mouse_events.press,
            "button_release_event": self.mouse_events.release,
            "scroll_event": self.mouse_events.scroll,
        }
        for name, handler in handlers.items():
            figure.canvas.mpl_connect(name, handler)
            figure.canvas.mpl_connect(name, self._wake)
        figure.canvas.mpl_connect("motion_notify_event", self._on_motion)
        figure.canvas.mpl_connect("close_event", self._on_close)

    def tick(self, _frame: object = None) -> list[Artist]:
        """Show the next frame, and stop the timer if no other is due."""
        state = self.state
        state.advance()
        self.repainter.refresh()
        if not state.scrubbing:
            self._notes.follow()
        if not (state.moving or state.message):
            self.ticking = False
            self.animation.pause()
        return []

    def act(self, action: str) -> None:
        """Do one of the actions of `keys.KEYS`, as if its key had been pressed."""
        self.state.act(action)
        self._wake()

    def close(self) -> None:
        """Save any points that were drawn, and destroy the window."""
        if not self.closed:
            self._on_close()
            self._destroy()

    def laid_out(self) -> tuple[Scene, Controls]:
        """The current scene, and the bar of buttons under it, at the window's present size."""
        return self.state.laid_out(self.repainter.frame)

    def _wake(self, _event: object = None) -> None:
        """Draw on the next tick, so that a burst of events costs one frame."""
        if not (self.ticking or self.closed):
            self.ticking = True
            self.state.skip_elapsed_time()
            self.animation.resume()

    def _on_key(self, event: KeyEvent) -> None:
        press_key(self.state, plain_key(event.key or ""))

    def _on_motion(self, event: Any) -> None:
        """Most moves change nothing, and need no frame."""
        state = self.state
        pointed_before = state.mouse.pointed
        self.mouse_events.move(event)
        if state.dragging or state.cover or state.mouse.pointed != pointed_before:
            self._wake()

    def _on_close(self, _event: object = None) -> None:
        if self.closed:
            return
        self.closed = True
        self.state.end_drag()
        for live in self.presentation.live_acts.values():
            try:
                save_if_drawn(live)
            except InputError as error:
                complain(str(error))
