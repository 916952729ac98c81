"""No sequence of keys and clicks breaks the window."""

import numpy as np
from driver import Driver
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import kmeans_anim as ka

STARTS = [
    lambda: Driver.showing(ka.fit(ka.generate(points=30), 3), paused=False),
    lambda: Driver.showing(ka.fit([(0, 0), (1, 1)], 2), explain=True),
    lambda: Driver.showing(ka.fit([(5, 5)], 1, standardize=True)),
    lambda: Driver.showing(ka.fit(ka.generate("blobs", 30), 2), truth=True),
    lambda: Driver.showing(ka.compare(ka.generate(points=4), [1, 3])),
    lambda: Driver.showing(ka.elbow(ka.generate(points=5), 2)),
    lambda: Driver.by_hand([(0, 0), (1, 1), (1, 1)], k=2, place=True),
    lambda: Driver.by_hand(k=9, standardize=True),
    lambda: Driver.by_hand(k=2, place=True),
]
KEYS = [*" +-rnsfb?vtloecux", "right", "left", "home", "end", "up", "down", "escape", None]
PIXELS = st.tuples(st.integers(-20, 660), st.integers(-20, 380))
ON_PLOT = st.tuples(st.integers(40, 330), st.integers(20, 300))
BUTTONS = st.sampled_from([1, 1, 2, 3])


class AnyUser(RuleBasedStateMachine):
    @initialize(start=st.integers(0, len(STARTS) - 1))
    def start(self, start):
        self.driver = STARTS[start]()

    @rule(keys=st.lists(st.sampled_from(KEYS), min_size=1, max_size=3))
    def press(self, keys):
        self.driver.press(*keys)

    @rule(seconds=st.sampled_from([0.05, 0.3, 0.9, 50]))
    def wait(self, seconds):
        self.driver.wait(seconds)

    @rule(kind=st.sampled_from(["press", "move", "release"]), at=PIXELS | ON_PLOT, button=BUTTONS)
    def mouse(self, kind, at, button):
        self.driver.mouse(kind, at, button)

    @rule(path=st.lists(PIXELS | ON_PLOT, min_size=1, max_size=2), button=BUTTONS)
    def drag(self, path, button):
        self.driver.drag(*path, button=button)

    @rule(which=st.integers(0, 9), to=st.lists(PIXELS, max_size=1))
    def click_or_drag_a_center(self, which, to):
        if len(centers := self.driver.live.sketch.centers):
            self.driver.drag(self.driver.at(*centers[which % len(centers)]), *to)

    @rule(size=st.sampled_from([(6.4, 3.6), (3, 5), (0.7, 0.7), (6, 0.2)]))
    def resize(self, size):
        self.driver.canvas.figure.set_size_inches(size)
        self.driver.canvas.draw()

    @invariant()
    def the_run_is_right_and_no_pixel_is_stale(self):
        driver = self.driver
        assert not driver.closed
        if isinstance(driver.run, ka.Run):
            assert np.array_equal(driver.run.labels, driver.run.predict(driver.run.points))
        shown = driver.pixels
        driver.window.stage.scene = None
        driver.canvas.draw()
        assert np.array_equal(shown, driver.pixels)


def test_no_sequence_of_keys_and_clicks_breaks_the_window(folder):
    run_state_machine_as_test(AnyUser, settings=settings(max_examples=30, stateful_step_count=20))
