"""Several acts under one clicker, and scenes that are not scatter plots."""

import shlex
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pytest
from driver import LOOK, Driver, slide, small_photo
from support import small_run

import kmeans_anim as ka
from kmeans_anim.results.act import Act


def acts(**options):
    look = replace(LOOK, **options)
    return [slide(), Act(small_run(), look), Act(ka.canvas(), look), Act(small_run(2), look)]


def walk(driver, key):
    """Every place at which pressing `key` comes to rest."""
    places = [driver.place]
    while True:
        driver.press(key)
        driver.wait(100)
        if driver.place == places[-1]:
            return places
        places.append(driver.place)


@pytest.mark.parametrize("pages", ["all", "key", "last"])
def test_a_clicker_stops_at_each_page_from_start_to_end_and_back(pages):
    movie = acts(pages=pages, ask=True)
    expected = [
        (scene, index)
        for scene, beats in enumerate(act.timeline().beats for act in movie)
        for index, beat in enumerate(beats)
        if {"all": True, "key": beat.is_key_step, "last": beat.asks}[pages]
        or index in (0, len(beats) - 1)
    ]
    driver = Driver(movie)
    assert walk(driver, "pagedown") == expected
    assert walk(driver, "pageup") == expected[::-1]


def test_forward_plays_briskly_through_skipped_beats_and_a_second_press_lands():
    driver = Driver.showing(ka.fit(ka.generate(points=2000), 9), pages="last")
    last = driver.live.timeline.last
    assert driver.live.timeline.seconds(1) > 16
    driver.press("right")
    driver.wait(4)
    assert 1 < driver.place[1] < last
    driver.wait(4.1)
    assert driver.live.playback.finished
    driver.press("left", "right", "right")
    assert driver.live.playback.finished


def test_playing_waits_at_questions_and_at_each_scenes_end():
    driver = Driver(acts(ask=True), paused=False)
    driver.wait(1000)
    assert driver.place == (0, 0)
    driver.press(" ")
    beats = driver.live.timeline.beats
    questions = [index for index, beat in enumerate(beats) if beat.asks]
    assert questions
    for stop in (*questions, len(beats) - 1):
        driver.wait(1000)
        assert driver.place == (1, stop)
        driver.press(" ")
    assert driver.place == (2, 0)


def test_an_act_is_read_only_when_it_is_entered():
    read = []

    class Lazy(Sequence):
        def __len__(self):
            return 30

        def __getitem__(self, index):
            read.append(index)
            return slide()

    driver = Driver(Lazy())
    driver.press("right", "left", "]")
    assert set(read) == {0, 1}


def test_each_scene_keeps_its_own_edits_and_history():
    driver = Driver(acts())
    driver.press("]", "up", "l", "]", "]", "u")
    assert (driver.run.k, driver.window.state.message) == (2, "There is nothing to undo.")
    assert "lines" not in driver.live.look.layers
    walk(driver, "left")
    driver.press("right")
    assert (driver.run.k, "lines" in driver.live.look.layers) == (4, True)
    driver.press("u")
    assert driver.run.k == 3


def test_the_scrubber_spans_the_whole_and_shows_where_one_is():
    driver = Driver(acts())
    scrubber = driver.controls.cells["scrubber"]
    before = driver.pixels[scrubber.slices]
    driver.drag((scrubber.left + scrubber.width * 0.4, scrubber.middle[1]))
    assert driver.place[0] == 1 and driver.place[1] > 0
    assert not np.array_equal(driver.pixels[scrubber.slices], before)
    driver.drag(scrubber.middle, (5000, 0))
    assert driver.place == (3, driver.live.timeline.last)


@pytest.mark.parametrize("key", [*"nwidxsvtloecap#uy[", "up", "down"])
def test_a_slide_declines_with_a_reason_that_then_goes_away(key, folder):
    driver = Driver([slide()])
    before = driver.pixels
    driver.press(key)
    assert driver.window.state.message
    assert not np.array_equal(driver.pixels, before)
    driver.wait(10)
    assert np.array_equal(driver.pixels, before)
    assert not driver.window.ticking
    assert not list(folder.iterdir())


def test_a_photograph_runs_again_and_s_prints_only_its_command(folder, cli, capsys):
    small_photo().save("my photo.png")
    driver = Driver.showing(ka.photo("my photo.png", 3))
    driver.press("up", "up", "down", "n", "d")
    assert driver.window.state.message == "This scene keeps its own data."
    driver.drag((100, 100), (150, 150))
    driver.press("s")
    assert (driver.run.run.k, driver.run.run.seed) == (4, 1)
    command = shlex.split(capsys.readouterr().out.splitlines()[-1])[1:]
    assert str(driver.run.sse) in cli("", *command, "--json").stdout
    assert [path.name for path in folder.iterdir()] == ["my photo.png"]


def test_s_warns_that_an_image_in_memory_is_not_in_its_command(capsys):
    Driver.showing(ka.photo(small_photo(), 2)).press("s")
    assert "unless you add your own file" in capsys.readouterr().out


def test_the_speed_holds_from_scene_to_scene():
    driver = Driver(acts())
    driver.press("+", "+", "]")
    assert driver.live.playback.speed == 2
    driver.press("l", "]", "-", "[")
    assert driver.live.playback.speed == 1.5
