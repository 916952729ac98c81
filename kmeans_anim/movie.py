"""Results with their looks: one object to save, to show in a window, or to put in a notebook."""

import os
import warnings
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kmeans_anim.errors import Advice, InputError, NoWindowError
from kmeans_anim.export.files import checked_outputs
from kmeans_anim.export.page_options import PageOptions
from kmeans_anim.results.act import Act
from kmeans_anim.results.canvas import Canvas
from kmeans_anim.results.saving import save_acts
from kmeans_anim.results.subject import Subject
from kmeans_anim.story.contents import Contents
from kmeans_anim.text import printable
from kmeans_anim.widget.hosts import has_anywidget, notebook_display

# matplotlib takes most of the start-up time, so it loads only when something is drawn.
if TYPE_CHECKING:
    from matplotlib.animation import FuncAnimation
    from matplotlib.axes import Axes

    from kmeans_anim.drawing.scene import Scene
    from kmeans_anim.widget.live_widget import LiveWidget
    from kmeans_anim.window.presentation import Presentation
    from kmeans_anim.window.window import Window


class Movie:
    """A sequence of acts, played one after another."""

    def __init__(
        self,
        acts: Sequence[Act],
        closing: str = "",
        *,
        contents: Contents | None = None,
        first_slide: int = 1,
        publish_notes: bool = False,
    ) -> None:
        self.acts = acts
        # What the command line says after the summary.
        self.closing = closing
        # Only a lecture has these: its headings and slide numbers, the slide to open at, and
        # whether its web page includes the speaker notes.
        self.contents = contents
        self.first_slide = first_slide
        self.publish_notes = publish_notes

    @property
    def result(self) -> Subject:
        """What the first act shows: what was given to `animate`."""
        return self.acts[0].subject

    def save(self, *paths: str | os.PathLike[str]) -> list[Path]:
        """Write the movie to files. Either all of them appear, or none.

        Parameters
        ----------
        paths
            The suffix picks the format: gif, mp4, html, pptx, pdf, png, svg, csv or json. `{step}`
            in the name of a png or an svg gives a file for each step.

        Returns
        -------
        list of Path
            The files written.

        Examples
        --------
        >>> movie = ka.animate(ka.fit(ka.generate("blobs"), k=5))
        >>> [path.name for path in movie.save("result.svg", "clusters.csv")]
        ['result.svg', 'clusters.csv']
        """
        if not paths:
            raise InputError("Name a file to save, such as 'demo.gif'.")
        sources = [act.source for act in self.acts]
        outputs = checked_outputs(paths, sources)
        return save_acts(outputs, self.acts, lambda: self._scenes, self._page_options)

    def show(self, *, paused: bool = False) -> None:
        """Play in a window until it is closed.

        A notebook with no window gets the widget of `live`, or without anywidget the player.
        Elsewhere, it raises NoWindowError if no window can open.

        Parameters
        ----------
        paused
            Wait at the first picture.

        Examples
        --------
        >>> movie = ka.animate(ka.fit(ka.generate("blobs"), k=5))
        >>> movie.show(paused=True)  # doctest: +SKIP
        """
        from kmeans_anim.window.opening import open_window, wait_for

        try:
            window = open_window(self._presentation(paused))
        except NoWindowError:
            display = notebook_display()
            if display is None:
                raise
        else:
            self._once_open(window)
            wait_for(window)
            return
        display(self.live(paused=paused) if has_anywidget() else self._recording())

    def live(self, *, paused: bool = False) -> "LiveWidget":
        """The window as a notebook widget, with every key, drag and edit. It needs anywidget.

        Parameters
        ----------
        paused
            Wait at the first picture.

        Returns
        -------
        LiveWidget
            Put it on a cell's last line. Its `result` is the run now on screen, with every edit,
            or None on a slide and while a canvas waits for points or centers.

        Examples
        --------
        >>> widget = ka.animate(ka.fit(ka.generate("blobs"), k=5)).live()
        >>> widget.result.k
        5
        """
        if not has_anywidget():
            raise ImportError("The live widget needs anywidget; run 'pip install anywidget'.")
        from kmeans_anim.widget.live_widget import LiveWidget

        return LiveWidget(self._presentation(paused))

    def _once_open(self, window: "Window") -> None:
        """Do any work for which the first picture should not wait. A plain movie has none."""

    def plot(self, step: int = -1, ax: "Axes | Sequence[Axes] | None" = None) -> Any:
        """Draw one step's plot in matplotlib Axes, in the data's coordinates.

        Parameters
        ----------
        step
            Which picture, from 0; -1 is the last.
        ax
            Where to draw; the current Axes unless given. Several panels take one each.

        Returns
        -------
        Axes
            To add your own marks to; an array of them for several panels.

        Examples
        --------
        >>> ax = ka.animate(ka.fit(ka.generate("blobs"), k=5)).plot()
        >>> title = ax.set_title("Five clusters")
        """
        from kmeans_anim.drawing.user_axes import plot_step

        return plot_step(self._scenes, step, ax)

    @cached_property
    def animation(self) -> "FuncAnimation":
        """The same frames as a matplotlib animation."""
        from kmeans_anim.drawing.figure import func_animation

        return func_animation(self._scenes)

    @cached_property
    def _scenes(self) -> "list[Scene]":
        from kmeans_anim.drawing.scene import Scene

        _check_fonts(self.acts)
        return [Scene(act.timeline(), act.look) for act in self.acts]

    @property
    def _page_options(self) -> PageOptions:
        return PageOptions(self.contents, self.first_slide, self.publish_notes)

    def _presentation(self, paused: bool) -> "Presentation":
        from kmeans_anim.window.presentation import Presentation

        # Later acts may be made only when they are reached.
        _check_fonts(self.acts[:1])
        return Presentation(self.acts, paused, self.contents, self.first_slide)

    def _recording(self) -> object:
        """The player, and one line on how to get the live window."""
        from kmeans_anim.widget.recording import NotebookHtml, advice_html

        if isinstance(self.result, Canvas):
            # It has that line already.
            return self
        return NotebookHtml(self._repr_html_() + advice_html(self.acts[0].look))

    def _repr_html_(self) -> str:
        from kmeans_anim.widget.recording import canvas_html, player_html

        if isinstance(self.result, Canvas):
            return canvas_html(self.result, self.acts[0].look)
        return player_html(self._scenes, self._page_options)

    def __repr__(self) -> str:
        return f"Movie({', '.join(repr(act.subject) for act in self.acts)})"


def _check_fonts(acts: Sequence[Act]) -> None:
    """Refuse a language that no font has, and warn of users' letters that none has."""
    from kmeans_anim.drawing import fonts

    texts = []
    for act in acts:
        fonts.require_language(act.look.lang)
        texts += _users_texts(act)
    advice = fonts.advice_for(printable(" ".join(texts)))
    if advice:
        warnings.warn(advice, Advice, stacklevel=1)


def _users_texts(act: Act) -> list[str]:
    texts = [act.look.title]
    data = act.subject.dataset
    if data is None:
        return texts
    texts += data.columns
    if act.look.explain and data.names:
        texts += data.names
    if act.look.truth and data.classes:
        texts += data.classes.names
    return texts
