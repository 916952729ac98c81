"""Connects a figure's events to a presentation, and shows what the presentation says."""

import time
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, Literal

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import KeyEvent, MouseButton, MouseEvent
from matplotlib.figure import Figure

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.layout import unit_of
from kmeans_anim.drawing.raster import Part, Picture
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.errors import InputError
from kmeans_anim.export.terminal import complain
from kmeans_anim.window.contents_menu import ContentsMenu
from kmeans_anim.window.controls import Controls, Readings, message_part
from kmeans_anim.window.gestures import Press
from kmeans_anim.window.help_page import help_part
from kmeans_anim.window.keys import Action, action_for, plain_key, presentation_actions
from kmeans_anim.window.mouse import Mouse
from kmeans_anim.window.presentation import Presentation
from kmeans_anim.window.repainter import Repainter, SelfDrawnAnimation, WindowPicture
from kmeans_anim.window.saving import save_if_drawn
from kmeans_anim.window.stage import Stage
from kmeans_anim.window.wheel import Wheel

_TICK_MS = 14
_BAR_HEIGHT = 40
_BLACK = (0, 0, 0)
# Below this there is no room to lay anything out.
_SMALLEST_SIDE = 60
_MESSAGE_SECONDS = 5
_ZOOM_PER_NOTCH = 1.25
_MOUSE_SLACK = 5
_LONGEST_SLIDE_NUMBER = 6

# The bar is laid out again only when its box or its style changes.
_controls = lru_cache(maxsize=1)(Controls)


def _nothing() -> None:
    pass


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
        *,
        toggle_fullscreen: Callable[[], None] = _nothing,
        after_frame: Callable[[], None] = _nothing,
    ) -> None:
        self.presentation = presentation
        self.figure = figure
        self._destroy = destroy
        self._toggle_fullscreen = toggle_fullscreen
        self._after_frame = after_frame

        self.stage = Stage()
        self.repainter = Repainter(figure, self._compose)
        # What hides the picture, and holds playback meanwhile.
        self.cover: Literal["blank", "help"] | ContentsMenu | None = None
        # It takes the place of the buttons for a while, and so hides nothing of the picture.
        self.message = ""
        self._message_time = 0.0
        # The digits of a slide's number, typed so far.
        self._digits = ""
        self._mouse = Mouse()
        # A shaky click may travel this many pixels and still be a click. A finger needs more.
        self.slack = _MOUSE_SLACK
        self._wheel = Wheel()
        self._scrubbing = False
        self._pointer_on_bar = False
        self._fullscreen = False
        self.closed = False

        self.ticking = True
        self._last_tick: float | None = None
        self.animation = SelfDrawnAnimation(
            figure, self.tick, init_func=list, interval=_TICK_MS, cache_frame_data=False
        )
        handlers: dict[Any, Callable[[Any], None]] = {
            "key_press_event": self._on_key,
            "button_press_event": self._on_press,
            "motion_notify_event": self._on_motion,
            "button_release_event": self._on_release,
            "scroll_event": self._on_scroll,
            "close_event": self._on_close,
        }
        for name, handler in handlers.items():
            figure.canvas.mpl_connect(name, handler)

    def tick(self, _frame: object = None) -> list[Artist]:
        """Move on by the time that has really passed, so a slow machine drops frames."""
        now = time.monotonic()
        playback = self.presentation.live.playback
        held = bool(self.cover or self._mouse.gesture)
        if self._last_tick is not None and not held:
            playback.tick(now - self._last_tick)
        self._last_tick = now
        if now > self._message_time + _MESSAGE_SECONDS:
            self._clear_message()
        self.repainter.refresh()
        if not self._scrubbing:
            self._after_frame()
        at_rest = held or not playback.moving
        if at_rest and not self.message:
            self.ticking = False
            self.animation.pause()
        return []

    def skip_elapsed_time(self) -> None:
        """Keep the time since the last tick from counting as played."""
        self._last_tick = None

    def act(self, action: str) -> None:
        """Do what a key or a button asks for. `keys.KEYS` lists the actions."""
        if action == "escape":
            self._mouse.cancel(self.presentation.live)
        self._on_release()
        self._clear_message()
        if action == "quit":
            self.close()
        elif action == "blank":
            self.cover = None if self.cover == "blank" else "blank"
        elif action == "help":
            self.cover = None if self.cover == "help" else "help"
        elif self.cover:
            # As in a slide show, the first key only brings the picture back.
            self.cover = None
        else:
            self._attempt(self._actions()[action])
        self._wake()

    def close(self) -> None:
        """Save any points that were drawn, and destroy the window."""
        if not self.closed:
            self._on_close()
            self._destroy()

    def laid_out(self) -> tuple[Scene, Controls]:
        """The current scene, and the bar of buttons under it, at the window's present size."""
        frame = self.repainter.frame
        frame = Box(0, 0, max(frame.width, _SMALLEST_SIDE), max(frame.height, _SMALLEST_SIDE))
        above, bar = frame.cut_top(frame.height - _BAR_HEIGHT * unit_of(frame))
        presentation = self.presentation
        scene = self.stage.lay_out(presentation.live, above)
        words = presentation.live.words
        has_slides = presentation.contents is not None
        return scene, _controls(bar, scene.theme, words, presentation.count, has_slides)

    # Actions

    def _actions(self) -> dict[str, Action]:
        return presentation_actions(self.presentation) | {
            "contents": self._open_contents,
            "fullscreen": self._switch_fullscreen,
            "escape": self._leave_fullscreen,
            "unzoom": self.stage.reset_zoom,
        }

    def _attempt(self, action: Action) -> None:
        """Run `action`, and show what it has to say, or why it declines."""
        try:
            message = action()
        except InputError as error:
            message = str(error)
        self._show_message(message or "")
        # The time that a new run took to compute is not time that it has played.
        self.skip_elapsed_time()

    def _show_message(self, message: str) -> None:
        self._clear_message()
        self.message = message
        self._message_time = time.monotonic()
        self._wake()

    def _clear_message(self) -> None:
        self.message = ""
        # A number that is no longer shown is forgotten.
        self._digits = ""

    def _switch_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        self._toggle_fullscreen()

    def _leave_fullscreen(self) -> None:
        if self._fullscreen:
            self._switch_fullscreen()

    def _open_contents(self) -> None:
        self.cover = ContentsMenu(self.presentation.require_contents(), self.presentation.index)

    def _pick(self, act: int) -> None:
        self.cover = None
        self._attempt(partial(self.presentation.go_to_act, act))

    def _wake(self) -> None:
        """Draw on the next tick, so that a burst of events costs one frame."""
        if not (self.ticking or self.closed):
            self.ticking = True
            self.skip_elapsed_time()
            self.animation.resume()

    # The keyboard

    def _on_key(self, event: KeyEvent) -> None:
        key = plain_key(event.key or "")
        action = action_for(key)
        if key.isdecimal():
            self._type_number(self._digits + key)
        elif self._digits and key in ("enter", "backspace", "escape"):
            self._on_key_in_number(key)
        elif isinstance(self.cover, ContentsMenu) and key in ContentsMenu.KEYS:
            self._on_key_in_menu(self.cover, key)
        elif action:
            self.act(action)

    def _on_key_in_number(self, key: str) -> None:
        if key == "enter":
            self._attempt(partial(self.presentation.go_to_slide, int(self._digits)))
        elif key == "backspace":
            self._type_number(self._digits[:-1])
        else:
            self._type_number("")

    def _type_number(self, digits: str) -> None:
        self._on_release()
        self.cover = None
        words = self.presentation.live.words
        if self.presentation.contents is None:
            self._show_message(words("no-slides"))
            return
        digits = digits[:_LONGEST_SLIDE_NUMBER]
        self._show_message(words("go-to-slide", number=digits) if digits else "")
        self._digits = digits

    def _on_key_in_menu(self, menu: ContentsMenu, key: str) -> None:
        if key == "enter":
            self._pick(menu.selected_act)
        else:
            menu.move(key)
            self._wake()

    # The mouse

    def _on_press(self, event: MouseEvent) -> None:
        if self._mouse.gesture or event.button not in (MouseButton.LEFT, MouseButton.RIGHT):
            return
        scene, controls = self.laid_out()
        pixel = self._pixel(event)
        control = controls.name_at(*pixel)
        if isinstance(self.cover, ContentsMenu):
            self._on_press_in_menu(self.cover, pixel)
        elif self.cover:
            self.act("escape")
        elif control and self.message:
            self._show_message("")
        elif control == "scrubber":
            self._scrubbing = True
            self._on_motion(event)
        elif control:
            self.act(control)
        elif not event.dblclick:
            right_button = event.button == MouseButton.RIGHT
            press = Press(pixel, self._slack_on_screen, right_button, "shift" in event.modifiers)
            self._attempt(partial(self._mouse.press, self.presentation.live, scene, press))

    def _on_press_in_menu(self, menu: ContentsMenu, pixel: Floats) -> None:
        act = menu.act_at(*pixel)
        pages = menu.turn_at(*pixel)
        if act is not None:
            self._pick(act)
        elif pages:
            menu.turn(pages)
        else:
            self.cover = None
        self._wake()

    def _on_motion(self, event: MouseEvent) -> None:
        pixel = self._pixel(event)
        if self._mouse.gesture:
            self._attempt(partial(self._mouse.gesture.move, pixel))
        elif self._scrubbing:
            _, controls = self.laid_out()
            self._attempt(partial(self.presentation.seek, controls.share_at(event.x)))
        elif isinstance(self.cover, ContentsMenu):
            self.cover.hover(*pixel)
            self._wake()
        else:
            self._hover(pixel)

    def _hover(self, pixel: Floats) -> None:
        scene, controls = self.laid_out()
        on_bar = controls.box.contains(*pixel)
        if on_bar and not self._pointer_on_bar:
            # Whoever reaches for the buttons needs to see them.
            self._show_message("")
        self._pointer_on_bar = on_bar
        before = self._mouse.pointed
        self._mouse.point(self.presentation.live, scene, pixel, self._slack_on_screen)
        if self._mouse.pointed != before:
            self._wake()

    def _on_release(self, _event: object = None) -> None:
        if self._scrubbing:
            self._scrubbing = False
            self._wake()
        if self._mouse.gesture:
            self._attempt(self._mouse.release)

    def _on_scroll(self, event: MouseEvent) -> None:
        notches = self._wheel.notches(event.step, time.monotonic())
        if isinstance(self.cover, ContentsMenu):
            self.cover.scroll(notches)
        elif not (self.cover or self._mouse.gesture or self.presentation.live.beat.exhibit):
            self.stage.zoom(self._pixel(event), _ZOOM_PER_NOTCH**notches)
            self._mouse.pointed = None
        self._wake()

    @property
    def _slack_on_screen(self) -> float:
        return float(self.slack * self.figure.canvas.device_pixel_ratio)

    def _pixel(self, event: MouseEvent) -> Floats:
        """Where the event happened, from the top left."""
        return np.array([event.x, self.repainter.frame.height - event.y], dtype=float)

    def _on_close(self, _event: object = None) -> None:
        if self.closed:
            return
        self.closed = True
        self._on_release()
        for live in self.presentation.live_acts.values():
            try:
                save_if_drawn(live)
            except InputError as error:
                complain(str(error))

    # The picture

    def _compose(self, frame: Box) -> WindowPicture:
        if self.cover == "blank" or min(frame.width, frame.height) < _SMALLEST_SIDE:
            return WindowPicture(Picture(frame, _BLACK, []), [])
        live = self.presentation.live
        scene, controls = self.laid_out()
        floating = []
        if isinstance(self.cover, ContentsMenu):
            parts = self.cover.parts(frame, scene.theme, live.words)
        elif self.cover == "help":
            parts = [help_part(frame, scene.theme, live.words)]
        else:
            parts = [*scene.picture(live.moment).parts, self._bar(controls)]
            floating = self._mouse.parts(live, scene)
            if self.message:
                floating.append(message_part(self.message, controls.box, scene.theme))
        return WindowPicture(Picture(frame, scene.theme.background, parts), floating)

    def _bar(self, controls: Controls) -> Part:
        presentation = self.presentation
        playback = presentation.live.playback
        playing = playback.playing and not playback.finished
        readings = Readings(playing, playback.speed, presentation.slide)
        return controls.part(readings, presentation.progress)
