"""Runs kmeans-anim and its peers side by side, and prints the medians as Markdown tables.

Usage: python benchmarks/run.py [SUITE ...]
Suites: exports recipe clustering loading window widget photo lecture homework survey
"""

import subprocess
import sys
from importlib import import_module

SUITES = (
    "exports",
    "recipe",
    "clustering",
    "loading",
    "window",
    "widget",
    "photo",
    "lecture",
    "homework",
    "survey",
)


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def ratio(ours, peer):
    return f"{peer / ours:.1f}× faster" if ours <= peer else f"{ours / peer:.1f}× as long"


def print_suite(name):
    print(f"\n### {name}\n\n| Work | Peer | Ours | Peer's | Ratio |\n|---|---|---|---|---|")
    for work, peer, ours, theirs in import_module(name).rows():
        cells = (work, peer, duration(ours), duration(theirs), ratio(ours, theirs))
        print(f"| {' | '.join(cells)} |", flush=True)


def main(names):
    if not set(names) <= set(SUITES):
        sys.exit(__doc__)
    if len(names) == 1:
        print_suite(names[0])
        return
    # A command's peak memory starts at its parent's, so each suite gets a process of its own.
    for name in names or SUITES:
        subprocess.run([sys.executable, __file__, name], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
