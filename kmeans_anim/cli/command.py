"""Makes a Typer command from a function that takes groups of options."""

import inspect
import signal
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Annotated, Any, NamedTuple, get_args, get_type_hints, is_typeddict

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from kmeans_anim.cli.option_groups import PANELS
from kmeans_anim.errors import Advice, InputError, NoWindowError
from kmeans_anim.export.terminal import complain, note, progress_bar
from kmeans_anim.progress import tracker
from kmeans_anim.text import typed

# These stay as the system gave them, or they would name other files.
_PATHS = ("file", "output", "result", "answers", "students", "write")


class Group(TyperGroup):
    def get_help_option(self, ctx: Any) -> Any:
        return _hidden(super().get_help_option(ctx))


class Command(TyperCommand):
    """Its help leads with what most people need, and shows no Python types."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        order = {panel: place for place, panel in enumerate(PANELS)}
        self.params.sort(key=lambda each: order.get(getattr(each, "rich_help_panel", ""), -1))
        for each in self.params:
            if isinstance(each, TyperArgument):
                self.help = f"{self.help}\n\n{each.metavar}: {_hidden(each).help}"

    def get_help_option(self, ctx: Any) -> Any:
        return _hidden(super().get_help_option(ctx))

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # Generated data has only one column of classes, so a bare --truth means that one.
        filled = [
            "--truth=class" if word == "--truth" and following.startswith("-") else word
            for word, following in zip(args, [*args[1:], "-"], strict=False)
        ]
        return super().parse_args(ctx, filled)


class Entry(NamedTuple):
    """A command: a function of option groups, what calls it and delivers, and examples."""

    function: Callable[..., Any]
    then: Callable[..., None]
    examples: tuple[str, ...]


def grouped(function: Callable[..., Any], values: dict[str, Any]) -> dict[str, Any]:
    """Gather parsed values into `function`'s arguments. A group holds only what was given."""
    given = {
        name: typed(value) if isinstance(value, str) and name not in _PATHS else value
        for name, value in values.items()
        if value is not None and value not in ([], ())
    }
    return {
        name: {key: given[key] for key in group.__annotations__ if key in given}
        for name, group in _groups(function).items()
    }


def with_groups(function: Callable[..., Any], then: Callable[..., None]) -> Callable[..., None]:
    """Spread `function`'s groups into options. The command calls `then(function, arguments)`."""

    def command(**values: Any) -> None:
        with _in_the_terminal():
            then(function, grouped(function, values))

    parameters = []
    for group in _groups(function).values():
        for name, hint in get_type_hints(group, include_extras=True).items():
            kind, option = get_args(hint)
            parameters.append(
                inspect.Parameter(
                    name,
                    inspect.Parameter.KEYWORD_ONLY,
                    default=None,
                    annotation=Annotated[kind | None, option],
                )
            )
    command.__dict__["__signature__"] = inspect.Signature(parameters)
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    command.__name__, command.__doc__ = function.__name__, function.__doc__
    return command


def _hidden(parameter: Any) -> Any:
    parameter.hidden = True
    return parameter


def _groups(function: Callable[..., Any]) -> dict[str, Any]:
    return {name: hint for name, hint in function.__annotations__.items() if is_typeddict(hint)}


@contextmanager
def _in_the_terminal() -> Iterator[None]:
    """Show progress as bars, advice as notes, and errors as one line."""
    note_once, usual = cache(note), warnings.showwarning

    def show_warning(message: Any, category: Any, *more: Any, **others: Any) -> None:
        if category is Advice:
            note_once(str(message))
        else:
            usual(message, category, *more, **others)

    # Being told to stop clears away half-written files, just as Ctrl-C does.
    stops = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    handled = [stop for stop in stops if signal.getsignal(stop) == signal.SIG_DFL]
    for stop in handled:
        signal.signal(stop, signal.default_int_handler)
    silent = tracker.set(progress_bar)
    try:
        with warnings.catch_warnings(action="always", category=Advice):
            warnings.showwarning = show_warning
            yield
    except (InputError, NoWindowError) as error:
        complain(str(error))
        raise typer.Exit(2) from None
    except MemoryError:
        complain("There is not enough memory; use fewer points or a smaller --size.")
        raise typer.Exit(1) from None
    finally:
        tracker.reset(silent)
        for stop in handled:
            signal.signal(stop, signal.SIG_DFL)
