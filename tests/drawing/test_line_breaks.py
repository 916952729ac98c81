from itertools import pairwise

import numpy as np
import pytest
from support import needs_cjk_font

from kmeans_anim.drawing.lettering import width_of
from kmeans_anim.drawing.line_breaks import (
    Span,
    break_between,
    break_spans,
    break_text,
    line_width,
)

TEXTS = [
    "Each point joins its nearest center, and each center moves to the mean of its points.",
    "Каждая точка идёт к ближайшему центру, а каждый центр идёт к среднему своих точек.",
    "כל נקודה מצטרפת למרכז הקרוב אליה וכל מרכז עובר אל הממוצע של הנקודות שלו",
]


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize("text", TEXTS)
def test_lines_fit_are_full_and_lose_nothing(text, bold):
    for width in np.linspace(9, 40, 8):
        lines = break_text(text, width, bold)
        assert " ".join(lines) == text
        assert all(width_of(line, 1, bold) <= width + 0.1 for line in lines)
        for line, following in pairwise(lines):
            assert width_of(f"{line} {following.split()[0]}", 1, bold) > width - 0.2


def test_no_line_breaks_at_a_no_break_space():
    for width in range(1, 12):
        lines = break_text("from A\u00a0(1,\u00a02) to B", width)
        assert any("A\u00a0(1,\u00a02)" in line for line in lines)


@needs_cjk_font
def test_chinese_breaks_between_characters_and_keeps_its_punctuation():
    text = "每个点（共\u00a012\u00a0个）加入最近的中心，然后“更新”。对吗？"
    for width in range(6, 16):
        lines = break_text(text, width)
        assert "".join(lines) == text and all(width_of(line, 1) <= width + 0.1 for line in lines)
        assert not any(line[0] in "，。）？”\u00a0" or line[-1] in "（“\u00a0" for line in lines)


def test_only_a_word_too_wide_for_a_line_breaks_inside():
    assert break_text("the petal_width_cm", 9) == ["the", "petal_width_cm"]
    assert break_text("petal_width_cm", 6.5) == ["petal_width_", "cm"]
    assert break_text("-3.14159", 1) == ["-3.14159"]


def test_bold_stays_on_its_letters_across_lines():
    lines = break_spans([Span("the un"), Span("known mean", True), Span(", again")], 7.5)
    assert lines == [[Span("the un"), Span("known", True)], [Span("mean", True), Span(", again")]]
    assert all(line_width(line) <= 7.5 for line in lines)


def test_phrases_stay_whole():
    assert break_between(["low a, ", "high b, ", "very low c"], 9) == [
        "low a, high b,",
        "very low c",
    ]
