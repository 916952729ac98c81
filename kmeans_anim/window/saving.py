"""Keeps a live moment: the points in a file, and the command that replays them."""

from pathlib import Path
from typing import Any
from weakref import WeakSet

import numpy as np

from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.export.files import drafts, new_file
from kmeans_anim.export.terminal import complain, say
from kmeans_anim.limits import MAX_EXPLAINED_POINTS
from kmeans_anim.options import Look
from kmeans_anim.results.command_line import Command, Options, picture_options
from kmeans_anim.story.projection import named_view
from kmeans_anim.table.csv_result import write_csv
from kmeans_anim.text import printable
from kmeans_anim.window.live_act import LiveAct

_saved: WeakSet[Dataset] = WeakSet()


def save(live: LiveAct, folder: Path = Path()) -> str:
    """Return a line for the screen. The command goes to the terminal."""
    version, result = live.version, live.version.result
    if result is None and not version.waiting:
        raise InputError(live.words("no-run"))
    data = version.data if result is None else result.points_to_save
    options = picture_options(live.look)
    if result is not None and data is None:
        _print("This replays what is shown", result.command().lines("", **options))
        return live.words("printed")
    if not data:
        raise InputError(live.words("no-points"))
    path, reading = _write(data, live.look, folder)
    options |= reading | {"explain": live.look.explain and len(data) <= MAX_EXPLAINED_POINTS}
    command, does = Command("run", {"k": version.settings.k}), "clusters them"
    if result is not None:
        command, does = result.command(), "replays the run"
    lines = command.lines(str(path), **options)
    _print(f"Saved the points to {printable(path)}. This {does}", lines)
    _saved.add(version.data)
    return live.words("saved", name=path.name)


def save_if_drawn(live: LiveAct) -> None:
    """Save points that exist nowhere else; in the home folder, if this one takes no files."""
    version = live.version
    if version.drawn and len(version.data) and version.data not in _saved:
        try:
            save(live)
        except InputError as error:
            complain(str(error))
            save(live, Path.home())


def _print(lead: str, lines: list[str]) -> None:
    say(f"{lead}; add -o demo.gif to export it:")
    for line in lines:
        say(line)


def _write(data: Dataset, look: Look, folder: Path) -> tuple[Path, Options]:
    """Return the file, and the options that read it back. No shell needs positions quoted."""
    classes, count = data.classes if look.truth else None, data.dimensions
    more: dict[str, Any] = {} if data.names is None else {"name": np.array(data.names, object)}
    more |= data.other_columns() if look.profile else {}
    with new_file(str(folder / "kmeans-points.csv")) as path, drafts() as made:
        write_csv(made.for_path(path), Dataset(data.points, data.columns, classes=classes), more)
    view = named_view(data, look)
    return path, {
        "columns": "1" if count == 1 else f"1-{count}" if count > 2 or more else None,
        "x": view and view[0] + 1,
        "y": view and view[1] + 1,
        "truth": classes and count + 1,
        "names": data.names is not None and count + 1 + bool(classes),
    }
