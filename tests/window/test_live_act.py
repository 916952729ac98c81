import json

import numpy as np
import pytest
from driver import Driver, outcomes, printed_commands, replayed
from matplotlib.backend_bases import CloseEvent
from support import small_run

import kmeans_anim as ka
from kmeans_anim.options import LANGUAGES, LAYERS
from kmeans_anim.story.words import words_in
from kmeans_anim.window.keys import KEYS


@pytest.fixture
def driver():
    return Driver.showing(ka.fit(ka.generate("blobs", 100), 3, init="random"))


def test_it_plays_at_once_then_rests_without_ticking():
    driver = Driver.showing(small_run(), paused=False)
    driver.wait(2)
    assert driver.live.playback.beat > 1
    driver.wait(1000)
    assert driver.live.playback.finished
    assert not driver.window.ticking


def test_a_clicker_steps_and_blanks_but_never_quits(driver):
    driver.press("pagedown", "pagedown", "pagedown", "pageup", "f5", "escape", "shift+f5", "escape")
    assert driver.live.playback.beat == 2
    shown = driver.pixels
    for blank in ("b", "."):
        driver.press(blank)
        assert not driver.pixels[..., :3].any()
        driver.press("pagedown")
        assert np.array_equal(driver.pixels, shown)
    assert not driver.closed


def test_closing_in_mid_frame_raises_nothing(driver):
    closing = CloseEvent("close_event", driver.canvas)
    driver.window.repainter.refresh = lambda: driver.canvas.callbacks.process(closing.name, closing)
    assert driver.window.animation._step()


def test_blanking_holds_playback():
    driver = Driver.showing(small_run(), paused=False)
    driver.press("b")
    driver.wait(100)
    driver.press("b")
    assert (driver.live.playback.beat, driver.live.playback.moving) == (0, True)


@pytest.mark.parametrize("keys", ["vtloecap#", "VTLOECAP#", "медщусфз№"])
def test_layer_keys_work_in_any_case_and_on_a_russian_layout(driver, keys):
    driver.press(*keys)
    assert driver.live.look.layers == {"lines", "code"}
    driver.press("й")
    assert driver.closed


@pytest.mark.parametrize("layer", LAYERS)
def test_every_layer_has_a_key_that_changes_the_picture(layer, driver):
    driver.live.playback.seek(
        next(i for i, b in enumerate(driver.live.timeline.beats) if b.shots[0].switchers)
    )
    driver.canvas.draw()
    before = driver.pixels
    driver.press(KEYS[layer][0])
    assert not np.array_equal(driver.pixels, before)
    driver.press(KEYS[layer][0])
    assert np.array_equal(driver.pixels, before)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_help_lists_every_key_of_one_letter_or_sign(language):
    groups = words_in(language, "kmeans_anim.window").phrases["help"]
    rows = [row for group in groups for row in group[1:]]
    listed = {key for keys, _ in rows for key in keys.replace("−", "-").split()}
    assert {keys[0] for keys in KEYS.values() if len(keys[0]) == 1} - listed == {" ", "?"}


def test_n_and_the_arrows_start_again_and_back_undoes_them(driver):
    first = driver.run
    driver.press("n")
    assert not np.array_equal(driver.run.steps[0].centers, first.steps[0].centers)
    driver.press("up", "up", "down")
    assert driver.run.k == 4
    driver.press(*["left"] * 4)
    assert driver.run is first


def test_the_same_keys_work_on_a_comparison_and_an_elbow():
    driver = Driver.showing(ka.compare(ka.generate(points=50), [2, 3]))
    driver.press("up", "n")
    assert [(run.k, run.seed) for run in driver.run] == [(3, 1), (4, 1)]
    driver = Driver.showing(ka.elbow(ka.generate(points=50), 3))
    driver.press("up")
    assert driver.run.k == [1, 2, 3, 4]


def test_a_drag_previews_live_and_goes_on_from_there(driver):
    driver.press("end")
    first, view, shown = driver.run, driver.scene.plots[0].view, driver.pixels
    driver.mouse("press", driver.at(*first.centers[0]))
    driver.mouse("move", driver.at(5, 5))
    assert driver.run is first
    assert (driver.pixels != shown).any(axis=2).mean() > 0.05
    driver.mouse("release", driver.at(5, 5))
    assert driver.run.steps[0].centers[0] == pytest.approx((5, 5), abs=0.1)
    assert np.array_equal(driver.run.steps[0].centers[1:], first.centers[1:])
    assert driver.live.playback.moving
    assert driver.scene.plots[0].view == view
    driver.press("left")
    assert np.array_equal(driver.pixels, shown)


def test_a_shaky_click_adds_or_removes_a_center_and_sprays_nothing(driver):
    driver.press("end")
    place = driver.at(5, 9)
    driver.drag(place, place + 2, place - 2)
    assert (driver.run.k, len(driver.run.points)) == (4, 100)
    driver.drag(place, place + 3)
    assert driver.run.k == 3


def test_a_click_before_the_centers_are_down_does_not_change_k(driver):
    driver.drag(driver.at(5, 9))
    assert driver.run.k == 3


def test_points_can_be_added_to_any_data():
    driver = Driver.showing(ka.fit(ka.generate("blobs", 100)), truth=True)
    driver.drag(driver.at(5, 9), button=3)
    assert driver.run.points[100] == pytest.approx((5, 9), abs=0.2)
    driver.press("end")
    driver.drag(driver.at(4, 5), driver.at(5, 5))
    assert len(driver.run.points) > 105
    driver.press("end", "u")
    assert len(driver.run.points) == 101


def test_the_class_places_the_centers():
    driver = Driver.by_hand(small_run().points, k=2, place=True)
    driver.drag(driver.at(2, 2))
    assert driver.run is None
    driver.drag(driver.at(8, 8))
    assert driver.run.steps[0].centers.ravel() == pytest.approx([2, 2, 8, 8], abs=0.1)


def test_drawing_starts_empty_and_space_clusters_it():
    driver = Driver.by_hand(k=2)
    driver.press(" ")
    assert driver.run is None
    driver.drag(driver.at(1, 1), driver.at(2, 2))
    driver.drag(driver.at(8, 8), driver.at(9, 9))
    driver.press(" ")
    assert sorted(driver.run.centers[:, 0]) == pytest.approx([1.5, 8.5], abs=0.4)


def test_removing_the_last_center_waits_for_another():
    driver = Driver.showing(small_run(k=1))
    driver.press("end")
    driver.drag(driver.at(*driver.run.centers[0]))
    assert "Click to place" in driver.live.timeline.beats[0].caption.lines[0]
    driver.drag(driver.at(2, 2))
    assert driver.run.k == 1


def test_buttons_and_scrubber(driver):
    controls = driver.controls
    driver.drag(controls.cells["forward"].middle)
    assert driver.live.playback.beat == 1
    driver.drag(controls.cells["scrubber"].middle, (5000, 0))
    assert driver.live.playback.finished


@pytest.mark.parametrize(
    "result",
    [
        lambda: ka.fit(ka.generate("blobs", 80).points - 20, 3, standardize=True, tol=1e-3),
        lambda: ka.fit(ka.Dataset(small_run().points, ("1960", "=y")), 3, restarts=4),
        lambda: ka.compare(ka.generate(points=50), [2, 3], standardize=[False, True]),
        lambda: ka.compare(ka.generate(points=50), centers="1,1;-2,5"),
        lambda: ka.compare(ka.generate(points=50), [4, 5, 6], restarts=5),
        lambda: ka.elbow(ka.generate(points=50), 4, seed=3),
    ],
)
def test_s_prints_the_command_that_gives_this_very_run(result, cli, folder, capsys):
    (folder / "kmeans-points.csv").write_text("earlier")
    driver = Driver.showing(result())
    for edit in (False, True):
        driver.press("end", "l")
        if edit:
            driver.drag((100, 100), (130, 140))
        driver.press("s")
        commands = printed_commands(capsys)
        ka.animate(driver.run).save("live.json")
        live = json.loads((folder / "live.json").read_text())
        assert replayed(commands, cli) == outcomes(live)
        command = commands[0]
        assert ("lines" in command) != edit
    assert (folder / "kmeans-points.csv").read_text() == "earlier"


@pytest.mark.parametrize("size", [(6.4, 3.6), (3, 5)])
@pytest.mark.parametrize("result", [small_run, lambda: ka.compare(small_run().points, 2)])
def test_a_message_hides_nothing_of_the_picture(result, size):
    driver = Driver.showing(result())
    driver.canvas.figure.set_size_inches(size)
    driver.canvas.draw()
    before, picture = driver.pixels, driver.scene.frame.slices
    driver.press("u")
    assert not np.array_equal(driver.pixels, before)
    assert np.array_equal(driver.pixels[picture], before[picture])


def test_a_message_gives_way_to_the_buttons_and_none_is_pressed_unseen(driver):
    button = driver.controls.cells["forward"].middle
    driver.press("u")
    driver.mouse("move", button, None)
    assert not driver.window.state.message
    driver.press("u")
    driver.drag(button)
    assert (driver.window.state.message, driver.place) == ("", (0, 0))


def test_lowering_k_to_the_centers_already_placed_starts_the_run():
    driver = Driver.by_hand(small_run().points, k=3, place=True)
    driver.drag(driver.at(2, 2))
    driver.drag(driver.at(8, 8))
    driver.press("down")
    assert driver.run.steps[0].centers.ravel() == pytest.approx([2, 2, 8, 8], abs=0.1)


@pytest.mark.parametrize("modifiers", ["ctrl+alt+", "alt+"])
def test_a_sign_may_be_typed_with_altgr_or_option_but_a_letter_may_not(driver, modifiers):
    driver.press(f"{modifiers}#", f"{modifiers}q")
    assert "numbers" not in driver.live.look.layers
    assert not driver.closed


def test_escape_leaves_full_screen_only_when_it_has_nothing_else_to_end(driver):
    state = driver.window.state
    driver.press("f", "end")
    run = driver.run
    driver.mouse("press", driver.at(*run.centers[0]))
    driver.mouse("move", driver.at(5, 5))
    driver.press("escape")
    assert state.fullscreen and driver.run is run
    for key in ("u", "?"):
        driver.press(key)
        assert state.message or state.cover
        driver.press("escape")
        assert state.fullscreen and not (state.message or state.cover)
    driver.press("escape")
    assert not state.fullscreen
