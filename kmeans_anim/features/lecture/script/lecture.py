"""Plays a Markdown script as one movie."""

import shlex
import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import takewhile
from pathlib import Path

import webencodings

from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.layout import unit_of
from kmeans_anim.drawing.panes import fitted_title
from kmeans_anim.errors import Advice, InputError
from kmeans_anim.features.lecture.limits import (
    MAX_SCRIPT_BYTES,
    MAX_SLIDE_BLOCKS,
    MAX_SLIDE_CHARACTERS,
)
from kmeans_anim.features.lecture.script.problems import Problems, ScriptError
from kmeans_anim.features.lecture.script.reader import ScriptSlide, read_slides
from kmeans_anim.features.lecture.staging import LazyList, Staging, check_fonts, messages_at
from kmeans_anim.features.lecture.text_slides.content import Formula, SlideText
from kmeans_anim.features.lecture.text_slides.formula import typeset
from kmeans_anim.features.lecture.text_slides.layout import lay_out
from kmeans_anim.features.lecture.text_slides.slide import Slide
from kmeans_anim.movie import Movie
from kmeans_anim.options import Look
from kmeans_anim.results.act import Act
from kmeans_anim.story.contents import DeckContents
from kmeans_anim.text import printable

_TOO_FULL = "This slide would be too small to read; shorten it, or divide it with a heading."


def built_in_script(language: str) -> str:
    script = files("kmeans_anim.features.lecture") / "built_in" / f"{language}.md"
    return script.read_text("utf-8")


def built_in_lecture(staging: Staging) -> Movie:
    path = Path(f"lecture-{staging.look.lang}.md")
    problems = Problems()
    slides = _slides_of(built_in_script(staging.look.lang), path, staging, problems)
    # It is known to fit the usual frame, so its first slide need not wait for any check.
    if staging.look.size is not None:
        _check(slides, path, staging.look, problems)

    def make_act(index: int) -> Act:
        # Advice on the built-in lecture's data is nothing that its user could act on.
        with warnings.catch_warnings(action="ignore", category=Advice):
            return _act(slides[index], path, staging)

    return _movie(slides, LazyList(len(slides), make_act), staging)


def script_lecture(path: Path, staging: Staging) -> Movie:
    """A user's script. All of it is checked, and every scene clustered, before anything plays."""
    problems = Problems()
    slides = _slides_of(_read(path), path, staging, problems)
    _check(slides, path, staging.look, problems)
    if problems:
        warnings.warn(problems.message(printable(path)), Advice, stacklevel=1)
    return _movie(slides, [_act(slide, path, staging) for slide in slides], staging)


def _read(path: Path) -> str:
    name = printable(path)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_SCRIPT_BYTES + 1)
    except OSError as error:
        raise InputError(
            f"Could not read '{name}': {error.strerror}; "
            "for a script to start from, run: kmeans-anim lecture --write my.md"
        ) from None
    if len(content) > MAX_SCRIPT_BYTES:
        raise InputError(
            f"'{name}' is too large for a script, which has at most {MAX_SCRIPT_BYTES:,} bytes."
        )
    try:
        text, _ = webencodings.decode(content, "utf-8", errors="strict")
    except UnicodeError:
        raise InputError(f"'{name}' is not UTF-8 text; save the script as UTF-8.") from None
    return str(text)


def _slides_of(script: str, path: Path, staging: Staging, problems: Problems) -> list[ScriptSlide]:
    try:
        slides = read_slides(script, problems)
    except ScriptError as error:
        raise InputError(f"{printable(path)}, line {error.line}: {error}") from None
    if slides and staging.look.title:
        slides[0].heading = staging.look.title
    return slides


def _check(slides: list[ScriptSlide], path: Path, look: Look, problems: Problems) -> None:
    """Refuse the script, with all its problems, if some of it cannot be shown."""
    for slide in slides:
        if not slide.command:
            for line, problem in _faults_of(slide, look):
                problems.refuse(line, problem)
    if problems.is_fatal:
        raise InputError(problems.message(printable(path)))


def _faults_of(slide: ScriptSlide, look: Look) -> list[tuple[int, str]]:
    """Why a slide of text cannot be drawn, with the line of each reason."""
    if len(slide.body) > MAX_SLIDE_BLOCKS:
        return [(slide.line, _TOO_FULL)]
    faults = []
    for line, block in slide.body:
        if not isinstance(block, Formula):
            continue
        try:
            typeset(block.text)
        except InputError as error:
            faults.append((line, str(error)))
    if not faults and not _is_legible(slide.text, look):
        faults.append((slide.line, _TOO_FULL))
    return faults


def _is_legible(text: SlideText, look: Look) -> bool:
    if sum(map(len, [text.heading, *text.lines])) > MAX_SLIDE_CHARACTERS:
        return False
    frame = Box(0, 0, *look.frame_size)
    unit = unit_of(frame)
    return lay_out(text, frame, unit).is_legible(unit)


def _act(slide: ScriptSlide, path: Path, staging: Staging) -> Act:
    if slide.command:
        with messages_at(path, f"line {slide.line}"):
            act = staging.scene(_words_of(slide.command), path.parent, slide.heading)
            _check_title(act.look)
    else:
        act = Act(Slide(slide.text), replace(staging.look, title=""))
    check_fonts(act, slide.heading, *slide.text.lines)
    notes = [note for note in [*slide.notes, act.notes] if note]
    return replace(act, notes="\n".join(notes))


def _words_of(command: str) -> list[str]:
    """Split a scene's line as a shell would, but expand nothing."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split = True
    # A backslash is part of a Windows path, and "#" may be part of a column's name.
    lexer.escape = ""
    lexer.commenters = ""
    try:
        return list(takewhile(lambda word: word != "#", lexer))
    except ValueError as error:
        raise InputError(f"{error}; check this command's quotes.") from None


def _check_title(look: Look) -> None:
    frame = Box(0, 0, *look.frame_size)
    shown, _ = fitted_title(look.title, frame, unit_of(frame))
    if shown != look.title:
        raise InputError("This scene's heading is too long for one line; shorten it.")


def _movie(slides: list[ScriptSlide], acts: Sequence[Act], staging: Staging) -> Movie:
    @cache
    def slide_beats(index: int) -> list[int]:
        """The beats of an act that get a slide in our deck."""
        if not slides[index].command:
            return [0]
        look = acts[index].look
        timeline = acts[index].timeline()
        if look.storyboard:
            return [0]
        return [beat for beat in range(len(timeline.beats)) if timeline.is_page(beat, look.pages)]

    contents = DeckContents([slide.heading for slide in slides], slide_beats)
    # A number past the end is refused now, and not when the window opens.
    contents.position_of(staging.first_slide)
    return Movie(
        acts,
        contents=contents,
        first_slide=staging.first_slide,
        publish_notes=staging.publish_notes,
    )
