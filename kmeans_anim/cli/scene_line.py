"""Turns a lecture's scene into an act, by the command line's own parser. No shell sees it."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import typer

import kmeans_anim as ka
from kmeans_anim.cli import photo_command, scene_commands
from kmeans_anim.cli.command import Subcommand, grouped, with_groups
from kmeans_anim.errors import InputError
from kmeans_anim.features.lecture.staging import PictureOptions
from kmeans_anim.options import DATASETS, INITS, LANGUAGES, LAYERS, PAGES, THEMES
from kmeans_anim.results.act import Act
from kmeans_anim.text import printable, quoted

_ENTRIES = {
    entry.function.__name__: entry for entry in (*scene_commands.ENTRIES, *photo_command.ENTRIES)
}
_PROGRAM_NAMES = ("kmeans-anim", "kmeans_anim")
# As in "python -m kmeans_anim".
_MOST_WORDS_OF_PROGRAM = 3
_WRITING_OPTIONS = ("output", "result", "json")
_STANDARD_INPUT = Path("-")
# Typer has no public name for this, and newer versions bring their own copy of Click.
_UsageError: Any = typer.BadParameter.__base__


class _CommandWithoutHelp(Subcommand):
    def get_help_option(self, ctx: Any) -> None:
        """In a scene, --help would print and then end the program."""


class SceneParser:
    """The scene commands of the command line, as a lecture uses them."""

    def vocabulary(self) -> frozenset[str]:
        words = {*_ENTRIES, *DATASETS, *INITS, *LANGUAGES, *LAYERS, *PAGES, *THEMES}
        words.update(ka.lesson_names())
        for name in _ENTRIES:
            for parameter in _command(name).params:
                spellings = [*parameter.opts, *parameter.secondary_opts]
                words.update(each for each in spellings if each.startswith("-"))
        return frozenset(words)

    def run(
        self,
        words: Sequence[str],
        folder: Path,
        picture: Callable[[PictureOptions], PictureOptions],
    ) -> Act:
        name, *rest = _without_program(words) or [""]
        values = _parsed(name, rest)
        for option in _WRITING_OPTIONS:
            if values.get(option):
                raise InputError(f"A scene only plays, and writes nothing; leave out --{option}.")
        if values.get("file"):
            values["file"] = str(_ordinary_file(values["file"], folder))
        function = _ENTRIES[name].function
        arguments = grouped(function, values)
        arguments["picture"] = picture(arguments["picture"])
        act: Act = function(**arguments).acts[0]
        return act


def _without_program(words: Sequence[str]) -> Sequence[str]:
    for count, word in enumerate(words[:_MOST_WORDS_OF_PROGRAM], 1):
        if word in _PROGRAM_NAMES:
            return words[count:]
    return words


def _ordinary_file(name: str, folder: Path) -> Path:
    path = folder / name
    is_special = path.exists() and not path.is_file()
    if Path(name) == _STANDARD_INPUT or is_special:
        raise InputError(f"A scene reads only ordinary files, not {quoted(name)}.")
    return path


def _parsed(name: str, words: list[str]) -> dict[str, Any]:
    """The value of each option of the command called `name`."""
    if name not in _ENTRIES:
        raise InputError(
            f"A scene starts with {', '.join(_ENTRIES)}; not {quoted(name)}. "
            "In a script, if this line is not a command, close the block above it with ```."
        )
    for word in words:
        if re.fullmatch(r"[–—][a-z-]+", word):
            raise InputError(f"'{word}' starts with a dash; write two hyphens: --{word[1:]}.")
    try:
        values = _command(name).make_context(name, words).params
    except _UsageError as error:
        raise InputError(printable(error.format_message())) from None
    return {option: _as_typer_gives(value) for option, value in values.items()}


def _as_typer_gives(value: object) -> object:
    """Click holds a repeated option's values in a tuple, and Typer hands on a list."""
    return list(value) if isinstance(value, tuple) else value


@cache
def _command(name: str) -> Any:
    entry = _ENTRIES[name]
    app = typer.Typer(add_completion=False)
    app.command(cls=_CommandWithoutHelp)(with_groups(entry.function, entry.then))
    return typer.main.get_command(app)
