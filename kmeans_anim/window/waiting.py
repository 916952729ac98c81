"""Versions that have no run yet, and the captions that say what they wait for."""

import numpy as np

from kmeans_anim.options import Settings
from kmeans_anim.results.canvas import Canvas
from kmeans_anim.story.timeline import Beat, Timeline
from kmeans_anim.story.words import Words
from kmeans_anim.window.history import Version, Waiting
from kmeans_anim.window.sketch import Sketch, sketch_timeline


def canvas_version(canvas: Canvas, timeline: Timeline, words: Words) -> Version:
    """A canvas as it opens."""
    centers = np.reshape(canvas.settings.centers or (), (-1, canvas.data.dimensions))
    sketch = Sketch(canvas.data, centers)
    waiting: Waiting = "place" if len(canvas.data) > 0 else "draw"
    return waiting_version(sketch, waiting, canvas.settings, timeline, timeline.beats[0], words)


def waiting_version(
    sketch: Sketch,
    waiting: Waiting,
    settings: Settings,
    timeline: Timeline,
    beat: Beat,
    words: Words,
) -> Version:
    """`sketch` in the place of that `beat` of `timeline`."""
    hint = waiting_hint(sketch, waiting, settings, words)
    sketched = sketch_timeline(sketch, hint, timeline, beat, [settings], words)
    return Version(sketched, sketch.data, [settings], waiting=waiting, drawn=sketch.drawn)


def waiting_hint(sketch: Sketch, waiting: Waiting, settings: Settings, words: Words) -> str:
    placed = len(sketch.centers)
    if waiting == "repair":
        return words("edit-too-few" if placed else "edit-no-centers")
    return words(f"edit-{waiting}", placed=placed, k=settings.k)
