import subprocess

import numpy as np
import pytest
from matplotlib import pyplot as plt
from PIL import Image
from support import needs

import kmeans_anim as ka
from kmeans_anim.drawing.theme import THEMES
from kmeans_anim.errors import InputError

POINTS = np.array([(1.0, 1), (2, 1.5), (8, 6), (9, 7.5)])
BLUE = THEMES["light"].colour(0)


@pytest.fixture(autouse=True)
def _no_figures_left():
    yield
    plt.close("all")


def bare(points=POINTS):
    return ka.animate(ka.fit(points, centers=POINTS[[0, 2]]), hide="all")


def saved(figure, name, dpi=110):
    figure.savefig(name, dpi=dpi, bbox_inches="tight")
    if name.endswith(".pdf"):
        subprocess.run(["pdftoppm", "-r", "110", "-png", "-singlefile", name, "a"], check=True)
    with Image.open("a.png") as image:
        return np.array(image.convert("RGB")).astype(int)


def middle_of(pixels, colour):
    return np.argwhere(abs(pixels - colour).max(axis=-1) < 25).mean(axis=0)


@pytest.mark.parametrize("name", ["a.png", pytest.param("a.pdf", marks=needs("pdftoppm"))])
@pytest.mark.parametrize("limits", [(0.7, 1.2, 0.8, 1.2), (1.2, 0.5, 1.1, 0.6)])
@pytest.mark.parametrize("copies", [1, 8_000])
def test_an_overlay_lands_on_its_point_after_zooming_and_resizing(folder, name, limits, copies):
    figure, (_, ax) = plt.subplots(1, 2)
    # The first assign has its centers on the points, so take the update.
    movie = bare(POINTS.repeat(copies, axis=0))
    assert movie.plot(3, ax=ax) is ax
    figure.canvas.draw()
    ax.axis(limits)
    figure.set_size_inches(9, 6)
    under = saved(figure, name)
    ax.plot(*POINTS[0], "o", color="red", markersize=5)
    row, column = middle_of(saved(figure, name), (255, 0, 0)).round().astype(int)
    around = under[row - 14 : row + 15, column - 14 : column + 15]
    drawn = np.argwhere(around[..., 0] < 200)
    np.testing.assert_allclose(drawn.mean(axis=0), (14, 14), atol=1.6)


def test_the_step_decides_what_is_drawn(folder):
    def blue(step):
        figure = plt.figure()
        assert bare().plot(step) is figure.axes[0]
        return (saved(figure, "a.png") == BLUE).all(axis=-1).sum()

    assert blue(0) == 0 < blue(1) < blue(-1)


def test_the_users_own_labels_and_limits_stay():
    ax = plt.axes(xlabel="mine", xlim=(0, 50))
    ka.animate(ka.fit(ka.Dataset(POINTS, ("a", "$b^$")), 2)).plot(ax=ax)
    ax.figure.canvas.draw()
    assert (ax.get_xlabel(), ax.get_ylabel(), ax.get_xlim()) == ("mine", "$b^$", (0, 50))
    assert ax.get_ylim()[0] < 1 and ax.get_ylim()[1] > 7.5


def test_a_comparison_takes_axes_for_each_panel():
    movie = ka.animate(ka.compare(POINTS, k=[2, 3]))
    assert [ax.get_title() for ax in movie.plot()] == ["k = 2", "k = 3"]
    with pytest.raises(InputError, match="a list of 2 Axes"):
        movie.plot(ax=plt.gca())


def test_what_cannot_be_drawn_is_refused():
    with pytest.raises(InputError, match="from 0 to 4"):
        bare().plot(5)
    with pytest.raises(InputError, match="linear axes"):
        bare().plot(ax=plt.axes(xscale="log"))
