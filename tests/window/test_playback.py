import pytest
from support import scene_of, small_run

from kmeans_anim.options import Look
from kmeans_anim.window.playback import Playback

ASSIGN, UPDATE = 2, 3


@pytest.fixture
def playback():
    return Playback(scene_of(small_run(init="random")).timeline, Look())


def test_one_long_tick_lands_where_many_short_ones_do(playback):
    other = Playback(playback.timeline, Look())
    playback.tick(3.1)
    for _ in range(310):
        other.tick(0.01)
    assert playback.moment == pytest.approx(other.moment)
    assert playback.beat > UPDATE


def test_forward_glides_one_half_step_and_pauses(playback):
    playback.seek(ASSIGN)
    playback.forward()
    playback.tick(0.22)
    assert playback.moment == pytest.approx((UPDATE, 0.5))
    playback.tick(60)
    assert playback.moment == (UPDATE, 1)
    assert not playback.moving


def test_quick_presses_each_count(playback):
    for _ in range(5):
        playback.forward()
    playback.tick(60)
    assert playback.moment == (5, 1)


def test_forward_in_mid_glide_finishes_that_step(playback):
    playback.seek(ASSIGN)
    playback.toggle()
    playback.tick(0.6)
    playback.forward()
    playback.tick(60)
    assert playback.moment == (UPDATE, 1)


def test_it_stays_on_the_result_and_space_plays_again(playback):
    playback.tick(1e6)
    assert playback.finished
    assert not playback.moving
    playback.toggle()
    assert (playback.beat, playback.moving) == (0, True)


def test_speed_scales_time(playback):
    for _ in range(2):
        playback.change_speed(1)
    playback.tick(0.44)
    assert playback.moment == pytest.approx((1, 0.5))
