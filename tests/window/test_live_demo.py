"""The first lecture of docs/teaching.md, step by step: each shows what the page says."""

from unittest import mock

import numpy as np
from driver import Driver
from support import ROOT

import kmeans_anim as ka


def test_the_first_lecture_shows_what_it_says(cli):
    page = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
    line = next(line for line in page.splitlines() if line.startswith("kmeans-anim "))
    with mock.patch.object(ka.Movie, "show", autospec=True) as show:
        cli(line.removeprefix("kmeans-anim"))
    driver = Driver(show.call_args.args[0].acts)
    good, blobs = driver.run, driver.run.data.classes.codes

    start = next(step for step in good.steps if step.phase == "assign").centers
    assert len({blobs[(good.points == center).all(1)].item() for center in start}) == 1
    assert any(beat.asks for beat in driver.live.timeline.beats)
    assert (good.iterations, len({*zip(blobs, good.labels, strict=True)})) == (4, 3)

    driver.press("end", "l", "w")
    assert "worst of 100" in driver.window.state.message
    assert max(len({*blobs[driver.run.labels == cluster]}) for cluster in range(3)) == 2
    assert round(driver.run.sse / good.sse) == 4
    driver.press("u")
    assert driver.run is good

    box = driver.scene.plots[0].view.box
    for notches in (8, 9):
        driver.wait(2)
        driver.wheel(box.middle, -notches)
        driver.drag((box.left + 15, box.bottom - 15), button=3)
        dragged = driver.run.labels[-1]
        blob = good.points[driver.run.labels[:-1] == dragged]
        reach = np.hypot(*(blob - blob.mean(axis=0)).T).max()
        assert np.hypot(*(driver.run.centers[dragged] - blob.mean(axis=0))) > reach
        driver.press("u", "z")
        assert driver.run is good

    driver.press(*"dddd")
    assert np.array_equal(driver.points, ka.generate("rings").points)


def test_a_title_leaves_with_its_data_and_comes_back_with_it():
    driver = Driver(ka.lesson("rings", size="640x360").acts)
    driver.press("d")
    assert not driver.scene.look.title
    driver.press("u")
    assert driver.scene.look.title == "Rings"
