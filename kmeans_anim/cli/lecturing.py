"""`ka.lecture`. It stands beside the command line because a lecture's scenes are commands."""

import os
from collections.abc import Iterable
from pathlib import Path

from kmeans_anim.cli.scene_line import SceneParser
from kmeans_anim.errors import whole_number
from kmeans_anim.features.lecture.opening import open_lecture
from kmeans_anim.features.lecture.staging import PictureOptions, Staging
from kmeans_anim.movie import Movie
from kmeans_anim.options import AnyColour, Look


def lecture(
    script: str | os.PathLike[str] | None = None,
    *,
    slide: int = 1,
    notes: bool = False,
    size: str | tuple[int, int] | None = None,
    fps: int = Look.fps,
    loop: bool = Look.loop,
    storyboard: bool = Look.storyboard,
    title: str = Look.title,
    pause: float | None = None,
    theme: str | None = None,
    colors: str | Iterable[AnyColour] | None = None,
    background: AnyColour | None = None,
    lang: str | None = None,
    show: str | Iterable[str] | None = None,
    hide: str | Iterable[str] | None = None,
    pages: str | None = None,
    ask: bool | None = None,
) -> Movie:
    """Make one movie of a lecture: its slides, with k-means live among them.

    Parameters
    ----------
    script
        Your own slides as a PDF or a PowerPoint deck, in which a slide that says
        ``[[kmeans-anim run --k 3]]`` becomes that scene; or a Markdown script. Without it, the
        built-in first lecture. A deck can only be saved as another deck.
    slide
        The number of the slide at which the window or the web page opens.
    notes
        Put the speaker notes in the web page.
    size, fps, loop, storyboard
        As in `animate`. They belong to the whole lecture, so a scene's own are ignored.
    title
        Replaces a script's first heading.
    pause, theme, colors, background, lang, show, hide, ask
        As in `animate`. One that is given overrules each scene's own. With no theme or
        background, a scene among your own slides takes the colour of its slide.
    pages
        Which of a scene's steps get a slide: "all", "key" or "last". It overrules each scene's
        own, and is "key" where neither says.

    Returns
    -------
    Movie
        With `save` and `show`.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("week3.md").write_text("# Clustering\\n```kmeans-anim\\nrun --k 3\\n```")
    >>> [path.name for path in ka.lecture("week3.md", pages="last").save("week3.pdf")]
    ['week3.pdf']
    """
    options = {
        "size": size,
        "fps": fps,
        "loop": loop,
        "storyboard": storyboard,
        "title": title,
        "pause": pause,
        "theme": theme,
        "colors": colors,
        "background": background,
        "lang": lang,
        "show": show,
        "hide": hide,
        "pages": pages,
        "ask": ask,
    }
    given = {name: value for name, value in options.items() if value is not None}
    movie = unchecked_lecture(script, given, slide, notes)
    if script is not None:
        # Making every act checks it.
        list(movie.acts)
    return movie


def unchecked_lecture(
    script: str | os.PathLike[str] | None, options: PictureOptions, slide: int, notes: bool
) -> Movie:
    """A lecture whose scenes may be clustered only once it is saved, or its window is open."""
    staging = Staging(SceneParser(), options, whole_number("--slide", slide, 1), notes)
    return open_lecture(None if script is None else Path(script), staging)
