"""What release 0.1.0 printed, offered and stored. Never regenerate these files."""

import json
import zlib
from pathlib import Path

import numpy as np
import pytest
from matplotlib.animation import FuncAnimation

import kmeans_anim as ka

HERE = Path(__file__).parent
RESULTS = json.loads((HERE / "results-0.1.0.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("line", RESULTS)
def test_a_seeded_command_gives_its_released_result(cli, line):
    printed = json.loads(cli(f"{line} --json").stdout)
    results = printed if isinstance(printed, list) else [printed]
    for now, released in zip(results, RESULTS[line], strict=True):
        if "labels" in now:
            now["labels"] = zlib.crc32(bytes(now["labels"]))
        for key, value in released.items():
            if key in ("centers", "sse", "restart_sse", "silhouette"):
                np.testing.assert_allclose(np.array(now[key], float), np.array(value, float), 1e-9)
            else:
                assert now[key] == value, key


def has(thing, names):
    return all(hasattr(thing, name) for name in names.split())


def test_the_documented_clustering_names():
    data = ka.generate(dataset="blobs", points=60, seed=1)
    assert isinstance(data, ka.Dataset) and has(data, "points columns skipped notes")
    assert np.array_equal(data[:2], data.points[:2])
    options = {"steps": 9, "seed": 1, "tol": 0.0, "target_sse": 0.0, "standardize": True}
    step = next(ka.steps(points=data, k=2, init="box", restarts=2, **options))
    assert isinstance(step, ka.Step)
    assert has(step, "phase iteration centers labels sse switched relocated stop")
    run = ka.fit(points=data, k=2, init="box", centers=[(1, 5), (2.5, 1)], **options)
    assert isinstance(run, ka.Run) and run.steps[0].centers.tolist() == [[1, 5], [2.5, 1]]
    assert has(run, "labels centers sse iterations stop sizes k seed steps")
    assert run.predict(new_points=data.points).tolist() == run.labels.tolist()
    runs = ka.compare(points=data, k=[2], init=["box"], seed=[1, 2], standardize=[False, True])
    assert isinstance(runs, ka.Comparison) and runs.best == () and [*runs][3] is runs[3]
    elbow = ka.elbow(points=data, max_k=3, init="random", restarts=2, **options)
    assert isinstance(elbow, ka.Elbow) and isinstance(elbow.runs[0], ka.Run)
    assert has(elbow, "k sse silhouette suggested_k clear sampled")


def test_the_documented_table_and_movie_names(folder):
    (folder / "a.csv").write_text("a;b;c\n1,5;2;u\n3;4;v\n9;1;v\n")
    reading = {"encoding": "utf-8", "decimal": "comma", "header": True, "keep_totals": True}
    data = ka.read_table("a.csv", x="a", y=2, truth="c", sheet=None, **reading)
    run = ka.fit(data, 2)
    look = {"size": (320, 240), "fps": 5, "pause": 0.2, "theme": "dark", "lang": "ru"}
    look |= {"title": "T", "show": ["lines"], "hide": "rings,chart", "loop": False}
    movie = ka.animate(result=run, truth=True, explain=True, **look)
    assert isinstance(movie, ka.Movie) and movie.result is run
    assert isinstance(movie.animation, FuncAnimation)
    movie.animation.save("theirs.gif", writer="pillow")
    movie.save("a.gif", folder / "a.json")
    assert (folder / "a.gif").stat().st_size and (folder / "a.json").stat().st_size
    with pytest.raises(ka.NoWindowError):
        movie.show(paused=True)
    released = "by-hand local-minimum empty-cluster outlier unscaled wrong-k stretched rings"
    assert set(released.split()) <= set(ka.lesson_names())
    assert isinstance(ka.lesson(name="rings", **look), ka.Movie)
