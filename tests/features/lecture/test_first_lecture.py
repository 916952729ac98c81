"""The built-in lecture, and that what it says is true of its pictures."""

import re
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
from driver import Driver
from pptx import Presentation
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import adjusted_rand_score, confusion_matrix, silhouette_score
from support import needs_cjk_font

import kmeans_anim as ka
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.features.lecture.problems import Problems
from kmeans_anim.features.lecture.script import read_slides
from kmeans_anim.features.lecture.script_lecture import built_in_script
from kmeans_anim.features.lecture.slide_layout import lay_out


@cache
def lecture():
    return ka.lecture()


def scene(heading, *said):
    """The result under `heading`, once the script is known to say these things."""
    script = " ".join(built_in_script("en").replace("\n>", "").split())
    assert all(words in script for words in said)
    return next(act.subject for act in lecture().acts if act.look.title.startswith(heading))


def agreement(run):
    return adjusted_rand_score(run.data.classes.codes, run.labels)


def sse_of(points, labels):
    return sum(((points[labels == c] - points[labels == c].mean(0)) ** 2).sum() for c in {*labels})


def test_the_deck_has_40_to_70_slides_and_notes_for_every_part(folder):
    ka.lecture(size="480x270").save("a.pptx")
    assert 40 <= len(Presentation("a.pptx").slides) <= 70
    assert all(act.notes for act in lecture().acts)


@pytest.mark.parametrize("language", ["en", "ru", pytest.param("zh", marks=needs_cjk_font)])
def test_each_language_has_the_same_lecture_in_large_type(language):
    def shape(page):
        formulas = [block.text for block in page.text.body if not hasattr(block, "spans")]
        return page.command, formulas, len(page.body), len(page.notes)

    script = built_in_script(language)
    pages = read_slides(script, Problems())
    assert [*map(shape, pages)] == [*map(shape, read_slides(built_in_script("en"), Problems()))]
    assert ("Model-written" in script) == (language != "en")
    for page in pages:
        assert "*" not in "".join(page.text.lines)
        layout = lay_out(page.text, Box(0, 0, 1280, 720), 1.0)
        assert min(block.size for block in [layout.heading, *layout.body]) > 25, page.heading
    assert len([*ka.lecture(lang=language).acts]) == len(pages)


def test_the_first_slide_waits_for_no_scene():
    code = "import sys, kmeans_anim as ka; ka.lecture().acts[0]; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "kmeans_anim.features.lecture.slide" in loaded.split()
    assert not {"kmeans_anim.api", "scipy"} & {*loaded.split()}


def test_a_clicker_gets_from_the_first_slide_to_the_last():
    driver = Driver(lecture().acts, paused=False)
    for _ in range(100):
        driver.press("pagedown")
        driver.wait(600)
    assert driver.place == (len(lecture().acts) - 1, 0)


def test_the_first_run_starts_unluckily_and_ends_well():
    run = scene("Watch it work", "two centers land in the left group", "150 pairs")
    start, left, top = run.steps[0].centers, run.centers[:, 0].argmin(), run.centers[:, 1].argmax()
    homes = np.linalg.norm(start[:, None] - run.centers, axis=2).argmin(axis=1).tolist()
    assert (homes.count(left), homes.count(top), top) == (2, 0, 0)
    assert (run.steps[1].labels[run.labels == top] == 0).all()
    assert (len(run.points), run.iterations, agreement(run)) == (150, 3, 1)


def test_the_exercise_has_the_points_and_answers_of_its_scene():
    run = scene("k-means by hand", "SSE goes 110, 60, 44, 26", "move to (3, 1) and (5, 5)")
    for language in ("en", "ru", "zh"):
        given = re.findall(r"[A-H] \((\d)[,;] (\d)\)", built_in_script(language))
        assert np.array_equal(np.array(given, float), run.points)
    start, first, update, second, *_ = run.steps
    assert np.array_equal(start.centers, run.points[[0, 2]])
    assert first.labels.tolist() == [0, 1, 1, 0, 1, 1, 1, 1]
    assert update.centers.tolist() == [[3, 1], [5, 5]]
    assert second.labels.tolist() == [0, 0, 0, 0, 1, 1, 1, 1]
    assert [step.sse for step in run.steps[1:5]] == pytest.approx([110, 60, 44, 26])
    assert run.centers.tolist() == [[2.5, 2], [6.5, 6]]


def test_the_bad_start_is_bad_and_both_cures_work():
    bad, good = scene("A bad start", "more than four times as large").outcome
    best = scene("The best of ten", "the same SSE as k-means++")
    shares = confusion_matrix(bad.data.classes.codes, bad.labels) > 5
    assert shares.sum(axis=0).max() == shares.sum(axis=1).max() == 2
    assert 4 < bad.sse / good.sse < 5
    assert (bad.stop, good.stop) == ("converged", "converged")
    assert best.sse == pytest.approx(good.sse)
    assert agreement(best) > 0.98


def test_the_guides_to_k_say_what_the_notes_do():
    runs = scene("Too few", "The lowest belongs to k = 8").outcome
    assert [run.k for run in sorted(runs, key=lambda run: run.sse)] == [8, 5, 3]
    four, none = scene("New data", "highest at k = 4"), scene("No groups", "under 0.45", "over 0.7")
    clear, flat = (
        {run.k: silhouette_score(run.points, run.labels) for run in each.runs if run.k > 1}
        for each in (four, none)
    )
    assert max(clear, key=clear.get) == 4
    gains = -np.diff([run.sse for run in four.runs])
    assert gains[:3].min() > 20 * gains[3:].max()
    assert max(flat.values()) < 0.45 < 0.7 < clear[4]


def test_only_standardizing_finds_the_ages():
    raw, standardized = scene("The same people").outcome
    assert agreement(raw) < 0.05
    assert agreement(standardized) > 0.98


@pytest.mark.parametrize("heading", ["Not round: long", "Not round: rings", "Not alike", "One out"])
def test_no_restart_would_mend_the_failures(heading):
    run = scene(heading, "the grouping that we want has a higher SSE").outcome[0]
    wanted = run.data.classes.codes
    # With k = 2 the outlier, a class of its own, would have to join one of the groups.
    for home in range(run.k):
        assert sse_of(run.points, np.where(wanted < run.k, wanted, home)) > run.sse
    assert agreement(run) < 0.5


def test_the_failures_fail_as_described():
    uneven = scene("Not alike", "Halving 400")
    large, *small = confusion_matrix(uneven.data.classes.codes, uneven.labels)
    assert (large.sum(), (large > 50).sum()) == (400, 2)
    assert small[0].argmax() == small[1].argmax() == large.argmin()
    assert sorted(scene("One outlier", "thirty near ones").outcome[0].sizes) == [1, 30]


def test_the_penguins_are_as_described():
    raw = scene("Penguins in their", "Fewer than two in three", "about 800 grams")
    run = scene("Penguins, standardized", "313 of the 342", "344 rows")
    assert (run.points.shape, len(run.data.skipped)) == ((342, 4), 2)
    *lengths, mass = run.points.std(axis=0)
    assert max(lengths) < 15 and round(mass, -2) == 800
    assert (np.diff(raw.centers[raw.labels[raw.points[:, 3].argsort()], 3]) >= 0).all()
    before, after = (confusion_matrix(each.data.classes.codes, each.labels) for each in (raw, run))
    assert before[linear_sum_assignment(before, maximize=True)].sum() < 342 * 2 / 3
    assert after.max(axis=0).sum() == 313
    species = run.data.classes.names.index("Gentoo")
    gentoo = after[species].argmax()
    assert after[species].sum() == after[species, gentoo] == after[:, gentoo].sum()

    assert np.array_equal(scene("The penguin clusters").labels, run.labels)
    assert [run.centers[:, 1].argmin(), *run.centers[:, 2:].argmax(axis=0)] == [gentoo] * 3
    one, other = np.delete(run.centers, gentoo, axis=0) / run.points.std(axis=0)
    assert np.abs(one - other).argmax() == 0


def test_the_photograph_is_as_described():
    (run,) = scene("The photograph in eight", "153,600 points", "no blue").outcome
    assert (run.k, run.data.weights.sum()) == (8, 153_600)
    assert (run.centers[:, 2] < run.centers[:, 0]).all()
