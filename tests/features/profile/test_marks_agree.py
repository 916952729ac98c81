"""The profile's arrows, shades, words, bars and lines must say what its numbers say."""

import re

import numpy as np
import pytest
from matplotlib.path import Path
from recording import recorded
from sklearn.metrics import silhouette_samples
from support import scene_of

import kmeans_anim as ka
from kmeans_anim.options import Look

COLUMNS = ("a", "b")


def fitted(seed):
    """Two large clusters and three small ones, so that shifts of every size and sign occur."""
    rng = np.random.default_rng(seed)
    middles = np.array([(-2, 1), (2, -1), (-9, -4), (9, 3), (0.5, 9)]) * rng.choice([-1, 1], 2)
    points = rng.normal(middles.repeat([60, 50, 8, 10, 12], axis=0), 1.1) + np.array([50, 200])
    return ka.fit(ka.Dataset(points, COLUMNS), centers=middles + np.array([50, 200]))


def shifts_of(run):
    return (run.centers - run.points.mean(axis=0)) / run.points.std(axis=0)


def table_pen(run, **look):
    ((_, pen),) = recorded(scene_of(run, profile=True, **look))
    return pen


def text_of(pen, value):
    """The one text that is this number."""
    (text,) = [
        text
        for text in pen.texts
        if re.fullmatch(r"\d+\.\d+", text.text) and abs(float(text.text) - value) <= 0.0051
    ]
    return text


def arrow_before(pen, text):
    """1 for a triangle just left of the text that points up, -1 for down, and 0 for none."""
    for corners, _ in pen.polygons:
        x, y = corners.mean(axis=0)
        beside = 0 < text.box.x0 - x < 1.5 * text.size and abs(y - text.y) < text.size / 2
        if len(corners) == 3 and beside:
            tip = corners[corners[:, 0].argsort()[1]]
            return 1 if tip[1] < y else -1
    return 0


def fill_behind(pen, text):
    fills = [
        fill
        for corners, fill in pen.polygons
        if len(corners) == 4 and Path(corners).contains_point((text.x, text.y))
    ]
    return np.array(fills[0]) if fills else None


def share_of(fill, colour, theme):
    """How far `fill` is on the way from the background to `colour`."""
    way = np.subtract(colour, theme.background, dtype=float)
    share = (fill - theme.background) @ way / (way @ way)
    assert np.linalg.norm(theme.background + share * way - fill) < 0.02 * np.linalg.norm(way)
    return share


@pytest.mark.parametrize("seed", range(3))
def test_arrows_point_as_the_means_lie_and_as_the_key_says(seed):
    run = fitted(seed)
    pen = table_pen(run)
    for mean, shift in zip(run.centers.ravel(), shifts_of(run).ravel(), strict=True):
        assert arrow_before(pen, text_of(pen, mean)) == (np.sign(shift) if abs(shift) > 0.25 else 0)
    key = {text.text: arrow_before(pen, text) for text in pen.texts}
    assert (key["above"], key["below"]) == (1, -1)


@pytest.mark.parametrize("theme_name", ["light", "dark"])
def test_each_shade_is_the_keys_in_its_own_clusters_colour(theme_name):
    run = fitted(0)
    scene = scene_of(run, profile=True, theme=theme_name)
    ((_, pen),) = recorded(scene)
    theme, styles = scene.theme, run.timeline(Look()).beats[-1].shots[0].styles
    key = {
        float(text.text[:-1]): share_of(fill_behind(pen, text), theme.ink, theme)
        for text in pen.texts
        if text.text.endswith("+")
    }
    assert len(key) == 4 and [*key.values()] == sorted(key.values())
    for (cluster, column), shift in np.ndenumerate(shifts_of(run)):
        fill = fill_behind(pen, text_of(pen, run.centers[cluster, column]))
        passed = [share for start, share in key.items() if abs(shift) >= start]
        if passed:
            share = share_of(fill, theme.colour(styles[cluster]), theme)
            assert share == pytest.approx(passed[-1], abs=0.02)
        else:
            assert fill is None


@pytest.mark.parametrize("seed", range(3))
def test_the_words_on_each_row_follow_its_means(seed):
    run = fitted(seed)
    pen = table_pen(run)
    report = [block.text for block in run.report(Look(profile=True)) if hasattr(block, "text")]
    seen = set()
    for cluster, shifts in enumerate(shifts_of(run)):
        grades = np.digitize(shifts, [-1.5, -0.5, 0.5, 1.5])
        names = np.array(["very low", "low", "", "high", "very high"])[grades]
        seen.update(names)
        traits = [f"{name} {column}" for name, column in zip(names, COLUMNS, strict=True) if name]
        expected = ", ".join(traits) or "near the average"
        y = text_of(pen, run.centers[cluster, 0]).y
        row = [text.text for text in pen.texts if abs(text.y - y) < 2]
        assert {expected, str(cluster)} <= {*row}
        assert any(text.startswith(f"{run.sizes[cluster]} (") for text in row)
        (line,) = [line for line in report if line.startswith(f"Cluster {cluster} (")]
        assert line.endswith(f"): {expected}")
    assert {"very low", "very high"} <= seen


@pytest.mark.parametrize("has_negatives", [False, True])
def test_bars_and_the_mean_line_end_where_the_axis_says(has_negatives):
    run = fitted(0) if has_negatives else ka.fit(ka.generate("blobs", 60, blobs=2), 2)
    values = silhouette_samples(run.points, run.labels)
    if has_negatives:
        run = ka.fit(run.points, 9, init="partition", steps=1)
        values = silhouette_samples(run.points, run.labels)
    assert (values.min() < 0) == has_negatives
    pen = next(pen for _, pen in recorded(scene_of(run, profile=True), -2) if pen.discs)
    ticks = {text.text: text.x for text in pen.texts}

    def silhouette_at(x):
        return (x - ticks["0.0"]) / (ticks["1.0"] - ticks["0.0"])

    for cluster, (corners, _) in zip(np.unique(run.labels), pen.polygons, strict=True):
        own = values[run.labels == cluster]
        ends = silhouette_at(corners[:, 0])
        assert (ends.min(), ends.max()) == pytest.approx((min(own.min(), 0), max(own.max(), 0)))
        top, bottom = corners[:, 1].min(), corners[:, 1].max()
        labels = {text.text.replace("−", "-") for text in pen.texts if top < text.y < bottom}
        assert labels == {str(cluster), str(len(own)), f"{own.mean():z.2f}"}
    (dashed,) = [line for line in pen.strokes if line.dashes]
    assert silhouette_at(dashed.corners[0, 0]) == pytest.approx(values.mean())
    assert f"mean {values.mean():.2f}" in ticks
    axis_start = silhouette_at(min(line.corners[:, 0].min() for line in pen.strokes))
    assert axis_start == pytest.approx(min(values.min(), 0), abs=0.04 if has_negatives else 0.005)
