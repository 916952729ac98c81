"""Odd data and options, in any combination, give files and no warning."""

import re

import numpy as np
import pytest
from PIL import Image

import kmeans_anim as ka
from kmeans_anim.data.dataset import Classes, Dataset
from kmeans_anim.options import INITS, LAYERS


def random_data(rng):
    count = rng.choice([1, 2, 3, 9, 200, 21_000])
    points = rng.normal(size=(count, 2))
    points = points.round() if rng.random() < 0.3 else points
    points *= rng.choice([0, 1e-130, 1e-12, 1, 1, 1, 1e6, 1e130], rng.integers(1, 3))
    points[0] *= rng.choice([1, 1, 1e9])
    points += rng.choice([0, 0, 1.7e9, -3e15], 2)
    names = tuple(f"class {n}" for n in range(rng.choice([1, 3, 40])))
    return Dataset(points, classes=Classes("c", names, rng.integers(len(names), size=count)))


@pytest.mark.filterwarnings("error::RuntimeWarning", "ignore:The storyboard")
@pytest.mark.parametrize("seed", range(40))
def test_any_combination_is_drawn(folder, seed):
    rng = np.random.default_rng(seed)
    data = random_data(rng)
    k = min(int(rng.choice([1, 2, 5, 20])), len(np.unique(data.points, axis=0)))
    options = {"steps": 2, "standardize": rng.random() < 0.3}
    result = rng.choice(
        [
            lambda: ka.fit(data, k, init=rng.choice(INITS), **options),
            lambda: ka.compare(data, k, init=INITS[: rng.integers(2, 6)], **options),
            lambda: ka.elbow(data[:300] if len(data) > 300 else data, 3, restarts=1, **options),
        ]
    )()
    size = tuple(rng.choice([240, 333, 1000], 2).tolist())
    shown = [layer for layer in LAYERS if rng.random() < 0.7]
    truth = rng.random() < 0.4 and not isinstance(result, ka.Elbow)
    movie = ka.animate(result, truth=truth, size=size, pause=0.2, hide="all", show=shown)
    movie.save("a.gif", "a.svg", "a.json", "a.html")
    with Image.open("a.gif") as image:
        assert image.size == size
    assert "NaN" not in (folder / "a.json").read_text()
    recording = re.findall("<script>receive.*", (folder / "a.html").read_text(encoding="utf-8"))
    assert recording
    assert not any(re.search(r"[\[,-](NaN|Infinity)", step) for step in recording)
    if seed % 4 == 0:
        ka.animate(result, truth=truth, size=size, storyboard=True).save("board.png")
        with Image.open("board.png") as image:
            assert image.size == size
