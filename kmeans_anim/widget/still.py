"""A still picture of an act, for wherever a notebook is read without running it."""

from base64 import b64encode
from dataclasses import replace
from html import escape
from typing import NamedTuple, Self

from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.frames import PlannedFrame, frames
from kmeans_anim.options import Look
from kmeans_anim.story.narration import alt_text
from kmeans_anim.story.timeline import Moment, Timeline


class Still(NamedTuple):
    png: bytes
    description: str

    @classmethod
    def of(cls, timeline: Timeline, look: Look) -> Self:
        """The timeline's last picture."""
        scene = Scene(timeline, look)
        (frame,) = frames([scene], [PlannedFrame(scene, Moment(timeline.last))])
        return cls(frame.png, alt_text(timeline, timeline.last, True, scene.words))

    @classmethod
    def without_prompt(cls, timeline: Timeline, look: Look) -> Self:
        """A canvas without its caption, which asks for clicks that a picture cannot take."""
        bare = replace(look, show=(), hide=(*look.hide, "captions", "chart"))
        return cls(cls.of(timeline, bare).png, description="")

    @property
    def base64(self) -> str:
        return b64encode(self.png).decode("ascii")

    @property
    def html(self) -> str:
        source = f"data:image/png;base64,{self.base64}"
        return f'<img alt="{escape(self.description)}" width="800" src="{source}">'
