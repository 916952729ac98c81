"""Connects a figure's events to a presentation, and shows what the presentation says."""

import time
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np
from matplotlib.backend_bases import MouseButton
from matplotlib.figure import Figure

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.layout import unit_of
from kmeans_anim.drawing.raster import Part, Picture, pane
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.drawing.theme import THEMES
from kmeans_anim.errors import InputError
from kmeans_anim.export.terminal import complain
from kmeans_anim.window.controls import Controls, Status, message_part, paint_help
from kmeans_anim.window.display import Display, SelfDrawnAnimation
from kmeans_anim.window.keys import action_for, actions
from kmeans_anim.window.mouse import SLACK, Mouse
from kmeans_anim.window.presentation import Presentation
from kmeans_anim.window.saving import save_if_drawn
from kmeans_anim.window.stage import Stage

_TICK_MS = 14
_BAR_HEIGHT = 40
_BLACK = (0, 0, 0)
# Below this there is no room to lay anything out.
_SMALLEST_SIDE = 60
_MESSAGE_SECONDS = 5
_ZOOM_PER_NOTCH = 1.25

_controls = lru_cache(maxsize=1)(Controls)


class Window:
    def __init__(self, show: Presentation, figure: Figure, destroy: Callable[[], None]) -> None:
        self.show, self.figure, self._destroy = show, figure, destroy
        self.stage, self._mouse = Stage(), Mouse()
        # "blank" or "help", while it hides the picture and holds playback.
        self.cover: str | None = None
        self.message, self._message_time = "", 0.0
        self.closed = self._fullscreen = self._scrubbing = False
        self.display = Display(figure, self._view)
        self.ticking = True
        self._last_tick: float | None = None
        self.animation = SelfDrawnAnimation(
            figure, self.tick, init_func=list, interval=_TICK_MS, cache_frame_data=False
        )
        figure.canvas.mpl_connect("key_press_event", self._on_key)
        figure.canvas.mpl_connect("button_press_event", self._on_press)
        figure.canvas.mpl_connect("motion_notify_event", self._on_motion)
        figure.canvas.mpl_connect("button_release_event", self._on_release)
        figure.canvas.mpl_connect("scroll_event", self._on_scroll)
        figure.canvas.mpl_connect("close_event", self._on_close)

    def tick(self, _frame: object = None) -> list[Any]:
        """Move on by the time that has really passed, so a slow machine drops frames."""
        now, playback = time.monotonic(), self.show.live.playback
        held = bool(self.cover or self._mouse.gesture)
        if self._last_tick is not None and not held:
            playback.tick(now - self._last_tick)
        self._last_tick = now
        if now > self._message_time + _MESSAGE_SECONDS:
            self.message = ""
        self.display.refresh()
        if (held or not playback.moving) and not self.message and self.animation.event_source:
            self.ticking = False
            self.animation.event_source.stop()
        return []

    def act(self, action: str) -> None:
        if action == "escape":
            self.show.live.cancel()
            self._mouse.gesture = None
        self._on_release()
        cover, self.cover, self.message = self.cover, None, ""
        known = actions(self.show) | {
            "fullscreen": self._toggle_fullscreen,
            "unzoom": self.stage.reset_zoom,
        }
        if action == "quit":
            self.close()
            return
        if action in ("blank", "help"):
            self.cover = action if cover != action else None
        elif cover:
            # As in a slide show, the first key only brings the picture back.
            pass
        elif action in known:
            self._attempt(known[action])
        elif action == "escape" and self._fullscreen:
            self._toggle_fullscreen()
        self._wake()

    def close(self) -> None:
        if not self.closed:
            self._on_close()
            self._destroy()

    def _attempt(self, action: Callable[[], str | None]) -> None:
        try:
            self.message = action() or ""
        except InputError as error:
            self.message = str(error)
        # The time that a new run took to compute is not time that it has played.
        self._last_tick, self._message_time = None, time.monotonic()
        self._wake()

    def _toggle_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        if manager := self.figure.canvas.manager:
            manager.full_screen_toggle()

    def _wake(self) -> None:
        """Draw on the next tick, so that a burst of events costs one frame."""
        if not (self.ticking or self.closed) and self.animation.event_source:
            self.ticking, self._last_tick = True, None
            self.animation.event_source.start()

    def _on_key(self, event: Any) -> None:
        if action := action_for(event.key):
            self.act(action)

    def _on_press(self, event: Any) -> None:
        if self._mouse.gesture or event.button not in (MouseButton.LEFT, MouseButton.RIGHT):
            return
        pixel, (scene, controls) = self._pixel(event), self._laid_out(self.display.frame)
        control = controls.hit(*pixel)
        if self.cover:
            self.act("escape")
        elif control == "scrubber":
            self._scrubbing = True
            self._on_motion(event)
        elif control:
            self.act(control)
        elif not event.dblclick:
            manner = event.button == MouseButton.RIGHT, "shift" in event.modifiers
            self._attempt(
                partial(self._mouse.press, self.show.live, scene, pixel, self._slack, *manner)
            )

    def _on_motion(self, event: Any) -> None:
        mouse, pixel = self._mouse, self._pixel(event)
        if self._scrubbing:
            position = self._laid_out(self.display.frame)[1].share_at(event.x)
            self._attempt(partial(self.show.seek, position))
        elif mouse.gesture:
            self._attempt(partial(mouse.gesture.move, pixel))
        else:
            before = mouse.pointed
            mouse.point(self.show.live, self._laid_out(self.display.frame)[0], pixel, self._slack)
            if mouse.pointed != before:
                self._wake()

    def _on_release(self, _event: object = None) -> None:
        gesture, self._mouse.gesture, self._scrubbing = self._mouse.gesture, None, False
        if gesture:
            self._attempt(gesture.release)

    def _on_scroll(self, event: Any) -> None:
        if not (self.cover or self._mouse.gesture or self.show.live.beat.exhibit):
            notches = min(max(event.step, -3), 3)
            self.stage.zoom(self._pixel(event), _ZOOM_PER_NOTCH**notches)
            self._mouse.pointed = None
            self._wake()

    def _on_close(self, _event: object = None) -> None:
        if self.closed:
            return
        self.closed = True
        self._on_release()
        for live in self.show.entered.values():
            try:
                save_if_drawn(live)
            except InputError as error:
                complain(str(error))

    @property
    def _slack(self) -> float:
        return float(SLACK * self.figure.canvas.device_pixel_ratio)

    def _pixel(self, event: Any) -> Floats:
        return np.array([event.x, self.display.frame.height - event.y], dtype=float)

    def _laid_out(self, frame: Box) -> tuple[Scene, Controls]:
        frame = Box(0, 0, max(frame.width, _SMALLEST_SIDE), max(frame.height, _SMALLEST_SIDE))
        stage, bar = frame.cut_top(frame.height - _BAR_HEIGHT * unit_of(frame))
        scene = self.stage.lay_out(self.show.live, stage)
        return scene, _controls(bar, scene.theme, scene.words, self.show.count)

    def _view(self, frame: Box) -> tuple[Picture, list[Part]]:
        show, live = self.show, self.show.live
        playback, theme = live.playback, THEMES[live.look.theme]
        if self.cover == "blank" or min(frame.width, frame.height) < _SMALLEST_SIDE:
            return Picture(frame, _BLACK, []), []
        if self.cover == "help":
            page = pane(frame, "help", partial(paint_help, frame, theme, live.words))
            return Picture(frame, theme.background, [page]), []
        scene, controls = self._laid_out(frame)
        playing = playback.playing and not playback.finished
        bar = controls.part(Status(playing, playback.speed, show.position, show.index))
        floating = self._mouse.parts(live, scene)
        if self.message:
            floating.append(message_part(self.message, scene.frame, scene.unit, theme))
        return Picture(frame, theme.background, [*scene.picture(live.moment).parts, bar]), floating
