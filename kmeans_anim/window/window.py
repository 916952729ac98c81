"""Connects a figure's events to a classroom, and shows what the classroom says."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from matplotlib.backend_bases import MouseButton
from matplotlib.figure import Figure

from kmeans_anim.arrays import Floats
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.layout import unit_of
from kmeans_anim.drawing.raster import Layer, Part, Picture
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.drawing.theme import THEMES
from kmeans_anim.errors import InputError
from kmeans_anim.export.terminal import complain
from kmeans_anim.window.classroom import Classroom
from kmeans_anim.window.controls import Controls, Status
from kmeans_anim.window.display import Display, SelfDrawnAnimation
from kmeans_anim.window.gestures import SLACK, Gesture
from kmeans_anim.window.help_page import paint_help
from kmeans_anim.window.keys import LAYER_KEYS, action_for
from kmeans_anim.window.saving import keep

_TICK_MS = 14
_BAR_HEIGHT = 40
_BLACK = (0, 0, 0)
# Below this there is no room to lay anything out.
_SMALLEST_SIDE = 60


class Window:
    def __init__(self, room: Classroom, figure: Figure, close: Callable[[], None]) -> None:
        self.room, self.figure, self._close = room, figure, close
        # "blank" or "help", while it hides the picture and holds playback.
        self.cover: str | None = None
        self._message = ""
        self._fullscreen = self._scrubbing = False
        self._gesture: Gesture | None = None
        self.scene: Scene | None = None
        self._controls: Controls | None = None
        self.display = Display(figure, self._picture)
        self.ticking = True
        self._last_tick: float | None = None
        self.animation = SelfDrawnAnimation(
            figure, self.tick, init_func=list, interval=_TICK_MS, cache_frame_data=False
        )
        figure.canvas.mpl_connect("key_press_event", self._on_key)
        figure.canvas.mpl_connect("button_press_event", self._on_press)
        figure.canvas.mpl_connect("motion_notify_event", self._on_motion)
        figure.canvas.mpl_connect("button_release_event", self._on_release)

    def tick(self, _frame: object = None) -> list[Any]:
        """Move on by the time that has really passed, so a slow machine drops frames."""
        now, playback = time.monotonic(), self.room.playback
        held = bool(self.cover or self._gesture)
        if self._last_tick is not None and not held:
            playback.tick(now - self._last_tick)
        self._last_tick = now
        self.display.refresh()
        if (held or not playback.moving) and self.animation.event_source:
            self.ticking = False
            self.animation.event_source.stop()
        return []

    def act(self, action: str) -> None:
        room, playback = self.room, self.room.playback
        room.cancel()
        self._gesture, self._message = None, ""
        cover, self.cover = self.cover, None
        actions: dict[str, Callable[[], None]] = {
            "toggle": room.toggle,
            "forward": room.forward,
            "back": room.back,
            "undo": room.undo,
            "first": partial(playback.seek, 0),
            "last": partial(playback.seek, playback.timeline.last),
            "faster": partial(playback.change_speed, 1),
            "slower": partial(playback.change_speed, -1),
            "replay": playback.replay,
            "new": room.restart,
            "more": partial(room.restart, 1),
            "fewer": partial(room.restart, -1),
            "save": self._save,
            "fullscreen": self._toggle_fullscreen,
            **{layer: partial(room.toggle_layer, layer) for layer in LAYER_KEYS.values()},
        }
        if action == "quit":
            self._close()
            return
        if action in ("blank", "help"):
            self.cover = action if cover != action else None
        elif cover:
            # As in a slide show, the first key only brings the picture back.
            pass
        elif action in actions:
            self._attempt(actions[action])
        elif action == "escape" and self._fullscreen:
            self._toggle_fullscreen()
        self._wake()

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except InputError as error:
            self._message = str(error)
            complain(self._message)
        # The time that a new run took to compute is not time that it has played.
        self._last_tick = None

    def _save(self) -> None:
        self._message = self.room.words("saved", name=keep(self.room).name)

    def _toggle_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        if manager := self.figure.canvas.manager:
            manager.full_screen_toggle()

    def _wake(self) -> None:
        """Draw on the next tick, so that a burst of events costs one frame."""
        if not self.ticking and self.animation.event_source:
            self.ticking, self._last_tick = True, None
            self.animation.event_source.start()

    def _on_key(self, event: Any) -> None:
        if action := action_for(event.key):
            self.act(action)

    def _on_press(self, event: Any) -> None:
        if self._gesture or event.button not in (MouseButton.LEFT, MouseButton.RIGHT):
            return
        place, (scene, controls) = self._place(event), self._laid_out(self.display.frame)
        control = controls.hit(*place)
        if self.cover:
            self.act("escape")
        elif control == "scrubber":
            self._scrubbing = True
            self._on_motion(event)
        elif control:
            self.act(control)
        elif self.room.editable and not event.dblclick:
            slack = SLACK * self.figure.canvas.device_pixel_ratio
            secondary = event.button == MouseButton.RIGHT
            gesture = Gesture(self.room, scene.plots[0], place, secondary, slack)
            self._gesture = gesture if gesture.on_plot else None

    def _on_motion(self, event: Any) -> None:
        if self._scrubbing:
            share = self._laid_out(self.display.frame)[1].share_at(event.x)
            self.room.playback.seek(round(share * self.room.timeline.last))
        elif self._gesture:
            self._attempt(partial(self._gesture.move, self._place(event)))
        else:
            return
        self._message = ""
        self._wake()

    def _on_release(self, _event: Any) -> None:
        gesture, self._gesture, self._scrubbing = self._gesture, None, False
        if gesture:
            self._message = ""
            self._attempt(gesture.release)
            self._wake()

    def _place(self, event: Any) -> Floats:
        return np.array([event.x, self.display.frame.height - event.y], dtype=float)

    def _laid_out(self, frame: Box) -> tuple[Scene, Controls]:
        frame = Box(0, 0, max(frame.width, _SMALLEST_SIDE), max(frame.height, _SMALLEST_SIDE))
        stage, bar = frame.cut_top(frame.height - _BAR_HEIGHT * unit_of(frame))
        room, scene = self.room, self.scene
        if not scene or (scene.timeline, scene.look, scene.frame) != (
            room.timeline,
            room.look,
            stage,
        ):
            self.scene = scene = Scene(room.timeline, room.look, stage, previous=scene)
        if not self._controls or self._controls.box != bar:
            self._controls = Controls(bar, scene.theme, scene.words)
        return scene, self._controls

    def _picture(self, frame: Box) -> Picture:
        room, playback, theme = self.room, self.room.playback, THEMES[self.room.look.theme]
        if self.cover == "blank" or min(frame.width, frame.height) < _SMALLEST_SIDE:
            return Picture(frame, _BLACK, [])
        if self.cover == "help":
            page = Layer("help", partial(paint_help, frame, theme, room.words))
            return Picture(frame, theme.background, [Part(frame, [page])])
        scene, controls = self._laid_out(frame)
        playing = playback.playing and not playback.finished
        share = playback.beat / max(playback.timeline.last, 1)
        bar = controls.part(Status(playing, playback.speed, share, self._message))
        return Picture(frame, theme.background, [*scene.picture(room.moment).parts, bar])
