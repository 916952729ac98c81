"""The built-in lecture as one file, against our default GIF. window.py times its first slide."""

from pathlib import Path
from tempfile import TemporaryDirectory

from timing import medians, ours


def rows():
    with TemporaryDirectory() as name:
        folder = Path(name)
        outputs = ("a.pptx", "a.pdf")
        works = [ours(folder, f"lecture -o {output}") for output in outputs]
        *times, default = medians(3, *works, ours(folder, "run -o a.gif"))
        for output, work, time in zip(outputs, works, times, strict=True):
            path = folder / output
            facts = f"{path.stat().st_size / 1e6:.1f} MB file, {work.megabytes:.0f} MB"
            yield (
                f"Lecture as {path.suffix[1:].upper()} ({facts})",
                "our default GIF",
                time,
                default,
            )
