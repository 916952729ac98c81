"""Other platforms' toolkits, as stand-ins that do what their source says. None is the real one."""

import sys
from types import SimpleNamespace
from unittest import mock

import matplotlib as mpl
import pytest
from driver import Driver
from support import small_run

import kmeans_anim as ka
from kmeans_anim.window import opening, toolkits


@pytest.mark.parametrize(
    ("step", "events_per_second"), [(1, 60), (1, 120), (40, 60)], ids=["macosx", "120 Hz", "Qt"]
)
@pytest.mark.parametrize("direction", [1, -1])
def test_a_swipe_on_a_trackpad_zooms_like_a_few_notches(step, events_per_second, direction):
    driver = Driver.showing(small_run())
    before = driver.scene.plots[0].view.units_per_pixel[0]
    pixel = driver.at(5, 5)
    with mock.patch.object(driver.window.repainter, "refresh"):
        for _ in range(events_per_second // 2):
            driver.mouse("wheel", pixel, None, step=step * direction)
            driver.wait(1 / events_per_second)
    zoom = before / driver.scene.plots[0].view.units_per_pixel[0]
    assert 2 < zoom**direction < 4


def test_every_notch_of_a_wheel_counts():
    driver = Driver.showing(small_run())
    before = driver.scene.plots[0].view.units_per_pixel[0]
    driver.wheel(driver.at(5, 5), -8)
    assert driver.scene.plots[0].view.units_per_pixel[0] == pytest.approx(before * 1.25**8)


def test_macos_enters_the_main_loop_which_activates_and_then_leaves_it(monkeypatch):
    happened = []
    native = SimpleNamespace(stop=lambda: happened.append("stopped"))
    monkeypatch.setitem(sys.modules, "matplotlib.backends._macosx", native)
    driver = Driver.showing(small_run())
    timer = mock.Mock()

    def main_loop():
        happened.append("activated")
        timer.start.assert_called_once()
        timer.add_callback.call_args.args[0]()

    canvas = driver.canvas
    canvas.required_interactive_framework = "macosx"
    canvas.new_timer = lambda interval: timer
    canvas.manager = SimpleNamespace(canvas=canvas, start_main_loop=main_loop)
    opening.wait_for(driver.window)
    assert happened == ["activated", "stopped"]


def test_macos_prefers_its_own_canvas(monkeypatch):
    monkeypatch.setattr(mpl, "get_backend", lambda: "module://backend_interagg")
    monkeypatch.setattr(sys, "platform", "darwin")
    assert opening._backend_in_place_of_pyplots() == "macosx"


class TkOnWindows:
    """A manager and its window. A projector lies beside a primary monitor 1920 wide."""

    def __init__(self, x):
        self.window = self
        self.canvas = mock.Mock(required_interactive_framework="tk")
        self.x = x
        self.frameless = self.fullscreen = self.zoomed = False

    def fills(self):
        if self.fullscreen:
            return "primary"
        if self.frameless and self.zoomed:
            return "primary" if 0 <= self.x < 1920 else "projector"
        return None

    def full_screen_toggle(self):
        self.fullscreen = not self.fullscreen

    def overrideredirect(self, on=None):
        if on is not None:
            self.frameless = on
        return self.frameless

    def state(self, name):
        self.zoomed = name == "zoomed"

    def winfo_rootx(self):
        return 0 if self.fullscreen else self.x

    def __getattr__(self, name):
        sizes = {"rooty": 0, "width": 800, "height": 450, "screenwidth": 1920, "screenheight": 1080}
        return lambda: sizes[name.removeprefix("winfo_")]


@pytest.mark.parametrize(
    ("x", "monitor"), [(100, "primary"), (2000, "projector"), (-1200, "projector")]
)
def test_full_screen_on_windows_stays_on_its_monitor(x, monitor, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    tk = TkOnWindows(x)
    toolkits.toggle_fullscreen(tk)
    assert tk.fills() == monitor
    toolkits.toggle_fullscreen(tk)
    assert not (tk.fullscreen or tk.frameless or tk.zoomed)


@pytest.fixture
def qt_plugin(monkeypatch):
    """Qt's X11 plugin on Linux, where pyplot has chosen Qt."""
    core = mock.Mock()
    core.QCoreApplication.instance.return_value = None
    plugin = core.QPluginLoader.return_value
    plugin.errorString.return_value = "libxcb-cursor.so.0: cannot open shared object file"
    monkeypatch.setitem(sys.modules, "matplotlib.backends.qt_compat", SimpleNamespace(QtCore=core))
    monkeypatch.setattr(mpl, "get_backend", lambda: "QtAgg")
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.delenv("QT_QPA_PLATFORM", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    return plugin


@pytest.mark.parametrize(("loads", "backend"), [(True, None), (False, "tkagg")])
def test_tk_stands_in_for_a_qt_that_would_abort(loads, backend, qt_plugin, monkeypatch):
    monkeypatch.setattr(toolkits, "has_tk", lambda: True)
    qt_plugin.load.return_value = loads
    assert opening._backend_in_place_of_pyplots() == backend


def test_without_tk_the_missing_library_is_named(qt_plugin, monkeypatch):
    monkeypatch.setattr(toolkits, "has_tk", lambda: False)
    qt_plugin.load.return_value = False
    with pytest.raises(ka.NoWindowError, match=r"libxcb-cursor\.so\.0.*install"):
        ka.animate(small_run()).show()
