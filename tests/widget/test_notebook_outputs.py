"""What each way of showing a movie leaves in a notebook's cell."""

import re
import sys
from base64 import b64decode
from io import BytesIO

import IPython
import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from PIL import Image
from support import pixels_at, scene_of, small_run

import kmeans_anim as ka

WIDGET = "application/vnd.jupyter.widget-view+json"
POINTS = [(1, 1), (1, 2), (8, 8), (8, 9)]


@pytest.fixture
def without_anywidget(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)


@pytest.fixture
def shown(monkeypatch):
    """The HTML of all that is displayed, in a stand-in for a notebook."""
    pages = []
    monkeypatch.setattr(IPython, "get_ipython", lambda: type("Shell", (), {"kernel": None}))
    monkeypatch.setattr(IPython.display, "display", lambda it: pages.append(it._repr_html_()))
    return pages


def test_in_a_kernel_show_gives_one_widget_and_a_still_of_the_last_picture(folder, monkeypatch):
    monkeypatch.delenv("MPLBACKEND")
    code = "import kmeans_anim as ka; ka.animate(ka.fit([1, 2, 8, 9], 2), size='640x360').show()"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    widget, still = NotebookClient(notebook).execute().cells[0].outputs
    assert WIDGET in widget["data"]
    picture = Image.open(BytesIO(b64decode(still["data"]["image/png"])))
    assert np.array_equal(picture, pixels_at(scene_of(ka.fit([1, 2, 8, 9], 2), size="640x360")))


def test_without_anywidget_show_gives_the_player_and_one_line(without_anywidget, shown):
    ka.animate(small_run(), size="320x240").show()
    (page,) = shown
    (line,) = re.findall("<p>(.*?)</p>", page)
    assert page.count("<iframe") == 1
    assert "pip install anywidget" in line and "kmeans-anim" not in line


@pytest.mark.parametrize(("points", "players"), [(POINTS, 1), (None, 0)])
def test_a_canvas_that_cannot_be_clicked_asks_for_no_click(
    points, players, without_anywidget, shown
):
    ka.animate(ka.canvas(points, 2, click=True), size="320x240").show()
    (page,) = shown
    assert "Click to place" not in page and "Drag to spray" not in page
    assert page.count("<iframe") == players
    assert page.count("pip install anywidget") == 1


def test_a_canvas_on_the_last_line_points_to_the_widget():
    assert ".live()" in ka.animate(ka.canvas(k=2))._repr_html_()


def test_without_anywidget_live_says_what_to_install(without_anywidget):
    with pytest.raises(ImportError, match="pip install anywidget"):
        ka.animate(small_run()).live()


def test_outside_a_notebook_show_still_says_that_no_window_can_open():
    with pytest.raises(ka.NoWindowError):
        ka.animate(small_run()).show()


def test_the_still_of_a_waiting_canvas_asks_for_nothing():
    canvas = ka.canvas(POINTS, 2, click=True)
    still = ka.animate(canvas).live()._new_still()
    picture = Image.open(BytesIO(b64decode(still["image/png"])))
    assert np.array_equal(
        picture, pixels_at(scene_of(canvas, size="1280x720", hide="captions,chart"))
    )
    assert "Click" not in still["text/html"]
