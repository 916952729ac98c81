"""Turns a scene's line into an act, by the command line's own parser. No shell sees it."""

import re
import shlex
from collections.abc import Callable, Mapping
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any

import typer

from kmeans_anim.cli import photo_command, scene_commands
from kmeans_anim.cli.command import Command, grouped, with_groups
from kmeans_anim.errors import InputError
from kmeans_anim.results.act import Act
from kmeans_anim.text import printable

_ENTRIES = {
    entry.function.__name__: entry for entry in (*scene_commands.ENTRIES, *photo_command.ENTRIES)
}
_PROGRAM = ("kmeans-anim", "kmeans_anim")
_WRITING = ("output", "result", "json")
# Typer has no public name for this, and newer versions bring their own copy of Click.
_UsageError: Any = typer.BadParameter.__base__

Options = Mapping[str, Any]


class _SceneCommand(Command):
    def get_help_option(self, ctx: Any) -> None:
        """In a scene, --help would print and then end the program."""


def scene_act(line: str, folder: Path, picture: Callable[[Options], Options]) -> Act:
    """Run `line`, with its file in `folder`, and with what `picture` makes of its own options."""
    name, values = _parsed(line)
    for option in filter(values.get, _WRITING):
        raise InputError(f"A scene only plays, and writes nothing; leave out --{option}.")
    if file := values.get("file"):
        path = folder / file
        if file == "-" or (path.exists() and not path.is_file()):
            raise InputError(f"A scene reads only ordinary files, not '{printable(file)}'.")
        values["file"] = str(path)
    function = _ENTRIES[name].function
    arguments = grouped(function, values)
    (act,) = function(**arguments | {"picture": picture(arguments["picture"])}).acts
    assert isinstance(act, Act)
    return act


def _parsed(line: str) -> tuple[str, dict[str, Any]]:
    lexer = shlex.shlex(line, posix=True)
    # A backslash is part of a Windows path, and "#" may be part of a column's name.
    lexer.whitespace_split, lexer.escape, lexer.commenters = True, "", ""
    try:
        words = [*lexer]
    except ValueError as error:
        raise InputError(f"{error}; check this command's quotes.") from None
    words = [*takewhile(lambda word: word != "#", words)]
    program = next((at for at, word in enumerate(words[:3], 1) if word in _PROGRAM), 0)
    name, *rest = words[program:] or [""]
    if name not in _ENTRIES:
        raise InputError(
            f"A scene starts with {', '.join(_ENTRIES)}; not '{printable(name)}'. "
            "If this line is not a command, close the block above it with ```."
        )
    for word in rest:
        if re.fullmatch(r"[–—][a-z-]+", word):
            raise InputError(f"'{word}' starts with a dash; write two hyphens: --{word[1:]}.")
    try:
        values = _command(name).make_context(name, rest).params
    except _UsageError as error:
        raise InputError(printable(error.format_message())) from None
    return name, {key: [*v] if isinstance(v, tuple) else v for key, v in values.items()}


@cache
def _command(name: str) -> Any:
    app, entry = typer.Typer(add_completion=False), _ENTRIES[name]
    app.command(cls=_SceneCommand)(with_groups(entry.function, entry.then))
    return typer.main.get_command(app)
