"""Pointing, moving points, zooming, views, and the keys that ask "what if?"."""

import json
import shlex
from dataclasses import asdict, replace
from unittest import mock

import numpy as np
import pytest
from driver import Driver
from support import count_of, small_run

import kmeans_anim as ka
from kmeans_anim.drawing.density import Density
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.pen import Pen
from kmeans_anim.options import INITS


def table(columns, count=40):
    points = np.random.default_rng(0).normal(size=(count, columns)) * 10 ** np.arange(columns)
    names = ["size, cm", "2", "$b", "c d"][:columns]
    return ka.Dataset(points.round(3), names, names=[f"Row-{n}" for n in range(count)])


def at_the_end(result, **options):
    driver = Driver.showing(result, **options)
    driver.press("end")
    return driver


def pixel_of(driver, row):
    return driver.scene.plots[0].points.pixels[row]


def written_by_pointing_at(driver, row):
    with mock.patch.object(Pen, "text", autospec=True, side_effect=Pen.text) as text:
        driver.mouse("move", pixel_of(driver, row), None)
    return [*dict.fromkeys(call.args[3] for call in text.call_args_list)]


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("columns", [1, 2, 4])
def test_pointing_gives_the_name_and_the_true_distances(columns, standardize):
    data = table(columns)
    driver = at_the_end(ka.fit(data, 4, standardize=standardize))
    row, before = int(data.points[:, 0].argmax()), driver.pixels
    *numbers, name = written_by_pointing_at(driver, row)
    gaps = (driver.run.centers - data.points[row]) / (data.points.std(0) if standardize else 1)
    expected = np.sort(np.linalg.norm(gaps, axis=1))[:3]
    assert [float(n.replace(",", "")) for n in numbers] == pytest.approx(expected, rel=1e-3)
    assert name == f"Row-{row}" + " · distances in z-scores" * standardize
    driver.mouse("move", (639, 1), None)
    assert np.array_equal(driver.pixels, before)


def test_a_point_without_a_name_goes_by_its_line_in_the_file(folder):
    (folder / "a.csv").write_text("x,y\n0,0\n\n9,1\n5,7\n")
    assert written_by_pointing_at(Driver.showing(ka.fit(ka.read_table("a.csv"), 2)), 1) == [
        "line 4"
    ]


def test_shift_drag_moves_a_point_and_shift_click_deletes_it():
    data = replace(ka.generate("blobs", 30), names=[f"p{n}" for n in range(30)])
    driver = at_the_end(ka.fit(data, 3), truth=True)
    driver.drag(pixel_of(driver, 7), driver.at(4, 4), driver.at(5, 5), shift=True)
    assert driver.points[7] == pytest.approx((5, 5), abs=0.1)
    assert np.array_equal(np.delete(driver.points, 7, 0), np.delete(data.points, 7, 0))
    driver.drag(pixel_of(driver, 7), shift=True)
    left = driver.run.data
    assert np.array_equal(left.points, np.delete(data.points, 7, 0))
    assert np.array_equal(left.classes.codes, np.delete(data.classes.codes, 7))
    assert left.names[6:8] == ["p6", "p8"]


def test_escape_puts_a_carried_point_back():
    driver = at_the_end(small_run())
    before = driver.pixels
    driver.mouse("press", pixel_of(driver, 0), shift=True)
    driver.mouse("move", driver.at(5, 5))
    driver.press("escape")
    driver.mouse("release", driver.at(5, 5))
    assert np.array_equal(driver.pixels, before)


def test_the_wheel_zooms_about_the_pointer_through_edits_until_z():
    driver = at_the_end(small_run())
    before, still, apart = driver.pixels, driver.at(3, 7), driver.at(4, 8) - driver.at(3, 7)
    driver.wheel(still, 4)
    driver.press("n")
    assert driver.at(3, 7) == pytest.approx(still, abs=1)
    assert driver.at(4, 8) - driver.at(3, 7) == pytest.approx(apart * 1.25**4)
    driver.press("u", "z")
    assert np.array_equal(driver.pixels, before)


def test_a_crowd_leaves_out_the_points_beyond_its_box():
    pixels = np.array([[5.5, 5.5], [-3, 5], [5, 40], [1e12, -1e12]])
    density = Density(pixels, Box(0, 0, 10, 10), 0.5, 1)
    assert (density.mask((0, 0, 0), 0)[..., 3] < 255).sum() == 1
    painted = density.coloured(np.array([1, 0, 0, 0]), [(1, 1, 1), (2, 2, 2)], see_through=True)
    assert painted[painted[..., 3] > 0].tolist() == [[2, 2, 2, 255]]
    assert Density(pixels[1:], Box(0, 0, 10, 10), 1, 1).mask((0, 0, 0), 0)[..., 3].min() == 255


def test_in_a_flat_view_a_crowd_has_the_colours_of_its_true_labels():
    # The clusters differ only in a column that is out of view, and one is much the larger.
    points = np.random.default_rng(0).random((21_000, 3))
    points[:, 2] = np.arange(len(points)) < 4_200
    driver = at_the_end(ka.fit(points, centers=[(0.4, 0.5, 0), (0.6, 0.5, 1)]), x=1, y=2)
    driver.wheel(driver.scene.plots[0].view.box.middle, 1)
    pixels = driver.pixels[driver.scene.plots[0].view.box.slices][..., :3]
    for half in np.array_split(pixels, 2, axis=1):
        large, small = (count_of(half, driver.scene.theme.colour(style)) for style in (0, 1))
        assert small / (large + small) == pytest.approx(0.2, abs=0.06)


def test_x_steps_through_the_views_at_the_same_moment():
    driver = at_the_end(ka.fit(table(3), 3), ask=True)
    driver.press("n", "right", "right")
    views, place = [], driver.place
    for _ in range(5):
        driver.press("x")
        views.append(driver.scene.plots[0].panel.projection.view)
    assert views == [(0, 1), (0, 2), (1, 2), None, (0, 1)]
    assert driver.place == place


@pytest.mark.parametrize("manner", [{}, {"button": 3}, {"shift": True}])
def test_a_flat_view_declines_edits_with_a_reason(manner):
    run = ka.fit(table(3), 3)
    driver = at_the_end(run)
    driver.drag(pixel_of(driver, 0), **manner)
    assert driver.run is run
    assert "flat view of 3 columns" in driver.window.state.message


def test_on_a_number_line_centers_and_points_move_along_it():
    driver = at_the_end(ka.fit([0, 1, 2, 8, 9, 10], centers="1;9"))
    driver.drag(driver.at(9), driver.at(6) - (0, 30))
    assert driver.run.steps[0].centers.ravel() == pytest.approx([1, 6], abs=0.1)
    driver.drag(pixel_of(driver, 2), driver.at(4) - (0, 60), shift=True)
    driver.drag(driver.at(7) - (0, 60), button=3)
    assert driver.points.ravel() == pytest.approx([0, 1, 4, 8, 9, 10, 7], abs=0.1)
    driver.drag(driver.at(4) - (0, 60))
    assert driver.run.k == 3


def test_i_and_d_go_through_the_start_methods_and_the_data_sets():
    driver = Driver.showing(ka.fit(ka.generate("blobs", 600), 3), truth=True)
    inits, seen = [], {driver.points.tobytes()}
    for _ in INITS:
        driver.press("i", "d")
        inits.append(driver.run.settings.init)
        seen.add(driver.points.tobytes())
    assert inits == [*INITS[1:], INITS[0]]
    assert len(seen) == 6
    assert np.array_equal(driver.points, ka.generate("smiley", 600).points)


def test_w_shows_the_worst_of_many_starts():
    data = ka.generate("blobs", 60)
    driver = Driver.showing(ka.fit(data, 5))
    driver.press("w")
    assert driver.run.sse == max(ka.fit(data, 5, seed=1, restarts=100).restart_sses)
    assert "worst of 100" in driver.window.state.message


@pytest.mark.parametrize(
    ("columns", "keys"),
    [(1, "i"), (2, "w"), (2, "ap#"), (2, "d"), (4, ""), (4, "xxxxn"), (4, "xd")],
)
def test_s_gives_the_very_picture_for_any_columns(columns, keys, cli, folder, capsys):
    driver = Driver.showing(ka.fit(table(columns), 3, standardize=True), title='A "$5" title!')
    driver.press(*keys, "s")
    command = shlex.split(capsys.readouterr().out.splitlines()[-1])[1:]
    cli("", *command, "-o", "replayed.png", "-o", "replayed.json")
    ka.animate(driver.run, **asdict(driver.live.look)).save("live.png")
    assert json.loads((folder / "replayed.json").read_text())["sse"] == driver.run.sse
    assert (folder / "replayed.png").read_bytes() == (folder / "live.png").read_bytes()
    assert ("--names" in command) == ("d" not in keys)


def test_a_tables_other_columns_follow_its_edited_rows_into_the_saved_file(folder, capsys):
    (folder / "a.csv").write_text("who,x,y,age\nAl,0,0,21\nBo,1,9,35\nCy,9,1,48\nDi,9,9,60\n")
    driver = Driver.showing(ka.fit(ka.read_table("a.csv", names="who"), 2), profile=True)
    driver.drag(pixel_of(driver, 1), shift=True)
    driver.drag(driver.at(5, 5), button=3)
    driver.press("s")
    saved = ka.read_table("kmeans-points.csv", columns="1-2", names=3)
    assert [*saved.names][:3] == ["Al", "Cy", "Di"]
    assert saved.other_columns()["age"] == pytest.approx([21, 48, 60, np.nan], nan_ok=True)
    assert "--columns 1-2" in capsys.readouterr().out


@pytest.mark.parametrize("cluster", range(3))
def test_a_click_removes_the_center_that_was_clicked_and_no_other(cluster):
    driver = at_the_end(small_run())
    centers = driver.run.centers
    driver.drag(driver.at(*centers[cluster]))
    left = driver.run.steps[0].centers
    assert sorted(left.tolist()) == sorted(np.delete(centers, cluster, 0).tolist())


def test_undo_brings_back_the_view_that_new_data_took_away():
    driver = Driver.showing(ka.fit(table(3), 3))
    driver.press("x", "x", "d", "u", "n")
    assert driver.scene.plots[0].panel.projection.view == (0, 2)


def test_s_keeps_the_colours_and_the_background(cli, folder, capsys):
    driver = Driver.showing(small_run(), colors="red,#00f,tab:green", background="#203040")
    driver.press("s")
    cli("", *shlex.split(capsys.readouterr().out.splitlines()[-1])[1:], "-o", "replayed.png")
    ka.animate(driver.run, **asdict(driver.live.look)).save("live.png")
    assert (folder / "replayed.png").read_bytes() == (folder / "live.png").read_bytes()
