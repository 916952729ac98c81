"""Makes a Typer command from a function that takes groups of options."""

import inspect
from collections.abc import Callable
from itertools import zip_longest
from typing import Annotated, Any, NamedTuple, get_args, get_type_hints, is_typeddict

from typer.core import TyperArgument, TyperCommand, TyperGroup

from kmeans_anim.cli.messages import in_the_terminal
from kmeans_anim.cli.option_groups import PANELS
from kmeans_anim.text import typed

# These stay as the system gave them, or they would name other files.
_PATHS = ("file", "output", "result", "answers", "students", "write")


class Program(TyperGroup):
    """The program itself, whose help does not list --help."""

    def get_help_option(self, ctx: Any) -> Any:
        return _hidden(super().get_help_option(ctx))


class Subcommand(TyperCommand):
    """Its help leads with what most people need, and shows no Python types."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.params.sort(key=_place_in_help)
        for each in self.params:
            if isinstance(each, TyperArgument):
                each.hidden = True
                self.help = f"{self.help}\n\n{each.metavar}: {each.help}"

    def get_help_option(self, ctx: Any) -> Any:
        return _hidden(super().get_help_option(ctx))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # Generated data has only one column of classes, so a bare --truth means that one.
        filled = []
        for word, following in zip_longest(args, args[1:]):
            is_bare = following is None or following.startswith("-")
            filled.append("--truth=class" if word == "--truth" and is_bare else word)
        return super().parse_args(ctx, filled)


class CommandEntry(NamedTuple):
    """A command: a function of option groups, what calls it and delivers, and examples."""

    function: Callable[..., Any]
    then: Callable[..., None]
    examples: tuple[str, ...]


def grouped(function: Callable[..., Any], values: dict[str, Any]) -> dict[str, Any]:
    """Gather parsed values into `function`'s arguments. A group holds only what was given."""
    given = {name: _as_typed(name, value) for name, value in values.items() if _is_given(value)}
    arguments = {}
    for argument, group in _groups(function).items():
        arguments[argument] = {name: given[name] for name in group.__annotations__ if name in given}
    return arguments


def with_groups(function: Callable[..., Any], then: Callable[..., None]) -> Callable[..., None]:
    """Spread `function`'s groups into options. The command calls `then(function, arguments)`."""

    def command(**values: Any) -> None:
        with in_the_terminal():
            then(function, grouped(function, values))

    # Typer reads a command's options from its signature.
    parameters = []
    for group in _groups(function).values():
        for name, hint in get_type_hints(group, include_extras=True).items():
            parameters.append(_optional_keyword(name, hint))
    command.__dict__["__signature__"] = inspect.Signature(parameters)
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    command.__name__ = function.__name__
    command.__doc__ = function.__doc__
    return command


def _is_given(value: object) -> bool:
    return value not in (None, [], ())


def _as_typed(name: str, value: object) -> object:
    if isinstance(value, str) and name not in _PATHS:
        return typed(value)
    return value


def _optional_keyword(name: str, hint: Any) -> inspect.Parameter:
    """An option that is None unless given, so that the API's default holds."""
    kind, option = get_args(hint)
    annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def _place_in_help(parameter: Any) -> int:
    panel = getattr(parameter, "rich_help_panel", None)
    return PANELS.index(panel) if panel in PANELS else -1


def _hidden(parameter: Any) -> Any:
    parameter.hidden = True
    return parameter


def _groups(function: Callable[..., Any]) -> dict[str, Any]:
    return {name: hint for name, hint in function.__annotations__.items() if is_typeddict(hint)}
