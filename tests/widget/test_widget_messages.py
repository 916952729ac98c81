import random

import numpy as np
import pytest
from driver import small_photo
from fake_browser import FakeBrowser
from support import small_run

import kmeans_anim as ka
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.story.words import words_in
from kmeans_anim.window import variations
from kmeans_anim.window.keys import KEYS, action_for

POINTS = [(1, 1), (1, 2), (2, 1), (8, 8), (8, 9), (9, 8)]
# How far, on average, a frame in a palette may be from its true colours, in levels of 255.
NEAR = 1.5


def browser_for(result, paused=True, **look):
    return FakeBrowser(ka.animate(result, **look).live(paused=paused))


def two_groups():
    browser = browser_for(ka.fit(POINTS, 2, centers=[(1, 1), (9, 9)]))
    browser.press("end")
    return browser


def distance_from_truth(browser):
    return np.abs(browser.pixels.astype(int) - browser.true_pixels).mean()


def test_the_result_is_the_run_on_screen_and_undo_brings_back_the_first():
    run = small_run()
    browser = browser_for(run)
    assert browser.widget.result is run
    browser.press("up")
    assert browser.widget.result.k == run.k + 1
    browser.press("ctrl+z")
    assert browser.widget.result is run


def test_the_result_has_the_points_that_were_drawn():
    browser = browser_for(ka.canvas(k=2))
    browser.drag(browser.at(1, 2), browser.at(3, 2))
    browser.drag(browser.at(6, 8), browser.at(8, 8))
    assert browser.widget.result is None
    browser.press(" ")
    centers = sorted(browser.widget.result.centers.tolist())
    assert np.allclose(centers, [(2, 2), (7, 8)], atol=0.3)


def test_clicks_place_the_centers():
    browser = browser_for(ka.canvas(POINTS, 2, click=True))
    browser.drag(browser.at(3, 3))
    browser.drag(browser.at(6, 7))
    assert np.allclose(browser.widget.result.asked.centers, [(3, 3), (6, 7)], atol=0.1)


def test_the_right_button_adds_a_point_and_shift_deletes_one():
    browser = two_groups()
    browser.drag(browser.at(5, 3), right=True)
    assert np.allclose(browser.widget.result.data.points[-1], (5, 3), atol=0.1)
    browser.drag(browser.at(5, 3), shift=True)
    assert len(browser.widget.result.data) == len(POINTS)


@pytest.mark.parametrize(("finger", "k"), [(True, 1), (False, 3)])
def test_a_finger_may_miss_a_center_by_more_than_a_mouse(finger, k):
    browser = two_groups()
    browser.drag(browser.at(*browser.widget.result.centers[0]) + np.array([19, 0]), finger=finger)
    assert browser.widget.result.k == k


def test_a_touch_that_the_browser_takes_back_changes_nothing():
    browser = two_groups()
    run = browser.widget.result
    browser.pointer("press", browser.at(4, 6))
    browser.pointer("move", browser.at(6, 4))
    assert not browser.request({"type": "cancel"})["ticking"]
    assert browser.widget.result is run
    assert distance_from_truth(browser) == 0


def test_the_wheel_zooms():
    browser = two_groups()
    before = browser.at(2, 1) - browser.at(1, 1)
    browser.pointer("wheel", browser.at(5, 5), step=1)
    assert browser.at(2, 1) - browser.at(1, 1) == pytest.approx(1.25 * before)


@pytest.mark.parametrize(
    "make",
    [
        lambda: ka.animate(small_run()),
        lambda: ka.animate(small_run(), theme="dark", colors="red,lime,cyan"),
        lambda: ka.animate(ka.compare(POINTS, k=[2, 3])),
        lambda: ka.animate(ka.elbow(POINTS, 3)),
        lambda: ka.animate(ka.photo(small_photo(), 3)),
    ],
    ids=["run", "colours", "compare", "elbow", "photo"],
)
def test_moving_frames_are_near_the_truth_and_the_last_is_exact(make):
    browser = FakeBrowser(make().live())
    assert browser.overlays[0].mode == "P"
    while browser.request(after=0.9)["ticking"]:
        assert distance_from_truth(browser) < NEAR
    assert browser.live.playback.finished
    assert distance_from_truth(browser) == 0
    assert not any(reply["error"] for reply in browser.replies)


def test_whatever_is_done_the_browser_has_the_windows_picture(folder):
    chance = random.Random(0)
    browser = browser_for(small_run())
    keys = [keys[0] for action, keys in KEYS.items() if action != "worst"]
    for key in chance.sample(keys, len(keys)):
        browser.press(key)
        for kind in ("move", *chance.choice([(), ("press", "move", "release")])):
            browser.pointer(kind, (chance.uniform(0, 400), chance.uniform(0, 400)))
            assert distance_from_truth(browser) < NEAR, key
        if chance.random() < 0.2:
            browser.resize(chance.randrange(401, 700), chance.randrange(401, 500))
        reply = browser.request(after=0.3)
        assert distance_from_truth(browser) <= (NEAR if reply["ticking"] else 0), key
    assert [reply["error"] for reply in browser.replies if reply["error"]] == []


def test_it_is_painted_at_exactly_the_size_asked_for():
    browser = two_groups()
    for size in [(333, 417), (1001, 563), (2063, 1161)]:
        assert browser.resize(*size)["size"] == list(size)
        assert browser.overlays[0].size == size


def test_the_pace_is_the_clocks_however_few_frames_are_asked_for():
    moments = []
    for frames in (3, 30):
        browser = browser_for(small_run(), paused=False)
        for _ in range(frames):
            browser.request(after=5.1 / frames)
        moments.append(browser.live.moment)
    assert moments[0].beat > 0
    assert moments[0] == pytest.approx(moments[1])


def test_it_waits_while_nobody_watches():
    browser = browser_for(small_run(), paused=False)
    assert browser.request(after=60)["ticking"]
    assert browser.live.moment.beat == 0


def test_a_closed_view_frees_the_pixels_and_keeps_the_run():
    browser = two_groups()
    before = browser.pixels
    assert browser.request({"type": "closed"})["size"] == [1, 1]
    browser.resize(640, 400)
    assert np.array_equal(browser.pixels, before)


def test_at_rest_it_asks_for_no_request_and_sends_no_picture():
    browser = two_groups()
    assert not browser.request(after=1)["ticking"]
    assert browser.overlays == []


def test_two_widgets_of_one_movie_keep_apart():
    movie = ka.animate(small_run())
    first = FakeBrowser(movie.live(paused=True))
    second = FakeBrowser(movie.live(paused=True))
    first.press("up", "end")
    second.request()
    assert second.widget.result is movie.result
    assert second.overlays == []


def test_what_s_prints_goes_to_the_browser(folder, capsys):
    browser = two_groups()
    assert "\nkmeans-anim run kmeans-points.csv" in browser.press("s")["printed"]
    assert (folder / "kmeans-points.csv").exists()
    assert browser.request()["printed"] == capsys.readouterr().out == ""


def test_nothing_is_said_to_be_in_a_terminal(folder):
    small_photo().save("photo.png")
    browser = browser_for(ka.photo("photo.png", 2))
    assert "kmeans-anim photo" in browser.press("s")["printed"]
    assert browser.window.state.message == "The command is under the picture."


def test_a_lecture_opens_at_its_slide_and_sends_its_notes(folder):
    (folder / "talk.md").write_text("## One\n- a\n\n## Two\n- b\n\n> Ask [them].\n\n## Three\n- c")
    browser = FakeBrowser(ka.lecture("talk.md", slide=2).live(paused=True))
    assert browser.replies[0]["printed"] == "== Slide 2: Two\nAsk [them]."
    assert browser.widget.result is None
    assert browser.press("3", "enter")["printed"] == "== Slide 3: Three"


def test_q_pauses_and_gives_back_the_keys_and_the_widget_still_works():
    browser = browser_for(small_run(), paused=False)
    assert browser.press("f")["fullscreen"]
    reply = browser.press("q")
    assert reply["quit"] and not reply["ticking"] and not reply["fullscreen"]
    reply = browser.press(" ")
    assert reply["ticking"] and not reply["quit"]


def broken(*_):
    raise MemoryError("no room")


def test_a_failed_key_is_reported_and_the_next_still_works(monkeypatch):
    monkeypatch.setattr(variations, "new_start", broken)
    browser = two_groups()
    assert "MemoryError: no room" in browser.press("n", "up")["error"]
    assert browser.widget.result.k == 3


def test_a_failed_frame_is_reported_and_the_next_is_whole(monkeypatch):
    browser = browser_for(small_run(), paused=False)
    with monkeypatch.context() as patch:
        patch.setattr(Scene, "picture", broken)
        reply = browser.request(after=1)
    assert "no room" in reply["error"] and not reply["ticking"]
    assert not browser.press("end")["error"]
    assert browser.overlays[0].size == browser.picture.size
    assert distance_from_truth(browser) == 0


@pytest.mark.parametrize("language", ["en", "ru", "zh"])
def test_every_touch_button_presses_a_key_that_the_window_has(language):
    setup = words_in(language, "kmeans_anim.widget").phrases
    english = words_in("en", "kmeans_anim.widget").phrases
    for group in ("buttons", "menu", "tools"):
        assert [key for key, _ in setup[group]] == [key for key, _ in english[group]]
    actions = [action_for(key) for key, _ in setup["buttons"] + setup["menu"]]
    assert None not in actions
    assert actions[:4] == ["back", "toggle", "forward", "undo"]


def test_a_glide_after_a_rest_sends_only_what_changes():
    browser = browser_for(small_run(), paused=False)
    browser.press("end", "left", "left", "left")
    browser.press(" ")
    sizes = []
    while browser.request(after=0.3)["ticking"]:
        sizes += [overlay.size for overlay in browser.overlays]
    assert sizes and browser.picture.size not in sizes


@pytest.mark.parametrize("event", [{"type": "left-fullscreen"}, {"type": "key", "key": "q"}])
def test_full_screen_is_left_even_while_the_help_is_up(event):
    browser = browser_for(small_run())
    assert browser.press("f", "?")["fullscreen"]
    assert not browser.request(event)["fullscreen"]
