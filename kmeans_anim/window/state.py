"""What the window shows around a presentation, and the actions that change it."""

import time
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Literal

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.layout import unit_of
from kmeans_anim.drawing.raster import Part, Picture
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.errors import InputError
from kmeans_anim.window.contents_menu import ContentsMenu
from kmeans_anim.window.controls import Controls, Readings, message_part
from kmeans_anim.window.help_page import help_part
from kmeans_anim.window.keys import Action, presentation_actions
from kmeans_anim.window.mouse import Mouse
from kmeans_anim.window.presentation import Presentation
from kmeans_anim.window.repainter import WindowPicture
from kmeans_anim.window.stage import Stage

_BAR_HEIGHT = 40
_BLACK = (0, 0, 0)
# Below this there is no room to lay anything out.
_SMALLEST_SIDE = 60
_MESSAGE_SECONDS = 5

# The bar is laid out again only when its box or its style changes.
_controls = lru_cache(maxsize=1)(Controls)


class WindowState:
    """All that decides the window's picture. It knows nothing of canvases and their events."""

    def __init__(
        self,
        presentation: Presentation,
        close: Callable[[], None],
        toggle_fullscreen: Callable[[], None],
    ) -> None:
        self.presentation = presentation
        self._close = close
        self._toggle_fullscreen = toggle_fullscreen
        self.fullscreen = False
        self.stage = Stage()
        self.mouse = Mouse()
        self.scrubbing = False
        # What hides the picture, and holds playback meanwhile.
        self.cover: Literal["blank", "help"] | ContentsMenu | None = None
        # It takes the place of the buttons for a while, and so hides nothing of the picture.
        self.message = ""
        self._message_time = 0.0
        # The digits of a slide's number, typed so far. They last as long as their message.
        self.digits = ""
        self._last_time: float | None = None

    # Time

    @property
    def moving(self) -> bool:
        """Whether time would move the picture on."""
        held = self.cover or self.mouse.gesture
        return self.presentation.live.playback.moving and not held

    def advance(self) -> None:
        """Move on by the time that has really passed, so a slow machine drops frames."""
        now = time.monotonic()
        if self._last_time is not None and self.moving:
            self.presentation.live.playback.tick(now - self._last_time)
        self._last_time = now
        if now > self._message_time + _MESSAGE_SECONDS:
            self.show_message("")

    def skip_elapsed_time(self) -> None:
        """Keep the time since the last `advance` from counting as played."""
        self._last_time = None

    # Actions

    def act(self, action: str) -> None:
        """Do what a key or a button asks for. `keys.KEYS` lists the actions."""
        if action == "escape":
            self._escape()
            return
        self.end_drag()
        self.show_message("")
        if action == "quit":
            self._close()
        elif action == "blank":
            self.cover = None if self.cover == "blank" else "blank"
        elif action == "help":
            self.cover = None if self.cover == "help" else "help"
        elif self.cover:
            # As in a slide show, the first key only brings the picture back.
            self.cover = None
        else:
            self.attempt(self._actions()[action])

    def attempt(self, action: Action) -> None:
        """Run `action`, and show what it has to say, or why it declines."""
        try:
            message = action()
        except InputError as error:
            message = str(error)
        self.show_message(message or "")
        # The time that a new run took to compute is not time that it has played.
        self.skip_elapsed_time()

    def show_message(self, message: str) -> None:
        self.message = message
        self._message_time = time.monotonic()
        self.digits = ""

    @property
    def dragging(self) -> bool:
        return self.scrubbing or self.mouse.gesture is not None

    def end_drag(self) -> None:
        """Let go of the scrubber, or finish the edit that is under the mouse."""
        self.scrubbing = False
        if self.mouse.gesture:
            self.attempt(self.mouse.release)

    def pick_from_contents(self, act: int) -> None:
        self.cover = None
        self.attempt(partial(self.presentation.go_to_act, act))

    def _actions(self) -> dict[str, Action]:
        return presentation_actions(self.presentation) | {
            "contents": self._open_contents,
            "fullscreen": self._switch_fullscreen,
            "unzoom": self.stage.reset_zoom,
        }

    def _open_contents(self) -> None:
        self.cover = ContentsMenu(self.presentation.require_contents(), self.presentation.index)

    def _switch_fullscreen(self) -> None:
        self.fullscreen = not self.fullscreen
        self._toggle_fullscreen()

    def _escape(self) -> None:
        """End what is under way. Only with nothing to end does it leave full screen."""
        if self.dragging or self.cover or self.message:
            self.mouse.cancel(self.presentation.live)
            self.scrubbing = False
            self.cover = None
            self.show_message("")
        elif self.fullscreen:
            self._switch_fullscreen()

    # The picture

    def laid_out(self, frame: Box) -> tuple[Scene, Controls]:
        """The current scene, and the bar of buttons under it."""
        frame = Box(0, 0, max(frame.width, _SMALLEST_SIDE), max(frame.height, _SMALLEST_SIDE))
        above, bar = frame.cut_top(frame.height - _BAR_HEIGHT * unit_of(frame))
        presentation = self.presentation
        live = presentation.live
        scene = self.stage.lay_out(live, above)
        has_slides = presentation.contents is not None
        return scene, _controls(bar, scene.theme, live.words, presentation.count, has_slides)

    def picture(self, frame: Box) -> WindowPicture:
        if self.cover == "blank" or min(frame.width, frame.height) < _SMALLEST_SIDE:
            return WindowPicture(Picture(frame, _BLACK, []), [])
        live = self.presentation.live
        scene, controls = self.laid_out(frame)
        floating = []
        if isinstance(self.cover, ContentsMenu):
            parts = self.cover.parts(frame, scene.theme, live.words)
        elif self.cover == "help":
            parts = [help_part(frame, scene.theme, live.words)]
        else:
            parts = [*scene.picture(live.moment).parts, self._bar(controls)]
            floating = self.mouse.parts(live, scene)
            if self.message:
                floating.append(message_part(self.message, controls.box, scene.theme))
        return WindowPicture(Picture(frame, scene.theme.background, parts), floating)

    def _bar(self, controls: Controls) -> Part:
        presentation = self.presentation
        playback = presentation.live.playback
        playing = playback.playing and not playback.finished
        readings = Readings(playing, playback.speed, presentation.slide)
        return controls.part(readings, presentation.progress)
