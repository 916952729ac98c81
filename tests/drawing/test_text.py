"""Text is never clipped, never overlaps other text, and is drawn as typed."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from recording import recorded
from support import needs_cjk_font, scene_of, small_run

import kmeans_anim as ka
from kmeans_anim.data.dataset import Dataset
from kmeans_anim.drawing import fonts, lettering


def texts_of(scene, beat):
    # A plot's upper layers hold the centers' numbers, which go wherever the data takes them.
    for box, pen in recorded(scene, beat, slice(1)):
        yield box, [(each.text, each.box) for each in pen.texts]


def long_named():
    data = ka.generate("blobs", 200)
    names = ("Annual household income after tax, in thousands " * 3, "Ш" * 90)
    return Dataset(data.points * (1e5, 1e-3) + 4e9, names, classes=data.classes)


RESULTS = {
    "run": lambda: ka.fit(long_named(), centers=[(4e9, 4e9)] * 2 + [(5e9, 4e9)], steps=2),
    "compare": lambda: ka.compare(
        ka.generate("blobs", 90), [2, 3, 4], init=["partition", "box"], steps=2
    ),
    "columns": lambda: ka.compare(
        Dataset(np.random.default_rng(0).random((30, 9)), [f"{'name ' * n}{n}" for n in range(9)]),
        standardize=[False, True],
        steps=2,
    ),
    "line": lambda: ka.fit(Dataset(long_named()[:, :1], long_named().columns[:1]), 3, steps=2),
    "worked": lambda: ka.fit(ka.generate("blobs", 12).points * 1234.5, 3),
    "elbow": lambda: ka.elbow(ka.generate("rings", 40), 3),
}


@pytest.mark.parametrize("lang", ["en", "ru", pytest.param("zh", marks=needs_cjk_font)])
@pytest.mark.parametrize("size", ["1280x720", "640x360", "800x800", "720x1280", "3840x2160"])
@pytest.mark.parametrize("kind", RESULTS)
def test_text_stays_in_its_part_and_clear_of_other_text(kind, size, lang):
    result = RESULTS[kind]()
    crowded = {"truth": bool(result.dataset.classes), "title": "A title that goes on and on " * 9}
    coded = {"show": "code", "explain": kind == "worked"}
    for extra in ({"explain": kind == "worked"}, crowded, coded):
        scene = scene_of(result, size=size, lang=lang, **extra)
        for beat in {0, 1, 2, 3, scene.timeline.last}:
            for box, found in texts_of(scene, beat):
                for text, at in found:
                    assert box.contains(at.x0 + 1, at.y0 + 1), text
                    assert box.contains(at.x1 - 1, at.y1 - 1), text
                for (one, here), (other, there) in combinations(found, 2):
                    assert not here.fully_overlaps(there), (one, other)


def test_users_text_is_drawn_as_typed():
    data = Dataset(small_run().points, ("cost_$ vs rev_$", "[bold]<b>\\frac{\x1b"))
    scene = scene_of(ka.fit(data, 2), title="$x^$\nnext")
    drawn = {text for _, found in texts_of(scene, 0) for text, _ in found}
    assert {"cost_$ vs rev_$", "[bold]<b>\\frac{\\x1b", "$x^$ next"} <= drawn


def test_stretched_axes_say_so():
    scene = scene_of(ka.fit(small_run().points * (1, 50), 2))
    assert any("different scales" in t for _, found in texts_of(scene, 0) for t, _ in found)


@needs_cjk_font
def test_chinese_gets_real_glyphs_and_not_one_box_for_all():
    assert len(lettering.outline("一").path) * 3 < len(lettering.outline("糖").path)


@pytest.fixture
def no_cjk_font(monkeypatch):
    monkeypatch.setattr(fonts, "_installed_fonts", lambda: iter(()))
    fonts._cover.cache_clear()
    yield
    fonts._cover.cache_clear()
    lettering.outline.cache_clear()
    lettering.font_for.cache_clear()
    lettering._shaped.cache_clear()


def test_chinese_captions_without_a_font_are_refused(no_cjk_font, cli, folder):
    assert "fonts-noto-cjk" in cli("run --lang zh -o a.gif", fails=True).stderr
    assert not list(folder.iterdir())


@pytest.mark.filterwarnings("error")
def test_chinese_names_without_a_font_get_one_piece_of_advice(no_cjk_font, cli):
    result = cli("run --title 聚类 --steps 1 --size 320x240 -o a.gif -o a.pdf -o a.svg")
    assert result.stderr.count("fonts-noto-cjk") == 1


def test_long_class_names_stay_distinct_in_the_legend_and_the_table():
    data = ka.generate("stretched", 60)
    names = tuple(f"Department of the very long class name number {n}" for n in range(3))
    data = replace(data, classes=replace(data.classes, names=names))
    scene = scene_of(ka.fit(data, 3), truth=True)
    drawn = [t for _, found in texts_of(scene, scene.timeline.last) for t, _ in found if "Dep" in t]
    assert [text[-1] for text in drawn] == [*"012012"]


def test_code_has_letters_of_one_width_and_keeps_its_indent():
    indented = lettering.width_of("    ix", 1, mono=True)
    assert indented == pytest.approx(lettering.width_of("mmmmmx", 1, mono=True), abs=0.11)


@pytest.mark.parametrize("text", ["AVATAR, To Wait.", "the office is baffling", "3²\u00a0×\u00a04"])
def test_latin_text_keeps_its_kerning_and_ligatures(text):
    whole = lettering._shaped(text, False, False)
    drawn = whole.codes != whole.codes.max()
    assert lettering.outline(text).path.vertices[drawn] == pytest.approx(
        whole.vertices[drawn] / 100
    )
