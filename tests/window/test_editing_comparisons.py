"""The mouse in a comparison: a center belongs to its panel, and the points to all."""

import json

import numpy as np
import pytest
from driver import Driver, outcomes, printed_commands, replayed

import kmeans_anim as ka


def at_the_end(comparison, **options):
    driver = Driver.showing(comparison, **options)
    driver.press("end")
    return driver


def starts():
    return ka.compare(ka.generate("blobs", 60), 3, init=["random", "k-means++"])


def drag_center(driver, panel, to=(5, 5)):
    center = driver.live.centers(panel)[0]
    driver.drag(driver.at(*center, panel=panel), driver.at(*to, panel=panel))


def centers_by_beat(driver, panel):
    return [beat.shots[panel].centers for beat in driver.live.timeline.beats]


@pytest.mark.parametrize("panel", [0, 1])
def test_a_dragged_center_restarts_its_panel_while_the_other_rests(panel):
    before, other = starts(), 1 - panel
    driver = at_the_end(before)
    drag_center(driver, panel)
    start = driver.run[panel].steps[0].centers
    assert start[0] == pytest.approx((5, 5), abs=0.2)
    assert np.array_equal(start[1:], before[panel].centers[1:])
    assert np.array_equal(driver.live.centers(panel), start)
    assert driver.live.playback.moving
    assert driver.run[other].asked == before[other].asked
    assert all(
        np.array_equal(each, before[other].centers) for each in centers_by_beat(driver, other)
    )
    assert np.array_equal(centers_by_beat(driver, panel)[-1], driver.run[panel].centers)


def test_a_panel_in_mid_run_does_not_jump_to_its_answer():
    driver = Driver.showing(starts())
    driver.press("right")
    driver.wait(10)
    drag_center(driver, 1)
    assert np.array_equal(driver.live.centers(0), driver.run[0].steps[0].centers)


def test_captions_do_not_tell_of_a_resting_panels_empty_cluster():
    driver = Driver(ka.lesson("empty-cluster", size="640x360").acts)

    def captions():
        return " ".join(" ".join(beat.caption.lines) for beat in driver.live.timeline.beats[:-2])

    assert "empty" in captions()
    driver.press("end")
    drag_center(driver, 1, to=driver.run[1].centers[0] + 0.6)
    assert "empty" not in captions()


def test_deleting_the_outlier_restarts_every_panel_in_its_own_way():
    driver = Driver(ka.lesson("outlier", size="640x360").acts)
    before = driver.run
    outlier = np.linalg.norm(driver.points - driver.points.mean(0), axis=1).argmax()
    rest = np.delete(driver.points, outlier, 0)
    driver.press("end")
    driver.drag(driver.scene.plots[1].points.pixels[outlier], shift=True)
    for run, old in zip(driver.run, before, strict=True):
        assert np.array_equal(run.points, rest)
        assert run.sse == ka.fit(rest, old.k, init="farthest").sse


def test_a_spray_shows_in_every_panel_before_it_ends():
    driver = at_the_end(starts())
    driver.mouse("press", driver.at(5, 9))
    driver.mouse("move", driver.at(6, 8))
    left, right = (len(plot.points.pixels) for plot in driver.scene.plots)
    assert left == right > 60


def test_undo_and_redo_bring_back_the_very_pictures():
    driver = at_the_end(starts(), truth=True)
    pictures = [driver.pixels]
    drag_center(driver, 1)
    driver.press("end")
    pictures.append(driver.pixels)
    driver.drag(driver.at(5, 9), button=3)
    driver.press("end")
    pictures.append(driver.pixels)
    for key, expected in [("u", 1), ("u", 0), ("y", 1), ("y", 2)]:
        driver.press(key)
        assert np.array_equal(driver.pixels, pictures[expected])


def test_edits_that_would_leave_a_panel_without_a_run_are_declined():
    comparison = ka.compare([(0, 0), (4, 1), (9, 9)], [1, 3])
    driver = at_the_end(comparison)
    driver.drag(driver.at(*comparison[0].centers[0]))
    assert "k runs from 1" in driver.window.state.message
    driver.drag(driver.at(0, 0), shift=True)
    assert "more centers than distinct points" in driver.window.state.message
    assert driver.run is comparison


def test_the_panel_of_known_classes_declines():
    driver = at_the_end(starts(), truth=True)
    driver.drag(driver.at(5, 9, panel=2))
    assert "known classes" in driver.window.state.message


@pytest.mark.parametrize(
    ("options", "panel", "keys", "count"),
    [
        ({"k": 3, "init": ["random", "k-means++"]}, 0, "", 1),
        ({"k": 3, "init": ["random", "k-means++"]}, 1, "", 2),
        ({"k": 3, "init": ["random", "k-means++"]}, 0, "n", 1),
        ({"k": [2, 3, 4], "restarts": 3}, 1, "", 3),
        ({"k": 2, "standardize": [False, True]}, 1, "", 2),
        ({"centers": "1,1;8,8"}, 0, "n", 2),
    ],
)
def test_s_replays_every_panel(options, panel, keys, count, cli, folder, capsys):
    driver = at_the_end(ka.compare(ka.generate("blobs", 60), **options))
    drag_center(driver, panel)
    driver.press(*keys, "s")
    commands = printed_commands(capsys)
    ka.animate(driver.run).save("live.json")
    assert replayed(commands, cli) == outcomes(json.loads((folder / "live.json").read_text()))
    assert len(commands) == count


@pytest.mark.parametrize("place", [(5, 5), (1, 1)])
def test_an_untouched_panel_keeps_its_colours(place):
    driver = Driver(ka.lesson("local-minimum", size="640x360").acts)
    driver.press("end")
    styles = driver.live.beat.shots[1].styles
    drag_center(driver, 0, to=place)
    assert {beat.shots[1].styles for beat in driver.live.timeline.beats} == {styles}


@pytest.mark.parametrize("lesson", ["outlier", "by-hand"])
def test_a_hollow_center_can_be_dragged_by_its_number(lesson):
    driver = Driver(ka.lesson(lesson, size="640x360").acts)
    driver.press("end")
    points = driver.points
    before = driver.live.centers(0)
    plot = driver.scene.plots[0]
    badge = plot.centers(driver.live.beat.shots[0], 1, driver.live.look.layers).badges()[1]
    driver.drag(badge, badge + np.array([-30, 30]))
    assert driver.points is points
    assert np.array_equal(driver.live.centers(0)[0], before[0])
    assert (driver.live.centers(0)[1] < before[1]).all()


def test_no_panel_is_called_the_best_while_another_is_being_edited():
    driver = Driver(ka.lesson("local-minimum", size="640x360").acts)
    driver.press("end")
    assert driver.live.beat.shots[1].best
    driver.mouse("press", driver.at(*driver.live.centers(0)[1]))
    driver.mouse("move", driver.at(2, 7))
    assert not driver.live.beat.shots[1].best
