"""Keeps a live moment: the points in a file, and the command that replays them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from weakref import WeakSet

from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.export.files import drafts, new_file
from kmeans_anim.export.terminal import complain, say
from kmeans_anim.limits import MAX_EXPLAINED_POINTS
from kmeans_anim.options import Look, Settings
from kmeans_anim.results.command_line import (
    CommandLine,
    Options,
    clustering_options,
    picture_options,
)
from kmeans_anim.results.comparison import combinations
from kmeans_anim.story.projection import named_view
from kmeans_anim.table.csv_result import write_csv
from kmeans_anim.text import printable
from kmeans_anim.window.live_act import LiveAct

_FILE_NAME = "kmeans-points.csv"

_saved: WeakSet[Dataset] = WeakSet()


def save(live: LiveAct, folder: Path = Path()) -> str:
    """Write the points, print the command in the terminal, and return a line for the screen."""
    data = live.data
    result = live.version.result
    options = picture_options(live.look)
    if result is not None and result.points_to_save is None:
        command = result.command()
        # Without a file, the input was either the command's own sample or an array in Python.
        where = "" if command.file else ", on the built-in sample unless you add your own file"
        _print(f"This replays the run{where}", command.lines("", **options))
        return live.words("printed")
    if len(data) == 0:
        raise InputError(live.words("no-points"))

    path = _write(data, live.look, folder)
    options |= _reading_options(data, live.look)
    options["explain"] = live.look.explain and len(data) <= MAX_EXPLAINED_POINTS
    claim, commands = _commands(live)
    lines = [line for command in commands for line in command.lines(str(path), **options)]
    _print(f"Saved the points to {printable(path)}. {claim}", lines)
    _saved.add(data)
    return live.words("saved", name=path.name)


def save_if_drawn(live: LiveAct) -> None:
    """Save points that exist nowhere else; in the home folder, if this one takes no files."""
    if not live.version.drawn or len(live.data) == 0 or live.data in _saved:
        return
    try:
        save(live)
    except InputError as error:
        complain(str(error))
        save(live, Path.home())


def _commands(live: LiveAct) -> tuple[str, list[CommandLine]]:
    """The commands that come nearest to what is on screen, and what may truly be said of them."""
    result = live.version.result
    panels = live.panel_settings
    if result is None:
        return "This clusters them", [CommandLine("run", {"k": panels[0].k})]
    claim = "This replays the run"
    commands = [result.command()]
    if live.is_comparison and not _one_command_gives(panels):
        claim = "These replay the panels one by one"
        commands = [CommandLine("run", clustering_options([settings])) for settings in panels]
    if live.data.weights is not None:
        claim = "No command takes their weights, so what follows gives another, unweighted result"
    elif not result.repeatable:
        claim = "No command repeats your own steps. This runs k-means from the same start"
    return claim, commands


def _one_command_gives(panels: Sequence[Settings]) -> bool:
    """`compare` shows every combination of its options, which edited panels may no longer be."""
    options = clustering_options(panels)
    try:
        combined = combinations(
            options["k"],
            init=options["init"],
            centers=options["centers"] or None,
            seed=options["seed"],
            standardize=sorted({settings.standardize for settings in panels}),
            steps=panels[0].max_iter,
            restarts=panels[0].restarts,
            tol=panels[0].tol,
            target_sse=panels[0].target_sse,
        )
    except InputError:
        return False
    return [_in_force(each) for each in combined] == [_in_force(each) for each in panels]


def _in_force(settings: Settings) -> Settings:
    """Given centers leave the start method and the seed unused."""
    if settings.centers:
        return replace(settings, init=Settings.init, seed=Settings.seed)
    return settings


def _print(claim: str, lines: list[str]) -> None:
    say(f"{claim}; add -o demo.gif to export it:")
    for line in lines:
        say(line)


def _write(data: Dataset, look: Look, folder: Path) -> Path:
    """Write the clustered columns, then any names, known classes, weights and other columns."""
    classes = data.classes if look.truth else None
    with new_file(str(folder / _FILE_NAME)) as path, drafts() as made:
        bare = Dataset(data.points, data.columns, classes=classes, names=data.names)
        write_csv(made.for_path(path), bare, _last_columns(data, look))
    return path


def _last_columns(data: Dataset, look: Look) -> dict[str, Any]:
    columns: dict[str, Any] = {}
    if data.weights is not None:
        columns["weight"] = data.weights
    if look.profile:
        columns |= data.other_columns()
    return columns


def _reading_options(data: Dataset, look: Look) -> Options:
    """The options that read `_write`'s file back. They give positions, which need no quotes."""
    options: Options = {"columns": None, "x": None, "y": None, "truth": None}
    if data.dimensions == 1:
        options["columns"] = "1"
    elif data.dimensions > 2 or data.names is not None or _last_columns(data, look):
        options["columns"] = f"1-{data.dimensions}"
    view = named_view(data, look)
    if view:
        options["x"] = view[0] + 1
        options["y"] = view[1] + 1
    position = data.dimensions + 1
    if data.names is not None:
        options["names"] = position
        position += 1
    if look.truth and data.classes:
        options["truth"] = position
    return options
