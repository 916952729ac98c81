"""The program's own window on a virtual screen, worked with xdotool."""

import os
import signal
import subprocess
import sys
from importlib.util import find_spec

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import ImageGrab
from support import needs, pixels_at, scene_of, wait_for

import kmeans_anim as ka
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.layout import unit_of

pytestmark = [
    needs("Xvfb", "xdotool", "openbox", "setxkbmap"),
    pytest.mark.skipif(not find_spec("_tkinter"), reason="needs Tk"),
]
# A whole number of millimetres at 96 dpi, so that Tk does not scale the window.
SCREEN = (1440, 960)


class Desktop:
    def __init__(self, display):
        self.env = {"DISPLAY": display, "MPLBACKEND": "tkagg", "LC_ALL": "C.UTF-8"}

    def run(self, line):
        done = subprocess.run(line.split(), env={**os.environ, **self.env}, capture_output=True)
        return done.stdout.decode().strip()

    def find_window(self):
        self.window = wait_for(
            lambda: self.run("xdotool search --onlyvisible --name ^kmeans-anim$")
        )
        self.run(f"xdotool windowactivate --sync {self.window}")

    def pixels(self):
        self.run(f"xdotool mousemove --window {self.window} 0 0")
        lines = self.run(
            f"xdotool getmouselocation --shell getwindowgeometry --shell {self.window}"
        )
        found = [int(line.split("=")[1]) for line in lines.splitlines()]
        (x, y), (width, height) = found[:2], found[-3:-1]
        image = ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.env["DISPLAY"])
        return np.array(image.convert("RGB"))

    def drag(self, start, end):
        # Openbox holds the pointer at a press; without --sync a later move would overtake this one.
        first, second = (f"--window {self.window} {x} {y}" for x, y in (start, end))
        self.run(f"xdotool mousemove {first} mousedown 1 mousemove --sync {second} mouseup 1")

    def scene(self, run, pixels):
        """The scene of `run`, at the size of the window less its row of buttons."""
        height, width, _ = pixels.shape
        return scene_of(run, size=(width, round(height - 40 * unit_of(Box(0, 0, width, height)))))

    def wait_until_showing(self, run, beat, size=(800, 450)):
        def showing():
            pixels = self.pixels()
            if pixels.shape[1::-1] != size:
                return False
            expected = pixels_at(self.scene(run, pixels), beat)
            return np.array_equal(pixels[: len(expected)], expected)

        wait_for(showing)


@pytest.fixture
def desktop(request):
    dpi = getattr(request, "param", 96)
    command = f"Xvfb -displayfd 1 -noreset -dpi {dpi} -screen 0 {SCREEN[0]}x{SCREEN[1]}x24".split()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        desktop = Desktop(f":{server.stdout.readline().strip()}")
        with subprocess.Popen(["openbox"], env={**os.environ, **desktop.env}) as manager:
            try:
                wait_for(lambda: desktop.run("xdotool get_num_desktops"))
                # The first key changes the keyboard, and Openbox misses shortcuts while it adapts.
                desktop.run("xdotool key shift")
                yield desktop
            finally:
                manager.terminate()
                server.terminate()


@pytest.fixture
def run():
    return ka.fit(ka.generate(), 5)


def assert_ends_cleanly(process):
    output, errors = process.communicate(timeout=30)
    assert (process.returncode, errors) == (0, "")
    return output


def test_it_plays_stays_on_the_result_and_quits(spawn, desktop, run, folder):
    process = spawn("run --k 5 --steps 50 --size 800x450 --pause 0.1", env=desktop.env)
    desktop.find_window()
    desktop.wait_until_showing(run, -1)
    # matplotlib's own bindings would make an axis logarithmic here, or open a dialog.
    desktop.run("xdotool key k g Escape Left")
    desktop.wait_until_showing(run, -2)
    desktop.run("xdotool key space")
    desktop.wait_until_showing(run, -1)
    desktop.run("xdotool key q")
    assert "Converged" in assert_ends_cleanly(process)
    assert not list(folder.iterdir())


def test_a_clicker_a_resize_and_full_screen(spawn, desktop, run):
    process = spawn("run --size 800x450 --paused", env=desktop.env)
    desktop.find_window()
    desktop.wait_until_showing(run, 0)
    desktop.run("xdotool key" + " Next" * 8 + " Prior")
    desktop.wait_until_showing(run, 7)
    desktop.run("xdotool key period")
    wait_for(lambda: not desktop.pixels().any())
    desktop.run(f"xdotool key b windowsize {desktop.window} 500 700")
    desktop.wait_until_showing(run, 7, (500, 700))
    desktop.run("xdotool key F5")
    desktop.wait_until_showing(run, 7, SCREEN)
    desktop.run("xdotool key Escape")
    desktop.wait_until_showing(run, 7, (500, 700))
    desktop.run("xdotool key alt+F4")
    assert_ends_cleanly(process)


@pytest.mark.parametrize("desktop", [192], indirect=True)
def test_a_dense_screen_gets_every_pixel(spawn, desktop, run):
    spawn("run --size 480x270 --pause 0.1", env=desktop.env)
    desktop.find_window()
    wait_for(lambda: desktop.pixels().shape[1] >= 480)
    desktop.wait_until_showing(run, -1, desktop.pixels().shape[1::-1])


def test_a_drag_is_kept_under_a_russian_layout(spawn, desktop, run, folder):
    desktop.run("setxkbmap ru")
    process = spawn("run --size 800x450 --paused", env=desktop.env)
    desktop.find_window()
    desktop.run("xdotool key End")
    desktop.wait_until_showing(run, -1)
    view = desktop.scene(run, desktop.pixels()).plots[0].view
    start, end = view.to_pixels(np.array([run.centers[0], (9, 9)])).round().astype(int)
    desktop.drag(start, end)
    # 39 and 24 are the keys that read S and Q on an English keyboard.
    desktop.run("xdotool key 39")
    wait_for((folder / "kmeans-points.csv").exists)
    desktop.run("xdotool key 24")
    dragged = assert_ends_cleanly(process).split('--centers "')[1].split(";")[0]
    assert [*map(float, dragged.split(","))] == pytest.approx([9, 9], abs=0.1)


def test_ctrl_shift_z_redoes(spawn, desktop, run):
    spawn("run --size 800x450 --paused", env=desktop.env)
    desktop.find_window()
    desktop.run("xdotool key n ctrl+z End")
    desktop.wait_until_showing(run, -1)
    desktop.run("xdotool key ctrl+shift+z End")
    desktop.wait_until_showing(ka.fit(run.data, 5, seed=1), -1)


def spray(desktop):
    wait_for(lambda: desktop.pixels().std() > 5)
    blank = desktop.pixels()
    desktop.drag((150, 150), (250, 250))
    wait_for(lambda: (desktop.pixels() != blank)[150:250, 150:250].any())


@pytest.mark.parametrize("stop", ["alt+F4", signal.SIGINT, signal.SIGTERM])
def test_a_drawing_is_saved_however_the_window_is_stopped(stop, spawn, desktop, folder):
    process = spawn("run --dataset draw --size 800x450", env=desktop.env, preexec_fn=heed_ctrl_c)
    desktop.find_window()
    spray(desktop)
    if isinstance(stop, str):
        desktop.run(f"xdotool key {stop}")
    else:
        process.send_signal(stop)
    output, errors = process.communicate(timeout=30)
    assert (process.returncode, errors.strip()) == (0 if isinstance(stop, str) else 130, "")
    assert "kmeans-anim run kmeans-points.csv" in output
    assert len(ka.read_table(folder / "kmeans-points.csv")) > 20


def heed_ctrl_c():
    """A shell starts its background jobs deaf to it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def python(desktop, code, **env):
    code = f"import kmeans_anim as ka; movie = ka.animate(ka.fit(ka.generate()))\n{code}"
    env = {**os.environ, **desktop.env, **env}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [sys.executable, "-c", code]
    return subprocess.Popen(command, env=env, text=True, preexec_fn=heed_ctrl_c, **pipes)


def test_ctrl_c_inside_a_frame_reaches_the_caller(desktop):
    code = """
import signal; from kmeans_anim.window.repainter import Repainter
Repainter.refresh = lambda _: signal.raise_signal(signal.SIGINT)
try: movie.show()
except KeyboardInterrupt: print("stopped")
"""
    assert assert_ends_cleanly(python(desktop, code)) == "stopped\n"


@pytest.mark.parametrize("desktop", [96, 144], indirect=True)
def test_a_window_too_large_for_the_screen_shrinks_in_proportion(spawn, desktop):
    spawn("run --size 1600x900", env=desktop.env)
    desktop.find_window()
    height, width, _ = wait_for(lambda: (p := desktop.pixels()).std() > 5 and p.shape)
    assert SCREEN[0] / 2 < width < SCREEN[0]
    assert width / height == pytest.approx(16 / 9, abs=0.01)


# Stand-ins: PyCharm names this backend, and Spyder's maintainers advise looking for this shell.
IN_SPYDER = """
import IPython; IPython.get_ipython = lambda: shell
shell = type("SpyderShell", (IPython.InteractiveShell,), {"kernel": None})()
"""


@pytest.mark.parametrize(
    ("setting", "backend"),
    [
        ("import matplotlib; matplotlib.rcParams['interactive'] = True", "tkagg"),
        ("", "module://backend_interagg"),
        (IN_SPYDER, "module://matplotlib_inline.backend_inline"),
    ],
    ids=["interactive", "PyCharm", "Spyder"],
)
def test_a_window_opens_and_stays_and_leaves_the_backend_alone(setting, backend, desktop, run):
    code = f"{setting}\nmovie.show(paused=True); import matplotlib; print(matplotlib.get_backend())"
    process = python(desktop, code, MPLBACKEND=backend)
    desktop.find_window()
    desktop.run(f"xdotool windowsize {desktop.window} 800 450 key End")
    desktop.wait_until_showing(run, -1)
    desktop.run("xdotool key q")
    assert assert_ends_cleanly(process) == f"{backend}\n"


def test_a_notebook_that_asked_for_tk_gets_the_window_and_no_widget(desktop):
    code = """%matplotlib tk
import kmeans_anim as ka; from kmeans_anim.window.opening import open_windows
ka.animate(ka.fit([1, 2, 8], 2)).show(paused=True); print(len(open_windows), end="")"""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    NotebookClient(notebook).execute(env={**os.environ, **desktop.env})
    assert [output.get("text") for output in notebook.cells[0].outputs] == ["1"]
