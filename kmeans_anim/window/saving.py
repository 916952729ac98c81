"""Keeps a live moment: the points in a file, and the command that replays them."""

from pathlib import Path

from kmeans_anim.data.dataset import Dataset
from kmeans_anim.errors import InputError
from kmeans_anim.export.files import drafts, free_path
from kmeans_anim.export.terminal import say
from kmeans_anim.limits import MAX_EXPLAINED_POINTS
from kmeans_anim.results.command_line import Command, picture_options
from kmeans_anim.table.csv_result import write_csv
from kmeans_anim.window.classroom import Classroom


def keep(room: Classroom) -> Path:
    take, look = room.take, room.look
    if not len(take.data):
        raise InputError("There are no points to save yet.")
    classes = take.data.classes if look.truth else None
    path = free_path("kmeans-points.csv")
    with drafts() as made:
        write_csv(
            made.for_path(path), Dataset(take.data.points, take.data.columns, classes=classes), {}
        )
    if take.result is None:
        command = Command("run", {"k": take.settings.k, "init": "click"}).line(path.name)
    else:
        more = picture_options(look) | {
            "truth": classes and classes.column,
            "explain": look.explain and len(take.data) <= MAX_EXPLAINED_POINTS,
        }
        command = take.result.command().line(path.name, **more)
    say(f"Saved the points to {path}. This replays the run; add -o demo.gif to export it:")
    say(command)
    return path
