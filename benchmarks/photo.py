"""Whole `photo` commands, against the Pillow and scikit-learn recipe and our default GIF.

Set KMEANS_ANIM_PHOTO to a photograph of your own, of 12 megapixels or more. Without one,
scikit-learn's china.jpg is enlarged and given a camera's noise.
"""

import os
import sys
from multiprocessing import Pool
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageOps
from sklearn.datasets import load_sample_image
from timing import Process, medians, ours

RECIPE = Path(__file__).with_name("photo_recipe.py")
NOISE = 10


def rows():
    # A command's peak memory starts from this process's, so the pictures are handled in another.
    with TemporaryDirectory() as name, Pool(1) as pool:
        folder = Path(name)
        colours = pool.apply(write_photo, (folder / "small.jpg", (2400, 1680)))
        command = ours(folder, "photo small.jpg --k 16 --result ours.png")
        times = medians(
            3, command, Process(folder, sys.executable, RECIPE, "small.jpg", 16, "p.png")
        )
        our_error, peer_error = pool.starmap(error, [(folder, "ours.png"), (folder, "p.png")])
        share = our_error / peer_error
        work = f"4 megapixels ({colours:,} colours) to 16 colours, {share:.3f} of the peer's error"
        yield work, "Pillow and scikit-learn", *times

        colours = pool.apply(write_photo, (folder / "large.jpg", (4000, 3000)))
        works = {
            f"12 megapixels ({colours:,} colours)": ours(folder, "photo large.jpg -o 0.gif"),
            "the built-in photograph": ours(folder, "photo -o 1.gif"),
        }
        *times, default = medians(3, *works.values(), ours(folder, "run -o default.gif"))
        for number, (work, command) in enumerate(works.items()):
            size = (folder / f"{number}.gif").stat().st_size / 1e6
            facts = f"{size:.2f} MB file, {command.megabytes:.0f} MB"
            yield f"GIF of {work} ({facts})", "our default GIF", times[number], default

        (seconds,) = medians(3, ours(folder, "photo -o deck.pptx"))
        size = (folder / "deck.pptx").stat().st_size / 1e6
        work = f"PowerPoint of the built-in photograph ({size:.1f} MB file)"
        yield work, "our default GIF", seconds, default


def write_photo(path, size):
    """Return how many distinct colours it has."""
    if own := os.environ.get("KMEANS_ANIM_PHOTO"):
        image = ImageOps.fit(Image.open(own).convert("RGB"), size)
    else:
        smooth = ImageOps.fit(Image.fromarray(load_sample_image("china.jpg")), size)
        noise = np.random.default_rng(0).integers(-NOISE, NOISE + 1, (*size[::-1], 3), np.int16)
        image = Image.fromarray((smooth + noise).clip(0, 255).astype(np.uint8))
    image.save(path, quality=95)
    return len(np.unique(np.asarray(Image.open(path).convert("RGBA")).view(np.uint32)))


def error(folder, name):
    """The mean squared error of a result."""
    before, after = (Image.open(folder / each).convert("RGB") for each in ("small.jpg", name))
    return np.square(np.subtract(before, after, dtype=np.float32)).mean()
