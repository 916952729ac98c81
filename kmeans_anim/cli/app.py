"""The list of commands. The work is imported late, so that --help is quick."""

import gc
import sys
from typing import Annotated

import typer

import kmeans_anim as ka
from kmeans_anim.cli import lecture_command, photo_command, scene_commands, worksheet_command
from kmeans_anim.cli.command import CommandEntry, Program, Subcommand, with_groups
from kmeans_anim.export.terminal import say, use_utf8


def _examples(*lines: str) -> str:
    return "\n\n".join(["[bold]Examples[/bold]", *(f"kmeans-anim {line}" for line in lines)])


app = typer.Typer(
    cls=Program,
    help="Show k-means at work: in a window, as a GIF or video, or as slides.\n\n"
    "Add --help to a command for its options.",
    epilog=_examples(
        "run --k 5 --steps 50", "run data.csv --k 3 -o demo.gif", "lesson local-minimum"
    ),
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode="rich",
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        say(f"kmeans-anim {ka.__version__}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool,
        typer.Option("--version", metavar=" ", help="Show the version.", callback=_print_version),
    ] = False,
) -> None:
    pass


def _register(entry: CommandEntry) -> None:
    register = app.command(
        entry.function.__name__, cls=Subcommand, epilog=_examples(*entry.examples)
    )
    register(with_groups(entry.function, entry.then))


for _module in (scene_commands, photo_command, lecture_command, worksheet_command):
    for _entry in _module.ENTRIES:
        _register(_entry)


def main() -> None:
    use_utf8()
    # Start-up makes many objects and little garbage: searching them, now and again at exit,
    # would take a tenth of a short command's time.
    gc.set_threshold(400_000)
    # Typer builds every command's options at each start, so it is given just the one named.
    named = [each for each in app.registered_commands if each.name in sys.argv[1:2]]
    app.registered_commands = named or app.registered_commands
    try:
        # Typer would otherwise expand *, [1] and $ in titles and column names on Windows.
        app(prog_name="kmeans-anim", windows_expand_args=False)
    finally:
        gc.freeze()
