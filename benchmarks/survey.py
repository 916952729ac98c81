"""Every command and format, at the usual size and ten times that, against the default GIF.

It is for finding the worst gap, so each is run only once.
"""

from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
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
            for line, call, work in newer_commands(times):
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
