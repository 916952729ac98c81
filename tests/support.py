"""What several test modules need."""

import shutil
import time
from pathlib import Path

import numpy as np
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from PIL import Image, ImageSequence

import kmeans_anim as ka
from kmeans_anim.drawing.fonts import coverage
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.options import Look
from kmeans_anim.story.timeline import Moment

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "sample_data"
# Keeps an export quick.
SMALL = "--size 480x270 --points 60 --k 3"


def needs(*programs):
    missing = [name for name in programs if not shutil.which(name)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {', '.join(missing)}")


needs_cjk_font = pytest.mark.skipif(bool(coverage("密度").missing), reason="needs a CJK font")


def small_run(k=3, **options):
    return ka.fit(ka.generate(points=60), k, **options)


def scene_of(result, **options):
    look = Look(**options)
    return Scene(result.timeline(look), look)


def painted(picture):
    """RGB pixels, painted afresh."""
    renderer = RendererAgg(picture.box.width, picture.box.height, 72)
    picture.paint(Pen(renderer, picture.box.height))
    return np.array(renderer.buffer_rgba())[..., :3].astype(int)


def pixels_at(scene, beat=-1, progress=1.0):
    return painted(scene.picture(Moment(beat % len(scene.timeline.beats), progress)))


def count_of(pixels, colour):
    return int((pixels == colour).all(axis=-1).sum())


def gif_frames(path):
    """Each frame's RGB pixels and its delay in milliseconds."""
    with Image.open(path) as image:
        return [
            (np.array(frame.convert("RGB")).astype(int), frame.info["duration"])
            for frame in ImageSequence.Iterator(image)
        ]


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return outcome
