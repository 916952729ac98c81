"""The anywidget that carries a RemoteWindow's messages, and leaves a picture in the notebook."""

from dataclasses import replace
from html import escape
from importlib.resources import files
from typing import Any
from uuid import uuid4

import anywidget
import traitlets
from IPython.display import DisplayHandle, display

from kmeans_anim.drawing.scene import Scene
from kmeans_anim.export.still import Still
from kmeans_anim.results.result import Result
from kmeans_anim.story.timeline import Timeline
from kmeans_anim.widget.remote_window import RemoteWindow, Request
from kmeans_anim.window.live_act import LiveAct
from kmeans_anim.window.presentation import Presentation

_SCRIPTS = ("connection.js", "screen.js", "input.js", "touch_bar.js", "view.js")
_BROWSER_PHRASES = ("waiting", "hint", "more", "buttons", "menu", "tools")
# With no kernel, JupyterLab puts "model not found" where the widget was, just above the still.
_HIDE_MISSING_WIDGET = (
    "<style>.jp-OutputArea-child:has(+ * .kmeans-anim-still) "
    "> .jp-OutputArea-output:not(:has(*)) {display: none}</style>"
)


def _asset(name: str) -> str:
    return (files("kmeans_anim.widget") / "browser" / name).read_text(encoding="utf-8")


def _still_of(live: LiveAct) -> Still:
    timeline = live.version.timeline
    if not live.version.waiting:
        return Still.of(Scene(timeline, live.look))
    # The caption asks for clicks, which a still cannot take.
    look = replace(live.look, show=(), hide=("captions", "chart"))
    return Still.of(Scene(timeline, look))._replace(description="")


class LiveWidget(anywidget.AnyWidget):
    """The live window in a notebook's cell. `result` is the run that it now shows."""

    _esm = "\n".join(map(_asset, _SCRIPTS))
    _css = _asset("style.css")
    # What the browser needs before the first frame.
    _setup = traitlets.Dict().tag(sync=True)

    def __init__(self, presentation: Presentation) -> None:
        look = presentation.live.look
        words = presentation.live.words.including("kmeans_anim.widget")
        self._words = words
        self._remote = RemoteWindow(presentation, words)
        # The still is an output of its own, which the widget hides for as long as it works.
        self._still_name = f"kmeans-anim-{uuid4().hex}"
        self._still_output: DisplayHandle | None = None
        self._timeline_in_still: Timeline | None = None
        width, height = look.frame_size
        setup = {"shape": width / height, "still": self._still_name}
        setup |= {key: words.phrases[key] for key in _BROWSER_PHRASES}
        super().__init__(_setup=setup)
        self.on_msg(self._on_request)

    @property
    def result(self) -> Result | None:
        """The run on screen, with every edit. None on a slide, and while a canvas waits."""
        return self._remote.presentation.live.version.result

    def __repr__(self) -> str:
        return f"LiveWidget({self.result!r})"

    def _on_request(self, _widget: object, request: Request, _buffers: object) -> None:
        reply, pictures = self._remote.answer(request)
        self.send(reply, pictures)
        if not (self._remote.moving or reply["error"]):
            self._update_still()

    def _ipython_display_(self) -> None:
        """Show the widget, and then the still.

        In one output, JupyterLab would prefer the widget even when it has no kernel to run it.
        """
        data, metadata = self._repr_mimebundle_() or ({}, {})
        display(data | {"text/plain": ""}, metadata=metadata, raw=True)
        self._still_output = DisplayHandle(self._still_name)
        self._still_output.display(self._new_still(), raw=True)

    def _update_still(self) -> None:
        """So a saved notebook shows what the student made."""
        live = self._remote.presentation.live
        is_new = live.version.timeline is not self._timeline_in_still
        if self._still_output and live.changed and is_new:
            self._still_output.update(self._new_still(), raw=True)

    def _new_still(self) -> dict[str, Any]:
        """The still in each form that a notebook's readers and converters take."""
        live = self._remote.presentation.live
        self._timeline_in_still = live.version.timeline
        still = _still_of(live)
        html = (
            f'<div class="kmeans-anim-still {self._still_name}">{_HIDE_MISSING_WIDGET}'
            f"{still.html}<p>{escape(self._words('still'))}</p></div>"
        )
        return {"text/html": html, "image/png": still.base64, "text/plain": repr(self)}
