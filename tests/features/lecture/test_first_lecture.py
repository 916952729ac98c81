"""The built-in lecture, and that what it says is true of its pictures."""

import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from driver import Driver
from pptx import Presentation
from recording import recorded, words_drawn
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import adjusted_rand_score, confusion_matrix, silhouette_score
from support import needs_cjk_font

import kmeans_anim as ka
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.scene import Scene
from kmeans_anim.features.lecture.script.lecture import built_in_script
from kmeans_anim.features.lecture.script.problems import Problems
from kmeans_anim.features.lecture.script.reader import read_slides
from kmeans_anim.features.lecture.text_slides.content import Code
from kmeans_anim.features.lecture.text_slides.layout import lay_out

LANGUAGES = ["en", "ru", pytest.param("zh", marks=needs_cjk_font)]
FAILURES = ["Not round: long", "Not round: rings", "Not alike", "One far outlier"]
# In pixels of 1280 × 720; it is 13.5 points in PowerPoint.
BACK_ROW = 18


@cache
def lecture(language="en"):
    return ka.lecture(lang=language)


def act_under(heading, *said):
    """The act under `heading`, once the script is known to say these things."""
    script = " ".join(built_in_script("en").replace("\n>", "").split())
    assert [words for words in said if words not in script] == []
    return next(act for act in lecture().acts if act.look.title.startswith(heading))


def scene(heading, *said):
    return act_under(heading, *said).subject


def slides_of(act):
    """Each slide that a deck has of the act, as a Scene and a beat."""
    timeline = act.timeline()
    drawn = Scene(timeline, act.look)
    beats = range(len(timeline.beats))
    return [(drawn, beat) for beat in beats if timeline.is_page(beat, act.look.pages)]


def texts_of(act):
    """What each of the act's slides says."""
    return [words_drawn(*slide) for slide in slides_of(act)]


def at_the_end_of(heading, *said):
    driver = Driver([act_under(heading, *said)])
    driver.press("end")
    return driver


def agreement(run):
    return adjusted_rand_score(run.data.classes.codes, run.labels)


def sse_of(points, labels):
    return sum(((points[labels == c] - points[labels == c].mean(0)) ** 2).sum() for c in {*labels})


def test_the_deck_has_40_to_70_slides_and_notes_for_every_part(folder):
    ka.lecture(size="480x270").save("a.pptx")
    assert 40 <= len(Presentation("a.pptx").slides) <= 70
    assert all(act.notes for act in lecture().acts)


def test_the_web_page_is_under_8_megabytes(folder):
    lecture().save("a.html")
    assert Path("a.html").stat().st_size < 8_000_000


@pytest.mark.parametrize("language", LANGUAGES)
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
    assert len([*lecture(language).acts]) == len(pages)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_back_row_can_read_every_slide_with_several_plots(language):
    crowded = 0
    for act in lecture(language).acts:
        timeline = act.timeline()
        is_photograph = act.result is not None and not timeline.panels
        if max(len(timeline.panels), len(timeline.charts)) < 2 and not is_photograph:
            continue
        crowded += 1
        for slide in slides_of(act):
            for _, pen in recorded(*slide):
                assert [each.text for each in pen.texts if each.size < BACK_ROW - 1e-6] == []
                assert [each.text for each in pen.texts if "…" in each.text] == []
    assert crowded == 13


def test_every_slide_after_the_first_has_one_style_of_title():
    styles = set()
    for act, heading in list(zip(lecture().acts, lecture().contents.headings, strict=True))[1:]:
        texts = [each for _, pen in recorded(*slides_of(act)[-1]) for each in pen.texts]
        (title,) = [each for each in texts if each.text == heading]
        styles.add((title.x, title.y, title.align, title.size, title.colour))
    assert len(styles) == 1


@pytest.mark.parametrize(
    ("language", "centroid", "squared", "rand"),
    [
        ("en", "centroid", "squared distance", "Rand"),
        ("ru", "центроид", "Квадрат расстояния", "Рэнда"),
        ("zh", "质心", "距离的平方", "兰德"),
    ],
)
def test_terms_are_explained_on_a_slide(language, centroid, squared, rand):
    script = built_in_script(language)
    slides = read_slides(script, Problems())
    projected = [" ".join(slide.text.lines) for slide in slides]
    assert script.count(centroid) == " ".join(projected).count(centroid) == 1
    assert squared in next(text for text in projected if "(x_1 - y_1)^2" in text)
    first_scored = next(index for index, slide in enumerate(slides) if "stretched" in slide.command)
    assert rand in projected[first_scored - 1]


def test_no_slide_shows_what_the_lecture_does_not_explain():
    shown = [" ".join(text.split()) for act in lecture().acts for text in texts_of(act)]
    assert not any("PC 1" in text or "year" in text.split() for text in shown)
    assert "1 is perfect" in next(text for text in shown if "Rand" in text)


def test_the_first_slide_waits_for_no_scene():
    code = "import sys, kmeans_anim as ka; ka.lecture().acts[0]; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "kmeans_anim.features.lecture.text_slides.slide" in loaded.split()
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


def test_the_code_is_shown_once_and_follows_the_run():
    (act,) = [act for act in lecture().acts if "code" in act.look.layers]
    assert act is act_under("Watch it work", "the line now running is lit")
    assert all("if no point switched: stop" in text for text in texts_of(act))


def test_the_exercise_has_its_plot_and_its_points_beside_the_question():
    slides = slides_of(act_under("Your turn"))
    drawn, question = next(slide for slide in slides if "Which center" in words_drawn(*slide))
    (_, plot), *_ = recorded(drawn, question)
    assert {*"ABCDEFGH"} <= {each.text for each in plot.texts}
    assert "A 2 1 B 1 3 C 3 3 D 4 1 E 7 5 F 5 8 G 5 5 H 9 6" in words_drawn(drawn, question)
    assert "joins" not in words_drawn(drawn, question)


def test_the_exercise_has_the_answers_of_its_scene():
    run = scene(
        "Your turn", "SSE goes 110, 60, 44, 26", "(3, 1) and (5, 5)", "(2.5, 2) and (6.5, 6)"
    )
    start, first, update, second, *_ = run.steps
    assert np.array_equal(start.centers, run.points[[0, 2]])
    assert first.labels.tolist() == [0, 1, 1, 0, 1, 1, 1, 1]
    assert update.centers.tolist() == [[3, 1], [5, 5]]
    assert second.labels.tolist() == [0, 0, 0, 0, 1, 1, 1, 1]
    assert [step.sse for step in run.steps[1:5]] == pytest.approx([110, 60, 44, 26])
    assert run.centers.tolist() == [[2.5, 2], [6.5, 6]]


def test_the_bad_start_is_bad():
    bad, good = scene("A bad start", "more than four times as large").outcome
    shares = confusion_matrix(bad.data.classes.codes, bad.labels) > 5
    assert shares.sum(axis=0).max() == shares.sum(axis=1).max() == 2
    assert 4 < bad.sse / good.sse < 5
    assert (bad.stop, good.stop) == ("converged", "converged")
    assert agreement(good) == 1


def test_dragging_the_spare_center_across_mends_the_bad_start():
    driver = at_the_end_of("A bad start", "drag it across: the run then finds all four groups")
    bad = driver.run.outcome[0]
    spare = bad.centers[bad.sizes.argmin()]
    unserved = bad.points[bad.labels == bad.sizes.argmax()][0]
    driver.drag(driver.at(*spare), driver.at(*unserved))
    assert agreement(driver.run.outcome[0]) == 1


def test_k_means_plus_plus_is_seen_picking_each_center():
    act = act_under("k-means++ picks", "Each of the four groups gets one", "a single update")
    for placed, text in enumerate(texts_of(act)[1:5], 1):
        assert f"{placed} of 4 placed" in text
    run = act.subject
    assert np.array_equal(run.points, scene("A bad start").outcome[0].points)
    assert run.settings.start == "k-means++"
    first_assign = next(step for step in run.steps if step.phase == "assign")
    assert adjusted_rand_score(run.data.classes.codes, first_assign.labels) == 1
    assert [step.phase for step in run.steps].count("update") == 1


def test_four_starts_show_their_sses_and_only_one_is_good():
    act = act_under("Restart", "three runs are stuck", "only seed 2 reaches the same SSE")
    runs = act.subject.outcome
    (text,) = texts_of(act)
    assert all(f"SSE {run.sse:.2f}" in text for run in runs)
    assert [run.sse for run in runs[:2]] == [run.sse for run in scene("A bad start").outcome]
    best = pytest.approx(scene("k-means++ picks").sse)
    assert [run.sse == best for run in runs] == [False, True, False, False]


def test_the_three_lines_of_scikit_learn_find_the_same_clusters(capsys):
    slides = read_slides(built_in_script("en"), Problems())
    (code,) = [block for slide in slides for block in slide.text.body if isinstance(block, Code)]
    assert len([line for line in code.text.splitlines() if line]) == 3
    run = scene("k-means++ picks", "without it, there is only one run")
    names = {"X": run.points}
    exec(code.text, names)
    model = names["model"]
    assert (model.init, model.inertia_) == ("k-means++", pytest.approx(run.sse))
    assert adjusted_rand_score(model.labels_, run.labels) == 1
    assert str(model.inertia_) in capsys.readouterr().out


def test_the_guides_to_k_say_what_the_notes_do():
    runs = scene("Too few", "The lowest belongs to k = 8").outcome
    assert [run.k for run in sorted(runs, key=lambda run: run.sse)] == [8, 5, 3]
    four = scene("New data", "highest at k = 4")
    none = scene("No groups", "almost flat", "under 0.45", "over 0.7")
    clear, flat = (
        {run.k: silhouette_score(run.points, run.labels) for run in each.runs if run.k > 1}
        for each in (four, none)
    )
    assert max(clear, key=clear.get) == 4
    gains = -np.diff([run.sse for run in four.runs])
    assert gains[:3].min() > 20 * gains[3:].max()
    assert max(flat.values()) < 0.45 < 0.7 < clear[4]
    assert np.ptp([*flat.values()]) < 0.1


@pytest.mark.parametrize("heading", ["New data", "No groups"])
def test_silhouettes_are_drawn_from_0_to_1(heading):
    (slide,) = slides_of(act_under(heading))
    charts = [[each.text for each in pen.texts] for _, pen in recorded(*slide)]
    (chart,) = [texts for texts in charts if "Mean silhouette" in texts]
    assert {"0.0", "1.0"} <= {*chart}


def test_only_standardizing_finds_the_ages():
    raw, standardized = scene("The same people").outcome
    assert agreement(raw) < 0.05
    assert agreement(standardized) > 0.98


@pytest.mark.parametrize("heading", FAILURES)
def test_a_failure_opens_on_a_question_and_waits(heading):
    act = act_under(heading, "Let the class predict the result")
    question, answer = slides_of(act)
    assert "What will k-means find?" in words_drawn(*question)
    assert [len(shot.centers) for shot in act.timeline().beats[question[1]].shots] == [0, 0]
    assert "onverged" in words_drawn(*answer)
    driver = Driver([act], paused=False)
    driver.wait(600)
    assert driver.place == (0, 0)
    driver.press("pagedown")
    driver.wait(600)
    assert driver.place == (0, answer[1])


@pytest.mark.parametrize("heading", FAILURES)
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
    assert sorted(scene("One far", "thirty near ones").outcome[0].sizes) == [1, 30]


def test_deleting_the_outlier_frees_its_center():
    driver = at_the_end_of("One far", "Shift + click deletes it: then k = 2 finds the two groups")
    driver.drag(driver.at(*driver.points.max(axis=0)), shift=True)
    assert driver.run.outcome[0].sizes.tolist() == [15, 15]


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
    runs = scene("The photograph in 2, 4 and 8", "153,600 points", "no blue").outcome
    assert [run.k for run in runs] == [2, 4, 8]
    for run in runs:
        assert run.data.weights.sum() == 153_600
        assert (run.centers[:, 2] < run.centers[:, 0]).all()
