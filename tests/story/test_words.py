from string import Formatter

import pytest

from kmeans_anim.story.words import words_in


def fields(phrase):
    forms = phrase.values() if isinstance(phrase, dict) else [phrase]
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


@pytest.mark.parametrize("language", ["ru", "zh"])
def test_catalogues_have_the_same_phrases_and_fields(language):
    english, other = words_in("en").phrases, words_in(language).phrases
    assert english.keys() == other.keys()
    assert len(english["help"]) == len(other["help"])
    for key in english.keys() - {"help"}:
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
