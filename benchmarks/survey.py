"""Every command and format, at the usual size and ten times that, against the default GIF.

It is for finding the worst gap, so each is run only once. It needs pdflatex.
"""

from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pptx
from homework import write_class_list
from lecture import write_slides
from PIL import Image, ImageOps
from sklearn.datasets import load_sample_image, make_blobs
from timing import medians, ours

import kmeans_anim as ka

OF_POINTS = [
    *(f"run -o a.{suffix}" for suffix in ("gif", "mp4", "html", "pptx", "pdf", "png", "csv")),
    "run -o {step}.svg",
    "run --pages key -o a.pptx",
    "run --storyboard -o a.png",
    "run --profile -o a.gif",
    "run --show code --colors gold,tomato,skyblue --background navy -o a.gif",
    "run --hide all --background none -o a.png",
    "run --k 50 -o a.gif",
    "run --size 3840x2160 -o a.gif",
    "compare -o a.gif",
    "elbow -o a.gif",
]
LARGER = " --dataset moons --points 5000 --seed 7"
SCENE = "## Seed {0}\n\n- A line of text.\n\n```kmeans-anim\nrun --dataset blobs --seed {0}\n```\n"


def rows():
    with TemporaryDirectory() as name, chdir(name):
        lines = [line + more for line in OF_POINTS for more in ("", LARGER)][1:]
        lines += ["lesson local-minimum -o a.gif", "lecture -o a.pptx"]
        calls = {}
        for times in (1, 10):
            for line, call, work in (*newer_commands(times), *teachers_files(times)):
                lines += filter(None, [line])
                calls[call] = work
        (default,) = medians(5, ours(Path(name), "run -o a.gif"))
        for line in lines:
            yield f"`{line}`", "our default GIF", *medians(1, ours(Path(name), line)), default
        (default,) = medians(5, lambda: gif(ka.fit(ka.generate())))
        for call, work in calls.items():
            yield call, "our default GIF, from Python", *medians(1, work), default


def gif(result, **options):
    ka.animate(result, **options).save("a.gif")


def newer_commands(times):
    """Write inputs of `times` the usual size. Yield a command, its call's name and that call."""
    count, sheets, scenes = 500 * times, 30 * times, 3 * times
    table, picture, script = f"{count}x8.csv", f"{times}x.jpg", f"{scenes}-scenes.md"
    wide, _ = make_blobs(count, 8, centers=5, cluster_std=4, random_state=7)
    np.savetxt(table, wide, "%.4f", ",", header=",".join("abcdefgh"), comments="")
    size = tuple(round(side * times**0.5) for side in (640, 427))
    ImageOps.fit(Image.fromarray(load_sample_image("flower.jpg")), size).save(picture, quality=95)
    Path(script).write_text("\n".join(map(SCENE.format, range(scenes))))
    flat = ka.generate("moons", count, seed=7)
    history = [step.centers for step in ka.fit(flat, 5).steps if step.phase == "assign"]

    yield (
        f"run {table} --columns all -o a.gif",
        f"`ka.fit`, {count:,} points in 8 columns, as GIF",
        lambda: gif(ka.fit(wide, 5)),
    )
    yield (
        f"run {table} --columns all --profile -o a.gif",
        f"The same {count:,} with `profile=True`",
        lambda: gif(ka.fit(wide, 5), profile=True),
    )
    yield (
        f"photo {picture} -o a.gif",
        f"`ka.photo`, {size[0]} × {size[1]}, as GIF",
        lambda: gif(ka.photo(picture)),
    )
    yield (
        f"lecture {script} -o a.pptx",
        f"`ka.lecture`, {scenes} scenes, as PPTX",
        lambda: ka.lecture(script).save("a.pptx"),
    )
    yield (
        f"worksheet --count {sheets} -o a.pdf --answers b.pdf",
        f"`ka.worksheet`, {sheets} sheets with answers",
        lambda: ka.worksheet(count=sheets).save("a.pdf", answers="b.pdf"),
    )
    yield None, f"`ka.replay`, {count:,} points, as GIF", lambda: gif(ka.replay(flat, history))
    labels = [step.labels for step in ka.fit(flat, 5).steps if step.phase == "assign"]
    pairs = list(zip(history, labels, strict=True))
    yield None, f"The same {count:,} as pairs", lambda: gif(ka.replay(flat, pairs))


def teachers_files(times):
    """The same for a lecturer's slides, of which every tenth is a scene, and a class list."""
    pages = 20 * times
    students = 30 * times
    folder = Path(f"{pages}-slides")
    folder.mkdir()
    scenes = {page: f"run --dataset blobs --seed {page}" for page in range(5, pages, 10)}
    write_slides(folder, pages, scenes)
    write_deck(folder, pages, scenes)
    for slides, output in (("pdf", "pdf"), ("pdf", "html"), ("pdf", "pptx"), ("pptx", "pptx")):
        path = folder / f"slides.{slides}"
        yield (
            f"lecture {path} -o a.{output}",
            f"`ka.lecture`, a {slides.upper()} of {pages} slides, as {output.upper()}",
            lambda path=path, output=output: ka.lecture(path).save(f"a.{output}"),
        )
    roster = Path(f"{students}-students.csv")
    write_class_list(roster, students)
    yield (
        f"worksheet --students {roster} -o out/{{name}}.pdf --answers key.csv",
        f"`ka.worksheet`, a file for each of {students} students, and a CSV key",
        lambda: ka.worksheet(students=roster).save("out/{name}.pdf", answers="key.csv"),
    )


def write_deck(folder, pages, scenes):
    """The slides of `write_slides`, for PowerPoint."""
    deck = pptx.Presentation()
    for page in range(1, pages + 1):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text = f"Slide {page}"
        if page in scenes:
            slide.placeholders[1].text = f"[[kmeans-anim {scenes[page]}]]"
        else:
            slide.shapes.add_picture(str(folder / f"{page}.jpg"), 0, deck.slide_height // 4)
    deck.save(folder / "slides.pptx")
