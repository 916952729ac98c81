import shlex
from pathlib import Path

import numpy as np
import pytest
from driver import LOOK, Driver, slide
from support import small_run

import kmeans_anim as ka
from kmeans_anim.results.act import Act
from kmeans_anim.window import history


def drawing(driver=None):
    driver = driver or Driver.by_hand(k=2)
    driver.drag(driver.at(1, 1), driver.at(2, 2))
    driver.drag(driver.at(8, 8), driver.at(9, 9))
    return driver


def saved_points(folder):
    return [ka.read_table(path).points.tolist() for path in sorted(folder.iterdir())]


def test_back_never_removes_points_however_often_it_is_pressed():
    driver = drawing()
    driver.press(" ", "end")
    driver.drag(driver.at(5, 5), button=3)
    points = driver.points
    driver.press("n", *["left"] * 30)
    assert np.array_equal(driver.points, points)


def test_redo_brings_back_what_undo_took():
    driver = drawing()
    shown = driver.pixels
    driver.press("u", "ctrl+z")
    assert not len(driver.points)
    driver.press("y", "ctrl+Z")
    assert np.array_equal(driver.pixels, shown)


@pytest.mark.parametrize("leave", [Driver.close, lambda driver: driver.press("q")])
def test_closing_saves_the_drawing_of_every_scene_once(leave, folder, capsys):
    canvas = Act(ka.canvas(k=2), LOOK)
    driver = drawing(Driver([canvas, Act(small_run(), LOOK), Act(small_run(), LOOK), slide()]))
    first = driver.points.tolist()
    driver.press("]")
    driver.drag(driver.at(5, 5), button=3)
    second = driver.points.tolist()
    driver.press("]", "n", "]")
    leave(driver)
    driver.close()
    assert sorted(saved_points(folder)) == sorted([first, second])
    lines = capsys.readouterr().out.splitlines()
    assert [shlex.split(line)[1] for line in lines[1::2]] == ["run", "run"]


def test_what_s_has_saved_is_not_saved_again(folder):
    driver = drawing()
    driver.press("s", " ", "n", "q")
    assert len(saved_points(folder)) == 1


def test_a_stroke_still_under_the_mouse_is_saved_too(folder):
    driver = Driver.by_hand()
    driver.mouse("press", driver.at(1, 1))
    driver.mouse("move", driver.at(3, 3))
    driver.close()
    assert len(saved_points(folder)[0]) > 10


def test_another_data_set_saves_the_drawing_first(folder):
    driver = drawing()
    points = driver.points.tolist()
    driver.press("d", "q")
    assert saved_points(folder) == [points]


def test_where_the_folder_takes_no_files_the_drawing_goes_home(tmp_path, monkeypatch):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    driver = drawing()
    driver.close()
    assert saved_points(tmp_path) == [driver.points.tolist()]


def test_the_history_forgets_its_middle_but_never_the_original(monkeypatch):
    monkeypatch.setattr(history, "MAX_VALUES", 4 * small_run().points.size)
    driver = Driver.showing(small_run())
    driver.press(*"n" * 9)
    seeds = []
    for _ in range(5):
        driver.press("u")
        seeds.append(driver.run.seed)
    assert seeds == [8, 7, 6, 0, 0]


def test_a_spray_over_a_crowd_shows_at_once_and_joins_it_on_release():
    driver = Driver.showing(ka.fit(ka.generate(points=3000), 2))
    before = driver.pixels
    driver.mouse("press", driver.at(1, 1))
    driver.mouse("move", driver.at(3, 3))
    assert not np.array_equal(driver.pixels, before)
    driver.mouse("release", driver.at(3, 3))
    assert driver.points[3000:].mean(axis=0) == pytest.approx((2, 2), abs=0.3)


EDITS = {
    "key": lambda driver: driver.press("n"),
    "center": lambda driver: driver.drag(driver.at(*driver.live.centers(0)[0]), driver.at(5, 5)),
    "point": lambda driver: driver.drag(driver.at(5, 5), button=3),
}


@pytest.mark.parametrize("edit", EDITS)
def test_a_new_edit_leaves_nothing_to_redo(edit):
    driver = Driver.showing(small_run())
    driver.press("up", "up", "u", "end")
    EDITS[edit](driver)
    latest = driver.run
    driver.press("y")
    assert driver.run is latest
    assert driver.window.state.message == "There is nothing to redo."


@pytest.mark.parametrize("seed", range(3))
def test_undo_and_redo_walk_one_line_of_versions(seed):
    driver = Driver.showing(small_run())
    line, place = [driver.run], 0
    for key in np.random.default_rng(seed).choice([*"nuuyy"], 30):
        driver.press(str(key))
        if key == "n":
            line = [*line[: place + 1], driver.run]
        place = max(place - 1, 0) if key == "u" else min(place + 1, len(line) - 1)
        assert driver.run is line[place]


def test_s_keeps_the_weights_and_does_not_claim_to_replay_them(folder, capsys):
    data = ka.Dataset(np.array([(0, 0), (1, 0), (9, 9), (9, 8)]), weights=[1, 5, 1, 2])
    Driver.showing(ka.fit(data, 2)).press("s")
    claim, command = capsys.readouterr().out.splitlines()
    assert "replay" not in claim and "unweighted" in claim
    assert "--columns 1-2" in command
    assert ka.read_table("kmeans-points.csv", columns="weight").points.ravel().tolist() == [
        1,
        5,
        1,
        2,
    ]


def test_s_does_not_claim_to_replay_a_students_steps(folder, capsys):
    driver = Driver.showing(
        ka.replay([(0, 0), (1, 0), (9, 9)], [[(0, 0), (9, 9)], [(3, 3), (9, 9)]])
    )
    driver.press("s")
    assert "No command repeats your own steps" in capsys.readouterr().out
    driver.press("n", "s")
    assert "This replays the run" in capsys.readouterr().out


def test_saved_names_come_back_and_none_runs_as_a_formula(folder):
    names = ["=1+1", "@A1", "plain", "-x"]
    data = ka.Dataset([(0, 0), (0, 1), (5, 5), (5, 7)], names=names)
    Driver.showing(ka.fit(data, 2)).press("s")
    rows = (folder / "kmeans-points.csv").read_text("utf-8-sig").splitlines()
    assert [row.split(",")[2] for row in rows[-4:]] == ["'=1+1", "'@A1", "plain", "'-x"]
    assert list(ka.read_table("kmeans-points.csv", names=3).names) == names
