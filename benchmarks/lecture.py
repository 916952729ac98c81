"""The built-in lecture as one file, and a lecturer's own PDF in the window.

The PDF's rows need pdflatex and a display. window.py times the built-in lecture's first slide.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image
from timing import Process, medians, ours

PAGES = 200
# All are early, so that later growth in memory could only be the pages'.
SCENES = {10: "run --k 3", 20: "lesson rings", 30: "elbow --dataset blobs", 40: "photo --k 8"}
FRAME = r"""\begin{frame}{Slide NUMBER}\begin{itemize}
\item Each point goes to its nearest center, and each center moves to the mean of its points.
\item The sum $J = \sum_i \|x_i - \mu_{c_i}\|^2$ never rises, so the loop must end.
\end{itemize} EXTRA \end{frame}"""
# The real command, which leaves as soon as its first picture is on the screen.
FIRST_PICTURE = """
import os
import kmeans_anim.window.opening as opening
from kmeans_anim.cli.app import main

def open_and_leave(presentation, open_window=opening.open_window):
    canvas = open_window(presentation).figure.canvas
    canvas.flush_events()
    canvas.draw()
    os._exit(0)

opening.open_window = open_and_leave
main()
"""
# The real command, which turns so many pages and then leaves.
TURNING = """
import kmeans_anim.window.opening as opening
from kmeans_anim.cli.app import main

def turn(window):
    for _ in range({}):
        window.presentation.next_act()
        window.repainter.refresh()
    window.close()

opening.wait_for = turn
main()
"""


def rows():
    with TemporaryDirectory() as name:
        yield from built_in_rows(Path(name))
        yield from own_pdf_rows(Path(name))


def built_in_rows(folder):
    outputs = ("a.pptx", "a.pdf")
    works = [ours(folder, f"lecture -o {output}") for output in outputs]
    *times, default = medians(3, *works, ours(folder, "run -o a.gif"))
    for output, work, time in zip(outputs, works, times, strict=True):
        path = folder / output
        facts = f"{path.stat().st_size / 1e6:.1f} MB file, {work.megabytes:.0f} MB"
        yield f"Lecture as {path.suffix[1:].upper()} ({facts})", "our default GIF", time, default


def own_pdf_rows(folder):
    write_slides(folder)
    memory = []
    for pages in (PAGES // 4, PAGES - 1):
        turning = window(folder, TURNING.format(pages), "lecture", "slides.pdf")
        turning()
        memory.append(f"{turning.megabytes:.0f} MB after {pages} turns")
    lecture, run = medians(
        5,
        window(folder, FIRST_PICTURE, "lecture", "slides.pdf"),
        window(folder, FIRST_PICTURE, "run"),
    )
    name = f"Window, first page of a {PAGES}-page PDF ({', '.join(memory)})"
    yield name, "the first picture of run", lecture, run


def window(folder, code, *arguments):
    return Process(folder, sys.executable, "-c", code, *arguments)


def write_slides(folder, pages=PAGES, scenes=SCENES):
    """Beamer's slides, each with a photograph of its own, and now and then a scene."""
    rng = np.random.default_rng(0)
    frames = []
    for number in range(1, pages + 1):
        noise = Image.fromarray(rng.integers(0, 256, (60, 80, 3), np.uint8))
        noise.resize((800, 600)).save(folder / f"{number}.jpg")
        extra = rf"\includegraphics[height=3cm]{{{number}.jpg}}"
        if number in scenes:
            extra = f"[[kmeans-anim {scenes[number]}]]"
        frames.append(FRAME.replace("NUMBER", str(number)).replace("EXTRA", extra))
    start = r"\documentclass[aspectratio=169]{beamer}\usetheme{Madrid}\begin{document}"
    (folder / "slides.tex").write_text("\n".join([start, *frames, r"\end{document}"]))
    command = ["pdflatex", "-interaction=batchmode", "slides.tex"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
