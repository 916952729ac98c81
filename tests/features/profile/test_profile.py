"""--profile: its numbers against scikit-learn and published answers, and its pictures."""

import json
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas
import pytest
from driver import Driver
from PIL import Image
from pptx import Presentation
from recording import recorded
from scipy.spatial.distance import cdist
from sklearn.metrics import silhouette_samples
from support import count_of, gif_frames, needs_cjk_font, pixels_at, scene_of

import kmeans_anim as ka
from kmeans_anim.clustering import silhouette
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.drawing.theme import THEMES, mix
from kmeans_anim.options import Look

SAMPLES = Path(__file__).parents[3] / "sample_data"
SHOPPERS = """name,income,spending,age
Ann,10,90,20
Bob,11,91,
Cy,12,92,24
Di,90,10,60
Ed,91,11,62
=Flo,60,40,70
"""
PROFILE = Look(profile=True)


@pytest.fixture
def shoppers(folder):
    (folder / "a.csv").write_text(SHOPPERS)
    return ka.fit(ka.read_table("a.csv"), centers="10,90;90,10")


def clouds(count, columns, k, seed=0):
    rng = np.random.default_rng(seed)
    return rng.normal(rng.normal(0, 3, (k, columns))[rng.integers(k, size=count)])


def texts_in(scene, beat):
    return [text.text for _, pen in recorded(scene, beat) for text in pen.texts]


@pytest.mark.parametrize(
    ("name", "options", "sse", "sizes"),
    [
        ("iris", "", 78.85144, [38, 50, 62]),
        ("penguins", "--standardize", 379.3925, [87, 123, 132]),
    ],
)
def test_the_published_answers(cli, name, options, sse, sizes):
    line = f"run --columns all --k 3 --restarts 100 --profile --json -o a.csv {options}"
    printed = json.loads(cli(line, str(SAMPLES / f"{name}.csv")).stdout)
    assert (printed["sse"], sorted(printed["sizes"])) == (pytest.approx(sse, abs=1e-4), sizes)
    table = pandas.read_csv("a.csv")
    assert table.silhouette.isna().sum() == table.distance.isna().sum() == printed["skipped"]
    table = table.dropna(subset="cluster")
    points = table[printed["columns"]].to_numpy()
    expected = silhouette_samples(points / points.std(axis=0) if options else points, table.cluster)
    np.testing.assert_allclose(table.silhouette, expected, atol=1e-9)
    assert printed["silhouette"] == pytest.approx(expected.mean())
    assert (table.distance**2).sum() == pytest.approx(sse, abs=1e-4)


@pytest.mark.parametrize("columns", [1, 2, 5, 40])
@pytest.mark.parametrize("k", [2, 7, 45])
def test_silhouettes_and_distances_equal_scikit_learns(columns, k):
    points = clouds(60, columns, 3, seed=k)
    points[:3] = points[3]
    run = ka.fit(points + 1e6, k)
    columns = run.csv_columns(PROFILE)
    expected = silhouette_samples(cdist(points, points), run.labels, metric="precomputed")
    np.testing.assert_allclose(columns["silhouette"], expected, atol=1e-6)
    np.testing.assert_allclose(
        columns["distance"], cdist(run.points, run.centers).min(1), atol=1e-7
    )


def test_sampled_silhouettes_are_close_and_say_so(monkeypatch):
    monkeypatch.setattr(silhouette, "MOST_DISTANCES", 2_000 * 300)
    points = np.vstack([clouds(1_999, 2, 3), (40, 0)])
    run = ka.fit(points, centers=points[:3])
    columns = run.csv_columns(PROFILE)
    errors = columns["silhouette_sampled"] - silhouette_samples(points, run.labels)
    assert "silhouette" not in columns and 0 < abs(errors).mean() < 0.015
    assert run.json(PROFILE)["silhouette_sampled"]
    scene = scene_of(run, profile=True)
    assert "silhouette (sampled)" in texts_in(scene, scene.timeline.last - 1)


def test_the_terminal_describes_the_clusters_and_names_the_worst_row(cli, shoppers):
    printed = cli("run a.csv --centers 10,90;90,10 --profile -o a.json").stdout
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    assert lines[4].startswith("Cluster 0 (3 points, 50%") and "low income, high spend" in lines[4]
    assert lines[5].endswith("high income, low spending")
    assert {"mean income spending age*", "cluster 0 11.0 91.0 22.00", "* not clustered"} <= {*lines}
    assert lines[lines.index("The rows that fit worst:") + 2].startswith("=Flo 1 0")


def test_the_pictures_say_what_the_terminal_does(shoppers):
    scene = scene_of(shoppers, profile=True)
    assert {"=Flo", "The rows that fit worst"} <= {*texts_in(scene, scene.timeline.last - 1)}
    table = {"low income, high spending", "3 (50%)", "age", "not clustered", "22.00", "47.20"}
    assert table <= {*texts_in(scene, scene.timeline.last)}


def test_bars_grow_with_the_silhouettes_and_shades_with_the_means():
    run = ka.fit(np.random.default_rng(0).normal([0] * 90 + [9] * 30), centers="0;9")
    scene, theme = scene_of(run, profile=True), THEMES["light"]
    bars, table = (pixels_at(scene, scene.timeline.last - back) for back in (1, 0))
    areas = [count_of(bars, theme.colour(cluster)) for cluster in (0, 1)]
    sums = np.bincount(run.labels, run.profile.silhouettes.values)
    assert areas[0] / areas[1] == pytest.approx(sums[0] / sums[1], rel=0.15)
    # The means lie 0.56 and 1.7 standard deviations from the overall one.
    for cluster, shade in enumerate((0.33, 0.85)):
        assert count_of(table, mix(theme.background, theme.colour(cluster), shade)) > 1_000


@pytest.mark.parametrize("k", [1, 4])
def test_with_no_silhouette_only_the_means_are_shown(cli, folder, k):
    (folder / "a.csv").write_text("x,y\n0,1\n2,5\n3,2\n9,9\n")
    assert "needs two clusters" in cli(f"run a.csv --k {k} --profile -o b.csv -o b.json").stdout
    assert json.loads((folder / "b.json").read_text())["silhouette"] is None
    assert pandas.read_csv("b.csv").silhouette.isna().all()
    beats = ka.fit(ka.read_table("a.csv"), k).timeline(PROFILE).beats
    assert [bool(beat.exhibit) for beat in beats[-2:]] == [False, True]


def test_compare_and_elbow_profile_their_best(cli):
    data = ka.generate("blobs")
    by_sse, by_k = ka.compare(data, 5, init="box", seed=[1, 2, 3]), ka.compare(data, [2, 5, 9])
    for result, best in ((by_sse, by_sse.best[0]), (by_k, by_k[1]), (ka.elbow(data, 6), by_k[1])):
        table = result.timeline(PROFILE).beats[-1].exhibit
        assert sorted(table.sizes) == sorted(best.sizes)
    printed = cli("compare --dataset blobs --k 2 --k 5 --profile -o a.csv").stdout
    assert "the highest mean silhouette: k = 5" in printed
    assert {"distance_1", "silhouette_2"} <= {*pandas.read_csv("a.csv", comment="#")}


def test_the_files_end_on_the_two_pictures(cli):
    line = "run --columns all --standardize --k 3 --truth species --profile --size 640x360 --fps 4"
    cli(f"{line} -o a.gif -o a.pptx -o a.png", str(SAMPLES / "penguins.csv"))
    *_, fit, means = Presentation("a.pptx").slides
    assert "How well each point fits" in fit.notes_slide.notes_text_frame.text
    assert "high flipper_length_mm" in means.notes_slide.notes_text_frame.text
    last = gif_frames("a.gif")[-1][0]
    assert abs(last - np.asarray(Image.open("a.png").convert("RGB"))).mean() < 2


def test_the_window_ends_on_the_profile_of_its_current_run():
    driver = Driver.showing(ka.fit(clouds(60, 2, 3), 3), profile=True)
    driver.press("end", "up", "end")
    assert len(driver.scene.timeline.beats[driver.place[1]].exhibit.sizes) == 4
    table = driver.pixels
    driver.press("left")
    assert (driver.pixels != table).any()


def test_a_wide_table_of_centers_is_turned_or_cut(cli):
    points = np.random.default_rng(0).normal(size=(40, 200))
    points[:20, 150] += 50
    pandas.DataFrame(points).add_prefix("v").to_csv("a.csv", index=False)
    for options in ("--k 2", "--k 30", "--k 2 --profile", "--k 30 --profile"):
        printed = cli(f"run a.csv --columns all {options} -o a.json").stdout
        assert "of 200 columns that differ most" in printed and " v150 " in printed
        assert max(len(line) for line in printed.splitlines() if line.startswith(" ")) <= 100


def awkward():
    names = [f"{'a_long name ' * 30}{n}" for n in range(80)]
    others = {"huge": np.full(80, 1e300) * (np.arange(80) % 3), "gap": np.full(80, np.nan)}
    columns = ("Annual household income after tax " * 20, "Ш" * 90, "$x$")
    data = Dataset(clouds(80, 3, 4) * (1e5, 1e-3, 1) - 4e9, columns, names=names)
    return ka.fit(replace(data, other_columns=lambda: others), 4, standardize=True)


RUNS = {
    "awkward": awkward,
    "wide": lambda: ka.fit(clouds(60, 1_000, 9), 9),
    "twenty": lambda: ka.fit(clouds(200, 2, 20), 20),
    "most": lambda: ka.fit(clouds(600, 1, 3), 256, steps=2),
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("lang", ["en", "ru", pytest.param("zh", marks=needs_cjk_font)])
@pytest.mark.parametrize("kind", RUNS)
def test_text_stays_in_its_part_and_clear_of_other_text(kind, lang):
    run = RUNS[kind]()
    for size, look in {
        "1280x720": {},
        "240x240": {"title": "A title"},
        "720x1280": {"theme": "print"},
        "1600x400": {"hide": "captions"},
    }.items():
        scene = scene_of(run, profile=True, size=size, lang=lang, **look)
        for beat in (scene.timeline.last - 1, scene.timeline.last):
            for box, pen in recorded(scene, beat):
                for text in pen.texts:
                    assert box.contains(text.box.x0 + 1, text.box.y0 + 1), (size, text)
                    assert box.contains(text.box.x1 - 1, text.box.y1 - 1), (size, text)
                for one, other in combinations(pen.texts, 2):
                    assert not one.box.fully_overlaps(other.box), (size, one, other)


def test_what_is_left_out_is_said():
    scene = scene_of(ka.fit(clouds(300, 50, 4), 40), profile=True)
    assert "largest of 40 clusters" in (note := texts_in(scene, scene.timeline.last)[-1])
    assert "of 50 columns that differ most" in note
