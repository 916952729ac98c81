"""Whole commands, against the plain matplotlib recipe with as many frames. It takes minutes."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import av
from timing import Process, medians, ours

RECIPE = Path(__file__).with_name("plain_recipe.py")
DEFAULT_K = 5


def rows():
    # Without it matplotlib quietly uses the slower Pillow, which would flatter us.
    if not shutil.which("ffmpeg"):
        sys.exit("The recipe suite needs the ffmpeg program.")
    with TemporaryDirectory() as name:
        folder = Path(name)
        yield against_recipe(folder, "Default GIF", "gif", 500, ("pillow", "ffmpeg"), 5)
        yield against_recipe(folder, "Default MP4", "mp4", 500, ("ffmpeg",), 3)
        yield against_recipe(folder, "GIF, 100,000 points", "gif", 100_000, ("ffmpeg",), 1)


def against_recipe(folder, work, suffix, points, writers, repeats):
    """One row: our command against the recipe, with whichever of `writers` is quickest."""
    output = folder / f"a.{suffix}"
    command = ours(folder, f"run --points {points} -o {output.name}")
    command()
    with av.open(output) as video:
        frames = sum(1 for _ in video.decode(video=0))
    recipes = [
        Process(
            folder, sys.executable, RECIPE, f"plain.{suffix}", writer, frames, points, DEFAULT_K
        )
        for writer in writers
    ]
    our_time, *peer_times = medians(repeats, command, *recipes)
    peer_time, writer = min(zip(peer_times, writers, strict=True))
    file_size = output.stat().st_size / 1e6
    facts = f"{frames} frames, {file_size:.2f} MB file, {command.megabytes:.0f} MB"
    return f"{work} ({facts})", f"plain recipe, {writer} writer", our_time, peer_time
