import tomllib
from string import Formatter

import pytest
from support import ROOT

from kmeans_anim.story.words import Words, words_in


def fields(phrase):
    forms = phrase.values() if isinstance(phrase, dict) else [phrase]
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


PACKAGES = [
    ".".join(file.relative_to(ROOT).parts[:-2])
    for file in sorted((ROOT / "kmeans_anim").rglob("words/en.toml"))
]


@pytest.mark.parametrize("package", [None, *PACKAGES])
@pytest.mark.parametrize("language", ["ru", "zh"])
def test_catalogues_have_the_same_phrases_and_fields(language, package):
    english, other = words_in("en", package).phrases, words_in(language, package).phrases
    assert english.keys() == other.keys()
    if package:
        # Merged with the core's, a missing stand-in for one of its phrases would not show.
        folder = ROOT.joinpath(*package.split("."), "words")
        own = [(folder / f"{each}.toml").read_text("utf-8") for each in ("en", language)]
        assert tomllib.loads(own[0]).keys() == tomllib.loads(own[1]).keys()
    for key in english:
        if isinstance(english[key], list):
            assert len(english[key]) == len(other[key]), key
            continue
        assert fields(english[key]) == fields(other[key]), key
        if language == "ru" and isinstance(other[key], dict):
            assert other[key].keys() == {"one", "few", "many"}


@pytest.mark.parametrize(
    ("language", "n", "expected"),
    [
        ("en", 1, "1 point"),
        ("en", 1001, "1,001 points"),
        ("ru", 21, "21 точка"),
        ("ru", 3, "3 точки"),
        ("ru", 11, "11 точек"),
        ("ru", 112, "112 точек"),
        ("ru", 1022, "1\u00a0022 точки"),
        ("zh", 2, "2 个点"),
    ],
)
def test_plurals(language, n, expected):
    assert words_in(language)("points", n=n) == expected


def test_numbers_are_short_at_any_size():
    written = [words_in("en").number(v) for v in (0.0, 43.0588, 1790.4, 8.918e12, 2.5e-24)]
    assert written == ["0", "43.06", "1,790", "8.918e12", "2.500e−24"]
    assert words_in("ru").number(1.5) == "1,500"


def test_close_values_get_the_digits_that_tell_them_apart():
    assert words_in("en").one_precision([1650.44, 1650.23])(990.04) == "990.0"
    assert words_in("en").one_precision([110.0, 60.0, 27.5])(60.0) == "60.0"


def test_a_package_adds_its_own_phrases_for_itself_alone(tmp_path, monkeypatch):
    (tmp_path / "sizes_feature" / "words").mkdir(parents=True)
    (tmp_path / "sizes_feature" / "__init__.py").touch()
    (tmp_path / "sizes_feature" / "words" / "en.toml").write_text('bar = "Bar {x}"\nbest = "top"')
    monkeypatch.syspath_prepend(tmp_path)
    words = words_in("en", "sizes_feature")
    assert (words("bar", x=-2), words("best"), words("kmeans")) == ("Bar −2", "top", "k-means")
    assert words_in("en").including("sizes_feature") is words
    assert Words("en", minus="-").including("sizes_feature")("bar", x=-2) == "Bar -2"
    assert words_in("en")("best") == "best" and "bar" not in words_in("en").phrases


def test_a_percentage_is_never_rounded_to_all_or_nothing():
    shares = (0, 1e-14, 0.0004, 0.01, 0.256, 0.99, 0.9996, 1, 1.5)
    written = [words_in("en").percent(share) for share in shares]
    assert written == ["0%", "0%", "<1%", "1%", "26%", "99%", ">99%", "100%", "150%"]
    written = [words_in("ru").percent(share, 1) for share in (0.0004, 0.256, 0.9996)]
    assert written == ["<0,1%", "25,6%", ">99,9%"]
