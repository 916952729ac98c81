import numpy as np
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from support import count_of, painted, pixels_at, scene_of, small_run

import kmeans_anim as ka
from kmeans_anim.data.dataset import Classes, Dataset
from kmeans_anim.drawing.raster import Raster
from kmeans_anim.drawing.regions import region_polygons
from kmeans_anim.drawing.theme import THEMES
from kmeans_anim.drawing.ticks import round_ticks
from kmeans_anim.options import DEFAULT_LAYERS
from kmeans_anim.story.timeline import Moment
from kmeans_anim.story.words import words_in

LIGHT = THEMES["light"]
SQUARE = np.random.default_rng(0).random((80, 2))
NO_CLUTTER = "trails,rings,chart,captions"


@pytest.mark.parametrize(
    "scene",
    [
        lambda: scene_of(small_run(), size="480x270"),
        lambda: scene_of(small_run(20), size="400x400", show="lines", theme="dark"),
        lambda: scene_of(small_run(centers=[(0, 0), (5, 5), (1e6, 1e6)]), size="480x270"),
        lambda: scene_of(ka.compare(ka.generate("blobs", 90)), truth=True, size="640x360"),
        lambda: scene_of(ka.fit(ka.generate(points=25_000), steps=3), size="480x270"),
    ],
)
def test_pixels_depend_on_the_moment_alone(scene):
    scene, rng = scene(), np.random.default_rng(0)
    raster = Raster(RendererAgg(*scene.look.frame_size, 72))
    for beat in rng.integers(len(scene.timeline.beats), size=8):
        for progress in (*rng.random(2), 1.0):
            before, picture = raster.pixels.copy(), scene.picture(Moment(int(beat), progress))
            for box in raster.show(picture):
                before[box.slices] = raster.pixels[box.slices]
            assert np.array_equal(before[..., :3], painted(picture))


def colour_under(scene, pixels, points):
    columns, rows = scene.plots[0].view.to_pixels(points).round().astype(int).T
    return pixels[rows, columns]


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(
    "points",
    [SQUARE, SQUARE * 1e-12, SQUARE + 1.7e9, SQUARE * 1e140, SQUARE * (1, 500), SQUARE * (1, 0)],
    ids=["plain", "tiny", "offset", "huge", "sliver", "line"],
)
def test_points_have_their_clusters_colour(points, theme):
    run = ka.fit(points, 4)
    scene = scene_of(run, theme=theme, hide=NO_CLUTTER)
    view = scene.plots[0].view
    gaps = np.linalg.norm(view.to_pixels(points)[:, None] - view.to_pixels(run.centers), axis=2)
    clear = gaps.min(axis=1) > 24
    expected = np.array([*map(THEMES[theme].fill, range(4))])[run.labels[clear]]
    assert (colour_under(scene, pixels_at(scene), points[clear]) == expected).all(1).mean() > 0.95


@pytest.mark.parametrize("points", [[(3, 4)], [(0, 0)] * 5, [(1e-12, 1e15)] * 2])
def test_a_single_place_is_drawn_in_the_middle(points):
    scene = scene_of(ka.fit(points, 1), size="640x360")
    view = scene.plots[0].view
    assert view.to_pixels(np.array(points, float))[0] == pytest.approx(view.box.middle)
    assert count_of(pixels_at(scene), LIGHT.colour(0)) > 25


def test_axes_share_a_scale_unless_that_leaves_a_sliver():
    equal = scene_of(ka.fit(SQUARE * (1, 2), 2), size="2000x300").plots[0].view
    assert equal.units_per_pixel[0] == equal.units_per_pixel[1]
    assert scene_of(ka.fit(SQUARE * (3.5, 53), 2)).plots[0].view.stretched


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("k", [1, 2, 7, 60])
def test_each_point_lies_in_its_own_region(k, standardize):
    run = ka.fit(ka.generate().points * (1, 40) + 1e9, k, standardize=standardize)
    view = scene_of(run).plots[0].view
    for cluster, polygon in enumerate(region_polygons(run.centers, run.scaling.spread, view)):
        inside = Path(polygon).contains_points(view.to_pixels(run.points))
        assert np.array_equal(inside, run.labels == cluster)


def test_one_stray_point_among_a_crowd_is_seen():
    points = np.vstack([np.random.default_rng(0).normal(size=(200_000, 2)), [(30, 30)]])
    scene = scene_of(ka.fit(points, centers=[(0, 0)]), hide="all")
    x, y = scene.plots[0].view.to_pixels(points[-1]).astype(int)
    for beat in (0, -1):
        assert pixels_at(scene, beat)[y - 1 : y + 2, x - 1 : x + 2].min() < 200


@pytest.mark.parametrize("count", [18_000, 300_000])
def test_no_class_hides_another_by_coming_last(count):
    points = np.random.default_rng(0).normal(size=(count, 2))
    classes = Classes("class", ("a", "b"), np.arange(count) * 2 // count)
    scene = scene_of(ka.fit(Dataset(points, classes=classes), 2, steps=1), truth=True)
    panel = pixels_at(scene)[scene.plots[1].view.box.slices]
    assert count_of(panel, LIGHT.colour(0)) == pytest.approx(count_of(panel, LIGHT.colour(1)), 0.25)


@pytest.mark.parametrize("layer", sorted(DEFAULT_LAYERS))
def test_hiding_a_layer_changes_the_picture(layer):
    run = ka.fit(ka.generate())
    shown, hidden = (pixels_at(scene_of(run, size="480x270", hide=h), 8) for h in ("", layer))
    assert (shown != hidden).any()


def test_with_everything_hidden_the_plot_fills_the_frame():
    box = scene_of(ka.fit(SQUARE * (1.6, 1), 3), hide="all").plots[0].view.box
    assert box.width * box.height > 0.85 * 1280 * 720


def test_lines_show_on_the_dark_theme():
    run, dark = ka.fit(ka.generate()), THEMES["dark"]
    with_trails, without = (pixels_at(scene_of(run, theme="dark", hide=h)) for h in ("", "trails"))
    assert count_of(with_trails, dark.ink) > count_of(without, dark.ink) + 200
    assert count_of(with_trails, (255, 255, 255)) == count_of(with_trails, (0, 0, 0)) == 0


@pytest.mark.parametrize(
    ("low", "high", "labels", "note"),
    [
        (-0.3, 10.3, ["0", "5", "10"], ""),
        (1955, 2015, ["1960", "1980", "2000"], ""),
        (0, 3.1e-12, ["0", "1", "2", "3"], "×1e−12"),
        (1.7e9 + 0.5, 1.7e9 + 3.5, ["1", "2", "3"], "+1,700,000,000"),
    ],
)
def test_tick_labels_stay_short_and_true(low, high, labels, note):
    found = round_ticks(low, high, 4, words_in("en"))
    assert (found.labels, found.note) == (labels, note)


def test_a_center_does_not_hide_its_only_point():
    run = ka.lesson("outlier").result[0]
    scene, outlier = scene_of(run), run.points.max(axis=0)
    x, y = scene.plots[0].view.to_pixels(outlier).round().astype(int)
    pixels, cluster = pixels_at(scene), run.predict(outlier)[0]
    assert tuple(pixels[y, x]) == LIGHT.colour(cluster)
    assert tuple(pixels[y + 13, x]) == LIGHT.tint(cluster)


def test_a_far_center_does_not_shrink_the_data():
    near, far = (scene_of(small_run(2, centers=[(2, 2), c])) for c in ((8, 8), (500, 500)))
    assert far.plots[0].view == near.plots[0].view
