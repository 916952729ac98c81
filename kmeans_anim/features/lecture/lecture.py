"""Plays a script's pages as one movie."""

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import webencodings

from kmeans_anim.drawing import fonts
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.layout import unit_of
from kmeans_anim.drawing.lettering import fit_line
from kmeans_anim.errors import Advice, InputError
from kmeans_anim.features.lecture.formula import typeset
from kmeans_anim.features.lecture.markup import ScriptError, slips
from kmeans_anim.features.lecture.script import Page, read_pages
from kmeans_anim.features.lecture.slide import Slide
from kmeans_anim.features.lecture.slide_layout import lay_out
from kmeans_anim.features.lecture.slide_text import Formula
from kmeans_anim.movie import Movie
from kmeans_anim.options import Look
from kmeans_anim.results.act import Act
from kmeans_anim.text import printable

_USUAL: dict[str, Any] = {"pages": "key"}
# One file or window has one of each, so a scene has no say in them.
_SHARED = ("size", "fps", "loop", "storyboard")
_OF_A_SCENE = ("truth", "explain", "profile", "x", "y")
_MAX_SCRIPT_BYTES = 1_000_000


def lecture(script: str | os.PathLike[str] | None = None, **options: Any) -> Movie:
    """Make one movie of a Markdown script's slides and scenes, or of the built-in first lecture.

    It takes `animate`'s options, which overrule a scene's own. `pages` is "key" unless given.
    """
    for name in options.keys() & _OF_A_SCENE:
        raise InputError(f"{name} is about one scene's data; give --{name} to it in the script.")
    look = Look.of(**_USUAL | options)
    fonts.require_language(look.lang)
    path = Path(f"lecture-{look.lang}.md" if script is None else script)
    text = built_in_script(look.lang) if script is None else _read(path)
    with _errors_at(path, 1):
        pages = read_pages(text)
    for line, advice in slips(text) if script else ():
        warnings.warn(f"{printable(path)}, line {line}: {advice}", Advice, stacklevel=1)
    pages[0].heading = look.title or pages[0].heading
    make = _hushed_act if script is None else _act
    acts = _Acts([cache(partial(make, page, path, look, options)) for page in pages])
    # The built-in script is known to fit the usual frame, so its first slide need not wait.
    return Movie(acts if script is None and look.size is None else tuple(acts))


def built_in_script(language: str) -> str:
    return (files("kmeans_anim.features.lecture") / "scripts" / f"{language}.md").read_text("utf-8")


class _Acts(Sequence[Act]):
    """Makes each act when it is first asked for."""

    def __init__(self, makers: Sequence[Callable[[], Act]]) -> None:
        self._makers = makers

    def __len__(self) -> int:
        return len(self._makers)

    def __iter__(self) -> Iterator[Act]:
        return (make() for make in self._makers)

    def __getitem__(self, index: Any) -> Any:
        made = self._makers[index]
        return _Acts(made) if isinstance(index, slice) else made()


def _read(path: Path) -> str:
    name = printable(path)
    if path.suffix.lower() in (".pptx", ".pdf", ".html", ".mp4", ".gif"):
        raise InputError(f"'{name}' is not a script; to write that file, put -o before it.")
    try:
        with path.open("rb") as file:
            content = file.read(_MAX_SCRIPT_BYTES + 1)
        if len(content) > _MAX_SCRIPT_BYTES:
            raise InputError(f"'{name}' is too large for a script; name a Markdown file.")
        return str(webencodings.decode(content, "utf-8", errors="strict")[0])
    except OSError as error:
        raise InputError(
            f"Could not read '{name}': {error.strerror}; "
            "for a script to start from, run: kmeans-anim lecture --write my.md"
        ) from None
    except UnicodeError:
        raise InputError(f"'{name}' is not UTF-8 text; save the script as UTF-8.") from None


@contextmanager
def _errors_at(path: Path, line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        line = error.line if isinstance(error, ScriptError) else line
        raise InputError(f"{printable(path)}, line {line}: {error}") from None


def _act(page: Page, path: Path, look: Look, options: dict[str, Any]) -> Act:
    for line, block in page.body:
        if isinstance(block, Formula):
            with _errors_at(path, line):
                typeset(block.text)
    with _errors_at(path, page.line):
        act = _scene(page, path.parent, options) if page.command else _slide(page, look)
    texts = [page.heading, *page.text.lines, act.look.title]
    if act.subject.dataset is not None:
        texts += act.subject.dataset.columns
    if advice := fonts.advice_for(printable(" ".join(texts))):
        warnings.warn(advice, Advice, stacklevel=1)
    return replace(act, notes="\n".join(filter(None, [*page.notes, act.notes])))


def _hushed_act(*arguments: Any) -> Act:
    """Advice on the built-in lecture's data is nothing that its user could act on."""
    with warnings.catch_warnings(action="ignore", category=Advice):
        return _act(*arguments)


def _slide(page: Page, look: Look) -> Act:
    frame = Box(0, 0, *look.frame_size)
    if not lay_out(page.text, frame, unit_of(frame)).legible:
        raise InputError(
            "This slide would be too small to read; shorten it, or divide it with a heading."
        )
    return Act(Slide(page.text), replace(look, title=""))


def _scene(page: Page, folder: Path, options: dict[str, Any]) -> Act:
    from kmeans_anim.features.lecture.scene_line import scene_act

    def picture(own: Any) -> dict[str, Any]:
        kept = {name: value for name, value in own.items() if name not in _SHARED}
        return _USUAL | kept | options | {"title": own.get("title", page.heading)}

    act = scene_act(page.command, folder, picture)
    fonts.require_language(act.look.lang)
    frame, title = Box(0, 0, *act.look.frame_size), act.look.title
    unit = unit_of(frame)
    if fit_line(title, 32 * unit, frame.width - 48 * unit, bold=True)[0] != title:
        raise InputError("This scene's heading is too long for one line; shorten it.")
    return act
