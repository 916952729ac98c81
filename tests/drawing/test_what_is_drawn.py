"""What is drawn and where, read as a viewer reads it: against the tick labels."""

import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from recording import recorded, words_drawn
from sklearn.decomposition import PCA
from support import SAMPLES, count_of, pixels_at, scene_of

import kmeans_anim as ka
from kmeans_anim.drawing.theme import THEMES, shape

LIGHT = THEMES["light"]
IRIS = pd.read_csv(SAMPLES / "iris.csv").iloc[:, :4]
POINTS = ka.generate("blobs", 90).points * (3, 2) + (-10, 40)


def scale(ticks):
    """Pixels to values along one axis, given each label and its place. They must be in line."""
    places, values = np.array(ticks).T
    line = np.polyfit(places, values, 1)
    np.testing.assert_allclose(np.polyval(line, places), values, atol=abs(line[0]) / 100)
    return line


def reader(scene, part, beat=-1):
    """Turns a part's pixels into the values that its tick labels give them, and back."""
    texts = recorded(scene, beat, slice(1))[part][1].texts
    numbers = [
        (each, float(each.text.replace(",", "").replace("−", "-")))
        for each in texts
        if re.fullmatch(r"−?[\d,.]+", each.text)
    ]
    across = scale([(each.x, value) for each, value in numbers if each.align == "center"])
    upright = [(each.y, value) for each, value in numbers if each.align == "right"]
    slopes, offsets = np.array([across, scale(upright) if upright else (-1, 0)]).T
    assert slopes[0] > 0 > slopes[1], "values grow to the right and upwards"
    return lambda pixels: pixels * slopes + offsets, np.abs(slopes)


def point_markers(scene, beat=-1, part=0):
    return recorded(scene, beat, slice(1, 2))[part][1].stamps


def center_numbers(scene, beat=-1, part=0):
    texts = recorded(scene, beat, slice(3, 4))[part][1].texts
    return {int(each.text): np.array([each.x, each.y]) for each in texts}


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("size", ["1280x720", "600x900"])
def test_each_point_is_at_its_value_in_its_clusters_style(size, standardize):
    run = ka.fit(POINTS, 5, init="random", standardize=standardize)
    scene = scene_of(run, size=size)
    for beat, step in enumerate(run.steps[1:], 2):
        read, pixel = reader(scene, 0, beat)
        markers = point_markers(scene, beat)
        gaps = np.abs(read(np.array([m.place for m in markers]))[:, None] - POINTS) / pixel
        rows = gaps.max(axis=2).argmin(axis=1)
        assert sorted(rows) == list(range(len(POINTS))) and gaps.max(axis=2).min(axis=1).max() < 0.1
        styles = [(LIGHT.colour(label), shape(label)) for label in step.labels[rows].tolist()]
        assert [(m.fill, m.shape) for m in markers] == styles


def test_each_center_has_its_number_and_colour_at_its_place():
    run = ka.fit(POINTS, 5, init="random")
    scene = scene_of(run)
    for beat, step in enumerate(run.steps, 1):
        read, pixel = reader(scene, 0, beat)
        numbers, discs = center_numbers(scene, beat), recorded(scene, beat)[0][1].discs
        for cluster, center in enumerate(step.centers):
            assert (np.abs(read(numbers[cluster]) - center) <= pixel).all()
            fills = [disc.fill for disc in discs if (disc.place == numbers[cluster]).all()]
            assert fills[-1] == LIGHT.colour(cluster)


def test_the_curve_runs_through_each_steps_sse_and_ends_at_its_iteration():
    run = ka.fit(ka.generate(), 5)
    scene, steps = scene_of(run), run.steps[5:]
    for shown, step in enumerate(steps, 1):
        read, pixel = reader(scene, -1, 5 + shown)
        (curve,) = recorded(scene, 5 + shown, slice(1, 2))[-1][1].strokes
        values = read(curve.corners)
        assert len(values) == shown and int(values[-1, 0] + 1e-6) == step.iteration
        np.testing.assert_allclose(
            values[-2:, 1], [s.sse for s in steps[:shown][-2:]], atol=pixel[1]
        )
        # The fall that the caption speaks of can be seen.
        assert shown < 2 or step.stop or curve.corners[-1, 1] - curve.corners[-2, 1] > 1
    np.testing.assert_allclose(values[:, 1], [step.sse for step in steps], atol=pixel[1])


def test_a_comparisons_chart_parts_its_ends_and_keys_each_panel_with_a_line():
    runs = ka.compare(ka.generate(), seed=[1, 3])
    scene = scene_of(runs)
    parts = [pen for _, pen in recorded(scene, layers=slice(-1, None))]
    curves = parts[-1].strokes
    assert abs(curves[0].corners[-1, 1] - curves[1].corners[-1, 1]) > 10
    for header, curve in zip(parts[2:4], curves, strict=True):
        assert not header.stamps and curve.colour not in LIGHT.clusters
        assert [(key.colour, key.dashes) for key in header.strokes] == [curve[1:]]
    assert curves[0].dashes != curves[1].dashes


def test_like_clusters_share_a_colour_across_panels():
    runs = ka.compare(ka.generate("blobs", 90), 5, seed=[1, 2, 3], restarts=5)
    assert len({tuple(run.labels) for run in runs}) == 3 and len(runs.best) == 3
    scene = scene_of(runs)
    colourings = []
    for part in range(3):
        read = reader(scene, part)[0]
        markers = sorted(point_markers(scene, part=part), key=lambda m: read(m.place)[0])
        colourings.append([marker.fill for marker in markers])
    assert colourings[0] == colourings[1] == colourings[2]


@pytest.mark.parametrize("standardize", [False, True])
def test_many_columns_are_shown_by_their_principal_components(standardize):
    run = ka.fit(IRIS, 3, standardize=standardize)
    scene, peer = scene_of(run), PCA(2).fit(run.scaling.apply(run.points))
    read, pixel = reader(scene, 0)
    drawn = read(np.array([center_numbers(scene)[cluster] for cluster in range(3)]))
    expected = peer.transform(run.scaling.apply(run.centers))
    np.testing.assert_allclose(np.abs(drawn), np.abs(expected), atol=pixel.max())
    text = words_drawn(scene)
    assert all(f"{100 * share:.1f}%" in text for share in peer.explained_variance_ratio_)
    assert "flat view of 4 columns" in text and "petal_length_cm" in text
    assert not recorded(scene)[0][1].polygons


def test_the_keys_arrows_point_where_their_columns_grow():
    run = ka.fit(IRIS, 3, standardize=True)
    scene = scene_of(run)
    key = next(pen for _, pen in recorded(scene) if "flat view" in pen.texts[-1].text)
    places = scene.plots[0].points.pixels
    for name, arrow in zip(key.texts[:4], key.strokes, strict=True):
        along = places @ (arrow.corners[1] - arrow.corners[0])
        assert np.corrcoef(along, IRIS[name.text])[0, 1] > 0.85


def test_x_and_y_choose_the_view_but_not_the_clusters():
    run = ka.fit(IRIS, 3)
    scene = scene_of(run, x="petal_width_cm", y=1)
    read, pixel = reader(scene, 0)
    assert (np.abs(read(center_numbers(scene)[2]) - run.centers[2, [3, 0]]) <= pixel).all()
    assert "flat view" in words_drawn(scene) and not recorded(scene)[0][1].polygons


def test_a_crowd_in_a_flat_view_has_its_true_colours():
    points = np.random.default_rng(0).normal(size=(40_000, 3))
    points[:10_000, 2] += 50
    scene = scene_of(ka.fit(points, centers="0,0,0;0,0,50"), x=1, y=2, size="640x360")
    counts = [count_of(pixels_at(scene), LIGHT.colour(cluster)) for cluster in (0, 1)]
    assert counts[0] / counts[1] == pytest.approx(3, rel=0.3)


def test_one_column_is_a_number_line_with_stacks_and_midpoint_borders():
    values = [2, 4, 4, 4, 10, 12, 30]
    run = ka.fit(values, centers="2;12")
    scene = scene_of(run)
    read, pixel = reader(scene, 0)
    places = np.array([marker.place for marker in point_markers(scene)])
    np.testing.assert_allclose(np.sort(read(places)[:, 0]), values, atol=pixel[0])
    radius = scene.plots[0].points.radius
    assert min(np.hypot(*(a - b)) for a, b in combinations(places, 2)) > 2 * radius
    left, right = (read(corners)[:, 0] for corners, _ in recorded(scene)[0][1].polygons)
    assert left.max() == pytest.approx(right.min()) == pytest.approx(run.centers.mean())


@pytest.mark.parametrize("seed", range(4))
def test_a_center_hides_no_named_point_and_no_name(seed):
    scene = scene_of(ka.fit(ka.generate(points=14, seed=seed), 3, seed=seed), explain=True)
    for beat in range(len(scene.timeline.beats)):
        pen = recorded(scene, beat)[0][1]
        names = [each.box for each in pen.texts if each.text.isalpha()]
        assert len(names) == 14
        for disc in (each for each in pen.discs if each.fill):
            assert np.hypot(*(scene.plots[0].points.pixels - disc.place).T).min() > disc.radius
            assert not any(box.contains(*disc.place) for box in names)


@pytest.mark.parametrize("name", ["local-minimum", "empty-cluster", "outlier", "unscaled", "rings"])
def test_two_panels_fill_the_frame_without_long_empty_axes(name):
    (act,) = ka.lesson(name).acts
    scene = scene_of(act.subject, title=act.look.title, truth=act.look.truth)
    boxes = [plot.view.box for plot in scene.plots]
    assert sum(box.width * box.height for box in boxes) >= 0.41 * 1280 * 720
    for plot in scene.plots:
        shown = np.ptp(plot.view.limits.corners, axis=0)
        assert (shown < 1.47 * np.ptp(plot.panel.bounds.corners, axis=0)).all()


def test_the_print_theme_has_no_colour_and_a_look_for_each_cluster():
    scene = scene_of(ka.fit(ka.generate("blobs", 200, blobs=12), 12), theme="print", truth=True)
    assert not np.ptp(pixels_at(scene), axis=2).any()
    assert len({(id(marker.shape), marker.fill) for marker in point_markers(scene)}) == 12
    assert recorded(scene, layers=slice(1, 2))[0][1].strokes, "regions have ruled borders"


def test_a_center_does_not_hide_a_tight_cluster():
    points = np.random.default_rng(0).normal([(0, 0), (100, 70)] * 4, 0.4)
    for result in (ka.fit(points, 2), ka.elbow(points)):
        scene = scene_of(result)
        for disc in (each for each in recorded(scene)[0][1].discs if each.fill):
            assert np.hypot(*(scene.plots[0].points.pixels - disc.place).T).min() > disc.radius


def test_among_close_neighbours_a_number_stays_on_its_center():
    run = ka.fit(ka.generate("moons", 2000, 7), 50, seed=7)
    scene = scene_of(run)
    filled = np.array([disc.place for disc in recorded(scene)[0][1].discs if disc.fill])
    for place in scene.plots[0].points.pixels_of(run.centers):
        assert np.hypot(*(filled - place).T).min() < 1
