"""Writes a movie's files. Each format's libraries load only if it is asked for."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from kmeans_anim.errors import InputError
from kmeans_anim.export.files import drafts
from kmeans_anim.results.result import Act

if TYPE_CHECKING:
    from kmeans_anim.drawing.scene import Scene


def export(
    paths: list[Path], acts: Sequence[Act], scenes: Callable[[], "Sequence[Scene]"]
) -> list[Path]:
    """Write every file or none, and return their paths."""
    pictures = [path for path in paths if path.suffix.lower() not in (".csv", ".json")]
    result, look = acts[0].result, acts[0].look
    if len(acts) > 1 and pictures != paths:
        raise InputError(
            f"A .csv or .json file holds one result, and this has {len(acts)} scenes; "
            "write it from that scene's own command."
        )
    with drafts([act.result.dataset.source for act in acts]) as made:
        if pictures:
            from kmeans_anim.export.pictures import write_pictures

            write_pictures(pictures, scenes(), made)
        for path in paths:
            if path.suffix.lower() == ".csv":
                from kmeans_anim.table.csv_result import write_csv

                write_csv(made.for_path(path), result.dataset, dict(result.csv_columns(look)))
            elif path.suffix.lower() == ".json":
                text = json.dumps(result.json(look))
                made.for_path(path).write_text(text + "\n", encoding="utf-8")
    return list(made.by_path)
