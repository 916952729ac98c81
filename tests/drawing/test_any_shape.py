"""Points of any width, count and magnitude can be drawn, with every point inside its plot."""

import numpy as np
import pytest
from support import pixels_at, scene_of

import kmeans_anim as ka


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(40))
def test_any_points_are_drawn_in_view(seed):
    rng = np.random.default_rng(seed)
    count, width = rng.choice([1, 2, 9, 300]), rng.choice([1, 2, 3, 40])
    points = rng.integers(rng.choice([1, 3, 1000]), size=(count, width)) + rng.choice([0, 1e9])
    points = points * 10.0 ** rng.choice([-100, -3, 0, 0, 100], rng.choice([1, width]))
    k = min(int(rng.integers(1, 5)), len(np.unique(points, axis=0)))
    init = rng.choice(["k-means++", "box", "partition"])
    results = [ka.fit(points, k, init=init), ka.compare(points, k, standardize=[False, True])]
    look = {"size": rng.choice(["240x240", "640x360", "300x900"]), "show": "all"}
    look |= {"theme": rng.choice(["dark", "print"]), "explain": count < 40}
    for result in results:
        scene = scene_of(result, **look)
        for beat in (0, 1, -2, -1):
            assert np.ptp(pixels_at(scene, beat, 0.5))
        for plot in scene.plots:
            assert all(plot.view.box.contains(*pixel) for pixel in plot.points.pixels)
