"""Opens a lecture of any kind. Each kind's libraries load only if it is asked for."""

from pathlib import Path

from kmeans_anim.drawing import fonts
from kmeans_anim.errors import InputError
from kmeans_anim.features.lecture.staging import Staging
from kmeans_anim.movie import Movie
from kmeans_anim.text import printable

_OUTPUTS = (".html", ".mp4", ".gif")
_OTHER_SLIDES = (".odp", ".key", ".ppt", ".pps", ".ppsx", ".pptm", ".potx", ".tex", ".typ")


def open_lecture(path: Path | None, staging: Staging) -> Movie:
    """The lecture in this file, or else the built-in one."""
    fonts.require_language(staging.look.lang)
    if path is None:
        from kmeans_anim.features.lecture.script.lecture import built_in_lecture

        return built_in_lecture(staging)
    name = printable(path)
    suffix = path.suffix.lower()
    if suffix in _OUTPUTS:
        raise InputError(
            f"'{name}' cannot be played; name a PDF, or to write that file, put -o before it."
        )
    if suffix in _OTHER_SLIDES:
        raise InputError(f"'{name}' cannot be played; export it as a PDF, and name that.")
    if suffix == ".pdf":
        from kmeans_anim.features.lecture.pdf.lecture import PdfLecture

        return PdfLecture(path, staging)
    if suffix == ".pptx":
        from kmeans_anim.features.lecture.deck.lecture import DeckLecture

        return DeckLecture(path, staging)
    from kmeans_anim.features.lecture.script.lecture import script_lecture

    return script_lecture(path, staging)
