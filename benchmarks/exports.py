"""The default exports, against importing the libraries that they cannot do without.

Set KMEANS_ANIM_EARLIER to a checkout of another version to time its default GIF too.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import Process, medians, ours

# Bare matplotlib cannot draw; its Agg renderer is the least that can.
DRAWING_IMPORTS = "import matplotlib.backends.backend_agg, typer, rich.console"
HELP_IMPORTS = "import typer, rich.console"
SUFFIXES = ("gif", "mp4", "pptx", "pdf", "html")
LARGER_WORK = {
    "GIF, 1,000,000 points, k = 8": "run --points 1000000 --k 8 -o large.gif",
    "GIF, 5,000 points with lines, k = 8": "run --points 5000 --k 8 --show lines -o lines.gif",
    "The built-in lecture as HTML": "lecture -o lecture.html",
}


def rows():
    with TemporaryDirectory() as name:
        folder = Path(name)
        yield from default_exports(folder)
        yield from against_earlier_version(folder)
        yield from larger_work(folder)
        yield from help_pages(folder)


def default_exports(folder):
    exports = [ours(folder, f"run -o a.{suffix}") for suffix in SUFFIXES]
    imports = Process(folder, sys.executable, "-c", DRAWING_IMPORTS)
    *times, import_time = medians(7, *exports, imports)
    for suffix, export, time in zip(SUFFIXES, exports, times, strict=True):
        work = f"Default {suffix.upper()} ({sizes(export)})"
        yield work, f"`{DRAWING_IMPORTS}`", time, import_time


def against_earlier_version(folder):
    earlier = os.environ.get("KMEANS_ANIM_EARLIER")
    if not earlier:
        return
    # Both start in the same way.
    command = (sys.executable, "-m", "kmeans_anim", "run", "-o", "a.gif")
    now = Process(folder, *command)
    before = Process(folder, "env", f"PYTHONPATH={Path(earlier).resolve()}", *command)
    yield "Default GIF", "the earlier version", *medians(11, now, before)


def larger_work(folder):
    for work, line in LARGER_WORK.items():
        export = ours(folder, line)
        times = medians(3, export, ours(folder, "run -o a.gif"))
        yield f"{work} ({sizes(export)})", "our default GIF", *times


def help_pages(folder):
    imports = Process(folder, sys.executable, "-c", HELP_IMPORTS)
    for line in ("--help", "run --help"):
        yield f"`{line}`", f"`{HELP_IMPORTS}`", *medians(15, ours(folder, line), imports)


def sizes(export):
    """Of the file that a command has written, which it names last, and of its peak memory."""
    file = export.folder / export.command[-1]
    return f"{file.stat().st_size / 1e6:.2f} MB file, {export.megabytes:.0f} MB"
