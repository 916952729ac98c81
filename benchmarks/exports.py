"""The default exports, against importing the libraries that they cannot do without.

Set KMEANS_ANIM_EARLIER to a checkout of another version to time its default GIF too.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import Process, medians, ours

# Bare matplotlib cannot draw; its Agg renderer is the least that can.
IMPORTS = ("matplotlib", "matplotlib.backends.backend_agg")
SUFFIXES = ("gif", "mp4", "pptx", "pdf", "html")


def rows():
    with TemporaryDirectory() as name:
        folder = Path(name)
        exports = [ours(folder, f"run -o a.{suffix}") for suffix in SUFFIXES]
        peers = [f"import {module}, typer, rich.console" for module in IMPORTS]
        times = medians(7, *exports, *(Process(folder, sys.executable, "-c", p) for p in peers))
        for suffix, export, time in zip(SUFFIXES, exports, times, strict=False):
            size = (folder / f"a.{suffix}").stat().st_size / 1e6
            work = f"Default {suffix.upper()} ({size:.2f} MB file, {export.megabytes:.0f} MB)"
            for peer, peer_time in zip(peers, times[len(exports) :], strict=True):
                yield work, f"`{peer}`", time, peer_time

        default = exports[0]
        if earlier := os.environ.get("KMEANS_ANIM_EARLIER"):
            python = ("env", f"PYTHONPATH={Path(earlier).resolve()}", sys.executable)
            theirs = Process(folder, *python, "-m", "kmeans_anim", "run", "-o", "earlier.gif")
            yield "Default GIF", "the earlier version", *medians(11, default, theirs)
        large = ours(folder, "run --points 1000000 --k 8 -o a.gif")
        times = medians(3, large, default)
        yield f"GIF, 1,000,000 points, k = 8 ({large.megabytes:.0f} MB)", "our default GIF", *times
        peer = "import typer, rich.console"
        imports = Process(folder, sys.executable, "-c", peer)
        for line in ("--help", "run --help"):
            yield f"`{line}`", f"`{peer}`", *medians(15, ours(folder, line), imports)
