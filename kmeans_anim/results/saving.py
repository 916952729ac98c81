"""Writes a movie's files. Each format's libraries load only if it is asked for."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from kmeans_anim.errors import InputError
from kmeans_anim.export.files import drafts
from kmeans_anim.export.page_options import PageOptions
from kmeans_anim.options import Look
from kmeans_anim.results.act import Act
from kmeans_anim.results.result import Result

if TYPE_CHECKING:
    from kmeans_anim.drawing.scene import Scene


def save_acts(
    paths: list[Path],
    acts: Sequence[Act],
    scenes: Callable[[], "Sequence[Scene]"],
    page_options: PageOptions,
) -> list[Path]:
    """Write every file or none, and return their paths."""
    data_files = [path for path in paths if path.suffix.lower() in (".csv", ".json")]
    pictures = [path for path in paths if path not in data_files]
    result = _only_result(acts) if data_files else None
    look = acts[0].look
    with drafts([act.source for act in acts]) as made:
        if pictures:
            from kmeans_anim.export.pictures import write_pictures

            write_pictures(pictures, scenes(), made, page_options)
        if result is not None:
            for path in data_files:
                write = _write_csv if path.suffix.lower() == ".csv" else _write_json
                write(made.for_path(path), result, look)
    return list(made.by_path)


def _only_result(acts: Sequence[Act]) -> Result:
    if len(acts) > 1:
        raise InputError(
            f"A .csv or .json file holds one result, and this has {len(acts)} scenes; "
            "write it from that scene's own command."
        )
    if acts[0].result is None:
        raise InputError("Nothing is clustered here, so there is no .csv or .json to write.")
    return acts[0].result


def _write_csv(path: Path, result: Result, look: Look) -> None:
    from kmeans_anim.table.csv_result import write_csv

    write_csv(path, result.dataset, dict(result.csv_columns(look)))


def _write_json(path: Path, result: Result, look: Look) -> None:
    path.write_text(json.dumps(result.json(look)) + "\n", encoding="utf-8")
