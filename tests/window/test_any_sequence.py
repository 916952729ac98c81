"""No sequence of keys and clicks breaks the window, or loses a drawn point."""

import csv
from dataclasses import replace
from pathlib import Path

import numpy as np
from driver import LOOK, Driver, slide, small_photo
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

import kmeans_anim as ka
from kmeans_anim.results.act import Act
from kmeans_anim.story.contents import Contents
from kmeans_anim.window.keys import KEYS as KEYS_OF_ACTIONS


def lecture():
    asking = replace(LOOK, ask=True, pages="key")
    run, photo = ka.fit(ka.generate(points=20), 2), ka.photo(small_photo(), 2)
    acts = [Act(run, asking, "So."), Act(ka.canvas(k=2), LOOK), slide(), Act(photo, LOOK)]
    return Driver(acts, contents=Contents(["Run", "Draw", "", "Photo"]))


def columns(count):
    points = np.random.default_rng(0).integers(0, 9, (12, count))
    return ka.Dataset(points, names=[*"abcdefghijkl"])


STARTS = [
    lecture,
    lambda: Driver.showing(ka.fit(ka.generate(points=30), 3), paused=False),
    lambda: Driver.showing(ka.fit([(0, 0), (1, 1)], start_labels=[1, 2]), explain=True),
    lambda: Driver.showing(ka.fit([(5, 5)], 1, standardize=True)),
    lambda: Driver.showing(ka.fit(ka.generate("blobs", 30), 2), truth=True, profile=True),
    lambda: Driver.showing(ka.fit(columns(1), 2), theme="print"),
    lambda: Driver.showing(ka.fit(columns(3), 2, standardize=True), ask=True),
    lambda: Driver.showing(ka.compare(ka.generate(points=4), [1, 3])),
    lambda: Driver.showing(ka.compare(ka.generate("blobs", 20), 2), truth=True, profile=True),
    lambda: Driver.showing(ka.elbow(ka.generate(points=5), 2)),
    lambda: Driver.by_hand([(0, 0), (1, 1), (1, 1)], k=2, place=True),
    lambda: Driver.by_hand([1, 2, 5], k=2, place=True),
    lambda: Driver.by_hand(k=9, standardize=True),
    lambda: Driver.by_hand(k=2, place=True),
]
KEYS = [
    *(keys[0] for action, keys in KEYS_OF_ACTIONS.items() if action != "quit"),
    "left",
    "right",
    None,
]
KEYS += ["2", "enter"]
PIXELS = st.tuples(st.integers(-20, 660), st.integers(-20, 380))
ON_PLOT = st.tuples(st.integers(40, 330), st.integers(20, 300))
BUTTONS = st.sampled_from([1, 1, 2, 3])


def saved_points():
    """Each saved row's first cell, and its first two."""
    files = (path.read_text("utf-8-sig").splitlines() for path in Path().glob("*.csv"))
    return {tuple(row[:n]) for lines in files for row in csv.reader(lines) for n in (1, 2)}


class AnyUser(RuleBasedStateMachine):
    driver = None

    @initialize(start=st.integers(0, len(STARTS) - 1), at_the_end=st.booleans())
    def start(self, start, at_the_end):
        for path in Path().iterdir():
            path.unlink()
        self.driver = STARTS[start]()
        self.driver.press(*["end"] * at_the_end)
        # Each scene's points as last seen, those among them that came by hand, and who may go.
        self.points, self.drawn, self.shifted = {}, set(), False
        self.note(by_hand=False)

    def note(self, by_hand=True, may_remove=False):
        """Only undo, redo and Shift may take a drawn point away unsaved."""
        for scene, live in self.driver.show.live_acts.items():
            if live.version.data is None:
                continue
            now = {(scene, tuple(map(repr, row))) for row in live.version.data.points.tolist()}
            before = self.points.get(scene, now)
            if may_remove or self.shifted:
                self.drawn -= before - now
            self.drawn |= now - before if by_hand else set()
            self.points[scene] = now
        gone = self.drawn.difference(*self.points.values())
        assert not gone or {point for _, point in gone} <= saved_points()

    @rule(keys=st.lists(st.sampled_from(KEYS), min_size=1, max_size=3))
    def press(self, keys):
        for key in keys:
            self.driver.press(key)
            self.note(by_hand=key not in ("d", "u", "y"), may_remove=key in ("u", "y"))

    @rule()
    def hold_back(self):
        self.press(["left"] * 8)

    @rule(seconds=st.sampled_from([0.05, 0.3, 0.9, 50]))
    def wait(self, seconds):
        self.driver.wait(seconds)

    @rule(kind=st.sampled_from(["press", "move", "release"]), at=PIXELS | ON_PLOT, button=BUTTONS)
    def mouse(self, kind, at, button):
        self.driver.mouse(kind, at, button)
        self.note()

    @rule(path=st.lists(PIXELS | ON_PLOT, min_size=1, max_size=2), button=BUTTONS)
    def drag(self, path, button):
        self.driver.drag(*path, button=button)
        self.note()
        self.shifted = False

    @rule(which=st.integers(0, 9), to=st.lists(PIXELS, max_size=1))
    def click_or_drag_a_center(self, which, to):
        if not self.driver.live.beat.exhibit and len(centers := self.driver.live.centers(0)):
            self.drag([self.driver.at(*centers[which % len(centers)]), *to], 1)

    @rule(which=st.integers(0, 99), to=st.lists(PIXELS | ON_PLOT, max_size=1), go=st.integers(0, 3))
    def point_at_carry_or_delete_a_point(self, which, to, go):
        plots = self.driver.scene.plots
        if plots and len(pixels := plots[0].points.pixels):
            pixel = pixels[which % len(pixels)]
            events = [("move", pixel), ("press", pixel), *(("move", each) for each in to)]
            for kind, at in [*events, ("release", pixel)][: (1, 3, 4, 4)[go]]:
                self.driver.mouse(kind, at, shift=True)
            self.shifted = go > 0
            self.note()
            self.shifted = go == 1

    @rule(at=ON_PLOT, notches=st.sampled_from([-3, -1, 1, 3]))
    def wheel(self, at, notches):
        self.driver.wheel(at, notches)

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
        driver.window.state.stage.scene = None
        driver.canvas.draw()
        assert np.array_equal(shown, driver.pixels)

    def teardown(self):
        if self.driver:
            self.driver.close()
            self.note()
            assert {point for _, point in self.drawn} <= saved_points()


def test_no_sequence_of_keys_and_clicks_breaks_the_window(folder):
    # Shrinking a failure would take minutes; its steps are printed as they are.
    quick = settings(max_examples=25, stateful_step_count=15, phases=[Phase.generate])
    run_state_machine_as_test(AnyUser, settings=quick)
