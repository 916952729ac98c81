"""What a notebook shows of a movie without the widget: the web player, or failing that a still."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import escape

from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.page_options import PageOptions
from kmeans_anim.export.pictures import check_duration
from kmeans_anim.export.still import Still
from kmeans_anim.export.web_page import notebook_frame
from kmeans_anim.options import Look
from kmeans_anim.results.act import Act
from kmeans_anim.results.canvas import Canvas
from kmeans_anim.story.words import words_in
from kmeans_anim.widget.hosts import has_anywidget

# A notebook that is not trusted loses the player and this rule, and so shows the still.
_HIDE_STILL = "<style>div:has(> iframe) + .kmeans-anim-stand-in {display: none}</style>"


@dataclass(frozen=True)
class NotebookHtml:
    """HTML that Jupyter and marimo both know how to show."""

    html: str

    def _repr_html_(self) -> str:
        return self.html


def player_html(scenes: Sequence[Scene], options: PageOptions) -> str:
    """The player, and a still for whoever may not run it."""
    check_duration(scenes)
    still = Still.of(scenes[0])
    stand_in = f'<div class="kmeans-anim-stand-in">{still.html}</div>'
    return f"<div>{_HIDE_STILL}{notebook_frame(scenes, options)}{stand_in}</div>"


def canvas_html(canvas: Canvas, look: Look) -> str:
    """A player takes no clicks, so it asks for none: it plays a run, if there are any points."""
    words = words_in(look.lang, __package__)
    if len(canvas.data) == 0:
        return advice_html(look, words("cannot-draw"))
    run = canvas.fit(canvas.data, replace(canvas.settings, centers=None))
    scene = Scene(Act(run, look).timeline(), look)
    return player_html([scene], PageOptions()) + advice_html(look, words("cannot-click"))


def advice_html(look: Look, reason: str = "") -> str:
    """One line on how to get the live window."""
    words = words_in(look.lang, __package__)
    advice = words("call-live" if has_anywidget() else "install")
    return f"<p>{escape(f'{reason} {advice}'.strip())}</p>"
