"""Where the mouse's events go: to the list of contents, to the bar, or to the picture."""

import time
from functools import partial

import numpy as np
from matplotlib.backend_bases import MouseButton, MouseEvent

from kmeans_anim.arrays import Floats
from kmeans_anim.window.contents_menu import ContentsMenu
from kmeans_anim.window.gestures import Press
from kmeans_anim.window.repainter import Repainter
from kmeans_anim.window.state import WindowState
from kmeans_anim.window.wheel import Wheel

MOUSE_SLACK = 5
_ZOOM_PER_NOTCH = 1.25


class MouseEvents:
    """Passes matplotlib's mouse events on to a `WindowState`."""

    def __init__(self, state: WindowState, repainter: Repainter) -> None:
        self._state = state
        self._repainter = repainter
        self._wheel = Wheel()
        self._was_on_bar = False
        # A shaky click may travel this many pixels and still be a click. A finger needs more.
        self.slack = MOUSE_SLACK

    def press(self, event: MouseEvent) -> None:
        state = self._state
        if state.mouse.gesture or event.button not in (MouseButton.LEFT, MouseButton.RIGHT):
            return
        scene, controls = state.laid_out(self._repainter.frame)
        pixel = self._pixel(event)
        control = controls.name_at(*pixel)
        if isinstance(state.cover, ContentsMenu):
            self._press_in_menu(state.cover, pixel)
        elif state.cover:
            state.act("escape")
        elif control and state.message:
            state.show_message("")
        elif control == "scrubber":
            state.scrubbing = True
            self.move(event)
        elif control:
            state.act(control)
        elif not event.dblclick:
            right_button = event.button == MouseButton.RIGHT
            press = Press(pixel, self._slack_at(event), right_button, "shift" in event.modifiers)
            state.attempt(partial(state.mouse.press, state.presentation.live, scene, press))

    def move(self, event: MouseEvent) -> None:
        state = self._state
        pixel = self._pixel(event)
        if state.mouse.gesture:
            state.attempt(partial(state.mouse.gesture.move, pixel))
        elif state.scrubbing:
            _, controls = state.laid_out(self._repainter.frame)
            state.attempt(partial(state.presentation.seek, controls.share_at(event.x)))
        elif isinstance(state.cover, ContentsMenu):
            state.cover.hover(*pixel)
        else:
            self._hover(pixel, self._slack_at(event))

    def release(self, _event: MouseEvent) -> None:
        self._state.end_drag()

    def scroll(self, event: MouseEvent) -> None:
        state = self._state
        notches = self._wheel.notches(event.step, time.monotonic())
        if isinstance(state.cover, ContentsMenu):
            state.cover.scroll(notches)
        elif not (state.cover or state.mouse.gesture or state.presentation.live.beat.exhibit):
            state.stage.zoom(self._pixel(event), _ZOOM_PER_NOTCH**notches)
            state.mouse.pointed = None

    def _press_in_menu(self, menu: ContentsMenu, pixel: Floats) -> None:
        act = menu.act_at(*pixel)
        pages = menu.turn_at(*pixel)
        if act is not None:
            self._state.pick_from_contents(act)
        elif pages:
            menu.turn(pages)
        else:
            self._state.cover = None

    def _hover(self, pixel: Floats, slack: float) -> None:
        state = self._state
        scene, controls = state.laid_out(self._repainter.frame)
        on_bar = controls.box.contains(*pixel)
        if on_bar and not self._was_on_bar:
            # Whoever reaches for the buttons needs to see them.
            state.show_message("")
        self._was_on_bar = on_bar
        state.mouse.point(state.presentation.live, scene, pixel, slack)

    def _slack_at(self, event: MouseEvent) -> float:
        """In the pixels of the screen that the event came from."""
        return float(self.slack * event.canvas.device_pixel_ratio)

    def _pixel(self, event: MouseEvent) -> Floats:
        """Where the event happened, from the top left."""
        return np.array([event.x, self._repainter.frame.height - event.y], dtype=float)
