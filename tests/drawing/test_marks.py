"""Each mark is on the thing that it speaks of. What is expected is worked out from the run."""

import numpy as np
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path
from recording import recorded
from scipy.ndimage import binary_dilation
from support import painted, pixels_at, scene_of

import kmeans_anim as ka
from kmeans_anim.data.dataset import Classes, Dataset
from kmeans_anim.drawing import fans
from kmeans_anim.drawing.colours import mix
from kmeans_anim.drawing.raster import Raster
from kmeans_anim.drawing.theme import THEMES, shape
from kmeans_anim.story.timeline import Moment

LIGHT = THEMES["light"]
RUN = ka.fit(ka.generate(), 5)
# The beats that show the loop, with each one's step.
LOOP = list(enumerate(RUN.steps, 1))[5:]
ABOVE_THE_POINTS = slice(2, None)


def in_order(places):
    return sorted(map(tuple, np.round(places, 3).tolist()))


def nearest_center(step):
    return np.linalg.norm(RUN.points[:, None] - step.centers, axis=2).argmin(axis=1)


def test_rings_are_on_the_points_that_switched_and_no_others():
    scene = scene_of(RUN)
    pixels = scene.plots[0].view.to_pixels(RUN.points)
    labels = nearest_center(LOOP[0][1])
    ringed = 0
    for beat, step in LOOP:
        before = labels
        if step.phase == "assign":
            labels = nearest_center(step)
        stamps = recorded(scene, beat, ABOVE_THE_POINTS)[0][1].stamps
        rings = [stamp.place for stamp in stamps if stamp.fill is None]
        assert in_order(rings) == in_order(pixels[labels != before])
        ringed += len(rings)
    assert ringed > 50


def test_each_trail_runs_through_its_own_centers_past_and_not_its_future():
    scene = scene_of(RUN)
    past = [LOOP[0][1].centers]
    for beat, step in LOOP:
        strokes = recorded(scene, beat, ABOVE_THE_POINTS)[0][1].strokes
        trails = np.array([stroke.corners for stroke in strokes[:5]])
        if step.phase == "update":
            past.append(step.centers)
            legs = np.array([stroke.corners for stroke in strokes[5:]])
            np.testing.assert_allclose(legs[:, 0], trails[:, -1])
            trails = np.concatenate([trails, legs[:, 1:]], axis=1)
        expected = scene.plots[0].view.to_pixels(np.array(past)).swapaxes(0, 1)
        np.testing.assert_allclose(trails, expected, atol=0.3)


@pytest.mark.parametrize("progress", [0.4, 1.0])
def test_each_line_joins_a_point_to_its_own_center_in_its_colour(progress):
    scene = scene_of(RUN, show="lines", hide="trails")
    pixels = scene.plots[0].view.to_pixels(RUN.points)
    for beat, step in LOOP[:4]:
        pen = recorded(scene, beat, ABOVE_THE_POINTS, progress)[0][1]
        for number in pen.texts:
            cluster = int(number.text)
            lines = [each for each in pen.strokes if (each.corners[1] == number[1:3]).all()]
            starts = [line.corners[0] for line in lines]
            assert in_order(starts) == in_order(pixels[step.labels == cluster])
            colour = mix(LIGHT.background, LIGHT.colour(cluster), 0.7)
            assert {line.colour for line in lines} == {colour}
        assert len(pen.texts) == 5


def test_thousands_of_counted_lines_lie_where_drawn_ones_would(monkeypatch):
    run = ka.fit(ka.generate("blobs", 1500), 3)
    scene = scene_of(run, hide="all", show="lines")
    counted = pixels_at(scene)
    monkeypatch.setattr(fans, "_MANY_LINES", 2000)
    drawn = pixels_at(scene)
    assert not np.array_equal(counted, drawn)
    inked = [(picture < 235).any(axis=2) for picture in (counted, drawn)]
    for one, other in (inked, inked[::-1]):
        assert (one & ~binary_dilation(other, iterations=2)).sum() < 0.01 * one.sum()
    assert np.abs((counted - drawn)[inked[1]].mean(axis=0)).max() < 12


def test_a_dense_fan_meets_under_its_gliding_center_and_repaints_truly():
    scene = scene_of(ka.fit(ka.generate(points=1100), 3, init="partition"), show="lines")
    raster = Raster(RendererAgg(1280, 720, 72))
    for progress in (0.1, 0.12, 0.5, 0.9, 1.0):
        # To the recording pen, as to a PDF, the lines are drawn one by one.
        pen = recorded(scene, 3, ABOVE_THE_POINTS, progress, vector=True)[0][1]
        centers = np.array([number[1:3] for number in pen.texts])
        hubs = np.array([line.corners[1] for line in pen.strokes if line.colour != LIGHT.ink])
        gaps = np.linalg.norm(hubs[:, None] - centers, axis=2).min(axis=1)
        assert len(hubs) == 1100 and gaps.max() < (0.5 if progress == 1 else 6)
        picture = scene.picture(Moment(3, progress))
        raster.show(picture)
        assert np.array_equal(raster.pixels[..., :3], painted(picture))


def test_each_point_lies_in_the_region_of_its_own_colour():
    scene = scene_of(RUN)
    pixels = scene.plots[0].view.to_pixels(RUN.points)
    for beat, step in LOOP:
        regions = recorded(scene, beat)[0][1].polygons
        assert len(regions) == 5
        for corners, fill in regions:
            inside = step.labels[Path(corners).contains_points(pixels)]
            assert {LIGHT.tint(label) for label in inside.tolist()} == {fill}


def test_each_name_is_nearest_its_own_point():
    points = np.array([(0, 0), (4, 1), (9, 0), (1, 5), (5, 6), (8, 9)])
    scene = scene_of(ka.fit(points, 2), explain=True)
    pixels = scene.plots[0].view.to_pixels(points)
    names = [each for each in recorded(scene)[0][1].texts if each.text.isalpha()]
    beside = {name.text: np.hypot(*(pixels - name[1:3]).T).argmin() for name in names}
    assert beside == dict(zip("ABCDEF", range(6), strict=True))


def test_a_center_out_of_view_points_to_where_it_is():
    scene = scene_of(ka.fit(RUN.points, centers=[(5, 5), (5, 900)]))
    pen = recorded(scene, 1, ABOVE_THE_POINTS)[0][1]
    ((arrowhead, _),) = pen.polygons
    assert arrowhead[:, 1].max() < pen.texts[1].y


def test_the_legend_and_the_table_agree_with_the_known_classes():
    points = np.repeat([(0.0, 0), (9, 0), (0, 9)], [4, 5, 6], axis=0)
    points += np.random.default_rng(0).random(points.shape)
    codes = np.repeat([2, 0, 1], [4, 5, 6])
    names = ("ash", "beech", "cedar")
    data = Dataset(points, ("x", "y"), classes=Classes("tree", names, codes))
    run = ka.fit(data, 3)
    scene = scene_of(run, truth=True)
    _, known, _, header, _, table = (pen for _, pen in recorded(scene))
    pixels = scene.plots[1].view.to_pixels(points)
    for sample, name in zip(header.stamps, header.texts[1:], strict=True):
        alike = [m.place for m in known.stamps if (m.fill, m.shape) == (sample.fill, sample.shape)]
        assert in_order(alike) == in_order(pixels[codes == names.index(name.text)])
        cluster = int(run.labels[codes == names.index(name.text)][0])
        assert (sample.fill, sample.shape) == (LIGHT.fill(cluster), shape(cluster))

    cells = np.array(table.texts[1:], object)[:, [0, -1]].reshape(4, 4, 2)[1:, 1:]
    for code, cluster in np.ndindex(3, 3):
        count = ((codes == code) & (run.labels == cluster)).sum()
        assert tuple(cells[code, cluster]) == (str(count), LIGHT.ink if count else LIGHT.muted)


def test_best_is_written_over_the_panel_with_the_lowest_sse():
    runs = ka.compare(ka.generate(), seed=[1, 3])
    scene = scene_of(runs)
    (best,) = (each for _, pen in recorded(scene) for each in pen.texts if "· best" in each.text)
    box = scene.plots[np.argmin([run.sse for run in runs])].view.box
    assert box.left < best.x < box.right
