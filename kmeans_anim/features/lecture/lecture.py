"""Opens a lecture of any kind. Each kind's libraries load only if it is asked for."""

from pathlib import Path

from kmeans_anim.drawing import fonts
from kmeans_anim.errors import InputError
from kmeans_anim.features.lecture.staging import Staging
from kmeans_anim.movie import Movie
from kmeans_anim.text import printable

_ONLY_WRITTEN = (".html", ".mp4", ".gif", ".pdf", ".pptx")


def open_lecture(path: Path | None, staging: Staging) -> Movie:
    """The lecture in this file, or else the built-in one."""
    fonts.require_language(staging.look.lang)
    suffix = path.suffix.lower() if path else ""
    if path and suffix in _ONLY_WRITTEN:
        raise InputError(
            f"'{printable(path)}' is not a script; to write that file, put -o before it."
        )
    from kmeans_anim.features.lecture.script_lecture import built_in_lecture, script_lecture

    return script_lecture(path, staging) if path else built_in_lecture(staging)
