"""One picture to put in HTML, for wherever nothing can play."""

from base64 import b64encode
from html import escape
from typing import NamedTuple, Self

from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.frames import PlannedFrame, frames
from kmeans_anim.story.narration import alt_text
from kmeans_anim.story.timeline import Moment

_SHOWN_WIDTH = 800


class Still(NamedTuple):
    """A PNG file in base 64, and what it shows in words."""

    base64: str
    description: str

    @classmethod
    def of(cls, scene: Scene, beat: int | None = None) -> Self:
        """That beat at rest, or else the last."""
        if beat is None:
            beat = scene.timeline.last
        (frame,) = frames([scene], [PlannedFrame(scene, Moment(beat))])
        description = alt_text(scene.timeline, beat, True, scene.words)
        return cls(b64encode(frame.png).decode("ascii"), description)

    @property
    def address(self) -> str:
        return f"data:image/png;base64,{self.base64}"

    @property
    def html(self) -> str:
        return (
            f'<img alt="{escape(self.description)}" width="{_SHOWN_WIDTH}" '
            f'style="display:block;max-width:100%" src="{self.address}">'
        )
