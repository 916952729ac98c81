import gc
import inspect
import os
import shutil
import subprocess
import sys

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from matplotlib.animation import FuncAnimation
from PIL import Image
from support import SAMPLES, gif_frames, small_run

import kmeans_anim as ka

TWENTY = np.loadtxt(SAMPLES / "twenty_points.csv", delimiter=",", skiprows=1)


def test_steps_is_a_generator_of_seed_assign_and_update():
    steps = ka.steps(TWENTY[:, :2], k=2, init="random")
    assert inspect.isgenerator(steps)
    assert [next(steps).phase for _ in range(4)] == ["seed", "assign", "update", "assign"]


def test_fit_gives_the_known_answer_from_a_data_frame():
    run = ka.fit(pd.DataFrame(TWENTY[:, :2], columns=["a", "b"]), centers=[(1, 5), (2.5, 1)])
    assert "".join(map(str, run.labels)) == "01000001101110111000"
    assert (run.iterations, round(run.sse, 4), run.data.columns) == (3, 43.0588, ("a", "b"))
    assert run.predict([(1, 5), (2.5, 1)]).tolist() == [0, 1]


@pytest.mark.parametrize(
    "name",
    ["uniform", "blobs", "stretched", "uneven", "rings", "moons", "smiley", "outlier", "unscaled"],
)
def test_generators_give_the_count_asked_for_and_follow_the_seed(name):
    assert [len(ka.generate(name, count)) for count in (1, 2, 7, 501)] == [1, 2, 7, 501]
    assert np.array_equal(ka.generate(name, seed=3), ka.generate(name, seed=3))
    assert not np.array_equal(ka.generate(name, seed=3), ka.generate(name, seed=4))


def test_the_built_in_twenty_points_are_the_sample_file():
    data = ka.generate("twenty")
    assert np.array_equal(np.column_stack([data.points, data.classes.codes]), TWENTY)


def test_every_public_name_loads():
    assert all(getattr(ka, name) for name in ka.__all__)


def test_compare_runs_each_combination_on_the_same_points():
    runs = ka.compare(ka.generate(), k=[2, 3], seed=[1, 2])
    assert [(run.k, run.seed) for run in runs] == [(2, 1), (2, 2), (3, 1), (3, 2)]
    assert runs.best == ()
    assert [run.settings.init for run in ka.compare(ka.generate())] == ["random", "k-means++"]


def test_the_func_animation_is_kept_and_shows_every_frame(folder):
    movie = ka.animate(small_run(steps=1), size="321x243", fps=10)
    assert isinstance(movie.animation, FuncAnimation)
    gc.collect()
    movie.animation.save("theirs.gif", writer="pillow")
    movie.save("ours.gif")
    theirs, ours = gif_frames("theirs.gif"), gif_frames("ours.gif")
    assert sum(delay for _, delay in theirs) == sum(delay for _, delay in ours)
    for index in (0, -1):
        assert np.abs(theirs[index][0] - ours[index][0]).mean() < 2


def test_the_users_matplotlib_settings_change_nothing(folder):
    ka.animate(small_run(), size="320x240").save("plain.png", "plain.svg")
    odd = {"font.family": "serif", "text.usetex": True, "savefig.bbox": "tight", "font.size": 30}
    with mpl.rc_context(odd):
        ka.animate(small_run(), size="320x240").save("odd.png", "odd.svg")
    assert np.array_equal(Image.open("plain.png"), Image.open("odd.png"))
    assert (folder / "plain.svg").read_bytes() == (folder / "odd.svg").read_bytes()


def test_errors_are_value_errors_in_the_words_of_the_command_line(cli):
    with pytest.raises(ValueError, match="distinct") as raised:
        ka.fit(ka.generate(points=3), k=4)
    assert str(raised.value) in cli("run --points 3 --k 4", fails=True).stderr
    with pytest.raises(ValueError, match=r"ka\.fit"):
        ka.animate(TWENTY)


def test_save_refuses_the_file_that_the_points_came_from(folder):
    shutil.copy(SAMPLES / "twenty_points.csv", "mine.csv")
    with pytest.raises(ValueError, match="input file"):
        ka.animate(ka.fit(ka.read_table("mine.csv"), 2)).save(folder / "mine.csv")


def test_show_without_a_window_says_why():
    with pytest.raises(ka.NoWindowError, match="No window can open"):
        ka.animate(small_run()).show()


def test_predict_follows_a_data_frames_column_names():
    frame = pd.DataFrame(TWENTY[:, :2], columns=["a", "b"])
    run = ka.fit(frame, 2)
    assert np.array_equal(run.predict(frame[["b", "a"]]), run.labels)


def test_compare_takes_several_sets_of_centers():
    starts = [[(1, 5), (2.5, 1)], [(0, 0), (4, 0)]]
    runs = ka.compare(TWENTY[:, :2], centers=starts)
    assert [run.settings.centers for run in runs] == [tuple(start) for start in starts]


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (lambda: ka.fit("marks.csv"), "read_table"),
        (lambda: ka.fit(pd.read_csv(SAMPLES / "penguins.csv")), "dropna"),
        (lambda: ka.fit(pd.read_csv(SAMPLES / "iris.csv")), "'species' holds text"),
        (lambda: ka.fit(TWENTY[:, :2], k="3"), "the text '3'"),
        (lambda: ka.animate(small_run(), truth=TWENTY[:, 2]), "True or False"),
    ],
)
def test_a_students_slip_names_the_fix(slip, said):
    with pytest.raises(ValueError, match=said):
        slip()


@pytest.mark.parametrize("blobs", [1, 3, 40])
def test_blobs_come_in_any_number_and_stay_apart(blobs):
    data = ka.generate("blobs", 50 * blobs, blobs=blobs)
    means = [data[data.classes.codes == blob].mean(axis=0) for blob in range(blobs)]
    assert np.mean(ka.fit(data, centers=means).labels == data.classes.codes) > 0.99


@pytest.mark.parametrize(("name", "count"), [("iris", 150), ("penguins", 342)])
def test_the_built_in_tables_are_the_sample_files(name, count):
    data = ka.generate(name, columns="all")
    assert (data.shape, len(data.classes.names)) == ((count, 4), 3)
    assert np.array_equal(data, ka.read_table(SAMPLES / f"{name}.csv", columns="all"))
    assert ka.generate(name).columns == data.columns[:2]


def test_a_dataset_checks_itself_and_keeps_its_own_copy():
    whole = np.array([[0, 0], [1, 0], [9, 9]])
    assert ka.fit(ka.Dataset(whole), 2).sse == 0.5
    floats = whole.astype(float)
    data, floats[0] = ka.Dataset(floats), 7
    assert data[0].tolist() == [0, 0]
    for bad in ({"points": [(0, np.nan)]}, {"columns": "abc"}, {"weights": [1, 0, 1]}):
        with pytest.raises(ValueError, match=r"finite|names"):
            ka.Dataset(**{"points": whole, **bad})


@pytest.mark.parametrize("wrap", [iter, lambda rows: (iter(r) for r in rows), set, np.matrix])
@pytest.mark.filterwarnings("ignore:the matrix")
def test_any_iterable_of_rows_will_do(wrap):
    assert ka.fit(wrap([(0, 0), (2, 0), (4, 3)]), 1).centers.tolist() == [[2, 1]]


def test_masked_rows_are_skipped():
    run = ka.fit(np.ma.masked_equal([(0, 0), (-999, 5), (2, 4)], -999), 1)
    assert (run.centers.tolist(), run.data.skipped) == ([[1, 2]], (2,))


def test_too_many_columns_are_refused_before_any_copy():
    with pytest.raises(ValueError, match="at most 1,000"):
        ka.fit(np.broadcast_to(0.0, (1_000_000, 1_000_000)))


def test_centers_in_a_data_frame_go_by_name():
    frame = pd.DataFrame(TWENTY[:, :2], columns=["a", "b"])
    start = ka.fit(frame, centers=frame.iloc[:2, ::-1]).steps[0].centers
    assert np.array_equal(start, TWENTY[:2, :2])


def test_ipython_shows_bad_input_as_one_line(folder):
    cell = "import kmeans_anim as ka; ka.fit([1, 2, 3], k=0)"
    shown = subprocess.run(
        [sys.executable, "-m", "IPython", "-c", cell],
        env={**os.environ, "IPYTHONDIR": str(folder)},
        capture_output=True,
        text=True,
    )
    message = "InputError: --k must be a whole number from 1 to 256, not 0."
    assert shown.returncode == 1
    assert shown.stdout.strip().endswith(message)
    assert "whole_number" not in shown.stdout
